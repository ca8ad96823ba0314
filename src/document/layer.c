#include "document/layer.h"

#include "base/mix.h"
#include "compose/derived.h"
#include "compose/floating.h"
#include "glaze/cells.h"

const ScuLayerProps scu_default_layer_props = {
    .name = "",
    .opacity = 1,
    .fill_opacity = 1,
    .visible = true,
    .mask_enabled = true,
    .mask_linked = true,
    .mask_unpainted = 1,
    .mask_density = 1,
    .effects_enabled = true,
};

#define PROPERTY(member, type, ...)                                                                \
    {                                                                                              \
#member, SCU_FIELD_##type, __VA_ARGS__, .offset = offsetof(ScuLayerProps, member)          \
    }

const ScuField scu_layer_fields[] = {
    PROPERTY(has_mask, BOOL, "Whether it has a mask."),
    PROPERTY(name, TEXT, "Its name."),
    PROPERTY(blend, CHOICE, "Its blend mode. Only a group can be pass-through.",
             .choices = scu_blend_names),
    PROPERTY(opacity, NUMBER, "Its opacity.", .max = 1),
    PROPERTY(fill_opacity, NUMBER,
             "The opacity of its paint but not of its effects, like Photoshop's Fill.", .max = 1),
    PROPERTY(visible, BOOL, "Whether it is visible."),
    PROPERTY(clip, BOOL, "Whether it is clipped to the nearest unclipped layer below."),
    PROPERTY(locked, BOOL, "Whether it is safe from painting, merging and deleting."),
    PROPERTY(alpha_lock, BOOL, "Whether painting leaves its alpha as it is."),
    PROPERTY(reference, BOOL, "Whether fills and the wand may take their edges from it."),
    PROPERTY(hold, INT, "For an animation frame, how many extra ticks it is held.", .max = 10000),
    PROPERTY(mask_enabled, BOOL, "Whether its mask takes effect."),
    PROPERTY(mask_linked, BOOL, "Whether its mask moves with it."),
    PROPERTY(mask_unpainted, NUMBER,
             "The mask's value where it has no paint: 1 shows the layer and 0 hides it.", .max = 1),
    PROPERTY(mask_density, NUMBER, "The density of its mask. At 0 the mask hides nothing.",
             .max = 1),
    PROPERTY(effects_enabled, BOOL, "Whether its effects show."),
    PROPERTY(mask_hides_effects, BOOL, "Whether its mask hides its effects, or gives their shape."),
    PROPERTY(effects_blend_as_group, BOOL,
             "Whether its overlays, satin and inner glows take its blend mode and fill."),
    PROPERTY(draft, BOOL, "Whether it shows on screen only, and exports and fills ignore it."),
    PROPERTY(mask_feather, NUMBER, "How far its mask is blurred: a standard deviation in pixels.",
             .max = SCU_MAX_MASK_FEATHER),
    {0},
};

const char *const scu_layer_kind_names[] = {"paint", "group",  "selection", "adjustment", "fill",
                                            "text",  "shapes", "lines",     NULL};

const ScuPlaneInfo scu_planes[SCU_PLANE_COUNT] = {
    [SCU_PLANE_PAINT] = {"paint"},
    [SCU_PLANE_MASK] = {"mask", .on_groups = true},
    [SCU_PLANE_HEIGHT] = {"height"},
    [SCU_PLANE_WASH] = {"wash", .is_wet = true},
    [SCU_PLANE_GROUND] = {"ground", .is_wet = true},
    [SCU_PLANE_WATER] = {"water", .is_wet = true, .coarseness = SCU_CELL_SHIFT},
    [SCU_PLANE_PIGMENT] = {"pigment", .is_wet = true, .coarseness = SCU_CELL_SHIFT},
    [SCU_PLANE_SEDIMENT] = {"sediment", .is_wet = true, .coarseness = SCU_CELL_SHIFT},
};

static void unref_child(void *child)
{
    scu_layer_unref(child);
}

static ScuLayer *allocate(ScuLayerKind kind)
{
    ScuLayer *layer = g_new0(ScuLayer, 1);
    g_atomic_ref_count_init(&layer->references);
    layer->kind = kind;
    if (kind == SCU_LAYER_GROUP)
        layer->children = g_ptr_array_new_with_free_func(unref_child);
    return layer;
}

ScuLayer *scu_layer_new(ScuLayerKind kind, const char *name)
{
    ScuLayer *layer = allocate(kind);
    layer->derived = scu_derived_cache_new();
    ScuLayerProps props = scu_default_layer_props;
    props.name = name;
    scu_layer_set_props(layer, &props);
    return layer;
}

ScuLayer *scu_layer_copy_childless(const ScuLayer *layer)
{
    ScuLayer *copy = allocate(layer->kind);
    copy->id = layer->id;
    copy->props = layer->props;
    g_ref_string_acquire((char *)copy->props.name);
    for (int plane = 0; plane < SCU_PLANE_COUNT; plane++)
        copy->planes[plane] = scu_tile_map_ref(layer->planes[plane]);
    scu_extras_assign(&copy->extras, &layer->extras);
    copy->floating = scu_floating_ref(layer->floating);
    copy->floating_mask = scu_floating_ref(layer->floating_mask);
    copy->drawn_revision = layer->drawn_revision;
    copy->derived = scu_derived_cache_ref(layer->derived);
    return copy;
}

ScuLayer *scu_layer_copy(const ScuLayer *layer)
{
    ScuLayer *copy = scu_layer_copy_childless(layer);
    for (int i = 0; i < scu_layer_child_count(layer); i++)
        g_ptr_array_add(copy->children, scu_layer_ref(scu_layer_child(layer, i)));
    return copy;
}

