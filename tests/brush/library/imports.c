/* GIMP and Procreate files and packs that are built here, and every outside sample. */
#include "brush/library/helpers.h"
#include "formats/format.h"

SCU_TEST(a_colour_gbr_paints_its_own_colours)
{
    g_autoptr(GByteArray) bytes = g_byte_array_new();
    put_gbr(bytes, "Green \xff", 4, 255);
    g_autofree char *path = write_file("green.GBR", bytes->data, bytes->len);
    g_autoptr(ScuSession) session = small_canvas(false);
    test_run(session,
             "{'op':'stroke','brush':'%s','color':'#ff0000','points':[[0,20,20,1],[1,90,20,1]]}",
             path);
    assert_color_near(test_pixel(session, "layer", 50, 20), 0, 1, 0, 1, 0.02);
    g_assert_cmpfloat(test_pixel(session, "layer", 50, 24).a, ==, 0);
}

SCU_TEST(a_pipe_keeps_its_cells_and_the_rule_for_choosing)
{
    const struct {
        const char *rules;
        ScuTipOrder order;
        guint lost;
    } cases[] = {{"", SCU_TIP_ORDER_CYCLE, 0},
                 {"dim:1 rank0:2 sel0:pressure", SCU_TIP_ORDER_PRESSURE, 0},
                 {"dim:1 rank0:2 sel0:angular", SCU_TIP_ORDER_DIRECTION, 0},
                 {"dim:1 rank0:2 sel0:velocity", SCU_TIP_ORDER_RANDOM, 1}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(GBytes) bytes = gih_bytes(cases[i].rules);
        g_autoptr(ScuBrushFile) file = scu_brush_file_decode(bytes, "", NULL, NULL, NULL);
        const ScuFileBrush *hose = scu_brush_file_at(file, 0);
        g_assert_cmpstr(hose->brush->name, ==, "Hose");
        g_assert_cmpuint(hose->brush->tips->len, ==, 2);
        g_assert_cmpint(hose->brush->settings.tip_order, ==, cases[i].order);
        g_assert_cmpuint(hose->lost->len, ==, cases[i].lost);
        assert_refuses_cuts(bytes, g_bytes_get_size(bytes), (int)g_bytes_get_size(bytes));
    }
}

static char *write_brushset(void)
{
    const uint8_t shape[] = {255, 255, 255, 255, 55, 55, 55, 255};
    GBytes *first = plist_bytes(
        "{'name': 'First', 'maxSize': 0.25, 'paintSize': 1, 'plotSpacing': 0.1, 'shapeCount': "
        "0.125, 'shapeRotation': 1, 'plotSmoothing': 0.4, 'paintOpacity': 0.5, 'blendMode': 1, "
        "'dualBlendMode': 1, 'textureScale': 0.01, 'textureInverted': 1, 'textureApplication': 1, "
        "'dynamicsPressureSize': 0.5, 'dynamicsPressureSizeCurve': {'points': ['{0, 0}', '{0.5, "
        "0.25}', '{1, 1}']}}");
    GBytes *second = plist_bytes("{'name': 'Second', 'bundledShapePath': 'Soft.png', "
                                 "'bundledGrainPath': 'Rough.png', 'burntEdgesAmount': 0.5, "
                                 "'a long key that is not UTF-8 \xf0': 1}");
    return write_zip("kit.brushset", {"A/Brush.archive", second},
                     {"A/Reset/Brush.archive", g_bytes_ref(second)}, {"B/Brush.archive", first},
                     {"B/Shape.png", png_bytes(shape, 2, 1)},
                     {"B/Grain.png", png_bytes(shape, 2, 1)},
                     {"B/Sub01/Brush.archive", plist_bytes("{'maxSize': 0.125, 'paintSize': 1}")},
                     {"B/Sub01/Shape.png", png_bytes(shape, 1, 2)},
                     {"brushset.plist", plist_bytes("{'name': 'My Kit', 'brushes': ['B', 'A']}")});
}

