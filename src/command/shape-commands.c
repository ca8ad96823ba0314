#include "command/tool.h"
#include "document/numbering.h"
#include "edit/text-layer.h"
#include "io/values.h"
#include "shapes/lettering.h"
#include "shapes/panels.h"
#include "shapes/tracing.h"
#include "text/fields.h"

#include <scumble/json.h>

/* A change to one shapes layer. */
typedef struct {
    ScuCall *call;
    ScuDetail detail;
    ScuLayerId layer;
    GPtrArray *figures;
} Edit;

static void clear_edit(Edit *edit)
{
    g_clear_pointer(&edit->figures, g_ptr_array_unref);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Edit, clear_edit)

static bool begin_edit(Edit *edit, ScuCall *call, ScuLayerId layer, GError **error)
{
    *edit = (Edit){call, .layer = layer};
    if (!scu_call_roughen_for(call, 0, &edit->detail, error) ||
        !scu_live_layer_edit(call->draft, layer, SCU_LAYER_SHAPES, error))
        return false;
    edit->figures = scu_figures_copy(scu_document_find(call->draft, layer));
    return true;
}

static bool end_edit(Edit *edit, GError **error)
{
    ScuCall *call = edit->call;
    scu_reply(call, "layer", json_object_new_int64(edit->layer));
    return scu_shapes_layer_set(call->draft, edit->layer, edit->figures,
                                scu_call_visible(edit->call, &edit->detail), call->progress, error);
}

static bool has_figure(const ScuLayer *layer, ScuFigureKind first, ScuFigureKind last)
{
    const GPtrArray *figures = scu_layer_figures(layer);
    for (guint i = 0; i < figures->len; i++) {
        ScuFigureKind kind = ((const ScuFigure *)figures->pdata[i])->kind;
        if (kind >= first && kind <= last)
            return true;
    }
    return false;
}

/* --- Plain shapes --- */

/* The call's own, unless that is of another kind or holds a border or balloons. */
static ScuLayerId layer_for_shapes(ScuCall *call)
{
    const ScuLayer *layer = scu_document_find(call->draft, call->layer);
    if (layer->kind == SCU_LAYER_SHAPES && !has_figure(layer, SCU_FIGURE_PANEL, SCU_FIGURE_CAPTION))
        return layer->id;
    g_autofree char *name = scu_numbered_name(call->draft, "Shapes");
    call->draft->active = call->layer;
    return scu_document_add(call->draft, scu_layer_new(SCU_LAYER_SHAPES, name));
}

static bool add_shape(ScuCall *call, GError **error)
{
    ScuFigureKind kind = scu_arg_given(call, "kind") ? (ScuFigureKind)scu_arg_choice(call, "kind")
                         : scu_arg_given(call, "points") ? SCU_FIGURE_POLYGON
                                                         : SCU_FIGURE_RECTANGLE;
    if (kind >= SCU_FIGURE_PANEL)
        return scu_fail(error, SCU_ERROR_INVALID, "Add that with \"%s\"",
                        kind == SCU_FIGURE_PANEL ? "panel.add" : "balloon.add");
    g_auto(Edit) edit = {0};
    if (!begin_edit(&edit, call, layer_for_shapes(call), error))
        return false;
    ScuFigure *figure = scu_figure_new(kind, call->document->canvas.dpi);
    scu_figures_put(edit.figures, figure);
    scu_reply(call, "shape", json_object_new_int(figure->id));
    return scu_figure_read(figure, call->args, error) && end_edit(&edit, error);
}

static ScuFigure *figure_of_trace(const ScuCall *call, const ScuTrace *trace)
{
    ScuFigure *figure = scu_figure_new(SCU_FIGURE_POLYGON, call->document->canvas.dpi);
    scu_fields_read(scu_figure_fields, call->args, figure);
    if (trace->is_hole && figure->align != SCU_OUTLINE_CENTER)
        figure->align =
            figure->align == SCU_OUTLINE_INSIDE ? SCU_OUTLINE_OUTSIDE : SCU_OUTLINE_INSIDE;
    for (guint i = 0; i < trace->points->len; i++) {
        ScuPoint at = g_array_index(trace->points, ScuPoint, i);
        ScuNode node = {{rint(at.x * 100) / 100, rint(at.y * 100) / 100}};
        g_array_append_val(figure->nodes, node);
    }
    return figure;
}

