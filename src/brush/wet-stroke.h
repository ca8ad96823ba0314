/* A stroke that lays water. Its dabs go on a clear surface of their own, and what they cover there
 * is laid on the layer's wash, between that wash's ticks. */
#pragma once

#include "brush/setup.h"
#include "brush/surface.h"
#include "document/painting.h"

typedef struct ScuWetStroke ScuWetStroke;

/* Masks and live layers hold no water. There a wet brush paints as any other. */
bool scu_stroke_lays_water(const ScuDocument *document, const ScuTarget *target,
                           const ScuStrokeOptions *options);

/* For dabs that only cover, as the wash does all the rest. */
ScuStrokeSetup scu_wet_stroke_setup(const ScuStrokeOptions *options, const ScuPaper *paper);

/* It gives the caller the surface. The painting and the document must outlive it, and it the
 * surface. */
ScuWetStroke *scu_wet_stroke_new(ScuPainting *painting, const ScuDocument *document,
                                 const ScuStrokeOptions *options, const ScuFinish *finish,
                                 ScuSurface **surface);
void scu_wet_stroke_free(ScuWetStroke *wet);

/* Lets the paint flow for some ticks, or none, and then lays what the surface has gained. */
bool scu_wet_stroke_advance(ScuWetStroke *wet, int64_t ticks, GError **error);
/* Forgets all that has been laid and has flowed, for a stroke that takes another shape. */
void scu_wet_stroke_restart(ScuWetStroke *wet);
/* A draft with what has been laid. Unless it is final, paint far from the brush may lag. */
ScuDocument *scu_wet_stroke_document(ScuWetStroke *wet, bool is_final, GError **error);
bool scu_wet_stroke_has_marked(const ScuWetStroke *wet);
/* Once the final document is the painting's. */
void scu_wet_stroke_committed(ScuWetStroke *wet);
