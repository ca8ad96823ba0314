/* Paint that follows from a description: one colour, a gradient or a repeated picture. */
#pragma once

#include "base/fields.h"
#include "base/tier.h"
#include "compose/ramps.h"
#include "tile/map.h"

typedef enum { SCU_FILL_SOLID, SCU_FILL_GRADIENT, SCU_FILL_PATTERN } ScuFillKind;

typedef enum {
    SCU_GRADIENT_LINEAR,
    SCU_GRADIENT_RADIAL,
    SCU_GRADIENT_REFLECTED,
    SCU_GRADIENT_ANGLE,
    SCU_GRADIENT_DIAMOND,
} ScuGradientShape;

extern const char *const scu_gradient_shape_names[];

/* A pattern is part of its description, which keeps it this small. */
enum { SCU_MAX_PATTERN_PIXELS = 1 << 20 };

/* Lengths are in the painting's pixels. */
typedef struct {
    ScuFillKind kind;
    double zoom; /* tiles' pixels to one of the painting's: below 1 for a rough preview */

    ScuColor color;

    ScuGradient gradient;
    ScuGradientShape shape;
    double from[2], to[2]; /* where it starts and ends */

    uint8_t *image; /* straight RGBA, by rows */
    int width, height;
    int halvings; /* how often the image has been halved, as it is drawn small */
    double scale, angle, offset[2];
} ScuFill;

/* The members of each kind's description, besides "kind". */
extern const ScuField scu_solid_fields[], scu_gradient_fields[], scu_pattern_fields[];

/* From a description whose "kind" is "solid", "gradient" or "pattern". */
ScuFill *scu_fill_new(json_object *description, GError **error);
void scu_fill_free(ScuFill *fill);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScuFill, scu_fill_free)

/* Completes a gradient whose ends are set, and checks that they differ. */
bool scu_fill_read_stops(ScuFill *fill, json_object *stops, double opacity, GError **error);
/* Sets a gradient's ends as Photoshop does, given its shape. It runs through the middle of a box
 * [x, y, width, height], at an angle in degrees anticlockwise. The offset is in shares of the box's
 * sides, and the scale is a share of the length below. */
void scu_fill_span_box(ScuFill *fill, const double box[4], double angle, double scale,
                       const double offset[2]);
double scu_box_length_along(double width, double height, double angle);

/* A pattern at half its size or less is drawn from a smaller copy, as far as its sides are even. */
int scu_pattern_halvings(int width, int height, double scale);
/* A pattern's "image", as a new object. */
json_object *scu_pattern_image_new(int width, int height, const uint8_t *rgba);

/* A new tile. Any thread may call it. */
ScuTile *scu_fill_tile(const ScuFill *fill, ScuTilePos pos);
/* The same as a ScuTileMaker. */
bool scu_fill_make_tile(void *fill, ScuTileEntry entry, ScuTile **made, GError **error);
/* Replaces a map by the fill within a rectangle of pixels. */
bool scu_fill_draw(const ScuFill *fill, ScuRect area, ScuTileMap **map, ScuProgress *progress,
                   GError **error);

typedef struct {
    void (*gradient)(ScuPixels *to, ScuTilePos pos, const ScuFill *fill);
    void (*pattern)(ScuPixels *to, ScuTilePos pos, const ScuFill *fill);
} ScuFillKernels;

SCU_DECLARE_KERNELS(ScuFillKernels, scu_fill_kernels);
