#include "document/live-layer.h"

#include "base/error.h"
#include "base/mix.h"

static const char *kind_name(const ScuLayer *layer)
{
    return scu_layer_kind_names[layer->kind];
}

ScuLayer *scu_live_layer_edit(ScuDocument *draft, ScuLayerId id, ScuLayerKind kind, GError **error)
{
    const ScuLayer *layer = scu_document_find(draft, id);
    if (layer->kind != kind) {
        scu_set_error(error, SCU_ERROR_INVALID, "\"%s\" is not a layer of %s", layer->props.name,
                      scu_layer_kind_names[kind]);
        return NULL;
    }
    return scu_document_check_unlocked(draft, id, error) ? scu_document_edit_layer(draft, id)
                                                         : NULL;
}

static uint64_t revision_of_drawing(const ScuLayer *layer)
{
    uint64_t revision = 1;
    for (int plane = 0; plane < SCU_PLANE_COUNT; plane++) {
        if (plane != SCU_PLANE_MASK)
            revision = scu_mix(revision, scu_tile_map_revision(layer->planes[plane]));
    }
    return revision;
}

void scu_live_layer_mark_drawn(ScuLayer *layer)
{
    layer->drawn_revision = revision_of_drawing(layer);
}

bool scu_live_layer_draw(ScuDocument *draft, ScuLayer *layer, ScuProgress *progress, GError **error)
{
    if (!scu_live_kind(layer)->draw(draft, layer, progress, error))
        return false;
    scu_live_layer_mark_drawn(layer);
    return true;
}

bool scu_live_layer_can_transform(const ScuLayer *layer, const ScuMatrix *matrix)
{
    const ScuLiveKind *kind = scu_live_kind(layer);
    return kind && (kind->can_transform ? kind->can_transform(layer, matrix)
                                        : scu_matrix_is_affine(matrix));
}

static bool takes_pixels_to_pixels(const ScuMatrix *matrix)
{
    const double *m = matrix->m;
    for (int i = 0; i < 9; i++) {
        if (!(fabs(m[i] - round(m[i])) < 1e-9))
            return false;
    }
    return scu_matrix_is_affine(matrix) && round(m[8]) == 1 &&
           round(fabs(m[0]) + fabs(m[1])) == 1 && round(fabs(m[3]) + fabs(m[4])) == 1;
}

bool scu_live_layer_keeps_tiles(const ScuLayer *layer, const ScuMatrix *matrix)
{
    const ScuLiveKind *kind = scu_live_kind(layer);
    return kind && ((kind->keeps_exact_tiles && takes_pixels_to_pixels(matrix) &&
                     kind->keeps_exact_tiles(layer)) ||
                    (kind->can_draw && scu_live_layer_can_transform(layer, matrix) &&
                     !kind->can_draw(layer)));
}

bool scu_live_layer_owns(const ScuLayer *layer, const ScuAttachment *attachment)
{
    return scu_layer_is_live(layer) && g_str_has_prefix(attachment->name, kind_name(layer)) &&
           attachment->name[strlen(kind_name(layer))] == '/';
}

void scu_live_layer_rasterize(ScuLayer *layer)
{
    /* Another program's form of the description, which lasts while unpainted, goes with ours. */
    ScuExtras dropped = {.attachments = g_ptr_array_new()};
    for (guint i = 0; i < scu_extras_attachment_count(&layer->extras); i++) {
        ScuAttachment *attachment = layer->extras.attachments->pdata[i];
        if (scu_live_layer_owns(layer, attachment) ||
            attachment->lifetime == SCU_ATTACHED_WHILE_UNPAINTED)
            g_ptr_array_add(dropped.attachments, attachment);
    }
    scu_attachments_remove_all(&layer->extras, &dropped);
    scu_extras_clear(&dropped);
    scu_extras_set(&layer->extras, kind_name(layer), NULL, NULL);
    layer->kind = SCU_LAYER_PAINT;
}

static bool have_same_tiles(const ScuTileMap *a, const ScuTileMap *b)
{
    g_autoptr(ScuTileMap) gained = scu_tile_map_without(a, b);
    g_autoptr(ScuTileMap) lost = gained ? NULL : scu_tile_map_without(b, a);
    return !gained && !lost;
}

bool scu_live_layer_is_painted_over(const ScuLayer *layer, const ScuLayer *before)
{
    if (!scu_layer_is_live(layer) || layer->drawn_revision == revision_of_drawing(layer))
        return false;
    for (int plane = 0; plane < SCU_PLANE_COUNT; plane++) {
        if (plane != SCU_PLANE_MASK &&
            !have_same_tiles(layer->planes[plane], before->planes[plane]))
            return true;
    }
    return false;
}

bool scu_live_layer_refuse_paint(const ScuLayer *layer, GError **error)
{
    const char *name = layer->props.name;
    if (layer->kind == SCU_LAYER_TEXT)
        return scu_fail(error, SCU_ERROR_LIVE_LAYER,
                        "This needs plain paint, so the text of \"%s\" could no longer be edited",
                        name);
    if (layer->kind == SCU_LAYER_SHAPES)
        return scu_fail(error, SCU_ERROR_LIVE_LAYER,
                        "This needs plain paint, so the shapes of \"%s\" could no longer be edited",
                        name);
    return scu_fail(error, SCU_ERROR_LIVE_LAYER,
                    "This needs plain paint, so the lines of \"%s\" could no longer be edited",
                    name);
}
