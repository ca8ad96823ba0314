/* Undo steps leave out the picture of wet paint, and must give it back all the same. */
#include "document/paper.h"
#include "glaze/glaze.h"
#include "wet/measure.h"

#include <glib/gstdio.h>
#include <scumble/painting.h>
#include <scumble/store.h>

enum { WIDTH = 420, HEIGHT = 300 };

static const char *const edits[] = {
    "{'op':'paint.dry'}",
    "{'op':'paint.wait','seconds':0.05}",
    "{'op':'paint.tilt','tilt':[0.3,1]}",
    "{'op':'paper.set','kind':'rough'}",
    "{'op':'paper.set','kind':'canvas','scale':2}",
    "{'op':'layer.set','alpha_lock':true}",
    "{'op':'layer.set','alpha_lock':false}",
    "{'op':'layer.duplicate'}",
    "{'op':'layer.fill','color':'#ffffe0'}",
    "{'op':'select.rect','rect':[30,20,300,200]}",
    "{'op':'select.none'}",
    "{'op':'canvas.flip','axis':'horizontal'}",
    "{'op':'stroke','brush':'erase/hard','radius':20,'points':[[0,90,99,1],[0.05,300,130,1]]}",
    "{'op':'undo'}",
};

static ScuPoint anywhere(void)
{
    int x = g_test_rand_int_range(0, WIDTH);
    return (ScuPoint){x, g_test_rand_int_range(0, HEIGHT)};
}

static int position(ScuSession *session)
{
    return scu_painting_undo_count(scu_session_painting(session));
}

static void edit_at_random(ScuSession *session)
{
    static const char *const brushes[] = {"wash", "mop", "water", "round"};
    int choice = position(session) > 0 ? g_test_rand_int_range(0, 20) : 0;
    if (choice == 19 && !test_document(session)->has_selection) {
        test_run(session, "{'op':'transform','matrix':[1,0,64,0,1,0,0,0,1]}");
        return;
    }
    if (choice >= 10) {
        test_run(session, "%s", edits[g_test_rand_int_range(0, G_N_ELEMENTS(edits))]);
        return;
    }
    const char *brush = brushes[g_test_rand_int_range(0, G_N_ELEMENTS(brushes))];
    const char *color = g_test_rand_bit() ? RED : BLUE;
    ScuPoint from = anywhere();
    wet_line(session, brush, color, from, anywhere(), "'radius':24,");
}

static void assert_state(ScuSession *session, int state, const GPtrArray *hashes)
{
    int steps = state - position(session);
    test_run(session, "{'op':'%s','steps':%d}", steps < 0 ? "undo" : "redo", ABS(steps));
    g_autofree char *hash = test_hash(session);
    g_assert_cmpstr(hash, ==, hashes->pdata[state]);
}

static void assert_every_state(ScuSession *session, const GPtrArray *hashes)
{
    for (int state = (int)hashes->len - 1; state >= 0; state--)
        assert_state(session, state, hashes);
    for (guint i = 0; i < hashes->len; i++)
        assert_state(session, g_test_rand_int_range(0, (int)hashes->len), hashes);
}

SCU_TEST(every_state_comes_back_as_it_was_shown)
{
    for (int round = 0; round < 3; round++) {
        g_autoptr(ScuSession) session = test_session(WIDTH, HEIGHT);
        g_autofree char *path = test_path("wet.scumble");
        g_autoptr(GPtrArray) hashes = g_ptr_array_new_with_free_func(g_free);
        g_ptr_array_add(hashes, test_hash(session));
        test_run(session, "{'op':'save','path':'%s','autosave':%s}", path,
                 round % 2 ? "true" : "false");
        for (int i = 0; i < 24; i++) {
            edit_at_random(session);
            g_ptr_array_set_size(hashes, position(session));
            g_ptr_array_add(hashes, test_hash(session));
        }
        assert_every_state(session, hashes);
        test_run(session, "{'op':'save'}");
        test_run(session, "{'op':'open','path':'%s'}", path);
        assert_every_state(session, hashes);
        test_run(session, "{'op':'check','path':'%s'}", path);
        g_remove(path);
    }
}

