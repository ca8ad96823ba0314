/* Photoshop's patterns, which its documents and its brush files store in the same way. */
#pragma once

#include "io/reader.h"

/* One channel of a pattern, or a brush's sampled tip. It borrows the file's bytes. */
typedef struct {
    int64_t width, height; /* as the file states them: the caller checks its own limits */
    int depth;
    bool is_packed;
    ScuReader samples; /* it has failed if the plane is absent or cut short */
} ScuPhotoshopPlane;

/* From its bounds on. */
ScuPhotoshopPlane scu_photoshop_plane(ScuReader reader);
/* A new byte for each pixel. `white` is the value of white if the plane has 16 bits. */
uint8_t *scu_photoshop_plane_decode(ScuPhotoshopPlane plane, int white, GError **error);

typedef struct {
    char *name, *id;
    uint32_t mode;  /* of colour, numbered as in a document's header */
    ScuReader body; /* it has failed if the rest is not to be trusted */
} ScuPhotoshopPattern;

/* Takes a pattern or a tip off the front of a list. */
ScuReader scu_photoshop_next_record(ScuReader *list);
ScuPhotoshopPattern scu_photoshop_pattern(ScuReader record);
void scu_photoshop_pattern_clear(ScuPhotoshopPattern *pattern);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ScuPhotoshopPattern, scu_photoshop_pattern_clear)

/* A pattern that is neither RGB nor indexed counts as the grey of its first channel. */
typedef struct {
    int color_count;
    ScuPhotoshopPlane colors[3], alpha; /* the first gives the size */
    const uint8_t *palette;
} ScuPhotoshopPlanes;

/* Finds them without decoding any. */
ScuPhotoshopPlanes scu_photoshop_pattern_planes(const ScuPhotoshopPattern *pattern);
/* New rows of straight 8-bit RGBA. */
uint8_t *scu_photoshop_planes_decode(const ScuPhotoshopPlanes *planes, GError **error);
