#include "formats/layered/psd-blending.h"

#include "compose/fill.h"
#include "document/adjustment-layer.h"
#include "document/blending-options.h"
#include "io/packing.h"
#include "io/values.h"

enum { NO_KNOCKOUT, SHALLOW_KNOCKOUT, DEEP_KNOCKOUT };
enum { WHITE_ARTBOARD = 1, BLACK_ARTBOARD, CLEAR_ARTBOARD, COLORED_ARTBOARD };

static const char artboard_mark[] = "psd-artboard-color";

/* Two black points and two white ones. */
static const uint32_t WHOLE_RANGE = 0x0000ffff;

/* False if there are some that we cannot have. */
static bool read_ranges(const PsdReading *reading, ScuReader data, ScuBlendingOptions *options)
{
    bool has_any = false;
    for (int side = 0; side < 2 * SCU_BLEND_IF_CHANNELS && data.left >= 4; side++) {
        uint32_t range = scu_read_u32(&data);
        /* Some writers leave all four at 0. */
        if (range == WHOLE_RANGE || range == 0)
            continue;
        has_any = true;
        for (int i = 0; reading->file->mode <= PSD_RGB && i < 4; i++)
            options->blend_if[side / 2][4 * (side % 2) + i] =
                (range >> (24 - 8 * i) & 0xff) / 255.0;
    }
    return !has_any || reading->file->mode <= PSD_RGB;
}

static bool read_channels(const PsdReading *reading, ScuReader list, ScuBlendingOptions *options)
{
    if (reading->file->mode != PSD_RGB)
        return list.left == 0;
    while (list.left >= 4) {
        uint32_t channel = scu_read_u32(&list);
        options->kept_channels |= channel <= SCU_B ? 1 << channel : 0;
    }
    return true;
}

static int edge_of(json_object *rect, const char *key)
{
    return (int)lrint(fmin(fmax(scu_member_number(rect, key, 0), 0), SCU_MAX_SIDE));
}

bool scu_psd_artboard_rect(const PsdRecord *record, ScuRect canvas, ScuRect *rect)
{
    g_autoptr(json_object) artboard = scu_psd_block_descriptor(record, PSD_ARTBOARD_KEYS, 4);
    json_object *edges = scu_member(artboard, "artboardRect");
    *rect = scu_rect_intersect(scu_rect_from_edges(edge_of(edges, "Left"), edge_of(edges, "Top "),
                                                   edge_of(edges, "Rght"), edge_of(edges, "Btom")),
                               canvas);
    return artboard;
}

static bool mask_artboard(ScuAssembly *assembly, const PsdRecord *record, ScuLayer *group,
                          GError **error)
{
    ScuRect rect;
    scu_psd_artboard_rect(record, scu_document_rect(assembly->document), &rect);
    group->props.has_mask = true;
    group->props.mask_unpainted = 0;
    return scu_assembly_reserve(assembly, scu_tiled_area(rect) / SCU_SHARED_TILE_SAVING, error) &&
           scu_fill_draw(&(ScuFill){SCU_FILL_SOLID, .color = {1, 1, 1, 1}}, rect, &group->mask,
                         NULL, error);
}

/* An artboard is a group that is cut to a rectangle and has a colour of its own. Those become a
 * mask and a fill layer. A mask of its own has been cut to the rectangle already. */
static bool read_artboard(const PsdReading *reading, const PsdRecord *record, json_object *artboard,
                          ScuLayer *group, GError **error)
{
    ScuAssembly *assembly = reading->assembly;
    if (!group->props.has_mask && !mask_artboard(assembly, record, group, error))
        return false;

    /* The first artboards had no colour. */
    double type = scu_member_number(artboard, "artboardBackgroundType", CLEAR_ARTBOARD);
    double grey = type != BLACK_ARTBOARD;
    ScuColor color = {grey, grey, grey, 1};
    if (type == CLEAR_ARTBOARD)
        return true;
    if (type == COLORED_ARTBOARD)
        scu_psd_described_color(reading->colors, scu_member(artboard, "Clr "), &color);
    ScuLayer *fill =
        scu_assembly_add(assembly, group, 0, SCU_LAYER_PAINT, "Artboard colour", error);
    if (!fill)
        return false;
    g_ptr_array_insert(group->children, 0,
                       g_ptr_array_steal_index(group->children, group->children->len - 1));
    g_autoptr(json_object) description = json_object_new_object();
    json_object_object_add(description, "kind", json_object_new_string("solid"));
    json_object_object_add(description, "color",
                           scu_json_numbers((double[]){color.r, color.g, color.b}, 3));
    g_autoptr(GBytes) mark = g_bytes_new_static(artboard_mark, 1);
    scu_extras_attach(&fill->extras, artboard_mark, mark, SCU_ATTACHED_WHILE_UNPAINTED);
    return scu_layer_describe(fill, description, error) &&
           scu_assembly_draw_fill(assembly, fill, error);
}

bool scu_psd_is_artboard_color(const ScuLayer *layer)
{
    ScuLayerProps plain = scu_default_layer_props;
    plain.name = layer->props.name;
    return scu_extras_attachment(&layer->extras, artboard_mark) &&
           scu_extras_member_count(&layer->extras) == 1 &&
           scu_fields_equal(scu_layer_fields, &layer->props, &plain);
}

static int knockout_of(const PsdRecord *record)
{
    return scu_psd_block_byte(record, "knko", NO_KNOCKOUT);
}

