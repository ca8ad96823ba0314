#include "base/progress.h"
#include "command/tool.h"
#include "edit/coverage.h"
#include "edit/flats.h"
#include "edit/shapes.h"
#include "shapes/panel-walls.h"
#include "shapes/panels.h"

static bool read_outline(const ScuCall *call, ScuTileMap **coverage, GError **error)
{
    g_autoptr(GArray) points =
        scu_points_from_json(scu_arg(call, "points"), "points", 3, false, error);
    g_autoptr(ScuProgress) stage = scu_progress_stage(call->progress, 0, 0.2);
    return points && scu_shape_polygon((double *)points->data, points->len / 2,
                                       scu_document_rect(call->document), coverage, stage, error);
}

static bool fill_lasso(ScuCall *call, GError **error)
{
    ScuTarget target;
    g_autoptr(ScuTileMap) coverage = NULL;
    if (!scu_target_find(call->draft, call->layer, &target, error) ||
        !read_outline(call, &coverage, error))
        return false;
    g_autoptr(ScuTileMap) paint =
        scu_coverage_to_paint(coverage, scu_pixel_from_color(scu_arg_color(call, "color")));
    g_autoptr(ScuProgress) stage = scu_progress_stage(call->progress, 0.2, 1);
    return scu_target_lay_map(call->draft, &target, paint, stage, error);
}

static bool fill_enclosed(ScuCall *call, GError **error)
{
    ScuTarget target;
    g_autoptr(ScuTileMap) coverage = NULL;
    g_autoptr(ScuBitmap) centers = NULL;
    if (!scu_target_find(call->draft, call->layer, &target, error) ||
        !read_outline(call, &coverage, error) || !scu_arg_line_centers(call, &centers, error))
        return false;
    g_autoptr(ScuLikeness) likeness = scu_likeness_new_within_panels(
        (ScuSeed){call->document, scu_arg_choice(call, "reference"), call->layer, .is_paper = true},
        error);
    ScuRegionOptions options = scu_arg_edges(call);
    options.encloses = true;
    options.enclosure = coverage;
    options.centers = centers;
    g_autoptr(ScuProgress) stage = scu_progress_stage(call->progress, 0.2, 1);
    return likeness &&
           scu_region_fill(likeness, options, call->draft, &target, scu_arg_color(call, "color"),
                           false, scu_document_rect(call->draft), stage, error);
}

/* Flats */

/* All that decides the rooms. */
typedef struct {
    const ScuDocument *document;
    ScuReference reference;
    ScuLayerId layer, left_out[2];
    uint16_t threshold;
} LineArt;

/* From one preview to the next, so that another scribble costs only the painting. */
typedef struct {
    LineArt art; /* with a reference to the document */
    ScuRooms *rooms;
} KeptRooms;

static void *kept_rooms_new(void)
{
    return g_new0(KeptRooms, 1);
}

static void clear_kept_rooms(KeptRooms *kept)
{
    g_clear_pointer(&kept->rooms, scu_rooms_free);
    scu_document_unref((ScuDocument *)g_steal_pointer(&kept->art.document));
}

static void kept_rooms_free(void *kept)
{
    clear_kept_rooms(kept);
    g_free(kept);
}

static bool is_same_art(const LineArt *a, const LineArt *b)
{
    return a->document == b->document && a->reference == b->reference && a->layer == b->layer &&
           memcmp(a->left_out, b->left_out, sizeof a->left_out) == 0 &&
           a->threshold == b->threshold;
}

typedef struct {
    ScuLikeness *likeness;
    uint16_t threshold;
} Paper;

static void make_paper(void *context, ScuTilePos pos, ScuBits *made)
{
    const Paper *paper = context;
    scu_likeness_within(paper->likeness, pos, paper->threshold, made);
}

