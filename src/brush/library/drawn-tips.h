/* Each draws one variant of a tip, by the sketch's own chance. */
#pragma once

#include "brush/library/sketch.h"

void scu_sketch_rake(ScuSketch *sketch);
void scu_sketch_strands(ScuSketch *sketch);
void scu_sketch_hatches(ScuSketch *sketch);
void scu_sketch_cross_hatches(ScuSketch *sketch);
void scu_sketch_fur(ScuSketch *sketch);
void scu_sketch_grass(ScuSketch *sketch);
void scu_sketch_leaf(ScuSketch *sketch);
void scu_sketch_foliage(ScuSketch *sketch);
void scu_sketch_needles(ScuSketch *sketch);
void scu_sketch_stars(ScuSketch *sketch);
