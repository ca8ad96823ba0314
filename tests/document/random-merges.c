/* No merge, flatten or applied mask changes the picture, whatever the layers. */
#include "compose/compose.h"
#include "document/animation.h"
#include "document/flatten.h"
#include "document/merge.h"
#include "document/planning.h"
#include "support/test.h"

/* A few roundings to fix15. */
#define TOLERANCE 3e-4

static bool chance(double share)
{
    return g_test_rand_double() < share;
}

/* Over the one tile of the canvas: clear, opaque and translucent patches. */
static ScuTileMap *random_paint(void)
{
    ScuPixel patches[64];
    for (size_t i = 0; i < G_N_ELEMENTS(patches); i++) {
        double alpha = chance(0.3) ? 0 : chance(0.4) ? 1 : g_test_rand_double_range(0.1, 1);
        patches[i] = scu_pixel_from_color(
            (ScuColor){g_test_rand_double(), g_test_rand_double(), g_test_rand_double(), alpha});
    }
    ScuDraft *draft = scu_draft_new();
    ScuPixels *pixels = scu_draft_write(draft);
    for (int channel = 0; channel < SCU_CHANNELS; channel++) {
        for (int i = 0; i < SCU_TILE_AREA; i++)
            pixels->plane[channel][i] = patches[i % G_N_ELEMENTS(patches)].channel[channel];
    }
    ScuTileMap *paint = NULL;
    scu_tile_map_set(&paint, (ScuTilePos){0}, scu_draft_freeze(draft));
    return paint;
}

/* Modes with a step or a pole are left out: above a merge, they would magnify its rounding. */
static ScuBlend random_blend(void)
{
    static const ScuBlend blends[] = {
        SCU_BLEND_MULTIPLY, SCU_BLEND_SCREEN,     SCU_BLEND_OVERLAY,     SCU_BLEND_DARKEN,
        SCU_BLEND_ADD,      SCU_BLEND_DIFFERENCE, SCU_BLEND_LINEAR_BURN, SCU_BLEND_HARD_LIGHT};
    return chance(0.5) ? SCU_BLEND_NORMAL : blends[g_test_rand_int_range(0, G_N_ELEMENTS(blends))];
}

static void add_random_layers(ScuLayer *group, int depth)
{
    for (int count = g_test_rand_int_range(2, 5); count > 0; count--) {
        ScuLayer *layer =
            scu_layer_new(depth < 2 && chance(0.3) ? SCU_LAYER_GROUP : SCU_LAYER_PAINT, "");
        scu_layer_insert_child(group, -1, layer);
        if (layer->children)
            add_random_layers(layer, depth + 1);
        else
            layer->pixels = random_paint();
        ScuLayerProps *props = &layer->props;
        props->blend = layer->children && chance(0.6) ? SCU_BLEND_PASS_THROUGH : random_blend();
        props->opacity = chance(0.5) ? 1 : g_test_rand_double();
        props->fill_opacity = chance(0.8) ? 1 : g_test_rand_double();
        props->visible = chance(0.9);
        props->clip = chance(0.3);
        props->has_mask = chance(0.3);
        if (props->has_mask) {
            layer->mask = random_paint();
            props->mask_enabled = chance(0.7);
            props->mask_unpainted = chance(0.5);
            props->mask_density = chance(0.7) ? 1 : g_test_rand_double();
        }
    }
}

static ScuDocument *random_document(void)
{
    ScuDocument *document = scu_document_new(SCU_TILE_SIDE, SCU_TILE_SIDE, NULL);
    document->canvas.background = (ScuColor){0.9, 0.7, 0.4, g_test_rand_int_range(0, 3) / 2.0};
    add_random_layers(document->root, 0);
    g_assert_true(scu_document_settle(document, NULL));
    return document;
}

static double difference(ScuPlan *taken, ScuPlan *other_taken)
{
    g_autoptr(ScuPlan) plan = taken;
    g_autoptr(ScuPlan) other = other_taken;
    ScuFloatPixels a;
    ScuFloatPixels b;
    g_assert_true(scu_compose_tile(plan, (ScuTilePos){0}, &a, NULL));
    g_assert_true(scu_compose_tile(other, (ScuTilePos){0}, &b, NULL));
    double greatest = 0;
    for (int channel = 0; channel < SCU_CHANNELS; channel++) {
        for (int i = 0; i < SCU_TILE_AREA; i++)
            greatest = MAX(greatest, fabsf(a.plane[channel][i] - b.plane[channel][i]));
    }
    return greatest;
}

static void assert_same_picture(const ScuDocument *before, const ScuDocument *after)
{
    g_assert_cmpfloat(difference(scu_document_plan(before, SCU_PLAN_PICTURE),
                                 scu_document_plan(after, SCU_PLAN_PICTURE)),
                      <=, TOLERANCE);
}

static bool lies_on_opaque_paint(const ScuDocument *document, ScuLayerId group)
{
    if (group == SCU_ROOT_ID)
        return document->canvas.background.a == 1;
    const ScuLayer *layer = scu_document_find(document, group);
    ScuPlace place = scu_document_place_of(document, group);
    const ScuLayer *parent = scu_document_find(document, place.parent);
    return layer->props.blend == SCU_BLEND_PASS_THROUGH && !layer->props.clip &&
           scu_clipping_end(parent, place.index) == place.index + 1 &&
           lies_on_opaque_paint(document, place.parent);
}

