#include "document/adjustment-kinds.h"
#include "document/adjustment-layer.h"
#include "formats/color-models.h"
#include "formats/layered/psd-adjustments.h"
#include "formats/layered/psd-gradients.h"
#include "formats/layered/psd-lookup.h"
#include "io/packing.h"

enum { MOST_CURVE_POINTS = 16, LEVELS_RECORDS = 29 };

typedef struct {
    GByteArray *to;
    json_object *settings;
    ScuRect canvas;
    PsdPatterns *patterns;
    double opacity;  /* what the layer's is to be multiplied by */
    bool is_inexact; /* Photoshop has nothing that gives quite the same picture */
} Writer;

static double setting(const Writer *writer, const char *name)
{
    return scu_member_number(writer->settings, name, 0);
}

static int32_t percent(double share)
{
    return (int32_t)lrint(share * 100);
}

static void put_rounded(const Writer *writer, double value)
{
    scu_put_u16(writer->to, (uint16_t)lrint(value));
}

static void put_percents(const Writer *writer, const char *name, int first, int end)
{
    for (int i = first; i < end; i++)
        put_rounded(writer, 100 * scu_setting_item(writer->settings, name, i));
}

static void put_zeros(const Writer *writer, int count)
{
    for (int i = 0; i < count; i++)
        scu_put_u16(writer->to, 0);
}

static void put_legacy_brightness(Writer *writer)
{
    double is_legacy = setting(writer, "legacy");
    put_rounded(writer, is_legacy * 100 * setting(writer, "brightness"));
    put_rounded(writer, is_legacy * 100 * setting(writer, "contrast"));
    put_rounded(writer, is_legacy * INT8_MAX);
    put_zeros(writer, 1);
}

static void put_brightness(Writer *writer)
{
    bool is_legacy = setting(writer, "legacy") != 0;
    ScuDescriptorWriter out = scu_descriptor_start(writer->to, "null");
    scu_descriptor_int(&out, "Vrsn", 1);
    scu_descriptor_int(&out, "Brgh", percent(setting(writer, "brightness")));
    scu_descriptor_int(&out, "Cntr",
                       percent(fmax(setting(writer, "contrast"), is_legacy ? -1 : -0.5)));
    scu_descriptor_int(&out, "means", INT8_MAX);
    scu_descriptor_bool(&out, "Lab ", false);
    scu_descriptor_bool(&out, "useLegacy", is_legacy);
    scu_descriptor_bool(&out, "Auto", false);
}

static void put_levels(Writer *writer)
{
    scu_put_u16(writer->to, 2);
    for (int record = 0; record < LEVELS_RECORDS; record++) {
        double levels[] = {0, 1, 1, 0, 1};
        for (int i = 0; record < 4 && i < 5; i++)
            levels[i] = scu_setting_item(writer->settings, scu_tone_channel_names[record], i);
        /* Photoshop keeps black two levels below white. */
        double black = fmin(rint(levels[0] * UINT8_MAX), UINT8_MAX - 2);
        put_rounded(writer, black);
        put_rounded(writer, fmax(levels[1] * UINT8_MAX, black + 2));
        put_rounded(writer, levels[3] * UINT8_MAX);
        put_rounded(writer, levels[4] * UINT8_MAX);
        put_rounded(writer, levels[2] * 100);
    }
}

static double level_at(const ScuCurve *curve, int in)
{
    return UINT8_MAX * fmin(fmax(scu_curve_at(curve, in / (double)UINT8_MAX), 0), 1);
}

/* Gives how many points the chosen levels make. */
static int list_points(const ScuCurve *curve, const bool chosen[UINT8_MAX + 1], double *points)
{
    int count = 0;
    for (int in = 0; in <= UINT8_MAX; in++) {
        if (!chosen[in])
            continue;
        points[2 * count] = in / (double)UINT8_MAX;
        points[2 * count++ + 1] = rint(level_at(curve, in)) / UINT8_MAX;
    }
    return count;
}

