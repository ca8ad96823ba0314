#include "tools/tool.h"

#include "widgets/controls.h"

typedef struct {
    int chosen;    /* the keyboard's handle, counted from 1; 0 for none */
    ScuPoint owed; /* nudges that the handle has yet to follow */
} StudioToolPrivate;

G_DEFINE_ABSTRACT_TYPE_WITH_PRIVATE(StudioTool, studio_tool, GTK_TYPE_BOX)

void studio_tool_commit(StudioTool *tool)
{
    StudioToolClass *class = STUDIO_TOOL_GET_CLASS(tool);
    if (class->commit)
        class->commit(tool);
}

bool studio_tool_discard(StudioTool *tool)
{
    StudioToolClass *class = STUDIO_TOOL_GET_CLASS(tool);
    return class->discard && class->discard(tool);
}

bool studio_tool_step_back(StudioTool *tool)
{
    StudioToolClass *class = STUDIO_TOOL_GET_CLASS(tool);
    return class->step_back ? class->step_back(tool) : studio_tool_discard(tool);
}

/* --- Handles by keyboard --- */

static int list_handles(StudioTool *tool, ScuPoint handles[STUDIO_MOST_HANDLES])
{
    StudioToolClass *class = STUDIO_TOOL_GET_CLASS(tool);
    return class->handles ? class->handles(tool, handles) : 0;
}

void studio_tool_choose_handle(StudioTool *tool, int direction)
{
    StudioToolPrivate *self = studio_tool_get_instance_private(tool);
    ScuPoint handles[STUDIO_MOST_HANDLES];
    int stops = list_handles(tool, handles) + 1;
    self->chosen = (MIN(self->chosen, stops) + direction + stops) % stops;
    self->owed = (ScuPoint){0};
}

bool studio_tool_chosen_handle(StudioTool *tool, ScuPoint *at)
{
    StudioToolPrivate *self = studio_tool_get_instance_private(tool);
    ScuPoint handles[STUDIO_MOST_HANDLES] = {0};
    if (self->chosen == 0 || self->chosen > list_handles(tool, handles))
        return false;
    *at = handles[self->chosen - 1];
    return true;
}

static void drag_between(StudioTool *tool, StudioView *view, ScuPoint from, ScuPoint to)
{
    StudioToolClass *class = STUDIO_TOOL_GET_CLASS(tool);
    StudioPointer end = {to, studio_view_to_widget(view, to)};
    class->press(tool, &(StudioPointer){from, studio_view_to_widget(view, from)});
    class->drag(tool, &end);
    if (class->release)
        class->release(tool, &end);
    if (class->hover)
        class->hover(tool, NULL);
}

bool studio_tool_nudge(StudioTool *tool, StudioView *view, double dx, double dy)
{
    StudioToolPrivate *self = studio_tool_get_instance_private(tool);
    StudioToolClass *class = STUDIO_TOOL_GET_CLASS(tool);
    ScuPoint from;
    if (!studio_tool_chosen_handle(tool, &from))
        return class->nudge && class->nudge(tool, dx, dy);

    /* A handle that snaps would never leave its place by single pixels, so nudges in one direction
     * add up until it does. */
    bool same_way = self->owed.x * dx + self->owed.y * dy > 0;
    ScuPoint step = {dx + same_way * self->owed.x, dy + same_way * self->owed.y}, now = from;
    drag_between(tool, view, from, (ScuPoint){from.x + step.x, from.y + step.y});
    studio_tool_chosen_handle(tool, &now);
    self->owed = studio_distance(from, now) < hypot(dx, dy) / 4 ? step : (ScuPoint){0};
    return true;
}

/* --- The options bar --- */

void studio_tool_add(void *tool, GtkWidget *child)
{
    gtk_box_append(GTK_BOX(tool), child);
    gtk_widget_set_visible(GTK_WIDGET(tool), TRUE);
}

void studio_tool_add_title(void *tool, const char *title)
{
    studio_tool_add(tool, studio_label(title, "tool-title"));
    gtk_accessible_update_property(tool, GTK_ACCESSIBLE_PROPERTY_LABEL, title, -1);
}

GtkWidget *studio_tool_ending_new(bool can_cancel)
{
    GtkWidget *ending = studio_row(6);
    gtk_widget_set_halign(ending, GTK_ALIGN_END);
    gtk_widget_set_valign(ending, GTK_ALIGN_CENTER);
    if (can_cancel) {
        GtkWidget *cancel = studio_text_button(_("Cancel"));
        gtk_actionable_set_action_name(GTK_ACTIONABLE(cancel), "studio.cancel");
        gtk_box_append(GTK_BOX(ending), cancel);
    }
    GtkWidget *done = studio_text_button(_("Done"));
    gtk_widget_add_css_class(done, "suggested-action");
    gtk_actionable_set_action_name(GTK_ACTIONABLE(done), "studio.done");
    gtk_box_append(GTK_BOX(ending), done);
    return ending;
}

void studio_tool_add_ending(void *tool, bool can_cancel)
{
    studio_tool_add(tool, studio_tool_ending_new(can_cancel));
}

static void studio_tool_class_init(StudioToolClass *class)
{
    gtk_widget_class_set_accessible_role(GTK_WIDGET_CLASS(class), GTK_ACCESSIBLE_ROLE_TOOLBAR);
}

static void studio_tool_init(StudioTool *self)
{
    gtk_box_set_spacing(GTK_BOX(self), 8);
    gtk_widget_add_css_class(GTK_WIDGET(self), "card-panel");
    gtk_widget_add_css_class(GTK_WIDGET(self), "tool-options");
    gtk_widget_set_halign(GTK_WIDGET(self), GTK_ALIGN_CENTER);
    gtk_widget_set_visible(GTK_WIDGET(self), FALSE);
}
