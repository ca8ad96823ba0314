/* The controls that are pressed: buttons, toggles, swatches, menus and choices. */
#include "panels/control.h"
#include "panels/menu.h"
#include "widgets/swatch.h"

static GtkWidget *new_button(GType type)
{
    return g_object_new(type, "focus-on-click", FALSE, NULL);
}

/* An icon, a title, a key and a tick, of which each look shows some. */
static GtkWidget *make_content(StudioLook look)
{
    GtkWidget *content = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, look == STUDIO_MENU ? 12 : 6);
    gtk_widget_set_halign(content, look == STUDIO_MENU ? GTK_ALIGN_FILL : GTK_ALIGN_CENTER);
    studio_add(content, g_object_new(GTK_TYPE_IMAGE, "accessible-role",
                                     GTK_ACCESSIBLE_ROLE_PRESENTATION, NULL));
    gtk_widget_set_hexpand(studio_add(content, studio_label(NULL, NULL)), look == STUDIO_MENU);
    if (look == STUDIO_MENU) {
        studio_add(content, studio_label(NULL, "keys"));
        GtkWidget *tick = studio_add(content, gtk_image_new());
        studio_set_icon(tick, "check");
        gtk_widget_add_css_class(tick, "tick");
    }
    return content;
}

static void show_content(GtkWidget *button, GtkWidget *content, StudioLook look,
                         json_object *description)
{
    const char *icon = scu_json_get_text(description, "icon");
    const char *title = scu_json_get_text(description, "title");
    const char *keys = scu_json_get_text(description, "keys");
    const char *help = scu_json_get_text(description, "help");
    const char *role = scu_json_get_text(description, "role");
    bool has_icon = icon && *icon;
    bool has_title = !has_icon || look != STUDIO_BAR || scu_json_get_bool(description, "labeled");
    GtkWidget *image = gtk_widget_get_first_child(content);
    GtkWidget *label = gtk_widget_get_next_sibling(image);
    studio_set_icon(image, icon);
    gtk_widget_set_visible(image, has_icon || look == STUDIO_MENU);
    gtk_label_set_text(GTK_LABEL(label), title ? title : "");
    gtk_widget_set_visible(label, has_title);
    if (look == STUDIO_MENU)
        gtk_label_set_text(GTK_LABEL(gtk_widget_get_next_sibling(label)), keys ? keys : "");

    const char *tip = help ? help : has_title ? NULL : title;
    g_autofree char *tip_and_keys = tip && keys ? g_strdup_printf("%s (%s)", tip, keys) : NULL;
    gtk_widget_set_tooltip_text(button, tip_and_keys ? tip_and_keys : tip);
    studio_name(button, title);
    studio_set_style(button, "image-button", !has_title);
    studio_set_style(button, "text-button", has_title);
    studio_set_style(button, "flat", !role && look != STUDIO_ROW);
    studio_set_style(button, "suggested-action", g_strcmp0(role, "accept") == 0);
    studio_set_style(button, "destructive-action", g_strcmp0(role, "destructive") == 0);
}

/* --- Buttons and toggles --- */

static void clicked(GtkWidget *button)
{
    /* A number that has been typed counts without Enter. */
    GtkRoot *root = gtk_widget_get_root(button);
    if (GTK_IS_TEXT(gtk_root_get_focus(root)))
        gtk_root_set_focus(root, NULL);
    json_object *description = studio_control_description(button);
    /* A toggle shows what the studio says, which a press need not change. */
    if (GTK_IS_TOGGLE_BUTTON(button))
        gtk_toggle_button_set_active(GTK_TOGGLE_BUTTON(button),
                                     scu_json_get_bool(description, "value"));
    studio_control_send(button, NULL);
    /* A value is changed in place; anything else is the end of the menu, and of those round it. */
    if (json_object_object_get(description, "value") && !scu_json_get_bool(description, "action"))
        return;
    for (GtkWidget *outer = button; outer; outer = gtk_widget_get_parent(outer)) {
        if (GTK_IS_POPOVER(outer))
            gtk_popover_popdown(GTK_POPOVER(outer));
    }
}

static GtkWidget *make_pressable(GType type, GtkWidget *child)
{
    GtkWidget *button = new_button(type);
    gtk_button_set_child(GTK_BUTTON(button), child);
    g_signal_connect_after(button, "clicked", G_CALLBACK(clicked), NULL);
    return button;
}

