#include "gallery/gallery.h"

#include "brushes/brush-files.h"
#include "color/palettes.h"
#include "files/exchange.h"
#include "files/paintings.h"
#include "gallery/card.h"
#include "gallery/listing.h"
#include "widgets/controls.h"
#include "widgets/dialogs.h"
#include "widgets/lists.h"

G_DECLARE_FINAL_TYPE(StudioGallery, studio_gallery, STUDIO, GALLERY, GtkBox)

struct _StudioGallery {
    GtkBox parent;
    Studio *studio;
    GtkStringList *paths;
    GtkWidget *grid, *empty;
};

G_DEFINE_FINAL_TYPE(StudioGallery, studio_gallery, GTK_TYPE_BOX)

static void refresh(StudioGallery *self)
{
    g_auto(GStrv) paths = studio_list_paintings(self->studio);
    gtk_string_list_splice(self->paths, 0, g_list_model_get_n_items(G_LIST_MODEL(self->paths)),
                           (const char *const *)paths);
    gtk_widget_set_visible(self->grid, paths[0] != NULL);
    gtk_widget_set_visible(self->empty, paths[0] == NULL);
}

static GtkWidget *make_card(void *owner)
{
    GtkWidget *card = studio_card_new(STUDIO_GALLERY(owner)->studio);
    studio_watch(card, "files-changed", refresh, owner);
    return card;
}

static void show_card(GtkWidget *card, void *path)
{
    studio_card_show(card, gtk_string_object_get_string(path));
}

static void file_dropped(void *owner, const char *path)
{
    Studio *studio = STUDIO_GALLERY(owner)->studio;
    if (studio_is_brush_file(path) || studio_is_palette_file(path))
        studio_insert_file(studio, path);
    else
        studio_open_painting(studio, path);
}

static GtkWidget *labelled_button(const char *action, const char *icon, const char *label)
{
    GtkWidget *content = studio_row(6);
    studio_add(content, studio_icon(icon));
    studio_add(content, studio_label(label, NULL));
    return g_object_new(GTK_TYPE_BUTTON, "child", content, "action-name", action, NULL);
}

static GtkWidget *make_header(void)
{
    AdwHeaderBar *header = ADW_HEADER_BAR(adw_header_bar_new());
    gtk_widget_add_css_class(GTK_WIDGET(header), "flat");
    GtkWidget *new = labelled_button("studio.new", "add", _("New Canvas"));
    gtk_widget_add_css_class(new, "suggested-action");
    adw_header_bar_pack_start(header, new);
    adw_header_bar_pack_start(header, labelled_button("studio.open", "import", _("Import")));
    g_autoptr(GMenuModel) menu =
        studio_action_menu((const char *[]){"preferences", "shortcuts", "about", NULL});
    adw_header_bar_pack_end(header, studio_menu_button("more", _("Menu"), menu));
    return GTK_WIDGET(header);
}

static void studio_gallery_class_init(G_GNUC_UNUSED StudioGalleryClass *class)
{
}

static void studio_gallery_init(StudioGallery *self)
{
    gtk_orientable_set_orientation(GTK_ORIENTABLE(self), GTK_ORIENTATION_VERTICAL);
    gtk_widget_add_css_class(GTK_WIDGET(self), "gallery");
    studio_add(self, make_header());

    self->paths = gtk_string_list_new(NULL);
    GtkWidget *grid =
        gtk_grid_view_new(GTK_SELECTION_MODEL(gtk_no_selection_new(G_LIST_MODEL(self->paths))),
                          studio_row_factory((StudioRows){make_card, show_card, self}));
    gtk_widget_add_css_class(grid, "bare");
    gtk_grid_view_set_max_columns(GTK_GRID_VIEW(grid), 8);
    self->grid = studio_add(self, studio_scroller(grid));
    gtk_widget_set_vexpand(self->grid, TRUE);
    self->empty = studio_add(
        self, g_object_new(ADW_TYPE_STATUS_PAGE, "icon-name", "studio-brush-symbolic", "title",
                           _("No Paintings Yet"), "description",
                           _("Start a new canvas, or drop a picture or a layered file here."),
                           "vexpand", TRUE, NULL));
    studio_accept_files(GTK_WIDGET(self), file_dropped);
}

GtkWidget *studio_gallery_new(Studio *studio)
{
    StudioGallery *self = g_object_new(studio_gallery_get_type(), NULL);
    self->studio = studio;
    g_signal_connect_after(self, "map", G_CALLBACK(refresh), NULL);
    return GTK_WIDGET(self);
}
