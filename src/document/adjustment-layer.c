#include "document/adjustment-layer.h"

#include "base/error.h"
#include "compose/fill.h"
#include "document/adjustment-kinds.h"
#include "io/values.h"

/* A fill is checked, and kept as an adjustment that does nothing. */
static void *parse(json_object *description, GError **error)
{
    const ScuAdjustmentKind *kind = scu_adjustment_kind_of(description, error);
    if (!kind)
        return NULL;
    if (kind->compile)
        return scu_adjustment_compile(description, error);
    g_autoptr(ScuFill) fill = scu_fill_new(description, error);
    return fill ? scu_adjustment_new() : NULL;
}

static void free_parsed(void *adjustment)
{
    scu_adjustment_free(adjustment);
}

const ScuMemberKind scu_adjustment_member = {"adjustment", .is_required = true, parse, free_parsed};

json_object *scu_layer_adjustment(const ScuLayer *layer)
{
    return scu_layer_is_described(layer)
               ? scu_extras_to_json(&layer->extras, scu_adjustment_member.name)
               : NULL;
}

bool scu_layer_describe(ScuLayer *layer, json_object *description, GError **error)
{
    g_autoptr(json_object) complete = scu_adjustment_complete(description, error);
    if (!complete)
        return false;
    const ScuMember *before = scu_extras_member(&layer->extras, scu_adjustment_member.name);
    if (before && g_str_equal(before->text, scu_json_text(complete)))
        return true;
    if (!scu_extras_set(&layer->extras, scu_adjustment_member.name, complete, error))
        return false;
    scu_extras_attach(&layer->extras, SCU_ADJUSTMENT_SOURCE, NULL, SCU_ATTACHED_ALWAYS);
    layer->kind =
        scu_adjustment_kind_of(complete, NULL)->compile ? SCU_LAYER_ADJUSTMENT : SCU_LAYER_FILL;
    return true;
}

const ScuAdjustment *scu_layer_compiled_adjustment(const ScuLayer *layer)
{
    return layer->kind == SCU_LAYER_ADJUSTMENT
               ? scu_extras_parsed(&layer->extras, &scu_adjustment_member)
               : NULL;
}

bool scu_fill_layer_draw(ScuLayer *layer, ScuRect area, double zoom, ScuProgress *progress,
                         GError **error)
{
    g_autoptr(json_object) description = scu_layer_adjustment(layer);
    g_autoptr(ScuFill) fill = scu_fill_new(description, error);
    if (!fill)
        return false;
    fill->zoom = zoom;
    return scu_fill_draw(fill, area, &layer->pixels, progress, error);
}

static ScuPoint point_in(json_object *description, const char *name)
{
    return (ScuPoint){scu_setting_item(description, name, 0),
                      scu_setting_item(description, name, 1)};
}

static void move_point(json_object *description, const char *name, const ScuMatrix *matrix)
{
    ScuPoint moved = scu_matrix_project(matrix, point_in(description, name));
    json_object_object_add(description, name, scu_json_numbers((double[]){moved.x, moved.y}, 2));
}

/* A pattern keeps its proportions, and turns as its top edge does. */
static void move_pattern(json_object *description, const ScuMatrix *matrix)
{
    double angle = scu_member_number(description, "angle", 0) * G_PI / 180;
    double scale = scu_member_number(description, "scale", 1);
    ScuPoint corner = point_in(description, "offset");
    ScuPoint along = scu_matrix_project(
        matrix, (ScuPoint){corner.x + scale * cos(angle), corner.y + scale * sin(angle)});
    corner = scu_matrix_project(matrix, corner);
    along = (ScuPoint){along.x - corner.x, along.y - corner.y};
    const ScuField *scales = scu_field_find(scu_pattern_fields, "scale");
    move_point(description, "offset", matrix);
    json_object_object_add(description, "angle",
                           scu_json_number(atan2(along.y, along.x) * 180 / G_PI));
    json_object_object_add(
        description, "scale",
        scu_json_number(fmin(fmax(hypot(along.x, along.y), scales->min), scales->max)));
}

bool scu_fill_layer_move(ScuLayer *layer, const ScuMatrix *matrix, GError **error)
{
    g_autoptr(json_object) description = scu_layer_adjustment(layer);
    if (scu_setting_is(description, "kind", "gradient")) {
        move_point(description, "from", matrix);
        move_point(description, "to", matrix);
    } else if (scu_setting_is(description, "kind", "pattern")) {
        move_pattern(description, matrix);
    }
    return scu_layer_describe(layer, description, error);
}

void scu_layer_drop_description(ScuLayer *layer)
{
    scu_extras_set(&layer->extras, scu_adjustment_member.name, NULL, NULL);
    scu_extras_attach(&layer->extras, SCU_ADJUSTMENT_SOURCE, NULL, SCU_ATTACHED_ALWAYS);
    layer->kind = SCU_LAYER_PAINT;
}
