/* The studio as it is in a browser: backups, its own trash, and advice on what may be lost. */
#include "interact/core/file-names.h"
#include "interact/rig-files.h"

#include <glib/gstdio.h>

static Rig *rig_in_sandbox(const char *kind)
{
    Rig *rig = rig_with_file();
    rig_set(rig, "painting", "sandbox", "{'kind': %s}", kind);
    rig_paint_red_patch(rig);
    return rig;
}

static json_object *cards(Rig *rig)
{
    /* A card's file is read once it has been asked for. */
    json_object_put(rig_request(rig, "gallery", "rows", "{'first': 0, 'count': 9}"));
    return rig_request(rig, "gallery", "rows", "{'first': 0, 'count': 9}");
}

static int count_unsafe(Rig *rig)
{
    g_autoptr(json_object) rows = cards(rig);
    int count = 0;
    for (int i = 0; i < scu_json_length(rows); i++)
        count += scu_json_get_text(json_object_array_get_idx(rows, i), "warning") != NULL;
    return count;
}

static int count_cards(Rig *rig)
{
    return scu_json_get_int(rig_panel(rig, "gallery"), "count");
}

static const char *first_path(json_object *request)
{
    return json_object_get_string(
        json_object_array_get_idx(json_object_object_get(request, "paths"), 0));
}

static void answer_hand_over(Rig *rig, const char *expected, bool is_taken)
{
    g_autoptr(json_object) request = rig_take_request(rig, "hand-over");
    g_assert_cmpstr(first_path(request), ==, expected);
    scu_studio_answer(rig->studio, scu_json_get_int(request, "id"),
                      is_taken ? (const char *[]){"taken", NULL} : NULL);
    rig_settle(rig);
}

static void use_card(Rig *rig, const char *path, const char *item)
{
    rig_set(rig, "gallery", "choose", "%s", path);
    rig_press(rig, "gallery", item);
}

static void write_file(const char *path, const char *bytes, size_t size)
{
    g_autofree char *folder = g_path_get_dirname(path);
    g_mkdir_with_parents(folder, 0700);
    g_assert_true(g_file_set_contents(path, bytes, (gssize)size, NULL));
}

static void copy_file(const char *from, const char *to)
{
    g_autofree char *bytes = NULL;
    size_t size;
    g_assert_true(g_file_get_contents(from, &bytes, &size, NULL));
    write_file(to, bytes, size);
}

static void drop(Rig *rig, const char *path)
{
    scu_studio_drop(rig->studio, path);
    rig_settle(rig);
}

SCU_TEST(a_painting_has_no_backup_until_one_is_taken_and_again_once_it_changes)
{
    g_autoptr(Rig) rig = rig_in_sandbox("kept");
    g_autofree char *path = rig_path(rig);
    rig_activate(rig, "gallery");
    g_assert_cmpint(count_unsafe(rig), ==, 1);
    use_card(rig, path, "back-up");
    answer_hand_over(rig, path, false);
    g_assert_cmpint(count_unsafe(rig), ==, 1);
    use_card(rig, path, "back-up");
    answer_hand_over(rig, path, true);
    g_assert_cmpint(count_unsafe(rig), ==, 0);

    rig_set(rig, "gallery", "open", "%s", path);
    rig_activate(rig, "actual-size");
    rig_activate(rig, "gallery");
    g_assert_cmpint(count_unsafe(rig), ==, 0);

    rig_set(rig, "gallery", "open", "%s", path);
    rig_run(rig, "{'op': 'layer.fill', 'color': '#00ff00'}");
    rig_activate(rig, "gallery");
    g_assert_cmpint(count_unsafe(rig), ==, 1);
    rig_press(rig, "gallery", "back-up-all");
    g_autofree char *gallery = g_path_get_dirname(path);
    answer_hand_over(rig, gallery, true);
    g_assert_cmpint(count_unsafe(rig), ==, 0);
}

SCU_TEST(without_one_nothing_is_said_of_backups)
{
    g_autoptr(Rig) rig = rig_with_file();
    rig_activate(rig, "gallery");
    g_assert_cmpint(count_unsafe(rig), ==, 0);
    assert_hidden(rig, "gallery", "back-up-all", true);
    g_assert_null(rig_panel(rig, "storage-advice"));
}

SCU_TEST(restoring_adds_what_is_missing_and_replaces_nothing)
{
    g_autoptr(Rig) rig = rig_in_sandbox("kept");
    g_autofree char *path = rig_path(rig), *backup = test_path("backup.zip");
    g_autofree char *copy = g_build_filename(backup, "gallery", "Untitled.scumble", NULL);
    g_autofree char *palette = g_build_filename(backup, "palettes", "Sea.gpl", NULL);
    g_autofree char *stray = g_build_filename(backup, "other", "notes.txt", NULL);
    rig_activate(rig, "gallery");
    copy_file(path, copy);
    write_file(palette, "GIMP Palette\n", 13);
    write_file(stray, "", 0);

    drop(rig, backup);
    rig_expect_told(rig, "already has");
    g_autofree char *palette_here = scu_data_folder("palettes/Sea.gpl");
    g_autofree char *stray_here = scu_data_folder("other");
    g_assert_true(file_contains(palette_here, "GIMP"));
    g_assert_false(scu_path_is_taken(stray_here));
    g_assert_cmpint(count_cards(rig), ==, 1);

    rig_set(rig, "gallery", "open", "%s", path);
    rig_run(rig, "{'op': 'layer.fill', 'color': '#00ff00'}");
    rig_activate(rig, "gallery");
    drop(rig, backup);
    rig_expect_told(rig, "Restored 1 painting");
    g_autofree char *second = gallery_path("Untitled 2");
    assert_green(pixel_in_file(path, 200, 150));
    assert_red(pixel_in_file(second, 200, 150));
    g_assert_cmpint(count_unsafe(rig), ==, 1);
}

