/* What every test file starts from. A test registers itself, under its file's name:
 *
 *     SCU_TEST(undo_restores_the_hash) { ... }
 *
 * `build/tests/test-FOLDER -p /FILE/NAME` runs one. Random numbers come from g_test_rand_*(), whose
 * seed is fixed unless --seed gives another. */
#pragma once

#include "base/tier.h"
#include "support/pictures.h"

#include <scumble/session.h>

void scu_test_register(const char *file, const char *name, GTestFunc function);

#define SCU_TEST(name)                                                                             \
    static void name(void);                                                                        \
    __attribute__((constructor)) static void register_##name(void)                                 \
    {                                                                                              \
        scu_test_register(__FILE__, #name, name);                                                  \
    }                                                                                              \
    static void name(void)

/* Runs its body at each vector width that this processor has, ending on the widest. */
#define SCU_FOR_EACH_TIER(tier)                                                                    \
    for (ScuTier tier = SCU_TIER_BASELINE; (tier) <= scu_best_tier() && (scu_set_tier(tier), 1);   \
         (tier)++)

/* On this thread. Each test starts with it on, and must end so. */
void test_watch_for_leaks(bool on);

/* A path in a folder that is empty when a test starts and is removed when it ends. */
char *test_path(const char *name);
/* A path within the source tree, such as "tests/store/version-1.scumble". */
char *test_source(const char *name);
/* A path within the outside sample files, such as "psd". Where they are absent it marks the test as
 * skipped, says why, and gives NULL. */
char *test_sample(const char *name);

/* Commands are printf formats of JSON, in which 'single quotes' will do. */

/* A session with a new painting that has no background. */
ScuSession *test_session(int width, int height);
/* These two must succeed. */
void test_run(ScuSession *session, const char *command, ...) G_GNUC_PRINTF(2, 3);
json_object *test_ask(ScuSession *session, const char *command, ...) G_GNUC_PRINTF(2, 3);
/* This must fail with `words` in its message, and leave the painting as it was. */
void test_refused(ScuSession *session, const char *words, const char *command, ...)
    G_GNUC_PRINTF(3, 4);

const ScuDocument *test_document(ScuSession *session);
char *test_hash(ScuSession *session);
/* `from` is "layer" or "canvas". */
ScuColor test_pixel(ScuSession *session, const char *from, int x, int y);

#define assert_color_near(actual, red, green, blue, alpha, tolerance)                              \
    G_STMT_START                                                                                   \
    {                                                                                              \
        ScuColor color_ = (actual);                                                                \
        g_assert_cmpfloat(fabs(color_.r - (red)), <=, tolerance);                                  \
        g_assert_cmpfloat(fabs(color_.g - (green)), <=, tolerance);                                \
        g_assert_cmpfloat(fabs(color_.b - (blue)), <=, tolerance);                                 \
        g_assert_cmpfloat(fabs(color_.a - (alpha)), <=, tolerance);                                \
    }                                                                                              \
    G_STMT_END
