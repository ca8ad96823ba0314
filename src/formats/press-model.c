/* Neugebauer's model: a halftone is a mosaic of the sixteen ways in which four inks can overlap.
 * Light scatters in paper, so their colours mix as cube roots (Yule and Nielsen's n = 3), which
 * also makes the mixture linear in Lab. A profile's other direction, from colour to ink, is found
 * by least squares at each node of its grid. */
#include "formats/press-model.h"

#include "base/parallel.h"
#include "formats/lcms.h"

enum { INKS = 4, BLACK = 3, OVERLAPS = 1 << INKS };
enum { INK_GRID = 13, LAB_GRID = 33, LAB_NODES = LAB_GRID * LAB_GRID * LAB_GRID };

typedef struct {
    const char *description;
    double ink_limit; /* the most that all four may add up to */
    /* The cube roots of X, Y and Z as shares of the paper's. Bit n of the index is ink n. */
    double overlaps[OVERLAPS][3];
    /* Four times the share of the paper that each ink's 50% dot gains, as seen in X, Y and Z. */
    double dot_gain[INKS][3];
} Press;

/* Fitted to Fogra's measurements of ISO 12647-2 printing; tests/formats/print.c compares them. */
// clang-format off
static const Press presses[] = {
    [SCU_PRESS_COATED] = {
        "Coated offset, modelled on FOGRA39", 3.0,
        {{1, 1, 1},             {0.560, 0.643, 0.889}, {0.728, 0.571, 0.588}, {0.402, 0.357, 0.590},
         {0.936, 0.945, 0.451}, {0.459, 0.595, 0.439}, {0.709, 0.559, 0.310}, {0.349, 0.345, 0.343},
         {0.291, 0.291, 0.287}, {0.220, 0.240, 0.286}, {0.266, 0.235, 0.229}, {0.226, 0.214, 0.243},
         {0.281, 0.287, 0.219}, {0.220, 0.246, 0.223}, {0.263, 0.244, 0.205}, {0.222, 0.223, 0.207}},
        {{-0.101, -0.034, -0.280}, {0.159, 0.015, -0.171}, {0.413, 0.207, -0.101},
         {-0.270, -0.282, -0.298}},
    },
    [SCU_PRESS_UNCOATED] = {
        "Uncoated offset, modelled on FOGRA29", 2.8,
        {{1, 1, 1},             {0.617, 0.676, 0.883}, {0.759, 0.634, 0.654}, {0.504, 0.487, 0.648},
         {0.932, 0.936, 0.523}, {0.519, 0.611, 0.504}, {0.724, 0.606, 0.455}, {0.447, 0.454, 0.453},
         {0.436, 0.431, 0.413}, {0.398, 0.399, 0.403}, {0.416, 0.405, 0.388}, {0.388, 0.381, 0.376},
         {0.407, 0.409, 0.393}, {0.384, 0.388, 0.376}, {0.394, 0.395, 0.374}, {0.379, 0.379, 0.360}},
        {{0.230, 0.218, 0.066}, {0.409, 0.337, 0.155}, {0.264, -0.055, 0.195},
         {0.190, 0.171, 0.138}},
    },
};
// clang-format on

/* The colour of the paper itself, in XYZ. */
static const cmsCIEXYZ papers[] = {
    [SCU_PRESS_COATED] = {0.8448, 0.8762, 0.7457},
    [SCU_PRESS_UNCOATED] = {0.8644, 0.8931, 0.7637},
};

static cmsCIELab printed_color(const Press *press, const double inks[INKS])
{
    double roots[3];
    for (int channel = 0; channel < 3; channel++) {
        double mix[OVERLAPS];
        for (int i = 0; i < OVERLAPS; i++)
            mix[i] = press->overlaps[i][channel];
        for (int ink = INKS - 1; ink >= 0; ink--) {
            double area = inks[ink] * (1 + press->dot_gain[ink][channel] * (1 - inks[ink]));
            for (int i = 0; i < 1 << ink; i++)
                mix[i] += (mix[i + (1 << ink)] - mix[i]) * area;
        }
        roots[channel] = mix[0];
    }
    return (cmsCIELab){116 * roots[1] - 16, 500 * (roots[0] - roots[1]),
                       200 * (roots[1] - roots[2])};
}

/* --- From colour to ink --- */

typedef struct {
    const Press *press;
    cmsCIELab color;
    double hue_a, hue_b;  /* a unit vector along its chroma */
    double chroma_weight; /* a vivid colour that is out of reach gives up its chroma first */
    double black;         /* how much of that ink it should take, all else being equal */
} Target;

/* Lab's lines of even hue bend among the blues, which would turn purple as they lose chroma. Only
 * colours that no press reaches are turned. */
static cmsCIELab with_blue_corrected(cmsCIELab color)
{
    const double printable = 55, blue = 300, spread = 22, degrees_a_unit = 0.45;
    cmsCIELCh polar;
    cmsLab2LCh(&polar, &color);
    double away = (polar.h - blue) / spread;
    polar.h -= fmin(fmax(polar.C - printable, 0), 40) * degrees_a_unit * exp(-away * away);
    cmsLCh2Lab(&color, &polar);
    return color;
}

