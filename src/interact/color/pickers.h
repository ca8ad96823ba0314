/* Pickers: areas in which a place stands for part of a colour. Places run from 0 to 1, across and
 * down. */
#pragma once

#include "base/hsv.h"
#include "interact/core/editor.h"
#include "interact/core/thumbnail.h"

typedef struct ScuPicker ScuPicker;

/* "ring" and "hue" set the hue, "disc" and "square" the saturation and brightness, "wheel" the hue
 * and saturation, and "brightness" that. NULL for any other name. */
const ScuPicker *scu_picker_find(const char *name);

/* Beyond the edge, the nearest place counts. */
ScuHsv scu_picker_pick(const ScuPicker *picker, ScuHsv from, ScuPoint place);
/* By so many presses of the arrow keys. */
ScuHsv scu_picker_nudge(const ScuPicker *picker, ScuHsv from, int across, int down);

/* Its picture and markers: one for each companion, whose hue is so many turns away, and then the
 * colour's own. */
json_object *scu_picker_describe(const ScuPicker *picker, ScuEditor *editor, ScuHsv hsv,
                                 const double *turns, int count);
ScuThumbnail scu_picker_thumbnail(void *panel, json_object *picture);
