/* Reading the brushes in a file of any kind. Thread-safe. */
#pragma once

#include "base/error.h"
#include "brush/library/edit.h"
#include "io/zip-file.h"

enum {
    SCU_MAX_BRUSHES_IN_FILE = 10000,
    SCU_MAX_BRUSHES_LEFT_OUT = 1000,
    SCU_MAX_BRUSH_TEXT_SIZE = 16 << 20
};
#define SCU_MAX_BRUSH_FILE_PIXELS ((size_t)2 << 30) /* in bytes, once unpacked */

typedef struct {
    ScuBrush *brush;
    GPtrArray *lost; /* sentences on what could not be carried over */
} ScuFileBrush;

typedef struct {
    char *title;     /* what the file calls its set, or else its own name */
    GArray *brushes; /* of ScuFileBrush, whose names all differ */
    GPtrArray *lost; /* sentences that concern the whole file */

    /* While it is read. */
    const char *stem; /* the name of the file, or of the part of a pack, that is being read */
    const char *wanted;
    GHashTable *names; /* each that is taken, with the last number that was put after it */
    size_t pixel_bytes;
    bool past_limit; /* one for the whole file, which no brush is to blame for */
    int left_out_count;
    GError *first_fault; /* why the first was left out */
    ScuProgress *progress;
} ScuBrushFile;

/* `wanted` is NULL for all the brushes, a name for just that one, or empty for the first. The
 * others' pictures are not unpacked. A file with no such brush is an error. */
ScuBrushFile *scu_brush_file_read(const char *path, const char *wanted, ScuProgress *progress,
                                  GError **error);
ScuBrushFile *scu_brush_file_decode(GBytes *bytes, const char *stem, const char *wanted,
                                    ScuProgress *progress, GError **error);
void scu_brush_file_free(ScuBrushFile *file);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScuBrushFile, scu_brush_file_free)

static inline ScuFileBrush *scu_brush_file_at(const ScuBrushFile *file, size_t index)
{
    return &g_array_index(file->brushes, ScuFileBrush, index);
}

/* {"brushes": [{"name", "lost"}, ...], "lost": [...]} */
json_object *scu_brush_file_report(const ScuBrushFile *file);

/* --- For the readers --- */

/* Adds a plain brush for the reader to fill in; its settings are brought into range afterwards. If
 * it is not wanted, its `brush` is NULL. With no name it is called after the file. */
bool scu_brush_file_add(ScuBrushFile *file, const char *name, ScuFileBrush *added, GError **error);
/* Counts a picture against the limits. Call it before unpacking one. */
bool scu_brush_file_admit(ScuBrushFile *file, int64_t width, int64_t height, int channels,
                          GError **error);

/* Call it when reading one brush, or one file of a pack, has failed with `fault`, which it takes.
 * What was added since there were `count` brushes is dropped and named, by `label` if there is one.
 * It only fails if reading cannot go on. */
bool scu_brush_file_leave_out(ScuBrushFile *file, guint count, const char *label, GError *fault,
                              GError **error);

bool scu_myb_recognize(GBytes *bytes);
bool scu_myb_read(ScuBrushFile *file, GBytes *bytes, GError **error);
bool scu_abr_recognize(GBytes *bytes);
bool scu_abr_read(ScuBrushFile *file, GBytes *bytes, GError **error);
bool scu_gimp_brush_recognize(GBytes *bytes);
bool scu_gimp_brush_read(ScuBrushFile *file, GBytes *bytes, GError **error);
bool scu_native_brushes_recognize(const ScuZip *zip);
bool scu_native_brushes_read(ScuBrushFile *file, ScuZip *zip, GError **error);
bool scu_native_brushes_write(const ScuBrush *const *brushes, size_t count, ScuOutput *output,
                              GError **error);
bool scu_procreate_brushes_recognize(const ScuZip *zip);
bool scu_procreate_brushes_read(ScuBrushFile *file, ScuZip *zip, GError **error);
