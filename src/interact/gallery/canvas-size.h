/* The size of a new canvas, in pixels or on paper, and the presets for one. */
#pragma once

#include "interact/core/control.h"

typedef enum { SCU_PIXELS, SCU_MILLIMETRES, SCU_CENTIMETRES, SCU_INCHES } ScuSizeUnit;

/* In that order. Their values are the command `new`'s. */
extern const ScuChoice scu_size_units[];

typedef struct {
    double width, height;
    int unit; /* a ScuSizeUnit */
    double dpi;
    double bleed, safe; /* margins outside and inside that size, or 0 */
} ScuCanvasSize;

typedef struct {
    const char *title; /* marked with N_() */
    ScuCanvasSize size;
} ScuCanvasPreset;

/* Ended by one with no title. The first is the size to start from. */
extern const ScuCanvasPreset scu_canvas_presets[];

ScuCanvasSize scu_canvas_size_in(ScuCanvasSize size, ScuSizeUnit unit);
/* In pixels, with the bleed added. */
ScuCanvasSize scu_canvas_size_with_bleed(ScuCanvasSize size);
/* Whether a painting can have that many pixels, and those margins. */
bool scu_canvas_size_is_valid(ScuCanvasSize size);
/* A new string such as "210 × 297 mm". */
char *scu_canvas_size_text(ScuCanvasSize size);

/* As the arguments of `new`. */
json_object *scu_canvas_size_to_json(ScuCanvasSize size);
/* From those, or from a list of width, height and dpi. False, with nothing changed, for nonsense.
 */
bool scu_canvas_size_from_json(json_object *json, ScuCanvasSize *size);
