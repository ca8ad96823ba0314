#include "interact/brushes/brushes.h"

typedef struct {
    ScuBrush *brush;
    char *name;
} Sample;

static GBytes *draw(void *data, int *width, int *height, G_GNUC_UNUSED ScuProgress *progress,
                    GError **error)
{
    const ScuColor chalk = {0.93, 0.93, 0.94, 1};
    Sample *self = data;
    g_autoptr(ScuBrush) brush =
        self->brush ? scu_brush_ref(self->brush) : scu_brush_find(self->name, error);
    GBytes *premultiplied = brush ? scu_brush_preview(brush, *width, *height, chalk, error) : NULL;
    if (!premultiplied)
        return NULL;
    gsize size = 0;
    uint8_t *rgba = g_bytes_unref_to_data(premultiplied, &size);
    for (uint8_t *pixel = rgba; pixel < rgba + size; pixel += 4) {
        for (int channel = 0; pixel[3] > 0 && channel < 3; channel++)
            pixel[channel] = (pixel[channel] * 255 + pixel[3] / 2) / pixel[3];
    }
    return g_bytes_new_take(rgba, size);
}

static void free_sample(void *data)
{
    Sample *self = data;
    g_clear_pointer(&self->brush, scu_brush_unref);
    g_free(self->name);
    g_free(self);
}

ScuThumbnail scu_brush_thumbnail(ScuBrush *brush, const char *name)
{
    return (ScuThumbnail){draw, g_memdup2(&(Sample){brush, g_strdup(name)}, sizeof(Sample)),
                          free_sample};
}
