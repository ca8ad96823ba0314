/* Brush files built from their formats' layouts, for tests and as the fuzzer's seeds. */
#pragma once

#include <scumble/core.h>

GBytes *text_bytes(const char *text);
/* From straight RGBA. */
GBytes *png_bytes(const uint8_t *pixels, int width, int height);

typedef struct {
    const char *name;
    GBytes *taken;
} ZipEntry;

GBytes *zip_of(const ZipEntry *entries);
#define zip_bytes(...) zip_of((const ZipEntry[]){__VA_ARGS__, {0}})

/* Eight by four: that grey, or that green. */
void put_gbr(GByteArray *bytes, const char *name, int channels, uint8_t value);
/* "Hose", of two cells. */
GBytes *gih_bytes(const char *rules);

/* With a tip, "tip", and a texture, "paper", both of abr_pixels in two rows. The presets are JSON
 * objects, in which "$" is the class. */
GBytes *abr_bytes(int version, int subversion, const char *presets);
extern const uint8_t abr_pixels[6];
/* One that uses every panel. */
extern const char abr_full_preset[];
/* Version 2, with that tip and a computed one. */
GBytes *old_abr_bytes(void);

/* An XML property list, from JSON. */
GBytes *plist_bytes(const char *json);
