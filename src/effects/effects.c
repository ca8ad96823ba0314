#include "effects/effects.h"

#include "base/error.h"
#include "base/mix.h"
#include "io/values.h"

#include <xxhash.h>

/* Contours */

static bool read_contour_point(json_object *point, double least, double *in_and_out)
{
    size_t count = scu_json_length(point);
    if (count != 2 && (count != 3 || !json_object_is_type(scu_item(point, 2), json_type_boolean)))
        return false;
    for (size_t i = 0; i < 2; i++) {
        in_and_out[i] = json_object_get_double(scu_item(point, i));
        if (!scu_json_is_number(scu_item(point, i)) || in_and_out[i] < 0 || in_and_out[i] > 1)
            return false;
    }
    return in_and_out[0] > least;
}

/* A spline from each corner to the next. */
static bool read_contour(json_object *object, const char *name, ScuTable **table, GError **error)
{
    json_object *list = scu_member(object, name);
    if (!list)
        return true;
    int count = scu_json_length(list);
    double points[2 * SCU_MAX_CURVE_POINTS];
    bool sound = count >= 2 && count <= SCU_MAX_CURVE_POINTS;
    for (int i = 0; sound && i < count; i++)
        sound =
            read_contour_point(scu_item(list, i), i > 0 ? points[2 * i - 2] : -1, points + 2 * i);
    if (!sound)
        return scu_fail(error, SCU_ERROR_INVALID,
                        "\"%s\" must have from 2 to %d points, each [in, out] from 0 to 1 or, for "
                        "a corner, [in, out, true], with rising ins",
                        name, SCU_MAX_CURVE_POINTS);
    *table = g_new(ScuTable, 1);
    for (int first = 0, last = 1, at = 0; last < count; last++) {
        bool is_end = last == count - 1;
        if (!is_end && !json_object_get_boolean(scu_item(scu_item(list, last), 2)))
            continue;
        ScuCurve curve;
        scu_curve_spline_through(&curve, points + 2 * first, last - first + 1);
        for (; at < SCU_TABLE_SIZE && (is_end || at <= points[2 * last] * (SCU_TABLE_SIZE - 1));
             at++)
            (*table)->values[at] =
                (float)CLAMP(scu_curve_at(&curve, at / (SCU_TABLE_SIZE - 1.0)), 0, 1);
        first = last;
    }
    return true;
}

/* Gradients and patterns */

static ScuTable *tabulate(const ScuGradient *gradient)
{
    ScuTable *tables = g_new(ScuTable, SCU_CHANNELS);
    for (int at = 0; at < SCU_TABLE_SIZE; at++) {
        for (int channel = 0; channel < SCU_CHANNELS; channel++) {
            float value = gradient->first[channel];
            for (const ScuStretch *stretch = gradient->stretches;
                 stretch < gradient->stretches + gradient->count; stretch++) {
                float t = ((float)at / (SCU_TABLE_SIZE - 1) - stretch->start) * stretch->steepness;
                value += CLAMP(t, 0, 1) * stretch->gain[channel];
            }
            tables[channel].values[at] = value;
        }
    }
    return tables;
}

static bool read_gradient(ScuEffect *effect, json_object *list, GError **error)
{
    ScuStop stops[SCU_MAX_STOPS] = {{0, {0, 0, 0, 1}}, {1, {1, 1, 1, 1}}};
    int count = list ? scu_stops_from_json(list, "stops", stops, error) : 2;
    if (count == 0)
        return false;
    ScuStop ordered[SCU_MAX_STOPS];
    for (int i = 0; i < count; i++) {
        const ScuStop *last = &stops[count - 1 - i];
        ordered[i] = effect->invert ? (ScuStop){1 - last->position, last->color} : stops[i];
    }
    ScuFill fill = {.kind = SCU_FILL_GRADIENT, .zoom = 1};
    scu_gradient_through(&fill.gradient, ordered, count);
    bool is_placed = effect->kind == SCU_EFFECT_GRADIENT_OVERLAY ||
                     (effect->kind == SCU_EFFECT_OUTLINE && !effect->burst);
    if (is_placed)
        effect->fill = g_memdup2(&fill, sizeof fill);
    else
        effect->gradient = tabulate(&fill.gradient);
    return true;
}

