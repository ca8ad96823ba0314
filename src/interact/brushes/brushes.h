/* The brush library's panel, the editor of the brush in hand, and the painting's paper. */
#pragma once

#include "interact/core/actions.h"

extern const ScuAction scu_brush_actions[], scu_wet_actions[];
extern const ScuPanelClass scu_library_panel, scu_brush_editor, scu_paper_panel, scu_wet_panel;

/* Takes the brush, or else finds the one of that name, for a sample stroke in light grey. */
ScuThumbnail scu_brush_thumbnail(ScuBrush *brush, const char *name);
/* Takes the brush, for a picture of its tip or grain. With NULL, it is that stock picture. */
ScuThumbnail scu_brush_part_thumbnail(ScuBrush *brush, ScuBrushPart part, int stock);
ScuThumbnail scu_paper_thumbnail(const ScuDocument *document);
