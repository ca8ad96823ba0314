/* Layers. One that is shared never changes; one that was just made or copied is its maker's to
 * write. */
#pragma once

#include "base/fields.h"
#include "document/extras.h"
#include "tile/map.h"

#include <scumble/document.h>

/* A layer's maps of tiles. Saving, undo and hashing loop over them and name none. The numbers are
 * those of the native file, so a new plane goes at the end. */
typedef enum {
    SCU_PLANE_PAINT,
    SCU_PLANE_MASK,
    SCU_PLANE_HEIGHT, /* of thick paint */
    /* Wet paint: see document/wetness.h. */
    SCU_PLANE_WASH,
    SCU_PLANE_GROUND,
    SCU_PLANE_WATER,
    SCU_PLANE_PIGMENT,
    SCU_PLANE_SEDIMENT,
    SCU_PLANE_COUNT,
} ScuLayerPlane;

typedef struct {
    const char *name;
    bool on_groups; /* whether a group may have it */
    bool is_wet;    /* it goes when the paint has dried, and the picture stays as it is */
    int coarseness; /* each of its pixels stands for a square of 2^coarseness of the paint's */
} ScuPlaneInfo;

extern const ScuPlaneInfo scu_planes[SCU_PLANE_COUNT];

struct ScuLayer {
    gatomicrefcount references;
    ScuLayerId id; /* 0 until it joins a document */
    ScuLayerKind kind;
    ScuLayerProps props; /* set through scu_layer_set_props() or _rename(), as it owns the name */
    union {
        ScuTileMap *planes[SCU_PLANE_COUNT];
        struct {
            ScuTileMap *pixels; /* coverage tiles, in a saved selection */
            ScuTileMap *mask;   /* paint tiles */
            ScuTileMap *height;
        };
    };
    ScuExtras extras;
    GPtrArray *children; /* of ScuLayer, lowest first; NULL unless it is a group */
    /* Only in the preview of a transform: what has been lifted from the pixels and the mask. */
    struct ScuFloating *floating, *floating_mask;
    uint64_t drawn_revision;         /* see scu_live_layer_mark_drawn() */
    struct ScuDerivedCache *derived; /* shared with its copies */
};

enum { SCU_MAX_MASK_FEATHER = 100 };

extern const ScuLayerProps scu_default_layer_props;
/* Every member of ScuLayerProps. The first, has_mask, is not for users to set. */
extern const ScuField scu_layer_fields[];
/* Indexed by ScuLayerKind, and ended by NULL. */
extern const char *const scu_layer_kind_names[];

/* A name is made valid UTF-8. */
ScuLayer *scu_layer_new(ScuLayerKind kind, const char *name);
/* With the same id, sharing its tiles and children. */
ScuLayer *scu_layer_copy(const ScuLayer *layer);
ScuLayer *scu_layer_copy_childless(const ScuLayer *layer);
/* Sharing its tiles, but with no ids, nor on its descendants. */
ScuLayer *scu_layer_duplicate(const ScuLayer *layer);
ScuLayer *scu_layer_ref(const ScuLayer *layer);
void scu_layer_unref(ScuLayer *layer);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScuLayer, scu_layer_unref)

void scu_layer_rename(ScuLayer *layer, const char *name);
void scu_layer_set_props(ScuLayer *layer, const ScuLayerProps *props);
/* Takes the child. At index -1 it goes on top. */
void scu_layer_insert_child(ScuLayer *group, int index, ScuLayer *taken);

/* Whether a layer of its kind may have tiles there. */
bool scu_layer_has_plane(const ScuLayer *layer, ScuLayerPlane plane);

/* Whether it has a mask and the mask is on. */
bool scu_layer_is_masked(const ScuLayer *layer);
void scu_layer_drop_mask(ScuLayer *layer);

/* The index of the child that child `index` is clipped to, or its own. */
int scu_clipping_base(const ScuLayer *group, int index);
/* The index after the last of the layers that are clipped to child `base`. */
int scu_clipping_end(const ScuLayer *group, int base);

/* Every descendant, borrowed, lowest first, each group before its children. */
GPtrArray *scu_layer_descendants(const ScuLayer *group);
