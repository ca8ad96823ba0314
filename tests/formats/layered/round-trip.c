/* What we cannot edit goes back to Photoshop while it is true, and no longer. */
#include "formats/layered/checks.h"
#include "formats/oracle.h"
#include "io/file.h"
#include "io/values.h"

#define SECRET "an even secret"

/* A session with a file of one layer, "Title", that has a block. */
static ScuSession *session_with_block(const char *key, GBytes *taken)
{
    static const uint8_t samples[4 * 4 * 3] = {200, 100, 50};
    g_autoptr(GBytes) block = taken;
    g_autoptr(GBytes) file =
        made_up_psd((MadeUpPsd){4, 4, 8, PSD_RGB, PSD_RAW, .channel_count = 3, .samples = samples,
                                .name = "Title", .block_key = key, .block = block});
    g_autofree char *path = test_path("client.psd");
    g_assert_true(g_file_set_contents(path, g_bytes_get_data(file, NULL),
                                      (gssize)g_bytes_get_size(file), NULL));
    ScuSession *session = test_session(1, 1);
    test_run(session, "{'op':'open','path':'%s'}", path);
    return session;
}

typedef struct {
    GBytes *bytes;
    PsdFile file;
    char *notes;
} Exported;

static void exported_clear(Exported *exported)
{
    scu_psd_file_clear(&exported->file);
    g_bytes_unref(exported->bytes);
    g_free(exported->notes);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Exported, exported_clear)

static Exported parse_file(const char *path)
{
    Exported exported = {scu_file_read(path, NULL)};
    g_assert_true(scu_psd_parse(exported.bytes, &exported.file, NULL));
    return exported;
}

static Exported export_as(ScuSession *session, const char *name)
{
    g_autofree char *path = test_path(name);
    g_autoptr(json_object) reply =
        test_ask(session, "{'op':'export','path':'%s','overwrite':true}", path);
    Exported exported = parse_file(path);
    exported.notes = g_strdup(scu_json_text(scu_member(reply, "notes")));
    return exported;
}

static const PsdRecord *record_at(const Exported *exported, guint index)
{
    return &g_array_index(exported->file.records, PsdRecord, index);
}

static bool holds(const Exported *exported, const void *bytes, size_t size)
{
    ScuReader all = scu_reader_of(exported->bytes);
    return memmem(all.at, all.left, bytes, size);
}

static void stay_in_a_native_file(ScuSession *session)
{
    g_autofree char *path = test_path("stay.scumble");
    test_run(session, "{'op':'save','path':'%s','overwrite':true}", path);
    test_run(session, "{'op':'open','path':'%s'}", path);
}

SCU_TEST(an_untouched_layer_goes_back_byte_for_byte)
{
    static const char *const keys[] = {"TySh", "SoLd", "clrL", "what"};
    for (size_t i = 0; i < G_N_ELEMENTS(keys); i++) {
        g_autoptr(ScuSession) session = session_with_block(keys[i], made_up_text(SECRET));
        test_run(session, "{'op':'layer.set','layer':'Title','opacity':0.5,'name':'Heading'}");
        test_run(session, "{'op':'layer.add'}");
        test_run(session, "{'op':'layer.fill','color':'#ff0000'}");
        stay_in_a_native_file(session);
        g_auto(Exported) exported = export_as(session, i % 2 ? "back.psb" : "back.psd");
        ScuReader block = scu_psd_block(record_at(&exported, 0)->blocks, keys[i]);
        g_assert_cmpmem(block.at, block.left, SECRET, strlen(SECRET));
        g_assert_cmpstr(exported.notes, ==, "[]");
    }
}

