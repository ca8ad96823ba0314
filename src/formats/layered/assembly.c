#include "formats/layered/assembly.h"

#include "base/error.h"
#include "base/progress.h"
#include "document/adjustment-layer.h"
#include "document/blending-options.h"
#include "document/naming.h"
#include "document/sources.h"
#include "formats/layered/background.h"
#include "formats/layered/folding.h"
#include "formats/layered/stored-picture.h"
#include "io/deflate.h"
#include "io/values.h"

/* Deflate is the strongest packing in these files, and a pixel takes at least a byte. */
enum { FREE_PIXELS = 1 << 26, PIXELS_A_FILE_BYTE = SCU_DEFLATE_MAX_RATIO };
#define MAX_PIXELS (UINT64_C(1) << 34)

void scu_assembly_clear(ScuAssembly *assembly)
{
    g_clear_pointer(&assembly->document, scu_document_unref);
    g_clear_pointer(&assembly->sources, g_array_unref);
    g_clear_pointer(&assembly->text_layers, g_ptr_array_unref);
}

bool scu_assembly_start(ScuAssembly *assembly, const ScuImport *import, int64_t width,
                        int64_t height, size_t source_size, GError **error)
{
    uint64_t plausible =
        FREE_PIXELS + PIXELS_A_FILE_BYTE * (uint64_t)g_bytes_get_size(import->bytes);
    *assembly =
        (ScuAssembly){import, scu_document_new(width, height, error),
                      .sources = g_array_new(FALSE, FALSE, source_size),
                      .text_layers = g_ptr_array_new(), .pixels_left = MIN(plausible, MAX_PIXELS)};
    return assembly->document != NULL;
}

void scu_assembly_set_dpi(ScuAssembly *assembly, double dpi)
{
    const ScuField *field = scu_field_find(scu_canvas_fields, "dpi");
    if (dpi >= field->min && dpi <= field->max)
        assembly->document->canvas.dpi = dpi;
}

ScuLayer *scu_assembly_add(ScuAssembly *assembly, ScuLayer *group, int depth, ScuLayerKind kind,
                           const char *name, GError **error)
{
    if (++assembly->layer_count > SCU_MAX_LAYERS) {
        scu_set_error(error, SCU_ERROR_LIMIT, "It has more than %d layers", SCU_MAX_LAYERS);
        return NULL;
    }
    if (kind == SCU_LAYER_GROUP && depth >= SCU_MAX_GROUP_DEPTH) {
        scu_set_error(error, SCU_ERROR_LIMIT, "Its groups are nested more than %d deep",
                      SCU_MAX_GROUP_DEPTH);
        return NULL;
    }
    const char *unnamed = kind == SCU_LAYER_GROUP ? "Group" : "Layer";
    ScuLayer *layer = scu_layer_new(kind, name ? name : unnamed);
    scu_layer_insert_child(group, -1, layer);
    return layer;
}

void scu_assembly_set_blend(ScuAssembly *assembly, ScuLayer *layer, const char *name,
                            ScuNaming naming)
{
    ScuBlend *blend = &layer->props.blend;
    if (!scu_blend_from_foreign(name, naming, blend)) {
        g_autofree char *legible = g_strescape(name, NULL);
        scu_assembly_lose(assembly, layer, "blend mode \"%.40s\"", legible);
        /* In normal mode these would cover what they were meant to uncover. */
        static const char *const erasers[] = {"erase",       "destination-in", "destination-atop",
                                              "svg:dst-out", "svg:dst-in",     "svg:dst-atop",
                                              NULL};
        layer->props.visible &= !g_strv_contains(erasers, name);
    }
    if (*blend == SCU_BLEND_PASS_THROUGH && layer->kind != SCU_LAYER_GROUP)
        *blend = SCU_BLEND_NORMAL;
}

static int nesting_below(const ScuLayer *layer)
{
    int deepest = 0;
    for (int i = 0; i < scu_layer_child_count(layer); i++) {
        const ScuLayer *child = scu_layer_child(layer, i);
        int nesting = child->kind == SCU_LAYER_GROUP ? 1 + nesting_below(child) : 0;
        deepest = MAX(deepest, nesting);
    }
    return deepest;
}

