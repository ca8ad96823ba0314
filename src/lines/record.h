/* A line as it is stored, and as it stays in memory: docs/native-file.md has the layout. Every
 * number is checked as it is read. A record never changes but for its checkpoints, which have a
 * lock, so any thread may use one. */
#pragma once

#include "brush/replay.h"
#include "io/reader.h"
#include "lines/line.h"
#include "tile/pixels.h"

/* A tile that a line's dabs reach, and the last of its samples that leads to one there. */
typedef struct {
    uint16_t x, y;
    uint32_t last_sample;
} ScuLineTile;

typedef struct {
    uint32_t id;
    ScuLineSettings style;
    guint sample_count;
    double length;
    ScuRect bounds; /* of its path, and as wide as its brush's size allows */
    GBytes *body;   /* all but the tiles */
    ScuCheckpoints *checkpoints;

    GArray *tiles;       /* of ScuLineTile, on the canvas; NULL until it has been drawn */
    ScuRect tile_bounds; /* of those positions */
} ScuLineRecord;

/* Numbers are rounded, and brought into range. It fails if there are too many samples. */
ScuLineRecord *scu_line_record_new(const ScuLine *line, GError **error);
/* The same line. It takes the tiles. */
ScuLineRecord *scu_line_record_with_tiles(const ScuLineRecord *record, GArray *taken);
ScuLineRecord *scu_line_record_ref(const ScuLineRecord *record);
void scu_line_record_unref(ScuLineRecord *record);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScuLineRecord, scu_line_record_unref)

ScuLine *scu_line_record_open(const ScuLineRecord *record);
/* How many samples at the start of two lines are sure to make the same dabs. */
guint scu_line_records_shared_start(const ScuLineRecord *a, const ScuLineRecord *b);

/* A page is some records in a row. These lists own theirs. */
GPtrArray *scu_line_records_new(void);
GPtrArray *scu_line_page_read(GBytes *bytes, GError **error);
GBytes *scu_line_page_write(ScuLineRecord *const *records, size_t count);
