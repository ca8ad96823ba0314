/* The brush library's panel, and the editor of the brush in hand. */
#pragma once

#include "interact/core/actions.h"

extern const ScuAction scu_brush_actions[];
extern const ScuPanelClass scu_library_panel, scu_brush_editor;

/* Takes the brush, or else finds the one of that name, for a sample stroke in light grey. */
ScuThumbnail scu_brush_thumbnail(ScuBrush *brush, const char *name);
