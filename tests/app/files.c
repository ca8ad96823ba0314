/* Saving, exports, imports and the clipboard. */
#include "app/dialogs.h"
#include "files/exchange.h"
#include "files/paintings.h"
#include "support/test.h"

#include <X11/Xlib.h>
#include <scumble/store.h>
#include <sys/resource.h>

static void paint_red_patch(Rig *rig)
{
    rig_run(rig, "{'op': 'select.rect', 'rect': [100, 100, 200, 100]}");
    rig_run(rig, "{'op': 'layer.fill', 'color': '#ff0000'}");
}

SCU_TEST(the_export_form_scales_drops_the_background_and_remembers)
{
    g_autoptr(Rig) rig = rig_new();
    paint_red_patch(rig);
    rig_activate(rig, "export");
    g_assert_null(rig_try_find("Quality"));
    form_choose("Format", "TIFF");
    gtk_spin_button_set_value(GTK_SPIN_BUTTON(form_control("Size in Percent")), 50);
    rig_find("300 × 200 pixels");
    gtk_switch_set_active(GTK_SWITCH(form_control("Leave Out the Background")), TRUE);
    press(rig, "Export…");
    g_autofree char *typed = test_path("v1.2"), *written = test_path("v1.2.tif");
    give_file(rig, typed);
    expect_told(rig, "Exported “v1.2.tif”");

    g_autoptr(ScuSession) file = open_file(written);
    g_assert_cmpint(scu_document_canvas(test_document(file))->width, ==, 300);
    assert_color_near(test_pixel(file, "canvas", 100, 75), 1, 0, 0, 1, 0.01);
    g_assert_cmpfloat(test_pixel(file, "canvas", 10, 10).a, ==, 0);
    assert_white(rig_pixel(rig, 599, 399));
    g_assert_cmpint(rig_steps(rig), ==, 2);

    rig_activate(rig, "export");
    rig_find("TIFF");
    rig_find("600 × 400 pixels");
    press(rig, "Export…");
    give_file(rig, typed);
    expect_told(rig, "already a file named “v1.2.tif”");
}

SCU_TEST(frames_and_the_time_lapse_are_exported)
{
    g_autoptr(Rig) rig = rig_new();
    paint_red_patch(rig);
    rig_run(rig, "{'op': 'layer.add'}");
    g_autofree char *frames = test_path("walk.png"), *second = test_path("walk/walk-0002.png");
    rig_activate(rig, "export-animation");
    form_choose("Format", "PNG");
    press(rig, "Export…");
    give_file(rig, frames);
    expect_told(rig, "Exported");
    g_assert_true(g_file_test(second, G_FILE_TEST_EXISTS));

    g_autofree char *film = test_path("making.mp4"), *content = NULL;
    rig_activate(rig, "export-timelapse");
    press(rig, "Export…");
    give_file(rig, film);
    expect_told(rig, "Exported “making.mp4”");
    g_assert_true(g_file_get_contents(film, &content, NULL, NULL));
    g_assert_cmpmem(content + 4, 4, "ftyp", 4);
}

SCU_TEST(a_copy_has_its_history_only_if_asked_and_never_replaces_the_painting)
{
    g_autoptr(Rig) rig = rig_new();
    paint_red_patch(rig);
    for (int with_history = 0; with_history < 2; with_history++) {
        g_autofree char *path = test_path(with_history ? "all.scumble" : "bare.scumble");
        rig_activate(rig, "share");
        gtk_switch_set_active(GTK_SWITCH(form_control("Include the History and Time-Lapse")),
                              with_history);
        press(rig, "Export…");
        give_file(rig, path);
        expect_told(rig, "Exported");
        g_autoptr(ScuSession) copy = open_file(path);
        g_assert_cmpint(scu_painting_undo_count(scu_session_painting(copy)), ==, 2 * with_history);
        assert_color_near(test_pixel(copy, "canvas", 150, 150), 1, 0, 0, 1, 0.001);
    }
    g_autofree char *link = test_path("link.scumble");
    g_assert_no_errno(symlink(rig->path, link));
    studio_export(rig, NULL, studio_json("[{'op': 'export'}]"), link);
    expect_told(rig, "cannot take the place");
}

