#include "interact/color/palettes.h"

#include "interact/color/notation.h"
#include "interact/core/file-names.h"
#include "interact/core/messages.h"
#include "interact/core/trash.h"

#include <glib/gstdio.h>

static const char BUILT_IN[] = "Studio";
const char *const scu_palette_extensions[] = {"gpl", "aco", "ase", "swatches", NULL};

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
    g_autofree char *folder = scu_data_folder("palettes");
    return scu_path_for_title(folder, title, ".gpl");
}

const char *scu_palettes_title(ScuEditor *editor)
{
    return scu_settings_text(scu_editor_settings(editor), "palette");
}

void scu_palettes_use(ScuEditor *editor, const char *title)
{
    scu_settings_keep(scu_editor_settings(editor), "palette", json_object_new_string(title));
    scu_loop_emit(scu_editor_loop(editor), SCU_EVENT_LIBRARY);
}

static int by_title(const void *a, const void *b)
{
    return g_utf8_collate(*(char *const *)a, *(char *const *)b);
}

char **scu_palettes_list(void)
{
    GPtrArray *titles = g_ptr_array_new();
    g_autofree char *folder = scu_data_folder("palettes");
    g_autoptr(GDir) dir = g_dir_open(folder, 0, NULL);
    for (const char *name = dir ? g_dir_read_name(dir) : NULL; name; name = g_dir_read_name(dir)) {
        if (g_str_has_suffix(name, ".gpl"))
            g_ptr_array_add(titles, scu_file_stem(name));
    }
    if (!g_ptr_array_find_with_equal_func(titles, BUILT_IN, g_str_equal, NULL))
        g_ptr_array_add(titles, g_strdup(BUILT_IN));
    g_ptr_array_sort(titles, by_title);
    g_ptr_array_add(titles, NULL);
    return (char **)g_ptr_array_free(titles, false);
}

static ScuPalette *built_in_palette(void)
{
    ScuPalette *palette = scu_palette_new(BUILT_IN);
    g_auto(GStrv) colors = g_strsplit(built_in_colors, " ", -1);
    ScuColor color;
    for (char **hex = colors; *hex && scu_color_from_text(*hex, &color); hex++)
        scu_palette_add(palette, color, NULL);
    return palette;
}

static ScuPalette *read_palette(ScuEditor *editor, const char *path)
{
    g_autoptr(GError) error = NULL;
    ScuPalette *palette = scu_palette_read(path, &error);
    if (!palette)
        scu_show_problem(editor, "%s", error->message);
    return palette;
}

ScuPalette *scu_palettes_load(ScuEditor *editor)
{
    g_autofree char *path = path_of(scu_palettes_title(editor));
    return scu_path_is_taken(path) ? read_palette(editor, path) : built_in_palette();
}

static bool write_palette(ScuEditor *editor, const ScuPalette *palette, const char *path)
{
    g_autofree char *folder = g_path_get_dirname(path);
    g_mkdir_with_parents(folder, 0700);
    g_autoptr(GError) error = NULL;
    if (!scu_palette_write(palette, path, &error))
        scu_show_problem(editor, "%s", error->message);
    return !error;
}

static void use_file(ScuEditor *editor, const char *path)
{
    g_autofree char *title = scu_file_stem(path);
    scu_palettes_use(editor, title);
}

void scu_palettes_store(ScuEditor *editor, const ScuPalette *palette)
{
    g_autofree char *path = path_of(scu_palettes_title(editor));
    if (write_palette(editor, palette, path))
        use_file(editor, path);
}

bool scu_palettes_add(ScuEditor *editor, const ScuPalette *palette, const char *title)
{
    /* The built-in one has no file until it is changed, but its title is taken. */
    g_autofree char *free_title =
        g_strconcat(title, g_str_equal(title, BUILT_IN) ? " 2" : "", NULL);
    g_autofree char *folder = scu_data_folder("palettes");
    g_autofree char *path = scu_unused_path(folder, free_title, ".gpl");
    if (!write_palette(editor, palette, path))
        return false;
    use_file(editor, path);
    return true;
}

void scu_palettes_rename(ScuEditor *editor, const char *title)
{
    g_autofree char *before = path_of(scu_palettes_title(editor)), *after = path_of(title);
    if (g_str_equal(before, after))
        return;
    if (scu_path_is_taken(after) || g_str_equal(title, BUILT_IN)) {
        scu_show_problem(editor, _("There is already a palette named “%s”."), title);
        return;
    }
    g_autoptr(ScuPalette) palette = scu_palettes_load(editor);
    if (!palette)
        return;
    g_free(palette->name);
    palette->name = g_strdup(title);
    if (!write_palette(editor, palette, after))
        return;
    g_remove(before);
    use_file(editor, after);
}

static void trashed(void *editor, const char *failure)
{
    if (*failure)
        scu_show_problem(editor, "%s", failure);
    else
        scu_palettes_use(editor, BUILT_IN);
}

void scu_palettes_trash(ScuEditor *editor)
{
    g_autofree char *path = path_of(scu_palettes_title(editor));
    if (scu_path_is_taken(path))
        scu_move_to_trash(editor, path, trashed, editor);
    else
        scu_palettes_use(editor, BUILT_IN);
}

bool scu_is_palette_file(const char *path)
{
    return scu_has_one_of(path, scu_palette_extensions);
}

void scu_import_palette(ScuEditor *editor, const char *path)
{
    g_autoptr(ScuPalette) palette = read_palette(editor, path);
    if (!palette)
        return;
    g_autofree char *title = *palette->name ? g_strdup(palette->name) : scu_file_stem(path);
    if (scu_palettes_add(editor, palette, title))
        scu_show_problem(editor, _("Added the palette “%s”"), title);
}