SCU_TEST(a_brushset_keeps_its_name_order_pictures_and_settings)
{
    g_autofree char *path = write_brushset();
    g_autoptr(ScuBrushFile) file = read_brushes(path);
    g_assert_cmpstr(file->title, ==, "My Kit");
    g_assert_cmpuint(file->brushes->len, ==, 2);

    const ScuBrush *first = scu_brush_file_at(file, 0)->brush;
    const ScuBrushSettings *settings = &first->settings;
    g_assert_cmpstr(first->name, ==, "First");
    g_assert_cmpuint(scu_brush_file_at(file, 0)->lost->len, ==, 0);
    g_assert_cmpmem(g_bytes_get_data(((ScuBrushImage *)first->tips->pdata[0])->pixels, NULL), 2,
                    "\xff\x37", 2);
    g_assert_cmpmem(g_bytes_get_data(first->grain->pixels, NULL), 2, "\x00\xc8", 2);
    g_assert_cmpfloat_with_epsilon(scu_brush_radius(first), 2 * scu_brush_radius(first->dual),
                                   1e-4);
    g_assert_true(settings->count == 2 && settings->angle_source == SCU_ANGLE_DIRECTION &&
                  settings->opacity == 0.5);
    g_assert_true(settings->blend == SCU_BLEND_MULTIPLY &&
                  settings->grain_anchor == SCU_GRAIN_STROKE);
    g_assert_true(settings->pen.smoothing == 0.4 && settings->pen.pressure_curve[3] == 0.625);
    assert_paints_soundly(first);

    const GPtrArray *lost = scu_brush_file_at(file, 1)->lost;
    g_assert_true(mentions(lost, "shape is one of") && mentions(lost, "grain is one of") &&
                  mentions(lost, "burnt edge"));
    assert_paints_soundly(scu_brush_file_at(file, 1)->brush);
}

SCU_TEST(a_pack_gives_every_brush_in_it_and_writes_nowhere_else)
{
    g_autofree char *set = write_brushset();
    g_autofree char *path =
        write_zip("Pack.zip", {"order.conf", text_bytes("Group: Mine\n")},
                  {"mine/pen.myb", text_bytes("version 2\nopaque 1\n")},
                  {"mine/pen_prev.png", text_bytes("?")},
                  {"../../pen.MYB", text_bytes("version 2\nopaque 0.5\n")},
                  {"__MACOSX/mine/._pen.myb", text_bytes("junk")}, {"hose.gih", gih_bytes("")},
                  {"kit.brushset", scu_file_read(set, NULL)});
    g_autoptr(ScuSession) session = scu_session_new();
    test_run(session, "{'op':'brush.import','path':'%s'}", path);
    g_auto(GStrv) names = scu_library_names("Pack");
    g_assert_cmpstrv(names, ((const char *[]){"Pack/First", "Pack/Hose", "Pack/pen", "Pack/pen 2",
                                              "Pack/Second", NULL}));
}

static const struct {
    const char *name;
    guint brushes, tips;
} samples[] = {
    {"abr/gimp-Bristles-01.gbr", 1, 1},
    {"abr/gimp-Chalk-03.gih", 1, 4},
    {"abr/gimp-Charcoal-02.gbr", 1, 1},
    {"abr/gimp-Pencil-03.gih", 1, 12},
    {"abr/gimp-confetti.gih", 1, 10},
    {"abr/gimp-pepper.gbr", 1, 1},
    {"abr/gimp-pixel.gbr", 1, 1},
    {"abr/gimp-vine.gih", 1, 6},
    {"abr/myer-settlement-brushes.abr", 148, 1},
    {"abr/photoshop-dual-brush.abr", 1, 1},
    {"procreate/Seed.brush", 1, 1},
    {"procreate/pencil.brush", 1, 1},
};

