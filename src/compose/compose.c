#include "compose/compose.h"

#include "compose/floating.h"
#include "compose/passes.h"
#include "tile/convert.h"

/* Passes run in batches, so that a stack of any depth pins a bounded amount of memory. */
enum { BATCH = 32 };

/* What a thread keeps from one tile to the next. */
typedef struct Scratch {
    GArray *ops;
    ScuFloatPixels *frames[SCU_MAX_FRAMES];
    struct Scratch *nested; /* for a tile that is composed while this is in use */
} Scratch;

static void scratch_free(void *data)
{
    Scratch *scratch = data;
    g_array_unref(scratch->ops);
    for (int i = 0; i < SCU_MAX_FRAMES; i++)
        g_aligned_free(scratch->frames[i]);
    g_clear_pointer(&scratch->nested, scratch_free);
    g_free(scratch);
}

static GPrivate scratch_key = G_PRIVATE_INIT(scratch_free);

static Scratch *own_scratch(void)
{
    Scratch *scratch = g_private_get(&scratch_key);
    if (!scratch) {
        scratch = g_new0(Scratch, 1);
        scratch->ops = g_array_new(false, false, sizeof(ScuOp));
        g_private_set(&scratch_key, scratch);
    }
    return scratch;
}

static ScuFloatPixels *scratch_frame(int depth)
{
    ScuFloatPixels **frame = &own_scratch()->frames[depth];
    if (!*frame)
        *frame = g_aligned_alloc(1, sizeof **frame, alignof(ScuFloatPixels));
    return *frame;
}

typedef struct {
    ScuTilePos pos;
    ScuStrips strips;
    ScuFloatPixels *picture; /* the frame at depth 0 */
    int depth;
    bool opaque[SCU_MAX_FRAMES];
    bool decoded[SCU_MAX_FRAMES]; /* it holds linear light */
    ScuPass passes[BATCH];
    int pass_count;
    ScuTile *pinned[2 * BATCH];
    int pin_count;
    ScuTile *drawn[2 * BATCH]; /* floating pictures, each over its tile */
    int drawn_count;
} Machine;

static ScuFloatPixels *top_frame(const Machine *machine)
{
    return machine->depth == 0 ? machine->picture : scratch_frame(machine->depth);
}

static void run_batch(Machine *machine)
{
    SCU_KERNELS(scu_pass_kernels)
        ->run(machine->passes, machine->pass_count, machine->pos, machine->strips);
    machine->pass_count = 0;
    while (machine->pin_count > 0)
        scu_tile_unpin(machine->pinned[--machine->pin_count]);
    while (machine->drawn_count > 0)
        scu_tile_unref(machine->drawn[--machine->drawn_count]);
}

static void queue(Machine *machine, ScuPass pass)
{
    pass.frame = top_frame(machine);
    pass.opaque = machine->opaque[machine->depth];
    machine->passes[machine->pass_count++] = pass;
    if (machine->pass_count == BATCH)
        run_batch(machine);
}

/* A frame is converted only when it has to be, so a stack in linear light converts it once. */
static void queue_conversion(Machine *machine, bool to_linear_light)
{
    if (machine->decoded[machine->depth] != to_linear_light)
        queue(machine, (ScuPass){to_linear_light ? SCU_PASS_DECODE : SCU_PASS_ENCODE});
    machine->decoded[machine->depth] = to_linear_light;
}

static void queue_fill(Machine *machine, ScuColor color)
{
    machine->decoded[machine->depth] = false;
    machine->opaque[machine->depth] = color.a == 1;
    queue(machine,
          (ScuPass){SCU_PASS_FILL, .color = {(float)(color.r * color.a), (float)(color.g * color.a),
                                             (float)(color.b * color.a), (float)color.a}});
}

static void queue_push(Machine *machine, const ScuOp *op)
{
    const ScuFloatPixels *below = top_frame(machine);
    machine->depth++;
    if (op->step->how.blend == SCU_BLEND_PASS_THROUGH) {
        machine->opaque[machine->depth] = machine->opaque[machine->depth - 1];
        machine->decoded[machine->depth] = machine->decoded[machine->depth - 1];
        queue(machine, (ScuPass){SCU_PASS_COPY, .floats = below});
    } else {
        queue_fill(machine, (ScuColor){0});
    }
}

static bool pin(Machine *machine, ScuTile *tile, const ScuPixels **pixels, GError **error)
{
    *pixels = scu_tile_pin(tile, error);
    if (*pixels)
        machine->pinned[machine->pin_count++] = tile;
    return *pixels;
}

static bool draw_floating(Machine *machine, const ScuFloating *floating, ScuTile **tile,
                          GError **error)
{
    if (!floating)
        return true;
    if (!scu_floating_lay(floating, *tile, machine->pos, tile, error))
        return false;
    machine->drawn[machine->drawn_count++] = *tile;
    return true;
}

