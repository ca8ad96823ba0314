/* The layout is that of https://www.sqlite.org/fileformat.html#the_write_ahead_log. */
#include "store/log.h"

#include "base/error.h"
#include "base/files.h"
#include "base/folders.h"
#include "formats/format.h"
#include "store/schema.h"

#include <errno.h>
#include <glib/gstdio.h>
#include <stdatomic.h>

/* These two are big-endian. */
typedef struct {
    uint32_t magic, version, page_size, sequence;
    uint32_t salt[2], checksum[2];
} LogHeader;

typedef struct {
    uint32_t number;
    uint32_t page_count; /* of the database, in the last frame of a commit; otherwise 0 */
    uint32_t salt[2], checksum[2];
    uint32_t page[SCU_PAGE_SIZE / sizeof(uint32_t)];
} Frame;

static const char log_ending[] = "-wal";

struct ScuLog {
    char *path;
    int fd;
    _Atomic int64_t size;
    _Atomic int64_t written; /* how much of that is in the file */
    GByteArray *gathered;    /* the rest, which is never committed; only for the writer's thread */
    ScuFileStatus status;    /* as it was opened or released; zeros if it was missing or empty */
    bool is_accepted;
    bool is_synced, name_is_durable;

    char *file_path; /* once it is claimed */
    unsigned permissions;
    char *foreign_path; /* of a foreign log that is still to be told of */
};

char *scu_log_path(const char *file_path)
{
    return scu_path_with_ending(file_path, strlen(file_path), log_ending);
}

static ScuFileStatus status_at(const char *path)
{
    ScuFileStatus status;
    return scu_path_status(path, &status) && status.size > 0 ? status : (ScuFileStatus){0};
}

static bool has_frames(int64_t size)
{
    return size >= (int64_t)(sizeof(LogHeader) + sizeof(Frame));
}

static bool fail_with_errno(const ScuLog *log, bool was_writing, GError **error)
{
    const char *reason = g_strerror(errno);
    g_autofree char *name = g_filename_display_name(log->path);
    return was_writing ? scu_fail(error, SCU_ERROR_IO, "Could not write \"%s\": %s", name, reason)
                       : scu_fail(error, SCU_ERROR_IO, "Could not read \"%s\": %s", name, reason);
}

ScuLog *scu_log_open(const char *path, GError **error)
{
    g_autoptr(ScuLog) log = g_new(ScuLog, 1);
    *log = (ScuLog){g_strdup(path), .gathered = g_byte_array_new(), .status = status_at(path)};
    log->fd =
        has_frames(log->status.size) && log->status.is_regular ? scu_fd_open(path, false) : -1;
    /* Without it the file might open at an earlier state, and nobody would know. */
    if (log->fd < 0 && has_frames(log->status.size) && log->status.is_regular && errno != ENOENT) {
        fail_with_errno(log, false, error);
        return NULL;
    }
    log->foreign_path = log->fd >= 0 ? g_strdup(path) : NULL;
    return g_steal_pointer(&log);
}

void scu_log_close(ScuLog *log)
{
    scu_fd_close(&log->fd);
    g_byte_array_unref(log->gathered);
    g_free(log->path);
    g_free(log->file_path);
    g_free(log->foreign_path);
    g_free(log);
}

void scu_log_accept(ScuLog *log)
{
    log->is_accepted = true;
    log->size = log->written = log->fd >= 0 ? log->status.size : 0;
    g_clear_pointer(&log->foreign_path, g_free);
}

bool scu_log_has_pages(const ScuLog *log)
{
    return log->fd >= 0;
}

void scu_log_add_note(ScuLog *log, GPtrArray *notes)
{
    g_autofree char *path = g_steal_pointer(&log->foreign_path);
    g_autofree char *name = path ? g_filename_display_basename(path) : NULL;
    if (name)
        scu_note(notes,
                 "A crash left changes that belong to another version of this file, so they were "
                 "not applied. They are kept in \"%s\", which \"scumble check --salvage\" takes as "
                 "its --log.",
                 name);
}

/* Frames */

static void add_to_checksum(uint32_t sum[2], const uint32_t *words, size_t size, bool big_endian)
{
    for (size_t i = 0; i < size / sizeof *words; i++)
        sum[i % 2] +=
            (big_endian ? GUINT32_FROM_BE(words[i]) : GUINT32_FROM_LE(words[i])) + sum[1 - i % 2];
}

static bool has_checksum(const uint32_t stored[2], const uint32_t sum[2])
{
    return GUINT32_FROM_BE(stored[0]) == sum[0] && GUINT32_FROM_BE(stored[1]) == sum[1];
}