SCU_TEST(every_sample_imports_and_paints)
{
    for (size_t i = 0; i < G_N_ELEMENTS(samples); i++) {
        g_autofree char *path = test_sample(samples[i].name);
        if (!path)
            return;
        g_autoptr(json_object) report = scu_library_import(path, NULL, NULL, NULL);
        g_auto(GStrv) names =
            scu_library_names(json_object_get_string(json_object_object_get(report, "set")));
        g_assert_cmpuint(g_strv_length(names), ==, samples[i].brushes);
        for (char **name = names; *name; name++) {
            g_autoptr(ScuBrush) brush = find_brush(*name);
            g_assert_cmpuint(brush->tips->len, ==, samples[i].tips);
            assert_paints_soundly(brush);
        }
    }
}

SCU_TEST(every_sample_is_refused_when_cut_short)
{
    for (size_t i = 0; i < G_N_ELEMENTS(samples); i++) {
        g_autofree char *path = test_sample(samples[i].name);
        if (!path)
            return;
        g_autoptr(GBytes) bytes = scu_file_read(path, NULL);
        if (!g_str_has_suffix(path, ".abr"))
            assert_refuses_cuts(bytes, g_bytes_get_size(bytes), 40);
    }
}

SCU_TEST(a_photoshop_sample_keeps_more_of_its_brushes_the_later_it_is_cut)
{
    g_autofree char *path = test_sample("abr/myer-settlement-brushes.abr");
    if (!path)
        return;
    g_autoptr(GBytes) bytes = scu_file_read(path, NULL);
    guint kept = 1;
    for (int tenths = 1; tenths < 10; tenths++) {
        g_autoptr(GBytes) cut =
            g_bytes_new_from_bytes(bytes, 0, g_bytes_get_size(bytes) / 10 * tenths);
        g_autoptr(ScuBrushFile) file = scu_brush_file_decode(cut, "cut", NULL, NULL, NULL);
        g_assert_cmpuint(file->brushes->len, >=, kept);
        kept = file->brushes->len;
    }
    g_assert_cmpuint(kept, ==, 148);
}

/* The mean alpha across a level line, a little wider than the brush. */
static double ink_at_pressure(const char *brush, const char *settings, double pressure)
{
    g_autoptr(ScuSession) session = small_canvas(false);
    test_run(
        session,
        "{'op':'stroke','brush':'%s','radius':20,'settings':{%s},'points':[[0,20,64,%g],[1,170,"
        "64,%g]]}",
        brush, settings, pressure, pressure);
    double ink = 0;
    for (int y = 40; y < 88; y++)
        ink += test_pixel(session, "layer", 96, y).a / 48;
    return ink;
}

static void assert_builds_up_evenly(const char *brush, const char *settings)
{
    double full = ink_at_pressure(brush, settings, 1);
    g_assert_cmpfloat(full, >, 0.2);
    g_assert_cmpfloat(ink_at_pressure(brush, settings, 0.99), >, 0.9 * full);
    g_assert_cmpfloat(ink_at_pressure(brush, settings, 0.3), <, 0.5 * full);
}

/* A faint tip shows it most: at full flow it would go solid. */
SCU_TEST(no_imported_brush_snaps_to_solid_at_full_pressure)
{
    const uint8_t shape[] = {60, 60, 60, 255};
    g_autofree char *path = write_zip(
        "faint.brush",
        {"Brush.archive", plist_bytes("{'plotSpacing': 0.003, 'dynamicsPressureOpacity': 1}")},
        {"Shape.png", png_bytes(shape, 1, 1)});
    assert_builds_up_evenly(path, "");
    /* Such a brush as it was installed when pressure set its flow. */
    assert_builds_up_evenly(path, "'opacity_pressure': 0, 'opaque_linearize': 0.9, 'curves': "
                                  "{'opaque_multiply': {'pressure': [[0, -1], [1, 0]]}}");
    g_autofree char *seed = test_sample("procreate/Seed.brush");
    if (seed)
        assert_builds_up_evenly(seed, "");
}
