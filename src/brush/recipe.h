/* What a stroke's options come to: brushes made over for the tool, size and colour, and the finish
 * that their dabs will need. */
#pragma once

#include "brush/finish.h"

typedef struct {
    ScuBrush *brush;
    ScuBrush *dual; /* or NULL */
    float flow;     /* a factor for every dab */
    bool smudges;
    bool locks_dabs; /* alpha lock is up to the dabs, not to the finish */
    ScuFinish finish;
} ScuRecipe;

ScuRecipe scu_recipe_make(const ScuStrokeOptions *options, bool alpha_lock);
void scu_recipe_clear(ScuRecipe *recipe);