ScuLayer *scu_layer_duplicate(const ScuLayer *layer)
{
    ScuLayer *copy = scu_layer_copy_childless(layer);
    copy->id = 0;
    scu_derived_cache_unref(copy->derived);
    copy->derived = scu_derived_cache_new();
    for (int i = 0; i < scu_layer_child_count(layer); i++)
        g_ptr_array_add(copy->children, scu_layer_duplicate(scu_layer_child(layer, i)));
    return copy;
}

ScuLayer *scu_layer_ref(const ScuLayer *layer)
{
    ScuLayer *held = (ScuLayer *)layer;
    g_atomic_ref_count_inc(&held->references);
    return held;
}

void scu_layer_unref(ScuLayer *layer)
{
    if (!layer || !g_atomic_ref_count_dec(&layer->references))
        return;
    g_ref_string_release((char *)layer->props.name);
    for (int plane = 0; plane < SCU_PLANE_COUNT; plane++)
        scu_tile_map_unref(layer->planes[plane]);
    scu_extras_clear(&layer->extras);
    scu_floating_unref(layer->floating);
    scu_floating_unref(layer->floating_mask);
    scu_derived_cache_unref(layer->derived);
    g_clear_pointer(&layer->children, g_ptr_array_unref);
    g_free(layer);
}

void scu_layer_set_props(ScuLayer *layer, const ScuLayerProps *props)
{
    char *old_name = (char *)layer->props.name;
    g_autofree char *name = g_utf8_make_valid(props->name, -1);
    layer->props = *props;
    layer->props.name = g_ref_string_new(name);
    g_clear_pointer(&old_name, g_ref_string_release);
}

void scu_layer_rename(ScuLayer *layer, const char *name)
{
    ScuLayerProps props = layer->props;
    props.name = name;
    scu_layer_set_props(layer, &props);
}

void scu_layer_insert_child(ScuLayer *group, int index, ScuLayer *taken)
{
    g_ptr_array_insert(group->children, index, taken);
}

bool scu_layer_has_plane(const ScuLayer *layer, ScuLayerPlane plane)
{
    if (layer->kind == SCU_LAYER_SAVED_SELECTION)
        return plane == SCU_PLANE_PAINT;
    return (!layer->children && layer->kind != SCU_LAYER_ADJUSTMENT) || scu_planes[plane].on_groups;
}

bool scu_layer_is_masked(const ScuLayer *layer)
{
    return layer->props.has_mask && layer->props.mask_enabled;
}

void scu_layer_drop_mask(ScuLayer *layer)
{
    scu_tile_map_replace(&layer->mask, NULL);
    layer->props.has_mask = false;
    layer->props.mask_enabled = scu_default_layer_props.mask_enabled;
    layer->props.mask_linked = scu_default_layer_props.mask_linked;
    layer->props.mask_unpainted = scu_default_layer_props.mask_unpainted;
    layer->props.mask_density = scu_default_layer_props.mask_density;
    layer->props.mask_feather = scu_default_layer_props.mask_feather;
}

int scu_clipping_base(const ScuLayer *group, int index)
{
    while (index > 0 && scu_layer_child(group, index)->props.clip)
        index--;
    return index;
}

int scu_clipping_end(const ScuLayer *group, int base)
{
    int end = base + 1;
    while (end < scu_layer_child_count(group) && scu_layer_child(group, end)->props.clip)
        end++;
    return end;
}

static void add_descendants(GPtrArray *found, const ScuLayer *group)
{
    for (int i = 0; i < scu_layer_child_count(group); i++) {
        g_ptr_array_add(found, group->children->pdata[i]);
        add_descendants(found, scu_layer_child(group, i));
    }
}

GPtrArray *scu_layer_descendants(const ScuLayer *group)
{
    GPtrArray *found = g_ptr_array_new();
    add_descendants(found, group);
    return found;
}

ScuLayerId scu_layer_id(const ScuLayer *layer)
{
    return layer->id;
}

ScuLayerKind scu_layer_kind(const ScuLayer *layer)
{
    return layer->kind;
}

const ScuLayerProps *scu_layer_props(const ScuLayer *layer)
{
    return &layer->props;
}

int scu_layer_child_count(const ScuLayer *layer)
{
    return layer->children ? (int)layer->children->len : 0;
}

const ScuLayer *scu_layer_child(const ScuLayer *layer, int index)
{
    return layer->children->pdata[index];
}

uint64_t scu_layer_paint_revision(const ScuLayer *layer)
{
    const ScuLayerProps *props = &layer->props;
    uint64_t revision = 0;
    for (int plane = 0; plane < SCU_PLANE_COUNT; plane++)
        revision = scu_mix(revision, scu_tile_map_revision(layer->planes[plane]));
    for (guint i = 0; i < scu_extras_member_count(&layer->extras); i++) {
        const ScuMember *member = layer->extras.members->pdata[i];
        if (scu_member_is_required(member))
            revision = scu_mix(revision, member->revision);
    }
    revision = scu_mix(revision, g_double_hash(&props->mask_unpainted) + props->has_mask);
    revision = scu_mix(revision, 4 * props->effects_enabled + 2 * props->mask_hides_effects +
                                     props->effects_blend_as_group);
    for (int i = 0; i < scu_layer_child_count(layer); i++) {
        const ScuLayer *child = scu_layer_child(layer, i);
        props = &child->props;
        double strengths[] = {props->visible * props->opacity, props->fill_opacity,
                              props->mask_enabled * props->mask_density, props->mask_feather};
        for (size_t j = 0; j < G_N_ELEMENTS(strengths); j++)
            revision = scu_mix(revision, (uint64_t)(strengths[j] * UINT32_MAX));
        revision = scu_mix(revision, 2 * props->blend + props->clip);
        revision = scu_mix(revision, scu_layer_paint_revision(child));
    }
    return revision;
}
