#include "document/layer-effects.h"
#include "formats/layered/psd-effect-keys.h"
#include "formats/layered/psd-effects.h"
#include "formats/layered/psd-gradients.h"

typedef struct {
    const PsdReading *reading;
    const PsdRecord *record;
    ScuEffectKind kind;
    json_object *described; /* Photoshop's */
    json_object *effect;    /* ours */
} Conversion;

/* Takes the value. False if it is NULL. */
static bool set(const Conversion *conversion, const char *setting, json_object *taken)
{
    if (taken)
        json_object_object_add(conversion->effect, setting, taken);
    return taken;
}

static void set_number(const Conversion *conversion, const char *setting, double value)
{
    const ScuField *field = scu_effect_field(conversion->kind, setting);
    set(conversion, setting, scu_json_number(CLAMP(value, field->min, field->max)));
}

static double resource_number(const PsdFile *file, int id, double fallback)
{
    ScuReader data = scu_psd_resource(file, id);
    return data.left >= 4 ? scu_read_i32(&data) : fallback;
}

static double read_angle(const Conversion *conversion, const PsdEffectKey *key)
{
    double own = scu_member_number(conversion->described, key->key, 0);
    int resource =
        g_str_equal(key->setting, "angle") ? PSD_RESOURCE_LIGHT_ANGLE : PSD_RESOURCE_LIGHT_ALTITUDE;
    return fmod(scu_member_flag(conversion->described, "uglg", false)
                    ? resource_number(conversion->reading->file, resource, own)
                    : own,
                360);
}

static bool read_color(const Conversion *conversion, const char *key, const char *setting)
{
    ScuColor color;
    return scu_psd_described_color(conversion->reading->colors,
                                   scu_member(conversion->described, key), &color) &&
           set(conversion, setting, scu_json_numbers((double[]){color.r, color.g, color.b}, 3));
}

static int index_among(const char *const *names, const char *name)
{
    for (int i = 0; names[i]; i++) {
        if (g_str_equal(names[i], name))
            return i;
    }
    return -1;
}

static bool read_choice(const Conversion *conversion, const PsdEffectKey *key)
{
    int index = index_among(key->choices, scu_member_text(conversion->described, key->key, ""));
    const char *const *ours = scu_effect_field(conversion->kind, key->setting)->choices;
    return index >= 0 &&
           set(conversion, key->setting,
               ours ? json_object_new_string(ours[index]) : json_object_new_boolean(index));
}

static bool read_blend(const Conversion *conversion, const PsdEffectKey *key)
{
    ScuBlend blend;
    return scu_blend_from_descriptor(scu_member_text(conversion->described, key->key, ""),
                                     &blend) &&
           set(conversion, key->setting, json_object_new_string(scu_blend_names[blend]));
}

/* One that changes nothing is left out. */
static void read_contour(const Conversion *conversion, const char *key, const char *setting)
{
    json_object *curve = scu_member(scu_member(conversion->described, key), "Crv ");
    g_autoptr(json_object) points = json_object_new_array();
    bool is_plain = scu_json_length(curve) == 2;
    double last = -1;
    for (int i = 0; i < MIN(scu_json_length(curve), SCU_MAX_CURVE_POINTS); i++) {
        json_object *described = scu_item(curve, i);
        double in = scu_member_number(described, "Hrzn", 0) / UINT8_MAX;
        double out = scu_member_number(described, "Vrtc", 0) / UINT8_MAX;
        if (in <= last || in < 0 || in > 1)
            continue;
        json_object *point = scu_json_numbers((double[]){in, CLAMP(out, 0, 1)}, 2);
        if (!scu_member_flag(described, "Cnty", true))
            json_object_array_add(point, json_object_new_boolean(true));
        json_object_array_add(points, point);
        is_plain &= in == (double)i && out == (double)i;
        last = in;
    }
    if (!is_plain && scu_json_length(points) >= 2)
        set(conversion, setting, g_steal_pointer(&points));
}

