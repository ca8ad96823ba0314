#include "brush/library/helpers.h"

static ScuBrushFile *decode(GBytes *taken)
{
    g_autoptr(GBytes) bytes = taken;
    g_autoptr(GError) error = NULL;
    ScuBrushFile *file = scu_brush_file_decode(bytes, "Made", NULL, NULL, &error);
    g_assert_no_error(error);
    /* A cut keeps the brushes before it, the first of which ends with the first record. */
    ScuReader reader = scu_reader_of(bytes);
    bool is_old = scu_read_unsigned(&reader, 6) >> 32 <= 2;
    scu_read_bytes(&reader, is_old ? 0 : 10);
    size_t needed = (is_old ? 10 : 20) + scu_read_u32(&reader);
    assert_refuses_cuts(bytes, needed, (int)MIN(needed, 400));
    return file;
}

static void assert_is_the_picture(const ScuBrushImage *image)
{
    g_assert_cmpint(image->width, ==, 3);
    g_assert_cmpmem(g_bytes_get_data(image->pixels, NULL), g_bytes_get_size(image->pixels),
                    abr_pixels, sizeof abr_pixels);
}

SCU_TEST(every_panel_carries_over_in_each_version)
{
    for (int version = 6; version <= 10; version += 4) {
        g_autoptr(ScuBrushFile) file =
            decode(abr_bytes(version, version == 6 ? 1 : 2, abr_full_preset));
        const ScuBrush *brush = scu_brush_file_at(file, 0)->brush;
        g_assert_cmpstr(brush->name, ==, "\u7b46 #1");
        assert_is_the_picture(brush->tips->pdata[0]);
        assert_is_the_picture(brush->grain);

        g_autoptr(json_object) settings = scu_brush_settings(brush);
        g_autoptr(json_object) expected = json_tokener_parse(
            "{'radius': 15, 'angle': -20, 'roundness': 0.5, 'dabs_per_actual_radius': 5, 'flip_x': "
            "'random',"
            " 'flip_y': 'always', 'size_jitter': 0.4, 'angle_source': 'direction', 'angle_jitter': "
            "0.1,"
            " 'count': 3, 'scatter': 0.6, 'scatter_along': 0.6, 'grain_anchor': 'canvas', "
            "'grain_mode': 'subtract',"
            " 'grain_scale': 2, 'grain_depth': 0.4, 'grain_invert': true, 'opacity_pressure': 0.9,"
            " 'wet_edge': 0.5, 'opacity': 0.8, 'opaque': 0.5, 'blend': 'color-burn'}");
        json_object_object_foreach(expected, name, value)
            g_assert_cmpstr(scu_json_text(json_object_object_get(settings, name)), ==,
                            scu_json_text(value));
        const ScuCurve *size = scu_brush_curve(brush, MYPAINT_BRUSH_SETTING_RADIUS_LOGARITHMIC,
                                               MYPAINT_BRUSH_INPUT_PRESSURE);
        for (int i = 0; i < size->count; i++)
            g_assert_cmpfloat_with_epsilon(expf(size->points[i].y), 0.25 + 0.75 * size->points[i].x,
                                           1e-5);
        const ScuCurve *fade =
            scu_brush_curve(brush, MYPAINT_BRUSH_SETTING_OPAQUE, MYPAINT_BRUSH_INPUT_STROKE);
        g_assert_true(fade->points[0].y == 0 && fade->points[fade->count - 1].y == -0.5);
        g_assert_cmpfloat_with_epsilon(scu_brush_radius(brush->dual), 12, 1e-4);

        const GPtrArray *lost = scu_brush_file_at(file, 0)->lost;
        g_assert_cmpuint(lost->len, ==, 2);
        g_assert_true(mentions(lost, "Noise") && mentions(lost, "roundness"));
        assert_paints_soundly(brush);
    }
}

