/* Converting rows of samples, in any colour model, to a painting's RGB. */
#include "formats/lcms.h"
#include "formats/tones.h"

#define TYPE_CMYKA_16 (TYPE_CMYK_16 | EXTRA_SH(1))
#define TYPE_LABA_16 (TYPE_Lab_16 | EXTRA_SH(1))

struct ScuConverter {
    ScuColorModel model;
    /* With no profile for them, samples become sRGB by arithmetic, and `transform` starts there. */
    bool plain;
    cmsHTRANSFORM transform; /* NULL if there is nothing left to do */
};

/* Little CMS resamples a conversion into a table, which is the only affordable way for inks but
 * bends dark and saturated RGB by several steps. */
static cmsHTRANSFORM transform_between(GBytes *from, uint32_t layout, GBytes *to)
{
    g_autoptr(ScuOpenProfile) source =
        layout == TYPE_LABA_16 ? cmsCreateLab4Profile(NULL) : scu_profile_open(from);
    g_autoptr(ScuOpenProfile) target = scu_profile_open(to);
    uint32_t exactness = layout == TYPE_CMYKA_16 ? 0 : cmsFLAGS_NOOPTIMIZE;
    return scu_profile_transform(source, layout, target, TYPE_RGBA_16,
                                 cmsFLAGS_COPY_ALPHA | exactness);
}

ScuConverter *scu_converter_new(ScuColorModel model, GBytes *from, GBytes *to)
{
    static const uint32_t layouts[] = {
        [SCU_MODEL_GRAY] = TYPE_GRAYA_16,
        [SCU_MODEL_RGB] = TYPE_RGBA_16,
        [SCU_MODEL_CMYK] = TYPE_CMYKA_16,
        [SCU_MODEL_LAB] = TYPE_LABA_16,
    };
    ScuConverter *converter = g_new0(ScuConverter, 1);
    converter->model = model;
    /* Arithmetic is several times as fast as Little CMS at Lab, but clips to sRGB. */
    bool needs_no_transform =
        model == SCU_MODEL_LAB ? !to : model == SCU_MODEL_RGB && scu_profile_equal(from, to);
    if (!needs_no_transform)
        converter->transform = transform_between(from, layouts[model], to);
    converter->plain = !converter->transform;
    if (converter->plain && !needs_no_transform && to)
        converter->transform = transform_between(NULL, TYPE_RGBA_16, to);
    return converter;
}

void scu_converter_free(ScuConverter *converter)
{
    if (converter && converter->transform)
        cmsDeleteTransform(converter->transform);
    g_free(converter);
}

static float undo_lab_curve(float value)
{
    const float knee = 6.0F / 29;
    return value > knee ? value * value * value : 3 * knee * knee * (value - 4.0F / 29);
}

static void convert_lab(const uint16_t *lab, uint16_t *rgba, size_t count)
{
    /* To linear sRGB from XYZ as shares of D50's, adapted as ICC profiles are. */
    static const float matrix[3][3] = {
        {3.02215F, -1.61734F, -0.40481F},
        {-0.94382F, 1.91622F, 0.02760F},
        {0.06941F, -0.22898F, 1.15957F},
    };
    for (size_t i = 0; i < count; i++, lab += SCU_CHANNELS, rgba += SCU_CHANNELS) {
        float lightness = ((float)lab[0] * (100.0F / UINT16_MAX) + 16) * (1.0F / 116);
        float x = undo_lab_curve(lightness + (float)(lab[1] - 128 * 257) * (1.0F / 257 / 500));
        float y = undo_lab_curve(lightness);
        float z = undo_lab_curve(lightness - (float)(lab[2] - 128 * 257) * (1.0F / 257 / 200));
        for (int channel = SCU_R; channel <= SCU_B; channel++) {
            const float *row = matrix[channel];
            rgba[channel] =
                scu_encode_linear(scu_sample_from_float(row[0] * x + row[1] * y + row[2] * z));
        }
        rgba[SCU_A] = lab[SCU_A];
    }
}

static void convert_plainly(ScuColorModel model, const uint16_t *samples, uint16_t *rgba,
                            size_t count)
{
    if (model == SCU_MODEL_RGB) {
        memmove(rgba, samples, count * SCU_CHANNELS * sizeof *rgba);
        return;
    }
    if (model == SCU_MODEL_LAB) {
        convert_lab(samples, rgba, count);
        return;
    }
    int channels = model == SCU_MODEL_GRAY ? 2 : 5;
    for (size_t i = 0; i < count; i++, samples += channels, rgba += SCU_CHANNELS) {
        for (int channel = SCU_R; channel <= SCU_B; channel++) {
            rgba[channel] = model == SCU_MODEL_GRAY
                                ? samples[0]
                                : (65535U - samples[channel]) * (65535U - samples[3]) / 65535;
        }
        rgba[SCU_A] = samples[channels - 1];
    }
}

void scu_converter_run(const ScuConverter *converter, const uint16_t *samples, uint16_t *rgba,
                       size_t count)
{
    if (converter->plain)
        convert_plainly(converter->model, samples, rgba, count);
    if (converter->transform)
        cmsDoTransform(converter->transform, converter->plain ? rgba : samples, rgba, count);
}

ScuConverter *scu_converter_new8(GBytes *from, GBytes *to)
{
    if (scu_profile_identical(from, to))
        return NULL;
    g_autoptr(ScuOpenProfile) source = scu_profile_open(from);
    g_autoptr(ScuOpenProfile) target = scu_profile_open(to);
    ScuConverter converter = {
        .transform = scu_profile_transform(source, TYPE_RGBA_8, target, TYPE_RGBA_8, 0)};
    return converter.transform ? g_memdup2(&converter, sizeof converter) : NULL;
}

void scu_converter_run8(const ScuConverter *converter, uint8_t *rgba, size_t count)
{
    if (converter)
        cmsDoTransform(converter->transform, rgba, rgba, count);
}

void scu_rgba_convert(uint8_t *rgba, size_t count, GBytes *from, GBytes *to)
{
    g_autoptr(ScuConverter) converter = scu_converter_new8(from, to);
    scu_converter_run8(converter, rgba, count);
}
