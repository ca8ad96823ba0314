/* The tips and grains of the built-in brushes. Each is computed when it is first asked for, and is
 * the same every time. Thread-safe. */
#pragma once

#include "brush/brush.h"

typedef enum {
    SCU_TIP_ROUND, /* no picture */
    SCU_TIP_MIST,
    SCU_TIP_CHISEL,
    SCU_TIP_CHUNK,
    SCU_TIP_BLOT,
    SCU_TIP_BRISTLES,
    SCU_TIP_DRY_BRISTLES, /* from a few hairs to most of them, to be chosen by pressure */
    SCU_TIP_LOADED,       /* with the relief of thick paint */
    SCU_TIP_SPRAY,
    SCU_TIP_DROPS,
    SCU_TIP_SPONGE,
    SCU_TIP_RAGGED,
    SCU_TIP_CRUMBS,
    SCU_TIP_STICK,
    SCU_TIP_CLOUD,
    SCU_TIP_RAKE,
    SCU_TIP_STRANDS,
    SCU_TIP_HATCHES,
    SCU_TIP_CROSS_HATCHES, /* the variants lean each way in turn */
    SCU_TIP_FUR,
    SCU_TIP_GRASS,
    SCU_TIP_LEAF,
    SCU_TIP_FOLIAGE,
    SCU_TIP_NEEDLES,
    SCU_TIP_STARS,
    SCU_TIP_KINDS,
} ScuTipKind;

/* Every grain's values are evenly spread, so a level that is 30% down leaves 30% of it above. */
typedef enum {
    SCU_GRAIN_NONE,
    SCU_GRAIN_GRIT,
    SCU_GRAIN_MOTTLE,
    SCU_GRAIN_DOTS, /* these two are one period of a pattern */
    SCU_GRAIN_LINES,
    SCU_GRAIN_KINDS,
} ScuGrainKind;

/* Adds all of that kind's variants. A stroke runs along their x axis. */
void scu_add_generated_tips(ScuBrush *brush, ScuTipKind kind);
/* A new reference, or NULL for none. */
ScuBrushImage *scu_generated_grain(ScuGrainKind kind);
