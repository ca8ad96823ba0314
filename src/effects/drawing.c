/* The formulas were fitted to pictures that Photoshop made: docs/algorithms.md sets them out. */
#include "effects/drawing.h"

#include "base/mix.h"

/* A part, with its lengths in whole pixels. */
typedef struct {
    ScuEffects *owner;
    ScuEffectPart part;
    int dilation; /* how far distances are needed */
    int blur, second_blur;
    int dx, dy;
    ScuFill fill; /* the effect's, in its place */
} Settings;

static int margin_of(const Settings *settings)
{
    bool needs_slope = settings->part.effect->kind == SCU_EFFECT_BEVEL;
    return settings->dilation + MAX(settings->blur - 1, 0) + MAX(settings->second_blur - 1, 0) +
           needs_slope;
}

/* What one tile is drawn with. The result is left in `field`. */
typedef struct {
    const Settings *settings;
    const ScuEffect *effect;
    const ScuNeighborhood *source;
    const ScuFieldKernels *kernels;
    ScuScalarField field, other, spare, weights;
} Drawing;

static Drawing start_drawing(const Settings *settings, const ScuNeighborhood *source)
{
    ScuScalarField fields[4];
    scu_scratch_fields(fields, G_N_ELEMENTS(fields), margin_of(settings));
    fields[3].margin = 0;
    return (Drawing){settings,  settings->part.effect,
                     source,    SCU_KERNELS(scu_field_kernels),
                     fields[0], fields[1],
                     fields[2], fields[3]};
}

/* How far each pixel is from the paint, or from where there is none. */
static void find_distances(Drawing *drawing, ScuScalarField *field, bool to_paint)
{
    const Settings *settings = drawing->settings;
    drawing->kernels->read(field, drawing->source, settings->dx, settings->dy, !to_paint);
    drawing->kernels->distance(field, &drawing->spare, settings->dilation);
}

/* The distance from the edge, which is positive inside the paint, in `field`. */
static void find_signed_distances(Drawing *drawing)
{
    find_distances(drawing, &drawing->field, false);
    find_distances(drawing, &drawing->other, true);
    drawing->kernels->add(&drawing->field, &drawing->other, -1);
}

static void apply_contour(Drawing *drawing, const ScuTable *contour)
{
    if (contour)
        drawing->kernels->look_up(&drawing->field, contour);
}

/* Shadows and glows: the shape, or all but the shape, spread and then blurred. */
static void draw_soft(Drawing *drawing)
{
    const Settings *settings = drawing->settings;
    const ScuEffect *effect = drawing->effect;
    const ScuFieldKernels *kernels = drawing->kernels;
    ScuScalarField *field = &drawing->field;
    kernels->read(field, drawing->source, settings->dx, settings->dy, !settings->part.outside);
    if (settings->dilation > 0) {
        kernels->distance(field, &drawing->spare, settings->dilation);
        float limit = (float)settings->dilation + 1;
        /* A precise glow falls from a half at the edge, as a blurred one does. */
        float slope = effect->precise ? 0.5F / MAX(limit * (1 - (float)effect->spread), 0.5F) : 1;
        kernels->ramp(field, -slope, limit * slope);
    }
    kernels->blur(field, &drawing->spare, settings->blur);
    if (effect->range < 1)
        kernels->ramp(field, 1 / (float)effect->range, 0);
    if (effect->from_center)
        kernels->ramp(field, -1, 1);
    apply_contour(drawing, effect->contour);
    if (effect->gradient) {
        /* The gradient runs from strong to faint, and only its very end fades. */
        const float fade = 10;
        drawing->other.margin = 0;
        kernels->ramp(&drawing->other, 0, 1);
        kernels->add(&drawing->other, field, -1);
        kernels->ramp(field, fade, 0);
    }
}

static double width_on_each_side(const ScuEffect *outline)
{
    return outline->position == SCU_OUTLINE_CENTER ? outline->size / 2 : outline->size;
}

static void draw_outline(Drawing *drawing)
{
    const ScuEffect *effect = drawing->effect;
    float width = (float)width_on_each_side(effect);
    if (effect->gradient) {
        find_signed_distances(drawing);
        float outer = effect->position == SCU_OUTLINE_INSIDE ? 0 : width + 1;
        float span = outer + (effect->position == SCU_OUTLINE_OUTSIDE ? 0 : width + 1);
        drawing->kernels->ramp(&drawing->field, 1 / span, outer / span);
        ScuScalarField positions = drawing->field;
        drawing->field.values = drawing->other.values;
        drawing->field.margin = margin_of(drawing->settings);
        drawing->other = positions;
    }
    find_distances(drawing, &drawing->field, drawing->settings->part.outside);
    drawing->kernels->ramp(&drawing->field, -1, width + 1);
}

