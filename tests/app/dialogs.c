#include "app/dialogs.h"

#include "files/names.h"
#include "support/test.h"
#include "widgets/dialogs.h"

#include <scumble/store.h>

GtkWidget *form_control(const char *title)
{
    GtkWidget *row = gtk_widget_get_ancestor(rig_find(title), ADW_TYPE_ACTION_ROW);
    const char *const types[] = {"GtkDropDown", "GtkSpinButton", "GtkSwitch"};
    GtkWidget *control = NULL;
    for (size_t i = 0; !control && i < G_N_ELEMENTS(types); i++)
        control = rig_find_type(row, types[i]);
    g_assert_nonnull(control);
    return control;
}

void form_choose(const char *title, const char *option)
{
    GtkDropDown *drop_down = GTK_DROP_DOWN(form_control(title));
    GtkStringList *options = GTK_STRING_LIST(gtk_drop_down_get_model(drop_down));
    guint index = 0;
    while (!g_str_has_prefix(gtk_string_list_get_string(options, index), option))
        index++;
    gtk_drop_down_set_selected(drop_down, index);
}

void press(Rig *rig, const char *label)
{
    g_signal_emit_by_name(gtk_widget_get_ancestor(rig_find(label), GTK_TYPE_BUTTON), "clicked");
    rig_settle(rig);
}

static void *window_of_type(GType type)
{
    GListModel *windows = gtk_window_get_toplevels();
    for (guint i = 0; i < g_list_model_get_n_items(windows); i++) {
        g_autoptr(GtkWidget) window = g_list_model_get_item(windows, i);
        if (G_TYPE_CHECK_INSTANCE_TYPE(window, type) && gtk_widget_get_mapped(window))
            return window;
    }
    return NULL;
}

void give_name(Rig *rig, const char *name)
{
    RIG_WAIT_FOR(window_of_type(ADW_TYPE_MESSAGE_DIALOG));
    GtkWidget *entry = adw_message_dialog_get_extra_child(window_of_type(ADW_TYPE_MESSAGE_DIALOG));
    gtk_editable_set_text(GTK_EDITABLE(entry), name);
    press(rig, "OK");
}

/* The linker puts this in the place of studio_ask_to_save(), as GTK's file chooser leaks. */
__typeof__(studio_ask_to_save) wait_for_file __asm__("__wrap_studio_ask_to_save");

static struct {
    StudioAnswerFunc answer;
    void *owner;
} question;

void wait_for_file(G_GNUC_UNUSED Studio *studio, G_GNUC_UNUSED const char *title,
                   G_GNUC_UNUSED const char *name, GtkFileFilter *filter, StudioAnswerFunc answer,
                   void *owner)
{
    g_clear_object(&filter);
    question.answer = answer;
    question.owner = owner;
}

void give_file(Rig *rig, const char *path)
{
    g_assert_nonnull(question.owner);
    question.answer(g_steal_pointer(&question.owner), path);
    rig_settle(rig);
}

static GtkDropTarget *drop_target_of(GtkWidget *widget)
{
    g_autoptr(GListModel) controllers = gtk_widget_observe_controllers(widget);
    for (guint i = 0; i < g_list_model_get_n_items(controllers); i++) {
        g_autoptr(GObject) controller = g_list_model_get_item(controllers, i);
        if (GTK_IS_DROP_TARGET(controller))
            return GTK_DROP_TARGET(controller);
    }
    return drop_target_of(gtk_widget_get_parent(widget));
}

void drop_files(Rig *rig, GtkWidget *widget, const char *const *paths)
{
    g_autoslist(GFile) files = NULL;
    for (; *paths; paths++)
        files = g_slist_append(files, g_file_new_for_path(*paths));
    g_auto(GValue) value = G_VALUE_INIT;
    g_value_take_boxed(g_value_init(&value, GDK_TYPE_FILE_LIST),
                       gdk_file_list_new_from_list(files));
    gboolean taken = FALSE;
    g_signal_emit_by_name(drop_target_of(widget), "drop", &value, 1.0, 1.0, &taken);
    g_assert_true(taken);
    rig_settle(rig);
}

void expect_told(Rig *rig, const char *words)
{
    g_autofree char *told = rig_take_problem(rig);
    if (!told || !strstr(told, words))
        g_error("The painter should be told \"%s\", but was told: %s", words, told);
}

char *in_gallery(const char *title)
{
    g_autofree char *folder = studio_data_folder("gallery");
    g_assert_no_errno(g_mkdir_with_parents(folder, 0700));
    return g_strconcat(folder, "/", title, SCU_FILE_EXTENSION, NULL);
}

char *make_picture(const char *name, const char *color)
{
    char *path = test_path(name);
    g_autoptr(ScuSession) session = test_session(60, 40);
    test_run(session, "{'op': 'layer.fill', 'color': '%s'}", color);
    test_run(session, "{'op': '%s', 'path': '%s'}",
             studio_has_extension(path, SCU_FILE_EXTENSION) ? "save" : "export", path);
    return path;
}

ScuSession *open_file(const char *path)
{
    ScuSession *session = scu_session_new();
    test_run(session, "{'op': 'open', 'path': '%s'}", path);
    return session;
}
