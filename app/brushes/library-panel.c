#include "brushes/library-panel.h"

#include "brushes/brush-editor.h"
#include "brushes/brush-files.h"
#include "brushes/brush-row.h"
#include "files/exchange.h"
#include "widgets/controls.h"
#include "widgets/dialogs.h"
#include "widgets/lists.h"

/* Listed as sets, under names that no set can have. */
static const char RECENT[] = "/recent", FAVORITES[] = "/favorites";

G_DECLARE_FINAL_TYPE(StudioLibraryPanel, studio_library_panel, STUDIO, LIBRARY_PANEL, GtkBox)

struct _StudioLibraryPanel {
    GtkBox parent;
    Studio *studio;
    char *set;
    GtkStringList *names;
    GtkWidget *search, *sets, *list, *nothing;
};

G_DEFINE_FINAL_TYPE(StudioLibraryPanel, studio_library_panel, GTK_TYPE_BOX)

static char **search_for(const char *words)
{
    g_auto(GStrv) all = scu_library_names(NULL);
    g_autoptr(GStrvBuilder) found = g_strv_builder_new();
    g_autofree char *folded_words = g_utf8_casefold(words, -1);
    for (char **name = all; *name; name++) {
        g_autofree char *folded = g_utf8_casefold(*name, -1);
        if (strstr(folded, folded_words) || g_str_match_string(words, *name, TRUE))
            g_strv_builder_add(found, *name);
    }
    return g_strv_builder_end(found);
}

static void show_brushes(StudioLibraryPanel *self)
{
    const char *words = gtk_editable_get_text(GTK_EDITABLE(self->search));
    g_auto(GStrv) names = *words                              ? search_for(words)
                          : g_str_equal(self->set, RECENT)    ? scu_library_recents()
                          : g_str_equal(self->set, FAVORITES) ? scu_library_favorites()
                                                              : scu_library_names(self->set);
    gtk_string_list_splice(self->names, 0, g_list_model_get_n_items(G_LIST_MODEL(self->names)),
                           (const char *const *)names);
    gtk_widget_set_visible(self->nothing, names[0] == NULL);
    gtk_widget_action_set_enabled(GTK_WIDGET(self), "brush.sheet", names[0] != NULL);
    guint in_hand = 0;
    for (guint i = 0; names[i]; i++)
        in_hand = g_str_equal(names[i], studio_brush_in_hand(self->studio)) ? i : in_hand;
    if (names[0])
        studio_scroll_to(self->list, in_hand);
    for (GtkWidget *button = gtk_widget_get_first_child(self->sets); button;
         button = gtk_widget_get_next_sibling(button))
        studio_set_style(button, "current",
                         !*words && g_str_equal(gtk_widget_get_name(button), self->set));
}

static void show_set(StudioLibraryPanel *self, const char *set)
{
    g_free(self->set);
    self->set = g_strdup(set);
    gtk_editable_set_text(GTK_EDITABLE(self->search), "");
    show_brushes(self);
}

static void set_clicked(StudioLibraryPanel *self, GtkWidget *button)
{
    show_set(self, gtk_widget_get_name(button));
}

static void add_set(StudioLibraryPanel *self, const char *set, const char *title)
{
    GtkWidget *label = studio_label(title, NULL);
    g_object_set(label, "ellipsize", PANGO_ELLIPSIZE_END, "max-width-chars", 1, NULL);
    GtkWidget *button =
        studio_add(self->sets, g_object_new(GTK_TYPE_BUTTON, "child", label, "name", set,
                                            "has-frame", FALSE, "focus-on-click", FALSE, NULL));
    studio_watch(button, "clicked", set_clicked, self);
}

static void library_changed(StudioLibraryPanel *self, const char *set)
{
    studio_remove_children(self->sets);
    add_set(self, RECENT, _("Recent"));
    add_set(self, FAVORITES, _("Favourites"));
    studio_add(self->sets, gtk_separator_new(GTK_ORIENTATION_HORIZONTAL));
    g_auto(GStrv) sets = scu_library_sets();
    for (char **each = sets; *each; each++) {
        g_autofree char *title = scu_library_title(*each);
        add_set(self, *each, title);
    }
    show_set(self, set);
}

static void enable_actions(StudioLibraryPanel *self)
{
    GtkWidget *widget = GTK_WIDGET(self);
    if (!gtk_widget_get_mapped(widget))
        return;
    ScuBrushOrigin origin = scu_library_origin(studio_brush_in_hand(self->studio));
    gtk_widget_action_set_enabled(widget, "brush.rename", origin == SCU_BRUSH_OWN);
    gtk_widget_action_set_enabled(widget, "brush.delete", origin == SCU_BRUSH_OWN);
    gtk_widget_action_set_enabled(widget, "brush.reset", origin == SCU_BRUSH_EDITED);
}

static bool lists_brush(StudioLibraryPanel *self, const char *name)
{
    for (guint i = 0; gtk_string_list_get_string(self->names, i); i++) {
        if (g_str_equal(gtk_string_list_get_string(self->names, i), name))
            return true;
    }
    return false;
}

/* Turns to the set of the brush in hand, unless that is on show already. */
static void follow_kit(StudioLibraryPanel *self)
{
    const char *name = studio_brush_in_hand(self->studio);
    g_autofree char *set = g_strndup(name, strcspn(name, "/"));
    if (gtk_widget_get_mapped(GTK_WIDGET(self)) && !lists_brush(self, name))
        library_changed(self, set);
    enable_actions(self);
}

