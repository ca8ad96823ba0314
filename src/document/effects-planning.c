/* Effects as steps of a plan.
 *
 * A layer's alpha, after its mask, is its shape. Outside the shape, the picture is the backdrop
 * with the outer effects. Inside, it is the backdrop with the layer's colours, at its fill and in
 * its mode, and then the inner effects. A soft edge mixes the two, and the layer's opacity fades
 * the whole. Each effect is blended in its own mode. */
#include "document/backdrop.h"
#include "document/layer-effects.h"
#include "document/light.h"
#include "document/planning.h"
#include "effects/drawing.h"
#include "effects/toning.h"
#include "tile/placement.h"

typedef struct {
    ScuPlan *plan;
    const ScuLayer *layer;
    const ScuEffects *effects;
    bool atop;
    ScuPlan *content;         /* the layer without its effects, and those clipped to it */
    const ScuTileMap *colors; /* its picture */
    const ScuTileMap *shape;  /* a picture with the same alpha, which may change less often */
    bool is_screened;         /* its picture is dots, and no longer has that alpha */
    double hidden;            /* as in ScuEffectPart */
    guint slots;              /* of the layer's cache, used so far */
} Planning;

static const ScuTileMap *add_derived(Planning *planning, const ScuTileMap *source,
                                     ScuDerivation derivation)
{
    return scu_plan_own_map(planning->plan, scu_derive(planning->layer->derived, planning->slots++,
                                                       source, derivation));
}

static void add_step(Planning *planning, ScuStepKind kind, ScuBlending how,
                     const ScuTileMap *pixels)
{
    scu_plan_add(planning->plan, (ScuStep){kind, how, pixels, .layer = planning->layer->id});
}

static ScuBlending pass_through(void)
{
    ScuBlending how = SCU_PLAIN_BLENDING;
    how.blend = SCU_BLEND_PASS_THROUGH;
    return how;
}

/* Ends a pass-through frame, of which only the part within a shape counts, or outside it. */
static void pop_through(Planning *planning, const ScuTileMap *shape, bool within)
{
    ScuBlending how = pass_through();
    how.mask_density = 1;
    how.mask_is_shape = true;
    how.mask_unpainted = !within;
    scu_plan_add(planning->plan,
                 (ScuStep){SCU_STEP_POP, how, .mask = shape, .layer = planning->layer->id});
}

/* The content */

static void release_plan(void *plan)
{
    scu_plan_free(plan);
}

static ScuPlan *plan_content(ScuPlanContext context, const ScuLayer *const *layers, int count,
                             bool passes_through)
{
    g_autoptr(ScuLayer) bare = scu_layer_copy(layers[0]);
    scu_layer_show_plainly(bare);
    bare->props.effects_enabled = false;
    bare->props.mask_enabled &= !bare->props.mask_hides_effects;
    if (passes_through)
        bare->props.blend = SCU_BLEND_PASS_THROUGH;
    g_autofree const ScuLayer **run = g_memdup2(layers, count * sizeof *layers);
    run[0] = bare;
    ScuPlan *plan = scu_plan_new((ScuColor){0});
    plan->context = context;
    scu_plan_add_layers(plan, run, count);
    for (int i = 0; i < count; i++)
        scu_plan_keep_layer(plan, layers[i]);
    return plan;
}

static bool is_plain_paint(const ScuLayer *layer)
{
    return layer->pixels && !layer->floating &&
           (!scu_layer_is_masked(layer) || layer->props.mask_hides_effects);
}

static void find_pictures(Planning *planning, bool has_clipped)
{
    const ScuLayer *layer = planning->layer;
    scu_plan_own(planning->plan, scu_plan_ref(planning->content), release_plan);
    planning->colors =
        is_plain_paint(layer) && !has_clipped
            ? scu_plan_lit_paint(planning->plan, layer)
            : scu_plan_own_map(planning->plan, scu_derive_picture(layer->derived, planning->slots++,
                                                                  planning->content));
    planning->shape = is_plain_paint(layer) ? layer->pixels : planning->colors;
}

/* The effects */

