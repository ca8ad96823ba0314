/* Keeping effects as they look when the whole painting changes its geometry or its profile. */
#include "effects/effects.h"
#include "io/values.h"

static const ScuField *field_of(json_object *effect, const char *name)
{
    int kind = scu_field_choice(scu_effect_field(0, "kind"), scu_member(effect, "kind"));
    return scu_effect_field(kind, name);
}

static void scale_setting(json_object *object, const ScuField *field, double factor)
{
    if (field && factor != 1) {
        double value =
            scu_member_number(object, field->name, g_ascii_strtod(field->fallback, NULL));
        json_object_object_add(object, field->name,
                               scu_json_number(CLAMP(value * factor, field->min, field->max)));
    }
}

static ScuPoint moved_point(const ScuMatrix *matrix, double x, double y)
{
    ScuPoint moved = scu_matrix_project(matrix, (ScuPoint){x, y});
    const double far = SCU_MAX_COORDINATE / 2.0;
    return (ScuPoint){CLAMP(moved.x, -far, far), CLAMP(moved.y, -far, far)};
}

static double number_at(json_object *list, size_t index)
{
    return json_object_get_double(scu_item(list, index));
}

static void move_places(json_object *effect, const ScuMatrix *matrix, double factor)
{
    json_object *box = scu_member(effect, "box"), *pattern = scu_member(effect, "pattern");
    if (box) {
        double x = number_at(box, 0), y = number_at(box, 1);
        ScuPoint a = moved_point(matrix, x, y);
        ScuPoint b = moved_point(matrix, x + number_at(box, 2), y + number_at(box, 3));
        const double moved[] = {MIN(a.x, b.x), MIN(a.y, b.y), fabs(b.x - a.x), fabs(b.y - a.y)};
        json_object_object_add(effect, "box", scu_json_numbers(moved, 4));
    }
    if (pattern) {
        json_object *offset = scu_member(pattern, "offset");
        ScuPoint corner = moved_point(matrix, number_at(offset, 0), number_at(offset, 1));
        json_object_object_add(pattern, "offset",
                               scu_json_numbers((double[]){corner.x, corner.y}, 2));
        scale_setting(pattern, scu_field_find(scu_pattern_fields, "scale"), factor);
    }
}

double scu_length_factor(const ScuMatrix *matrix)
{
    const double *m = matrix->m;
    return sqrt(fabs(m[0] * m[4] - m[1] * m[3]));
}

void scu_effects_follow(json_object *list, const ScuMatrix *matrix)
{
    static const char *const lengths[] = {"size", "distance", "soften"};
    double factor = scu_length_factor(matrix);
    for (int i = 0; i < scu_json_length(list); i++) {
        json_object *effect = scu_item(list, i);
        for (size_t j = 0; j < G_N_ELEMENTS(lengths); j++)
            scale_setting(effect, field_of(effect, lengths[j]), factor);
        move_places(effect, matrix, factor);
    }
}

void scu_effects_recolor(json_object *list, ScuRecolor recolor, const void *context)
{
    for (int i = 0; i < scu_json_length(list); i++) {
        json_object *effect = scu_item(list, i);
        /* A colour that was left at its default changes too. */
        for (const char *const *name = scu_color_setting_names; *name; name++) {
            const ScuField *field = field_of(effect, *name);
            if (field && !scu_member(effect, field->name))
                json_object_object_add(effect, field->name,
                                       scu_json_parse(field->fallback, -1, NULL));
        }
        scu_description_recolor(effect, recolor, context);
    }
}
