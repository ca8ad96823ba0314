#include "compose/window.h"

#include "compose/shrink.h"
#include "compose/window-kernels.h"

bool scu_quads_lay(const ScuQuads *quads, ScuTile *below, ScuTile **made, GError **error)
{
    const ScuPixels *pixels = scu_tile_pin(below, error);
    if (!pixels)
        return false;
    ScuDraft *draft = scu_draft_new();
    SCU_KERNELS(scu_window_kernels)->pack(scu_draft_write(draft), quads, below ? pixels : NULL);
    scu_tile_unpin(below);
    *made = scu_draft_freeze(draft);
    return true;
}

ScuTile *scu_tile_of_quad(ScuQuad quad, ScuTile *likely)
{
    ScuPixel pixel;
    for (int channel = 0; channel < SCU_CHANNELS; channel++)
        pixel.channel[channel] = (uint16_t)rintf(quad[channel]);
    ScuPixel other;
    bool same = scu_tile_is_uniform(likely, &other) && scu_pixel_equal(pixel, other);
    return same ? scu_tile_ref(likely) : scu_tile_new_uniform(pixel);
}

/* Sources */

/* The pixels of `edge` that a rectangle shows. */
static ScuRect clamped(ScuRect rect, ScuRect edge)
{
    if (scu_rect_is_empty(edge))
        return rect;
    int last_x = scu_rect_right(edge) - 1;
    int last_y = scu_rect_bottom(edge) - 1;
    return scu_rect_from_edges(CLAMP(rect.x, edge.x, last_x), CLAMP(rect.y, edge.y, last_y),
                               CLAMP(scu_rect_right(rect) - 1, edge.x, last_x) + 1,
                               CLAMP(scu_rect_bottom(rect) - 1, edge.y, last_y) + 1);
}

static bool uniform_at(const ScuSource *source, ScuTilePos pos, ScuQuad *value)
{
    if (source->float_map)
        return scu_float_map_is_uniform(source->float_map, pos, value);
    const ScuTile *tile = scu_tile_map_get(source->tiles, pos);
    if (source->is_coverage && scu_coverage_tile_is_full(tile)) {
        *value = (ScuQuad){0} + SCU_FIX15_ONE;
        return true;
    }
    ScuPixel pixel = {0};
    bool uniform = scu_tile_is_uniform(tile, &pixel);
    *value = scu_quad_of_pixel(pixel);
    return uniform;
}

static bool quads_equal(ScuQuad a, ScuQuad b)
{
    return a[SCU_R] == b[SCU_R] && a[SCU_G] == b[SCU_G] && a[SCU_B] == b[SCU_B] &&
           a[SCU_A] == b[SCU_A];
}

bool scu_source_is_uniform(const ScuSource *source, ScuRect rect, ScuQuad *value)
{
    enum { FEW_TILES = 16 };
    ScuRect tiles = scu_tiles_touching(clamped(rect, source->edge));
    if (!uniform_at(source, (ScuTilePos){tiles.x, tiles.y}, value))
        return false;
    if (!source->float_map && (*value)[SCU_A] == 0 && scu_rect_area(tiles) > FEW_TILES) {
        g_autoptr(GArray) entries = scu_tile_map_list(source->tiles, tiles);
        return entries->len == 0;
    }
    for (size_t i = 1; i < scu_rect_area(tiles); i++) {
        ScuQuad other;
        if (!uniform_at(source, scu_nth_tile(tiles, i), &other) || !quads_equal(other, *value))
            return false;
    }
    return true;
}

/* Windows */

static ptrdiff_t stride_for(ScuRect rect)
{
    /* An odd number of cache lines, so that a column does not crowd into a few of the cache's sets.
     */
    return (((ptrdiff_t)rect.width + SCU_WINDOW_SLACK + 3) & -4) | 4;
}

bool scu_window_fits(ScuRect rect)
{
    return stride_for(rect) * rect.height + 2 * SCU_WINDOW_SLACK <= SCU_WINDOW_CAPACITY;
}

/* Gives the place for the top left of `inner`, the part that is really read. */
static ScuQuad *open_window(ScuWindow *window, ScuRect rect, ScuRect inner)
{
    g_assert(scu_window_fits(rect));
    window->rect = rect;
    window->stride = stride_for(rect);
    /* The tiles' vectors then land on whole cache lines. */
    window->first = window->storage + SCU_WINDOW_SLACK + (rect.x & 3);
    return window->first + CLAMP(inner.y - rect.y, 0, rect.height - inner.height) * window->stride +
           CLAMP(inner.x - rect.x, 0, rect.width - inner.width);
}

static void fill(ScuQuad *to, ptrdiff_t count, ScuQuad value)
{
    for (ptrdiff_t i = 0; i < count; i++)
        to[i] = value;
}

