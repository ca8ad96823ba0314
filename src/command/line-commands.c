#include "brush/replay.h"
#include "command/brushes.h"
#include "command/tool.h"
#include "document/live-layer.h"
#include "lines/brushes.h"
#include "lines/crossings.h"
#include "lines/joining.h"
#include "lines/reshaping.h"
#include "shapes/panels.h"

#include <scumble/json.h>

enum { MOST_PATH_POINTS = 20000 };

/* The lines that a command is about. */
typedef struct {
    ScuLineSet *set;
    GArray *picks;
    GArray *path; /* "through", or NULL */
    double reach;
} Choice;

static void clear_choice(Choice *choice)
{
    g_clear_pointer(&choice->set, scu_line_set_free);
    g_clear_pointer(&choice->picks, g_array_unref);
    g_clear_pointer(&choice->path, g_array_unref);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Choice, clear_choice)

static ScuPick pick_at(const Choice *choice, guint index)
{
    return g_array_index(choice->picks, ScuPick, index);
}

static GArray *read_path(const ScuCall *call, const char *name, size_t least, GError **error)
{
    g_autoptr(GArray) points = scu_points_from_json(scu_arg(call, name), name, least, false, error);
    if (points && points->len / 2 <= MOST_PATH_POINTS)
        return scu_centerline_through((ScuPoint *)points->data, points->len / 2);
    if (points)
        scu_set_error(error, SCU_ERROR_LIMIT, "\"%s\" may have %d points", name, MOST_PATH_POINTS);
    return NULL;
}

static GArray *pick_by_id(const ScuLineSet *set, json_object *ids, GError **error)
{
    g_autoptr(GHashTable) wanted = g_hash_table_new(NULL, NULL);
    for (size_t i = 0; i < json_object_array_length(ids); i++) {
        json_object *id = json_object_array_get_idx(ids, i);
        if (!json_object_is_type(id, json_type_int)) {
            scu_set_error(error, SCU_ERROR_INVALID, "\"lines\" must be a list of ids");
            return NULL;
        }
        g_hash_table_add(wanted, GINT_TO_POINTER(json_object_get_int(id)));
    }
    g_autoptr(GArray) picks = g_array_new(false, false, sizeof(ScuPick));
    for (guint i = 0; i < scu_line_set_count(set); i++) {
        if (g_hash_table_remove(wanted, GUINT_TO_POINTER(scu_line_set_record(set, i)->id)))
            g_array_append_vals(picks, &(ScuPick){i}, 1);
    }
    g_autoptr(GList) missing = g_hash_table_get_keys(wanted);
    if (!missing)
        return g_steal_pointer(&picks);
    scu_set_error(error, SCU_ERROR_INVALID, "There is no line %d", GPOINTER_TO_INT(missing->data));
    return NULL;
}

static bool open_lines(const ScuCall *call, Choice *choice, GError **error)
{
    const ScuLayer *layer = scu_document_find(call->document, call->layer);
    if (layer->kind != SCU_LAYER_LINES)
        return scu_fail(error, SCU_ERROR_INVALID, "\"%s\" is not a line layer", layer->props.name);
    choice->reach = scu_arg_number(call, "reach");
    choice->set = scu_line_set_open(layer, error);
    return choice->set;
}

static bool is_touched(const ScuCall *call)
{
    return scu_arg_given(call, "x") || scu_arg_given(call, "through");
}

static bool find_lines(const ScuCall *call, Choice *choice, GError **error)
{
    bool has_point = scu_arg_given(call, "x");
    if (has_point != scu_arg_given(call, "y"))
        return scu_fail(error, SCU_ERROR_INVALID, "Give both \"x\" and \"y\"");
    if (has_point + scu_arg_given(call, "through") + scu_arg_given(call, "lines") > 1)
        return scu_fail(error, SCU_ERROR_INVALID,
                        "Choose lines by only one of \"x\" and \"y\", \"through\" and \"lines\"");
    if (!open_lines(call, choice, error) ||
        (scu_arg_given(call, "through") && !(choice->path = read_path(call, "through", 1, error))))
        return false;
    ScuPoint at = {scu_arg_number(call, "x"), scu_arg_number(call, "y")};
    choice->picks = has_point      ? scu_lines_pick_at(choice->set, at, choice->reach)
                    : choice->path ? scu_lines_pick_along(choice->set, choice->path, choice->reach)
                    : scu_arg_given(call, "lines")
                        ? pick_by_id(choice->set, scu_arg(call, "lines"), error)
                        : scu_lines_pick_selected(choice->set, call->document);
    return choice->picks;
}

