#include "formats/layered/psd-adjustments.h"

#include "document/adjustment-kinds.h"
#include "document/adjustment-layer.h"
#include "formats/color-models.h"
#include "formats/layered/psd-gradients.h"
#include "formats/layered/psd-lookup.h"
#include "formats/layered/psd-patterns.h"
#include "io/packing.h"

const char *const scu_psd_black_white_keys[] = {"Rd  ", "Yllw", "Grn ", "Cyn ", "Bl  ", "Mgnt"};

typedef struct {
    const PsdReading *reading;
    const PsdRecord *record;
    ScuReader block;
    json_object *settings;
} Parser;

static void set(const Parser *parser, const char *name, json_object *taken)
{
    json_object_object_add(parser->settings, name, taken);
}

static void set_number(const Parser *parser, const char *name, double value)
{
    set(parser, name, scu_json_number(value));
}

static void set_flag(const Parser *parser, const char *name, bool value)
{
    set(parser, name, json_object_new_boolean(value));
}

static void set_color(const Parser *parser, const char *name, ScuColor color)
{
    set(parser, name, scu_json_numbers((double[]){color.r, color.g, color.b}, 3));
}

static double read_percent(Parser *parser)
{
    return scu_read_i16(&parser->block) / 100.0;
}

static double read_level(Parser *parser)
{
    return scu_read_u16(&parser->block) / (double)UINT8_MAX;
}

static void read_percents(Parser *parser, const char *name, int count)
{
    double shares[4];
    for (int i = 0; i < count; i++)
        shares[i] = read_percent(parser);
    set(parser, name, scu_json_numbers(shares, count));
}

/* Channel 0 is all of them. The one channel of a gray file is our three. */
static void set_channel(const Parser *parser, int channel, json_object *taken)
{
    g_autoptr(json_object) value = taken;
    bool is_gray = parser->reading->file->mode == PSD_GRAY;
    for (int own = 0; scu_tone_channel_names[own]; own++) {
        if ((is_gray ? MIN(own, 1) : own) == channel)
            set(parser, scu_tone_channel_names[own], json_object_get(value));
    }
}

/* The newer kind is in a second block, and leaves the first at zero. */
static bool read_brightness_contrast(Parser *parser)
{
    g_autoptr(json_object) newer = scu_psd_block_descriptor(parser->record, "CgEd", 4);
    bool is_legacy = !scu_member(newer, "Brgh") || scu_member_flag(newer, "useLegacy", false);
    set_flag(parser, "legacy", is_legacy);
    set_number(parser, "brightness",
               scu_member_number(newer, "Brgh", scu_read_i16(&parser->block)) / 100);
    set_number(parser, "contrast",
               scu_member_number(newer, "Cntr", scu_read_i16(&parser->block)) / 100);
    return true;
}

static bool read_levels(Parser *parser)
{
    scu_read_u16(&parser->block);
    for (int channel = 0; scu_tone_channel_names[channel]; channel++) {
        double levels[5];
        levels[0] = read_level(parser);
        levels[1] = read_level(parser);
        levels[3] = read_level(parser);
        levels[4] = read_level(parser);
        levels[2] = read_percent(parser);
        set_channel(parser, channel, scu_json_numbers(levels, 5));
    }
    return true;
}

static void add_point(json_object *points, double in, double out)
{
    json_object_array_add(points, scu_json_numbers((double[]){in, out}, 2));
}

/* One that was drawn with the pencil is a table, of which every fifth value is taken. */
static json_object *read_curve(Parser *parser, bool is_table)
{
    json_object *points = json_object_new_array();
    const uint8_t *table = is_table ? scu_read_bytes(&parser->block, UINT8_MAX + 1) : NULL;
    for (int in = 0; table && in <= UINT8_MAX; in += 5)
        add_point(points, in / (double)UINT8_MAX, table[in] / (double)UINT8_MAX);
    for (int count = is_table ? 0 : scu_read_u16(&parser->block);
         count > 0 && !parser->block.failed; count--) {
        double out = read_level(parser);
        add_point(points, read_level(parser), out);
    }
    return points;
}

