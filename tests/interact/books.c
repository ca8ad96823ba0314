/* Stacks in the gallery, and their pages on the canvas. */
#include "interact/core/file-names.h"
#include "interact/core/trash.h"
#include "interact/rig-files.h"

#include <glib/gstdio.h>
#include <utime.h>

/* The gallery, with a painting of each title. They get older in that order, and the first is red.
 */
static Rig *rig_with_paintings(const char *const *titles)
{
    Rig *rig = rig_with_file();
    g_autofree char *first = rig_path(rig);
    rig_activate(rig, "gallery");
    g_assert_no_errno(g_remove(first));
    for (int i = 0; titles[i]; i++) {
        g_autoptr(ScuSession) session = scu_session_new();
        g_autofree char *path = gallery_path(titles[i]);
        test_run(session, "{'op': 'new', 'width': 600, 'height': 400, 'background': '%s'}",
                 i == 0 ? "#ff0000" : "#ffffff");
        test_run(session, "{'op': 'export', 'path': '%s'}", path);
        g_assert_no_errno(g_utime(path, &(struct utimbuf){1000 - i, 1000 - i}));
    }
    scu_loop_emit(scu_editor_loop(rig->editor), SCU_EVENT_GALLERY);
    rig_settle(rig);
    return rig;
}

static json_object *rows_of(Rig *rig)
{
    return rig_request(rig, "gallery", "rows", "{'first': 0, 'count': 100}");
}

static void assert_cards(Rig *rig, const char *expected)
{
    g_autoptr(json_object) rows = rows_of(rig);
    g_autoptr(GString) titles = g_string_new(NULL);
    for (int i = 0; i < scu_json_length(rows); i++) {
        json_object *row = json_object_array_get_idx(rows, i);
        g_string_append_printf(titles, "%s%s%s", i ? "," : "", scu_json_get_text(row, "title"),
                               scu_json_get_bool(row, "stack") ? "/" : "");
    }
    g_assert_cmpstr(titles->str, ==, expected);
}

static char *card_path(Rig *rig, const char *title)
{
    g_autoptr(json_object) rows = rows_of(rig);
    for (int i = 0; i < scu_json_length(rows); i++) {
        if (g_str_equal(scu_json_get_text(json_object_array_get_idx(rows, i), "title"), title))
            return g_strdup(scu_json_get_text(json_object_array_get_idx(rows, i), "path"));
    }
    g_error("There is no card \"%s\"", title);
}

/* "open", or an item of its menu. */
static void use_card(Rig *rig, const char *title, const char *item)
{
    g_autofree char *path = card_path(rig, title);
    rig_set(rig, "gallery", g_str_equal(item, "open") ? "open" : "choose", "%s", path);
    if (!g_str_equal(item, "open"))
        rig_press(rig, "gallery", item);
}

static void drop_card(Rig *rig, const char *title, const char *onto)
{
    g_autofree char *path = card_path(rig, title), *other = card_path(rig, onto);
    rig_set(rig, "gallery", "drop-card", "{'path': %s, 'onto': %s}", path, other);
}

static void rename_card(Rig *rig, const char *title, const char *name)
{
    use_card(rig, title, "rename");
    rig_set(rig, "question", "name", "%s", name);
    rig_press(rig, "question", "ok");
}

/* Inside the stack "Stack", whose pages are c, a and b; c is red. */
static Rig *rig_in_stack(void)
{
    Rig *rig = rig_with_paintings((const char *[]){"c", "a", "b", NULL});
    drop_card(rig, "a", "c");
    drop_card(rig, "b", "Stack");
    use_card(rig, "Stack", "open");
    assert_cards(rig, "c,a,b");
    return rig;
}

static void assert_place(Rig *rig, const char *title, const char *place)
{
    g_assert_cmpstr(scu_json_get_text(rig_panel(rig, "painting"), "title"), ==, title);
    g_assert_cmpstr(scu_json_get_text(rig_control(rig, "top-bar", "page"), "title"), ==, place);
}

