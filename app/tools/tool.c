#include "tools/tool.h"

#include "widgets/controls.h"

G_DEFINE_ABSTRACT_TYPE(StudioTool, studio_tool, GTK_TYPE_BOX)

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
