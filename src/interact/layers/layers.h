/* The Layers panel, and what can be done to layers and masks. */
#pragma once

#include "interact/core/actions.h"

extern const ScuAction scu_layer_actions[];
extern const ScuPanelClass scu_layers_panel, scu_effects_panel, scu_blending_panel;

/* Opens the panel, with a field for the name in the active layer's row. */
void scu_rename_active_layer(ScuEditor *editor);

/* A new command that gives the chosen layers a property. It takes the value. */
static inline json_object *scu_layer_set_command(ScuEditor *editor, const char *property,
                                                 json_object *value)
{
    return scu_json_format("{'op': 'layer.set', 'layers': %p, %s: %p}",
                           scu_editor_chosen_layers(editor), property, value);
}
