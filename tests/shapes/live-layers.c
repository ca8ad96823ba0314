/* What all live layers share, tried on a layer of shapes. */
#include "shapes/measures.h"
#include "tile/placement.h"

#include <scumble/json.h>

static ScuSession *with_shapes(void)
{
    ScuSession *session = test_session(300, 200);
    test_run(session, "{'op':'shape.add','rect':[40,40,100,80],'fill':'#20c040','width':4}");
    test_run(session, "{'op':'shape.add','kind':'ellipse','rect':[220,120,60,60]}");
    return session;
}

static const ScuLayer *shapes_of(ScuSession *session)
{
    return layer_named(session, "Shapes 1");
}

static const char *const painting_commands[] = {
    "{'op':'stroke','brush':'ink/technical-pen','points':[[0,10,10,1],[1,200,150,1]]}",
    "{'op':'layer.fill','color':'#ff0000'}",
    "{'op':'layer.clear'}",
    "{'op':'clipboard.cut'}",
    "{'op':'adjust.invert'}",
    "{'op':'adjust.blur','sigma':3}",
    "{'op':'fill','x':5,'y':5,'color':'#ff0000'}",
    "{'op':'transform.corners','corners':[0,0,250,30,250,150,0,199]}",
    "{'op':'transform.warp','columns':2,'rows':2,'points':[[0,0],[250,30],[0,199],[250,150]]}",
};

SCU_TEST(what_needs_paint_turns_the_layer_into_it_in_one_step)
{
    g_autoptr(ScuSession) session = with_shapes();
    g_autofree char *hash = test_hash(session);
    for (size_t i = 0; i < G_N_ELEMENTS(painting_commands); i++) {
        test_run(session, "%s", painting_commands[i]);
        g_assert_cmpint(shapes_of(session)->kind, ==, SCU_LAYER_PAINT);
        g_assert_null(shapes_of(session)->extras.members);
        test_run(session, "{'op':'undo'}");
        assert_hash(session, hash);
    }
    test_run(session, "{'op':'select.rect','rect':[0,0,100,100]}");
    test_run(session, "{'op':'transform.by','move':[3,0]}");
    g_assert_cmpint(shapes_of(session)->kind, ==, SCU_LAYER_PAINT);
}

SCU_TEST(a_protected_session_refuses_those_and_their_previews)
{
    g_autoptr(ScuSession) session = with_shapes();
    scu_session_protect_live_layers(session, true);
    for (size_t i = 1; i < G_N_ELEMENTS(painting_commands); i++)
        test_refused(session, "could no longer be edited", "%s", painting_commands[i]);
    for (int coarseness = 0; coarseness < 3; coarseness++) {
        ScuPreviewHint hint = {{0, 0, 300, 200}, coarseness};
        g_autoptr(json_object) invert = fixture_command("{'op':'adjust.invert'}");
        g_autoptr(GError) error = NULL;
        g_assert_false(scu_session_preview(session, invert, &hint, NULL, &error));
        g_assert_error(error, SCU_ERROR, SCU_ERROR_LIVE_LAYER);
        scu_document_unref(fixture_preview(session, &hint, "{'op':'transform.by','rotate':30}"));
        scu_document_unref(fixture_preview(session, &hint, "{'op':'canvas.rotate','angle':30}"));
        scu_document_unref(fixture_preview(session, &hint, "{'op':'shape.set','move':[5,5]}"));
    }
}

SCU_TEST(all_else_leaves_it_editable_and_sharp)
{
    static const char *const commands[] = {
        "{'op':'transform.by','rotate':30,'scale':[1.3,0.8]}",
        "{'op':'canvas.flip'}",
        "{'op':'canvas.rotate','angle':90}",
        "{'op':'canvas.rotate','angle':12}",
        "{'op':'canvas.extend','left':30}",
        "{'op':'canvas.resample','width':700}",
        "{'op':'layer.set','opacity':0.5,'effects':[{'kind':'outline'}]}",
        "{'op':'mask.add'}",
        "{'op':'layer.fill','color':'#808080'}",
        "{'op':'layer.duplicate'}",
    };
    g_autoptr(ScuSession) session = with_shapes();
    scu_session_protect_live_layers(session, true);
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++) {
        test_run(session, "%s", commands[i]);
        g_assert_cmpint(scu_layer_figures(shapes_of(session))->len, ==, 2);
        assert_as_if_fresh(session);
    }
    g_assert_cmpint(scu_layer_figures(layer_named(session, "Shapes 1 copy"))->len, ==, 2);
}

SCU_TEST(a_command_that_changes_no_tile_of_it_leaves_it_editable)
{
    g_autoptr(ScuSession) session = with_shapes();
    test_run(session, "{'op':'select.rect','rect':[0,192,60,8]}");
    test_run(session, "{'op':'layer.clear'}");
    g_assert_cmpint(shapes_of(session)->kind, ==, SCU_LAYER_SHAPES);
}

SCU_TEST(a_crop_drops_what_lies_outside)
{
    g_autoptr(ScuSession) session = with_shapes();
    test_run(session, "{'op':'canvas.crop','rect':[20,20,100,100]}");
    g_assert_cmpint(scu_layer_figures(shapes_of(session))->len, ==, 1);
    ScuRect bounds;
    g_assert_true(scu_paint_bounds(shapes_of(session)->pixels, &bounds, NULL));
    g_assert_true(scu_rect_equal(bounds, (ScuRect){18, 18, 82, 82}));
}

