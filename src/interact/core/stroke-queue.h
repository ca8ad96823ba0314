/* A stroke that the engine's thread paints while the front end goes on gathering samples. However
 * far the thread falls behind, none is dropped. */
#pragma once

#include "interact/core/engine.h"

#include <scumble/brush.h>

typedef struct ScuStrokeQueue ScuStrokeQueue;

/* Copies the options, and the samples of the pen as it hovered just before. The stroke is freed by
 * ending or cancelling it. */
ScuStrokeQueue *scu_stroke_queue_begin(ScuEngine *engine, const ScuStrokeOptions *options,
                                       const ScuPenSample *approach, size_t count);
/* Takes the last stroke, to give it another shape. */
ScuStrokeQueue *scu_stroke_queue_reopen(ScuEngine *engine, ScuSnappedStroke *snapped);

void scu_stroke_queue_add(ScuStrokeQueue *stroke, const ScuPenSample *samples, size_t count);
/* The pen is still down at that time. Held for `snap_after` seconds, if that is above 0, the stroke
 * snaps to a shape. */
void scu_stroke_queue_rest(ScuStrokeQueue *stroke, double time, double snap_after);
/* Of several that are waiting, only the newest is painted. */
void scu_stroke_queue_set_shape(ScuStrokeQueue *stroke, const ScuShape *shape);
/* The shape that it had snapped to when the thread last looked, if any. */
bool scu_stroke_queue_shape(ScuStrokeQueue *stroke, ScuShape *shape);

/* It takes `snapped`, which is NULL unless the painting's last step is now a shape. */
typedef void (*ScuStrokeEnded)(void *owner, ScuSnappedStroke *snapped);

/* Ends it, or with `keep` false, cancels it. */
void scu_stroke_queue_end(ScuStrokeQueue *stroke, bool keep, ScuStrokeEnded ended, void *owner);
