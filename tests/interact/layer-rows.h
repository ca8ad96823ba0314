/* The Layers panel's rows, for tests with a window and without. */
#pragma once

#include "interact/rig.h"

/* Layers named a, b and c from the bottom, with the panel open. */
static inline Rig *with_layers(Rig *rig)
{
    rig_run(rig, "{'op': 'layer.set', 'name': 'a'}");
    rig_run(rig, "{'op': 'layer.add', 'name': 'b'}");
    rig_run(rig, "{'op': 'layer.add', 'name': 'c'}");
    rig_activate(rig, "layers");
    return rig;
}

/* Doubles the number of top-level layers so many times. */
static inline void double_layers(Rig *rig, int times)
{
    for (int i = 0; i < times; i++) {
        const ScuLayer *root = scu_document_root(scu_editor_document(rig->editor));
        json_object *ids = json_object_new_array();
        for (int j = 0; j < scu_layer_child_count(root); j++)
            json_object_array_add(ids,
                                  json_object_new_int64(scu_layer_id(scu_layer_child(root, j))));
        rig_run(rig, "{'op': 'layer.duplicate', 'layers': %p}", ids);
    }
}

static inline void write_layers(const ScuLayer *group, GString *names)
{
    for (int i = 0; i < scu_layer_child_count(group); i++) {
        const ScuLayer *layer = scu_layer_child(group, i);
        bool is_group = scu_layer_kind(layer) == SCU_LAYER_GROUP;
        g_string_append(names, is_group ? "(" : scu_layer_props(layer)->name);
        write_layers(layer, names);
        g_string_append(names, is_group ? ")" : "");
    }
}

/* A group is written in brackets, as in "a(bc)". */
#define assert_layers(rig, from_the_bottom)                                                        \
    do {                                                                                           \
        g_autoptr(GString) names = g_string_new(NULL);                                             \
        write_layers(scu_document_root(scu_editor_document((rig)->editor)), names);                \
        g_assert_cmpstr(names->str, ==, from_the_bottom);                                          \
    } while (0)

static inline const ScuLayerProps *active_props(Rig *rig)
{
    return scu_layer_props(scu_editor_active_layer(rig->editor));
}

/* The caller owns it. */
static inline json_object *row_at(Rig *rig, int index)
{
    g_autoptr(json_object) rows =
        rig_request(rig, "layers", "rows", "{'first': %d, 'count': 1}", index);
    g_assert_cmpint(scu_json_length(rows), ==, 1);
    return json_object_get(json_object_array_get_idx(rows, 0));
}