static bool check_some(const Choice *choice, GError **error)
{
    return choice->picks->len > 0 || scu_fail(error, SCU_ERROR_INVALID, "There is no line there");
}

static bool choose(const ScuCall *call, Choice *choice, GError **error)
{
    return find_lines(call, choice, error) && check_some(choice, error);
}

static bool apply(ScuCall *call, const Choice *choice, GError **error)
{
    ScuLayer *layer = scu_live_layer_edit(call->draft, call->layer, SCU_LAYER_LINES, error);
    scu_reply(call, "lines", json_object_new_int64(choice->picks->len));
    scu_line_set_limit_to_view(choice->set, scu_call_view(call));
    return layer &&
           scu_line_set_apply(choice->set, call->draft, layer, false, call->progress, error);
}

typedef bool (*Change)(const ScuCall *call, const Choice *choice, ScuPick pick, ScuLine *line,
                       GError **error);

static bool change_chosen(ScuCall *call, const Choice *choice, Change change, GError **error)
{
    for (guint i = 0; i < choice->picks->len; i++) {
        ScuLine *line = scu_line_set_line(choice->set, pick_at(choice, i).index);
        scu_line_set_replace(choice->set, pick_at(choice, i).index, line);
        if (!change(call, choice, pick_at(choice, i), line, error))
            return false;
    }
    return apply(call, choice, error);
}

static bool change_each(ScuCall *call, Change change, GError **error)
{
    g_auto(Choice) choice = {0};
    return choose(call, &choice, error) && change_chosen(call, &choice, change, error);
}

/* The outer edge of the panel that the layer is in, or else of every panel, as lines of no width.
 */
static GPtrArray *panel_borders(const ScuCall *call)
{
    g_autoptr(GArray) panels = scu_comic_panels_shown(call->document);
    const ScuFigure *own = scu_comic_panel_holding(panels, call->document, call->layer).figure;
    GPtrArray *borders = scu_line_list_new();
    for (guint i = 0; i < panels->len; i++) {
        const ScuFigure *figure = g_array_index(panels, ScuComicPanel, i).figure;
        if (own && figure != own)
            continue;
        guint count = figure->nodes->len + 1;
        g_autofree ScuPoint *corners = g_new(ScuPoint, count);
        for (guint node = 0; node < count; node++)
            corners[node] = scu_figure_node(figure, (int)node)->at;
        g_ptr_array_add(
            borders, scu_line_new(&(ScuLineSettings){0}, scu_centerline_through(corners, count)));
    }
    return borders;
}

static bool erase(ScuCall *call, GError **error)
{
    bool to_crossing = scu_arg_choice(call, "to") == 0;
    if (to_crossing && !is_touched(call))
        return scu_fail(error, SCU_ERROR_INVALID,
                        "To erase to a crossing, give \"x\" and \"y\", or \"through\"");
    g_auto(Choice) choice = {0};
    if (!choose(call, &choice, error))
        return false;
    if (to_crossing) {
        g_autoptr(GPtrArray) borders = panel_borders(call);
        scu_lines_erase_to_crossings(choice.set, choice.picks, choice.path, borders);
    }
    for (guint i = 0; !to_crossing && i < choice.picks->len; i++)
        scu_line_set_replace(choice.set, pick_at(&choice, i).index, NULL);
    return apply(call, &choice, error);
}

static bool move_line(const ScuCall *call, G_GNUC_UNUSED const Choice *choice,
                      G_GNUC_UNUSED ScuPick pick, ScuLine *line, GError **error)
{
    ScuPoint by = scu_arg_point(call, "by");
    ScuMatrix matrix = scu_matrix_move(by.x, by.y);
    return scu_line_transform(line, &matrix, error);
}

