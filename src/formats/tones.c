#include "formats/tones.h"

#include "formats/lcms.h"

#include <math.h>

static ScuOpenProfile *open_embedded(GBytes *embedded)
{
    return embedded ? scu_profile_open(embedded) : NULL;
}

/* sRGB with another profile's primaries, or with another curve. */
static GBytes *vary_srgb(ScuOpenProfile *primaries, const cmsToneCurve *curve,
                         const char *description)
{
    static const cmsTagSignature colorants[] = {cmsSigRedColorantTag, cmsSigGreenColorantTag,
                                                cmsSigBlueColorantTag};
    static const cmsTagSignature curves[] = {cmsSigRedTRCTag, cmsSigGreenTRCTag, cmsSigBlueTRCTag};
    g_autoptr(ScuOpenProfile) varied = scu_profile_open(NULL);
    cmsWriteTag(varied, cmsSigChromaticityTag, NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(curves); i++) {
        const void *value = primaries ? cmsReadTag(primaries, colorants[i]) : curve;
        if (!value || !cmsWriteTag(varied, primaries ? colorants[i] : curves[i], value))
            return NULL;
    }
    g_autoptr(GBytes) saved = scu_profile_save(varied, description);
    return scu_profile_adopt(saved);
}

GBytes *scu_profile_for_gray(GBytes *embedded)
{
    g_autoptr(ScuOpenProfile) gray = open_embedded(embedded);
    if (!gray || cmsGetColorSpace(gray) != cmsSigGrayData || cmsGetPCS(gray) != cmsSigXYZData)
        return NULL;
    return vary_srgb(NULL, cmsReadTag(gray, cmsSigGrayTRCTag), "RGB with a gray file's tones");
}

GBytes *scu_profile_for_linear(GBytes *embedded)
{
    g_autoptr(ScuOpenProfile) linear = open_embedded(embedded);
    return linear ? vary_srgb(linear, NULL, "RGB with a linear file's primaries") : NULL;
}

bool scu_profile_has_curve(GBytes *embedded)
{
    g_autoptr(ScuOpenProfile) profile = open_embedded(embedded);
    if (!profile)
        return false;
    bool gray = cmsGetColorSpace(profile) == cmsSigGrayData;
    const cmsToneCurve *curve = cmsReadTag(profile, gray ? cmsSigGrayTRCTag : cmsSigGreenTRCTag);
    return !curve || cmsGetPCS(profile) != cmsSigXYZData ||
           fabsf(cmsEvalToneCurveFloat(curve, 0.5F) - 0.5F) > 0.001F;
}

float scu_widen_float(uint32_t stored, int bits)
{
    int fraction_bits = bits == 16 ? 10 : 16, bias = bits == 16 ? 15 : 63;
    uint32_t one = 1U << fraction_bits, fraction = stored & (one - 1);
    int exponent = (int)(stored >> fraction_bits) & (2 * bias + 1);
    float size = ldexpf((float)(exponent ? one + fraction : fraction),
                        MAX(exponent, 1) - bias - fraction_bits);
    return stored >> (bits - 1) ? -size : size;
}

uint16_t scu_encode_linear(uint16_t light)
{
    static const uint16_t *table;
    if (g_once_init_enter(&table)) {
        uint16_t *encoded = g_new(uint16_t, UINT16_MAX + 1);
        for (int i = 0; i <= UINT16_MAX; i++) {
            float value = (float)i / UINT16_MAX;
            encoded[i] = scu_sample_from_float(
                value <= 0.0031308F ? 12.92F * value : 1.055F * powf(value, 1 / 2.4F) - 0.055F);
        }
        g_once_init_leave(&table, encoded);
    }
    return table[light];
}
