#include "interact/brushes/brushes.h"

#include "brush/brush.h"
#include "interact/brushes/stock-pictures.h"

static const ScuColor chalk = {0.93, 0.93, 0.94, 1};

typedef struct {
    ScuBrush *brush;
    char *name;
    ScuBrushPart part;
    int stock;
} Subject;

/* Takes premultiplied pixels, or NULL. */
static GBytes *straightened(GBytes *taken)
{
    if (!taken)
        return NULL;
    gsize size = 0;
    uint8_t *rgba = g_bytes_unref_to_data(taken, &size);
    for (uint8_t *pixel = rgba; pixel < rgba + size; pixel += 4) {
        for (int channel = 0; pixel[3] > 0 && channel < 3; channel++)
            pixel[channel] = (pixel[channel] * 255 + pixel[3] / 2) / pixel[3];
    }
    return g_bytes_new_take(rgba, size);
}

/* Its stamps can be told apart, so its tip says more of it than its stroke does. */
static bool is_stamp(const ScuBrush *brush)
{
    const double least_spacing = 0.22, least_radius = 5;
    return brush->tips->len > 0 && scu_brush_spacing(brush) >= least_spacing &&
           scu_brush_radius(brush) >= least_radius;
}

static GBytes *draw_tip_and_stroke(const ScuBrush *brush, int width, int height, GError **error)
{
    g_autoptr(GBytes) tip = scu_brush_picture(brush, SCU_BRUSH_TIP, height, chalk, error);
    g_autoptr(GBytes) stroke =
        tip ? scu_brush_preview(brush, width - height, height, chalk, error) : NULL;
    if (!stroke)
        return NULL;
    GByteArray *rows = g_byte_array_sized_new(4 * width * height);
    const uint8_t *left = g_bytes_get_data(tip, NULL), *right = g_bytes_get_data(stroke, NULL);
    for (int y = 0; y < height; y++) {
        g_byte_array_append(rows, left + 4 * y * height, 4 * height);
        g_byte_array_append(rows, right + 4 * y * (width - height), 4 * (width - height));
    }
    return g_byte_array_free_to_bytes(rows);
}

static GBytes *draw_stroke(void *data, int *width, int *height, G_GNUC_UNUSED ScuProgress *progress,
                           GError **error)
{
    Subject *self = data;
    g_autoptr(ScuBrush) brush =
        self->brush ? scu_brush_ref(self->brush) : scu_brush_find(self->name, error);
    if (!brush)
        return NULL;
    return straightened(self->name && is_stamp(brush) && *width >= 2 * *height
                            ? draw_tip_and_stroke(brush, *width, *height, error)
                            : scu_brush_preview(brush, *width, *height, chalk, error));
}

static GBytes *draw_part(void *data, int *width, int *height, G_GNUC_UNUSED ScuProgress *progress,
                         GError **error)
{
    Subject *self = data;
    g_autoptr(ScuBrush) brush = self->brush
                                    ? scu_brush_ref(self->brush)
                                    : scu_brush_with_stock_picture(NULL, self->part, self->stock);
    *width = *height = MIN(*width, *height);
    return straightened(scu_brush_picture(brush, self->part, *width, chalk, error));
}

static void free_subject(void *data)
{
    Subject *self = data;
    g_clear_pointer(&self->brush, scu_brush_unref);
    g_free(self->name);
    g_free(self);
}

ScuThumbnail scu_brush_thumbnail(ScuBrush *brush, const char *name)
{
    Subject subject = {brush, g_strdup(name)};
    return (ScuThumbnail){draw_stroke, g_memdup2(&subject, sizeof subject), free_subject};
}

ScuThumbnail scu_brush_part_thumbnail(ScuBrush *brush, ScuBrushPart part, int stock)
{
    Subject subject = {brush, .part = part, .stock = stock};
    return (ScuThumbnail){draw_part, g_memdup2(&subject, sizeof subject), free_subject};
}
