/* Pictures of a brush's tip and grain. Each is one stamp, so it is made as paint is. */
#include "base/error.h"
#include "brush/library/edit.h"
#include "brush/library/sample-canvas.h"

/* A plain brush that stamps once for a tap. */
static ScuBrush *single_stamp(void)
{
    ScuBrush *stamp = scu_brush_new_plain(NULL);
    scu_brush_set_spacing(stamp, 1);
    return stamp;
}

static ScuBrush *stamp_of_tip(const ScuBrush *brush, int side)
{
    bool has_bristles = brush->settings.bristles.enabled;
    ScuBrush *stamp = has_bristles ? scu_brush_copy(brush) : single_stamp();
    scu_brush_set_radius(stamp, side * 0.43);
    if (has_bristles) {
        stamp->settings.tool = SCU_TOOL_BRUSH;
        stamp->settings.bristles.load = MAX(stamp->settings.bristles.load, 1);
        return stamp;
    }
    if (brush->tips->len > 0)
        g_ptr_array_add(stamp->tips, scu_brush_image_ref(scu_brush_typical_tip(brush)));
    const MyPaintBrushSetting shaping[] = {MYPAINT_BRUSH_SETTING_HARDNESS,
                                           MYPAINT_BRUSH_SETTING_ELLIPTICAL_DAB_RATIO,
                                           MYPAINT_BRUSH_SETTING_ELLIPTICAL_DAB_ANGLE};
    for (size_t i = 0; i < G_N_ELEMENTS(shaping); i++)
        stamp->base[shaping[i]] = brush->base[shaping[i]];
    const ScuBrushSettings *own = &brush->settings;
    stamp->settings.angle = own->angle;
    stamp->settings.roundness = own->roundness;
    stamp->settings.relief = own->relief;
    stamp->settings.flip_x = own->flip_x == SCU_FLIP_ALWAYS ? own->flip_x : SCU_FLIP_NEVER;
    stamp->settings.flip_y = own->flip_y == SCU_FLIP_ALWAYS ? own->flip_y : SCU_FLIP_NEVER;
    return stamp;
}

static ScuBrush *stamp_of_grain(const ScuBrush *brush, int side)
{
    ScuBrush *stamp = single_stamp();
    scu_brush_set_radius(stamp, side);
    stamp->base[MYPAINT_BRUSH_SETTING_HARDNESS] = 1;
    stamp->grain = brush->grain ? scu_brush_image_ref(brush->grain) : NULL;
    const ScuBrushSettings *own = &brush->settings;
    stamp->settings.paper = own->paper;
    stamp->settings.grain_scale = own->grain_scale;
    stamp->settings.grain_contrast = own->grain_contrast;
    stamp->settings.grain_brightness = own->grain_brightness;
    stamp->settings.grain_invert = own->grain_invert;
    stamp->settings.grain_repeats = own->grain_repeats;
    return stamp;
}

GBytes *scu_brush_picture(const ScuBrush *brush, ScuBrushPart part, int side, ScuColor color,
                          GError **error)
{
    if (!scu_sample_check_size(side, side, error))
        return NULL;
    const ScuBrush *tipped = part == SCU_BRUSH_DUAL_TIP ? brush->dual : brush;
    size_t size = 4 * (size_t)side * side;
    if (!tipped || (part == SCU_BRUSH_GRAIN && !scu_brush_has_grain(brush)))
        return g_bytes_new_take(g_malloc0(size), size);

    g_autoptr(ScuBrush) stamp =
        part == SCU_BRUSH_GRAIN ? stamp_of_grain(brush, side) : stamp_of_tip(tipped, side);
    ScuStrokeOptions options = SCU_STROKE_DEFAULTS;
    options.brush = stamp;
    options.color = color;
    const ScuPenSample tap = {.x = side / 2.0, .y = side / 2.0, .pressure = 1};
    g_autoptr(ScuPainting) canvas = scu_sample_canvas_new(stamp, side, side, error);
    uint8_t *pixels = canvas && scu_sample_canvas_play(canvas, &options, &tap, 1, error)
                          ? scu_sample_canvas_pixels(canvas, error)
                          : NULL;
    return pixels ? g_bytes_new_take(pixels, size) : NULL;
}
