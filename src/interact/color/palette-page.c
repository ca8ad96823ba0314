#include "interact/color/palette-page.h"

#include "interact/color/palettes.h"
#include "interact/color/swatches.h"
#include "interact/core/file-names.h"
#include "interact/core/messages.h"
#include "interact/core/sandbox.h"

/* A palette from a file may have any title, which must not widen the panel. */
static char *shortened(const char *title)
{
    const int longest = 20;
    g_autofree char *start = g_utf8_substring(title, 0, MIN(g_utf8_strlen(title, -1), longest));
    return g_strconcat(start, g_str_equal(start, title) ? "" : "…", NULL);
}

void scu_palette_page_load(ScuPalettePage *page)
{
    if (page->titles)
        return;
    ScuEditor *editor = scu_panel_editor(page);
    page->titles = scu_palettes_list();
    page->choices = g_new0(ScuChoice, g_strv_length(page->titles) + 1);
    page->short_titles = g_new0(char *, g_strv_length(page->titles) + 1);
    page->chosen = -1;
    for (int i = 0; page->titles[i]; i++) {
        page->short_titles[i] = shortened(page->titles[i]);
        page->choices[i] = (ScuChoice){page->short_titles[i], .value = page->titles[i]};
        if (g_str_equal(page->titles[i], scu_palettes_title(editor)))
            page->chosen = i;
    }
    if (page->chosen < 0) { /* its file has gone, which leaves nothing to trash */
        scu_palettes_trash(editor);
        scu_palette_page_load(page);
        return;
    }
    page->palette = scu_palettes_load(editor);
    page->swatches = page->palette ? scu_swatches_describe(editor, page->palette, NULL) : NULL;
}

void scu_palette_page_unload(ScuPalettePage *page)
{
    g_strfreev(g_steal_pointer(&page->titles));
    g_strfreev(g_steal_pointer(&page->short_titles));
    g_clear_pointer(&page->choices, g_free);
    g_clear_pointer(&page->palette, scu_palette_free);
    g_clear_pointer(&page->swatches, json_object_put);
}

ScuSwatch *scu_palette_page_swatch(ScuPalettePage *page, int index)
{
    bool exists = page->palette && (guint)index < page->palette->swatches->len;
    return exists ? &g_array_index(page->palette->swatches, ScuSwatch, index) : NULL;
}

static void list_palettes(void *panel, ScuControl *control)
{
    static const ScuChoice none[] = {{0}};
    ScuPalettePage *page = panel;
    control->choices = page->choices ? page->choices : none;
}

static void use_chosen(void *panel)
{
    ScuPalettePage *page = panel;
    scu_palettes_use(scu_panel_editor(page), page->titles[page->chosen]);
}

/* --- Swatches --- */

static bool is_readable(void *panel)
{
    return ((ScuPalettePage *)panel)->palette != NULL;
}

static ScuColor present_color(ScuEditor *editor)
{
    return scu_color_convert(scu_kit_color(scu_editor_kit(editor)), scu_editor_profile(editor),
                             NULL);
}

/* The page is read anew afterwards, so that it never shows what could not be stored. */
static void store(ScuPalettePage *page)
{
    g_autoptr(ScuPalette) palette = g_steal_pointer(&page->palette);
    scu_palette_page_unload(page);
    scu_palettes_store(scu_panel_editor(page), palette);
}

static void add_swatch(void *panel)
{
    scu_palette_add(((ScuPalettePage *)panel)->palette, present_color(scu_panel_editor(panel)),
                    NULL);
    store(panel);
}

static bool points_at_swatch(void *panel)
{
    return scu_palette_page_swatch(panel, ((ScuPalettePage *)panel)->pointed_at) != NULL;
}

static void replace_swatch(void *panel)
{
    ScuPalettePage *page = panel;
    ScuSwatch *swatch = scu_palette_page_swatch(page, page->pointed_at);
    swatch->color = present_color(scu_panel_editor(page));
    swatch->name[0] = '\0'; /* it was the old colour's */
    store(page);
}

static void remove_swatch(void *panel)
{
    ScuPalettePage *page = panel;
    g_array_remove_index(page->palette->swatches, page->pointed_at);
    store(page);
}

