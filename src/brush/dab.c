#include "brush/dab.h"

static ScuOutline outline_of(ScuEllipse ellipse)
{
    if (ellipse.along == ellipse.across)
        return (ScuOutline){ellipse.along, ellipse.along, .half_thickness = ellipse.along};
    float along2 = ellipse.along * ellipse.along, across2 = ellipse.across * ellipse.across;
    float cos2 = ellipse.cos * ellipse.cos, sin2 = ellipse.sin * ellipse.sin;
    float width2 = along2 * cos2 + across2 * sin2;
    float skew = (along2 - across2) * ellipse.cos * ellipse.sin;
    float half_width = sqrtf(width2), half_height = sqrtf(along2 * sin2 + across2 * cos2);
    return (ScuOutline){half_width, half_height, .slope = skew / width2,
                        .half_thickness = ellipse.along * ellipse.across / half_width,
                        .lowest_x = skew / half_height};
}

/* The pixels whose centres are that near. */
static ScuRect bounds_of(float x, float y, float half_width, float half_height)
{
    return scu_rect_from_edges((int)lrintf(x - half_width), (int)lrintf(y - half_height),
                               (int)lrintf(x + half_width), (int)lrintf(y + half_height));
}

ScuFootprint scu_round_footprint(float x, float y, ScuEllipse ellipse, float hardness,
                                 bool antialiased)
{
    const float finest_plain_radius = 3;
    bool fine = antialiased && ellipse.along < finest_plain_radius;
    /* An antialiased dab reaches every pixel that it touches. */
    float margin = fine ? 0.5F : 0;
    ScuOutline outline = outline_of(ellipse);
    ScuRect bounds = bounds_of(x, y, outline.half_width + margin, outline.half_height + margin);
    return (ScuFootprint){
        fine ? SCU_DAB_FINE : SCU_DAB_ROUND, x, y, bounds, outline, ellipse, hardness};
}

/* How far filtering spreads a tip, in pixels, along an axis of a placement. */
static float blur_of(float step_x, float step_y, float scale)
{
    float texel = 1 / sqrtf(step_x * step_x + step_y * step_y);
    return (texel > 1.5F * fabsf(scale) ? 2.2F : 0.75F) * texel;
}

ScuFootprint scu_tip_footprint(float x, float y, ScuBrushImage *tip, const ScuPose *pose)
{
    ScuTexelMap placement = scu_image_place(tip, false, pose);
    float reach = scu_image_reach(tip) / 2;
    ScuEllipse ellipse = {reach * (float)tip->width * fabsf(pose->scale_x),
                          reach * (float)tip->height * fabsf(pose->scale_y), pose->cos, pose->sin};
    ellipse.along += blur_of(placement.u_x, placement.u_y, pose->scale_x);
    ellipse.across += blur_of(placement.v_x, placement.v_y, pose->scale_y);
    ScuOutline outline = outline_of(ellipse);
    return (ScuFootprint){SCU_DAB_TIP, x,
                          y,           bounds_of(x, y, outline.half_width, outline.half_height),
                          outline,     .tip = placement};
}

ScuTextureCurve scu_texture_curve(ScuTextureMode mode, double depth, double softness)
{
    depth = CLAMP(depth, 0, 1);
    if (mode == SCU_TEXTURE_HEIGHT || mode == SCU_TEXTURE_SCREEN)
        return (ScuTextureCurve){
            {(float)(1 / softness), (float)(1 - depth * (1 + softness) / softness)},
            .hardens = mode == SCU_TEXTURE_SCREEN};
    return (ScuTextureCurve){{(float)depth, (float)(1 - depth)}, mode == SCU_TEXTURE_SUBTRACT};
}

ScuTextureCurve scu_grain_curve(const ScuBrushSettings *settings, double pressure, double tilt)
{
    double depth = settings->grain_depth * (1 - settings->grain_pressure * pressure) +
                   settings->grain_tilt * tilt;
    return scu_texture_curve(settings->grain_mode, depth, settings->grain_softness);
}

ScuRamp scu_grain_contrast(const ScuBrushSettings *settings)
{
    double gain = settings->grain_invert ? -settings->grain_contrast : settings->grain_contrast;
    return (ScuRamp){(float)gain, (float)(0.5 - 0.5 * gain + settings->grain_brightness)};
}

ScuGrain scu_grain_place(const ScuBrush *brush, const ScuPose *pose)
{
    return (ScuGrain){scu_image_place(brush->grain, true, pose),
                      scu_grain_contrast(&brush->settings)};
}
