#include "widgets/dialogs.h"

#include "widgets/controls.h"

#include <scumble/formats.h>
#include <scumble/store.h>

typedef struct {
    Studio *studio;
    StudioAnswerFunc answer;
    GWeakRef owner;
} Question;

static void free_question(void *data)
{
    Question *question = data;
    g_weak_ref_clear(&question->owner);
    g_free(question);
}

static Question *attach_question(void *dialog, Studio *studio, StudioAnswerFunc answer, void *owner)
{
    Question *question = g_memdup2(&(Question){studio, answer}, sizeof(Question));
    g_weak_ref_init(&question->owner, owner);
    g_object_set_data_full(dialog, "question", question, free_question);
    return question;
}

static void give_answer(Question *question, const char *answer)
{
    g_autoptr(GObject) owner = g_weak_ref_get(&question->owner);
    if (owner)
        question->answer(owner, answer);
}

GtkFileFilter *studio_file_filter(const char *name, const char *const *extensions)
{
    GtkFileFilter *filter = gtk_file_filter_new();
    gtk_file_filter_set_name(filter, name);
    for (; *extensions; extensions++)
        gtk_file_filter_add_suffix(filter, *extensions);
    return filter;
}

GtkFileFilter *studio_profile_filter(void)
{
    return studio_file_filter(_("ICC profiles"), (const char *[]){"icc", "icm", NULL});
}

GtkFileFilter *studio_picture_filter(void)
{
    GtkFileFilter *filter = studio_file_filter(_("Paintings and images"),
                                               (const char *[]){&SCU_FILE_EXTENSION[1], NULL});
    for (int i = 0; scu_format_info(i); i++) {
        const ScuFormatInfo *format = scu_format_info(i);
        for (const char *const *extension = format->extensions;
             *extension && format->abilities & SCU_FORMAT_READS; extension++)
            gtk_file_filter_add_suffix(filter, *extension);
    }
    return filter;
}

static void files_chosen(GtkFileChooser *dialog, int response, Question *question)
{
    g_autoptr(GListModel) files = gtk_file_chooser_get_files(dialog);
    for (guint i = 0; response == GTK_RESPONSE_ACCEPT && i < g_list_model_get_n_items(files); i++) {
        g_autoptr(GFile) file = g_list_model_get_item(files, i);
        const char *path = g_file_peek_path(file);
        if (!path) {
            studio_problem(question->studio, _("Only files on this computer can be used."));
            continue;
        }
        g_autofree char *folder = g_path_get_dirname(path);
        if (g_utf8_validate(folder, -1, NULL))
            studio_settings_keep(question->studio->settings, "folder",
                                 json_object_new_string(folder));
        give_answer(question, path);
    }
    g_object_unref(dialog);
}

static GtkFileChooser *new_chooser(Studio *studio, const char *title, GtkFileChooserAction action,
                                   GtkFileFilter *filter, StudioAnswerFunc answer, void *owner)
{
    GtkFileChooser *dialog =
        GTK_FILE_CHOOSER(gtk_file_chooser_native_new(title, studio->window, action, NULL, NULL));
    gtk_native_dialog_set_modal(GTK_NATIVE_DIALOG(dialog), TRUE);
    if (filter) {
        gtk_file_chooser_add_filter(dialog, filter);
        g_object_unref(filter);
    }
    const char *last = json_object_get_string(studio_settings_recall(studio->settings, "folder"));
    if (last && g_file_test(last, G_FILE_TEST_IS_DIR)) {
        g_autoptr(GFile) folder = g_file_new_for_path(last);
        gtk_file_chooser_set_current_folder(dialog, folder, NULL);
    }
    g_signal_connect(dialog, "response", G_CALLBACK(files_chosen),
                     attach_question(dialog, studio, answer, owner));
    return dialog;
}

void studio_ask_to_open(Studio *studio, const char *title, GtkFileFilter *filter, bool several,
                        StudioAnswerFunc answer, void *owner)
{
    GtkFileChooser *dialog =
        new_chooser(studio, title, GTK_FILE_CHOOSER_ACTION_OPEN, filter, answer, owner);
    gtk_file_chooser_set_select_multiple(dialog, several);
    gtk_native_dialog_show(GTK_NATIVE_DIALOG(dialog));
}