SCU_TEST(a_layer_that_was_changed_or_deleted_leaves_nothing_behind)
{
    static const char *const changes[] = {
        "{'op':'layer.fill','color':'#ff0000'}",
        "{'op':'transform','matrix':[1,0,1,0,1,0,0,0,1]}",
        "{'op':'canvas.crop','rect':[0,0,2,2]}",
        "{'op':'layer.flatten'}",
        "{'op':'layer.delete'}",
    };
    g_autoptr(ScuSession) session = session_with_block("TySh", made_up_text(SECRET));
    for (size_t i = 0; i < G_N_ELEMENTS(changes); i++) {
        test_run(session, "%s", changes[i]);
        g_auto(Exported) changed = export_as(session, "back.psd");
        g_assert_false(holds(&changed, SECRET, strlen(SECRET)));
        if (i < 3)
            assert_contains(changed.notes, "its text was turned into pixels");
        test_run(session, "{'op':'undo'}");
        g_auto(Exported) undone = export_as(session, "back.psd");
        g_assert_true(holds(&undone, SECRET, strlen(SECRET)));
    }
}

SCU_TEST(a_smart_objects_file_stays_as_long_as_any_instance_is_untouched)
{
    g_autoptr(ScuDocument) placed = made_up_smart_object(SECRET);
    g_autofree char *path = test_path("client.psb");
    export_document(placed, path, (ScuExportOptions){16});
    g_autoptr(ScuSession) session = test_session(1, 1);
    test_run(session, "{'op':'open','path':'%s'}", path);
    test_run(session, "{'op':'layer.duplicate','layer':'Placed'}");
    stay_in_a_native_file(session);
    test_run(session, "{'op':'layer.delete','layer':'Placed'}");
    g_auto(Exported) one = export_as(session, "back.psd");
    g_assert_true(holds(&one, SECRET, strlen(SECRET)));
    test_run(session, "{'op':'layer.fill','layer':'Placed copy','color':'#ff0000'}");
    g_auto(Exported) none = export_as(session, "back.psd");
    g_assert_false(holds(&none, SECRET, strlen(SECRET)));
    assert_contains(none.notes, "its smart object was turned into pixels");
}

SCU_TEST(a_vector_mask_goes_back_until_the_mask_is_changed)
{
    static const char triangle[4 * 26 + 8] = {
        [3] = 3, [11] = 3, [13] = 1, [35] = 1, [61] = 2, [70] = 1, [87] = 2, [100] = 1};
    static const char *const changes[] = {"{'op':'mask.invert'}",
                                          "{'op':'layer.set','mask_unpainted':0.5}"};
    g_autoptr(ScuSession) session =
        session_with_block("vmsk", g_bytes_new_static(triangle, sizeof triangle));
    test_run(session, "{'op':'layer.select','name':'Title'}");
    for (size_t i = 0; i < G_N_ELEMENTS(changes); i++) {
        g_auto(Exported) untouched = export_as(session, "back.psd");
        g_assert_true(holds(&untouched, triangle, sizeof triangle));
        g_assert_cmpuint(record_at(&untouched, 0)->mask.left, ==, 0);
        test_run(session, "%s", changes[i]);
        g_auto(Exported) changed = export_as(session, "back.psd");
        g_assert_false(scu_psd_has_block(record_at(&changed, 0), "vmsk"));
        g_assert_cmpuint(record_at(&changed, 0)->mask.left, >, 0);
        assert_contains(changed.notes, "its vector mask was turned into pixels");
        test_run(session, "{'op':'undo'}");
    }
}

SCU_TEST(the_hidden_merged_picture_is_never_exported)
{
    static const char *const names[] = {"back.psd", "back.ora", "back.scumble"};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        g_autoptr(ScuSession) session = session_with_block("clrL", made_up_text(SECRET));
        test_run(session, "{'op':'layer.select','name':'Merged picture'}");
        test_run(session, "{'op':'layer.fill','layer':'Title','color':'#ff0000'}");
        g_autofree char *path = test_path(names[i]);
        test_run(session, "{'op':'export','path':'%s'}", path);
        test_run(session, "{'op':'open','path':'%s'}", path);
        g_assert_cmpint(scu_layer_child_count(test_document(session)->root), ==, 1);
    }
}

/* Outside samples */

