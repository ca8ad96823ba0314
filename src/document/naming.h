/* A layer that is named after the words painted on it. Erasing the words leaves them in the name,
 * so the layer remembers how much paint they were, and a copy for others can tell. */
#pragma once

#include "document/layer.h"

extern const ScuMemberKind scu_words_member;

/* Records that the layer's name repeats what its paint now says. */
bool scu_layer_mark_named_after_words(ScuLayer *layer, GError **error);
/* Gives it a name that does not come from its paint. */
void scu_layer_rename_freely(ScuLayer *layer, const char *name);
/* Gives it another layer's name, with what is known of where that came from. */
void scu_layer_take_name(ScuLayer *layer, const ScuLayer *from);

/* Whether its name came from words that may no longer be there to read. Moving, flipping and
 * recolouring them do not count. */
bool scu_layer_name_is_outdated(const ScuLayer *layer, bool *outdated, GError **error);
