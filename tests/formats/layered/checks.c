#include "formats/layered/checks.h"

#include "compose/compose.h"
#include "document/planning.h"
#include "exchange/table.h"

ScuDocument *read_import(ScuImport import, char **notes)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(GPtrArray) list = g_ptr_array_new_null_terminated(1, g_free, TRUE);
    import.name = "File";
    import.notes = list;
    ScuDocument *document = scu_format_decode(&import, &error);
    g_assert_no_error(error);
    if (notes)
        *notes = g_strjoinv("\n", (char **)list->pdata);
    return document;
}

ScuDocument *read_whole(GBytes *taken)
{
    g_autoptr(GBytes) bytes = taken;
    g_autofree char *notes = NULL;
    ScuDocument *document = read_import((ScuImport){bytes}, &notes);
    g_assert_cmpstr(notes, ==, "");
    return document;
}

void assert_refused(GBytes *taken, ScuError code, const char *words)
{
    g_autoptr(GBytes) bytes = taken;
    g_autoptr(GError) error = NULL;
    g_assert_null(scu_format_decode(&(ScuImport){bytes, "File"}, &error));
    assert_contains(error->message, words);
    g_assert_error(error, SCU_ERROR, (int)code);
}

const ScuLayer *layer_named(const ScuDocument *document, const char *name)
{
    g_autoptr(GError) error = NULL;
    const ScuLayer *layer = scu_document_find_named(document, name, &error);
    g_assert_no_error(error);
    return layer;
}

ScuColor color_at(const ScuDocument *document, int x, int y)
{
    g_autoptr(ScuPlan) plan = scu_document_plan(document, SCU_PLAN_PICTURE);
    ScuFloatPixels picture;
    g_assert_true(scu_compose_tile(plan, scu_tile_at(x, y), &picture, NULL));
    return scu_float_pixels_color(&picture, scu_index_in_tile(x, y));
}

static double mask_value(const ScuPixels *pixels, int index, double unpainted)
{
    ScuPixel pixel = scu_pixels_get(pixels, index);
    return 0.3 * pixel.channel[SCU_R] + 0.59 * pixel.channel[SCU_G] + 0.11 * pixel.channel[SCU_B] +
           unpainted * (SCU_FIX15_ONE - pixel.channel[SCU_A]);
}

/* Of masks, only what they let through counts: give their unpainted value, or else -1. */
static double largest_difference(const ScuTileMap *a, const ScuTileMap *b, double unpainted)
{
    double largest = 0;
    ScuRect tiles = scu_rect_union(scu_tile_map_bounds(a), scu_tile_map_bounds(b));
    for (size_t n = 0; n < scu_rect_area(tiles); n++) {
        ScuTile *tile_a = scu_tile_map_get(a, scu_nth_tile(tiles, n));
        ScuTile *tile_b = scu_tile_map_get(b, scu_nth_tile(tiles, n));
        const ScuPixels *first = scu_tile_pin(tile_a, NULL), *second = scu_tile_pin(tile_b, NULL);
        for (int i = 0; i < SCU_TILE_AREA; i++) {
            for (int channel = 0; unpainted < 0 && channel < SCU_CHANNELS; channel++)
                largest = MAX(largest, abs(first->plane[channel][i] - second->plane[channel][i]));
            if (unpainted >= 0)
                largest = fmax(largest, fabs(mask_value(first, i, unpainted) -
                                             mask_value(second, i, unpainted)));
        }
        scu_tile_unpin(tile_a);
        scu_tile_unpin(tile_b);
    }
    return largest;
}

void assert_same_layers(const ScuLayer *actual, const ScuLayer *expected, int steps)
{
    g_autoptr(json_object) found = scu_fields_write(scu_layer_fields, &actual->props, NULL);
    g_autoptr(json_object) wanted = scu_fields_write(scu_layer_fields, &expected->props, NULL);
    g_assert_cmpstr(scu_json_text(found), ==, scu_json_text(wanted));
    g_assert_cmpint(actual->kind, ==, expected->kind);
    g_assert_cmpfloat(largest_difference(actual->pixels, expected->pixels, -1), <=, steps);
    g_assert_cmpfloat(
        largest_difference(actual->mask, expected->mask, expected->props.mask_unpainted), <=,
        steps);
    g_assert_cmpint(scu_layer_child_count(actual), ==, scu_layer_child_count(expected));
    for (int i = 0; i < scu_layer_child_count(expected); i++)
        assert_same_layers(scu_layer_child(actual, i), scu_layer_child(expected, i), steps);
}
