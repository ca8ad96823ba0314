/* A small painting of its own on which to show what a brush does. One thread at a time may use it.
 */
#pragma once

#include "brush/brush.h"
#include "document/painting.h"

/* With one layer, which for a brush that only changes paint starts out with stripes of colour. */
ScuPainting *scu_sample_canvas_new(const ScuBrush *brush, int width, int height, GError **error);
/* Whether a preview may be that large. */
bool scu_sample_check_size(int width, int height, GError **error);

/* A made-up stroke. Its `shape` gives the place, pressure and tilt from t = 0 to 1, within a unit
 * square that is stretched over `area`. */
typedef struct {
    ScuPenSample (*shape)(double t);
    ScuRect area;
    double seconds;
} ScuGesture;

/* An S that swells from the lightest touch to full pressure, and lifts again. */
ScuPenSample scu_gesture_swell(double t);

bool scu_sample_canvas_draw(ScuPainting *canvas, const ScuStrokeOptions *options,
                            ScuGesture gesture, GError **error);
bool scu_sample_canvas_play(ScuPainting *canvas, const ScuStrokeOptions *options,
                            const ScuPenSample *samples, size_t count, GError **error);

/* Premultiplied 8-bit RGBA. Free it with g_free(). */
uint8_t *scu_sample_canvas_pixels(const ScuPainting *canvas, GError **error);