static bool has_side(const ScuEffect *effect, bool outside)
{
    switch (effect->kind) {
    case SCU_EFFECT_DROP_SHADOW:
    case SCU_EFFECT_OUTER_GLOW:
        return outside;
    case SCU_EFFECT_OUTLINE:
        return effect->size > 0 &&
               effect->position != (outside ? SCU_OUTLINE_INSIDE : SCU_OUTLINE_OUTSIDE);
    case SCU_EFFECT_BEVEL:
        return effect->style != (outside ? SCU_BEVEL_INNER : SCU_BEVEL_OUTER);
    default:
        return !outside;
    }
}

/* Those that show on one side of the edge, lowest first. Of one kind, the first listed is on top.
 */
static GPtrArray *effects_on(const Planning *planning, bool outside, ScuEffectKind first,
                             ScuEffectKind last)
{
    GPtrArray *found = g_ptr_array_new();
    for (ScuEffectKind kind = first; kind <= last; kind++) {
        for (int i = planning->effects->count; i-- > 0;) {
            const ScuEffect *effect = &planning->effects->effects[i];
            if (effect->kind == kind && effect->enabled && has_side(effect, outside))
                g_ptr_array_add(found, (void *)effect);
        }
    }
    return found;
}

/* The screen and the thumbnails may ask for a screentone in turn, one sharp and one flat, so each
 * way has its slot. */
static void replace_paint(Planning *planning)
{
    const ScuPlanContext *context = &planning->plan->context;
    g_autoptr(GPtrArray) effects =
        effects_on(planning, false, SCU_EFFECT_SCREENTONE, SCU_EFFECT_TINT);
    bool is_flat = false;
    for (guint i = 0; i < effects->len; i++) {
        const ScuEffect *effect = effects->pdata[i];
        if (effect->kind == SCU_EFFECT_SCREENTONE) {
            planning->is_screened = true;
            is_flat = scu_screentone_is_flat(effect, context);
        }
        planning->slots += is_flat;
        planning->colors =
            add_derived(planning, planning->colors, scu_toning_derivation(effect, context));
        planning->slots += !is_flat;
    }
}

static const ScuTileMap *add_part(Planning *planning, ScuEffectPart part)
{
    if (part.outside && part.effect->knocked_out)
        part.hidden = planning->hidden;
    /* Paint that cannot be read is reported when it is composed. */
    if (scu_effect_needs_bounds(part.effect))
        scu_paint_bounds(planning->shape, &part.bounds, NULL);
    return add_derived(planning, planning->shape, scu_effect_derivation(planning->effects, part));
}

/* In these modes Photoshop weakens an effect's colour rather than thinning it. */
static bool weakens_color(ScuBlend blend)
{
    return blend == SCU_BLEND_COLOR_BURN || blend == SCU_BLEND_LINEAR_BURN ||
           blend == SCU_BLEND_COLOR_DODGE || blend == SCU_BLEND_ADD;
}

static bool is_solid(const ScuEffect *effect)
{
    return effect->blend == SCU_BLEND_NORMAL && effect->opacity == 1 && effect->color.a == 1 &&
           !effect->fill && !effect->gradient;
}

/* Whether it is an outline that takes away what is under itself, where that makes a difference. */
static bool knocks_out(const ScuEffect *effect)
{
    return effect->kind == SCU_EFFECT_OUTLINE && !effect->overprint && !is_solid(effect);
}

/* The next that is drawn after one of a list, if both are outlines and it replaces that one. */
static const ScuEffect *outline_over(const GPtrArray *effects, guint index)
{
    const ScuEffect *effect = effects->pdata[index];
    return effect->kind == SCU_EFFECT_OUTLINE && index + 1 < effects->len &&
                   knocks_out(effects->pdata[index + 1])
               ? effects->pdata[index + 1]
               : NULL;
}

