#include "document/layer-effects.h"
#include "formats/layered/psd-effect-keys.h"
#include "formats/layered/psd-effects.h"
#include "formats/layered/psd-gradients.h"
#include "io/packing.h"

enum { MOST_OF_A_KIND = 10 };

typedef struct {
    ScuDescriptorWriter *writer;
    PsdPatterns *patterns;
    ScuRect canvas;
    const ScuEffect *effect;
    json_object *given; /* its JSON, which has its lists */
} Conversion;

static const void *setting_of(const Conversion *conversion, const char *name)
{
    return (const char *)conversion->effect +
           scu_effect_field(conversion->effect->kind, name)->offset;
}

static double number_of(const Conversion *conversion, const char *name)
{
    return *(const double *)setting_of(conversion, name);
}

static void write_contour(const Conversion *conversion, const char *key, const char *setting)
{
    ScuDescriptorWriter *writer = conversion->writer;
    json_object *points = scu_member(conversion->given, setting);
    scu_descriptor_open(writer, key, "ShpC");
    scu_descriptor_text(writer, "Nm  ", points ? "Custom" : "Linear");
    scu_descriptor_open_list(writer, "Crv ");
    for (int i = 0; i < MAX(scu_json_length(points), 2); i++) {
        json_object *point = scu_item(points, i);
        scu_descriptor_open(writer, NULL, "CrPt");
        for (size_t axis = 0; axis < 2; axis++)
            scu_descriptor_number(
                writer, axis ? "Vrtc" : "Hrzn",
                UINT8_MAX * (point ? json_object_get_double(scu_item(point, axis)) : (double)i));
        if (point)
            scu_descriptor_bool(writer, "Cnty", !json_object_get_boolean(scu_item(point, 2)));
        scu_descriptor_close(writer);
    }
    scu_descriptor_close(writer);
    scu_descriptor_close(writer);
}

/* Photoshop's gradient spans the paint or the canvas, so any other box is restated as the canvas.
 */
static void write_gradient(const Conversion *conversion)
{
    ScuDescriptorWriter *writer = conversion->writer;
    const ScuEffect *effect = conversion->effect;
    bool has_box = effect->box[2] > 0, is_outline = effect->kind == SCU_EFFECT_OUTLINE;
    double scale = effect->scale, offset[] = {effect->offset[0], effect->offset[1]};
    if (has_box) {
        const double sides[] = {conversion->canvas.width, conversion->canvas.height};
        scale *= scu_box_length_along(effect->box[2], effect->box[3], effect->angle) /
                 scu_box_length_along(sides[0], sides[1], effect->angle);
        for (int axis = 0; axis < 2; axis++)
            offset[axis] =
                (effect->box[axis] + effect->box[2 + axis] * (0.5 + offset[axis])) / sides[axis] -
                0.5;
    }
    scu_psd_write_stops(writer, scu_member(conversion->given, "stops"));
    if (is_outline)
        scu_descriptor_enum(writer, "gradientsInterpolationMethod",
                            "gradientInterpolationMethodType", "Gcls");
    scu_descriptor_unit(writer, "Angl", "#Ang", effect->angle);
    scu_descriptor_enum(writer, "Type", "GrdT",
                        effect->burst ? "shapeburst" : scu_psd_gradient_types[effect->shape]);
    scu_descriptor_bool(writer, "Rvrs", effect->invert);
    scu_descriptor_bool(writer, "Dthr", false);
    if (!is_outline) {
        scu_descriptor_enum(writer, "gs99", "gradientInterpolationMethodType", "Gcls");
        scu_descriptor_bool(writer, "Algn", !has_box);
    }
    scu_descriptor_unit(writer, "Scl ", "#Prc", 100 * scale);
    if (is_outline)
        scu_descriptor_bool(writer, "Algn", !has_box);
    scu_descriptor_open(writer, "Ofst", "Pnt ");
    scu_descriptor_unit(writer, "Hrzn", "#Prc", 100 * offset[0]);
    scu_descriptor_unit(writer, "Vrtc", "#Prc", 100 * offset[1]);
    scu_descriptor_close(writer);
}

