#include "formats/layered/psd-colors.h"

#include "formats/tones.h"
#include "io/values.h"

#include <string.h>

enum { WIDEN_BYTE = 257, PALETTE_SIZE = 256 };

GBytes *scu_psd_colors_init(PsdColors *colors, const PsdFile *file)
{
    ScuReader index = scu_psd_resource(file, PSD_RESOURCE_TRANSPARENT_INDEX);
    *colors = (PsdColors){file->mode,
                          file->depth,
                          scu_psd_color_count(file),
                          file->color_data.at,
                          index.left >= 2 ? scu_read_u16(&index) : -1,
                          file->depth == 32};
    ScuReader profile = scu_psd_resource(file, PSD_RESOURCE_PROFILE);
    g_autoptr(GBytes) embedded = profile.left ? g_bytes_new(profile.at, profile.left) : NULL;

    if (file->mode == PSD_MULTICHANNEL)
        colors->mode = colors->color_count == 1 ? PSD_GRAY : PSD_CMYK;
    if (colors->mode == PSD_CMYK || colors->mode == PSD_LAB) {
        ScuColorModel model = colors->mode == PSD_LAB ? SCU_MODEL_LAB : SCU_MODEL_CMYK;
        colors->converter = scu_converter_new(model, embedded, NULL);
        return NULL;
    }
    if (colors->linear)
        return scu_profile_for_linear(embedded);
    return colors->mode == PSD_RGB || colors->mode == PSD_INDEXED ? scu_profile_adopt(embedded)
                                                                  : scu_profile_for_gray(embedded);
}

void scu_psd_colors_clear(PsdColors *colors)
{
    g_clear_pointer(&colors->converter, scu_converter_free);
}

void scu_psd_widen(uint16_t *samples, int step, const uint8_t *row, int width, int depth)
{
    if (depth == 1) { /* a set bit is black */
        for (int x = 0; x < width; x++)
            samples[x * step] = row[x / 8] & (0x80 >> x % 8) ? 0 : UINT16_MAX;
    } else if (depth == 8) {
        for (int x = 0; x < width; x++)
            samples[x * step] = row[x] * WIDEN_BYTE;
    } else if (depth == 16) {
        for (int x = 0; x < width; x++)
            samples[x * step] = (uint16_t)(row[2 * x] << 8 | row[2 * x + 1]);
    } else {
        ScuReader floats = {row, (size_t)width * sizeof(float)};
        for (int x = 0; x < width; x++)
            samples[x * step] = scu_sample_from_float(scu_read_f32(&floats));
    }
}

bool scu_psd_remove_matte(const PsdColors *colors, uint16_t *samples, int width)
{
    const float rounding = 3 * WIDEN_BYTE;
    int count = colors->color_count;
    bool matted = true;
    for (int x = 0; x < width; x++, samples += count + 1) {
        float alpha = samples[count];
        for (int channel = 0; channel < count && alpha < UINT16_MAX; channel++) {
            bool is_chroma = colors->mode == PSD_LAB && channel > 0;
            float white = is_chroma ? 0.5F : 1;
            float own = samples[channel] - white * (UINT16_MAX - alpha);
            matted &= is_chroma || own >= -rounding;
            samples[channel] = alpha > 0 ? scu_sample_from_float(own / alpha) : 0;
        }
    }
    return matted;
}

/* The file stores how much paper shows, and a multichannel file may have no black. */
static void convert_inks(const PsdColors *colors, const uint16_t *samples, uint16_t *rgba,
                         int width)
{
    int count = colors->color_count;
    g_autofree uint16_t *inks = g_new0(uint16_t, (size_t)width * PSD_SLOTS);
    for (int x = 0; x < width; x++, samples += count + 1) {
        for (int ink = 0; ink < count; ink++)
            inks[x * PSD_SLOTS + ink] = UINT16_MAX - samples[ink];
        inks[x * PSD_SLOTS + PSD_ALPHA_SLOT] = samples[count];
    }
    scu_converter_run(colors->converter, inks, rgba, width);
}

