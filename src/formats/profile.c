#include "base/error.h"
#include "formats/format.h"
#include "formats/lcms.h"

const char *const scu_profile_names[] = {"srgb", "display-p3", NULL};

static void set_text(cmsHPROFILE profile, cmsTagSignature tag, const char *text)
{
    cmsMLU *translations = cmsMLUalloc(NULL, 1);
    cmsMLUsetASCII(translations, "en", "US", text);
    cmsWriteTag(profile, tag, translations);
    cmsMLUfree(translations);
}

GBytes *scu_profile_save(ScuOpenProfile *profile, const char *description)
{
    set_text(profile, cmsSigProfileDescriptionTag, description);
    if (!cmsIsTag(profile, cmsSigCopyrightTag))
        set_text(profile, cmsSigCopyrightTag, "No copyright, use freely");
    uint32_t size = 0;
    if (!cmsSaveProfileToMem(profile, NULL, &size))
        return NULL;
    cmsICCHeader *header = g_malloc0(size);
    cmsSaveProfileToMem(profile, header, &size);
    /* A fixed date, so that the same painting always gives the same file. */
    header->date = (cmsDateTimeNumber){GUINT16_TO_BE(2024), GUINT16_TO_BE(1), GUINT16_TO_BE(1)};
    return g_bytes_new_take(header, size);
}

static cmsToneCurve *new_srgb_curve(void)
{
    const double terms[] = {2.4, 1 / 1.055, 0.055 / 1.055, 1 / 12.92, 0.04045};
    return cmsBuildParametricToneCurve(NULL, 4, terms);
}

/* With sRGB's white and curve, which Display P3 shares. */
static GBytes *make_profile(const char *description, const cmsCIExyYTRIPLE *primaries)
{
    const cmsCIExyY d65 = {0.3127, 0.3290, 1};
    cmsToneCurve *curve = new_srgb_curve();
    g_autoptr(ScuOpenProfile) profile =
        cmsCreateRGBProfile(&d65, primaries, (cmsToneCurve *[]){curve, curve, curve});
    cmsFreeToneCurve(curve);
    return scu_profile_save(profile, description);
}

/* A printer's profile of version 2, so that it can be a PDF's output intent. */
static GBytes *make_gray_profile(void)
{
    cmsToneCurve *curve = new_srgb_curve();
    g_autoptr(ScuOpenProfile) profile = cmsCreateGrayProfile(cmsD50_xyY(), curve);
    cmsFreeToneCurve(curve);
    cmsSetProfileVersion(profile, 2.4);
    cmsSetDeviceClass(profile, cmsSigOutputClass);
    return scu_profile_save(profile, "Grey with sRGB's curve");
}

GBytes *scu_gray_profile(void)
{
    static GBytes *made;
    if (g_once_init_enter(&made))
        g_once_init_leave(&made, make_gray_profile());
    return made;
}

static GBytes *built_in(ScuProfileName name)
{
    static const struct {
        const char *description;
        cmsCIExyYTRIPLE primaries;
    } recipes[] = {
        [SCU_PROFILE_SRGB] = {"sRGB", {{0.64, 0.33, 1}, {0.30, 0.60, 1}, {0.15, 0.06, 1}}},
        [SCU_PROFILE_DISPLAY_P3] = {"Display P3",
                                    {{0.68, 0.32, 1}, {0.265, 0.69, 1}, {0.15, 0.06, 1}}},
    };
    static GBytes *made[G_N_ELEMENTS(recipes)];
    if (g_once_init_enter(&made[name])) {
        g_once_init_leave(&made[name],
                          make_profile(recipes[name].description, &recipes[name].primaries));
    }
    return made[name];
}

GBytes *scu_profile_named(ScuProfileName name)
{
    return name == SCU_PROFILE_SRGB ? NULL : built_in(name);
}

GBytes *scu_profile_to_embed(GBytes *profile)
{
    return profile ? profile : built_in(SCU_PROFILE_SRGB);
}

ScuOpenProfile *scu_profile_open(GBytes *profile)
{
    size_t size;
    const void *bytes = g_bytes_get_data(scu_profile_to_embed(profile), &size);
    return size > 0 && size <= SCU_MAX_PROFILE_SIZE ? cmsOpenProfileFromMem(bytes, size) : NULL;
}

cmsHTRANSFORM scu_profile_render(ScuOpenProfile *from, uint32_t from_layout, ScuOpenProfile *to,
                                 uint32_t to_layout, ScuRendering rendering, uint32_t flags)
{
    static const uint32_t intents[] = {INTENT_RELATIVE_COLORIMETRIC, INTENT_PERCEPTUAL,
                                       INTENT_SATURATION, INTENT_ABSOLUTE_COLORIMETRIC};
    if (!from || !to)
        return NULL;
    flags |= cmsFLAGS_NOCACHE | (rendering.clips_black ? 0 : cmsFLAGS_BLACKPOINTCOMPENSATION);
    return cmsCreateTransform(from, from_layout, to, to_layout, intents[rendering.intent], flags);
}

cmsHTRANSFORM scu_profile_transform(ScuOpenProfile *from, uint32_t from_layout, ScuOpenProfile *to,
                                    uint32_t to_layout, uint32_t flags)
{
    return scu_profile_render(from, from_layout, to, to_layout, (ScuRendering){0}, flags);
}

