#include "interact/tools/text-tool.h"

#include "document/text-layer.h"
#include "interact/tools/fonts.h"
#include "text/fields.h"
#include "text/fonts.h"
#include "tile/placement.h"

static ScuEditor *editor_of(ScuTextTool *self)
{
    return scu_canvas_tool_editor(self);
}

static double pixels_per_point(ScuTextTool *self)
{
    const double points_per_inch = 72;
    const ScuDocument *document = scu_editor_document(editor_of(self));
    return document ? document->canvas.dpi / points_per_inch : 1;
}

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
        scu_editor_commit(editor_of(self),
                          scu_json_format("{'op': 'layer.delete', 'layer': %u}", self->layer));
    else if (change && keeps)
        scu_editor_commit(editor_of(self), g_steal_pointer(&change));
    else if (self->tool.is_previewing)
        scu_editor_end_preview(editor_of(self));
    self->tool.is_previewing = false;
    drop_text(self);
    scu_panel_changed(self);
    scu_editor_redraw_overlay(editor_of(self));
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

static json_object *describe_options(ScuTextTool *self);

static ScuText *text_new_at(ScuTextTool *self, ScuPoint at, ScuPoint box)
{
    bool has_box = box.x > 0 && box.y > 0;
    ScuText *text = scu_text_new_empty();
    g_autoptr(json_object) options = describe_options(self);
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
static void take_up_layer(ScuTextTool *self, const ScuLayer *layer)
{
    ScuViewport *viewport = scu_editor_viewport(editor_of(self));
    ScuPoint middle = scu_viewport_to_canvas(viewport, scu_viewport_middle(viewport));
    const ScuText *text = scu_layer_text(layer);
    take_up(self, text ? scu_text_copy(text) : text_new_at(self, middle, (ScuPoint){0}));
    self->layer = layer->id;
    self->layer_revision = revision_of(layer);
    self->original = scu_text_describe(self->typing->text);
}

/* --- Layouts, which are made on the engine's thread --- */

typedef struct {
    unsigned serial, revision;
    ScuText *text; /* or else the text is searched for at a point */
    ScuPoint at;
    double margin;
    ScuLayerId found;
    ScuTextLayout *layout;
    json_object *missing_fonts; /* if they are wanted */
} LayoutJob;

static void free_job(void *data)
{
    LayoutJob *job = data;
    g_clear_pointer(&job->text, scu_text_free);
    g_clear_pointer(&job->layout, scu_text_layout_free);
    json_object_put(job->missing_fonts);
    g_free(job);
}

static bool lay_out(G_GNUC_UNUSED ScuSession *session, void *data,
                    G_GNUC_UNUSED ScuProgress *progress, GError **error)
{
    LayoutJob *job = data;
    job->layout = scu_text_lay_out(job->text, NULL, error);
    return job->layout && (!job->missing_fonts ||
                           scu_text_list_missing_fonts(job->text, job->missing_fonts, error));
}

static void laid_out(void *tool, void *data, G_GNUC_UNUSED const GError *error)
{
    ScuTextTool *self = tool;
    LayoutJob *job = data;
    self->is_laying_out = false;
    if (job->serial == self->serial) {
        self->laid_out = job->revision;
        ScuTextLayout *last = self->layout;
        self->layout = job->layout ? job->layout : last;
        job->layout = job->layout ? last : NULL;
        scu_tell_of_missing_fonts(editor_of(self), job->missing_fonts);
        if (scu_json_length(job->missing_fonts) > 0) {
            self->lacks_fonts = true;
            self->previewed = UINT_MAX;
        }
    }
    if (self->typing)
        scu_text_tool_changed(self);
    scu_text_tool_take_inputs(self, false);
}

static void post(ScuTextTool *self, ScuJob job, LayoutJob data)
{
    data.serial = self->serial;
    job.owner = self;
    job.data = g_memdup2(&data, sizeof data);
    job.free_data = free_job;
    job.silent = true; /* the preview tells of a text that cannot be set */
    scu_engine_post(scu_editor_engine(editor_of(self)), &job);
}

/* In a font that is missing, the stored letters lie elsewhere than the layout has them. */
static bool shows_stored_letters_at(const ScuLayer *layer, ScuPoint at)
{
    g_autoptr(json_object) missing = json_object_new_array();
    ScuRect ink;
    return scu_text_list_missing_fonts(scu_layer_text(layer), missing, NULL) &&
           scu_json_length(missing) > 0 && scu_paint_bounds(layer->pixels, &ink, NULL) &&
           scu_rect_contains(ink, (int)floor(at.x), (int)floor(at.y));
}

/* The topmost first. */
static void search_group(const ScuLayer *group, LayoutJob *job)
{
    for (int i = scu_layer_child_count(group) - 1; i >= 0 && !job->found; i--) {
        const ScuLayer *layer = scu_layer_child(group, i);
        if (!layer->props.visible || layer->props.locked)
            continue;
        search_group(layer, job);
        ScuRect near = scu_rect_grow(scu_tile_map_bounds(layer->pixels), 4);
        ScuTilePos pos = scu_tile_at((int)job->at.x, (int)job->at.y);
        if (!scu_layer_text(layer) || !scu_rect_contains(near, pos.x, pos.y))
            continue;
        g_autoptr(ScuTextLayout) layout = scu_text_lay_out(scu_layer_text(layer), NULL, NULL);
        if (layout &&
            (scu_layout_contains(layout, job->at, 0) || shows_stored_letters_at(layer, job->at))) {
            job->found = layer->id;
            job->layout = g_steal_pointer(&layout);
        }
    }
}

static bool search(ScuSession *session, void *data, G_GNUC_UNUSED ScuProgress *progress,
                   G_GNUC_UNUSED GError **error)
{
    ScuPainting *painting = scu_session_painting(session);
    if (painting)
        search_group(scu_painting_document(painting)->root, data);
    return true;
}

static void searched(void *tool, void *data, G_GNUC_UNUSED const GError *error)
{
    ScuTextTool *self = tool;
    LayoutJob *job = data;
    if (job->serial != self->serial)
        return;
    self->is_searching = false;
    const ScuDocument *document = scu_editor_document(editor_of(self));
    const ScuLayer *layer = document && job->found ? scu_document_find(document, job->found) : NULL;
    if (layer) {
        ScuTextDrag drag = self->drag;
        take_up_layer(self, layer);
        self->layout = g_steal_pointer(&job->layout);
        scu_typing_move(self->typing, scu_caret_at(self->layout, job->at), false);
        self->drag.kind = drag.kind == SCU_TEXT_DRAG_OUTSIDE ? drag.kind : SCU_TEXT_DRAG_NONE;
        scu_editor_commit(editor_of(self),
                          scu_json_format("{'op': 'layer.select', 'layer': %u}", layer->id));
        scu_text_tool_changed(self);
    }
    scu_text_tool_take_inputs(self, false);
}

void scu_text_tool_search(ScuTextTool *self, ScuPoint at)
{
    self->is_searching = true;
    post(self, (ScuJob){search, searched}, (LayoutJob){.at = point_within_reach(at)});
}

/* --- Changes --- */

static const double BLINK_SECONDS = 0.55;

/* It comes to rest, so that an idle program sleeps. */
static void blink(void *tool)
{
    enum { MOST_BLINKS = 20 };
    ScuTextTool *self = tool;
    scu_editor_redraw_overlay(editor_of(self));
    if (++self->blinks < MOST_BLINKS)
        scu_loop_after(scu_editor_loop(editor_of(self)), BLINK_SECONDS, blink, self);
}

/* In the widget. */
static ScuBox caret_box(ScuTextTool *self)
{
    ScuViewport *viewport = scu_editor_viewport(editor_of(self));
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
    ScuViewport *viewport = scu_editor_viewport(editor_of(self));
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
    scu_editor_preview_transient(editor_of(self),
                                 scu_json_format("{'op': 'text.set', 'layer': %u, 'x': %f}",
                                                 self->layer, x - copysign(nudge, x)));
}

static void preview(ScuTextTool *self)
{
    json_object *change = command(self);
    if (change)
        scu_editor_preview(editor_of(self), change);
    else if (self->tool.is_previewing)
        scu_editor_end_preview(editor_of(self));
    if (!change && self->lacks_fonts)
        preview_substitute(self);
    self->tool.is_previewing = change || self->lacks_fonts;
}

void scu_text_tool_changed(ScuTextTool *self)
{
    const ScuTyping *typing = self->typing;
    if (self->laid_out != typing->revision && !self->is_laying_out) {
        bool is_first = self->layer && self->laid_out == UINT_MAX;
        self->is_laying_out = true;
        post(self, (ScuJob){lay_out, laid_out},
             (LayoutJob){.revision = typing->revision,
                         scu_text_copy(typing->text),
                         .missing_fonts = is_first ? json_object_new_array() : NULL});
    }
    if (self->previewed != typing->revision) {
        self->previewed = typing->revision;
        preview(self);
    }
    if (self->reveals_caret && self->laid_out == typing->revision)
        reveal_caret(self);
    self->blinks = 0;
    scu_loop_after(scu_editor_loop(editor_of(self)), BLINK_SECONDS, blink, self);
    scu_panel_changed(self);
    scu_editor_redraw_overlay(editor_of(self));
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
    const ScuDocument *document = scu_editor_document(editor_of(self));
    const ScuLayer *layer = document ? scu_document_find(document, self->layer) : NULL;
    if (!layer || layer->kind != SCU_LAYER_TEXT) {
        discard(self);
    } else if (revision_of(layer) != self->layer_revision && !self->tool.is_previewing) {
        take_up_layer(self, layer);
        scu_text_tool_changed(self);
    }
}

static void fonts_listed(void *tool, json_object *reply)
{
    ScuTextTool *self = tool;
    json_object_put(self->imported);
    self->imported = json_object_get(json_object_object_get(reply, "fonts"));
    scu_panel_changed(self);
}

static void list_fonts(ScuTextTool *self)
{
    scu_editor_query(editor_of(self), scu_json_format("{'op': 'font.list'}"), fonts_listed, self);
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
        list_fonts(self);
}

/* --- Options --- */

static json_object *describe_options(ScuTextTool *self)
{
    double point = pixels_per_point(self);
    g_autofree char *font =
        g_utf8_substring(self->font, 0, MIN(g_utf8_strlen(self->font, -1), 100));
    return scu_json_format(
        "{'font': %s, 'size': %f, 'color': %p, 'bold': %i, 'italic': %i, 'underline': %i, "
        "'strikethrough': %i, 'capitals': %i, 'tracking': %f, 'leading': %f, 'line_spacing': %f, "
        "'align': %s, 'valign': %s, 'direction': %s}",
        font, CLAMP(self->size * point, SCU_MIN_TEXT_SIZE, SCU_MAX_TEXT_SIZE),
        scu_json_color(self->kit_color), self->bold, self->italic, self->underline,
        self->strikethrough, self->capitals, 1000 * self->tracking,
        fmin(self->leading * point, SCU_MAX_SIDE), self->line_spacing,
        scu_align_names[self->aligns_to_start ? SCU_ALIGN_START : self->align],
        scu_valign_names[self->valign], scu_direction_names[self->direction]);
}

static ScuAlign align_at_caret(const ScuTextTool *self)
{
    const ScuTextLayout *layout = self->layout;
    return layout ? layout->lines[scu_text_layout_line_of(layout, self->typing->caret)].align
                  : SCU_ALIGN_LEFT;
}

static void refresh(void *tool)
{
    ScuTextTool *self = tool;
    if (!self->typing)
        return;
    const ScuText *text = self->typing->text;
    const ScuTextStyle *style = scu_typing_style(self->typing);
    g_free(self->font);
    self->font = g_strdup(style->font);
    self->size = style->size / pixels_per_point(self);
    self->leading = style->leading / pixels_per_point(self);
    self->tracking = style->tracking / 1000;
    self->bold = style->bold;
    self->italic = style->italic;
    self->underline = style->underline;
    self->strikethrough = style->strikethrough;
    self->capitals = style->capitals;
    self->color = style->color;
    self->aligns_to_start = style->align == SCU_ALIGN_START;
    self->align = self->aligns_to_start ? align_at_caret(self) : style->align;
    self->line_spacing = text->line_spacing;
    self->wrap_width = scu_text_room(text);
    self->valign = text->valign;
    self->direction = text->direction;
}

/* A control has the name of the text's field that it sets. */
static void option_changed(void *tool, const ScuControl *control)
{
    ScuTextTool *self = tool;
    self->aligns_to_start &= !g_str_equal(control->name, "align");
    g_autoptr(json_object) options = describe_options(self);
    json_object *value = json_object_object_get(options, control->name);
    if (!value || !self->typing)
        return;
    g_autoptr(json_object) changes =
        scu_json_format("{%s: %p}", control->name, json_object_get(value));
    static const char *const emphases[] = {"bold", "italic", "underline", "strikethrough", NULL};
    if (g_strv_contains(emphases, control->name))
        scu_typing_emphasize(self->typing, changes);
    else
        scu_typing_change(self->typing, changes,
                          control->type == SCU_CONTROL_SLIDER ? control->name : NULL);
    scu_text_tool_changed(self);
}

static void wrap_changed(void *tool)
{
    ScuTextTool *self = tool;
    const char *side = self->direction == SCU_DIRECTION_VERTICAL ? "height" : "width";
    scu_text_tool_set(self, scu_json_format("{%s: %f}", side, self->wrap_width), "wrap");
}

static bool hides_overflow(void *tool)
{
    const ScuTextLayout *layout = ((ScuTextTool *)tool)->layout;
    return layout && scu_text_layout_hides_lines(layout);
}

static void show_overflow(void *tool)
{
    scu_text_tool_set(tool, scu_json_format("{'hide_overflow': false}"), NULL);
}

static void import_font(void *tool)
{
    scu_ask_for_fonts(editor_of(tool));
}

/* Of the font at the caret, or NULL if that was not imported. */
static const char *imported_family(const ScuTextTool *self)
{
    for (int i = 0; i < scu_json_length(self->imported); i++) {
        const char *family =
            scu_json_get_text(json_object_array_get_idx(self->imported, i), "family");
        if (g_str_equal(self->font, family))
            return family;
    }
    return NULL;
}

static bool has_imported_font(void *tool)
{
    return imported_family(tool);
}

static void remove_font(void *tool)
{
    scu_editor_query(editor_of(tool),
                     scu_json_format("{'op': 'font.remove', 'family': %s}", imported_family(tool)),
                     NULL, NULL);
    list_fonts(tool);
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

/* What the painter last chose replaces these. */
static void init(void *tool)
{
    const double size_on_screen = 44;
    ScuTextTool *self = tool;
    double magnification = scu_viewport_magnification(scu_editor_viewport(editor_of(self)));
    /* The first release kept the size in pixels. */
    double pixels = json_object_get_double(
        scu_settings_recall(scu_editor_settings(editor_of(self)), "text-size"));
    pixels = pixels >= 1 ? pixels : size_on_screen / magnification;
    self->size = fmax(round(pixels / pixels_per_point(self)), 1);
    self->font = g_strdup("Sans");
    self->line_spacing = 1;
    self->kit_color = scu_kit_color(scu_panel_kit(self));
}

static void opened(void *tool)
{
    ScuTextTool *self = tool;
    self->aligns_to_start = self->align == SCU_ALIGN_LEFT;
    ScuViewport *viewport = scu_editor_viewport(editor_of(tool));
    ScuPoint start = point_sub(scu_viewport_middle(viewport), (ScuPoint){120, 0});
    scu_text_tool_start(tool, scu_viewport_to_canvas(viewport, start), (ScuPoint){0});
    list_fonts(tool);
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
    take_up_layer(self, scu_document_find(scu_editor_document(editor), id));
    scu_typing_select(self->typing, (ScuTextRange){0, scu_text_length(self->typing->text)});
    scu_text_tool_changed(self);
}

#define OPTION(member) .offset = offsetof(ScuTextTool, member)

static const ScuChoice alignments[] = {{N_("Left"), "align-left", "left"},
                                       {N_("Centre"), "align-center", "center"},
                                       {N_("Right"), "align-right", "right"},
                                       {N_("Justified"), "align-justify", "justify"},
                                       {0}};
static const ScuChoice places[] = {
    {N_("Top"), NULL, "top"}, {N_("Middle"), NULL, "middle"}, {N_("Bottom"), NULL, "bottom"}, {0}};
static const ScuChoice directions[] = {{N_("Automatic"), NULL, "auto"},
                                       {N_("Left to Right"), NULL, "ltr"},
                                       {N_("Right to Left"), NULL, "rtl"},
                                       {N_("Vertical"), NULL, "vertical"},
                                       {0}};

static const ScuControl paragraph[] = {
    {"align", SCU_CONTROL_CHOICE, N_("Alignment"), OPTION(align), .setting = "text-align",
     .choices = alignments},
    {"valign", SCU_CONTROL_CHOICE, N_("Place in the Box"), OPTION(valign), .setting = "text-valign",
     .choices = places},
    {"direction", SCU_CONTROL_DROP_DOWN, N_("Direction"), OPTION(direction),
     .setting = "text-direction", .choices = directions},
    {"line_spacing", SCU_CONTROL_SLIDER, N_("Line Spacing"), OPTION(line_spacing),
     .setting = "text-line-spacing", .min = 0.5, .max = 3, .unit = SCU_UNIT_PERCENT},
    {"leading", SCU_CONTROL_SLIDER, N_("Leading (0 for Automatic)"), OPTION(leading), .max = 1000,
     .unit = SCU_UNIT_POINTS, .scale = SCU_SCALE_CUBIC},
    {"tracking", SCU_CONTROL_SLIDER, N_("Letter Spacing"), OPTION(tracking),
     .setting = "text-letter-spacing", .min = -0.2, .max = 1, .unit = SCU_UNIT_PERCENT},
    {"wrap-width", SCU_CONTROL_SLIDER, N_("Wrap Width (0 for None)"), OPTION(wrap_width),
     .max = 10000, .unit = SCU_UNIT_WHOLE_PIXELS, .scale = SCU_SCALE_CUBIC,
     .changed = wrap_changed},
    {"capitals", SCU_CONTROL_TOGGLE, N_("Capitals"), OPTION(capitals), .setting = "text-capitals"},
    {"strikethrough", SCU_CONTROL_TOGGLE, N_("Strikethrough"), OPTION(strikethrough)},
    SCU_SEPARATOR,
    {"import-font", SCU_CONTROL_BUTTON, N_("Import Fonts…"), "import", .changed = import_font},
    {"remove-font", SCU_CONTROL_BUTTON, N_("Remove This Font"), "trash", .changed = remove_font,
     .visible = has_imported_font, .enabled = has_imported_font},
    {0},
};

static const ScuControl controls[] = {
    {"font", SCU_CONTROL_FONT, N_("Font"), OPTION(font), .setting = "text-font"},
    {"size", SCU_CONTROL_SLIDER, N_("Size"), OPTION(size), .setting = "text-points", .min = 1,
     .max = 1000, .unit = SCU_UNIT_POINTS, .scale = SCU_SCALE_LOGARITHMIC},
    {"color", SCU_CONTROL_SWATCH, N_("Colour"), .help = N_("Tap to give it the present colour"),
     OPTION(color)},
    {"bold", SCU_CONTROL_TOGGLE, N_("Bold"), "bold", OPTION(bold)},
    {"italic", SCU_CONTROL_TOGGLE, N_("Italic"), "italic", OPTION(italic)},
    {"underline", SCU_CONTROL_TOGGLE, N_("Underline"), "underline", OPTION(underline)},
    {"paragraph", SCU_CONTROL_MENU, N_("Alignment and Spacing"), "sliders", .members = paragraph},
    {"show-overflow", SCU_CONTROL_BUTTON, N_("Show Hidden Lines"), "warning",
     N_("Some lines do not fit the box"), .labeled = true, .changed = show_overflow,
     .visible = hides_overflow},
    SCU_CANCEL_BUTTON,
    SCU_DONE_BUTTON,
    {0},
};

static const ScuPanelRequest requests[] = {{"typing", describe_typing},
                                           {"keyboard", make_room_for_keyboard},
                                           {"insert", scu_text_tool_insert},
                                           {0}};

const ScuCanvasToolClass scu_text_tool = {
    {"text", NULL, SCU_PLACE_TOOL, sizeof(ScuTextTool), .controls = controls, .requests = requests,
     .init = init, .clear = clear, .opened = opened,
     .events = SCU_EVENT_COLOR | SCU_EVENT_DOCUMENT | SCU_EVENT_LIBRARY | SCU_EVENT_VIEW,
     .on_event = on_event, .refresh = refresh, .changed = option_changed, .describe = describe},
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
