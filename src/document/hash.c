#include "document/hash.h"

#include "base/parallel.h"
#include "base/progress.h"
#include "document/live-layer.h"

#include <xxhash.h>

/* The tiles are digested on all cores, and their digests go through this in order. */
typedef struct {
    GChecksum *sum;
    ScuProgress *progress;
} Hashing;

typedef struct {
    const GArray *entries;
    XXH128_hash_t *digests;
} MapHashing;

/* Each piece follows its length, so that no two sequences of pieces run together alike. */
static void add_bytes(GChecksum *sum, const void *bytes, uint64_t size)
{
    g_checksum_update(sum, (const guchar *)&size, sizeof size);
    g_checksum_update(sum, bytes, (gssize)size);
}

/* Only what differs from the defaults, so that a new property leaves old hashes as they are. */
static void add_fields(GChecksum *sum, const ScuField *fields, const void *values,
                       const void *defaults)
{
    g_autoptr(json_object) object = scu_fields_write(fields, values, defaults);
    const char *text = scu_json_text(object);
    add_bytes(sum, text, strlen(text));
}

static void add_required_members(GChecksum *sum, const ScuExtras *extras)
{
    for (guint i = 0; i < scu_extras_member_count(extras); i++) {
        const ScuMember *member = extras->members->pdata[i];
        if (!scu_member_is_required(member))
            continue;
        add_bytes(sum, member->name, strlen(member->name));
        add_bytes(sum, member->text, strlen(member->text));
    }
}

static bool digest_tile(void *context, size_t index, GError **error)
{
    MapHashing *hashing = context;
    ScuTileEntry entry = g_array_index(hashing->entries, ScuTileEntry, index);
    uint64_t place = (uint64_t)(uint32_t)entry.pos.y << 32 | (uint32_t)entry.pos.x;
    const ScuPixels *pixels = scu_tile_pin(entry.tile, error);
    if (!pixels)
        return false;
    hashing->digests[index] = XXH3_128bits_withSeed(pixels, sizeof *pixels, place);
    scu_tile_unpin(entry.tile);
    return true;
}

static bool add_map(Hashing hashing, const ScuTileMap *map, GError **error)
{
    g_autoptr(GArray) entries = scu_tile_map_list(map, SCU_ALL_TILES);
    g_autofree XXH128_hash_t *digests = g_new(XXH128_hash_t, entries->len);
    if (!scu_progress_check(hashing.progress, error) ||
        !scu_parallel_try(entries->len, digest_tile, &(MapHashing){entries, digests}, NULL, error))
        return false;
    add_bytes(hashing.sum, digests, entries->len * sizeof *digests);
    return true;
}

static bool add_description(GChecksum *sum, const ScuLayer *layer, GError **error)
{
    const char *kind = scu_layer_kind_names[layer->kind];
    add_bytes(sum, kind, strlen(kind));
    for (guint i = 0; i < scu_extras_attachment_count(&layer->extras); i++) {
        ScuAttachment *attachment = layer->extras.attachments->pdata[i];
        if (!scu_live_layer_owns(layer, attachment))
            continue;
        g_autoptr(GBytes) bytes = scu_attachment_read(attachment, error);
        if (!bytes)
            return false;
        add_bytes(sum, attachment->name, strlen(attachment->name));
        add_bytes(sum, g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes));
    }
    return true;
}

static bool add_layer(Hashing hashing, const ScuLayer *layer, GError **error)
{
    int32_t children = layer->children ? scu_layer_child_count(layer) : -1;
    add_bytes(hashing.sum, &children, sizeof children);
    add_fields(hashing.sum, scu_layer_fields, &layer->props, &scu_default_layer_props);
    add_required_members(hashing.sum, &layer->extras);
    /* Empty planes at the end are left out, so that a new one leaves old hashes as they are. */
    int planes = SCU_PLANE_COUNT;
    while (planes > SCU_PLANE_MASK + 1 && !layer->planes[planes - 1])
        planes--;
    bool ok = !scu_layer_is_live(layer) || add_description(hashing.sum, layer, error);
    for (int plane = 0; ok && plane < planes; plane++)
        ok = add_map(hashing, layer->planes[plane], error);
    for (int i = 0; ok && i < children; i++)
        ok = add_layer(hashing, scu_layer_child(layer, i), error);
    return ok;
}

char *scu_document_hash(const ScuDocument *document, ScuProgress *progress, GError **error)
{
    g_autoptr(GChecksum) sum = g_checksum_new(G_CHECKSUM_SHA256);
    const ScuCanvas *canvas = &document->canvas;
    add_fields(sum, scu_canvas_fields, canvas, &scu_default_canvas);
    add_fields(sum, scu_animation_fields, &canvas->animation, &scu_default_canvas.animation);
    gsize profile_size = 0;
    const void *profile = canvas->profile ? g_bytes_get_data(canvas->profile, &profile_size) : NULL;
    add_bytes(sum, profile, profile_size);
    add_required_members(sum, &document->extras);
    if (!add_layer((Hashing){sum, progress}, document->root, error))
        return NULL;
    return g_strndup(g_checksum_get_string(sum), 32);
}