static GtkWidget *make_button(G_GNUC_UNUSED StudioControl *control, StudioLook look)
{
    return make_pressable(GTK_TYPE_BUTTON, make_content(look));
}

static void show_button(GtkWidget *button, StudioLook look, json_object *description)
{
    show_content(button, gtk_button_get_child(GTK_BUTTON(button)), look, description);
    GtkRoot *root = gtk_widget_get_root(button);
    if (look == STUDIO_FOOTER && root && gtk_widget_has_css_class(button, "suggested-action"))
        gtk_window_set_default_widget(GTK_WINDOW(root), button);
}

static void switched(GtkWidget *toggle)
{
    studio_control_send(toggle, json_object_new_boolean(gtk_switch_get_active(GTK_SWITCH(toggle))));
}

static GtkWidget *make_toggle(G_GNUC_UNUSED StudioControl *control, StudioLook look)
{
    if (look != STUDIO_ROW)
        return make_pressable(GTK_TYPE_TOGGLE_BUTTON, make_content(look));
    GtkWidget *toggle = new_button(GTK_TYPE_SWITCH);
    g_signal_connect(toggle, "notify::active", G_CALLBACK(switched), NULL);
    return toggle;
}

static void show_toggle(GtkWidget *toggle, StudioLook look, json_object *description)
{
    g_object_set(toggle, "active", scu_json_get_bool(description, "value"), NULL);
    if (look != STUDIO_ROW)
        show_button(toggle, look, description);
}

static GtkWidget *make_swatch(G_GNUC_UNUSED StudioControl *control, G_GNUC_UNUSED StudioLook look)
{
    GtkWidget *swatch = studio_swatch_new();
    g_object_set(swatch, "halign", GTK_ALIGN_CENTER, "valign", GTK_ALIGN_CENTER, NULL);
    GtkWidget *button = make_pressable(GTK_TYPE_BUTTON, swatch);
    gtk_widget_set_css_classes(button, (const char *[]){"flat", "color-button", NULL});
    return button;
}

static void show_swatch(GtkWidget *button, G_GNUC_UNUSED StudioLook look, json_object *description)
{
    const char *help = scu_json_get_text(description, "help");
    studio_swatch_set(gtk_button_get_child(GTK_BUTTON(button)),
                      json_object_object_get(description, "value"));
    gtk_widget_set_tooltip_text(button, help ? help : scu_json_get_text(description, "title"));
}

const StudioControlKind studio_button_kind = {"button", make_button, show_button, true};
const StudioControlKind studio_toggle_kind = {"toggle", make_toggle, show_toggle};
const StudioControlKind studio_swatch_kind = {"swatch", make_swatch, show_swatch};

/* --- Menus --- */

static void fill_menu(GtkMenuButton *button, void *control)
{
    if (!gtk_menu_button_get_popover(button))
        gtk_menu_button_set_popover(button, studio_menu_new(gtk_widget_get_name(control)));
}

static GtkWidget *make_menu(StudioControl *control, StudioLook look)
{
    GtkWidget *button = new_button(GTK_TYPE_MENU_BUTTON);
    const char *place = scu_json_get_text(studio_panel_description(GTK_WIDGET(control)), "place");
    bool is_low = g_strcmp0(place, "tool") == 0 || g_strcmp0(place, "bottom") == 0;
    g_object_set(button, "child", make_content(look), "direction",
                 look == STUDIO_MENU ? GTK_ARROW_RIGHT
                 : is_low            ? GTK_ARROW_UP
                                     : GTK_ARROW_DOWN,
                 NULL);
    gtk_menu_button_set_create_popup_func(GTK_MENU_BUTTON(button), fill_menu, control, NULL);
    if (look == STUDIO_MENU) {
        GtkWidget *content = gtk_menu_button_get_child(GTK_MENU_BUTTON(button));
        gtk_widget_set_halign(gtk_widget_get_parent(content), GTK_ALIGN_FILL);
        studio_set_icon(gtk_widget_get_last_child(content), "collapsed");
    }
    return button;
}

/* The tooltip goes on the inner button, or the menu would have it too. */
static void show_menu(GtkWidget *button, StudioLook look, json_object *description)
{
    show_content(gtk_widget_get_first_child(button),
                 gtk_menu_button_get_child(GTK_MENU_BUTTON(button)), look, description);
}

const StudioControlKind studio_menu_kind = {"menu", make_menu, show_menu, true};

/* --- Choices --- */

