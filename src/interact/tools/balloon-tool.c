#include "interact/core/messages.h"
#include "interact/tools/figure-tool.h"
#include "interact/tools/text-tool.h"
#include "shapes/lettering.h"

/* In the order of ScuFigureKind. */
static const ScuChoice kinds[] = {{N_("Speech"), "balloon", "speech"},
                                  {N_("Thought"), "thought", "thought"},
                                  {N_("Shout"), "shout", "shout"},
                                  {N_("Caption"), "caption", "caption"},
                                  {0}};

typedef struct {
    ScuFigureTool base;
    int kind;
    double width, tail_width;
    ScuColor fill, outline;
    bool merges, fits;
} Balloons;

static double dpi_of(Balloons *self)
{
    return scu_editor_canvas(scu_panel_editor(self))->dpi;
}

static void apply_style(const Balloons *self, ScuFigure *figure)
{
    figure->kind = SCU_FIGURE_SPEECH + self->kind;
    figure->fill = self->fill;
    figure->outline = self->outline;
    figure->width = self->width;
    figure->tail_width = self->tail_width;
    figure->merge = self->merges && figure->kind != SCU_FIGURE_CAPTION;
}

static ScuFigure *make(void *tool)
{
    ScuFigure *figure = scu_figure_new(SCU_FIGURE_SPEECH, 0);
    apply_style(tool, figure);
    return figure;
}

static void show(void *tool)
{
    Balloons *self = tool;
    const ScuFigure *figure = self->base.figure;
    self->kind = (int)figure->kind - SCU_FIGURE_SPEECH;
    self->fill = figure->fill;
    self->outline = figure->outline;
    self->width = figure->width;
    self->tail_width = figure->tail_width;
    self->merges = figure->kind == SCU_FIGURE_CAPTION ? self->merges : figure->merge;
    self->fits = figure->fit;
}

/* --- Words. The Text tool types them, and a press outside them comes back here. --- */

static void come_back(void *editor)
{
    ScuTextTool *typist = (ScuTextTool *)scu_editor_tool(editor);
    if (typist->tool.class != &scu_text_tool)
        return;
    const ScuLayer *layer = NULL;
    const ScuFigure *balloon =
        scu_text_find_balloon(scu_editor_document(editor), typist->layer, &layer);
    Balloons *self = scu_editor_use_tool(editor, &scu_balloon_tool);
    if (balloon)
        scu_figure_tool_choose(self, layer->id, balloon->id);
}

static bool open_words(Balloons *self)
{
    ScuEditor *editor = scu_panel_editor(self);
    const ScuLayer *words = scu_figure_tool_has_chosen(self) &&
                                    scu_document_find(scu_editor_document(editor), self->base.layer)
                                ? scu_balloon_find_text(scu_editor_document(editor),
                                                        self->base.layer, self->base.figure)
                                : NULL;
    if (!words)
        return false;
    scu_edit_text_layer(editor, words->id);
    ((ScuTextTool *)scu_editor_tool(editor))->leave = come_back;
    return true;
}

static void words_added(void *tool, G_GNUC_UNUSED json_object *reply)
{
    open_words(tool);
}

static void edit_words(void *tool)
{
    Balloons *self = tool;
    if (scu_figure_tool_has_chosen(self) && !open_words(self))
        scu_editor_commit_then(
            scu_panel_editor(self), NULL,
            scu_json_format("{'op': 'shape.set', 'layer': %u, 'shape': %d, 'text': ''}",
                            self->base.layer, self->base.figure->id),
            words_added, self);
}

/* Not from within a drag's own handler, which changing tools would end. */
static void edit_words_soon(void *tool)
{
    scu_loop_after(scu_panel_loop(tool), 0, edit_words, tool);
}

static void complete(json_object *command)
{
    scu_json_add(command, "{'text': ''}");
}

/* --- New balloons and tails --- */

/* Each further one points another way. */
static void append_tail(ScuFigure *figure)
{
    ScuPoint way = point_at_angle((110 - 47 * figure->tail_count) * SCU_DEGREE);
    double length = 0.6 * fmin(figure->rect[2], figure->rect[3]);
    ScuPoint tip = {way.x * (figure->rect[2] / 2 + length), way.y * (figure->rect[3] / 2 + length)};
    figure->tails[figure->tail_count++] =
        (ScuTail){point_add(scu_figure_middle(figure), tip), -0.06};
}

static void dragged_out(void *tool)
{
    Balloons *self = tool;
    self->base.figure->tail_count = 0;
    if (self->base.figure->kind != SCU_FIGURE_CAPTION)
        append_tail(self->base.figure);
}

static void tapped(void *tool, ScuPoint at)
{
    Balloons *self = tool;
    if (self->base.figure) {
        edit_words_soon(self);
        return;
    }
    /* The size is for the first tail, as the balloon then fits its words. */
    ScuPoint half = point_scale((ScuPoint){0.4, 0.28}, fmax(dpi_of(self), 128));
    self->base.figure = make(self);
    self->base.figure->fit = true;
    memcpy(self->base.figure->rect,
           (double[]){at.x - half.x, at.y - half.y, 2 * half.x, 2 * half.y},
           sizeof self->base.figure->rect);
    dragged_out(self);
    scu_figure_tool_apply(self);
}