/* Photoshop's spline through the curve's own points, and more wherever that strays from it. */
static void put_curve(Writer *writer, const char *name)
{
    ScuCurve curve;
    scu_setting_curve(writer->settings, name, &curve, NULL);
    json_object *own = scu_member(writer->settings, name);
    size_t own_count = scu_json_length(own);
    bool chosen[UINT8_MAX + 1] = {0};
    for (size_t i = 0; i < own_count; i++) {
        if (own_count <= MOST_CURVE_POINTS || i == 0 || i + 1 == own_count)
            chosen[lrint(json_object_get_double(scu_item(scu_item(own, i), 0)) * UINT8_MAX)] = true;
    }
    double points[2 * MOST_CURVE_POINTS];
    if (list_points(&curve, chosen, points) < 2)
        chosen[0] = chosen[UINT8_MAX] = true;
    int count;
    for (int worst = 0;; chosen[worst] = true) {
        count = list_points(&curve, chosen, points);
        ScuCurve spline;
        scu_curve_spline_through(&spline, points, count);
        double most = 0;
        for (int in = 0; in <= UINT8_MAX; in++) {
            double stray = chosen[in] ? 0 : fabs(level_at(&spline, in) - level_at(&curve, in));
            worst = stray > most ? in : worst;
            most = fmax(stray, most);
        }
        if (most < 1.5 || count == MOST_CURVE_POINTS) {
            writer->is_inexact |= most > 4;
            break;
        }
    }
    scu_put_u16(writer->to, (uint16_t)count);
    for (int i = 0; i < 2 * count; i++)
        put_rounded(writer, points[i ^ 1] * UINT8_MAX); /* out, then in */
}

/* The curves come twice: by a set of bits, and then each after its number. */
static void put_curves(Writer *writer)
{
    uint32_t present = 0;
    for (int channel = 0; scu_tone_channel_names[channel]; channel++)
        present |= (uint32_t)(scu_member(writer->settings, scu_tone_channel_names[channel]) != NULL)
                   << channel;
    scu_put_u8(writer->to, false);
    for (int again = 0; again < 2; again++) {
        scu_put_text(writer->to, again ? "Crv " : "");
        scu_put_u16(writer->to, again ? 4 : 1);
        scu_put_u32(writer->to, again ? (uint32_t)__builtin_popcount(present) : present);
        for (int channel = 0; scu_tone_channel_names[channel]; channel++) {
            if (!(present >> channel & 1))
                continue;
            if (again)
                scu_put_u16(writer->to, (uint16_t)channel);
            put_curve(writer, scu_tone_channel_names[channel]);
        }
    }
}

static void put_exposure(Writer *writer)
{
    scu_put_u16(writer->to, 1);
    for (const ScuField *field = scu_exposure_fields; field->name; field++) {
        float value = (float)setting(writer, field->name);
        uint32_t bits;
        memcpy(&bits, &value, sizeof bits);
        scu_put_u32(writer->to, bits);
    }
}

static void put_vibrance(Writer *writer)
{
    ScuDescriptorWriter out = scu_descriptor_start(writer->to, "null");
    scu_descriptor_int(&out, "vibrance", percent(setting(writer, "vibrance")));
    scu_descriptor_int(&out, "Strt", percent(setting(writer, "saturation")));
}

static void put_hue_saturation(Writer *writer)
{
    static const double unused[2][3] = {{0, 25, 0}, {0}};
    bool colorizes = setting(writer, "colorize") != 0;
    double own[] = {remainder(setting(writer, "hue"), 360),
                    100 * fmax(setting(writer, "saturation"), colorizes ? 0 : -1),
                    100 * setting(writer, "lightness")};
    scu_put_u16(writer->to, 2);
    scu_put_u16(writer->to, (uint16_t)(colorizes << 8));
    for (int i = 0; i < 6; i++)
        put_rounded(writer, (i < 3) == colorizes ? own[i % 3] : unused[i / 3][i % 3]);
    for (int range = 0; range < SCU_HUE_RANGES; range++) {
        for (int i = 0; i < 4; i++)
            put_rounded(writer, scu_setting_item(writer->settings, "edges", 4 * range + i));
        put_rounded(writer, scu_setting_item(writer->settings, scu_color_range_names[range], 0));
        put_percents(writer, scu_color_range_names[range], 1, 3);
    }
}

