#include "layers/blend-button.h"

#include "widgets/controls.h"
#include "widgets/lists.h"

static const char *const titles[] = {
    [SCU_BLEND_NORMAL] = N_("Normal"),
    [SCU_BLEND_DISSOLVE] = N_("Dissolve"),
    [SCU_BLEND_DARKEN] = N_("Darken"),
    [SCU_BLEND_MULTIPLY] = N_("Multiply"),
    [SCU_BLEND_COLOR_BURN] = N_("Colour Burn"),
    [SCU_BLEND_LINEAR_BURN] = N_("Linear Burn"),
    [SCU_BLEND_DARKER_COLOR] = N_("Darker Colour"),
    [SCU_BLEND_LIGHTEN] = N_("Lighten"),
    [SCU_BLEND_SCREEN] = N_("Screen"),
    [SCU_BLEND_COLOR_DODGE] = N_("Colour Dodge"),
    [SCU_BLEND_ADD] = N_("Add"),
    [SCU_BLEND_LIGHTER_COLOR] = N_("Lighter Colour"),
    [SCU_BLEND_OVERLAY] = N_("Overlay"),
    [SCU_BLEND_SOFT_LIGHT] = N_("Soft Light"),
    [SCU_BLEND_HARD_LIGHT] = N_("Hard Light"),
    [SCU_BLEND_VIVID_LIGHT] = N_("Vivid Light"),
    [SCU_BLEND_LINEAR_LIGHT] = N_("Linear Light"),
    [SCU_BLEND_PIN_LIGHT] = N_("Pin Light"),
    [SCU_BLEND_HARD_MIX] = N_("Hard Mix"),
    [SCU_BLEND_DIFFERENCE] = N_("Difference"),
    [SCU_BLEND_EXCLUSION] = N_("Exclusion"),
    [SCU_BLEND_SUBTRACT] = N_("Subtract"),
    [SCU_BLEND_DIVIDE] = N_("Divide"),
    [SCU_BLEND_HUE] = N_("Hue"),
    [SCU_BLEND_SATURATION] = N_("Saturation"),
    [SCU_BLEND_COLOR] = N_("Colour"),
    [SCU_BLEND_LUMINOSITY] = N_("Luminosity"),
    [SCU_BLEND_PASS_THROUGH] = N_("Pass Through"),
};

const char *studio_blend_title(ScuBlend blend)
{
    return titles[blend] ? _(titles[blend]) : scu_blend_names[blend];
}

static json_object *command_of(GtkWidget *button)
{
    return studio_json("{'op': 'layer.set', 'blend': %s}", gtk_widget_get_name(button));
}

static void preview(Studio *studio, GtkEventController *controller)
{
    studio_engine_preview(studio->engine, command_of(gtk_event_controller_get_widget(controller)));
}

static void pointer_entered(Studio *studio, G_GNUC_UNUSED double x, G_GNUC_UNUSED double y,
                            GtkEventController *controller)
{
    preview(studio, controller);
}

static void end_preview(Studio *studio)
{
    studio_engine_end_preview(studio->engine);
}

static void choose(Studio *studio, GtkWidget *button)
{
    studio_engine_run(studio->engine, command_of(button));
    gtk_popover_popdown(GTK_POPOVER(gtk_widget_get_ancestor(button, GTK_TYPE_POPOVER)));
}

static GtkWidget *mode_button(Studio *studio, ScuBlend blend)
{
    GtkWidget *button =
        g_object_new(GTK_TYPE_BUTTON, "child", studio_label(studio_blend_title(blend), NULL),
                     "name", scu_blend_names[blend], "has-frame", FALSE, NULL);
    studio_watch(button, "clicked", choose, studio);
    GtkEventController *motion = gtk_event_controller_motion_new();
    GtkEventController *focus = gtk_event_controller_focus_new();
    studio_watch(motion, "enter", pointer_entered, studio);
    studio_watch(focus, "enter", preview, studio);
    gtk_widget_add_controller(button, motion);
    gtk_widget_add_controller(button, focus);
    return button;
}

static bool starts_family(ScuBlend blend)
{
    return blend == SCU_BLEND_DARKEN || blend == SCU_BLEND_LIGHTEN ||
           blend == SCU_BLEND_DIFFERENCE || blend == SCU_BLEND_HUE;
}

static void fill_popover(GtkMenuButton *menu, void *data)
{
    Studio *studio = data;
    studio_settle(studio);
    const ScuLayer *layer = studio_active_layer(studio);
    GtkWidget *table = studio_row(6), *current = NULL;
    GtkWidget *columns[] = {studio_add(table, studio_column(0)),
                            studio_add(table, studio_column(0))};
    for (ScuBlend blend = 0; scu_blend_names[blend]; blend++) {
        bool is_for_groups = blend == SCU_BLEND_PASS_THROUGH;
        if (is_for_groups && scu_layer_kind(layer) != SCU_LAYER_GROUP)
            continue;
        GtkWidget *column = columns[blend >= SCU_BLEND_OVERLAY && !is_for_groups];
        if (starts_family(blend))
            studio_add(column, gtk_separator_new(GTK_ORIENTATION_HORIZONTAL));
        GtkWidget *button = mode_button(studio, blend);
        (is_for_groups ? gtk_box_prepend : gtk_box_append)(GTK_BOX(column), button);
        current = blend == scu_layer_props(layer)->blend ? button : current;
        studio_set_style(button, "current", button == current);
    }
    GtkWidget *popover = g_object_new(GTK_TYPE_POPOVER, "child", table, "has-arrow", FALSE, NULL);
    gtk_widget_add_css_class(popover, "blend-modes");
    studio_watch(popover, "closed", end_preview, studio);
    g_signal_connect_object(popover, "show", G_CALLBACK(gtk_widget_grab_focus), current,
                            G_CONNECT_SWAPPED | G_CONNECT_AFTER);
    gtk_menu_button_set_popover(menu, popover);
}

static void show_mode(GtkMenuButton *menu)
{
    const ScuLayer *layer = studio_active_layer(g_object_get_data(G_OBJECT(menu), "studio"));
    const char *title = layer ? studio_blend_title(scu_layer_props(layer)->blend) : "";
    if (g_strcmp0(title, gtk_menu_button_get_label(menu)) != 0)
        gtk_menu_button_set_label(menu, title);
}

GtkWidget *studio_blend_button_new(Studio *studio)
{
    GtkMenuButton *menu = g_object_new(GTK_TYPE_MENU_BUTTON, "valign", GTK_ALIGN_CENTER,
                                       "focus-on-click", FALSE, NULL);
    g_object_set_data(G_OBJECT(menu), "studio", studio);
    studio_name(GTK_WIDGET(menu), _("Blend Mode"));
    gtk_widget_add_css_class(GTK_WIDGET(menu), "blend-button");
    gtk_menu_button_set_create_popup_func(menu, fill_popover, studio, NULL);
    studio_watch(studio->engine, "changed", show_mode, menu);
    show_mode(menu);
    return GTK_WIDGET(menu);
}
