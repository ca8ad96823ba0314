#include "interact/tools/text-tool.h"

#include "document/text-layer.h"
#include "interact/tools/fonts.h"
#include "text/fonts.h"

/* --- The text in hand --- */

static json_object *command(void *tool)
{
    ScuTextTool *self = tool;
    if (!self->typing)
        return NULL;
    g_autoptr(json_object) description = scu_text_describe(self->typing->text);
    const char *words = scu_json_get_text(description, "text");
    bool is_blank = words[strspn(words, " \t\n")] == '\0';
    if (self->layer ? json_object_equal(description, self->original) : is_blank)
        return NULL;
    if (self->layer)
        scu_json_add(description, "{'op': 'text.set', 'layer': %u}", self->layer);
    else
        scu_json_add(description, "{'op': 'text', 'new_layer': true}");
    return g_steal_pointer(&description);
}

static void drop_text(ScuTextTool *self)
{
    g_clear_pointer(&self->typing, scu_typing_free);
    g_clear_pointer(&self->layout, scu_text_layout_free);
    g_clear_pointer(&self->original, json_object_put);
    self->layer = 0;
    self->serial++;
    self->is_searching = self->lacks_fonts = false;
    self->drag.kind = SCU_TEXT_DRAG_NONE;
}

static bool finish(ScuTextTool *self, bool keeps)
{
    scu_text_tool_take_inputs(self, true);
    g_autoptr(json_object) change = command(self);
    bool had_change = change;
    if (change && keeps && scu_text_length(self->typing->text) == 0)
        scu_editor_commit(scu_panel_editor(self),
                          scu_json_format("{'op': 'layer.delete', 'layer': %u}", self->layer));
    else if (change && keeps)
        scu_editor_commit(scu_panel_editor(self), g_steal_pointer(&change));
    else if (self->tool.is_previewing)
        scu_editor_end_preview(scu_panel_editor(self));
    self->tool.is_previewing = false;
    drop_text(self);
    scu_panel_changed(self);
    scu_editor_redraw_overlay(scu_panel_editor(self));
    return had_change;
}

static void commit(void *tool)
{
    finish(tool, true);
}

static bool discard(void *tool)
{
    return finish(tool, false);
}

static bool step_back(void *tool)
{
    ScuTextTool *self = tool;
    scu_text_tool_take_inputs(self, true);
    if (!self->typing || !scu_typing_undo(self->typing))
        return false;
    scu_text_tool_changed(self);
    return true;
}

static void take_up(ScuTextTool *self, ScuText *taken)
{
    drop_text(self);
    self->typing = scu_typing_new(taken);
    self->laid_out = UINT_MAX;
    self->previewed = 0;
}

static uint64_t revision_of(const ScuLayer *layer)
{
    const ScuMember *member = scu_extras_member(&layer->extras, scu_text_member.name);
    return member ? member->revision : 0;
}

static ScuText *text_new_at(ScuTextTool *self, ScuPoint at, ScuPoint box)
{
    bool has_box = box.x > 0 && box.y > 0;
    ScuText *text = scu_text_new_empty();
    g_autoptr(json_object) options = scu_text_tool_options(self);
    at = point_within_reach(at);
    scu_json_add(options, "{'x': %f, 'y': %f, 'width': %f, 'height': %f, 'anchor': %s}",
                 round(at.x), round(at.y), fmin(has_box * box.x, SCU_MAX_SIDE),
                 fmin(has_box * box.y, SCU_MAX_SIDE), has_box ? "corner" : "baseline");
    scu_text_change(text, options, NULL, NULL);
    return text;
}

void scu_text_tool_start(ScuTextTool *self, ScuPoint at, ScuPoint box)
{
    commit(self);
    take_up(self, text_new_at(self, at, box));
    scu_text_tool_changed(self);
}

/* A layer that has been given no text gets one in the middle of the view. */
void scu_text_tool_take_up_layer(ScuTextTool *self, const ScuLayer *layer)
{
    ScuViewport *viewport = scu_panel_viewport(self);
    ScuPoint middle = scu_viewport_to_canvas(viewport, scu_viewport_middle(viewport));
    const ScuText *text = scu_layer_text(layer);
    take_up(self, text ? scu_text_copy(text) : text_new_at(self, middle, (ScuPoint){0}));
    self->layer = layer->id;
    self->layer_revision = revision_of(layer);
    self->original = scu_text_describe(self->typing->text);
}

