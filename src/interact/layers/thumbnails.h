/* Live pictures of a layer, its mask or the whole painting. */
#pragma once

#include "interact/core/panel.h"

/* A new name for one, which differs whenever the picture would. NULL is the whole painting. */
json_object *scu_layer_picture(ScuEditor *editor, const ScuLayer *layer, bool mask);
/* The `thumbnail` of any panel that describes such pictures. They are opaque. */
ScuThumbnail scu_layer_thumbnail(void *panel, json_object *picture);
