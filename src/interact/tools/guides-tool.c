#include "brush/pen/guides.h"
#include "document/guides.h"
#include "interact/tools/guide-lines.h"
#include "interact/tools/tools.h"

/* In the order of ScuGuidesKind. */
static const ScuChoice kinds[] = {{N_("None"), NULL, "none"},
                                  {N_("Grid"), NULL, "grid"},
                                  {N_("Isometric"), NULL, "isometric"},
                                  {N_("1-Point"), NULL, "one-point"},
                                  {N_("2-Point"), NULL, "two-point"},
                                  {N_("3-Point"), NULL, "three-point"},
                                  {N_("Parallel Ruler"), NULL, "parallel"},
                                  {N_("Radial Ruler"), NULL, "radial"},
                                  {N_("Curve Ruler"), NULL, "curve"},
                                  {0}};

typedef struct {
    ScuCanvasTool tool;
    int kind;
    ScuGuides guides, at_start;
    int handle;
    int unanswered; /* commands of its own, until which the document's guides are out of date */
} Guides;

static bool is_perspective(const Guides *self)
{
    return scu_guides_are_perspective(&self->guides);
}

static int list_handles(void *tool, ScuPoint *handles)
{
    Guides *self = tool;
    int count = scu_guides_handle_count(&self->guides);
    for (int i = 0; i < count; i++)
        handles[i] = scu_guides_handle(&self->guides, i);
    return count;
}

static void follow_document(void *tool)
{
    Guides *self = tool;
    ScuEditor *editor = scu_panel_editor(tool);
    if (!scu_editor_document(editor) || self->unanswered > 0 || self->handle >= 0)
        return;
    self->guides = scu_editor_canvas(editor)->guides;
    self->kind = self->guides.kind;
    scu_guide_lines_preview(editor, NULL);
    scu_editor_redraw_overlay(editor);
}

static void take_answer(void *tool, G_GNUC_UNUSED json_object *reply)
{
    ((Guides *)tool)->unanswered--;
    follow_document(tool);
}

static void send(Guides *self, json_object *command, ScuReplyFunc answered)
{
    self->unanswered++;
    scu_editor_commit_then(scu_panel_editor(self), NULL, command, answered, self);
}

static void send_guides(Guides *self)
{
    json_object *command = scu_fields_write(scu_guides_fields, &self->guides, NULL);
    scu_json_add(command, "{'op': 'guides.set'}");
    send(self, command, take_answer);
}

static void press(void *tool, const ScuPointer *pointer)
{
    ScuPoint handles[SCU_MOST_HANDLES];
    ((Guides *)tool)->handle =
        scu_canvas_tool_find_handle(tool, handles, list_handles(tool, handles), pointer);
}

static void drag(void *tool, const ScuPointer *pointer)
{
    Guides *self = tool;
    ScuEditor *editor = scu_panel_editor(tool);
    if (self->handle < 0)
        return;
    scu_guides_move_handle(&self->guides, self->handle, pointer->at);
    /* Or a hand could never make a grid level again. */
    if (self->handle > 0)
        self->guides.angle = rint(self->guides.angle);
    scu_guide_lines_preview(editor, &self->guides);
    scu_editor_redraw_overlay(editor);
}

static void release(void *tool, G_GNUC_UNUSED const ScuPointer *pointer)
{
    Guides *self = tool;
    if (self->handle < 0)
        return;
    self->handle = -1;
    send_guides(self);
}

static void cancel(void *tool)
{
    ((Guides *)tool)->handle = -1;
    follow_document(tool);
}

static void start(void *tool)
{
    Guides *self = tool;
    cancel(self);
    self->at_start = self->guides;
}

static bool discard(void *tool)
{
    Guides *self = tool;
    if (self->unanswered == 0 &&
        scu_fields_equal(scu_guides_fields, &self->guides, &self->at_start))
        return false;
    self->handle = -1;
    self->guides = self->at_start;
    send_guides(self);
    return true;
}

/* Each change is already a step of the history. */
static bool step_back(G_GNUC_UNUSED void *tool)
{
    return false;
}

static void draw(void *tool, ScuOverlay *overlay)
{
    ScuPoint handles[SCU_MOST_HANDLES];
    int count = list_handles(tool, handles);
    for (int i = 0; i < count; i++)
        scu_overlay_handle(overlay, handles[i],
                           !is_perspective(tool) && count == 2 && i > 0 ? SCU_HANDLE_TURN
                                                                        : SCU_HANDLE_PLAIN);
}

/* Vanishing points often lie off the canvas: zooms out until they can be reached. */
static void bring_handles_into_view(void *tool, json_object *reply)
{
    const double margin = 110;
    take_answer(tool, reply);
    ScuViewport *viewport = scu_panel_viewport(tool);
    ScuPoint handles[SCU_MOST_HANDLES], middle = scu_viewport_middle(viewport);
    int count = is_perspective(tool) ? list_handles(tool, handles) : 0;
    double factor = 1;
    for (int i = 0; i < count; i++) {
        ScuPoint away = point_sub(scu_viewport_to_widget(viewport, handles[i]), middle);
        factor = fmin(factor,
                      fmin((middle.x - margin) / fabs(away.x), (middle.y - margin) / fabs(away.y)));
    }
    if (factor > 0 && factor < 1)
        scu_viewport_pinch(viewport, middle, factor, 0);
}

static void change_kind(void *tool)
{
    Guides *self = tool;
    json_object *command =
        scu_json_format("{'op': 'guides.set', 'kind': %s}", kinds[self->kind].value);
    /* A grid is also there to be looked at, but a ruler only to be followed. */
    if (self->kind >= SCU_GUIDES_PARALLEL)
        scu_json_add(command, "{'assist': true}");
    send(self, command, bring_handles_into_view);
}

static const char *cursor(G_GNUC_UNUSED void *tool)
{
    return "default";
}

static void on_event(void *tool, ScuEvent event)
{
    (event == SCU_EVENT_OPENED ? start : follow_document)(tool);
}

static void end_preview(void *tool)
{
    scu_guide_lines_preview(scu_panel_editor(tool), NULL);
}

static const ScuControl controls[] = {
    {"kind", SCU_CONTROL_DROP_DOWN, N_("Guides"), .offset = offsetof(Guides, kind),
     .choices = kinds, .changed = change_kind},
    {"assist", SCU_CONTROL_ACTION, .labeled = true},
    SCU_CANCEL_BUTTON,
    SCU_DONE_BUTTON,
    {0},
};

const ScuCanvasToolClass scu_guides_tool = {
    {"guides", N_("Guides"), SCU_PLACE_TOOL, sizeof(Guides), .controls = controls, .start = start,
     .closed = end_preview, .events = SCU_EVENT_OPENED | SCU_EVENT_DOCUMENT, .on_event = on_event},
    .press = press,
    .drag = drag,
    .release = release,
    .cancel = cancel,
    .cursor = cursor,
    .draw = draw,
    .discard = discard,
    .step_back = step_back,
    .handles = list_handles,
};
