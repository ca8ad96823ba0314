/* What the store's tests share. Files are named within the test's folder. */
#pragma once

#include "base/files.h"
#include "chance.h"
#include "support/test.h"

#include <scumble/store.h>

/* `more` is further arguments, each after a comma. */
void save_as(ScuSession *session, const char *name, const char *more);
ScuSession *open_file(const char *name, const char *more);
/* Each must succeed. */
void flush(ScuSession *session);
void assert_whole(const char *name);

/* Like the hash, but of the selections and the guides too. */
char *state_of(ScuSession *session);
void assert_state(ScuSession *session, const char *expected);
void assert_file_state(const char *name, const char *expected);

/* Runs random commands until one succeeds, and gives that one's text. */
char *run_by_chance(ScuSession *session, GRand *rand, Chance chance);
/* One step, which puts that many tiles of noise in a row on the active layer in place of any. */
void put_noise(ScuSession *session, uint32_t seed, int tiles);
int undo_count(ScuSession *session);

GBytes *contents_of(const char *name);
void set_contents(const char *name, GBytes *contents);
size_t size_of(const char *name);
/* Those in the folder, sorted, with spaces between. */
char *list_files(void);

/* Until it goes out of scope, commits stay in a file's log, as they do while a program reads it. */
typedef int MergeBlock;
MergeBlock block_merges(const char *name);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(MergeBlock, scu_fd_close)

/* Runs SQL as any other program might, and gives the last row's first number. */
int64_t run_sql(const char *name, const char *sql);

/* For what the store's thread does by itself. The limit is only there to end a test that fails. */
#define WAIT_UNTIL(condition)                                                                      \
    for (int waited_ = 0; !(condition); waited_++) {                                               \
        g_assert_cmpint(waited_, <, 6000);                                                         \
        g_usleep(10000);                                                                           \
    }