static ScuRooms *find_rooms(const LineArt *art, ScuProgress *progress, GError **error)
{
    g_autoptr(ScuDocument) shown = scu_document_copy(art->document);
    for (size_t i = 0; i < G_N_ELEMENTS(art->left_out); i++) {
        if (!art->left_out[i])
            continue;
        ScuLayerProps *props = &scu_document_edit_layer(shown, art->left_out[i])->props;
        props->visible = props->reference = false;
    }
    shown->mask_active = false;
    g_autoptr(ScuLikeness) likeness = scu_likeness_new_within_panels(
        (ScuSeed){shown, art->reference, art->layer, .is_paper = true, .is_read_once = true},
        error);
    if (!likeness)
        return NULL;
    ScuRect canvas = scu_document_rect(shown);
    Paper paper = {likeness, art->threshold};
    g_autoptr(ScuBitmap) bits = scu_bitmap_new(scu_tiles_touching(canvas), make_paper, &paper);
    g_autoptr(ScuRooms) rooms = scu_rooms_find(bits, canvas.width, canvas.height, progress, error);
    return rooms && scu_likeness_check(likeness, error) ? g_steal_pointer(&rooms) : NULL;
}

static const ScuRooms *rooms_of(const ScuCall *call, const LineArt *art, GError **error)
{
    static const ScuPartKind kind = {kept_rooms_new, kept_rooms_free, .for_previews = true};
    KeptRooms *kept = scu_session_part(call->session, &kind);
    if (kept->rooms && is_same_art(&kept->art, art))
        return kept->rooms;
    clear_kept_rooms(kept);
    kept->art = *art;
    scu_document_ref(art->document);
    g_autoptr(ScuProgress) stage = scu_progress_stage(call->progress, 0, 0.8);
    return kept->rooms = find_rooms(art, stage, error);
}

static bool add_listed_scribbles(const ScuCall *call, ScuScribbles *scribbles, GError **error)
{
    const ScuField *fields = SCU_FIELDS({"color", SCU_FIELD_COLOR, .required = true},
                                        {"points", SCU_FIELD_LIST, .required = true});
    json_object *list = scu_arg(call, "scribbles");
    for (size_t i = 0; list && i < json_object_array_length(list); i++) {
        json_object *item = json_object_array_get_idx(list, i);
        if (!json_object_is_type(item, json_type_object))
            return scu_fail(error, SCU_ERROR_INVALID,
                            "Scribble %zu must be an object with a \"color\" and \"points\"",
                            i + 1);
        if (!scu_fields_check((const ScuField *[]){fields, NULL}, item, "member", error))
            return false;
        g_autoptr(GArray) points =
            scu_path_from_json(json_object_object_get(item, "points"), "points", 1, error);
        if (!points || !scu_progress_check(call->progress, error))
            return false;
        ScuColor color;
        scu_color_from_json(json_object_object_get(item, "color"), &color);
        scu_scribbles_add_path(scribbles, (ScuPoint *)points->data, points->len / 2, color);
    }
    return true;
}

static bool find_optional_layer(const ScuCall *call, const char *name, const ScuLayer **layer,
                                GError **error)
{
    *layer =
        scu_arg_given(call, name) ? scu_call_find_layer(call, scu_arg(call, name), error) : NULL;
    if (*layer && (*layer)->id == call->layer &&
        scu_arg_choice(call, "reference") == SCU_REFERENCE_LAYER)
        return scu_fail(error, SCU_ERROR_INVALID, "\"%s\" must not be the line art's own layer",
                        name);
    return *layer || !scu_arg_given(call, name);
}

/* Under the line art, and under its base if that is clipped. */
static ScuLayerId add_flats_layer(ScuCall *call)
{
    ScuPlace place = scu_document_place_of(call->draft, call->layer);
    place.index = scu_clipping_base(scu_document_find(call->draft, place.parent), place.index);
    call->draft->mask_active = false;
    return call->draft->active =
               scu_document_insert(call->draft, place, scu_layer_new(SCU_LAYER_PAINT, "Flats"));
}

/* An argument in pixels, or else a length on paper. */
static double length_or(const ScuCall *call, const char *name, double millimetres, double least)
{
    return scu_arg_given(call, name) ? scu_arg_number(call, name)
                                     : MAX(millimetres * call->document->canvas.dpi / 25.4, least);
}

/* NULL unless the line art spans the page, and every panel has a wall: see panel-walls.h. */
static GArray *find_gutters(const LineArt *art)
{
    g_autoptr(GArray) panels = scu_comic_panels_shown(art->document);
    return art->reference == SCU_REFERENCE_ALL ||
                   scu_comic_panel_holding(panels, art->document, art->layer).figure
               ? NULL
               : scu_comic_gutter_points(panels, art->document);
}

