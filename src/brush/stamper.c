#include "brush/stamper.h"

#include "base/hsv.h"
#include "base/mix.h"
#include "brush/bristles.h"
#include "brush/pickup.h"

static const float degree = (float)(G_PI / 180);

ScuStamper scu_stamper_for(const ScuStrokeSetup *setup, const ScuStrokeOptions *options,
                           bool is_dual)
{
    return (ScuStamper){
        .brush = is_dual ? setup->dual : setup->brush,
        .seed = options->seed,
        .flow = is_dual ? 1 : setup->flow,
        .own_radius = (float)scu_brush_radius(options->brush),
        .alpha_lock = setup->locks_dabs,
        .is_dual = is_dual,
    };
}

/* NaN gives the least. */
static float within(float value, float least, float most)
{
    return value > least ? MIN(value, most) : least;
}

static float unit(float value)
{
    return within(value, 0, 1);
}

/* From 0 up to 1. */
static float chance(ScuStamper *stamper)
{
    uint64_t stream = scu_mix(stamper->seed, stamper->is_dual);
    return (float)(scu_mix(stream, stamper->past.draws++) >> 40) * 0x1p-24F;
}

/* From -amount to amount. */
static float either_way(ScuStamper *stamper, double amount)
{
    return amount > 0 ? (float)amount * (2 * chance(stamper) - 1) : 0;
}

/* From 1 - jitter to 1. */
static float lessened(ScuStamper *stamper, double jitter)
{
    return jitter > 0 ? 1 - (float)jitter * chance(stamper) : 1;
}

static float flip_sign(ScuStamper *stamper, ScuFlip flip)
{
    return flip == SCU_FLIP_ALWAYS || (flip == SCU_FLIP_RANDOM && chance(stamper) < 0.5F) ? -1 : 1;
}

/* In degrees. */
static float heading_of(const ScuMappedDab *mapped)
{
    return atan2f(mapped->heading_y, mapped->heading_x) / degree;
}

bool scu_stamper_needs_heading(const ScuStamper *stamper)
{
    const ScuBrushSettings *settings = &stamper->brush->settings;
    return settings->angle_source == SCU_ANGLE_DIRECTION ||
           settings->angle_source == SCU_ANGLE_INITIAL_DIRECTION ||
           settings->tip_order == SCU_TIP_ORDER_DIRECTION || settings->scatter != 0 ||
           settings->scatter_along != 0;
}

/* Where and how one stamp lies, before symmetry. */
typedef struct {
    ScuPoint place;
    float radius, aspect, hardness;
    float cos, sin;
    float flip_x, flip_y;
    ScuBrushImage *tip;
    ScuPose grain; /* if it moves with the stamp; its angle is the stamp's */
} Layout;

static ScuBrushImage *choose_tip(ScuStamper *stamper, const ScuMappedDab *mapped)
{
    const GPtrArray *tips = stamper->brush->tips;
    if (tips->len <= 1)
        return tips->len ? tips->pdata[0] : NULL;
    float count = (float)tips->len;
    switch (stamper->brush->settings.tip_order) {
    case SCU_TIP_ORDER_CYCLE:
        return tips->pdata[stamper->past.stamps % tips->len];
    case SCU_TIP_ORDER_PRESSURE:
        return tips->pdata[(int)within(mapped->pressure * count, 0, count - 1)];
    case SCU_TIP_ORDER_DIRECTION: {
        float turns_from_up = within(heading_of(mapped) / 360 + 1.25F, 0, 2);
        return tips->pdata[lrintf(turns_from_up * count) % tips->len];
    }
    default:
        return tips->pdata[(int)(chance(stamper) * count) % tips->len];
    }
}

/* libmypaint's angle is made for ellipses: it is 90 degrees by default, turns with the view, and is
 * known only to within half a turn. A stamp that has an angle of its own uses it only if asked. */
static float mapped_angle(const ScuBrush *brush, const ScuMappedDab *mapped)
{
    const ScuBrushSettings *settings = &brush->settings;
    if (brush->tips->len == 0 && settings->roundness == 1 &&
        settings->angle_source == SCU_ANGLE_FIXED)
        return mapped->angle;
    bool asked = scu_brush_curve_count(brush, MYPAINT_BRUSH_SETTING_ELLIPTICAL_DAB_ANGLE) > 0;
    return asked ? mapped->angle + 180 : 0;
}

