/* A stroke's way from the pen to the layer:
 *
 *     filter -> pen stage -> dynamics -> stamper -> surface -> finish
 *     cleans    steadies     libmypaint  tips and   tiles      opacity, blend mode,
 *     samples   and tapers   makes dabs  grain                 selection
 *
 * The pen stage keeps the path. When it changes what has been painted, for a taper or a shape, the
 * player rolls the surface back and plays the path again. */
#include "brush/stroke.h"

#include "base/error.h"
#include "brush/line-stroke.h"
#include "brush/options.h"
#include "brush/pen/samples.h"
#include "brush/replay.h"
#include "brush/snapped-stroke.h"
#include "brush/wet-stroke.h"
#include "document/painting.h"
#include "document/paper.h"
#include "document/relief.h"
#include "wet/flow.h"

struct ScuStroke {
    ScuPainting *painting;
    ScuDocument *document;    /* without the stroke */
    ScuStrokeOptions options; /* with a reference to the brush */
    bool replaces_last_step;
    ScuTarget target;
    ScuStrokeSetup setup;

    ScuInputFilter input;
    /* Dabs come of movement, so a pen that has landed and rests is painted as if it had lifted.
     * That tap is taken back when it goes on. This is its pressure, or 0 if there is none. */
    double tap_pressure;
    bool has_set_out; /* or has lifted */
    ScuPlayer *player;
    ScuSurface *surface;
    ScuLoadedStroke *loaded; /* or NULL */
    ScuWetStroke *wet;       /* or NULL */
    int64_t ticks;           /* of wet paint, that the samples' clock has passed */
    GError *failure;
};

static bool check(const ScuStroke *stroke, GError **error)
{
    if (stroke->failure)
        g_propagate_error(error, g_error_copy(stroke->failure));
    return !stroke->failure && scu_surface_check(stroke->surface, error) &&
           scu_loaded_stroke_check(stroke->loaded, error);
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
    if (stroke->failure || (shows_tap && resting > 0 && resting < stroke->tap_pressure + firmer))
        return check(stroke, error);
    g_autoptr(ScuPen) lifted = resting > 0 ? scu_pen_copy(stroke->input.pen) : NULL;
    if (lifted) {
        scu_pen_lift(lifted);
        path = scu_pen_take(lifted);
    }
    if (shows_tap || lifted)
        path.unchanged = 0;
    if (shows_tap || path.unchanged < scu_player_position(stroke->player)) {
        scu_player_roll_back(stroke->player, path.unchanged);
        if (stroke->wet && scu_stroke_shape(stroke))
            scu_wet_stroke_restart(stroke->wet);
    }
    stroke->tap_pressure = resting;
    if (scu_player_play(stroke->player, path, stroke->input.approach, &stroke->failure) && lifted)
        scu_player_lift(stroke->player, &stroke->failure);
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
    if (!stroke->wet || stroke->options.live ||
        (due == 0 && scu_player_position(stroke->player) > 0))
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

static ScuPlayerOptions player_options(const ScuStroke *stroke)
{
    ScuPenOptions pen = pen_options(stroke);
    return (ScuPlayerOptions){
        .options = &stroke->options,
        .setup = &stroke->setup,
        .canvas = scu_document_rect(stroke->document),
        .settles_marks =
            pen.settings.taper_start > 0 || pen.settings.taper_end > 0 || pen.guides.assist,
        .surface = stroke->surface,
        .loaded = stroke->loaded,
    };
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
        (scu_target_takes_lines(document, &stroke->target) &&
         !scu_stroke_check_draws_lines(options, scu_document_find(document, stroke->target.layer),
                                       error)) ||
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
    if (is_wet)
        stroke->wet = scu_wet_stroke_new(painting, document, options, &stroke->setup.finish,
                                         &stroke->surface);
    else
        stroke->surface = scu_surface_new(document, &stroke->target, &stroke->setup.finish);
    stroke->loaded = scu_loaded_stroke_new(document, &stroke->target, &stroke->setup);
    ScuPlayerOptions player = player_options(stroke);
    stroke->player = scu_player_new(&player);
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
    scu_player_free(stroke->player);
    scu_loaded_stroke_free(stroke->loaded);
    scu_surface_free(stroke->surface);
    g_clear_pointer(&stroke->wet, scu_wet_stroke_free);
    scu_pen_free(stroke->input.pen);
    scu_stroke_setup_clear(&stroke->setup);
    scu_brush_unref((ScuBrush *)stroke->options.brush);
    scu_document_unref(stroke->document);
    scu_painting_unref(stroke->painting);
    g_clear_error(&stroke->failure);
    g_free(stroke);
}

static bool lift(ScuStroke *stroke, GError **error)
{
    scu_pen_lift(stroke->input.pen);
    stroke->has_set_out = true;
    return play(stroke, error) && scu_player_lift(stroke->player, error) &&
           scu_stroke_flush(stroke, error);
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
        *stats = (ScuStrokeStats){scu_player_dab_count(stroke->player),
                                  scu_surface_tile_copies(stroke->surface)};
    if (!changed && !always_a_step && !stroke->replaces_last_step)
        return true;
    if (scu_target_takes_lines(stroke->document, &stroke->target) &&
        !scu_stroke_turn_into_lines(draft, stroke->document, &stroke->target,
                                    player_options(stroke), scu_pen_take(stroke->input.pen),
                                    stroke->input.approach, error))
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
        *snapped = scu_snapped_stroke_new(stroke->document, scu_painting_document(stroke->painting),
                                          &stroke->options, &stroke->input);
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