static bool move(ScuCall *call, GError **error)
{
    return change_each(call, move_line, error);
}

static bool pinch_line(const ScuCall *call, G_GNUC_UNUSED const Choice *choice, ScuPick pick,
                       ScuLine *line, G_GNUC_UNUSED GError **error)
{
    scu_line_pinch(line, pick.position, scu_arg_point(call, "by"), scu_arg_number(call, "length"),
                   scu_arg_bool(call, "fix_ends"));
    return true;
}

static bool pinch(ScuCall *call, GError **error)
{
    if (!is_touched(call))
        return scu_fail(error, SCU_ERROR_INVALID, "To pinch, give \"x\" and \"y\", or \"through\"");
    return change_each(call, pinch_line, error);
}

static bool redraw_line(G_GNUC_UNUSED const ScuCall *call, const Choice *choice,
                        G_GNUC_UNUSED ScuPick pick, ScuLine *line, GError **error)
{
    return scu_line_redraw(line, choice->path, choice->reach) ||
           scu_fail(error, SCU_ERROR_INVALID, "The path neither starts nor ends on the line");
}

static bool redraw(ScuCall *call, GError **error)
{
    g_auto(Choice) choice = {0};
    if (!open_lines(call, &choice, error) || !(choice.path = read_path(call, "points", 2, error)))
        return false;
    choice.picks = scu_lines_pick_for_redrawing(choice.set, choice.path, choice.reach);
    return check_some(&choice, error) && change_chosen(call, &choice, redraw_line, error);
}

static bool thicken_line(const ScuCall *call, const Choice *choice, G_GNUC_UNUSED ScuPick pick,
                         ScuLine *line, G_GNUC_UNUSED GError **error)
{
    scu_line_thicken(line, scu_arg_number(call, "factor"),
                     (ScuRubbing){choice->path, choice->reach});
    return true;
}

static bool thicken(ScuCall *call, GError **error)
{
    return change_each(call, thicken_line, error);
}

static bool smooth_line(const ScuCall *call, const Choice *choice, G_GNUC_UNUSED ScuPick pick,
                        ScuLine *line, G_GNUC_UNUSED GError **error)
{
    scu_line_smooth(line, scu_arg_number(call, "length"),
                    (ScuRubbing){choice->path, choice->reach});
    return true;
}

static bool smooth(ScuCall *call, GError **error)
{
    return change_each(call, smooth_line, error);
}

static bool join(ScuCall *call, GError **error)
{
    g_auto(Choice) choice = {0};
    double gap = scu_arg_number(call, "gap");
    if (!find_lines(call, &choice, error))
        return false;
    /* A touch, as a rule in the gap, means the ends about it. */
    if (scu_arg_given(call, "x")) {
        choice.path = scu_centerline_through(
            &(ScuPoint){scu_arg_number(call, "x"), scu_arg_number(call, "y")}, 1);
        choice.reach += gap;
        g_array_unref(choice.picks);
        choice.picks = scu_lines_pick_along(choice.set, choice.path, choice.reach);
    }
    int joints = scu_lines_join(choice.set, choice.picks, gap, choice.path, choice.reach);
    scu_reply(call, "joints", json_object_new_int(joints));
    return joints > 0 ? apply(call, &choice, error)
                      : scu_fail(error, SCU_ERROR_INVALID,
                                 "No two of these lines end within %.4g pixels of each other", gap);
}

/* The brush that "brush" names, or else the line's own, with "settings". */
static bool change_brush(const ScuCall *call, ScuExtras *brushes, ScuBrushKey *key, GError **error)
{
    const ScuBrush *own =
        scu_arg_given(call, "brush") ? NULL : scu_line_brush_find(brushes, *key, error);
    g_autoptr(ScuBrush) found =
        own ? scu_brush_ref(own)
        : scu_arg_given(call, "brush")
            ? scu_session_find_brush(call->session, scu_arg_text(call, "brush"), error)
            : NULL;
    json_object *changes = scu_arg(call, "settings");
    g_autoptr(ScuBrush) changed =
        found && changes ? scu_brush_with_settings(found, changes, error) : g_steal_pointer(&found);
    if (!changed)
        return false;
    g_autoptr(ScuBrush) brush = scu_brush_at_dpi(changed, call->document->canvas.dpi);
    ScuStrokeOptions options = SCU_STROKE_DEFAULTS;
    options.brush = brush;
    g_auto(ScuStrokeSetup) setup = scu_stroke_setup_make(&options, NULL, false);
    if (!scu_stroke_setup_can_replay(&setup) || scu_stroke_setup_erases(&setup))
        return scu_fail(error, SCU_ERROR_INVALID,
                        "A line's brush cannot be one that is wet, smudges or erases");
    return scu_line_brush_keep(brushes, brush, key, error);
}

