#include "brush/dynamics.h"

#include "base/error.h"
#include "brush/pen/samples.h"
#include "brush/pen/tilt.h"

#define SETTING(name) MYPAINT_BRUSH_SETTING_##name
#define INPUT(name) MYPAINT_BRUSH_INPUT_##name
#define STATE(name) MYPAINT_BRUSH_STATE_##name

/* An event that comes this late makes libmypaint start afresh. */
static const double long_pause = 10;
static const double longest_step_seconds = SCU_LONGEST_STEP;
static const double longest_step_pixels = 512;
static const double instant = 0.001;
/* Beyond this from the canvas, no dab can reach it. */
enum { FARTHEST_OFFSET = 8192 };
/* A step whose stamps' radii add up to more than this would go on for ever. */
static const float most_radii_a_step = 2e6F;

typedef struct {
    size_t dabs; /* that could be seen */
    bool begun, has_touched;
    bool lacks_speed; /* it has been put down somewhere, and has not moved since */
    ScuApproach approach;
    ScuPathSample last;
    struct {
        ScuPathSample first, strongest;
        double extent;
        size_t dabs_before;
    } mark;
} Past;

struct ScuDynamics {
    MyPaintSurface2 surface;
    MyPaintBrush *engine;
    const ScuBrush *brush;
    ScuStamper *stamper;
    ScuDynamicsView view;
    bool mixes_pigment, draws_in_the_air, loads_in_the_air, idles_in_the_air;

    bool primed; /* until then it may not read the surface */
    bool muted;  /* dabs are thrown away */
    bool hovers; /* likewise, because the pen is lifted */
    float radii_left;
    bool ran_away;
    double size, flow;
    Past past;
};

struct ScuDynamicsState {
    float engine[MYPAINT_BRUSH_STATES_COUNT];
    Past past;
    ScuStamperPast stamper;
};

/* libmypaint mixes a smudge's pigments in a static buffer. */
G_LOCK_DEFINE_STATIC(pigment_buffer);

static float state_of(const ScuDynamics *dynamics, MyPaintBrushState state)
{
    return mypaint_brush_get_state(dynamics->engine, state);
}

static void set_state(ScuDynamics *dynamics, MyPaintBrushState state, double value)
{
    mypaint_brush_set_state(dynamics->engine, state, (float)value);
}

/* Counts a callback against the step's limit. False if it is to be ignored. */
static bool charge(ScuDynamics *dynamics, float radius)
{
    float cost = radius > 1 ? MIN(radius, SCU_MAX_RADIUS) : 1;
    dynamics->radii_left -= cost * (float)dynamics->brush->settings.count;
    if (dynamics->radii_left < 0) {
        /* libmypaint's loop can be ended only by making the remaining distance NaN. */
        set_state(dynamics, STATE(X), NAN);
        dynamics->ran_away = true;
    }
    return dynamics->primed && !dynamics->ran_away;
}

static int on_dab(MyPaintSurface2 *surface, float x, float y, float radius, float r, float g,
                  float b, float opacity, float hardness, float target_alpha, float aspect,
                  float angle, float lock_alpha, float colorize, float posterize,
                  float posterize_number, float pigment)
{
    ScuDynamics *dynamics = (ScuDynamics *)surface;
    if (!charge(dynamics, radius) || dynamics->muted || dynamics->hovers || opacity <= 0)
        return false;
    ScuMappedDab dab = {
        .x = x,
        .y = y,
        .radius = radius,
        .color = {r, g, b},
        .opacity = opacity,
        .hardness = hardness,
        .target_alpha = target_alpha,
        .aspect = aspect,
        .angle = angle,
        .lock_alpha = lock_alpha,
        .colorize = colorize,
        .posterize = posterize,
        .posterize_number = posterize_number,
        .pigment = pigment,
        .flow = (float)dynamics->flow,
        .pressure = state_of(dynamics, STATE(PRESSURE)),
        .heading_x = state_of(dynamics, STATE(DIRECTION_ANGLE_DX)),
        .heading_y = state_of(dynamics, STATE(DIRECTION_ANGLE_DY)),
        .tilt = (90 - state_of(dynamics, STATE(DECLINATION))) / SCU_FULL_TILT_DEGREES,
        .azimuth = state_of(dynamics, STATE(ASCENSION)) + 90,
        .barrel = state_of(dynamics, STATE(BARREL_ROTATION)),
    };
    bool seen = scu_stamper_add(dynamics->stamper, &dab);
    dynamics->past.dabs += seen;
    return seen;
}

