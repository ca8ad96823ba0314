#include "canvas/cells.h"

#include "canvas/image-node.h"

/* In widget pixels. */
enum { CELL_SIDE = 128 };

struct StudioCells {
    ScuScreen *screen;
    GPtrArray *nodes; /* row by row */
    int width, height, scale;
};

StudioCells *studio_cells_new(void)
{
    StudioCells *cells = g_new0(StudioCells, 1);
    cells->screen = scu_screen_new();
    cells->nodes = g_ptr_array_new_with_free_func((GDestroyNotify)gsk_render_node_unref);
    return cells;
}

void studio_cells_free(StudioCells *cells)
{
    scu_screen_free(cells->screen);
    g_ptr_array_unref(cells->nodes);
    g_free(cells);
}

static GskRenderNode *make_node(const StudioCells *cells, const uint32_t *pixels, GdkRectangle cell)
{
    cairo_surface_t *image =
        cairo_image_surface_create(CAIRO_FORMAT_RGB24, cell.width, cell.height);
    for (int y = 0; y < cell.height; y++)
        memcpy(cairo_image_surface_get_data(image) +
                   (size_t)y * cairo_image_surface_get_stride(image),
               pixels + (size_t)(cell.y + y) * cells->width + cell.x, cell.width * sizeof *pixels);
    cairo_surface_mark_dirty(image);
    float scale = cells->scale;
    cairo_surface_set_device_scale(image, scale, scale);
    return studio_image_node(image, GRAPHENE_RECT_INIT(cell.x / scale, cell.y / scale,
                                                       cell.width / scale, cell.height / scale));
}

void studio_cells_draw(StudioCells *cells, GtkSnapshot *snapshot, ScuFrame *frame,
                       const ScuView *view, const ScuScreenStyle *style, int scale)
{
    if (view->width != cells->width || view->height != cells->height || scale != cells->scale) {
        g_ptr_array_set_size(cells->nodes, 0);
        cells->width = view->width;
        cells->height = view->height;
        cells->scale = scale;
    }
    ScuRect drawn;
    const uint32_t *pixels = scu_screen_draw(cells->screen, frame, view, style, &drawn);
    GdkRectangle changed = {drawn.x, drawn.y, drawn.width, drawn.height};

    int side = CELL_SIDE * cells->scale;
    guint index = 0;
    for (int y = 0; y < cells->height; y += side) {
        for (int x = 0; x < cells->width; x += side, index++) {
            GdkRectangle cell = {x, y, MIN(side, cells->width - x), MIN(side, cells->height - y)};
            if (index == cells->nodes->len) {
                g_ptr_array_add(cells->nodes, make_node(cells, pixels, cell));
            } else if (gdk_rectangle_intersect(&cell, &changed, NULL)) {
                gsk_render_node_unref(cells->nodes->pdata[index]);
                cells->nodes->pdata[index] = make_node(cells, pixels, cell);
            }
            gtk_snapshot_append_node(snapshot, cells->nodes->pdata[index]);
        }
    }
}
