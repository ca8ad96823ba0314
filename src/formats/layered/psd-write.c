/* The records come before the pixels but state their sizes, so all that precedes the pixels is
 * written twice: first to hold the place, and again once the sizes are known. */
#include "base/progress.h"
#include "document/blending-options.h"
#include "formats/layered/background.h"
#include "formats/layered/psd-adjustments.h"
#include "formats/layered/psd-blending.h"
#include "formats/layered/psd-channels.h"
#include "formats/layered/psd-effects.h"
#include "formats/layered/psd-originals.h"
#include "formats/layered/sheets.h"
#include "formats/losses.h"
#include "formats/profile.h"
#include "io/packing.h"

enum { PSD_MAX_SIDE = 30000 };

typedef struct {
    ScuLayerProps props;
    PsdSection section;
    const ScuLayer *layer; /* NULL for the background and for the start of a group */
    GByteArray *contents;  /* the blocks of an adjustment or a text, or NULL */
    PsdKeptLayer kept;
    ScuSheet paint, mask;
    PsdChannels paint_channels, mask_channels;
} Record;

typedef struct {
    const ScuExport *export;
    bool large;
    GArray *records; /* of Record, lowest first */
    ScuPicture merged;
    bool merged_has_alpha;
    uint64_t channels_size; /* of all the layers */
    PsdPatterns *patterns;  /* that their records name */
    PsdKeptFile *kept;
} Writing;

static void clear_record(void *data)
{
    Record *record = data;
    scu_sheet_clear(&record->paint);
    scu_sheet_clear(&record->mask);
    scu_psd_kept_layer_clear(&record->kept);
    g_clear_pointer(&record->contents, g_byte_array_unref);
}

static Record *add_record(Writing *writing, ScuLayerProps props, PsdSection section)
{
    Record record = {props, section, .paint_channels = {4, {SCU_A, SCU_R, SCU_G, SCU_B}},
                     .mask_channels = {props.has_mask, {SCU_R}}};
    g_array_append_val(writing->records, record);
    return &g_array_index(writing->records, Record, writing->records->len - 1);
}

static ScuLayerProps plain_props(const char *name)
{
    ScuLayerProps props = scu_default_layer_props;
    props.name = name;
    return props;
}

static bool add_paint(const Writing *writing, Record *record, bool is_base, GError **error)
{
    g_autoptr(ScuLayer) layer = scu_layer_copy(record->layer);
    record->contents = g_byte_array_new();
    if (!scu_psd_put_adjustment(record->contents, writing->export, layer, is_base,
                                writing->patterns, error) ||
        !scu_sheet_of_paint(&record->paint, writing->export, layer, false, error))
        return false;
    if (!scu_psd_put_live_text(record->contents, writing->kept, layer, &record->kept))
        scu_note_live_layer(writing->export->notes, layer);
    record->paint.own_tiles = scu_tile_map_ref(layer->pixels);
    record->props.opacity = layer->props.opacity;
    return true;
}

static bool add_children(Writing *writing, const ScuLayer *group, GError **error)
{
    const ScuExport *export = writing->export;
    for (int i = 0; i < scu_layer_child_count(group); i++) {
        const ScuLayer *layer = scu_layer_child(group, i);
        bool is_group = layer->kind == SCU_LAYER_GROUP;
        guint start = writing->records->len;
        if (is_group) {
            add_record(writing, plain_props("</Layer group>"), PSD_GROUP_START);
            if (!add_children(writing, layer, error))
                return false;
        }
        Record *record =
            add_record(writing, layer->props, is_group ? PSD_OPEN_GROUP : PSD_NO_GROUP);
        record->layer = layer;
        if (!scu_psd_recall_layer(writing->kept, layer, &record->kept, error))
            return false;
        scu_psd_note_effects(export, layer);
        bool has_own_mask = layer->props.has_mask && !record->kept.mask;
        record->mask_channels.count = has_own_mask;
        scu_psd_note_blending(export, layer);
        record->props.clip = scu_child_is_clipped(group, i);
        if (is_group && record->props.clip)
            scu_note(export->notes, "Group \"%s\" is clipped, which Photoshop itself ignores.",
                     layer->props.name);
        bool has_clipped_above =
            i + 1 < scu_layer_child_count(group) && scu_child_is_clipped(group, i + 1);
        if (has_clipped_above && scu_blends_through(layer) &&
            scu_layer_blending_options(layer)->clips_as_group)
            scu_note(export->notes,
                     "Group \"%s\" may look different in Photoshop, where it passes through even "
                     "with layers clipped to it.",
                     layer->props.name);
        if ((!is_group &&
             !add_paint(writing, record, has_clipped_above && !record->props.clip, error)) ||
            (has_own_mask && !scu_sheet_of_mask(&record->mask, export, layer, error)))
            return false;
        /* Outside its rectangle, a mask can only be black or white. */
        if (has_own_mask && fmod(layer->props.mask_unpainted, 1) != 0)
            record->mask.rect =
                scu_rect_union(record->mask.rect, scu_document_rect(export->document));
        /* An artboard that goes back has its own colour again. */
        if (!scu_psd_kept_block(record->kept.mask, PSD_ARTBOARD_KEYS).failed &&
            scu_layer_child_count(layer) > 0 &&
            scu_psd_is_artboard_color(scu_layer_child(layer, 0)))
            g_array_remove_index(writing->records, start + 1);
    }
    return true;
}