static bool read_curves(Parser *parser)
{
    bool is_table = scu_read_u8(&parser->block) != 0;
    bool has_bits = scu_read_u16(&parser->block) == 1;
    uint32_t present = scu_read_u32(&parser->block);
    for (uint32_t channel = 0; scu_tone_channel_names[channel]; channel++) {
        if (has_bits ? present >> channel & 1 : channel < present)
            set_channel(parser, (int)channel, read_curve(parser, is_table));
    }
    set(parser, "spline", json_object_new_string(is_table ? "monotone" : "natural"));
    return true;
}

static bool read_exposure(Parser *parser)
{
    scu_read_u16(&parser->block);
    for (const ScuField *field = scu_exposure_fields; field->name; field++)
        set_number(parser, field->name, rint(scu_read_f32(&parser->block) * 1e4) / 1e4);
    return true;
}

static bool read_vibrance(Parser *parser)
{
    g_autoptr(json_object) described = scu_psd_block_descriptor(parser->record, "vibA", 4);
    set_number(parser, "vibrance", scu_member_number(described, "vibrance", 0) / 100);
    set_number(parser, "saturation", scu_member_number(described, "Strt", 0) / 100);
    return described;
}

static void read_hue_change(Parser *parser, double change[3])
{
    change[0] = scu_read_i16(&parser->block);
    change[1] = read_percent(parser);
    change[2] = read_percent(parser);
}

static bool read_hue_saturation(Parser *parser)
{
    scu_read_u16(&parser->block);
    bool colorizes = scu_read_u16(&parser->block) >> 8;
    double tint[3], change[3], edges[4 * SCU_HUE_RANGES];
    read_hue_change(parser, tint);
    read_hue_change(parser, change);
    set_flag(parser, "colorize", colorizes);
    for (int i = 0; i < 3; i++)
        set_number(parser, scu_hue_saturation_fields[i].name, colorizes ? tint[i] : change[i]);
    for (int range = 0; range < SCU_HUE_RANGES; range++) {
        for (int i = 0; i < 4; i++)
            edges[4 * range + i] = scu_read_u16(&parser->block) % 360;
        read_hue_change(parser, change);
        if (change[0] != 0 || change[1] != 0 || change[2] != 0)
            set(parser, scu_color_range_names[range], scu_json_numbers(change, 3));
    }
    set(parser, "edges", scu_json_numbers(edges, G_N_ELEMENTS(edges)));
    return true;
}

static bool read_balance(Parser *parser)
{
    for (int range = 0; range < 3; range++)
        read_percents(parser, scu_balance_fields[range].name, 3);
    set_flag(parser, "keep_luminosity", scu_read_u8(&parser->block) != 0);
    set(parser, "method", json_object_new_string("levels"));
    return true;
}

static bool read_black_white(Parser *parser)
{
    g_autoptr(json_object) described = scu_psd_block_descriptor(parser->record, "blwh", 4);
    for (int range = 0; range < SCU_HUE_RANGES; range++)
        set_number(parser, scu_color_range_names[range],
                   scu_member_number(described, scu_psd_black_white_keys[range], 0) / 100);
    if (!scu_member_flag(described, "useTint", false))
        return described;
    ScuColor tint;
    if (!scu_psd_described_color(parser->reading->colors, scu_member(described, "tintColor"),
                                 &tint))
        return false;
    set_color(parser, "tint", tint);
    return true;
}

