#include "document/paper.h"
#include "paper/correlation.h"

#include <scumble/json.h>

/* The heights of a square of a painting's paper, from 0 to 1. */
static float *sample_paper(ScuSession *session, ScuTilePos first)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(ScuPaper) paper = scu_document_paper(test_document(session), &error);
    g_assert_no_error(error);
    float *sample = g_new(float, SAMPLE_AREA);
    ScuRect tiles = scu_tiles_touching((ScuRect){0, 0, SAMPLE_SIDE, SAMPLE_SIDE});
    for (size_t n = 0; n < scu_rect_area(tiles); n++) {
        ScuTilePos pos = scu_nth_tile(tiles, n);
        ScuRect tile = scu_tile_rect(pos);
        uint16_t heights[SCU_TILE_AREA];
        scu_paper_heights(paper, (ScuTilePos){first.x + pos.x, first.y + pos.y}, heights);
        for (int i = 0; i < SCU_TILE_AREA; i++)
            sample[(tile.y + i / SCU_TILE_SIDE) * SAMPLE_SIDE + tile.x + i % SCU_TILE_SIDE] =
                (float)heights[i] / SCU_FIX15_ONE;
    }
    return sample;
}

static const ScuTilePos origin = {0};

static bool has_paper(ScuSession *session, const float *wanted)
{
    g_autofree float *sample = sample_paper(session, origin);
    return memcmp((const char *)sample, (const char *)wanted, SAMPLE_AREA * sizeof *sample) == 0;
}

SCU_TEST(no_paper_repeats)
{
    g_autoptr(ScuSession) session = test_session(8, 8);
    for (ScuPaperKind kind = 0; kind < SCU_PAPER_IMAGE; kind++) {
        /* At half its size, a swatch that was laid side by side would repeat within the sample. */
        for (int halves = 1; halves <= 2; halves++) {
            test_run(session, "{'op':'paper.set','kind':'%s','scale':%g}", scu_paper_names[kind],
                     halves / 2.0);
            g_autofree float *sample = sample_paper(session, (ScuTilePos){-3, -2});
            g_assert_cmpfloat(highest_correlation(sample, 16), <, 0.25);
        }
    }
}

SCU_TEST(heights_are_evenly_spread_in_the_bands_between_patches_too)
{
    const double depths[] = {0.4, 0.8, 1, 1};
    g_autoptr(ScuSession) session = test_session(8, 8);
    for (ScuPaperKind kind = 0; kind < SCU_PAPER_IMAGE; kind++) {
        test_run(session, "{'op':'paper.set','kind':'%s'}", scu_paper_names[kind]);
        g_autofree float *sample = sample_paper(session, origin);
        for (int top = 0; top < SAMPLE_SIDE; top += 32) {
            Spread spread = spread_of(sample + top * SAMPLE_SIDE, 32 * SAMPLE_SIDE);
            g_assert_cmpfloat_with_epsilon(spread.mean, 0.5, 0.07);
            g_assert_cmpfloat_with_epsilon(spread.deviation / depths[kind], 1 / sqrt(12), 0.025);
        }
    }
    test_run(session, "{'op':'paper.set','tooth':0}");
    g_autofree float *flat = sample_paper(session, origin);
    g_assert_cmpfloat(spread_of(flat, SAMPLE_AREA).deviation, ==, 0);
}

SCU_TEST(every_vector_width_gives_the_same_heights)
{
    g_autoptr(ScuSession) session = test_session(8, 8);
    test_run(session, "{'op':'paper.set','scale':1.7,'tooth':1.3}");
    g_autofree float *first = sample_paper(session, origin);
    SCU_FOR_EACH_TIER(tier)
        g_assert_true(has_paper(session, first));
}

