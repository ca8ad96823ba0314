#include "gallery/gallery.h"

#include "brushes/brush-files.h"
#include "color/palettes.h"
#include "files/aside.h"
#include "files/exchange.h"
#include "files/names.h"
#include "files/paintings.h"
#include "gallery/card.h"
#include "gallery/listing.h"
#include "widgets/controls.h"
#include "widgets/dialogs.h"
#include "widgets/lists.h"

#include <scumble/store.h>

G_DECLARE_FINAL_TYPE(StudioGallery, studio_gallery, STUDIO, GALLERY, GtkBox)

struct _StudioGallery {
    GtkBox parent;
    Studio *studio;
    GtkStringList *paths;
    GtkWidget *grid, *empty;
    GQueue arrivals; /* paths that wait to be imported */
    bool importing;
};

G_DEFINE_FINAL_TYPE(StudioGallery, studio_gallery, GTK_TYPE_BOX)

static void refresh(StudioGallery *self)
{
    if (!gtk_widget_get_mapped(GTK_WIDGET(self)))
        return;
    g_auto(GStrv) paths = studio_list_paintings(self->studio);
    gtk_string_list_splice(self->paths, 0, g_list_model_get_n_items(G_LIST_MODEL(self->paths)),
                           (const char *const *)paths);
    gtk_widget_set_visible(self->grid, paths[0] != NULL);
    gtk_widget_set_visible(self->empty, paths[0] == NULL);
}

static GtkWidget *make_card(void *owner)
{
    return studio_card_new(STUDIO_GALLERY(owner)->studio);
}

static void show_card(GtkWidget *card, void *path)
{
    studio_card_show(card, gtk_string_object_get_string(path));
}

static void import_next(void *owner, const char *imported)
{
    StudioGallery *self = owner;
    studio_note_painting(self->studio, imported);
    g_autofree char *path = g_queue_pop_head(&self->arrivals);
    self->importing = path != NULL;
    if (path && studio_has_extension(path, SCU_FILE_EXTENSION)) {
        import_next(self, path);
    } else if (path) {
        g_autofree char *folder = studio_data_folder("gallery"), *title = studio_file_title(path);
        g_autofree char *copy = studio_unused_path(folder, title, SCU_FILE_EXTENSION);
        json_object *commands =
            studio_json("[{'op': 'open', 'path': %s}, {'op': 'save', 'path': %s}]", path, copy);
        studio_run_aside(self->studio,
                         (StudioErrand){_("Importing…"), NULL, commands, copy, import_next, self});
    }
}

/* One file is opened. Several join the gallery, in turn so that each finds a free name. */
static gboolean take_arrivals(void *owner)
{
    StudioGallery *self = owner;
    if (self->arrivals.length == 1) {
        g_autofree char *path = g_queue_pop_head(&self->arrivals);
        self->importing = false;
        studio_open_painting(self->studio, path);
    } else {
        import_next(self, NULL);
    }
    return G_SOURCE_REMOVE;
}

static void file_arrived(void *owner, const char *path)
{
    StudioGallery *self = owner;
    if (studio_is_brush_file(path) || studio_is_palette_file(path)) {
        studio_insert_file(self->studio, path);
        return;
    }
    g_queue_push_tail(&self->arrivals, g_strdup(path));
    if (!self->importing)
        g_idle_add_full(G_PRIORITY_DEFAULT, take_arrivals, g_object_ref(self), g_object_unref);
    self->importing = true;
}

static void ask_for_files(GtkWidget *self, G_GNUC_UNUSED const char *action,
                          G_GNUC_UNUSED GVariant *parameter)
{
    studio_ask_to_open(STUDIO_GALLERY(self)->studio, _("Import"), studio_picture_filter(), true,
                       file_arrived, self);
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
    adw_header_bar_pack_start(header, labelled_button("gallery.import", "import", _("Import")));
    g_autoptr(GMenuModel) menu =
        studio_action_menu((const char *[]){"preferences", "shortcuts", "about", NULL});
    adw_header_bar_pack_end(header, studio_menu_button("more", _("Menu"), menu));
    return GTK_WIDGET(header);
}

static void finalize(GObject *object)
{
    g_queue_clear_full(&STUDIO_GALLERY(object)->arrivals, g_free);
    G_OBJECT_CLASS(studio_gallery_parent_class)->finalize(object);
}

static void studio_gallery_class_init(StudioGalleryClass *class)
{
    G_OBJECT_CLASS(class)->finalize = finalize;
    gtk_widget_class_install_action(GTK_WIDGET_CLASS(class), "gallery.import", NULL, ask_for_files);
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
    studio_accept_files(GTK_WIDGET(self), file_arrived);
}

GtkWidget *studio_gallery_new(Studio *studio)
{
    StudioGallery *self = g_object_new(studio_gallery_get_type(), NULL);
    self->studio = studio;
    g_signal_connect_after(self, "map", G_CALLBACK(refresh), NULL);
    studio_watch(studio, "paintings-changed", refresh, self);
    return GTK_WIDGET(self);
}
