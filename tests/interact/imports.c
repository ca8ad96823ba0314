/* Files and the clipboard's pictures coming in, and what is said of their losses. */
#include "interact/rig-files.h"

#include <zip.h>

SCU_TEST(a_dropped_image_lands_in_the_middle_and_a_bad_one_is_explained)
{
    g_autoptr(Rig) rig = rig_new();
    g_autofree char *image = make_picture("green.png", "#00ff00"), *junk = test_path("junk.png");
    g_assert_true(g_file_set_contents(junk, "junk", -1, NULL));
    scu_studio_drop(rig->studio, junk);
    rig_expect_told(rig, "junk.png");
    scu_studio_drop(rig->studio, image);
    rig_settle(rig);
    g_assert_true(rig_is_on(rig, "transform"));
    assert_green(rig_pixel(rig, 271, 181));
    assert_white(rig_pixel(rig, 269, 181));
}

static char *make_pair(const char *name, const char *export)
{
    char *path = test_path(name);
    g_autoptr(ScuSession) session = test_session(60, 40);
    test_run(session, "{'op': 'layer.fill', 'color': '#ff0000'}");
    test_run(session, "{'op': 'layer.add', 'name': 'Top'}");
    test_run(session, "{'op': 'layer.fill', 'color': '#00ff00'}");
    test_run(session, "{'op': '%s', 'path': '%s'}", export, path);
    return path;
}

SCU_TEST(a_files_layers_are_inserted_apart)
{
    g_autofree char *path = make_pair("pair.ora", "export");
    g_autoptr(Rig) rig = rig_new();
    rig_activate(rig, "insert-layers");
    rig_choose_file(rig, path);
    g_assert_cmpstr(scu_layer_props(scu_editor_active_layer(rig->editor))->name, ==, "Top");
    g_assert_nonnull(rig_panel(rig, "layers"));
    assert_green(rig_pixel(rig, 300, 200));
    rig_run(rig, "{'op': 'layer.delete'}");
    assert_red(rig_pixel(rig, 300, 200));
}

static void assert_notes_have(Rig *rig, const char *words)
{
    rig_activate(rig, "notes");
    assert_shows(rig, "question", "body", words);
    rig_press(rig, "question", "cancel");
}

/* As one layer, an animation loses all but one frame. */
SCU_TEST(an_inserted_files_losses_stay_with_the_painting)
{
    g_autofree char *animation = make_pair("blink.gif", "export.animation");
    g_autoptr(Rig) rig = rig_with_file();
    g_autofree char *path = rig_path(rig);
    g_assert_false(scu_studio_activate(rig->studio, "notes"));
    scu_studio_drop(rig->studio, animation);
    rig_expect_told(rig, "Not everything could be kept");
    rig_wait(rig, 1);
    assert_notes_have(rig, "From “blink.gif”:\n• ");

    rig_start_file(rig);
    g_assert_false(scu_studio_activate(rig->studio, "notes"));
    scu_studio_open(rig->studio, path);
    assert_notes_have(rig, "frame");
}

/* OpenRaster with a blend mode that nobody knows. */
static char *make_lossy(const char *name)
{
    static const char stack[] =
        "<image w='60' h='40'><stack><layer name='Odd' src='mergedimage.png' "
        "composite-op='odd:mixture'/></stack></image>";
    char *path = make_pair(name, "export");
    zip_t *zip = zip_open(path, 0, NULL);
    zip_source_t *source = zip_source_buffer(zip, stack, strlen(stack), 0);
    g_assert_cmpint(zip_file_add(zip, "stack.xml", source, ZIP_FL_OVERWRITE), >=, 0);
    g_assert_cmpint(zip_close(zip), ==, 0);
    return path;
}

SCU_TEST(an_opened_files_losses_stay_with_its_copy)
{
    g_autofree char *alone = make_lossy("Alone.ora"), *among = make_lossy("Among.ora");
    g_autofree char *sound = make_picture("Sound.png", "#0000ff"), *copy = gallery_path("Among");
    g_autoptr(Rig) rig = rig_empty();
    scu_studio_drop(rig->studio, among);
    scu_studio_drop(rig->studio, sound);
    rig_expect_told(rig, "“Among.scumble” is ready, but");
    scu_studio_drop(rig->studio, alone);
    rig_expect_told(rig, "Not everything could be kept");
    rig_activate(rig, "quit");
    g_clear_pointer(&rig, rig_close);

    rig = rig_empty();
    scu_studio_resume(rig->studio);
    assert_notes_have(rig, "From “Alone.ora”");
    assert_notes_have(rig, "mixture");
    scu_studio_open(rig->studio, copy);
    assert_notes_have(rig, "mixture");
}

static void keep_bytes(void *place, GBytes *bytes)
{
    *(GBytes **)place = g_bytes_ref(bytes);
}

SCU_TEST(pictures_pass_both_ways_through_the_front_ends_clipboard)
{
    g_autoptr(Rig) rig = rig_new();
    rig_paint_red_patch(rig);
    rig_activate(rig, "cut");
    json_object_put(rig_take_request(rig, "offer-copy"));
    assert_white(rig_pixel(rig, 150, 150));
    g_autoptr(GBytes) png = NULL;
    scu_studio_encode_copy(rig->studio, keep_bytes, &png);
    rig_settle(rig);
    const uint8_t size[] = {0, 0, 0, 200, 0, 0, 0, 100};
    g_assert_cmpmem((const char *)g_bytes_get_data(png, NULL) + 16, 8, size, 8);

    rig_activate(rig, "paste");
    json_object_put(rig_take_request(rig, "paste"));
    scu_studio_paste(rig->studio, NULL);
    assert_red(rig_pixel(rig, 150, 150));
    g_assert_true(rig_is_on(rig, "transform"));

    g_autoptr(GBytes) nothing = g_bytes_new(NULL, 0);
    scu_studio_paste(rig->studio, nothing);
    rig_expect_told(rig, "no picture");

    g_autofree char *path = make_picture("blue.png", "#0000ff");
    g_autoptr(GMappedFile) file = g_mapped_file_new(path, false, NULL);
    g_autoptr(GBytes) blue = g_mapped_file_get_bytes(file);
    scu_studio_paste(rig->studio, blue);
    assert_blue(rig_pixel(rig, 300, 210));
}
