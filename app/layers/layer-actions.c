/* What can be done to layers and masks. */
#include "layers/layer-actions.h"

#include "layers/layers-panel.h"
#include "widgets/controls.h"

static const ScuLayerProps *active_props(Studio *studio)
{
    return scu_layer_props(studio_active_layer(studio));
}

static void set_flag(Studio *studio, const char *property, bool on)
{
    g_autoptr(json_object) ids = studio_chosen_layers(studio);
    for (int i = 0; i < studio_json_length(ids); i++)
        studio_run(studio, "{'op': 'layer.set', 'layer': %p, %s: %i}",
                   json_object_get(json_object_array_get_idx(ids, i)), property, on);
}

/* Defines is_PROPERTY() for the active layer, and toggle_PROPERTY() for the chosen ones. */
#define FLAG(property)                                                                             \
    static bool is_##property(Studio *studio)                                                      \
    {                                                                                              \
        return active_props(studio)->property;                                                     \
    }                                                                                              \
    static void toggle_##property(Studio *studio)                                                  \
    {                                                                                              \
        set_flag(studio, #property, !is_##property(studio));                                       \
    }

FLAG(visible)
FLAG(clip)
FLAG(locked)
FLAG(alpha_lock)
FLAG(reference)
FLAG(mask_enabled)
FLAG(mask_linked)

static bool has_mask(Studio *studio)
{
    return active_props(studio)->has_mask;
}

static bool paints_mask(Studio *studio)
{
    return scu_document_mask_is_active(studio_document(studio));
}

static void toggle_mask(Studio *studio)
{
    if (has_mask(studio))
        studio_run(studio, "{'op': 'layer.select', 'layer': %u, 'mask': %i}",
                   scu_layer_id(studio_active_layer(studio)), !paints_mask(studio));
    else
        studio_run(studio, "{'op': 'mask.add'}");
}

static bool is_group(Studio *studio)
{
    return scu_layer_kind(studio_active_layer(studio)) == SCU_LAYER_GROUP;
}

static void merge(Studio *studio)
{
    if (studio->chosen->len > 1 || is_group(studio))
        studio_run(studio, "{'op': 'layer.merge', 'layers': %p}", studio_chosen_layers(studio));
    else
        studio_run(studio, "{'op': 'layer.merge_down'}");
}

static void fill(Studio *studio)
{
    studio_run(studio, "{'op': 'layer.fill', 'color': %p}",
               studio_json_color(studio_kit_color(studio->kit)));
    studio_kit_note_color_use(studio->kit);
}

/* Every layer from the bottom up, with a group after what it holds: the list's order, reversed. */
static void list_layers(const ScuLayer *group, GPtrArray *layers)
{
    for (int i = 0; i < scu_layer_child_count(group); i++) {
        list_layers(scu_layer_child(group, i), layers);
        g_ptr_array_add(layers, (void *)scu_layer_child(group, i));
    }
}

static void select_neighbor(Studio *studio, int step)
{
    g_autoptr(GPtrArray) layers = g_ptr_array_new();
    list_layers(scu_document_root(studio_document(studio)), layers);
    guint index = 0;
    g_ptr_array_find(layers, studio_active_layer(studio), &index);
    if (index + step >= layers->len)
        return;
    const ScuLayer *neighbor = layers->pdata[index + step];
    studio_run(studio, "{'op': 'layer.select', 'layer': %u}", scu_layer_id(neighbor));
    studio_notice(studio, "%s", scu_layer_props(neighbor)->name);
}

static void select_above(Studio *studio)
{
    select_neighbor(studio, 1);
}

static void select_below(Studio *studio)
{
    select_neighbor(studio, -1);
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

static void shift(Studio *studio, int step)
{
    const ScuLayer *root = scu_document_root(studio_document(studio));
    const ScuLayer *next = find_next(root, studio_active_layer(studio), step);
    if (next && next != root)
        studio_run(studio, "{'op': 'layer.move', %s: %u}", step > 0 ? "above" : "below",
                   scu_layer_id(next));
}

static void raise_layer(Studio *studio)
{
    shift(studio, 1);
}

static void lower_layer(Studio *studio)
{
    shift(studio, -1);
}

const StudioAction studio_layer_actions[] = {
    {"layers", N_("Layers"), "layers", "l", .panel = studio_layers_panel_new,
     .place = STUDIO_PLACE_DOCK, .pinned = "layers-pinned"},
    {"layer-add", N_("New Layer"), "add", "<Control><Shift>n", .command = "{'op': 'layer.add'}"},
    {"layer-duplicate", N_("Duplicate"), "duplicate", "<Control>j",
     .command = "{'op': 'layer.duplicate', 'layers': []}"},
    {"layer-delete", N_("Delete"), "trash", "<Shift>Delete",
     .command = "{'op': 'layer.delete', 'layers': []}"},
    {"layer-rename", N_("Rename"), NULL, "F2", studio_rename_active_layer},
    {"layer-group", N_("Group"), "group", "<Control>g",
     .command = "{'op': 'layer.group', 'layers': []}"},
    {"layer-ungroup", N_("Ungroup"), NULL, "<Control><Shift>g",
     .command = "{'op': 'layer.ungroup', 'layers': []}", .enabled = is_group},
    {"layer-merge", N_("Merge"), "merge", "<Control>e", merge},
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
    {"show-fill-opacity", N_("Show Fill Opacity"), .setting = "show-fill-opacity"},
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

GMenuModel *studio_layer_menu(void)
{
    GMenuModel *menu = studio_action_menu(
        (const char *[]){"layer-rename", "layer-duplicate", "layer-delete", "", "select-alpha",
                         "layer-fill", "layer-clear", "", "layer-group", "layer-ungroup",
                         "layer-merge", "layer-flatten", "", "show-fill-opacity", NULL});
    g_autoptr(GMenuModel) mask =
        studio_action_menu((const char *[]){"mask", "", "mask-enabled", "mask-linked", "",
                                            "mask-invert", "mask-apply", "mask-delete", NULL});
    g_menu_append_submenu(G_MENU(menu), _("Mask"), mask);
    return menu;
}
