/* Opening, leaving and resuming paintings, and what happens when their files fail them. */
#include "interact/rig-files.h"

#include <glib/gstdio.h>
#include <scumble/store.h>
#include <signal.h>
#include <sys/resource.h>

static const char *title_of(Rig *rig)
{
    rig_settle(rig);
    return scu_json_get_text(rig_panel(rig, "painting"), "title");
}

static Rig *quit_and_resume(Rig *rig)
{
    rig_activate(rig, "quit");
    json_object_put(rig_take_request(rig, "close-window"));
    g_assert_null(rig_panel(rig, "gallery"));
    rig_close(rig);
    rig = rig_empty();
    scu_studio_resume(rig->studio);
    rig_settle(rig);
    return rig;
}

/* Saving has a thread of its own. */
static void wait_for_panel(Rig *rig, const char *panel, bool open)
{
    gint64 deadline = g_get_monotonic_time() + 60L * G_USEC_PER_SEC;
    for (rig_settle(rig); (rig_panel(rig, panel) != NULL) != open; rig_settle(rig)) {
        g_assert_cmpint(g_get_monotonic_time(), <, deadline);
        g_usleep(2000);
    }
}

SCU_TEST(the_first_run_starts_a_painting_and_later_ones_go_back)
{
    g_autoptr(Rig) rig = rig_empty();
    scu_studio_resume(rig->studio);
    g_assert_cmpstr(title_of(rig), ==, "Untitled");
    g_assert_cmpint(scu_editor_canvas(rig->editor)->width, ==, 3000);
    rig_paint_red_patch(rig);
    scu_viewport_pinch(scu_editor_viewport(rig->editor), (ScuPoint){100, 100}, 3, 0);
    scu_editor_set_symmetry(rig->editor, (ScuSymmetry){SCU_SYMMETRY_KALEIDOSCOPE, 10, 20, 0, 6});
    double zoom = scu_viewport_get(scu_editor_viewport(rig->editor))->zoom;

    rig = quit_and_resume(rig);
    assert_red(rig_pixel(rig, 150, 150));
    g_assert_cmpint(rig_steps(rig), ==, 2);
    g_assert_cmpfloat_with_epsilon(scu_viewport_get(scu_editor_viewport(rig->editor))->zoom, zoom,
                                   1e-6);
    g_assert_cmpint(scu_editor_symmetry(rig->editor).count, ==, 6);

    rig_activate(rig, "gallery");
    g_assert_cmpstr(title_of(rig), ==, "Scumble");
    rig_close(rig);
    rig = rig_empty();
    scu_studio_resume(rig->studio);
    rig_settle(rig);
    g_assert_nonnull(rig_panel(rig, "gallery"));
}

SCU_TEST(a_memo_of_nonsense_is_ignored)
{
    const char *const memos[] = {"[1]", "{", "{\"symmetry\": [99, 0, 0, 0, 2], \"notes\": \"\"}"};
    g_autoptr(Rig) rig = rig_empty();
    for (size_t i = 0; i < G_N_ELEMENTS(memos); i++) {
        g_autofree char *name = g_strdup_printf("%zu.scumble", i), *path = test_path(name);
        g_autoptr(ScuSession) session = test_session(60, 40);
        scu_painting_set_memo(scu_session_painting(session), memos[i]);
        test_run(session, "{'op': 'save', 'path': '%s'}", path);
        g_clear_pointer(&session, scu_session_free);
        scu_studio_open(rig->studio, path);
        g_autofree char *opened = rig_path(rig);
        g_assert_cmpstr(opened, ==, path);
        g_assert_cmpint(scu_editor_symmetry(rig->editor).kind, ==, SCU_SYMMETRY_NONE);
        g_assert_false(scu_studio_activate(rig->studio, "notes"));
    }
}

SCU_TEST(a_painting_that_another_program_has_is_changed_only_in_a_copy)
{
    g_autofree char *path = make_picture("Busy.scumble", "#00ff00"), *copy = gallery_path("Busy");
    g_autoptr(ScuSession) other = scu_session_new();
    test_run(other, "{'op': 'open', 'path': '%s', 'autosave': true}", path);
    g_autoptr(Rig) rig = rig_empty();
    scu_studio_open(rig->studio, path);
    rig_expect_told(rig, "go to a copy");
    g_assert_false(g_file_test(copy, G_FILE_TEST_EXISTS));

    rig_run(rig, "{'op': 'layer.fill', 'color': '#ff0000'}");
    rig_activate(rig, "gallery");
    assert_red(pixel_in_file(copy, 5, 5));
    assert_green(pixel_in_file(path, 5, 5));
}

SCU_TEST(a_change_made_just_before_leaving_gets_its_copy_too)
{
    g_autofree char *path = make_picture("Busy.scumble", "#00ff00"), *copy = gallery_path("Busy");
    g_autoptr(ScuSession) other = scu_session_new();
    test_run(other, "{'op': 'open', 'path': '%s', 'autosave': true}", path);
    g_autoptr(Rig) rig = rig_empty();
    scu_studio_open(rig->studio, path);
    rig_expect_told(rig, "go to a copy");
    scu_editor_run(rig->editor, "{'op': 'layer.fill', 'color': '#ff0000'}");
    scu_studio_activate(rig->studio, "gallery");
    scu_studio_activate(rig->studio, "gallery");
    rig_settle(rig);
    assert_red(pixel_in_file(copy, 5, 5));
    g_assert_cmpint(scu_json_get_int(rig_panel(rig, "gallery"), "count"), ==, 1);
}

/* A limit on the size of files stands in for it. */
static void fill_disk(bool full)
{
    struct rlimit limit;
    getrlimit(RLIMIT_FSIZE, &limit);
    signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){full ? 4000 : limit.rlim_max, limit.rlim_max});
}

