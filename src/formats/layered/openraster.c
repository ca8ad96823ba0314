#include "formats/layered/openraster.h"

#include "base/error.h"
#include "base/parallel.h"
#include "base/progress.h"
#include "document/blending-options.h"
#include "formats/layered/layered.h"
#include "formats/layered/zipped-png.h"
#include "formats/losses.h"
#include "formats/png-file.h"
#include "formats/profile.h"
#include "io/reader.h"
#include "io/xml.h"

#include <string.h>

/* A PNG that is still to be decoded. */
typedef struct {
    ScuDeferred deferred;
    const char *name;
    int x, y;
    bool is_mask;
} Source;

typedef struct {
    ScuAssembly *assembly;
    ScuZip *zip;
    bool has_profile;
} Reading;

static bool is_openraster(GBytes *bytes)
{
    return scu_is_zip_with(bytes, "stack.xml", ORA_MEDIA_TYPE);
}

static bool add_source(Reading *reading, const ScuLayer *layer, Source source, GError **error)
{
    while (g_str_has_prefix(source.name, "/") || g_str_has_prefix(source.name, "./"))
        source.name = strchr(source.name, '/') + 1;
    g_autoptr(GBytes) start = scu_zip_peek(reading->zip, source.name, strlen(SCU_PNG_SIGNATURE));
    ScuReader signature = scu_reader_of(start);
    if (signature.left > 0 && !scu_read_tag(&signature, SCU_PNG_SIGNATURE)) {
        scu_assembly_lose(reading->assembly, layer, "picture, which is not a PNG,");
        return true;
    }
    ScuRect rect;
    /* Its bytes count too, as any number of layers may name one entry. */
    if (!scu_zipped_png_measure(reading->zip, source.name, &rect, error) ||
        !scu_assembly_reserve(reading->assembly, scu_zip_size(reading->zip, source.name), error))
        return false;
    source.deferred.pixels = scu_tiled_area(rect);
    return scu_assembly_defer(reading->assembly, &source.deferred, error);
}

static bool read_own_properties(const ScuElement *element, ScuLayer *layer)
{
    const char *text = scu_element_text(element, ORA_PROPERTIES, NULL);
    g_autoptr(json_object) json = text ? scu_json_parse(text, -1, NULL) : NULL;
    if (!json ||
        !scu_fields_check((const ScuField *const[]){scu_layer_fields, NULL}, json, "", NULL))
        return false;
    ScuLayerProps props = layer->props;
    scu_fields_read(scu_layer_fields, json, &props);
    if (props.blend == SCU_BLEND_PASS_THROUGH && layer->kind != SCU_LAYER_GROUP)
        return false;
    props.name = layer->props.name;
    layer->props = props;
    return true;
}

/* Gives whether the layer keeps to the alpha of those below it. */
static bool read_properties(Reading *reading, const ScuElement *element, ScuLayer *layer)
{
    ScuLayerProps *props = &layer->props;
    double opacity = scu_element_number(element, "opacity", 1);
    props->opacity = CLAMP(opacity, 0, 1);
    props->visible = !scu_element_says(element, "visibility", "hidden");
    props->locked = scu_element_says(element, "edit-locked", "true");
    const char *mode = scu_element_text(element, "composite-op", "svg:src-over");
    if (strcmp(mode, "svg:src-atop") == 0)
        return true;
    scu_assembly_set_blend(reading->assembly, layer, mode, SCU_NAMING_OPENRASTER);
    if (layer->kind == SCU_LAYER_GROUP && props->blend == SCU_BLEND_NORMAL &&
        scu_element_says(element, "isolation", "auto"))
        props->blend = SCU_BLEND_PASS_THROUGH;
    return scu_element_says(element, "alpha-preserve", "true");
}

static bool read_stack(Reading *reading, const ScuElement *stack, ScuLayer *group, int depth,
                       GError **error);

static bool read_element(Reading *reading, const ScuElement *element, ScuLayer *group, int depth,
                         GError **error)
{
    bool is_group = strcmp(element->name, "stack") == 0;
    ScuLayer *layer = scu_assembly_add(reading->assembly, group, depth,
                                       is_group ? SCU_LAYER_GROUP : SCU_LAYER_PAINT,
                                       scu_element_text(element, "name", NULL), error);
    if (!layer)
        return false;
    bool is_own = read_own_properties(element, layer);
    bool inherits_alpha = !is_own && read_properties(reading, element, layer);
    const char *blending = scu_element_text(element, ORA_BLENDING, NULL);
    g_autoptr(json_object) options = blending ? scu_json_parse(blending, -1, NULL) : NULL;
    if (blending && !scu_layer_change_blending_options(layer, options, NULL))
        scu_assembly_lose(reading->assembly, layer, "blending options");
    if (scu_element_says(element, "selected", "true"))
        reading->assembly->active = layer;
    if (reading->assembly->layer_count == 1)
        reading->assembly->has_background = scu_element_says(element, ORA_BACKGROUND, "true");

    Source mask = {{&layer->mask},
                   scu_element_text(element, ORA_MASK, NULL),
                   scu_element_int(element, ORA_MASK_X, 0),
                   scu_element_int(element, ORA_MASK_Y, 0),
                   .is_mask = true};
    if (layer->props.has_mask && mask.name && !add_source(reading, layer, mask, error))
        return false;
    Source paint = {{&layer->pixels},
                    scu_element_text(element, "src", NULL),
                    scu_element_int(element, "x", 0),
                    scu_element_int(element, "y", 0)};
    if (is_own)
        paint.name = scu_element_text(element, ORA_PAINT, paint.name);
    if (is_group ? !read_stack(reading, element, layer, depth + 1, error)
                 : paint.name && !add_source(reading, layer, paint, error))
        return false;
    if (!is_group && strcmp(element->name, "layer") != 0)
        scu_assembly_lose(reading->assembly, layer, "%s", element->name);
    if (inherits_alpha)
        scu_assembly_inherit_alpha(reading->assembly, group, depth);
    return true;
}