SCU_TEST(painting_goes_on_during_an_export_which_can_be_cancelled)
{
    g_autoptr(Rig) rig = rig_new();
    /* Enough frames to take many minutes. */
    g_autofree char *path = test_path("endless.mp4");
    json_object *commands = studio_json("[]");
    for (int frame = 0; frame < 20; frame++) {
        json_object_array_add(commands, studio_json("{'op': 'layer.add'}"));
        json_object_array_add(commands, studio_json("{'op': 'layer.set', 'hold': 10000}"));
    }
    json_object_array_add(commands, studio_json("{'op': 'export.animation'}"));
    studio_export(rig, NULL, commands, path);
    rig_find("Exporting…");
    studio_run(rig, "{'op': 'layer.fill', 'color': '#0000ff'}");
    RIG_WAIT_FOR(rig_shown(rig, 300, 300).r < 0.01);
    press(rig, "Cancel");
    g_assert_false(g_file_test(path, G_FILE_TEST_EXISTS));
}

SCU_TEST(a_dropped_image_lands_in_the_middle_and_a_bad_one_is_explained)
{
    g_autoptr(Rig) rig = rig_new();
    g_autofree char *image = make_picture("green.png", "#00ff00"), *junk = test_path("junk.png");
    g_assert_true(g_file_set_contents(junk, "junk", -1, NULL));
    drop_files(rig, rig->canvas, (const char *[]){junk, NULL});
    expect_told(rig, "junk.png");
    drop_files(rig, rig->canvas, (const char *[]){image, NULL});
    g_assert_true(studio_action_is_on(rig, "transform"));
    assert_color_near(rig_pixel(rig, 271, 181), 0, 1, 0, 1, 0.001);
    assert_white(rig_pixel(rig, 269, 181));
}

SCU_TEST(a_files_layers_are_inserted_apart)
{
    g_autofree char *path = test_path("pair.ora");
    g_autoptr(ScuSession) session = test_session(60, 40);
    test_run(session, "{'op': 'layer.fill', 'color': '#ff0000'}");
    test_run(session, "{'op': 'layer.add', 'name': 'Top'}");
    test_run(session, "{'op': 'layer.fill', 'color': '#00ff00'}");
    test_run(session, "{'op': 'export', 'path': '%s'}", path);
    g_autoptr(Rig) rig = rig_new();
    studio_insert_layers(rig, path);
    rig_find("Top");
    assert_color_near(rig_pixel(rig, 300, 200), 0, 1, 0, 1, 0.001);
    rig_activate(rig, "layer-delete");
    assert_color_near(rig_pixel(rig, 300, 200), 1, 0, 0, 1, 0.001);
}

SCU_TEST(the_brushes_on_show_are_exported_as_a_sheet)
{
    g_autoptr(Rig) rig = rig_new();
    rig_keys(rig, "shift+b");
    rig_xdotool(rig, "type halfto");
    RIG_WAIT_FOR(!rig_try_find("Technical Pen"));
    rig_click(rig, rig_find("More for This Brush"));
    rig_click(rig, rig_find("Export a Sheet of These Brushes…"));
    g_autofree char *typed = test_path("sheet"), *written = test_path("sheet.png");
    give_file(rig, typed);
    expect_told(rig, "Exported “sheet.png”");

    g_autofree char *expected = test_path("expected.png");
    g_autoptr(ScuSession) session = scu_session_new();
    test_run(session, "{'op': 'brush.sheet', 'brushes': ['ink/halftone'], 'path': '%s'}", expected);
    g_autoptr(ScuSession) ours = open_file(written);
    g_autoptr(ScuSession) theirs = open_file(expected);
    g_assert_cmpint(scu_document_canvas(test_document(ours))->height, ==,
                    scu_document_canvas(test_document(theirs))->height);
}

