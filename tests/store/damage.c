/* Files that are damaged, and files that were made to do harm. */
#include "keeping.h"

#include "base/parallel.h"
#include "store/header.h"
#include "store/parts.h"

enum { PAGE = SCU_PAGE_SIZE };

/* With something in every table. Gives the state of each step. */
static GPtrArray *make_sample(const char *name)
{
    static const char *const commands[] = {
        "{'op':'layer.add','name':'Ink'}",
        "{'op':'select.ellipse','rect':[10,5,90,50],'feather':4}",
        "{'op':'layer.fill','color':'#204080'}",
        "{'op':'mask.add'}",
        "{'op':'layer.group','name':'Folder'}",
        "{'op':'profile.assign','profile':'display-p3'}",
    };
    GPtrArray *states = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(ScuSession) session = test_session(128, 64);
    g_ptr_array_add(states, state_of(session));
    put_noise(session, 1, 2);
    g_ptr_array_add(states, state_of(session));
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++) {
        test_run(session, "%s", commands[i]);
        g_ptr_array_add(states, state_of(session));
    }
    save_as(session, name, ",'autosave':true");
    WAIT_UNTIL(run_sql(name, "SELECT json_extract(data, '$.filmed') FROM header") == states->len);
    return states;
}

static json_object *attempt(ScuSession *session, const char *op, const char *name, const char *more)
{
    g_autofree char *path = test_path(name);
    g_autofree char *command = g_strdup_printf("{'op':'%s','path':'%s'%s}", op, path, more);
    g_autoptr(GError) error = NULL;
    json_object *reply = scu_session_call_text(session, command, NULL, &error);
    g_assert_true(!reply != !error);
    return reply;
}

static bool can(ScuSession *session, const char *command)
{
    g_autoptr(json_object) reply = scu_session_call_text(session, command, NULL, NULL);
    return reply;
}

/* Whatever can be read must be right. Says whether that is everything. */
static bool reads_as(const char *name, const GPtrArray *states)
{
    g_autoptr(ScuSession) session = scu_session_new();
    g_autoptr(json_object) opened = attempt(session, "open", name, "");
    for (guint i = states->len; opened && i-- > 0;) {
        if (!can(session, "{'op':'hash'}") || !can(session, "{'op':'look','max':16}"))
            return false;
        assert_state(session, states->pdata[i]);
        if (i > 0 && !can(session, "{'op':'undo'}"))
            return false;
    }
    return opened;
}

/* The losses on one line, or NULL if nothing was rescued. */
static char *salvage(const char *name)
{
    g_autoptr(ScuSession) session = scu_session_new();
    g_autofree char *rescued = test_path("rescued.scumble");
    g_autofree char *more = g_strdup_printf(",'salvage':'%s','overwrite':true", rescued);
    g_autoptr(json_object) reply = attempt(session, "check", name, more);
    if (!reply)
        return NULL;
    assert_whole("rescued.scumble");
    return g_strdup(scu_json_text(json_object_object_get(reply, "losses")));
}

static GBytes *damaged(GBytes *whole, int kind)
{
    size_t size = g_bytes_get_size(whole);
    uint8_t *bytes = g_memdup2(g_bytes_get_data(whole, NULL), size);
    size_t at = g_test_rand_int_range(0, (int)size);
    /* Most of a small table's page is empty. */
    while (kind == 0 && bytes[at] == 0)
        at = g_test_rand_int_range(0, 12 * PAGE);
    if (kind <= 1)
        bytes[at] ^= 1 << g_test_rand_int_range(0, 8);
    else if (kind == 2)
        memset(bytes + at / PAGE * PAGE, 0, PAGE);
    else if (kind == 3)
        memmove(bytes + at / PAGE * PAGE,
                bytes + g_test_rand_int_range(0, (int)(size / PAGE)) * PAGE, PAGE);
    return g_bytes_new_take(bytes, kind == 4 ? at + 1 : size);
}

