/* A layered file's own merged picture shows what its writer made of the layers. Where ours differs,
 * that program mixes in linear light, say, or clips in another way. */
#pragma once

#include "formats/format.h"

/* Whether the two differ visibly. A blank picture is a writer's placeholder, and never does. */
bool scu_stored_picture_differs(const ScuDocument *document, ScuTileMap *stored, bool *differs,
                                ScuProgress *progress, GError **error);
