/* A brush's picture at the sizes that it is painted at. Each is made when it is first needed, and
 * the two axes are halved apart, so that a squeezed tip stays sharp along its length.
 * Thread-safe. */
#pragma once

#include "brush/image.h"
#include "tile/pixels.h"

/* A square of 2 x 2 pixels, at any angle, finds all its bilinear taps in a patch of 4 x 4 texels as
 * long as a pixel spans less than the root of 2 texels. */
enum { SCU_PATCH_SIDE = 4 };

/* Laid out so that any patch is one load of 16 bytes: an entry holds its texel and the three below,
 * each less 128. A margin of a patch all round is clear, or continues a picture that repeats. */
typedef struct {
    int width, height, stride;
    bool repeats;
    uint32_t *entries[SCU_CHANNELS]; /* premultiplied; all but alpha are NULL without colour */
} ScuLevel;

/* Where a picture lies on the canvas: u = u0 + u_x * dx + u_y * dy, and v likewise, for a place
 * that is dx, dy from some origin. The centre of the first texel is at 0, 0. */
typedef struct {
    const ScuLevel *level; /* NULL for no picture; it lives as long as the image */
    float u0, u_x, u_y;
    float v0, v_x, v_y;
} ScuTexelMap;

/* How a picture is laid down: stretched, then turned. */
typedef struct {
    float scale_x, scale_y; /* pixels to a texel, negative to mirror */
    float cos, sin;
    float anchor_x, anchor_y; /* the place that lies on the origin, in shares of its sides */
} ScuPose;

ScuTexelMap scu_image_place(ScuBrushImage *image, bool repeats, const ScuPose *pose);

/* How far a tip's paint reaches from its middle: 1 at the ellipse that touches its sides. */
float scu_image_reach(ScuBrushImage *image);

void scu_mipmap_free(ScuMipmap *mipmap);