static void write_texture(const Conversion *conversion, json_object *pattern)
{
    ScuDescriptorWriter *writer = conversion->writer;
    const ScuEffect *effect = conversion->effect;
    scu_descriptor_bool(writer, "InvT", false);
    scu_descriptor_bool(writer, "Algn", false);
    scu_descriptor_unit(writer, "Scl ", "#Prc", 100 * effect->fill->scale);
    scu_descriptor_unit(writer, "textureDepth", "#Prc", 100 * effect->texture_depth);
    scu_psd_write_pattern(writer, pattern, conversion->patterns);
    scu_psd_write_phase(writer, pattern);
}

static void write_choice(const Conversion *conversion, const PsdEffectKey *key)
{
    const void *setting = setting_of(conversion, key->setting);
    bool is_flag = scu_effect_field(conversion->effect->kind, key->setting)->type == SCU_FIELD_BOOL;
    scu_descriptor_enum(conversion->writer, key->key, key->enumeration,
                        key->choices[is_flag ? *(const bool *)setting : *(const int *)setting]);
}

static double alpha_for(const ScuEffect *effect, const char *opacity_setting)
{
    bool has_own_colors = effect->gradient || (effect->fill && effect->kind != SCU_EFFECT_BEVEL);
    return g_str_has_prefix(opacity_setting, "shadow") ? effect->shadow_color.a
           : has_own_colors                            ? 1
                                                       : effect->color.a;
}

static void write_value(const Conversion *conversion, const PsdEffectKey *key)
{
    ScuDescriptorWriter *writer = conversion->writer;
    const ScuEffect *effect = conversion->effect;
    json_object *stops = scu_member(conversion->given, "stops");
    json_object *pattern = scu_member(conversion->given, "pattern");
    switch (key->type) {
    case PSD_VALUE_FLAG:
    case PSD_VALUE_OFF:
        scu_descriptor_bool(writer, key->key,
                            key->setting && *(const bool *)setting_of(conversion, key->setting));
        break;
    case PSD_VALUE_PIXELS:
    case PSD_VALUE_ANGLE:
        scu_descriptor_unit(writer, key->key, key->type == PSD_VALUE_ANGLE ? "#Ang" : "#Pxl",
                            number_of(conversion, key->setting));
        break;
    case PSD_VALUE_PERCENT:
    case PSD_VALUE_SPREAD:
        scu_descriptor_unit(writer, key->key, key->type == PSD_VALUE_SPREAD ? "#Pxl" : "#Prc",
                            100 * number_of(conversion, key->setting));
        break;
    case PSD_VALUE_OPACITY:
        scu_descriptor_unit(writer, key->key, "#Prc",
                            100 * number_of(conversion, key->setting) *
                                alpha_for(effect, key->setting));
        break;
    case PSD_VALUE_COLOR:
        scu_descriptor_color(writer, key->key,
                             *(const ScuColor *)setting_of(conversion, key->setting));
        break;
    case PSD_VALUE_BLEND:
        scu_descriptor_enum(
            writer, key->key, "BlnM",
            scu_blend_to_descriptor(*(const ScuBlend *)setting_of(conversion, key->setting)));
        break;
    case PSD_VALUE_CHOICE:
        write_choice(conversion, key);
        break;
    case PSD_VALUE_CONTOUR:
        write_contour(conversion, key->key, key->setting);
        break;
    case PSD_VALUE_GLOW_PAINT:
        if (stops)
            scu_psd_write_stops(writer, stops);
        else
            scu_descriptor_color(writer, "Clr ", effect->color);
        break;
    case PSD_VALUE_PAINT_TYPE:
        scu_descriptor_enum(writer, key->key, "FrFl", stops ? "GrFl" : pattern ? "Ptrn" : "SClr");
        break;
    case PSD_VALUE_GRADIENT:
        if (stops || effect->kind == SCU_EFFECT_GRADIENT_OVERLAY)
            write_gradient(conversion);
        break;
    case PSD_VALUE_PATTERN:
        if (pattern)
            scu_psd_write_pattern_fill(writer, pattern,
                                       effect->kind == SCU_EFFECT_OUTLINE ? "Lnkd" : "Algn",
                                       conversion->patterns);
        break;
    case PSD_VALUE_PROFILE:
        scu_descriptor_bool(writer, key->key, effect->profile || effect->range < 1);
        if (effect->profile || effect->range < 1) {
            write_contour(conversion, "MpgS", "profile");
            scu_descriptor_bool(writer, "AntA", false);
            scu_descriptor_unit(writer, "Inpr", "#Prc", 100 * effect->range);
        }
        break;
    case PSD_VALUE_TEXTURE:
        scu_descriptor_bool(writer, key->key, pattern);
        if (pattern)
            write_texture(conversion, pattern);
        break;
    }
}

