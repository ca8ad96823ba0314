/* Krita's .kra files: a ZIP in which maindoc.xml lists the layers from the top down, and a folder
 * named after the image holds their pixels. */
#include "base/error.h"
#include "base/parallel.h"
#include "document/adjustment-layer.h"
#include "formats/layered/krita-filters.h"
#include "formats/layered/krita-tiles.h"
#include "formats/layered/layered.h"
#include "formats/layered/zipped-png.h"
#include "formats/losses.h"
#include "formats/press.h"
#include "formats/tones.h"
#include "io/xml.h"
#include "tile/placement.h"

#include <string.h>

#define KRITA_MEDIA_TYPE "application/x-krita"

/* Pixels that are still to be decoded. */
typedef struct {
    ScuDeferred deferred;
    KritaDevice device;
    int x, y;
} Source;

typedef struct {
    ScuAssembly *assembly;
    ScuZip *zip;
    char *folder; /* with its slash */
    const KritaSpace *space;
    GBytes *profile;
    GHashTable *converters; /* for each model and profile */
} Reading;

static void clear_reading(Reading *reading)
{
    g_free(reading->folder);
    g_bytes_unref(reading->profile);
    g_clear_pointer(&reading->converters, g_hash_table_unref);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Reading, clear_reading)

static bool is_krita(GBytes *bytes)
{
    return scu_is_zip_with(bytes, "maindoc.xml", KRITA_MEDIA_TYPE);
}

/* The archive may spell the image's name in another encoding, so it is not looked for by name. */
static char *find_folder(const ScuZip *zip)
{
    for (const char *const *name = scu_zip_names(zip); *name; name++) {
        const char *layers = g_strrstr(*name, "/layers/");
        if (layers)
            return g_strndup(*name, layers + 1 - *name);
    }
    return g_strdup("");
}

/* The archive's own copy of a name, or NULL. */
static const char *find_entry(const Reading *reading, const ScuElement *node, const char *suffix)
{
    g_autofree char *name = g_strconcat(reading->folder, "layers/",
                                        scu_element_text(node, "filename", ""), suffix, NULL);
    return scu_zip_find(reading->zip, name);
}

/* NULL if the layer's values mean the same in the painting. */
static const ScuConverter *find_converter(Reading *reading, const KritaSpace *space,
                                          const char *profile_entry)
{
    g_autoptr(GBytes) own =
        profile_entry ? scu_zip_read(reading->zip, profile_entry, SCU_MAX_PROFILE_SIZE, NULL)
                      : NULL;
    bool as_image = reading->space && space->model == reading->space->model &&
                    (!own || !reading->profile || g_bytes_equal(own, reading->profile));
    if (as_image && (space->model == SCU_MODEL_RGB || space->model == SCU_MODEL_GRAY))
        return NULL;
    GBytes *profile = as_image ? reading->profile : own;
    g_autofree char *digest =
        profile ? g_compute_checksum_for_bytes(G_CHECKSUM_MD5, profile) : NULL;
    g_autofree char *key = g_strdup_printf("%d %s", space->model, digest ? digest : "");
    ScuConverter *converter = g_hash_table_lookup(reading->converters, key);
    if (!converter) {
        converter =
            scu_converter_new(space->model, profile, reading->assembly->document->canvas.profile);
        g_hash_table_insert(reading->converters, g_steal_pointer(&key), converter);
    }
    return converter;
}

static bool add_source(Reading *reading, const ScuElement *node, Source *source, GError **error)
{
    if (!source->device.entry)
        return scu_fail(error, SCU_ERROR_DAMAGED, "It lacks the pixels of \"%s\"",
                        scu_element_text(node, "name", ""));
    int x = scu_element_int(node, "x", 0), y = scu_element_int(node, "y", 0);
    source->x = CLAMP(x, -2 * SCU_MAX_COORDINATE, 2 * SCU_MAX_COORDINATE);
    source->y = CLAMP(y, -2 * SCU_MAX_COORDINATE, 2 * SCU_MAX_COORDINATE);
    size_t count;
    if (!scu_krita_count_tiles(&source->device, &count, error))
        return false;
    source->deferred.pixels = count * SCU_TILE_AREA;
    return scu_assembly_defer(reading->assembly, &source->deferred, error);
}