SCU_TEST(the_gallery_is_sorted_and_searched_through_its_stacks)
{
    g_autoptr(Rig) rig = rig_with_paintings((const char *[]){"Fox 10", "Café", "fox 9", NULL});
    assert_cards(rig, "Fox 10,Café,fox 9");
    rig_set(rig, "gallery", "order", "'oldest'");
    assert_cards(rig, "fox 9,Café,Fox 10");
    rig_set(rig, "gallery", "order", "'name'");
    assert_cards(rig, "Café,fox 9,Fox 10");
    use_card(rig, "fox 9", "add-to-stack");
    rig_set(rig, "add-to-stack", "name", "'../Foxes 1.5'");
    rig_press(rig, "add-to-stack", "add");
    assert_cards(rig, "_.-Foxes 1.5/,Café,Fox 10");
    rig_set(rig, "gallery", "search", "'CAFE'");
    assert_cards(rig, "Café");
    rig_set(rig, "gallery", "search", "' 9  ox'");
    assert_cards(rig, "fox 9");
    rig_set(rig, "gallery", "search", "'wolf'");
    assert_cards(rig, "");
    assert_hidden(rig, "gallery", "search", false);
}

SCU_TEST(pages_are_reordered_added_renamed_and_taken_out)
{
    g_autoptr(Rig) rig = rig_in_stack();
    drop_card(rig, "b", "c");
    use_card(rig, "c", "later");
    use_card(rig, "b", "earlier");
    assert_cards(rig, "b,a,c");
    rig_press(rig, "gallery", "blank-page");
    rename_card(rig, "a", "z");
    use_card(rig, "b", "duplicate");
    assert_cards(rig, "b,b 2,z,c,Page 4");
    rig_activate(rig, "new");
    rig_press(rig, "new-canvas", "create");
    assert_place(rig, "Untitled", "6 / 6");
    rig_activate(rig, "gallery");
    use_card(rig, "z", "take-out");
    assert_cards(rig, "b,b 2,c,Page 4,Untitled");

    rig_press(rig, "gallery", "back");
    rig_set(rig, "gallery", "order", "'name'");
    rename_card(rig, "Stack", "Vol. 1");
    assert_cards(rig, "Vol. 1/,z");
    g_autofree char *folder = card_path(rig, "Vol. 1");
    use_card(rig, "Vol. 1", "unstack");
    assert_cards(rig, "b,b 2,c,Page 4,Untitled,z");
    g_assert_false(scu_path_is_taken(folder));
}

SCU_TEST(a_stack_that_another_program_is_painting_in_stays_put)
{
    g_autoptr(Rig) rig = rig_in_stack();
    g_autofree char *path = card_path(rig, "a");
    g_autoptr(ScuSession) other = scu_session_new();
    test_run(other, "{'op': 'open', 'path': '%s', 'autosave': true}", path);
    use_card(rig, "a", "earlier");
    assert_cards(rig, "a,c,b");
    rig_press(rig, "gallery", "back");
    rename_card(rig, "Stack", "Other");
    g_autofree char *problem = rig_take_problem(rig);
    g_assert_nonnull(problem);
    assert_cards(rig, "Stack/");
}

SCU_TEST(turning_a_page_loses_no_stroke)
{
    g_autoptr(Rig) rig = rig_in_stack();
    g_autofree char *a = card_path(rig, "a"), *b = card_path(rig, "b");
    use_card(rig, "a", "open");
    assert_place(rig, "a", "2 / 3");
    ScuInput last = rig_hold(rig, (ScuInput){0}, RIG_POINTS({100, 100}, {200, 100}, {300, 100}));
    rig_key(rig, "Page_Down", SCU_HELD_SHIFT);
    rig_let_go(rig, last);
    assert_place(rig, "b", "3 / 3");
    g_assert_cmpint(rig_steps(rig), ==, 0);
    assert_black(pixel_in_file(a, 200, 100));

    /* With no wait between any of these. */
    scu_studio_activate(rig->studio, "previous-page");
    scu_studio_activate(rig->studio, "previous-page");
    scu_studio_activate(rig->studio, "next-page");
    scu_studio_activate(rig->studio, "next-page");
    RIG_DRAG(rig, {100, 300}, {200, 300}, {300, 300});
    assert_place(rig, "b", "3 / 3");
    rig_activate(rig, "next-page");
    assert_place(rig, "b", "3 / 3");
    rig_activate(rig, "previous-page");
    assert_black(pixel_in_file(b, 200, 300));
    rig_activate(rig, "undo");
    assert_white(rig_pixel(rig, 200, 100));
}