/* A layer is clipped to one base, so if several lie below it, they become a group. */
void scu_assembly_inherit_alpha(ScuAssembly *assembly, ScuLayer *group, int depth)
{
    GPtrArray *siblings = group->children;
    guint below = siblings->len - 1;
    ScuLayer *layer = siblings->pdata[below];
    layer->props.clip = true;
    if (below > 0 && ((const ScuLayer *)siblings->pdata[below - 1])->props.clip)
        return;
    bool can_group = depth + nesting_below(group) < SCU_MAX_GROUP_DEPTH &&
                     assembly->layer_count < SCU_MAX_LAYERS;
    if (below == 0 || group->props.blend == SCU_BLEND_PASS_THROUGH || (below > 1 && !can_group)) {
        scu_assembly_lose(assembly, layer, "inherited alpha");
    } else if (below > 1) {
        g_autofree char *name = g_strdup_printf("Under %s", layer->props.name);
        ScuLayer *base = scu_layer_new(SCU_LAYER_GROUP, name);
        for (guint i = 0; i < below; i++)
            scu_layer_insert_child(base, -1, scu_layer_ref(siblings->pdata[i]));
        g_ptr_array_remove_range(siblings, 0, below);
        scu_layer_insert_child(group, 0, base);
        assembly->layer_count++;
    }
}

void scu_assembly_lose(ScuAssembly *assembly, const ScuLayer *layer, const char *what, ...)
{
    enum { MOST_NOTES = 1000 };
    assembly->lossy = true;
    if (++assembly->loss_count == MOST_NOTES)
        scu_note(assembly->import->notes, "Further layers lost something too.");
    if (assembly->loss_count >= MOST_NOTES)
        return;
    va_list arguments;
    va_start(arguments, what);
    g_autofree char *lost = g_strdup_vprintf(what, arguments);
    va_end(arguments);
    scu_note(assembly->import->notes, "Layer \"%s\": its %s could not be kept.", layer->props.name,
             lost);
}

bool scu_assembly_reserve(ScuAssembly *assembly, uint64_t pixels, GError **error)
{
    if (pixels > assembly->pixels_left)
        return scu_fail(error, SCU_ERROR_LIMIT,
                        "Its layers are too large: they pass the limit of %d pixels for each byte "
                        "of the file, or of %d gigapixels in all",
                        PIXELS_A_FILE_BYTE, (int)(MAX_PIXELS >> 30));
    assembly->pixels_left -= pixels;
    return true;
}

bool scu_assembly_defer(ScuAssembly *assembly, const ScuDeferred *source, GError **error)
{
    if (!scu_assembly_reserve(assembly, source->pixels, error))
        return false;
    assembly->deferred_pixels += source->pixels;
    g_array_append_vals(assembly->sources, source, 1);
    return true;
}

bool scu_assembly_fill(ScuAssembly *assembly, ScuTileMap **map, ScuRect rect, ScuPixel pixel,
                       GError **error)
{
    ScuRect tiles = scu_rect_intersect(scu_tiles_touching(rect), SCU_ALL_TILES);
    size_t count = pixel.channel[SCU_A] > 0 ? scu_rect_area(tiles) : 0;
    if (!scu_assembly_reserve(assembly, count * (SCU_TILE_AREA / SCU_SHARED_TILE_SAVING), error))
        return false;
    g_autoptr(ScuTile) tile = scu_tile_new_uniform(pixel);
    for (size_t i = 0; i < count; i++)
        scu_tile_map_set(map, scu_nth_tile(tiles, i), scu_tile_ref(tile));
    return true;
}

bool scu_assembly_draw_fill(ScuAssembly *assembly, ScuLayer *layer, GError **error)
{
    g_autoptr(json_object) description = scu_layer_adjustment(layer);
    ScuRect canvas = scu_document_rect(assembly->document);
    int saving = scu_member(description, "color") ? SCU_SHARED_TILE_SAVING : 1;
    return scu_assembly_reserve(assembly, scu_tiled_area(canvas) / saving, error) &&
           scu_fill_layer_draw(layer, canvas, 1, NULL, error);
}

