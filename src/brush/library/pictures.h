/* Tips and grains from picture files. */
#pragma once

#include "brush/brush.h"
#include "formats/image.h"

/* A picture in any format that can be opened, as straight RGBA. */
ScuBrushImage *scu_brush_image_decode(GBytes *bytes, GError **error);
ScuBrushImage *scu_brush_image_read(const char *path, GError **error);
ScuBrushImage *scu_brush_image_from(const ScuImage *image, GError **error);

/* A new brush whose tip is the shape of some paint, or the paint itself. With no brush to start
 * from, it stamps that at its own size, one stamp beside the next. */
ScuBrush *scu_brush_with_stamp(const ScuBrush *brush, ScuBrushImage *rgba, bool keeps_colors);

/* One channel from RGBA: how light it is over black, or if inverted, how dark. */
ScuBrushImage *scu_brush_image_lightness(const ScuBrushImage *rgba, bool inverted);

static inline uint8_t scu_luminance8(const uint8_t rgb[3])
{
    return (uint8_t)((30 * rgb[0] + 59 * rgb[1] + 11 * rgb[2] + 50) / 100);
}
