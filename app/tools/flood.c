#include "tools/flood.h"

#include "widgets/controls.h"
#include "widgets/slider.h"

bool studio_flood_press(StudioFlood *flood, Studio *studio, const StudioPointer *pointer)
{
    const ScuCanvas *canvas = scu_document_canvas(studio_document(studio));
    *flood = (StudioFlood){pointer->at, pointer->widget,
                           studio_settings_number(studio->settings, "fill-threshold")};
    return pointer->at.x >= 0 && pointer->at.y >= 0 && pointer->at.x < canvas->width &&
           pointer->at.y < canvas->height;
}

void studio_flood_slide(const StudioFlood *flood, Studio *studio, const StudioPointer *pointer)
{
    const double slack = 8, pixels_for_all = 500;
    double slid = pointer->widget.x - flood->pressed.x;
    double threshold =
        flood->threshold_at_press + copysign(fmax(fabs(slid) - slack, 0), slid) / pixels_for_all;
    threshold = CLAMP(threshold, 0, 1);
    g_object_set(studio->settings, "fill-threshold", threshold, NULL);
    if (fabs(slid) > slack)
        studio_notice(studio, _("Threshold %.0f%%"), 100 * threshold);
}

static bool holds_reference(const ScuLayer *layer)
{
    bool found = scu_layer_props(layer)->reference;
    for (int i = 0; !found && i < scu_layer_child_count(layer); i++)
        found = holds_reference(scu_layer_child(layer, i));
    return found;
}

json_object *studio_flood_complete(const StudioFlood *flood, Studio *studio, const char *grow,
                                   json_object *command)
{
    StudioSettings *settings = studio->settings;
    const char *reference = holds_reference(scu_document_root(studio_document(studio)))
                                ? "reference"
                            : studio_settings_flag(settings, "fill-all-layers") ? "all"
                                                                                : "layer";
    g_autoptr(json_object) shared = studio_json(
        "{'x': %d, 'y': %d, 'threshold': %f, 'reference': %s, 'gap': %d, 'grow': %d, "
        "'contiguous': %i}",
        (int)flood->at.x, (int)flood->at.y, studio_settings_number(settings, "fill-threshold"),
        reference, (int)studio_settings_number(settings, "fill-gap"),
        (int)studio_settings_number(settings, grow),
        !studio_settings_flag(settings, "fill-everywhere"));
    json_object_object_foreach(shared, name, value) {
        json_object_object_add(command, name, json_object_get(value));
    }
    return command;
}

GtkWidget *studio_flood_options_new(Studio *studio, const char *grow)
{
    GtkWidget *more = studio_column(10);
    gtk_widget_add_css_class(more, "more-options");
    studio_add(more,
               studio_setting_slider_new(studio, "fill-gap", _("Close Gaps"), STUDIO_WHOLE_PIXELS));
    studio_add(
        more, studio_setting_slider_new(studio, grow, _("Reach Under Lines"), STUDIO_WHOLE_PIXELS));
    studio_bind_switch(studio, "fill-all-layers",
                       studio_add_switch(more, _("Edges from All Layers"), false));
    studio_bind_switch(studio, "fill-everywhere",
                       studio_add_switch(more, _("That Colour Everywhere"), false));

    GtkWidget *row = studio_row(4);
    studio_add(row,
               studio_setting_slider_new(studio, "fill-threshold", _("Threshold"), STUDIO_PERCENT));
    studio_add(row, studio_popover_button("sliders", _("Edges"), more));
    return row;
}
