#include "gallery/new-canvas-form.h"

#include "files/paintings.h"
#include "widgets/controls.h"
#include "widgets/form.h"

static const struct {
    const char *title;
    int width, height, dpi;
} presets[] = {
    {N_("Landscape"), 3000, 2000, 300},
    {N_("Square"), 2048, 2048, 300},
    {N_("Large Square"), 4096, 4096, 300},
    {N_("Full HD"), 1920, 1080, 96},
    {N_("4K"), 3840, 2160, 96},
    {N_("A4"), 2480, 3508, 300},
    {N_("US Letter"), 2550, 3300, 300},
    {N_("Comic Page"), 3975, 6150, 600},
};

static const char *const profiles[] = {"srgb", "display-p3"};

typedef struct {
    Studio *studio;
    GtkSpinButton *width, *height, *dpi;
    GtkWidget *profile, *transparent;
} Form;

static void accept(GObject *window)
{
    Form *form = g_object_get_data(window, "form");
    int width = gtk_spin_button_get_value_as_int(form->width);
    int height = gtk_spin_button_get_value_as_int(form->height);
    int dpi = gtk_spin_button_get_value_as_int(form->dpi);
    studio_settings_keep(form->studio->settings, "new-canvas",
                         studio_json("[%d, %d, %d]", width, height, dpi));
    studio_new_painting(
        form->studio,
        studio_json("{'op': 'new', 'width': %d, 'height': %d, 'dpi': %d, 'profile': %s, "
                    "'background': %s}",
                    width, height, dpi,
                    profiles[gtk_drop_down_get_selected(GTK_DROP_DOWN(form->profile))],
                    gtk_switch_get_active(GTK_SWITCH(form->transparent)) ? NULL : "#ffffff"));
}

static void preset_chosen(Form *form, GObject *button)
{
    int index = GPOINTER_TO_INT(g_object_get_data(button, "preset"));
    gtk_spin_button_set_value(form->width, presets[index].width);
    gtk_spin_button_set_value(form->height, presets[index].height);
    gtk_spin_button_set_value(form->dpi, presets[index].dpi);
}

static void swap_sides(Form *form)
{
    double width = gtk_spin_button_get_value(form->width);
    gtk_spin_button_set_value(form->width, gtk_spin_button_get_value(form->height));
    gtk_spin_button_set_value(form->height, width);
}

static void show_printed_size(Form *form)
{
    const double centimetres_an_inch = 2.54;
    double dpi = gtk_spin_button_get_value(form->dpi);
    double width = gtk_spin_button_get_value(form->width) / dpi;
    double height = gtk_spin_button_get_value(form->height) / dpi;
    g_autofree char *size =
        g_strdup_printf(_("%.1f × %.1f cm, %.1f × %.1f in"), width * centimetres_an_inch,
                        height * centimetres_an_inch, width, height);
    g_object_set(gtk_widget_get_ancestor(GTK_WIDGET(form->dpi), ADW_TYPE_ACTION_ROW), "subtitle",
                 size, NULL);
}

static GtkWidget *preset_button(Form *form, int index)
{
    const double longer_side = 40;
    int width = presets[index].width, height = presets[index].height;
    double scale = longer_side / MAX(width, height);
    GtkWidget *content = studio_column(2);
    GtkWidget *sheet = studio_add(
        content, g_object_new(ADW_TYPE_BIN, "width-request", (int)(width * scale), "height-request",
                              (int)(height * scale), "halign", GTK_ALIGN_CENTER, "valign",
                              GTK_ALIGN_CENTER, "vexpand", TRUE, NULL));
    gtk_widget_add_css_class(sheet, "sheet");
    g_autofree char *size = g_strdup_printf("%d × %d", width, height);
    studio_add(content, gtk_label_new(_(presets[index].title)));
    gtk_widget_add_css_class(studio_add(content, gtk_label_new(size)), "quiet");

    GtkWidget *button = g_object_new(GTK_TYPE_BUTTON, "child", content, "has-frame", FALSE, NULL);
    g_object_set_data(G_OBJECT(button), "preset", GINT_TO_POINTER(index));
    g_signal_connect_swapped(button, "clicked", G_CALLBACK(preset_chosen), form);
    return button;
}

static GtkWidget *preset_grid(Form *form)
{
    enum { COLUMNS = 4 };
    GtkGrid *grid = g_object_new(GTK_TYPE_GRID, "column-homogeneous", TRUE, "row-homogeneous", TRUE,
                                 "vexpand", FALSE, NULL);
    gtk_widget_add_css_class(GTK_WIDGET(grid), "presets");
    for (int i = 0; i < (int)G_N_ELEMENTS(presets); i++)
        gtk_grid_attach(grid, preset_button(form, i), i % COLUMNS, i / COLUMNS, 1, 1);
    return GTK_WIDGET(grid);
}

void studio_ask_for_new_canvas(Studio *studio)
{
    AdwPreferencesGroup *group = NULL;
    GtkWidget *window =
        studio_form_new(studio, _("New Canvas"), _("Create"), G_CALLBACK(accept), &group);
    Form *form = g_new0(Form, 1);
    g_object_set_data_full(G_OBJECT(window), "form", form, g_free);
    form->studio = studio;
    GtkWidget *content = adw_window_get_content(ADW_WINDOW(window));
    gtk_box_insert_child_after(GTK_BOX(content), preset_grid(form),
                               gtk_widget_get_first_child(content));

    double last[] = {presets[0].width, presets[0].height, presets[0].dpi};
    studio_json_read_numbers(studio_settings_recall(studio->settings, "new-canvas"), last, 3);
    form->width = GTK_SPIN_BUTTON(studio_form_number(group, _("Width"), 1, SCU_MAX_SIDE, last[0]));
    form->height =
        GTK_SPIN_BUTTON(studio_form_number(group, _("Height"), 1, SCU_MAX_SIDE, last[1]));
    form->dpi = GTK_SPIN_BUTTON(studio_form_number(group, _("Pixels an Inch"), 1, 9600, last[2]));
    form->profile = studio_form_choice(group, _("Colour Profile"),
                                       (const char *[]){N_("sRGB"), N_("Display P3"), NULL});
    form->transparent = studio_form_switch(group, _("Transparent Background"), false);

    GtkWidget *swap = studio_icon_button("swap", _("Swap Width and Height"));
    gtk_widget_set_valign(swap, GTK_ALIGN_CENTER);
    gtk_box_prepend(GTK_BOX(gtk_widget_get_parent(GTK_WIDGET(form->height))), swap);
    g_signal_connect_swapped(swap, "clicked", G_CALLBACK(swap_sides), form);
    GtkSpinButton *numbers[] = {form->width, form->height, form->dpi};
    for (size_t i = 0; i < G_N_ELEMENTS(numbers); i++)
        g_signal_connect_swapped(numbers[i], "value-changed", G_CALLBACK(show_printed_size), form);
    show_printed_size(form);
    gtk_window_present(GTK_WINDOW(window));
}
