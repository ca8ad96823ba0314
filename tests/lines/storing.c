/* That edits leave what drawing afresh would, and cost only what they touch. */
#include "base/parallel.h"
#include "document/change.h"
#include "inking.h"
#include "lines/line-set.h"

#include <scumble/brush.h>
#include <stdio.h>

enum { WIDTH = 330, HEIGHT = 260 };

static int any(int below)
{
    return g_test_rand_int_range(0, below);
}

static char *random_stroke(void)
{
    const char *const ways[] = {
        "'radius':3",
        "'brush':'pencil/HB'",
        "'brush':'dry/chalk','radius':5,'opacity':0.7",
        "'brush':'ink/calligraphy','radius':5,'symmetry':'vertical'",
        "'radius':6,'settings':{'blend':'multiply','scatter':2},'color':'#20a040'",
        "'tool':'erase','radius':9"};
    g_autofree char *points = wave_points(any(WIDTH + 40) - 20, any(HEIGHT), any(WIDTH),
                                          any(HEIGHT), any(20), 40 + any(200));
    return g_strdup_printf("{'op':'stroke',%s,'seed':%d,'points':%s}",
                           ways[any(G_N_ELEMENTS(ways))], any(5000), points);
}

static char *random_command(void)
{
    static const char *const touches[] = {
        "'line.erase','to':'crossing'",  "'line.erase','to':'ends'",
        "'line.move','by':[23.5,-11]",   "'line.pinch','by':[-30,17]",
        "'line.thicken','factor':1.7",   "'line.smooth'",
        "'line.join','gap':90",          "'line.set','color':'#c0402080'",
        "'line.set','brush':'pencil/6B'"};
    static const char *const others[] = {
        "{'op':'undo'}",
        "{'op':'undo'}",
        "{'op':'redo'}",
        "{'op':'select.none'}",
        "{'op':'select.ellipse','rect':[60,40,120,150],'feather':6}",
        "{'op':'transform.by','rotate':21,'scale':[1.1,0.9]}",
        "{'op':'canvas.flip'}",
        "{'op':'line.redraw','points':[[100,100],[150,90],[180,140]],'reach':40}"};
    const char *touch = touches[any(G_N_ELEMENTS(touches))];
    switch (any(6)) {
    case 0:
    case 1:
        return random_stroke();
    case 2:
        return g_strdup(others[any(G_N_ELEMENTS(others))]);
    case 3:
        return g_strdup_printf("{'op':%s,'through':[[%d,%d],[%d,%d]]}", touch, any(WIDTH),
                               any(HEIGHT), any(WIDTH), any(HEIGHT));
    default:
        return g_strdup_printf("{'op':%s,'x':%d,'y':%d,'reach':60}", touch, any(WIDTH),
                               any(HEIGHT));
    }
}

SCU_TEST(an_edited_layer_equals_one_drawn_afresh)
{
    g_autofree char *path = test_path("lines.scumble");
    g_autoptr(ScuSession) session = inking_session(WIDTH, HEIGHT);
    for (int i = 0; i < 10; i++)
        ink_line(session, any(WIDTH), any(HEIGHT), any(WIDTH), any(HEIGHT));
    int done = 0;
    for (int round = 1; round <= (g_test_slow() ? 3000 : 100); round++) {
        g_autofree char *text = random_command();
        g_autoptr(json_object) command = fixture_command(text);
        g_autoptr(GError) error = NULL;
        scu_set_thread_count(1 + any(3));
        g_autoptr(json_object) reply = scu_session_call(session, command, NULL, &error);
        g_assert_true(reply || error->code == SCU_ERROR_INVALID);
        done += reply != NULL;
        if (round % 20 == 0) {
            g_autofree char *hash = test_hash(session);
            test_run(session, "{'op':'save','path':'%s','overwrite':true}", path);
            test_run(session, "{'op':'new','width':1,'height':1}");
            test_run(session, "{'op':'open','path':'%s'}", path);
            assert_hash(session, hash);
        }
        assert_as_drawn_afresh(session);
    }
    scu_set_thread_count(0);
    g_assert_cmpint(done, >, 70);
}

