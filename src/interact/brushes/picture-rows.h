/* The brush editor's rows for the tip and the grain: their pictures, and others to choose. */
#pragma once

#include "interact/brushes/stock-pictures.h"
#include "interact/core/panel.h"

enum {
    SCU_BRUSH_PARTS = SCU_BRUSH_DUAL_TIP + 1,
    SCU_PICTURES_A_ROW = 7,
    SCU_MOST_PICTURE_ROWS = 1 + SCU_MOST_STOCK_PICTURES / SCU_PICTURES_A_ROW,
};

/* A member of the editor's struct. */
typedef struct {
    ScuPictureValue own[SCU_BRUSH_PARTS], stock;
    ScuControl both[3], headers[SCU_BRUSH_PARTS][4];
    ScuControl cells[SCU_MOST_PICTURE_ROWS][SCU_PICTURES_A_ROW + 1];
    char names[SCU_MOST_STOCK_PICTURES][32];
} ScuPictureRows;

/* A group of the tip and the grain. `offset` is the struct's in its panel. */
ScuControl scu_picture_rows_summary(ScuPictureRows *self, size_t offset);
/* Writes rows, and gives the place after them. */
ScuControl *scu_picture_rows_chooser(ScuPictureRows *self, size_t offset, ScuBrushPart part,
                                     ScuControl *row);

typedef struct {
    enum { SCU_NO_PICTURE, SCU_OWN_PICTURE, SCU_STOCK_PICTURE, SCU_CHOOSE_FILE, SCU_REMOVE } kind;
    ScuBrushPart part;
    int stock;
} ScuPictureControl;

/* What the control of that name stands for. */
ScuPictureControl scu_picture_control(const char *name);
/* Marked with N_(). */
const char *scu_brush_part_title(ScuBrushPart part);