/* The header of a closed file is plain JSON. */
static void assert_history_budget(Rig *rig, const char *member)
{
    g_autofree char *path = g_strdup(rig->path), *content = NULL;
    rig_activate(rig, "gallery");
    gsize size = 0;
    g_assert_true(g_file_get_contents(path, &content, &size, NULL));
    g_assert_nonnull(memmem(content, size, member, strlen(member)));
}

SCU_TEST(the_historys_budget_reaches_open_new_and_reopened_paintings)
{
    g_autoptr(Rig) rig = rig_new();
    g_autofree char *first = g_strdup(rig->path);
    rig_activate(rig, "preferences");
    GtkWidget *budget = form_control("Gigabytes a Painting");
    gtk_spin_button_set_value(GTK_SPIN_BUTTON(budget), 1);
    gtk_window_close(GTK_WINDOW(gtk_widget_get_root(budget)));
    assert_history_budget(rig, "\"history_mb\":1024");

    g_object_set(rig->settings, "history-gigabytes", 3.0, NULL);
    studio_new_painting(rig, studio_json("{'op': 'new', 'width': 60, 'height': 40}"));
    rig_settle(rig);
    assert_history_budget(rig, "\"history_mb\":3072");
    studio_open_painting(rig, first);
    rig_settle(rig);
    assert_history_budget(rig, "\"history_mb\":3072");
}

static void keep_texture(GObject *clipboard, GAsyncResult *result, void *texture)
{
    *(GdkTexture **)texture =
        gdk_clipboard_read_texture_finish(GDK_CLIPBOARD(clipboard), result, NULL);
}

SCU_TEST(pictures_pass_both_ways_through_the_system_clipboard)
{
    g_autoptr(Rig) rig = rig_new();
    GdkClipboard *clipboard = gtk_widget_get_clipboard(rig->canvas);
    paint_red_patch(rig);
    rig_activate(rig, "copy");
    g_autoptr(GdkTexture) texture = NULL;
    gdk_clipboard_read_texture_async(clipboard, NULL, keep_texture, &texture);
    RIG_WAIT_FOR(g_atomic_pointer_get(&texture));
    g_assert_cmpint(gdk_texture_get_width(texture), ==, 200);
    g_assert_cmpint(gdk_texture_get_height(texture), ==, 100);

    gdk_clipboard_set_text(clipboard, "words");
    rig_activate(rig, "paste");
    expect_told(rig, "no picture");

    g_autofree char *path = make_picture("blue.png", "#0000ff");
    g_autoptr(GdkTexture) blue = gdk_texture_new_from_filename(path, NULL);
    gdk_clipboard_set_texture(clipboard, blue);
    rig_activate(rig, "paste");
    RIG_WAIT_FOR(studio_action_is_on(rig, "transform"));
    assert_color_near(rig_pixel(rig, 300, 210), 0, 0, 1, 1, 0.001);
    gdk_clipboard_set_content(clipboard, NULL);
}

static XEvent next_event(Display *display, Window window, int type)
{
    XEvent event = {0};
    RIG_WAIT_FOR(event.type == type || XCheckTypedWindowEvent(display, window, type, &event));
    return event;
}

