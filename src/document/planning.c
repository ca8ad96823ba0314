#include "document/planning.h"

#include "document/adjustment-layer.h"
#include "document/animation.h"
#include "document/backdrop.h"
#include "document/blending-options.h"
#include "document/layer-effects.h"
#include "document/light.h"
#include "effects/drawing.h"
#include "effects/feather.h"

ScuBlending scu_layer_blending(const ScuLayer *layer)
{
    const ScuLayerProps *props = &layer->props;
    const ScuBlendingOptions *options = scu_layer_blending_options(layer);
    /* Blend If needs colours of the group's own. */
    bool is_isolated = props->blend == SCU_BLEND_PASS_THROUGH && options->has_ranges;
    bool changes_nothing = options->kept_channels == (1 << SCU_A) - 1;
    return (ScuBlending){
        .blend = is_isolated ? SCU_BLEND_NORMAL : props->blend,
        .opacity = changes_nothing ? 0 : (float)props->opacity,
        .fill_opacity = (float)props->fill_opacity,
        .mask_unpainted = (float)props->mask_unpainted,
        .mask_density = scu_layer_is_masked(layer) ? (float)props->mask_density : 0,
        .alpha_is_fill = options->alpha_is_fill && props->blend != SCU_BLEND_NORMAL,
        .in_linear_light = options->linear_light,
        .in_text_gamma = options->text_gamma && props->blend == SCU_BLEND_NORMAL,
        .kept_channels = (uint8_t)options->kept_channels,
        .ranges = options->has_ranges ? &options->ranges : NULL,
    };
}

void scu_layer_show_plainly(ScuLayer *layer)
{
    layer->props.visible = true;
    layer->props.draft = false;
    layer->props.blend = SCU_BLEND_NORMAL;
    layer->props.opacity = layer->props.fill_opacity = 1;
    scu_layer_set_blending_options(layer, &scu_default_blending_options, NULL);
}

static void release_layer(void *layer)
{
    scu_layer_unref(layer);
}

/* It keeps copies with no cache, as that would hold the plan in turn. */
void scu_plan_keep_layer(ScuPlan *plan, const ScuLayer *layer)
{
    ScuLayer *copy = scu_layer_copy_childless(layer);
    g_clear_pointer(&copy->derived, scu_derived_cache_unref);
    scu_plan_own(plan, copy, release_layer);
    for (int i = 0; i < scu_layer_child_count(layer); i++)
        scu_plan_keep_layer(plan, scu_layer_child(layer, i));
}

static const ScuTileMap *feathered_mask(ScuPlan *plan, const ScuLayer *layer)
{
    const ScuTileMap *mask = layer->mask;
    if (layer->floating_mask) {
        g_autoptr(ScuPlan) moving = scu_plan_new((ScuColor){0});
        scu_plan_add(moving, (ScuStep){SCU_STEP_LAYER, SCU_PLAIN_BLENDING, mask,
                                       .floating = layer->floating_mask});
        scu_plan_keep_layer(moving, layer);
        mask = scu_plan_own_map(plan,
                                scu_derive_picture(layer->derived, SCU_SLOT_FLOATING_MASK, moving));
    }
    ScuDerivation feather = scu_feather_derivation(
        layer->props.mask_feather, layer->props.mask_unpainted, plan->context.canvas);
    return scu_plan_own_map(plan, scu_derive(layer->derived, SCU_SLOT_FEATHER, mask, feather));
}

ScuStep scu_plan_masked_step(ScuPlan *plan, ScuStepKind kind, ScuBlending how,
                             const ScuLayer *layer)
{
    bool is_feathered = how.mask_density > 0 && layer->props.mask_feather > 0;
    return (ScuStep){kind, how, .mask = is_feathered ? feathered_mask(plan, layer) : layer->mask,
                     .layer = layer->id,
                     .floating_mask = is_feathered ? NULL : layer->floating_mask};
}

static bool shows(const ScuPlan *plan, const ScuLayer *layer)
{
    return layer->props.visible && !(layer->props.draft && plan->context.omits_drafts);
}

static ScuBlending only_mask(ScuBlending how)
{
    return (ScuBlending){.opacity = 1,
                         .fill_opacity = 1,
                         .mask_unpainted = how.mask_unpainted,
                         .mask_density = how.mask_density};
}

/* A group that takes part in clipping needs an alpha of its own, and so cannot pass through. */
static ScuBlending isolated(ScuBlending how)
{
    if (how.blend == SCU_BLEND_PASS_THROUGH)
        how.blend = SCU_BLEND_NORMAL;
    return how;
}

