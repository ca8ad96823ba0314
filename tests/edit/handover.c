/* What is cut away or erased does not reach others. */
#include "edit/coverage.h"
#include "fixture.h"
#include "tile/placement.h"

static const char *const layered[] = {"a.scumble", "a.psd", "a.ora"};

static char *export_as(ScuSession *session, const char *name)
{
    g_autofree char *path = test_path(name);
    g_autoptr(json_object) reply =
        test_ask(session, "{'op':'export','path':'%s','overwrite':true}", path);
    return g_strdup(scu_json_text(reply));
}

static ScuSession *handed_over(ScuSession *session, const char *name)
{
    g_free(export_as(session, name));
    g_autofree char *path = test_path(name);
    ScuSession *other = scu_session_new();
    test_run(other, "{'op':'open','path':'%s'}", path);
    return other;
}

static void assert_on_canvas(const ScuDocument *document, ScuRect bounds)
{
    g_assert_false(scu_rect_is_empty(bounds));
    g_assert_true(scu_rect_equal(scu_rect_intersect(bounds, scu_document_rect(document)), bounds));
}

SCU_TEST(any_cut_drops_paint_masks_and_saved_selections)
{
    static const char *const cuts[] = {
        "'op':'canvas.crop','rect':[70,70,50,50]",
        "'op':'canvas.crop','rect':[70,70,50,50],'angle':20",
        "'op':'canvas.extend','left':-70,'bottom':-3,'top':9",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cuts); i++) {
        g_autoptr(ScuSession) session = fixture_dense(200, 200);
        test_run(session, "{'op':'select.ellipse','rect':[0,0,200,200]}");
        test_run(session, "{'op':'select.save','name':'Kept'}");
        test_run(session, "{'op':'mask.add'}");
        test_run(session, "{'op':'layer.set','locked':true,'visible':false}");
        test_run(session, "{%s}", cuts[i]);
        const ScuDocument *document = test_document(session);
        for (int plane = SCU_PLANE_PAINT; plane <= SCU_PLANE_MASK; plane++) {
            ScuRect bounds;
            scu_paint_bounds(scu_layer_child(document->root, 0)->planes[plane], &bounds, NULL);
            assert_on_canvas(document, bounds);
        }
        assert_on_canvas(
            document, scu_coverage_bounds(scu_layer_child(document->saved_selections, 0)->pixels));
        g_autofree char *reply = export_as(session, "a.scumble");
        g_assert_null(strstr(reply, "off the canvas"));
    }
}

SCU_TEST(layered_exports_note_paint_off_the_canvas)
{
    g_autoptr(ScuSession) session = fixture_dense(100, 100);
    test_run(session, "{'op':'transform.by','move':[1,0]}");
    test_run(session, "{'op':'canvas.extend','left':5}");
    for (size_t i = 0; i < G_N_ELEMENTS(layered); i++) {
        g_autofree char *reply = export_as(session, layered[i]);
        g_assert_nonnull(strstr(reply, "off the canvas, in \\\"Layer 1\\\""));
    }
    g_autofree char *flat = export_as(session, "a.png");
    g_assert_null(strstr(flat, "off the canvas"));

    test_run(session, "{'op':'select.all'}");
    test_run(session, "{'op':'canvas.crop'}");
    g_autofree char *cropped = export_as(session, "a.psd");
    g_assert_null(strstr(cropped, "off the canvas"));
}

SCU_TEST(clearing_or_cutting_all_takes_the_paint_off_the_canvas)
{
    g_autoptr(ScuSession) session = fixture_dense(100, 100);
    test_run(session, "{'op':'transform.by','move':[70,-30]}");
    test_run(session, "{'op':'select.rect','rect':[0,0,100,99]}");
    test_run(session, "{'op':'layer.clear'}");
    g_assert_cmpfloat(fixture_alpha(session, 150, 0), >, 0);
    test_run(session, "{'op':'select.all'}");
    test_run(session, "{'op':'layer.clear'}");
    g_assert_null(fixture_tiles(session));

    test_run(session, "{'op':'undo'}");
    test_run(session, "{'op':'clipboard.cut'}");
    g_assert_null(fixture_tiles(session));
    test_run(session, "{'op':'clipboard.paste'}");
    g_assert_nonnull(fixture_tiles(session));
}

SCU_TEST(a_copy_has_no_live_selection)
{
    g_autoptr(ScuSession) session = fixture_dense(100, 100);
    test_run(session, "{'op':'select.ellipse','rect':[0,0,50,50]}");
    g_autoptr(ScuSession) other = handed_over(session, "a.scumble");
    g_assert_false(test_document(other)->has_selection);
    g_assert_null(test_document(other)->selection);
    g_assert_true(test_document(session)->has_selection);
}

static bool is_named_secret(const ScuDocument *document)
{
    g_autoptr(GPtrArray) layers = scu_layer_descendants(document->root);
    bool found = false;
    for (guint i = 0; i < layers->len; i++)
        found |= strstr(scu_layer_props(layers->pdata[i])->name, "SECRET") != NULL;
    return found;
}

static ScuSession *with_words(void)
{
    ScuSession *session = test_session(300, 100);
    test_run(session, "{'op':'text','text':'A SECRET','x':10,'y':10,'new_layer':true}");
    test_run(session, "{'op':'layer.delete','layer':'Layer 1'}");
    return session;
}

SCU_TEST(a_copy_has_no_name_made_from_erased_words)
{
    static const struct {
        bool keeps_name;
        const char *commands[4];
    } cases[] = {
        {true, {"'transform.by','move':[7,3]", "'adjust.invert'"}},
        {true, {"'layer.clear'", "'layer.set','name':'My SECRET'"}},
        {false, {"'layer.clear'"}},
        {false, {"'select.rect','rect':[60,0,300,100]", "'layer.clear'"}},
        {false, {"'canvas.crop','rect':[0,0,55,100]"}},
        {false, {"'layer.fill','color':'#000000'"}},
        {false, {"'mask.add','hide':true"}},
        {false, {"'layer.clear'", "'layer.duplicate'"}},
        {false, {"'layer.clear'", "'layer.flatten'"}},
        {false, {"'layer.clear'", "'layer.add'", "'layer.merge_down'"}},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(ScuSession) session = with_words();
        for (const char *const *command = cases[i].commands; *command; command++)
            test_run(session, "{'op':%s}", *command);
        for (size_t format = 0; format < G_N_ELEMENTS(layered); format++) {
            g_autoptr(ScuSession) other = handed_over(session, layered[format]);
            g_assert_cmpint(is_named_secret(test_document(other)), ==, cases[i].keeps_name);
        }
        g_assert_true(is_named_secret(test_document(session)));
    }
}

SCU_TEST(a_saved_painting_remembers_where_a_name_came_from)
{
    g_autoptr(ScuSession) session = with_words();
    g_autoptr(ScuSession) reopened = handed_over(session, "a.scumble");
    test_run(reopened, "{'op':'layer.clear'}");
    g_autofree char *folder = test_path("layers");
    g_autoptr(json_object) reply = test_ask(reopened, "{'op':'export.layers','path':'%s'}", folder);
    g_assert_nonnull(strstr(scu_json_text(reply), "Text"));
    g_assert_null(strstr(scu_json_text(reply), "SECRET"));
}
