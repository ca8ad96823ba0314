/* A painter who never waits: actions, drags, touches and controls at random, ahead of the engine.
 */
#include "interact/core/actions.h"
#include "interact/rig.h"

/* All but those that ask something, or leave the painting. */
static GPtrArray *plain_actions(Rig *rig)
{
    static const char *const left_out[] = {"gallery", "quit", "preferences", "shortcuts", NULL};
    GPtrArray *names = g_ptr_array_new();
    FOR_EACH_ACTION(action, rig->editor) {
        if (!strstr(action->title, "…") && !action->request &&
            !g_strv_contains(left_out, action->name))
            g_ptr_array_add(names, (void *)action->name);
    }
    return names;
}

static ScuPoint random_place(void)
{
    double x = g_test_rand_double_range(-50, 650);
    return (ScuPoint){x, g_test_rand_double_range(-50, 450)};
}

/* One in four is never released, so that whatever follows comes in mid-drag. */
static void drag_at_random(Rig *rig)
{
    static const unsigned keys[] = {0, 0, 0, SCU_HELD_SHIFT, SCU_HELD_ALT};
    ScuInput input = {SCU_PRESS, g_test_rand_int_range(SCU_MOUSE, SCU_FINGER + 1)};
    input.at = random_place();
    input.button = SCU_HELD_PRIMARY << (g_test_rand_int_range(0, 8) ? 0 : 1 + g_test_rand_bit());
    input.held = keys[g_test_rand_int_range(0, G_N_ELEMENTS(keys))];
    input.finger = input.device == SCU_FINGER ? g_test_rand_int_range(1, 4) : 0;
    input.pressure = input.device == SCU_MOUSE ? 0 : g_test_rand_double();
    rig_feed(rig, input);
    input.phase = SCU_MOTION;
    input.held |= input.button;
    for (int i = g_test_rand_int_range(0, 5); i > 0; i--) {
        input.at = random_place();
        rig_feed(rig, input);
    }
    input.phase = SCU_RELEASE;
    if (g_test_rand_int_range(0, 4))
        rig_feed(rig, input);
}

/* The options bar may be out of date, as a front end's can be. */
static void work_a_control(Rig *rig)
{
    json_object *controls = json_object_object_get(rig_panel(rig, "tool"), "controls");
    if (scu_json_length(controls) == 0)
        return;
    json_object *control =
        json_object_array_get_idx(controls, g_test_rand_int_range(0, scu_json_length(controls)));
    json_object *value = json_object_object_get(control, "position")
                             ? scu_json_format("{'position': %f}", g_test_rand_double() / 5)
                             : json_object_new_int(g_test_rand_int_range(0, 5));
    scu_studio_send(rig->studio, scu_editor_tool(rig->editor)->panel.class->name,
                    scu_json_get_text(control, "name"), value);
}

static void look(Rig *rig)
{
    int count = 0;
    scu_studio_tick(rig->studio);
    scu_studio_dispatch(rig->studio);
    scu_studio_paths(rig->studio, SCU_REDRAW_OVERLAY, &count);
    g_assert_nonnull(scu_studio_cursor(rig->studio));
}

SCU_TEST(whatever_is_done_can_be_undone)
{
    g_autoptr(Rig) rig = rig_new();
    g_autoptr(GPtrArray) actions = plain_actions(rig);
    g_autoptr(json_object) blank = rig_ask(rig, "{'op': 'hash'}");
    for (int i = g_test_slow() ? 5000 : 500; i > 0; i--) {
        int kind = g_test_rand_int_range(0, 6);
        if (kind < 2)
            scu_studio_activate(rig->studio,
                                actions->pdata[g_test_rand_int_range(0, (int)actions->len)]);
        else if (kind < 5)
            drag_at_random(rig);
        else
            work_a_control(rig);
        if (g_test_rand_int_range(0, 3) == 0)
            look(rig);
    }
    scu_editor_put_tool_down(rig->editor);
    scu_editor_settle(rig->editor);
    g_free(rig_take_problem(rig)); /* locked layers, empty clipboards and the like */

    g_assert_cmpint(rig_steps(rig), >, 10);
    rig_run(rig, "{'op': 'undo', 'steps': %d}", rig_steps(rig));
    g_autoptr(json_object) undone = rig_ask(rig, "{'op': 'hash'}");
    g_assert_cmpstr(scu_json_get_text(undone, "hash"), ==, scu_json_get_text(blank, "hash"));
}