SCU_TEST(it_is_saved_with_its_history_and_counts_in_the_hash)
{
    g_autoptr(ScuSession) session = with_shapes();
    g_autofree char *path = test_path("shapes.scumble");
    g_autofree char *live = test_hash(session);
    test_run(session, "{'op':'layer.rasterize'}");
    g_autofree char *plain = test_hash(session);
    g_assert_cmpstr(live, !=, plain);
    test_run(session, "{'op':'save','path':'%s'}", path);
    test_run(session, "{'op':'open','path':'%s'}", path);
    assert_hash(session, plain);
    test_run(session, "{'op':'undo'}");
    assert_hash(session, live);
    test_run(session, "{'op':'shape.set','shape':1,'width':9}");
    assert_as_if_fresh(session);
}

SCU_TEST(its_colours_follow_the_profile)
{
    g_autoptr(ScuSession) session = with_shapes();
    test_run(session, "{'op':'profile.convert','profile':'display-p3'}");
    ScuColor converted = test_pixel(session, "layer", 90, 80);
    g_assert_cmpfloat(converted.r, >, 0.3);
    test_run(session, "{'op':'shape.set','shape':1,'move':[1,0]}");
    assert_color_near(test_pixel(session, "layer", 90, 80), converted.r, converted.g, converted.b,
                      1, 1.0 / 255);
}

SCU_TEST(layered_exports_have_its_pixels_and_say_so)
{
    for (const char *const *name = (const char *[]){"out.psd", "out.ora", NULL}; *name; name++) {
        g_autoptr(ScuSession) session = with_shapes();
        g_autofree char *path = test_path(*name);
        double area = channel_area(shapes_of(session)->pixels, SCU_A);
        g_autoptr(json_object) reply = test_ask(session, "{'op':'export','path':'%s'}", path);
        g_assert_nonnull(strstr(scu_json_text(reply), "its shapes were turned into pixels"));
        test_run(session, "{'op':'open','path':'%s'}", path);
        assert_near(channel_area(shapes_of(session)->pixels, SCU_A), area, 1);
    }
}

SCU_TEST(edits_among_many_shapes_give_what_drawing_them_all_does)
{
    g_autoptr(ScuSession) session = test_session(300, 300);
    for (int step = 0; step < 80; step++) {
        const GPtrArray *figures = step ? scu_layer_figures(shapes_of(session)) : NULL;
        int job = step < 30 ? 0 : g_test_rand_int_range(0, 5);
        int id =
            job ? ((ScuFigure *)figures->pdata[g_test_rand_int_range(0, (int)figures->len)])->id
                : 0;
        double x = g_test_rand_double_range(0, 250), y = g_test_rand_double_range(0, 250);
        if (job == 0)
            test_run(session, "{'op':'shape.add','rect':[%f,%f,70,50],'fill':'#%06x'}", x, y,
                     g_test_rand_int_range(0, 1 << 24));
        else if (job == 1)
            test_run(session, "{'op':'shape.set','shape':%d,'move':[%f,%f]}", id, x / 9, y / -9);
        else if (job == 2)
            test_run(session, "{'op':'shape.delete','shape':%d}", id);
        else
            test_run(session, "{'op':'shape.set','shape':%d,'order':'%s'}", id,
                     job == 3 ? "front" : "back");
    }
    /* Parsed afresh from its text, and drawn from nothing. */
    g_autoptr(ScuDocument) fresh = scu_document_copy(test_document(session));
    ScuLayer *layer = scu_document_edit_layer(fresh, fresh->active);
    g_autoptr(json_object) list = scu_extras_to_json(&layer->extras, "shapes");
    g_assert_true(scu_extras_set(&layer->extras, "shapes", NULL, NULL) &&
                  scu_extras_set(&layer->extras, "shapes", list, NULL) &&
                  scu_live_layer_draw(fresh, layer, NULL, NULL));
    g_autoptr(ScuSession) other = scu_session_new_for(fresh);
    g_autofree char *hash = test_hash(session);
    assert_hash(other, hash);
}

SCU_TEST(imported_shapes_and_lines_are_edited_where_they_were_put)
{
    g_autofree char *path = test_path("parts.scumble");
    g_autoptr(ScuSession) source = with_shapes();
    test_run(source, "{'op':'layer.add','kind':'lines','name':'Ink'}");
    test_run(source, "{'op':'stroke','radius':4,'points':[[0,20,170,1],[1,120,170,1]]}");
    test_run(source, "{'op':'save','path':'%s'}", path);

    g_autoptr(ScuSession) session = test_session(600, 400);
    test_run(session, "{'op':'layer.import','path':'%s','layers':true,'x':250,'y':150}", path);
    test_run(session, "{'op':'line.set','x':320,'y':320,'color':'#0000ff'}");
    test_run(session, "{'op':'shape.set','layer':'Shapes 1','shape':1,'fill':'#ff0000'}");
    assert_color_near(test_pixel(session, "canvas", 320, 320), 0, 0, 1, 1, 0.01);
    assert_color_near(test_pixel(session, "canvas", 340, 230), 1, 0, 0, 1, 0);
    assert_near(test_pixel(session, "canvas", 90, 80).a, 0, 0);
}
