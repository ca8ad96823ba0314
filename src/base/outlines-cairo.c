/* Each thread fills a band of rows. Cairo's antialiasing of a row depends on every edge in it and
 * on whether the path is all rectangles, so a band takes whole groups, and then the pixels do not
 * depend on the number of bands. */
#include "base/outlines-cairo.h"

#include "base/parallel.h"

enum { LEAST_ROWS = 64, BANDS_A_THREAD = 2 };

typedef struct {
    const GArray *outlines, *groups;
    uint8_t *coverage;
    int width, height, stride, band_count;
    _Atomic cairo_status_t failure;
} Filling;

static void fill_group(cairo_t *cairo, const GArray *outlines, const ScuPathGroup *group, int top)
{
    for (guint i = group->first; i < group->end; i++) {
        const ScuPlacedPath *outline = &g_array_index(outlines, ScuPlacedPath, i);
        cairo_set_matrix(cairo,
                         &(cairo_matrix_t){1, 0, 0, 1, outline->origin.x, outline->origin.y - top});
        cairo_append_path(cairo, outline->path);
    }
    cairo_fill(cairo);
}

static void fill_band(void *context, size_t band)
{
    Filling *filling = context;
    int top = filling->height * (int)band / filling->band_count;
    int bottom = filling->height * ((int)band + 1) / filling->band_count;
    ScuRect rows = {0, top, filling->width, bottom - top};
    g_autoptr(cairo_surface_t) surface = cairo_image_surface_create_for_data(
        filling->coverage + (size_t)top * filling->stride, CAIRO_FORMAT_A8, rows.width, rows.height,
        filling->stride);
    g_autoptr(cairo_t) cairo = cairo_create(surface);
    for (guint i = 0; i < filling->groups->len; i++) {
        const ScuPathGroup *group = &g_array_index(filling->groups, ScuPathGroup, i);
        if (!scu_rect_is_empty(scu_rect_intersect(group->reach, rows)))
            fill_group(cairo, filling->outlines, group, top);
    }
    cairo_surface_flush(surface);
    if (cairo_status(cairo) != CAIRO_STATUS_SUCCESS)
        filling->failure = cairo_status(cairo);
}

cairo_status_t scu_outlines_fill(const GArray *outlines, const GArray *groups,
                                 cairo_surface_t *surface)
{
    cairo_surface_flush(surface);
    int height = cairo_image_surface_get_height(surface), threads = scu_thread_count();
    Filling filling = {outlines,
                       groups,
                       cairo_image_surface_get_data(surface),
                       cairo_image_surface_get_width(surface),
                       height,
                       cairo_image_surface_get_stride(surface),
                       threads > 1 ? MIN(height / LEAST_ROWS, BANDS_A_THREAD * threads) : 1,
                       CAIRO_STATUS_SUCCESS};
    filling.band_count = MAX(filling.band_count, 1);
    scu_parallel_for(filling.band_count, fill_band, &filling);
    cairo_surface_mark_dirty(surface);
    return filling.failure;
}
