#include "brush/dab.h"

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
    ScuOutline outline = scu_outline_of(ellipse);
    return (ScuFootprint){SCU_DAB_TIP, x,
                          y,           scu_bounds_of(x, y, outline.half_width, outline.half_height),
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