/* --- Changes --- */

static const double BLINK_SECONDS = 0.55;

/* It comes to rest, so that an idle program sleeps. */
static void blink(void *tool)
{
    enum { MOST_BLINKS = 20 };
    ScuTextTool *self = tool;
    scu_editor_redraw_overlay(scu_panel_editor(self));
    if (++self->blinks < MOST_BLINKS)
        scu_loop_after(scu_panel_loop(self), BLINK_SECONDS, blink, self);
}

/* In the widget. */
static ScuBox caret_box(ScuTextTool *self)
{
    ScuViewport *viewport = scu_panel_viewport(self);
    ScuPoint ends[2];
    scu_text_tool_caret(self, ends);
    for (int i = 0; i < 2; i++)
        ends[i] = scu_viewport_to_widget(viewport, ends[i]);
    return scu_box_around((double[]){ends[0].x, ends[0].y, ends[1].x, ends[1].y}, 2);
}

/* How far to move a span to bring it between two edges, or as much of it as fits. */
static double shortfall(double from, double to, double least, double most)
{
    return fmax(least - from, 0) - fmax(to - most, 0);
}

static void reveal_caret(ScuTextTool *self)
{
    const double side_bars = 70, options_bar = 110;
    ScuViewport *viewport = scu_panel_viewport(self);
    ScuPoint size = point_scale(scu_viewport_middle(viewport), 2);
    ScuBox caret = caret_box(self);
    ScuPoint pan = {
        shortfall(caret.left, caret.right, side_bars, size.x - side_bars),
        shortfall(caret.top, caret.bottom, side_bars, size.y - self->keyboard - options_bar)};
    self->reveals_caret = false;
    if (point_length(pan) > 0)
        scu_viewport_pan(viewport, round(pan.x), round(pan.y));
}

/* The caret belongs to the substitute's letters, so those show even before any change. A text
 * keeps its stored pixels only through a move by whole ones. */
static void preview_substitute(ScuTextTool *self)
{
    const double nudge = 1e-3;
    double x = self->typing->text->x;
    scu_editor_preview_transient(scu_panel_editor(self),
                                 scu_json_format("{'op': 'text.set', 'layer': %u, 'x': %f}",
                                                 self->layer, x - copysign(nudge, x)));
}

static void preview(ScuTextTool *self)
{
    json_object *change = command(self);
    if (change)
        scu_editor_preview(scu_panel_editor(self), change);
    else if (self->tool.is_previewing)
        scu_editor_end_preview(scu_panel_editor(self));
    if (!change && self->lacks_fonts)
        preview_substitute(self);
    self->tool.is_previewing = change || self->lacks_fonts;
}

void scu_text_tool_changed(ScuTextTool *self)
{
    const ScuTyping *typing = self->typing;
    scu_text_tool_lay_out(self);
    if (self->previewed != typing->revision) {
        self->previewed = typing->revision;
        preview(self);
    }
    if (self->reveals_caret && self->laid_out == typing->revision)
        reveal_caret(self);
    self->blinks = 0;
    scu_loop_after(scu_panel_loop(self), BLINK_SECONDS, blink, self);
    scu_panel_changed(self);
    scu_editor_redraw_overlay(scu_panel_editor(self));
}

void scu_text_tool_set(ScuTextTool *self, json_object *taken, const char *step)
{
    g_autoptr(json_object) changes = taken;
    if (!self->typing)
        return;
    scu_text_tool_take_inputs(self, true);
    scu_typing_change(self->typing, changes, step);
    scu_text_tool_changed(self);
}

/* Undo, or another thread's command, may change the layer that is in hand. */
static void follow_document(ScuTextTool *self)
{
    const ScuDocument *document = scu_editor_document(scu_panel_editor(self));
    const ScuLayer *layer = document ? scu_document_find(document, self->layer) : NULL;
    if (!layer || layer->kind != SCU_LAYER_TEXT) {
        discard(self);
    } else if (revision_of(layer) != self->layer_revision && !self->tool.is_previewing) {
        scu_text_tool_take_up_layer(self, layer);
        scu_text_tool_changed(self);
    }
}

