#include "io/write-behind.h"

#include "base/files.h"

#include <fcntl.h>

enum { STEP = 4 << 20, MOST_CACHED = 32 << 20, LEAST_RANGE = 1 << 16, LARGEST_PAGE = 2 << 20 };

static void drop_oldest(ScuWriteBehind *behind, int fd)
{
    g_autofree ScuByteRange *range = g_queue_pop_head(&behind->ranges);
    behind->cached -= range->length;
    /* Only whole pages are dropped, and the first may have begun in an earlier write. */
    int64_t start = MAX(range->start - MIN(range->length, LARGEST_PAGE), 0);
    posix_fadvise(fd, (off_t)start, (off_t)(range->start + range->length - start),
                  POSIX_FADV_DONTNEED);
}

void scu_write_behind_note(ScuWriteBehind *behind, int fd, int64_t offset, size_t size)
{
    ScuByteRange range = {offset, (int64_t)size};
    ScuByteRange *last = g_queue_peek_tail(&behind->ranges);
    if (last && last->start + last->length == offset && last->length < STEP)
        last->length += range.length;
    else if (size >= LEAST_RANGE)
        g_queue_push_tail(&behind->ranges, g_memdup2(&range, sizeof range));
    else
        return;
    behind->cached += range.length;
    behind->unsent += range.length;
    if (behind->unsent < STEP)
        return;
    behind->unsent = 0;
    scu_fd_write_back(fd);
    while (behind->cached > MOST_CACHED)
        drop_oldest(behind, fd);
}

void scu_write_behind_clear(ScuWriteBehind *behind)
{
    g_queue_clear_full(&behind->ranges, g_free);
    *behind = (ScuWriteBehind){0};
}