static bool read_paint(Reading *reading, const ScuElement *node, ScuLayer *layer, GError **error)
{
    const char *space_name = scu_element_text(node, "colorspacename", NULL);
    const KritaSpace *space = space_name ? scu_krita_space(space_name) : reading->space;
    if (!space) {
        scu_assembly_lose(reading->assembly, layer, "pixels, in an unusual colour space,");
        return true;
    }
    scu_document_add_source_depth(reading->assembly->document, 8 * space->sample_size);
    if (space->is_float)
        scu_note_floats(reading->assembly->import->notes, 8 * space->sample_size);
    if (scu_element_text(node, "keyframes", NULL))
        scu_assembly_lose(reading->assembly, layer, "animation");
    const char *profile = find_entry(reading, node, ".icc");
    if (profile &&
        !scu_assembly_reserve(reading->assembly, scu_zip_size(reading->zip, profile), error))
        return false;
    Source source = {{&layer->pixels},
                     {reading->zip, find_entry(reading, node, ""), space,
                      find_converter(reading, space, profile)}};
    if (!add_source(reading, node, &source, error))
        return false;
    const ScuCanvas *canvas = &reading->assembly->document->canvas;
    return scu_assembly_fill(reading->assembly, &layer->pixels,
                             (ScuRect){-source.x, -source.y, canvas->width, canvas->height},
                             scu_pixel_from_color(scu_krita_default_color(&source.device)), error);
}

