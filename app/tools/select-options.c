#include "tools/select-options.h"

#include "tools/select-tool.h"
#include "tools/transform-tool.h"
#include "widgets/controls.h"
#include "widgets/dialogs.h"
#include "widgets/slider.h"

/* A slider's name is its command. Each drag is one step, after which the slider goes back. */
static json_object *command_of(GtkWidget *slider)
{
    return studio_json("{'op': %s, 'radius': %f}", gtk_widget_get_name(slider),
                       studio_slider_value(slider));
}

static void slider_changed(Studio *studio, GtkWidget *slider)
{
    studio_engine_preview(studio->engine, command_of(slider));
}

static void slider_settled(Studio *studio, GtkWidget *slider)
{
    if (studio_slider_value(slider) > 0)
        studio_engine_run(studio->engine, command_of(slider));
    else
        studio_engine_end_preview(studio->engine);
    studio_slider_set_value(slider, 0);
}

static GtkWidget *edge_button(Studio *studio)
{
    static const char *const edits[][2] = {{"select.feather", N_("Feather")},
                                           {"select.grow", N_("Grow")},
                                           {"select.shrink", N_("Shrink")}};
    GtkWidget *box = studio_column(10);
    gtk_widget_add_css_class(box, "more-options");
    for (size_t i = 0; i < G_N_ELEMENTS(edits); i++) {
        GtkWidget *slider =
            studio_add(box, studio_slider_new(&(StudioSliderSpec){_(edits[i][1]), 0, 500, 0,
                                                                  STUDIO_WHOLE_PIXELS, true}));
        gtk_widget_set_name(slider, edits[i][0]);
        studio_watch(slider, "changed", slider_changed, studio);
        studio_watch(slider, "settled", slider_settled, studio);
    }
    GtkWidget *button = studio_popover_button("blur", _("Feather, Grow or Shrink"), box);
    g_object_bind_property(g_action_map_lookup_action(G_ACTION_MAP(studio->actions), "select-none"),
                           "enabled", button, "sensitive", G_BINDING_SYNC_CREATE);
    return button;
}

static void saved_clicked(Studio *studio, GtkWidget *button)
{
    GtkWidget *row = gtk_widget_get_parent(button);
    GtkWidget *load = gtk_widget_get_first_child(row);
    studio_run(studio, "{'op': %s, 'name': %s}", button == load ? "select.load" : "select.forget",
               gtk_button_get_label(GTK_BUTTON(load)));
    gtk_popover_popdown(GTK_POPOVER(gtk_widget_get_ancestor(row, GTK_TYPE_POPOVER)));
}

static void list_saved(GtkMenuButton *button, void *studio)
{
    GtkWidget *box = studio_column(2);
    const ScuLayer *saved = scu_document_saved_selections(studio_document(studio));
    for (int i = 0; i < scu_layer_child_count(saved); i++) {
        GtkWidget *row = studio_add(box, studio_row(2));
        GtkWidget *load = studio_text_button(scu_layer_props(scu_layer_child(saved, i))->name);
        gtk_widget_add_css_class(load, "flat");
        studio_watch(studio_add(row, studio_wide(load)), "clicked", saved_clicked, studio);
        studio_watch(studio_add(row, studio_icon_button("trash", _("Forget"))), "clicked",
                     saved_clicked, studio);
    }
    GtkWidget *save = studio_add(box, studio_text_button(_("Save the Selection…")));
    gtk_actionable_set_action_name(GTK_ACTIONABLE(save), "studio.select-save");
    GtkPopover *popover = gtk_menu_button_get_popover(button);
    studio_watch(save, "clicked", gtk_popover_popdown, popover);
    gtk_popover_set_child(popover, studio_scroller(box));
}

GtkWidget *studio_select_options_new(Studio *studio)
{
    GtkWidget *row = studio_row(0);
    studio_add(row, studio_action_button(studio, "select-invert"));
    studio_add(row, edge_button(studio));
    studio_add(row, studio_action_button(studio, "layer-fill"));
    studio_add(row, studio_action_button(studio, "layer-clear"));
    GtkWidget *saved = studio_add(row, studio_popover_button("star", _("Saved Selections"), NULL));
    gtk_menu_button_set_create_popup_func(GTK_MENU_BUTTON(saved), list_saved, studio, NULL);
    studio_add(row, studio_action_button(studio, "select-none"));
    return row;
}

static void save_named(void *studio, const char *name)
{
    studio_run(studio, "{'op': 'select.save', 'name': %s}", name);
}

static void save_selection(Studio *studio)
{
    int count = scu_layer_child_count(scu_document_saved_selections(studio_document(studio)));
    g_autofree char *name = g_strdup_printf(_("Selection %d"), count + 1);
    studio_ask_for_name(studio, _("Save the Selection"), name, save_named, studio);
}

const StudioAction studio_select_actions[] = {
    {"select", N_("Select"), "lasso", "m", .tool = studio_select_tool_new},
    {"transform", N_("Transform"), "transform", "<Control>t|v", .tool = studio_transform_tool_new},
    {"select-all", N_("Select All"), NULL, "<Control>a", .command = "{'op': 'select.all'}"},
    {"select-none", N_("Deselect"), "close", "<Control>d|<Control><Shift>a",
     .command = "{'op': 'select.none'}", .enabled = studio_has_selection},
    {"select-invert", N_("Invert the Selection"), "invert", "<Control><Shift>i",
     .command = "{'op': 'select.invert'}", .enabled = studio_has_selection},
    {"select-alpha", N_("Select the Layer’s Paint"), .command = "{'op': 'select.alpha'}"},
    {"select-save", N_("Save the Selection…"), .run = save_selection,
     .enabled = studio_has_selection},
    {0},
};