static void add_effects(Planning *planning, bool outside, ScuEffectKind first, ScuEffectKind last,
                        bool atop)
{
    g_autoptr(GPtrArray) effects = effects_on(planning, outside, first, last);
    for (guint i = 0; i < effects->len; i++) {
        const ScuEffect *effect = effects->pdata[i];
        const ScuEffect *over = outside ? outline_over(effects, i) : NULL;
        if (over)
            add_step(planning, SCU_STEP_PUSH, pass_through(), NULL);
        for (int shadows = effect->kind == SCU_EFFECT_BEVEL; shadows >= 0; shadows--) {
            ScuBlending how = SCU_PLAIN_BLENDING;
            how.blend = shadows ? effect->shadow_blend : effect->blend;
            how.opacity = (float)(shadows ? effect->shadow_opacity : effect->opacity);
            how.atop = atop;
            if (weakens_color(how.blend)) {
                how.alpha_is_fill = true;
                how.fill_opacity = how.opacity;
                how.opacity = 1;
            }
            add_step(planning, SCU_STEP_LAYER, how,
                     add_part(planning, (ScuEffectPart){effect, outside, shadows}));
        }
        if (over)
            pop_through(planning, add_part(planning, (ScuEffectPart){over, true, .as_mask = true}),
                        false);
    }
}

/* The inside outline that takes the paint away from under itself, where that makes a difference. */
static const ScuEffect *find_knockout(const Planning *planning)
{
    g_autoptr(GPtrArray) outlines =
        effects_on(planning, false, SCU_EFFECT_OUTLINE, SCU_EFFECT_OUTLINE);
    for (guint i = 0; i < outlines->len; i++) {
        const ScuEffect *outline = outlines->pdata[i];
        if (knocks_out(outline))
            return outline;
    }
    return NULL;
}

static double share_hidden(const Planning *planning, ScuBlending how)
{
    double shown =
        how.blend == SCU_BLEND_NORMAL && !planning->is_screened ? 1 - how.fill_opacity : 1;
    g_autoptr(GPtrArray) overlays =
        effects_on(planning, false, SCU_EFFECT_PATTERN_OVERLAY, SCU_EFFECT_COLOR_OVERLAY);
    for (guint i = 0; i < overlays->len && !planning->layer->props.effects_blend_as_group; i++) {
        const ScuEffect *overlay = overlays->pdata[i];
        if (overlay->blend == SCU_BLEND_NORMAL)
            shown *= 1 - overlay->opacity;
    }
    return 1 - shown;
}

/* Where the inside does not depend on the backdrop, its effects are simply clipped to the layer. */
static void add_inside_clipped(Planning *planning, ScuBlending how)
{
    add_step(planning, SCU_STEP_PUSH, how, NULL);
    add_step(planning, SCU_STEP_LAYER, SCU_PLAIN_BLENDING, planning->colors);
    add_effects(planning, false, 0, SCU_EFFECT_BEVEL, true);
    add_step(planning, SCU_STEP_POP, how, NULL);
}

/* Otherwise it is made as if the shape were everywhere, and then cut to the shape. */
static void add_inside_cut(Planning *planning, ScuBlending how)
{
    const ScuEffect *knockout = find_knockout(planning);
    ScuEffectKind first_apart = 0;
    /* Such a group has no colours of its own, nor has a screentone between its dots, so their
     * effects go over what they make. */
    bool passes_through = how.blend == SCU_BLEND_PASS_THROUGH;
    const GArray *content = planning->content->steps;
    if (passes_through)
        g_array_append_vals(planning->plan->steps, content->data, content->len);
    else if (planning->is_screened)
        add_step(planning, SCU_STEP_LAYER, how, planning->colors);
    add_step(planning, SCU_STEP_PUSH, pass_through(), NULL);
    if (knockout)
        add_step(planning, SCU_STEP_PUSH, pass_through(), NULL);
    if (!passes_through && !planning->is_screened) {
        add_step(planning, SCU_STEP_PUSH, how, NULL);
        add_step(planning, SCU_STEP_LAYER, SCU_PLAIN_BLENDING,
                 add_derived(planning, planning->colors, scu_opaque_colors_derivation()));
        if (planning->layer->props.effects_blend_as_group) {
            add_effects(planning, false, 0, SCU_EFFECT_INNER_GLOW, true);
            first_apart = SCU_EFFECT_INNER_SHADOW;
        }
        add_step(planning, SCU_STEP_POP, how, NULL);
    }
    add_effects(planning, false, first_apart, SCU_EFFECT_INNER_SHADOW, planning->atop);
    if (knockout)
        pop_through(planning, add_part(planning, (ScuEffectPart){knockout, .as_mask = true}),
                    false);
    add_effects(planning, false, SCU_EFFECT_OUTLINE, SCU_EFFECT_BEVEL, planning->atop);
    pop_through(planning, planning->shape, true);
}

