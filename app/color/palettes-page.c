#include "color/pages.h"

#include "color/palettes.h"
#include "color/swatch-grid.h"
#include "files/exchange.h"
#include "widgets/controls.h"
#include "widgets/dialogs.h"

G_DECLARE_FINAL_TYPE(StudioPalettesPage, studio_palettes_page, STUDIO, PALETTES_PAGE, GtkBox)

struct _StudioPalettesPage {
    GtkBox parent;
    Studio *studio;
    ScuPalette *palette; /* NULL if it cannot be read */
    GtkWidget *chooser, *grid;
    guint in_menu; /* the index of the swatch whose menu is open */
};

G_DEFINE_FINAL_TYPE(StudioPalettesPage, studio_palettes_page, GTK_TYPE_BOX)

static const char *title_in_use(StudioPalettesPage *self)
{
    return studio_settings_text(self->studio->settings, "palette");
}

static void refresh(StudioPalettesPage *self)
{
    g_clear_pointer(&self->palette, scu_palette_free);
    self->palette = studio_load_palette(self->studio);
    studio_swatch_grid_show_palette(self->grid, self->palette);
    gtk_label_set_text(GTK_LABEL(gtk_menu_button_get_child(GTK_MENU_BUTTON(self->chooser))),
                       title_in_use(self));
}

static void list_palettes(GtkMenuButton *chooser, G_GNUC_UNUSED void *data)
{
    g_autoptr(GMenu) menu = g_menu_new();
    g_auto(GStrv) titles = studio_list_palettes();
    for (char **title = titles; *title; title++) {
        /* In a menu, an underscore would mark a key. */
        g_autoptr(GString) label = g_string_new(*title);
        g_string_replace(label, "_", "__", 0);
        g_autoptr(GMenuItem) item = g_menu_item_new(label->str, NULL);
        g_menu_item_set_action_and_target(item, "palette.use", "s", *title);
        g_menu_append_item(menu, item);
    }
    gtk_menu_button_set_menu_model(chooser, G_MENU_MODEL(menu));
}

static ScuColor present_color(Studio *studio)
{
    return scu_color_convert(studio_kit_color(studio->kit), studio_profile(studio), NULL);
}

static void add_color(StudioPalettesPage *self)
{
    if (!self->palette)
        return;
    scu_palette_add(self->palette, present_color(self->studio), NULL);
    studio_store_palette(self->studio, self->palette);
}

static void new_named(void *owner, const char *title)
{
    Studio *studio = STUDIO_PALETTES_PAGE(owner)->studio;
    g_autoptr(ScuPalette) palette = scu_palette_new(title);
    scu_palette_add(palette, present_color(studio), NULL);
    studio_add_palette(studio, palette, title);
}

static void rename_to(void *owner, const char *title)
{
    StudioPalettesPage *self = owner;
    if (self->palette)
        studio_rename_palette(self->studio, self->palette, title);
}

static void import_from(void *owner, const char *path)
{
    studio_import_palette(STUDIO_PALETTES_PAGE(owner)->studio, path);
}

static void export_to(void *owner, const char *chosen)
{
    StudioPalettesPage *self = owner;
    g_autofree char *path = studio_ensure_extension(self->studio, chosen, ".gpl");
    g_autoptr(GError) error = NULL;
    if (path && self->palette && !scu_palette_write(self->palette, path, &error))
        studio_problem(self->studio, "%s", error->message);
}

static void palette_action(GtkWidget *widget, const char *action, GVariant *title)
{
    StudioPalettesPage *self = STUDIO_PALETTES_PAGE(widget);
    Studio *studio = self->studio;
    g_autofree char *file_name = g_strconcat(title_in_use(self), ".gpl", NULL);
    if (g_str_equal(action, "palette.use"))
        g_object_set(studio->settings, "palette", g_variant_get_string(title, NULL), NULL);
    else if (g_str_equal(action, "palette.new"))
        studio_ask_for_name(studio, _("New Palette"), _("Palette"), new_named, self);
    else if (g_str_equal(action, "palette.rename"))
        studio_ask_for_name(studio, _("Rename the Palette"), title_in_use(self), rename_to, self);
    else if (g_str_equal(action, "palette.import"))
        studio_ask_to_open(studio, _("Import Palettes"), studio_palette_filter(), true, import_from,
                           self);
    else if (g_str_equal(action, "palette.export"))
        studio_ask_to_save(studio, _("Export the Palette"), file_name, NULL, export_to, self);
    else
        studio_trash_palette(studio);
}

