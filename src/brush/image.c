#include "brush/image.h"

#include "brush/mipmap.h"

ScuBrushImage *scu_brush_image_new(int width, int height, int channels, GBytes *taken)
{
    g_assert(g_bytes_get_size(taken) == (size_t)width * height * channels);
    ScuBrushImage *image = g_new(ScuBrushImage, 1);
    *image = (ScuBrushImage){.width = width, .height = height, .channels = channels, taken};
    g_atomic_ref_count_init(&image->references);
    return image;
}

ScuBrushImage *scu_brush_image_crop(const ScuBrushImage *image, ScuRect part)
{
    size_t row = (size_t)part.width * image->channels;
    const uint8_t *from = g_bytes_get_data(image->pixels, NULL);
    uint8_t *to = g_malloc(row * part.height);
    for (int y = 0; y < part.height; y++)
        memcpy(to + y * row,
               from + ((size_t)(part.y + y) * image->width + part.x) * image->channels, row);
    return scu_brush_image_new(part.width, part.height, image->channels,
                               g_bytes_new_take(to, row * part.height));
}

ScuBrushImage *scu_brush_image_ref(ScuBrushImage *image)
{
    g_atomic_ref_count_inc(&image->references);
    return image;
}

void scu_brush_image_unref(ScuBrushImage *image)
{
    if (!image || !g_atomic_ref_count_dec(&image->references))
        return;
    for (size_t i = 0; i < G_N_ELEMENTS(image->mipmaps); i++)
        scu_mipmap_free(image->mipmaps[i]);
    g_free(image->traits);
    g_bytes_unref(image->pixels);
    g_free(image);
}
