/* The pixels of a layer or mask in a Krita file: a few lines of header, then tiles of 64 x 64, each
 * after a line that gives its place and size. */
#pragma once

#include "formats/profile.h"
#include "io/zip-file.h"

typedef struct {
    const char *name;
    ScuColorModel model;
    int color_count;
    int sample_size; /* in bytes, which are little-endian */
    bool is_float;
    bool has_alpha;
} KritaSpace;

/* NULL if we cannot read it. */
const KritaSpace *scu_krita_space(const char *name);
extern const KritaSpace scu_krita_mask_space;

typedef struct {
    ScuZip *zip;
    const char *entry;
    const KritaSpace *space;
    const ScuConverter *converter; /* NULL if the values stay as they are */
} KritaDevice;

/* How many tiles its header announces. */
bool scu_krita_count_tiles(const KritaDevice *device, size_t *count, GError **error);
/* One pixel's bytes as a colour; transparent if there are too few. It needs no archive. */
ScuColor scu_krita_color(const KritaDevice *device, const uint8_t *bytes, size_t size);
/* The colour where it has no tiles. */
ScuColor scu_krita_default_color(const KritaDevice *device);
/* Sets its tiles in the map, on all cores. Thread-safe. */
bool scu_krita_decode(const KritaDevice *device, ScuTileMap **tiles, GError **error);