static bool read_stops(const Conversion *conversion)
{
    if (set(conversion, "stops", scu_psd_imitate_noise(conversion->described)))
        return false;
    return set(conversion, "stops",
               scu_psd_read_stops(conversion->reading->colors, conversion->described));
}

static bool read_gradient(const Conversion *conversion)
{
    json_object *described = conversion->described, *offset = scu_member(described, "Ofst");
    const char *type = scu_member_text(described, "Type", "");
    int shape = index_among(scu_psd_gradient_types, type);
    set(conversion, "shape", json_object_new_string(scu_gradient_shape_names[MAX(shape, 0)]));
    if (conversion->kind == SCU_EFFECT_OUTLINE && g_str_equal(type, "shapeburst"))
        set(conversion, "burst", json_object_new_boolean(true));
    set_number(conversion, "angle", fmod(scu_member_number(described, "Angl", 90), 360));
    set_number(conversion, "scale", scu_member_number(described, "Scl ", 100) / 100);
    set(conversion, "invert", json_object_new_boolean(scu_member_flag(described, "Rvrs", false)));
    const double shares[] = {scu_member_number(offset, "Hrzn", 0) / 100,
                             scu_member_number(offset, "Vrtc", 0) / 100};
    set(conversion, "offset", scu_json_numbers(shares, 2));
    if (!scu_member_flag(described, "Algn", true))
        set(conversion, "box",
            scu_json_rect(scu_document_rect(conversion->reading->assembly->document)));
    return read_stops(conversion);
}

static bool read_pattern(const Conversion *conversion)
{
    return set(
        conversion, "pattern",
        scu_psd_read_pattern(conversion->reading, conversion->record, conversion->described));
}

static bool is_painted_with(const Conversion *conversion, const char *type)
{
    return conversion->kind != SCU_EFFECT_OUTLINE ||
           g_str_equal(scu_member_text(conversion->described, "PntT", ""), type);
}

/* False if the effect cannot be drawn as it should be. */
static bool read_value(const Conversion *conversion, const PsdEffectKey *key)
{
    json_object *described = conversion->described;
    double number = scu_member_number(described, key->key, 0);
    switch (key->type) {
    case PSD_VALUE_FLAG:
        return set(conversion, key->setting, json_object_new_boolean(number != 0));
    case PSD_VALUE_PIXELS:
        set_number(conversion, key->setting, number);
        return true;
    case PSD_VALUE_PERCENT:
    case PSD_VALUE_SPREAD:
    case PSD_VALUE_OPACITY:
        set_number(conversion, key->setting, number / 100);
        return true;
    case PSD_VALUE_ANGLE:
        set_number(conversion, key->setting, read_angle(conversion, key));
        return true;
    case PSD_VALUE_COLOR:
        return read_color(conversion, key->key, key->setting);
    case PSD_VALUE_BLEND:
        return read_blend(conversion, key);
    case PSD_VALUE_CHOICE:
        return read_choice(conversion, key);
    case PSD_VALUE_CONTOUR:
        read_contour(conversion, key->key, key->setting);
        return true;
    case PSD_VALUE_GLOW_PAINT:
        return scu_member(described, "Grad") ? read_stops(conversion)
                                             : read_color(conversion, "Clr ", key->setting);
    case PSD_VALUE_GRADIENT:
        return !is_painted_with(conversion, "GrFl") || read_gradient(conversion);
    case PSD_VALUE_PATTERN:
        return !is_painted_with(conversion, "Ptrn") || read_pattern(conversion);
    case PSD_VALUE_PROFILE:
        if (number != 0) {
            read_contour(conversion, "MpgS", "profile");
            set_number(conversion, "range", scu_member_number(described, "Inpr", 100) / 100);
        }
        return true;
    case PSD_VALUE_TEXTURE:
        if (number != 0)
            set_number(conversion, "texture_depth",
                       scu_member_number(described, "textureDepth", 100) /
                           (scu_member_flag(described, "InvT", false) ? -100 : 100));
        return number == 0 || read_pattern(conversion);
    default:
        return true;
    }
}

