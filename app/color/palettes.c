#include "color/palettes.h"

#include "color/hsv.h"
#include "files/names.h"
#include "widgets/dialogs.h"

#include <glib/gstdio.h>

static const char BUILT_IN[] = "Studio";
static const char *const extensions[] = {"gpl", "aco", "ase", "swatches", NULL};

/* Rows of greys, skins, earths and three strengths of the hues. */
static const char built_in_colors[] =
    "000000 1f1d24 3a3742 57545f 7a7780 9d9aa1 bdbbbf dbd9d9 f3efe7 ffffff "
    "3b2219 5c3a28 7d5136 a06a45 c08a5e d9a679 ebc19a f5d7b8 fbe7d3 e8a79a "
    "5a1e1e 8a3b24 b5622e c9973f 8b8a3c 4f6b3a 2f5d55 2d4a66 3f3a63 6a3550 "
    "8f1626 b8420f c98a08 5f8a14 11734a 0b6e7d 12479e 3a2a94 72208a 9c1c5e "
    "e63946 f77f2a fcc436 9bcb3c 2fb574 22b1c4 3a86e8 6c5ce0 ad53cf e8508f "
    "f9b4b4 fccb9f fde9a0 d3eaa3 a8e3c1 a6e1ea aecdf7 c4bcf5 dfb8ec f8b9d2";

static char *path_of(const char *title)
{
    g_autofree char *folder = studio_data_folder("palettes");
    g_mkdir_with_parents(folder, 0700);
    return studio_path_for_title(folder, title, ".gpl");
}

static char *path_in_use(Studio *studio)
{
    return path_of(studio_settings_text(studio->settings, "palette"));
}

static int by_title(const void *a, const void *b)
{
    return g_utf8_collate(*(char *const *)a, *(char *const *)b);
}

char **studio_list_palettes(void)
{
    GPtrArray *titles = g_ptr_array_new();
    g_autofree char *folder = studio_data_folder("palettes");
    g_autoptr(GDir) dir = g_dir_open(folder, 0, NULL);
    for (const char *name = dir ? g_dir_read_name(dir) : NULL; name; name = g_dir_read_name(dir)) {
        if (g_str_has_suffix(name, ".gpl"))
            g_ptr_array_add(titles, studio_file_title(name));
    }
    if (!g_ptr_array_find_with_equal_func(titles, BUILT_IN, g_str_equal, NULL))
        g_ptr_array_add(titles, g_strdup(BUILT_IN));
    g_ptr_array_sort(titles, by_title);
    g_ptr_array_add(titles, NULL);
    return (char **)g_ptr_array_free(titles, FALSE);
}

static ScuPalette *built_in_palette(void)
{
    ScuPalette *palette = scu_palette_new(BUILT_IN);
    g_auto(GStrv) colors = g_strsplit(built_in_colors, " ", -1);
    ScuColor color;
    for (char **hex = colors; *hex && studio_color_from_text(*hex, &color); hex++)
        scu_palette_add(palette, color, NULL);
    return palette;
}

static void tell_failure(Studio *studio, const GError *error)
{
    if (error)
        studio_problem(studio, "%s", error->message);
}

ScuPalette *studio_load_palette(Studio *studio)
{
    g_autofree char *path = path_in_use(studio);
    if (!g_file_test(path, G_FILE_TEST_EXISTS))
        return built_in_palette();
    g_autoptr(GError) error = NULL;
    ScuPalette *palette = scu_palette_read(path, &error);
    tell_failure(studio, error);
    return palette;
}

static bool write_and_use(Studio *studio, const ScuPalette *palette, const char *path)
{
    g_autoptr(GError) error = NULL;
    g_autofree char *title = studio_file_title(path);
    if (scu_palette_write(palette, path, &error))
        g_object_set(studio->settings, "palette", title, NULL);
    tell_failure(studio, error);
    return !error;
}

void studio_store_palette(Studio *studio, const ScuPalette *palette)
{
    g_autofree char *path = path_in_use(studio);
    write_and_use(studio, palette, path);
}

void studio_add_palette(Studio *studio, const ScuPalette *palette, const char *title)
{
    /* The built-in one has no file until it is changed, but its title is taken. */
    g_autofree char *other = g_str_equal(title, BUILT_IN) ? g_strconcat(title, " 2", NULL) : NULL;
    title = other ? other : title;
    g_autofree char *folder = studio_data_folder("palettes");
    g_autofree char *path = studio_unused_path(folder, title, ".gpl");
    write_and_use(studio, palette, path);
}

void studio_rename_palette(Studio *studio, ScuPalette *palette, const char *title)
{
    g_autofree char *before = path_in_use(studio), *after = path_of(title);
    if (g_str_equal(before, after))
        return;
    if (g_file_test(after, G_FILE_TEST_EXISTS)) {
        studio_problem(studio, _("There is already a palette named “%s”."), title);
        return;
    }
    g_free(palette->name);
    palette->name = g_strdup(title);
    if (write_and_use(studio, palette, after))
        g_remove(before);
}

void studio_trash_palette(Studio *studio)
{
    g_autofree char *path = path_in_use(studio);
    g_autoptr(GFile) file = g_file_new_for_path(path);
    g_autoptr(GError) error = NULL;
    if (!g_file_query_exists(file, NULL) || g_file_trash(file, NULL, &error))
        g_object_set(studio->settings, "palette", BUILT_IN, NULL);
    tell_failure(studio, error);
}

GtkFileFilter *studio_palette_filter(void)
{
    return studio_file_filter(_("Palettes"), extensions);
}

bool studio_is_palette_file(const char *path)
{
    return studio_has_one_of(path, extensions);
}

void studio_import_palette(Studio *studio, const char *path)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(ScuPalette) palette = scu_palette_read(path, &error);
    tell_failure(studio, error);
    if (!palette)
        return;
    g_autofree char *title = *palette->name ? g_strdup(palette->name) : studio_file_title(path);
    studio_problem(studio, _("Added the palette “%s”"), title);
    studio_add_palette(studio, palette, title);
}
