/* The layer tree as a flat GListModel of StudioLayerItem, topmost first, without the insides of
 * folded groups. It follows the document, and changes only the stretch of rows that differs. */
#pragma once

#include "core/studio.h"

G_DECLARE_FINAL_TYPE(StudioLayerItem, studio_layer_item, STUDIO, LAYER_ITEM, GObject)

struct _StudioLayerItem {
    GObject parent;
    ScuLayerId id;
    int depth;
};

/* It also emits "refreshed" after each change to the document, the choice or the folding. */
G_DECLARE_FINAL_TYPE(StudioLayerList, studio_layer_list, STUDIO, LAYER_LIST, GObject)

StudioLayerList *studio_layer_list_new(Studio *studio);
/* Borrowed until the next "refreshed"; NULL if it has no row. */
const ScuLayer *studio_layer_list_layer(StudioLayerList *self, ScuLayerId id);
/* -1 if it has no row. */
int studio_layer_list_position(StudioLayerList *self, ScuLayerId id);

bool studio_layer_list_is_folded(StudioLayerList *self, ScuLayerId group);
void studio_layer_list_toggle_fold(StudioLayerList *self, ScuLayerId group);

/* Whether a plain click adds to the choice, for a pen with no keyboard beside it. */
void studio_layer_list_choose_several(StudioLayerList *self, bool several);
/* Acts on a click: with Ctrl it adds or removes, and with Shift it takes a run of rows. */
void studio_layer_list_click(StudioLayerList *self, ScuLayerId id, bool mask, GdkModifierType keys);
