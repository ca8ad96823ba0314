#include "formats/strips.h"

#include "base/parallel.h"
#include "base/progress.h"

enum { MIN_STRIP_BYTES = 1 << 18, MAX_BYTES_IN_HAND = 1 << 27, CACHE_LINE = 64 };

typedef struct {
    const ScuPicture *picture;
    const ScuStripCoder *coder;
    ScuProgress *progress;
    int strip_height, strip_count;
    size_t stride;
    GMutex composer_lock;

    GMutex lock;
    GCond turn_changed;
    int next_to_take, next_to_write;
    bool failed;
} Work;

int scu_strip_height(const ScuPicture *picture, int depth)
{
    /* Where neighbours count, the rows of tiles above and below each strip are composed too. */
    size_t least = (size_t)MIN_STRIP_BYTES * (scu_output_colors_reach(picture->colors) ? 16 : 1);
    int height = SCU_TILE_SIDE;
    while (height * scu_rgba_size(depth) * picture->rect.width < least && height < SCU_MAX_SIDE)
        height *= 2;
    return height;
}

/* False when there are no more. */
static bool take_strip(Work *work, ScuStrip *strip)
{
    g_mutex_lock(&work->lock);
    strip->index = work->failed ? work->strip_count : work->next_to_take++;
    g_mutex_unlock(&work->lock);
    strip->row_count =
        MIN(work->strip_height, work->picture->rect.height - strip->index * work->strip_height);
    strip->is_last = strip->index == work->strip_count - 1;
    g_byte_array_set_size(strip->encoded, 0);
    return strip->index < work->strip_count;
}

static bool compose_strip(Work *work, ScuStrip *strip, GError **error)
{
    const ScuStripCoder *coder = work->coder;
    if (work->picture->composer)
        g_mutex_lock(&work->composer_lock);
    bool composed =
        scu_progress_report(work->progress, (double)strip->index / work->strip_count, error) &&
        (coder->read
             ? coder->read(coder->context, strip, error)
             : scu_picture_read(work->picture, strip->index * work->strip_height, strip->row_count,
                                coder->depth, strip->pixels, strip->stride, error));
    if (work->picture->composer)
        g_mutex_unlock(&work->composer_lock);
    return composed;
}

/* False if a strip before it has failed. */
static bool wait_for_turn(Work *work, const ScuStrip *strip)
{
    g_mutex_lock(&work->lock);
    while (!work->failed && work->next_to_write != strip->index)
        g_cond_wait(&work->turn_changed, &work->lock);
    bool may_write = !work->failed;
    g_mutex_unlock(&work->lock);
    return may_write;
}

static void end_turn(Work *work, bool succeeded)
{
    g_mutex_lock(&work->lock);
    work->next_to_write++;
    work->failed |= !succeeded;
    g_cond_broadcast(&work->turn_changed);
    g_mutex_unlock(&work->lock);
}

static bool work_through_strips(void *context, size_t worker G_GNUC_UNUSED, GError **error)
{
    Work *work = context;
    const ScuStripCoder *coder = work->coder;
    int most_rows = MIN(work->strip_height, work->picture->rect.height);
    ScuStrip strip = {g_aligned_alloc(most_rows, work->stride, CACHE_LINE), work->stride,
                      .extra = g_aligned_alloc(most_rows, coder->extra_row_size, CACHE_LINE),
                      .encoded = g_byte_array_new()};
    bool going = true;
    while (going && take_strip(work, &strip)) {
        going = compose_strip(work, &strip, error);
        if (going)
            coder->encode(coder->context, &strip);
        if (going && wait_for_turn(work, &strip))
            going = coder->write(coder->context, &strip, error);
        end_turn(work, going);
        scu_parallel_yield();
    }
    g_byte_array_unref(strip.encoded);
    g_aligned_free(strip.extra);
    g_aligned_free(strip.pixels);
    return going;
}

bool scu_strips_write(const ScuPicture *picture, const ScuStripCoder *coder, ScuProgress *progress,
                      GError **error)
{
    g_assert(!scu_rect_is_empty(picture->rect));
    Work work = {picture, coder, progress, scu_strip_height(picture, coder->depth)};
    work.strip_count = (picture->rect.height + work.strip_height - 1) / work.strip_height;
    /* An odd number of cache lines, so that a tile's rows spread over the cache's sets. */
    size_t row_size = picture->rect.width * scu_rgba_size(coder->depth);
    work.stride = ((row_size / CACHE_LINE + 1) | 1) * CACHE_LINE;
    size_t strip_size = (row_size + coder->extra_row_size) * work.strip_height;
    size_t affordable = MAX(MAX_BYTES_IN_HAND / strip_size, 1);
    size_t workers = MIN((size_t)MIN(scu_thread_count(), work.strip_count), affordable);

    g_mutex_init(&work.composer_lock);
    g_mutex_init(&work.lock);
    g_cond_init(&work.turn_changed);
    bool written = scu_parallel_try(workers, work_through_strips, &work, NULL, error);
    g_cond_clear(&work.turn_changed);
    g_mutex_clear(&work.lock);
    g_mutex_clear(&work.composer_lock);
    return written;
}
