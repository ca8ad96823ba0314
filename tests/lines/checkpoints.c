/* Playing a stroke on from a checkpoint, against playing all of it. */
#include "base/mix.h"
#include "brush/replay.h"
#include "inking.h"

enum { SAMPLES = 240 };

/* Sums up the dabs that reach some pixels. */
typedef struct {
    ScuDabRecorder recorder;
    ScuRect wanted;
    uint64_t signature;
    size_t played;
} Witness;

static bool wants(ScuDabRecorder *recorder, ScuRect pixels)
{
    return !scu_rect_is_empty(scu_rect_intersect(pixels, ((Witness *)recorder)->wanted));
}

static void note_dab(ScuDabRecorder *recorder, const ScuDab *dab, ScuEllipse nib)
{
    Witness *witness = (Witness *)recorder;
    witness->played++;
    const double numbers[] = {dab->footprint.x,
                              dab->footprint.y,
                              dab->footprint.hardness,
                              dab->color[0],
                              dab->color[1],
                              dab->color[2],
                              dab->flow,
                              dab->ceiling,
                              dab->dither,
                              nib.along,
                              nib.across,
                              nib.cos,
                              (double)recorder->sample};
    for (size_t i = 0; wants(recorder, dab->footprint.bounds) && i < G_N_ELEMENTS(numbers); i++)
        witness->signature = scu_mix_number(witness->signature, numbers[i]);
}

static Witness play(const ScuDrawnStroke *stroke, const ScuStrokeSetup *setup, ScuReplayPart part,
                    ScuRect wanted)
{
    Witness witness = {{note_dab}, wanted};
    g_assert_true(scu_stroke_replay(stroke, setup, SCU_SAME_PLACE, &part, &witness.recorder, NULL));
    return witness;
}

/* It loops, tilts, tapers, changes speed, and leaves the paper for a while. */
static void make_path(ScuPathSample samples[SAMPLES])
{
    for (int i = 0; i < SAMPLES; i++) {
        double pressure = i / 10 == 13 ? 0 : 0.6 + 0.4 * sin(i * 0.13);
        ScuPenSample pen = {i * 0.008 + 0.003 * sin(i * 0.9),
                            100 + 5.0 * i + 60 * cos(i * 0.2),
                            200 + 70 * sin(i * 0.2),
                            pressure,
                            0.5 * sin(i * 0.05),
                            0.3,
                            i % 50 / 50.0};
        samples[i] = (ScuPathSample){pen, MIN(0.3 + abs(i - 100) / 40.0, 1), 1 - i / 1000.0};
    }
}

/* True if any dabs were left out. */
static bool check_brush(const char *name, const ScuPathSample *samples)
{
    g_autoptr(ScuBrush) brush = scu_brush_find(name, NULL);
    ScuStrokeOptions options = SCU_STROKE_DEFAULTS;
    options.brush = brush;
    options.radius = 4;
    options.seed = g_test_rand_int();
    g_auto(ScuStrokeSetup) setup = scu_stroke_setup_make(&options, NULL, false);
    if (!scu_stroke_setup_can_replay(&setup))
        return false;
    g_test_message("%s", name);
    ScuDrawnStroke stroke = {&options, samples, SAMPLES};
    ScuCheckpoints *checkpoints = scu_checkpoints_new();
    bool has_skipped = false;
    /* The first replays stop short, so that later ones add to their checkpoints. */
    for (size_t round = 1; round <= 5; round++) {
        size_t last = MIN(round * 70, SAMPLES);
        ScuRect wanted = {g_test_rand_int_range(100, 100 + 5 * (int)last), 0, 64, 200};
        Witness all = play(&stroke, &setup, (ScuReplayPart){last}, wanted);
        Witness some = play(&stroke, &setup, (ScuReplayPart){last, checkpoints, wants}, wanted);
        g_assert_cmpuint(some.signature, ==, all.signature);
        has_skipped |= 2 * some.played < all.played;
    }
    scu_checkpoints_unref(checkpoints);
    return has_skipped;
}

SCU_TEST(every_brush_makes_the_same_dabs_from_a_checkpoint)
{
    ScuPathSample samples[SAMPLES];
    make_path(samples);
    int skipping = 0;
    g_auto(GStrv) sets = scu_library_sets();
    for (char **set = sets; *set; set++) {
        g_auto(GStrv) names = scu_library_names(*set);
        for (char **name = names; *name; name++)
            skipping += check_brush(*name, samples);
    }
    g_test_message("%d brushes skipped most of their dabs", skipping);
    g_assert_cmpint(skipping, >, 20);
    g_assert_true(check_brush(SCU_DEFAULT_BRUSH, samples));
}
