#include "app/dialogs.h"
#include "files/paintings.h"
#include "support/test.h"

#include <glib/gstdio.h>
#include <scumble/formats.h>

static Rig *rig_in_gallery(void)
{
    Rig *rig = rig_window();
    studio_go_to_gallery(rig);
    rig_settle(rig);
    return rig;
}

static GtkWidget *card_of(const char *title)
{
    return gtk_widget_get_ancestor(rig_find(title), g_type_from_name("StudioCard"));
}

static void choose_from_menu(Rig *rig, const char *title, const char *action)
{
    g_assert_true(gtk_widget_activate_action(card_of(title), action, NULL));
    rig_settle(rig);
}

static bool is_in_gallery(const char *title)
{
    g_autofree char *path = in_gallery(title);
    return g_file_test(path, G_FILE_TEST_EXISTS);
}

SCU_TEST(a_new_canvas_is_as_the_form_says)
{
    g_autoptr(Rig) rig = rig_in_gallery();
    rig_find("No Paintings Yet");
    press(rig, "New Canvas");
    press(rig, "A4");
    press(rig, "Swap Width and Height");
    rig_find("29.7 × 21.0 cm, 11.7 × 8.3 in");
    form_choose("Colour Profile", "Display P3");
    press(rig, "Create");
    const ScuCanvas *canvas = scu_document_canvas(studio_document(rig));
    g_assert_cmpint(canvas->width, ==, 3508);
    g_assert_cmpint(canvas->height, ==, 2480);
    g_autofree char *profile = scu_profile_describe(canvas->profile);
    g_assert_cmpstr(profile, ==, "Display P3");
    rig_activate(rig, "gallery");
    rig_find("3508 × 2480 · 1 layer");
}

SCU_TEST(dropped_files_join_it_as_copies_with_previews)
{
    g_autofree char *png = make_picture("Sea.png", "#0000ff"),
                    *psd = make_picture("Sea.psd", "#00ff00");
    g_autofree char *native = make_picture("Own.scumble", "#ff0000");
    g_autoptr(Rig) rig = rig_in_gallery();
    drop_files(rig, rig_find("No Paintings Yet"), (const char *[]){png, psd, native, NULL});
    g_assert_null(studio_document(rig));
    assert_color_near(rig_screen_color(rig_place_in(card_of("Sea"), 0.5, 0.4)), 0, 0, 1, 1, 0.01);
    assert_color_near(rig_screen_color(rig_place_in(card_of("Sea 2"), 0.5, 0.4)), 0, 1, 0, 1, 0.01);

    choose_from_menu(rig, "Own", "card.forget");
    g_assert_null(rig_try_find("Own"));
    g_assert_true(g_file_test(native, G_FILE_TEST_EXISTS));

    rig_click(rig, card_of("Sea 2"));
    assert_color_near(rig_pixel(rig, 5, 5), 0, 1, 0, 1, 0.001);
}

SCU_TEST(paintings_are_duplicated_renamed_and_trashed)
{
    g_autofree char *made = make_picture("Dawn.scumble", "#ff0000"), *path = in_gallery("Dawn");
    g_assert_no_errno(g_rename(made, path));
    g_autoptr(Rig) rig = rig_in_gallery();
    choose_from_menu(rig, "Dawn", "card.duplicate");
    choose_from_menu(rig, "Dawn 2", "card.rename");
    give_name(rig, "Dawn");
    expect_told(rig, "already a painting");
    choose_from_menu(rig, "Dawn 2", "card.rename");
    give_name(rig, "../<b>Dusk");
    g_autofree char *renamed = in_gallery("_.-<b>Dusk");
    g_autoptr(ScuSession) copy = open_file(renamed);
    g_assert_cmpint(scu_painting_undo_count(scu_session_painting(copy)), ==, 1);
    g_assert_false(is_in_gallery("Dawn 2"));

    choose_from_menu(rig, "Dawn", "card.trash");
    expect_told(rig, "“Dawn” is in the trash");
    g_assert_null(rig_try_find("Dawn"));
    g_autofree char *trashed =
        g_build_filename(g_get_user_data_dir(), "Trash/files/Dawn.scumble", NULL);
    g_autoptr(ScuSession) restored = open_file(trashed);
    assert_color_near(test_pixel(restored, "canvas", 5, 5), 1, 0, 0, 1, 0.001);
}

SCU_TEST(a_damaged_painting_is_marked_and_left_alone)
{
    g_autofree char *path = in_gallery("Torn"), *content = NULL;
    g_assert_true(g_file_set_contents(path, "junk", -1, NULL));
    g_autoptr(Rig) rig = rig_in_gallery();
    rig_find("Cannot be read");
    rig_click(rig, card_of("Torn"));
    expect_told(rig, "Torn");
    choose_from_menu(rig, "Torn", "card.rescue");
    expect_told(rig, "Torn");
    g_assert_false(is_in_gallery("Torn (Rescued)"));
    g_assert_true(g_file_get_contents(path, &content, NULL, NULL));
    g_assert_cmpstr(content, ==, "junk");
}