static void choice_clicked(GtkWidget *button)
{
    int index = 0;
    for (GtkWidget *before = button; (before = gtk_widget_get_prev_sibling(before));)
        index++;
    gtk_toggle_button_set_active(GTK_TOGGLE_BUTTON(button),
                                 index ==
                                     scu_json_get_int(studio_control_description(button), "value"));
    studio_control_send(button, json_object_new_int(index));
}

static GtkWidget *make_choice(G_GNUC_UNUSED StudioControl *control, G_GNUC_UNUSED StudioLook look)
{
    return g_object_new(GTK_TYPE_BOX, "accessible-role", GTK_ACCESSIBLE_ROLE_RADIO_GROUP,
                        "css-classes", (const char *[]){"choice", NULL}, "hexpand", FALSE, NULL);
}

static void show_choice(GtkWidget *box, G_GNUC_UNUSED StudioLook look, json_object *description)
{
    json_object *choices = json_object_object_get(description, "choices");
    GtkWidget *button = gtk_widget_get_first_child(box);
    for (int i = 0; button || i < scu_json_length(choices); i++) {
        if (!button) {
            button = studio_add(box, new_button(GTK_TYPE_TOGGLE_BUTTON));
            g_object_set(button, "child", make_content(STUDIO_BAR), "hexpand", TRUE, NULL);
            g_signal_connect_after(button, "clicked", G_CALLBACK(choice_clicked), NULL);
        }
        gtk_widget_set_visible(button, i < scu_json_length(choices));
        if (i < scu_json_length(choices))
            show_button(button, STUDIO_BAR, json_object_array_get_idx(choices, i));
        gtk_toggle_button_set_active(GTK_TOGGLE_BUTTON(button),
                                     i == scu_json_get_int(description, "value"));
        button = gtk_widget_get_next_sibling(button);
    }
}

static void dropped_down(GtkWidget *drop_down)
{
    studio_control_send(
        drop_down, json_object_new_int((int)gtk_drop_down_get_selected(GTK_DROP_DOWN(drop_down))));
}

static GtkWidget *make_drop_down(G_GNUC_UNUSED StudioControl *control,
                                 G_GNUC_UNUSED StudioLook look)
{
    GtkWidget *drop_down = gtk_drop_down_new(G_LIST_MODEL(gtk_string_list_new(NULL)), NULL);
    gtk_widget_set_focus_on_click(gtk_widget_get_first_child(drop_down), FALSE);
    g_signal_connect(drop_down, "notify::selected", G_CALLBACK(dropped_down), NULL);
    return drop_down;
}

/* Or each choice would move all else in its bar. */
static void fit_widest_title(GtkWidget *drop_down, const char *const *titles)
{
    const int arrow_and_padding = 50;
    g_autoptr(PangoLayout) layout = gtk_widget_create_pango_layout(drop_down, NULL);
    int widest = 0;
    for (int width = 0; *titles; titles++) {
        pango_layout_set_text(layout, *titles, -1);
        pango_layout_get_pixel_size(layout, &width, NULL);
        widest = MAX(widest, width);
    }
    gtk_widget_set_size_request(drop_down, widest + arrow_and_padding, -1);
}

static void show_drop_down(GtkWidget *drop_down, StudioLook look, json_object *description)
{
    json_object *choices = json_object_object_get(description, "choices");
    GtkStringList *list = GTK_STRING_LIST(gtk_drop_down_get_model(GTK_DROP_DOWN(drop_down)));
    guint count = scu_json_length(choices), before = g_list_model_get_n_items(G_LIST_MODEL(list));
    g_autofree const char **titles = g_new0(const char *, count + 1);
    bool same = count == before;
    for (guint i = 0; i < count; i++) {
        titles[i] = scu_json_get_text(json_object_array_get_idx(choices, i), "title");
        same = same && g_str_equal(titles[i], gtk_string_list_get_string(list, i));
    }
    if (!same)
        gtk_string_list_splice(list, 0, before, titles);
    if (!same && look == STUDIO_BAR)
        fit_widest_title(drop_down, titles);
    gtk_drop_down_set_selected(GTK_DROP_DOWN(drop_down), scu_json_get_int(description, "value"));
    if (look == STUDIO_BAR)
        gtk_widget_set_tooltip_text(gtk_widget_get_first_child(drop_down),
                                    scu_json_get_text(description, "title"));
}

const StudioControlKind studio_choice_kind = {"choice", make_choice, show_choice};
const StudioControlKind studio_drop_down_kind = {"drop-down", make_drop_down, show_drop_down};
