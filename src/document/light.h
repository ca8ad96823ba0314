/* The light that falls on thick paint.
 *
 * It is the painting's, and each layer with height keeps a copy, so that a layer can be drawn by
 * itself. Level paint keeps its colour exactly: the light only shows slopes and their shadows. */
#pragma once

#include "compose/plan.h"
#include "document/document.h"

typedef struct {
    double angle;    /* where it comes from, in degrees anticlockwise from the right */
    double altitude; /* in degrees above the canvas */
    double depth;    /* a factor for heights */
    double gloss;    /* and one for highlights */
} ScuLight;

extern const ScuField scu_light_fields[];
/* Of the canvas, and of layers. Its parsed form is ScuLight. */
extern const ScuMemberKind scu_light_member;

/* These two are borrowed. */
const ScuLight *scu_document_light(const ScuDocument *document);
const ScuLight *scu_layer_light(const ScuLayer *layer);

void scu_document_set_light(ScuDocument *draft, const ScuLight *light);
void scu_layer_set_light(ScuLayer *layer, const ScuLight *light);

/* The layer's paint as the light shows it, for as long as the plan lives. Without height, that is
 * its own map. */
const ScuTileMap *scu_plan_lit_paint(ScuPlan *plan, const ScuLayer *layer);
/* For previews that move or shrink the paint: makes it as it is lit, and drops its height. */
void scu_document_bake_light(ScuDocument *draft);
