/* What commands, tests and benchmarks need of a stroke besides <scumble/stroke.h>. */
#pragma once

#include <scumble/stroke.h>

/* Paints the dabs that are waiting, as showing the stroke would. */
bool scu_stroke_flush(ScuStroke *stroke, GError **error);

/* The painting's, borrowed; or NULL. */
ScuStroke *scu_stroke_under_way(const ScuPainting *painting);
bool scu_stroke_is_wet(const ScuStroke *stroke);
/* Lets the paint flow during a live stroke, whose samples do not drive its clock. Unless the stroke
 * is wet itself, the water waits. */
bool scu_stroke_flow(ScuStroke *stroke, int64_t ticks, GError **error);

typedef struct {
    size_t dabs;
    size_t tile_copies; /* of tiles that were there before */
} ScuStrokeStats;

/* As scu_stroke_end(), but it is an undo step even if it changed nothing. */
bool scu_stroke_commit(ScuStroke *stroke, ScuStrokeStats *stats, GError **error);
