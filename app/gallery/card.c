#include "gallery/card.h"

#include "files/exchange.h"
#include "files/names.h"
#include "files/paintings.h"
#include "gallery/listing.h"
#include "widgets/controls.h"
#include "widgets/dialogs.h"
#include "widgets/fitted-picture.h"

#include <scumble/store.h>

enum { PICTURE_WIDTH = 220, PICTURE_HEIGHT = 170 };

G_DECLARE_FINAL_TYPE(StudioCard, studio_card, STUDIO, CARD, GtkBox)

struct _StudioCard {
    GtkBox parent;
    Studio *studio;
    char *path;
    GtkWidget *button, *picture, *title, *details;
};

G_DEFINE_FINAL_TYPE(StudioCard, studio_card, GTK_TYPE_BOX)

typedef enum { SUMMARIZE, RENAME, DUPLICATE, TRASH } Errand;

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
    return task->errand == RENAME
               ? g_file_move(file, target, G_FILE_COPY_NONE, NULL, NULL, NULL, error)
               : g_file_copy(file, target, G_FILE_COPY_TARGET_DEFAULT_PERMS, NULL, NULL, NULL,
                             error);
}

static void show_summary(StudioCard *self, const ScuFileSummary *summary, const GError *error)
{
    gtk_widget_set_tooltip_text(self->button, error ? error->message : NULL);
    if (error) {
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

static void task_done(void *owner, void *data, const GError *error)
{
    StudioCard *self = owner;
    Task *task = data;
    if (task->errand == SUMMARIZE) {
        if (g_strcmp0(task->path, self->path) == 0)
            show_summary(self, task->summary, error);
        return;
    }
    if (!error && task->new_path)
        studio_note_painting(self->studio, task->new_path);
    if (!error && task->errand == TRASH) {
        g_autofree char *title = studio_file_title(task->path);
        studio_problem(self->studio, _("“%s” is in the trash"), title);
    }
    g_signal_emit_by_name(self, "files-changed");
}

/* Takes the new path. */
static void post_task(StudioCard *self, Errand errand, char *new_path)
{
    Task task = {errand, g_strdup(self->path), new_path,
                 2 * PICTURE_WIDTH * gtk_widget_get_scale_factor(GTK_WIDGET(self->studio->window))};
    studio_engine_post(self->studio->engine,
                       &(StudioJob){run_task, task_done, self, g_memdup2(&task, sizeof task),
                                    free_task, .aside = true, .silent = errand == SUMMARIZE});
}

static void rename_to(void *owner, const char *title)
{
    StudioCard *self = owner;
    g_autofree char *folder = g_path_get_dirname(self->path);
    g_autofree char *path = studio_path_for_title(folder, title, SCU_FILE_EXTENSION);
    if (g_str_equal(path, self->path))
        return;
    if (g_file_test(path, G_FILE_TEST_EXISTS))
        studio_problem(self->studio, _("There is already a painting named “%s”."), title);
    else
        post_task(self, RENAME, g_steal_pointer(&path));
}

static void share_to(void *owner, const char *chosen)
{
    studio_share(STUDIO_CARD(owner)->studio, STUDIO_CARD(owner)->path, chosen);
}

static void menu_chosen(GtkWidget *widget, const char *action, G_GNUC_UNUSED GVariant *parameter)
{
    StudioCard *self = STUDIO_CARD(widget);
    g_autofree char *title = studio_file_title(self->path);
    g_autofree char *name = g_filename_display_basename(self->path);
    g_autofree char *gallery = studio_data_folder("gallery");
    if (g_str_equal(action, "card.rename"))
        studio_ask_for_name(self->studio, _("Rename the Painting"), title, rename_to, self);
    else if (g_str_equal(action, "card.duplicate"))
        post_task(self, DUPLICATE, studio_unused_path(gallery, title, SCU_FILE_EXTENSION));
    else if (g_str_equal(action, "card.share"))
        studio_ask_to_save(self->studio, _("Share a Copy Without Its History"), name, NULL,
                           share_to, self);
    else
        post_task(self, TRASH, NULL);
}

static const StudioMenuItem menu_items[] = {
    {"card.rename", N_("Rename…")},
    {"card.duplicate", N_("Duplicate")},
    {"card.share", N_("Share a Copy…")},
    {"card.trash", N_("Move to the Trash")},
    {0},
};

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
    post_task(self, SUMMARIZE, NULL);
}

static void finalize(GObject *object)
{
    g_free(STUDIO_CARD(object)->path);
    G_OBJECT_CLASS(studio_card_parent_class)->finalize(object);
}

static void studio_card_class_init(StudioCardClass *class)
{
    G_OBJECT_CLASS(class)->finalize = finalize;
    studio_install_items(class, menu_items, menu_chosen);
    g_signal_new("files-changed", G_TYPE_FROM_CLASS(class), G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                 G_TYPE_NONE, 0);
}

static void studio_card_init(StudioCard *self)
{
    g_object_set(self, "orientation", GTK_ORIENTATION_VERTICAL, "halign", GTK_ALIGN_CENTER, NULL);
    gtk_widget_add_css_class(GTK_WIDGET(self), "gallery-card");
    self->picture = studio_fitted_picture_new(PICTURE_WIDTH, PICTURE_HEIGHT);
    self->button = studio_add(
        self, g_object_new(GTK_TYPE_BUTTON, "child", self->picture, "has-frame", FALSE, NULL));
    studio_watch(self->button, "clicked", open_painting, self);

    GtkWidget *caption = studio_add(self, studio_row(0));
    gtk_widget_add_css_class(caption, "caption-row");
    GtkWidget *words = studio_add(caption, studio_wide(studio_column(0)));
    self->title = studio_add(words, studio_label(NULL, "heading"));
    g_object_set(self->title, "ellipsize", PANGO_ELLIPSIZE_END, "max-width-chars", 1, NULL);
    self->details = studio_add(words, studio_label(NULL, "quiet"));
    g_autoptr(GMenuModel) menu = studio_item_menu(menu_items);
    studio_add(caption, studio_menu_button("more", _("More"), menu));
}

GtkWidget *studio_card_new(Studio *studio)
{
    StudioCard *self = g_object_new(studio_card_get_type(), NULL);
    self->studio = studio;
    return GTK_WIDGET(self);
}
