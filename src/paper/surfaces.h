/* The built-in papers and the canvas, as they would be scanned at 300 dpi. */
#pragma once

#include "paper/height-map.h"
#include "paper/paper.h"

/* For any kind but an image. Only the order of its heights counts. */
ScuHeightMap *scu_surface_of_paper(ScuPaperKind kind);
