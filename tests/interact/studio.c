/* What holds for the studio as a whole. */
#include "base/progress.h"
#include "interact/core/actions.h"
#include "interact/core/keys.h"
#include "interact/rig.h"

SCU_TEST(actions_have_their_own_names_and_keys_and_real_icons)
{
    g_autoptr(Rig) rig = rig_empty();
    g_autoptr(GHashTable) keys = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    FOR_EACH_ACTION(action, rig->editor) {
        g_assert_true(scu_action_find(rig->editor, action->name) == action);
        g_auto(GStrv) shortcuts = g_strsplit(action->keys ? action->keys : "", "|", -1);
        for (char **shortcut = shortcuts; *shortcut; shortcut++) {
            if (!g_hash_table_add(keys, scu_shortcut_label(*shortcut)))
                g_error("%s is also the key of %s", *shortcut, action->name);
        }
        g_autofree char *icon = g_strdup_printf("data/icons/studio-%s-symbolic.svg",
                                                action->icon ? action->icon : "add");
        g_autofree char *path = test_source(icon);
        g_assert_true(g_file_test(path, G_FILE_TEST_EXISTS));
    }
}

SCU_TEST(a_shortcut_may_need_shift_on_another_keyboard)
{
    g_autoptr(Rig) rig = rig_new();
    const ScuView *view = scu_viewport_get(scu_editor_viewport(rig->editor));
    g_assert_false(scu_studio_key(rig->studio, &(ScuKey){"6", SCU_HELD_SHIFT, .down = true}));
    g_assert_true(scu_studio_key(rig->studio, &(ScuKey){"6", SCU_HELD_SHIFT, true, true}));
    g_assert_cmpfloat_with_epsilon(view->rotation, G_PI / 12, 1e-9);
}

SCU_TEST(moving_the_view_recomposes_nothing_that_is_cached)
{
    g_autoptr(Rig) rig = rig_new();
    RIG_DRAG(rig, {50, 50}, {550, 350});
    uint64_t before = scu_studio_display_stats(rig->studio).tiles_composed;
    g_assert_cmpuint(before, >, 0);
    static const char *const moves[] = {"zoom-in",  "turn-right", "mirror", "zoom-out",
                                        "zoom-out", "zoom-out",   "fit"};
    for (size_t i = 0; i < G_N_ELEMENTS(moves); i++) {
        scu_viewport_pan(scu_editor_viewport(rig->editor), 33, -21);
        rig_activate(rig, moves[i]);
    }
    g_assert_cmpuint(scu_studio_display_stats(rig->studio).tiles_composed, ==, before);
}

static bool wait_to_be_cancelled(G_GNUC_UNUSED ScuSession *session, G_GNUC_UNUSED void *data,
                                 ScuProgress *progress, GError **error)
{
    while (scu_progress_check(progress, error))
        g_usleep(1000);
    return false;
}

SCU_TEST(the_view_moves_while_a_long_job_runs_and_that_can_be_cancelled)
{
    g_autoptr(Rig) rig = rig_new();
    scu_engine_post(scu_editor_engine(rig->editor),
                    &(ScuJob){wait_to_be_cancelled, .title = "Long"});
    scu_studio_scroll(rig->studio, &(ScuScroll){SCU_WHEEL, {500, 300}, .dy = -1});
    g_assert_cmpfloat_with_epsilon(scu_studio_picture(rig->studio).view.zoom, 1.2, 1e-9);
    g_assert_nonnull(scu_studio_picture(rig->studio).frame);
    g_assert_null(rig_panel(rig, "busy"));

    rig->now += 1;
    scu_studio_dispatch(rig->studio);
    g_assert_cmpstr(scu_json_get_text(rig_control(rig, "busy", "title"), "value"), ==, "Long");
    rig_press(rig, "busy", "cancel");
    rig_wait(rig, 0.2);
    g_assert_null(rig_panel(rig, "busy"));
}

