/* libzip writes a whole archive in one call, pulling from a source for each entry and pushing to
 * one for the file. */
#include "io/zip-file.h"

#include "io/reader.h"

#include <string.h>
#include <zip.h>

struct ScuZipWriter {
    GPtrArray *entries;
    GError *failure; /* the first, since libzip would pass on only a number */
};

typedef struct {
    ScuZipWriter *writer;
    char *name;
    bool compress;
    ScuZipMaker make;
    void *context;
    GBytes *contents;
    ScuReader unread;
} Entry;

static void entry_free(void *data)
{
    Entry *entry = data;
    g_free(entry->name);
    g_bytes_unref(entry->contents);
    g_free(entry);
}

ScuZipWriter *scu_zip_writer_new(void)
{
    ScuZipWriter *writer = g_new0(ScuZipWriter, 1);
    writer->entries = g_ptr_array_new_with_free_func(entry_free);
    return writer;
}

void scu_zip_writer_free(ScuZipWriter *writer)
{
    g_ptr_array_unref(writer->entries);
    g_clear_error(&writer->failure);
    g_free(writer);
}

void scu_zip_writer_add(ScuZipWriter *writer, const char *name, GBytes *contents, bool compress)
{
    Entry entry = {writer, g_strdup(name), compress, .contents = g_bytes_ref(contents)};
    g_ptr_array_add(writer->entries, g_memdup2(&entry, sizeof entry));
}

void scu_zip_writer_add_later(ScuZipWriter *writer, const char *name, ScuZipMaker make,
                              void *context)
{
    Entry entry = {writer, g_strdup(name), .make = make, .context = context};
    g_ptr_array_add(writer->entries, g_memdup2(&entry, sizeof entry));
}

static zip_int64_t report_error(int code, void *data, zip_uint64_t size)
{
    zip_error_t error;
    zip_error_init_with_code(&error, code);
    return zip_error_to_data(&error, data, size);
}

static zip_int64_t serve_entry(void *context, void *data, zip_uint64_t size, zip_source_cmd_t order)
{
    Entry *entry = context;
    switch (order) {
    case ZIP_SOURCE_SUPPORTS:
        return ZIP_SOURCE_SUPPORTS_READABLE;
    case ZIP_SOURCE_STAT: {
        /* Without a size, libzip would write a ZIP64 header, which older readers refuse. */
        zip_stat_t *about = data;
        if (!entry->contents && !entry->unread.at && !entry->writer->failure)
            entry->contents = entry->make(entry->context, &entry->writer->failure);
        if (entry->contents) {
            about->size = g_bytes_get_size(entry->contents);
            about->valid |= ZIP_STAT_SIZE;
        }
        return entry->writer->failure ? -1 : (zip_int64_t)sizeof *about;
    }
    case ZIP_SOURCE_OPEN:
        entry->unread = scu_reader_of(entry->contents);
        return 0;
    case ZIP_SOURCE_READ:
        size = MIN(size, entry->unread.left);
        if (size > 0)
            memcpy(data, scu_read_bytes(&entry->unread, size), size);
        return (zip_int64_t)size;
    case ZIP_SOURCE_CLOSE:
        if (entry->make)
            g_clear_pointer(&entry->contents, g_bytes_unref);
        return 0;
    case ZIP_SOURCE_ERROR:
        return report_error(ZIP_ER_READ, data, size);
    default:
        return 0;
    }
}

typedef struct {
    ScuZipWriter *writer;
    ScuOutput *output;
    uint64_t position;
} Sink;

static bool write_to_sink(Sink *sink, const void *data, size_t size)
{
    GError **failure = &sink->writer->failure;
    uint64_t position = sink->position;
    sink->position += size;
    return position == scu_output_size(sink->output)
               ? scu_output_write(sink->output, data, size, failure)
               : scu_output_write_at(sink->output, position, data, size, failure);
}

static zip_int64_t serve_file(void *context, void *data, zip_uint64_t size, zip_source_cmd_t order)
{
    Sink *sink = context;
    switch (order) {
    case ZIP_SOURCE_SUPPORTS:
        return ZIP_SOURCE_SUPPORTS_WRITABLE;
    case ZIP_SOURCE_STAT:
        return sizeof(zip_stat_t);
    case ZIP_SOURCE_WRITE:
        return !sink->writer->failure && write_to_sink(sink, data, size) ? (zip_int64_t)size : -1;
    case ZIP_SOURCE_SEEK_WRITE:
        sink->position = (uint64_t)zip_source_seek_compute_offset(
            sink->position, scu_output_size(sink->output), data, size, NULL);
        return 0;
    case ZIP_SOURCE_TELL_WRITE:
        return (zip_int64_t)sink->position;
    case ZIP_SOURCE_ERROR:
        return report_error(ZIP_ER_WRITE, data, size);
    default:
        return 0;
    }
}

static bool add_entry(zip_t *archive, Entry *entry)
{
    zip_source_t *source = zip_source_function(archive, serve_entry, entry);
    zip_int64_t index = zip_file_add(archive, entry->name, source, ZIP_FL_ENC_UTF_8);
    if (index < 0)
        zip_source_free(source);
    return index >= 0 &&
           zip_set_file_compression(archive, (zip_uint64_t)index,
                                    entry->compress ? ZIP_CM_DEFLATE : ZIP_CM_STORE, 0) == 0;
}

bool scu_zip_writer_finish(ScuZipWriter *writer, ScuOutput *output, GError **error)
{
    Sink sink = {writer, output};
    zip_source_t *file = zip_source_function_create(serve_file, &sink, NULL);
    zip_t *archive = zip_open_from_source(file, ZIP_CREATE | ZIP_TRUNCATE, NULL);
    if (!archive) {
        zip_source_free(file);
        return scu_fail(error, SCU_ERROR_IO, "The archive could not be started");
    }
    bool added = true;
    for (guint i = 0; added && i < writer->entries->len; i++)
        added = add_entry(archive, writer->entries->pdata[i]);
    if (added && zip_close(archive) == 0)
        return true;
    if (writer->failure)
        g_propagate_error(error, g_steal_pointer(&writer->failure));
    else
        scu_set_error(error, SCU_ERROR_IO, "The archive could not be written: %s",
                      zip_strerror(archive));
    zip_discard(archive);
    return false;
}