static bool read_frame(const ScuLog *log, int64_t index, Frame *frame)
{
    int64_t offset = (int64_t)sizeof(LogHeader) + index * (int64_t)sizeof *frame;
    return offset + (int64_t)sizeof *frame <= log->status.size &&
           scu_fd_read(log->fd, frame, sizeof *frame, offset) == sizeof *frame;
}

void scu_log_each_page(const ScuLog *log, ScuLogVisitor visit, void *context)
{
    LogHeader header;
    if (log->fd < 0 || scu_fd_read(log->fd, &header, sizeof header, 0) != sizeof header)
        return;
    bool big_endian = GUINT32_FROM_BE(header.magic) & 1;
    uint32_t sum[2] = {0};
    add_to_checksum(sum, &header.magic, offsetof(LogHeader, checksum), big_endian);
    Frame frame;
    for (int64_t index = 0, visited = 0; read_frame(log, index, &frame); index++) {
        add_to_checksum(sum, &frame.number, offsetof(Frame, salt), big_endian);
        add_to_checksum(sum, frame.page, sizeof frame.page, big_endian);
        if (memcmp(frame.salt, header.salt, sizeof header.salt) != 0 ||
            !has_checksum(frame.checksum, sum))
            return;
        for (bool commits = frame.page_count != 0; commits && visited <= index; visited++) {
            if (!read_frame(log, visited, &frame) ||
                !visit(context, GUINT32_FROM_BE(frame.number), (const uint8_t *)frame.page))
                return;
        }
    }
}

enum { SECTOR_SIZE = 512, SECTORS = SCU_PAGE_SIZE / SECTOR_SIZE };

typedef struct {
    uint8_t page[SCU_PAGE_SIZE];
    unsigned unmatched; /* a bit for each sector */
} Proof;

/* Sector by sector, since a power cut during a merge may leave parts of two versions. */
static bool match_sectors(void *context, uint32_t number, const uint8_t *page)
{
    Proof *proof = context;
    for (size_t i = 0; number == SCU_HEADER_PAGE && i < SECTORS; i++) {
        if (memcmp(proof->page + i * SECTOR_SIZE, page + i * SECTOR_SIZE, SECTOR_SIZE) == 0)
            proof->unmatched &= ~(1U << i);
    }
    return proof->unmatched != 0;
}

bool scu_log_belongs_to(const ScuLog *log, ScuStorage file)
{
    Proof proof = {.unmatched = (1U << SECTORS) - 1};
    if (log->fd >= 0 && file.kind->read(file.self, proof.page, SCU_PAGE_SIZE,
                                        SCU_HEADER_PAGE_OFFSET) == SCU_PAGE_SIZE)
        scu_log_each_page(log, match_sectors, &proof);
    return proof.unmatched == 0;
}

/* Writing */

bool scu_log_is_current(const ScuLog *log)
{
    ScuFileStatus status = status_at(log->path);
    return scu_is_same_file(&status, &log->status) && status.size == log->status.size;
}

/* SQL tools and Scumble 0.1 keep their index of a log in a file. */
static void remove_index(const ScuLog *log)
{
    g_autofree char *index = g_strdup(log->path);
    memcpy(index + strlen(index) - strlen(log_ending), "-shm", sizeof log_ending);
    g_unlink(index);
}

static bool remove_name(const ScuLog *log)
{
    remove_index(log);
    return g_unlink(log->path) == 0 || errno == ENOENT;
}

/* Frees the name of whatever has it, which is not this log. */
static bool clear_name(ScuLog *log, const char *file_path)
{
    scu_fd_close(&log->fd);
    if (!has_frames(status_at(log->path).size))
        return remove_name(log);
    remove_index(log);
    g_autofree char *aside = scu_path_dated(file_path, _("crash"), log_ending);
    if (g_rename(log->path, aside) != 0)
        return false;
    g_free(log->foreign_path);
    log->foreign_path = g_steal_pointer(&aside);
    return true;
}

bool scu_log_set_aside(ScuLog *log, const char *file_path, GError **error)
{
    return clear_name(log, file_path) || fail_with_errno(log, true, error);
}

bool scu_log_claim(ScuLog *log, const char *file_path, unsigned permissions, GError **error)
{
    g_free(log->file_path);
    log->file_path = g_strdup(file_path);
    log->permissions = permissions | S_IRUSR | S_IWUSR;
    int fd = log->size > 0 ? scu_fd_open(log->path, true) : -1;
    if (log->size > 0 ? fd < 0 : !clear_name(log, file_path))
        return fail_with_errno(log, true, error);
    scu_fd_close(&log->fd);
    log->fd = fd;
    log->is_accepted = true;
    scu_log_release(log);
    return true;
}