static bool outline_selection(ScuCall *call, GError **error)
{
    const ScuDocument *document = call->document;
    g_autoptr(GArray) traces =
        scu_coverage_trace(document->selection, scu_document_rect(document), call->progress, error);
    if (traces && traces->len == 0)
        return scu_fail(error, SCU_ERROR_INVALID, "Nothing is selected");
    g_auto(Edit) edit = {0};
    if (!traces || !begin_edit(&edit, call, layer_for_shapes(call), error))
        return false;
    json_object *ids = json_object_new_array();
    scu_reply(call, "shapes", ids);
    int id = scu_figures_next_id(edit.figures);
    for (guint i = 0; i < traces->len; i++) {
        const ScuTrace *trace = &g_array_index(traces, ScuTrace, i);
        if (trace->points->len < 2)
            continue;
        ScuFigure *figure = figure_of_trace(call, trace);
        json_object_array_add(ids, json_object_new_int(figure->id = id++));
        g_ptr_array_add(edit.figures, figure);
    }
    return end_edit(&edit, error);
}

/* --- Balloons --- */

/* Whether a balloon could be put there, and would be seen and printed. */
static bool is_open(const ScuLayer *layer)
{
    return layer->props.visible && !layer->props.locked && !layer->props.draft;
}

static const ScuLayer *balloons_in(const ScuLayer *group)
{
    for (int i = scu_layer_child_count(group) - 1; i >= 0; i--) {
        const ScuLayer *layer = scu_layer_child(group, i);
        if (is_open(layer) && has_figure(layer, SCU_FIGURE_SPEECH, SCU_FIGURE_CAPTION))
            return layer;
    }
    return NULL;
}

/* Balloons merge within a layer, so a page's all go into one, unless another is asked for. */
static ScuLayerId layer_for_balloons(ScuCall *call)
{
    ScuDocument *draft = call->draft;
    const ScuLayer *layer = scu_document_find(draft, call->layer);
    if (layer->kind == SCU_LAYER_SHAPES &&
        (scu_arg_given(call, "layer") ||
         !has_figure(layer, SCU_FIGURE_RECTANGLE, SCU_FIGURE_PANEL)))
        return layer->id;
    const ScuLayer *found =
        balloons_in(scu_document_find(draft, scu_document_place_of(draft, layer->id).parent));
    bool has_frames = draft->canvas.animation.enabled;
    for (int i = scu_layer_child_count(draft->root) - 1; !found && !has_frames && i >= 0; i--) {
        const ScuLayer *group = scu_layer_child(draft->root, i);
        found = is_open(group) && !scu_layer_is_panel(group) ? balloons_in(group) : NULL;
    }
    if (found)
        return found->id;

    ScuLayer *group = scu_layer_new(SCU_LAYER_GROUP, "Lettering");
    group->props.blend = SCU_BLEND_PASS_THROUGH;
    ScuLayerId id =
        has_frames ? scu_document_add(draft, group)
                   : scu_document_insert(
                         draft, (ScuPlace){SCU_ROOT_ID, scu_layer_child_count(draft->root)}, group);
    return scu_document_insert(draft, (ScuPlace){id}, scu_layer_new(SCU_LAYER_SHAPES, "Balloons"));
}

static bool changes_words(const ScuCall *call)
{
    return scu_arg_given(call, "text") || scu_arg_given(call, "lettering");
}