static Target target_for(const Press *press, cmsCIELab wanted)
{
    cmsCIELab color = with_blue_corrected(wanted);
    double chroma = hypot(color.a, color.b);
    /* Pale colours are free of black ink, and it takes over evenly towards the darkest. */
    double black_starts = 70 + fmin(chroma, 50) / 5;
    double solid_black = 116 * press->overlaps[1 << BLACK][1] - 16;
    double depth = fmax((black_starts - color.L) / (black_starts - solid_black + 6), 0);
    return (Target){press,
                    color,
                    chroma > 0 ? color.a / chroma : 1,
                    chroma > 0 ? color.b / chroma : 0,
                    fmax(1 - chroma / 100, 0.6),
                    fmin(pow(depth, 1.5), 1)};
}

enum { ERRORS = 5 };

/* Gives the sum of their squares. */
static double errors_of(const Target *target, const double inks[INKS], double errors[ERRORS])
{
    const double black_weight = 5, limit_weight = 300;
    cmsCIELab color = printed_color(target->press, inks);
    double a = color.a - target->color.a, b = color.b - target->color.b;
    errors[0] = color.L - target->color.L;
    errors[1] = (a * target->hue_a + b * target->hue_b) * target->chroma_weight;
    errors[2] = b * target->hue_a - a * target->hue_b;
    errors[3] = (inks[BLACK] - target->black) * black_weight;
    errors[4] =
        fmax(inks[0] + inks[1] + inks[2] + inks[3] - target->press->ink_limit, 0) * limit_weight;
    double sum = 0;
    for (int i = 0; i < ERRORS; i++)
        sum += errors[i] * errors[i];
    return sum;
}

/* Gauss and Jordan's elimination, which a positive definite matrix needs no pivots for. The last
 * column is the right-hand side, and ends as the solution. */
static void solve(double system[INKS][INKS + 1])
{
    for (int pivot = 0; pivot < INKS; pivot++) {
        for (int column = INKS; column >= pivot; column--)
            system[pivot][column] /= system[pivot][pivot];
        for (int row = 0; row < INKS; row++) {
            for (int column = INKS; row != pivot && column >= pivot; column--)
                system[row][column] -= system[row][pivot] * system[pivot][column];
        }
    }
}

/* A damped Gauss-Newton step. An ink that presses against 0 or 1 stays there. */
static void find_step(const Target *target, const double inks[INKS], const double errors[ERRORS],
                      double damping, double next[INKS])
{
    const double nudge = 1e-5;
    double slopes[INKS][ERRORS], system[INKS][INKS + 1] = {0};
    for (int ink = 0; ink < INKS; ink++) {
        memcpy(next, inks, INKS * sizeof *inks);
        next[ink] += nudge;
        errors_of(target, next, slopes[ink]);
        for (int i = 0; i < ERRORS; i++) {
            slopes[ink][i] = (slopes[ink][i] - errors[i]) / nudge;
            system[ink][INKS] -= slopes[ink][i] * errors[i];
        }
        if (system[ink][INKS] < 0 ? inks[ink] <= 0 : inks[ink] >= 1) {
            memset(slopes[ink], 0, sizeof slopes[ink]);
            system[ink][INKS] = 0;
        }
    }
    for (int row = 0; row < INKS; row++) {
        system[row][row] = damping;
        for (int column = 0; column < INKS; column++) {
            for (int i = 0; i < ERRORS; i++)
                system[row][column] += slopes[row][i] * slopes[column][i];
        }
    }
    solve(system);
    for (int ink = 0; ink < INKS; ink++)
        next[ink] = CLAMP(inks[ink] + system[ink][INKS], 0, 1);
}

/* Improves a guess by Levenberg and Marquardt's method. */
static void find_inks(const Target *target, double inks[INKS])
{
    enum { MOST_STEPS = 40 };
    double errors[ERRORS], cost = errors_of(target, inks, errors), damping = 1;
    for (int step = 0; step < MOST_STEPS; step++) {
        double next[INKS], next_errors[ERRORS], moved = 0;
        find_step(target, inks, errors, damping, next);
        double next_cost = errors_of(target, next, next_errors);
        for (int ink = 0; ink < INKS; ink++)
            moved += fabs(next[ink] - inks[ink]);
        damping *= next_cost < cost ? 0.3 : 8;
        if (next_cost < cost) {
            memcpy(inks, next, sizeof next);
            memcpy(errors, next_errors, sizeof errors);
            cost = next_cost;
        }
        if (moved < 1e-3)
            return;
    }
}

typedef struct {
    const Press *press;
    uint16_t inks[LAB_NODES][INKS];
    uint16_t out_of_gamut[LAB_NODES];
} Inverse;

