/* For files that have no live layers. */
#pragma once

#include "formats/format.h"

/* A copy of the export's document in which adjustment and fill layers are paint that gives the same
 * picture, as far as paint can. It notes each one. */
ScuDocument *scu_bake_described_layers(const ScuExport *export, GError **error);
/* The same for only the layers that show a screentone or a tint, which Photoshop lacks. */
ScuDocument *scu_bake_toned_layers(const ScuExport *export, GError **error);