/* With no words, in the style of the last text over the balloons, or else in nine points. */
static ScuText *new_lettering(const ScuDocument *document, ScuLayerId balloons)
{
    const double inches = 9.0 / 72;
    ScuPlace place = scu_document_place_of(document, balloons);
    const ScuLayer *group = scu_document_find(document, place.parent);
    const ScuText *last = NULL;
    for (int i = place.index + 1; !last && i < scu_layer_child_count(group); i++)
        last = scu_layer_text(scu_layer_child(group, i));
    ScuText *text = last ? scu_text_copy(last) : scu_text_new_empty();
    g_autoptr(json_object) blank = scu_json_format("{'text': '', 'align': 'center'}");
    if (!last)
        scu_json_add(blank, "{'size': %f}", CLAMP(rint(inches * document->canvas.dpi), 16, 1000));
    scu_text_change(text, blank, NULL, NULL);
    return text;
}

static bool read_words(const ScuCall *call, ScuText *text, GError **error)
{
    static const ScuField fields[] = {SCU_TEXT_CONTENT_FIELDS(false),
                                      SCU_TEXT_STYLE_FIELDS(SCU_WITHOUT_DEFAULT),
                                      SCU_TEXT_FRAME_FIELDS(SCU_WITHOUT_DEFAULT, false),
                                      {0}};
    g_autoptr(json_object) changes = json_object_new_object();
    if (scu_arg_given(call, "lettering")) {
        json_object_object_foreach(scu_arg(call, "lettering"), name, value)
            json_object_object_add(changes, name, json_object_get(value));
    }
    if (scu_arg_given(call, "text"))
        json_object_object_add(changes, "text", json_object_get(scu_arg(call, "text")));
    return scu_fields_check((const ScuField *[]){fields, NULL}, changes, "setting", error) &&
           scu_text_change(text, changes, NULL, error);
}

static bool remove_words(ScuDocument *draft, const ScuLayer *layer, ScuLayerId balloons,
                         GError **error)
{
    if (!layer)
        return true;
    if (!scu_document_check_unlocked(draft, layer->id, error))
        return false;
    if (draft->active == layer->id)
        draft->active = balloons;
    scu_layer_unref(scu_document_remove(draft, layer->id));
    return true;
}

static bool write_words(Edit *edit, const ScuLayer *layer, const ScuText *text, GError **error)
{
    ScuDocument *draft = edit->call->draft;
    ScuTextWork work = {scu_call_visible(edit->call, &edit->detail)};
    g_auto(ScuDrawnText) drawn = {0};
    ScuLayerId id = layer ? layer->id : 0, active = draft->active;
    if (layer) {
        ScuLayer *own = scu_live_layer_edit(draft, id, SCU_LAYER_TEXT, error);
        if (!own || !scu_text_layer_write(draft, own, text, work, &drawn, error))
            return false;
    } else {
        draft->active = edit->layer;
        id = scu_text_layer_add(draft, text, work, &drawn, error);
        draft->active = active;
    }
    scu_reply(edit->call, "text_layer", json_object_new_int64(id));
    return id != 0;
}

static bool has_same_size(const ScuFigure *a, const ScuFigure *b)
{
    return fabs(a->rect[2] - b->rect[2]) + fabs(a->rect[3] - b->rect[3]) < 1e-6;
}

static bool has_same_body(const ScuFigure *a, const ScuFigure *b)
{
    return a->kind == b->kind && has_same_size(a, b) && a->angle == b->angle && a->fit == b->fit;
}

/* `before` is NULL for a new balloon. Words that were nudged off the middle stay so while the
 * balloon only moves. */
static bool letter(Edit *edit, const ScuFigure *before, ScuFigure *balloon, GError **error)
{
    const ScuCall *call = edit->call;
    const ScuLayer *layer =
        before ? scu_balloon_find_text(call->document, edit->layer, before) : NULL;
    if (!layer && !changes_words(call))
        return true;
    g_autoptr(ScuText) text =
        layer ? scu_text_copy(scu_layer_text(layer)) : new_lettering(call->draft, edit->layer);
    if (!read_words(call, text, error))
        return false;
    bool rewraps = balloon->fit && (!before || !before->fit || changes_words(call));
    if (layer && !rewraps && has_same_body(before, balloon)) {
        ScuPoint by = point_sub(scu_figure_middle(balloon), scu_figure_middle(before));
        text->x += by.x;
        text->y += by.y;
        return (point_length(by) == 0 && !changes_words(call)) ||
               write_words(edit, layer, text, error);
    }
    if (rewraps && !scu_balloon_wrap_text(balloon, text, error))
        return false;
    scu_balloon_center_text(balloon, text);
    return (!balloon->fit || scu_balloon_fit(balloon, text, error)) &&
           write_words(edit, layer, text, error);
}