static bool fill_flats(ScuCall *call, GError **error)
{
    const ScuLayer *scribbled, *into;
    if (!find_optional_layer(call, "scribble_layer", &scribbled, error) ||
        !find_optional_layer(call, "into", &into, error))
        return false;
    if (scribbled && scribbled->children)
        return scu_fail(error, SCU_ERROR_INVALID, "\"%s\" is a group: choose one of its layers",
                        scribbled->props.name);
    ScuTarget target;
    if (!scu_target_find(call->draft, into ? into->id : add_flats_layer(call), &target, error))
        return false;

    LineArt art = {call->document,
                   scu_arg_choice(call, "reference"),
                   call->layer,
                   {scribbled ? scribbled->id : 0, into ? into->id : 0},
                   (uint16_t)rint(scu_arg_number(call, "threshold") * SCU_FIX15_ONE)};
    const ScuRooms *rooms = rooms_of(call, &art, error);
    g_autoptr(ScuScribbles) scribbles =
        rooms ? scu_scribbles_new(rooms, scu_document_rect(call->document)) : NULL;
    if (!scribbles || !add_listed_scribbles(call, scribbles, error) ||
        (scribbled && !scu_scribbles_add_paint(scribbles, scribbled->pixels, error)))
        return false;

    g_autoptr(GArray) gutters = find_gutters(&art);
    ScuFlatsOptions options = {length_or(call, "gap", 3, 12), length_or(call, "smallest", 0.4, 4),
                               scu_arg_choice(call, "unmarked"), gutters};
    g_autoptr(ScuProgress) stage = scu_progress_stage(call->progress, 0.8, 1);
    int regions;
    if (!scu_flats_paint(scribbles, options, call->draft, &target, &regions, stage, error))
        return false;
    scu_reply(call, "id", json_object_new_int64(target.layer));
    scu_reply(call, "regions", json_object_new_int(regions));
    return true;
}

static const ScuField outline_fields[] = {
    {"points", SCU_FIELD_LIST, "The outline, as [x, y] points.", .required = true},
    {"color", SCU_FIELD_COLOR, "The colour.", .required = true},
    {0},
};

static const ScuField flats_fields[] = {
    SCU_REFERENCE_FIELD,
    {"threshold", SCU_FIELD_NUMBER, "How far a pixel must differ from the paper to be ink.",
     .fallback = "0.25", .max = 1},
    {"gap", SCU_FIELD_NUMBER,
     "The widest gap in the lines that still separates two regions. By default it is 3 mm, and at "
     "least 12 pixels.",
     .max = 512},
    {"smallest", SCU_FIELD_NUMBER,
     "A region narrower than this is merged with a neighbour. By default it is 0.4 mm, and at "
     "least 4 pixels.",
     .max = 512},
    {"scribbles", SCU_FIELD_LIST,
     "A list of {\"color\", \"points\"}. Each colours the regions that its path goes through."},
    {"scribble_layer", SCU_FIELD_LAYER, "A layer whose paint is used as scribbles."},
    {"unmarked", SCU_FIELD_CHOICE,
     "What a region without a scribble gets: a colour of its own, the nearest scribble's colour, "
     "or none.",
     .fallback = "\"distinct\"",
     .choices = (const char *const[]){"distinct", "nearest", "clear", NULL}},
    {"into", SCU_FIELD_LAYER,
     "The layer whose paint is replaced. By default it is a new active one, under the line art."},
    {0},
};

const ScuCommand scu_flat_commands[] = {
    {"fill.lasso", "Fills the area inside an outline with a colour.", SCU_COMMAND_EDIT, fill_lasso,
     outline_fields, .on_layer = true},
    {"fill.enclose", "Fills every closed area of the line art that lies wholly inside an outline.",
     SCU_COMMAND_EDIT, fill_enclosed, outline_fields,
     SCU_FIELDS(SCU_EDGE_FIELDS, SCU_TO_CENTER_FIELD), .on_layer = true},
    {"fill.flats",
     "Splits line art into flat regions that meet under the middle of its lines. It replies with "
     "the `id` of their layer and the number of `regions` that have a colour.",
     SCU_COMMAND_EDIT, fill_flats, flats_fields, .on_layer = true},
    {0},
};
