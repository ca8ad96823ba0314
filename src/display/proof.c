/* Little CMS is quickest by far with straight 8-bit colour, so that is what it gets. */
#include "display/proof.h"

#include <lcms2.h>
#include <string.h>

static cmsHPROFILE open_profile(GBytes *profile)
{
    if (!profile)
        return cmsCreate_sRGBProfile();
    return cmsOpenProfileFromMem(g_bytes_get_data(profile, NULL), g_bytes_get_size(profile));
}

ScuProof *scu_proof_new(GBytes *painting, GBytes *screen)
{
    if (painting == screen || (painting && screen && g_bytes_equal(painting, screen)))
        return NULL;
    cmsHPROFILE from = open_profile(painting);
    cmsHPROFILE to = open_profile(screen);
    cmsHTRANSFORM transform = NULL;
    if (from && to) {
        transform =
            cmsCreateTransform(from, TYPE_RGBA_8, to, TYPE_RGBA_8, INTENT_RELATIVE_COLORIMETRIC,
                               cmsFLAGS_BLACKPOINTCOMPENSATION);
    }
    g_clear_pointer(&from, cmsCloseProfile);
    g_clear_pointer(&to, cmsCloseProfile);
    return transform;
}

void scu_proof_free(ScuProof *proof)
{
    cmsDeleteTransform(proof);
}

/* Multiplies each colour that is not opaque by its alpha, or divides it. */
static void scale_by_alpha(ScuScreenTile *tile, bool divide)
{
    for (int i = 0; i < SCU_TILE_AREA; i++) {
        uint8_t *pixel = (uint8_t *)&tile->pixels[i];
        unsigned alpha = pixel[SCU_A];
        if (alpha == UINT8_MAX || (divide && alpha == 0))
            continue;
        for (int c = SCU_R; c <= SCU_B; c++) {
            pixel[c] = divide ? MIN((pixel[c] * UINT8_MAX + alpha / 2) / alpha, UINT8_MAX)
                              : (pixel[c] * alpha + UINT8_MAX / 2) / UINT8_MAX;
        }
    }
}

ScuScreenTile *scu_proof_convert(const ScuProof *proof, const ScuScreenTile *tile)
{
    ScuScreenTile *converted = scu_screen_tile_new();
    memcpy(converted->pixels, tile->pixels, sizeof tile->pixels);
    scale_by_alpha(converted, true);
    cmsDoTransform((cmsHTRANSFORM)proof, converted->pixels, converted->pixels, SCU_TILE_AREA);
    scale_by_alpha(converted, false);
    return converted;
}