SCU_TEST(a_painting_that_is_opened_from_outside_is_painted_in_the_gallery)
{
    g_autoptr(Rig) rig = rig_in_sandbox("kept");
    g_autofree char *path = rig_path(rig), *outside = test_path("Pears.scumble");
    int steps = rig_steps(rig);
    rig_activate(rig, "gallery");
    copy_file(path, outside);
    rig_activate(rig, "open");
    rig_choose_file(rig, outside);
    g_autofree char *opened = rig_path(rig), *expected = gallery_path("Pears");
    g_assert_cmpstr(opened, ==, expected);
    g_assert_cmpint(rig_steps(rig), ==, steps);
}

SCU_TEST(saving_elsewhere_hands_over_a_copy_and_keeps_the_file)
{
    g_autoptr(Rig) rig = rig_in_sandbox("kept");
    g_autofree char *before = rig_path(rig), *copy = test_path("Copy.scumble");
    rig_activate(rig, "save-elsewhere");
    rig_choose_file(rig, copy);
    g_autoptr(json_object) request = rig_take_request(rig, "hand-over");
    g_assert_cmpstr(first_path(request), ==, copy);
    assert_red(pixel_in_file(copy, 200, 150));
    g_autofree char *after = rig_path(rig);
    g_assert_cmpstr(after, ==, before);
}

SCU_TEST(the_trash_gives_back_until_it_is_emptied)
{
    g_autoptr(Rig) rig = rig_in_sandbox("kept");
    g_autofree char *path = rig_path(rig);
    rig_activate(rig, "gallery");
    use_card(rig, path, "trash");
    rig_expect_told(rig, "is in the trash");
    g_assert_cmpint(count_cards(rig), ==, 0);
    rig_press(rig, "gallery", "show-trash");
    rig_press(rig, "trash", "put-back");
    g_assert_cmpint(count_cards(rig), ==, 1);
    assert_hidden(rig, "trash", "nothing", false);
    assert_red(pixel_in_file(path, 200, 150));
    rig_press(rig, "trash", "close");

    use_card(rig, path, "trash");
    rig_expect_told(rig, "is in the trash");
    rig_press(rig, "gallery", "show-trash");
    rig_press(rig, "trash", "empty");
    rig_press(rig, "question", "cancel");
    assert_hidden(rig, "trash", "nothing", true);
    rig_press(rig, "trash", "empty");
    rig_press(rig, "question", "empty");
    g_autofree char *everything = scu_data_folder(NULL);
    g_auto(GStrv) left = scu_files_under(everything);
    g_assert_null(left[0]);
}

SCU_TEST(advice_comes_at_once_only_where_the_loss_is_certain)
{
    g_autoptr(Rig) rig = rig_in_sandbox("evictable");
    g_assert_null(rig_panel(rig, "storage-advice"));
    rig_set(rig, "painting", "sandbox", "{'kind': 'expiring'}");
    assert_shows(rig, "storage-advice", "text", "Add to Home Screen");
    rig_press(rig, "storage-advice", "dismiss");
    g_assert_null(rig_panel(rig, "storage-advice"));
    rig_activate(rig, "gallery");
    g_assert_nonnull(rig_panel(rig, "storage-advice"));

    rig_set(rig, "painting", "sandbox", "{'kind': 'evictable', 'installable': true}");
    rig_press(rig, "storage-advice", "install");
    json_object_put(rig_take_request(rig, "install"));
    rig_set(rig, "painting", "sandbox", "{'kind': 'kept'}");
    g_assert_null(rig_panel(rig, "storage-advice"));
}

SCU_TEST(suspending_saves_the_stroke_in_hand)
{
    g_autoptr(Rig) rig = rig_in_sandbox("kept");
    g_autofree char *path = rig_path(rig);
    rig_hold(rig, (ScuInput){0}, RIG_POINTS({120, 150}, {200, 150}, {280, 150}));
    rig_set(rig, "painting", "suspend", "{}");
    g_autoptr(json_object) request = rig_take_request(rig, "suspended");
    g_assert_true(scu_json_get_bool(request, "saved"));
    assert_black(pixel_in_file(path, 200, 150));
}

SCU_TEST(a_painting_that_a_script_makes_saves_itself)
{
    g_autoptr(Rig) rig = rig_in_sandbox("kept");
    rig_run(rig, "{'op': 'new', 'width': 64, 'height': 64}");
    rig_run(rig, "{'op': 'layer.fill', 'color': '#00ff00'}");
    rig_activate(rig, "gallery");
    g_autofree char *first = gallery_path("Untitled"), *second = gallery_path("Untitled 2");
    assert_red(pixel_in_file(first, 200, 150));
    assert_green(pixel_in_file(second, 9, 9));
    g_assert_cmpint(count_cards(rig), ==, 2);
}

SCU_TEST(a_script_that_saves_elsewhere_does_not_take_the_painting_out_of_the_gallery)
{
    g_autoptr(Rig) rig = rig_in_sandbox("kept");
    g_autofree char *path = rig_path(rig), *copy = test_path("Copy.scumble");
    rig_run(rig, "{'op': 'save', 'path': %s}", copy);
    rig_run(rig, "{'op': 'layer.fill', 'color': '#00ff00'}");
    rig_activate(rig, "gallery");
    assert_red(pixel_in_file(copy, 200, 150));
    assert_green(pixel_in_file(path, 200, 150));
}
