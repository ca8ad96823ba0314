/* From a native file to documents and steps. Tiles come as handles, and are read when pinned. */
#pragma once

#include "document/history.h"
#include "store/header.h"
#include "store/parts.h"

/* The present state, with the history left in the file. It also sets the file's edition. */
ScuTimeline *scu_file_read_timeline(ScuFile *file, ScuHeader *header, GError **error);
/* One whose steps are all in a file with that header. */
ScuTimeline *scu_timeline_new_in_file(const ScuDocument *document, const ScuHeader *header);
/* Gives that the settings and the unfinished edit of the file, as far as they can be read. */
void scu_file_read_settings(ScuFile *file, ScuTimeline *timeline);
/* A ScuStepLoader, whose context is a ScuFile. */
ScuChange *scu_file_read_step(void *file, int step, GError **error);
/* A new reference to a step of a timeline, from memory or else from its file, which may be NULL. */
ScuChange *scu_timeline_step(const ScuTimeline *timeline, ScuFile *file, int step, GError **error);

/* The file's time-lapse, as far as it holds for a timeline that may have gone another way since. If
 * that is not to its end, `shown` is -1. */
bool scu_file_read_film(ScuFile *file, const ScuTimeline *timeline, ScuFilm *film, GError **error);

/* Visits each block of the present state, and fails at the end if any of its rows is missing. */
bool scu_each_state_block(ScuRows *rows, uint64_t state_sum, ScuRowVisitor visit, void *context,
                          GError **error);

/* Visits each part of a step's row. */
typedef bool (*ScuPartVisitor)(void *context, ScuStepPart kind, const ScuRow *part, GError **error);
bool scu_step_each_part(const ScuRows *rows, const ScuRow *step, ScuPartVisitor visit,
                        void *context, GError **error);

/* Builds an excerpt from its parts, records first. */
typedef struct {
    ScuLoan loan;
    ScuExcerpt *excerpt;
    GHashTable *layers; /* borrowed from the excerpt, by id */
    GHashTable *tiles;  /* by their run, so that what is stored once is also held once */
} ScuExcerptBuilder;

ScuExcerptBuilder scu_excerpt_builder_start(ScuLoan borrowed);
void scu_excerpt_builder_clear(ScuExcerptBuilder *builder);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ScuExcerptBuilder, scu_excerpt_builder_clear)

/* These two are ScuRowVisitors. */
bool scu_excerpt_builder_add_record(void *builder, const ScuRow *row, GError **error);
bool scu_excerpt_builder_add_block(void *builder, const ScuRow *row, GError **error);
/* Takes the record's layer, whose id must be new. */
void scu_excerpt_builder_add_layer(ScuExcerptBuilder *builder, ScuLayerRecord taken);
