/* The desktop's side of files: the clipboard, drops and the trash; and the gallery and the forms as
 * they show. */
#include "app/window.h"
#include "interact/core/actions.h"
#include "interact/core/messages.h"
#include "interact/rig-files.h"

#include <X11/Xlib.h>
#include <glib/gstdio.h>

static void keep_texture(GObject *clipboard, GAsyncResult *result, void *texture)
{
    *(GdkTexture **)texture =
        gdk_clipboard_read_texture_finish(GDK_CLIPBOARD(clipboard), result, NULL);
}

SCU_TEST(pictures_pass_both_ways_through_the_system_clipboard)
{
    g_autoptr(Rig) rig = rig_window_with_painting();
    GdkClipboard *clipboard = gtk_widget_get_clipboard(rig_canvas(rig));
    rig_paint_red_patch(rig);
    rig_activate(rig, "copy");
    g_autoptr(GdkTexture) texture = NULL;
    gdk_clipboard_read_texture_async(clipboard, NULL, keep_texture, &texture);
    RIG_WAIT_FOR(g_atomic_pointer_get(&texture));
    g_assert_cmpint(gdk_texture_get_width(texture), ==, 200);
    g_assert_cmpint(gdk_texture_get_height(texture), ==, 100);

    gdk_clipboard_set_text(clipboard, "words");
    rig_activate(rig, "paste");
    rig_expect_told(rig, "no picture");

    g_autofree char *path = make_picture("blue.png", "#0000ff");
    g_autoptr(GdkTexture) blue = gdk_texture_new_from_filename(path, NULL);
    gdk_clipboard_set_texture(clipboard, blue);
    rig_activate(rig, "paste");
    RIG_WAIT_FOR(rig_is_on(rig, "transform"));
    assert_blue(rig_pixel(rig, 300, 210));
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
    Rig *rig = rig_window_with_painting();
    Display *display = XOpenDisplay(NULL);
    Window manager = XCreateSimpleWindow(display, DefaultRootWindow(display), 0, 0, 1, 1, 0, 0, 0);
    XSetSelectionOwner(display, XInternAtom(display, "CLIPBOARD_MANAGER", False), manager,
                       CurrentTime);
    XSync(display, False);
    rig_paint_red_patch(rig);
    rig_activate(rig, "copy");
    GtkWindow *window = NULL;
    g_set_weak_pointer(&window, rig_toplevel(rig));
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
    g_free(rig);
}

static void drop_files(Rig *rig, const char *const *paths)
{
    g_autoslist(GFile) files = NULL;
    for (; *paths; paths++)
        files = g_slist_append(files, g_file_new_for_path(*paths));
    g_auto(GValue) value = G_VALUE_INIT;
    g_value_take_boxed(g_value_init(&value, GDK_TYPE_FILE_LIST),
                       gdk_file_list_new_from_list(files));
    g_autoptr(GListModel) controllers =
        gtk_widget_observe_controllers(GTK_WIDGET(rig_toplevel(rig)));
    gboolean taken = FALSE;
    for (guint i = 0; i < g_list_model_get_n_items(controllers); i++) {
        g_autoptr(GObject) controller = g_list_model_get_item(controllers, i);
        if (GTK_IS_DROP_TARGET(controller))
            g_signal_emit_by_name(controller, "drop", &value, 1.0, 1.0, &taken);
    }
    g_assert_true(taken);
    rig_settle(rig);
}

static GtkWidget *card_of(const char *title)
{
    return gtk_widget_get_ancestor(rig_find(title), g_type_from_name("StudioCard"));
}

static bool card_shows(const char *title, double red, double green, double blue)
{
    ScuColor color = rig_screen_color(rig_place_in(card_of(title), 0.5, 0.4));
    return fabs(color.r - red) + fabs(color.g - green) + fabs(color.b - blue) < 0.02;
}

