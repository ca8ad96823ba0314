/* What the commands say of frames, bits and files that do not come through. */
#include "formats/oracle.h"

#include <glib/gstdio.h>

/* With no words, there must be no notes. */
static void assert_notes(ScuSession *session, const char *op, const char *name, const char *more,
                         const char *words)
{
    g_autofree char *path = test_path(name);
    g_autoptr(json_object) reply =
        test_ask(session, "{'op': '%s', 'path': '%s'%s}", op, path, more);
    json_object *notes = json_object_object_get(reply, "notes");
    if (words ? !strstr(json_object_to_json_string(notes), words)
              : notes && json_object_array_length(notes) > 0)
        g_error("%s of %s replied %s", op, name, json_object_to_json_string(reply));
}

SCU_TEST(dropped_bits_are_noted_if_the_picture_came_with_them)
{
    const char *const names[] = {"deep.png", "deep.tif", "deep.psd", "deep.ora"};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        g_autoptr(ScuSession) session = test_session(8, 8);
        test_run(session, "{'op': 'layer.fill', 'color': [0.3, 0.5, 0.7]}");
        assert_notes(session, "export", "painted.png", ", 'overwrite': true", NULL);
        assert_notes(session, "export", names[i], ", 'depth': 16", NULL);
        assert_notes(session, i % 2 ? "open" : "layer.import", names[i], "", NULL);
        assert_notes(session, "save", "kept.scumble", ", 'overwrite': true", NULL);
        assert_notes(session, "open", "kept.scumble", "", NULL);
        assert_notes(session, "export", "a.png", ", 'overwrite': true", "came with 16 bits");
        assert_notes(session, "export", "a.png", ", 'overwrite': true, 'depth': 16", NULL);
        assert_notes(session, "export", "a.jpg", ", 'overwrite': true", "JPEG has only 8 bits");
        assert_notes(session, "export.layers", names[i] + strlen("deep."), "", "came with 16 bits");
    }
}

static ScuSession *layers_session(int count)
{
    ScuSession *session = test_session(8, 8);
    for (int i = 0; i < count; i++) {
        if (i > 0)
            test_run(session, "{'op': 'layer.add'}");
        test_run(session, "{'op': 'layer.set', 'name': 'L%d'}", count);
        test_run(session, "{'op': 'layer.fill', 'color': '#%02x0000'}", 40 * i);
    }
    return session;
}

SCU_TEST(dropped_frames_are_noted)
{
    const char *const names[] = {"film.gif", "film.apng", "film.webp"};
    g_autoptr(ScuSession) source = layers_session(3);
    g_autoptr(ScuSession) session = test_session(8, 8);
    assert_notes(source, "export", "layers.png", "", NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        assert_notes(source, "export.animation", names[i], "", NULL);
        assert_notes(session, "layer.import", names[i], "", "3 pictures or frames");
        assert_notes(session, "open", names[i], "", NULL);
    }
    assert_notes(session, "export", "still.png", "", "3 frames");
    assert_notes(session, "export", "still.pdf", "", "3 frames");
    assert_notes(session, "export", "pages.pdf", ", 'pages': 'layers'", NULL);
    assert_notes(session, "export.animation", "each.png", "", NULL);
    assert_notes(session, "save", "film.scumble", "", NULL);
    assert_notes(source, "layer.import", "film.scumble", "", "3 frames");
}

static bool exists(const char *name)
{
    g_autofree char *path = test_path(name);
    return g_file_test(path, G_FILE_TEST_EXISTS);
}

static void copy(const char *from, const char *to, bool edited)
{
    g_autofree char *from_path = test_path(from), *to_path = test_path(to), *bytes = NULL;
    size_t size;
    g_assert_true(g_file_get_contents(from_path, &bytes, &size, NULL));
    bytes[size / 2] = (char)(bytes[size / 2] ^ edited);
    g_assert_true(g_file_set_contents(to_path, bytes, (gssize)size, NULL));
}

SCU_TEST(fewer_frames_remove_only_what_the_last_export_left)
{
    const char *const extensions[] = {"png", "jpg", "tif"};
    g_autoptr(ScuSession) longer = layers_session(5);
    g_autoptr(ScuSession) shorter = layers_session(2);
    for (size_t i = 0; i < G_N_ELEMENTS(extensions); i++) {
        g_autofree char *name = g_strconcat("walk.", extensions[i], NULL);
        g_autofree char *edited = g_strconcat("walk-0004.", extensions[i], NULL);
        assert_notes(longer, "export.animation", name, "", NULL);
        copy(edited, edited, true);
        assert_notes(shorter, "export.animation", name, ", 'overwrite': true", "removed: 2");
        g_assert_true(exists(edited));
        g_assert_cmpint(count_files(), ==, 3 * (i + 1));
        g_autofree char *last = path_with_extension("walk-0002", extensions[i]);
        g_autoptr(Bitmap) marked = bitmap_of_file(last);
        assert_color_near(bitmap_color(marked, 4, 4), 40 / 255.0, 0, 0, 1, 0.01);
    }
    assert_notes(longer, "export.animation", "run.png", "", NULL);
    assert_notes(longer, "export", "walk-2024.png", "", NULL);
    copy("run-0003.png", "walk-0003.png", false);
    int before = count_files();
    assert_notes(shorter, "export.animation", "walk.png", ", 'overwrite': true", "still there: 3");
    g_assert_cmpint(count_files(), ==, before);
}

SCU_TEST(other_layers_remove_only_what_the_last_export_left)
{
    g_autoptr(ScuSession) longer = layers_session(3);
    g_autoptr(ScuSession) shorter = layers_session(2);
    assert_notes(longer, "export.layers", ".", "", NULL);
    copy("03 L3.png", "03 L3 to keep.png", false);
    assert_notes(shorter, "export.layers", "./", ", 'overwrite': true", "removed: 3");
    g_assert_true(exists("01 L2.png") && exists("02 L2.png") && exists("03 L3 to keep.png"));
    g_assert_cmpint(count_files(), ==, 3);
}
