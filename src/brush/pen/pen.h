/* What happens to the pen's samples before libmypaint maps them to dabs: the pressure curve,
 * stabilisation, curves between samples, guides, snapping to shapes, and taper.
 *
 * What comes out depends only on the sequence of calls that put samples in, never on when
 * scu_pen_take() is called. With the default settings, samples come out as they went in, with
 * more between them on a fast curve. */
#pragma once

#include "brush/pen/pressure.h"

#include <scumble/guides.h>
#include <scumble/stroke.h>

typedef struct {
    /* The pressures that 0, 0.25, 0.5, 0.75 and 1 become; a smooth curve joins them. */
    double pressure_curve[SCU_PRESSURE_CURVE_POINTS];
    double smoothing;              /* 0 to 1 */
    double string;                 /* how far the brush trails the pen, in screen pixels */
    double taper_start, taper_end; /* lengths, in diameters of the brush */
    /* How much of each is gone at the very tip of a taper, from 0 to 1. */
    double taper_size, taper_opacity, taper_pressure;
} ScuPenSettings;

#define SCU_DEFAULT_PEN_SETTINGS                                                                   \
    {                                                                                              \
        .pressure_curve = {0, 0.25, 0.5, 0.75, 1}, .taper_size = 1                                 \
    }

typedef struct {
    ScuPenSettings settings;
    double device_curve[SCU_PRESSURE_CURVE_POINTS]; /* acts ahead of the settings' curve */
    double radius;                                  /* the brush's base radius */
    double zoom;      /* screen pixels to one of the canvas: a hand shakes in screen pixels */
    ScuGuides guides; /* of no effect unless they assist */
    bool live;        /* somebody is watching the tip */
} ScuPenOptions;

typedef struct ScuPen ScuPen;

ScuPen *scu_pen_new(const ScuPenOptions *options);
ScuPen *scu_pen_copy(const ScuPen *pen);
void scu_pen_free(ScuPen *pen);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScuPen, scu_pen_free)

/* Every number must be finite, time must rise, and a resting pen's samples must keep coming. One
 * with no pressure ends a mark, as lifting does, and the next with some starts another. */
void scu_pen_add(ScuPen *pen, ScuPenSample sample);
/* Catches up with the pen and tapers the end. Only the shape may change after this. */
void scu_pen_lift(ScuPen *pen);

/* For how many seconds the pen has been down within a few screen pixels of one place. */
double scu_pen_held_for(const ScuPen *pen);
/* Snaps the last mark, which further samples then stretch. False if it is like no shape. */
bool scu_pen_snap(ScuPen *pen);
/* What the last mark has snapped to, or NULL. */
const ScuShape *scu_pen_shape(const ScuPen *pen);
void scu_pen_set_shape(ScuPen *pen, const ScuShape *shape);

/* Time rises strictly from each to the next. */
typedef struct {
    ScuPenSample pen;
    double size, opacity; /* factors for the brush's base radius and its flow; never 0 */
    bool begins_mark;     /* a rollback never goes back past the last such sample */
} ScuPathSample;

ScuPathSample scu_path_sample_between(const ScuPathSample *from, const ScuPathSample *to,
                                      double share);

/* Everything that has come out so far, borrowed until the next call on the pen. */
typedef struct {
    const ScuPathSample *samples;
    size_t count;
    /* How many are as the last call gave them. If that is fewer than it gave, the rest of those are
     * void, and the stroke must roll back. */
    size_t unchanged;
} ScuPenPath;

ScuPenPath scu_pen_take(ScuPen *pen);