void studio_ask_to_save(Studio *studio, const char *title, const char *name, GtkFileFilter *filter,
                        StudioAnswerFunc answer, void *owner)
{
    GtkFileChooser *dialog =
        new_chooser(studio, title, GTK_FILE_CHOOSER_ACTION_SAVE, filter, answer, owner);
    gtk_file_chooser_set_current_name(dialog, name);
    gtk_native_dialog_show(GTK_NATIVE_DIALOG(dialog));
}

void studio_ask_for_folder(Studio *studio, const char *title, StudioAnswerFunc answer, void *owner)
{
    gtk_native_dialog_show(GTK_NATIVE_DIALOG(
        new_chooser(studio, title, GTK_FILE_CHOOSER_ACTION_SELECT_FOLDER, NULL, answer, owner)));
}

static void name_given(AdwMessageDialog *dialog, G_GNUC_UNUSED const char *response,
                       Question *question)
{
    g_autofree char *name =
        g_strdup(gtk_editable_get_text(GTK_EDITABLE(adw_message_dialog_get_extra_child(dialog))));
    if (*g_strstrip(name))
        give_answer(question, name);
}

void studio_ask_for_name(Studio *studio, const char *heading, const char *name,
                         StudioAnswerFunc answer, void *owner)
{
    AdwMessageDialog *dialog =
        ADW_MESSAGE_DIALOG(adw_message_dialog_new(studio->window, heading, NULL));
    GtkWidget *entry = g_object_new(GTK_TYPE_ENTRY, "text", name, "activates-default", TRUE, NULL);
    gtk_accessible_update_property(GTK_ACCESSIBLE(entry), GTK_ACCESSIBLE_PROPERTY_LABEL, _("Name"),
                                   -1);
    adw_message_dialog_set_extra_child(dialog, entry);
    adw_message_dialog_add_responses(dialog, "cancel", _("Cancel"), "ok", _("OK"), NULL);
    adw_message_dialog_set_response_appearance(dialog, "ok", ADW_RESPONSE_SUGGESTED);
    adw_message_dialog_set_default_response(dialog, "ok");
    g_signal_connect(dialog, "response::ok", G_CALLBACK(name_given),
                     attach_question(dialog, studio, answer, owner));
    gtk_window_present(GTK_WINDOW(dialog));
    gtk_widget_grab_focus(entry);
}

void studio_tell(Studio *studio, const char *heading, const char *body)
{
    AdwMessageDialog *dialog =
        ADW_MESSAGE_DIALOG(adw_message_dialog_new(studio->window, heading, NULL));
    GtkWidget *label = studio_label(body, NULL);
    gtk_label_set_wrap(GTK_LABEL(label), TRUE);
    gtk_label_set_max_width_chars(GTK_LABEL(label), 60);
    GtkWidget *scroller = studio_scroller(label);
    gtk_scrolled_window_set_max_content_height(GTK_SCROLLED_WINDOW(scroller), 360);
    adw_message_dialog_set_extra_child(dialog, scroller);
    adw_message_dialog_add_response(dialog, "close", _("Close"));
    gtk_window_present(GTK_WINDOW(dialog));
}

static gboolean files_dropped(GtkEventController *target, const GValue *value,
                              G_GNUC_UNUSED double x, G_GNUC_UNUSED double y, Question *question)
{
    g_autoptr(GSList) files = gdk_file_list_get_files(g_value_get_boxed(value));
    bool any = false;
    for (GSList *file = files; file; file = file->next) {
        if (g_file_peek_path(file->data)) {
            question->answer(gtk_event_controller_get_widget(target), g_file_peek_path(file->data));
            any = true;
        }
    }
    return any;
}

void studio_accept_files(GtkWidget *widget, StudioAnswerFunc answer)
{
    GtkDropTarget *target = gtk_drop_target_new(GDK_TYPE_FILE_LIST, GDK_ACTION_COPY);
    g_signal_connect(target, "drop", G_CALLBACK(files_dropped),
                     attach_question(target, NULL, answer, NULL));
    gtk_widget_add_controller(widget, GTK_EVENT_CONTROLLER(target));
}