static void add_children(ScuPlan *plan, const ScuLayer *group, int first, int end)
{
    if (first < end)
        scu_plan_add_layers(plan, (const ScuLayer **)group->children->pdata + first, end - first);
}

void scu_plan_add_children(ScuPlan *plan, const ScuLayer *group)
{
    add_children(plan, group, 0, scu_layer_child_count(group));
}

static void add_adjustment(ScuPlan *plan, const ScuLayer *layer, ScuBlending how)
{
    const ScuAdjustment *adjustment = scu_layer_compiled_adjustment(layer);
    how.atop = true;
    if (!adjustment)
        return;
    ScuStep step = scu_plan_masked_step(plan, SCU_STEP_ADJUST, how, layer);
    step.adjustment = adjustment;
    scu_plan_add(plan, step);
}

static void add_layer(ScuPlan *plan, const ScuLayer *layer, ScuBlending how)
{
    if (layer->kind == SCU_LAYER_ADJUSTMENT) {
        add_adjustment(plan, layer, how);
        return;
    }
    if (!layer->children) {
        if (!layer->pixels && !layer->floating)
            return;
        ScuStep step = scu_plan_masked_step(plan, SCU_STEP_LAYER, isolated(how), layer);
        step.pixels = scu_plan_lit_paint(plan, layer);
        step.floating = layer->floating;
        scu_plan_add(plan, step);
        return;
    }
    bool needs_frame = how.blend != SCU_BLEND_PASS_THROUGH || how.opacity < 1 ||
                       how.fill_opacity < 1 || how.mask_density > 0 || how.kept_channels;
    if (needs_frame)
        scu_plan_add(plan, (ScuStep){SCU_STEP_PUSH, how, .layer = layer->id});
    scu_plan_add_children(plan, layer);
    if (needs_frame)
        scu_plan_add(plan, scu_plan_masked_step(plan, SCU_STEP_POP, how, layer));
}

static void add_clipped(ScuPlan *plan, const ScuLayer *const *layers, int count)
{
    for (int i = 0; i < count; i++) {
        ScuBlending how = isolated(scu_layer_blending(layers[i]));
        how.atop = true;
        if (shows(plan, layers[i]) && scu_layer_shows_effects(layers[i]))
            scu_plan_add_with_effects(plan, layers + i, 1, true);
        else if (shows(plan, layers[i]))
            add_layer(plan, layers[i], how);
    }
}

/* An adjustment has no paint to clip to, so its mask and opacity hold back the whole run. */
static void add_adjusted_clipping(ScuPlan *plan, const ScuLayer *const *layers, int count)
{
    const ScuLayer *base = layers[0];
    ScuBlending whole = scu_layer_blending(base);
    ScuBlending own = {whole.blend, .opacity = 1, .fill_opacity = 1};
    whole.blend = SCU_BLEND_PASS_THROUGH;
    own.ranges = g_steal_pointer(&whole.ranges);
    scu_plan_add(plan, (ScuStep){SCU_STEP_PUSH, whole, .layer = base->id});
    add_adjustment(plan, base, own);
    add_clipped(plan, layers + 1, count - 1);
    scu_plan_add(plan, scu_plan_masked_step(plan, SCU_STEP_POP, whole, base));
}

/* The base goes into a frame through its mask, the others keep that frame's alpha, and the frame is
 * blended as the base would have been. */
static void add_clipping(ScuPlan *plan, const ScuLayer *const *layers, int count)
{
    const ScuLayer *base = layers[0];
    ScuBlending whole = isolated(scu_layer_blending(base));
    scu_plan_add(plan, (ScuStep){SCU_STEP_PUSH, whole, .layer = base->id});
    add_layer(plan, base, only_mask(whole));
    add_clipped(plan, layers + 1, count - 1);
    whole.mask_density = 0;
    scu_plan_add(plan, (ScuStep){SCU_STEP_POP, whole, .layer = base->id});
}

/* A base, and any layers that are clipped to it and blend as one with it. */
static void add_run(ScuPlan *plan, const ScuLayer *const *layers, int count)
{
    if (scu_layer_shows_effects(layers[0]))
        scu_plan_add_with_effects(plan, layers, count, false);
    else if (count == 1)
        add_layer(plan, layers[0], scu_layer_blending(layers[0]));
    else if (layers[0]->kind == SCU_LAYER_ADJUSTMENT)
        add_adjusted_clipping(plan, layers, count);
    else
        add_clipping(plan, layers, count);
}

static ScuBlending passing_through(float opacity)
{
    return (ScuBlending){SCU_BLEND_PASS_THROUGH, .opacity = opacity, .fill_opacity = 1};
}

