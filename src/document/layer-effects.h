/* The effects of a layer or group, and the steps that draw them. */
#pragma once

#include "document/layer.h"
#include "effects/effects.h"

/* Of groups with effects, one within another. Each reads a further ring of the tiles within it. */
enum { SCU_MAX_EFFECT_DEPTH = 10 };

/* Its parsed form is ScuEffects. */
extern const ScuMemberKind scu_effects_member;

/* NULL if it has none, whether or not they show. */
const ScuEffects *scu_layer_effects(const ScuLayer *layer);
/* The same as a new list. */
json_object *scu_layer_effects_to_json(const ScuLayer *layer);
bool scu_layer_shows_effects(const ScuLayer *layer);
/* Whether a screentone or a tint shows. */
bool scu_effects_replace_paint(const ScuLayer *layer);
/* Whether any that shows has a mode that looks at what is under the layer. */
bool scu_effects_blend_with_backdrop(const ScuLayer *layer);

/* An empty list, or NULL, removes them. */
bool scu_layer_set_effects(ScuLayer *layer, json_object *list, GError **error);
/* As scu_effects_follow(), and for its mask's feather too. */
bool scu_layer_effects_follow(ScuLayer *layer, const ScuMatrix *matrix, GError **error);

/* Adds a layer that shows effects, and after it in `layers` any that are clipped to it. With
 * `atop` it is itself clipped. */
void scu_plan_add_with_effects(ScuPlan *plan, const ScuLayer *const *layers, int count, bool atop);
/* As scu_plan_add_alone(), with its effects. */
void scu_plan_add_appearance(ScuPlan *plan, const ScuLayer *layer, bool masked);
/* A picture with the alpha that its effects would follow. The plan owns it if need be. */
const ScuTileMap *scu_plan_shape_of(ScuPlan *plan, const ScuLayer *layer, guint slot);
