#include "document/adjustment-layer.h"
#include "document/blending-options.h"
#include "formats/layered/psd-adjustments.h"
#include "formats/layered/psd-blending.h"
#include "formats/layered/psd-originals.h"
#include "io/packing.h"
#include "io/values.h"

/* A record's blocks. Those that are in none of these lists are its contents. */
#define REWRITTEN_KEYS "luni|lsct|lsdk|iOpa|lspf|lmgm|infx"
#define LABEL_KEYS "lyid|lclr|lnsr|shmd|fxrp|vmgm"
#define EFFECT_KEYS "lfx2|lmfx|lfxs|lrFX"
#define OUTLINE_KEYS "vmsk|vsms|vogk|vowv|" PSD_ARTBOARD_KEYS

/* The file's blocks. */
#define LINK_KEYS "lnk2|lnk3|lnkD|lnkE"
#define CACHE_KEYS "FEid|FXid"
#define DROPPED_KEYS "Lr16|Lr32|Layr|Mtrn|Mt16|Mt32|Patt|Pat2|Pat3|CAI |" LINK_KEYS "|" CACHE_KEYS

/* An attachment is put together in memory. */
enum { MOST_BYTES = 1 << 30 };

/* An entry of one of the file's blocks, which layers name by its id. */
typedef struct {
    PsdBlock entry;
    ScuReader heading;  /* of the block that it is in */
    ScuExtras attached; /* once a layer has named it */
} Shared;

struct PsdKeeper {
    const PsdReading *reading;
    GHashTable *shared; /* by id; NULL if nothing is to be kept */
};

static void shared_free(void *data)
{
    scu_extras_clear(&((Shared *)data)->attached);
    g_free(data);
}

/* Each entry has a length of 64 bits, and its id near its start. */
static void index_entries(PsdKeeper *keeper, PsdBlock block)
{
    bool is_cache = scu_psd_block_is(block, CACHE_KEYS);
    ScuReader heading = scu_read_part(&block.data, is_cache ? 4 : 0);
    while (block.data.left > 0) {
        Shared shared = {block, heading};
        shared.entry.data = scu_read_part(&block.data, scu_read_unsigned(&block.data, 8));
        ScuReader start = shared.entry.data;
        scu_read_padding(&block.data, start.left, 4);
        scu_read_bytes(&start, is_cache ? 0 : 4 + 4); /* a type and a version */
        g_autofree char *id = scu_read_pascal(&start, 1);
        if (start.failed)
            return;
        g_hash_table_insert(keeper->shared, g_steal_pointer(&id),
                            g_memdup2(&shared, sizeof shared));
    }
}

PsdKeeper *scu_psd_keeper_new(const PsdReading *reading)
{
    const PsdFile *file = reading->file;
    const ScuImport *import = reading->assembly->import;
    PsdKeeper *keeper = g_new0(PsdKeeper, 1);
    keeper->reading = reading;
    if (import->flat || import->merged || file->mode != PSD_RGB || file->depth == 32)
        return keeper;
    keeper->shared = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, shared_free);
    for (PsdBlocks all = file->blocks; !all.data.failed;) {
        PsdBlock block = scu_psd_next_block(&all);
        if (scu_psd_block_is(block, LINK_KEYS "|" CACHE_KEYS))
            index_entries(keeper, block);
    }
    GHashTableIter patterns;
    g_hash_table_iter_init(&patterns, file->patterns);
    for (void *id, *record; g_hash_table_iter_next(&patterns, &id, &record);) {
        Shared shared = {{"Patt", *(ScuReader *)record}};
        g_hash_table_insert(keeper->shared, g_strdup(id), g_memdup2(&shared, sizeof shared));
    }
    return keeper;
}

void scu_psd_keeper_free(PsdKeeper *keeper)
{
    g_clear_pointer(&keeper->shared, g_hash_table_unref);
    g_free(keeper);
}

/* Lists of blocks */

static void add_block(GByteArray *list, const char *key, ScuReader data)
{
    if (!data.failed && data.left < MOST_BYTES - MIN(list->len, MOST_BYTES))
        scu_psd_put_block(list, key, data, false, 1);
}

static void add_number(GByteArray *list, const char *key, uint32_t number)
{
    uint32_t big_endian = GUINT32_TO_BE(number);
    add_block(list, key, (ScuReader){(const uint8_t *)&big_endian, sizeof big_endian});
}

static void attach(ScuExtras *extras, const char *name, const GByteArray *list,
                   ScuAttachedFor lifetime)
{
    g_autoptr(GBytes) bytes = g_bytes_new_static(list->data, list->len);
    if (list->len > 0)
        scu_extras_attach(extras, name, bytes, lifetime);
}

/* What a layer names */

