/* Finding layers in a document, and changing its tree. */
#include "base/error.h"
#include "base/spelling.h"
#include "document/adjustment-layer.h"
#include "document/document.h"
#include "document/layer-effects.h"
#include "document/live-layer.h"

/* Until it is settled, a draft may pass the limit on depth, by at most one group moved into
 * another. */
enum { LONGEST_PATH = 2 * SCU_MAX_GROUP_DEPTH + 4 };

/* The way from a top group down to a layer: layers[n + 1] is child indices[n] of layers[n]. */
typedef struct {
    const ScuLayer *layers[LONGEST_PATH];
    int indices[LONGEST_PATH];
    int depth;
} Path;

/* A finger search: at each depth it spreads outwards from the index at which this thread last found
 * a layer. Most work is on one layer, or on many in order, so each is found in a few steps. */
static bool search(Path *path, int depth, const ScuLayer *layer, ScuLayerId id)
{
    static _Thread_local int fingers[LONGEST_PATH];
    path->layers[depth] = layer;
    path->depth = depth;
    if (layer->id == id)
        return true;
    if (!layer->children || depth + 1 == LONGEST_PATH)
        return false;
    int count = (int)layer->children->len;
    for (int below = MIN(fingers[depth], count - 1), above = below + 1; above - below <= count;) {
        bool goes_up = below < 0 || (above < count && (above - below) % 2 == 0);
        int index = goes_up ? above++ : below--;
        const ScuLayer *child = layer->children->pdata[index];
        if ((child->id == id || child->children) && search(path, depth + 1, child, id)) {
            fingers[depth] = path->indices[depth] = index;
            return true;
        }
    }
    return false;
}

static bool find_path(const ScuDocument *document, ScuLayerId id, Path *path)
{
    return search(path, 0, document->root, id) || search(path, 0, document->saved_selections, id);
}

static void path_to(const ScuDocument *document, ScuLayerId id, Path *path)
{
    if (!find_path(document, id, path))
        g_error("There is no layer %u", id);
}

const ScuLayer *scu_document_find(const ScuDocument *document, ScuLayerId id)
{
    Path path;
    return id != 0 && find_path(document, id, &path) ? path.layers[path.depth] : NULL;
}

ScuPlace scu_document_place_of(const ScuDocument *document, ScuLayerId id)
{
    Path path;
    path_to(document, id, &path);
    g_assert(path.depth > 0);
    return (ScuPlace){path.layers[path.depth - 1]->id, path.indices[path.depth - 1]};
}

int scu_document_top_index(const ScuDocument *document, ScuLayerId id)
{
    Path path;
    path_to(document, id, &path);
    g_assert(path.depth > 0);
    return path.indices[0];
}

static ScuLayer *own_copy(ScuLayer **held)
{
    if (!g_atomic_ref_count_compare(&(*held)->references, 1)) {
        g_autoptr(ScuLayer) shared = *held;
        *held = scu_layer_copy(shared);
    }
    return *held;
}

ScuLayer *scu_document_edit_layer(ScuDocument *draft, ScuLayerId id)
{
    Path path;
    path_to(draft, id, &path);
    ScuLayer *layer =
        own_copy(path.layers[0] == draft->root ? &draft->root : &draft->saved_selections);
    for (int depth = 0; depth < path.depth; depth++)
        layer = own_copy((ScuLayer **)&layer->children->pdata[path.indices[depth]]);
    return layer;
}

ScuLayer *scu_document_remove(ScuDocument *draft, ScuLayerId id)
{
    ScuPlace place = scu_document_place_of(draft, id);
    return g_ptr_array_steal_index(scu_document_edit_layer(draft, place.parent)->children,
                                   place.index);
}

ScuLayerId scu_document_insert(ScuDocument *draft, ScuPlace place, ScuLayer *taken)
{
    if (taken->id == 0)
        taken->id = draft->next_id++;
    scu_layer_insert_child(scu_document_edit_layer(draft, place.parent), place.index, taken);
    return taken->id;
}

ScuLayerId scu_document_add(ScuDocument *draft, ScuLayer *taken)
{
    ScuPlace place = {SCU_ROOT_ID, -1};
    if (scu_document_find(draft, draft->active)) {
        place = scu_document_place_of(draft, draft->active);
        place.index = scu_clipping_end(scu_document_find(draft, place.parent), place.index);
    }
    draft->mask_active = false;
    return draft->active = scu_document_insert(draft, place, taken);
}