/* --- Whole palettes --- */

static void make_named(void *panel, const char *title)
{
    g_autoptr(ScuPalette) palette = scu_palette_new(title);
    scu_palette_add(palette, present_color(scu_panel_editor(panel)), NULL);
    scu_palettes_add(scu_panel_editor(panel), palette, title);
}

static void ask_to_make(void *panel)
{
    scu_ask(scu_panel_editor(panel), &(ScuQuestion){_("New Palette"), .name = _("Palette"),
                                                    .answer = make_named, .owner = panel});
}

static void rename_to(void *panel, const char *title)
{
    scu_palettes_rename(scu_panel_editor(panel), title);
}

static void ask_to_rename(void *panel)
{
    scu_ask(scu_panel_editor(panel),
            &(ScuQuestion){_("Rename the Palette"),
                           .name = scu_palettes_title(scu_panel_editor(panel)), .answer = rename_to,
                           .owner = panel});
}

static void import_from(void *panel, const char *path)
{
    scu_import_palette(scu_panel_editor(panel), path);
}

static void ask_to_import(void *panel)
{
    scu_ask_for_file(scu_panel_editor(panel),
                     &(ScuFileQuestion){SCU_FILES_TO_OPEN, _("Import Palettes"), NULL,
                                        _("Palettes"), scu_palette_extensions, import_from, panel});
}

static void export_to(void *panel, const char *chosen)
{
    ScuEditor *editor = scu_panel_editor(panel);
    g_autoptr(ScuPalette) palette = scu_palettes_load(editor);
    g_autoptr(json_object) output = json_object_new_object();
    g_autoptr(GError) error = NULL;
    if (!palette || !scu_add_output(editor, output, chosen, ".gpl"))
        return;
    if (scu_palette_write(palette, scu_json_get_text(output, "path"), &error))
        scu_deliver_export(editor, scu_json_get_text(output, "path"));
    else
        scu_show_problem(editor, "%s", error->message);
}

static void ask_to_export(void *panel)
{
    g_autofree char *name = g_strconcat(scu_palettes_title(scu_panel_editor(panel)), ".gpl", NULL);
    scu_ask_for_file(scu_panel_editor(panel),
                     &(ScuFileQuestion){SCU_FILE_TO_SAVE, _("Export the Palette"), name,
                                        .answer = export_to, panel});
}

static void trash(void *panel)
{
    scu_palettes_trash(scu_panel_editor(panel));
}

static const ScuControl palette_menu[] = {
    {"palette-new", SCU_CONTROL_BUTTON, N_("New Palette…"), .changed = ask_to_make},
    {"palette-rename", SCU_CONTROL_BUTTON, N_("Rename…"), .changed = ask_to_rename,
     .enabled = is_readable},
    {"palette-import", SCU_CONTROL_BUTTON, N_("Import…"), .changed = ask_to_import},
    {"palette-export", SCU_CONTROL_BUTTON, N_("Export…"), .changed = ask_to_export,
     .enabled = is_readable},
    {"palette-trash", SCU_CONTROL_BUTTON, N_("Move to the Trash"), .changed = trash},
    {0},
};

static const ScuControl swatch_menu[] = {
    {"swatch-replace", SCU_CONTROL_BUTTON, N_("Replace with the Present Colour"),
     .changed = replace_swatch, .enabled = points_at_swatch},
    {"swatch-remove", SCU_CONTROL_BUTTON, N_("Remove"), .changed = remove_swatch,
     .enabled = points_at_swatch},
    {0},
};

const ScuControl scu_palette_controls[] = {
    {"palette", SCU_CONTROL_DROP_DOWN, N_("Palette"), .offset = offsetof(ScuPalettePage, chosen),
     .changed = use_chosen, .adapt = list_palettes},
    {"swatch-add", SCU_CONTROL_BUTTON, N_("Add the Present Colour"), "add", .changed = add_swatch,
     .enabled = is_readable},
    {"palette-menu", SCU_CONTROL_MENU, N_("More"), "more", .members = palette_menu},
    {"swatch-menu", SCU_CONTROL_MENU, N_("Swatch"), .members = swatch_menu},
    {0},
};
