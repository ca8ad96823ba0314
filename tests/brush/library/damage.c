/* Packs with a brush that is damaged, and files of programs that cannot be read. */
#include "brush/library/helpers.h"
#include "io/deflate.h"
#include "io/file.h"
#include "io/packing.h"

/* Takes the bytes. The names have spaces between them. */
static void assert_keeps(GBytes *taken, const char *names, const char *left_out)
{
    g_autofree char *path = write_bytes("pack", taken);
    g_autoptr(ScuBrushFile) file = read_brushes(path);
    g_autoptr(GString) kept = g_string_new(NULL);
    for (guint i = 0; i < file->brushes->len; i++)
        g_string_append_printf(kept, "%s%s", i ? " " : "", scu_brush_file_at(file, i)->brush->name);
    g_assert_cmpstr(kept->str, ==, names);
    g_autofree char *note = g_strdup_printf("\"%s\" was left out", left_out);
    g_assert_true(mentions(file->lost, note));
}

static GBytes *sound_myb(void)
{
    return text_bytes("version 2\nopaque 1\n");
}

/* Overwrites the byte that lies so far from the start of the words. */
static GBytes *spoil(GBytes *taken, const char *words, size_t size, int distance)
{
    GByteArray *bytes = g_bytes_unref_to_array(taken);
    ((uint8_t *)memmem(bytes->data, bytes->len, words, size))[distance] = 0x7f;
    return g_byte_array_free_to_bytes(bytes);
}

SCU_TEST(a_zip_keeps_its_sound_brushes_and_installs_them)
{
    g_autoptr(GBytes) pack =
        zip_bytes({"a.myb", sound_myb()}, {"bad.myb", text_bytes("{")}, {"b.myb", sound_myb()});
    assert_keeps(g_bytes_ref(pack), "a b", "bad.myb");
    g_autofree char *path = write_bytes("Pack.zip", g_bytes_ref(pack));
    g_autoptr(ScuSession) session = scu_session_new();
    test_run(session, "{'op':'brush.import','path':'%s'}", path);
    g_auto(GStrv) names = scu_library_names("Pack");
    g_assert_cmpstrv(names, ((const char *[]){"Pack/a", "Pack/b", NULL}));
    test_run(session, "{'op':'brush.show','brush':'%s#b'}", path);
    test_refused(session, "In bad.myb", "{'op':'brush.show','brush':'%s#bad'}", path);

    g_autofree char *hopeless = write_zip("Bad.zip", {"bad.myb", text_bytes("{")});
    test_refused(session, "In bad.myb", "{'op':'brush.import','path':'%s'}", hopeless);
}

SCU_TEST(a_brushset_keeps_its_sound_brushes)
{
    assert_keeps(zip_bytes({"A/Brush.archive", plist_bytes("{'name': 'Torn'}")},
                           {"A/Shape.png", text_bytes("torn")},
                           {"B/Brush.archive", plist_bytes("{'name': 'Sound'}")}),
                 "Sound", "Torn");
    assert_keeps(zip_bytes({"A/Brush.archive", text_bytes("torn")},
                           {"B/Brush.archive", plist_bytes("{'name': 'Sound'}")},
                           {"brushset.plist", plist_bytes("{'brushes': ['A', 7, 'B']}")}),
                 "Sound", "A/");
}

SCU_TEST(our_own_file_keeps_its_sound_brushes)
{
    assert_keeps(zip_bytes({"brushes.json",
                            text_bytes("{\"brushes\": [{\"name\": \"Torn\", \"settings\": {}, "
                                       "\"tips\": [{\"width\": 1, \"height\": 1}]}, "
                                       "{\"name\": \"Sound\", \"settings\": {}}]}")}),
                 "Sound", "Torn");
}

SCU_TEST(an_abr_keeps_its_sound_brushes)
{
    const char presets[] = "{'$': 'brushPreset', 'Nm  ': 'A', 'Brsh': {'Dmtr': 2}},"
                           "{'$': 'brushPreset', 'Nm  ': 'Torn', 'Wtdg': true,"
                           " 'Brsh': {'$': 'sampledBrush', 'sampledData': 'tip'}},"
                           "{'$': 'brushPreset', 'Nm  ': 'B', 'Brsh': {'Dmtr': 6}}";
    enum { TIP_DEPTH = 4 + 10 + 16 };
    assert_keeps(spoil(abr_bytes(6, 1, presets), "\3tip", 4, TIP_DEPTH), "A B", "Torn");
    assert_keeps(spoil(abr_bytes(6, 1, presets), "Wtdgbool", 8, 4), "A B", "Torn");

    g_autoptr(GBytes) old = old_abr_bytes();
    assert_keeps(g_bytes_new_from_bytes(old, 0, g_bytes_get_size(old) - 1), "Old", "Brush 2");
    enum { OLD_TIP_DEPTH = 8 + 9 + 16 };
    assert_keeps(spoil(old_abr_bytes(), "\0O\0l\0d", 6, OLD_TIP_DEPTH), "pack", "Old");
}