/* Photoshop's Background layer is the lowest, and has no alpha. */
static bool stops_knockouts(const PsdFile *file, const PsdRecord *record)
{
    const PsdRecord *lowest = &g_array_index(file->records, PsdRecord, 0);
    bool is_background = record == lowest && scu_psd_channel(record, PSD_ALPHA).failed;
    for (guint i = 1; is_background && i < file->records->len; i++) {
        if (knockout_of(lowest + i) != NO_KNOCKOUT)
            return true;
    }
    return false;
}

static bool has_clipped_layer(const PsdFile *file, const PsdRecord *record)
{
    return record < &g_array_index(file->records, PsdRecord, file->records->len - 1) &&
           record[1].clipping && !record->clipping;
}

/* With fill or with layers clipped to it, a pass-through group of Photoshop's still lets blend
 * modes through, but keeps its adjustments to itself. Ours can do one or the other. */
static void read_passing(const PsdReading *reading, const PsdRecord *record, ScuLayer *group,
                         ScuBlendingOptions *options)
{
    if (scu_blends_through(group))
        options->clips_as_group &= !has_clipped_layer(reading->file, record);
    else if (group->props.fill_opacity < 1)
        group->props.blend = SCU_BLEND_NORMAL;
}

bool scu_psd_read_blending(const PsdReading *reading, const PsdRecord *record, ScuLayer *layer,
                           GError **error)
{
    ScuAssembly *assembly = reading->assembly;
    ScuBlendingOptions options = scu_default_blending_options;
    if (!read_ranges(reading, record->blend_ranges, &options))
        scu_assembly_lose(assembly, layer, "Blend If ranges");
    if (!read_channels(reading, scu_psd_block(record->blocks, "brst"), &options))
        scu_assembly_lose(assembly, layer, "choice of channels");
    options.clips_as_group = scu_psd_block_byte(record, "clbl", 1) != 0;
    options.alpha_is_fill = scu_psd_block_byte(record, "tsly", 1) == 0;

    int knockout = knockout_of(record);
    options.knockout =
        knockout != NO_KNOCKOUT && !layer->props.clip && layer->kind != SCU_LAYER_ADJUSTMENT;
    options.knockout_is_deep = options.knockout && knockout == DEEP_KNOCKOUT;
    options.stops_knockouts = stops_knockouts(reading->file, record);
    if (knockout != NO_KNOCKOUT && !options.knockout)
        scu_assembly_lose(assembly, layer, "knockout");
    if (layer->props.blend == SCU_BLEND_PASS_THROUGH)
        read_passing(reading, record, layer, &options);
    if (!scu_layer_set_blending_options(layer, &options, error))
        return false;

    g_autoptr(json_object) artboard = scu_psd_block_descriptor(record, PSD_ARTBOARD_KEYS, 4);
    if (artboard && layer->children &&
        (!layer->props.has_mask || (layer->props.mask_enabled && layer->props.mask_unpainted == 0)))
        return read_artboard(reading, record, artboard, layer, error);
    if (artboard)
        scu_assembly_lose(assembly, layer, "artboard");
    return true;
}

void scu_psd_note_blending(const ScuExport *export, const ScuLayer *layer)
{
    if (scu_layer_blending_options(layer)->linear_light)
        scu_note(export->notes,
                 "Layer \"%s\" may look different in Photoshop, where it does not blend in linear "
                 "light.",
                 layer->props.name);
    if (layer->props.blend == SCU_BLEND_PASS_THROUGH && layer->props.fill_opacity < 1)
        scu_note(export->notes,
                 "Group \"%s\" may look different in Photoshop, where less than full fill keeps "
                 "its adjustments from passing through.",
                 layer->props.name);
}

void scu_psd_put_blend_ranges(GByteArray *to, const ScuLayer *layer)
{
    size_t start = scu_start_part(to);
    const ScuBlendingOptions *options = layer ? scu_layer_blending_options(layer) : NULL;
    if (options && options->has_ranges) {
        for (int channel = 0; channel < SCU_BLEND_IF_CHANNELS; channel++) {
            for (int i = 0; i < SCU_BLEND_IF_NUMBERS; i++)
                scu_put_u8(to, (uint8_t)lround(options->blend_if[channel][i] * UINT8_MAX));
        }
        /* For alpha. */
        scu_put_u32(to, WHOLE_RANGE);
        scu_put_u32(to, WHOLE_RANGE);
    }
    scu_end_part(to, start);
}

static void put_byte_block(GByteArray *to, const char *key, uint8_t value)
{
    size_t start = scu_psd_start_block(to, key);
    scu_put_u32(to, (uint32_t)value << 24);
    scu_psd_end_block(to, start);
}

void scu_psd_put_blending(GByteArray *to, const ScuLayer *layer)
{
    const ScuBlendingOptions *options = scu_layer_blending_options(layer);
    if (!options->clips_as_group)
        put_byte_block(to, "clbl", false);
    if (options->alpha_is_fill)
        put_byte_block(to, "tsly", false);
    if (options->knockout)
        put_byte_block(to, "knko", options->knockout_is_deep ? DEEP_KNOCKOUT : SHALLOW_KNOCKOUT);
    if (options->kept_channels == 0)
        return;
    size_t start = scu_psd_start_block(to, "brst");
    for (int channel = SCU_R; channel <= SCU_B; channel++) {
        if (options->kept_channels >> channel & 1)
            scu_put_u32(to, channel);
    }
    scu_psd_end_block(to, start);
}
