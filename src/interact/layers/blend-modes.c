#include "interact/layers/blend-modes.h"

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

const char *scu_blend_title(ScuBlend blend)
{
    return titles[blend] ? _(titles[blend]) : scu_blend_names[blend];
}

static bool has_only_groups_chosen(ScuEditor *editor, const ScuLayer *layer)
{
    if (scu_layer_kind(layer) != SCU_LAYER_GROUP)
        return !scu_editor_layer_is_chosen(editor, scu_layer_id(layer));
    for (int i = 0; i < scu_layer_child_count(layer); i++) {
        if (!has_only_groups_chosen(editor, scu_layer_child(layer, i)))
            return false;
    }
    return true;
}

static void add_mode(json_object *column, ScuBlend blend, ScuBlend current)
{
    bool starts_family = blend == SCU_BLEND_DARKEN || blend == SCU_BLEND_LIGHTEN ||
                         blend == SCU_BLEND_DIFFERENCE || blend == SCU_BLEND_HUE;
    json_object_array_add(
        column, scu_json_format("{'name': %s, 'title': %s, 'current': %i, 'startsFamily': %i}",
                                scu_blend_names[blend], scu_blend_title(blend), blend == current,
                                starts_family));
}

json_object *scu_blend_modes_describe(ScuEditor *editor)
{
    ScuBlend current = scu_layer_props(scu_editor_active_layer(editor))->blend;
    json_object *left = json_object_new_array(), *right = json_object_new_array();
    if (has_only_groups_chosen(editor, scu_document_root(scu_editor_document(editor))))
        add_mode(left, SCU_BLEND_PASS_THROUGH, current);
    for (ScuBlend blend = 0; scu_blend_names[blend]; blend++) {
        if (blend != SCU_BLEND_PASS_THROUGH)
            add_mode(blend < SCU_BLEND_OVERLAY ? left : right, blend, current);
    }
    return scu_json_format("[%p, %p]", left, right);
}
