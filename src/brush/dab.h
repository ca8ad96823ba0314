/* A dab that is ready to be stamped, and the kernels that do it a tile at a time. */
#pragma once

#include "base/tier.h"
#include "brush/brush.h"
#include "brush/mipmap.h"

/* Stretched along its own axes, then turned. */
typedef struct {
    float along, across; /* the semi-axes */
    float cos, sin;
} ScuEllipse;

/* An ellipse as what it covers of each column: dx from its centre, the rows
 * slope * dx ± half_thickness * sqrt(1 - (dx / half_width)^2). */
typedef struct {
    float half_width, half_height;
    float slope, half_thickness;
    float lowest_x; /* the dx at which it reaches furthest down */
} ScuOutline;

typedef enum {
    SCU_DAB_ROUND,
    SCU_DAB_FINE, /* round, and so small that it is antialiased */
    SCU_DAB_TIP,
} ScuDabKind;

typedef struct {
    ScuDabKind kind;
    float x, y;
    ScuRect bounds;     /* of the pixels that it may cover */
    ScuOutline outline; /* unless it is fine */
    ScuEllipse ellipse; /* these two if it is round */
    float hardness;
    ScuTexelMap tip; /* from the dab's centre */
} ScuFootprint;

/* gain * value + bias, within 0 to 1. */
typedef struct {
    float gain, bias;
} ScuRamp;

typedef struct {
    ScuTexelMap placement;
    ScuRamp contrast;
} ScuGrain;

/* What a texture of value g does to coverage c. With t = ramp(g), it is c t or c - (1 - t). */
typedef struct {
    ScuRamp ramp;
    bool subtracts;
    bool hardens; /* all but the faintest coverage counts as full, in the finish */
} ScuTextureCurve;

/* libmypaint's ways to change a pixel. A dab may have a share of several, which act in order. */
typedef enum {
    SCU_DAB_NORMAL, /* towards the colour at the target alpha: paints, erases and smudges */
    SCU_DAB_LOCKED,
    SCU_DAB_PIGMENT,
    SCU_DAB_PIGMENT_LOCKED,
    SCU_DAB_COLORIZE,
    SCU_DAB_POSTERIZE,
    SCU_DAB_MODES,
} ScuDabMode;

typedef struct {
    ScuFootprint footprint;
    bool whole_pixels;
    bool is_mark; /* of a dual brush, so it lays no paint */

    bool has_grain;
    ScuGrain grain; /* from the dab's centre; with no level, the canvas's grain is meant */
    ScuTextureCurve texture_curve;

    float flow;
    float ceiling; /* the coverage that the stroke may build up to here */
    float strength[SCU_DAB_MODES];
    bool as_paint;   /* its pigment is that of kubelka-munk.h, not libmypaint's */
    float color[3];  /* straight */
    bool tip_colors; /* the tip's own take its place, or with relief, shade it */
    float relief;
    float target_alpha;
    float posterize_levels;
    uint32_t dither;
} ScuDab;

/* What a stroke keeps of a tile besides paint, as the planes of a ScuPixels. */
typedef enum {
    SCU_PLANE_COVER, /* how much the stroke covers */
    SCU_PLANE_WET,   /* the same as if dabs had no ceiling */
    SCU_PLANE_MARKS, /* of the dual brush */
    SCU_PLANE_GRAIN, /* the canvas's */
    SCU_PLANES,
} ScuPlane;

/* One tile as dabs find it. What the stroke has no use for is NULL. */
typedef struct {
    ScuTilePos pos;
    ScuPixels *paint;
    uint16_t *planes[SCU_PLANES];
} ScuDabBuffers;

typedef struct {
    /* Gives a rectangle of the canvas that holds all that changed. */
    ScuRect (*stamp)(const ScuDabBuffers *buffers, const ScuDab *dab);
} ScuDabKernels;

SCU_DECLARE_KERNELS(ScuDabKernels, scu_dab_kernels);

static inline ScuOutline scu_outline_of(ScuEllipse ellipse)
{
    if (ellipse.along == ellipse.across)
        return (ScuOutline){ellipse.along, ellipse.along, .half_thickness = ellipse.along};
    float along2 = ellipse.along * ellipse.along, across2 = ellipse.across * ellipse.across;
    float cos2 = ellipse.cos * ellipse.cos, sin2 = ellipse.sin * ellipse.sin;
    float width2 = along2 * cos2 + across2 * sin2;
    float skew = (along2 - across2) * ellipse.cos * ellipse.sin;
    float half_width = sqrtf(width2), half_height = sqrtf(along2 * sin2 + across2 * cos2);
    return (ScuOutline){half_width, half_height, .slope = skew / width2,
                        .half_thickness = ellipse.along * ellipse.across / half_width,
                        .lowest_x = skew / half_height};
}

/* The pixels whose centres are that near. */
static inline ScuRect scu_bounds_of(float x, float y, float half_width, float half_height)
{
    return scu_rect_from_edges((int)lrintf(x - half_width), (int)lrintf(y - half_height),
                               (int)lrintf(x + half_width), (int)lrintf(y + half_height));
}

static inline ScuFootprint scu_round_footprint(float x, float y, ScuEllipse ellipse, float hardness,
                                               bool antialiased)
{
    const float finest_plain_radius = 3;
    bool fine = antialiased && ellipse.along < finest_plain_radius;
    /* An antialiased dab reaches every pixel that it touches. */
    float margin = fine ? 0.5F : 0;
    ScuOutline outline = scu_outline_of(ellipse);
    ScuRect bounds = scu_bounds_of(x, y, outline.half_width + margin, outline.half_height + margin);
    return (ScuFootprint){
        fine ? SCU_DAB_FINE : SCU_DAB_ROUND, x, y, bounds, outline, ellipse, hardness};
}

/* The pose's anchor is the tip's middle. */
ScuFootprint scu_tip_footprint(float x, float y, ScuBrushImage *tip, const ScuPose *pose);

ScuTextureCurve scu_texture_curve(ScuTextureMode mode, double depth, double softness);
ScuTextureCurve scu_grain_curve(const ScuBrushSettings *settings, double pressure, double tilt);
ScuRamp scu_grain_contrast(const ScuBrushSettings *settings);
ScuGrain scu_grain_place(const ScuBrush *brush, const ScuPose *pose);

/* Cuts a rectangle that meets its bounds to the rows in which it may cover something. */
static inline ScuRect scu_footprint_rows(const ScuFootprint *footprint, ScuRect within)
{
    if (footprint->kind == SCU_DAB_FINE)
        return within;
    const ScuOutline *outline = &footprint->outline;
    float left = (float)within.x + 0.5F - footprint->x, right = left + (float)(within.width - 1);
    if (left > outline->half_width || right < -outline->half_width)
        return (ScuRect){0};
    float edges[2];
    for (int side = 0; side < 2; side++) {
        float sign = side ? 1 : -1;
        float dx = CLAMP(sign * outline->lowest_x, left, right);
        float share = dx / outline->half_width;
        float rise = outline->half_thickness * sqrtf(MAX(1 - share * share, 0));
        edges[side] = footprint->y + outline->slope * dx + sign * rise;
    }
    return scu_rect_from_edges(within.x, MAX((int)lrintf(edges[0]), within.y),
                               scu_rect_right(within),
                               MIN((int)lrintf(edges[1]), scu_rect_bottom(within)));
}
