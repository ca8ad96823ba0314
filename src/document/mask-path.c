#include "document/mask-path.h"

#include "io/values.h"

enum { AFFINE_NUMBERS = 6 };

static const char member_name[] = "mask_path";

/* What the mask shows where it has no paint can be set without any change to its tiles. */
static void place_path(ScuLayer *layer, const ScuMatrix *placing)
{
    g_autoptr(json_object) member = json_object_new_object();
    json_object_object_add(member, "matrix", scu_json_numbers(placing->m, AFFINE_NUMBERS));
    json_object_object_add(member, "unpainted", scu_json_number(layer->props.mask_unpainted));
    scu_extras_set(&layer->extras, member_name, member, NULL);
}

void scu_layer_set_mask_path(ScuLayer *layer, GBytes *path, const ScuMatrix *placing)
{
    scu_extras_attach(&layer->extras, SCU_MASK_PATH, path, SCU_ATTACHED_ALWAYS);
    place_path(layer, placing);
}

bool scu_layer_mask_path_placing(const ScuLayer *layer, ScuMatrix *placing)
{
    g_autoptr(json_object) member = scu_extras_to_json(&layer->extras, member_name);
    *placing = scu_matrix_move(0, 0);
    for (size_t i = 0; i < AFFINE_NUMBERS; i++)
        placing->m[i] = json_object_get_double(scu_item(scu_member(member, "matrix"), i));
    return layer->props.has_mask && scu_extras_attachment(&layer->extras, SCU_MASK_PATH) &&
           scu_member_number(member, "unpainted", -1) == layer->props.mask_unpainted;
}

void scu_layer_move_mask_path(ScuLayer *layer, const ScuMatrix *matrix)
{
    ScuMatrix placing;
    if (!scu_layer_mask_path_placing(layer, &placing) || !scu_matrix_is_affine(matrix))
        return;
    placing = scu_matrix_then(placing, *matrix);
    for (size_t i = 0; i < AFFINE_NUMBERS; i++)
        placing.m[i] /= placing.m[8];
    place_path(layer, &placing);
}

bool scu_layer_mask_path_is_outdated(const ScuLayer *layer, const ScuLayer *before)
{
    const ScuMember *member = scu_extras_member(&layer->extras, member_name);
    return member && member == scu_extras_member(&before->extras, member_name) &&
           (layer->mask != before->mask || !layer->props.has_mask);
}

void scu_layer_drop_mask_path(ScuLayer *layer)
{
    scu_extras_attach(&layer->extras, SCU_MASK_PATH, NULL, SCU_ATTACHED_ALWAYS);
    scu_extras_set(&layer->extras, member_name, NULL, NULL);
}
