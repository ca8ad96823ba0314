/* A stroke's way from the pen to the layer:
 *
 *     filter -> pen stage -> dynamics -> stamper -> surface -> finish
 *     cleans    steadies     libmypaint  tips and   tiles      opacity, blend mode,
 *     samples   and tapers   makes dabs  grain                 selection
 *
 * The pen stage keeps the path. When it changes what has been painted, for a taper or a shape, the
 * surface rolls back and the path is played again. */
#include "brush/stroke.h"

#include "base/error.h"
#include "brush/dynamics.h"
#include "brush/input-filter.h"
#include "brush/loaded-stroke.h"
#include "brush/options.h"
#include "brush/pen/samples.h"
#include "brush/replay.h"
#include "brush/wet-stroke.h"
#include "document/live-layer.h"
#include "document/painting.h"
#include "document/paper.h"
#include "document/relief.h"
#include "wet/flow.h"

/* One run of libmypaint along the path. */
typedef struct {
    ScuStamper stamper;
    ScuDynamics *dynamics;
} BrushInstance;

struct ScuStroke {
    ScuPainting *painting;
    ScuDocument *document;    /* without the stroke */
    ScuStrokeOptions options; /* with a reference to the brush */
    bool replaces_last_step;
    ScuTarget target;
    ScuStrokeSetup setup;
    ScuDynamicsView view;
    ScuSymmetryCopy copies[SCU_MAX_SYMMETRY_COPIES];
    int copy_count;

    ScuInputFilter input;
    size_t played; /* samples of the path */
    /* Where each mark is likely to be rolled back, it gets brushes of its own, so that those
     * before it need not be played again. */
    bool settles_marks;
    size_t settled;      /* the sample that the instances started from */
    size_t settled_dabs; /* made before that */
    /* Dabs come of movement, so a pen that has landed and rests is painted as if it had lifted.
     * That tap is taken back when it goes on. This is its pressure, or 0 if there is none. */
    double tap_pressure;
    bool has_set_out; /* or has lifted */
    BrushInstance *instances;
    int instance_count;
    ScuSurface *surface;
    ScuLoadedStroke *loaded; /* or NULL */
    ScuWetStroke *wet;       /* or NULL */
    int64_t ticks;           /* of wet paint, that the samples' clock has passed */
    GError *failure;
};

struct ScuSnappedStroke {
    ScuDocument *before, *after;
    ScuStrokeOptions options; /* with a reference to the brush */
    ScuInputFilter input;     /* with its own pen */
};

static ScuStrokeOptions copy_options(const ScuStrokeOptions *options)
{
    scu_brush_ref(options->brush);
    return *options;
}

static void clear_options(ScuStrokeOptions *options)
{
    scu_brush_unref((ScuBrush *)g_steal_pointer(&options->brush));
}

static void add_instance(ScuStroke *stroke, const ScuBrush *brush, int first_copy, int copy_count)
{
    BrushInstance *instance = &stroke->instances[stroke->instance_count++];
    instance->stamper =
        scu_stamper_for(&stroke->setup, &stroke->options, brush == stroke->setup.dual);
    instance->stamper.surface = stroke->surface;
    instance->stamper.copies = stroke->copies + first_copy;
    instance->stamper.copy_count = copy_count;
    instance->stamper.seed += (uint32_t)stroke->settled;
    scu_loaded_stroke_equip(stroke->loaded, &instance->stamper);
    instance->dynamics = scu_dynamics_new(&instance->stamper, &stroke->view);
}

static void start_instances(ScuStroke *stroke)
{
    stroke->instances = g_new0(BrushInstance, stroke->copy_count + 1);
    if (stroke->setup.dual)
        add_instance(stroke, stroke->setup.dual, 0, stroke->copy_count);
    /* Each copy of a smudge must carry the paint from its own part of the picture. */
    int copies_each = stroke->setup.smudges ? 1 : stroke->copy_count;
    for (int copy = 0; copy < stroke->copy_count; copy += copies_each)
        add_instance(stroke, stroke->setup.brush, copy, copies_each);
    stroke->played = stroke->settled;
}

