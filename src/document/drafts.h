/* Draft layers show on screen, but exports and fills ignore them. What is in a draft group, or is
 * clipped to a draft, is ignored with it. */
#pragma once

#include "document/document.h"

/* Whether it is ignored in any of those ways. The layer must exist. */
bool scu_layer_counts_as_draft(const ScuDocument *document, ScuLayerId id);
/* Whether any layer within a group is marked. */
bool scu_group_has_drafts(const ScuLayer *group);
/* Whether any of those is visible, so that the screen may differ from an export. */
bool scu_group_shows_drafts(const ScuLayer *group);
/* Removes all that count as drafts, and settles the document. */
bool scu_document_remove_drafts(ScuDocument *document, GError **error);