/* Fill in these modes changes colour further than any paint of that alpha could. */
static bool has_strong_fill(const ScuLayer *layer)
{
    ScuBlend blend = layer->props.blend;
    bool found =
        layer->props.fill_opacity < 1 &&
        (blend == SCU_BLEND_ADD || blend == SCU_BLEND_DIFFERENCE || blend == SCU_BLEND_LINEAR_BURN);
    for (int i = 0; i < scu_layer_child_count(layer); i++)
        found |= has_strong_fill(scu_layer_child(layer, i));
    return found;
}

/* Over opaque paint one layer can give any picture. Over less, it cannot recolour that paint and
 * leave its alpha, as a clipped layer does. */
static bool one_layer_can_do(const ScuDocument *document, ScuPlace first, int end)
{
    const ScuLayer *parent = scu_document_find(document, first.parent);
    int base = scu_clipping_base(parent, first.index);
    int run_end = scu_clipping_end(parent, base);
    if (base < first.index && end <= run_end)
        return true;
    bool strong = false;
    for (int i = first.index; i < MAX(end, run_end); i++)
        strong |= has_strong_fill(scu_layer_child(parent, i));
    return lies_on_opaque_paint(document, first.parent) || (base == first.index && !strong);
}

SCU_TEST(merging_neighbours_keeps_the_picture)
{
    int checked = 0;
    for (int round = 0; round < 1500; round++) {
        g_autoptr(ScuDocument) before = random_document();
        g_autoptr(GPtrArray) layers = scu_layer_descendants(before->root);
        const ScuLayer *lowest = layers->pdata[g_test_rand_int_range(0, (int)layers->len)];
        ScuPlace place = scu_document_place_of(before, lowest->id);
        const ScuLayer *parent = scu_document_find(before, place.parent);
        int end = g_test_rand_int_range(place.index, scu_layer_child_count(parent)) + 1;
        g_autoptr(GArray) ids = g_array_new(false, false, sizeof(ScuLayerId));
        for (int i = place.index; i < end; i++)
            g_array_append_vals(ids, &scu_layer_child(parent, i)->id, 1);

        g_autoptr(ScuDocument) after = scu_document_copy(before);
        g_autoptr(GError) error = NULL;
        if (!scu_merge_layers(after, ids, NULL, &error)) {
            g_assert_true(strstr(error->message, "is hidden") || ids->len == 1);
        } else if (one_layer_can_do(before, place, end)) {
            assert_same_picture(before, after);
            g_assert_cmpint(scu_document_find(after, lowest->id)->kind, ==, SCU_LAYER_PAINT);
            checked++;
        }
    }
    g_assert_cmpint(checked, >, 450);
}

SCU_TEST(flattening_and_applying_masks_keep_the_picture)
{
    for (int round = 0; round < 150; round++) {
        g_autoptr(ScuDocument) before = random_document();
        g_autoptr(ScuDocument) after = scu_document_copy(before);
        g_autoptr(GPtrArray) layers = scu_layer_descendants(before->root);
        for (guint i = 0; i < layers->len; i++) {
            const ScuLayer *layer = layers->pdata[i];
            if (layer->props.has_mask && !layer->children)
                g_assert_true(scu_merge_mask(after, layer->id, NULL, NULL));
        }
        assert_same_picture(before, after);
        g_assert_true(scu_document_flatten(after, NULL, NULL));
        g_assert_cmpint(scu_layer_child_count(after->root), ==, 1);
        assert_same_picture(before, after);
    }
}

SCU_TEST(flattening_an_animation_keeps_each_frame)
{
    for (int round = 0; round < 200; round++) {
        g_autoptr(ScuDocument) before = random_document();
        before->canvas.background.a = 1;
        before->canvas.animation.enabled = true;
        before->canvas.animation.fixed_background = chance(0.5);
        before->canvas.animation.fixed_foreground = chance(0.5);
        g_autoptr(GPtrArray) frames = scu_animation_frames(before);
        for (guint i = 0; i < frames->len; i++)
            ((ScuLayer *)frames->pdata[i])->props.hold = (int)i;
        g_autoptr(ScuDocument) after = scu_document_copy(before);
        g_assert_true(scu_document_flatten(after, NULL, NULL));
        if (frames->len == 0)
            continue;

        assert_same_picture(before, after);
        g_autoptr(GPtrArray) flat = scu_animation_frames(after);
        g_assert_cmpuint(flat->len, ==, frames->len);
        for (guint i = 0; i < frames->len; i++) {
            const ScuLayer *frame = flat->pdata[i];
            g_assert_true(frame->kind == SCU_LAYER_PAINT && frame->props.hold == (int)i);
            g_assert_cmpfloat(
                difference(scu_document_frame_plan(before, scu_layer_id(frames->pdata[i])),
                           scu_document_frame_plan(after, frame->id)),
                <=, TOLERANCE);
        }
    }
}