float scu_stamper_followed_angle(const ScuStamper *stamper, const ScuMappedDab *mapped)
{
    switch (stamper->brush->settings.angle_source) {
    case SCU_ANGLE_DIRECTION:
        return heading_of(mapped);
    case SCU_ANGLE_INITIAL_DIRECTION:
        return stamper->past.mark.initial_heading;
    case SCU_ANGLE_TILT:
        return mapped->tilt > 0 ? mapped->azimuth : 0;
    case SCU_ANGLE_BARREL:
        return mapped->barrel;
    default:
        return 0;
    }
}

static ScuPoint scattered(ScuStamper *stamper, const ScuMappedDab *mapped)
{
    const ScuBrushSettings *settings = &stamper->brush->settings;
    if (settings->scatter == 0 && settings->scatter_along == 0)
        return (ScuPoint){mapped->x, mapped->y};
    float along = 2 * mapped->radius * either_way(stamper, settings->scatter_along);
    float across = 2 * mapped->radius * either_way(stamper, settings->scatter);
    float heading = heading_of(mapped) * degree;
    return (ScuPoint){mapped->x + along * cosf(heading) - across * sinf(heading),
                      mapped->y + along * sinf(heading) + across * cosf(heading)};
}

static bool grain_moves(const ScuBrush *brush)
{
    return brush->grain && brush->settings.grain_anchor == SCU_GRAIN_STAMP;
}

static Layout lay_out(ScuStamper *stamper, const ScuMappedDab *mapped)
{
    const ScuBrushSettings *settings = &stamper->brush->settings;
    Layout layout = {scattered(stamper, mapped), .hardness = mapped->hardness};
    layout.radius = mapped->radius * MAX(lessened(stamper, settings->size_jitter), 0.01F);
    float roundness = (float)settings->roundness * lessened(stamper, settings->roundness_jitter);
    layout.aspect = mapped->aspect / MAX(roundness, 0.01F);
    layout.flip_x = flip_sign(stamper, settings->flip_x);
    layout.flip_y = flip_sign(stamper, settings->flip_y);
    layout.tip = choose_tip(stamper, mapped);

    float angle = mapped_angle(stamper->brush, mapped) + (float)settings->angle +
                  scu_stamper_followed_angle(stamper, mapped) +
                  180 * either_way(stamper, settings->angle_jitter);
    if (stamper->past.stamps == 0 || angle != stamper->past.turn.degrees)
        sincosf(within(angle, -1e4F, 1e4F) * degree, &stamper->past.turn.sin,
                &stamper->past.turn.cos);
    stamper->past.turn.degrees = angle;
    layout.cos = stamper->past.turn.cos;
    layout.sin = stamper->past.turn.sin;

    if (grain_moves(stamper->brush)) {
        float scale = (float)(settings->grain_scale *
                              pow(layout.radius / stamper->own_radius, settings->grain_zoom));
        layout.grain.scale_x = layout.grain.scale_y = scale;
        layout.grain.anchor_x = settings->grain_shift ? chance(stamper) : 0.5F;
        layout.grain.anchor_y = settings->grain_shift ? chance(stamper) : 0.5F;
    }
    return layout;
}

/* Whole pixels across. */
static float pixel_diameter(float radius)
{
    return MAX(rintf(2 * radius), 1);
}

/* An odd number of pixels is centred on a pixel, and an even number on a corner. */
static float pixel_offset(float radius)
{
    return fmodf(pixel_diameter(radius), 2) / 2;
}