static void stop_instances(ScuStroke *stroke)
{
    while (stroke->instance_count > 0)
        scu_dynamics_free(stroke->instances[--stroke->instance_count].dynamics);
    g_clear_pointer(&stroke->instances, g_free);
}

static size_t count_dabs(const ScuStroke *stroke)
{
    size_t dabs = stroke->settled_dabs;
    for (int i = 0; i < stroke->instance_count; i++) {
        const ScuStamper *stamper = &stroke->instances[i].stamper;
        dabs += stamper->is_dual ? 0 : stamper->stamps * stamper->copy_count;
    }
    return dabs;
}

static void settle(ScuStroke *stroke)
{
    scu_surface_settle(stroke->surface);
    scu_loaded_stroke_settle(stroke->loaded, stroke->played);
    stroke->settled = stroke->played;
    stroke->settled_dabs = count_dabs(stroke);
    stop_instances(stroke);
    start_instances(stroke);
}

static bool check(const ScuStroke *stroke, GError **error)
{
    if (stroke->failure)
        g_propagate_error(error, g_error_copy(stroke->failure));
    return !stroke->failure && scu_surface_check(stroke->surface, error) &&
           scu_loaded_stroke_check(stroke->loaded, error);
}

static void lift_instances(ScuStroke *stroke)
{
    scu_surface_set_moment(stroke->surface, stroke->played);
    for (int i = 0; i < stroke->instance_count && !stroke->failure; i++)
        scu_dynamics_lift(stroke->instances[i].dynamics, &stroke->failure);
}

/* The pressure of a pen that somebody watches as it rests where it landed; or else 0. */
static double resting_pressure(ScuStroke *stroke, ScuPenPath path)
{
    const double landing_seconds = 0.08, tremble = 3; /* in screen pixels */
    const ScuBrush *brush = stroke->setup.brush;
    if (!stroke->options.live || stroke->has_set_out || path.count == 0 ||
        brush->base[MYPAINT_BRUSH_SETTING_DABS_PER_SECOND] > 0)
        return 0;
    ScuPenSample first = path.samples[0].pen, last = path.samples[path.count - 1].pen;
    double leeway = MAX(tremble / stroke->options.view_zoom, sqrt(scu_brush_radius(brush)));
    stroke->has_set_out = sample_distance(first, last) > leeway || last.pressure == 0;
    return !stroke->has_set_out && last.time - first.time > landing_seconds ? last.pressure : 0;
}

/* Catches up with the pen stage. */
static bool play(ScuStroke *stroke, GError **error)
{
    ScuPenPath path = scu_pen_take(stroke->input.pen);
    const double firmer = 0.05;
    double resting = resting_pressure(stroke, path);
    bool shows_tap = stroke->tap_pressure > 0;
    if (shows_tap && resting > 0 && resting < stroke->tap_pressure + firmer)
        return check(stroke, error);
    g_autoptr(ScuPen) lifted = resting > 0 ? scu_pen_copy(stroke->input.pen) : NULL;
    if (lifted) {
        scu_pen_lift(lifted);
        path = scu_pen_take(lifted);
    }
    if (shows_tap || lifted)
        path.unchanged = stroke->settled;
    if (shows_tap || path.unchanged < stroke->played) {
        /* Bristles must cross the same paint again, on every tile. */
        scu_surface_roll_back(stroke->surface, stroke->loaded ? stroke->settled : path.unchanged);
        scu_loaded_stroke_roll_back(stroke->loaded);
        if (stroke->wet && scu_stroke_shape(stroke))
            scu_wet_stroke_restart(stroke->wet);
        stop_instances(stroke);
        start_instances(stroke);
    }
    for (; stroke->played < path.count; stroke->played++) {
        const ScuPathSample *sample = &path.samples[stroke->played];
        scu_surface_set_moment(stroke->surface, stroke->played);
        if (stroke->settles_marks && sample->begins_mark && stroke->played > stroke->settled)
            settle(stroke);
        for (int i = 0; i < stroke->instance_count && !stroke->failure; i++) {
            ScuDynamics *dynamics = stroke->instances[i].dynamics;
            if (stroke->played == 0)
                scu_dynamics_approach(dynamics, stroke->input.approach);
            scu_dynamics_add(dynamics, sample, &stroke->failure);
        }
    }
    stroke->tap_pressure = resting;
    if (lifted)
        lift_instances(stroke);
    return check(stroke, error);
}

