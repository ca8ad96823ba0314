/* What the writers of layered files share: the pictures that go into one. */
#pragma once

#include "formats/format.h"

/* A picture that is only composed as it is written. It borrows the document's tiles. */
typedef struct {
    ScuRect rect; /* empty if there is nothing to write */
    ScuPlan *plan;
    ScuTileMap *own_tiles;
} ScuSheet;

void scu_sheet_clear(ScuSheet *sheet);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ScuSheet, scu_sheet_clear)

static inline ScuSheet scu_sheet_steal(ScuSheet *sheet)
{
    ScuSheet stolen = *sheet;
    *sheet = (ScuSheet){0};
    return stolen;
}

/* It borrows the sheet, and is composed on the CPU. */
ScuPicture scu_sheet_picture(const ScuSheet *sheet, const ScuExport *export);

/* These two are as large as the paint, less any that lies far beyond the canvas, which is noted. */
bool scu_sheet_of_paint(ScuSheet *sheet, const ScuExport *export, const ScuLayer *layer,
                        bool masked, GError **error);
/* Opaque gray: how much the mask lets through at full density. */
bool scu_sheet_of_mask(ScuSheet *sheet, const ScuExport *export, const ScuLayer *layer,
                       GError **error);

/* These three are as large as the canvas. */

/* White, with as much alpha as the layer's mask lets through. */
ScuSheet scu_sheet_of_stencil(const ScuExport *export, const ScuLayer *layer);
/* Other programs have no background colour, so it becomes the lowest layer. Empty if it is clear.
 */
ScuSheet scu_sheet_of_background(const ScuExport *export);
/* What the layers show together, as other programs will: of an animation, every frame at once. */
ScuSheet scu_sheet_of_merged(const ScuExport *export);

/* A base and the layers clipped to it, before the base's mode and opacity. It is cut to the canvas.
 */
ScuSheet scu_sheet_of_clipping(const ScuExport *export, const ScuLayer *group, int base, int count);

/* Whether a group's child is clipped and has something to be clipped to. */
bool scu_child_is_clipped(const ScuLayer *group, int index);

/* Notes what no other program's file keeps. */
void scu_note_unwritten(const ScuExport *export);