static bool add_balloon(ScuCall *call, GError **error)
{
    ScuFigureKind kind = scu_arg_given(call, "kind") ? (ScuFigureKind)scu_arg_choice(call, "kind")
                                                     : SCU_FIGURE_SPEECH;
    bool has_place = scu_arg_given(call, "at");
    if (kind < SCU_FIGURE_SPEECH)
        return scu_fail(error, SCU_ERROR_INVALID,
                        "A balloon's \"kind\" is speech, thought, shout or caption");
    if (has_place == scu_arg_given(call, "rect"))
        return scu_fail(error, SCU_ERROR_INVALID, "Give one of \"at\" and \"rect\"");
    if (has_place && (!changes_words(call) || scu_arg_given(call, "fit")))
        return scu_fail(error, SCU_ERROR_INVALID,
                        "A balloon with no \"rect\" fits its words: give \"text\", and no \"fit\"");
    g_auto(Edit) edit = {0};
    if (!begin_edit(&edit, call, layer_for_balloons(call), error))
        return false;
    ScuFigure *balloon = scu_figure_new(kind, call->document->canvas.dpi);
    scu_figures_put(edit.figures, balloon);
    ScuPoint at = scu_arg_point(call, "at");
    memcpy(balloon->rect, (double[]){at.x - 1, at.y - 1, 2, 2}, sizeof balloon->rect);
    balloon->fit = has_place;
    if (!scu_figure_read(balloon, call->args, error) || !letter(&edit, NULL, balloon, error))
        return false;
    scu_reply(call, "shape", json_object_new_int(balloon->id));
    scu_reply(call, "rect", scu_json_numbers(balloon->rect, 4));
    return end_edit(&edit, error);
}

/* --- Any of them --- */

/* The one that "shape" names, or else the top one. */
static const ScuFigure *find_figure(const Edit *edit, guint *index, GError **error)
{
    const ScuLayer *layer = scu_document_find(edit->call->document, edit->layer);
    const GPtrArray *figures = scu_layer_figures(layer);
    int id = scu_arg_int(edit->call, "shape");
    for (*index = figures->len; (*index)-- > 0;) {
        if (id == 0 || ((const ScuFigure *)figures->pdata[*index])->id == id)
            return figures->pdata[*index];
    }
    scu_set_error(error, SCU_ERROR_NOT_FOUND, "\"%s\" has no such shape", layer->props.name);
    return NULL;
}

static bool can_become(const ScuFigure *before, const ScuFigure *after)
{
    return (before->kind == SCU_FIGURE_PANEL) == (after->kind == SCU_FIGURE_PANEL) &&
           scu_figure_is_balloon(before) == scu_figure_is_balloon(after);
}

static bool set_shape(ScuCall *call, GError **error)
{
    g_auto(Edit) edit = {0};
    guint index;
    const ScuFigure *before =
        begin_edit(&edit, call, call->layer, error) ? find_figure(&edit, &index, error) : NULL;
    if (!before || !scu_figure_read(edit.figures->pdata[index], call->args, error))
        return false;
    ScuFigure *figure = edit.figures->pdata[index];
    if (!can_become(before, figure))
        return scu_fail(error, SCU_ERROR_INVALID,
                        "Shapes, panels and balloons cannot be turned into each other");
    if (figure->kind == SCU_FIGURE_PANEL && !scu_comic_panel_check_area(figure, error))
        return false;
    if (!scu_figure_is_balloon(figure) && changes_words(call))
        return scu_fail(error, SCU_ERROR_INVALID, "Only a balloon has words");
    figure->fit &= has_same_size(before, figure);
    if (scu_arg_given(call, "move"))
        scu_figure_move(figure, scu_arg_point(call, "move"));
    if (scu_figure_is_balloon(figure) && !letter(&edit, before, figure, error))
        return false;
    if (scu_arg_given(call, "order"))
        g_ptr_array_insert(edit.figures, scu_arg_choice(call, "order") == 0 ? -1 : 0,
                           g_ptr_array_steal_index(edit.figures, index));
    scu_reply(call, "shape", json_object_new_int(figure->id));
    return end_edit(&edit, error);
}