SCU_TEST(the_canvas_adds_and_moves_pages_and_follows_other_programs)
{
    g_autoptr(Rig) rig = rig_in_stack();
    g_autofree char *a = card_path(rig, "a"), *renamed = gallery_path("Stack/zzz");
    use_card(rig, "c", "open");
    rig_activate(rig, "add-page");
    assert_place(rig, "Page 4", "2 / 4");
    assert_red(rig_pixel(rig, 5, 5));
    rig_activate(rig, "page-earlier");
    assert_place(rig, "Page 4", "1 / 4");
    g_assert_no_errno(g_rename(a, renamed));
    rig_activate(rig, "next-page");
    rig_activate(rig, "next-page");
    assert_place(rig, "zzz", "3 / 4");

    rig_activate(rig, "new");
    rig_press(rig, "new-canvas", "create");
    assert_hidden(rig, "top-bar", "page", true);
    assert_hidden(rig, "top-bar", "next-page", true);
}

SCU_TEST(a_book_is_exported_with_the_stroke_just_made)
{
    g_autoptr(Rig) rig = rig_in_stack();
    use_card(rig, "a", "open");
    RIG_DRAG(rig, {100, 100}, {200, 100}, {300, 100});
    rig_activate(rig, "export-book");
    rig_set(rig, "export-book", "kind", "'strip'");
    rig_press(rig, "export-book", "jpeg");
    rig_set(rig, "export-book", "width", "300");
    rig_set(rig, "export-book", "height", "240");
    rig_press(rig, "export-book", "export");
    g_autofree char *typed = test_path("ep"), *second = test_path("ep/ep-0002.png");
    rig_choose_file(rig, typed);
    rig_expect_told(rig, "Exported");
    assert_black(pixel_in_file(second, 100, 10));

    rig_activate(rig, "gallery");
    rig_press(rig, "gallery", "export");
    rig_set(rig, "export-book", "kind", "'pdf'");
    rig_set(rig, "export-book", "colors", "'cmyk'");
    rig_press(rig, "export-book", "export");
    rig_choose_file(rig, typed);
    rig_expect_told(rig, "ep.pdf");
    g_autofree char *pdf = test_path("ep.pdf");
    g_assert_true(file_contains(pdf, "/Count 3") && file_contains(pdf, "/DeviceCMYK"));
}

SCU_TEST(in_a_sandbox_pages_and_stacks_come_back_from_the_trash_and_backups)
{
    g_autoptr(Rig) rig = rig_in_stack();
    rig_set(rig, "painting", "sandbox", "{'kind': 'kept'}");
    use_card(rig, "a", "trash");
    rig_expect_told(rig, "“a” is in the trash");
    use_card(rig, "c", "later");
    rig_press(rig, "gallery", "show-trash");
    rig_press(rig, "trash", "put-back");
    rig_press(rig, "trash", "close");
    assert_cards(rig, "b,c,a");

    rig_press(rig, "gallery", "back");
    use_card(rig, "Stack", "trash");
    rig_expect_told(rig, "“Stack” is in the trash");
    g_auto(GStrv) trashed = scu_list_trash();
    g_assert_cmpuint(g_strv_length(trashed), ==, 1);
    g_assert_true(scu_put_back(trashed[0]));

    g_autofree char *stack = scu_data_folder("gallery/Stack"), *backup = test_path("backup.zip");
    g_autofree char *unpacked = g_build_filename(backup, "Stack", NULL);
    g_mkdir_with_parents(backup, 0700);
    g_assert_no_errno(g_rename(stack, unpacked));
    scu_studio_drop(rig->studio, backup);
    rig_settle(rig);
    rig_expect_told(rig, "Restored 3");
    use_card(rig, "Stack", "open");
    assert_cards(rig, "b,c,a");

    rig_press(rig, "gallery", "back");
    use_card(rig, "Stack", "trash");
    rig_expect_told(rig, "trash");
    g_assert_true(scu_delete_for_good(trashed[0]));
    g_assert_false(scu_path_is_taken(trashed[0]));
}
