#include "document/selection.h"
#include "support/test.h"

static void append_outline(GString *text, const ScuLayer *group)
{
    for (int i = 0; i < scu_layer_child_count(group); i++) {
        const ScuLayer *layer = scu_layer_child(group, i);
        g_string_append_printf(text, "%s%s%s", i ? " " : "", layer->props.clip ? ">" : "",
                               layer->props.name);
        if (layer->children) {
            g_string_append_c(text, '(');
            append_outline(text, layer);
            g_string_append_c(text, ')');
        }
    }
}

static void assert_gives(ScuSession *session, const char *command, const char *outline)
{
    test_run(session, "%s", command);
    g_autoptr(GString) text = g_string_new(NULL);
    append_outline(text, test_document(session)->root);
    g_assert_cmpstr(text->str, ==, outline);
}

static ScuSession *lettered_session(void)
{
    ScuSession *session = test_session(70, 70);
    test_run(session, "{'op':'layer.set','name':'a'}");
    for (const char *name = "bcd"; *name; name++)
        test_run(session, "{'op':'layer.add','name':'%c'}", *name);
    return session;
}

SCU_TEST(layers_are_moved_grouped_copied_and_deleted)
{
    g_autoptr(ScuSession) session = lettered_session();
    assert_gives(session, "{'op':'layer.move','below':'a'}", "d a b c");
    assert_gives(session, "{'op':'layer.move','layers':['b','d'],'above':'c'}", "a c d b");
    assert_gives(session, "{'op':'layer.group','layers':['d','a'],'name':'g'}", "c g(a d) b");
    assert_gives(session, "{'op':'layer.move','layer':'b','into':'g'}", "c g(a d b)");
    test_refused(session, "among what is being moved", "{'op':'layer.move','above':'a'}");
    test_refused(session, "not a group", "{'op':'layer.move','into':'c'}");
    assert_gives(session, "{'op':'layer.duplicate'}", "c g(a d b) g copy(a d b)");
    assert_gives(session, "{'op':'layer.ungroup'}", "c g(a d b) a d b");
    assert_gives(session, "{'op':'layer.delete'}", "c g(a d b) a d");
    assert_gives(session, "{'op':'layer.delete'}", "c g(a d b) a");
    assert_gives(session, "{'op':'layer.delete','layers':['c','g','a']}", "Layer 1");
}

SCU_TEST(clipped_layers_stay_on_their_base)
{
    g_autoptr(ScuSession) session = lettered_session();
    test_run(session, "{'op':'layer.set','layer':'b','clip':true}");
    assert_gives(session, "{'op':'layer.add','layer':'a','name':'e'}", "a >e >b c d");
    assert_gives(session, "{'op':'layer.group','layers':['e','b'],'name':'g'}", "a >g(e b) c d");
    assert_gives(session, "{'op':'layer.ungroup'}", "a >e >b c d");
    assert_gives(session, "{'op':'layer.duplicate','layer':'a'}", "a >e >b a copy c d");
    test_run(session, "{'op':'layer.select','name':'a'}");
    assert_gives(session, "{'op':'text','text':'t','x':0,'y':0,'new_layer':true}",
                 "a >e >b t a copy c d");
}

SCU_TEST(locks_hold_through_groups)
{
    g_autoptr(ScuSession) session = lettered_session();
    test_run(session, "{'op':'layer.group','name':'g'}");
    test_refused(session, "is a group", "{'op':'layer.fill','color':'#000000'}");
    test_run(session, "{'op':'layer.set','locked':true}");
    test_refused(session, "group \"g\" is locked",
                 "{'op':'layer.fill','layer':'d','color':'#000000'}");
    test_refused(session, "locked", "{'op':'layer.delete','layer':'d'}");
    test_refused(session, "locked", "{'op':'mask.add'}");
}

SCU_TEST(alpha_lock_and_the_selection_hold_paint_back)
{
    g_autoptr(ScuSession) session = test_session(70, 70);
    test_run(session, "{'op':'select.rect','rect':[0,0,10.5,100]}");
    test_run(session, "{'op':'layer.fill','color':[1,0,0,1]}");
    assert_color_near(test_pixel(session, "layer", 10, 69), 1, 0, 0, 0.5, 0.003);
    assert_color_near(test_pixel(session, "layer", 5, 70), 0, 0, 0, 0, 0);
    test_run(session, "{'op':'select.none'}");
    test_run(session, "{'op':'layer.set','alpha_lock':true}");
    test_run(session, "{'op':'layer.fill','color':[0,0,1,0.25]}");
    assert_color_near(test_pixel(session, "layer", 10, 69), 0.75, 0, 0.25, 0.5, 0.003);
    assert_color_near(test_pixel(session, "layer", 11, 69), 0, 0, 0, 0, 0);
}

