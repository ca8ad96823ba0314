#include "layers/layers-panel.h"

#include "color/swatch.h"
#include "layers/blend-button.h"
#include "layers/layer-actions.h"
#include "layers/layer-drag.h"
#include "layers/layer-row.h"
#include "widgets/controls.h"
#include "widgets/lists.h"
#include "widgets/slider.h"

G_DECLARE_FINAL_TYPE(StudioLayersPanel, studio_layers_panel, STUDIO, LAYERS_PANEL, GtkBox)

struct _StudioLayersPanel {
    GtkBox parent;
    Studio *studio;
    StudioLayerList *list;
    GtkWidget *view, *opacity, *fill_opacity, *mask_density, *paper, *paper_eye;
    ScuLayerId scrolled_to;
    ScuColor last_paper;
};

G_DEFINE_FINAL_TYPE(StudioLayersPanel, studio_layers_panel, GTK_TYPE_BOX)

/* --- The active layer's numbers --- */

static json_object *command_of(GtkWidget *slider)
{
    return studio_json("{'op': 'layer.set', %s: %f}", gtk_widget_get_name(slider),
                       studio_slider_value(slider));
}

static void slider_changed(Studio *studio, GtkWidget *slider)
{
    studio_settle(studio);
    studio_engine_preview(studio->engine, command_of(slider));
}

static void slider_settled(Studio *studio, GtkWidget *slider)
{
    if (studio_document(studio))
        studio_engine_run(studio->engine, command_of(slider));
}

static GtkWidget *property_slider(Studio *studio, const char *property, const char *title)
{
    GtkWidget *slider = studio_slider_new(&(StudioSliderSpec){title, 0, 1, 1, STUDIO_PERCENT});
    gtk_widget_set_name(slider, property);
    studio_watch(slider, "changed", slider_changed, studio);
    studio_watch(slider, "settled", slider_settled, studio);
    return slider;
}

/* --- The background --- */

static void set_paper(StudioLayersPanel *self, ScuColor color)
{
    studio_run(self->studio, "{'op': 'background', 'color': %p}", studio_json_color(color));
}

static void tint_paper(StudioLayersPanel *self)
{
    set_paper(self, studio_kit_color(self->studio->kit));
}

static void toggle_paper(StudioLayersPanel *self)
{
    bool shown = scu_document_canvas(studio_document(self->studio))->background.a > 0;
    set_paper(self, shown ? (ScuColor){0} : self->last_paper);
}

static GtkWidget *paper_row(StudioLayersPanel *self)
{
    GtkWidget *row = studio_row(6);
    gtk_widget_add_css_class(row, "paper-row");
    self->paper = studio_swatch_new(44, 22, 4);
    GtkWidget *tint = studio_add(row, studio_icon_button("fill", _("Give It the Present Colour")));
    gtk_button_set_child(GTK_BUTTON(tint), self->paper);
    studio_watch(tint, "clicked", tint_paper, self);
    studio_add(row, studio_wide(studio_label(_("Background"), NULL)));
    self->paper_eye =
        studio_add(row, studio_icon_button("shown", _("Show or Hide the Background")));
    studio_watch(self->paper_eye, "clicked", toggle_paper, self);
    return row;
}

/* --- The list --- */

static void scroll_to_active(StudioLayersPanel *self)
{
    int position = studio_layer_list_position(self->list, self->scrolled_to);
    if (position >= 0)
        studio_scroll_to(self->view, position);
}

/* A new row has no place to scroll to until it has been laid out. */
static gboolean scroll_when_laid_out(GtkWidget *panel, G_GNUC_UNUSED GdkFrameClock *clock,
                                     void *frames_left)
{
    scroll_to_active(STUDIO_LAYERS_PANEL(panel));
    return --*(int *)frames_left > 0;
}

static void refresh(StudioLayersPanel *self)
{
    const ScuLayer *layer = studio_active_layer(self->studio);
    if (!layer)
        return;
    const ScuDocument *document = studio_document(self->studio);
    const ScuLayerProps *props = scu_layer_props(layer);
    studio_slider_set_value(self->opacity, props->opacity);
    studio_slider_set_value(self->fill_opacity, props->fill_opacity);
    studio_slider_set_value(self->mask_density, props->mask_density);
    gtk_widget_set_visible(self->fill_opacity,
                           props->fill_opacity < 1 ||
                               studio_settings_flag(self->studio->settings, "show-fill-opacity"));
    gtk_widget_set_visible(self->mask_density, scu_document_mask_is_active(document));

    ScuColor paper = scu_document_canvas(document)->background;
    self->last_paper = paper.a > 0 ? paper : self->last_paper;
    studio_swatch_set(self->paper, studio_color_on_screen(self->studio, self->last_paper));
    studio_set_icon(self->paper_eye, paper.a > 0 ? "shown" : "hidden");
    if (self->scrolled_to != scu_layer_id(layer)) {
        self->scrolled_to = scu_layer_id(layer);
        gtk_widget_add_tick_callback(GTK_WIDGET(self), scroll_when_laid_out,
                                     g_memdup2(&(int){2}, sizeof(int)), g_free);
    }
}

