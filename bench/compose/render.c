/* A full render of a dense painting, beside pixman at 8 bits and beside only reading the layers. */
#include "base/parallel.h"
#include "command/command.h"
#include "compose/compose.h"
#include "document/painting.h"
#include "document/planning.h"
#include "support/measure.h"
#include "tile/convert.h"

#include <pixman.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>

enum { STRIP_ROWS = 8, RUNS = 5 };

typedef struct {
    ScuSession *session;
    const ScuDocument *document;
    int side, layer_count;
    uint32_t **layers; /* premultiplied, for pixman */
    uint32_t *result;
} Scene;

/* With huge pages, as our own tiles have. */
static uint32_t *new_image(int side)
{
    size_t size = (size_t)side * side * sizeof(uint32_t);
    uint32_t *pixels = g_aligned_alloc(1, size, 2 << 20);
    madvise(pixels, size, MADV_HUGEPAGE);
    return pixels;
}

static ScuTile *tile_of(const Scene *scene, int layer, size_t index, ScuTilePos *pos)
{
    *pos = scu_nth_tile(scu_tiles_touching(scu_document_rect(scene->document)), index);
    return scu_tile_map_get(scu_layer_child(scene->document->root, layer)->pixels, *pos);
}

static size_t tile_count(const Scene *scene)
{
    return scu_rect_area(scu_tiles_touching(scu_document_rect(scene->document)));
}

static void copy_for_pixman(void *context, size_t index)
{
    const Scene *scene = context;
    for (int layer = 0; layer < scene->layer_count; layer++) {
        ScuTilePos pos;
        ScuTile *tile = tile_of(scene, layer, index, &pos);
        ScuFloatPixels floats;
        scu_convert()->to_floats(&floats, scu_tile_pin(tile, NULL));
        scu_tile_unpin(tile);
        ScuRect rect = scu_tile_rect(pos);
        scu_convert()->to_screen(scene->layers[layer] + (size_t)rect.y * scene->side + rect.x,
                                 scene->side * sizeof(uint32_t), &floats);
    }
}

static pixman_op_t pixman_op(ScuBlend blend)
{
    static const pixman_op_t ops[SCU_BLEND_FORMULA_COUNT] = {
        [SCU_BLEND_NORMAL] = PIXMAN_OP_OVER,
        [SCU_BLEND_MULTIPLY] = PIXMAN_OP_MULTIPLY,
        [SCU_BLEND_SCREEN] = PIXMAN_OP_SCREEN,
        [SCU_BLEND_OVERLAY] = PIXMAN_OP_OVERLAY,
        [SCU_BLEND_SOFT_LIGHT] = PIXMAN_OP_SOFT_LIGHT,
        [SCU_BLEND_COLOR_DODGE] = PIXMAN_OP_COLOR_DODGE,
        [SCU_BLEND_DIFFERENCE] = PIXMAN_OP_DIFFERENCE};
    return ops[blend];
}

static pixman_image_t *strip_of(const Scene *scene, uint32_t *pixels, size_t strip)
{
    return pixman_image_create_bits(PIXMAN_a8r8g8b8, scene->side, STRIP_ROWS,
                                    pixels + strip * STRIP_ROWS * scene->side, scene->side * 4);
}

static void pixman_strip(void *context, size_t strip)
{
    const Scene *scene = context;
    pixman_image_t *result = strip_of(scene, scene->result, strip);
    memset(pixman_image_get_data(result), 0xff, (size_t)STRIP_ROWS * scene->side * 4);
    for (int i = 0; i < scene->layer_count; i++) {
        const ScuLayerProps *props = &scu_layer_child(scene->document->root, i)->props;
        pixman_image_t *opacity = pixman_image_create_solid_fill(
            &(pixman_color_t){.alpha = (uint16_t)(props->opacity * 0xffff)});
        pixman_image_t *layer = strip_of(scene, scene->layers[i], strip);
        pixman_image_composite32(pixman_op(props->blend), layer, opacity, result, 0, 0, 0, 0, 0, 0,
                                 scene->side, STRIP_ROWS);
        pixman_image_unref(layer);
        pixman_image_unref(opacity);
    }
    pixman_image_unref(result);
}

static void render_with_pixman(void *context)
{
    scu_parallel_for(((const Scene *)context)->side / STRIP_ROWS, pixman_strip, context);
}

static void render(void *context)
{
    bench_run(((const Scene *)context)->session, "{'op':'render','full':true}");
}

/* One word of each cache line, in four streams, which is as fast as memory will go. */
static void read_tile(void *context, size_t index)
{
    const Scene *scene = context;
    unsigned sum = 0;
    for (int layer = 0; layer < scene->layer_count; layer++) {
        ScuTile *tile = tile_of(scene, layer, index, &(ScuTilePos){0});
        const ScuPixels *pixels = scu_tile_pin(tile, NULL);
        for (int i = 0; i < SCU_TILE_AREA; i += 32)
            sum += pixels->plane[0][i] + pixels->plane[1][i] + pixels->plane[2][i] +
                   pixels->plane[3][i];
        scu_tile_unpin(tile);
    }
    scene->result[index] = sum;
}

static void only_read(void *context)
{
    scu_parallel_for(tile_count(context), read_tile, context);
}

static void set_modes(Scene *scene, ScuDocument *taken)
{
    scene->document = taken;
    scu_session_set_painting(scene->session, scu_painting_new(taken));
}

static void compare(int side, int layer_count)
{
    g_autoptr(ScuSession) session = scu_session_new();
    g_autofree uint32_t **layers = g_new(uint32_t *, layer_count);
    for (int i = 0; i < layer_count; i++)
        layers[i] = new_image(side);
    Scene scene = {session, NULL, side, layer_count, layers, new_image(side)};
    set_modes(&scene, picture_document(side, side, layer_count, true));
    scu_parallel_for(tile_count(&scene), copy_for_pixman, &scene);

    g_autofree char *mixed = g_strdup_printf("%d², %d layers, mixed modes", side, layer_count);
    bench_row(mixed, bench_median_ms(render, &scene, RUNS), "pixman, 8-bit",
              bench_median_ms(render_with_pixman, &scene, 3));

    ScuDocument *normal = scu_document_copy(scene.document);
    for (int i = 0; i < layer_count; i++)
        scu_document_edit_layer(normal, scu_layer_child(normal->root, i)->id)->props.blend =
            SCU_BLEND_NORMAL;
    set_modes(&scene, normal);
    double ours = bench_median_ms(render, &scene, RUNS);
    bench_row("The same, all normal", ours, "pixman, 8-bit",
              bench_median_ms(render_with_pixman, &scene, RUNS));
    bench_row("The same, all normal", ours, "only reading the tiles",
              bench_median_ms(only_read, &scene, RUNS));

    for (int i = 0; i < layer_count; i++)
        g_aligned_free(layers[i]);
    g_aligned_free(scene.result);
}

/* With two arguments: the side, a multiple of 64, and the number of layers. */
int main(int argc, char **argv)
{
    bench_heading("Full render");
    if (argc == 3)
        compare((int)strtol(argv[1], NULL, 10), (int)strtol(argv[2], NULL, 10));
    else
        compare(4096, 16);
    return 0;
}