static void repeat_edges(ScuWindow *window, const ScuQuad *inner_first, ScuRect inner)
{
    ScuRect rect = window->rect;
    if (rect.width == inner.width && rect.height == inner.height)
        return;
    ptrdiff_t top = (inner_first - window->first) / window->stride;
    ptrdiff_t left = (inner_first - window->first) % window->stride;
    ptrdiff_t right = left + inner.width;
    for (ptrdiff_t y = top; y < top + inner.height; y++) {
        ScuQuad *row = window->first + y * window->stride;
        fill(row, left, row[left]);
        fill(row + right, rect.width - right, row[right - 1]);
    }
    for (ptrdiff_t y = 0; y < rect.height; y++) {
        ptrdiff_t nearest = CLAMP(y, top, top + inner.height - 1);
        if (nearest != y)
            memcpy(window->first + y * window->stride, window->first + nearest * window->stride,
                   rect.width * sizeof(ScuQuad));
    }
}

static void read_coverage(ScuQuad *to, ptrdiff_t stride, const ScuTile *tile, ScuRect part)
{
    ScuCoverage scratch;
    const ScuCoverage *coverage = scu_coverage_tile_values(tile, &scratch);
    for (int y = 0; y < part.height; y++) {
        const uint8_t *row = &coverage->value[scu_index_in_tile(part.x, part.y + y)];
        for (int x = 0; x < part.width; x++)
            to[y * stride + x] = (ScuQuad){0} + row[x] * ((float)SCU_FIX15_ONE / UINT8_MAX);
    }
}

static bool read_part(ScuQuad *to, ptrdiff_t stride, const ScuSource *source, ScuTilePos pos,
                      ScuRect part, GError **error)
{
    ScuQuad value;
    if (uniform_at(source, pos, &value)) {
        for (int y = 0; y < part.height; y++)
            fill(to + y * stride, part.width, value);
        return true;
    }
    if (source->float_map)
        return scu_float_map_read(source->float_map, pos, part, to, stride, error);
    ScuTile *tile = scu_tile_map_get(source->tiles, pos);
    if (source->is_coverage) {
        read_coverage(to, stride, tile, part);
        return true;
    }
    const ScuPixels *pixels = scu_tile_pin(tile, error);
    if (!pixels)
        return false;
    SCU_KERNELS(scu_window_kernels)->unpack(to, stride, pixels, part);
    scu_tile_unpin(tile);
    return true;
}

bool scu_window_read(ScuWindow *window, const ScuSource *source, ScuRect rect, GError **error)
{
    ScuRect inner = clamped(rect, source->edge);
    ScuQuad *first = open_window(window, rect, inner);
    ScuRect tiles = scu_tiles_touching(inner);
    for (size_t i = 0; i < scu_rect_area(tiles); i++) {
        ScuTilePos pos = scu_nth_tile(tiles, i);
        ScuRect shared = scu_rect_intersect(scu_tile_rect(pos), inner);
        ScuQuad *to = first + (shared.y - inner.y) * window->stride + (shared.x - inner.x);
        if (!read_part(to, window->stride, source, pos, scu_part_of_tile(pos, inner), error))
            return false;
    }
    repeat_edges(window, first, inner);
    return true;
}

bool scu_window_read_reduced(ScuWindow *window, const ScuSource *source, ScuRect rect, int shift_x,
                             int shift_y, GError **error)
{
    if (shift_x == 0 && shift_y == 0)
        return scu_window_read(window, source, rect, error);

    ScuRect edge = source->edge;
    ScuRect cells = rect;
    if (!scu_rect_is_empty(edge))
        cells = clamped(rect, scu_rect_from_edges(edge.x >> shift_x, edge.y >> shift_y,
                                                  ((scu_rect_right(edge) - 1) >> shift_x) + 1,
                                                  ((scu_rect_bottom(edge) - 1) >> shift_y) + 1));
    ScuRect pixels = {cells.x * (1 << shift_x), cells.y * (1 << shift_y), cells.width << shift_x,
                      cells.height << shift_y};
    ScuQuad *first = open_window(window, rect, cells);
    pixels = clamped(pixels, edge);
    ScuShrink shrink = {
        first, window->stride,
        scu_shrink_axis(cells.x, cells.width, shift_x, pixels.x, scu_rect_right(pixels)),
        scu_shrink_axis(cells.y, cells.height, shift_y, pixels.y, scu_rect_bottom(pixels))};
    memset(window->first, 0, rect.height * window->stride * sizeof(ScuQuad));

    g_autoptr(GArray) entries = scu_tile_map_list(source->tiles, scu_tiles_touching(pixels));
    for (guint i = 0; i < entries->len; i++) {
        ScuTileEntry entry = g_array_index(entries, ScuTileEntry, i);
        const ScuPixels *paint = scu_tile_pin(entry.tile, error);
        if (!paint)
            return false;
        scu_shrink_add(&shrink, entry.pos, paint);
        scu_tile_unpin(entry.tile);
    }
    repeat_edges(window, first, cells);
    return true;
}
