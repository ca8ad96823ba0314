/* The built-in tips and grains, as the editor offers them. */
#pragma once

#include "interact/core/control.h"

enum { SCU_MOST_STOCK_PICTURES = 24 };

/* Of a tip or a grain. NULL after the last. The first is for having none. */
const char *scu_stock_picture_title(ScuBrushPart part, int index);
/* A new brush with that picture, and the settings that it needs. With NULL, a plain one. */
ScuBrush *scu_brush_with_stock_picture(const ScuBrush *brush, ScuBrushPart part, int index);
