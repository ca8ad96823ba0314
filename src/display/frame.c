#include "display/frame.h"

#include <string.h>

void scu_frame_image_init(ScuFrameImage *image, int shift, ScuRect rect)
{
    size_t count = scu_rect_area(rect);
    *image = (ScuFrameImage){shift, rect, g_new0(ScuScreenTile *, count), g_new0(uint64_t, count)};
}

static void image_clear(ScuFrameImage *image)
{
    for (size_t i = 0; i < scu_rect_area(image->rect); i++)
        scu_screen_tile_unref(image->tiles[i]);
    g_free(image->tiles);
    g_free(image->sources);
}

static bool image_equal(const ScuFrameImage *a, const ScuFrameImage *b)
{
    size_t count = scu_rect_area(a->rect);
    return a->shift == b->shift && scu_rect_equal(a->rect, b->rect) &&
           (count == 0 || memcmp(a->tiles, b->tiles, count * sizeof *a->tiles) == 0);
}

ScuFrame *scu_frame_new(void)
{
    ScuFrame *frame = g_new0(ScuFrame, 1);
    g_atomic_ref_count_init(&frame->references);
    return frame;
}

ScuFrame *scu_frame_ref(ScuFrame *frame)
{
    g_atomic_ref_count_inc(&frame->references);
    return frame;
}

void scu_frame_unref(ScuFrame *frame)
{
    if (!g_atomic_ref_count_dec(&frame->references))
        return;
    image_clear(&frame->detail);
    image_clear(&frame->overview);
    scu_tile_map_unref(frame->selection);
    g_free(frame);
}

bool scu_frame_equal(const ScuFrame *a, const ScuFrame *b)
{
    return a->width == b->width && a->height == b->height && a->complete == b->complete &&
           a->has_selection == b->has_selection && a->selection == b->selection &&
           a->selection_shift == b->selection_shift && image_equal(&a->detail, &b->detail) &&
           image_equal(&a->overview, &b->overview);
}

bool scu_frame_is_complete(const ScuFrame *frame)
{
    return frame->complete;
}

bool scu_frame_has_selection(const ScuFrame *frame)
{
    return frame->has_selection;
}
