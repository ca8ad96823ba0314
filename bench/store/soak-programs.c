/* The other programs on a painter's machine, and what docs/native-file.md promises about them. */
#include "soak.h"

#include "store/schema.h"

#include <glib/gstdio.h>
#include <scumble/store.h>
#include <sys/wait.h>

typedef enum {
    LEAVES_IT,     /* the file stays as it is */
    TAKES_IT,      /* the path ends up with the file, with one that was saved later, or with none */
    PUTS_THE_SAME, /* a copy of the last save */
    PUTS_AN_OLDER, /* a copy from before that */
} Effect;

typedef struct {
    const char *script; /* for the shell: $1 is the file, and $2 a random number of seconds */
    Effect effect;
    bool is_in_place;
} Program;

#define BY_RENAME "cp backup download && mv download \"$1\""

static const Program programs[] = {
    {"cp \"$1\" upload.scumble", LEAVES_IT},
    {"{ head -c 300000; sleep $2; cat; } < \"$1\" > upload.scumble", LEAVES_IT},
    {"touch \"$1\" && chmod 640 \"$1\" && ln -f \"$1\" link && sleep $2 && rm link", LEAVES_IT},
    {"mv \"$1\" away && sleep $2 && mv away \"$1\"", TAKES_IT},
    {"mv \"$1\" away && mv away \"$1\"", TAKES_IT},
    {"rm \"$1\"", TAKES_IT},
    {BY_RENAME, PUTS_THE_SAME},
    {BY_RENAME, PUTS_AN_OLDER},
    {"cp backup \"$1\"", PUTS_THE_SAME, true},
    {"cp backup \"$1\"", PUTS_AN_OLDER, true},
    {"cp -p backup \"$1\"", PUTS_AN_OLDER, true},
};

static ScuPainting *painting_of(const Soak *soak)
{
    return scu_session_painting(soak->session);
}

static void flush(Soak *soak)
{
    g_autoptr(GError) error = NULL;
    scu_session_flush(soak->session, &error);
    g_assert_no_error(error);
}

static json_object *call_on_file(ScuSession *session, const char *op, const char *path,
                                 GError **error)
{
    g_autoptr(json_object) command = json_object_new_object();
    json_object_object_add(command, "op", json_object_new_string(op));
    json_object_object_add(command, "path", json_object_new_string(path));
    return scu_session_call(session, command, NULL, error);
}

/* What a second Scumble sees there, once the file has passed `check`. */
static char *checked_hash(const char *path, GError **error)
{
    g_autoptr(ScuSession) reader = scu_session_new();
    g_autoptr(json_object) checked = call_on_file(reader, "check", path, error);
    g_autoptr(json_object) opened = checked ? call_on_file(reader, "open", path, error) : NULL;
    return opened ? soak_hash(reader) : NULL;
}

static void assert_holds_the_painting(Soak *soak, const char *path)
{
    g_autoptr(GError) error = NULL;
    g_autofree char *hash = checked_hash(path, &error);
    g_assert_no_error(error);
    g_assert_cmpstr(hash, ==, soak->hash);
}

/* A copy that a merge has torn may be refused, but must never show wrong paint. */
static void assert_no_wrong_paint(Soak *soak, const char *path)
{
    g_autoptr(ScuSession) reader = scu_session_new();
    g_autoptr(json_object) opened = call_on_file(reader, "open", path, NULL);
    g_autoptr(json_object) reply =
        opened ? scu_session_call_text(reader, "{'op':'hash'}", NULL, NULL) : NULL;
    if (reply && !json_object_object_get(opened, "recovered"))
        g_assert_true(g_hash_table_contains(
            soak->true_hashes, json_object_get_string(json_object_object_get(reply, "hash"))));
}

static GBytes *contents_of(const char *path)
{
    char *bytes;
    size_t size;
    g_assert_true(g_file_get_contents(path, &bytes, &size, NULL));
    return g_bytes_new_take(bytes, size);
}

/* An overwrite that starts during a merge may have one page replaced, or added past its end. */
static void assert_backup_was_spared(const char *path, bool is_in_place)
{
    static const char blank[SCU_PAGE_SIZE];
    g_autoptr(GBytes) backup = contents_of("backup");
    g_autoptr(GBytes) found = contents_of(path);
    g_assert_cmpuint(g_bytes_get_size(found), >=, g_bytes_get_size(backup));
    int changed = 0;
    for (size_t at = 0; at < g_bytes_get_size(found); at += SCU_PAGE_SIZE) {
        const void *expected = g_bytes_get_region(backup, 1, at, SCU_PAGE_SIZE) ?: blank;
        changed +=
            memcmp(g_bytes_get_region(found, 1, at, SCU_PAGE_SIZE), expected, SCU_PAGE_SIZE) != 0;
    }
    g_assert_cmpint(changed, <=, is_in_place ? 1 : 0);
    g_autoptr(GError) error = NULL;
    g_autofree char *hash =
        g_bytes_get_size(found) > g_bytes_get_size(backup) ? checked_hash(path, &error) : NULL;
    g_assert_no_error(error);
}