/* As the nearest Hue/Saturation, whose grey is lightness rather than luminance. */
static void put_hsb(Writer *writer)
{
    double saturation = setting(writer, "saturation");
    g_autoptr(json_object) nearest = json_object_new_object();
    json_object_object_add(nearest, "kind", json_object_new_string("hue_saturation"));
    json_object_object_add(nearest, "hue", scu_json_number(setting(writer, "hue")));
    json_object_object_add(nearest, "lightness", scu_json_number(setting(writer, "brightness")));
    json_object_object_add(
        nearest, "saturation",
        scu_json_number(saturation > 0 ? 1 - 1 / (1 + 2 * saturation) : saturation));
    g_autoptr(json_object) complete = scu_adjustment_complete(nearest, NULL);
    put_hue_saturation(&(Writer){writer->to, complete});
    writer->is_inexact = saturation != 0;
}

static void put_balance(Writer *writer)
{
    for (int range = 0; range < 3; range++)
        put_percents(writer, scu_balance_fields[range].name, 0, 3);
    scu_put_u8(writer->to, setting(writer, "keep_luminosity") != 0);
    writer->is_inexact = !scu_setting_is(writer->settings, "method", "levels");
}

static void put_black_white(Writer *writer)
{
    ScuColor tint = scu_setting_color(writer->settings, "tint");
    ScuDescriptorWriter out = scu_descriptor_start(writer->to, "null");
    for (int range = 0; range < SCU_HUE_RANGES; range++)
        scu_descriptor_int(&out, scu_psd_black_white_keys[range],
                           percent(setting(writer, scu_color_range_names[range])));
    scu_descriptor_bool(&out, "useTint", tint.a > 0);
    scu_descriptor_color(&out, "tintColor",
                         (ScuColor){tint.r * tint.a, tint.g * tint.a, tint.b * tint.a, 1});
    scu_descriptor_int(&out, "bwPresetKind", 1);
    scu_descriptor_text(&out, "blackAndWhitePresetFileName", "");
}

static void put_photo_filter(Writer *writer)
{
    ScuColor color = scu_setting_color(writer->settings, "color");
    scu_put_u16(writer->to, 2);
    scu_put_photoshop_color(writer->to, color);
    scu_put_u32(writer->to, percent(setting(writer, "density") * color.a));
    scu_put_u8(writer->to, setting(writer, "keep_luminosity") != 0);
}

static void put_channel_mixer(Writer *writer)
{
    scu_put_u16(writer->to, 1);
    put_rounded(writer, setting(writer, "monochrome"));
    for (int channel = 1; scu_tone_channel_names[channel]; channel++) {
        put_percents(writer, scu_tone_channel_names[channel], 0, 3);
        put_zeros(writer, 1);
        put_percents(writer, scu_tone_channel_names[channel], 3, 4);
    }
    /* The row for CMYK's black. */
    put_zeros(writer, 3);
    put_rounded(writer, 100);
    put_zeros(writer, 1);
}

static void put_selective_color(Writer *writer)
{
    scu_put_u16(writer->to, 1);
    put_rounded(writer, setting(writer, "absolute"));
    put_zeros(writer, 4);
    for (int range = 0; range < SCU_COLOR_RANGES; range++)
        put_percents(writer, scu_color_range_names[range], 0, 4);
}

static void put_gradient_map(Writer *writer)
{
    ScuStop stops[SCU_MAX_STOPS];
    int count = scu_stops_from_json(scu_member(writer->settings, "stops"), "stops", stops, NULL);
    for (int i = 0; i < count; i++)
        writer->is_inexact |= stops[i].color.a < 1;
    writer->opacity = setting(writer, "amount");
    scu_psd_put_gradient_map(writer->to, scu_member(writer->settings, "stops"));
}

static void put_color_lookup(Writer *writer)
{
    scu_psd_put_lookup(writer->to, scu_member(writer->settings, "table"));
}

static void put_invert(G_GNUC_UNUSED Writer *writer)
{
}

static void put_posterize(Writer *writer)
{
    put_rounded(writer, setting(writer, "levels"));
}

static void put_threshold(Writer *writer)
{
    put_rounded(writer, fmax(round(setting(writer, "level") * UINT8_MAX), 1));
}

