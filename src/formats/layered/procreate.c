/* Procreate's files: a ZIP in which Document.archive describes the canvas and lists the layers from
 * the top down, and a folder for each layer holds its pixels. */
#include "base/error.h"
#include "base/progress.h"
#include "formats/layered/assembly.h"
#include "formats/layered/layered.h"
#include "formats/layered/procreate-tiles.h"
#include "formats/profile.h"
#include "io/property-list.h"

#include <string.h>

#define DOCUMENT "Document.archive"

/* Pixels that are still to be decoded. */
typedef struct {
    ScuDeferred deferred;
    const GPtrArray *chunks;
} Source;

typedef struct {
    ScuAssembly *assembly;
    json_object *root;
    ProcreateGrid grid;
    GHashTable *folders; /* the names of each one's chunks */
} Reading;

static bool is_procreate(GBytes *bytes)
{
    return scu_is_zip_with(bytes, DOCUMENT, NULL);
}

static GHashTable *list_folders(const ScuZip *zip)
{
    GHashTable *folders =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_ptr_array_unref);
    for (const char *const *name = scu_zip_names(zip); *name; name++) {
        const char *slash = strchr(*name, '/');
        if (!slash || !(g_str_has_suffix(slash, ".chunk") || g_str_has_suffix(slash, ".lz4")))
            continue;
        g_autofree char *folder = g_strndup(*name, slash - *name);
        if (!g_hash_table_contains(folders, folder))
            g_hash_table_insert(folders, g_strdup(folder), g_ptr_array_new());
        g_ptr_array_add(g_hash_table_lookup(folders, folder), (void *)*name);
    }
    return folders;
}

static bool read_grid(json_object *root, ProcreateGrid *grid, GError **error)
{
    enum { UPSIDE_DOWN = 2, TURNED_LEFT, TURNED_RIGHT, MAX_CHUNK_SIDE = 2048 };
    const char *size = scu_member_text(root, "size", ""); /* "{2048, 1536}" */
    const char *comma = strchr(size, ',');
    double side = scu_member_number(root, "tileSize", 256);
    if (size[0] != '{' || !comma || side <= 0 || side > MAX_CHUNK_SIDE ||
        fmod(side, SCU_TILE_SIDE) != 0)
        return scu_fail(error, SCU_ERROR_DAMAGED, "It does not describe a canvas");
    gint64 width = g_ascii_strtoll(size + 1, NULL, 10),
           height = g_ascii_strtoll(comma + 1, NULL, 10);
    if (!scu_canvas_check_size(width, height, error))
        return false;
    grid->width = (int)width;
    grid->height = (int)height;
    grid->chunk_side = (int)side;

    /* Rows are stored from the bottom up. */
    double turn = scu_member_number(root, "orientation", 1);
    grid->swap = turn == TURNED_LEFT || turn == TURNED_RIGHT;
    grid->mirror_x = scu_member_flag(root, "flippedHorizontally", false) !=
                     (turn == UPSIDE_DOWN || turn == TURNED_LEFT);
    grid->mirror_y = scu_member_flag(root, "flippedVertically", false) ==
                     (turn == UPSIDE_DOWN || turn == TURNED_RIGHT);
    return true;
}

static void read_canvas(json_object *root, ScuAssembly *assembly)
{
    ScuCanvas *canvas = &assembly->document->canvas;
    scu_assembly_set_dpi(assembly, scu_member_number(root, "SilicaDocumentArchiveDPIKey", 0));
    size_t size;
    const uint8_t *data = scu_member_data(root, "backgroundColor", &size);
    float rgb[3] = {1, 1, 1};
    if (size >= sizeof rgb)
        memcpy(rgb, data, sizeof rgb);
    for (size_t i = 0; i < G_N_ELEMENTS(rgb); i++)
        rgb[i] = rgb[i] > 0 ? MIN(rgb[i], 1) : 0;
    if (!scu_member_flag(root, "backgroundHidden", false))
        canvas->background = (ScuColor){rgb[0], rgb[1], rgb[2], 1};

    data =
        scu_member_data(scu_member(root, "colorProfile"), "SiColorProfileArchiveICCDataKey", &size);
    g_autoptr(GBytes) profile = data ? g_bytes_new(data, size) : NULL;
    canvas->profile = scu_profile_adopt(profile);
    if (scu_member_flag(scu_member(root, "animation"), "animationMode", false))
        scu_note(assembly->import->notes, "Its animation's frames came in as layers.");
}

static const GPtrArray *chunks_of(const Reading *reading, json_object *node)
{
    return g_hash_table_lookup(reading->folders, scu_member_text(node, "UUID", ""));
}

static uint64_t pixels_in(const Reading *reading, const GPtrArray *chunks)
{
    uint64_t side = reading->grid.chunk_side;
    return chunks ? chunks->len * side * side : 0;
}

static bool add_source(Reading *reading, json_object *node, ScuTileMap **tiles, GError **error)
{
    const GPtrArray *chunks = chunks_of(reading, node);
    Source source = {{tiles, pixels_in(reading, chunks)}, chunks};
    return !chunks || scu_assembly_defer(reading->assembly, &source.deferred, error);
}

