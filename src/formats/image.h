/* From the pixels that files hold to tiles. picture.h goes the other way. */
#pragma once

#include "tile/map.h"

typedef struct {
    ScuRect rect;
    ScuTileMap *tiles;
    GBytes *profile; /* as a painting has it: RGB, or NULL for sRGB */
    double dpi;      /* 0 if the file does not say */
    int depth;       /* the bits a channel that its file had; 0 is as good as 8 */
} ScuImage;

void scu_image_free(ScuImage *image);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScuImage, scu_image_free)

/* Reading a picture takes time for each pixel, however well the file packs them, so there is a
 * limit on their number as well as on the sides. */
enum { SCU_MAX_IMAGE_PIXELS = 1 << 30 };
bool scu_image_check_size(int64_t width, int64_t height, GError **error);

/* Gives an image the profile that its file embeds, or if a painting cannot have that one (it is
 * gray, say), converts the image to sRGB. A gray profile counts only if the samples are gray. */
bool scu_image_adopt_profile(ScuImage *image, GBytes *embedded, bool is_gray, GError **error);
/* Turns an image at 0, 0 upright, given its EXIF orientation. */
bool scu_image_turn_upright(ScuImage *image, int orientation, GError **error);

#define SCU_METRES_AN_INCH 0.0254

/* Files that count whole pixels a metre cannot say 300 dpi, but it is what they mean. */
static inline double scu_dpi_from_metric(double pixels_a_metre)
{
    double dpi = pixels_a_metre * SCU_METRES_AN_INCH;
    return fabs(dpi - rint(dpi)) < SCU_METRES_AN_INCH ? rint(dpi) : dpi;
}

/* The bytes in a pixel of RGBA with 8 or 16 bits a channel. */
static inline size_t scu_rgba_size(int depth)
{
    return (size_t)depth / 8 * SCU_CHANNELS;
}

/* Builds a map from rows of straight RGBA with 8 or 16 bits a channel, which a decoder gives on
 * request. It is asked in order, though not always on one thread, and decodes while other cores
 * make tiles of its earlier rows. Fails if the rectangle of pixels is past the limits. */
typedef bool (*ScuRowSource)(void *context, int first_row, int row_count, void *pixels,
                             size_t stride, GError **error);
bool scu_tiles_from_source(ScuRowSource source, void *context, ScuRect rect, int depth,
                           ScuTileMap **made, ScuProgress *progress, GError **error);

/* The same for pixels that are all at hand. */
bool scu_tiles_from_pixels(const void *pixels, size_t stride, ScuRect rect, int depth,
                           ScuTileMap **made, GError **error);
