/* The uniforms: all that decides what a window pixel looks like, but for the textures. This is both
 * C and GLSL, where it is a std140 block: every member is a 4-byte scalar, and every struct a
 * multiple of 16.
 */
#pragma once

#define SCU_DETAIL 0
#define SCU_OVERVIEW 1
#define SCU_SELECTION 2 /* which lies exactly over the detail */
#define SCU_TEXTURE_COUNT 3
#define MOST_TAPS 3

/* Where an image is in its texture, and in the window. */
SCU_SHARED_STRUCT(ScuPlacement)
{
    float xx, xy, x0, yx, yy, y0; /* from the window to the image's pixels */
    float width, height;          /* of the part of the image that is on the canvas */
    /* A texture wraps round, so that a pan moves nothing in it. */
    float start_x, start_y, texture_width, texture_height;
    float footprint; /* the side of the square that a window pixel averages */
    int taps;        /* the most of the image's pixels that it reaches, along each axis */
    float magnified; /* window pixels to one of the image's */
    float padding;
};

SCU_SHARED_STRUCT(ScuUniformColor)
{
    float r, g, b, a;
};

SCU_SHARED_STRUCT(ScuUniforms)
{
    ScuPlacement detail, overview;
    ScuUniformColor workspace, checker_light, checker_dark;
    float canvas_left, canvas_top, canvas_right, canvas_bottom; /* in the detail's pixels */
    float scale;
    float grid_pitch; /* a canvas pixel in the detail's pixels, or 0 for no grid */
    int stripes, ants;
    float ants_step;
    float window_height;
    int grey;
    float padding;
};
