#include "shell/top-bar.h"

#include "color/color-button.h"
#include "widgets/controls.h"
#include "widgets/lists.h"

/* Runs ahead of the button's action: a tap on the brush that is in hand opens the library. */
static void brush_button_clicked(Studio *studio, GtkToggleButton *button)
{
    if (gtk_toggle_button_get_active(button))
        studio_activate(studio, "brushes");
}

/* A selection that is out of sight still holds the brush back, so its button shows it. */
static void mark_selection(GtkWidget *button, StudioEngine *engine)
{
    const ScuDocument *document = studio_engine_document(engine);
    studio_set_style(button, "marked", document && scu_document_has_selection(document));
}

static GtkWidget *start_buttons(Studio *studio)
{
    static const char *const names[] = {"gallery", "actions", "adjustments", "select", "transform"};
    GtkWidget *row = studio_row(4);
    studio_add(row, gtk_window_controls_new(GTK_PACK_START));
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++)
        studio_add(row, studio_action_button(studio, names[i]));
    GtkWidget *select = gtk_widget_get_prev_sibling(gtk_widget_get_last_child(row));
    studio_watch(studio->engine, "changed", mark_selection, select);
    return row;
}

static GtkWidget *end_buttons(Studio *studio)
{
    static const char *const brushes[] = {"paint", "smudge", "erase"};
    GtkWidget *row = studio_row(4);
    for (size_t i = 0; i < G_N_ELEMENTS(brushes); i++)
        studio_watch(studio_add(row, studio_action_button(studio, brushes[i])), "clicked",
                     brush_button_clicked, studio);
    studio_add(row, studio_action_button(studio, "layers"));
    studio_add(row, studio_color_button_new(studio));
    studio_add(row, gtk_window_controls_new(GTK_PACK_END));
    return row;
}

GtkWidget *studio_top_bar_new(Studio *studio)
{
    GtkWidget *title = studio_label(NULL, "painting-title");
    gtk_label_set_ellipsize(GTK_LABEL(title), PANGO_ELLIPSIZE_MIDDLE);
    g_object_bind_property(studio->window, "title", title, "label", G_BINDING_SYNC_CREATE);

    GtkWidget *bar = gtk_center_box_new();
    gtk_center_box_set_start_widget(GTK_CENTER_BOX(bar), start_buttons(studio));
    gtk_center_box_set_center_widget(GTK_CENTER_BOX(bar), title);
    gtk_center_box_set_end_widget(GTK_CENTER_BOX(bar), end_buttons(studio));
    gtk_widget_add_css_class(bar, "top-bar");
    return g_object_new(GTK_TYPE_WINDOW_HANDLE, "child", bar, NULL);
}