static void on_pick_up(MyPaintSurface2 *surface, float x, float y, float radius, float *r, float *g,
                       float *b, float *a, float pigment)
{
    ScuDynamics *dynamics = (ScuDynamics *)surface;
    ScuColor color = {0};
    if (charge(dynamics, 1))
        color = scu_stamper_pick_up(dynamics->stamper, x, y, radius, pigment);
    *r = (float)color.r;
    *g = (float)color.g;
    *b = (float)color.b;
    *a = (float)color.a;
}

static void set_base(ScuDynamics *dynamics, MyPaintBrushSetting setting, double value)
{
    mypaint_brush_set_base_value(dynamics->engine, setting, (float)value);
}

static void send(ScuDynamics *dynamics, const ScuPathSample *sample, double seconds)
{
    if (dynamics->ran_away)
        return;
    if (sample->size != dynamics->size) {
        set_base(dynamics, SETTING(RADIUS_LOGARITHMIC),
                 dynamics->brush->base[SETTING(RADIUS_LOGARITHMIC)] + log(sample->size));
    }
    dynamics->size = sample->size;
    dynamics->flow = sample->opacity;
    dynamics->radii_left = most_radii_a_step;

    const ScuPenSample *pen = &sample->pen;
    if (dynamics->mixes_pigment)
        G_LOCK(pigment_buffer);
    mypaint_brush_stroke_to_2(dynamics->engine, &dynamics->surface, (float)pen->x, (float)pen->y,
                              (float)pen->pressure, (float)pen->tilt_x, (float)pen->tilt_y, seconds,
                              (float)dynamics->view.zoom, (float)dynamics->view.rotation,
                              (float)pen->barrel);
    if (dynamics->mixes_pigment)
        G_UNLOCK(pigment_buffer);
}

/* Makes one dab with no movement, by having it half due and then more than half. */
static void force_dab(ScuDynamics *dynamics, const ScuPathSample *sample)
{
    set_state(dynamics, STATE(PARTIAL_DABS), 0.5);
    set_state(dynamics, STATE(DABS_PER_SECOND), 0.75 / instant);
    send(dynamics, sample, instant);
}

/* Puts the brush at a place with no pressure and no past, or slow tracking would draw a streak from
 * where it was. The second event works out the settings, which the first dab's spacing needs. */
static void start_at(ScuDynamics *dynamics, ScuPathSample sample)
{
    sample.pen.pressure = 0;
    dynamics->muted = true;
    send(dynamics, &sample, long_pause);
    send(dynamics, &sample, instant);
    /* Some smudges load up only while they hover, and would otherwise start by erasing. */
    if (dynamics->loads_in_the_air)
        force_dab(dynamics, &sample);
    set_state(dynamics, STATE(PARTIAL_DABS),
              state_of(dynamics, STATE(PARTIAL_DABS)) + SCU_HEAD_START);
    dynamics->muted = false;
}

/* libmypaint leaves its last bucket uninitialised, so there is one more than can be reached. */
static int buckets_for(const ScuBrush *brush)
{
    if (!scu_brush_uses(brush, SETTING(SMUDGE_BUCKET)))
        return 0;
    float highest = scu_brush_range(brush, SETTING(SMUDGE_BUCKET)).most;
    return (int)ceilf(MAX(highest, 0)) + 2;
}

/* Whether its own flow is none while there is no pressure. */
static bool is_blank_in_the_air(const ScuBrush *brush)
{
    const ScuCurve *by_pressure = scu_brush_curve(brush, SETTING(OPAQUE_MULTIPLY), INPUT(PRESSURE));
    return by_pressure && scu_brush_curve_count(brush, SETTING(OPAQUE_MULTIPLY)) == 1 &&
           by_pressure->points[0].x == 0 &&
           by_pressure->points[0].y + brush->base[SETTING(OPAQUE_MULTIPLY)] <= 0;
}

