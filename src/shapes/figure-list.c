#include "shapes/figure-list.h"

#include "base/error.h"
#include "document/live-layer.h"
#include "document/parsed-member.h"
#include "io/values.h"

#include <scumble/json.h>

/* A figure in a layer's list. It is counted and keeps its text, so an edit writes and parses only
 * the figures that it changes, and undo steps share the rest. */
typedef struct {
    ScuFigure figure;
    char *text;
} Stored;

static void clear_stored(void *data)
{
    Stored *stored = data;
    g_array_unref(stored->figure.nodes);
    g_free(stored->text);
}

static void unref_stored(void *stored)
{
    g_atomic_rc_box_release_full(stored, clear_stored);
}

static void free_list(void *list)
{
    g_ptr_array_unref(list);
}

static bool add_parsed(GPtrArray *list, json_object *item, GError **error)
{
    static const ScuField own_fields[] = {
        {"id", SCU_FIELD_INT, .required = true, .min = 1, .max = INT_MAX - SCU_MAX_FIGURES}, {0}};
    g_autoptr(ScuFigure) figure = scu_figure_new(SCU_FIGURE_RECTANGLE, 0);
    if (!scu_fields_check((const ScuField *[]){own_fields, scu_figure_fields, NULL}, item,
                          "setting", error) ||
        !scu_figure_read(figure, item, error))
        return false;
    figure->id = scu_json_get_int(item, "id");
    g_array_ref(figure->nodes);
    Stored stored = {*figure, g_strdup(scu_json_text(item))};
    g_ptr_array_add(list, g_atomic_rc_box_dup(sizeof stored, &stored));
    return true;
}

static bool check_count(size_t count, GError **error)
{
    return count <= SCU_MAX_FIGURES ||
           scu_fail(error, SCU_ERROR_LIMIT, "A layer can have at most %d shapes", SCU_MAX_FIGURES);
}

static bool check_nodes(const GPtrArray *figures, GError **error)
{
    size_t nodes = 0;
    for (guint i = 0; i < figures->len; i++)
        nodes += ((const ScuFigure *)figures->pdata[i])->nodes->len;
    return nodes <= SCU_MAX_NODES ||
           scu_fail(error, SCU_ERROR_LIMIT, "A layer's shapes can have at most %d points",
                    SCU_MAX_NODES);
}

static void *parse(json_object *items, GError **error)
{
    g_autoptr(GPtrArray) list = g_ptr_array_new_with_free_func(unref_stored);
    bool ok = json_object_is_type(items, json_type_array)
                  ? check_count(scu_json_length(items), error)
                  : scu_fail(error, SCU_ERROR_INVALID, "A layer's shapes must be a list");
    for (int i = 0; ok && i < scu_json_length(items); i++)
        ok = add_parsed(list, scu_item(items, i), error);
    return ok && check_nodes(list, error) ? g_steal_pointer(&list) : NULL;
}

const ScuMemberKind scu_shapes_member = {"shapes", .is_required = true, parse, free_list};

static void free_figure(void *figure)
{
    scu_figure_free(figure);
}

const GPtrArray *scu_layer_figures(const ScuLayer *layer)
{
    static const GPtrArray none;
    const GPtrArray *figures = layer->kind == SCU_LAYER_SHAPES
                                   ? scu_extras_parsed(&layer->extras, &scu_shapes_member)
                                   : NULL;
    return figures ? figures : &none;
}

const ScuFigure *scu_layer_find_figure(const ScuLayer *layer, int id)
{
    const GPtrArray *figures = scu_layer_figures(layer);
    for (guint i = 0; i < figures->len; i++) {
        if (((const ScuFigure *)figures->pdata[i])->id == id)
            return figures->pdata[i];
    }
    return NULL;
}

GPtrArray *scu_figures_copy(const ScuLayer *layer)
{
    GPtrArray *copy = g_ptr_array_new_with_free_func(free_figure);
    for (guint i = 0; layer && i < scu_layer_figures(layer)->len; i++)
        g_ptr_array_add(copy, scu_figure_copy(scu_layer_figures(layer)->pdata[i]));
    return copy;
}

int scu_figures_next_id(const GPtrArray *figures)
{
    int next = 1;
    for (guint i = 0; i < figures->len; i++)
        next = MAX(next, ((const ScuFigure *)figures->pdata[i])->id + 1);
    return next;
}

void scu_figures_put(GPtrArray *figures, ScuFigure *taken)
{
    for (guint i = 0; i < figures->len; i++) {
        if (((const ScuFigure *)figures->pdata[i])->id == taken->id) {
            scu_figure_free(figures->pdata[i]);
            figures->pdata[i] = taken;
            return;
        }
    }
    taken->id = scu_figures_next_id(figures);
    g_ptr_array_add(figures, taken);
}

static json_object *to_json(const ScuFigure *figure)
{
    json_object *item = scu_figure_write(figure);
    json_object_object_add(item, "id", json_object_new_int(figure->id));
    return item;
}

json_object *scu_figures_to_json(const ScuLayer *layer)
{
    const GPtrArray *figures = scu_layer_figures(layer);
    json_object *items = json_object_new_array();
    for (guint i = 0; i < figures->len; i++)
        json_object_array_add(items, to_json(figures->pdata[i]));
    return items;
}

/* Looks for a figure at `*next` or just after, which allows for one removed or changed. */
static Stored *find_unchanged(const GPtrArray *old, guint *next, const ScuFigure *figure)
{
    for (guint i = *next; i < MIN(*next + 2, old->len); i++) {
        Stored *stored = old->pdata[i];
        if (stored->figure.id == figure->id) {
            *next = i + 1;
            return scu_figure_equal(&stored->figure, figure) ? stored : NULL;
        }
    }
    return NULL;
}

/* By way of its text, whose numbers may be rounded, so that a saved painting is the same. */
static bool add_changed(GPtrArray *list, const ScuFigure *figure, GError **error)
{
    g_autoptr(json_object) item = to_json(figure);
    g_autoptr(json_object) as_saved = scu_json_parse(scu_json_text(item), -1, error);
    return as_saved && add_parsed(list, as_saved, error);
}

bool scu_figures_store(ScuLayer *layer, const GPtrArray *figures, GError **error)
{
    if (figures->len == 0)
        return scu_extras_set(&layer->extras, scu_shapes_member.name, NULL, error);
    if (!check_count(figures->len, error) || !check_nodes(figures, error))
        return false;
    g_autoptr(GPtrArray) list = g_ptr_array_new_full(figures->len, unref_stored);
    g_autoptr(GString) text = g_string_new("[");
    for (guint i = 0, next = 0; i < figures->len; i++) {
        Stored *unchanged = find_unchanged(scu_layer_figures(layer), &next, figures->pdata[i]);
        if (unchanged)
            g_ptr_array_add(list, g_atomic_rc_box_acquire(unchanged));
        else if (!add_changed(list, figures->pdata[i], error))
            return false;
        g_string_append(text, ((const Stored *)list->pdata[i])->text);
        g_string_append_c(text, i + 1 < figures->len ? ',' : ']');
    }
    return scu_extras_set_parsed(&layer->extras, &scu_shapes_member, text->str,
                                 g_steal_pointer(&list), error);
}
