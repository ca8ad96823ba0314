/* Thins a mark toward its ends. */
#pragma once

#include "brush/pen/pen.h"

typedef struct {
    double start, end; /* how far each taper reaches */
    double length;     /* of the mark; infinite while it is being drawn */
    double size, opacity, pressure;
} ScuTaper;

/* In a mark too short for both, the tapers shrink to meet, and in a mere tap they vanish. */
ScuTaper scu_taper_for(const ScuPenSettings *settings, double radius, double length);

/* A sample that lies that far along the mark. */
ScuPathSample scu_taper_sample(const ScuTaper *taper, ScuPenSample sample, double distance);

/* Adds to an array of ScuPathSample the way from one sample, which lies `distance` along the mark
 * and is there already, to the next, in as many pieces as the taper's curve needs. */
void scu_taper_segment(const ScuTaper *taper, ScuPenSample from, ScuPenSample to, double distance,
                       GArray *path);