static void export_sheet_to(void *owner, const char *chosen)
{
    StudioLibraryPanel *self = owner;
    g_autofree char *path = studio_ensure_extension(self->studio, chosen, ".png");
    if (!path || !studio_document(self->studio))
        return;
    json_object *names = json_object_new_array();
    for (guint i = 0; gtk_string_list_get_string(self->names, i); i++)
        json_object_array_add(names,
                              json_object_new_string(gtk_string_list_get_string(self->names, i)));
    studio_export(self->studio, NULL, studio_json("[{'op': 'brush.sheet', 'brushes': %p}]", names),
                  path);
}

static void brush_action(GtkWidget *widget, const char *action, G_GNUC_UNUSED GVariant *parameter)
{
    Studio *studio = STUDIO_LIBRARY_PANEL(widget)->studio;
    if (g_str_equal(action, "brush.duplicate"))
        studio_duplicate_brush(studio);
    else if (g_str_equal(action, "brush.rename"))
        studio_ask_to_rename_brush(studio);
    else if (g_str_equal(action, "brush.export"))
        studio_ask_to_export_brush(studio);
    else if (g_str_equal(action, "brush.sheet"))
        studio_ask_to_save(studio, _("Export a Sheet of These Brushes"), _("Brushes.png"), NULL,
                           export_sheet_to, widget);
    else
        studio_ask_to_remove_brush(studio);
}

static const StudioMenuItem brush_menu[] = {{"brush.duplicate", N_("Duplicate")},
                                            {"brush.rename", N_("Rename…")},
                                            {"brush.export", N_("Export…")},
                                            {"brush.reset", N_("Reset…")},
                                            {"brush.delete", N_("Delete…")},
                                            {"brush.sheet", N_("Export a Sheet of These Brushes…")},
                                            {0}};

static GtkWidget *make_row(void *studio)
{
    return studio_brush_row_new(studio);
}

static void close_panel(StudioLibraryPanel *self)
{
    studio_show_panel(self->studio, "brushes", false);
}

static void take_first_found(StudioLibraryPanel *self)
{
    show_brushes(self);
    const char *first = gtk_string_list_get_string(self->names, 0);
    if (first && *gtk_editable_get_text(GTK_EDITABLE(self->search)) &&
        studio_choose_brush(self->studio, first))
        close_panel(self);
}

static void add_header(StudioLibraryPanel *self)
{
    GtkWidget *header = studio_make_panel(self, _("Brushes"));
    self->search = studio_add(header, gtk_search_entry_new());
    g_object_set(self->search, "placeholder-text", _("Search"), "search-delay", 60, "margin-end", 6,
                 "valign", GTK_ALIGN_CENTER, NULL);
    studio_name(self->search, _("Search the Brushes"));
    studio_watch(self->search, "search-changed", show_brushes, self);
    studio_watch(self->search, "stop-search", close_panel, self);
    studio_watch(self->search, "activate", take_first_found, self);
    studio_watch(studio_add(header, studio_icon_button("sliders", _("Edit This Brush"))), "clicked",
                 studio_edit_brush, self->studio);
    studio_watch(studio_add(header, studio_icon_button("import", _("Import Brushes"))), "clicked",
                 studio_ask_to_import_brushes, self->studio);
    g_autoptr(GMenuModel) menu = studio_item_menu(brush_menu);
    studio_add(header, studio_menu_button("more", _("More for This Brush"), menu));
}

static void finalize(GObject *object)
{
    g_free(STUDIO_LIBRARY_PANEL(object)->set);
    G_OBJECT_CLASS(studio_library_panel_parent_class)->finalize(object);
}

static void studio_library_panel_class_init(StudioLibraryPanelClass *class)
{
    G_OBJECT_CLASS(class)->finalize = finalize;
    studio_install_items(class, brush_menu, brush_action);
}

static void studio_library_panel_init(StudioLibraryPanel *self)
{
    self->set = g_strdup(RECENT);
    self->names = gtk_string_list_new(NULL);
    gtk_widget_add_css_class(GTK_WIDGET(self), "library");
}

GtkWidget *studio_library_panel_new(Studio *studio)
{
    StudioLibraryPanel *self = g_object_new(studio_library_panel_get_type(), NULL);
    self->studio = studio;
    add_header(self);
    GtkWidget *body = studio_add(self, studio_row(8));
    gtk_widget_set_vexpand(body, TRUE);
    self->sets = studio_column(0);
    gtk_widget_add_css_class(self->sets, "sets");
    studio_add(body, studio_let_pen_scroll(studio_scroller(self->sets)));

    self->list =
        studio_list_view(self->names, (StudioRows){make_row, studio_brush_row_show, studio});
    GtkWidget *scroller = studio_let_pen_scroll(studio_scroller(self->list));
    gtk_scrolled_window_set_propagate_natural_height(GTK_SCROLLED_WINDOW(scroller), FALSE);
    GtkWidget *overlay =
        studio_add(body, g_object_new(GTK_TYPE_OVERLAY, "child", scroller, "hexpand", TRUE, NULL));
    self->nothing = gtk_label_new(_("No brushes here"));
    gtk_widget_add_css_class(self->nothing, "quiet");
    gtk_overlay_add_overlay(GTK_OVERLAY(overlay), self->nothing);

    studio_watch(studio, "brushes-changed", library_changed, self);
    studio_watch(studio->kit, "brush-changed", follow_kit, self);
    g_signal_connect_after(self, "map", G_CALLBACK(follow_kit), NULL);
    return GTK_WIDGET(self);
}