static const char *describe_node(const char *type)
{
    static const char *const kinds[][2] = {
        {"shapelayer", "vector shapes"},           {"adjustmentlayer", "filter"},
        {"generatorlayer", "generated fill"},      {"clonelayer", "link to another layer"},
        {"filelayer", "link to a file"},           {"filtermask", "filter mask"},
        {"transformmask", "transform mask"},       {"colorizemask", "colorize mask"},
        {"transparencymask", "transparency mask"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(kinds); i++) {
        if (strcmp(kinds[i][0], type) == 0)
            return kinds[i][1];
    }
    return "content";
}

static bool add_mask(Reading *reading, const ScuElement *node, const char *entry, ScuLayer *layer,
                     GError **error)
{
    Source source = {{&layer->mask}, {reading->zip, entry, &scu_krita_mask_space}};
    layer->props.has_mask = true;
    layer->props.mask_unpainted = scu_krita_default_color(&source.device).r;
    return add_source(reading, node, &source, error);
}

/* A filter or fill layer's own selection is its mask. Any other layer stays as it is. */
static bool read_filter(Reading *reading, const ScuElement *node, ScuLayer *layer, GError **error)
{
    const char *entry = find_entry(reading, node, ".filterconfig");
    if (!entry || !reading->space || reading->space->model != SCU_MODEL_RGB)
        return true;
    if (!scu_assembly_reserve(reading->assembly, scu_zip_size(reading->zip, entry), error))
        return false;
    g_autoptr(ScuElement) settings = scu_xml_read(reading->zip, entry, NULL);
    g_autoptr(json_object) description =
        settings ? scu_krita_describe_filter(node, settings) : NULL;
    if (!description || !scu_layer_describe(layer, description, NULL))
        return true;
    const char *selection = find_entry(reading, node, ".pixelselection");
    return (layer->kind != SCU_LAYER_FILL ||
            scu_assembly_draw_fill(reading->assembly, layer, error)) &&
           (!selection || add_mask(reading, node, selection, layer, error));
}

static bool read_masks(Reading *reading, const ScuElement *masks, ScuLayer *layer, GError **error)
{
    for (guint i = 0; masks && i < masks->children->len; i++) {
        const ScuElement *node = masks->children->pdata[i];
        const char *type = scu_element_text(node, "nodetype", "");
        if (strcmp(node->name, "mask") != 0 || strcmp(type, "selectionmask") == 0)
            continue;
        const char *entry = find_entry(reading, node, ".pixelselection");
        if (strcmp(type, "transparencymask") != 0 || layer->props.has_mask || !entry) {
            scu_assembly_lose(reading->assembly, layer, "%s \"%s\"", describe_node(type),
                              scu_element_text(node, "name", ""));
            continue;
        }
        layer->props.mask_enabled = !scu_element_says(node, "visible", "0");
        if (!add_mask(reading, node, entry, layer, error))
            return false;
    }
    return true;
}

/* Gives whether the layer inherits alpha. Flags have a digit for each channel, with alpha last. */
static bool read_properties(Reading *reading, const ScuElement *node, ScuLayer *layer)
{
    ScuAssembly *assembly = reading->assembly;
    ScuLayerProps *props = &layer->props;
    double opacity = scu_element_number(node, "opacity", 255) / 255;
    props->opacity = CLAMP(opacity, 0, 1);
    props->visible = !scu_element_says(node, "visible", "0");
    props->locked = scu_element_says(node, "locked", "1");
    props->alpha_lock = g_str_has_suffix(scu_element_text(node, "channellockflags", ""), "0");
    if (layer->kind == SCU_LAYER_GROUP && scu_element_says(node, "passthrough", "1"))
        props->blend = SCU_BLEND_PASS_THROUGH;
    else if (layer->kind != SCU_LAYER_ADJUSTMENT || !scu_element_says(node, "compositeop", "copy"))
        scu_assembly_set_blend(assembly, layer, scu_element_text(node, "compositeop", "normal"),
                               SCU_NAMING_KRITA);
    if (scu_element_says(node, "selected", "true"))
        assembly->active = layer;
    if (scu_element_text(node, "layerstyle", NULL))
        scu_assembly_lose(assembly, layer, "layer style");
    const char *first_off = strchr(scu_element_text(node, "channelflags", ""), '0');
    if (first_off && first_off[1])
        scu_assembly_lose(assembly, layer, "choice of channels");
    return first_off && g_str_has_suffix(first_off, "0");
}

static bool read_layers(Reading *reading, const ScuElement *parent, ScuLayer *group, int depth,
                        GError **error)
{
    const ScuElement *layers =
        scu_element_child(parent, "layers") ?: scu_element_child(parent, "LAYERS");
    for (guint i = layers ? layers->children->len : 0; i-- > 0;) {
        const ScuElement *node = layers->children->pdata[i];
        const char *type =
            scu_element_text(node, "nodetype", scu_element_text(node, "layertype", "paintlayer"));
        if (strcmp(node->name, "mask") == 0 || strcmp(type, "referenceimages") == 0)
            continue;
        bool is_group = strcmp(type, "grouplayer") == 0;
        ScuLayer *layer = scu_assembly_add(reading->assembly, group, depth,
                                           is_group ? SCU_LAYER_GROUP : SCU_LAYER_PAINT,
                                           scu_element_text(node, "name", NULL), error);
        if (!layer || (!is_group && !read_filter(reading, node, layer, error)))
            return false;
        bool inherits_alpha = read_properties(reading, node, layer);
        bool is_paint = strcmp(type, "paintlayer") == 0 && layer->kind == SCU_LAYER_PAINT;
        if (layer->kind == SCU_LAYER_PAINT && !is_paint)
            scu_assembly_lose(reading->assembly, layer, "%s", describe_node(type));
        if ((is_group && !read_layers(reading, node, layer, depth + 1, error)) ||
            (is_paint && !read_paint(reading, node, layer, error)) ||
            !read_masks(reading, scu_element_child(node, "masks"), layer, error))
            return false;
        if (inherits_alpha && layer->kind != SCU_LAYER_ADJUSTMENT)
            scu_assembly_inherit_alpha(reading->assembly, group, depth);
    }
    /* A group lists its masks among its layers. The root's only hold the selection. */
    return depth == 0 || read_masks(reading, layers, group, error);
}

static void read_colors(Reading *reading, const ScuElement *image)
{
    ScuAssembly *assembly = reading->assembly;
    ScuCanvas *canvas = &assembly->document->canvas;
    g_autofree char *entry = g_strconcat(reading->folder, "annotations/icc", NULL);
    reading->profile = scu_zip_read(reading->zip, entry, SCU_MAX_PROFILE_SIZE, NULL);
    const KritaSpace *space = reading->space =
        scu_krita_space(scu_element_text(image, "colorspacename", "RGBA"));
    if (space && space->model == SCU_MODEL_RGB)
        canvas->profile = scu_profile_adopt(reading->profile);
    else if (space && space->model == SCU_MODEL_GRAY)
        canvas->profile = scu_profile_for_gray(reading->profile);
    else
        assembly->approximate = true;
    scu_document_remember_inks(assembly->document, reading->profile);
    if (assembly->approximate)
        scu_note(assembly->import->notes, "Its colours were converted to 16-bit RGB.");

    const ScuElement *background = scu_element_child(image, "ProjectionBackgroundColor");
    size_t size = 0;
    g_autofree uint8_t *bytes =
        g_base64_decode(scu_element_text(background, "ColorData", ""), &size);
    if (space)
        canvas->background = scu_krita_color(
            &(KritaDevice){.space = space, .converter = find_converter(reading, space, NULL)},
            bytes, size);
}

static bool decode_source(void *context, size_t index, GError **error)
{
    const Source *source = &g_array_index((const GArray *)context, Source, index);
    return scu_krita_decode(&source->device, source->deferred.tiles, error) &&
           scu_paint_shift(source->deferred.tiles, source->x, source->y, NULL, error);
}

static bool decode_layers(G_GNUC_UNUSED void *context, GArray *sources, ScuProgress *progress,
                          GError **error)
{
    return scu_parallel_try(sources->len, decode_source, sources, progress, error);
}

static bool decode_merged(void *context, ScuTileMap **tiles, ScuProgress *progress, GError **error)
{
    const Reading *reading = context;
    return scu_zipped_png_merged(reading->zip, reading->assembly, true, tiles, progress, error);
}

static ScuDocument *read_krita(const ScuImport *import, GError **error)
{
    g_autoptr(ScuZip) zip = scu_zip_open(import->bytes, error);
    g_autoptr(ScuElement) root = zip ? scu_xml_read(zip, "maindoc.xml", error) : NULL;
    const ScuElement *image = scu_element_child(root, "IMAGE");
    g_auto(ScuAssembly) assembly = {0};
    if (!root || !scu_assembly_start(&assembly, import, scu_element_int(image, "width", 0),
                                     scu_element_int(image, "height", 0), sizeof(Source), error))
        return NULL;
    scu_assembly_set_dpi(&assembly, scu_element_number(image, "x-res", 0));

    g_auto(Reading) reading = {
        &assembly,
        zip,
        find_folder(zip),
        .converters = g_hash_table_new_full(g_str_hash, g_str_equal, g_free,
                                            (GDestroyNotify)scu_converter_free),
    };
    read_colors(&reading, image);
    if (!read_layers(&reading, image, assembly.document->root, 0, error))
        return NULL;
    bool has_merged = scu_zipped_png_has_merged(zip, &assembly);
    return scu_assembly_finish(
        &assembly, (ScuDecoders){decode_layers, has_merged ? decode_merged : NULL, &reading},
        error);
}

const ScuFormat scu_krita_format = {
    {"Krita",
     {"kra", "krz"},
     KRITA_MEDIA_TYPE,
     SCU_FORMAT_READS | SCU_FORMAT_LAYERS | SCU_FORMAT_ALPHA},
    is_krita,
    read_krita,
};
