/* The controls that hold words, and those that only show something. */
#include "panels/control.h"

#include <pango/pangofc-fontmap.h>

static void entry_changed(GtkWidget *entry)
{
    studio_control_send(entry, json_object_new_string(gtk_editable_get_text(GTK_EDITABLE(entry))));
}

static void entry_activated(GtkWidget *entry)
{
    studio_panel_send(entry, "enter", NULL);
}

static GtkWidget *make_entry(G_GNUC_UNUSED StudioControl *control, StudioLook look)
{
    GtkWidget *entry = g_object_new(GTK_TYPE_ENTRY, "activates-default", TRUE, NULL);
    if (look == STUDIO_ROW)
        gtk_editable_set_width_chars(GTK_EDITABLE(entry), 24);
    g_signal_connect(entry, "changed", G_CALLBACK(entry_changed), NULL);
    g_signal_connect(entry, "activate", G_CALLBACK(entry_activated), NULL);
    return entry;
}

static void show_entry(GtkWidget *entry, StudioLook look, json_object *description)
{
    const char *text = scu_json_get_text(description, "value");
    if (!g_str_equal(text, gtk_editable_get_text(GTK_EDITABLE(entry))))
        gtk_editable_set_text(GTK_EDITABLE(entry), text);
    if (look != STUDIO_ROW)
        gtk_entry_set_placeholder_text(GTK_ENTRY(entry), scu_json_get_text(description, "title"));
}

/* A font's button shows its name as it is, also if it is missing, which GtkFontButton does not. */

static void font_chosen(GtkWidget *button, int response, GtkFontChooser *chooser)
{
    g_autoptr(PangoFontDescription) font = gtk_font_chooser_get_font_desc(chooser);
    if (font && response == GTK_RESPONSE_OK) {
        pango_font_description_unset_fields(font, PANGO_FONT_MASK_SIZE);
        g_autofree char *name = pango_font_description_to_string(font);
        /* Pango puts a comma after a family that ends like a style. */
        studio_control_send(button, json_object_new_string_len(
                                        name, (int)strlen(name) - g_str_has_suffix(name, ",")));
    }
    gtk_window_destroy(GTK_WINDOW(chooser));
}

/* GTK's own fonts lack those that have been imported. */
static void offer_imported_fonts(GtkFontChooser *chooser, json_object *panel)
{
    if (scu_json_length(json_object_object_get(panel, "fonts")) == 0)
        return;
    FcConfig *config = FcInitLoadConfigAndFonts();
    FcConfigAppFontAddDir(config, (const FcChar8 *)scu_json_get_text(panel, "fontFolder"));
    g_autoptr(PangoFontMap) map = pango_cairo_font_map_new();
    pango_fc_font_map_set_config(PANGO_FC_FONT_MAP(map), config);
    FcConfigDestroy(config);
    gtk_font_chooser_set_font_map(chooser, map);
}

static void choose_font(GtkWidget *button)
{
    GtkWidget *dialog = gtk_font_chooser_dialog_new(gtk_widget_get_tooltip_text(button),
                                                    GTK_WINDOW(gtk_widget_get_root(button)));
    GtkLabel *name = GTK_LABEL(gtk_button_get_child(GTK_BUTTON(button)));
    g_autofree char *font = g_strconcat(gtk_label_get_text(name), " 14", NULL);
    offer_imported_fonts(GTK_FONT_CHOOSER(dialog), studio_panel_description(button));
    g_object_set(dialog, "modal", TRUE, "destroy-with-parent", TRUE, "level",
                 GTK_FONT_CHOOSER_LEVEL_STYLE, "font", font, NULL);
    studio_watch(dialog, "response", font_chosen, button);
    studio_watch(button, "destroy", gtk_window_destroy, dialog);
    gtk_window_present(GTK_WINDOW(dialog));
}

static GtkWidget *make_font(G_GNUC_UNUSED StudioControl *control, G_GNUC_UNUSED StudioLook look)
{
    GtkWidget *name = g_object_new(GTK_TYPE_LABEL, "ellipsize", PANGO_ELLIPSIZE_END, "width-chars",
                                   16, "max-width-chars", 16, NULL);
    GtkWidget *button = g_object_new(GTK_TYPE_BUTTON, "child", name, NULL);
    g_signal_connect(button, "clicked", G_CALLBACK(choose_font), NULL);
    return button;
}

static void show_font(GtkWidget *button, G_GNUC_UNUSED StudioLook look, json_object *description)
{
    gtk_label_set_text(GTK_LABEL(gtk_button_get_child(GTK_BUTTON(button))),
                       scu_json_get_text(description, "value"));
    gtk_widget_set_tooltip_text(button, scu_json_get_text(description, "title"));
}

static GtkWidget *make_label(StudioControl *control, StudioLook look)
{
    GtkWidget *label = studio_label(NULL, "words");
    g_object_set(label, "wrap", TRUE, "wrap-mode", PANGO_WRAP_WORD_CHAR, "max-width-chars",
                 look == STUDIO_MENU ? 32 : 60, NULL);
    const char *place = scu_json_get_text(studio_panel_description(GTK_WIDGET(control)), "place");
    gtk_widget_set_hexpand(label, g_strcmp0(place, "banner") == 0);
    return label;
}

static void show_label(GtkWidget *label, G_GNUC_UNUSED StudioLook look, json_object *description)
{
    const char *text = scu_json_get_text(description, "value");
    text = text ? text : scu_json_get_text(description, "title");
    text = text ? text : "";
    /* Or it would wrap as narrowly as it could. */
    gtk_label_set_width_chars(GTK_LABEL(label), g_utf8_strlen(text, -1) > 40 ? 28 : -1);
    gtk_label_set_wrap(GTK_LABEL(label), g_utf8_strlen(text, -1) > 40);
    gtk_label_set_text(GTK_LABEL(label), text);
}

static GtkWidget *make_progress(G_GNUC_UNUSED StudioControl *control, G_GNUC_UNUSED StudioLook look)
{
    return gtk_progress_bar_new();
}

static void show_progress(GtkWidget *bar, G_GNUC_UNUSED StudioLook look, json_object *description)
{
    gtk_progress_bar_set_fraction(GTK_PROGRESS_BAR(bar), scu_json_get_number(description, "value"));
}

static GtkWidget *make_separator(G_GNUC_UNUSED StudioControl *control, StudioLook look)
{
    return gtk_separator_new(look == STUDIO_BAR ? GTK_ORIENTATION_VERTICAL
                                                : GTK_ORIENTATION_HORIZONTAL);
}

const StudioControlKind studio_text_kind = {"text", make_entry, show_entry};
const StudioControlKind studio_font_kind = {"font", make_font, show_font};
const StudioControlKind studio_label_kind = {"label", make_label, show_label, true};
const StudioControlKind studio_progress_kind = {"progress", make_progress, show_progress};
const StudioControlKind studio_separator_kind = {"separator", make_separator, NULL, true};
