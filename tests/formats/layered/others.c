/* Our files, read by other programs. */
#include "document/planning.h"
#include "formats/layered/checks.h"
#include "formats/oracle.h"
#include "io/values.h"
#include "tile/placement.h"

static ScuRect box_of(json_object *owner)
{
    int edges[4];
    for (size_t i = 0; i < G_N_ELEMENTS(edges); i++)
        edges[i] = json_object_get_int(scu_item(scu_member(owner, "box"), i));
    return scu_rect_from_edges(edges[0], edges[1], edges[2], edges[3]);
}

static ScuRect bounds_of(const ScuTileMap *tiles)
{
    ScuRect bounds;
    g_assert_true(scu_paint_bounds(tiles, &bounds, NULL));
    return bounds;
}

/* What a channel should hold, from 0 to 1, worked out from the tiles alone. */
static double expected_sample(const ScuLayer *layer, int id, int x, int y)
{
    ScuPixel pixel = picture_pixel(id == PSD_MASK ? layer->mask : layer->pixels, x, y);
    const uint16_t *value = pixel.channel;
    double alpha = (double)value[SCU_A] / SCU_FIX15_ONE;
    if (id == PSD_MASK)
        return (0.3 * value[SCU_R] + 0.59 * value[SCU_G] + 0.11 * value[SCU_B]) / SCU_FIX15_ONE +
               layer->props.mask_unpainted * (1 - alpha);
    return id == PSD_ALPHA ? alpha : alpha > 0 ? (double)value[id] / value[SCU_A] : 0;
}

static void assert_channel(const char *path, const ScuLayer *layer, int id, ScuRect rect, int depth)
{
    g_autoptr(GBytes) bytes = scu_file_read(path, NULL);
    ScuReader samples = scu_reader_of(bytes);
    g_assert_cmpuint(samples.left, ==, scu_rect_area(rect) * depth / 8);
    for (int y = rect.y; y < scu_rect_bottom(rect); y++) {
        for (int x = rect.x; x < scu_rect_right(rect); x++) {
            double expected = expected_sample(layer, id, x, y) * ((1 << depth) - 1);
            g_assert_cmpfloat(fabs((double)scu_read_unsigned(&samples, depth / 8) - expected), <,
                              0.52);
        }
    }
}

static void assert_mask(json_object *seen, const ScuLayer *layer, int depth)
{
    json_object *mask = scu_member(seen, "mask");
    g_assert_cmpint(mask != NULL, ==, layer->props.has_mask);
    if (!mask)
        return;
    g_assert_cmpfloat(scu_member_number(mask, "outside", -1), ==,
                      255 * layer->props.mask_unpainted);
    g_assert_cmpfloat(scu_member_number(mask, "density", -1), ==,
                      rint(255 * layer->props.mask_density));
    g_assert_cmpint(scu_member_flag(mask, "enabled", false), ==, layer->props.mask_enabled);
    g_assert_true(scu_rect_equal(box_of(mask), bounds_of(layer->mask)));
    assert_channel(scu_member_text(scu_member(seen, "channels"), "-2", ""), layer, PSD_MASK,
                   box_of(mask), depth);
}

static void assert_children(json_object *group_seen, const ScuLayer *group, int depth)
{
    json_object *children = scu_member(group_seen, "children");
    g_assert_cmpint(children != NULL, ==, group->kind == SCU_LAYER_GROUP);
    g_assert_cmpint(scu_json_length(children), ==, scu_layer_child_count(group));
    for (int i = 0; i < scu_layer_child_count(group); i++) {
        json_object *seen = scu_item(children, i);
        const ScuLayer *layer = scu_layer_child(group, i);
        const ScuLayerProps *props = &layer->props;
        g_assert_cmpstr(scu_member_text(seen, "name", NULL), ==, props->name);
        g_assert_cmpstr(scu_member_text(seen, "blend", NULL), ==, scu_blend_names[props->blend]);
        g_assert_cmpfloat(scu_member_number(seen, "opacity", -1), ==, rint(255 * props->opacity));
        g_assert_cmpfloat(scu_member_number(seen, "fill", -1), ==, rint(255 * props->fill_opacity));
        g_assert_cmpint(scu_member_flag(seen, "visible", false), ==, props->visible);
        g_assert_cmpint(scu_member_flag(seen, "clip", false), ==, props->clip);
        for (int id = PSD_ALPHA; layer->pixels && id <= SCU_B; id++) {
            g_autofree char *key = g_strdup_printf("%d", id);
            g_assert_true(scu_rect_equal(box_of(seen), bounds_of(layer->pixels)));
            assert_channel(scu_member_text(scu_member(seen, "channels"), key, ""), layer, id,
                           box_of(seen), depth);
        }
        assert_mask(seen, layer, depth);
        assert_children(seen, layer, depth);
    }
}

