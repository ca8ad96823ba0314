/* A stroke as a live edit, rolled back and replayed, and as a command. */
#include "brush/rig.h"
#include "document/painting.h"
#include "tile/backing.h"

enum { SIDE = 320 };

static const ScuRect canvas = {0, 0, SIDE, SIDE};

static ScuStroke *begin_with(ScuSession *session, const ScuStrokeOptions *options,
                             const GArray *samples)
{
    ScuStroke *stroke = scu_stroke_begin(scu_session_painting(session), options, NULL);
    g_assert_true(scu_stroke_add(stroke, (const ScuPenSample *)samples->data, samples->len, NULL));
    return stroke;
}

static double shown_ink(ScuSession *session, ScuRect area)
{
    g_autoptr(ScuDocument) shown = scu_painting_shown(scu_session_painting(session), NULL);
    return ink_in(scu_document_find(shown, shown->active)->pixels, area);
}

SCU_TEST(a_stroke_shows_as_it_grows_and_leaves_no_trace_if_cancelled)
{
    g_autoptr(ScuSession) session = test_session(SIDE, SIDE);
    g_autoptr(ScuBrush) brush = strokes_round_brush(5);
    g_autoptr(GArray) line = strokes_line((ScuPoint){20, 20}, (ScuPoint){120, 20}, 10);
    ScuStrokeOptions options = options_for(brush);
    const ScuDocument *before = test_document(session);
    ScuStroke *stroke = begin_with(session, &options, line);
    g_assert_cmpfloat_with_epsilon(shown_ink(session, canvas), 1070, 50);
    g_assert_null(strokes_tiles(session));
    test_refused(session, "stroke", "{'op':'layer.add'}");
    g_autoptr(GError) error = NULL;
    g_assert_null(scu_stroke_begin(scu_session_painting(session), &options, &error));
    g_assert_error(error, SCU_ERROR, SCU_ERROR_BUSY);

    scu_stroke_cancel(stroke);
    g_assert_true(test_document(session) == before);
    g_assert_cmpfloat(shown_ink(session, canvas), ==, 0);
}

/* A mouse that is pressed in the middle, and rests. */
static ScuStroke *begin_at_rest(ScuSession *session, const ScuStrokeOptions *options)
{
    ScuStroke *stroke = scu_stroke_begin(scu_session_painting(session), options, NULL);
    g_assert_true(scu_stroke_add(stroke, &(ScuPenSample){1, 160, 160, 0.8}, 1, NULL));
    for (int frame = 1; frame <= 15; frame++)
        g_assert_true(scu_stroke_rest(stroke, 1 + frame / 60.0, NULL));
    return stroke;
}

SCU_TEST(a_resting_pen_shows_its_tap_and_takes_it_back_if_it_goes_on)
{
    const char *const names[] = {"paint/oil-flat", "paint/impasto", "pencil/6B",
                                 "ink/studio-pen", "marker/chisel", "watercolor/round"};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        g_test_message("%s", names[i]);
        g_autoptr(ScuSession) session = test_session(SIDE, SIDE);
        g_autoptr(ScuBrush) brush = strokes_find_brush(names[i]);
        ScuStrokeOptions options = options_for(brush);
        options.live = true;
        ScuStroke *stroke = begin_at_rest(session, &options);
        double shown = shown_ink(session, canvas);
        g_assert_true(scu_stroke_end(stroke, NULL));
        double tap = ink_in(strokes_tiles(session), canvas);
        g_assert_cmpfloat(tap, >, 1);
        g_assert_cmpfloat_with_epsilon(shown, tap, 0.1 * tap);
        test_run(session, "{'op':'undo'}");

        /* In one batch, the pen has gone on before any tap is shown. */
        g_autoptr(GArray) samples = g_array_new(false, false, sizeof(ScuPenSample));
        for (int step = 0; step < 40; step++) {
            ScuPenSample sample = {step / 100.0, 160 + 5 * MAX(step - 20, 0), 160,
                                   0.3 + MIN(step, 15) / 30.0};
            g_array_append_val(samples, sample);
        }
        g_autoptr(ScuTileMap) watched = try_stroke(session, &options, samples, 1);
        g_autoptr(ScuTileMap) at_once = try_stroke(session, &options, samples, samples->len);
        if (scu_brush_is_wet(&brush->settings)) /* which is laid as it comes */
            g_assert_cmpfloat_with_epsilon(ink_in(watched, canvas) / ink_in(at_once, canvas), 1,
                                           0.1);
        else
            g_assert_cmpint(largest_difference(watched, at_once, canvas), ==, 0);
    }
}