static bool read_pattern(ScuEffect *effect, json_object *pattern, GError **error)
{
    g_autoptr(json_object) description = json_object_new_object();
    json_object_object_foreach(pattern, name, value)
        json_object_object_add(description, name, json_object_get(value));
    json_object_object_add(description, "kind", json_object_new_string("pattern"));
    effect->fill = scu_fill_new(description, error);
    return effect->fill;
}

static bool read_paint(ScuEffect *effect, json_object *object, GError **error)
{
    json_object *stops = scu_member(object, "stops"), *pattern = scu_member(object, "pattern");
    if (stops && pattern)
        return scu_fail(error, SCU_ERROR_INVALID, "Give \"stops\" or \"pattern\", not both");
    if (pattern)
        return read_pattern(effect, pattern, error);
    if (effect->kind == SCU_EFFECT_PATTERN_OVERLAY)
        return scu_fail(error, SCU_ERROR_INVALID, "Missing setting \"pattern\"");
    return (!stops && effect->kind != SCU_EFFECT_GRADIENT_OVERLAY) ||
           read_gradient(effect, stops, error);
}

/* Effects */

static void read_defaults(const ScuField *fields, ScuEffect *effect)
{
    g_autoptr(json_object) defaults = json_object_new_object();
    for (const ScuField *field = fields; field->name; field++) {
        if (field->fallback)
            json_object_object_add(defaults, field->name,
                                   scu_json_parse(field->fallback, -1, NULL));
    }
    scu_fields_read(fields, defaults, effect);
}

/* A change of opacity or mode leaves the tiles that have been drawn as they are. */
static uint64_t sign(json_object *object)
{
    uint64_t signature = 0;
    json_object_object_foreach(object, name, value) {
        if (g_str_has_suffix(name, "opacity") || g_str_has_suffix(name, "blend"))
            continue;
        const char *text = scu_json_text(value);
        signature += XXH3_64bits_withSeed(text, strlen(text), XXH3_64bits(name, strlen(name)));
    }
    return signature;
}

static bool read_effect(ScuEffect *effect, json_object *object, GError **error)
{
    const ScuField *kind = scu_effect_field(0, "kind");
    if (!scu_field_check(kind, scu_member(object, "kind"), error))
        return false;
    const ScuField *const *tables =
        scu_effect_fields(scu_field_choice(kind, scu_member(object, "kind")));
    if (!scu_fields_check(tables, object, "setting", error))
        return false;
    *effect = (ScuEffect){.range = 1, .knocked_out = true, .signature = sign(object)};
    for (; *tables; tables++) {
        read_defaults(*tables, effect);
        scu_fields_read(*tables, object, effect);
    }
    if (effect->blend == SCU_BLEND_PASS_THROUGH || effect->shadow_blend == SCU_BLEND_PASS_THROUGH)
        return scu_fail(error, SCU_ERROR_INVALID, "Only a group can be pass-through");
    return read_contour(object, "contour", &effect->contour, error) &&
           read_contour(object, "profile", &effect->profile, error) &&
           read_paint(effect, object, error);
}

ScuEffects *scu_effects_parse(json_object *list, GError **error)
{
    size_t count = scu_json_length(list);
    if (!json_object_is_type(list, json_type_array) || count > SCU_MAX_EFFECTS) {
        scu_set_error(error, count ? SCU_ERROR_LIMIT : SCU_ERROR_INVALID,
                      "\"effects\" must be a list of at most %d", SCU_MAX_EFFECTS);
        return NULL;
    }
    g_autoptr(ScuEffects) effects =
        g_atomic_rc_box_alloc0(sizeof(ScuEffects) + count * sizeof(ScuEffect));
    effects->count = (int)count;
    for (size_t i = 0; i < count; i++) {
        if (!read_effect(&effects->effects[i], scu_item(list, i), error)) {
            g_prefix_error(error, "Effect %zu: ", i + 1);
            return NULL;
        }
    }
    return g_steal_pointer(&effects);
}

ScuEffects *scu_effects_ref(const ScuEffects *effects)
{
    return g_atomic_rc_box_acquire((ScuEffects *)effects);
}

static void effects_clear(void *data)
{
    ScuEffects *effects = data;
    for (ScuEffect *effect = effects->effects; effect < effects->effects + effects->count;
         effect++) {
        g_free(effect->contour);
        g_free(effect->profile);
        g_free(effect->gradient);
        g_clear_pointer(&effect->fill, scu_fill_free);
    }
}

void scu_effects_unref(ScuEffects *effects)
{
    g_atomic_rc_box_release_full(effects, effects_clear);
}