static void assert_merged(json_object *planes, const ScuDocument *document, int depth)
{
    g_autoptr(Bitmap) picture = bitmap_of_document(document);
    g_assert_cmpint(scu_json_length(planes), ==, SCU_CHANNELS);
    for (int channel = 0; channel < SCU_CHANNELS; channel++) {
        g_autoptr(GBytes) bytes =
            scu_file_read(json_object_get_string(scu_item(planes, channel)), NULL);
        ScuReader samples = scu_reader_of(bytes);
        for (int n = 0; n < picture->width * picture->height; n++) {
            double alpha = picture->pixels[n][SCU_A] / 65535.0;
            double expected = channel == SCU_A
                                  ? alpha
                                  : picture->pixels[n][channel] / 65535.0 * alpha + 1 - alpha;
            g_assert_cmpfloat(fabs((double)scu_read_unsigned(&samples, depth / 8) -
                                   expected * ((1 << depth) - 1)),
                              <, 1.5);
        }
    }
}

static ScuDocument *painting_in_every_mode(void)
{
    ScuDocument *document = made_up_painting(70, 40);
    for (ScuBlend blend = 0; blend < SCU_BLEND_PASS_THROUGH; blend++) {
        ScuLayer *layer = scu_layer_new(SCU_LAYER_PAINT, scu_blend_names[blend]);
        layer->props.blend = blend;
        scu_document_add(document, layer);
    }
    return document;
}

SCU_TEST(psd_tools_finds_the_same_tree_and_pixels)
{
    g_autoptr(ScuDocument) document = painting_in_every_mode();
    g_autofree char *script = test_source("tests/formats/layered/read-with-psd-tools.py");
    g_autofree char *folder = test_path(".");
    for (int n = 0; n < 4; n++) {
        int depth = n % 2 ? 16 : 8;
        g_autofree char *path = test_path(n / 2 ? "file.psb" : "file.psd");
        export_document(document, path, (ScuExportOptions){depth});
        /* The system's Python is the one with the system's packages. */
        g_autofree char *text = run_program("/usr/bin/python3", script, path, folder, NULL);
        g_autoptr(json_object) seen = json_tokener_parse(text);
        assert_children(seen, document->root, depth);
        assert_merged(scu_member(seen, "merged"), document, depth);
    }
}

/* It lists the merged picture, and then each layer that has pixels, with no groups. */
SCU_TEST(imagemagick_finds_the_same_layers_and_pixels)
{
    g_autoptr(ScuDocument) document = made_up_painting(70, 40);
    g_autoptr(GPtrArray) layers = scu_layer_descendants(document->root);
    for (int depth = 8; depth <= 16; depth += 8) {
        g_autofree char *path = test_path("file.psd");
        g_autofree char *pattern = test_path("%d.png");
        export_document(document, path, (ScuExportOptions){depth});
        g_autofree char *listing = run_program("identify", "-format", "%w %h %X %Y\n", path, NULL);
        g_auto(GStrv) lines = g_strsplit(listing, "\n", -1);
        g_free(run_program("convert", path, "+repage", "-strip", pattern, NULL));
        int index = 0;
        for (guint i = 0; i < layers->len; i++) {
            const ScuLayer *layer = layers->pdata[i];
            if (!layer->pixels)
                continue;
            ScuRect rect = bounds_of(layer->pixels);
            g_autofree char *place =
                g_strdup_printf("%d %d %+d %+d", rect.width, rect.height, rect.x, rect.y);
            g_assert_cmpstr(lines[++index], ==, place);
            /* It applies opacity and masks, in ways of its own. */
            if (layer->props.opacity < 1 || layer->props.has_mask)
                continue;
            g_autofree char *name = g_strdup_printf("%d.png", index);
            g_autofree char *png = test_path(name);
            g_autoptr(Bitmap) seen = bitmap_of_file(png);
            for (int n = 0; n < rect.width * rect.height * SCU_CHANNELS; n++) {
                int channel = n % SCU_CHANNELS, at = n / SCU_CHANNELS;
                double expected =
                    expected_sample(layer, channel == SCU_A ? PSD_ALPHA : channel,
                                    rect.x + at % rect.width, rect.y + at / rect.width);
                g_assert_cmpfloat(fabs(seen->pixels[at][channel] / 65535.0 - expected) *
                                      ((1 << depth) - 1),
                                  <, 0.52);
            }
        }
        g_assert_cmpuint(g_strv_length(lines), ==, index + 2);
    }
}
