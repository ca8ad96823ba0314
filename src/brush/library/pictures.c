#include "brush/library/pictures.h"

#include "base/error.h"
#include "brush/library/edit.h"
#include "exchange/table.h"
#include "formats/png.h"

static bool check_size(ScuRect rect, GError **error)
{
    return MAX(rect.width, rect.height) <= SCU_MAX_BRUSH_IMAGE_SIDE ||
           scu_fail(error, SCU_ERROR_LIMIT, "The picture is more than %d pixels across",
                    SCU_MAX_BRUSH_IMAGE_SIDE);
}

ScuBrushImage *scu_brush_image_from(const ScuImage *image, GError **error)
{
    if (!check_size(image->rect, error))
        return NULL;
    void *pixels =
        scu_picture_pixels(&(ScuPicture){.rect = image->rect, .tiles = image->tiles}, 8, error);
    if (!pixels)
        return NULL;
    return scu_brush_image_new(image->rect.width, image->rect.height, 4,
                               g_bytes_new_take(pixels, 4 * scu_rect_area(image->rect)));
}

ScuBrushImage *scu_brush_image_decode(GBytes *bytes, GError **error)
{
    ScuRect rect;
    if (scu_png_measure(bytes, &rect, NULL) && !check_size(rect, error))
        return NULL;
    g_autoptr(ScuImage) image = scu_image_decode(bytes, NULL, error);
    return image ? scu_brush_image_from(image, error) : NULL;
}

ScuBrushImage *scu_brush_image_read(const char *path, GError **error)
{
    g_autoptr(GBytes) bytes = scu_file_read(path, error);
    ScuBrushImage *rgba = bytes ? scu_brush_image_decode(bytes, error) : NULL;
    if (bytes && !rgba)
        scu_name_file_in_error(error, path, bytes, SCU_FILE_PICTURE);
    return rgba;
}

typedef enum { FROM_LIGHTNESS, FROM_DARKNESS, FROM_ALPHA } Source;

static ScuBrushImage *one_channel(const ScuBrushImage *rgba, Source source)
{
    size_t area = (size_t)rgba->width * rgba->height;
    const uint8_t *from = g_bytes_get_data(rgba->pixels, NULL);
    uint8_t *to = g_malloc(area);
    for (size_t i = 0; i < area; i++, from += 4) {
        int lightness = (scu_luminance8(from) * from[3] + 127) / 255;
        to[i] = source == FROM_ALPHA      ? from[3]
                : source == FROM_DARKNESS ? 255 - lightness
                                          : lightness;
    }
    return scu_brush_image_new(rgba->width, rgba->height, 1, g_bytes_new_take(to, area));
}

ScuBrushImage *scu_brush_image_lightness(const ScuBrushImage *rgba, bool inverted)
{
    return one_channel(rgba, inverted ? FROM_DARKNESS : FROM_LIGHTNESS);
}

/* What stands on transparency is a colour tip, or if it is grey a plain one. An opaque picture's
 * corners tell whether it is ink on paper or light on black. */
static ScuBrushImage *tip_from(ScuBrushImage *rgba)
{
    size_t size;
    const uint8_t *pixels = g_bytes_get_data(rgba->pixels, &size);
    bool is_opaque = true, is_grey = true;
    for (const uint8_t *pixel = pixels; pixel < pixels + size; pixel += 4) {
        is_opaque &= pixel[3] == 255;
        is_grey &= pixel[3] < 16 || abs(pixel[0] - pixel[1]) + abs(pixel[1] - pixel[2]) < 8;
    }
    if (!is_opaque)
        return is_grey ? one_channel(rgba, FROM_ALPHA) : scu_brush_image_ref(rgba);
    size_t row = 4 * (size_t)rgba->width;
    int corners = scu_luminance8(pixels) + scu_luminance8(pixels + row - 4) +
                  scu_luminance8(pixels + size - row) + scu_luminance8(pixels + size - 4);
    return scu_brush_image_lightness(rgba, corners > 2 * 255);
}

ScuBrush *scu_brush_with_picture(const ScuBrush *brush, ScuBrushPart part, const char *path,
                                 GError **error)
{
    g_autoptr(ScuBrushImage) rgba = path ? scu_brush_image_read(path, error) : NULL;
    if (path && !rgba)
        return NULL;

    ScuBrush *changed = scu_brush_copy(brush);
    ScuBrush *tipped = changed;
    if (part == SCU_BRUSH_GRAIN) {
        g_clear_pointer(&changed->grain, scu_brush_image_unref);
        changed->grain = rgba ? scu_brush_image_lightness(rgba, false) : NULL;
        changed->settings.paper = changed->settings.grain_repeats = false;
        return changed;
    }
    if (part == SCU_BRUSH_DUAL_TIP) {
        g_autoptr(ScuBrush) shared = g_steal_pointer(&changed->dual);
        if (!rgba)
            return changed;
        tipped = changed->dual = shared ? scu_brush_copy(shared) : scu_brush_new_plain(NULL);
        if (!shared) {
            scu_brush_set_radius(tipped, scu_brush_radius(brush));
            scu_brush_set_spacing(tipped, 0.5);
        }
    }
    g_ptr_array_set_size(tipped->tips, 0);
    if (rgba)
        g_ptr_array_add(tipped->tips, tip_from(rgba));
    return changed;
}