/* Waits for the engine, since the layer may be one that has only just been asked for, and then for
 * its row. */
static gboolean rename_when_shown(GtkWidget *panel, G_GNUC_UNUSED GdkFrameClock *clock,
                                  void *frames_left)
{
    StudioLayersPanel *self = STUDIO_LAYERS_PANEL(panel);
    if (studio_engine_busy_with(self->studio->engine, &(double){0}))
        return G_SOURCE_CONTINUE;
    scroll_to_active(self);
    for (GtkWidget *item = gtk_widget_get_first_child(self->view); item;
         item = gtk_widget_get_next_sibling(item)) {
        StudioLayerRow *row = STUDIO_LAYER_ROW(gtk_widget_get_first_child(item));
        if (row && studio_layer_row_id(row) == self->scrolled_to && gtk_widget_get_mapped(item)) {
            studio_layer_row_rename(row);
            return G_SOURCE_REMOVE;
        }
    }
    return --*(int *)frames_left > 0;
}

void studio_rename_active_layer(Studio *studio)
{
    studio_show_panel(studio, "layers", true);
    gtk_widget_add_tick_callback(g_object_get_data(G_OBJECT(studio), "layers-panel"),
                                 rename_when_shown, g_memdup2(&(int){5}, sizeof(int)), g_free);
}

static GtkWidget *make_row(void *owner)
{
    StudioLayersPanel *self = owner;
    return studio_layer_row_new(self->studio, self->list);
}

static void choose_several(StudioLayersPanel *self, GtkToggleButton *toggle)
{
    studio_layer_list_choose_several(self->list, gtk_toggle_button_get_active(toggle));
}

static void add_header(StudioLayersPanel *self)
{
    Studio *studio = self->studio;
    GtkWidget *header = studio_make_panel(self, _("Layers"));
    studio_watch(studio_add(header, studio_icon_toggle("check", _("Choose Several"))), "toggled",
                 choose_several, self);
    studio_add(header, studio_pin_button(studio, "layers-pinned"));
    g_autoptr(GMenuModel) menu = studio_layer_menu();
    studio_add(header, studio_menu_button("more", _("More"), menu));
    studio_add(header, studio_action_button(studio, "layer-add"));
}

static void add_properties(StudioLayersPanel *self)
{
    static const char *const switches[] = {"layer-alpha-lock", "layer-clip",  "mask",
                                           "layer-reference",  "layer-lock",  "layer-duplicate",
                                           "layer-merge",      "layer-delete"};
    Studio *studio = self->studio;
    GtkWidget *blending = studio_add(self, studio_row(4));
    studio_add(blending, studio_blend_button_new(studio));
    self->opacity =
        studio_add(blending, studio_wide(property_slider(studio, "opacity", _("Opacity"))));
    self->fill_opacity =
        studio_add(self, property_slider(studio, "fill_opacity", _("Fill Opacity")));
    self->mask_density =
        studio_add(self, property_slider(studio, "mask_density", _("Mask Density")));
    GtkWidget *row = studio_add(self, studio_row(0));
    gtk_box_set_homogeneous(GTK_BOX(row), TRUE);
    for (size_t i = 0; i < G_N_ELEMENTS(switches); i++)
        studio_add(row, studio_action_button(studio, switches[i]));
}

static void studio_layers_panel_class_init(G_GNUC_UNUSED StudioLayersPanelClass *class)
{
}

static void studio_layers_panel_init(StudioLayersPanel *self)
{
    self->last_paper = (ScuColor){1, 1, 1, 1};
    gtk_widget_add_css_class(GTK_WIDGET(self), "docked");
}

GtkWidget *studio_layers_panel_new(Studio *studio)
{
    StudioLayersPanel *self = g_object_new(studio_layers_panel_get_type(), NULL);
    self->studio = studio;
    g_object_set_data(G_OBJECT(studio), "layers-panel", self);
    self->list = studio_layer_list_new(studio);
    add_header(self);
    add_properties(self);
    self->view = studio_list_view(self->list, (StudioRows){make_row, studio_layer_row_show, self});
    studio_let_layers_be_dragged(self->view, studio, self->list);
    studio_add(self, studio_scroller(self->view));
    studio_add(self, paper_row(self));
    studio_watch(self->list, "refreshed", refresh, self);
    studio_watch(studio->settings, "notify::show-fill-opacity", refresh, self);
    refresh(self);
    return GTK_WIDGET(self);
}