bool scu_stroke_flush(ScuStroke *stroke, GError **error)
{
    return check(stroke, error) && scu_surface_flush(stroke->surface, error);
}

bool scu_stroke_flow(ScuStroke *stroke, int64_t ticks, GError **error)
{
    if (stroke->wet && !stroke->failure)
        scu_wet_stroke_advance(stroke->wet, ticks, &stroke->failure);
    return check(stroke, error);
}

static int64_t ticks_due(const ScuStroke *stroke)
{
    double seconds = stroke->options.live ? 0 : stroke->input.last.time;
    return (int64_t)(seconds * SCU_TICKS_A_SECOND + 1e-6) - stroke->ticks;
}

/* Recorded samples lay their water only at ticks, so that neither batches nor frames matter. */
static bool keep_time(ScuStroke *stroke, GError **error)
{
    int64_t due = ticks_due(stroke);
    if (!stroke->wet || stroke->options.live || (due == 0 && stroke->played > 0))
        return true;
    stroke->ticks += due;
    return play(stroke, error) && scu_stroke_flow(stroke, due, error);
}

static ScuDocument *show(void *edit, GError **error)
{
    ScuStroke *stroke = edit;
    if (!scu_stroke_flush(stroke, error))
        return NULL;
    if (stroke->wet) {
        bool lays_now = stroke->options.live || scu_stroke_shape(stroke);
        return !lays_now || scu_stroke_flow(stroke, 0, error)
                   ? scu_wet_stroke_document(stroke->wet, false, error)
                   : NULL;
    }
    ScuDocument *shown = scu_document_copy(stroke->document);
    scu_tile_map_replace(scu_target_tiles(shown, &stroke->target),
                         scu_tile_map_ref(scu_surface_show(stroke->surface)));
    scu_loaded_stroke_show(stroke->loaded, shown);
    return shown;
}

ScuStroke *scu_stroke_under_way(const ScuPainting *painting)
{
    return scu_painting_edit(painting, show);
}

bool scu_stroke_is_wet(const ScuStroke *stroke)
{
    return stroke->wet;
}

static ScuPenOptions pen_options(const ScuStroke *stroke)
{
    const ScuStrokeOptions *options = &stroke->options;
    ScuPenOptions pen = {
        .settings = options->brush->settings.pen,
        .radius = scu_brush_radius(stroke->setup.brush),
        .zoom = options->view_zoom,
        .guides = stroke->document->canvas.guides,
        .live = options->live,
    };
    pen.guides.assist &= !options->unassisted;
    memcpy(pen.device_curve, options->pressure_curve, sizeof pen.device_curve);
    return pen;
}

static bool find_paper(const ScuBrush *brush, const ScuDocument *document, ScuPaper **paper,
                       GError **error)
{
    bool is_needed = brush->settings.paper || scu_brush_is_wet(&brush->settings);
    *paper = is_needed ? scu_document_paper(document, error) : NULL;
    return *paper || !is_needed;
}

/* The layer, if a stroke there changes its lines and not its paint. */
static const ScuLayer *line_layer(const ScuDocument *document, const ScuTarget *target)
{
    const ScuLayer *layer = scu_document_find(document, target->layer);
    return !target->is_mask && scu_layer_is_live(layer) && scu_live_kind(layer)->add_stroke ? layer
                                                                                            : NULL;
}

