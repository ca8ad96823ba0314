#include "gallery/card.h"

#include "files/aside.h"
#include "files/export-form.h"
#include "files/names.h"
#include "files/paintings.h"
#include "gallery/listing.h"
#include "widgets/controls.h"
#include "widgets/dialogs.h"
#include "widgets/fitted-picture.h"
#include "widgets/lists.h"

#include <scumble/store.h>

enum { PICTURE_WIDTH = 220, PICTURE_HEIGHT = 170 };

G_DECLARE_FINAL_TYPE(StudioCard, studio_card, STUDIO, CARD, GtkBox)

struct _StudioCard {
    GtkBox parent;
    Studio *studio;
    char *path, *being_renamed;
    GtkWidget *button, *picture, *warning, *title, *details;
};

G_DEFINE_FINAL_TYPE(StudioCard, studio_card, GTK_TYPE_BOX)

typedef enum { SUMMARIZE, RENAME, TRASH } Errand;

typedef struct {
    Errand errand;
    char *path, *new_path;
    int side;
    ScuFileSummary *summary;
} Task;

static void free_task(void *data)
{
    Task *task = data;
    g_clear_pointer(&task->summary, scu_file_summary_free);
    g_free(task->path);
    g_free(task->new_path);
    g_free(task);
}

/* Opening it to write folds in what a crash left beside it, and fails if another program has it. */
static bool make_whole(const char *path, GError **error)
{
    g_autoptr(ScuSession) session = scu_session_new();
    g_autoptr(GError) refusal = NULL;
    studio_call(session, studio_json("{'op': 'open', 'path': %s, 'autosave': true}", path), NULL,
                NULL, &refusal);
    if (!g_error_matches(refusal, SCU_ERROR, SCU_ERROR_BUSY))
        return true;
    g_propagate_error(error, g_steal_pointer(&refusal));
    return false;
}

static bool run_task(G_GNUC_UNUSED ScuSession *none, void *data,
                     G_GNUC_UNUSED ScuProgress *progress, GError **error)
{
    Task *task = data;
    if (task->errand == SUMMARIZE) {
        task->summary = scu_file_summarize(task->path, task->side, error);
        return task->summary != NULL;
    }
    if (!make_whole(task->path, error))
        return false;
    g_autoptr(GFile) file = g_file_new_for_path(task->path);
    if (task->errand == TRASH)
        return g_file_trash(file, NULL, error);
    g_autoptr(GFile) target = g_file_new_for_path(task->new_path);
    return g_file_move(file, target, G_FILE_COPY_NONE, NULL, NULL, NULL, error);
}

static void offer(StudioCard *self, const char *action, bool offered)
{
    gtk_widget_action_set_enabled(GTK_WIDGET(self), action, offered);
}

static void show_summary(StudioCard *self, const ScuFileSummary *summary, const GError *error)
{
    gtk_widget_set_visible(self->warning, error != NULL);
    offer(self, "card.rescue", error != NULL);
    offer(self, "card.duplicate", !error);
    offer(self, "card.share", !error);
    offer(self, "card.timelapse", !error);
    if (error) {
        gtk_widget_set_tooltip_text(self->button, error->message);
        gtk_label_set_text(GTK_LABEL(self->details), _("Cannot be read"));
        return;
    }
    g_autofree char *details =
        g_strdup_printf(ngettext("%d × %d · %d layer", "%d × %d · %d layers", summary->layer_count),
                        summary->width, summary->height, summary->layer_count);
    gtk_label_set_text(GTK_LABEL(self->details), details);
    g_autoptr(GdkTexture) texture = studio_texture_from_rgba(
        summary->thumbnail, summary->thumbnail_width, summary->thumbnail_height);
    studio_fitted_picture_set(self->picture, texture);
}

static void summarized(void *owner, void *data, const GError *error)
{
    StudioCard *self = owner;
    Task *task = data;
    if (g_strcmp0(task->path, self->path) == 0)
        show_summary(self, task->summary, error);
}