/* Photoshop's knockouts stop only at a Background layer, which is the lowest if that has no alpha.
 */
static void stop_knockouts(const Writing *writing)
{
    Record *lowest = &g_array_index(writing->records, Record, 0);
    bool knocks_out = false;
    for (const Record *record = lowest; record < lowest + writing->records->len; record++)
        knocks_out |= record->layer && scu_layer_blending_options(record->layer)->knockout;
    if (!knocks_out || !lowest->paint.plan ||
        (lowest->layer && !scu_layer_blending_options(lowest->layer)->stops_knockouts))
        return;
    ScuPicture picture = scu_sheet_picture(&lowest->paint, writing->export);
    if (scu_rect_equal(picture.rect, writing->merged.rect) && scu_picture_is_opaque(&picture))
        lowest->paint_channels = (PsdChannels){3, {SCU_R, SCU_G, SCU_B}};
}

/* Pieces of a record */

static uint8_t to_byte(double share)
{
    return (uint8_t)lrint(share * UINT8_MAX);
}

static void put_length(const Writing *writing, GByteArray *to, uint64_t length)
{
    scu_put_unsigned(to, length, writing->large ? 8 : 4);
}

void scu_psd_put_rect(GByteArray *to, ScuRect rect)
{
    const int edges[] = {rect.y, rect.x, scu_rect_bottom(rect), scu_rect_right(rect)};
    for (size_t i = 0; i < G_N_ELEMENTS(edges); i++)
        scu_put_u32(to, (uint32_t)edges[i]);
}

static void put_key(GByteArray *to, const char *key)
{
    scu_put_text(to, "8BIM");
    scu_put_text(to, key);
}

size_t scu_psd_start_block(GByteArray *to, const char *key)
{
    put_key(to, key);
    return scu_start_part(to);
}

void scu_psd_end_block(GByteArray *to, size_t start)
{
    scu_put_padding(to, start, 4);
    scu_end_part(to, start);
}

void scu_psd_put_block(GByteArray *to, const char *key, ScuReader data, bool large,
                       unsigned multiple)
{
    PsdBlock block = {0};
    memcpy(block.key, key, 4);
    bool is_long = large && scu_psd_block_is_long(block);
    scu_put_text(to, "8BIM");
    g_byte_array_append(to, (const uint8_t *)block.key, 4);
    scu_put_unsigned(to, (data.left + multiple - 1) / multiple * multiple, is_long ? 8 : 4);
    size_t start = to->len;
    scu_put_reader(to, data);
    scu_put_padding(to, start, multiple);
}

static void put_number_block(GByteArray *to, const char *key, uint32_t value)
{
    put_key(to, key);
    scu_put_u32(to, sizeof value);
    scu_put_u32(to, value);
}

static void put_mask(GByteArray *to, const Record *record)
{
    const ScuLayerProps *props = &record->props;
    size_t start = scu_start_part(to);
    scu_put_reader(to, scu_psd_kept_block(record->kept.mask, PSD_KEPT_MASK));
    if (record->mask_channels.count > 0) {
        int settings = (props->mask_density < 1 ? PSD_MASK_DENSITY : 0) |
                       (props->mask_feather > 0 ? PSD_MASK_FEATHER : 0);
        bool is_vector = record->kept.mask_path;
        scu_psd_put_rect(to, record->mask.rect);
        scu_put_u8(to, props->mask_unpainted < 0.5 ? 0 : UINT8_MAX);
        scu_put_u8(to, (props->mask_linked ? 0 : PSD_MASK_UNLINKED) |
                           (props->mask_enabled ? 0 : PSD_MASK_OFF) |
                           (is_vector ? PSD_MASK_RENDERED : 0) |
                           (settings ? PSD_MASK_HAS_SETTINGS : 0));
        scu_put_u8(to, (uint8_t)(is_vector ? settings * PSD_VECTOR_DENSITY : settings));
        if (settings & PSD_MASK_DENSITY)
            scu_put_u8(to, to_byte(props->mask_density));
        if (settings & PSD_MASK_FEATHER)
            scu_put_f64(to, props->mask_feather);
        scu_put_padding(to, start, 4);
    }
    scu_end_part(to, start);
}