/* All of a stroke on that document but its input. */
static ScuStroke *begin_on(ScuPainting *painting, const ScuDocument *document,
                           const ScuStrokeOptions *options, GError **error)
{
    g_autofree ScuStroke *stroke = g_new0(ScuStroke, 1);
    g_autoptr(ScuPaper) paper = NULL;
    if (!scu_stroke_options_check(options, error) ||
        !find_paper(options->brush, document, &paper, error) ||
        !scu_target_find(document, document->active, &stroke->target, error) ||
        (line_layer(document, &stroke->target) &&
         !scu_stroke_check_draws_lines(options, line_layer(document, &stroke->target), error)) ||
        !scu_painting_begin_edit(painting, show, stroke, error))
        return NULL;

    stroke->painting = scu_painting_ref(painting);
    stroke->document = scu_document_ref(document);
    stroke->options = *options;
    stroke->options.brush = scu_brush_at_dpi(options->brush, document->canvas.dpi);
    options = &stroke->options;
    bool is_wet = scu_stroke_lays_water(document, &stroke->target, options);
    stroke->setup = is_wet ? scu_wet_stroke_setup(options, paper)
                           : scu_stroke_setup_make(options, paper, stroke->target.alpha_lock);
    stroke->view =
        (ScuDynamicsView){scu_document_rect(document), options->view_zoom, options->view_rotation};
    stroke->copy_count = scu_symmetry_copies(&options->symmetry, stroke->copies);
    ScuPenOptions pen = pen_options(stroke);
    stroke->settles_marks =
        pen.settings.taper_start > 0 || pen.settings.taper_end > 0 || pen.guides.assist;
    if (is_wet)
        stroke->wet = scu_wet_stroke_new(painting, document, options, &stroke->setup.finish,
                                         &stroke->surface);
    else
        stroke->surface = scu_surface_new(document, &stroke->target, &stroke->setup.finish);
    stroke->loaded = scu_loaded_stroke_new(document, &stroke->target, &stroke->setup);
    start_instances(stroke);
    return g_steal_pointer(&stroke);
}

ScuStroke *scu_stroke_begin(ScuPainting *painting, const ScuStrokeOptions *options, GError **error)
{
    ScuStroke *stroke = begin_on(painting, scu_painting_document(painting), options, error);
    if (!stroke)
        return NULL;
    ScuPenOptions pen = pen_options(stroke);
    stroke->input = (ScuInputFilter){scu_pen_new(&pen), options->live};
    return stroke;
}

void scu_stroke_approach(ScuStroke *stroke, const ScuPenSample *samples, size_t count)
{
    scu_input_approach(&stroke->input, samples, count);
}

bool scu_stroke_add(ScuStroke *stroke, const ScuPenSample *samples, size_t count, GError **error)
{
    for (size_t i = 0; i < count; i++) {
        scu_input_add(&stroke->input, samples[i]);
        if (!keep_time(stroke, error))
            return false;
    }
    return play(stroke, error);
}

bool scu_stroke_rest(ScuStroke *stroke, double time, GError **error)
{
    scu_input_rest(&stroke->input, time);
    return keep_time(stroke, error) && play(stroke, error);
}

double scu_stroke_held_for(const ScuStroke *stroke)
{
    return scu_pen_held_for(stroke->input.pen);
}

bool scu_stroke_snap(ScuStroke *stroke, GError **error)
{
    scu_pen_snap(stroke->input.pen);
    return play(stroke, error);
}

const ScuShape *scu_stroke_shape(const ScuStroke *stroke)
{
    return scu_pen_shape(stroke->input.pen);
}

bool scu_stroke_set_shape(ScuStroke *stroke, const ScuShape *shape, GError **error)
{
    scu_pen_set_shape(stroke->input.pen, shape);
    return play(stroke, error);
}