/* Ends a pass-through frame, which then counts only on a shape's paint, or only off it. */
static ScuStep pop_by_shape(const ScuTileMap *shape, const ScuLayer *layer, bool on_paint)
{
    ScuBlending how = passing_through(1);
    how.mask_is_shape = true;
    how.mask_unpainted = !on_paint;
    how.mask_density = 1;
    return (ScuStep){SCU_STEP_POP, how, .mask = shape, .layer = layer->id};
}

bool scu_clips_apart(const ScuLayer *const *layers, int count)
{
    const ScuLayer *base = layers[0];
    bool apart =
        !scu_layer_blending_options(base)->clips_as_group && base->kind != SCU_LAYER_ADJUSTMENT;
    /* Soft edges would count twice on a group, so it is left for those where a mode needs it. */
    if (apart && base->children)
        apart = base->props.blend == SCU_BLEND_PASS_THROUGH ? scu_blends_with_backdrop(base)
                                                            : base->props.blend != SCU_BLEND_NORMAL;
    /* A group among them would need more frames than there are. */
    for (int i = 1; apart && i < count; i++)
        apart = !layers[i]->children;
    return apart;
}

/* A base goes in with the layers that are clipped apart if it can, so that its soft edges count
 * once. */
static bool goes_before_clipped(const ScuLayer *base)
{
    return base->children || scu_layer_shows_effects(base) || base->floating;
}

static const ScuTileMap *opaque_colors(ScuPlan *plan, const ScuLayer *base)
{
    return scu_plan_own_map(plan, scu_derive(base->derived, SCU_SLOT_OPAQUE_COLORS,
                                             scu_plan_lit_paint(plan, base),
                                             scu_opaque_colors_derivation()));
}

static void add_each_by_itself(ScuPlan *plan, const ScuLayer *const *layers, int count)
{
    for (int i = 0; i < count; i++) {
        if (shows(plan, layers[i]))
            add_run(plan, layers + i, 1);
    }
}

/* Each goes into the backdrop in its own mode. The base lends the others only its shape, its mask
 * and its opacity. */
static void add_clipping_apart(ScuPlan *plan, const ScuLayer *const *layers, int count)
{
    const ScuLayer *base = layers[0];
    ScuBlending own = scu_layer_blending(base);
    ScuBlending whole = passing_through(own.opacity);
    /* A group's shape has its mask in it. */
    ScuBlending masked = base->children ? SCU_PLAIN_BLENDING : only_mask(own);
    masked.blend = SCU_BLEND_PASS_THROUGH;
    g_autoptr(ScuLayer) strong = scu_layer_copy(base);
    strong->props.opacity = 1;
    scu_plan_add(plan, (ScuStep){SCU_STEP_PUSH, whole, .layer = base->id});
    bool goes_first = goes_before_clipped(base);
    if (goes_first)
        add_run(plan, (const ScuLayer *[]){strong}, 1);
    scu_plan_add(plan, (ScuStep){SCU_STEP_PUSH, masked, .layer = base->id});
    scu_plan_add(plan, (ScuStep){SCU_STEP_PUSH, masked, .layer = base->id});
    if (!goes_first) {
        own.opacity = 1;
        own.mask_density = 0;
        scu_plan_add(plan,
                     (ScuStep){SCU_STEP_LAYER, own, opaque_colors(plan, base), .layer = base->id});
    }
    add_each_by_itself(plan, layers + 1, count - 1);
    ScuStep cut = pop_by_shape(
        base->children ? scu_plan_shape_of(plan, base, SCU_SLOT_SHAPE) : base->pixels, base, true);
    cut.floating_mask = base->floating;
    scu_plan_add(plan, cut);
    scu_plan_add(plan, scu_plan_masked_step(plan, SCU_STEP_POP, masked, base));
    scu_plan_add(plan, (ScuStep){SCU_STEP_POP, whole, .layer = base->id});
}

static int deepest_frame(const ScuPlan *plan)
{
    int deepest = 0;
    for (int i = 0, depth = 0; i < (int)plan->steps->len; i++) {
        ScuStepKind kind = g_array_index(plan->steps, ScuStep, i).kind;
        depth += (kind == SCU_STEP_PUSH) - (kind == SCU_STEP_POP);
        deepest = MAX(deepest, depth);
    }
    return deepest;
}

/* A step that draws nothing. */
static const ScuStep KNOCKOUT_STOP = {SCU_STEP_LAYER, .layer = SCU_ROOT_ID};

