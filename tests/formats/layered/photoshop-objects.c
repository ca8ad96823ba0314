/* Vector masks, knockouts and lookups on their way to and from Photoshop. */
#include "document/color-lookup.h"
#include "formats/oracle.h"
#include "support/test.h"

/* What psd-tools makes of the highest layer of an export, as `l`, in the file `p`. */
static char *exported(ScuSession *session, const char *expression)
{
    g_autofree char *path = test_path("out.psd");
    test_run(session, "{'op':'export','path':'%s','overwrite':true}", path);
    g_autofree char *script = g_strdup_printf("import logging, sys, warnings, psd_tools\n"
                                              "warnings.simplefilter('ignore'); logging.disable()\n"
                                              "p = psd_tools.PSDImage.open(sys.argv[1])\n"
                                              "l = p[-1]\n"
                                              "print(%s, end='')",
                                              expression);
    return run_program("/usr/bin/python3", "-c", script, path, NULL);
}

static ScuPoint first_anchor(ScuSession *session)
{
    g_autofree char *text = exported(
        session, "*(a * b for a, b in zip(l.vector_mask.paths[0][0].anchor[::-1], p.size))");
    char *rest;
    double x = g_ascii_strtod(text, &rest);
    return (ScuPoint){x, g_ascii_strtod(rest, NULL)};
}

SCU_TEST(a_vector_mask_stays_a_path_until_the_mask_is_painted)
{
    g_autofree char *sample = test_sample("psd-live/patchy-vector-mask-on-pixel.psd");
    if (!sample)
        return;
    g_autoptr(ScuSession) session = test_session(1, 1);
    test_run(session, "{'op':'open','path':'%s'}", sample);
    ScuPoint start = first_anchor(session);
    test_run(session, "{'op':'layer.fill','color':'#ff0000'}");
    g_assert_cmpfloat(first_anchor(session).x, ==, start.x);

    test_run(session, "{'op':'transform.by','move':[5,-3]}");
    test_run(session, "{'op':'canvas.extend','left':10}");
    test_run(session, "{'op':'layer.set','mask_feather':2}");
    ScuPoint moved = first_anchor(session);
    g_assert_cmpfloat_with_epsilon(moved.x, start.x + 15, 0.001);
    g_assert_cmpfloat_with_epsilon(moved.y, start.y - 3, 0.001);
    g_autofree char *feather = exported(session, "l.mask.parameters.vector_mask_feather");
    g_assert_cmpstr(feather, ==, "2.0");

    test_run(session, "{'op':'mask.invert'}");
    g_autofree char *kinds = exported(session, "l.has_vector_mask(), l.has_mask()");
    g_assert_cmpstr(kinds, ==, "False True");
}

SCU_TEST(a_deep_knockout_finds_the_background_again)
{
    g_autoptr(ScuSession) session = test_session(8, 8);
    test_run(session, "{'op':'background','color':'#0000ff'}");
    test_run(session, "{'op':'layer.fill','color':'#00ff00'}");
    test_run(session, "{'op':'layer.add'}");
    test_run(session, "{'op':'layer.fill','color':'#ff0000'}");
    test_run(session, "{'op':'layer.set','fill_opacity':0,"
                      "'blending':{'knockout':true,'knockout_is_deep':true}}");
    test_run(session, "{'op':'layer.group'}");
    g_autofree char *seen =
        exported(session, "l[0].tagged_blocks.get_data(b'knko'), p[0].topil().mode");
    g_assert_cmpstr(seen, ==, "2 RGB");
    g_autofree char *path = test_path("out.psd");
    test_run(session, "{'op':'open','path':'%s'}", path);
    assert_color_near(test_pixel(session, "canvas", 4, 4), 0, 0, 1, 1, 0);
}

/* A table of a linear map gives that map exactly, whichever tetrahedron a colour is in. */
SCU_TEST(a_lookup_interpolates_and_comes_back_from_psd)
{
    enum { SIDE = 5 };
    uint16_t samples[SIDE][SIDE][SIDE][3];
    for (int i = 0; i < SIDE * SIDE * SIDE; i++) {
        int r = i / SIDE / SIDE, g = i / SIDE % SIDE, b = i % SIDE;
        const uint16_t color[] = {g * 16000, (r + b) * 8000, (4 - r) * 16000};
        memcpy(samples[r][g][b], color, sizeof color);
    }
    g_autoptr(json_object) table = scu_lookup_table_new(SIDE, (const uint16_t *)samples);
    g_autofree char *path = test_path("lookup.psd");
    g_autoptr(ScuSession) session = test_session(8, 8);
    test_run(session, "{'op':'layer.add','adjustment':{'kind':'color_lookup','table':%s}}",
             scu_json_text(table));
    test_refused(session, "needs 24", "{'op':'layer.set','adjustment':{'table':%s}}",
                 "{'side':2,'values':'AAAA'}");
    test_run(session, "{'op':'export','path':'%s'}", path);
    for (int i = 0; i < 40; i++) {
        if (i == 20)
            test_run(session, "{'op':'open','path':'%s'}", path);
        double r = g_test_rand_double(), g = i % 5 ? g_test_rand_double() : r;
        double b = i % 7 ? g_test_rand_double() : 1, top = 64000.0 / UINT16_MAX;
        test_run(session, "{'op':'layer.fill','layer':'Layer 1','color':[%f,%f,%f]}", r, g, b);
        assert_color_near(test_pixel(session, "canvas", 4, 4), g * top, (r + b) / 2 * top,
                          (1 - r) * top, 1, 0.0002);
    }
}

/* Its table goes out as an ICC profile, whose header has a date. */
SCU_TEST(a_lookup_gives_the_same_psd_at_any_time)
{
    g_autoptr(json_object) table = scu_lookup_table_new(2, (const uint16_t[24]){0});
    g_autofree char *path = test_path("lookup.psd");
    g_autoptr(ScuSession) session = test_session(8, 8);
    test_run(session, "{'op':'layer.add','adjustment':{'kind':'color_lookup','table':%s}}",
             scu_json_text(table));
    test_run(session, "{'op':'export','path':'%s'}", path);

    static const char header[] =
        "linkRGB RGB \x07\xe8\0\1\0\1\0\0\0\0\0\0acsp"; /* 1 January 2024 */
    g_autofree char *bytes = NULL;
    gsize size;
    g_assert_true(g_file_get_contents(path, &bytes, &size, NULL));
    g_assert_nonnull(memmem(bytes, size, header, sizeof header - 1));
}