void scu_stroke_cancel(ScuStroke *stroke)
{
    if (!stroke)
        return;
    scu_painting_end_edit(stroke->painting);
    stop_instances(stroke);
    scu_loaded_stroke_free(stroke->loaded);
    scu_surface_free(stroke->surface);
    g_clear_pointer(&stroke->wet, scu_wet_stroke_free);
    scu_pen_free(stroke->input.pen);
    scu_stroke_setup_clear(&stroke->setup);
    clear_options(&stroke->options);
    scu_document_unref(stroke->document);
    scu_painting_unref(stroke->painting);
    g_clear_error(&stroke->failure);
    g_free(stroke);
}

static bool lift(ScuStroke *stroke, GError **error)
{
    scu_pen_lift(stroke->input.pen);
    stroke->has_set_out = true;
    if (!play(stroke, error))
        return false;
    lift_instances(stroke);
    return scu_stroke_flush(stroke, error);
}

/* Plays it again over opaque paint in the places of some tiles, and gives what is left of that. */
static bool erase_from_opaque(ScuStroke *stroke, const ScuTileMap *places, ScuTileMap **kept,
                              GError **error)
{
    g_autoptr(ScuTile) opaque = scu_tile_new_uniform((ScuPixel){{0, 0, 0, SCU_FIX15_ONE}});
    g_autoptr(GArray) entries = scu_tile_map_list(places, SCU_ALL_TILES);
    for (guint i = 0; i < entries->len; i++)
        scu_tile_map_set(kept, g_array_index(entries, ScuTileEntry, i).pos, scu_tile_ref(opaque));
    g_autoptr(ScuTileMap) ground = scu_tile_map_ref(*kept);
    stop_instances(stroke);
    scu_surface_free(stroke->surface);
    stroke->surface =
        scu_surface_new(stroke->document, &(ScuTarget){stroke->target.layer, .tiles = ground},
                        &stroke->setup.finish);
    stroke->settled = 0;
    start_instances(stroke);
    bool ok = lift(stroke, error);
    if (ok)
        scu_surface_freeze(stroke->surface, kept);
    g_clear_pointer(&stroke->surface, scu_surface_free);
    return ok;
}

/* What was painted only showed the way: the layer draws its lines itself. */
static bool turn_into_lines(ScuStroke *stroke, ScuDocument *draft, GError **error)
{
    ScuLayer *layer = scu_document_edit_layer(draft, stroke->target.layer);
    bool erases = scu_stroke_setup_erases(&stroke->setup);
    g_autoptr(ScuTileMap) erased =
        erases ? scu_tile_map_without(stroke->target.tiles, layer->pixels) : NULL;
    g_autoptr(ScuTileMap) kept = NULL;
    if (erases && !erase_from_opaque(stroke, erased, &kept, error))
        return false;
    scu_tile_map_replace(&layer->pixels, scu_tile_map_ref(stroke->target.tiles));
    ScuPenPath path = scu_pen_take(stroke->input.pen);
    ScuDrawnStroke drawn = {&stroke->options, path.samples, path.count, stroke->input.approach,
                            erases,           erased,       kept};
    return scu_live_kind(layer)->add_stroke(draft, layer, &drawn, error);
}

static ScuSnappedStroke *keep_snapped(const ScuStroke *stroke, const ScuDocument *after)
{
    ScuSnappedStroke *snapped = g_new(ScuSnappedStroke, 1);
    *snapped = (ScuSnappedStroke){scu_document_ref(stroke->document), scu_document_ref(after),
                                  copy_options(&stroke->options), stroke->input};
    snapped->input.pen = scu_pen_copy(stroke->input.pen);
    return snapped;
}

