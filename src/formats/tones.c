#include "formats/tones.h"

#include "formats/profile.h"

#include <lcms2.h>
#include <math.h>

typedef void Profile;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Profile, cmsCloseProfile)

static Profile *open_profile(GBytes *bytes)
{
    size_t size = 0;
    const void *data = bytes ? g_bytes_get_data(bytes, &size) : NULL;
    return data && size <= UINT32_MAX ? cmsOpenProfileFromMem(data, (cmsUInt32Number)size) : NULL;
}

static void describe(Profile *profile, const char *description)
{
    cmsMLU *text = cmsMLUalloc(NULL, 1);
    cmsMLUsetASCII(text, "en", "US", description);
    cmsWriteTag(profile, cmsSigProfileDescriptionTag, text);
    cmsMLUfree(text);
}

/* sRGB with another profile's primaries, or with another curve. */
static GBytes *vary_srgb(Profile *primaries, const cmsToneCurve *curve, const char *description)
{
    static const cmsTagSignature colorants[] = {cmsSigRedColorantTag, cmsSigGreenColorantTag,
                                                cmsSigBlueColorantTag};
    static const cmsTagSignature curves[] = {cmsSigRedTRCTag, cmsSigGreenTRCTag, cmsSigBlueTRCTag};
    g_autoptr(Profile) varied = open_profile(scu_profile_to_embed(NULL));
    describe(varied, description);
    cmsWriteTag(varied, cmsSigChromaticityTag, NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(curves); i++) {
        const void *value = primaries ? cmsReadTag(primaries, colorants[i]) : curve;
        if (!value || !cmsWriteTag(varied, primaries ? colorants[i] : curves[i], value))
            return NULL;
    }
    cmsUInt32Number size = 0;
    if (!cmsMD5computeID(varied) || !cmsSaveProfileToMem(varied, NULL, &size))
        return NULL;
    void *data = g_malloc0(size);
    g_autoptr(GBytes) saved = g_bytes_new_take(data, size);
    return cmsSaveProfileToMem(varied, data, &size) ? scu_profile_adopt(saved) : NULL;
}

GBytes *scu_profile_for_gray(GBytes *embedded)
{
    g_autoptr(Profile) gray = open_profile(embedded);
    if (!gray || cmsGetColorSpace(gray) != cmsSigGrayData || cmsGetPCS(gray) != cmsSigXYZData)
        return NULL;
    return vary_srgb(NULL, cmsReadTag(gray, cmsSigGrayTRCTag), "RGB with a gray file's tones");
}

GBytes *scu_profile_for_linear(GBytes *embedded)
{
    g_autoptr(Profile) linear = open_profile(embedded);
    return linear ? vary_srgb(linear, NULL, "RGB with a linear file's primaries") : NULL;
}

bool scu_profile_has_curve(GBytes *embedded)
{
    g_autoptr(Profile) profile = open_profile(embedded);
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