/* One chroma from light to dark, so that each node starts from its neighbour's inks. */
static void invert_column(void *context, size_t column)
{
    enum { LAST = LAB_GRID - 1 };
    const double noticeable = 2;
    Inverse *inverse = context;
    int a = (int)column / LAB_GRID, b = (int)column % LAB_GRID;
    double inks[INKS] = {0};
    for (int row = LAST; row >= 0; row--) {
        cmsCIELab color = {100.0 * row / LAST, 256.0 * a / LAST - 128, 256.0 * b / LAST - 128};
        Target target = target_for(inverse->press, color);
        find_inks(&target, inks);
        size_t node = (size_t)row * LAB_GRID * LAB_GRID + column;
        for (int ink = 0; ink < INKS; ink++)
            inverse->inks[node][ink] = scu_sample16(inks[ink]);
        cmsCIELab printed = printed_color(inverse->press, inks);
        inverse->out_of_gamut[node] = cmsDeltaE(&color, &printed) > noticeable ? UINT16_MAX : 0;
    }
}

/* --- The profile --- */

static cmsInt32Number sample_color(const uint16_t *samples, uint16_t *lab, void *press)
{
    double inks[INKS];
    for (int ink = 0; ink < INKS; ink++)
        inks[ink] = samples[ink] / (double)UINT16_MAX;
    cmsCIELab color = printed_color(press, inks);
    cmsFloat2LabEncodedV2(lab, &color);
    return true;
}

/* Version 2 of the format has white at 0xff00, which these curves move onto the last node. */
static cmsStage *lab_to_grid(void)
{
    uint16_t lightness[256], chroma[256];
    for (int i = 0; i < 256; i++) {
        lightness[i] = scu_sample16(i / 254.0);
        chroma[i] = scu_sample16(i / 255.0);
    }
    cmsToneCurve *curves[] = {cmsBuildTabulatedToneCurve16(NULL, 256, lightness),
                              cmsBuildTabulatedToneCurve16(NULL, 256, chroma),
                              cmsBuildTabulatedToneCurve16(NULL, 256, chroma)};
    cmsStage *stage = cmsStageAllocToneCurves(NULL, 3, curves);
    cmsFreeToneCurveTriple(curves);
    return stage;
}

/* Takes the stages. */
static void write_table(cmsHPROFILE profile, cmsTagSignature tag, cmsStage *curves, cmsStage *grid)
{
    uint32_t outputs = cmsStageOutputChannels(grid);
    cmsPipeline *table = cmsPipelineAlloc(NULL, cmsStageInputChannels(grid), outputs);
    cmsPipelineInsertStage(table, cmsAT_END, curves);
    cmsPipelineInsertStage(table, cmsAT_END, grid);
    cmsPipelineInsertStage(table, cmsAT_END, cmsStageAllocToneCurves(NULL, outputs, NULL));
    cmsWriteTag(profile, tag, table);
    cmsPipelineFree(table);
}

/* Version 2, which every press's software reads. All intents share the colorimetric tables. */
static GBytes *make_profile(ScuPressName name)
{
    const Press *press = &presses[name];
    g_autoptr(ScuOpenProfile) profile = cmsCreateProfilePlaceholder(NULL);
    cmsSetProfileVersion(profile, 2.4);
    cmsSetDeviceClass(profile, cmsSigOutputClass);
    cmsSetColorSpace(profile, cmsSigCmykData);
    cmsSetPCS(profile, cmsSigLabData);
    cmsWriteTag(profile, cmsSigMediaWhitePointTag, &papers[name]);

    cmsStage *colors = cmsStageAllocCLut16bit(NULL, INK_GRID, INKS, 3, NULL);
    cmsStageSampleCLut16bit(colors, sample_color, (void *)press, 0);
    write_table(profile, cmsSigAToB0Tag, cmsStageAllocToneCurves(NULL, INKS, NULL), colors);
    cmsLinkTag(profile, cmsSigAToB1Tag, cmsSigAToB0Tag);
    cmsLinkTag(profile, cmsSigAToB2Tag, cmsSigAToB0Tag);

    g_autofree Inverse *inverse = g_new(Inverse, 1);
    inverse->press = press;
    scu_parallel_for(LAB_GRID * LAB_GRID, invert_column, inverse);
    write_table(profile, cmsSigBToA0Tag, lab_to_grid(),
                cmsStageAllocCLut16bit(NULL, LAB_GRID, 3, INKS, *inverse->inks));
    cmsLinkTag(profile, cmsSigBToA1Tag, cmsSigBToA0Tag);
    cmsLinkTag(profile, cmsSigBToA2Tag, cmsSigBToA0Tag);
    write_table(profile, cmsSigGamutTag, lab_to_grid(),
                cmsStageAllocCLut16bit(NULL, LAB_GRID, 3, 1, inverse->out_of_gamut));
    return scu_profile_save(profile, press->description);
}

GBytes *scu_press_profile(ScuPressName name)
{
    static GBytes *made[G_N_ELEMENTS(presses)];
    if (g_once_init_enter(&made[name]))
        g_once_init_leave(&made[name], make_profile(name));
    return made[name];
}