/* A draft with the whole stroke. */
static ScuDocument *freeze(ScuStroke *stroke, bool *changed, GError **error)
{
    if (stroke->wet) {
        if (!scu_stroke_flow(stroke, 0, error))
            return NULL;
        *changed = scu_wet_stroke_has_marked(stroke->wet);
        return scu_wet_stroke_document(stroke->wet, true, error);
    }
    g_autoptr(ScuDocument) draft = scu_document_copy(stroke->document);
    *changed = scu_surface_freeze(stroke->surface, scu_target_tiles(draft, &stroke->target));
    if (stroke->loaded)
        *changed |= scu_loaded_stroke_freeze(stroke->loaded, draft);
    else if (!scu_height_follow_paint(draft, &stroke->target, error))
        return NULL;
    return g_steal_pointer(&draft);
}

/* `stats` and `snapped` may be NULL. */
static bool end(ScuStroke *taken, bool always_a_step, ScuStrokeStats *stats,
                ScuSnappedStroke **snapped, GError **error)
{
    g_autoptr(ScuStroke) stroke = taken;
    bool changed;
    g_autoptr(ScuDocument) draft = lift(stroke, error) ? freeze(stroke, &changed, error) : NULL;
    if (!draft)
        return false;
    if (stats)
        *stats = (ScuStrokeStats){count_dabs(stroke), scu_surface_tile_copies(stroke->surface)};
    if (!changed && !always_a_step && !stroke->replaces_last_step)
        return true;
    if (line_layer(stroke->document, &stroke->target) && !turn_into_lines(stroke, draft, error))
        return false;

    scu_painting_end_edit(stroke->painting);
    if (stroke->replaces_last_step && !scu_painting_travel(stroke->painting, -1, error))
        return false;
    scu_painting_commit(stroke->painting, g_steal_pointer(&draft), "stroke");
    /* Paint flows during a dry stroke too. If it cannot, the stroke stands and the paint waits. */
    if (stroke->wet)
        scu_wet_stroke_committed(stroke->wet);
    else
        scu_painting_flow(stroke->painting, ticks_due(stroke), SCU_AMEND_AND_SAVE, NULL, NULL);
    if (snapped && scu_stroke_shape(stroke))
        *snapped = keep_snapped(stroke, scu_painting_document(stroke->painting));
    return true;
}

bool scu_stroke_end(ScuStroke *stroke, GError **error)
{
    return end(stroke, false, NULL, NULL, error);
}

bool scu_stroke_commit(ScuStroke *stroke, ScuStrokeStats *stats, GError **error)
{
    return end(stroke, true, stats, NULL, error);
}

bool scu_stroke_end_snapped(ScuStroke *stroke, ScuSnappedStroke **snapped, GError **error)
{
    *snapped = NULL;
    return end(stroke, false, NULL, snapped, error);
}

void scu_snapped_stroke_free(ScuSnappedStroke *snapped)
{
    if (!snapped)
        return;
    scu_pen_free(snapped->input.pen);
    clear_options(&snapped->options);
    scu_document_unref(snapped->after);
    scu_document_unref(snapped->before);
    g_free(snapped);
}

const ScuShape *scu_snapped_stroke_shape(const ScuSnappedStroke *snapped)
{
    return scu_pen_shape(snapped->input.pen);
}

bool scu_snapped_stroke_is_current(const ScuSnappedStroke *snapped, const ScuDocument *document)
{
    return document == snapped->after;
}

ScuStroke *scu_stroke_reopen(ScuPainting *painting, const ScuSnappedStroke *snapped, GError **error)
{
    if (!scu_snapped_stroke_is_current(snapped, scu_painting_document(painting))) {
        scu_set_error(error, SCU_ERROR_INVALID,
                      "The shape can no longer be edited, because the painting has changed");
        return NULL;
    }
    g_autoptr(ScuStroke) stroke = begin_on(painting, snapped->before, &snapped->options, error);
    if (!stroke)
        return NULL;
    stroke->replaces_last_step = stroke->has_set_out = true;
    stroke->input = snapped->input;
    stroke->input.pen = scu_pen_copy(snapped->input.pen);
    return play(stroke, error) ? g_steal_pointer(&stroke) : NULL;
}
