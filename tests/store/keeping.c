#include "keeping.h"

#include "document/guides.h"
#include "document/painting.h"
#include "store/locks.h"

#include <glib/gstdio.h>
#include <sqlite3.h>

void save_as(ScuSession *session, const char *name, const char *more)
{
    g_autofree char *path = test_path(name);
    test_run(session, "{'op':'save','path':'%s'%s}", path, more);
}

ScuSession *open_file(const char *name, const char *more)
{
    g_autofree char *path = test_path(name);
    ScuSession *session = scu_session_new();
    test_run(session, "{'op':'open','path':'%s'%s}", path, more);
    return session;
}

void flush(ScuSession *session)
{
    g_autoptr(GError) error = NULL;
    scu_session_flush(session, &error);
    g_assert_no_error(error);
}

void assert_whole(const char *name)
{
    g_autofree char *path = test_path(name);
    g_autoptr(ScuSession) session = scu_session_new();
    test_run(session, "{'op':'check','path':'%s'}", path);
}

static void add_coverage(GChecksum *sum, const ScuTileMap *map)
{
    g_autoptr(GArray) entries = scu_tile_map_list(map, SCU_ALL_TILES);
    for (guint i = 0; i < entries->len; i++) {
        ScuTileEntry entry = g_array_index(entries, ScuTileEntry, i);
        g_checksum_update(sum, (const guchar *)&entry.pos, sizeof entry.pos);
        ScuCoverage scratch;
        g_checksum_update(sum, scu_coverage_tile_values(entry.tile, &scratch)->value,
                          SCU_TILE_AREA);
    }
}

char *state_of(ScuSession *session)
{
    const ScuDocument *document = test_document(session);
    g_autoptr(GChecksum) sum = g_checksum_new(G_CHECKSUM_MD5);
    add_coverage(sum, document->selection);
    for (int i = 0; i < scu_layer_child_count(document->saved_selections); i++) {
        const ScuLayer *saved = scu_layer_child(document->saved_selections, i);
        g_checksum_update(sum, (const guchar *)saved->props.name, -1);
        add_coverage(sum, saved->pixels);
    }
    g_autoptr(json_object) guides =
        scu_fields_write(scu_guides_fields, &document->canvas.guides, NULL);
    g_checksum_update(sum, (const guchar *)scu_json_text(guides), -1);
    g_autofree char *hash = test_hash(session);
    return g_strdup_printf("%s %d %s", hash, document->has_selection, g_checksum_get_string(sum));
}

void assert_state(ScuSession *session, const char *expected)
{
    g_autofree char *state = state_of(session);
    g_assert_cmpstr(state, ==, expected);
}

void assert_file_state(const char *name, const char *expected)
{
    g_autoptr(ScuSession) session = open_file(name, "");
    assert_state(session, expected);
}

char *run_by_chance(ScuSession *session, GRand *rand, Chance chance)
{
    while (true) {
        g_autoptr(json_object) command = chance_command(session, rand, chance, 120);
        g_autoptr(json_object) reply = scu_session_call(session, command, NULL, NULL);
        if (reply)
            return g_strdup(scu_json_text(command));
    }
}

void put_noise(ScuSession *session, uint32_t seed, int tiles)
{
    ScuTileMap *map = NULL;
    for (int i = 0; i < tiles; i++)
        scu_tile_map_set(&map, (ScuTilePos){i, 0}, picture_noise_tile(1000 * seed + i));
    picture_put(session, map);
}

int undo_count(ScuSession *session)
{
    return scu_painting_undo_count(scu_session_painting(session));
}

GBytes *contents_of(const char *name)
{
    g_autofree char *path = test_path(name);
    char *contents;
    size_t size;
    g_assert_true(g_file_get_contents(path, &contents, &size, NULL));
    return g_bytes_new_take(contents, size);
}

void set_contents(const char *name, GBytes *contents)
{
    g_autofree char *path = test_path(name);
    g_unlink(path);
    g_assert_true(g_file_set_contents_full(path, g_bytes_get_data(contents, NULL),
                                           (gssize)g_bytes_get_size(contents),
                                           G_FILE_SET_CONTENTS_NONE, 0600, NULL));
}

size_t size_of(const char *name)
{
    g_autofree char *path = test_path(name);
    GStatBuf status;
    return g_stat(path, &status) == 0 ? (size_t)status.st_size : 0;
}

static int compare_names(const void *a, const void *b)
{
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

char *list_files(void)
{
    g_autofree char *path = test_path(NULL);
    g_autoptr(GDir) folder = g_dir_open(path, 0, NULL);
    g_autoptr(GPtrArray) names = g_ptr_array_new_null_terminated(1, g_free, true);
    for (const char *name; (name = g_dir_read_name(folder));)
        g_ptr_array_add(names, g_strdup(name));
    g_ptr_array_sort(names, compare_names);
    return g_strjoinv(" ", (char **)names->pdata);
}

MergeBlock block_merges(const char *name)
{
    g_autofree char *path = test_path(name);
    int fd = scu_fd_open(path, false);
    g_assert_cmpint(fd, >=, 0);
    WAIT_UNTIL(scu_lock_reading(fd));
    return fd;
}

static int keep_number(void *number, G_GNUC_UNUSED int count, char **values,
                       G_GNUC_UNUSED char **names)
{
    *(int64_t *)number = values[0] ? g_ascii_strtoll(values[0], NULL, 10) : 0;
    return 0;
}

int64_t run_sql(const char *name, const char *sql)
{
    g_autofree char *path = test_path(name);
    sqlite3 *db;
    int64_t number = 0;
    g_assert_cmpint(sqlite3_open(path, &db), ==, SQLITE_OK);
    sqlite3_busy_timeout(db, 5000);
    if (sqlite3_exec(db, sql, keep_number, &number, NULL) != SQLITE_OK)
        g_error("%s: %s", sql, sqlite3_errmsg(db));
    sqlite3_close(db);
    return number;
}
