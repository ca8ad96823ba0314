/* Where a tool's paint goes: a layer or its mask. A tool that goes through scu_target_edit() obeys
 * locks, alpha lock, the selection and the canvas's edge without knowing about them. */
#pragma once

#include "document/document.h"

typedef struct {
    ScuLayerId layer;
    bool is_mask;
    bool alpha_lock;
    const ScuTileMap *tiles; /* borrowed from the document */
} ScuTarget;

/* It does if the mask is active, and always on an adjustment or fill layer. */
bool scu_paint_goes_to_mask(const ScuDocument *document, const ScuLayer *layer);

/* The layer's mask if paint goes there, or else its pixels. Fails if it is locked or is a group. */
bool scu_target_find(const ScuDocument *document, ScuLayerId layer, ScuTarget *target,
                     GError **error);

/* The ScuTarget of every paint layer among or within `layers`, an array of ScuLayerId, lowest
 * first. A mask is the target only if its layer is the only one given. */
GArray *scu_targets_find(const ScuDocument *document, const GArray *layers, GError **error);

/* The target's map in a draft, to be set. A mask that the layer lacks is added. */
ScuTileMap **scu_target_tiles(ScuDocument *draft, const ScuTarget *target);

/* Runs `editor` on all cores for each of a list of ScuTileEntry, from scu_tile_map_list() or
 * _grid() of the target's tiles, where paint may go. It gives the tile as it would be with no
 * selection, and may read the target's tiles. */
bool scu_target_edit(ScuDocument *draft, const ScuTarget *target, const GArray *entries,
                     ScuTileMaker editor, void *context, ScuProgress *progress, GError **error);

/* The same, but `source` gives paint to lay over each tile. */
bool scu_target_lay(ScuDocument *draft, const ScuTarget *target, const GArray *entries,
                    ScuTileMaker source, void *context, ScuProgress *progress, GError **error);

/* The same for paint that is at hand. */
bool scu_target_lay_map(ScuDocument *draft, const ScuTarget *target, const ScuTileMap *paint,
                        ScuProgress *progress, GError **error);

/* As scu_target_edit(), for a map of heights. Only the selection and the canvas hold it back. */
bool scu_target_edit_height(const ScuDocument *document, ScuTileMap **height, const GArray *entries,
                            ScuTileMaker editor, void *context, GError **error);

/* Takes away the height that the paint from `source` would cover. Laying paint does so itself. */
bool scu_target_level_height(ScuDocument *draft, const ScuTarget *target, const GArray *entries,
                             ScuTileMaker source, void *context, GError **error);

/* Lays a colour wherever paint may go. */
bool scu_target_fill(ScuDocument *draft, const ScuTarget *target, ScuColor color,
                     ScuProgress *progress, GError **error);