static bool read_photo_filter(Parser *parser)
{
    enum { LAB = 7 };
    ScuColor color;
    /* Version 3 has Lab in wider numbers. */
    uint8_t narrowed[10] = {0, LAB};
    ScuReader as_older = {narrowed, sizeof narrowed};
    bool is_newer = scu_read_u16(&parser->block) == 3;
    for (int i = 1; is_newer && i <= 3; i++) {
        uint16_t value = GUINT16_TO_BE((uint16_t)scu_read_u32(&parser->block));
        memcpy(narrowed + 2 * i, &value, sizeof value);
    }
    if (!scu_read_photoshop_color(is_newer ? &as_older : &parser->block, &color))
        return false;
    set_color(parser, "color", color);
    set_number(parser, "density", scu_read_u32(&parser->block) / 100.0);
    set_flag(parser, "keep_luminosity", scu_read_u8(&parser->block) != 0);
    return true;
}

static bool read_channel_mixer(Parser *parser)
{
    scu_read_u16(&parser->block);
    bool monochrome = scu_read_u16(&parser->block) != 0;
    set_flag(parser, "monochrome", monochrome);
    for (int channel = 1; channel <= (monochrome ? 1 : 3); channel++) {
        double row[5];
        for (int i = 0; i < 5; i++)
            row[i] = read_percent(parser);
        row[3] = row[4]; /* the fourth is for CMYK */
        set(parser, scu_tone_channel_names[channel], scu_json_numbers(row, 4));
    }
    return true;
}

static bool read_selective_color(Parser *parser)
{
    scu_read_u16(&parser->block);
    set_flag(parser, "absolute", scu_read_u16(&parser->block) != 0);
    scu_read_bytes(&parser->block, 8); /* an unused range */
    for (int range = 0; range < SCU_COLOR_RANGES; range++)
        read_percents(parser, scu_color_range_names[range], 4);
    return true;
}

static bool read_gradient_map(Parser *parser)
{
    json_object *stops = scu_psd_read_gradient_map(parser->block);
    set(parser, "stops", stops);
    return stops;
}

static bool read_color_lookup(Parser *parser)
{
    /* A table takes as much time and memory as a picture of this size. */
    const uint64_t pixels = 1 << 18;
    if (!scu_assembly_reserve(parser->reading->assembly, pixels, NULL))
        return false;
    json_object *table =
        scu_psd_read_lookup(parser->block, parser->reading->assembly->document->canvas.profile);
    set(parser, "table", table);
    return table;
}

static bool read_invert(G_GNUC_UNUSED Parser *parser)
{
    return true;
}

static bool read_posterize(Parser *parser)
{
    set_number(parser, "levels", scu_read_u16(&parser->block));
    if (parser->reading->file->depth == 16)
        set_flag(parser, "fine", true);
    return true;
}

static bool read_threshold(Parser *parser)
{
    set_number(parser, "level", read_level(parser));
    return true;
}

static bool read_solid(Parser *parser)
{
    g_autoptr(json_object) described = scu_psd_block_descriptor(parser->record, "SoCo", 4);
    ScuColor color;
    if (!scu_psd_described_color(parser->reading->colors, scu_member(described, "Clr "), &color))
        return false;
    set_color(parser, "color", color);
    return true;
}

/* A gradient that is aligned with its layer spans what the mask shows. */
static bool read_gradient(Parser *parser)
{
    g_autoptr(json_object) described = scu_psd_block_descriptor(parser->record, "GdFl", 4);
    ScuRect box = scu_document_rect(parser->reading->assembly->document);
    ScuReader mask = parser->record->mask;
    ScuRect shown = scu_psd_read_rect(&mask);
    bool hides_the_rest = scu_read_u8(&mask) == 0;
    if (scu_member_flag(described, "Algn", true) && hides_the_rest && !mask.failed &&
        !scu_rect_is_empty(shown))
        box = shown;
    json_object_put(parser->settings);
    parser->settings = scu_psd_read_gradient_fill(parser->reading->colors, described, box);
    return parser->settings;
}

static bool read_pattern(Parser *parser)
{
    g_autoptr(json_object) described = scu_psd_block_descriptor(parser->record, "PtFl", 4);
    json_object_put(parser->settings);
    parser->settings = scu_psd_read_pattern(parser->reading, parser->record, described);
    return parser->settings;
}

