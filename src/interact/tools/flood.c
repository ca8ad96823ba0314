#include "interact/tools/flood.h"

#include "interact/core/messages.h"
#include "shapes/panels.h"

bool scu_flood_press(ScuFlood *flood, ScuEditor *editor, const ScuPointer *pointer)
{
    const ScuCanvas *canvas = scu_editor_canvas(editor);
    *flood = (ScuFlood){pointer->at, pointer->widget, scu_editor_number(editor, "fill-threshold")};
    return pointer->at.x >= 0 && pointer->at.y >= 0 && pointer->at.x < canvas->width &&
           pointer->at.y < canvas->height;
}

bool scu_flood_slide(const ScuFlood *flood, ScuEditor *editor, const ScuPointer *pointer)
{
    const double slack = 8, pixels_for_all = 500;
    double slid = pointer->widget.x - flood->pressed.x;
    double threshold =
        flood->threshold_at_press + copysign(fmax(fabs(slid) - slack, 0), slid) / pixels_for_all;
    threshold = CLAMP(threshold, 0, 1);
    if (fabs(slid) > slack)
        scu_show_notice(editor, _("Threshold %.0f%%"), 100 * threshold);
    if (threshold == scu_editor_number(editor, "fill-threshold"))
        return false;
    scu_settings_keep(scu_editor_settings(editor), "fill-threshold",
                      json_object_new_double(threshold));
    return true;
}

/* For a layer in a panel, what is marked in the other panels does not count. */
static bool holds_reference(const ScuLayer *layer, ScuLayerId own_panel)
{
    if (own_panel && layer->id != own_panel && scu_layer_is_panel(layer))
        return false;
    bool found = scu_layer_props(layer)->reference;
    for (int i = 0; !found && i < scu_layer_child_count(layer); i++)
        found = holds_reference(scu_layer_child(layer, i), layer->id == own_panel ? 0 : own_panel);
    return found;
}

const char *scu_flood_reference(ScuEditor *editor)
{
    if (scu_editor_flag(editor, "fill-all-layers"))
        return "all";
    const ScuDocument *document = scu_editor_document(editor);
    g_autoptr(GArray) panels = scu_comic_panels_shown(document);
    ScuComicPanel own = scu_comic_panel_holding(panels, document, document->active);
    return holds_reference(document->root, own.group) ? "reference" : "layer";
}

json_object *scu_flood_add_edges(ScuEditor *editor, const char *grow, json_object *command)
{
    scu_json_add(command, "{'threshold': %f, 'reference': %s, 'gap': %d, 'grow': %d}",
                 scu_editor_number(editor, "fill-threshold"), scu_flood_reference(editor),
                 (int)scu_editor_number(editor, "fill-gap"), (int)scu_editor_number(editor, grow));
    return command;
}

json_object *scu_flood_complete(const ScuFlood *flood, ScuEditor *editor, const char *grow,
                                json_object *command)
{
    scu_json_add(command, "{'x': %d, 'y': %d, 'contiguous': %i}", (int)flood->at.x,
                 (int)flood->at.y, !scu_editor_flag(editor, "fill-everywhere"));
    return scu_flood_add_edges(editor, grow, command);
}
