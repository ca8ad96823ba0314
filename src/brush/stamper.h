/* In the stamp: turns each of libmypaint's round dabs into the brush's own stamps, with their tips,
 * jitter, scatter and grain, and repeats them for symmetry. */
#pragma once

#include "brush/setup.h"
#include "brush/surface.h"
#include "brush/symmetry.h"

/* As libmypaint gives it, so any of it may be out of range. */
typedef struct {
    float x, y, radius;
    float color[3];
    float opacity, hardness, target_alpha;
    float aspect, angle; /* in degrees */
    float lock_alpha, colorize, posterize, posterize_number, pigment;

    /* The pen just then. */
    float flow; /* a factor, for tapers */
    float pressure;
    float heading_x, heading_y; /* of any length */
    float tilt;                 /* from 0, upright, to 1 */
    float azimuth, barrel;      /* in degrees */
} ScuMappedDab;

typedef struct ScuBristles ScuBristles;

/* Takes the stamps in place of a surface. It begins a struct of its owner's. */
typedef struct ScuDabRecorder {
    /* `nib` is the size and shape of the tip, without what filtering adds. */
    void (*record)(struct ScuDabRecorder *recorder, const ScuDab *dab, ScuEllipse nib);
    size_t sample; /* that is being played */
    bool is_full;  /* set it to end the replay */
} ScuDabRecorder;

/* What the next stamps depend on, unless they smudge. */
typedef struct {
    size_t stamps; /* made so far, not counting copies */
    uint64_t draws;
    struct {
        float degrees, cos, sin;
    } turn; /* the last stamp's */
    struct {
        bool begun;
        float initial_heading;
        ScuMappedDab last;
        int pixel_x, pixel_y;
    } mark;
} ScuStamperPast;

/* Fill in the first part, and leave the rest 0. What it points to is borrowed. */
typedef struct {
    const ScuBrush *brush;
    ScuSurface *surface;
    ScuDabRecorder *recorder; /* or NULL */
    const ScuSymmetryCopy *copies;
    int copy_count;
    uint32_t seed;
    float flow;
    float own_radius; /* the brush's, before the stroke changed it */
    bool alpha_lock;
    bool is_dual;
    ScuBristles *bristles; /* of a loaded brush, which take the dabs instead */

    ScuStamperPast past;
    ScuDab dab; /* the last stamp, as clearing one for each takes as long as the rest */
    ScuColor found, carried; /* by a smudge that mixes as paint */
} ScuStamper;

/* For a stroke's brush or its dual. It still needs its copies, and somewhere for its stamps. */
ScuStamper scu_stamper_for(const ScuStrokeSetup *setup, const ScuStrokeOptions *options,
                           bool is_dual);

/* Brings the dab within range and stamps it. False if it cannot be seen. */
bool scu_stamper_add(ScuStamper *stamper, ScuMappedDab *dab);
/* The pen has left the paper. */
void scu_stamper_lift(ScuStamper *stamper);

/* Whether it reads its dabs' heading. */
bool scu_stamper_needs_heading(const ScuStamper *stamper);
/* What the tip turns with, in degrees. */
float scu_stamper_followed_angle(const ScuStamper *stamper, const ScuMappedDab *mapped);

/* Picks up colour where the first copy paints. A negative `pigment` is as 0. */
ScuColor scu_stamper_pick_up(ScuStamper *stamper, float x, float y, float radius, float pigment);
