/* The lines of a layer, opened to be read or changed.
 *
 * They are stored in pages of up to 64, each an attachment that is parsed once. Changes wait in the
 * set until it is applied, which writes only their pages and draws only their tiles. Until then
 * every line keeps its index, and reads as it was. */
#pragma once

#include "document/document.h"
#include "lines/record.h"

enum { SCU_MAX_LINES = 1000000 };

typedef struct ScuLineSet ScuLineSet;

/* It does not need the layer afterwards. Thread-safe. */
ScuLineSet *scu_line_set_open(const ScuLayer *layer, GError **error);
void scu_line_set_free(ScuLineSet *set);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScuLineSet, scu_line_set_free)

/* The lowest is first. */
guint scu_line_set_count(const ScuLineSet *set);
const ScuLineRecord *scu_line_set_record(const ScuLineSet *set, guint index);
/* The index of the first line from `from` on whose bounds meet a rectangle, or else the count. */
guint scu_line_set_next_near(const ScuLineSet *set, guint from, ScuRect pixels);
/* A new line, to change. */
ScuLine *scu_line_set_line(const ScuLineSet *set, guint index);
/* Where its brushes are: see brushes.h. */
ScuExtras *scu_line_set_brushes(ScuLineSet *set);

/* These take their lines. The first in a line's place keeps its id, and NULL or none removes it. */
void scu_line_set_replace(ScuLineSet *set, guint index, ScuLine *taken);
void scu_line_set_split(ScuLineSet *set, guint index, GPtrArray *taken);
void scu_line_set_add(ScuLineSet *set, ScuLine *taken);

/* For a preview: changed lines are then drawn again only there. It borrows the rectangle, which may
 * be NULL. */
void scu_line_set_limit_to_view(ScuLineSet *set, const ScuRect *visible);

/* These two make the changes in a draft's own copy of the layer. The set is then only to be freed.
 * The first draws what they touch, or with `redraws_all` every line. */
bool scu_line_set_apply(ScuLineSet *set, const ScuDocument *draft, ScuLayer *layer,
                        bool redraws_all, ScuProgress *progress, GError **error);
bool scu_line_set_apply_undrawn(ScuLineSet *set, ScuLayer *layer, GError **error);