static bool delete_shape(ScuCall *call, GError **error)
{
    g_auto(Edit) edit = {0};
    guint index;
    const ScuFigure *figure =
        begin_edit(&edit, call, call->layer, error) ? find_figure(&edit, &index, error) : NULL;
    if (!figure)
        return false;
    if (figure->kind == SCU_FIGURE_PANEL)
        return scu_fail(error, SCU_ERROR_INVALID, "To remove a panel, delete its group");
    const ScuLayer *words = scu_figure_is_balloon(figure)
                                ? scu_balloon_find_text(call->document, edit.layer, figure)
                                : NULL;
    g_ptr_array_remove_index(edit.figures, index);
    return remove_words(call->draft, words, edit.layer, error) && end_edit(&edit, error);
}

#define SHAPE_FIELD                                                                                \
    {                                                                                              \
        "shape", SCU_FIELD_INT, "The shape's id. By default it is the layer's top shape.",         \
            .min = 1, .max = INT_MAX                                                               \
    }
#define WORDS_FIELDS                                                                               \
    {"text", SCU_FIELD_TEXT, "A balloon's words, which are a text layer above it."},               \
    {                                                                                              \
        "lettering", SCU_FIELD_OBJECT,                                                             \
            "The style of the words. It takes any arguments of `text`, such as `font` and `size`." \
    }

const ScuCommand scu_shape_commands[] = {
    {"shape.add",
     "Adds a rectangle, an ellipse, a polygon or a curve that [stays editable](shapes.md). If the "
     "layer is not a shapes layer, a new active one is added. Replies with the ids of the `layer` "
     "and the `shape`.",
     SCU_COMMAND_EDIT, add_shape, scu_figure_fields, .on_layer = true},
    {"shape.set",
     "Changes the given properties of a shape, a panel or a balloon. A balloon's text follows it. "
     "`info` lists each layer's `shapes`.",
     SCU_COMMAND_EDIT, set_shape,
     SCU_FIELDS(
         SHAPE_FIELD,
         {"move", SCU_FIELD_TUPLE, "Moves it by [right, down]. The tips of tails stay in place.",
          .count = 2, SCU_COORDINATES},
         {"order", SCU_FIELD_CHOICE, "Moves it in front of or behind the layer's other shapes.",
          .choices = (const char *const[]){"front", "back", NULL}},
         WORDS_FIELDS),
     scu_figure_fields, .on_layer = true},
    {"shape.delete", "Deletes a shape, or a balloon and its words.", SCU_COMMAND_EDIT, delete_shape,
     SCU_FIELDS(SHAPE_FIELD), .on_layer = true},
    {"shape.outline_selection",
     "Outlines the selection, with a polygon for each part and each hole. The layer is chosen as "
     "in `shape.add`. Replies with the ids of the `layer` and the `shapes`.",
     SCU_COMMAND_EDIT, outline_selection, scu_outline_fields, .on_layer = true},
    {"balloon.add",
     "Adds a [balloon](comics.md#balloons) to the page's layer of balloons, or to a new one over "
     "all else. It is a speech balloon by default. Replies with its `rect`, and the ids of the "
     "`layer`, the `shape` and any `text_layer`.",
     SCU_COMMAND_EDIT, add_balloon,
     SCU_FIELDS({"at", SCU_FIELD_TUPLE,
                 "The [x, y] of its centre, for a balloon that takes its size from its words.",
                 .count = 2, SCU_COORDINATES},
                WORDS_FIELDS),
     scu_figure_fields, .on_layer = true},
    {0},
};