SCU_TEST(a_stroke_is_an_undo_step_unless_it_changed_nothing)
{
    g_autoptr(ScuSession) session = test_session(SIDE, SIDE);
    g_autoptr(ScuBrush) brush = strokes_round_brush(5);
    g_autoptr(GArray) line = strokes_line((ScuPoint){20, 20}, (ScuPoint){120, 20}, 10);
    ScuStrokeOptions options = options_for(brush);
    const ScuTool tools[] = {SCU_TOOL_ERASE, SCU_TOOL_SMUDGE, SCU_TOOL_PAINT};
    for (size_t i = 0; i < G_N_ELEMENTS(tools); i++) {
        options.tool = tools[i];
        g_assert_true(scu_stroke_end(begin_with(session, &options, line), NULL));
        g_assert_cmpint(scu_painting_undo_count(scu_session_painting(session)), ==,
                        tools[i] == SCU_TOOL_PAINT);
    }
}

/* Shown after every sample, each mark's end is painted and then taken back; in one batch, the pen
 * stage has tapered it before any of it is painted. */
SCU_TEST(rolling_back_a_taper_gives_what_painting_it_at_once_does)
{
    g_autoptr(ScuSession) session = test_session(SIDE, SIDE);
    picture_put(session, picture_dense((ScuRect){0, 0, 192, SIDE}, 2, false));
    test_run(session, "{'op':'select.ellipse','rect':[0,0,320,320],'feather':4}");
    g_autoptr(GArray) samples = strokes_scribble((ScuRect){30, 30, 260, 260}, 90);
    g_array_index(samples, ScuPenSample, 20).pressure = 0;
    g_array_index(samples, ScuPenSample, 89).pressure = 0;
    for (int kind = 0; kind < 4; kind++) {
        g_autoptr(ScuBrush) brush = strokes_round_brush(14);
        brush->settings.pen.taper_end = 3;
        brush->settings.size_jitter = 0.3;
        brush->base[MYPAINT_BRUSH_SETTING_OFFSET_BY_RANDOM] = 0.2F;
        brush->base[MYPAINT_BRUSH_SETTING_SMUDGE] = kind % 2 ? 0.7F : 0;
        brush->settings.wet_edge = kind / 2 ? 0.5 : 0;
        ScuStrokeOptions options = options_for(brush);
        g_autoptr(ScuTileMap) rolled_back = try_stroke(session, &options, samples, 1);
        g_autoptr(ScuTileMap) at_once = try_stroke(session, &options, samples, samples->len);
        g_assert_cmpint(largest_difference(rolled_back, at_once, canvas), ==, 0);
    }
}

/* The start of each mark is painted straight, and again once it has turned out to be a curve. */
SCU_TEST(a_fast_curve_is_the_same_however_it_is_batched)
{
    g_autoptr(ScuSession) session = test_session(SIDE, SIDE);
    picture_put(session, picture_dense((ScuRect){0, 0, 192, SIDE}, 2, false));
    g_autoptr(GArray) spiral = g_array_new(false, false, sizeof(ScuPenSample));
    for (int i = 0; i < 40; i++) {
        double radius = 140 - 2 * i;
        ScuPenSample sample = {i / 60.0, 160 + radius * cos(0.4 * i), 160 + radius * sin(0.4 * i),
                               i % 15 < 14};
        g_array_append_val(spiral, sample);
    }
    for (int kind = 0; kind < 8; kind++) {
        g_autoptr(ScuBrush) brush = strokes_round_brush(9);
        brush->base[MYPAINT_BRUSH_SETTING_OFFSET_BY_RANDOM] = 0.2F;
        brush->base[MYPAINT_BRUSH_SETTING_SMUDGE] = kind & 1 ? 0.7F : 0;
        brush->settings.pen.taper_start = kind & 2;
        ScuStrokeOptions options = options_for(brush);
        options.live = kind & 4;
        g_autoptr(ScuTileMap) one_by_one = try_stroke(session, &options, spiral, 1);
        g_autoptr(ScuTileMap) at_once = try_stroke(session, &options, spiral, spiral->len);
        g_assert_cmpint(largest_difference(one_by_one, at_once, canvas), ==, 0);
    }
}