static bool read_paint(Reading *reading, json_object *node, ScuLayer *layer, GError **error)
{
    /* Each release that added modes added a key, and kept the old ones for old releases. */
    double mode = scu_member_number(node, "blend", 0);
    mode = scu_member_number(node, "extendedBlend", mode);
    g_autofree char *name =
        g_strdup_printf("%.0f", scu_member_number(node, "extendedBlend2", mode));
    scu_assembly_set_blend(reading->assembly, layer, name, SCU_NAMING_PROCREATE);
    layer->props.alpha_lock = scu_member_flag(node, "preserve", false);

    json_object *mask = scu_member(node, "mask");
    if (mask) {
        layer->props.has_mask = true;
        layer->props.mask_enabled = !scu_member_flag(mask, "hidden", false);
        layer->props.mask_unpainted = 1;
    }
    /* The file has no specification, and no sample at hand confirms these. */
    reading->assembly->approximate |= mask || layer->props.blend != SCU_BLEND_NORMAL;
    return add_source(reading, node, &layer->pixels, error) &&
           add_source(reading, mask, &layer->mask, error);
}

static bool read_layers(Reading *reading, json_object *list, ScuLayer *group, int depth,
                        GError **error)
{
    for (int i = scu_json_length(list); i-- > 0;) {
        json_object *node = scu_item(list, i);
        bool is_group = strcmp(scu_member_text(node, "$class", ""), "SilicaGroup") == 0;
        /* A text layer is named after its text until the painter renames it. */
        json_object *text = scu_member(scu_member(node, "text"), "attributedString");
        const char *name = scu_member_text(node, "name", scu_member_text(text, "NSString", NULL));
        ScuLayer *layer =
            scu_assembly_add(reading->assembly, group, depth,
                             is_group ? SCU_LAYER_GROUP : SCU_LAYER_PAINT, name, error);
        if (!layer)
            return false;
        if (text && !scu_member_text(node, "name", NULL))
            g_ptr_array_add(reading->assembly->text_layers, layer);
        ScuLayerProps *props = &layer->props;
        double opacity = scu_member_number(node, "opacity", 1);
        double hold = scu_member_number(node, "animationHeldLength", 0);
        props->opacity = CLAMP(opacity, 0, 1);
        props->hold = (int)CLAMP(hold, 0, scu_field_find(scu_layer_fields, "hold")->max);
        props->visible = !scu_member_flag(node, is_group ? "isHidden" : "hidden", false);
        props->locked = scu_member_flag(node, is_group ? "isLocked" : "locked", false);
        props->clip = scu_member_flag(node, "clipped", false);
        props->reference = node && node == scu_member(reading->root, "selectedSamplerLayer");
        if (node && node == scu_member(reading->root, "selectedLayer"))
            reading->assembly->active = layer;
        if (is_group)
            props->blend = SCU_BLEND_PASS_THROUGH;
        if (is_group ? !read_layers(reading, scu_member(node, "children"), layer, depth + 1, error)
                     : !read_paint(reading, node, layer, error))
            return false;
    }
    return true;
}

static bool decode_layers(void *context, GArray *sources, ScuProgress *progress, GError **error)
{
    const Reading *reading = context;
    double count = sources->len;
    for (guint i = 0; i < sources->len; i++) {
        Source source = g_array_index(sources, Source, i);
        g_autoptr(ScuProgress) stage = scu_progress_stage(progress, i / count, (i + 1) / count);
        if (!scu_procreate_decode(&reading->grid, source.chunks, source.deferred.tiles, stage,
                                  error))
            return false;
    }
    return true;
}

static bool decode_merged(void *context, ScuTileMap **tiles, ScuProgress *progress, GError **error)
{
    const Reading *reading = context;
    const GPtrArray *chunks = chunks_of(reading, scu_member(reading->root, "composite"));
    return scu_assembly_reserve(reading->assembly, pixels_in(reading, chunks), error) &&
           scu_procreate_decode(&reading->grid, chunks, tiles, progress, error);
}

static ScuDocument *read_procreate(const ScuImport *import, GError **error)
{
    g_autoptr(ScuZip) zip = scu_zip_open(import->bytes, error);
    g_autoptr(GBytes) archive = zip ? scu_zip_read(zip, DOCUMENT, SCU_MAX_PLIST_SIZE, error) : NULL;
    g_autoptr(json_object) root = archive ? scu_plist_read(archive, error) : NULL;
    ProcreateGrid grid = {zip};
    g_auto(ScuAssembly) assembly = {0};
    if (!root || !read_grid(root, &grid, error) ||
        !scu_assembly_start(&assembly, import, grid.swap ? grid.height : grid.width,
                            grid.swap ? grid.width : grid.height, sizeof(Source), error))
        return NULL;
    read_canvas(root, &assembly);

    g_autoptr(GHashTable) folders = list_folders(zip);
    Reading reading = {&assembly, root, grid, folders};
    /* "layers" is the same list without its groups, for releases that had none. */
    json_object *layers = scu_member(root, "unwrappedLayers") ?: scu_member(root, "layers");
    if (!read_layers(&reading, layers, assembly.document->root, 0, error))
        return NULL;
    bool has_merged = chunks_of(&reading, scu_member(root, "composite")) != NULL;
    return scu_assembly_finish(
        &assembly, (ScuDecoders){decode_layers, has_merged ? decode_merged : NULL, &reading},
        error);
}

const ScuFormat scu_procreate_format = {
    {"Procreate",
     {"procreate"},
     "application/x-procreate",
     SCU_FORMAT_READS | SCU_FORMAT_LAYERS | SCU_FORMAT_ALPHA},
    is_procreate,
    read_procreate,
};