/* Gives the place of the first tagged block, which is the second name. */
static size_t put_names(GByteArray *to, const char *name)
{
    g_autofree char *ascii = g_str_to_ascii(name, "C");
    size_t start = to->len, length = MIN(strlen(ascii), UINT8_MAX);
    scu_put_u8(to, (uint8_t)length);
    g_byte_array_append(to, (const uint8_t *)ascii, (guint)length);
    scu_put_padding(to, start, 4);

    size_t blocks = to->len;
    start = scu_psd_start_block(to, "luni");
    scu_put_utf16(to, name, false);
    scu_psd_end_block(to, start);
    return blocks;
}

static void put_channel_list(const Writing *writing, GByteArray *to, const Record *record)
{
    g_autoptr(GByteArray) whole = scu_psd_kept_channel(&record->kept, PSD_MASK, writing->large);
    g_autoptr(GByteArray) painted =
        scu_psd_kept_channel(&record->kept, PSD_PAINTED_MASK, writing->large);
    bool has_mask = whole || record->mask_channels.count > 0;
    scu_put_u16(to, (uint16_t)(record->paint_channels.count + has_mask + (painted != NULL)));
    for (int i = 0; i < record->paint_channels.count; i++) {
        scu_put_u16(to,
                    (uint16_t)(record->paint_channels.count == SCU_CHANNELS ? PSD_ALPHA + i : i));
        put_length(writing, to, record->paint_channels.sizes[i]);
    }
    if (has_mask) {
        scu_put_u16(to, (uint16_t)PSD_MASK);
        put_length(writing, to, whole ? whole->len : record->mask_channels.sizes[0]);
    }
    if (painted) {
        scu_put_u16(to, (uint16_t)PSD_PAINTED_MASK);
        put_length(writing, to, painted->len);
    }
}

static void put_effects(const Writing *writing, GByteArray *to, const Record *record)
{
    /* Those that go back as they came still need their patterns in the file. */
    guint length = to->len;
    if (record->layer)
        scu_psd_put_effects(to, writing->export, record->layer, writing->patterns);
    if (record->kept.effects)
        g_byte_array_set_size(to, length);
    if (record->props.mask_hides_effects)
        put_number_block(to, "lmgm", 1U << 24);
    if (record->props.effects_blend_as_group)
        put_number_block(to, "infx", 1U << 24);
}

static void put_record(const Writing *writing, GByteArray *to, const Record *record)
{
    const ScuLayerProps *props = &record->props;
    const char *blend = scu_blend_to_foreign(props->blend, SCU_NAMING_PSD);
    ScuReader kept_flags = scu_psd_kept_block(record->kept.contents, PSD_KEPT_FLAGS);
    bool is_bare = record->section != PSD_NO_GROUP || scu_read_u32(&kept_flags) != 0;
    scu_psd_put_rect(to, record->paint.rect);
    put_channel_list(writing, to, record);
    put_key(to, blend);
    scu_put_u8(to, to_byte(props->opacity));
    scu_put_u8(to, props->clip);
    scu_put_u8(to, PSD_LAYER_MODERN | (props->alpha_lock ? PSD_LAYER_ALPHA_LOCKED : 0) |
                       (props->visible ? 0 : PSD_LAYER_HIDDEN) | (is_bare ? PSD_LAYER_BARE : 0));
    scu_put_u8(to, 0);

    size_t extra = scu_start_part(to);
    put_mask(to, record);
    if (record->kept.blending) {
        size_t ranges = scu_start_part(to);
        scu_put_reader(to, scu_psd_kept_block(record->kept.blending, PSD_KEPT_RANGES));
        scu_end_part(to, ranges);
    } else {
        scu_psd_put_blend_ranges(to, record->layer);
    }
    size_t blocks = put_names(to, props->name);
    if (record->layer && !record->kept.blending)
        scu_psd_put_blending(to, record->layer);
    if (record->contents)
        g_byte_array_append(to, record->contents->data, record->contents->len);
    if (record->section == PSD_GROUP_START) {
        put_number_block(to, "lsct", record->section);
    } else if (record->section != PSD_NO_GROUP) {
        size_t start = scu_psd_start_block(to, "lsct");
        scu_put_u32(to, record->section);
        put_key(to, blend);
        scu_psd_end_block(to, start);
    }
    if (props->fill_opacity < 1)
        put_number_block(to, "iOpa", (uint32_t)to_byte(props->fill_opacity) << 24);
    put_effects(writing, to, record);
    if (props->locked || props->alpha_lock)
        put_number_block(to, "lspf",
                         (props->locked ? PSD_LOCK_ALL : 0) |
                             (props->alpha_lock ? PSD_LOCK_ALPHA : 0));
    scu_psd_put_kept_layer(to, blocks, &record->kept, writing->large);
    scu_end_part(to, extra);
}

