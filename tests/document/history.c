#include "document/change.h"
#include "document/painting.h"
#include "support/test.h"

static ScuLayerId random_layer(ScuSession *session)
{
    g_autoptr(GPtrArray) layers = scu_layer_descendants(test_document(session)->root);
    return scu_layer_id(layers->pdata[g_test_rand_int_range(0, (int)layers->len)]);
}

/* A and B stand for layers, and N for a number. */
static char *random_command(ScuSession *session)
{
    static const char *const forms[] = {
        "{'op':'layer.add','layer':A}",
        "{'op':'layer.add','name':'N'}",
        "{'op':'layer.duplicate','layers':[A,B]}",
        "{'op':'layer.delete','layer':A}",
        "{'op':'layer.move','layer':A,'above':B}",
        "{'op':'layer.move','layer':A,'below':B}",
        "{'op':'layer.move','layer':A,'into':B}",
        "{'op':'layer.group','layers':[A,B]}",
        "{'op':'layer.ungroup','layer':A}",
        "{'op':'layer.merge','layers':[A,B]}",
        "{'op':'layer.merge_down','layer':A}",
        "{'op':'layer.set','layer':A,'opacity':0.N,'blend':'screen','clip':true}",
        "{'op':'layer.fill','layer':A,'color':[0.N,0.5,1,0.N]}",
        "{'op':'layer.fill','color':[0.N,0.N,0,1]}",
        "{'op':'mask.add','layer':A}",
        "{'op':'mask.invert'}",
        "{'op':'mask.apply','layer':A}",
        "{'op':'select.ellipse','rect':[N,5,70,N],'mode':'add'}",
        "{'op':'select.none'}",
        "{'op':'background','color':[0.N,1,1,1]}",
    };
    GString *command = g_string_new(NULL);
    for (const char *at = forms[g_test_rand_int_range(0, G_N_ELEMENTS(forms))]; *at; at++) {
        if (*at == 'A' || *at == 'B')
            g_string_append_printf(command, "%u", random_layer(session));
        else if (*at == 'N')
            g_string_append_printf(command, "%d", g_test_rand_int_range(1, 100));
        else
            g_string_append_c(command, *at);
    }
    return g_string_free(command, false);
}

/* The hash is blind to the selection, which undo must restore too. */
static char *state_of(ScuSession *session)
{
    g_autofree char *hash = test_hash(session);
    const ScuDocument *document = test_document(session);
    uint64_t selection = document->has_selection;
    g_autoptr(GArray) tiles = scu_tile_map_list(document->selection, SCU_ALL_TILES);
    for (guint i = 0; i < tiles->len; i++)
        selection = selection * 31 + scu_tile_revision(g_array_index(tiles, ScuTileEntry, i).tile);
    return g_strdup_printf("%s %" G_GUINT64_FORMAT, hash, selection);
}

static void assert_state(ScuSession *session, const char *expected)
{
    g_autofree char *state = state_of(session);
    g_assert_cmpstr(state, ==, expected);
}

SCU_TEST(undo_and_redo_revisit_every_state)
{
    for (int round = 0; round < 6; round++) {
        g_autoptr(ScuSession) session = test_session(130, 70);
        g_autoptr(GPtrArray) states = g_ptr_array_new_with_free_func(g_free);
        g_ptr_array_add(states, state_of(session));
        while (states->len <= 70) {
            g_autofree char *command = random_command(session);
            g_autoptr(json_object) reply = scu_session_call_text(session, command, NULL, NULL);
            if (reply)
                g_ptr_array_add(states, state_of(session));
        }
        for (int step = 69; step >= 0; step--) {
            test_run(session, "{'op':'undo'}");
            assert_state(session, states->pdata[step]);
        }
        test_refused(session, "nothing to undo", "{'op':'undo'}");
        for (int step = 7; step <= 70; step += 7) {
            test_run(session, "{'op':'redo','steps':7}");
            assert_state(session, states->pdata[step]);
        }
    }
}

SCU_TEST(a_new_change_drops_what_was_undone)
{
    g_autoptr(ScuSession) session = test_session(8, 8);
    test_run(session, "{'op':'layer.add'}");
    test_run(session, "{'op':'undo','steps':5}");
    test_run(session, "{'op':'layer.set','opacity':0.5}");
    test_refused(session, "nothing to redo", "{'op':'redo'}");
}

SCU_TEST(a_step_holds_only_what_differs)
{
    g_autoptr(ScuSession) session = test_session(640, 640);
    for (int i = 0; i < 20; i++)
        test_run(session, "{'op':'layer.add'}");
    test_run(session, "{'op':'layer.fill','layer':'Layer 9','color':'#ff0000'}");
    test_run(session, "{'op':'select.rect','rect':[70,70,10,10]}");
    g_autoptr(ScuDocument) before = scu_document_ref(test_document(session));
    test_run(session, "{'op':'layer.fill','layer':'Layer 9','color':'#00ff00'}");

    g_autoptr(ScuExcerpt) excerpt = scu_excerpt_take(test_document(session), before);
    g_assert_cmpuint(excerpt->records->len, ==, 1);
    const ScuLayer *layer = g_array_index(excerpt->records, ScuLayerRecord, 0).layer;
    g_assert_true(scu_rect_equal(scu_tile_map_bounds(layer->pixels), (ScuRect){1, 1, 1, 1}));
    g_assert_null(excerpt->selection);
}

SCU_TEST(records_that_form_no_tree_are_refused)
{
    g_autoptr(ScuSession) session = test_session(8, 8);
    test_run(session, "{'op':'layer.add'}");
    test_run(session, "{'op':'layer.group'}");
    for (guint i = 0; i < 6; i++) {
        g_autoptr(ScuExcerpt) whole = scu_excerpt_take(test_document(session), NULL);
        ScuLayerRecord *record = &g_array_index(whole->records, ScuLayerRecord, i / 2);
        *(i % 2 ? &record->parent : &record->below) = record->layer->id;
        g_autoptr(GError) error = NULL;
        g_assert_null(scu_excerpt_build(whole, &error));
        g_assert_error(error, SCU_ERROR, SCU_ERROR_DAMAGED);
    }
}

SCU_TEST(the_hash_sees_paint_and_properties_but_not_ids_or_selections)
{
    g_autoptr(ScuSession) session = test_session(70, 70);
    test_run(session, "{'op':'layer.fill','color':'#336699'}");
    g_autofree char *hash = test_hash(session);
    test_run(session, "{'op':'layer.duplicate'}");
    test_run(session, "{'op':'layer.delete','layer':'Layer 1'}");
    test_run(session, "{'op':'layer.set','name':'Layer 1'}");
    test_run(session, "{'op':'select.rect','rect':[3,3,1,1]}");
    g_autofree char *same = test_hash(session);
    g_assert_cmpstr(same, ==, hash);

    static const char *const changes[] = {
        "{'op':'layer.fill','color':[0,0,0,0.001]}", "{'op':'layer.set','clip':true}",
        "{'op':'layer.group','name':'Layer 1'}",     "{'op':'mask.add'}",
        "{'op':'background','color':'#000000'}",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(changes); i++) {
        test_run(session, "%s", changes[i]);
        g_autofree char *changed = test_hash(session);
        g_assert_cmpstr(changed, !=, hash);
        test_run(session, "{'op':'undo'}");
    }
}
