/* Files are built here from the format's layout, so that these run without the outside samples. */
#include "brush/library/helpers.h"

static void put_text(GByteArray *bytes, const char *text)
{
    g_byte_array_append(bytes, (const uint8_t *)text, strlen(text));
}

static void put_key(GByteArray *bytes, const char *key)
{
    put_number(bytes, strlen(key) == 4 ? 0 : strlen(key), 4);
    put_text(bytes, key);
}

static void put_unicode(GByteArray *bytes, const char *text)
{
    glong count;
    g_autofree gunichar2 *units = g_utf8_to_utf16(text, -1, NULL, &count, NULL);
    put_number(bytes, count + 1, 4);
    for (glong i = 0; i <= count; i++)
        put_number(bytes, units[i], 2);
}

static void put_value(GByteArray *bytes, json_object *value);

static void put_descriptor(GByteArray *bytes, json_object *object)
{
    json_object *class = json_object_object_get(object, "$");
    put_unicode(bytes, "");
    put_key(bytes, class ? json_object_get_string(class) : "null");
    put_number(bytes, json_object_object_length(object) - (class != NULL), 4);
    json_object_object_foreach(object, key, value) {
        if (value != class) {
            put_key(bytes, key);
            put_value(bytes, value);
        }
    }
}

static void put_value(GByteArray *bytes, json_object *value)
{
    union {
        double number;
        uint64_t bits;
    } real = {json_object_get_double(value)};
    switch (json_object_get_type(value)) {
    case json_type_object:
        put_text(bytes, "Objc");
        put_descriptor(bytes, value);
        break;
    case json_type_array:
        put_text(bytes, "VlLs");
        put_number(bytes, json_object_array_length(value), 4);
        for (size_t i = 0; i < json_object_array_length(value); i++)
            put_value(bytes, json_object_array_get_idx(value, i));
        break;
    case json_type_string:
        put_text(bytes, "TEXT");
        put_unicode(bytes, json_object_get_string(value));
        break;
    case json_type_boolean:
        put_text(bytes, "bool");
        put_number(bytes, json_object_get_boolean(value), 1);
        break;
    default:
        put_text(bytes, "UntF#Prc");
        put_number(bytes, real.bits, 8);
    }
}

/* Takes the part, and puts it after its length and before its padding. */
static void put_part(GByteArray *bytes, GByteArray *taken, guint multiple)
{
    g_autoptr(GByteArray) part = taken;
    put_number(bytes, part->len, 4);
    g_byte_array_append(bytes, part->data, part->len);
    put_number(bytes, 0, (int)(-part->len % multiple));
}

static const uint8_t pixels[] = {255, 255, 255, 10, 20, 30};

/* Three by two, run-length coded or in 16 bits. */
static void put_channel(GByteArray *bytes, bool packed)
{
    for (int i = 0; i < 4; i++)
        put_number(bytes, (int[]){5, 7, 5 + 2, 7 + 3}[i], 4);
    put_number(bytes, packed ? 8 : 16, 2);
    put_number(bytes, packed, 1);
    if (packed)
        g_byte_array_append(bytes, (uint8_t[]){0, 2, 0, 4, 254, 255, 2, 10, 20, 30}, 10);
    for (size_t i = 0; i < sizeof pixels && !packed; i++)
        put_number(bytes, pixels[i] * 257, 2);
}

static GByteArray *section_of(GByteArray *record)
{
    GByteArray *section = g_byte_array_new();
    put_part(section, record, 4);
    return section;
}

static GByteArray *tip_section(int subversion)
{
    GByteArray *tip = g_byte_array_new();
    put_text(tip, "\x03tip");
    put_number(tip, 0, subversion == 1 ? 10 : 264);
    put_channel(tip, subversion == 2);
    return section_of(tip);
}

static GByteArray *pattern_section(void)
{
    GByteArray *pattern = g_byte_array_new();
    put_number(pattern, 1, 4);
    put_number(pattern, 3, 4); /* RGB */
    put_number(pattern, 0x00020003, 4);
    put_unicode(pattern, "Paper");
    put_text(pattern, "\x05paper");
    put_number(pattern, 3, 4);
    put_number(pattern, 24, 4 + 16 + 4);
    for (int i = 0; i < 3; i++) {
        GByteArray *channel = g_byte_array_new();
        put_number(channel, 8, 4);
        put_channel(channel, true);
        put_number(pattern, 1, 4);
        put_part(pattern, channel, 1);
    }
    return section_of(pattern);
}