static bool follows(const ScuBrush *brush, MyPaintBrushInput input)
{
    for (guint i = 0; i < brush->curves->len; i++) {
        if (g_array_index(brush->curves, ScuCurve, i).input == input)
            return true;
    }
    return false;
}

/* Whether libmypaint's own random numbers can reach its dabs. */
static bool uses_chance(const ScuBrush *brush)
{
    return follows(brush, INPUT(RANDOM)) || scu_brush_uses(brush, SETTING(OFFSET_BY_RANDOM)) ||
           scu_brush_uses(brush, SETTING(RADIUS_BY_RANDOM)) ||
           scu_brush_uses(brush, SETTING(TRACKING_NOISE));
}

/* A new engine takes 600 KB in 64 pieces, which is a fifth of the work of a short line. So each
 * thread keeps one, for the brushes that use neither its random numbers nor smudging. */
static GPrivate spare_engine = G_PRIVATE_INIT((GDestroyNotify)mypaint_brush_unref);

static bool can_reuse_engine(const ScuBrush *brush)
{
    return !uses_chance(brush) && !scu_brush_uses(brush, SETTING(SMUDGE)) &&
           buckets_for(brush) == 0;
}

static MyPaintBrush *engine_for(const ScuBrush *brush)
{
    MyPaintBrush *spare = can_reuse_engine(brush) ? g_private_get(&spare_engine) : NULL;
    if (!spare)
        return mypaint_brush_new_with_buckets(buckets_for(brush));
    g_private_set(&spare_engine, NULL);
    return spare;
}

static void give_back_engine(MyPaintBrush *engine, const ScuBrush *brush)
{
    if (!can_reuse_engine(brush)) {
        mypaint_brush_unref(engine);
        return;
    }
    for (guint i = 0; i < brush->curves->len; i++) {
        const ScuCurve *curve = &g_array_index(brush->curves, ScuCurve, i);
        mypaint_brush_set_mapping_n(engine, curve->setting, curve->input, 0);
    }
    for (MyPaintBrushState state = 0; state < MYPAINT_BRUSH_STATES_COUNT; state++)
        mypaint_brush_set_state(engine, state, 0);
    mypaint_brush_reset(engine);
    mypaint_brush_new_stroke(engine);
    g_private_replace(&spare_engine, engine);
}

static void fix_setting(ScuDynamics *dynamics, MyPaintBrushSetting setting, double value)
{
    set_base(dynamics, setting, value);
    for (MyPaintBrushInput input = 0; input < MYPAINT_BRUSH_INPUTS_COUNT; input++)
        mypaint_brush_set_mapping_n(dynamics->engine, setting, input, 0);
}

/* libmypaint works out every input at every step. For those that nothing reads, this chooses the
 * settings that cost it least: no smoothing takes no exponential, and a direction that never leaves
 * zero takes no arctangent. */
static void spare_unused_inputs(ScuDynamics *dynamics)
{
    const double never_turns = 100;
    const ScuBrush *brush = dynamics->brush;
    if (!follows(brush, INPUT(SPEED1)))
        fix_setting(dynamics, SETTING(SPEED1_SLOWNESS), 0);
    if (!follows(brush, INPUT(SPEED2)))
        fix_setting(dynamics, SETTING(SPEED2_SLOWNESS), 0);
    if (!follows(brush, INPUT(CUSTOM))) {
        fix_setting(dynamics, SETTING(CUSTOM_INPUT), 0);
        fix_setting(dynamics, SETTING(CUSTOM_INPUT_SLOWNESS), 0);
    }
    if (!follows(brush, INPUT(DIRECTION)) && !follows(brush, INPUT(DIRECTION_ANGLE)) &&
        !follows(brush, INPUT(ATTACK_ANGLE)) && !scu_brush_uses(brush, SETTING(OFFSET_ANGLE)) &&
        !scu_brush_uses(brush, SETTING(OFFSET_ANGLE_2)) &&
        !scu_stamper_needs_heading(dynamics->stamper))
        fix_setting(dynamics, SETTING(DIRECTION_FILTER), never_turns);
}