void scu_log_release(ScuLog *log)
{
    log->status = (ScuFileStatus){0};
    if (log->fd >= 0)
        scu_fd_status(log->fd, &log->status);
}

static bool has_its_name(const ScuLog *log)
{
    return log->is_accepted && log->fd >= 0 && scu_fd_is_at(log->fd, log->path);
}

void scu_log_unlink(ScuLog *log)
{
    if (has_its_name(log))
        remove_name(log);
}

/* The storage */

static bool flush(ScuLog *log)
{
    if (log->gathered->len > 0 &&
        !scu_disk.write(log->fd, log->gathered->data, log->gathered->len, log->written))
        return false;
    log->written += log->gathered->len;
    g_byte_array_set_size(log->gathered, 0);
    return true;
}

static ssize_t read_bytes(void *self, void *bytes, size_t size, int64_t offset)
{
    ScuLog *log = self;
    if (offset + (int64_t)size > log->written && !flush(log))
        return -1;
    ssize_t count = scu_fd_read(log->fd, bytes, size, offset);
    if (count < 0)
        return count;
    /* Another program's writer may have cut off a commit that failed. Zeros end the log. */
    memset((char *)bytes + count, 0, size - count);
    return (ssize_t)size;
}

/* SQLite empties a log, or starts it again, only when none of our connections is reading it. */
static bool truncate_log(void *self, int64_t size)
{
    ScuLog *log = self;
    g_byte_array_set_size(log->gathered, 0);
    log->size = log->written = MIN(size, log->written);
    if (log->size > 0)
        return scu_disk.truncate(log->fd, log->size);
    /* Some file systems cannot remove a file that is open. */
    bool is_named = has_its_name(log);
    scu_fd_close(&log->fd);
    if (is_named)
        remove_name(log);
    return true;
}

static bool start_anew(ScuLog *log)
{
    truncate_log(log, 0);
    log->name_is_durable = false;
    log->fd = scu_fd_create(log->path, log->permissions);
    if (log->fd < 0 && errno == EEXIST && clear_name(log, log->file_path))
        log->fd = scu_fd_create(log->path, log->permissions);
    return log->fd >= 0;
}

/* Whether the gathered bytes end with a whole frame that ends a commit. */
static bool has_gathered_commit(const ScuLog *log)
{
    if (log->gathered->len < sizeof(Frame) || (log->size - sizeof(LogHeader)) % sizeof(Frame) != 0)
        return false;
    uint32_t page_count;
    const uint8_t *frame = log->gathered->data + log->gathered->len - sizeof(Frame);
    memcpy(&page_count, frame + offsetof(Frame, page_count), sizeof page_count);
    return page_count != 0;
}

/* SQLite takes two calls over each frame, so those at the end are gathered. */
static bool write_bytes(void *self, const void *bytes, size_t size, int64_t offset)
{
    enum { MOST_GATHERED = 1 << 20 };
    ScuLog *log = self;
    if (offset == 0 && !start_anew(log))
        return false;
    log->is_synced = false;
    /* A frame is gathered whole or not at all, so that the end of a commit is seen. */
    bool starts_frame = offset == 0 || (offset - sizeof(LogHeader)) % sizeof(Frame) == 0;
    if (offset != log->size || (!starts_frame && log->gathered->len == 0)) {
        if (!flush(log) || !scu_disk.write(log->fd, bytes, size, offset))
            return false;
        log->size = log->written = MAX(log->size, offset + (int64_t)size);
        return true;
    }
    if (starts_frame && log->gathered->len >= MOST_GATHERED && !flush(log))
        return false;
    g_byte_array_append(log->gathered, bytes, size);
    log->size += (int64_t)size;
    return !has_gathered_commit(log) || flush(log);
}

static bool sync_log(void *self)
{
    ScuLog *log = self;
    /* SQLite syncs a header so that no older frames can follow it, and a new file has none. */
    if (log->is_synced || !has_frames(log->size))
        return true;
    log->is_synced = flush(log) && scu_disk.sync(log->fd);
    if (log->is_synced && !log->name_is_durable) {
        scu_path_sync_folder(log->path);
        log->name_is_durable = true;
    }
    return log->is_synced;
}

static int64_t measure(void *self)
{
    return ((ScuLog *)self)->size;
}

ScuStorage scu_log_storage(ScuLog *log)
{
    static const ScuStorageKind kind = {read_bytes, write_bytes, truncate_log, sync_log, measure};
    return (ScuStorage){&kind, log};
}
