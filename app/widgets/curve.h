/* A curve through points that can be dragged. A press away from them adds one, and dragging one out
 * of the box removes it. Both axes run from 0 to 1. It emits "changed". */
#pragma once

#include "core/studio.h"

enum { STUDIO_MOST_CURVE_POINTS = 64, STUDIO_HISTOGRAM_BINS = 256 };

typedef enum {
    STUDIO_CURVE_SMOOTH,   /* as adjust.curves draws it */
    STUDIO_CURVE_STRAIGHT, /* from point to point */
    STUDIO_CURVE_POSTS,    /* straight, and its points move only up and down */
} StudioCurveKind;

typedef struct {
    int count;
    ScuPoint points[STUDIO_MOST_CURVE_POINTS]; /* from left to right */
} StudioCurvePoints;

GtkWidget *studio_curve_new(const char *name, StudioCurveKind kind, int width, int height);
const StudioCurvePoints *studio_curve_points(GtkWidget *curve);
/* Emits nothing. */
void studio_curve_set_points(GtkWidget *curve, const StudioCurvePoints *points);
/* Draws shares behind the curve. They must last as long as it does. */
void studio_curve_set_histogram(GtkWidget *curve, const double shares[STUDIO_HISTOGRAM_BINS]);

/* A curve of pressures: what 0, 1/4 ... 1 become. */
GtkWidget *studio_pressure_curve_new(const double levels[5], int width, int height);
void studio_pressure_curve_get(GtkWidget *curve, double levels[5]);
void studio_pressure_curve_set(GtkWidget *curve, const double levels[5]);