/* Takes the tiles. */
static void keep_only_picture(ScuAssembly *assembly, ScuTileMap *taken)
{
    ScuDocument *document = assembly->document;
    ScuLayer *layer = scu_layer_new(SCU_LAYER_PAINT, assembly->import->name);
    layer->pixels = taken;
    g_ptr_array_set_size(document->root->children, 0);
    scu_layer_insert_child(document->root, -1, layer);
    if (document->canvas.background.a < 1)
        document->canvas.background = (ScuColor){0};
}

static bool mark_text_layers(const ScuAssembly *assembly, GError **error)
{
    for (guint i = 0; i < assembly->text_layers->len; i++) {
        if (!scu_layer_mark_named_after_words(assembly->text_layers->pdata[i], error))
            return false;
    }
    return true;
}

/* Settling gives the layers their ids. */
static bool keep_layers(ScuAssembly *assembly, const ScuDecoders *decoders, ScuProgress *progress,
                        GError **error)
{
    const ScuLayer *active = assembly->active;
    if (assembly->has_background && active == scu_layer_child(assembly->document->root, 0))
        active = NULL;
    if (!decoders->layers(decoders->context, assembly->sources, progress, error) ||
        !mark_text_layers(assembly, error) ||
        (assembly->has_background && !scu_restore_background(assembly->document, error)) ||
        !scu_document_settle(assembly->document, error))
        return false;
    if (active && active->kind == SCU_LAYER_PAINT && active->props.visible && !active->props.locked)
        assembly->document->active = active->id;
    return true;
}

static bool keep_folded(ScuAssembly *assembly, const ScuDecoders *decoders, ScuProgress *progress,
                        GError **error)
{
    g_autoptr(ScuTileMap) picture = NULL;
    if (!scu_fold(assembly, decoders, &picture, progress, error))
        return false;
    keep_only_picture(assembly, g_steal_pointer(&picture));
    return true;
}

/* In place of the layers if only a picture is wanted, and otherwise hidden above them. */
static void keep_merged(ScuAssembly *assembly, ScuTileMap *merged, bool alone)
{
    GPtrArray *notes = assembly->import->notes;
    if (alone) {
        if (assembly->lossy)
            scu_note(notes, "The file's own merged picture is used in place of its layers.");
        keep_only_picture(assembly, scu_tile_map_ref(merged));
    } else if (assembly->layer_count < SCU_MAX_LAYERS) {
        ScuLayer *layer = scu_layer_new(SCU_LAYER_PAINT, SCU_STORED_PICTURE_NAME);
        layer->props.visible = false;
        layer->pixels = scu_tile_map_ref(merged);
        scu_note(notes, "The hidden layer \"%s\" shows how the file should look.",
                 layer->props.name);
        scu_document_insert(assembly->document, (ScuPlace){SCU_ROOT_ID, -1}, layer);
    }
}

/* Whether a trial has at most so many pixels wrong where the document differs. If so, and if it is
 * then right all over or need not be, it takes the document's place. */
typedef struct {
    ScuDocument *document;
    size_t most_wrong;
    bool must_match;
} Trial;

static bool run_trial(ScuAssembly *assembly, Trial trial, ScuTileMap *merged,
                      ScuDifferences *differences, GError **error)
{
    size_t wrong;
    ScuDifferences left;
    if (!scu_stored_picture_count(trial.document, merged, differences, &wrong, error))
        return false;
    if (wrong > trial.most_wrong)
        return true;
    if (!scu_stored_picture_compare(trial.document, merged, &left, NULL, error))
        return false;
    if (left.pixels == 0 || !trial.must_match) {
        *differences = left;
        scu_document_unref(assembly->document);
        assembly->document = scu_document_ref(trial.document);
    }
    return true;
}