SCU_TEST(a_damaged_file_never_passes_as_whole_and_salvage_tells_the_truth)
{
    g_autoptr(GPtrArray) states = make_sample("whole.scumble");
    g_autoptr(GBytes) whole = contents_of("whole.scumble");
    g_autoptr(ScuSession) session = scu_session_new();
    int rounds = g_test_slow() ? 5000 : 100;
    int refused = 0;
    for (int round = 0; round < rounds; round++) {
        g_autoptr(GBytes) bytes = damaged(whole, round % 5);
        set_contents("a.scumble", bytes);
        g_autoptr(json_object) verdict = attempt(session, "check", "a.scumble", "");
        bool all_read = reads_as("a.scumble", states);
        g_assert_true(all_read || !verdict);
        refused += !verdict;

        g_autofree char *losses = round % 3 == 0 ? salvage("a.scumble") : NULL;
        if (g_strcmp0(losses, "[]") == 0)
            g_assert_true(reads_as("rescued.scumble", states));
        g_autoptr(GBytes) after = contents_of("a.scumble");
        g_assert_true(g_bytes_equal(bytes, after));
    }
    g_assert_cmpint(refused, >, rounds * 3 / 4);
}

SCU_TEST(no_row_can_go_missing_or_change_unnoticed)
{
    static const char *const tables[] = {"header", "records",  "blocks", "profiles",
                                         "steps",  "overview", "frames", "blobs"};
    static const char *const harms[] = {"DELETE FROM @", "UPDATE @ SET id = id + 100",
                                        "UPDATE @ SET data = data || 'x'",
                                        "UPDATE @ SET data = NULL"};
    g_ptr_array_unref(make_sample("whole.scumble"));
    g_autoptr(GBytes) whole = contents_of("whole.scumble");
    g_autoptr(ScuSession) session = scu_session_new();
    g_autofree char *path = test_path("a.scumble");
    for (size_t i = 0; i < G_N_ELEMENTS(tables) * G_N_ELEMENTS(harms); i++) {
        g_autoptr(GString) sql = g_string_new("PRAGMA synchronous = OFF;");
        g_string_append_printf(sql, "%s WHERE id = (SELECT max(id) FROM @)",
                               harms[i % G_N_ELEMENTS(harms)]);
        g_string_replace(sql, "@", tables[i / G_N_ELEMENTS(harms)], 0);
        set_contents("a.scumble", whole);
        run_sql("a.scumble", sql->str);
        test_refused(session, "damaged", "{'op':'check','path':'%s'}", path);
    }
}

SCU_TEST(salvage_keeps_all_but_the_damaged_tile_and_says_where_it_was)
{
    g_autoptr(ScuSession) session = test_session(256, 64);
    put_noise(session, 1, 4);
    ScuColor kept = test_pixel(session, "layer", 200, 9);
    g_autofree char *path = test_path("a.scumble");
    scu_set_thread_count(1);
    test_run(session, "{'op':'export','path':'%s'}", path);
    run_sql("a.scumble", "UPDATE blobs SET data = zeroblob(9) WHERE id = 2");

    g_autofree char *losses = salvage("a.scumble");
    g_assert_cmpstr(losses, ==,
                    "[\"The layer \\\"Layer 1\\\" has lost 1 of its 4 tiles, within 64 × 64 pixels "
                    "at 64, 0.\"]");
    g_autoptr(ScuSession) rescued = open_file("rescued.scumble", "");
    assert_color_near(test_pixel(rescued, "layer", 200, 9), kept.r, kept.g, kept.b, kept.a, 0);
    g_assert_null(scu_tile_map_get(scu_layer_child(test_document(rescued)->root, 0)->pixels,
                                   (ScuTilePos){1, 0}));
    test_refused(session, "another name",
                 "{'op':'check','path':'%s','salvage':'%s','overwrite':true}", path, path);
}

SCU_TEST(salvage_does_without_the_first_page_and_finds_lost_records_in_the_history)
{
    g_autoptr(GPtrArray) states = make_sample("a.scumble");
    size_t size;
    uint8_t *bytes = g_bytes_unref_to_data(contents_of("a.scumble"), &size);
    g_autoptr(GBytes) headless = g_bytes_new_take(memset(bytes, 0xaa, PAGE), size);
    set_contents("headless.scumble", headless);
    g_autofree char *none = salvage("headless.scumble");
    g_assert_cmpstr(none, ==, "[]");
    g_assert_true(reads_as("rescued.scumble", states));

    run_sql("a.scumble", "DELETE FROM records");
    g_autofree char *losses = salvage("a.scumble");
    g_assert_nonnull(strstr(losses, "history is left out"));
    assert_file_state("rescued.scumble", states->pdata[states->len - 1]);

    run_sql("a.scumble", "DELETE FROM steps; DELETE FROM blocks WHERE id < 1 << 23");
    g_autofree char *more_losses = salvage("a.scumble");
    g_assert_nonnull(strstr(more_losses, "is now \\\"Recovered 3\\\""));
    g_autoptr(ScuSession) rescued = open_file("rescued.scumble", "");
    g_assert_cmpint(scu_layer_child_count(test_document(rescued)->root), ==, 2);
    g_assert_cmpint(test_document(rescued)->canvas.width, ==, 128);
}