/* The step that a knockout reaches down to: `lowest`, unless its frame starts or a layer stops it
 * before that. It never lies within a frame that has ended. */
static guint find_floor(const ScuPlan *plan, guint lowest)
{
    guint floor = plan->steps->len;
    for (int depth = 0; floor > 0; floor--) {
        const ScuStep *step = &g_array_index(plan->steps, ScuStep, floor - 1);
        if (depth == 0 &&
            (floor <= lowest || step->kind == SCU_STEP_PUSH || step->layer == KNOCKOUT_STOP.layer))
            break;
        depth += (step->kind == SCU_STEP_POP) - (step->kind == SCU_STEP_PUSH);
    }
    return floor;
}

/* The layer's opacity fades between the backdrop and the hole with its paint in it. In the normal
 * mode the paint itself takes away a part of the backdrop, which leaves less for the hole. */
static double knockout_strength(const ScuLayerProps *props)
{
    double covered = props->blend == SCU_BLEND_NORMAL ? props->opacity * props->fill_opacity : 0;
    return covered < 1 ? (props->opacity - covered) / (1 - covered) : 0;
}

/* Takes back, within the layer's shape, all that the steps from its floor on have done. Each
 * knockout puts those steps a frame deeper, so there is a limit to how many take effect. */
static void add_knockout(ScuPlan *plan, const ScuLayer *layer, guint group_start)
{
    guint floor =
        find_floor(plan, scu_layer_blending_options(layer)->knockout_is_deep ? 0 : group_start);
    if (floor == plan->steps->len || deepest_frame(plan) + 1 >= SCU_MAX_FRAMES)
        return;
    ScuStep push = {SCU_STEP_PUSH, passing_through(1), .layer = layer->id};
    g_array_insert_val(plan->steps, floor, push);
    ScuStep cut = pop_by_shape(scu_plan_shape_of(plan, layer, SCU_SLOT_SHAPE), layer, false);
    cut.how.mask_density = (float)knockout_strength(&layer->props);
    scu_plan_add(plan, cut);
}

void scu_plan_add_layers(ScuPlan *plan, const ScuLayer *const *layers, int count)
{
    guint start = plan->steps->len;
    for (int base = 0, end; base < count; base = end) {
        bool clips = false;
        for (end = base + 1; end < count && layers[end]->props.clip; end++)
            clips |= shows(plan, layers[end]);
        if (!shows(plan, layers[base]))
            continue;
        /* A group's shape takes a second plan of it, and within that there must be no more. */
        bool has_shape = !(layers[base]->children && plan->context.is_shape);
        if (has_shape && scu_layer_blending_options(layers[base])->knockout)
            add_knockout(plan, layers[base], start);
        if (has_shape && clips && scu_clips_apart(layers + base, end - base))
            add_clipping_apart(plan, layers + base, end - base);
        else
            add_run(plan, layers + base, clips ? end - base : 1);
        if (scu_layer_blending_options(layers[base])->stops_knockouts)
            scu_plan_add(plan, KNOCKOUT_STOP);
    }
}

void scu_plan_add_layers_uncut(ScuPlan *plan, const ScuLayer *const *layers, int base, int count)
{
    bool goes_first = goes_before_clipped(layers[base]);
    g_autoptr(ScuLayer) whole = scu_layer_copy(layers[base]);
    whole->props.visible = true;
    whole->props.opacity = 1;
    if (!goes_first) {
        scu_layer_drop_mask(whole);
        scu_tile_map_replace(&whole->height, NULL);
        scu_tile_map_replace(&whole->pixels, scu_tile_map_ref(opaque_colors(plan, layers[base])));
    }
    g_autofree const ScuLayer **under = g_memdup2(layers, (base + 1) * sizeof *layers);
    under[base] = whole;
    scu_plan_add_layers(plan, under, base + 1);
    add_each_by_itself(plan, layers + base + 1, count - base - 1);
}

void scu_plan_add_alone(ScuPlan *plan, const ScuLayer *layer, bool masked)
{
    if (layer->kind != SCU_LAYER_ADJUSTMENT)
        add_layer(plan, layer, masked ? only_mask(scu_layer_blending(layer)) : SCU_PLAIN_BLENDING);
}

ScuPlan *scu_layer_plan(const ScuLayer *layer, bool masked)
{
    ScuPlan *plan = scu_plan_new((ScuColor){0});
    scu_plan_add_alone(plan, layer, masked);
    return plan;
}

