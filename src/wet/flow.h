/* Time for a painting's wet paint. It passes in ticks, and what comes of them depends on their
 * number alone: not on threads, on how they are grouped, or on a save between two. */
#pragma once

#include "document/painting.h"
#include "wet/wash.h"

/* Every wash of a document, from that state on. After a failure it can only be freed. */
typedef struct ScuFlow ScuFlow;

/* If that is the painting's document, it may be the flow that scu_flow_keep() was given. */
ScuFlow *scu_flow_begin(ScuPainting *painting, const ScuDocument *document, GError **error);
/* Takes the flow that has just given the painting its document, to save making the next. */
void scu_flow_keep(ScuPainting *painting, ScuFlow *taken);
void scu_flow_free(ScuFlow *flow);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScuFlow, scu_flow_free)

/* A paint layer's, borrowed. A dry one gets an empty wash. */
ScuWash *scu_flow_wash(ScuFlow *flow, ScuLayerId layer, GError **error);

/* It ends early once all is dry. */
bool scu_flow_advance(ScuFlow *flow, int64_t ticks, ScuProgress *progress, GError **error);
/* A draft of the present state. Only with SIZE_MAX for `most_tiles` is all of its paint up to
 * date: see scu_wash_draw(). */
ScuDocument *scu_flow_document(ScuFlow *flow, size_t most_tiles, GError **error);

/* Lets the paint flow, as part of the last undo step: see scu_painting_amend(). A dry painting
 * stays as it is. */
bool scu_painting_flow(ScuPainting *painting, int64_t ticks, ScuAmending how, ScuProgress *progress,
                       GError **error);