/* The difference between two blurred copies of the shape, moved opposite ways. */
static void draw_satin(Drawing *drawing)
{
    const Settings *settings = drawing->settings;
    const ScuFieldKernels *kernels = drawing->kernels;
    kernels->read(&drawing->field, drawing->source, settings->dx, settings->dy, false);
    kernels->read(&drawing->other, drawing->source, -settings->dx, -settings->dy, false);
    ScuScalarField *copies[] = {&drawing->field, &drawing->other};
    for (size_t i = 0; i < G_N_ELEMENTS(copies); i++) {
        kernels->blur(copies[i], &drawing->spare, settings->blur);
        if (drawing->effect->contour)
            kernels->look_up(copies[i], drawing->effect->contour);
    }
    kernels->add(&drawing->field, &drawing->other, -1);
    kernels->absolute(&drawing->field);
    if (drawing->effect->invert)
        kernels->ramp(&drawing->field, -1, 1);
}

static bool straddles_edge(const ScuEffect *bevel)
{
    return bevel->style == SCU_BEVEL_EMBOSS || bevel->style == SCU_BEVEL_PILLOW;
}

/* How far the slope reaches to either side of the edge. */
static int bevel_width(const ScuEffect *bevel)
{
    return MAX((int)lround(straddles_edge(bevel) ? bevel->size / 2 : bevel->size), 1);
}

/* A pattern's darkness as heights, a little smoothed. Its margin comes from drawing it moved.
 */
static void add_texture(Drawing *drawing)
{
    ScuScalarField *texture = &drawing->other;
    texture->margin = drawing->field.margin + 1;
    ScuFill moved = drawing->settings->fill;
    moved.offset[0] += texture->margin;
    moved.offset[1] += texture->margin;
    ScuRect rect = scu_tile_rect(drawing->source->pos);
    rect.width = rect.height = scu_field_side(texture);
    ScuRect tiles = scu_tiles_touching(rect);
    for (size_t i = 0; i < scu_rect_area(tiles); i++) {
        ScuPixels pixels;
        ScuTilePos pos = scu_nth_tile(tiles, i);
        SCU_KERNELS(scu_fill_kernels)->pattern(&pixels, pos, &moved);
        ScuRect part = scu_rect_intersect(rect, scu_tile_rect(pos));
        drawing->kernels->darkness(texture->values + (part.y - rect.y) * texture->stride + part.x -
                                       rect.x,
                                   texture->stride, &pixels, part.width, part.height);
    }
    drawing->kernels->blur(texture, &drawing->spare, 2);
    drawing->kernels->add(&drawing->field, texture, (float)drawing->effect->texture_depth);
}

/* The height rises from 0 outside the shape, through a half at its edge, to 1 within it. */
static void draw_bevel(Drawing *drawing)
{
    const Settings *settings = drawing->settings;
    const ScuEffect *effect = drawing->effect;
    const ScuFieldKernels *kernels = drawing->kernels;
    ScuScalarField *field = &drawing->field;
    float width = (float)bevel_width(effect);
    float steepness = 0.5F * MAX(width, (float)settings->blur) *
                      (float)(straddles_edge(effect) ? MAX(effect->depth, 0.25) : effect->depth);
    if (effect->technique == SCU_BEVEL_SMOOTH) {
        kernels->read(field, drawing->source, 0, 0, false);
    } else {
        find_signed_distances(drawing);
        kernels->ramp(field, 0.5F / width, 0.5F);
    }
    kernels->blur(field, &drawing->spare, settings->blur);
    /* Gloss and texture would light flat ground too, so outside the shape they end with the slope.
     */
    const float fade = 20;
    kernels->ramp(&drawing->weights, 0, 0);
    kernels->add(&drawing->weights, field, 1);
    kernels->ramp(&drawing->weights, fade, 0);
    if (effect->range < 1) {
        float fixed = straddles_edge(effect) ? 0.5F : effect->style == SCU_BEVEL_INNER;
        float gain = 1 / (float)effect->range;
        if (effect->profile)
            kernels->ramp(field, gain, fixed - fixed * gain);
        else
            steepness *= gain;
    }
    apply_contour(drawing, effect->profile);
    if (effect->fill)
        add_texture(drawing);

    double angle = effect->angle * G_PI / 180, altitude = effect->altitude * G_PI / 180;
    bool sunk = effect->invert != (effect->style == SCU_BEVEL_PILLOW && settings->part.outside);
    ScuLighting lighting = {
        {(float)(cos(angle) * cos(altitude)), (float)(-sin(angle) * cos(altitude)),
         (float)sin(altitude)},
        .steepness = sunk ? -steepness : steepness,
        .unnormalized = settings->part.shadows && straddles_edge(effect),
        .gloss = effect->contour,
    };
    kernels->shade(field, &lighting);
    kernels->blur(field, &drawing->spare, settings->second_blur);
    /* What is lit more than flat ground is a highlight, and what is lit less a shadow. */
    float flat = lighting.light[2];
    float gain = settings->part.shadows ? -1 / MAX(flat, 1e-3F) : 1 / MAX(1 - flat, 1e-3F);
    kernels->ramp(field, gain, -flat * gain);
}