static bool read_stack(Reading *reading, const ScuElement *stack, ScuLayer *group, int depth,
                       GError **error)
{
    static const char *const kinds[] = {"stack", "layer", "text", "filter", NULL};
    for (guint i = stack->children->len; i-- > 0;) {
        const ScuElement *element = stack->children->pdata[i];
        if (!g_strv_contains(kinds, element->name))
            continue;
        if (scu_element_text(element, ORA_HELPER, NULL)
                ? !read_stack(reading, element, group, depth, error)
                : !read_element(reading, element, group, depth, error))
            return false;
    }
    return true;
}

typedef struct {
    const Reading *reading;
    const Source *sources;
    ScuImage **images; /* without their tiles */
} Decoding;

static bool decode_source(void *context, size_t index, GError **error)
{
    const Decoding *decoding = context;
    const Reading *reading = decoding->reading;
    const Source *source = &decoding->sources[index];
    /* A stage of no width can be cancelled, but leaves the reporting to the loop. */
    g_autoptr(ScuProgress) stage = scu_progress_stage(reading->assembly->import->progress, 0, 0);
    g_autoptr(ScuImage) image =
        scu_zipped_png_decode(reading->zip, source->name, source->x, source->y, stage, error);
    if (!image)
        return false;
    *source->deferred.tiles = g_steal_pointer(&image->tiles);
    decoding->images[index] = g_steal_pointer(&image);
    return true;
}

/* Each PNG has a profile of its own. The painting takes the lowest layer's. */
static bool decode_layers(void *context, GArray *sources, ScuProgress *progress, GError **error)
{
    Reading *reading = context;
    g_autofree ScuImage **images = g_new0(ScuImage *, sources->len);
    Decoding decoding = {reading, (const Source *)sources->data, images};
    bool done = scu_parallel_try(sources->len, decode_source, &decoding, progress, error);
    GBytes **painting = &reading->assembly->document->canvas.profile;
    for (guint i = 0; i < sources->len; i++) {
        g_autoptr(ScuImage) image = images[i];
        if (!done || decoding.sources[i].is_mask)
            continue;
        scu_document_add_source_depth(reading->assembly->document, image->depth);
        if (reading->has_profile)
            done = scu_tiles_convert(decoding.sources[i].deferred.tiles, image->profile, *painting,
                                     NULL, error);
        else
            *painting = g_steal_pointer(&image->profile);
        reading->has_profile = true;
    }
    return done;
}

static bool decode_merged(void *context, ScuTileMap **tiles, ScuProgress *progress, GError **error)
{
    const Reading *reading = context;
    return scu_zipped_png_merged(reading->zip, reading->assembly, reading->has_profile, tiles,
                                 progress, error);
}

/* Drawpile's timeline is a list of frames, or of tracks that each list their key frames. */
static size_t count_frames(const ScuElement *timeline)
{
    size_t count = 0;
    for (guint i = 0; timeline && i < timeline->children->len; i++)
        count += MAX(count_frames(timeline->children->pdata[i]), 1);
    return count;
}

static ScuDocument *read_openraster(const ScuImport *import, GError **error)
{
    g_autoptr(ScuZip) zip = scu_zip_open(import->bytes, error);
    g_autoptr(ScuElement) image = zip ? scu_xml_read(zip, "stack.xml", error) : NULL;
    g_auto(ScuAssembly) assembly = {0};
    if (!image || !scu_assembly_start(&assembly, import, scu_element_int(image, "w", 0),
                                      scu_element_int(image, "h", 0), sizeof(Source), error))
        return NULL;
    assembly.often_linear = true;
    scu_assembly_set_dpi(&assembly, scu_element_number(image, "xres", 72));

    const ScuElement *timeline = scu_element_child(image, "drawpile:timeline");
    scu_note_unread_timeline(import->notes, count_frames(timeline));

    Reading reading = {&assembly, zip};
    const ScuElement *root = scu_element_child(image, "stack");
    if (!read_stack(&reading, root ? root : image, assembly.document->root, 0, error))
        return NULL;
    bool has_merged = scu_zipped_png_has_merged(zip, &assembly);
    return scu_assembly_finish(
        &assembly, (ScuDecoders){decode_layers, has_merged ? decode_merged : NULL, &reading},
        error);
}

const ScuFormat scu_openraster_format = {
    {"OpenRaster",
     {"ora"},
     ORA_MEDIA_TYPE,
     SCU_FORMAT_READS | SCU_FORMAT_WRITES | SCU_FORMAT_LAYERS | SCU_FORMAT_ALPHA |
         SCU_FORMAT_DEPTH},
    is_openraster,
    read_openraster,
    scu_openraster_write,
};
