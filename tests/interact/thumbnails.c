#include "formats/picture.h"
#include "interact/layer-rows.h"
#include "look/look.h"

static const ScuPoint MIDDLE = {0.51, 0.51}, CORNER = {0.01, 0.01};

static ScuColor thumbnail_at(Rig *rig, const char *which, ScuPoint at)
{
    g_autoptr(json_object) row = row_at(rig, 0);
    return rig_thumbnail(rig, "layers", json_object_object_get(row, which), 40, at);
}

/* Each pixel of its thumbnail stands for 100 × 100. */
static Rig *rig_with_large_canvas(void)
{
    Rig *rig = rig_new();
    rig_run(rig, "{'op': 'new', 'width': 4000, 'height': 4000}");
    rig_activate(rig, "layers");
    return rig;
}

static void fill_band(Rig *rig, int height, const char *color)
{
    rig_run(rig, "{'op': 'select.rect', 'rect': [1800, 2000, 500, %d]}", height);
    rig_run(rig, "{'op': 'layer.fill', 'color': %s}", color);
}

SCU_TEST(only_the_painted_layers_picture_changes)
{
    g_autoptr(Rig) rig = with_layers(rig_new());
    rig_prefer(rig, "layers-pinned", "true");
    g_autoptr(json_object) painted = row_at(rig, 0), other = row_at(rig, 1);
    scu_kit_set_color(scu_editor_kit(rig->editor), (ScuColor){1, 0, 0, 1});
    scu_kit_set_radius(scu_editor_kit(rig->editor), 80);
    RIG_DRAG(rig, {100, 200}, {500, 200});
    g_autoptr(json_object) painted_after = row_at(rig, 0), other_after = row_at(rig, 1);
    g_assert_false(json_object_equal(painted, painted_after));
    g_assert_true(json_object_equal(other, other_after));
    assert_color_near(thumbnail_at(rig, "picture", MIDDLE), 1, 0, 0, 1, 0.01);
}

SCU_TEST(a_hairline_shows_whether_dark_or_light_or_in_a_mask)
{
    g_autoptr(Rig) rig = rig_with_large_canvas();
    fill_band(rig, 1, "#000000");
    g_assert_cmpfloat(thumbnail_at(rig, "picture", CORNER).g, >, 0.85);
    g_assert_cmpfloat(thumbnail_at(rig, "picture", MIDDLE).g, <, 0.45);
    fill_band(rig, 1, "#ffffff");
    g_assert_cmpfloat(thumbnail_at(rig, "picture", CORNER).g, <, 0.4);
    g_assert_cmpfloat(thumbnail_at(rig, "picture", MIDDLE).g, >, 0.7);

    rig_run(rig, "{'op': 'select.none'}");
    rig_activate(rig, "mask");
    fill_band(rig, 1, "#000000");
    assert_white(thumbnail_at(rig, "mask", CORNER));
    g_assert_cmpfloat(thumbnail_at(rig, "mask", MIDDLE).g, <, 0.45);
}

SCU_TEST(a_faint_wash_stays_faint)
{
    g_autoptr(Rig) rig = rig_with_large_canvas();
    double bare = thumbnail_at(rig, "picture", MIDDLE).g;
    fill_band(rig, 300, "#00000033");
    g_assert_cmpfloat_with_epsilon(thumbnail_at(rig, "picture", MIDDLE).g, 0.8 * bare, 0.01);
}

SCU_TEST(a_look_that_is_brought_up_to_date_equals_a_fresh_one)
{
    static const char *const commands[] = {
        "{'op': 'stroke', 'radius': 30, 'points': [[0, 50, 50, 1], [1, 900, 700, 1]]}",
        "{'op': 'stroke', 'color': '#ff0000', 'points': [[0, 630, 190, 1], [1, 650, 200, 1]]}",
        "{'op': 'layer.set', 'effects': [{'kind': 'drop_shadow'}]}",
        "{'op': 'stroke', 'radius': 9, 'points': [[0, 990, 5, 1], [1, 999, 760, 1]]}",
        "{'op': 'undo'}",
        "{'op': 'background', 'color': '#0000ff'}",
        "{'op': 'layer.add', 'adjustment': {'kind': 'invert'}}",
        "{'op': 'layer.delete'}",
        "{'op': 'canvas.rotate', 'angle': 90}",
        "{'op': 'layer.clear'}",
    };
    g_autoptr(Rig) rig = rig_new();
    rig_run(rig, "{'op': 'new', 'width': 1000, 'height': 777}");
    const ScuLook looks[] = {
        {.max_side = 7},
        {.max_side = 150},
        {scu_document_active(scu_editor_document(rig->editor)), .max_side = 47}};
    ScuLookCache *caches[] = {scu_look_cache_new(), scu_look_cache_new(), scu_look_cache_new()};
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++) {
        rig_run(rig, "%p", json_tokener_parse(commands[i]));
        const ScuDocument *document = scu_editor_document(rig->editor);
        for (size_t j = 0; j < G_N_ELEMENTS(looks); j++) {
            g_auto(ScuLookImage) kept = {0}, fresh = {0};
            g_assert_true(scu_look_take_again(caches[j], document, looks[j], &kept, NULL, NULL));
            g_assert_true(scu_look_take(document, NULL, looks[j], &fresh, NULL, NULL));
            g_autofree void *ours =
                scu_picture_pixels(&(ScuPicture){kept.rect, .tiles = kept.tiles}, 16, NULL);
            g_autofree void *right =
                scu_picture_pixels(&(ScuPicture){fresh.rect, .tiles = fresh.tiles}, 16, NULL);
            g_assert_cmpmem(ours, 8 * scu_rect_area(kept.rect), right,
                            8 * scu_rect_area(fresh.rect));
        }
    }
    for (size_t j = 0; j < G_N_ELEMENTS(caches); j++)
        scu_look_cache_free(caches[j]);
}