static void place_copy(ScuDab *dab, const ScuBrush *brush, const Layout *layout,
                       const ScuSymmetryCopy *copy)
{
    ScuPoint place = scu_symmetry_copy_place(copy, layout->place.x, layout->place.y);
    ScuPoint axis = scu_symmetry_copy_direction(copy, layout->cos, layout->sin);
    float x = (float)place.x, y = (float)place.y, radius = layout->radius;
    float hand = copy->mirrors ? -1 : 1;
    if (dab->whole_pixels) {
        float offset = pixel_offset(radius);
        x = floorf(x - offset + 0.5F) + offset;
        y = floorf(y - offset + 0.5F) + offset;
        radius = pixel_diameter(radius) / 2;
    }

    if (layout->tip) {
        float scale = 2 * radius / (float)MAX(layout->tip->width, layout->tip->height);
        ScuPose pose = {scale * layout->flip_x,
                        scale * layout->flip_y * hand / layout->aspect,
                        (float)axis.x,
                        (float)axis.y,
                        0.5F,
                        0.5F};
        dab->footprint = scu_tip_footprint(x, y, layout->tip, &pose);
    } else {
        radius -= dab->whole_pixels ? 0.1F : 0; /* or three pixels across would be a square */
        ScuEllipse ellipse = {radius, radius / layout->aspect, (float)axis.x, (float)axis.y};
        dab->footprint = scu_round_footprint(
            x, y, ellipse, dab->whole_pixels ? 1 : layout->hardness, !dab->whole_pixels);
    }

    if (grain_moves(brush)) {
        ScuPose pose = layout->grain;
        pose.scale_y *= hand;
        pose.cos = (float)axis.x;
        pose.sin = (float)axis.y;
        dab->grain = scu_grain_place(brush, &pose);
    }
}

static ScuEllipse nib_of(const Layout *layout, const ScuSymmetryCopy *copy)
{
    ScuPoint axis = scu_symmetry_copy_direction(copy, layout->cos, layout->sin);
    ScuEllipse nib = {layout->radius, layout->radius / layout->aspect, (float)axis.x,
                      (float)axis.y};
    if (layout->tip) {
        float side = (float)MAX(layout->tip->width, layout->tip->height);
        nib.along *= (float)layout->tip->width / side;
        nib.across *= (float)layout->tip->height / side;
    }
    return nib;
}

/* libmypaint never lets pigment be fainter than this, and its brushes are tuned to that. */
static float at_least_a_trace(float strength)
{
    return strength > 0 ? MAX(strength, 150.0F / SCU_FIX15_ONE) : 0;
}

static void share_out(ScuDab *dab, const ScuMappedDab *mapped, bool alpha_lock, float flow)
{
    float colorize = unit(mapped->colorize), posterize = unit(mapped->posterize);
    float pigment = dab->as_paint ? 1 : unit(mapped->pigment);
    float rest = mapped->opacity * (1 - colorize) * (1 - posterize);
    float unlocked = alpha_lock ? 0 : rest * (1 - unit(mapped->lock_alpha));
    float locked = alpha_lock              ? rest * dab->target_alpha
                   : dab->target_alpha > 0 ? rest - unlocked
                                           : 0;

    float *strength = dab->strength;
    strength[SCU_DAB_NORMAL] = flow * unlocked * (1 - pigment);
    strength[SCU_DAB_LOCKED] = flow * locked * (1 - pigment);
    unlocked *= pigment, locked *= pigment;
    strength[SCU_DAB_PIGMENT] =
        flow * (dab->as_paint || dab->target_alpha < 1 ? unlocked : at_least_a_trace(unlocked));
    strength[SCU_DAB_PIGMENT_LOCKED] = flow * (dab->as_paint ? locked : at_least_a_trace(locked));
    strength[SCU_DAB_COLORIZE] = flow * mapped->opacity * colorize;
    strength[SCU_DAB_POSTERIZE] = flow * mapped->opacity * posterize;
    dab->posterize_levels = floorf(within(mapped->posterize_number * 100 + 0.5F, 1, 128));
    dab->flow = flow * mapped->opacity;
}

static void jitter_color(ScuStamper *stamper, float color[3])
{
    const ScuBrushSettings *settings = &stamper->brush->settings;
    if (settings->hue_jitter + settings->saturation_jitter + settings->brightness_jitter == 0)
        return;
    ScuHsv hsv = scu_hsv_from_rgb(color[SCU_R], color[SCU_G], color[SCU_B]);
    hsv.hue += either_way(stamper, settings->hue_jitter) / 2;
    hsv.saturation = unit((float)hsv.saturation + either_way(stamper, settings->saturation_jitter));
    hsv.value = unit((float)hsv.value + either_way(stamper, settings->brightness_jitter));
    scu_hsv_to_rgb(hsv, color);
}

