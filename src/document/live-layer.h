/* Live layers: text, shapes and lines. Each keeps a description beside the tiles last drawn from
 * it.
 *
 * The description is the member that has the kind's name, and every attachment named "KIND/…". Any
 * of these may be absent. Undo and saving carry only those that a step changed, so a long
 * description is best kept in many attachments.
 *
 * Nothing here draws after an edit. Whoever edits the description draws the tiles that this touches
 * and calls scu_live_layer_mark_drawn(). All other code may treat the layer as paint: when a step
 * has changed its tiles with no such mark, committing that step drops the description. */
#pragma once

#include "base/projection.h"
#include "base/recolor.h"
#include "document/document.h"

struct ScuDrawnStroke;

/* Is given a closed shape, which is filled by the nonzero rule. */
typedef bool (*ScuOutlineFunc)(void *context, const ScuPoint *points, size_t count, ScuColor color,
                               GError **error);

/* What a kind supplies. Functions are given a layer that is the draft's own. */
typedef struct {
    /* Replaces all its tiles by those of its description. The canvas already has its new size. */
    bool (*draw)(ScuDocument *draft, ScuLayer *layer, ScuProgress *progress, GError **error);
    /* Has the description follow a change of the plane. It draws nothing. */
    bool (*transform)(ScuLayer *layer, const ScuMatrix *matrix, GError **error);
    /* Converts the description's colours to another profile. The tiles are converted for it. */
    bool (*recolor)(ScuLayer *layer, ScuRecolor recolor, const void *context, GError **error);

    /* The rest is optional. */

    /* Whether the description can follow a matrix; by default, any that is affine. If not, the
     * tiles are resampled and the layer becomes paint. */
    bool (*can_transform)(const ScuLayer *layer, const ScuMatrix *matrix);
    /* False if it would not look as it does, as when its font is missing. A transform then
     * resamples its tiles, and the description still follows. */
    bool (*can_draw)(const ScuLayer *layer);
    /* Drops what lies wholly outside a crop, before `draw`. Without it, a crop that cuts off any of
     * the layer's paint turns it into paint, so that words cropped away are gone. */
    bool (*trim)(ScuLayer *layer, ScuRect kept, GError **error);
    /* What `info` says of it, under the kind's name. */
    json_object *(*describe)(const ScuLayer *layer);
    /* Whether whole-pixel moves, flips and quarter turns carry its tiles and draw nothing. */
    bool (*keeps_exact_tiles)(const ScuLayer *layer);

    /* These three change the description in place of the paint, draw, and mark it drawn. */
    bool (*add_stroke)(ScuDocument *draft, ScuLayer *layer, const struct ScuDrawnStroke *stroke,
                       GError **error);
    /* Removes what is selected, or all. */
    bool (*clear)(ScuDocument *draft, ScuLayer *layer, ScuProgress *progress, GError **error);
    bool (*transform_selected)(ScuDocument *draft, ScuLayer *layer, const ScuTileMap *selection,
                               const ScuMatrix *matrix, ScuProgress *progress, GError **error);
    /* Gives what it shows as outlines, lowest first, for formats that hold those. */
    bool (*outline)(const ScuDocument *document, const ScuLayer *layer, ScuOutlineFunc function,
                    void *context, ScuProgress *progress, GError **error);
} ScuLiveKind;

/* NULL unless the layer is live. The table is supplied from above, by edit/live-kinds.c. */
const ScuLiveKind *scu_live_kind(const ScuLayer *layer);
/* Each is defined with its kind's code. The members are listed in member-kinds.c. */
extern const ScuLiveKind scu_text_kind, scu_shapes_kind;
extern const ScuLiveKind scu_lines_kind;
extern const ScuMemberKind scu_text_member, scu_shapes_member, scu_lines_member;

static inline bool scu_layer_is_live(const ScuLayer *layer)
{
    return layer->kind == SCU_LAYER_TEXT || layer->kind == SCU_LAYER_SHAPES ||
           layer->kind == SCU_LAYER_LINES;
}

/* Whether tools may change its own tiles: it is paint, or would become paint. */
static inline bool scu_layer_holds_paint(const ScuLayer *layer)
{
    return layer->kind == SCU_LAYER_PAINT || scu_layer_is_live(layer);
}

/* The draft's own copy of a layer, to edit its description. Fails if it is locked or is of another
 * kind. */
ScuLayer *scu_live_layer_edit(ScuDocument *draft, ScuLayerId id, ScuLayerKind kind, GError **error);
/* Records that its tiles, as they now are, show its description. */
void scu_live_layer_mark_drawn(ScuLayer *layer);
/* Draws all of it, and marks it so. */
bool scu_live_layer_draw(ScuDocument *draft, ScuLayer *layer, ScuProgress *progress,
                         GError **error);
bool scu_live_layer_can_transform(const ScuLayer *layer, const ScuMatrix *matrix);
/* Whether its tiles are to be carried through a matrix that the description follows, and not
 * drawn again. */
bool scu_live_layer_keeps_tiles(const ScuLayer *layer, const ScuMatrix *matrix);
bool scu_live_layer_owns(const ScuLayer *layer, const ScuAttachment *attachment);
/* Makes it a layer of plain paint, with the tiles that it has. */
void scu_live_layer_rasterize(ScuLayer *layer);

/* Whether a step from `before` changed its tiles without marking them drawn. */
bool scu_live_layer_is_painted_over(const ScuLayer *layer, const ScuLayer *before);
/* Fails with SCU_ERROR_LIVE_LAYER, saying what the layer would lose. */
bool scu_live_layer_refuse_paint(const ScuLayer *layer, GError **error);
