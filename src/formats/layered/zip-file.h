/* ZIP files. Entries are read into memory and never unpacked to disk, so their names are only
 * names. */
#pragma once

#include <scumble/core.h>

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
/* How large an entry says it is once unpacked; 0 if there is none. */
uint64_t scu_zip_size(const ScuZip *zip, const char *name);

/* An entry's contents, checked against its checksum. One that would be larger than `max_size` is
 * refused before it is unpacked. */
GBytes *scu_zip_read(ScuZip *zip, const char *name, size_t max_size, GError **error);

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
/* Writes the archive to an empty file that can seek, and leaves it open. */
bool scu_zip_writer_finish(ScuZipWriter *writer, int descriptor, GError **error);