SCU_TEST(dropped_files_get_cards_that_open_them_or_move_them_to_the_trash)
{
    g_autofree char *png = make_picture("Sea.png", "#0000ff");
    g_autofree char *psd = make_picture("Sea.psd", "#00ff00");
    g_autoptr(Rig) rig = rig_window();
    rig_start_file(rig);
    g_autofree char *first = rig_path(rig);
    rig_activate(rig, "gallery");
    rig_find("600 × 400 · 1 layer");
    rig_click(rig, rig_find("More"));
    rig_click(rig, rig_find("Move to the Trash"));
    rig_find("No Paintings Yet");
    rig_expect_told(rig, "“Untitled” is in the trash");
    g_autofree char *trashed =
        g_build_filename(g_get_user_data_dir(), "Trash/files/Untitled.scumble", NULL);
    assert_white(pixel_in_file(trashed, 5, 5));
    g_assert_false(g_file_test(first, G_FILE_TEST_EXISTS));

    drop_files(rig, (const char *[]){png, psd, NULL});
    RIG_WAIT_FOR(card_shows("Sea", 0, 0, 1) && card_shows("Sea 2", 0, 1, 0));
    rig_click(rig, card_of("Sea 2"));
    assert_green(rig_pixel(rig, 5, 5));
    g_assert_cmpstr(gtk_window_get_title(rig_toplevel(rig)), ==, "Sea 2");
}

SCU_TEST(a_card_dropped_on_another_makes_a_stack_whose_pages_turn)
{
    g_autofree char *sea = make_picture("Sea.png", "#0000ff");
    g_autofree char *grass = make_picture("Grass.png", "#00ff00");
    g_autoptr(Rig) rig = rig_window();
    rig_start_file(rig);
    g_assert_null(rig_try_find("Next Page"));
    rig_activate(rig, "gallery");
    drop_files(rig, (const char *[]){sea, grass, NULL});
    RIG_WAIT_FOR(card_shows("Sea", 0, 0, 1) && card_shows("Grass", 0, 1, 0));
    ScuPoint from = rig_place_in(card_of("Grass"), 0.5, 0.3);
    ScuPoint to = rig_place_in(card_of("Sea"), 0.5, 0.3);
    GtkWidget *target = gtk_widget_get_parent(
        gtk_widget_get_parent(rig_find_type(card_of("Sea"), "StudioThumbnail")));
    rig_xdotool(rig, "mousemove %d %d mousedown 1", (int)from.x, (int)from.y);
    for (int i = 0; i < 200 && !(gtk_widget_get_state_flags(target) & GTK_STATE_FLAG_DROP_ACTIVE);
         i++)
        rig_xdotool(rig, "mousemove %d %d", (int)to.x + i % 2, (int)to.y);
    rig_xdotool(rig, "mousemove %d %d mouseup 1", (int)to.x + 2, (int)to.y);
    RIG_WAIT_FOR(rig_try_find("2 pages"));
    rig_click(rig, card_of("Stack"));
    RIG_WAIT_FOR(card_shows("Sea", 0, 0, 1));
    rig_click(rig, card_of("Sea"));
    rig_keys(rig, "shift+Page_Down");
    assert_green(rig_pixel(rig, 5, 5));
    rig_find("2 / 2");
}

SCU_TEST(a_new_canvas_is_made_from_a_preset_and_a_typed_number)
{
    g_autoptr(Rig) rig = rig_window();
    rig_activate(rig, "new");
    rig_click(rig, rig_find("A6"));
    GtkWidget *form = GTK_WIDGET(gtk_widget_get_root(rig_find("A6")));
    studio_focus_first(studio_find_widget(form, "dpi"));
    gtk_editable_set_text(GTK_EDITABLE(gtk_root_get_focus(GTK_ROOT(form))), "100");
    rig_click(rig, rig_find("Create"));
    g_assert_cmpint(scu_editor_canvas(rig->editor)->width, ==, 413);
    g_assert_cmpint(scu_editor_canvas(rig->editor)->height, ==, 583);
}

/* Each label is whole, and inside its window unless it can be scrolled to. */
static void assert_nothing_is_clipped(GtkWidget *widget, GtkWidget *window, bool scrolls)
{
    if (!gtk_widget_get_mapped(widget))
        return;
    graphene_rect_t bounds;
    if (GTK_IS_LABEL(widget) && gtk_widget_compute_bounds(widget, window, &bounds)) {
        int height = 0;
        pango_layout_get_pixel_size(gtk_label_get_layout(GTK_LABEL(widget)), NULL, &height);
        g_assert_cmpint(height, <=, gtk_widget_get_height(widget));
        g_assert_false(pango_layout_is_ellipsized(gtk_label_get_layout(GTK_LABEL(widget))));
        g_assert_cmpfloat(bounds.origin.x + bounds.size.width, <=, gtk_widget_get_width(window));
        g_assert_true(scrolls ||
                      bounds.origin.y + bounds.size.height <= gtk_widget_get_height(window));
    }
    for (GtkWidget *child = gtk_widget_get_first_child(widget); child;
         child = gtk_widget_get_next_sibling(child))
        assert_nothing_is_clipped(child, window, scrolls);
}

