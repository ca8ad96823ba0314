/* The layer tree as a flat list, topmost first, without the insides of folded groups. */
#pragma once

#include "interact/core/editor.h"

typedef struct {
    const ScuLayer *layer;
    ScuLayerId id;
    int depth;
} ScuLayerRow;

typedef struct ScuLayerRows ScuLayerRows;

ScuLayerRows *scu_layer_rows_new(ScuEditor *editor);
void scu_layer_rows_free(ScuLayerRows *rows);

/* The list is made when it is read, so it costs nothing while no one does. A row is borrowed until
 * the next dispatch or fold. */
int scu_layer_rows_count(ScuLayerRows *rows);
/* NULL past either end. */
const ScuLayerRow *scu_layer_rows_at(ScuLayerRows *rows, int index);
/* -1 if the layer has no row. */
int scu_layer_rows_find(ScuLayerRows *rows, ScuLayerId id);

bool scu_layer_rows_is_folded(ScuLayerRows *rows, ScuLayerId group);
void scu_layer_rows_toggle_fold(ScuLayerRows *rows, ScuLayerId group);
/* Unfolds the groups round the active layer, as happens whenever another becomes active. */
void scu_layer_rows_reveal_active(ScuLayerRows *rows);
