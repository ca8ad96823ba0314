/* A stroke that the engine's thread paints while the window goes on gathering samples. However far
 * the thread falls behind, none is dropped. */
#pragma once

#include "core/engine.h"

#include <scumble/brush.h>

typedef struct StudioStroke StudioStroke;

/* Copies the options. The stroke is freed by studio_stroke_end() or studio_stroke_cancel(). */
StudioStroke *studio_stroke_begin(StudioEngine *engine, const ScuStrokeOptions *options);

void studio_stroke_add(StudioStroke *stroke, const ScuPenSample *samples, size_t count);
/* The pen is still down at that time. Held for `snap_after` seconds, if that is above 0, the stroke
 * snaps to a shape. */
void studio_stroke_rest(StudioStroke *stroke, double time, double snap_after);
/* Of several that are waiting, only the newest is painted. */
void studio_stroke_set_shape(StudioStroke *stroke, const ScuShape *shape);
/* The shape that it had snapped to when the thread last looked, if any. */
bool studio_stroke_shape(StudioStroke *stroke, ScuShape *shape);

/* `shape` is NULL unless the stroke was committed as one. */
typedef void (*StudioStrokeEnded)(void *owner, const ScuShape *shape);

void studio_stroke_end(StudioStroke *stroke, StudioStrokeEnded ended, void *owner);
void studio_stroke_cancel(StudioStroke *stroke);