static ScuColor color_of(const ScuEffectPart *part)
{
    return part->as_mask   ? (ScuColor){.a = 1}
           : part->shadows ? part->effect->shadow_color
                           : part->effect->color;
}

static bool is_overlay(const ScuEffect *effect)
{
    return effect->kind >= SCU_EFFECT_PATTERN_OVERLAY && effect->kind <= SCU_EFFECT_COLOR_OVERLAY;
}

static bool is_filled(const ScuEffectPart *part)
{
    return part->effect->fill && part->effect->kind != SCU_EFFECT_BEVEL && !part->as_mask;
}

static bool is_knocked_out(const ScuEffectPart *part)
{
    return part->outside && part->effect->knocked_out;
}

static void draw_part(const void *data, const ScuNeighborhood *source, ScuPixels *pixels)
{
    const Settings *settings = data;
    const ScuEffectPart *part = &settings->part;
    const ScuEffect *effect = part->effect;
    if (is_filled(part)) {
        const ScuFillKernels *fills = SCU_KERNELS(scu_fill_kernels);
        (settings->fill.kind == SCU_FILL_PATTERN ? fills->pattern : fills->gradient)(
            pixels, source->pos, &settings->fill);
    }
    if (is_overlay(effect))
        return;
    Drawing drawing = start_drawing(settings, source);
    if (effect->kind == SCU_EFFECT_OUTLINE)
        draw_outline(&drawing);
    else if (effect->kind == SCU_EFFECT_SATIN)
        draw_satin(&drawing);
    else if (effect->kind == SCU_EFFECT_BEVEL)
        draw_bevel(&drawing);
    else
        draw_soft(&drawing);

    bool is_outer_slope =
        effect->kind == SCU_EFFECT_BEVEL && part->outside && (effect->contour || effect->fill);
    ScuInk ink = {.gradient = part->as_mask ? NULL : effect->gradient,
                  .keeps_colors = is_filled(part),
                  .positions = &drawing.other,
                  .weights = is_outer_slope ? &drawing.weights : NULL,
                  .noise = (float)effect->noise,
                  .knocked_out = is_knocked_out(part),
                  .hidden = (float)part->hidden};
    scu_pixel_to_floats(scu_pixel_from_color(color_of(part)), ink.color);
    drawing.kernels->ink(pixels, &drawing.field, source, &ink);
}

static bool part_is_flat(const void *data, ScuAlphaKind own, ScuAlphaKind around, ScuPixel *flat)
{
    const ScuEffectPart *part = &((const Settings *)data)->part;
    const ScuEffect *effect = part->effect;
    if (part->outside ? own == SCU_ALPHA_OPAQUE && is_knocked_out(part) : own == SCU_ALPHA_EMPTY)
        return true;
    if (!is_overlay(effect)) {
        if (around == SCU_ALPHA_MIXED || effect->contour)
            return false;
        if (effect->kind == SCU_EFFECT_BEVEL)
            return !effect->fill;
        bool is_among_source = (around == SCU_ALPHA_OPAQUE) == part->outside;
        if (effect->kind == SCU_EFFECT_SATIN ? !effect->invert
                                             : is_among_source == effect->from_center)
            return true;
    }
    *flat = scu_pixel_from_color(color_of(part));
    return !is_filled(part) && !effect->gradient && effect->noise == 0 &&
           (!is_knocked_out(part) || own == SCU_ALPHA_EMPTY);
}

