#include "base/progress.h"
#include "command/tool.h"
#include "compose/compose.h"
#include "document/planning.h"
#include "document/selection.h"
#include "edit/coverage.h"
#include "edit/shapes.h"

enum { MAX_RADIUS = 2000 };

static bool select_box(ScuCall *call, __typeof__(scu_shape_ellipse) draw, GError **error)
{
    g_autoptr(ScuTileMap) shape = NULL;
    if (!draw(scu_arg_box(call, "rect"), scu_arg_number(call, "feather"),
              scu_document_rect(call->draft), &shape, call->progress, error))
        return false;
    scu_selection_combine(call->draft, shape, scu_arg_choice(call, "mode"));
    return true;
}

static bool select_rect(ScuCall *call, GError **error)
{
    return select_box(call, scu_shape_rectangle, error);
}

static bool select_ellipse(ScuCall *call, GError **error)
{
    return select_box(call, scu_shape_ellipse, error);
}

/* A shape is made in the first half of the work, and feathered in the second. */
static ScuProgress *shaping(const ScuCall *call)
{
    return scu_progress_stage(call->progress, 0, scu_arg_number(call, "feather") > 0 ? 0.5 : 1);
}

static bool select_shape(ScuCall *call, ScuTileMap **shape, GError **error)
{
    g_autoptr(ScuProgress) stage = scu_progress_stage(call->progress, 0.5, 1);
    if (!scu_coverage_feather(shape, scu_arg_number(call, "feather"),
                              scu_document_rect(call->draft), stage, error))
        return false;
    scu_selection_combine(call->draft, *shape, scu_arg_choice(call, "mode"));
    return true;
}

static bool select_lasso(ScuCall *call, GError **error)
{
    g_autoptr(GArray) points =
        scu_points_from_json(scu_arg(call, "points"), "points", 3, false, error);
    g_autoptr(ScuProgress) stage = shaping(call);
    g_autoptr(ScuTileMap) shape = NULL;
    return points &&
           scu_shape_polygon((double *)points->data, points->len / 2,
                             scu_document_rect(call->draft), &shape, stage, error) &&
           select_shape(call, &shape, error);
}

static bool select_wand(ScuCall *call, GError **error)
{
    ScuLikeness *likeness = scu_call_likeness(call, error);
    g_autoptr(ScuProgress) stage = shaping(call);
    g_autoptr(ScuTileMap) shape = NULL;
    ScuRegionOptions options = scu_arg_region(call);
    options.grow = MAX(options.grow, 0);
    /* The other modes are there to reach outside the selection. */
    ScuSelectMode mode = scu_arg_choice(call, "mode");
    options.confined = mode == SCU_SELECT_INTERSECT || mode == SCU_SELECT_SUBTRACT;
    return likeness && scu_region_coverage(likeness, options, &shape, stage, error) &&
           select_shape(call, &shape, error);
}

static bool select_alpha(ScuCall *call, GError **error)
{
    ScuRect canvas = scu_document_rect(call->draft);
    g_autoptr(ScuPlan) plan = scu_layer_plan(scu_document_find(call->draft, call->layer), false);
    g_autoptr(ScuProgress) stage = shaping(call);
    g_autoptr(ScuTileMap) paint = NULL;
    g_autoptr(ScuTileMap) shape = NULL;
    return scu_compose_map(plan, scu_tiles_touching(canvas), &paint, stage, error) &&
           scu_paint_crop(&paint, canvas, true, error) &&
           scu_coverage_from_alpha(paint, &shape, stage, error) &&
           select_shape(call, &shape, error);
}

static bool select_all(ScuCall *call, G_GNUC_UNUSED GError **error)
{
    scu_selection_select_all(call->draft);
    return true;
}

static bool select_none(ScuCall *call, G_GNUC_UNUSED GError **error)
{
    scu_selection_clear(call->draft);
    return true;
}

static bool invert(ScuCall *call, G_GNUC_UNUSED GError **error)
{
    scu_selection_select_all(call->draft);
    scu_selection_combine(call->draft, call->document->selection, SCU_SELECT_SUBTRACT);
    return true;
}

static bool check_selection(const ScuCall *call, GError **error)
{
    return call->document->has_selection ||
           scu_fail(error, SCU_ERROR_INVALID, "Nothing is selected");
}

static bool reshape(ScuCall *call, __typeof__(scu_coverage_grow) change, double sign,
                    GError **error)
{
    ScuDetail detail;
    return check_selection(call, error) && scu_call_roughen_for(call, 0, &detail, error) &&
           change(&call->draft->selection, sign * scu_arg_number(call, "radius") * detail.scale,
                  scu_document_rect(call->draft), call->progress, error);
}

static bool feather(ScuCall *call, GError **error)
{
    return reshape(call, scu_coverage_feather, 1, error);
}

static bool grow(ScuCall *call, GError **error)
{
    return reshape(call, scu_coverage_grow, 1, error);
}

static bool shrink(ScuCall *call, GError **error)
{
    return reshape(call, scu_coverage_grow, -1, error);
}