ScuDynamics *scu_dynamics_new(ScuStamper *stamper, const ScuDynamicsView *view)
{
    const ScuBrush *brush = stamper->brush;
    ScuDynamics *dynamics = g_new(ScuDynamics, 1);
    *dynamics = (ScuDynamics){
        .surface = {.draw_dab_pigment = on_dab, .get_color_pigment = on_pick_up},
        .engine = engine_for(brush),
        .brush = brush,
        .stamper = stamper,
        .view = *view,
        .mixes_pigment = scu_brush_uses(brush, SETTING(PAINT_MODE)),
        .draws_in_the_air = !is_blank_in_the_air(brush),
        .idles_in_the_air = is_blank_in_the_air(brush) && !scu_brush_uses(brush, SETTING(SMUDGE)),
        .size = 1,
    };

    /* A new engine reads its settings' values before it has written them. One step with the
     * defaults writes them, and with no curves yet, nothing that it read can reach them. */
    const ScuPathSample origin = {.size = 1, .opacity = 1};
    for (MyPaintBrushSetting setting = 0; setting < MYPAINT_BRUSH_SETTINGS_COUNT; setting++)
        set_base(dynamics, setting, mypaint_brush_setting_info(setting)->def);
    start_at(dynamics, origin);

    /* Its random numbers cannot be seeded, but each fresh start uses one up. */
    const uint32_t different_seeds = 1021;
    for (uint32_t left = uses_chance(brush) ? stamper->seed % different_seeds : 0; left > 0; left--)
        send(dynamics, &origin, long_pause);

    scu_brush_load(brush, dynamics->engine);
    spare_unused_inputs(dynamics);
    start_at(dynamics, origin);
    dynamics->primed = true;
    dynamics->loads_in_the_air = scu_brush_uses(brush, SETTING(SMUDGE)) &&
                                 scu_brush_range(brush, SETTING(SMUDGE_LENGTH)).most >= 1;
    return dynamics;
}

void scu_dynamics_free(ScuDynamics *dynamics)
{
    if (!dynamics)
        return;
    give_back_engine(dynamics->engine, dynamics->brush);
    g_free(dynamics);
}

/* Besides its states, libmypaint carries two things from one step to the next that cannot be set:
 * its random numbers, and the last values of these settings, which matter only if they vary. */
bool scu_dynamics_can_resume(const ScuBrush *brush)
{
    static const MyPaintBrushSetting read_late[] = {
        SETTING(DABS_PER_BASIC_RADIUS), SETTING(DABS_PER_ACTUAL_RADIUS), SETTING(DABS_PER_SECOND),
        SETTING(GRIDMAP_SCALE),         SETTING(GRIDMAP_SCALE_X),        SETTING(GRIDMAP_SCALE_Y)};
    for (size_t i = 0; i < G_N_ELEMENTS(read_late); i++) {
        if (scu_brush_curve_count(brush, read_late[i]) > 0)
            return false;
    }
    return can_reuse_engine(brush);
}

ScuDynamicsState *scu_dynamics_save(const ScuDynamics *dynamics)
{
    ScuDynamicsState saved = {.past = dynamics->past, .stamper = dynamics->stamper->past};
    for (MyPaintBrushState state = 0; state < MYPAINT_BRUSH_STATES_COUNT; state++)
        saved.engine[state] = state_of(dynamics, state);
    return g_memdup2(&saved, sizeof saved);
}

void scu_dynamics_resume(ScuDynamics *dynamics, const ScuDynamicsState *saved)
{
    for (MyPaintBrushState state = 0; state < MYPAINT_BRUSH_STATES_COUNT; state++)
        set_state(dynamics, state, saved->engine[state]);
    dynamics->past = saved->past;
    dynamics->stamper->past = saved->stamper;
}