static void on_event(void *tool, ScuEvent event)
{
    ScuTextTool *self = tool;
    ScuColor color = scu_kit_color(scu_panel_kit(self)), last = self->kit_color;
    self->kit_color = color;
    if (color.r != last.r || color.g != last.g || color.b != last.b || color.a != last.a)
        scu_text_tool_set(self, scu_json_format("{'color': %p}", scu_json_color(color)), "color");
    if (event == SCU_EVENT_DOCUMENT && self->layer)
        follow_document(self);
    else if (event == SCU_EVENT_LIBRARY)
        scu_text_tool_list_fonts(self);
}

/* --- What a front end needs for the system's input methods --- */

static json_object *describe_typing(void *tool, G_GNUC_UNUSED json_object *request)
{
    enum { CONTEXT = 64 };
    ScuTextTool *self = tool;
    if (!self->typing)
        return NULL;
    ScuTextRange selection = scu_typing_selection(self->typing), composed = self->typing->composed;
    int start = composed.end > composed.start ? composed.start : selection.start;
    g_autofree char *selected = scu_text_words(self->typing->text, selection);
    g_autofree char *before =
        scu_text_words(self->typing->text, (ScuTextRange){MAX(start - CONTEXT, 0), start});
    return scu_json_format("{'caret': %p, 'before': %s, 'selection': %s}",
                           scu_json_rect(scu_box_pixels(scu_box_grow(caret_box(self), 1, 1))),
                           before, selected);
}

static json_object *make_room_for_keyboard(void *tool, json_object *height)
{
    ScuTextTool *self = tool;
    self->keyboard = scu_json_is_number(height) ? json_object_get_double(height) : 0;
    self->reveals_caret = self->keyboard > 0;
    if (self->typing)
        scu_text_tool_changed(self);
    return NULL;
}

static void describe(void *tool, json_object *description)
{
    ScuTextTool *self = tool;
    g_autofree char *folder = scu_fonts_folder();
    scu_json_add(description, "{'typing': %p, 'fonts': %p, 'fontFolder': %s}",
                 describe_typing(tool, NULL), json_object_get(self->imported), folder);
}

/* --- The class --- */

static void opened(void *tool)
{
    ScuTextTool *self = tool;
    self->aligns_to_start = self->align == SCU_ALIGN_LEFT;
    ScuViewport *viewport = scu_panel_viewport(tool);
    ScuPoint start = point_sub(scu_viewport_middle(viewport), (ScuPoint){120, 0});
    scu_text_tool_start(tool, scu_viewport_to_canvas(viewport, start), (ScuPoint){0});
    scu_text_tool_list_fonts(tool);
}

static void clear(void *tool)
{
    ScuTextTool *self = tool;
    drop_text(self);
    while (self->inputs.head)
        json_object_put(g_queue_pop_head(&self->inputs));
    json_object_put(self->imported);
}

void scu_edit_text_layer(ScuEditor *editor, ScuLayerId id)
{
    ScuTextTool *self = scu_editor_use_tool(editor, &scu_text_tool);
    scu_text_tool_take_up_layer(self, scu_document_find(scu_editor_document(editor), id));
    scu_typing_select(self->typing, (ScuTextRange){0, scu_text_length(self->typing->text)});
    scu_text_tool_changed(self);
}

static const ScuPanelRequest requests[] = {{"typing", describe_typing},
                                           {"keyboard", make_room_for_keyboard},
                                           {"insert", scu_text_tool_insert},
                                           {0}};

const ScuCanvasToolClass scu_text_tool = {
    {"text", NULL, SCU_PLACE_TOOL, sizeof(ScuTextTool), .controls = scu_text_tool_controls,
     .requests = requests, .init = scu_text_tool_init, .clear = clear, .opened = opened,
     .events = SCU_EVENT_COLOR | SCU_EVENT_DOCUMENT | SCU_EVENT_LIBRARY | SCU_EVENT_VIEW,
     .on_event = on_event, .refresh = scu_text_tool_refresh,
     .changed = scu_text_tool_option_changed, .describe = describe},
    .press = scu_text_tool_press,
    .drag = scu_text_tool_drag,
    .release = scu_text_tool_release,
    .cancel = scu_text_tool_cancel,
    .hover = scu_text_tool_hover,
    .cursor = scu_text_tool_cursor,
    .draw = scu_text_tool_draw,
    .key = scu_text_tool_key,
    .commit = commit,
    .discard = discard,
    .step_back = step_back,
};