/* Every instance of a smart object shares the one copy. False if that is too large to keep. */
static bool attach_shared(PsdKeeper *keeper, const char *id, ScuLayer *layer)
{
    Shared *shared = g_hash_table_lookup(keeper->shared, id);
    if (!shared)
        return true;
    if (shared->entry.data.left > MOST_BYTES / 2)
        return false;
    if (!shared->attached.attachments) {
        g_autoptr(GByteArray) list = g_byte_array_new();
        g_autofree char *name = g_strconcat(PSD_KEPT_SHARED, id, NULL);
        add_block(list, shared->entry.key, shared->entry.data);
        add_block(list, PSD_KEPT_FORM, shared->heading);
        attach(&shared->attached, name, list, SCU_ATTACHED_WHILE_UNPAINTED);
    }
    scu_attachments_add_all(&layer->extras, &shared->attached);
    return true;
}

static bool attach_named(PsdKeeper *keeper, const PsdRecord *record, ScuLayer *layer)
{
    g_autoptr(json_object) placed = scu_psd_block_descriptor(record, "SoLd|SoLE", 12);
    g_autoptr(json_object) fill = scu_psd_block_descriptor(record, "PtFl", 4);
    g_autoptr(json_object) shape_fill = scu_psd_block_descriptor(record, "vscg", 8);
    g_autoptr(json_object) stroke = scu_psd_block_descriptor(record, "vstk", 4);
    ScuReader old_placed = scu_psd_block(record->blocks, "PlLd|plLd");
    scu_read_bytes(&old_placed, 4 + 4); /* a type and a version */
    g_autofree char *old_id = scu_read_pascal(&old_placed, 1);
    const char *ids[] = {
        old_id,
        scu_member_text(placed, "Idnt", ""),
        scu_member_text(placed, "placed", ""),
        scu_member_text(scu_member(fill, "Ptrn"), "Idnt", ""),
        scu_member_text(scu_member(shape_fill, "Ptrn"), "Idnt", ""),
        scu_member_text(scu_member(scu_member(stroke, "strokeStyleContent"), "Ptrn"), "Idnt", ""),
    };
    bool all = true;
    for (size_t i = 0; i < G_N_ELEMENTS(ids); i++)
        all &= !*ids[i] || attach_shared(keeper, ids[i], layer);
    return all;
}

/* Layers */

char *scu_psd_mask_form(const ScuLayerProps *props, int depth)
{
    return g_strdup_printf("%d %d %d %5ld %5ld %2d %8ld", props->has_mask, props->mask_enabled,
                           props->mask_linked, lround(props->mask_unpainted * UINT16_MAX),
                           lround(props->mask_density * UINT16_MAX), depth,
                           lround(props->mask_feather * UINT16_MAX));
}

/* Ours is the product of Photoshop's two, so an outline goes back only with the painted one. */
static void add_mask(GByteArray *list, const PsdFile *file, const PsdRecord *record,
                     const ScuLayer *layer)
{
    g_autofree char *form = scu_psd_mask_form(&layer->props, file->depth);
    add_block(list, PSD_KEPT_FORM, (ScuReader){(const uint8_t *)form, strlen(form)});
    add_block(list, PSD_KEPT_MASK, record->mask);
    add_block(list, PSD_KEPT_MASK_CHANNEL, scu_psd_channel(record, PSD_MASK));
    add_block(list, PSD_KEPT_PAINTED_CHANNEL, scu_psd_channel(record, PSD_PAINTED_MASK));
    add_number(list, PSD_KEPT_LARGE, file->large);
}

