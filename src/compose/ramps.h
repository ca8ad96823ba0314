/* Curves and gradients. Each is kept as a sum of steps, one for each stretch between two points, so
 * that a vector of values goes through it with no table and no search. */
#pragma once

#include "base/json.h"
#include "tile/pixels.h"

enum { SCU_MAX_CURVE_POINTS = 64, SCU_MAX_STOPS = 256 };

/* A value is `t` of the way through a stretch, from 0 before it to 1 after it. */
typedef struct {
    float start, steepness; /* t = (value - start) * steepness */
    float gain[4];          /* a curve's, of t, t^2 and t^3; a gradient's, of t in each channel */
} ScuStretch;

typedef struct {
    int count; /* 0 leaves values as they are */
    float first;
    ScuStretch stretches[SCU_MAX_CURVE_POINTS];
} ScuCurve;

/* A smooth curve through at least two pairs of in and out, whose ins rise. It never overshoots. */
void scu_curve_through(ScuCurve *curve, const double *points, int count);
/* The same as a natural cubic spline, which is Photoshop's curve. It may overshoot. */
void scu_curve_spline_through(ScuCurve *curve, const double *points, int count);
/* Follows a smooth function from 0 to 1, to within a tenth of an 8-bit step. */
void scu_curve_fit(ScuCurve *curve, double (*function)(double in, const void *context),
                   const void *context);
double scu_curve_at(const ScuCurve *curve, double in);

/* Its colours are premultiplied, so that one which fades out does not turn grey. */
typedef struct {
    int count;
    union {
        struct {
            float first[SCU_CHANNELS];
            ScuStretch stretches[SCU_MAX_STOPS];
        };
        float numbers[SCU_CHANNELS + SCU_MAX_STOPS * sizeof(ScuStretch) / sizeof(float)];
    };
} ScuGradient;

typedef struct {
    double position;
    ScuColor color;
} ScuStop;

/* Through at least one stop. Positions must not fall; two that are equal make a hard edge. */
void scu_gradient_through(ScuGradient *gradient, const ScuStop *stops, int count);

/* From a list of [position, colour], whose name is for errors. The first gives how many, or 0. */
int scu_stops_from_json(json_object *list, const char *name, ScuStop stops[SCU_MAX_STOPS],
                        GError **error);
bool scu_gradient_from_json(json_object *list, const char *name, double opacity,
                            ScuGradient *gradient, GError **error);
/* A new list of that kind. */
json_object *scu_stops_to_json(const ScuStop *stops, int count);