SCU_TEST(a_file_that_lost_its_end_keeps_its_beginning)
{
    g_autoptr(ScuSession) session = test_session(64, 64);
    put_noise(session, 1, 200);
    g_autofree char *path = test_path("a.scumble");
    test_run(session, "{'op':'export','path':'%s'}", path);
    g_autoptr(GBytes) whole = contents_of("a.scumble");
    g_autoptr(GBytes) half = g_bytes_new_from_bytes(whole, 0, g_bytes_get_size(whole) / 2);
    set_contents("a.scumble", half);
    g_autofree char *losses = salvage("a.scumble");
    g_assert_nonnull(losses);
    g_assert_cmpint(run_sql("rescued.scumble", "SELECT count(*) FROM blobs"), >=, 90);
}

SCU_TEST(salvage_needs_no_page_but_those_with_rows_and_takes_in_the_log)
{
    g_autoptr(ScuSession) session = test_session(64, 64);
    put_noise(session, 1, 30);
    save_as(session, "open.scumble", ",'autosave':true");
    g_autofree char *state = state_of(session);
    size_t size;
    uint8_t *bytes = g_bytes_unref_to_data(contents_of("open.scumble"), &size);
    enum { TABLE_INTERIOR = 5 };
    int interior_pages = 0;
    for (uint8_t *page = bytes + 2 * PAGE; page < bytes + size; page += PAGE) {
        if (page[0] == TABLE_INTERIOR)
            interior_pages += memset(page, 0, PAGE) != NULL;
    }
    g_assert_cmpint(interior_pages, >, 0);
    g_autoptr(GBytes) rootless = g_bytes_new_take(bytes, size);
    set_contents("a.scumble", rootless);
    g_autofree char *losses = salvage("a.scumble");
    g_assert_cmpstr(losses, ==, "[]");
    assert_file_state("rescued.scumble", state);

    g_auto(MergeBlock) block = block_merges("open.scumble");
    put_noise(session, 2, 1);
    flush(session);
    g_autofree char *later_state = state_of(session);
    g_autofree char *later_losses = salvage("open.scumble");
    g_assert_cmpstr(later_losses, ==, "[]");
    assert_file_state("rescued.scumble", later_state);
    g_autofree char *files = list_files();
    g_assert_false(g_str_has_prefix(files, "."));
}

SCU_TEST(a_flaw_in_the_history_keeps_nobody_from_saving)
{
    g_autoptr(GPtrArray) states = make_sample("a.scumble");
    run_sql("a.scumble", "DELETE FROM steps WHERE id = 2");
    g_autoptr(ScuSession) session = open_file("a.scumble", "");
    test_refused(session, "damaged", "{'op':'undo','steps':5}");
    g_autoptr(json_object) reply = attempt(session, "save", "b.scumble", "");
    g_assert_nonnull(strstr(scu_json_text(reply), "undo steps could not be read"));
    test_run(session, "{'op':'undo','steps':99}");
    assert_state(session, states->pdata[3]);
    assert_whole("b.scumble");
}