SCU_TEST(the_grain_keeps_its_size_on_paper_at_any_resolution)
{
    g_autoptr(ScuSession) session = test_session(8, 8);
    g_autofree float *plain = sample_paper(session, origin);
    for (int times = 2; times <= 3; times++) {
        test_run(session, "{'op':'canvas.dpi','dpi':%d}", 300 * times);
        g_autofree float *finer = sample_paper(session, origin);
        g_assert_cmpfloat_with_epsilon(correlation_at(finer, 2 * times, 0),
                                       correlation_at(plain, 2, 0), 0.06);
        g_assert_cmpfloat(correlation_at(finer, 2, 0), >, correlation_at(plain, 2, 0) + 0.15);
    }
}

/* Noise under a light that falls off to the right. */
static char *write_photograph(void)
{
    char *path = test_path("photograph.png");
    g_autoptr(ScuSession) session = test_session(150, 110);
    test_run(session, "{'op':'fill.gradient','from':[0,0],'to':[150,0],'stops':[[0,'#c0c0c0'],[1,"
                      "'#505050']]}");
    test_run(session, "{'op':'adjust.noise','amount':0.2}");
    test_run(session, "{'op':'export','path':'%s'}", path);
    return path;
}

SCU_TEST(an_image_is_levelled_and_spread_without_a_repeat)
{
    g_autofree char *path = write_photograph();
    g_autoptr(ScuSession) session = scu_session_new();
    test_run(session, "{'op':'new','width':8,'height':8,'paper_image':'%s'}", path);
    g_autofree float *sample = sample_paper(session, origin);
    g_assert_cmpfloat(highest_correlation(sample, 4), <, 0.25);
}

SCU_TEST(the_paper_is_saved_and_undone_and_changes_no_pixel)
{
    g_autofree char *photograph = write_photograph(), *path = test_path("on-paper.scumble");
    g_autoptr(ScuSession) session = test_session(70, 70);
    test_run(session, "{'op':'stroke','brush':'pencil/6B','points':[[0,5,5,1],[1,60,60,1]]}");
    g_autofree char *hash = test_hash(session);
    g_autofree float *plain = sample_paper(session, origin);
    test_run(session, "{'op':'paper.set','path':'%s','tooth':1.5}", photograph);
    g_autofree float *own = sample_paper(session, origin);
    test_run(session, "{'op':'paper.set','kind':'canvas'}");
    g_assert_false(has_paper(session, own));
    test_refused(session, "give its \"path\"", "{'op':'paper.set','kind':'image'}");
    test_run(session, "{'op':'save','path':'%s'}", path);

    /* Other papers push this one out of the cache, so that it has to come from the file. */
    for (int i = 1; i <= 8; i++) {
        test_run(session, "{'op':'paper.set','kind':'smooth','tooth':0.%d}", i);
        scu_paper_unref(scu_document_paper(test_document(session), NULL));
    }
    test_run(session, "{'op':'open','path':'%s'}", path);
    g_autoptr(json_object) info = test_ask(session, "{'op':'info'}");
    g_assert_cmpstr(scu_json_get_text(json_object_object_get(info, "paper"), "kind"), ==, "canvas");
    g_autofree char *reopened = test_hash(session);
    g_assert_cmpstr(reopened, ==, hash);
    test_run(session, "{'op':'undo'}");
    g_assert_true(has_paper(session, own));
    test_run(session, "{'op':'undo'}");
    g_assert_true(has_paper(session, plain));
}

SCU_TEST(showing_the_paper_shades_all_of_the_picture_a_little)
{
    g_autoptr(ScuSession) session = scu_session_new();
    test_run(session, "{'op':'new','width':100,'height':70,'paper':'rough'}");
    ScuLayerId active = test_document(session)->active;
    test_run(session, "{'op':'paper.show'}");
    g_assert_cmpuint(test_document(session)->active, ==, active);
    float light[100];
    for (int x = 0; x < 100; x++)
        light[x] = (float)test_pixel(session, "canvas", x, 69).g;
    Spread spread = spread_of(light, 100);
    g_assert_cmpfloat_with_epsilon(spread.mean, 0.96, 0.02);
    g_assert_cmpfloat(spread.deviation, >, 0.005);
}
