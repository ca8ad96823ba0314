#include "display/watching.h"

ScuFrame *settled_frame(ScuDisplay *display, ScuPainting *painting, const ScuView *view)
{
    for (;;) {
        g_autoptr(GError) error = NULL;
        ScuFrame *frame = scu_display_update(display, painting, view, &error);
        g_assert_no_error(error);
        if (scu_frame_is_complete(frame))
            return frame;
        scu_frame_unref(frame);
    }
}

uint32_t *draw_frame(ScuFrame *frame, const ScuView *view, const ScuScreenStyle *style)
{
    g_autoptr(ScuScreen) screen = scu_screen_new();
    return g_memdup2(scu_screen_draw(screen, frame, view, style, NULL),
                     sizeof(uint32_t) * view->width * view->height);
}

uint32_t *draw_afresh(ScuPainting *painting, const ScuView *view)
{
    g_autoptr(ScuDisplay) display = scu_display_new(&(ScuDisplayOptions){SCU_BACKEND_CPU});
    g_autoptr(ScuFrame) frame = settled_frame(display, painting, view);
    ScuScreenStyle style = scu_screen_default_style();
    return draw_frame(frame, view, &style);
}

ScuView corner_view(int width, int height, double zoom)
{
    return (ScuView){width, height, width / zoom / 2, height / zoom / 2, zoom};
}

void put_tile(ScuPainting *painting, ScuTilePos pos, ScuTile *taken)
{
    ScuDocument *draft = scu_document_copy(scu_painting_document(painting));
    ScuLayer *layer = scu_document_edit_layer(draft, draft->active);
    scu_tile_map_set(draft->mask_active || layer->children ? &layer->mask : &layer->pixels, pos,
                     taken);
    scu_painting_commit(painting, draft, "stroke");
}

void select_rect(ScuPainting *painting, ScuRect pixels)
{
    ScuDocument *draft = scu_document_copy(scu_painting_document(painting));
    draft->has_selection = true;
    scu_tile_map_replace(&draft->selection, NULL);
    ScuRect tiles = scu_tiles_touching(pixels);
    for (size_t i = 0; i < scu_rect_area(tiles); i++) {
        ScuTilePos pos = scu_nth_tile(tiles, i);
        ScuRect part = scu_part_of_tile(pos, pixels);
        ScuCoverage coverage = {0};
        for (int y = part.y; y < scu_rect_bottom(part); y++)
            memset(&coverage.value[y * SCU_TILE_SIDE + part.x], UINT8_MAX, part.width);
        scu_tile_map_set(&draft->selection, pos, scu_coverage_tile_new(&coverage));
    }
    scu_painting_commit(painting, draft, "select.rect");
}

void wander(ScuPainting *painting, ScuView *view, int step)
{
    const ScuCanvas *canvas = scu_document_canvas(scu_painting_document(painting));
    int x = (int)view->center_x;
    int y = (int)view->center_y;
    switch (step % 6) {
    case 0:
        view->center_x = g_test_rand_double_range(0, canvas->width);
        view->center_y = g_test_rand_double_range(0, canvas->height);
        break;
    case 1:
        view->zoom = exp2(g_test_rand_double_range(-3, 4));
        break;
    case 2:
        scu_view_rotate_at(view, g_test_rand_double(), 0, 0);
        scu_view_mirror(view);
        break;
    case 3:
        select_rect(painting,
                    (ScuRect){x, y, g_test_rand_int_range(1, 200), g_test_rand_int_range(1, 200)});
        break;
    default:
        put_tile(painting, scu_tile_at(x, y), picture_noise_tile(g_test_rand_int()));
    }
}

int pixel_difference(uint32_t a, uint32_t b)
{
    int greatest = 0;
    for (; a != b; a >>= 8, b >>= 8)
        greatest = MAX(greatest, abs((int)(a & 0xff) - (int)(b & 0xff)));
    return greatest;
}

int window_difference(const uint32_t *a, const uint32_t *b, const ScuView *view)
{
    int greatest = 0;
    for (int i = 0; i < view->width * view->height; i++)
        greatest = MAX(greatest, pixel_difference(a[i], b[i]));
    return greatest;
}
