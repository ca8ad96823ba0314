/* Composes a large file's layers as they are decoded, when only its picture is wanted.
 *
 * A few layers at a time are decoded, blended into the picture so far and dropped, so that memory
 * follows the canvas and not the number of layers. The picture stays in float until the end, and so
 * is just what flattening the whole painting would give. */
#pragma once

#include "formats/layered/assembly.h"

bool scu_folding_pays(const ScuAssembly *assembly);
/* Leaves the layers without their pixels. */
bool scu_fold(ScuAssembly *assembly, const ScuDecoders *decoders, ScuTileMap **picture,
              ScuProgress *progress, GError **error);
