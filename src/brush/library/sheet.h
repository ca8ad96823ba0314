/* A picture of many brushes at work, each with its name. */
#pragma once

#include "brush/brush.h"

enum { SCU_MAX_BRUSHES_ON_SHEET = 500 };

/* Writes a PNG of an array of ScuBrush. Each plays the array of ScuPenSample, which is fitted into
 * its cell, or with NULL draws a sampler: hatching, a swelling line, shading and a dot. */
bool scu_brush_sheet_write(const GPtrArray *brushes, const GArray *samples, int columns,
                           const char *path, ScuProgress *progress, GError **error);