SCU_TEST(the_selection_rounds_to_nearest)
{
    g_autoptr(ScuTile) before_tile = picture_noise_tile(1);
    g_autoptr(ScuTile) after_tile = picture_noise_tile(2);
    const ScuPixels *before = scu_tile_pin(before_tile, NULL);
    const ScuPixels *after = scu_tile_pin(after_tile, NULL);
    ScuCoverage coverage;
    for (int i = 0; i < SCU_TILE_AREA; i++)
        coverage.value[i] = i % 256;
    SCU_FOR_EACH_TIER(tier) {
        ScuPixels shown;
        scu_selection_limit(&shown, before, after, &coverage, 0, SCU_TILE_SIDE);
        for (int i = 0; i < SCU_TILE_AREA * SCU_CHANNELS; i++) {
            int channel = i % SCU_CHANNELS;
            int index = i / SCU_CHANNELS;
            int weighted = before->plane[channel][index] * (255 - index % 256) +
                           after->plane[channel][index] * (index % 256);
            g_assert_cmpint(shown.plane[channel][index], ==, (weighted + 127) / 255);
        }
    }
    scu_tile_unpin(before_tile);
    scu_tile_unpin(after_tile);
}

SCU_TEST(limits_are_refused)
{
    g_autoptr(ScuSession) session = test_session(8, 8);
    test_refused(session, "65536", "{'op':'new','width':65537,'height':1}");
    for (int depth = 0; depth < SCU_MAX_GROUP_DEPTH; depth++)
        test_run(session, "{'op':'layer.group'}");
    test_refused(session, "64 deep", "{'op':'layer.group'}");

    test_run(session, "{'op':'new','width':8,'height':8}");
    for (int doubling = 0; doubling < 11; doubling++) {
        test_run(session, "{'op':'layer.group','name':'%d'}", doubling);
        test_run(session, "{'op':'layer.duplicate'}");
        test_run(session, "{'op':'layer.group','layers':['%d','%d copy']}", doubling, doubling);
    }
    test_refused(session, "10000 layers", "{'op':'layer.duplicate'}");
}

SCU_TEST(layers_are_found_in_any_order)
{
    g_autoptr(ScuSession) session = test_session(8, 8);
    for (int i = 0; i < 60; i++) {
        test_run(session, "{'op':'layer.add'}");
        if (i % 7 == 0)
            test_run(session, "{'op':'layer.group'}");
        if (i % 14 == 0)
            test_run(session, "{'op':'layer.select','name':'Layer %d'}", i + 2);
    }
    const ScuDocument *document = test_document(session);
    g_autoptr(GPtrArray) layers = scu_layer_descendants(document->root);
    for (int i = 0; i < 1000; i++) {
        const ScuLayer *layer = layers->pdata[g_test_rand_int_range(0, (int)layers->len)];
        g_assert_true(scu_document_find(document, layer->id) == layer);
        ScuPlace place = scu_document_place_of(document, layer->id);
        g_assert_true(scu_layer_child(scu_document_find(document, place.parent), place.index) ==
                      layer);
        g_assert_null(scu_document_find(document, document->next_id));
    }
}

SCU_TEST(hundreds_of_small_layers_each_show_in_their_own_place)
{
    enum { LAYERS = 150, COLUMNS = 15, PITCH = 100 };
    g_autoptr(ScuSession) session = test_session(COLUMNS * PITCH, LAYERS / COLUMNS * PITCH);
    for (int i = 0; i < LAYERS; i++) {
        test_run(session, "{'op':'layer.add'}");
        test_run(session, "{'op':'select.rect','rect':[%d,%d,20,20]}", i % COLUMNS * PITCH,
                 i / COLUMNS * PITCH);
        test_run(session, "{'op':'layer.fill','color':[%f,0,0,1]}", i / (double)LAYERS);
    }
    test_run(session, "{'op':'layer.flatten'}");
    for (int i = 0; i < LAYERS; i++)
        assert_color_near(
            test_pixel(session, "layer", i % COLUMNS * PITCH + 15, i / COLUMNS * PITCH + 15),
            i / (double)LAYERS, 0, 0, 1, 0.001);
}