static const char *kind_of(const PsdRecord *record, const ScuLayer *layer)
{
    static const char *const kinds[][2] = {
        {"TySh", "text"},
        {"SoLd|SoLE|PlLd|plLd", "smart object"},
        {"vscg|vstk|SoCo|GdFl|PtFl", "shape or fill"},
        {PSD_ADJUSTMENT_KEYS, "adjustment"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(kinds) && !scu_layer_is_described(layer); i++) {
        if (scu_psd_has_block(record, kinds[i][0]))
            return kinds[i][1];
    }
    return scu_psd_has_block(record, "vmsk|vsms") ? "vector mask" : NULL;
}

void scu_psd_keep_layer(PsdKeeper *keeper, const PsdRecord *record, ScuLayer *layer)
{
    const char *kind = kind_of(record, layer);
    g_autoptr(json_object) kind_member = kind ? json_object_new_string(kind) : NULL;
    scu_extras_set(&layer->extras, PSD_KEPT_KIND, kind_member, NULL);
    if (!keeper->shared)
        return;
    g_autoptr(GByteArray) contents = g_byte_array_new();
    g_autoptr(GByteArray) labels = g_byte_array_new();
    g_autoptr(GByteArray) blending = g_byte_array_new();
    g_autoptr(GByteArray) effects = g_byte_array_new();
    g_autoptr(GByteArray) mask = g_byte_array_new();
    bool is_shape = scu_psd_has_block(record, "SoCo|GdFl|PtFl|vscg");
    for (PsdBlocks all = record->blocks; !all.data.failed;) {
        PsdBlock block = scu_psd_next_block(&all);
        if (block.key[0] == '#' || scu_psd_block_is(block, REWRITTEN_KEYS) ||
            (scu_layer_is_described(layer) && scu_psd_block_is(block, PSD_ADJUSTMENT_KEYS)))
            continue;
        add_block(scu_psd_block_is(block, LABEL_KEYS)                  ? labels
                  : scu_psd_block_is(block, PSD_BLENDING_KEYS)         ? blending
                  : scu_psd_block_is(block, EFFECT_KEYS)               ? effects
                  : scu_psd_block_is(block, OUTLINE_KEYS) && !is_shape ? mask
                                                                       : contents,
                  block.key, block.data);
    }
    enum { PLAIN_MASK_SIZE = 20 };
    if (scu_psd_has_block(record, OUTLINE_KEYS) || record->mask.left > PLAIN_MASK_SIZE)
        add_mask(mask, keeper->reading->file, record, layer);
    if (effects->len > 0)
        add_number(effects, PSD_KEPT_FORM, layer->props.effects_enabled);
    if (record->blend_ranges.left > 0)
        add_block(blending, PSD_KEPT_RANGES, record->blend_ranges);
    add_number(contents, PSD_KEPT_FLAGS, record->flags & PSD_LAYER_BARE);

    if (attach_named(keeper, record, layer))
        attach(&layer->extras, PSD_KEPT_CONTENTS, contents, SCU_ATTACHED_WHILE_UNPAINTED);
    attach(&layer->extras, PSD_KEPT_LABELS, labels, SCU_ATTACHED_ALWAYS);
    attach(&layer->extras, SCU_BLENDING_SOURCE, blending, SCU_ATTACHED_ALWAYS);
    attach(&layer->extras, SCU_EFFECTS_SOURCE, effects, SCU_ATTACHED_ALWAYS);
    /* A shape's mask is drawn from the path among its contents. */
    attach(&layer->extras, SCU_MASK_SOURCE, mask,
           is_shape ? SCU_ATTACHED_WHILE_UNPAINTED : SCU_ATTACHED_ALWAYS);
}

uint32_t scu_psd_sign_text(ScuReader block)
{
    g_autoptr(GBytes) bytes = g_bytes_new_static(block.at, block.left);
    return block.failed ? 0 : g_bytes_hash(bytes);
}

/* The file */

static bool is_geometry(int resource)
{
    enum { WORK_PATH = 1025, GUIDES = 1032, FIRST_PATH = 2000, CLIPPING_PATH = 2999 };
    return resource == WORK_PATH || resource == GUIDES ||
           (resource >= FIRST_PATH && resource <= CLIPPING_PATH);
}

static bool is_setting(int resource)
{
    enum { LAYER_COMPS = 1065 };
    return resource == LAYER_COMPS || resource == PSD_RESOURCE_LIGHT_ANGLE ||
           resource == PSD_RESOURCE_LIGHT_ALTITUDE;
}

/* Thumbnails and metadata are left out, as they repeat the picture and the words of text layers. */
void scu_psd_keep_file(PsdKeeper *keeper)
{
    if (!keeper->shared)
        return;
    const PsdFile *file = keeper->reading->file;
    g_autoptr(GByteArray) settings = g_byte_array_new();
    g_autoptr(GByteArray) geometry = g_byte_array_new();
    g_autoptr(GByteArray) whole = g_byte_array_new();
    for (ScuReader all = file->resources; !all.failed;) {
        const uint8_t *start = all.at;
        int id;
        ScuReader data = scu_psd_next_resource(&all, &id);
        if (!data.failed && (is_geometry(id) || is_setting(id)))
            add_block(is_geometry(id) ? geometry : settings, PSD_KEPT_RESOURCE,
                      (ScuReader){start, (size_t)(data.at - start) + data.left});
    }
    for (PsdBlocks all = file->blocks; !all.data.failed;) {
        PsdBlock block = scu_psd_next_block(&all);
        if (block.key[0] != '#' && !scu_psd_block_is(block, DROPPED_KEYS))
            add_block(whole, block.key, block.data);
    }
    uint32_t texts = 0;
    for (guint i = 0; i < file->records->len; i++)
        texts += scu_psd_sign_text(
            scu_psd_block(g_array_index(file->records, PsdRecord, i).blocks, "TySh"));
    if (texts != 0)
        add_number(whole, PSD_KEPT_TEXTS, texts);
    ScuExtras *extras = &keeper->reading->assembly->document->extras;
    attach(extras, PSD_KEPT_SETTINGS, settings, SCU_ATTACHED_ALWAYS);
    attach(extras, PSD_KEPT_GEOMETRY, geometry, SCU_ATTACHED_WHILE_UNPAINTED);
    attach(extras, SCU_LAYERS_SOURCE, whole, SCU_ATTACHED_WHILE_UNPAINTED);
}