static void moved(void *studio, void *data, const GError *error)
{
    Task *task = data;
    g_autofree char *title = studio_file_title(task->path);
    if (!error && task->errand == TRASH)
        studio_problem(studio, _("“%s” is in the trash"), title);
    studio_note_painting(studio, error ? NULL : task->new_path);
}

/* Takes the new path. A card shows other paintings as the gallery scrolls or changes, so only its
 * summary comes back to it. */
static void post_task(StudioCard *self, Errand errand, const char *path, char *new_path)
{
    Studio *studio = self->studio;
    bool reads = errand == SUMMARIZE;
    Task task = {errand, g_strdup(path), new_path,
                 2 * PICTURE_WIDTH * gtk_widget_get_scale_factor(GTK_WIDGET(studio->window))};
    studio_engine_post(studio->engine, &(StudioJob){run_task, reads ? summarized : moved,
                                                    reads ? G_OBJECT(self) : G_OBJECT(studio),
                                                    g_memdup2(&task, sizeof task), free_task,
                                                    .aside = true, .silent = reads});
}

static void rename_to(void *owner, const char *title)
{
    StudioCard *self = owner;
    g_autofree char *folder = g_path_get_dirname(self->being_renamed);
    g_autofree char *path = studio_path_for_title(folder, title, SCU_FILE_EXTENSION);
    if (g_str_equal(path, self->being_renamed))
        return;
    if (g_file_test(path, G_FILE_TEST_EXISTS))
        studio_problem(self->studio, _("There is already a painting named “%s”."), title);
    else
        post_task(self, RENAME, self->being_renamed, g_steal_pointer(&path));
}

static void copied(void *studio, const char *path)
{
    studio_note_painting(studio, path);
}

static void copy_to_gallery(StudioCard *self, const char *title, bool rescues)
{
    g_autofree char *gallery = studio_data_folder("gallery");
    g_autofree char *name = rescues ? g_strdup_printf(_("%s (Rescued)"), title) : g_strdup(title);
    g_autofree char *path = studio_unused_path(gallery, name, SCU_FILE_EXTENSION);
    json_object *commands =
        rescues ? studio_json("[{'op': 'check', 'path': %s, 'salvage': %s}]", self->path, path)
                : studio_json("[{'op': 'open', 'path': %s}, "
                              "{'op': 'export', 'path': %s, 'history': true}]",
                              self->path, path);
    studio_run_aside(self->studio, (StudioErrand){rescues ? _("Rescuing…") : _("Duplicating…"),
                                                  NULL, commands, path, copied, self->studio});
}

static void menu_chosen(GtkWidget *widget, const char *action, G_GNUC_UNUSED GVariant *parameter)
{
    StudioCard *self = STUDIO_CARD(widget);
    g_autofree char *title = studio_file_title(self->path);
    if (g_str_equal(action, "card.rename")) {
        g_free(self->being_renamed);
        self->being_renamed = g_strdup(self->path);
        studio_ask_for_name(self->studio, _("Rename the Painting"), title, rename_to, self);
    } else if (g_str_equal(action, "card.duplicate") || g_str_equal(action, "card.rescue")) {
        copy_to_gallery(self, title, g_str_equal(action, "card.rescue"));
    } else if (g_str_equal(action, "card.share")) {
        studio_ask_to_share(self->studio, self->path);
    } else if (g_str_equal(action, "card.timelapse")) {
        studio_ask_to_export_timelapse(self->studio, self->path);
    } else if (g_str_equal(action, "card.forget")) {
        studio_forget_painting(self->studio, self->path);
    } else {
        post_task(self, TRASH, self->path, NULL);
    }
}

static const StudioMenuItem menu_items[] = {
    {"card.rescue", N_("Rescue What Can Be Read")},
    {"card.rename", N_("Rename…")},
    {"card.duplicate", N_("Duplicate")},
    {"card.share", N_("Share a Copy…")},
    {"card.timelapse", N_("Export Time-Lapse…")},
    {"card.forget", N_("Remove from the Gallery")},
    {"card.trash", N_("Move to the Trash")},
    {0},
};

