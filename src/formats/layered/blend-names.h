/* What other programs call the blend modes, and where they may blend otherwise. */
#pragma once

#include <scumble/document.h>

typedef enum {
    SCU_NAMING_PSD,
    SCU_NAMING_OPENRASTER,
    SCU_NAMING_KRITA,
    SCU_NAMING_PROCREATE, /* a number, as text */
    SCU_NAMING_COUNT,
} ScuNaming;

/* Every mode has a name in the formats that we write. */
const char *scu_blend_to_foreign(ScuBlend blend, ScuNaming naming);
/* False, leaving `*blend` alone, if we have no such mode. */
bool scu_blend_from_foreign(const char *name, ScuNaming naming, ScuBlend *blend);
/* The same for the descriptors of Photoshop's effects and brushes, which have no pass-through. */
const char *scu_blend_to_descriptor(ScuBlend blend);
bool scu_blend_from_descriptor(const char *name, ScuBlend *blend);

/* Whether fill opacity is more than a second opacity in this mode. */
bool scu_blend_has_special_fill(ScuBlend blend);
/* Whether it is a pass-through group that would look different if it were isolated. */
bool scu_blends_through(const ScuLayer *layer);