SCU_TEST(an_end_taper_thins_the_line_and_repaints_only_its_tiles)
{
    g_autoptr(ScuSession) session = test_session(SIDE, SIDE);
    picture_put(session, picture_dense(canvas, 2, true));
    g_autoptr(ScuBrush) brush = strokes_round_brush(6);
    brush->settings.pen.taper_end = 3;
    g_autoptr(GArray) line = strokes_line((ScuPoint){10, 30}, (ScuPoint){310, 30}, 60);
    ScuStrokeOptions options = options_for(brush);
    g_assert_cmpuint(strokes_play(session, &options, line, 2).tile_copies, ==, 5 + 1);

    test_run(session, "{'op':'layer.add'}");
    strokes_play(session, &options, line, 2);
    double body = ink_in(strokes_tiles(session), (ScuRect){200, 0, 1, 64});
    g_assert_cmpfloat_with_epsilon(body, 12, 1);
    g_assert_cmpfloat(ink_in(strokes_tiles(session), (ScuRect){305, 0, 1, 64}), <, body / 2);
}

SCU_TEST(a_snapped_stroke_is_repainted_and_can_be_adjusted)
{
    g_autoptr(ScuSession) session = test_session(SIDE, SIDE);
    g_autoptr(ScuBrush) brush = strokes_round_brush(2);
    g_autoptr(GArray) wobble = strokes_line((ScuPoint){20, 100}, (ScuPoint){300, 100}, 57);
    for (guint i = 0; i < wobble->len; i++)
        g_array_index(wobble, ScuPenSample, i).y += 3 * sin(i * G_PI / 4);
    ScuStrokeOptions options = options_for(brush);
    ScuStroke *stroke = begin_with(session, &options, wobble);
    const ScuRect straight = {0, 97, SIDE, 6};
    g_assert_cmpfloat(shown_ink(session, straight), <, 0.9 * shown_ink(session, canvas));
    g_assert_null(scu_stroke_shape(stroke));

    g_assert_true(scu_stroke_snap(stroke, NULL));
    ScuShape shape = *scu_stroke_shape(stroke);
    g_assert_cmpint(shape.kind, ==, SCU_SHAPE_LINE);
    g_assert_cmpfloat(shown_ink(session, straight), ==, shown_ink(session, canvas));

    scu_shape_move_handle(&shape, 1, (ScuPoint){20, 300});
    g_assert_true(scu_stroke_set_shape(stroke, &shape, NULL));
    g_assert_cmpfloat(shown_ink(session, (ScuRect){24, 0, SIDE, SIDE}), ==, 0);
    g_assert_true(scu_stroke_end(stroke, NULL));
    g_assert_cmpfloat(alpha_at(strokes_tiles(session), 20, 290), >, 0.9);
    g_assert_null(scu_tile_map_get(strokes_tiles(session), (ScuTilePos){3, 1}));
}

static GBytes *fail_to_read(G_GNUC_UNUSED const ScuBacking *backing, GError **error)
{
    g_set_error(error, SCU_ERROR, SCU_ERROR_IO, "The disk has gone");
    return NULL;
}

static void free_backing(ScuBacking *backing)
{
    g_free(backing);
}

SCU_TEST(a_tile_that_cannot_be_read_fails_the_stroke_and_changes_nothing)
{
    static const ScuBackingKind unreadable = {fail_to_read, free_backing};
    ScuBacking *backing = g_new(ScuBacking, 1);
    scu_backing_init(backing, &unreadable);
    ScuTileMap *tiles = picture_dense(canvas, 1, true);
    scu_tile_map_set(&tiles, (ScuTilePos){2, 2}, scu_tile_new_backed(backing, true));
    g_autoptr(ScuSession) session = test_session(SIDE, SIDE);
    picture_put(session, tiles);
    const char *const ways[] = {"'radius':4", "'radius':300", "'tool':'smudge'", "'opacity':0.5",
                                "'clone_offset':[0,10]"};
    for (size_t i = 0; i < G_N_ELEMENTS(ways); i++) {
        test_refused(session, "disk has gone",
                     "{'op':'stroke','points':[[0,20,150,1],[1,300,150,1]],%s}", ways[i]);
    }
    test_run(session, "{'op':'stroke','points':[[0,20,20,1],[1,300,20,1]]}");
}

SCU_TEST(options_out_of_range_are_refused)
{
    g_autoptr(ScuSession) session = test_session(SIDE, SIDE);
    g_autoptr(ScuBrush) brush = strokes_round_brush(2);
    for (int i = 0; i < 5; i++) {
        ScuStrokeOptions options = options_for(i == 4 ? NULL : brush);
        double *members[] = {&options.radius, &options.view_zoom, &options.color.g,
                             &options.symmetry.x};
        if (i < 4)
            *members[i] = i % 2 ? -1e9 : NAN;
        g_autoptr(GError) error = NULL;
        g_assert_null(scu_stroke_begin(scu_session_painting(session), &options, &error));
        g_assert_error(error, SCU_ERROR, SCU_ERROR_INVALID);
    }
}

