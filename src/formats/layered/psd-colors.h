/* From the samples of a PSD file, in any colour mode and depth, to RGBA. */
#pragma once

#include "formats/layered/psd.h"
#include "formats/profile.h"

/* A row's channels are its colours, in the first places, and its alpha. */
enum { PSD_ALPHA_SLOT = PSD_MAX_COLORS, PSD_SLOTS };

typedef struct {
    PsdMode mode;
    int depth, color_count;
    const uint8_t *palette;
    int transparent_index;
    bool linear;
    ScuConverter *converter; /* NULL if the values stay as they are */
} PsdColors;

/* Also gives the painting's profile, as a new reference. */
GBytes *scu_psd_colors_init(PsdColors *colors, const PsdFile *file);
void scu_psd_colors_clear(PsdColors *colors);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(PsdColors, scu_psd_colors_clear)

/* Widens a channel's row to 16 bits. Those of one pixel end up side by side, `step` apart. */
void scu_psd_widen(uint16_t *samples, int step, const uint8_t *row, int width, int depth);

/* These two take pixels of `color_count` widened samples and alpha, and change them. */

/* Takes out the white that Photoshop shows through its merged picture. False if it was never
 * there, as some colour is darker than its alpha would allow. */
bool scu_psd_remove_matte(const PsdColors *colors, uint16_t *samples, int width);
void scu_psd_to_rgba(const PsdColors *colors, uint16_t *samples, uint16_t *rgba, int width);

/* The colour that a descriptor gives. False unless it is one in the file's own mode. */
bool scu_psd_described_color(const PsdColors *colors, json_object *described, ScuColor *color);