SCU_TEST(missing_pictures_and_wild_numbers_are_reported)
{
    g_autoptr(ScuBrushFile) file =
        decode(abr_bytes(6, 2,
                         "{'Brsh': {'$': 'sampledBrush', 'sampledData': 'gone', 'Dmtr': 1e300, "
                         "'Spcn': 1e300, 'Rndn': -5},"
                         " 'useTexture': true, 'Txtr': {'Idnt': 'gone'}, 'textureContrast': 1e300, "
                         "'useScatter': true, 'Cnt ': 1e30}"));
    const GPtrArray *lost = scu_brush_file_at(file, 0)->lost;
    for (const char *const *words = (const char *const[]){"tip is not", "texture is not",
                                                          "\"count\"", "\"roundness\"", NULL};
         *words; words++)
        g_assert_true(mentions(lost, *words));
}

SCU_TEST(tips_without_presets_are_brushes)
{
    g_autoptr(ScuBrushFile) file = decode(abr_bytes(6, 2, ""));
    assert_is_the_picture(scu_brush_file_at(file, 0)->brush->tips->pdata[0]);
}

SCU_TEST(a_file_that_is_cut_short_keeps_its_whole_presets_or_else_its_tips)
{
#define PRESET(name)                                                                               \
    "{'$': 'brushPreset', 'Nm  ': '" name "', 'Brsh': {'$': 'sampledBrush', 'sampledData': "       \
    "'tip'}}"
    g_autoptr(GBytes) bytes = abr_bytes(6, 2, PRESET("A") ", " PRESET("B") ", " PRESET("C"));
    g_autoptr(GString) outcomes = g_string_new("|");
    for (size_t size = 0; size <= g_bytes_get_size(bytes); size++) {
        g_autoptr(GBytes) cut = g_bytes_new(g_bytes_get_data(bytes, NULL), size);
        g_autoptr(ScuBrushFile) file = scu_brush_file_decode(cut, "Bare", NULL, NULL, NULL);
        g_autoptr(GString) names = g_string_new(NULL);
        for (guint i = 0; file && i < file->brushes->len; i++) {
            const ScuBrush *brush = scu_brush_file_at(file, i)->brush;
            assert_is_the_picture(brush->tips->pdata[0]);
            g_string_append(names, brush->name);
        }
        g_assert_true(!file || file->brushes->len == 3 || mentions(file->lost, "cut short"));
        if (!g_str_has_suffix(outcomes->str, g_string_append_c(names, '|')->str))
            g_string_append(outcomes, names->str);
    }
    g_assert_cmpstr(outcomes->str, ==, "|Bare|A|AB|ABC|");
}

SCU_TEST(version_two_has_sampled_and_computed_tips)
{
    g_autoptr(ScuBrushFile) file = decode(old_abr_bytes());
    g_assert_cmpstr(scu_brush_file_at(file, 0)->brush->name, ==, "Old");
    assert_is_the_picture(scu_brush_file_at(file, 0)->brush->tips->pdata[0]);
    const ScuBrush *round = scu_brush_file_at(file, 1)->brush;
    g_assert_cmpfloat_with_epsilon(scu_brush_radius(round), 20, 1e-4);
    g_assert_true(round->settings.roundness == 0.75 && round->settings.angle == -30);
}

SCU_TEST(a_brush_is_found_in_its_file_though_both_names_hold_hashes)
{
    g_autofree char *presets = g_strdup_printf(
        "{'Nm  ': 'A', 'Brsh': {'Dmtr': 2}}, %s, {'Nm  ': 'A', 'Brsh': {'Dmtr': 6}}",
        abr_full_preset);
    g_autofree char *path = write_bytes("set#2.abr", abr_bytes(6, 2, presets));
    const struct {
        const char *suffix;
        double radius;
    } cases[] = {{"", 1}, {"#A", 1}, {"#\u7b46 #1", 15}, {"#A 2", 3}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *name = g_strconcat(path, cases[i].suffix, NULL);
        g_autoptr(ScuBrush) brush = find_brush(name);
        g_assert_cmpfloat_with_epsilon(scu_brush_radius(brush), cases[i].radius, 1e-4);
    }
    g_autoptr(ScuSession) session = scu_session_new();
    test_refused(session, "no brush named \"B\"", "{'op':'brush.show','brush':'%s#B'}", path);
}