static void add_inside(Planning *planning, ScuBlending how)
{
    g_autoptr(GPtrArray) inner = effects_on(planning, false, 0, SCU_EFFECT_BEVEL);
    bool hides_backdrop = how.blend == SCU_BLEND_NORMAL && how.fill_opacity == 1 && !how.ranges &&
                          !planning->is_screened && !find_knockout(planning);
    if (inner->len == 0 && how.blend != SCU_BLEND_PASS_THROUGH)
        add_step(planning, SCU_STEP_LAYER, how, planning->colors);
    else if (hides_backdrop)
        add_inside_clipped(planning, how);
    else
        add_inside_cut(planning, how);
}

void scu_plan_add_with_effects(ScuPlan *plan, const ScuLayer *const *layers, int count, bool atop)
{
    const ScuLayer *layer = layers[0];
    ScuBlending how = scu_layer_blending(layer);
    bool passes_through = how.blend == SCU_BLEND_PASS_THROUGH && count == 1 && !atop &&
                          !scu_effects_replace_paint(layer) && scu_blends_with_backdrop(layer);
    g_autoptr(ScuPlan) content = plan_content(plan->context, layers, count, passes_through);
    Planning planning = {plan, layer,   scu_layer_effects(layer),
                         atop, content, .slots = SCU_FIRST_EFFECT_SLOT};
    find_pictures(&planning, count > 1);
    replace_paint(&planning);

    ScuBlending whole = pass_through();
    whole.opacity = how.opacity;
    whole.mask_unpainted = how.mask_unpainted;
    whole.mask_density = layer->props.mask_hides_effects ? how.mask_density : 0;
    whole.kept_channels = how.kept_channels;
    how.opacity = 1;
    how.mask_density = 0;
    how.kept_channels = 0;
    how.atop = atop;
    if (how.blend == SCU_BLEND_PASS_THROUGH && !passes_through)
        how.blend = SCU_BLEND_NORMAL;
    planning.hidden = share_hidden(&planning, how);

    bool needs_frame = whole.opacity < 1 || whole.mask_density > 0 || whole.kept_channels;
    if (needs_frame)
        add_step(&planning, SCU_STEP_PUSH, whole, NULL);
    add_effects(&planning, true, 0, SCU_EFFECT_BEVEL, atop);
    add_inside(&planning, how);
    if (needs_frame)
        scu_plan_add(plan, scu_plan_masked_step(plan, SCU_STEP_POP, whole, layer));
    scu_derived_cache_trim(layer->derived, planning.slots);
}

const ScuTileMap *scu_plan_shape_of(ScuPlan *plan, const ScuLayer *layer, guint slot)
{
    if (is_plain_paint(layer))
        return layer->pixels;
    ScuPlanContext context = plan->context;
    context.is_shape = true;
    g_autoptr(ScuPlan) content = plan_content(context, &layer, 1, false);
    return scu_plan_own_map(plan, scu_derive_picture(layer->derived, slot, content));
}

void scu_plan_add_appearance(ScuPlan *plan, const ScuLayer *layer, bool masked)
{
    if (!scu_layer_shows_effects(layer)) {
        scu_plan_add_alone(plan, layer, masked);
        return;
    }
    g_autoptr(ScuLayer) plain = scu_layer_copy(layer);
    scu_layer_show_plainly(plain);
    plain->props.fill_opacity = layer->props.fill_opacity;
    plain->props.mask_enabled &= masked;
    /* Its pictures may differ from the canvas's, which they must not displace. */
    scu_derived_cache_unref(plain->derived);
    plain->derived = scu_derived_cache_new();
    scu_plan_add_with_effects(plan, (const ScuLayer *[]){plain}, 1, false);
}