static bool set(ScuCall *call, GError **error)
{
    g_auto(Choice) choice = {0};
    if (!choose(call, &choice, error))
        return false;
    bool rebrushes = scu_arg_given(call, "brush") || scu_arg_given(call, "settings");
    ScuBrushKey old = 0, new = 0;
    for (guint i = 0; i < choice.picks->len; i++) {
        ScuLine *line = scu_line_set_line(choice.set, pick_at(&choice, i).index);
        scu_line_set_replace(choice.set, pick_at(&choice, i).index, line);
        ScuLineSettings *style = &line->style;
        if (rebrushes && (i == 0 || (style->brush != old && !scu_arg_given(call, "brush")))) {
            new = old = style->brush;
            if (!change_brush(call, scu_line_set_brushes(choice.set), &new, error))
                return false;
        }
        style->brush = rebrushes ? new : style->brush;
        if (scu_arg_given(call, "color"))
            style->color = scu_arg_color(call, "color");
        if (scu_arg_given(call, "radius")) {
            style->radius = scu_arg_number(call, "radius");
            style->log_scale = 0;
        }
        if (scu_arg_given(call, "opacity"))
            style->opacity = scu_arg_number(call, "opacity");
    }
    return apply(call, &choice, error);
}

static json_object *describe_points(const ScuLine *line)
{
    json_object *points = json_object_new_array();
    for (guint i = 0; i < line->samples->len; i++) {
        const ScuPenSample *pen = &centerline_sample(line->samples, i)->pen;
        json_object_array_add(
            points, scu_json_numbers((double[]){pen->time, pen->x, pen->y, pen->pressure}, 4));
    }
    return points;
}

static bool list(ScuCall *call, GError **error)
{
    g_auto(Choice) choice = {0};
    if (!find_lines(call, &choice, error))
        return false;
    json_object *lines = json_object_new_array();
    scu_reply(call, "lines", lines);
    for (guint i = 0; i < choice.picks->len; i++) {
        const ScuLineRecord *record = scu_line_set_record(choice.set, pick_at(&choice, i).index);
        const ScuLineSettings *style = &record->style;
        const ScuBrush *brush =
            scu_line_brush_find(scu_line_set_brushes(choice.set), style->brush, error);
        if (!brush)
            return false;
        json_object *about = scu_json_format(
            "{'id': %d, 'brush': %s, 'color': %p, 'radius': %f, 'opacity': %f, 'length': %f, "
            "'rect': %p}",
            (int)record->id, scu_brush_name(brush), scu_json_color(style->color), style->radius,
            style->opacity, record->length, scu_json_rect(record->bounds));
        json_object_array_add(lines, about);
        if (scu_arg_bool(call, "points")) {
            g_autoptr(ScuLine) line = scu_line_record_open(record);
            json_object_object_add(about, "points", describe_points(line));
        }
    }
    return true;
}

#define REACH_FIELD                                                                                \
    {                                                                                              \
        "reach", SCU_FIELD_NUMBER,                                                                 \
            "How far from a line's edge a point or a path may be and still choose it.",            \
            .fallback = "4", .max = 10000                                                          \
    }
#define BY_FIELD                                                                                   \
    {                                                                                              \
        "by", SCU_FIELD_TUPLE, "The offset in pixels, as [x, y].", .required = true,               \
                                                                   SCU_COORDINATES, .count = 2     \
    }

