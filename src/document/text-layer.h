/* The description of a text layer. edit/text-layer.h draws it. */
#pragma once

#include "document/live-layer.h"
#include "text/description.h"

/* Borrowed. NULL unless it is a text layer that has been given a text. */
const ScuText *scu_layer_text(const ScuLayer *layer);
/* Makes it a text layer with a copy of that text. It draws nothing. */
bool scu_layer_set_text(ScuLayer *layer, const ScuText *text, GError **error);

/* A new list of the fonts that its text layers have and that are not installed. It is empty where
 * there is no typesetter to ask. */
json_object *scu_document_missing_fonts(const ScuDocument *document);
