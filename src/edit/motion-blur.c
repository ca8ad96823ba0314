/* The streak's direction rules the canvas with parallel lines, one pixel apart. A running sum along
 * each line gives the mean over any stretch of it as one difference, and a pixel takes its colour
 * from the two lines that it lies between. "Along" is the axis that is nearer to the streak. */
#include "edit/blur.h"

enum { MAX_LINES = 2 * SCU_TILE_SIDE + 2 };

typedef struct {
    bool upright;
    double slope;
    int start;      /* of the tile, along */
    int first_line; /* line n passes through across = n + slope * along */
    int line_count;
    int reach;  /* how many pixels to either side take part */
    float last; /* the share of the furthest of them */
    ScuQuad running[MAX_LINES];
    ScuQuad sums[SCU_TILE_SIDE][MAX_LINES];
} Lines;

static ScuRect upright_if(bool upright, ScuRect rect)
{
    return upright ? (ScuRect){rect.y, rect.x, rect.height, rect.width} : rect;
}

static void add_step(Lines *lines, const ScuWindow *window, int along)
{
    double across = lines->first_line + lines->slope * along;
    int below = (int)floor(across);
    float share = (float)(across - below);
    const ScuQuad *pixel =
        lines->upright ? scu_window_at(window, below, along) : scu_window_at(window, along, below);
    ptrdiff_t step = lines->upright ? 1 : window->stride;

    /* This step ends one pixel's streak and starts another's. */
    unsigned ends = (unsigned)(along - lines->reach - lines->start);
    unsigned starts = (unsigned)(along + lines->reach - lines->start);
    for (int line = 0; line < lines->line_count; line++, pixel += step) {
        ScuQuad sample = pixel[0] + (pixel[step] - pixel[0]) * share;
        ScuQuad before = lines->running[line];
        if (starts < SCU_TILE_SIDE)
            lines->sums[starts][line] = -(before + sample * (1 - lines->last));
        if (ends < SCU_TILE_SIDE)
            lines->sums[ends][line] += before + sample * lines->last;
        lines->running[line] = before + sample;
    }
}

static bool sum_lines(Lines *lines, const ScuSource *source, GError **error)
{
    enum { STRETCH = 64 };
    int end = lines->start + SCU_TILE_SIDE + lines->reach;
    for (int from = lines->start - lines->reach; from < end; from += STRETCH) {
        int to = MIN(from + STRETCH, end);
        double low = lines->first_line + fmin(lines->slope * from, lines->slope * to);
        double high = lines->first_line + fmax(lines->slope * from, lines->slope * to);
        ScuRect rect = scu_rect_from_edges(from, (int)floor(low), to,
                                           (int)floor(high) + lines->line_count + 1);
        ScuWindow window;
        if (!scu_window_read(&window, source, upright_if(lines->upright, rect), error))
            return false;
        for (int along = from; along < to; along++)
            add_step(lines, &window, along);
    }
    return true;
}

/* The pixels that a rectangle of them is smeared from. */
static ScuRect reach_of(const ScuMotionBlur *blur, ScuRect rect)
{
    int x = (int)ceil(fabs(blur->x) / 2) + 2;
    int y = (int)ceil(fabs(blur->y) / 2) + 2;
    return (ScuRect){rect.x - x, rect.y - y, rect.width + 2 * x, rect.height + 2 * y};
}

bool scu_motion_blur_tile(void *context, ScuTileEntry entry, ScuTile **made, GError **error)
{
    const ScuMotionBlur *blur = context;
    bool upright = fabs(blur->y) > fabs(blur->x);
    double length = fabs(upright ? blur->y : blur->x);
    ScuQuad value;
    if (length <= 1 ||
        scu_source_is_uniform(&blur->source, reach_of(blur, scu_tile_rect(entry.pos)), &value)) {
        *made = scu_tile_ref(entry.tile);
        return true;
    }

    ScuRect tile = upright_if(upright, scu_tile_rect(entry.pos));
    Lines lines;
    lines.upright = upright;
    lines.slope = upright ? blur->x / blur->y : blur->y / blur->x;
    lines.start = tile.x;
    double rises[] = {lines.slope * tile.x, lines.slope * (scu_rect_right(tile) - 1)};
    lines.first_line = (int)floor(tile.y - fmax(rises[0], rises[1]));
    lines.line_count =
        (int)floor(scu_rect_bottom(tile) - fmin(rises[0], rises[1])) + 1 - lines.first_line;
    lines.reach = (int)ceil((length - 1) / 2);
    lines.last = (float)((length + 1) / 2 - lines.reach);
    memset(lines.running, 0, sizeof lines.running);
    if (!sum_lines(&lines, &blur->source, error))
        return false;

    ScuQuads picture;
    for (int along = 0; along < SCU_TILE_SIDE; along++) {
        double line = tile.y - lines.slope * (tile.x + along);
        const ScuQuad *sums = &lines.sums[along][(int)floor(line) - lines.first_line];
        float next = (float)((line - floor(line)) / length);
        float own = (float)(1 / length) - next;
        for (int across = 0; across < SCU_TILE_SIDE; across++) {
            int index =
                upright ? scu_index_in_tile(across, along) : scu_index_in_tile(along, across);
            picture.at[index] = sums[across] * own + sums[across + 1] * next;
        }
    }
    return scu_quads_lay(&picture, NULL, made, error);
}