SCU_TEST(dry_paint_comes_back_exactly_on_another_processor)
{
    g_autoptr(ScuSession) session = test_session(WIDTH, HEIGHT);
    g_autofree char *path = test_path("wet.scumble");
    wet_area(session, "wash", BLUE, (ScuRect){40, 40, 340, 200});
    let_flow(session, 1);
    test_run(session, "{'op':'paint.dry'}");
    g_autofree char *dry = test_hash(session);
    test_run(session, "{'op':'save','path':'%s'}", path);
    SCU_FOR_EACH_TIER(tier) {
        test_run(session, "{'op':'open','path':'%s'}", path);
        test_run(session, "{'op':'undo','steps':2}");
        test_run(session, "{'op':'redo','steps':2}");
        g_autofree char *redone = test_hash(session);
        g_assert_cmpstr(redone, ==, dry);
    }
}

static double saved_size(ScuSession *session, const char *op, const char *name)
{
    g_autofree char *path = test_path(name);
    test_run(session, "{'op':'%s','path':'%s'}", op, path);
    GStatBuf status;
    g_assert_cmpint(g_stat(path, &status), ==, 0);
    return (double)status.st_size;
}

SCU_TEST(a_step_in_a_wash_takes_far_less_room_than_the_wash)
{
    enum { DROPS = 8 };
    g_autoptr(ScuSession) session = test_session(WIDTH, HEIGHT);
    wet_area(session, "wash", BLUE, (ScuRect){0, 0, WIDTH, HEIGHT});
    for (int i = 0; i < DROPS; i++) {
        wet_drop(session, "wash", RED, anywhere());
        let_flow(session, 0.1);
    }
    double whole = saved_size(session, "save", "history.scumble");
    test_run(session, "{'op':'paint.dry'}");
    double picture = saved_size(session, "export", "picture.scumble");
    g_assert_cmpfloat((whole - picture) / DROPS, <, picture / 3);
}

/* Drawing the ground needs the same scratch as drawing the glaze on it. */
SCU_TEST(a_glaze_may_lie_on_one_that_is_not_drawn_yet)
{
    g_autoptr(ScuSession) under = test_session(WIDTH, HEIGHT), over = test_session(WIDTH, HEIGHT);
    wet_area(under, "wash", BLUE, (ScuRect){40, 40, 100, 100});
    wet_area(over, "wash", RED, (ScuRect){40, 40, 100, 100});
    let_flow(under, 0.1);
    test_run(under, "{'op':'undo'}");
    test_run(under, "{'op':'redo'}");
    const ScuDocument *document = test_document(over);
    ScuGlaze glaze = scu_layer_glaze(scu_document_find(document, document->active), document);
    glaze.ground = scu_document_find(test_document(under), test_document(under)->active)->pixels;
    const ScuTilePos pos = {1, 1};
    g_assert_false(scu_tile_is_resident(scu_tile_map_get(glaze.ground, pos)));

    g_autoptr(ScuPaper) paper = scu_document_paper(document, NULL);
    int place = scu_place_in_block(pos);
    ScuTile *made[2][SCU_BLOCK_AREA];
    for (int i = 0; i < 2; i++)
        g_assert_true(scu_glaze_draw(&glaze, paper, scu_block_of(pos), 1 << place, made[i], NULL));
    g_autoptr(ScuTile) first = made[0][place], second = made[1][place];
    const ScuPixels *on_undrawn = scu_tile_pin(first, NULL), *on_drawn = scu_tile_pin(second, NULL);
    g_assert_cmpmem(on_undrawn, sizeof *on_undrawn, on_drawn, sizeof *on_drawn);
    scu_tile_unpin(first);
    scu_tile_unpin(second);
}