static bool can_add_tail(void *tool)
{
    return scu_figure_tool_has_chosen(tool) &&
           ((Balloons *)tool)->base.figure->tail_count < SCU_MAX_TAILS;
}

static bool has_tail(void *tool)
{
    return scu_figure_tool_has_chosen(tool) && ((Balloons *)tool)->base.figure->tail_count > 0;
}

static void add_tail(void *tool)
{
    append_tail(((Balloons *)tool)->base.figure);
    scu_figure_tool_apply(tool);
}

static void remove_tail(void *tool)
{
    ((Balloons *)tool)->base.figure->tail_count--;
    scu_figure_tool_apply(tool);
}

/* --- Controls --- */

static void restyle(void *tool)
{
    Balloons *self = tool;
    if (!scu_figure_tool_has_chosen(self))
        return;
    apply_style(self, self->base.figure);
    scu_figure_tool_update(self);
}

static void change_kind(void *tool)
{
    restyle(tool);
    scu_figure_tool_commit(tool);
}

static void tint_fill(void *tool)
{
    ((Balloons *)tool)->fill = scu_kit_color(scu_panel_kit(tool));
    restyle(tool);
}

static void tint_outline(void *tool)
{
    ((Balloons *)tool)->outline = scu_kit_color(scu_panel_kit(tool));
    restyle(tool);
}

static void toggle_fit(void *tool)
{
    Balloons *self = tool;
    self->base.figure->fit = self->fits;
    scu_figure_tool_apply(self);
}

static void init(void *tool)
{
    static const ScuFigureToolKind kind = {true,   make,     show,           dragged_out,
                                           tapped, complete, edit_words_soon};
    Balloons *self = tool;
    g_autoptr(ScuFigure) usual = scu_figure_new(SCU_FIGURE_SPEECH, dpi_of(self));
    self->base.kind = &kind;
    self->width = usual->width;
    self->fill = usual->fill;
    self->outline = usual->outline;
    self->merges = true;
}

static void start(void *tool)
{
    scu_show_notice(scu_panel_editor(tool), _("Tap or drag where a balloon is to go"));
}

static void on_event(void *tool, G_GNUC_UNUSED ScuEvent event)
{
    scu_figure_tool_follow(tool);
}

#define AT(member) .offset = offsetof(Balloons, member)

static const ScuControl more[] = {
    {"fit", SCU_CONTROL_TOGGLE, N_("Fit the Words"), AT(fits), .changed = toggle_fit,
     .enabled = scu_figure_tool_has_chosen},
    {"merge", SCU_CONTROL_TOGGLE, N_("Merge with Other Balloons"), AT(merges), .changed = restyle},
    {"width", SCU_CONTROL_SLIDER, N_("Outline"), AT(width), .max = 100,
     .unit = SCU_UNIT_WHOLE_PIXELS, .scale = SCU_SCALE_CUBIC, .changed = restyle},
    {"tail-width", SCU_CONTROL_SLIDER, N_("Tail Width"), .help = N_("At 0 it suits the balloon"),
     AT(tail_width), .max = 1000, .unit = SCU_UNIT_WHOLE_PIXELS, .scale = SCU_SCALE_CUBIC,
     .changed = restyle},
    {"fill", SCU_CONTROL_SWATCH, N_("Give the Fill the Present Colour"), AT(fill),
     .changed = tint_fill},
    {"outline", SCU_CONTROL_SWATCH, N_("Give the Outline the Present Colour"), AT(outline),
     .changed = tint_outline},
    {0},
};

static const ScuControl controls[] = {
    {"kind", SCU_CONTROL_CHOICE, N_("Balloon"), AT(kind), .choices = kinds, .changed = change_kind},
    {"words", SCU_CONTROL_BUTTON, N_("Edit the Words"), "text", .changed = edit_words,
     .enabled = scu_figure_tool_has_chosen},
    {"add-tail", SCU_CONTROL_BUTTON, N_("Add a Tail"), "add", .changed = add_tail,
     .enabled = can_add_tail},
    {"remove-tail", SCU_CONTROL_BUTTON, N_("Remove a Tail"), "remove", .changed = remove_tail,
     .enabled = has_tail},
    {"delete", SCU_CONTROL_BUTTON, N_("Delete the Balloon"), "trash",
     .changed = scu_figure_tool_delete, .enabled = scu_figure_tool_has_chosen},
    {"more", SCU_CONTROL_MENU, N_("More"), "more", .members = more},
    SCU_DONE_BUTTON,
    {0},
};

const ScuCanvasToolClass scu_balloon_tool = {
    {"balloons", N_("Balloons"), SCU_PLACE_TOOL, sizeof(Balloons), .controls = controls,
     .init = init, .start = start, .clear = scu_figure_tool_clear, .events = SCU_EVENT_DOCUMENT,
     .on_event = on_event},
    SCU_FIGURE_TOOL_HANDLERS,
};
