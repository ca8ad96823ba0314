#include "formats/layered/background.h"

#include "document/blending-options.h"
#include "document/layer-effects.h"

static bool is_plain_layer(const ScuLayer *layer)
{
    ScuLayerProps plain = scu_default_layer_props;
    plain.name = SCU_BACKGROUND_NAME;
    const ScuBlendingOptions *options = scu_layer_blending_options(layer);
    ScuBlendingOptions usual = scu_default_blending_options;
    usual.stops_knockouts = options->stops_knockouts; /* as the background colour does */
    return layer->kind == SCU_LAYER_PAINT && !scu_layer_effects(layer) &&
           scu_fields_equal(scu_layer_fields, &layer->props, &plain) &&
           scu_fields_equal(scu_blending_fields, options, &usual);
}

/* Clears `*holds` unless the tile is that colour on the canvas, and clear beyond it. */
static bool check_tile(ScuTileEntry entry, ScuRect canvas, ScuPixel color, bool *holds,
                       GError **error)
{
    ScuRect part = scu_part_of_tile(entry.pos, canvas);
    ScuPixel uniform;
    if (scu_rect_area(part) == SCU_TILE_AREA && scu_tile_is_uniform(entry.tile, &uniform)) {
        *holds &= scu_pixel_equal(uniform, color);
        return true;
    }
    const ScuPixels *pixels = scu_tile_pin(entry.tile, error);
    if (!pixels)
        return false;
    for (int i = 0; *holds && i < SCU_TILE_AREA; i++) {
        bool is_on_canvas = scu_rect_contains(part, i % SCU_TILE_SIDE, i / SCU_TILE_SIDE);
        *holds = scu_pixel_equal(scu_pixels_get(pixels, i), is_on_canvas ? color : (ScuPixel){0});
    }
    scu_tile_unpin(entry.tile);
    return true;
}

/* Gives a clear pixel unless the paint is one colour that covers just the canvas. */
static bool find_only_color(const ScuTileMap *paint, ScuRect canvas, ScuPixel *color,
                            GError **error)
{
    ScuPixel first;
    if (!scu_tile_read_pixel(scu_tile_map_get(paint, (ScuTilePos){0}), 0, 0, &first, error))
        return false;

    bool holds = scu_rect_equal(scu_tile_map_bounds(paint), scu_tiles_touching(canvas));
    g_autoptr(GArray) entries = scu_tile_map_grid(paint, scu_tiles_touching(canvas));
    for (guint i = 0; holds && i < entries->len; i++) {
        if (!check_tile(g_array_index(entries, ScuTileEntry, i), canvas, first, &holds, error))
            return false;
    }
    *color = holds ? first : (ScuPixel){0};
    return true;
}

/* The file's own 8-bit value where it had one, so that the colour reads as it was typed. */
static double straighten(int value, int whole)
{
    double rounded = rint(UINT8_MAX * (double)value / whole) / UINT8_MAX;
    return rint(rounded * whole) == value ? rounded : (double)value / whole;
}

bool scu_restore_background(ScuDocument *document, GError **error)
{
    ScuLayer *root = scu_document_edit_layer(document, SCU_ROOT_ID);
    if (scu_layer_child_count(root) < 2 || !is_plain_layer(scu_layer_child(root, 0)) ||
        scu_layer_child(root, 1)->props.clip)
        return true;
    ScuPixel color;
    if (!find_only_color(scu_layer_child(root, 0)->pixels, scu_document_rect(document), &color,
                         error))
        return false;
    int alpha = color.channel[SCU_A];
    if (alpha == 0)
        return true;
    document->canvas.background =
        (ScuColor){straighten(color.channel[SCU_R], alpha), straighten(color.channel[SCU_G], alpha),
                   straighten(color.channel[SCU_B], alpha), straighten(alpha, SCU_FIX15_ONE)};
    g_ptr_array_remove_index(root->children, 0);
    return true;
}