/* It shows only what can be done with the painting. */
static GMenuModel *make_menu(void)
{
    GMenu *menu = g_menu_new();
    for (const StudioMenuItem *each = menu_items; each->action; each++) {
        g_autoptr(GMenuItem) item = g_menu_item_new(_(each->title), each->action);
        g_menu_item_set_attribute(item, "hidden-when", "s", "action-disabled");
        g_menu_append_item(menu, item);
    }
    return G_MENU_MODEL(menu);
}

static void pop_up_menu(GtkWidget *card, double x, double y)
{
    g_autoptr(GMenuModel) menu = make_menu();
    studio_pop_up_menu(card, menu, x, y);
}

static void open_painting(StudioCard *self)
{
    studio_open_painting(self->studio, self->path);
}

void studio_card_show(GtkWidget *card, const char *path)
{
    StudioCard *self = STUDIO_CARD(card);
    g_free(self->path);
    self->path = g_strdup(path);
    g_autofree char *title = studio_file_title(path);
    gtk_label_set_text(GTK_LABEL(self->title), title);
    gtk_label_set_text(GTK_LABEL(self->details), "");
    gtk_accessible_update_property(GTK_ACCESSIBLE(self->button), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                   title, -1);
    studio_fitted_picture_set(self->picture, NULL);
    gtk_widget_set_visible(self->warning, FALSE);
    g_autofree char *where = g_filename_display_name(path);
    gtk_widget_set_tooltip_text(self->button, studio_is_kept_elsewhere(path) ? where : title);
    offer(self, "card.forget", studio_is_kept_elsewhere(path));
    post_task(self, SUMMARIZE, path, NULL);
}

static void finalize(GObject *object)
{
    g_free(STUDIO_CARD(object)->path);
    g_free(STUDIO_CARD(object)->being_renamed);
    G_OBJECT_CLASS(studio_card_parent_class)->finalize(object);
}

static void studio_card_class_init(StudioCardClass *class)
{
    G_OBJECT_CLASS(class)->finalize = finalize;
    studio_install_items(class, menu_items, menu_chosen);
}

static void studio_card_init(StudioCard *self)
{
    g_object_set(self, "orientation", GTK_ORIENTATION_VERTICAL, "halign", GTK_ALIGN_CENTER, NULL);
    gtk_widget_add_css_class(GTK_WIDGET(self), "gallery-card");
    self->picture = studio_fitted_picture_new(PICTURE_WIDTH, PICTURE_HEIGHT);
    GtkOverlay *frame = g_object_new(GTK_TYPE_OVERLAY, "child", self->picture, NULL);
    self->warning = studio_icon("warning");
    gtk_image_set_pixel_size(GTK_IMAGE(self->warning), 48);
    gtk_widget_add_css_class(self->warning, "dim-label");
    gtk_overlay_add_overlay(frame, self->warning);
    self->button =
        studio_add(self, g_object_new(GTK_TYPE_BUTTON, "child", frame, "has-frame", FALSE, NULL));
    studio_watch(self->button, "clicked", open_painting, self);
    studio_on_menu_request(GTK_WIDGET(self), G_CALLBACK(pop_up_menu));

    GtkWidget *caption = studio_add(self, studio_row(0));
    gtk_widget_add_css_class(caption, "caption-row");
    GtkWidget *words = studio_add(caption, studio_wide(studio_column(0)));
    self->title = studio_add(words, studio_label(NULL, "heading"));
    g_object_set(self->title, "ellipsize", PANGO_ELLIPSIZE_END, "max-width-chars", 1, NULL);
    self->details = studio_add(words, studio_label(NULL, "quiet"));
    g_autoptr(GMenuModel) menu = make_menu();
    studio_add(caption, studio_menu_button("more", _("More"), menu));
}

GtkWidget *studio_card_new(Studio *studio)
{
    StudioCard *self = g_object_new(studio_card_get_type(), NULL);
    self->studio = studio;
    return GTK_WIDGET(self);
}