static GBytes *krita_preset(void)
{
    enum { AFTER_HEADER = 33 };
    static const uint8_t text[] = "tEXtpreset\0<Preset/>";
    g_autoptr(GBytes) icon = png_bytes((const uint8_t[]){0, 0, 0, 255}, 1, 1);
    const uint8_t *png = g_bytes_get_data(icon, NULL);
    GByteArray *file = g_byte_array_append(g_byte_array_new(), png, AFTER_HEADER);
    scu_put_u32(file, sizeof text - 4);
    scu_put_u32(g_byte_array_append(file, text, sizeof text), scu_crc32(0, text, sizeof text));
    g_byte_array_append(file, png + AFTER_HEADER, g_bytes_get_size(icon) - AFTER_HEADER);
    return g_byte_array_free_to_bytes(file);
}

SCU_TEST(a_krita_bundle_names_what_it_drops)
{
    g_autoptr(GBytes) bundle =
        zip_bytes({"META-INF/manifest.xml", text_bytes("")}, {"preview.png", text_bytes("")},
                  {"brushes/hose.gih", gih_bytes("")}, {"brushes/leaf.png", text_bytes("")},
                  {"paintoppresets/Ink.kpp", krita_preset()});
    assert_keeps(g_bytes_ref(bundle), "Hose", "paintoppresets/Ink.kpp");
    assert_keeps(g_bytes_ref(bundle), "Hose", "brushes/leaf.png");
    g_autoptr(ScuBrushFile) file = scu_brush_file_decode(bundle, "", NULL, NULL, NULL);
    g_assert_cmpuint(file->lost->len, ==, 2);

    g_autofree char *path = write_zip("only.bundle", {"paintoppresets/Ink.kpp", krita_preset()});
    g_autoptr(ScuSession) session = scu_session_new();
    test_refused(session, "Krita brush preset", "{'op':'brush.import','path':'%s'}", path);
}

SCU_TEST(other_programs_files_are_named_wherever_they_are_offered)
{
    const struct {
        const char *name;
        GBytes *content;
        const char *words;
    } files[] = {
        {"a.clip", text_bytes(""), "Clip Studio Paint file, which Scumble cannot read. Export"},
        {"clip.psd", text_bytes("CSFCHUNK"), "Clip Studio Paint file"},
        {"xcf", text_bytes("gimp xcf v011"), "GIMP painting"},
        {"a.XCF.gz", text_bytes("\x1f\x8b"), "OpenRaster"},
        {"a.sut", text_bytes("SQLite format 3"), "Clip Studio Paint brush"},
        {"sut", text_bytes("SQLite format 3 Node(NodeVariantID)"), "Clip Studio Paint brush"},
        {"a.kpp", krita_preset(), "Krita brush preset"},
        {"kpp.png", krita_preset(), "Krita brush preset"},
        {"a.sai", text_bytes("?"), "PaintTool SAI"},
    };
    const char *const offers[] = {
        "'op':'open','path'",
        "'op':'layer.import','path'",
        "'op':'look','path'",
        "'op':'brush.import','path'",
        "'op':'brush.show','brush'",
        "'op':'palette.read','path'",
        "'op':'brush.save','name':'a/b','from':'ink/studio-pen','tip'",
    };
    g_autoptr(ScuSession) session = test_session(8, 8);
    for (size_t i = 0; i < G_N_ELEMENTS(files); i++) {
        g_autofree char *path = write_bytes(files[i].name, files[i].content);
        for (size_t j = 0; j < G_N_ELEMENTS(offers); j++)
            test_refused(session, files[i].words, "{%s:'%s'}", offers[j], path);
    }
    g_autofree char *brushes = write_bytes("a.abr", old_abr_bytes());
    test_refused(session, "file of brushes", "{'op':'open','path':'%s'}", brushes);
}