SCU_TEST(a_strangers_schema_never_runs)
{
    static const char *const tricks[] = {
        "CREATE TRIGGER t AFTER INSERT ON steps BEGIN DELETE FROM blobs; END",
        "ALTER TABLE records RENAME TO r; CREATE VIEW records AS WITH RECURSIVE n(id) AS "
        "(SELECT 1 UNION SELECT id + 1 FROM n) SELECT id, 0 AS checksum, '' AS data FROM n",
        "DROP TABLE frames; CREATE TABLE frames (id INTEGER PRIMARY KEY, checksum, data AS "
        "(zeroblob(1000000000)))",
        "CREATE INDEX i ON blobs (hex(zeroblob(id)))",
        "PRAGMA application_id = 7",
    };
    g_autoptr(ScuSession) session = test_session(64, 64);
    g_autofree char *path = test_path("a.scumble");
    for (size_t i = 0; i < G_N_ELEMENTS(tricks); i++) {
        test_run(session, "{'op':'export','path':'%s','overwrite':true}", path);
        run_sql("a.scumble", tricks[i]);
        test_refused(session, "damaged", "{'op':'open','path':'%s','autosave':true}", path);
    }
    g_assert_true(g_file_set_contents(path, "", 0, NULL));
    test_refused(session, "not a Scumble painting", "{'op':'open','path':'%s'}", path);
}

/* A file with sound checksums over whatever a stranger likes. The records follow the canvas's, and
 * in each, @ stands for the id of the one before. */
static void forge(const char *canvas, const char *record, int count, ScuRun run)
{
    g_autofree char *path = test_path("a.scumble");
    g_assert_true(g_file_set_contents(path, "", 0, NULL));
    g_autoptr(ScuRows) rows = scu_rows_create(path, path, NULL);
    ScuHeader header = {.film = SCU_EMPTY_FILM};
    uint64_t *sum = &header.state_sum;
    g_assert_true(scu_rows_begin(rows, false, NULL));
    scu_rows_put(rows, SCU_TABLE_RECORDS, SCU_CANVAS_ID, canvas, strlen(canvas), sum, NULL);
    for (int id = SCU_FIRST_LAYER_ID; id < SCU_FIRST_LAYER_ID + count; id++) {
        g_autoptr(GString) text = g_string_new(record);
        g_autofree char *previous = g_strdup_printf("%d", id == SCU_FIRST_LAYER_ID ? 0 : id - 1);
        g_string_replace(text, "@", previous, 0);
        g_string_replace(text, "'parent':0", "'parent':1", 0);
        scu_rows_put(rows, SCU_TABLE_RECORDS, id, text->str, text->len, sum, NULL);
    }
    if (run.uniform.channel[SCU_A] != 0)
        scu_rows_put(
            rows, SCU_TABLE_BLOCKS,
            scu_block_id((ScuBlockPlace){SCU_FIRST_LAYER_ID, 0, scu_block_index((ScuTilePos){0})}),
            &run, sizeof run, sum, NULL);
    g_assert_true(scu_header_write(rows, &header, NULL, NULL) && scu_rows_commit(rows, NULL));
}

SCU_TEST(a_forged_file_is_held_to_the_limits)
{
    static const char canvas[] = "{'width':64,'height':64}";
    static const char stacked[] = "{'parent':1,'below':@}";
    const ScuRun none = {0};
    g_autoptr(ScuSession) session = test_session(1, 1);
    g_autofree char *path = test_path("a.scumble");
    g_autofree char *open = g_strdup_printf("{'op':'open','path':'%s'}", path);

    forge("{'width':65537,'height':1}", stacked, 1, none);
    test_refused(session, "from 1 to 65536", "%s", open);
    forge(canvas, stacked, SCU_MAX_LAYERS + 1, none);
    test_refused(session, "at most 10000 layers", "%s", open);
    forge(canvas, "{'kind':'group','parent':@}", SCU_MAX_GROUP_DEPTH + 1, none);
    test_refused(session, "64 deep", "%s", open);
    forge(canvas, "{'parent':3,'kind':'group'}", 1, none);
    test_refused(session, "tree", "%s", open);
    forge(canvas, "{'parent':1,'blend':'sparkle'}", 1, none);
    test_refused(session, "needs a newer Scumble", "%s", open);
    forge(canvas, stacked, 1, (ScuRun){.kind = SCU_RUN_FULL_COVERAGE, .uniform = {{0, 0, 0, 1}}});
    test_refused(session, "makes no sense", "%s", open);

    forge(canvas, "{'parent':1,'opacity':7,'blend':'pass-through'}", 1,
          (ScuRun){.uniform = {{65535, 0, 0, 40000}}});
    test_run(session, "%s", open);
    assert_color_near(test_pixel(session, "canvas", 0, 0), 1, 0, 0, 1, 0);
}