static GPid start(Soak *soak, const char *script, const char *path, double delay)
{
    char seconds[2][G_ASCII_DTOSTR_BUF_SIZE];
    g_ascii_formatd(seconds[0], sizeof seconds[0], "%.3f", pow(g_rand_double(soak->rand), 2));
    g_ascii_formatd(seconds[1], sizeof seconds[1], "%.3f", delay);
    g_autofree char *delayed = g_strconcat("sleep $3 && ", script, NULL);
    soak_log(soak, "# sh -c '%s' sh '%s' %s %s", delayed, path, seconds[0], seconds[1]);
    const char *arguments[] = {"/bin/sh", "-c", delayed, "sh", path, seconds[0], seconds[1], NULL};
    GPid child;
    g_assert_true(g_spawn_async(NULL, (char **)arguments, NULL,
                                G_SPAWN_DO_NOT_REAP_CHILD | G_SPAWN_LEAVE_DESCRIPTORS_OPEN, NULL,
                                NULL, &child, NULL));
    return child;
}

static void await(Soak *soak, GPid child, bool paints_meanwhile)
{
    int status;
    while (waitpid(child, &status, paints_meanwhile ? WNOHANG : 0) != child)
        soak_run_any(soak);
    g_assert_true(g_spawn_check_wait_status(status, NULL));
}

/* Work on the time-lapse goes on after a flush, and its merges can tear a copy. */
static void back_up(Soak *soak, const char *path)
{
    enum { MOST_TRIES = 100 };
    for (int tries = 0; tries < MOST_TRIES; tries++) {
        flush(soak);
        await(soak, start(soak, "cp \"$1\" backup", path, 0), false);
        g_autofree char *hash = checked_hash("backup", NULL);
        if (g_strcmp0(hash, soak->hash) == 0)
            return;
        soak_log(soak, "# The copy has %s for %s", hash ? hash : "no hash", soak->hash);
    }
    g_error("No copy of the idle painting was whole");
}

static void save_a_change(Soak *soak)
{
    g_autofree char *command = g_strdup_printf("{'op':'background','color':'#%06x'}",
                                               g_rand_int_range(soak->rand, 0, 1 << 24));
    soak_run(soak, command);
    soak_run(soak, "{'op':'save'}");
}

static void check_outcome(Soak *soak, const Program *program, const char *old_path, bool painted)
{
    flush(soak);
    g_autofree char *path = scu_painting_file(painting_of(soak));
    g_autofree char *name = g_path_get_basename(path);
    g_autofree char *news = scu_painting_take_conflict(painting_of(soak));
    bool has_moved = !g_str_equal(path, old_path);
    soak_log(soak, "# now in %s", name);
    g_assert_true(has_moved ? news && strstr(news, name) : !news);
    assert_holds_the_painting(soak, path);

    /* The same save, put back in place, can be caught half written. */
    bool is_harmless = program->effect == LEAVES_IT ||
                       (program->effect == PUTS_THE_SAME && !painted && !program->is_in_place);
    g_assert_true(has_moved ? !is_harmless : program->effect != PUTS_AN_OLDER);
    if (g_file_test("upload.scumble", G_FILE_TEST_EXISTS)) {
        assert_no_wrong_paint(soak, "upload.scumble");
        g_unlink("upload.scumble");
    }
    if (!has_moved)
        return;
    soak->conflicts++;
    if (program->effect == TAKES_IT) {
        g_autoptr(GError) error = NULL;
        g_autofree char *hash = checked_hash(old_path, &error);
        g_assert_no_error(error);
        assert_no_wrong_paint(soak, old_path);
    } else {
        assert_backup_was_spared(old_path, program->is_in_place);
    }
    g_assert_no_errno(g_unlink(old_path));
}

void soak_disturb(Soak *soak)
{
    const Program *program = &programs[g_rand_int_range(soak->rand, 0, G_N_ELEMENTS(programs))];
    g_autofree char *path = scu_painting_file(painting_of(soak));
    soak->disturbances++;
    if (program->effect >= PUTS_THE_SAME)
        back_up(soak, path);
    if (program->effect == PUTS_AN_OLDER)
        save_a_change(soak);
    if (g_rand_int_range(soak->rand, 0, 4) == 0) {
        soak_reopen(soak);
        g_free(path);
        path = scu_painting_file(painting_of(soak));
    }
    /* Saves are merged 0.6 seconds after them. */
    double delay = g_rand_boolean(soak->rand) ? 0 : g_rand_double_range(soak->rand, 0, 0.8);
    bool paints = g_rand_int_range(soak->rand, 0, 4) != 0;
    await(soak, start(soak, program->script, path, delay), paints);
    for (int more = paints ? g_rand_int_range(soak->rand, 0, 20) : 0; more > 0; more--)
        soak_run_any(soak);
    check_outcome(soak, program, path, paints);
}

void soak_reopen(Soak *soak)
{
    g_autofree char *path = scu_painting_file(painting_of(soak));
    g_autofree char *log = g_strconcat(path, "-wal", NULL);
    soak_log(soak, "# closing");
    scu_painting_close(painting_of(soak));
    g_assert_false(g_file_test(log, G_FILE_TEST_EXISTS));
    g_assert_no_errno(g_rename(path, "soak.scumble"));
    assert_holds_the_painting(soak, "soak.scumble");
    soak_run(soak, "{'op':'open','path':'soak.scumble','autosave':true}");
}