static void put_solid(Writer *writer)
{
    ScuDescriptorWriter out = scu_descriptor_start(writer->to, "null");
    scu_descriptor_color(&out, "Clr ", scu_setting_color(writer->settings, "color"));
}

static void put_gradient(Writer *writer)
{
    ScuDescriptorWriter out = scu_descriptor_start(writer->to, "null");
    scu_psd_write_gradient_fill(&out, writer->settings, writer->canvas);
}

static void put_pattern(Writer *writer)
{
    ScuDescriptorWriter out = scu_descriptor_start(writer->to, "null");
    scu_psd_write_pattern_fill(&out, writer->settings, "Algn", writer->patterns);
}

static const struct {
    const char *kind, *key;
    void (*put)(Writer *writer);
} writers[] = {
    {"brightness_contrast", "brit", put_legacy_brightness},
    {"brightness_contrast", "CgEd", put_brightness},
    {"levels", "levl", put_levels},
    {"curves", "curv", put_curves},
    {"exposure", "expA", put_exposure},
    {"vibrance", "vibA", put_vibrance},
    {"hue_saturation", "hue2", put_hue_saturation},
    {"hsb", "hue2", put_hsb},
    {"balance", "blnc", put_balance},
    {"black_white", "blwh", put_black_white},
    {"photo_filter", "phfl", put_photo_filter},
    {"channel_mixer", "mixr", put_channel_mixer},
    {"selective_color", "selc", put_selective_color},
    {"gradient_map", "grdm", put_gradient_map},
    {"color_lookup", "clrL", put_color_lookup},
    {"invert", "nvrt", put_invert},
    {"posterize", "post", put_posterize},
    {"threshold", "thrs", put_threshold},
    {"solid", "SoCo", put_solid},
    {"gradient", "GdFl", put_gradient},
    {"pattern", "PtFl", put_pattern},
};

static bool put_source(GByteArray *to, ScuAttachment *source, GError **error)
{
    g_autoptr(GBytes) bytes = scu_attachment_read(source, error);
    if (bytes)
        g_byte_array_append(to, g_bytes_get_data(bytes, NULL), (guint)g_bytes_get_size(bytes));
    return bytes;
}

/* Photoshop's solid colour has no alpha, so that is written as opacity, over opaque pixels. */
static bool take_alpha_out(Writer *writer, ScuLayer *layer, GError **error)
{
    ScuColor color = scu_setting_color(writer->settings, "color");
    if (!scu_setting_is(writer->settings, "kind", "solid") || color.a == 1)
        return true;
    writer->opacity = color.a;
    color.a = 1;
    return scu_fill_draw(&(ScuFill){SCU_FILL_SOLID, .color = color}, writer->canvas, &layer->pixels,
                         NULL, error);
}

bool scu_psd_put_adjustment(GByteArray *to, const ScuExport *export, ScuLayer *layer, bool is_base,
                            PsdPatterns *patterns, GError **error)
{
    g_autoptr(json_object) settings = scu_layer_adjustment(layer);
    ScuAttachment *source = scu_extras_attachment(&layer->extras, SCU_ADJUSTMENT_SOURCE);
    if (!settings || source)
        return !settings || put_source(to, source, error);
    Writer writer = {to, settings, scu_document_rect(export->document), patterns, .opacity = 1};
    for (size_t i = 0; i < G_N_ELEMENTS(writers); i++) {
        if (!scu_setting_is(settings, "kind", writers[i].kind))
            continue;
        size_t start = scu_psd_start_block(to, writers[i].key);
        writers[i].put(&writer);
        scu_psd_end_block(to, start);
    }
    /* An amount is mixed in before a blend mode and any clipped layers, and the opacity that stands
     * for it after them. */
    bool has_amount = writer.opacity < 1 && layer->kind == SCU_LAYER_ADJUSTMENT;
    if (writer.is_inexact || (has_amount && (is_base || layer->props.blend != SCU_BLEND_NORMAL)))
        scu_note(
            export->notes,
            "Layer \"%s\" may look different in Photoshop, whose nearest adjustment it became.",
            layer->props.name);
    if (!take_alpha_out(&writer, layer, error))
        return false;
    layer->props.opacity *= writer.opacity;
    return true;
}
