/* ZIP files. Entries are read into memory and never unpacked to disk, so their names are only
 * names. */
#pragma once

#include "io/deflate.h"
#include "io/output.h"

typedef struct ScuZip ScuZip;

/* Whether a file starts as a ZIP does. */
bool scu_is_zip(GBytes *file);

/* Keeps a reference to the bytes. Every function on the result is thread-safe. */
ScuZip *scu_zip_open(GBytes *file, GError **error);
void scu_zip_free(ScuZip *zip);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScuZip, scu_zip_free)

/* The files in it, in stored order and ended by NULL: UTF-8 with forward slashes, less the folders
 * and what macOS adds under __MACOSX. */
const char *const *scu_zip_names(const ScuZip *zip);
bool scu_zip_has(const ScuZip *zip, const char *name);
/* The archive's own copy of a name, or NULL. */
const char *scu_zip_find(const ScuZip *zip, const char *name);
/* How large an entry says it is once unpacked; 0 if there is none. */
uint64_t scu_zip_size(const ScuZip *zip, const char *name);

/* An entry's contents, checked against its checksum. One that would be larger than `max_size` is
 * refused before it is unpacked. */
GBytes *scu_zip_read(ScuZip *zip, const char *name, size_t max_size, GError **error);

/* The start of an entry, unchecked: no more than `size` bytes, and none if it cannot be read. */
GBytes *scu_zip_peek(ScuZip *zip, const char *name, size_t size);

/* Whether a file is a ZIP with this entry. One that is cut short counts if the entry's name or the
 * media type, which may be NULL, is in what remains: its reader then says what is wrong. */
bool scu_is_zip_with(GBytes *file, const char *entry, const char *media_type);

typedef struct ScuZipWriter ScuZipWriter;
typedef GBytes *(*ScuZipMaker)(void *context, GError **error);

ScuZipWriter *scu_zip_writer_new(void);
void scu_zip_writer_free(ScuZipWriter *writer);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScuZipWriter, scu_zip_writer_free)

/* Keeps a reference to the contents. Entries are stored in the order in which they are added. */
void scu_zip_writer_add(ScuZipWriter *writer, const char *name, GBytes *contents, bool compress);
/* An uncompressed entry that is only made when its turn comes, and dropped once it is written. */
void scu_zip_writer_add_later(ScuZipWriter *writer, const char *name, ScuZipMaker make,
                              void *context);
/* Writes the archive to an empty output. */
bool scu_zip_writer_finish(ScuZipWriter *writer, ScuOutput *output, GError **error);