/* The test plays the manager, on a connection of its own. */
SCU_TEST(a_clipboard_manager_is_given_the_copy_before_quitting)
{
    Rig *rig = rig_new();
    Display *display = XOpenDisplay(NULL);
    Window manager = XCreateSimpleWindow(display, DefaultRootWindow(display), 0, 0, 1, 1, 0, 0, 0);
    XSetSelectionOwner(display, XInternAtom(display, "CLIPBOARD_MANAGER", False), manager,
                       CurrentTime);
    XSync(display, False);
    paint_red_patch(rig);
    rig_activate(rig, "copy");
    GtkWindow *window = NULL;
    g_set_weak_pointer(&window, rig->window);
    gtk_window_close(window);

    test_watch_for_leaks(false); /* GTK 4.8 leaks its list of the types on offer */
    XSelectionRequestEvent asked = next_event(display, manager, SelectionRequest).xselectionrequest;
    test_watch_for_leaks(true);
    Atom png = XInternAtom(display, "image/png", False);
    XConvertSelection(display, XInternAtom(display, "CLIPBOARD", False), png, png, manager,
                      CurrentTime);
    next_event(display, manager, SelectionNotify);
    unsigned long size = 0;
    unsigned char *data = NULL;
    XGetWindowProperty(display, manager, png, 0, 1 << 20, True, png, &(Atom){0}, &(int){0}, &size,
                       &(unsigned long){0}, &data);
    g_autoptr(GBytes) bytes = g_bytes_new(data, size);
    XFree(data);
    g_autoptr(GdkTexture) kept = gdk_texture_new_from_bytes(bytes, NULL);
    g_assert_nonnull(kept);
    g_assert_cmpint(gdk_texture_get_width(kept), ==, 200);

    XEvent answer = {.xselection = {SelectionNotify, .requestor = asked.requestor, asked.selection,
                                    asked.target, asked.property, asked.time}};
    XSendEvent(display, asked.requestor, False, NoEventMask, &answer);
    XCloseDisplay(display);
    RIG_WAIT_FOR(g_atomic_pointer_get(&window) == NULL);
    g_object_unref(rig);
}

SCU_TEST(a_painting_that_another_program_has_is_changed_only_in_a_copy)
{
    g_autofree char *path = make_picture("Busy.scumble", "#00ff00"), *copy = in_gallery("Busy");
    g_autoptr(ScuSession) other = scu_session_new();
    test_run(other, "{'op': 'open', 'path': '%s', 'autosave': true}", path);
    g_autoptr(Rig) rig = rig_window();
    studio_open_painting(rig, path);
    rig_settle(rig);
    expect_told(rig, "go to a copy");
    g_assert_false(g_file_test(copy, G_FILE_TEST_EXISTS));

    rig_run(rig, "{'op': 'layer.fill', 'color': '#ff0000'}");
    rig_activate(rig, "gallery");
    g_autoptr(ScuSession) changed = open_file(copy);
    g_autoptr(ScuSession) original = open_file(path);
    assert_color_near(test_pixel(changed, "canvas", 5, 5), 1, 0, 0, 1, 0.001);
    assert_color_near(test_pixel(original, "canvas", 5, 5), 0, 1, 0, 1, 0.001);
}

/* A limit on the size of files stands in for it. */
SCU_TEST(a_full_disk_is_shown_and_no_painting_is_left_unsaved)
{
    g_autoptr(Rig) rig = rig_new();
    rig_activate(rig, "save");
    struct rlimit usual;
    getrlimit(RLIMIT_FSIZE, &usual);
    signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){4000, usual.rlim_max});
    paint_red_patch(rig);
    rig_find("Try Again");
    rig_activate(rig, "gallery");
    press(rig, "Keep Painting");
    g_assert_nonnull(studio_document(rig));

    setrlimit(RLIMIT_FSIZE, &usual);
    signal(SIGXFSZ, SIG_DFL);
    rig_activate(rig, "save");
    RIG_WAIT_FOR(!rig_try_find("Try Again"));
    g_autoptr(ScuSession) saved = open_file(rig->path);
    assert_color_near(test_pixel(saved, "canvas", 150, 150), 1, 0, 0, 1, 0.001);

    g_autofree char *elsewhere = test_path("Moved.scumble");
    rig_activate(rig, "save-elsewhere");
    give_file(rig, elsewhere);
    g_assert_cmpstr(gtk_window_get_title(rig->window), ==, "Moved");
    rig_run(rig, "{'op': 'layer.fill', 'color': '#0000ff'}");
    rig_activate(rig, "gallery");
    rig_find("Moved");
    g_autoptr(ScuSession) moved = open_file(elsewhere);
    assert_color_near(test_pixel(moved, "canvas", 150, 150), 0, 0, 1, 1, 0.001);
}