static json_object *random_value(void)
{
    switch (g_test_rand_int_range(0, 5)) {
    case 0:
        return json_object_new_int(g_test_rand_int_range(-1, 5));
    case 1:
        return scu_json_format("{'position': %f, 'held': %i}", g_test_rand_double_range(0, 0.3),
                               g_test_rand_bit());
    case 2:
        return json_object_new_string("12");
    default:
        return NULL;
    }
}

static void work_a_control(Rig *rig, const char *panel)
{
    json_object *list = json_object_object_get(rig_panel(rig, panel), "controls"), *control = NULL;
    for (; scu_json_length(list) > 0; list = json_object_object_get(control, "members"))
        control = json_object_array_get_idx(list, g_test_rand_int_range(0, scu_json_length(list)));
    g_autofree char *name = g_strdup(scu_json_get_text(control, "name"));
    if (name && !scu_json_get_bool(control, "hidden"))
        json_object_put(scu_studio_send(rig->studio, panel, name, random_value()));
}

/* It is the sanitizers that watch, with the engine left behind as often as not. */
SCU_TEST(random_use_ends_with_a_painting_that_undo_takes_back_to_white)
{
    g_autoptr(Rig) rig = rig_new();
    g_autoptr(GPtrArray) actions = g_ptr_array_new();
    FOR_EACH_ACTION(action, rig->editor) {
        if (!g_str_equal(area_->title, "Files") && !g_str_equal(area_->title, "Gallery") &&
            !g_strv_contains((const char *[]){"quit", "resize", "preferences", NULL}, action->name))
            g_ptr_array_add(actions, (void *)action);
    }
    for (int round = 0; round < (g_test_slow() ? 20000 : 400); round++) {
        const ScuAction *action = actions->pdata[g_test_rand_int_range(0, (int)actions->len)];
        scu_studio_activate(rig->studio, action->name);
        if (g_test_rand_bit())
            scu_studio_dispatch(rig->studio);
        for (int i = 0; i < 3; i++)
            work_a_control(rig, action->panel ? action->panel->name
                                              : scu_editor_tool(rig->editor)->panel.class->name);
        for (int i = g_test_rand_int_range(0, 6); i > 0; i--)
            rig_feed(rig, (ScuInput){g_test_rand_int_range(SCU_PRESS, SCU_CANCEL), SCU_PEN,
                                     .at = {g_test_rand_double_range(0, 600),
                                            g_test_rand_double_range(0, 400)},
                                     1, .button = SCU_HELD_PRIMARY, .held = SCU_HELD_PRIMARY});
        scu_studio_paths(rig->studio, SCU_REDRAW_OVERLAY, &(int){0});
        if (round % 4 == 0)
            g_free(rig_take_problem(rig));
    }
    rig_activate(rig, "paint");
    rig_run(rig, "{'op': 'layer.add'}");
    g_assert_cmpint(rig_steps(rig), >, 10);
    rig_run(rig, "{'op': 'undo', 'steps': %d}", rig_steps(rig));
    for (int i = 0; i < 50; i++)
        assert_white(rig_pixel(rig, 12 * i, 8 * i));
    g_free(rig_take_problem(rig));
}

typedef struct {
    ScuCanvasTool tool;
    int commands;
} Counter;

static json_object *count_command(void *tool)
{
    ((Counter *)tool)->commands++;
    return NULL;
}

static void ask_for_preview(void *tool, G_GNUC_UNUSED const ScuPointer *pointer)
{
    scu_canvas_tool_update(tool);
}

SCU_TEST(the_samples_of_a_frame_share_one_preview)
{
    static const ScuCanvasToolClass counter = {{"counter", NULL, SCU_PLACE_TOOL, sizeof(Counter)},
                                               .drag = ask_for_preview,
                                               .command = count_command};
    g_autoptr(Rig) rig = rig_new();
    Counter *tool = scu_editor_use_tool(rig->editor, &counter);
    ScuInput pen = rig_hold(rig, (ScuInput){0}, RIG_POINTS({100, 100}, {200, 100}));
    g_assert_cmpint(tool->commands, ==, 1);
    rig_feed(rig, pen);
    rig_let_go(rig, pen);
    g_assert_cmpint(tool->commands, ==, 2);
}
