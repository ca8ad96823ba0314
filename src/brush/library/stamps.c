/* A brush whose tip is a piece of a painting. */
#include "brush/library/edit.h"
#include "brush/library/pictures.h"

/* Dark paint stamps fully, and paper not at all, whether that is white or only pale. Paint of one
 * tone, even white, stamps as far as it covers. */
static ScuBrushImage *shape_of(const ScuBrushImage *rgba)
{
    enum { LEAST_ALPHA = 64, LEAST_CONTRAST = 48, DARKEST_PAPER = 200 };
    size_t area = (size_t)rgba->width * rgba->height;
    const uint8_t *pixels = g_bytes_get_data(rgba->pixels, NULL);
    int darkest = 255, lightest = 0;
    for (const uint8_t *pixel = pixels; pixel < pixels + 4 * area; pixel += 4) {
        if (pixel[3] >= LEAST_ALPHA) {
            darkest = MIN(darkest, scu_luminance8(pixel));
            lightest = MAX(lightest, scu_luminance8(pixel));
        }
    }
    bool has_one_tone = lightest - darkest < LEAST_CONTRAST;
    int paper = lightest >= DARKEST_PAPER ? lightest : 255;
    uint8_t *shape = g_malloc(area);
    for (size_t i = 0; i < area; i++, pixels += 4) {
        int tone = CLAMP(scu_luminance8(pixels), darkest, paper);
        shape[i] = has_one_tone ? pixels[3] : pixels[3] * (paper - tone) / (paper - darkest);
    }
    return scu_brush_image_new(rgba->width, rgba->height, 1, g_bytes_new_take(shape, area));
}

/* Without its empty margins. */
static ScuBrushImage *trimmed(ScuBrushImage *shape)
{
    const uint8_t *coverage = g_bytes_get_data(shape->pixels, NULL);
    int left = shape->width, top = shape->height, right = 0, bottom = 0;
    for (int y = 0; y < shape->height; y++) {
        for (int x = 0; x < shape->width; x++) {
            if (*coverage++ > 0) {
                left = MIN(left, x);
                right = MAX(right, x + 1);
                top = MIN(top, y);
                bottom = y + 1;
            }
        }
    }
    return right > 0 ? scu_brush_image_crop(shape, scu_rect_from_edges(left, top, right, bottom))
                     : scu_brush_image_ref(shape);
}

ScuBrush *scu_brush_with_stamp(const ScuBrush *brush, ScuBrushImage *rgba, bool keeps_colors)
{
    g_autoptr(ScuBrushImage) shape = keeps_colors ? NULL : shape_of(rgba);
    ScuBrushImage *tip = shape ? trimmed(shape) : scu_brush_image_ref(rgba);
    ScuBrush *changed = brush ? scu_brush_copy(brush) : scu_brush_new_plain(NULL);
    g_ptr_array_set_size(changed->tips, 0);
    g_ptr_array_add(changed->tips, tip);
    changed->settings.relief = 0;
    if (!brush) {
        scu_brush_set_radius(changed, MAX(tip->width, tip->height) / 2.0);
        scu_brush_set_spacing(changed, 1);
    }
    return changed;
}
