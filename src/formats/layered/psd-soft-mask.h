/* A layer may have a painted mask and an outline, each with a feather and a density of its own.
 * Here they are worked into the paint of one mask. */
#pragma once

#include "formats/layered/psd-outline.h"

/* It is worked on whole, outside the memory budget. */
enum { PSD_MAX_SOFT_MASK_PIXELS = 1 << 26 };

typedef struct {
    double feather; /* a Gaussian's sigma */
    double density;
} PsdSoftness;

typedef struct {
    ScuRect rect; /* beyond which it is the same all over; empty if there is nothing to do */
    double unpainted;
    PsdSoftness painted, vector;
    PsdOutline outline; /* if it has records */
} PsdSoftMask;

/* The pixels that a feather spreads a rectangle over. */
ScuRect scu_psd_feathered_rect(ScuRect rect, double feather);
/* How much it lets through beyond its rectangle. */
double scu_psd_soft_mask_outside(const PsdSoftMask *mask);
/* Replaces the painted mask's tiles by the whole mask's. */
bool scu_psd_soft_mask_draw(const PsdSoftMask *mask, ScuTileMap **tiles, GError **error);
