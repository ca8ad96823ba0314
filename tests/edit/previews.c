#include "compose/blocks.h"
#include "edit/coarse.h"
#include "fixture.h"
#include "tile/pool.h"

static const ScuRect canvas = {0, 0, 200, 150};

/* A masked layer with a mode and a clipped layer on it, in a masked group, over another. */
static ScuSession *layered_session(void)
{
    ScuSession *session = fixture_dense(canvas.width, canvas.height);
    test_run(session, "{'op':'layer.add','name':'Lifted'}");
    picture_put(session, picture_dense((ScuRect){20, 10, 150, 120}, 1, false));
    test_run(session, "{'op':'layer.set','blend':'multiply','opacity':0.8}");
    test_run(session, "{'op':'select.ellipse','rect':[30,20,120,100],'feather':12}");
    test_run(session, "{'op':'mask.add'}");
    test_run(session, "{'op':'layer.add','name':'Clipped'}");
    test_run(session, "{'op':'layer.set','clip':true}");
    test_run(session, "{'op':'layer.fill','color':'#20c04060'}");
    test_run(session, "{'op':'layer.group','name':'Group','layers':['Lifted','Clipped']}");
    test_run(session, "{'op':'select.rect','rect':[60,0,20,150],'feather':5}");
    test_run(session, "{'op':'mask.add','hide':true}");
    test_run(session, "{'op':'select.none'}");
    test_run(session, "{'op':'layer.select','name':'Lifted'}");
    return session;
}

static const char *const transforms[] = {
    "{'op':'transform.by','rotate':17,'scale':[1.2,0.9]}",
    "{'op':'transform.by','move':[64,0],'layer':'Group'}",
    "{'op':'transform.by','scale':[0.1,0.6],'filter':'lanczos','layers':['Group','Layer 1']}",
    "{'op':'transform.corners','corners':[60,10,120,0,190,140,5,120],'filter':'bilinear'}",
    "{'op':'transform.warp','columns':2,'rows':2,'points':[[0,20],[180,0],[30,140],[150,100]]}",
};

SCU_TEST(a_transforms_preview_is_what_it_commits)
{
    g_autoptr(ScuSession) session = layered_session();
    for (size_t i = 0; i < 2 * G_N_ELEMENTS(transforms); i++) {
        if (i == G_N_ELEMENTS(transforms))
            test_run(session, "{'op':'select.ellipse','rect':[40,30,100,70],'feather':3}");
        const char *command = transforms[i % G_N_ELEMENTS(transforms)];
        g_autoptr(ScuDocument) shown = fixture_preview(session, &(ScuPreviewHint){canvas}, command);
        g_assert_cmpint(scu_document_find(shown, shown->active)->floating == NULL, ==,
                        strstr(command, "warp") != NULL);
        g_autoptr(ScuTileMap) previewed = fixture_picture(shown);
        test_run(session, "%s", command);
        g_autoptr(ScuTileMap) committed = fixture_picture(test_document(session));
        g_assert_cmpint(fixture_difference(previewed, committed, canvas), <=, 1);
        test_run(session, "{'op':'undo'}");
    }
}

static double mean_difference(const ScuTileMap *a, const ScuTileMap *b, ScuRect rect)
{
    double sum = 0;
    for (int y = rect.y; y < scu_rect_bottom(rect); y++) {
        for (int x = rect.x; x < scu_rect_right(rect); x++)
            sum += fabs(fixture_channel(a, x, y, SCU_G) - fixture_channel(b, x, y, SCU_G));
    }
    return sum / (double)scu_rect_area(rect);
}

static ScuTileMap *coarse_picture(const ScuDocument *document, int coarseness)
{
    g_autoptr(ScuDocument) draft = scu_document_copy(document);
    g_autoptr(GArray) none = g_array_new(false, false, sizeof(ScuLayerId));
    g_assert_true(scu_document_coarsen(draft, coarseness, canvas, none, NULL, NULL, NULL));
    return fixture_picture(draft);
}