static void assert_fits(Rig *rig, const char *panel, const char *label, bool scrolls)
{
    GtkWidget *window = GTK_WIDGET(gtk_widget_get_root(rig_find(label)));
    RIG_WAIT_FOR(gtk_widget_get_mapped(window) && gtk_widget_get_width(rig_find(label)) > 0);
    rig_settle(rig);
    g_assert_cmpint(gtk_widget_get_width(window), <=, 1024);
    g_assert_cmpint(gtk_widget_get_height(window), <=, 700);
    assert_nothing_is_clipped(window, window, scrolls);
    rig_set(rig, panel, "close", "true");
}

SCU_TEST(forms_and_long_notes_fit_the_smallest_window)
{
    g_autoptr(Rig) rig = rig_window();
    rig_start_file(rig);
    const char *const forms[] = {"export-animation", "export-timelapse", "share"};
    for (size_t i = 0; i < G_N_ELEMENTS(forms); i++) {
        rig_activate(rig, forms[i]);
        assert_fits(rig, forms[i], "Export…", false);
    }
    /* These have more rows, or wider ones, than the format that the form opens with. */
    const char *const formats[] = {"tif", "webp", "ora"};
    for (size_t i = 0; i < G_N_ELEMENTS(formats); i++) {
        rig_activate(rig, "export");
        rig_find("Export…");
        rig_set(rig, "export", "format", "%s", formats[i]);
        rig_set(rig, "export", "lossless", "false");
        assert_fits(rig, "export", "Export…", false);
    }
    rig_activate(rig, "resize");
    assert_fits(rig, "resize", "Resampling", false);
    rig_activate(rig, "new");
    assert_fits(rig, "new-canvas", "Create", false);
    rig_activate(rig, "preferences");
    assert_fits(rig, "preferences", "Pen Pressure", true);

    g_autoptr(GString) notes = g_string_new(NULL);
    for (int i = 0; i < 80; i++)
        g_string_append(notes, "• The layer “Shadows” has a blend mode that is not known, and is "
                               "now Normal. It may look different.\n");
    scu_ask(rig->editor, &(ScuQuestion){"Notes", notes->str});
    rig_settle(rig);
    assert_fits(rig, "question", "Close", true);
}

SCU_TEST(a_key_is_changed_in_the_shortcuts_window)
{
    g_autoptr(Rig) rig = rig_window();
    rig_activate(rig, "shortcuts");
    rig_set(rig, "shortcuts", "search", "'each layer'");
    rig_click(rig, rig_find("Export Each Layer…"));
    rig_keys(rig, "ctrl+shift+l");
    rig_find("Ctrl+Shift+L");
    g_assert_cmpstr(scu_action_keys(rig->editor, scu_action_find(rig->editor, "export-layers")), ==,
                    "<Control><Shift>l");
}

SCU_TEST(the_pen_tester_paints_and_reports_a_real_pen)
{
    g_autoptr(Rig) rig = rig_window_with_painting();
    rig_activate(rig, "preferences");
    GtkWidget *pad = rig_find_type(gtk_widget_get_root(rig_find("Pen Pressure")), "StudioPad");
    ScuPoint middle = rig_place_in(pad, 0.5, 0.5);
    RIG_WAIT_FOR(rig_screen_color(middle).r > 0.9);
    g_autofree char *script =
        rig_line_script(rig_place_in(pad, 0.1, 0.5), rig_place_in(pad, 0.9, 0.5), 0.2, 1);
    rig_play(rig, "pen", script);
    RIG_WAIT_FOR(rig_screen_color(middle).r < 0.1);
    assert_shows(rig, "preferences", "report", "Pen · pressure");
    g_assert_cmpint(rig_steps(rig), ==, 0);
    rig_press(rig, "preferences", "clear");
    RIG_WAIT_FOR(rig_screen_color(middle).r > 0.9);
}
