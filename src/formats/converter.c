#include "base/progress.h"
#include "document/adjustment-layer.h"
#include "document/layer-effects.h"
#include "document/live-layer.h"
#include "formats/lcms.h"
#include "formats/profile-kernels.h"
#include "formats/tones.h"
#include "tile/convert.h"

#include <lcms2_plugin.h>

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

static bool is_shaper(cmsHPROFILE profile, uint32_t direction)
{
    return cmsGetColorSpace(profile) == cmsSigRgbData && cmsIsMatrixShaper(profile) &&
           !cmsIsCLUT(profile, INTENT_RELATIVE_COLORIMETRIC, direction) &&
           !cmsIsCLUT(profile, INTENT_PERCEPTUAL, direction);
}

static void sample_curves(ScuShaper *shaper, int channel, const cmsToneCurve *decode,
                          const cmsToneCurve *encode)
{
    for (int step = 0; step <= SCU_CURVE_STEPS + 1; step++) {
        float place = (float)MIN(step, SCU_CURVE_STEPS) / SCU_CURVE_STEPS;
        shaper->to_root[channel][step] = scu_sample16(sqrtf(cmsEvalToneCurveFloat(decode, place)));
        shaper->from_root[channel][step] =
            scu_sample16(cmsEvalToneCurveFloat(encode, place * place));
    }
}

/* Its columns are the primaries in XYZ. */
static bool read_primaries(cmsHPROFILE profile, cmsMAT3 *matrix)
{
    static const cmsTagSignature tags[] = {cmsSigRedColorantTag, cmsSigGreenColorantTag,
                                           cmsSigBlueColorantTag};
    for (int channel = SCU_R; channel <= SCU_B; channel++) {
        const cmsCIEXYZ *primary = cmsReadTag(profile, tags[channel]);
        if (!primary)
            return false;
        matrix->v[0].n[channel] = primary->X;
        matrix->v[1].n[channel] = primary->Y;
        matrix->v[2].n[channel] = primary->Z;
    }
    return true;
}

/* NULL if the profiles are not just curves and matrices. */
static ScuShaper *shaper_new(cmsHPROFILE source, cmsHPROFILE target)
{
    cmsMAT3 source_to_xyz, target_to_xyz, xyz_to_target, matrix;
    if (!is_shaper(source, LCMS_USED_AS_INPUT) || !is_shaper(target, LCMS_USED_AS_OUTPUT) ||
        !read_primaries(source, &source_to_xyz) || !read_primaries(target, &target_to_xyz) ||
        !_cmsMAT3inverse(&target_to_xyz, &xyz_to_target))
        return NULL;
    _cmsMAT3per(&matrix, &xyz_to_target, &source_to_xyz);

    static const cmsTagSignature tags[] = {cmsSigRedTRCTag, cmsSigGreenTRCTag, cmsSigBlueTRCTag};
    g_autofree ScuShaper *shaper = g_new(ScuShaper, 1);
    for (int channel = SCU_R; channel <= SCU_B; channel++) {
        const cmsToneCurve *decode = cmsReadTag(source, tags[channel]);
        const cmsToneCurve *undo = cmsReadTag(target, tags[channel]);
        cmsToneCurve *encode = decode && undo ? cmsReverseToneCurve(undo) : NULL;
        if (!encode)
            return NULL;
        sample_curves(shaper, channel, decode, encode);
        cmsFreeToneCurve(encode);
        for (int column = 0; column < 3; column++)
            shaper->matrix[channel][column] = (float)matrix.v[channel].n[column];
    }
    return g_steal_pointer(&shaper);
}

struct ScuTileConverter {
    cmsHTRANSFORM transform;
    ScuShaper *shaper; /* the quick way, if there is one */
};

void scu_tile_converter_run(const ScuTileConverter *converter, ScuFloatPixels *to,
                            const ScuFloatPixels *from)
{
    if (converter->shaper) {
        SCU_KERNELS(scu_profile_kernels)->convert_floats(converter->shaper, to, from);
        return;
    }
    uint16_t rgba[SCU_TILE_AREA][SCU_CHANNELS];
    scu_convert()->to_straight16(rgba, SCU_TILE_SIDE * sizeof *rgba, from);
    cmsDoTransform(converter->transform, rgba, rgba, SCU_TILE_AREA);
    for (int i = 0; i < SCU_TILE_AREA; i++) {
        float alpha = to->plane[SCU_A][i] = from->plane[SCU_A][i];
        for (int channel = SCU_R; channel <= SCU_B; channel++)
            to->plane[channel][i] = (float)rgba[i][channel] * (1.0F / UINT16_MAX) * alpha;
    }
}

static void convert_pixels(const ScuTileConverter *conversion, ScuPixels *to, const ScuPixels *from)
{
    if (conversion->shaper) {
        SCU_KERNELS(scu_profile_kernels)->convert(conversion->shaper, to, from);
        return;
    }
    ScuFloatPixels floats;
    scu_convert()->to_floats(&floats, from);
    scu_tile_converter_run(conversion, &floats, &floats);
    scu_convert()->to_fix15(to, &floats);
}