bool scu_profile_check_output(GBytes *profile, ScuColorModel *model, GError **error)
{
    g_autoptr(ScuOpenProfile) open = scu_profile_open(profile);
    if (!open)
        return scu_fail(error, SCU_ERROR_DAMAGED, "It is not an ICC profile, or is damaged");
    cmsColorSpaceSignature space = cmsGetColorSpace(open);
    if ((space != cmsSigRgbData && space != cmsSigGrayData && space != cmsSigCmykData) ||
        cmsGetDeviceClass(open) == cmsSigLinkClass)
        return scu_fail(error, SCU_ERROR_UNSUPPORTED, "The profile is not for RGB, grey or CMYK");
    *model = space == cmsSigRgbData    ? SCU_MODEL_RGB
             : space == cmsSigGrayData ? SCU_MODEL_GRAY
                                       : SCU_MODEL_CMYK;
    g_autoptr(ScuOpenProfile) srgb = scu_profile_open(NULL);
    g_autoptr(ScuOpenTransform) trial = scu_profile_render(
        srgb, TYPE_RGB_16, open, cmsFormatterForColorspaceOfProfile(open, 2, false),
        (ScuRendering){.clips_black = true}, cmsFLAGS_NOOPTIMIZE);
    return trial || scu_fail(error, SCU_ERROR_UNSUPPORTED,
                             "Colours cannot be converted to the profile: it is only for reading, "
                             "or is damaged");
}

/* False if either profile is not RGB, or does not work in that direction. */
static bool convert_colors(GBytes *from, GBytes *to, double (*colors)[3], int count)
{
    g_autoptr(ScuOpenProfile) source = scu_profile_open(from);
    g_autoptr(ScuOpenProfile) target = scu_profile_open(to);
    cmsHTRANSFORM transform =
        scu_profile_transform(source, TYPE_RGB_DBL, target, TYPE_RGB_DBL, cmsFLAGS_NOOPTIMIZE);
    if (!transform)
        return false;
    cmsDoTransform(transform, colors, colors, count);
    cmsDeleteTransform(transform);
    return true;
}

ScuColor scu_color_convert(ScuColor color, GBytes *from, GBytes *to)
{
    double rgb[] = {color.r, color.g, color.b};
    if (from == to || !convert_colors(from, to, &rgb, 1))
        return color;
    return (ScuColor){fmin(fmax(rgb[0], 0), 1), fmin(fmax(rgb[1], 0), 1), fmin(fmax(rgb[2], 0), 1),
                      color.a};
}

bool scu_profile_identical(GBytes *a, GBytes *b)
{
    return a == b || (a && b && g_bytes_equal(a, b));
}

/* The many sRGB profiles about differ in their last digits, so this compares what they do. The
 * probes stay inside the gamut: at its edge one profile's clipping would hide the other's reach. */
bool scu_profile_equal(GBytes *a, GBytes *b)
{
    if (scu_profile_identical(a, b))
        return true;
    static const double probes[][3] = {
        {0.03, 0.03, 0.03}, {0.1, 0.1, 0.1}, {0.3, 0.3, 0.3}, {0.6, 0.6, 0.6}, {0.98, 0.98, 0.98},
        {0.9, 0.3, 0.3},    {0.3, 0.9, 0.3}, {0.3, 0.3, 0.9}, {0.9, 0.9, 0.3}, {0.3, 0.9, 0.9},
    };
    double converted[G_N_ELEMENTS(probes)][3];
    memcpy(converted, probes, sizeof probes);
    bool equal = convert_colors(a, b, converted, G_N_ELEMENTS(probes));
    for (size_t i = 0; i < G_N_ELEMENTS(probes); i++) {
        for (int channel = 0; channel < 3; channel++)
            equal = equal && fabs(converted[i][channel] - probes[i][channel]) < 0.75 / 255;
    }
    return equal;
}

GBytes *scu_profile_adopt(GBytes *embedded)
{
    double gray[] = {0.5, 0.5, 0.5};
    if (scu_profile_equal(embedded, NULL) || !convert_colors(embedded, embedded, &gray, 1))
        return NULL;
    /* A copy, as the original may be part of a mapped file. */
    return g_bytes_new(g_bytes_get_data(embedded, NULL), g_bytes_get_size(embedded));
}

bool scu_profile_is_gray(GBytes *profile)
{
    g_autoptr(ScuOpenProfile) open = profile ? scu_profile_open(profile) : NULL;
    return open && cmsGetColorSpace(open) == cmsSigGrayData;
}

bool scu_profile_read(const char *path, GBytes **profile, GError **error)
{
    g_autoptr(GBytes) file = scu_file_read(path, error);
    *profile = file ? scu_profile_adopt(file) : NULL;
    return file && (*profile || scu_profile_equal(file, NULL) ||
                    scu_fail(error, SCU_ERROR_UNSUPPORTED,
                             "The file is not an RGB profile that can be painted in"));
}

char *scu_profile_describe(GBytes *profile)
{
    g_autoptr(ScuOpenProfile) open = scu_profile_open(profile);
    wchar_t text[256] = {0};
    if (open)
        cmsGetProfileInfo(open, cmsInfoDescription, "en", "US", text, sizeof text - sizeof *text);
    char *description = text[0] ? g_ucs4_to_utf8((gunichar *)text, -1, NULL, NULL, NULL) : NULL;
    if (description && g_utf8_validate(description, -1, NULL))
        return description;
    g_free(description);
    return g_strdup("Unnamed profile");
}
