/* A painter who never waits: actions, drags and touches at random, ahead of the engine. */
#include "app/rig.h"
#include "support/test.h"

/* All but those that ask something, or leave the painting. */
static GPtrArray *plain_actions(void)
{
    static const char *const left_out[] = {"gallery",   "quit",       "about", "preferences",
                                           "shortcuts", "fullscreen", NULL};
    GPtrArray *names = g_ptr_array_new();
    FOR_EACH_ACTION(action) {
        if (!strstr(action->title, "…") && !g_strv_contains(left_out, action->name))
            g_ptr_array_add(names, (void *)action->name);
    }
    return names;
}

static StudioInput random_input(void)
{
    static const GdkModifierType keys[] = {0, 0, 0, GDK_SHIFT_MASK, GDK_ALT_MASK};
    static const char fingers[3];
    StudioInput input = {
        .device = g_test_rand_int_range(0, 4),
        .at = {g_test_rand_double_range(-50, 650), g_test_rand_double_range(-50, 450)},
        .button = g_test_rand_int_range(0, 8) ? 1 : g_test_rand_int_range(2, 4),
        .keys = keys[g_test_rand_int_range(0, G_N_ELEMENTS(keys))]};
    if (input.device == STUDIO_FINGER)
        input.finger = &fingers[g_test_rand_int_range(0, sizeof fingers)];
    return input;
}

/* One in four is never released, so that whatever follows comes in mid-drag. */
static void drag_at_random(Rig *rig)
{
    StudioInput input = random_input();
    input.pressure = input.device == STUDIO_MOUSE ? 0 : g_test_rand_double();
    rig_feed(rig, input);
    input.phase = STUDIO_MOTION;
    input.keys |= GDK_BUTTON1_MASK << (input.button - 1);
    for (int i = g_test_rand_int_range(0, 5); i > 0; i--) {
        input.at = random_input().at;
        rig_feed(rig, input);
    }
    input.phase = STUDIO_RELEASE;
    if (g_test_rand_int_range(0, 4))
        rig_feed(rig, input);
}

SCU_TEST(whatever_is_done_can_be_undone)
{
    g_autoptr(Rig) rig = rig_new();
    g_autoptr(GPtrArray) actions = plain_actions();
    g_autoptr(json_object) blank = rig_ask(rig, "{'op': 'hash'}");
    for (int i = g_test_slow() ? 5000 : 400; i > 0; i--) {
        if (g_test_rand_bit())
            studio_activate(rig, actions->pdata[g_test_rand_int_range(0, (int)actions->len)]);
        else
            drag_at_random(rig);
        if (g_test_rand_int_range(0, 5) == 0)
            rig_pause(0.002);
    }
    studio_put_tool_down(rig);
    studio_settle(rig);
    rig_settle(rig);
    g_free(rig_take_problem(rig)); /* locked layers, empty clipboards and the like */

    g_assert_cmpint(rig_steps(rig), >, 10);
    rig_run(rig, "{'op': 'undo', 'steps': %d}", rig_steps(rig));
    g_autoptr(json_object) undone = rig_ask(rig, "{'op': 'hash'}");
    g_assert_cmpstr(studio_json_text(undone, "hash"), ==, studio_json_text(blank, "hash"));
}
