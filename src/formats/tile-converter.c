/* Converting tiles, layers and documents from one RGB profile to another. */
#include "base/progress.h"
#include "document/adjustment-layer.h"
#include "document/layer-effects.h"
#include "document/live-layer.h"
#include "formats/lcms.h"
#include "formats/profile-kernels.h"
#include "tile/convert.h"

#include <lcms2_plugin.h>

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
