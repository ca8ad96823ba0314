/* The built-in brushes. Thread-safe. */
#pragma once

#include "brush/brush.h"

/* NULL after the last. */
const char *scu_default_brush_name(size_t index);
bool scu_default_brush_exists(const char *name);
/* A new reference to one that exists. Only it and its own pictures are made. */
ScuBrush *scu_default_brush(const char *name);

/* A colour that the medium of that name is known by, or else a dark one. */
ScuColor scu_default_brush_color(const char *name);