SCU_TEST(an_edit_stores_one_page_and_draws_only_its_own_tiles)
{
    g_autoptr(ScuSession) session = inking_session(1280, 1280);
    for (int y = 0; y < 1280; y += 64) {
        for (int x = 0; x < 1280; x += 64)
            ink_line(session, x + 10, y + 10, x + 50, y + 50);
    }
    g_autoptr(ScuDocument) before = scu_document_ref(test_document(session));
    test_run(session, "{'op':'line.move','x':670,'y':670,'by':[64,0]}");
    g_autoptr(ScuExcerpt) step = scu_excerpt_take(before, test_document(session));
    const ScuLayer *layer = g_array_index(step->records, ScuLayerRecord, 0).layer;
    g_autoptr(GArray) tiles = scu_tile_map_list(layer->pixels, SCU_ALL_TILES);
    g_assert_cmpint(tiles->len, ==, 2);
    g_autoptr(ScuLineSet) old = scu_line_set_open(scu_document_find(before, layer->id), NULL);
    g_autoptr(ScuLineSet) new =
        scu_line_set_open(scu_document_find(test_document(session), layer->id), NULL);
    for (guint i = 0; i < 400; i++)
        g_assert_cmpint(scu_line_set_record(old, i) != scu_line_set_record(new, i), ==, i == 210);
    g_assert_cmpint(scu_extras_attachment_count(&layer->extras), ==, 1);
    g_assert_cmpint(((ScuAttachment *)layer->extras.attachments->pdata[0])->size, <, 16384);
}

SCU_TEST(a_line_keeps_its_brush_as_it_was_and_no_longer)
{
    g_autoptr(ScuSession) session = inking_session(200, 100);
    g_autofree char *path = test_path("own.scumblebrush");
    g_autoptr(ScuBrush) chalk = scu_brush_find("dry/chalk", NULL);
    g_assert_true(scu_brushes_write((const ScuBrush *[]){chalk}, 1, path, NULL));
    test_run(session, "{'op':'stroke','brush':'%s','points':[[0,9,30,1],[1,190,30,1]]}", path);
    g_assert_cmpint(remove(path), ==, 0);
    ink_line(session, 9, 90, 190, 90);
    assert_as_drawn_afresh(session);

    const ScuExtras *extras =
        &scu_document_find(test_document(session), test_document(session)->active)->extras;
    g_assert_cmpint(scu_extras_attachment_count(extras), ==, 3);
    test_run(session, "{'op':'line.erase','lines':[1],'to':'ends'}");
    extras = &scu_document_find(test_document(session), test_document(session)->active)->extras;
    g_assert_cmpint(scu_extras_attachment_count(extras), ==, 2);
}

SCU_TEST(every_truncated_page_is_refused_or_is_shorter)
{
    g_autoptr(ScuSession) session = inking_session(100, 100);
    ink_line(session, 10, 10, 90, 90);
    ink_line(session, 10, 90, 90, 10);
    const ScuLayer *layer =
        scu_document_find(test_document(session), test_document(session)->active);
    g_autoptr(GBytes) page =
        scu_attachment_read(scu_extras_attachment(&layer->extras, "lines/page-00000000"), NULL);
    int accepted = 0;
    for (size_t size = 0; size < g_bytes_get_size(page); size++) {
        g_autoptr(GBytes) start = g_bytes_new_from_bytes(page, 0, size);
        g_autoptr(GError) error = NULL;
        g_autoptr(GPtrArray) records = scu_line_page_read(start, &error);
        g_assert_true(records ? (int)records->len == accepted++ : error->code == SCU_ERROR_DAMAGED);
    }
    g_assert_cmpint(accepted, ==, 2);
}