#define PEN_LINE                                                                                   \
    "{'op':'stroke','brush':'classic/pen','points':[[0,20,50,1],[0.5,200,50,1,0.1,0.2]]"

static int64_t number_in(json_object *reply, const char *name)
{
    g_assert_true(json_object_object_get_ex(reply, name, NULL));
    return json_object_get_int64(json_object_object_get(reply, name));
}

SCU_TEST(the_command_paints_and_replies)
{
    g_autoptr(ScuSession) session = test_session(SIDE, SIDE);
    g_autofree char *empty = test_hash(session);
    g_autoptr(json_object) first = test_ask(session, PEN_LINE ",'color':'#336699','radius':6}");
    assert_color_near(test_pixel(session, "layer", 100, 50), 0.2, 0.4, 0.6, 1, 0.001);
    g_assert_cmpint(number_in(first, "dabs"), >, 30);
    g_assert_cmpint(number_in(first, "tile_copies"), ==, 0);
    g_assert_false(json_object_object_get_ex(first, "batch_ms_p99", NULL));
    g_autofree char *painted = test_hash(session);

    test_run(session, "{'op':'undo'}");
    g_autofree char *undone = test_hash(session);
    g_assert_cmpstr(undone, ==, empty);
    g_autoptr(json_object) second =
        test_ask(session, PEN_LINE ",'color':'#336699','radius':6,'batch':1,'render':true}");
    g_assert_cmpint(number_in(second, "batch_ms_p99"), >=, 0);
    g_autofree char *rendered = test_hash(session);
    g_assert_cmpstr(rendered, ==, painted);

    g_autoptr(json_object) third =
        test_ask(session, PEN_LINE
                 ",'radius':20,'tool':'erase','symmetry':'horizontal','symmetry_center':[0,20]}");
    g_assert_cmpint(number_in(third, "tile_copies"), ==, 4);
    g_assert_cmpfloat(test_pixel(session, "layer", 100, 50).a, <, 0.001);
}

SCU_TEST(the_command_clones_and_takes_settings)
{
    g_autoptr(ScuSession) session = test_session(SIDE, SIDE);
    test_run(session, "{'op':'select.rect','rect':[0,200,320,120]}");
    test_run(session, "{'op':'layer.fill','color':'#ff0000'}");
    test_run(session, "{'op':'select.none'}");
    test_run(session, PEN_LINE ",'radius':6,'clone_offset':[0,200],'settings':{'opacity':0.5}}");
    assert_color_near(test_pixel(session, "layer", 100, 50), 1, 0, 0, 0.5, 0.001);
}

SCU_TEST(the_command_refuses_what_it_cannot_paint)
{
    g_autoptr(ScuSession) session = test_session(SIDE, SIDE);
    test_refused(session, "at least one", "{'op':'stroke','points':[]}");
    test_refused(session, "Point 2", "{'op':'stroke','points':[[0,1,1,1],[1,2,3]]}");
    test_refused(session, "Point 1", "{'op':'stroke','points':[[0,1e999,1,1]]}");
    test_refused(session, "Point 1", "{'op':'stroke','points':[7]}");
    test_refused(session, "classic/pen",
                 "{'op':'stroke','brush':'classic/pem','points':[[0,1,1,1]]}");
    test_refused(session, "radius", PEN_LINE ",'radius':0}");
    test_refused(session, "clone_offset", PEN_LINE ",'tool':'clone'}");
    test_run(session, "{'op':'layer.set','locked':true}");
    test_refused(session, "locked", PEN_LINE "}");
}

SCU_TEST(a_cancelled_command_leaves_the_painting_as_it_was)
{
    g_autoptr(ScuSession) session = test_session(SIDE, SIDE);
    g_autoptr(ScuProgress) progress = scu_progress_new();
    scu_progress_cancel(progress);
    g_autoptr(GError) error = NULL;
    g_assert_null(scu_session_call_text(session, PEN_LINE "}", progress, &error));
    g_assert_error(error, SCU_ERROR, SCU_ERROR_CANCELLED);
    g_assert_null(strokes_tiles(session));
    test_run(session, PEN_LINE "}");
}