static GBytes *abr_bytes(int version, int subversion, const char *presets)
{
    GByteArray *bytes = g_byte_array_new();
    put_number(bytes, version << 16 | subversion, 4);
    put_text(bytes, "8BIMsamp");
    put_part(bytes, tip_section(subversion), 4);
    put_text(bytes, "8BIMpatt");
    put_part(bytes, pattern_section(), 4);
    g_autofree char *text = g_strdup_printf("{'Brsh': [%s]}", presets);
    g_autoptr(json_object) root = json_tokener_parse(text);
    GByteArray *descriptor = g_byte_array_new();
    put_number(descriptor, 16, 4);
    put_descriptor(descriptor, root);
    put_text(bytes, "8BIMdesc");
    put_part(bytes, descriptor, 1);
    return g_byte_array_free_to_bytes(bytes);
}

static ScuBrushFile *decode(GBytes *taken)
{
    g_autoptr(GBytes) bytes = taken;
    g_autoptr(GError) error = NULL;
    ScuBrushFile *file = scu_brush_file_decode(bytes, "Made", NULL, NULL, &error);
    g_assert_no_error(error);
    assert_refuses_cuts(bytes, g_bytes_get_size(bytes), (int)MIN(g_bytes_get_size(bytes), 400));
    return file;
}

static void assert_is_the_picture(const ScuBrushImage *image)
{
    g_assert_cmpint(image->width, ==, 3);
    g_assert_cmpmem(g_bytes_get_data(image->pixels, NULL), g_bytes_get_size(image->pixels), pixels,
                    sizeof pixels);
}

static const char full_preset[] =
    "{'Nm  ': '\u7b46 #1', 'Brsh': {'$': 'sampledBrush', 'sampledData': 'tip', 'Dmtr': 30, 'Angl': "
    "20,"
    " 'Rndn': 50, 'Spcn': 10, 'flipY': true},"
    " 'useTipDynamics': true, 'minimumDiameter': 25, 'szVr': {'bVTy': 2, 'jitter': 40}, 'flipX': "
    "true,"
    " 'angleDynamics': {'bVTy': 7, 'jitter': 10}, 'roundnessDynamics': {'bVTy': 4},"
    " 'useScatter': true, 'Cnt ': 3, 'bothAxes': true, 'scatterDynamics': {'jitter': 120},"
    " 'useTexture': true, 'Txtr': {'Idnt': 'paper'}, 'TxtC': true, 'textureBlendMode': 'Sbtr',"
    " 'textureScale': 200, 'textureDepth': 40, 'InvT': true,"
    " 'dualBrush': {'useDualBrush': true, 'BlnM': 'Mltp', 'Brsh': {'$': 'computedBrush', 'Dmtr': "
    "24}},"
    " 'usePaintDynamics': true, 'opVr': {'bVTy': 2, 'Mnm ': 10}, 'prVr': {'bVTy': 1, 'fStp': 500},"
    " 'Wtdg': true, 'Nose': true, 'toolOptions': {'Opct': 80, 'flow': 50, 'Md  ': 'colorBurn'}}";

SCU_TEST(every_panel_carries_over_in_each_version)
{
    for (int version = 6; version <= 10; version += 4) {
        g_autoptr(ScuBrushFile) file =
            decode(abr_bytes(version, version == 6 ? 1 : 2, full_preset));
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

SCU_TEST(version_two_has_sampled_and_computed_tips)
{
    GByteArray *bytes = g_byte_array_new();
    put_number(bytes, 0x00020002, 4);
    GByteArray *sampled = g_byte_array_new();
    put_number(sampled, 50, 4 + 2);
    put_unicode(sampled, "Old");
    put_number(sampled, 0, 9);
    put_channel(sampled, true);
    put_number(bytes, 2, 2);
    put_part(bytes, sampled, 1);
    GByteArray *computed = g_byte_array_new();
    for (int i = 0; i < 7; i++)
        put_number(computed, (int[]){0, 0, 25, 40, 75, 30, 100}[i], 2);
    put_number(bytes, 1, 2);
    put_part(bytes, computed, 1);

    g_autoptr(ScuBrushFile) file = decode(g_byte_array_free_to_bytes(bytes));
    g_assert_cmpstr(scu_brush_file_at(file, 0)->brush->name, ==, "Old");
    assert_is_the_picture(scu_brush_file_at(file, 0)->brush->tips->pdata[0]);
    const ScuBrush *round = scu_brush_file_at(file, 1)->brush;
    g_assert_cmpfloat_with_epsilon(scu_brush_radius(round), 20, 1e-4);
    g_assert_true(round->settings.roundness == 0.75 && round->settings.angle == -30);
}

SCU_TEST(a_brush_is_found_in_its_file_though_both_names_hold_hashes)
{
    g_autofree char *presets = g_strdup_printf(
        "{'Nm  ': 'A', 'Brsh': {'Dmtr': 2}}, %s, {'Nm  ': 'A', 'Brsh': {'Dmtr': 6}}", full_preset);
    g_autoptr(GBytes) bytes = abr_bytes(6, 2, presets);
    g_autofree char *path =
        write_file("set#2.abr", g_bytes_get_data(bytes, NULL), (gssize)g_bytes_get_size(bytes));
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