static const ScuField choice_fields[] = {
    {"x", SCU_FIELD_NUMBER, "A point that chooses the nearest line.", SCU_COORDINATES},
    {"y", SCU_FIELD_NUMBER, "A point that chooses the nearest line.", SCU_COORDINATES},
    {"through", SCU_FIELD_LIST,
     "A path of [x, y] points, which chooses each line that it touches."},
    REACH_FIELD,
    {"lines", SCU_FIELD_LIST,
     "The ids of the lines. With no point, path or ids, the command takes every line that passes "
     "through the selection, or all lines if there is no selection."},
    {0},
};

const ScuCommand scu_line_commands[] = {
    {"line.list",
     "Replies with `lines` of a line layer, lowest first, each with its `id`, `brush`, `color`, "
     "`radius`, `opacity`, `length` and `rect`.",
     SCU_COMMAND_QUERY, list, choice_fields,
     SCU_FIELDS({"points", SCU_FIELD_BOOL,
                 "Also lists each line's samples, as [seconds, x, y, pressure]."}),
     .on_layer = true},
    {"line.erase",
     "Erases lines. Like the other commands that edit lines, it replies with the number of `lines` "
     "chosen.",
     SCU_COMMAND_EDIT, erase, choice_fields,
     SCU_FIELDS({"to", SCU_FIELD_CHOICE,
                 "How much to erase: up to the nearest crossing on each side, or the whole line.",
                 .fallback = "\"crossing\"",
                 .choices = (const char *const[]){"crossing", "ends", NULL}}),
     .on_layer = true},
    {"line.move", "Moves whole lines.", SCU_COMMAND_EDIT, move, choice_fields, SCU_FIELDS(BY_FIELD),
     .on_layer = true},
    {"line.pinch", "Pulls a line at the chosen point, and the parts beside it follow.",
     SCU_COMMAND_EDIT, pinch, choice_fields,
     SCU_FIELDS(BY_FIELD,
                {"length", SCU_FIELD_NUMBER, "How far along the line the pull goes, each way.",
                 .fallback = "100", .min = 1, .max = 100000},
                {"fix_ends", SCU_FIELD_BOOL, "Keeps the line's ends where they are."}),
     .on_layer = true},
    {"line.redraw", "Replaces a part of a line with a path that starts and ends on it.",
     SCU_COMMAND_EDIT, redraw,
     SCU_FIELDS({"points", SCU_FIELD_LIST,
                 "The path, as [x, y] points. If it does not end on the line, it replaces the rest "
                 "of the line.",
                 .required = true},
                REACH_FIELD),
     .on_layer = true},
    {"line.thicken", "Thickens or thins lines. With `through`, it acts only near that path.",
     SCU_COMMAND_EDIT, thicken, choice_fields,
     SCU_FIELDS({"factor", SCU_FIELD_NUMBER, "Multiplies the width. Below 1 it thins.",
                 .required = true, .min = 0.02, .max = 50}),
     .on_layer = true},
    {"line.smooth", "Smooths lines. With `through`, it acts only near that path.", SCU_COMMAND_EDIT,
     smooth, choice_fields,
     SCU_FIELDS({"length", SCU_FIELD_NUMBER, "Wobbles up to this long are evened out.",
                 .fallback = "20", .min = 1, .max = 10000}),
     .on_layer = true},
    {"line.join",
     "Joins lines whose ends are near each other, and replies with the number of `joints`.",
     SCU_COMMAND_EDIT, join, choice_fields,
     SCU_FIELDS({"gap", SCU_FIELD_NUMBER, "How far apart two ends may be.", .fallback = "20",
                 .max = 10000}),
     .on_layer = true},
    {"line.set", "Changes the colour, brush, radius or opacity of lines.", SCU_COMMAND_EDIT, set,
     choice_fields,
     SCU_FIELDS({"color", SCU_FIELD_COLOR, "The colour."},
                {"brush", SCU_FIELD_TEXT, "A brush, as for `stroke`. The lines keep their radius."},
                {"settings", SCU_FIELD_OBJECT, "Brush settings to change."},
                {"radius", SCU_FIELD_NUMBER, "The base radius.", .min = SCU_MIN_RADIUS,
                 .max = SCU_MAX_RADIUS},
                {"opacity", SCU_FIELD_NUMBER, "The opacity of each whole line.", .max = 1}),
     .on_layer = true},
    {0},
};
