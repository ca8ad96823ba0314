#include "document/layer-effects.h"
#include "document/live-layer.h"
#include "interact/core/messages.h"
#include "interact/layers/layers.h"
#include "interact/tools/adjustments.h"
#include "io/values.h"

static const ScuLayerProps *active_props(ScuEditor *editor)
{
    return scu_layer_props(scu_editor_active_layer(editor));
}

static void set_flag(ScuEditor *editor, const char *property, bool on)
{
    scu_editor_settle(editor);
    scu_editor_commit(editor, scu_layer_set_command(editor, property, json_object_new_boolean(on)));
}

/* Defines is_PROPERTY() for the active layer, and toggle_PROPERTY() for the chosen ones. */
#define FLAG(property)                                                                             \
    static bool is_##property(ScuEditor *editor)                                                   \
    {                                                                                              \
        return active_props(editor)->property;                                                     \
    }                                                                                              \
    static void toggle_##property(ScuEditor *editor)                                               \
    {                                                                                              \
        set_flag(editor, #property, !is_##property(editor));                                       \
    }

FLAG(visible)
FLAG(clip)
FLAG(locked)
FLAG(alpha_lock)
FLAG(reference)
FLAG(draft)
FLAG(mask_enabled)
FLAG(mask_linked)
FLAG(effects_enabled)
FLAG(mask_hides_effects)
FLAG(effects_blend_as_group)

static bool has_mask(ScuEditor *editor)
{
    return active_props(editor)->has_mask;
}

static bool paints_mask(ScuEditor *editor)
{
    return scu_document_mask_is_active(scu_editor_document(editor));
}

static void toggle_mask(ScuEditor *editor)
{
    if (has_mask(editor))
        scu_editor_run(editor, "{'op': 'layer.select', 'layer': %u, 'mask': %i}",
                       scu_layer_id(scu_editor_active_layer(editor)), !paints_mask(editor));
    else
        scu_editor_run(editor, "{'op': 'mask.add'}");
}

static bool is_group(ScuEditor *editor)
{
    return scu_layer_kind(scu_editor_active_layer(editor)) == SCU_LAYER_GROUP;
}

static bool has_settings(ScuEditor *editor)
{
    return scu_layer_has_settings(scu_editor_active_layer(editor));
}

static bool is_live(ScuEditor *editor)
{
    return scu_layer_is_live(scu_editor_active_layer(editor));
}

static void merge(ScuEditor *editor)
{
    g_autoptr(json_object) chosen = scu_editor_chosen_layers(editor);
    if (scu_json_length(chosen) > 1 || is_group(editor))
        scu_editor_run(editor, "{'op': 'layer.merge', 'layers': %p}", g_steal_pointer(&chosen));
    else
        scu_editor_run(editor, "{'op': 'layer.merge_down'}");
}

static bool has_effects(ScuEditor *editor)
{
    return scu_layer_effects(scu_editor_active_layer(editor));
}

static bool shows_effects(ScuEditor *editor)
{
    return scu_layer_shows_effects(scu_editor_active_layer(editor));
}

static bool is_tint(json_object *effect)
{
    return g_strcmp0(scu_json_get_text(effect, "kind"), scu_effect_kind_names[SCU_EFFECT_TINT]) ==
           0;
}

static bool is_tinted(ScuEditor *editor)
{
    const ScuEffects *effects = scu_layer_effects(scu_editor_active_layer(editor));
    bool found = false;
    for (int i = 0; effects && i < effects->count; i++)
        found |= effects->effects[i].kind == SCU_EFFECT_TINT;
    return found;
}

static void toggle_tint(ScuEditor *editor)
{
    const ScuLayer *layer = scu_editor_active_layer(editor);
    g_autoptr(json_object) before = scu_layer_effects_to_json(layer);
    json_object *after =
        is_tinted(editor) ? json_object_new_array() : scu_json_format("[{'kind': 'tint'}]");
    for (int i = 0; i < scu_json_length(before); i++) {
        if (!is_tint(scu_item(before, i)))
            json_object_array_add(after, json_object_get(scu_item(before, i)));
    }
    scu_editor_run(editor, "{'op': 'layer.set', 'layer': %u, 'effects': %p}", layer->id, after);
}

static bool can_have_effects(ScuEditor *editor)
{
    return scu_layer_kind(scu_editor_active_layer(editor)) != SCU_LAYER_ADJUSTMENT;
}

static bool blends_in_linear_light(ScuEditor *editor)
{
    return scu_editor_canvas(editor)->linear_light;
}

static void toggle_linear_light(ScuEditor *editor)
{
    scu_editor_run(editor, "{'op': 'canvas.blending', 'linear_light': %i}",
                   !blends_in_linear_light(editor));
}

static void fill(ScuEditor *editor)
{
    scu_editor_run(editor, "{'op': 'layer.fill', 'color': %p}",
                   scu_json_color(scu_kit_color(scu_editor_kit(editor))));
    scu_kit_note_color_use(scu_editor_kit(editor));
}

/* Every layer from the bottom up, with a group after what it holds: the list's order, reversed. */
static void list_layers(const ScuLayer *group, GPtrArray *layers)
{
    for (int i = 0; i < scu_layer_child_count(group); i++) {
        list_layers(scu_layer_child(group, i), layers);
        g_ptr_array_add(layers, (void *)scu_layer_child(group, i));
    }
}

static void select_neighbor(ScuEditor *editor, int step)
{
    g_autoptr(GPtrArray) layers = g_ptr_array_new();
    list_layers(scu_document_root(scu_editor_document(editor)), layers);
    guint index = 0;
    g_ptr_array_find(layers, scu_editor_active_layer(editor), &index);
    if (index + step >= layers->len)
        return;
    const ScuLayer *neighbor = layers->pdata[index + step];
    scu_editor_run(editor, "{'op': 'layer.select', 'layer': %u}", scu_layer_id(neighbor));
    scu_show_notice(editor, "%s", scu_layer_props(neighbor)->name);
}

static void select_above(ScuEditor *editor)
{
    select_neighbor(editor, 1);
}

static void select_below(ScuEditor *editor)
{
    select_neighbor(editor, -1);
}

/* What a layer passes on its way up or down: its sibling, or at the end of a group, the group. */
static const ScuLayer *find_next(const ScuLayer *group, const ScuLayer *layer, int step)
{
    int count = scu_layer_child_count(group);
    for (int i = 0; i < count; i++) {
        if (scu_layer_child(group, i) == layer)
            return i + step >= 0 && i + step < count ? scu_layer_child(group, i + step) : group;
        const ScuLayer *inside = find_next(scu_layer_child(group, i), layer, step);
        if (inside)
            return inside;
    }
    return NULL;
}

static void shift(ScuEditor *editor, int step)
{
    const ScuLayer *root = scu_document_root(scu_editor_document(editor));
    const ScuLayer *next = find_next(root, scu_editor_active_layer(editor), step);
    if (next && next != root)
        scu_editor_run(editor, "{'op': 'layer.move', %s: %u}", step > 0 ? "above" : "below",
                       scu_layer_id(next));
}

static void raise_layer(ScuEditor *editor)
{
    shift(editor, 1);
}

static void lower_layer(ScuEditor *editor)
{
    shift(editor, -1);
}

const ScuAction scu_layer_actions[] = {
    {"layers", N_("Layers"), "layers", "l", .panel = &scu_layers_panel},
    {"layer-add", N_("New Layer"), "add", "<Control><Shift>n", .command = "{'op': 'layer.add'}"},
    {"layer-add-lines", N_("New Line Layer"), "pen",
     .command = "{'op': 'layer.add', 'kind': 'lines'}"},
    {"layer-duplicate", N_("Duplicate"), "duplicate", "<Control>j",
     .command = "{'op': 'layer.duplicate', 'layers': []}"},
    {"layer-delete", N_("Delete"), "trash", "<Shift>Delete",
     .command = "{'op': 'layer.delete', 'layers': []}"},
    {"layer-rename", N_("Rename"), NULL, "F2", scu_rename_active_layer},
    {"layer-settings", N_("Change Its Settings"), "sliders", NULL, scu_edit_adjustment_layer,
     .enabled = has_settings},
    {"layer-group", N_("Group"), "group", "<Control>g",
     .command = "{'op': 'layer.group', 'layers': []}"},
    {"layer-ungroup", N_("Ungroup"), NULL, "<Control><Shift>g",
     .command = "{'op': 'layer.ungroup', 'layers': []}", .enabled = is_group},
    {"layer-merge", N_("Merge"), "merge", "<Control>e", merge},
    {"layer-rasterize", N_("Turn into Paint"), .command = "{'op': 'layer.rasterize'}",
     .enabled = is_live},
    {"layer-flatten", N_("Flatten All Layers"), .command = "{'op': 'layer.flatten'}"},
    {"layer-fill", N_("Fill with Colour"), "fill", "<Alt>BackSpace", fill},
    {"layer-clear", N_("Clear"), "eraser", "Delete|BackSpace", .command = "{'op': 'layer.clear'}"},
    {"layer-above", N_("Layer Above"), NULL, "Page_Up", select_above},
    {"layer-below", N_("Layer Below"), NULL, "Page_Down", select_below},
    {"layer-raise", N_("Move Up"), NULL, "<Control>bracketright", raise_layer},
    {"layer-lower", N_("Move Down"), NULL, "<Control>bracketleft", lower_layer},
    {"layer-visible", N_("Show Layer"), "shown", "<Control>period", toggle_visible,
     .checked = is_visible},
    {"layer-clip", N_("Clip to the Layer Below"), "clip", "<Control><Alt>g", toggle_clip,
     .checked = is_clip},
    {"layer-alpha-lock", N_("Alpha Lock"), "alpha-lock", "slash", toggle_alpha_lock,
     .checked = is_alpha_lock},
    {"layer-lock", N_("Lock"), "lock", "<Control>slash", toggle_locked, .checked = is_locked},
    {"layer-reference", N_("Reference for Fills"), "reference", NULL, toggle_reference,
     .checked = is_reference},
    {"layer-draft", N_("Draft, Left Out of Exports"), .run = toggle_draft, .checked = is_draft},
    {"layer-tint", N_("Blue Pencil Tint"), .run = toggle_tint, .enabled = can_have_effects,
     .checked = is_tinted},
    {"blending", N_("Blending Options"), .panel = &scu_blending_panel},
    {"linear-light", N_("Blend All Layers in Linear Light"), .run = toggle_linear_light,
     .checked = blends_in_linear_light},
    {"show-fill-opacity", N_("Show Fill Opacity"), .setting = "show-fill-opacity"},
    {"effects", N_("Effects"), "effects", .panel = &scu_effects_panel},
    {"effects-enabled", N_("Show the Layer’s Effects"), .run = toggle_effects_enabled,
     .enabled = has_effects, .checked = is_effects_enabled},
    {"effects-masked", N_("Let the Mask Hide Effects"), .run = toggle_mask_hides_effects,
     .enabled = has_effects, .checked = is_mask_hides_effects},
    {"effects-as-group", N_("Blend Inner Effects with the Layer"),
     .run = toggle_effects_blend_as_group, .enabled = has_effects,
     .checked = is_effects_blend_as_group},
    {"effects-apply", N_("Turn Effects into Paint"), .command = "{'op': 'layer.merge'}",
     .enabled = shows_effects},
    {"mask", N_("Paint a Mask"), "mask", "backslash", toggle_mask, .checked = paints_mask},
    {"mask-enabled", N_("Use the Mask"), .run = toggle_mask_enabled, .enabled = has_mask,
     .checked = is_mask_enabled},
    {"mask-linked", N_("Move the Mask with Its Layer"), .run = toggle_mask_linked,
     .enabled = has_mask, .checked = is_mask_linked},
    {"mask-invert", N_("Invert the Mask"), .command = "{'op': 'mask.invert'}", .enabled = has_mask},
    {"mask-apply", N_("Apply the Mask"), .command = "{'op': 'mask.apply'}", .enabled = has_mask},
    {"mask-delete", N_("Delete the Mask"), .command = "{'op': 'mask.delete'}", .enabled = has_mask},
    {0},
};