/* Moves in steps that are short enough for libmypaint, and for a taper to look smooth. */
static void travel(ScuDynamics *dynamics, const ScuPathSample *from, const ScuPathSample *to)
{
    const double smoothest_change = 0.04;
    double seconds = to->pen.time - from->pen.time, length = sample_distance(from->pen, to->pen);
    double change = MAX(fabs(to->size - from->size) / MAX(to->size, from->size),
                        fabs(to->opacity - from->opacity));
    double needed = MAX(seconds / longest_step_seconds, length / longest_step_pixels);
    int steps = (int)MAX(needed, MIN(change / smoothest_change, length)) + 1;

    ScuRect near = scu_rect_grow(dynamics->view.canvas, FARTHEST_OFFSET);
    for (int step = 1; step <= steps; step++) {
        ScuPathSample next =
            step == steps ? *to : scu_path_sample_between(from, to, (double)step / steps);
        if (scu_rect_contains(near, (int)next.pen.x, (int)next.pen.y))
            send(dynamics, &next, seconds / steps);
        else
            start_at(dynamics, next);
    }
}

void scu_dynamics_approach(ScuDynamics *dynamics, ScuApproach approach)
{
    dynamics->past.approach = approach;
}

/* libmypaint's two speeds are running means. From rest they would make a moving pen start with a
 * blob, so they get the values that the approach would have left. */
static void gain_speed(ScuDynamics *dynamics, const ScuPathSample *next)
{
    const double briefest_step = 1e-5, assumed_run_up = 0.1;
    const ScuPenSample *from = &dynamics->past.last.pen;
    double seconds = next->pen.time - from->time;
    if (seconds < briefest_step)
        return;
    ScuApproach approach = dynamics->past.approach;
    if (approach.seconds == 0 && from->pressure > 0)
        approach = (ScuApproach){sample_distance(*from, next->pen) / seconds, assumed_run_up};
    dynamics->past.approach = (ScuApproach){0};
    dynamics->past.lacks_speed = false;

    const struct {
        MyPaintBrushState mean;
        MyPaintBrushSetting slowness;
    } speeds[] = {{STATE(NORM_SPEED1_SLOW), SETTING(SPEED1_SLOWNESS)},
                  {STATE(NORM_SPEED2_SLOW), SETTING(SPEED2_SLOWNESS)}};
    for (size_t i = 0; i < G_N_ELEMENTS(speeds); i++) {
        double memory = MAX(dynamics->brush->base[speeds[i].slowness], instant);
        double gained = approach.speed * dynamics->view.zoom * -expm1(-approach.seconds / memory);
        set_state(dynamics, speeds[i].mean, state_of(dynamics, speeds[i].mean) + gained);
    }
}

static void set_tracking(ScuDynamics *dynamics, bool as_the_brush_has_it)
{
    const MyPaintBrushSetting settings[] = {SETTING(SLOW_TRACKING), SETTING(TRACKING_NOISE)};
    for (size_t i = 0; i < G_N_ELEMENTS(settings); i++)
        set_base(dynamics, settings[i],
                 as_the_brush_has_it ? dynamics->brush->base[settings[i]] : 0);
}

/* Dabs come of movement, so a tap would leave nothing. It gets about as many as a line. */
static bool leave_dot(ScuDynamics *dynamics)
{
    const double least_travel = 1.5, brief_stay = 0.1, most_dabs = 64;
    const float *base = dynamics->brush->base;
    size_t made = dynamics->past.dabs - dynamics->past.mark.dabs_before;
    if (made > 0 &&
        dynamics->past.mark.extent > MAX(least_travel, scu_brush_radius(dynamics->brush) / 4))
        return false;
    double wanted =
        1.5 * (base[SETTING(DABS_PER_ACTUAL_RADIUS)] + base[SETTING(DABS_PER_BASIC_RADIUS)]) +
        brief_stay * base[SETTING(DABS_PER_SECOND)];
    size_t count = (size_t)ceil(CLAMP(wanted, 1, most_dabs));
    if (made >= count)
        return false;

    const ScuPathSample *tap = &dynamics->past.mark.strongest;
    set_tracking(dynamics, false);
    start_at(dynamics, *tap);
    send(dynamics, tap, instant);
    for (; made < count; made++) {
        /* Some brushes are blank when they are still, or until a stroke is under way. */
        const double easy_speed = 150, under_way = 0.4;
        set_state(dynamics, STATE(NORM_SPEED1_SLOW), easy_speed);
        set_state(dynamics, STATE(NORM_SPEED2_SLOW), easy_speed);
        set_state(dynamics, STATE(STROKE), under_way);
        force_dab(dynamics, tap);
    }
    set_tracking(dynamics, true);
    return true;
}

