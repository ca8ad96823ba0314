/* What a PSD file holds and we cannot edit goes back into an export as it came, while it is true.
 *
 * It is kept in attachments, each a list of tagged blocks, which follow their layer and are saved
 * with it. So what belongs to a layer goes when the layer does, and what describes its paint goes
 * with the first change to that paint or to the canvas's geometry. Nothing that may repeat a
 * layer's contents is kept for the whole file, except for as long as every layer is untouched. */
#pragma once

#include "document/sources.h"
#include "formats/layered/psd-patterns.h"

/* Besides those of document/sources.h, a layer has these. */
#define PSD_KEPT_CONTENTS "psd-contents" /* text, a shape, a smart object, and unknown blocks */
#define PSD_KEPT_LABELS "psd-labels"     /* what says nothing of its paint, such as its id */
#define PSD_KEPT_SHARED "psd-shared "    /* and an id: a pattern, file or cache that it names */
/* The canvas's. */
#define PSD_KEPT_SETTINGS "psd-settings" /* resources: layer comps and the light */
#define PSD_KEPT_GEOMETRY "psd-geometry" /* resources: paths and guides */

/* Blocks of our own among those, for the parts of a record that are none. */
#define PSD_KEPT_FLAGS "#flg"
#define PSD_KEPT_RANGES "#rng"
#define PSD_KEPT_FORM "#for" /* what scu_psd_mask_form() gave, or whether effects were on */
#define PSD_KEPT_MASK "#msk"
#define PSD_KEPT_MASK_CHANNEL "#ch2"
#define PSD_KEPT_PAINTED_CHANNEL "#ch3"
#define PSD_KEPT_LARGE "#psb" /* whether those two are from a large file */
#define PSD_KEPT_RESOURCE "#res"
#define PSD_KEPT_TEXTS "#txt" /* the sum of scu_psd_sign_text() over the file's layers */

/* A member, which outlasts the attachments: "text", say. */
#define PSD_KEPT_KIND "photoshop_kind"

/* Reading. Both do nothing where only the picture is wanted, or the file is not plain RGB. */

typedef struct PsdKeeper PsdKeeper;

PsdKeeper *scu_psd_keeper_new(const PsdReading *reading);
void scu_psd_keeper_free(PsdKeeper *keeper);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PsdKeeper, scu_psd_keeper_free)

/* For a layer that has its properties, mask and effects. */
void scu_psd_keep_layer(PsdKeeper *keeper, const PsdRecord *record, ScuLayer *layer);
/* After the last of those. */
void scu_psd_keep_file(PsdKeeper *keeper);

/* All but its pixels that a mask's record and channels depend on, as new text. */
char *scu_psd_mask_form(const ScuLayerProps *props, int depth);

/* Of a "TySh" block; 0 if there is none. */
uint32_t scu_psd_sign_text(ScuReader block);

/* Writing */

/* What goes back into one record. */
typedef struct {
    GBytes *contents, *labels, *blending, *effects, *mask; /* lists of blocks, or NULL */
    GByteArray *mask_path; /* where `mask` is no longer true, a "vmsk" block that is; or NULL */
    uint32_t new_id;       /* unless it is 0, in place of one that an earlier layer has */
} PsdKeptLayer;

void scu_psd_kept_layer_clear(PsdKeptLayer *kept);

/* What goes back into the file as a whole, gathered from its layers. */
typedef struct PsdKeptFile PsdKeptFile;

PsdKeptFile *scu_psd_kept_file_new(const ScuExport *export, PsdPatterns *patterns, GError **error);
void scu_psd_kept_file_free(PsdKeptFile *file);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PsdKeptFile, scu_psd_kept_file_free)

/* Notes it if the layer has been turned into pixels. */
bool scu_psd_recall_layer(PsdKeptFile *file, const ScuLayer *layer, PsdKeptLayer *kept,
                          GError **error);

/* Appends a text layer's block, unless its original goes back. False if it can only be pixels. */
bool scu_psd_put_live_text(GByteArray *to, PsdKeptFile *file, const ScuLayer *layer,
                           const PsdKeptLayer *kept);

/* The first block with one of the keys, in a list that may be NULL. */
ScuReader scu_psd_kept_block(GBytes *list, const char *keys);

/* A channel of the mask, as a file of that size has it, or NULL if it has none. */
GByteArray *scu_psd_kept_channel(const PsdKeptLayer *kept, int id, bool large);

/* Appends a layer's blocks, but for keys that the record has since `start`. */
void scu_psd_put_kept_layer(GByteArray *to, size_t start, const PsdKeptLayer *kept, bool large);
void scu_psd_put_kept_resources(GByteArray *to, const PsdKeptFile *file);
void scu_psd_put_kept_blocks(GByteArray *to, const PsdKeptFile *file, bool large);
