/* Making and changing documents.
 *
 * A draft is a document that nobody else holds yet. Its members may be assigned, and its layers are
 * reached for writing through scu_document_edit_layer(), which copies the path to them. After a
 * failure a draft is simply dropped, which is how a failed operation changes nothing. */
#pragma once

#include "document/layer.h"

enum { SCU_ROOT_ID = 1, SCU_SAVED_SELECTIONS_ID, SCU_FIRST_LAYER_ID };

struct ScuDocument {
    gatomicrefcount references;
    ScuCanvas canvas; /* owns the profile */
    ScuExtras extras; /* the canvas's */
    ScuLayer *root;
    ScuLayer *saved_selections;
    bool has_selection;    /* one that is empty lets nothing be painted */
    ScuTileMap *selection; /* coverage tiles */
    ScuLayerId active;
    bool mask_active;
    ScuLayerId next_id;
    /* 0, except in a coarse preview, where each pixel of the tiles stands for a square of
     * 2^coarseness of the painting's, and the canvas is that much smaller. */
    int coarseness;
};

extern const ScuCanvas scu_default_canvas;
/* Every member of ScuCanvas but the profile and the animation, and every member of that. */
extern const ScuField scu_canvas_fields[], scu_animation_fields[];

bool scu_canvas_check_size(int64_t width, int64_t height, GError **error);
/* Copies a canvas over another, minding the references to their profiles. */
void scu_canvas_assign(ScuCanvas *canvas, const ScuCanvas *from);

/* A draft with no layers and no background. Fill its root, then call scu_document_settle(). */
ScuDocument *scu_document_new(int64_t width, int64_t height, GError **error);
/* A draft that shares everything. */
ScuDocument *scu_document_copy(const ScuDocument *document);
/* Makes a draft whole: checks the limits, gives new layers their ids, and sees to it that there is
 * a layer and that one is active. */
bool scu_document_settle(ScuDocument *draft, GError **error);

void scu_document_set_canvas(ScuDocument *draft, const ScuCanvas *canvas);

static inline ScuRect scu_document_rect(const ScuDocument *document)
{
    return (ScuRect){0, 0, document->canvas.width, document->canvas.height};
}

typedef struct {
    ScuLayerId parent;
    int index;
} ScuPlace;

/* In these, the layer must exist. */
ScuPlace scu_document_place_of(const ScuDocument *document, ScuLayerId id);
/* The index of the top-level layer that it is, or is in. */
int scu_document_top_index(const ScuDocument *document, ScuLayerId id);
ScuLayer *scu_document_edit_layer(ScuDocument *draft, ScuLayerId id);
/* Gives the caller the layer. */
ScuLayer *scu_document_remove(ScuDocument *draft, ScuLayerId id);
/* Takes the layer, and gives its id. */
ScuLayerId scu_document_insert(ScuDocument *draft, ScuPlace place, ScuLayer *taken);
/* The same above the active layer and any clipped over it. The new one becomes active. */
ScuLayerId scu_document_add(ScuDocument *draft, ScuLayer *taken);

/* The active layer if it has that name, or else the highest that has. */
const ScuLayer *scu_document_find_named(const ScuDocument *document, const char *name,
                                        GError **error);
/* False if the layer or a group around it is locked. */
bool scu_document_check_unlocked(const ScuDocument *document, ScuLayerId id, GError **error);
/* The same, and if anything inside it is. */
bool scu_document_check_all_unlocked(const ScuDocument *document, ScuLayerId id, GError **error);

/* A new array of the ScuLayerId in `ids`, once each and lowest first, less any inside another. */
GArray *scu_document_outermost(const ScuDocument *document, const GArray *ids);