static void assert_blocks_are_back(const PsdRecord *original, const PsdRecord *ours)
{
    for (PsdBlocks all = original->blocks; !all.data.failed;) {
        PsdBlock block = scu_psd_next_block(&all);
        if (block.data.failed || scu_psd_block_is(block, "luni|lsct|lsdk|iOpa|lspf|lmgm|infx|PtFl"))
            continue;
        ScuReader back = scu_psd_block(ours->blocks, block.key);
        if (back.left < block.data.left || back.left > block.data.left + 3 ||
            memcmp(back.at, block.data.at, block.data.left) != 0)
            g_error("Layer \"%s\" has lost its block \"%s\"", original->name, block.key);
    }
}

SCU_TEST(outside_samples_come_back_whole_after_painting_on_a_new_layer)
{
    static const char *const names[] = {"layer_effects",        "fill-opacity",
                                        "layer_mask_data",      "fill_adjustments",
                                        "patchy-shape-pattern", "artboard-bgcolor"};
    g_autofree char *folder = test_sample("psd-live");
    g_autofree char *script = test_source("tests/formats/layered/list-live-layers.py");
    g_autofree char *ours = test_path("back.psd");
    for (size_t i = 0; folder && i < G_N_ELEMENTS(names); i++) {
        g_autofree char *path = g_strdup_printf("%s/%s.psd", folder, names[i]);
        g_autoptr(ScuSession) session = test_session(1, 1);
        test_run(session, "{'op':'open','path':'%s'}", path);
        const ScuLayer *root = test_document(session)->root;
        test_run(session, "{'op':'layer.add','layer':%u,'name':'Ours'}",
                 scu_layer_child(root, scu_layer_child_count(root) - 1)->id);
        test_run(session, "{'op':'layer.fill','color':'#ff000020'}");
        stay_in_a_native_file(session);
        g_auto(Exported) original = parse_file(path);
        g_auto(Exported) back = export_as(session, "back.psd");
        g_assert_cmpuint(back.file.records->len, ==, original.file.records->len + 1);
        for (guint n = 0; n < original.file.records->len; n++) {
            if (!g_str_has_prefix(record_at(&back, n)->name, "</Layer"))
                assert_blocks_are_back(record_at(&original, n), record_at(&back, n));
        }
        g_autofree char *both = run_program("/usr/bin/python3", script, path, ours, NULL);
        g_auto(GStrv) lists = g_strsplit(both, "\n", -1);
        g_assert_cmpstr(lists[1], ==, lists[0]);
    }
}

SCU_TEST(guides_and_paths_go_back_until_the_canvas_changes)
{
    enum { GUIDES = 1032 };
    g_autofree char *path = test_sample("psd-live/layer_effects.psd");
    if (!path)
        return;
    g_autoptr(ScuSession) session = test_session(1, 1);
    test_run(session, "{'op':'open','path':'%s'}", path);
    g_auto(Exported) whole = export_as(session, "back.psd");
    g_assert_false(scu_psd_resource(&whole.file, GUIDES).failed);
    test_run(session, "{'op':'canvas.crop','rect':[10,10,200,100]}");
    g_auto(Exported) cropped = export_as(session, "back.psd");
    g_assert_true(scu_psd_resource(&cropped.file, GUIDES).failed);
    g_assert_false(holds(&cropped, "TySh", 4) || holds(&cropped, "Txt2", 4));
}

SCU_TEST(the_text_of_all_layers_together_goes_with_the_first_of_them)
{
    g_autofree char *path = test_sample("psd-live/layer_effects.psd");
    if (!path)
        return;
    g_autoptr(ScuSession) session = test_session(1, 1);
    test_run(session, "{'op':'open','path':'%s'}", path);
    g_auto(Exported) whole = export_as(session, "back.psd");
    g_assert_false(scu_psd_block(whole.file.blocks, "Txt2").failed);
    test_run(session, "{'op':'layer.delete','layer':'Satin'}");
    g_auto(Exported) less = export_as(session, "back.psd");
    static const char utf16[] = "\0S\0a\0t\0i\0n";
    g_assert_true(holds(&whole, utf16, sizeof utf16 - 1));
    g_assert_false(holds(&less, utf16, sizeof utf16 - 1));
    g_assert_false(holds(&less, "Satin", strlen("Satin")));
}
