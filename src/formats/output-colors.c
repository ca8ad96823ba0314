#include "formats/output-colors.h"

#include "base/error.h"
#include "formats/lcms.h"
#include "tile/convert.h"

static void sample_transform(void *transform, const uint16_t (*rgb)[3], uint16_t (*outputs)[4],
                             int count)
{
    cmsDoTransform(transform, rgb, outputs, count);
}

static ScuColorTable *table_to(const ScuOutputColors *colors, GBytes *from, ScuRendering rendering)
{
    g_autoptr(ScuOpenProfile) source = scu_profile_open(from);
    g_autoptr(ScuOpenProfile) target = scu_profile_open(colors->profile);
    g_autoptr(ScuOpenTransform) transform = scu_profile_render(
        source, TYPE_RGB_16, target, scu_press_layout(target), rendering, cmsFLAGS_NOOPTIMIZE);
    ScuColorTable *table =
        transform ? scu_color_table_new(from, sample_transform, transform) : NULL;
    /* Rounding in a profile must not scatter dots over bare paper. */
    if (table && rendering.intent != SCU_INTENT_ABSOLUTE)
        memset(table->nodes[SCU_TABLE_NODES - 1], colors->model == SCU_MODEL_GRAY ? 0xff : 0,
               sizeof *table->nodes);
    return table;
}

/* The luminance of a ramp in a profile. */
static bool measure(GBytes *profile, uint32_t layout, const void *ramp, cmsCIEXYZ *lights)
{
    g_autoptr(ScuOpenProfile) source = scu_profile_open(profile);
    g_autoptr(ScuOpenProfile) xyz = cmsCreateXYZProfile();
    g_autoptr(ScuOpenTransform) transform = scu_profile_render(
        source, layout, xyz, TYPE_XYZ_DBL, (ScuRendering){.clips_black = true}, 0);
    if (transform)
        cmsDoTransform(transform, ramp, lights, SCU_BLACK_STEPS + 1);
    return transform;
}

/* Each grey gets the tint of black ink that is as light, with black mapped to the solid ink. */
static bool match_grays(ScuSeparation *separation, GBytes *from, GBytes *press)
{
    enum { LAST = SCU_BLACK_STEPS };
    double grays[LAST + 1][3], tints[LAST + 1][4] = {0};
    for (int i = 0; i <= LAST; i++) {
        double place = (double)i / LAST;
        grays[i][0] = grays[i][1] = grays[i][2] =
            separation->table->takes_roots ? place * place : place;
        tints[i][3] = 100 * place;
    }
    cmsCIEXYZ gray[LAST + 1], tint[LAST + 1];
    if (!measure(from, TYPE_RGB_DBL, grays, gray) || !measure(press, TYPE_CMYK_DBL, tints, tint))
        return false;
    separation->black_for_gray[0] = 1;
    for (int i = 1, step = LAST; i < LAST; i++) {
        double wanted = tint[LAST].Y + (tint[0].Y - tint[LAST].Y) * gray[i].Y;
        while (step > 1 && tint[step - 1].Y < wanted)
            step--;
        double part = (wanted - tint[step].Y) / fmax(tint[step - 1].Y - tint[step].Y, 1e-9);
        separation->black_for_gray[i] = (float)((step - fmin(fmax(part, 0), 1)) / LAST);
    }
    return true;
}

static float most_ink(const ScuColorTable *table)
{
    int most = 2 * UINT16_MAX;
    for (int i = 0; i < SCU_TABLE_NODES; i++) {
        const uint16_t *inks = table->nodes[i];
        most = MAX(most, inks[0] + inks[1] + inks[2] + inks[3]);
    }
    return (float)most / UINT16_MAX;
}

static bool keep_black(ScuOutputColors *colors, const ScuCanvas *canvas, ScuBlack black)
{
    const double trap_inches = 1.0 / 150; /* a line of a usual halftone screen */
    ScuSeparation *separation = &colors->separation;
    separation->keeps_black = true;
    separation->traps = black == SCU_BLACK_TRAPPED;
    separation->edge_width = (int)fmin(fmax(rint(canvas->dpi * trap_inches), 2), 8);
    separation->reach = separation->edge_width + 2;
    separation->ink_limit = most_ink(separation->table);
    return match_grays(separation, canvas->profile, colors->profile);
}

static bool prepare(ScuOutputColors *colors, const ScuCanvas *canvas,
                    const ScuColorOptions *options)
{
    if (colors->model == SCU_MODEL_RGB) {
        colors->to_rgb =
            scu_tile_converter_new(canvas->profile, colors->profile, options->rendering);
        return true;
    }
    colors->separation.table = table_to(colors, canvas->profile, options->rendering);
    return colors->separation.table &&
           (options->black == SCU_BLACK_RICH || colors->model != SCU_MODEL_CMYK ||
            keep_black(colors, canvas, options->black));
}

ScuOutputColors *scu_output_colors_new(const ScuCanvas *canvas, const ScuColorOptions *options,
                                       int depth, GError **error)
{
    GBytes *profile = options->profile ?: depth == 1 ? scu_gray_profile() : canvas->profile;
    g_autoptr(ScuOutputColors) colors = g_new(ScuOutputColors, 1);
    *colors = (ScuOutputColors){
        SCU_MODEL_RGB,
        profile && profile != scu_profile_to_embed(NULL) ? g_bytes_ref(profile) : NULL,
        depth == 1,
        options->dither ? 0 : (float)options->threshold,
    };
    if (profile != canvas->profile && !scu_profile_check_output(profile, &colors->model, error))
        return NULL;
    if (depth == 1 && colors->model != SCU_MODEL_GRAY)
        scu_set_error(error, SCU_ERROR_INVALID, "With a depth of 1 the profile must be grey");
    else if (options->black != SCU_BLACK_RICH && colors->model == SCU_MODEL_RGB)
        scu_set_error(error, SCU_ERROR_INVALID,
                      "Only CMYK has a black plate: give a \"profile\" such as cmyk");
    else if (!prepare(colors, canvas, options))
        scu_set_error(error, SCU_ERROR_UNSUPPORTED, "Colours cannot be converted to that profile");
    else
        return g_steal_pointer(&colors);
    return NULL;
}

void scu_output_colors_free(ScuOutputColors *colors)
{
    g_bytes_unref(colors->profile);
    g_clear_pointer(&colors->to_rgb, scu_tile_converter_free);
    g_free(colors->separation.table);
    g_free(colors);
}

void scu_output_colors_put(const ScuOutputColors *colors, void *to, size_t stride, int depth,
                           ScuTilePos pos, const ScuFloatPixels *tile)
{
    const ScuColorTableKernels *kernels = SCU_KERNELS(scu_color_table_kernels);
    ScuFloatPixels converted;
    if (colors && colors->model == SCU_MODEL_CMYK) {
        kernels->separate(&colors->separation, to, stride, depth, tile);
        return;
    }
    if (colors && colors->model == SCU_MODEL_GRAY) {
        kernels->to_gray(colors->separation.table, &converted, tile);
        if (colors->is_one_bit)
            kernels->to_one_bit(&converted, pos, colors->threshold);
        tile = &converted;
    } else if (colors && colors->to_rgb) {
        scu_tile_converter_run(colors->to_rgb, &converted, tile);
        tile = &converted;
    }
    (depth == 8 ? scu_convert()->to_straight8 : scu_convert()->to_straight16)(to, stride, tile);
}
