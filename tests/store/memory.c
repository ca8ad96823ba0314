/* Painting with far less memory than paint. */
#include "keeping.h"

#include "tile/backing.h"
#include "tile/pool.h"

enum { BUDGET = 2 << 20 };

static GPtrArray *live_with_budget(size_t budget, uint32_t seed, bool saves)
{
    scu_set_memory_budget(budget);
    g_autoptr(GRand) rand = g_rand_new_with_seed(seed);
    g_autoptr(ScuSession) session = test_session(200, 200);
    GPtrArray *states = g_ptr_array_new_with_free_func(g_free);
    for (int i = 0; i < 36; i++) {
        if (saves && i == 12)
            save_as(session, "a.scumble", ",'autosave':true");
        if (i % 6 == 0) {
            test_run(session, "{'op':'layer.add'}");
            picture_put(session, picture_dense((ScuRect){0, 0, 256, 256}, i, false));
        }
        g_free(run_by_chance(session, rand, CHANCE_EDITS));
    }
    /* The store's thread may be holding some more for a moment. */
    if (budget > 0 && !saves)
        g_assert_cmpuint(scu_pool_bytes() + scu_backing_bytes(), <=, budget);
    while (undo_count(session) > 0) {
        g_ptr_array_add(states, state_of(session));
        test_run(session, "{'op':'undo'}");
    }
    scu_set_memory_budget(0);
    return states;
}

SCU_TEST(a_small_budget_changes_no_pixel_with_or_without_a_file)
{
    uint32_t seed = g_test_rand_int();
    g_autoptr(GPtrArray) expected = live_with_budget(0, seed, false);
    for (int saves = 0; saves < 2; saves++) {
        g_autoptr(GPtrArray) found = live_with_budget(BUDGET, seed, saves);
        g_assert_cmpuint(found->len, ==, expected->len);
        for (guint i = 0; i < found->len; i++)
            g_assert_cmpstr(found->pdata[i], ==, expected->pdata[i]);
    }
}