static bool queue_blend(Machine *machine, const ScuOp *op, GError **error)
{
    const ScuBlending *how = &op->step->how;
    ScuPass pass = {how->blend == SCU_BLEND_PASS_THROUGH ? SCU_PASS_FADE : SCU_PASS_BLEND,
                    .how = how, .opacity = op->opacity};
    if (op->step->kind == SCU_STEP_POP) {
        queue_conversion(machine, how->in_linear_light);
        pass.floats = top_frame(machine);
        machine->depth--;
    }
    /* Before any tile is pinned, as a batch that fills up lets go of them. */
    queue_conversion(machine, how->in_linear_light);

    ScuTile *tile = op->tile;
    ScuTile *mask = op->mask;
    if (!draw_floating(machine, op->floating, &tile, error) ||
        !draw_floating(machine, op->floating_mask, &mask, error))
        return false;
    ScuPixel uniform;
    if (op->step->kind != SCU_STEP_LAYER) {
        pass.adjustment = op->step->adjustment;
    } else if (scu_tile_is_uniform(tile, &uniform)) {
        scu_pixel_to_floats(uniform, pass.color);
    } else if (!pin(machine, tile, &pass.pixels, error)) {
        return false;
    }
    if ((op->mask || op->floating_mask) && !pin(machine, mask, &pass.mask, error))
        return false;
    queue(machine, pass);
    machine->opaque[machine->depth] |= scu_op_covers(op);
    return true;
}

bool scu_compose_strips(const ScuOp *ops, size_t count, ScuTilePos pos, const ScuColor *background,
                        ScuStrips strips, ScuFloatPixels *picture, GError **error)
{
    Machine machine = {.pos = pos, .strips = strips, .picture = picture};
    if (background)
        queue_fill(&machine, *background);
    bool ok = true;
    for (size_t i = 0; ok && i < count; i++) {
        if (ops[i].step->kind == SCU_STEP_PUSH)
            queue_push(&machine, &ops[i]);
        else
            ok = queue_blend(&machine, &ops[i], error);
    }
    if (ok)
        queue_conversion(&machine, false);
    run_batch(&machine);
    return ok;
}

bool scu_compose_ops(const ScuOp *ops, size_t count, ScuTilePos pos, const ScuColor *background,
                     ScuFloatPixels *picture, GError **error)
{
    return scu_compose_strips(ops, count, pos, background, SCU_ALL_STRIPS, picture, error);
}

bool scu_compose_tile(const ScuPlan *plan, ScuTilePos pos, ScuFloatPixels *picture, GError **error)
{
    GArray *ops = own_scratch()->ops;
    scu_plan_resolve(plan, pos, ops);
    return scu_compose_ops((ScuOp *)ops->data, ops->len, pos, &plan->background, picture, error);
}

bool scu_compose_nested(const ScuPlan *plan, ScuTilePos pos, ScuPixels *pixels, GError **error)
{
    Scratch *outer = own_scratch();
    g_private_set(&scratch_key, outer->nested);
    outer->nested = own_scratch();
    ScuFloatPixels *picture = scratch_frame(0);
    bool ok = scu_compose_tile(plan, pos, picture, error);
    if (ok)
        scu_convert()->to_fix15(pixels, picture);
    g_private_set(&scratch_key, outer);
    return ok;
}

/* Over nothing, every mode is normal. */
bool scu_op_shows_as_it_is(const ScuOp *op, ScuColor background)
{
    const ScuBlending *how = &op->step->how;
    return op->tile && !op->mask && !op->floating && !op->floating_mask && op->opacity == 1 &&
           !how->atop && scu_blending_takes_source_as_is(how) &&
           (background.a == 0 || scu_op_covers(op));
}

static bool freeze_ops(const ScuOp *ops, size_t count, ScuTilePos pos, ScuColor background,
                       ScuTile **made, GError **error)
{
    if (count == 0) {
        *made = scu_tile_new_uniform(scu_pixel_from_color(background));
        return true;
    }
    /* A derived tile would keep alive all that it is drawn from. */
    if (count == 1 && scu_op_shows_as_it_is(ops, background) && !scu_tile_is_derived(ops->tile)) {
        *made = scu_tile_ref(ops->tile);
        return true;
    }
    ScuFloatPixels *picture = scratch_frame(0);
    if (!scu_compose_ops(ops, count, pos, &background, picture, error))
        return false;
    ScuDraft *draft = scu_draft_new();
    scu_convert()->to_fix15(scu_draft_write(draft), picture);
    *made = scu_draft_freeze(draft);
    return true;
}

bool scu_compose_frozen(const ScuPlan *plan, ScuTilePos pos, ScuTile **made, GError **error)
{
    GArray *ops = own_scratch()->ops;
    scu_plan_resolve(plan, pos, ops);
    return freeze_ops((ScuOp *)ops->data, ops->len, pos, plan->background, made, error);
}

static bool make_composed(void *plan, ScuTileEntry entry, ScuTile **made, GError **error)
{
    return scu_compose_frozen(plan, entry.pos, made, error);
}

bool scu_compose_map(const ScuPlan *plan, ScuRect tiles, ScuTileMap **made, ScuProgress *progress,
                     GError **error)
{
    g_autoptr(GArray) entries = scu_plan_painted_tiles(plan, tiles);
    *made = NULL;
    return scu_tile_map_make(made, entries, make_composed, (void *)plan, progress, error);
}

bool scu_compose_pair(ScuTile *below, ScuTile *above, ScuBlending how, ScuTilePos pos,
                      ScuTile **made, GError **error)
{
    const ScuStep steps[] = {{.how = SCU_PLAIN_BLENDING}, {.how = how}};
    const ScuOp ops[] = {{&steps[0], below, .opacity = 1},
                         {&steps[1], above, .opacity = how.opacity}};
    size_t first = !below || scu_op_covers(&ops[1]);
    size_t end = above ? 2 : 1;
    return freeze_ops(ops + first, end - first, pos, (ScuColor){0}, made, error);
}