/* Sets `whole` to false if something is lost. NULL if nothing is left. */
static json_object *read_effect(Conversion conversion, bool *whole)
{
    g_autoptr(json_object) effect = conversion.effect = json_object_new_object();
    set(&conversion, "kind", json_object_new_string(scu_effect_kind_names[conversion.kind]));
    if (!scu_member_flag(conversion.described, "enab", false))
        set(&conversion, "enabled", json_object_new_boolean(false));
    /* A glow from before there was a range has all of it. */
    if (conversion.kind == SCU_EFFECT_OUTER_GLOW || conversion.kind == SCU_EFFECT_INNER_GLOW)
        set_number(&conversion, "range", 1);
    for (const PsdEffectKey *key = scu_psd_effect_kinds[conversion.kind].keys; key->key; key++) {
        if (scu_member(conversion.described, key->key) || key->type == PSD_VALUE_GLOW_PAINT)
            *whole &= read_value(&conversion, key);
    }
    bool lacks_paint =
        (conversion.kind == SCU_EFFECT_PATTERN_OVERLAY && !scu_member(effect, "pattern")) ||
        (conversion.kind == SCU_EFFECT_GRADIENT_OVERLAY && !scu_member(effect, "stops"));
    *whole &= !lacks_paint;
    return lacks_paint ? NULL : g_steal_pointer(&effect);
}

static void add_effect(Conversion conversion, const ScuLayer *layer, json_object *list)
{
    /* Photoshop also keeps the settings of effects that were never added. */
    bool is_on = scu_member_flag(conversion.described, "enab", false);
    if (!is_on && !scu_member_flag(conversion.described, "present", conversion.described != NULL))
        return;
    bool whole = true;
    json_object *effect = read_effect(conversion, &whole);
    if (effect)
        json_object_array_add(list, effect);
    if (!whole && is_on && layer->props.effects_enabled) {
        g_autofree char *name =
            g_strdelimit(g_strdup(scu_effect_kind_names[conversion.kind]), "_", ' ');
        scu_assembly_lose(conversion.reading->assembly, layer, "%s, as Photoshop draws it,", name);
    }
}

void scu_psd_read_effects(const PsdReading *reading, const PsdRecord *record, ScuLayer *layer)
{
    layer->props.mask_hides_effects = scu_psd_block_byte(record, "lmgm", 0);
    layer->props.effects_blend_as_group = scu_psd_block_byte(record, "infx", 0);
    g_autoptr(json_object) all = scu_psd_block_descriptor(record, "lmfx", 8);
    if (!all)
        all = scu_psd_block_descriptor(record, "lfx2|lfxs", 8);
    layer->props.effects_enabled = scu_member_flag(all, "masterFXSwitch", true);

    g_autoptr(json_object) list = json_object_new_array();
    for (int kind = PSD_EFFECT_KIND_COUNT; kind-- > 0;) {
        const PsdEffectKind *keys = &scu_psd_effect_kinds[kind];
        json_object *several = keys->list_key ? scu_member(all, keys->list_key) : NULL;
        size_t count = several ? MIN(scu_json_length(several), SCU_MAX_EFFECTS + 1) : 1;
        for (size_t i = 0; i < count; i++)
            add_effect((Conversion){reading, record, kind,
                                    several ? scu_item(several, i) : scu_member(all, keys->key)},
                       layer, list);
    }
    if (all ? !scu_layer_set_effects(layer, list, NULL)
            : scu_psd_has_block(record, "lmfx|lfx2|lfxs|lrFX"))
        scu_assembly_lose(reading->assembly, layer, "layer effects");
    reading->assembly->approximate |= scu_layer_shows_effects(layer);
}