static void stamp(ScuStamper *stamper, const ScuMappedDab *mapped)
{
    /* Steps of an irrational share of a turn spread each pixel's roundings evenly. */
    const uint32_t root_2_less_1 = 0x6a09e667;
    const ScuBrush *brush = stamper->brush;
    const ScuBrushSettings *settings = &brush->settings;
    Layout layout = lay_out(stamper, mapped);
    ScuDab *dab = &stamper->dab;
    dab->whole_pixels = settings->pixel;
    dab->is_mark = stamper->is_dual;
    dab->has_grain = scu_brush_has_grain(brush) && settings->grain_anchor != SCU_GRAIN_STROKE;
    dab->ceiling = 1 - (float)settings->opacity_pressure * (1 - mapped->pressure);
    for (int channel = SCU_R; channel <= SCU_B; channel++)
        dab->color[channel] = unit(mapped->color[channel]);
    dab->as_paint = settings->mixing == SCU_MIXING_PAINT;
    dab->tip_colors =
        layout.tip && layout.tip->channels == SCU_CHANNELS &&
        (settings->relief > 0 || !scu_brush_uses(brush, MYPAINT_BRUSH_SETTING_SMUDGE));
    dab->relief = (float)settings->relief;
    dab->target_alpha = unit(mapped->target_alpha);
    dab->dither = (uint32_t)(stamper->past.stamps + stamper->seed) * root_2_less_1;
    if (dab->has_grain)
        dab->texture_curve = scu_grain_curve(settings, mapped->pressure, mapped->tilt);
    jitter_color(stamper, dab->color);
    share_out(dab, mapped, stamper->alpha_lock,
              stamper->flow * mapped->flow * lessened(stamper, settings->flow_jitter));

    for (int i = 0; i < stamper->copy_count; i++) {
        place_copy(dab, brush, &layout, &stamper->copies[i]);
        if (stamper->recorder)
            stamper->recorder->record(stamper->recorder, dab, nib_of(&layout, &stamper->copies[i]));
        else
            scu_surface_stamp(stamper->surface, dab);
    }
    stamper->past.stamps++;
}

static void stamp_several(ScuStamper *stamper, const ScuMappedDab *mapped)
{
    const ScuBrushSettings *settings = &stamper->brush->settings;
    float count = (float)settings->count * lessened(stamper, settings->count_jitter);
    for (int i = 0; (float)i < count; i++)
        stamp(stamper, mapped);
}

static bool draws_pixel_lines(const ScuBrush *brush)
{
    return brush->settings.pixel && brush->tips->len == 0;
}

static void stamp_on_pixel(ScuStamper *stamper, ScuMappedDab mapped, float x, float y)
{
    stamper->past.mark.pixel_x = (int)floorf(x + 0.5F);
    stamper->past.mark.pixel_y = (int)floorf(y + 0.5F);
    mapped.x = (float)stamper->past.mark.pixel_x + pixel_offset(mapped.radius);
    mapped.y = (float)stamper->past.mark.pixel_y + pixel_offset(mapped.radius);
    stamp_several(stamper, &mapped);
}

/* Moves on a pixel only once the dab is `lead` ahead. At a whole pixel, that gives a line with no
 * gaps and no doubled corners. */
static void walk_pixels(ScuStamper *stamper, const ScuMappedDab *mapped, float lead)
{
    float offset = pixel_offset(mapped->radius);
    while (true) {
        float x = (float)stamper->past.mark.pixel_x, y = (float)stamper->past.mark.pixel_y;
        float dx = mapped->x - offset - x, dy = mapped->y - offset - y;
        float ahead = MAX(fabsf(dx), fabsf(dy));
        if (!stamper->past.mark.begun || ahead > 2 * pixel_diameter(mapped->radius)) {
            stamp_on_pixel(stamper, *mapped, x + dx, y + dy);
            return;
        }
        if (ahead < lead)
            return;
        stamp_on_pixel(stamper, *mapped, x + dx / MAX(ahead, 1), y + dy / MAX(ahead, 1));
    }
}