static bool convert_tile(void *context, ScuTileEntry entry, ScuTile **made, GError **error)
{
    const ScuPixels *from = scu_tile_pin(entry.tile, error);
    if (!from)
        return false;
    ScuDraft *draft = scu_draft_new();
    convert_pixels(context, scu_draft_write(draft), from);
    scu_tile_unpin(entry.tile);
    *made = scu_draft_freeze(draft);
    return true;
}

/* False if there is nothing to do. What has a profile that cannot be used is taken as sRGB. */
static bool begin_conversion(ScuTileConverter *conversion, GBytes *from, GBytes *to,
                             ScuRendering rendering)
{
    if (scu_profile_equal(from, to))
        return false;
    g_autoptr(ScuOpenProfile) source = scu_profile_open(from);
    g_autoptr(ScuOpenProfile) target = scu_profile_open(to);
    bool gray = source && cmsGetColorSpace(source) == cmsSigGrayData;
    /* In place, so alpha needs no copying. */
    conversion->transform =
        scu_profile_render(source, gray ? TYPE_GRAY_IN_RGBA_16 : TYPE_RGBA_16, target, TYPE_RGBA_16,
                           rendering, cmsFLAGS_NOOPTIMIZE);
    if (!conversion->transform)
        return from && begin_conversion(conversion, NULL, to, rendering);
    if (rendering.intent != SCU_INTENT_ABSOLUTE)
        conversion->shaper = shaper_new(source, target);
    return true;
}

static void end_conversion(ScuTileConverter *conversion)
{
    if (conversion->transform)
        cmsDeleteTransform(conversion->transform);
    g_free(conversion->shaper);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ScuTileConverter, end_conversion)

ScuTileConverter *scu_tile_converter_new(GBytes *from, GBytes *to, ScuRendering rendering)
{
    ScuTileConverter converter = {0};
    return begin_conversion(&converter, from, to, rendering)
               ? g_memdup2(&converter, sizeof converter)
               : NULL;
}

void scu_tile_converter_free(ScuTileConverter *converter)
{
    end_conversion(converter);
    g_free(converter);
}

static bool convert_map(ScuTileConverter *conversion, ScuTileMap **tiles, ScuProgress *progress,
                        GError **error)
{
    g_autoptr(GArray) entries = scu_tile_map_list(*tiles, SCU_ALL_TILES);
    return scu_tile_map_make(tiles, entries, convert_tile, conversion, progress, error);
}

bool scu_tiles_convert(ScuTileMap **tiles, GBytes *from, GBytes *to, ScuProgress *progress,
                       GError **error)
{
    g_auto(ScuTileConverter) conversion = {0};
    return !begin_conversion(&conversion, from, to, (ScuRendering){0}) ||
           convert_map(&conversion, tiles, progress, error);
}

static void recolor(const void *converter, uint8_t *rgba, size_t count)
{
    scu_converter_run8(converter, rgba, count);
}

static bool convert_layer(ScuTileConverter *conversion, const ScuConverter *for_descriptions,
                          ScuLayer *layer, ScuProgress *progress, GError **error)
{
    int count = scu_layer_child_count(layer);
    for (int i = 0; i < count; i++) {
        g_autoptr(ScuProgress) stage =
            scu_progress_stage(progress, (double)i / count, (i + 1.0) / count);
        g_autoptr(ScuLayer) shared = layer->children->pdata[i];
        layer->children->pdata[i] = scu_layer_copy(shared);
        if (!convert_layer(conversion, for_descriptions, layer->children->pdata[i], stage, error))
            return false;
    }
    g_autoptr(json_object) effects = scu_layer_effects_to_json(layer);
    scu_effects_recolor(effects, recolor, for_descriptions);
    g_autoptr(json_object) description = scu_layer_adjustment(layer);
    scu_description_recolor(description, recolor, for_descriptions);
    const ScuLiveKind *live = scu_live_kind(layer);
    if ((effects && !scu_layer_set_effects(layer, effects, error)) ||
        (description && !scu_layer_describe(layer, description, error)) ||
        (live && live->recolor && !live->recolor(layer, recolor, for_descriptions, error)) ||
        !convert_map(conversion, &layer->pixels, progress, error))
        return false;
    scu_live_layer_mark_drawn(layer);
    return true;
}

bool scu_layer_convert(ScuLayer *layer, GBytes *from, GBytes *to, ScuProgress *progress,
                       GError **error)
{
    g_auto(ScuTileConverter) conversion = {0};
    g_autoptr(ScuConverter) for_descriptions = scu_converter_new8(from, to);
    return !begin_conversion(&conversion, from, to, (ScuRendering){0}) ||
           convert_layer(&conversion, for_descriptions, layer, progress, error);
}

bool scu_document_convert(ScuDocument *draft, GBytes *to, ScuProgress *progress, GError **error)
{
    ScuCanvas canvas = draft->canvas;
    if (!scu_layer_convert(scu_document_edit_layer(draft, SCU_ROOT_ID), canvas.profile, to,
                           progress, error))
        return false;
    canvas.background = scu_color_convert(canvas.background, canvas.profile, to);
    canvas.profile = to;
    scu_document_set_canvas(draft, &canvas);
    return true;
}