/* What precedes the pixels */

static size_t start_resource(GByteArray *to, uint16_t id)
{
    scu_put_text(to, "8BIM");
    scu_put_u16(to, id);
    scu_put_u16(to, 0); /* no name */
    return scu_start_part(to);
}

static void end_resource(GByteArray *to, size_t start)
{
    scu_end_part(to, start);
    scu_put_padding(to, start, 2);
}

static void put_resources(GByteArray *to, const ScuCanvas *canvas, const PsdKeptFile *kept)
{
    enum { INCHES = 1 };
    size_t all = scu_start_part(to);
    size_t start = start_resource(to, PSD_RESOURCE_RESOLUTION);
    for (int axis = 0; axis < 2; axis++) {
        scu_put_u32(to, (uint32_t)MIN(rint(canvas->dpi * 65536), INT32_MAX));
        scu_put_u16(to, INCHES);
        scu_put_u16(to, INCHES);
    }
    end_resource(to, start);

    ScuReader profile = scu_reader_of(scu_profile_to_embed(canvas->profile));
    start = start_resource(to, PSD_RESOURCE_PROFILE);
    g_byte_array_append(to, profile.at, (guint)profile.left);
    end_resource(to, start);

    start = start_resource(to, PSD_RESOURCE_VERSION);
    scu_put_u32(to, 1);
    scu_put_u8(to, true); /* the merged picture is real */
    scu_put_utf16(to, "Scumble", false);
    scu_put_utf16(to, "Scumble", false);
    scu_put_u32(to, 1);
    end_resource(to, start);

    if (canvas->background.a > 0) {
        start = start_resource(to, PSD_RESOURCE_BACKGROUND);
        scu_put_text(to, PSD_BACKGROUND_MARK);
        end_resource(to, start);
    }
    scu_psd_put_kept_resources(to, kept);
    scu_end_part(to, all);
}

typedef struct {
    GByteArray *before, *after;
} Frame;

static void clear_frame(Frame *frame)
{
    g_clear_pointer(&frame->before, g_byte_array_unref);
    g_clear_pointer(&frame->after, g_byte_array_unref);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Frame, clear_frame)

/* Everything before the layers' channels, and between them and the merged picture. At 16 bits the
 * layers' usual place stays empty, and they go in a tagged block. */
static Frame make_frame(const Writing *writing)
{
    const ScuCanvas *canvas = &writing->export->document->canvas;
    int depth = writing->export->options.depth, count = (int)writing->records->len;
    g_autoptr(GByteArray) records = g_byte_array_new();
    scu_put_u16(records, (uint16_t)(writing->merged_has_alpha ? -count : count));
    for (int i = 0; i < count; i++)
        put_record(writing, records, &g_array_index(writing->records, Record, i));

    GByteArray *after = g_byte_array_new();
    uint64_t layers_size = records->len + writing->channels_size;
    for (; layers_size % 4 != 0; layers_size++)
        scu_put_u8(after, 0);
    g_autoptr(GByteArray) opening = g_byte_array_new();
    if (depth == 16)
        put_length(writing, opening, 0);
    scu_put_u32(depth == 16 ? opening : after, 0); /* nothing on how masks are shown */
    if (depth == 16)
        put_key(opening, "Lr16");
    put_length(writing, opening, layers_size);
    scu_psd_put_patterns(after, writing->patterns);
    scu_psd_put_kept_blocks(after, writing->kept, writing->large);

    GByteArray *before = g_byte_array_new();
    scu_put_text(before, "8BPS");
    scu_put_u16(before, writing->large ? 2 : 1);
    scu_put_unsigned(before, 0, 6);
    scu_put_u16(before, writing->merged_has_alpha ? 4 : 3);
    scu_put_u32(before, canvas->height);
    scu_put_u32(before, canvas->width);
    scu_put_u16(before, (uint16_t)depth);
    scu_put_u16(before, PSD_RGB);
    scu_put_u32(before, 0); /* no palette */
    put_resources(before, canvas, writing->kept);
    put_length(writing, before, opening->len + records->len + writing->channels_size + after->len);
    g_byte_array_append(before, opening->data, opening->len);
    g_byte_array_append(before, records->data, records->len);
    return (Frame){before, after};
}

