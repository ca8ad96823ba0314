/* A document is one state of a painting. It never changes, so any thread may read one that it
 * holds a reference to. What the getters return lives as long as the document. */
#pragma once

#include <scumble/blend.h>
#include <scumble/guides.h>

G_BEGIN_DECLS

typedef struct ScuDocument ScuDocument;
typedef struct ScuLayer ScuLayer;

/* Stays with a layer through every change, undo and save. Never 0. */
typedef uint32_t ScuLayerId;

typedef enum {
    SCU_LAYER_PAINT,
    SCU_LAYER_GROUP,
    SCU_LAYER_SAVED_SELECTION,
    SCU_LAYER_ADJUSTMENT,
    SCU_LAYER_FILL,
    SCU_LAYER_TEXT,
    SCU_LAYER_SHAPES,
    SCU_LAYER_LINES,
} ScuLayerKind;

typedef struct {
    const char *name;
    ScuBlend blend;
    double opacity;
    double fill_opacity;
    bool visible;
    bool clip; /* to the nearest unclipped sibling below */
    bool locked;
    bool alpha_lock;
    bool reference; /* fills and the wand may take their edges from it */
    int hold;       /* as a frame of an animation, how many more ticks it stays */

    bool has_mask;
    bool mask_enabled;
    bool mask_linked;      /* moves with the layer */
    double mask_unpainted; /* what the mask shows where it has no paint: 1 all, 0 nothing */
    double mask_density;   /* how much of its hiding takes effect */

    bool effects_enabled;
    bool mask_hides_effects;     /* rather than shaping them */
    bool effects_blend_as_group; /* overlays, satin and inner glows take its mode and fill */

    bool draft;          /* it shows on screen, but exports and fills ignore it */
    double mask_feather; /* the standard deviation of a blur of its mask, in pixels */
} ScuLayerProps;

typedef enum { SCU_PLAYBACK_LOOP, SCU_PLAYBACK_PING_PONG, SCU_PLAYBACK_ONCE } ScuPlayback;

/* When it is on, each top-level layer or group is a frame, and the active layer's is shown. */
typedef struct {
    bool enabled;
    double frame_rate;
    ScuPlayback playback;
    bool fixed_background; /* the lowest one is no frame, and shows under them all */
    bool fixed_foreground; /* the highest one likewise, over them */
    int onion_count;       /* frames ghosted on either side, on screen only */
    double onion_opacity;
    ScuColor onion_before, onion_after; /* tints; alpha is their strength */
} ScuAnimation;

typedef struct {
    int width, height;
    ScuColor background; /* alpha 0 for none */
    double dpi;
    GBytes *profile; /* an RGB ICC profile, or NULL for sRGB */
    ScuAnimation animation;
    ScuGuides guides;
    bool linear_light; /* layers blend as light does, and not by their encoded values */
} ScuCanvas;

SCU_API ScuDocument *scu_document_ref(const ScuDocument *document);
SCU_API void scu_document_unref(ScuDocument *document);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScuDocument, scu_document_unref)

SCU_API const ScuCanvas *scu_document_canvas(const ScuDocument *document);
/* The group that holds the top-level layers. */
SCU_API const ScuLayer *scu_document_root(const ScuDocument *document);
/* A group whose children are the saved selections. */
SCU_API const ScuLayer *scu_document_saved_selections(const ScuDocument *document);
/* NULL if there is no such layer. */
SCU_API const ScuLayer *scu_document_find(const ScuDocument *document, ScuLayerId id);
SCU_API ScuLayerId scu_document_active(const ScuDocument *document);
/* Whether paint goes to the active layer's mask rather than to the layer. */
SCU_API bool scu_document_mask_is_active(const ScuDocument *document);
SCU_API bool scu_document_has_selection(const ScuDocument *document);

SCU_API ScuLayerId scu_layer_id(const ScuLayer *layer);
SCU_API ScuLayerKind scu_layer_kind(const ScuLayer *layer);
SCU_API const ScuLayerProps *scu_layer_props(const ScuLayer *layer);
/* A new object with the "kind" and settings of an adjustment or fill layer, or else NULL. */
SCU_API json_object *scu_layer_adjustment(const ScuLayer *layer);
SCU_API int scu_layer_child_count(const ScuLayer *layer);
/* Child 0 is the lowest. */
SCU_API const ScuLayer *scu_layer_child(const ScuLayer *layer, int index);
/* Differs whenever the paint of the layer, its mask or its children does: a key for thumbnails. */
SCU_API uint64_t scu_layer_paint_revision(const ScuLayer *layer);

G_END_DECLS