static const ScuLayer *find_saved(const ScuCall *call, GError **error)
{
    const ScuLayer *all = call->document->saved_selections;
    const char *name = scu_arg_text(call, "name");
    for (int i = 0; i < scu_layer_child_count(all); i++) {
        if (g_str_equal(scu_layer_child(all, i)->props.name, name))
            return scu_layer_child(all, i);
    }
    scu_set_error(error, SCU_ERROR_NOT_FOUND, "No selection is saved as \"%s\"", name);
    return NULL;
}

static bool save(ScuCall *call, GError **error)
{
    if (!check_selection(call, error))
        return false;
    const ScuLayer *saved = find_saved(call, NULL);
    ScuPlace last = {SCU_SAVED_SELECTIONS_ID, scu_layer_child_count(call->draft->saved_selections)};
    ScuLayerId id = saved ? saved->id
                          : scu_document_insert(call->draft, last,
                                                scu_layer_new(SCU_LAYER_SAVED_SELECTION,
                                                              scu_arg_text(call, "name")));
    scu_tile_map_replace(&scu_document_edit_layer(call->draft, id)->pixels,
                         scu_tile_map_ref(call->draft->selection));
    return true;
}

static bool load(ScuCall *call, GError **error)
{
    const ScuLayer *saved = find_saved(call, error);
    g_autoptr(ScuTileMap) shape = saved ? scu_tile_map_ref(saved->pixels) : NULL;
    return saved && select_shape(call, &shape, error);
}

static bool forget(ScuCall *call, GError **error)
{
    const ScuLayer *saved = find_saved(call, error);
    if (saved)
        scu_layer_unref(scu_document_remove(call->draft, saved->id));
    return saved;
}

static bool bounds(ScuCall *call, G_GNUC_UNUSED GError **error)
{
    scu_reply_rect(call, scu_coverage_bounds(call->document->selection));
    return true;
}

static const ScuField shape_fields[] = {
    {"mode", SCU_FIELD_CHOICE, "How it combines with the selection.", .fallback = "\"replace\"",
     .choices = scu_select_mode_names},
    {"feather", SCU_FIELD_NUMBER, "The edge fades from this far inside to this far outside.",
     .fallback = "0", .max = MAX_RADIUS},
    {0},
};

static const ScuField rect_field[] = {
    {"rect", SCU_FIELD_TUPLE, "The rectangle, as [x, y, width, height].", .required = true,
     .count = 4, SCU_COORDINATES},
    {0},
};

static const ScuField radius_field[] = {
    {"radius", SCU_FIELD_NUMBER, "The distance in pixels.", .required = true, .max = MAX_RADIUS},
    {0},
};

static const ScuField name_field[] = {
    {"name", SCU_FIELD_TEXT, "The name that it is saved under.", .required = true},
    {0},
};

const ScuCommand scu_select_commands[] = {
    {"select.rect", "Selects a rectangle.", SCU_COMMAND_EDIT, select_rect, rect_field,
     shape_fields},
    {"select.ellipse", "Selects the ellipse that fills a rectangle.", SCU_COMMAND_EDIT,
     select_ellipse, rect_field, shape_fields},
    {"select.lasso", "Selects the area inside a freehand or polygonal outline.", SCU_COMMAND_EDIT,
     select_lasso,
     SCU_FIELDS({"points", SCU_FIELD_LIST,
                 "The outline, as [x, y] points. The last is joined to the first.",
                 .required = true}),
     shape_fields},
    {"select.wand", "Selects the area that `fill` would fill.", SCU_COMMAND_EDIT, select_wand,
     scu_region_fields, shape_fields, .on_layer = true},
    {"select.alpha", "Makes a selection from the opacity of a layer or group.", SCU_COMMAND_EDIT,
     select_alpha, shape_fields, .on_layer = true},
    {"select.all", "Selects the canvas.", SCU_COMMAND_EDIT, select_all},
    {"select.none", "Deselects, so that the whole canvas takes paint.", SCU_COMMAND_EDIT,
     select_none},
    {"select.invert", "Selects the rest of the canvas instead.", SCU_COMMAND_EDIT, invert},
    {"select.feather", "Softens the selection's edge, inwards and outwards.", SCU_COMMAND_EDIT,
     feather, radius_field},
    {"select.grow", "Moves the selection's edge outwards.", SCU_COMMAND_EDIT, grow, radius_field},
    {"select.shrink", "Moves the selection's edge inwards, along the canvas's edge too.",
     SCU_COMMAND_EDIT, shrink, radius_field},
    {"select.save", "Saves the selection in the painting, replacing any with that name.",
     SCU_COMMAND_EDIT, save, name_field},
    {"select.load", "Loads a saved selection.", SCU_COMMAND_EDIT, load, name_field, shape_fields},
    {"select.forget", "Deletes a saved selection.", SCU_COMMAND_EDIT, forget, name_field},
    {"select.bounds",
     "Replies with the bounding `rect` of the selection, or null if nothing is selected.",
     SCU_COMMAND_QUERY, bounds},
    {0},
};
