#include "shell/menu-panel.h"

#include "widgets/choice.h"
#include "widgets/controls.h"

/* In these lists, "" draws a line. */
#define ACTIONS(...) ((const char *const[]){__VA_ARGS__, NULL})

static const StudioOption tabs[] = {{N_("Add")}, {N_("Canvas")}, {N_("Share")}, {N_("Setup")}, {0}};

static const char *const *const pages[] = {
    ACTIONS("insert-image", "insert-layers", "text", "fill", "gradient", "", "cut", "copy",
            "copy-all", "paste"),
    ACTIONS("crop", "resize", "flip-horizontal", "flip-vertical", "rotate-canvas", "", "guides",
            "symmetry", "", "animation", "reference", "history", "", "mirror", "fit",
            "actual-size"),
    ACTIONS("export", "export-layers", "export-animation", "export-timelapse", "", "share",
            "save-elsewhere"),
    ACTIONS("sidebar-on-right", "brush-cursor", "finger-paints", "hide-interface", "fullscreen", "",
            "preferences", "shortcuts", "about"),
};

static const char *const *const adjustments =
    ACTIONS("adjust-hsb", "adjust-balance", "adjust-curves", "adjust-gradient-map", "invert", "",
            "blur", "motion-blur", "sharpen", "noise", "", "liquify", "clone");

static void close_menus(Studio *studio)
{
    studio_show_panel(studio, "actions", false);
    studio_show_panel(studio, "adjustments", false);
}

static GtkWidget *action_row(Studio *studio, const StudioAction *action)
{
    GtkWidget *content = studio_row(12);
    studio_add(content, studio_icon(action->icon));
    studio_add(content, studio_wide(studio_label(_(action->title), NULL)));
    g_autofree char *keys = studio_action_key_label(studio, action);
    studio_add(content, studio_label(keys, "keys"));

    GtkWidget *row = studio_action_button(studio, action->name);
    gtk_button_set_child(GTK_BUTTON(row), content);
    gtk_widget_set_has_tooltip(row, FALSE);
    gtk_widget_add_css_class(row, "menu-row");
    if (!action->setting)
        studio_watch(row, "clicked", close_menus, studio);
    if (action->setting || action->panel || action->checked)
        gtk_widget_add_css_class(studio_add(content, studio_icon("check")), "tick");
    return row;
}

static GtkWidget *action_list(Studio *studio, const char *const *names)
{
    GtkWidget *list = studio_column(0);
    for (; *names; names++)
        studio_add(list, **names ? action_row(studio, studio_action_find(*names))
                                 : gtk_separator_new(GTK_ORIENTATION_HORIZONTAL));
    return list;
}

static GtkWidget *new_panel(const char *title)
{
    GtkWidget *panel = studio_column(0);
    studio_make_panel(panel, title);
    gtk_widget_add_css_class(panel, "menu-panel");
    return panel;
}

static void show_page(GtkWidget *choice, Studio *studio)
{
    gtk_scrolled_window_set_child(GTK_SCROLLED_WINDOW(gtk_widget_get_next_sibling(choice)),
                                  action_list(studio, pages[studio_choice_index(choice)]));
}

GtkWidget *studio_actions_panel_new(Studio *studio)
{
    GtkWidget *panel = new_panel(_("Actions"));
    GtkWidget *choice = studio_add(panel, studio_choice_new(tabs, 0));
    studio_add(panel, studio_scroller(NULL));
    g_signal_connect(choice, "changed", G_CALLBACK(show_page), studio);
    show_page(choice, studio);
    return panel;
}

GtkWidget *studio_adjustments_panel_new(Studio *studio)
{
    GtkWidget *panel = new_panel(_("Adjustments"));
    studio_add(panel, studio_scroller(action_list(studio, adjustments)));
    return panel;
}