static void swatch_action(GtkWidget *widget, const char *action, G_GNUC_UNUSED GVariant *parameter)
{
    StudioPalettesPage *self = STUDIO_PALETTES_PAGE(widget);
    if (!self->palette || self->in_menu >= self->palette->swatches->len)
        return;
    if (g_str_equal(action, "swatch.remove")) {
        g_array_remove_index(self->palette->swatches, self->in_menu);
    } else {
        ScuSwatch *swatch = &g_array_index(self->palette->swatches, ScuSwatch, self->in_menu);
        swatch->color = present_color(self->studio);
        swatch->name[0] = '\0'; /* it was the old colour's */
    }
    studio_store_palette(self->studio, self->palette);
}

static const StudioMenuItem palette_menu[] = {
    {"palette.new", N_("New Palette…")},        {"palette.rename", N_("Rename…")},
    {"palette.import", N_("Import…")},          {"palette.export", N_("Export…")},
    {"palette.trash", N_("Move to the Trash")}, {0}};
static const StudioMenuItem swatch_menu[] = {
    {"swatch.replace", N_("Replace with the Present Colour")},
    {"swatch.remove", N_("Remove")},
    {0}};

static void show_swatch_menu(StudioPalettesPage *self, int index, double x, double y)
{
    self->in_menu = index;
    gtk_widget_translate_coordinates(self->grid, GTK_WIDGET(self), x, y, &x, &y);
    g_autoptr(GMenuModel) menu = studio_item_menu(swatch_menu);
    studio_pop_up_menu(GTK_WIDGET(self), menu, x, y);
}

static void finalize(GObject *object)
{
    g_clear_pointer(&STUDIO_PALETTES_PAGE(object)->palette, scu_palette_free);
    G_OBJECT_CLASS(studio_palettes_page_parent_class)->finalize(object);
}

static void studio_palettes_page_class_init(StudioPalettesPageClass *class)
{
    G_OBJECT_CLASS(class)->finalize = finalize;
    gtk_widget_class_install_action(GTK_WIDGET_CLASS(class), "palette.use", "s", palette_action);
    studio_install_items(class, palette_menu, palette_action);
    studio_install_items(class, swatch_menu, swatch_action);
}

static void studio_palettes_page_init(StudioPalettesPage *self)
{
    g_object_set(self, "orientation", GTK_ORIENTATION_VERTICAL, "spacing", 8, NULL);
    GtkWidget *row = studio_add(self, studio_row(2));
    GtkWidget *title = studio_wide(studio_label(NULL, NULL));
    g_object_set(title, "ellipsize", PANGO_ELLIPSIZE_END, "max-width-chars", 16, NULL);
    self->chooser = studio_add(row, g_object_new(GTK_TYPE_MENU_BUTTON, "child", title,
                                                 "always-show-arrow", TRUE, "hexpand", TRUE, NULL));
    studio_name(self->chooser, _("Palette"));
    gtk_menu_button_set_create_popup_func(GTK_MENU_BUTTON(self->chooser), list_palettes, NULL,
                                          NULL);
    studio_watch(studio_add(row, studio_icon_button("add", _("Add the Present Colour"))), "clicked",
                 add_color, self);
    g_autoptr(GMenuModel) menu = studio_item_menu(palette_menu);
    studio_add(row, studio_menu_button("more", _("More"), menu));
}

GtkWidget *studio_palettes_page_new(Studio *studio)
{
    StudioPalettesPage *self = g_object_new(studio_palettes_page_get_type(), NULL);
    self->studio = studio;
    self->grid = studio_swatch_grid_new(studio, _("Palette"), 10, 70);
    GtkWidget *scroller = studio_add(self, studio_scroller(self->grid));
    gtk_scrolled_window_set_max_content_height(GTK_SCROLLED_WINDOW(scroller), 200);
    studio_watch(self->grid, "menu", show_swatch_menu, self);
    studio_watch(studio->settings, "notify::palette", refresh, self);
    refresh(self);
    return GTK_WIDGET(self);
}