/* A layer with no id is new, and so not yet shared. */
static bool settle_group(ScuDocument *draft, ScuLayer *group, int depth, int effect_depth,
                         int *count, GError **error)
{
    effect_depth += scu_layer_effects(group) != NULL;
    if (effect_depth > SCU_MAX_EFFECT_DEPTH)
        return scu_fail(error, SCU_ERROR_LIMIT, "Groups with effects can be nested at most %d deep",
                        SCU_MAX_EFFECT_DEPTH);
    if (depth > SCU_MAX_GROUP_DEPTH)
        return scu_fail(error, SCU_ERROR_LIMIT, "Groups can be nested at most %d deep",
                        SCU_MAX_GROUP_DEPTH);
    *count += (int)group->children->len;
    if (*count > SCU_MAX_LAYERS)
        return scu_fail(error, SCU_ERROR_LIMIT, "A painting can have at most %d layers",
                        SCU_MAX_LAYERS);
    for (guint i = 0; i < group->children->len; i++) {
        ScuLayer *child = group->children->pdata[i];
        if (child->id == 0)
            child->id = draft->next_id++;
        if (child->children && !settle_group(draft, child, depth + 1, effect_depth, count, error))
            return false;
    }
    return true;
}

/* The highest that a stroke would show on, or NULL. */
static const ScuLayer *ready_to_paint(const ScuLayer *group)
{
    for (int i = scu_layer_child_count(group) - 1; i >= 0; i--) {
        const ScuLayer *layer = scu_layer_child(group, i);
        if (!layer->props.visible || layer->props.locked || scu_layer_is_described(layer) ||
            (scu_layer_is_live(layer) && !scu_live_kind(layer)->add_stroke))
            continue;
        if (layer->children)
            layer = ready_to_paint(layer);
        if (layer)
            return layer;
    }
    return NULL;
}

bool scu_document_settle(ScuDocument *draft, GError **error)
{
    if (scu_layer_child_count(draft->root) == 0)
        scu_document_insert(draft, (ScuPlace){SCU_ROOT_ID},
                            scu_layer_new(SCU_LAYER_PAINT, "Layer 1"));
    if (!settle_group(draft, draft->root, 0, 0, &(int){0}, error) ||
        !settle_group(draft, draft->saved_selections, 0, 0, &(int){0}, error))
        return false;

    const ScuLayer *active = scu_document_find(draft, draft->active);
    if (!active || active->id < SCU_FIRST_LAYER_ID || active->kind == SCU_LAYER_SAVED_SELECTION) {
        active = ready_to_paint(draft->root);
        if (!active)
            active = scu_layer_child(draft->root, scu_layer_child_count(draft->root) - 1);
        draft->active = active->id;
        draft->mask_active = false;
    }
    draft->mask_active &= active->props.has_mask;
    return true;
}

const ScuLayer *scu_document_find_named(const ScuDocument *document, const char *name,
                                        GError **error)
{
    const ScuLayer *active = scu_document_find(document, document->active);
    if (active && g_str_equal(active->props.name, name))
        return active;
    g_autoptr(GPtrArray) layers = scu_layer_descendants(document->root);
    g_autofree const char **names = g_new0(const char *, layers->len + 1);
    for (int i = (int)layers->len - 1; i >= 0; i--) {
        const ScuLayer *layer = layers->pdata[i];
        if (g_str_equal(layer->props.name, name))
            return layer;
        names[i] = layer->props.name;
    }
    scu_fail_unknown(error, "layer", name, names);
    return NULL;
}

static bool check_own_lock(const ScuLayer *layer, GError **error)
{
    return !layer->props.locked || scu_fail(error, SCU_ERROR_LOCKED, "The %s \"%s\" is locked",
                                            layer->children ? "group" : "layer", layer->props.name);
}

bool scu_document_check_unlocked(const ScuDocument *document, ScuLayerId id, GError **error)
{
    Path path;
    path_to(document, id, &path);
    for (int depth = 0; depth <= path.depth; depth++) {
        if (!check_own_lock(path.layers[depth], error))
            return false;
    }
    return true;
}

bool scu_document_check_all_unlocked(const ScuDocument *document, ScuLayerId id, GError **error)
{
    g_autoptr(GPtrArray) inside = scu_layer_descendants(scu_document_find(document, id));
    for (guint i = 0; i < inside->len; i++) {
        if (!check_own_lock(inside->pdata[i], error))
            return false;
    }
    return scu_document_check_unlocked(document, id, error);
}

static void add_outermost(GArray *found, const ScuLayer *group, GHashTable *wanted)
{
    for (int i = 0; i < scu_layer_child_count(group); i++) {
        const ScuLayer *layer = scu_layer_child(group, i);
        if (g_hash_table_contains(wanted, GUINT_TO_POINTER(layer->id)))
            g_array_append_vals(found, &layer->id, 1);
        else
            add_outermost(found, layer, wanted);
    }
}

GArray *scu_document_outermost(const ScuDocument *document, const GArray *ids)
{
    g_autoptr(GHashTable) wanted = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < ids->len; i++)
        g_hash_table_add(wanted, GUINT_TO_POINTER(g_array_index(ids, ScuLayerId, i)));
    GArray *found = g_array_new(false, false, sizeof(ScuLayerId));
    add_outermost(found, document->root, wanted);
    return found;
}