/* It is a preference of Photoshop's, which its files do not record. */
static bool try_text_gamma(ScuAssembly *assembly, ScuTileMap *merged, ScuDifferences *differences,
                           GError **error)
{
    if (differences->pixels == 0 || assembly->text_layers->len == 0)
        return true;
    g_autoptr(ScuDocument) trial = scu_document_copy(assembly->document);
    for (guint i = 0; i < assembly->text_layers->len; i++) {
        ScuLayer *layer =
            scu_document_edit_layer(trial, scu_layer_id(assembly->text_layers->pdata[i]));
        ScuBlendingOptions options = *scu_layer_blending_options(layer);
        options.text_gamma = true;
        if (!scu_layer_set_blending_options(layer, &options, error))
            return false;
    }
    size_t clearly_fewer = differences->pixels - differences->pixels / 8 - 1;
    return run_trial(assembly, (Trial){trial, clearly_fewer}, merged, differences, error);
}

/* GIMP and MyPaint blend in linear light. */
static bool try_linear_light(ScuAssembly *assembly, ScuTileMap *merged, ScuDifferences *differences,
                             GError **error)
{
    if (differences->pixels == 0 || assembly->document->canvas.linear_light)
        return true;
    g_autoptr(ScuDocument) trial = scu_document_copy(assembly->document);
    trial->canvas.linear_light = true;
    if (!run_trial(assembly, (Trial){trial, differences->pixels / 2, !assembly->often_linear},
                   merged, differences, error))
        return false;
    if (assembly->document == trial)
        scu_note(assembly->import->notes,
                 "Its layers blend in linear light, as they did for the picture that it stores.");
    return true;
}

/* The layers are whole by now, so a damaged merged picture is no reason to refuse the file. */
static bool check_against_merged(ScuAssembly *assembly, const ScuDecoders *decoders,
                                 ScuProgress *progress, GError **error)
{
    g_autoptr(ScuProgress) decoding = scu_progress_stage(progress, 0, 0.5);
    g_autoptr(ScuProgress) comparing = scu_progress_stage(progress, 0.5, 1);
    g_autoptr(ScuTileMap) merged = NULL;
    if (!decoders->merged(decoders->context, &merged, decoding, NULL)) {
        if (assembly->lossy)
            scu_note(assembly->import->notes, "The file's own merged picture is damaged.");
        return scu_progress_check(progress, error);
    }
    ScuDifferences differences;
    if (!scu_stored_picture_compare(assembly->document, merged, &differences, comparing, error) ||
        (!assembly->import->flat && !(try_text_gamma(assembly, merged, &differences, error) &&
                                      try_linear_light(assembly, merged, &differences, error))))
        return false;
    if (differences.pixels > 0 && !assembly->lossy) {
        assembly->lossy = true;
        scu_note(assembly->import->notes,
                 "Its layers look different here from the picture that the file stores.");
    }
    if (assembly->lossy)
        keep_merged(assembly, merged, assembly->import->flat);
    return true;
}

static bool decode(ScuAssembly *assembly, const ScuDecoders *decoders, GError **error)
{
    const ScuImport *import = assembly->import;
    bool unfaithful = assembly->lossy || assembly->approximate;
    if (decoders->merged &&
        (import->merged || assembly->layer_count == 0 || (import->flat && unfaithful))) {
        g_autoptr(ScuTileMap) merged = NULL;
        if (!decoders->merged(decoders->context, &merged, import->progress, error))
            return false;
        keep_merged(assembly, merged, true);
        return true;
    }
    if (assembly->lossy && !decoders->merged)
        scu_note(import->notes, "The file has no merged picture to show how it should look.");

    double share = decoders->merged ? assembly->layer_count / (assembly->layer_count + 1.0) : 1;
    g_autoptr(ScuProgress) first = scu_progress_stage(import->progress, 0, share);
    g_autoptr(ScuProgress) second = scu_progress_stage(import->progress, share, 1);
    bool folds = import->flat && scu_folding_pays(assembly);
    return (folds ? keep_folded : keep_layers)(assembly, decoders, first, error) &&
           (!decoders->merged || check_against_merged(assembly, decoders, second, error));
}

ScuDocument *scu_assembly_finish(ScuAssembly *assembly, ScuDecoders decoders, GError **error)
{
    return decode(assembly, &decoders, error) ? g_steal_pointer(&assembly->document) : NULL;
}