/* At 16 bits, a and b are neutral at 32768, where widened bytes have 32896. */
static void convert_lab(const PsdColors *colors, uint16_t *samples, uint16_t *rgba, int width)
{
    for (int x = 0; colors->depth == 16 && x < width; x++) {
        for (uint16_t *chroma = &samples[4 * x + 1]; chroma < &samples[4 * x + 3]; chroma++)
            *chroma = (uint16_t)MIN(*chroma + (*chroma >> 8), UINT16_MAX);
    }
    scu_converter_run(colors->converter, samples, rgba, width);
}

static void look_up(const PsdColors *colors, const uint16_t *samples, uint16_t *rgba, int width)
{
    for (int x = 0; x < width; x++, samples += 2, rgba += SCU_CHANNELS) {
        int index = samples[0] >> 8;
        for (int channel = 0; channel < SCU_A; channel++)
            rgba[channel] = colors->palette[channel * PALETTE_SIZE + index] * WIDEN_BYTE;
        rgba[SCU_A] = index == colors->transparent_index ? 0 : samples[1];
    }
}

void scu_psd_to_rgba(const PsdColors *colors, uint16_t *samples, uint16_t *rgba, int width)
{
    if (colors->mode == PSD_CMYK) {
        convert_inks(colors, samples, rgba, width);
    } else if (colors->mode == PSD_LAB) {
        convert_lab(colors, samples, rgba, width);
    } else if (colors->mode == PSD_INDEXED) {
        look_up(colors, samples, rgba, width);
    } else if (colors->mode == PSD_RGB) {
        memcpy(rgba, samples, (size_t)width * SCU_CHANNELS * sizeof *rgba);
    } else {
        for (int x = 0; x < width; x++) {
            rgba[4 * x] = rgba[4 * x + 1] = rgba[4 * x + 2] = samples[2 * x];
            rgba[4 * x + SCU_A] = samples[2 * x + 1];
        }
    }
    for (int i = 0; colors->linear && i < width * SCU_CHANNELS; i++)
        rgba[i] = i % SCU_CHANNELS == SCU_A ? rgba[i] : scu_encode_linear(rgba[i]);
}

bool scu_psd_described_color(const PsdColors *colors, json_object *described, ScuColor *color)
{
    /* Each number's key, and its values for the lowest and the highest sample. */
    static const struct {
        PsdMode mode;
        struct {
            const char *key;
            double low, high;
        } numbers[PSD_MAX_COLORS];
    } forms[] = {
        {PSD_RGB, {{"Rd  ", 0, 255}, {"Grn ", 0, 255}, {"Bl  ", 0, 255}}},
        {PSD_RGB, {{"redFloat", 0, 1}, {"greenFloat", 0, 1}, {"blueFloat", 0, 1}}},
        {PSD_GRAY, {{"Gry ", 100, 0}}},
        {PSD_CMYK, {{"Cyn ", 100, 0}, {"Mgnt", 100, 0}, {"Ylw ", 100, 0}, {"Blck", 100, 0}}},
        {PSD_LAB, {{"Lmnc", 0, 100}, {"A   ", -128, 127}, {"B   ", -128, 127}}},
    };
    for (size_t form = 0; form < G_N_ELEMENTS(forms); form++) {
        if (forms[form].mode != colors->mode || !scu_member(described, forms[form].numbers[0].key))
            continue;
        uint16_t samples[PSD_SLOTS] = {0}, rgba[SCU_CHANNELS] = {0};
        for (int i = 0; i < colors->color_count; i++) {
            double low = forms[form].numbers[i].low, high = forms[form].numbers[i].high;
            double share = (scu_member_number(described, forms[form].numbers[i].key, low) - low) /
                           (high - low);
            samples[i] = scu_sample_from_float((float)CLAMP(share, 0, 1));
        }
        samples[colors->color_count] = UINT16_MAX;
        PsdColors as_widened = *colors;
        as_widened.depth = 8;
        scu_psd_to_rgba(&as_widened, samples, rgba, 1);
        *color = scu_color_from_samples(rgba);
        return true;
    }
    return false;
}