/* libmypaint would mix what a smudge carries as light. */
static void carry_as_paint(ScuStamper *stamper, ScuMappedDab *mapped)
{
    const ScuBrush *brush = stamper->brush;
    if (brush->settings.mixing != SCU_MIXING_PAINT ||
        brush->base[MYPAINT_BRUSH_SETTING_SMUDGE] < 1 ||
        scu_brush_curve_count(brush, MYPAINT_BRUSH_SETTING_SMUDGE) > 0)
        return;
    float kept =
        stamper->past.mark.begun ? unit(brush->base[MYPAINT_BRUSH_SETTING_SMUDGE_LENGTH]) : 0;
    ScuColor carried =
        SCU_KERNELS(scu_pickup_kernels)->mix(stamper->carried, stamper->found, 1 - kept);
    stamper->carried = carried;
    if (carried.a > 0)
        memcpy(mapped->color, (float[]){(float)carried.r, (float)carried.g, (float)carried.b},
               sizeof mapped->color);
}

bool scu_stamper_add(ScuStamper *stamper, ScuMappedDab *dab)
{
    const float least_radius = 0.1F, least_hardness = 1e-6F;
    if (!(dab->opacity > 0 && dab->radius >= least_radius && dab->hardness > least_hardness &&
          fabsf(dab->x) < SCU_MAX_COORDINATE && fabsf(dab->y) < SCU_MAX_COORDINATE))
        return false;
    dab->radius = MIN(dab->radius, 2 * SCU_MAX_RADIUS);
    dab->opacity = unit(dab->opacity);
    dab->hardness = unit(dab->hardness);
    dab->aspect = within(dab->aspect, 1, 1000);
    dab->pressure = unit(dab->pressure);
    dab->tilt = unit(dab->tilt);
    dab->flow = unit(dab->flow);
    if (!isfinite(dab->heading_x + dab->heading_y))
        dab->heading_x = dab->heading_y = 0;

    if (!stamper->past.mark.begun)
        stamper->past.mark.initial_heading = heading_of(dab);
    carry_as_paint(stamper, dab);
    if (stamper->bristles) {
        scu_bristles_move(stamper->bristles, dab);
        stamper->past.stamps++;
    } else if (draws_pixel_lines(stamper->brush)) {
        walk_pixels(stamper, dab, 1);
        stamper->past.mark.last = *dab;
    } else {
        stamp_several(stamper, dab);
    }
    stamper->past.mark.begun = true;
    return true;
}

void scu_stamper_lift(ScuStamper *stamper)
{
    const float over_half = 0.51F;
    if (stamper->bristles)
        scu_bristles_lift(stamper->bristles);
    else if (stamper->past.mark.begun && draws_pixel_lines(stamper->brush))
        walk_pixels(stamper, &stamper->past.mark.last, over_half);
    stamper->past.mark.begun = false;
}

/* Where the layer is bare, a brush with body picks up its own colour. */
static ScuColor filled_out(ScuColor found, const ScuBrush *brush)
{
    double filled = brush->settings.body * (1 - found.a);
    if (filled <= 0)
        return found;
    float own[3];
    scu_hsv_to_rgb((ScuHsv){brush->base[MYPAINT_BRUSH_SETTING_COLOR_H],
                            brush->base[MYPAINT_BRUSH_SETTING_COLOR_S],
                            brush->base[MYPAINT_BRUSH_SETTING_COLOR_V]},
                   own);
    double share = filled / (found.a + filled);
    return (ScuColor){found.r + (own[SCU_R] - found.r) * share,
                      found.g + (own[SCU_G] - found.g) * share,
                      found.b + (own[SCU_B] - found.b) * share, found.a + filled};
}

ScuColor scu_stamper_pick_up(ScuStamper *stamper, float x, float y, float radius, float pigment)
{
    const float far = SCU_MAX_COORDINATE;
    ScuPoint place =
        scu_symmetry_copy_place(stamper->copies, within(x, -far, far), within(y, -far, far));
    ScuColor found = scu_surface_pick_up(stamper->surface, (float)place.x, (float)place.y,
                                         within(radius, 0, SCU_MAX_RADIUS), unit(pigment));
    stamper->found = filled_out(found, stamper->brush);
    return stamper->found;
}