static void settings_free(void *data)
{
    Settings *settings = data;
    scu_effects_unref(settings->owner);
    g_free(settings);
}

/* Photoshop blurs with at least 2, unless the size is 0. */
static int blur_for(double size)
{
    return size > 0 ? MAX((int)lround(size), 2) : 0;
}

static void measure(Settings *settings)
{
    const ScuEffect *effect = settings->part.effect;
    double angle = effect->angle * G_PI / 180;
    /* A half, as at the usual 120 degrees, must go away from 0 though the cosine falls short. */
    double distance = effect->distance * (1 + 1e-9);
    settings->dx = (int)lround(distance * cos(angle));
    settings->dy = (int)lround(-distance * sin(angle));
    if (effect->kind == SCU_EFFECT_OUTLINE) {
        settings->dilation = (int)ceil(width_on_each_side(effect));
    } else if (effect->kind == SCU_EFFECT_BEVEL) {
        bool smooth = effect->technique == SCU_BEVEL_SMOOTH;
        settings->dilation = smooth ? 0 : bevel_width(effect);
        settings->blur = smooth ? blur_for(bevel_width(effect))
                                : 2 * (effect->technique == SCU_BEVEL_CHISEL_SOFT);
        settings->second_blur = blur_for(effect->soften);
    } else {
        settings->dilation = (int)lround(effect->size * (effect->precise ? 1 : effect->spread));
        settings->blur = effect->precise ? 0 : blur_for(effect->size) - settings->dilation;
    }
}

bool scu_effect_needs_bounds(const ScuEffect *effect)
{
    return effect->fill && effect->fill->kind == SCU_FILL_GRADIENT && effect->box[2] <= 0;
}

static void place_gradient(ScuFill *fill, const ScuEffect *effect, ScuRect bounds)
{
    if (effect->kind == SCU_EFFECT_OUTLINE && effect->position != SCU_OUTLINE_INSIDE)
        bounds = scu_rect_grow(bounds, MAX((int)width_on_each_side(effect) - 1, 0));
    const double paint[] = {bounds.x, bounds.y, bounds.width, bounds.height};
    fill->shape = effect->shape;
    scu_fill_span_box(fill, scu_effect_needs_bounds(effect) ? paint : effect->box, effect->angle,
                      effect->scale, effect->offset);
}

ScuDerivation scu_effect_derivation(const ScuEffects *effects, ScuEffectPart part)
{
    static const ScuDerivationKind kind = {part_is_flat, draw_part, settings_free};
    Settings *settings = g_new(Settings, 1);
    *settings = (Settings){scu_effects_ref(effects), part};
    measure(settings);
    if (part.effect->fill)
        settings->fill = *part.effect->fill;
    if (settings->fill.kind == SCU_FILL_GRADIENT)
        place_gradient(&settings->fill, part.effect, part.bounds);
    const int64_t values[] = {
        part.outside,  part.shadows,  part.as_mask,      llround(part.hidden * UINT32_MAX),
        part.bounds.x, part.bounds.y, part.bounds.width, part.bounds.height};
    uint64_t signature = part.effect->signature;
    for (size_t i = 0; i < G_N_ELEMENTS(values); i++)
        signature = scu_mix(signature, (uint64_t)values[i]);
    ScuDerivation derivation = {&kind,        settings,    signature, margin_of(settings),
                                settings->dx, settings->dy};
    if (part.effect->kind == SCU_EFFECT_SATIN) {
        derivation.reach += MAX(abs(settings->dx), abs(settings->dy));
        derivation.offset_x = derivation.offset_y = 0;
    }
    return derivation;
}

/* The shape itself */

static void draw_opaque_colors(G_GNUC_UNUSED const void *settings, const ScuNeighborhood *source,
                               ScuPixels *pixels)
{
    SCU_KERNELS(scu_field_kernels)->unpremultiply(pixels, source->own);
}

ScuDerivation scu_opaque_colors_derivation(void)
{
    static const ScuDerivationKind kind = {.draw = draw_opaque_colors};
    return (ScuDerivation){&kind, .signature = 1};
}
