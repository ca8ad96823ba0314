#include "files/save-warning.h"

#include "widgets/controls.h"

static void show_reason(GtkWidget *label, const char *reason)
{
    gtk_widget_set_visible(gtk_widget_get_parent(label), reason != NULL);
    if (!reason)
        return;
    g_autofree char *text =
        g_strdup_printf(_("Your latest changes are not saved, but are kept in memory. %s"), reason);
    gtk_label_set_text(GTK_LABEL(label), text);
}

GtkWidget *studio_save_warning_new(Studio *studio)
{
    GtkWidget *bar =
        g_object_new(GTK_TYPE_BOX, "spacing", 10, "visible", FALSE, "halign", GTK_ALIGN_CENTER,
                     "valign", GTK_ALIGN_START, "accessible-role", GTK_ACCESSIBLE_ROLE_ALERT, NULL);
    gtk_widget_add_css_class(bar, "card-panel");
    gtk_widget_add_css_class(bar, "save-warning");
    studio_add(bar, studio_icon("warning"));
    GtkWidget *label = studio_add(bar, studio_label(NULL, NULL));
    g_object_set(label, "wrap", TRUE, "wrap-mode", PANGO_WRAP_WORD_CHAR, "max-width-chars", 56,
                 NULL);
    g_object_set(studio_add(bar, studio_text_button(_("Try Again"))), "action-name", "studio.save",
                 NULL);
    g_object_set(studio_add(bar, studio_text_button(_("Save Elsewhere…"))), "action-name",
                 "studio.save-elsewhere", NULL);
    studio_watch(studio, "save-problem", show_reason, label);
    return bar;
}