ScuPlan *scu_mask_plan(const ScuLayer *layer)
{
    double grey = layer->props.mask_unpainted;
    ScuPlan *plan = scu_plan_new((ScuColor){grey, grey, grey, 1});
    scu_plan_add(plan,
                 (ScuStep){SCU_STEP_LAYER, SCU_PLAIN_BLENDING, layer->mask, .layer = layer->id});
    return plan;
}

static void add_frame(ScuPlan *plan, const ScuDocument *document, ScuLayerId frame)
{
    int base = scu_document_top_index(document, frame);
    add_children(plan, document->root, base, scu_clipping_end(document->root, base));
}

/* The farthest first, and the faintest. */
static void add_onion_skins(ScuPlan *plan, const ScuDocument *document, const GPtrArray *frames,
                            int shown)
{
    const ScuAnimation *animation = &document->canvas.animation;
    int count = animation->onion_count;
    for (int distance = count; distance > 0; distance--) {
        for (int index = shown - distance; index <= shown + distance; index += 2 * distance) {
            if (index < 0 || index >= (int)frames->len)
                continue;
            ScuLayerId frame = scu_layer_id(frames->pdata[index]);
            ScuColor tint = index < shown ? animation->onion_before : animation->onion_after;
            ScuBlending ghost = {
                .opacity = (float)(animation->onion_opacity * (count + 1 - distance) / count),
                .fill_opacity = 1,
                .tint = {(float)tint.r, (float)tint.g, (float)tint.b, (float)tint.a},
            };
            scu_plan_add(plan, (ScuStep){SCU_STEP_PUSH, ghost, .layer = frame});
            add_frame(plan, document, frame);
            scu_plan_add(plan, (ScuStep){SCU_STEP_POP, ghost, .layer = frame});
        }
    }
}

static void add_fixed_background(ScuPlan *plan, const ScuDocument *document)
{
    add_children(plan, document->root, 0, scu_animation_first_index(document));
}

static void add_fixed_foreground(ScuPlan *plan, const ScuDocument *document)
{
    add_children(plan, document->root, scu_animation_end_index(document),
                 scu_layer_child_count(document->root));
}

ScuPlan *scu_document_blank_plan(const ScuDocument *document)
{
    ScuPlan *plan = scu_plan_new((ScuColor){0});
    plan->context = (ScuPlanContext){.linear_light = document->canvas.linear_light,
                                     .canvas = scu_document_rect(document),
                                     .dpi = ldexp(document->canvas.dpi, -document->coarseness)};
    return plan;
}

static ScuPlan *start_plan(const ScuDocument *document, ScuPlanPurpose purpose, double zoom)
{
    ScuPlan *plan = scu_document_blank_plan(document);
    if (purpose != SCU_PLAN_PAINT_ONLY)
        plan->background = document->canvas.background;
    plan->context.omits_drafts = purpose == SCU_PLAN_PICTURE || purpose == SCU_PLAN_PAINT_ONLY;
    plan->context.zoom = ldexp(zoom, document->coarseness);
    return plan;
}

/* Gives the plan back. */
static ScuPlan *with_frame(ScuPlan *plan, const ScuDocument *document, ScuLayerId frame)
{
    add_fixed_background(plan, document);
    add_frame(plan, document, frame);
    add_fixed_foreground(plan, document);
    return plan;
}

ScuPlan *scu_document_frame_plan(const ScuDocument *document, ScuLayerId frame)
{
    return with_frame(start_plan(document, SCU_PLAN_PICTURE, 1), document, frame);
}

ScuPlan *scu_document_playing_plan(const ScuDocument *document, ScuLayerId frame, double zoom)
{
    return with_frame(start_plan(document, SCU_PLAN_WITH_DRAFTS, zoom), document, frame);
}

ScuPlan *scu_document_plan(const ScuDocument *document, ScuPlanPurpose purpose)
{
    return scu_document_zoomed_plan(document, purpose, 1);
}

ScuPlan *scu_document_zoomed_plan(const ScuDocument *document, ScuPlanPurpose purpose, double zoom)
{
    ScuPlan *plan = start_plan(document, purpose, zoom);
    if (!document->canvas.animation.enabled) {
        scu_plan_add_children(plan, document->root);
        return plan;
    }
    g_autoptr(GPtrArray) frames = scu_animation_frames(document);
    add_fixed_background(plan, document);
    if (frames->len > 0) {
        int shown = scu_animation_active_frame(document, frames);
        if (purpose == SCU_PLAN_SCREEN)
            add_onion_skins(plan, document, frames, shown);
        add_frame(plan, document, scu_layer_id(frames->pdata[shown]));
    }
    add_fixed_foreground(plan, document);
    return plan;
}
