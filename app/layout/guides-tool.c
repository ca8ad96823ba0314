#include "layout/layout.h"

#include "canvas/guide-lines.h"
#include "tools/overlay.h"
#include "widgets/choice.h"
#include "widgets/controls.h"

enum { MOST_HANDLES = 3 };

/* In the order of ScuGuidesKind. */
static const StudioOption kinds[] = {{N_("None"), NULL, "none"},
                                     {N_("Grid"), NULL, "grid"},
                                     {N_("Isometric"), NULL, "isometric"},
                                     {N_("1-Point"), NULL, "one-point"},
                                     {N_("2-Point"), NULL, "two-point"},
                                     {N_("3-Point"), NULL, "three-point"},
                                     {0}};

G_DECLARE_FINAL_TYPE(StudioGuidesTool, studio_guides_tool, STUDIO, GUIDES_TOOL, StudioTool)

struct _StudioGuidesTool {
    StudioTool parent;
    Studio *studio;
    ScuGuides guides;
    int handle;
    GtkWidget *kind;
};

G_DEFINE_FINAL_TYPE(StudioGuidesTool, studio_guides_tool, studio_tool_get_type())

static int list_handles(StudioTool *tool, ScuPoint *handles)
{
    StudioGuidesTool *self = STUDIO_GUIDES_TOOL(tool);
    int count = MIN(scu_guides_handle_count(&self->guides), MOST_HANDLES);
    for (int i = 0; i < count; i++)
        handles[i] = scu_guides_handle(&self->guides, i);
    return count;
}

static void follow_document(StudioGuidesTool *self)
{
    if (!studio_document(self->studio))
        return;
    self->guides = scu_document_canvas(studio_document(self->studio))->guides;
    studio_choice_set_index(self->kind, self->guides.kind);
    studio_redraw_overlay(self->studio);
}

static void press(StudioTool *tool, const StudioPointer *pointer)
{
    StudioGuidesTool *self = STUDIO_GUIDES_TOOL(tool);
    ScuPoint handles[MOST_HANDLES];
    self->handle =
        studio_find_handle(self->studio->view, handles, list_handles(tool, handles), pointer);
}

static void drag(StudioTool *tool, const StudioPointer *pointer)
{
    StudioGuidesTool *self = STUDIO_GUIDES_TOOL(tool);
    if (self->handle < 0)
        return;
    scu_guides_move_handle(&self->guides, self->handle, pointer->at);
    /* Or a hand could never make a grid level again. */
    if (self->handle > 0)
        self->guides.angle = rint(self->guides.angle);
    studio_preview_guides(self->studio, &self->guides);
}

static void end_preview(void *studio, G_GNUC_UNUSED json_object *reply)
{
    studio_preview_guides(studio, NULL);
}

static void release(StudioTool *tool, G_GNUC_UNUSED const StudioPointer *pointer)
{
    StudioGuidesTool *self = STUDIO_GUIDES_TOOL(tool);
    const ScuGuides *guides = &self->guides;
    const ScuPoint *points = guides->vanishing;
    if (self->handle >= 0)
        studio_engine_run_then(
            self->studio->engine, NULL,
            studio_json(
                "{'op': 'guides.set', 'origin': [%f, %f], 'spacing': %f, 'angle': %f, "
                "'first_point': [%f, %f], 'second_point': [%f, %f], 'third_point': [%f, %f]}",
                guides->origin.x, guides->origin.y, guides->spacing, guides->angle, points[0].x,
                points[0].y, points[1].x, points[1].y, points[2].x, points[2].y),
            end_preview, self->studio);
}

static void cancel(StudioTool *tool)
{
    studio_preview_guides(STUDIO_GUIDES_TOOL(tool)->studio, NULL);
    follow_document(STUDIO_GUIDES_TOOL(tool));
}

static void draw(StudioTool *tool, cairo_t *cr)
{
    StudioGuidesTool *self = STUDIO_GUIDES_TOOL(tool);
    ScuPoint handles[MOST_HANDLES];
    int count = list_handles(tool, handles);
    bool is_grid = self->guides.kind < SCU_GUIDES_ONE_POINT;
    for (int i = 0; i < count; i++)
        studio_draw_handle(cr, self->studio->view, handles[i],
                           is_grid && i > 0 ? STUDIO_HANDLE_TURN : STUDIO_HANDLE_PLAIN);
}

/* Vanishing points often lie off the canvas: zooms out until they can be reached. */
static void bring_handles_into_view(void *owner, G_GNUC_UNUSED json_object *reply)
{
    const double margin = 110;
    StudioGuidesTool *self = owner;
    StudioView *view = self->studio->view;
    ScuPoint handles[MOST_HANDLES] = {0}, middle = studio_view_middle(view);
    double factor = 1;
    for (int i = list_handles(owner, handles) - 1;
         i >= 0 && self->guides.kind >= SCU_GUIDES_ONE_POINT; i--) {
        ScuPoint at = studio_view_to_widget(view, handles[i]);
        factor = fmin(factor, fmin((middle.x - margin) / fabs(at.x - middle.x),
                                   (middle.y - margin) / fabs(at.y - middle.y)));
    }
    if (factor < 1)
        studio_view_pinch(view, middle, factor, 0);
}

static void kind_changed(StudioGuidesTool *self)
{
    studio_engine_run_then(
        self->studio->engine, NULL,
        studio_json("{'op': 'guides.set', 'kind': %s}", studio_choice_value(self->kind)),
        bring_handles_into_view, self);
}

static const char *cursor(G_GNUC_UNUSED StudioTool *tool)
{
    return "default";
}

static void studio_guides_tool_class_init(StudioGuidesToolClass *class)
{
    StudioToolClass *tool_class = STUDIO_TOOL_CLASS(class);
    tool_class->press = press;
    tool_class->drag = drag;
    tool_class->release = release;
    tool_class->cancel = cancel;
    tool_class->draw = draw;
    tool_class->cursor = cursor;
    tool_class->handles = list_handles;
}

static void studio_guides_tool_init(StudioGuidesTool *self)
{
    studio_tool_add_title(self, _("Guides"));
    self->kind = studio_choice_new(kinds, 0);
    studio_watch(self->kind, "changed", kind_changed, self);
    studio_tool_add(self, self->kind);
    GtkWidget *assist = studio_text_toggle(_("Follow the Guides"));
    gtk_actionable_set_action_name(GTK_ACTIONABLE(assist), "studio.assist");
    studio_tool_add(self, assist);
    studio_tool_add_ending(self, false);
}

StudioTool *studio_guides_tool_new(Studio *studio)
{
    StudioGuidesTool *self = g_object_new(studio_guides_tool_get_type(), NULL);
    self->studio = studio;
    studio_watch(studio->engine, "changed", follow_document, self);
    follow_document(self);
    return STUDIO_TOOL(self);
}
