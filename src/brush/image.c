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
    g_bytes_unref(image->pixels);
    g_free(image);
}