static const struct {
    const char *key, *kind;
    bool (*read)(Parser *parser);
} readers[] = {
    {"brit", "brightness_contrast", read_brightness_contrast},
    {"levl", "levels", read_levels},
    {"curv", "curves", read_curves},
    {"expA", "exposure", read_exposure},
    {"vibA", "vibrance", read_vibrance},
    {"hue2", "hue_saturation", read_hue_saturation},
    {"blnc", "balance", read_balance},
    {"blwh", "black_white", read_black_white},
    {"phfl", "photo_filter", read_photo_filter},
    {"mixr", "channel_mixer", read_channel_mixer},
    {"selc", "selective_color", read_selective_color},
    {"grdm", "gradient_map", read_gradient_map},
    {"clrL", "color_lookup", read_color_lookup},
    {"nvrt", "invert", read_invert},
    {"post", "posterize", read_posterize},
    {"thrs", "threshold", read_threshold},
    {"SoCo", "solid", read_solid},
    {"GdFl", "gradient", read_gradient},
    {"PtFl", "pattern", read_pattern},
};

/* Ours cannot hold all that the blocks do, such as a gradient's name and midpoints. So they go back
 * as they came until the settings change. */
static void attach_source(const PsdRecord *record, const char *key, ScuLayer *layer)
{
    GByteArray *bytes = g_byte_array_new();
    const char *keys[] = {key, "CgEd"};
    for (size_t i = 0; i < G_N_ELEMENTS(keys); i++) {
        ScuReader block = scu_psd_block(record->blocks, keys[i]);
        if (block.failed)
            continue;
        size_t start = scu_psd_start_block(bytes, keys[i]);
        g_byte_array_append(bytes, block.at, (guint)block.left);
        scu_psd_end_block(bytes, start);
    }
    g_autoptr(GBytes) source = g_byte_array_free_to_bytes(bytes);
    scu_extras_attach(&layer->extras, SCU_ADJUSTMENT_SOURCE, source, SCU_ATTACHED_ALWAYS);
}

bool scu_psd_read_adjustment(const PsdReading *reading, const PsdRecord *record, ScuLayer *layer,
                             GError **error)
{
    size_t i = 0;
    while (i < G_N_ELEMENTS(readers) && !scu_psd_has_block(record, readers[i].key))
        i++;
    if (i == G_N_ELEMENTS(readers) || layer->kind != SCU_LAYER_PAINT)
        return true;
    /* A fill within an outline is a shape. Adjustments of inks, Lab or linear light are not ours.
     */
    const PsdFile *file = reading->file;
    bool is_solid = readers[i].read == read_solid;
    bool is_pattern = readers[i].read == read_pattern;
    bool is_fill = is_solid || is_pattern || readers[i].read == read_gradient;
    if (is_fill ? scu_psd_has_block(record, "vmsk|vsms|vstk")
                : (file->mode != PSD_RGB && file->mode != PSD_GRAY) || file->depth == 32)
        return true;

    Parser parser = {reading, record, scu_psd_block(record->blocks, readers[i].key),
                     json_object_new_object()};
    bool understood = readers[i].read(&parser) && !parser.block.failed;
    g_autoptr(json_object) description = parser.settings;
    if (understood)
        set(&parser, "kind", json_object_new_string(readers[i].kind));
    if (!understood || !scu_layer_describe(layer, description, NULL))
        return true;
    /* A pattern's block names pixels elsewhere in the file. */
    if (file->mode == PSD_RGB && file->depth < 32 && !is_pattern)
        attach_source(record, readers[i].key, layer);
    ScuRect canvas = scu_document_rect(reading->assembly->document);
    bool is_stored = !is_solid && scu_rect_equal(scu_rect_intersect(record->rect, canvas), canvas);
    return !is_fill || is_stored || scu_assembly_draw_fill(reading->assembly, layer, error);
}