/* The whole file */

static bool write_layers(Writing *writing, PsdChannelWriter *writer, ScuProgress *progress,
                         GError **error)
{
    double count = writing->records->len;
    for (guint i = 0; i < writing->records->len; i++) {
        Record *record = &g_array_index(writing->records, Record, i);
        g_autoptr(ScuProgress) stage = scu_progress_stage(progress, i / count, (i + 1) / count);
        ScuPicture paint = scu_sheet_picture(&record->paint, writing->export);
        ScuPicture mask = scu_sheet_picture(&record->mask, writing->export);
        if (!scu_psd_write_paint(writer, &paint, &record->paint_channels, stage, error) ||
            !scu_psd_write_channels(writer, &mask, &record->mask_channels, stage, error))
            return false;
        for (int id = PSD_MASK; id >= PSD_PAINTED_MASK; id--) {
            g_autoptr(GByteArray) kept = scu_psd_kept_channel(&record->kept, id, writing->large);
            if (kept && !scu_output_write(writer->output, kept->data, kept->len, error))
                return false;
        }
    }
    return true;
}

static bool write_file(Writing *writing, ScuOutput *output, GError **error)
{
    const double layers_share = 0.85;
    const ScuExport *export = writing->export;
    g_autoptr(ScuProgress) first = scu_progress_stage(export->progress, 0, layers_share);
    g_autoptr(ScuProgress) second = scu_progress_stage(export->progress, layers_share, 1);
    g_auto(PsdChannelWriter) writer = {
        output, export->options.depth, writing->large,
        scu_psd_raw_layers_new(output, &writing->merged, export->options.depth)};
    g_auto(Frame) draft = make_frame(writing);
    if (!scu_output_write(output, draft.before->data, draft.before->len, error) ||
        !write_layers(writing, &writer, first, error))
        return false;
    writing->channels_size = scu_output_size(output) - draft.before->len;
    g_auto(Frame) frame = make_frame(writing);
    return scu_output_write(output, frame.after->data, frame.after->len, error) &&
           scu_output_write_at(output, 0, frame.before->data, frame.before->len, error) &&
           scu_psd_write_merged(&writer, &writing->merged, writing->merged_has_alpha, second,
                                error);
}

static bool is_too_wide(ScuRect rect)
{
    return MAX(rect.width, rect.height) > PSD_MAX_SIDE;
}

static bool has_wide_picture(const Writing *writing)
{
    bool wide = is_too_wide(writing->merged.rect);
    for (guint i = 0; i < writing->records->len; i++) {
        const Record *record = &g_array_index(writing->records, Record, i);
        wide |= is_too_wide(record->paint.rect) || is_too_wide(record->mask.rect);
    }
    return wide;
}

bool scu_psd_write(const ScuExport *export, bool large, ScuOutput *output, GError **error)
{
    g_autoptr(GArray) records = g_array_new(FALSE, FALSE, sizeof(Record));
    g_array_set_clear_func(records, clear_record);
    g_auto(ScuSheet) merged = scu_sheet_of_merged(export);
    Writing writing = {export, large, records, scu_export_picture(export, merged.plan)};
    g_autoptr(GHashTable) patterns = writing.patterns = scu_psd_patterns_new();
    g_autoptr(PsdKeptFile) kept = writing.kept = scu_psd_kept_file_new(export, patterns, error);
    if (!kept)
        return false;
    writing.merged_has_alpha = !scu_picture_is_opaque(&writing.merged);
    if (export->document->canvas.background.a > 0)
        add_record(&writing, plain_props(SCU_BACKGROUND_NAME), PSD_NO_GROUP)->paint =
            scu_sheet_of_background(export);
    if (!add_children(&writing, export->document->root, error))
        return false;
    stop_knockouts(&writing);
    scu_note_unwritten(export);

    /* How well the pixels pack is only known afterwards. */
    if (large || !has_wide_picture(&writing)) {
        if (!write_file(&writing, output, error))
            return false;
        if (large || scu_output_size(output) <= INT32_MAX)
            return true;
    }
    scu_note(export->notes, "The painting is too large for PSD, so the file is in Photoshop's "
                            "large format. Some programs need its name to end in .psb.");
    writing.large = true;
    return scu_output_rewind(output, error) && write_file(&writing, output, error);
}
