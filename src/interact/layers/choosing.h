/* What clicking and dragging the rows of the layer list do. */
#pragma once

#include "interact/layers/rows.h"

/* With SCU_HELD_CONTROL it adds a layer to those chosen or removes it, and with SCU_HELD_SHIFT it
 * takes the run of rows from the active one. */
void scu_choose_row(ScuEditor *editor, ScuLayerRows *rows, ScuLayerId id, bool mask, unsigned held);

typedef enum { SCU_DROP_ABOVE, SCU_DROP_ONTO, SCU_DROP_BELOW } ScuDropSide;

typedef struct {
    ScuLayerId dragged;
    ScuLayerId target; /* 0 if dropping it here would do nothing */
    ScuDropSide side;
} ScuRowDrop;

/* For a place that is counted in rows from the top of the list, so 2.5 is the third row's middle.
 */
ScuRowDrop scu_row_drop_at(ScuEditor *editor, ScuLayerRows *rows, ScuLayerId dragged, double place);
void scu_row_drop_finish(ScuEditor *editor, ScuLayerRows *rows, ScuRowDrop drop);
