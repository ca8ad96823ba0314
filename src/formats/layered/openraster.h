/* OpenRaster: a ZIP of PNG layers, listed from the top down in stack.xml.
 *
 * The format has no masks, clipping or fill opacity. We write what shows the same picture elsewhere
 * (a mask applied to its layer, a stack around a base and its clipped layers) and add attributes
 * from which we get the original back. */
#pragma once

#include "formats/format.h"

#define ORA_MEDIA_TYPE "image/openraster"

/* As JSON, and in place of all the standard attributes but the name. */
#define ORA_PROPERTIES "scumble:properties"
/* Its blending options, as JSON. */
#define ORA_BLENDING "scumble:blending"
/* The layer without its mask, in the same place as `src`; and the mask, with its own place. */
#define ORA_PAINT "scumble:paint"
#define ORA_MASK "scumble:mask"
#define ORA_MASK_X "scumble:mask-x"
#define ORA_MASK_Y "scumble:mask-y"
/* On the layer that stands for the background colour. */
#define ORA_BACKGROUND "scumble:background"
/* An element that is there for other programs only. We skip it, but not its children. */
#define ORA_HELPER "scumble:helper"

bool scu_openraster_write(const ScuExport *export, ScuOutput *output, GError **error);