SCU_TEST(a_coarse_preview_looks_like_the_result)
{
    const char *const commands[] = {
        transforms[0],
        transforms[3],
        transforms[4],
        "{'op':'adjust.blur','sigma':25}",
        "{'op':'adjust.motion_blur','length':120,'angle':70}",
        "{'op':'adjust.hsb','hue':150}",
        "{'op':'fill','x':90,'y':70,'color':'#000000','threshold':0.2}",
        "{'op':'canvas.crop','rect':[10,0,200,150],'angle':20}",
        "{'op':'fill.gradient','from':[50,0],'to':[120,0],'stops':[[0,'#000000'],[1,'#ffffff']]}",
    };
    g_autoptr(ScuSession) session = layered_session();
    test_run(session, "{'op':'select.ellipse','rect':[10,10,150,130]}");
    g_autoptr(ScuTileMap) before = coarse_picture(test_document(session), 1);
    ScuRect coarse = scu_rect_shrink(canvas, 1);
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++) {
        g_autoptr(ScuDocument) shown =
            fixture_preview(session, &(ScuPreviewHint){canvas, 1}, commands[i]);
        g_assert_cmpint(shown->coarseness, ==, 1);
        g_assert_cmpint(shown->canvas.width, ==, coarse.width);
        g_autoptr(ScuTileMap) previewed = fixture_picture(shown);
        test_run(session, "%s", commands[i]);
        g_autoptr(ScuTileMap) after = coarse_picture(test_document(session), 1);
        g_assert_cmpfloat(mean_difference(previewed, after, coarse), <,
                          mean_difference(before, after, coarse) / 5);
        test_run(session, "{'op':'undo'}");
    }
}

SCU_TEST(a_drag_reduces_each_layer_once_and_works_only_on_what_shows)
{
    g_autoptr(ScuSession) session = layered_session();
    ScuPreviewHint hint = {canvas, 2};
    g_autoptr(ScuDocument) first = fixture_preview(session, &hint, "{'op':'adjust.hsb','hue':10}");
    g_autoptr(ScuDocument) second = fixture_preview(session, &hint, "{'op':'adjust.hsb','hue':20}");
    g_assert_nonnull(scu_layer_child(first->root, 0)->pixels);
    g_assert_true(scu_layer_child(first->root, 0)->pixels ==
                  scu_layer_child(second->root, 0)->pixels);

    g_autoptr(ScuDocument) corner =
        fixture_preview(session, &(ScuPreviewHint){{0, 0, 50, 50}}, "{'op':'adjust.invert'}");
    g_autoptr(ScuTileMap) changed = scu_tile_map_without(
        scu_document_find(corner, corner->active)->pixels, fixture_tiles(session));
    g_assert_cmpuint(scu_rect_area(scu_tile_map_bounds(changed)), ==, 1);
}

SCU_TEST(a_dragged_threshold_ends_where_a_fresh_fill_does)
{
    g_autoptr(ScuSession) dragged = layered_session();
    for (int threshold = 30; threshold > 0; threshold -= 9) {
        g_autofree char *command = g_strdup_printf("{'op':'fill','x':90,'y':70,'color':'#ff000080',"
                                                   "'reference':'all','grow':2,'threshold':0.%02d}",
                                                   threshold);
        g_autoptr(ScuDocument) shown = fixture_preview(dragged, &(ScuPreviewHint){canvas}, command);
        g_autoptr(ScuSession) fresh = layered_session();
        test_run(fresh, "%s", command);
        g_assert_cmpint(fixture_difference(scu_document_find(shown, shown->active)->pixels,
                                           fixture_tiles(fresh), canvas),
                        ==, 0);
    }
}

SCU_TEST(what_a_drag_keeps_is_let_go_when_it_ends)
{
    g_autoptr(ScuSession) session = layered_session();
    size_t before = scu_pool_bytes();
    scu_document_unref(fixture_preview(session, &(ScuPreviewHint){canvas, 1}, transforms[0]));
    g_assert_cmpuint(scu_pool_bytes(), >, before);
    scu_session_end_preview(session);
    g_assert_cmpuint(scu_pool_bytes(), <=, before);
}
