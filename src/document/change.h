/* An undo step is data: the parts in which two documents differ, as each of them has them. */
#pragma once

#include "document/document.h"

typedef struct {
    ScuLayer *layer; /* with no children, and only the tiles and attachments that differ */
    ScuLayerId parent;
    ScuLayerId below; /* the sibling under it, or 0 */
} ScuLayerRecord;

bool scu_layer_records_equal(const ScuLayerRecord *a, const ScuLayerRecord *b);

typedef struct {
    ScuCanvas canvas; /* owns the profile */
    ScuExtras extras; /* every member, and the attachments that differ */
    bool has_selection;
    ScuTileMap *selection; /* those tiles that differ */
    ScuLayerId active;
    bool mask_active;
    GArray *records; /* ScuLayerRecord of each layer that differs, or that the other side lacks */
} ScuExcerpt;

/* With no records. Its array owns the layers that are added to it. */
ScuExcerpt *scu_excerpt_new(void);
/* What `document` has that `other` does not share, but see omitted-glaze.h. With NULL for `other`,
 * all of it. */
ScuExcerpt *scu_excerpt_take(const ScuDocument *document, const ScuDocument *other);
void scu_excerpt_free(ScuExcerpt *excerpt);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScuExcerpt, scu_excerpt_free)

/* A draft from an excerpt of all of a document. It may come from a file, so the tree is checked. */
ScuDocument *scu_excerpt_build(const ScuExcerpt *whole, GError **error);

/* Never changes once it is shared. */
typedef struct {
    char *label; /* the command that made it, such as "stroke" */
    ScuExcerpt *before, *after;
    bool is_not_filmed; /* the time-lapse was off */
} ScuChange;

/* From a document to a draft, which first loses the attachments and the water that its new paint
 * outdates. */
ScuChange *scu_change_between(const char *label, const ScuDocument *document, ScuDocument *draft);
/* Takes the excerpts. */
ScuChange *scu_change_new(const char *label, ScuExcerpt *before, ScuExcerpt *after);
ScuChange *scu_change_ref(ScuChange *change);
void scu_change_unref(ScuChange *change);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScuChange, scu_change_unref)

/* A new reference to the document that the change leads to from this one, or back to. */
ScuDocument *scu_change_apply(const ScuChange *change, const ScuDocument *document, bool back,
                              GError **error);

/* A change like the one that led to `document`, but that leads on to `later`. */
ScuChange *scu_change_extend(const ScuChange *change, const ScuDocument *document,
                             const ScuDocument *later, GError **error);

/* Applies many changes in a row. The tree is taken apart and put together only once, so each
 * step costs what it changed. */
typedef struct {
    ScuDocument *draft;
    GHashTable *index; /* of its layers, which are not in its tree meanwhile */
} ScuReplay;

ScuReplay scu_replay_begin(const ScuDocument *document);
bool scu_replay_step(ScuReplay *replay, const ScuChange *change, bool back, GError **error);
ScuDocument *scu_replay_end(ScuReplay *replay, GError **error);
void scu_replay_clear(ScuReplay *replay);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ScuReplay, scu_replay_clear)

/* The ScuLayerId of each live layer that the step from a document to a draft turns into paint. */
GArray *scu_change_list_painted_over(const ScuDocument *document, const ScuDocument *draft);
