/* What a stroke of a loaded brush has beyond any other: a second surface for the paint's height,
 * and the paint that stays on the brush. That is kept with the canvas, so undo and the file have
 * it. Other strokes have NULL, with which all but freezing does nothing. */
#pragma once

#include "brush/setup.h"
#include "brush/stamper.h"

typedef struct ScuLoadedStroke ScuLoadedStroke;

/* NULL unless the brush is loaded. The document must outlive it. */
ScuLoadedStroke *scu_loaded_stroke_new(const ScuDocument *document, const ScuTarget *target,
                                       const ScuStrokeSetup *setup);
void scu_loaded_stroke_free(ScuLoadedStroke *stroke);

/* Gives a stamper its bristles. They last until the stroke settles or rolls back. */
void scu_loaded_stroke_equip(ScuLoadedStroke *stroke, ScuStamper *stamper);
void scu_loaded_stroke_settle(ScuLoadedStroke *stroke, size_t moment);
/* To where it last settled. */
void scu_loaded_stroke_roll_back(ScuLoadedStroke *stroke);
bool scu_loaded_stroke_check(const ScuLoadedStroke *stroke, GError **error);

void scu_loaded_stroke_show(ScuLoadedStroke *stroke, ScuDocument *shown);
/* False if no height changed. */
bool scu_loaded_stroke_freeze(ScuLoadedStroke *stroke, ScuDocument *draft);

/* Whether paint is left on the brush, and taking it off. */
bool scu_brush_is_dirty(const ScuDocument *document);
void scu_clean_brush(ScuDocument *draft);
