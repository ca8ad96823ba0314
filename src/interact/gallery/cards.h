/* The rows and pictures of the gallery's items. A file is read only once its card is asked for, and
 * what is known of it stands for as long as it is unchanged. */
#pragma once

#include "interact/core/panel.h"
#include "interact/gallery/items.h"

/* A member of the gallery's panel. */
typedef struct {
    ScuPanel *panel;
    GHashTable *by_path;
    int revision; /* changes whenever any row may have */
} ScuCards;

void scu_cards_clear(ScuCards *self);
/* For a new list of ScuGalleryItem. The rest are only for those items. */
void scu_cards_follow(ScuCards *self, const GArray *items);
json_object *scu_cards_describe(ScuCards *self, const ScuGalleryItem *item);
bool scu_cards_is_damaged(ScuCards *self, const ScuGalleryItem *item);
ScuThumbnail scu_cards_thumbnail(ScuCards *self, json_object *name);