SCU_TEST(a_full_disk_is_shown_and_no_painting_is_left_unsaved)
{
    g_autoptr(Rig) rig = rig_with_file();
    g_autofree char *path = rig_path(rig);
    rig_activate(rig, "save");
    fill_disk(true);
    rig_paint_red_patch(rig);
    wait_for_panel(rig, "save-warning", true);
    const char *const ways_out[] = {"gallery", "quit"};
    for (size_t i = 0; i < G_N_ELEMENTS(ways_out); i++) {
        rig_activate(rig, ways_out[i]);
        rig_press(rig, "question", "cancel");
        g_assert_nonnull(scu_editor_document(rig->editor));
    }
    g_assert_cmpint(rig->requests.length, ==, 0);

    fill_disk(false);
    rig_activate(rig, "save");
    wait_for_panel(rig, "save-warning", false);
    assert_red(pixel_in_file(path, 150, 150));

    g_autofree char *elsewhere = test_path("Moved.scumble");
    rig_activate(rig, "save-elsewhere");
    rig_choose_file(rig, elsewhere);
    g_assert_cmpstr(title_of(rig), ==, "Moved");
    rig_run(rig, "{'op': 'layer.fill', 'color': '#0000ff'}");
    rig_activate(rig, "gallery");
    g_assert_cmpint(scu_json_get_int(rig_panel(rig, "gallery"), "count"), ==, 2);
    assert_blue(pixel_in_file(elsewhere, 150, 150));
}

SCU_TEST(changes_that_cannot_be_saved_are_lost_only_by_choice)
{
    g_autofree char *missing = test_path("missing.scumble");
    g_autoptr(Rig) rig = rig_with_file();
    g_autofree char *path = rig_path(rig);
    rig_activate(rig, "save");
    fill_disk(true);
    rig_paint_red_patch(rig);

    /* What was to replace it fails to open, so it stays, and must not look safe. */
    scu_studio_open(rig->studio, missing);
    rig_settle(rig);
    rig_press(rig, "question", "discard");
    rig_expect_told(rig, "missing");
    g_assert_nonnull(rig_panel(rig, "save-warning"));
    rig_activate(rig, "gallery");
    rig_press(rig, "question", "discard");
    fill_disk(false);
    g_assert_nonnull(rig_panel(rig, "gallery"));
    g_assert_null(rig_panel(rig, "save-warning"));
    assert_white(pixel_in_file(path, 150, 150));
}

static char *replace_by_green(Rig *rig)
{
    char *path = rig_path(rig);
    rig_activate(rig, "save");
    g_autofree char *newer = make_picture("synced.scumble", "#00ff00");
    g_assert_no_errno(g_rename(newer, path));
    return path;
}

static void assert_moved_to_conflict_copy(Rig *rig, const char *path)
{
    assert_shows(rig, "alert", "text", "Both versions are kept");
    g_assert_true(g_str_has_prefix(title_of(rig), "Untitled (conflict"));
    assert_red(rig_pixel(rig, 150, 150));
    assert_green(pixel_in_file(path, 5, 5));
}

SCU_TEST(a_conflict_copy_is_followed_and_told_of_until_dismissed)
{
    g_autoptr(Rig) rig = rig_with_file();
    g_autofree char *path = replace_by_green(rig);
    rig_paint_red_patch(rig);
    wait_for_panel(rig, "alert", true);
    rig->now += 3600;
    assert_moved_to_conflict_copy(rig, path);
    rig = quit_and_resume(rig);
    assert_moved_to_conflict_copy(rig, path);

    rig_press(rig, "alert", "dismiss");
    rig = quit_and_resume(rig);
    g_assert_null(rig_panel(rig, "alert"));
    rig_activate(rig, "notes");
    assert_shows(rig, "question", "body", "Both versions are kept");
}

SCU_TEST(a_conflict_met_while_quitting_is_told_of_on_the_next_run)
{
    g_autoptr(Rig) rig = rig_with_file();
    g_autofree char *path = replace_by_green(rig);
    scu_editor_run(rig->editor, "{'op': 'layer.fill', 'color': '#ff0000'}");
    scu_studio_activate(rig->studio, "quit");
    rig_settle(rig);
    rig_close(rig);
    rig = rig_empty();
    scu_studio_resume(rig->studio);
    rig_settle(rig);
    assert_moved_to_conflict_copy(rig, path);
}

SCU_TEST(a_crash_log_of_another_file_is_told_of)
{
    g_autofree char *crashed = make_picture("crashed.scumble", "#ff0000");
    g_autofree char *path = make_picture("Restored.scumble", "#00ff00");
    g_autofree char *log = g_strconcat(crashed, "-wal", NULL), *content = NULL;
    g_autofree char *stray = g_strconcat(path, "-wal", NULL);
    g_autoptr(ScuSession) writer = scu_session_new();
    test_run(writer, "{'op': 'open', 'path': '%s', 'autosave': true}", crashed);
    gsize size = 0;
    do { /* a log is merged soon after it is written */
        g_clear_pointer(&content, g_free);
        test_run(writer, "{'op': 'layer.add'}");
        test_run(writer, "{'op': 'save'}");
    } while (!g_file_get_contents(log, &content, &size, NULL) || size == 0);
    g_assert_true(g_file_set_contents(stray, content, (gssize)size, NULL));

    g_autoptr(Rig) rig = rig_empty();
    scu_studio_open(rig->studio, path);
    assert_green(rig_pixel(rig, 5, 5));
    assert_shows(rig, "alert", "text", "-wal");
    rig_activate(rig, "notes");
    assert_shows(rig, "question", "body", "-wal");
}