static void end_mark(ScuDynamics *dynamics, const ScuPathSample *sample)
{
    if (leave_dot(dynamics))
        start_at(dynamics, *sample);
    scu_stamper_lift(dynamics->stamper);
}

static void extend_mark(ScuDynamics *dynamics, const ScuPathSample *sample)
{
    const ScuPathSample *strongest = &dynamics->past.mark.strongest;
    if (sample->pen.pressure * sample->size > strongest->pen.pressure * strongest->size)
        dynamics->past.mark.strongest = *sample;
    dynamics->past.mark.extent = MAX(dynamics->past.mark.extent,
                                     sample_distance(dynamics->past.mark.first.pen, sample->pen));
}

static bool check(const ScuDynamics *dynamics, GError **error)
{
    return !dynamics->ran_away ||
           scu_fail(error, SCU_ERROR_LIMIT,
                    "The brush's dabs are too close together to paint: give it fewer for each "
                    "radius or second");
}

bool scu_dynamics_add(ScuDynamics *dynamics, const ScuPathSample *sample, GError **error)
{
    bool was_down = dynamics->past.last.pen.pressure > 0, is_down = sample->pen.pressure > 0;
    if (is_down && !was_down) {
        dynamics->past.mark.first = dynamics->past.mark.strongest = *sample;
        dynamics->past.mark.extent = 0;
        dynamics->past.mark.dabs_before = dynamics->past.dabs;
    }

    /* A pen that is silent in the air has not drawn its way to where it is next heard of. */
    bool came_by_air = !was_down && (dynamics->past.has_touched || !is_down) &&
                       sample->pen.time - dynamics->past.last.pen.time > longest_step_seconds;
    dynamics->hovers = dynamics->draws_in_the_air && !was_down && !is_down;
    if (dynamics->past.lacks_speed)
        gain_speed(dynamics, sample);
    if (!dynamics->past.begun || came_by_air) {
        start_at(dynamics, *sample);
        send(dynamics, sample, instant);
        dynamics->past.lacks_speed = true;
    } else if (!was_down && !is_down && dynamics->idles_in_the_air) {
        /* With no dab anywhere near due, it still follows the pen's speed and direction. */
        set_state(dynamics, STATE(PARTIAL_DABS), -1e9);
        travel(dynamics, &dynamics->past.last, sample);
        set_state(dynamics, STATE(PARTIAL_DABS), SCU_HEAD_START);
    } else {
        travel(dynamics, &dynamics->past.last, sample);
    }

    /* Stamps may be far apart, and the first belongs where the pen came down. */
    const ScuBrush *brush = dynamics->brush;
    if (is_down && dynamics->past.dabs == dynamics->past.mark.dabs_before &&
        (brush->tips->len > 0 || brush->settings.pixel || dynamics->stamper->is_dual))
        set_state(dynamics, STATE(PARTIAL_DABS), 0.999);

    if (is_down)
        extend_mark(dynamics, sample);
    else if (was_down)
        end_mark(dynamics, sample);
    dynamics->past.begun = true;
    dynamics->past.has_touched |= is_down;
    dynamics->past.last = *sample;
    return check(dynamics, error);
}

bool scu_dynamics_lift(ScuDynamics *dynamics, GError **error)
{
    if (dynamics->past.last.pen.pressure <= 0)
        return true;
    /* A slow brush catches up, so that the line ends where the pen left the paper. */
    double lag_seconds = dynamics->brush->base[SETTING(SLOW_TRACKING)] / 100;
    if (lag_seconds > 0) {
        set_tracking(dynamics, false);
        send(dynamics, &dynamics->past.last, CLAMP(lag_seconds, instant, longest_step_seconds));
    }
    end_mark(dynamics, &dynamics->past.last);
    return check(dynamics, error);
}