static void write_effect(const Conversion *conversion, const char *key)
{
    const PsdEffectKind *kind = &scu_psd_effect_kinds[conversion->effect->kind];
    scu_descriptor_open(conversion->writer, key, kind->key);
    scu_descriptor_bool(conversion->writer, "enab", conversion->effect->enabled);
    scu_descriptor_bool(conversion->writer, "present", true);
    scu_descriptor_bool(conversion->writer, "showInDialog", true);
    for (const PsdEffectKey *value = kind->keys; value->key; value++)
        write_value(conversion, value);
    scu_descriptor_close(conversion->writer);
}

static int count_of(const ScuEffects *effects, ScuEffectKind kind)
{
    int count = 0;
    for (int i = 0; i < effects->count; i++)
        count += effects->effects[i].kind == kind;
    return count;
}

static int room_for(ScuEffectKind kind)
{
    return scu_psd_effect_kinds[kind].list_key ? MOST_OF_A_KIND : 1;
}

void scu_psd_put_effects(GByteArray *to, const ScuExport *export, const ScuLayer *layer,
                         PsdPatterns *patterns)
{
    const ScuEffects *effects = scu_layer_effects(layer);
    if (!effects)
        return;
    g_autoptr(json_object) list = scu_layer_effects_to_json(layer);
    size_t start = scu_psd_start_block(to, "lfx2");
    scu_put_u32(to, 0); /* a version */
    ScuDescriptorWriter writer = scu_descriptor_start(to, "null");
    scu_descriptor_unit(&writer, "Scl ", "#Prc", 100);
    scu_descriptor_bool(&writer, "masterFXSwitch", layer->props.effects_enabled);
    for (int kind = 0; kind < PSD_EFFECT_KIND_COUNT; kind++) {
        int left = MIN(count_of(effects, kind), room_for(kind));
        bool is_list = left > 1;
        if (is_list)
            scu_descriptor_open_list(&writer, scu_psd_effect_kinds[kind].list_key);
        for (int i = 0; left > 0; i++) {
            if ((int)effects->effects[i].kind != kind)
                continue;
            write_effect(&(Conversion){&writer, patterns, scu_document_rect(export->document),
                                       &effects->effects[i], scu_item(list, i)},
                         is_list ? NULL : scu_psd_effect_kinds[kind].key);
            left--;
        }
        if (is_list)
            scu_descriptor_close(&writer);
    }
    scu_psd_end_block(to, start);
}

void scu_psd_note_effects(const ScuExport *export, const ScuLayer *layer)
{
    const ScuEffects *effects = scu_layer_effects(layer);
    for (int kind = 0; effects && kind < PSD_EFFECT_KIND_COUNT; kind++) {
        if (count_of(effects, kind) > room_for(kind))
            scu_note(
                export->notes,
                "Layer \"%s\": Photoshop allows only %d of the effect \"%s\", so the rest were "
                "left out.",
                layer->props.name, room_for(kind), scu_effect_kind_names[kind]);
    }
}
