/* What lets the format grow: members, attachments and features that this build does not know, and
 * the files of earlier versions. */
#include "disk.h"
#include "keeping.h"

#include "document/painting.h"
#include "io/file.h"
#include "store/differences.h"
#include "store/reading.h"

#include <glib/gstdio.h>
#include <sqlite3.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(sqlite3, sqlite3_close)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(sqlite3_stmt, sqlite3_finalize)

static sqlite3_stmt *prepare(sqlite3 *db, const char *sql, ScuTable table, int64_t id)
{
    g_autoptr(GString) text = g_string_new(sql);
    g_string_replace(text, "@", scu_table_name(table), 0);
    sqlite3_stmt *statement;
    g_assert_cmpint(sqlite3_prepare_v2(db, text->str, -1, &statement, NULL), ==, SQLITE_OK);
    sqlite3_bind_int64(statement, 1, id);
    return statement;
}

static sqlite3 *connect_to(const char *name)
{
    g_autofree char *path = test_path(name);
    sqlite3 *db;
    g_assert_cmpint(sqlite3_open(path, &db), ==, SQLITE_OK);
    return db;
}

static json_object *read_json(const char *name, ScuTable table, int64_t id)
{
    g_autoptr(sqlite3) db = connect_to(name);
    g_autoptr(sqlite3_stmt) select = prepare(db, "SELECT data FROM @ WHERE id = ?1", table, id);
    g_assert_cmpint(sqlite3_step(select), ==, SQLITE_ROW);
    return json_tokener_parse((const char *)sqlite3_column_text(select, 0));
}

static void add_members(const char *name, ScuTable table, int64_t id, const char *members);

/* As a later Scumble would, with every checksum right. */
static void put_row(const char *name, ScuTable table, int64_t id, const void *data, size_t size)
{
    g_autoptr(sqlite3) db = connect_to(name);
    g_autoptr(sqlite3_stmt) put = prepare(db, "REPLACE INTO @ VALUES (?1, ?2, ?3)", table, id);
    sqlite3_bind_int64(put, 2, (int64_t)scu_row_checksum(table, id, data, size));
    sqlite3_bind_blob64(put, 3, data, size, SQLITE_STATIC);
    g_assert_cmpint(sqlite3_step(put), ==, SQLITE_DONE);
    if (table == SCU_TABLE_HEADER)
        return;
    g_autoptr(sqlite3_stmt) all =
        prepare(db, "SELECT checksum FROM records UNION ALL SELECT checksum FROM blocks", table, 0);
    uint64_t sum = 0;
    while (sqlite3_step(all) == SQLITE_ROW)
        sum += (uint64_t)sqlite3_column_int64(all, 0);
    g_autofree char *member = g_strdup_printf("{'state_sum':'%" G_GINT64_MODIFIER "x'}", sum);
    add_members(name, SCU_TABLE_HEADER, 1, member);
}

static void add_members(const char *name, ScuTable table, int64_t id, const char *members)
{
    g_autoptr(json_object) object = read_json(name, table, id);
    g_autoptr(json_object) added = json_tokener_parse(members);
    json_object_object_foreach(added, key, value)
        json_object_object_add(object, key, json_object_get(value));
    put_row(name, table, id, scu_json_text(object), strlen(scu_json_text(object)));
}

static void assert_members(const char *name, ScuTable table, int64_t id, const char *members)
{
    g_autoptr(json_object) object = read_json(name, table, id);
    g_autoptr(json_object) expected = json_tokener_parse(members);
    json_object_object_foreach(expected, key, value) {
        json_object *found;
        g_assert_true(json_object_object_get_ex(object, key, &found));
        g_assert_true(json_object_equal(found, value));
    }
}

static void make_plain_file(const char *name)
{
    g_autoptr(ScuSession) session = test_session(64, 64);
    put_noise(session, 1, 1);
    g_autofree char *path = test_path(name);
    test_run(session, "{'op':'export','path':'%s','overwrite':true}", path);
}

SCU_TEST(unknown_members_and_tables_outlast_edits_undo_and_saves)
{
    static const char of_header[] = "{'book':{'page':7},'nothing':null}";
    static const char of_layer[] = "{'tint':[0.1234567890123456789,'é'],'draft':true,'none':null}";
    make_plain_file("a.scumble");
    add_members("a.scumble", SCU_TABLE_HEADER, 1, of_header);
    add_members("a.scumble", SCU_TABLE_RECORDS, SCU_CANVAS_ID, "{'bleed':3,'guides':{'trim':5}}");
    add_members("a.scumble", SCU_TABLE_RECORDS, SCU_FIRST_LAYER_ID, of_layer);
    run_sql("a.scumble",
            "CREATE TABLE later (id INTEGER PRIMARY KEY, checksum INTEGER, data BLOB)");

    static const char *const commands[] = {
        "{'op':'stroke','points':[[0,9,9,1],[0.1,50,50,1]]}",
        "{'op':'layer.set','name':'Ink'}",
        "{'op':'guides.set','spacing':12}",
        "{'op':'canvas.resample','width':32}",
        "{'op':'layer.duplicate'}",
        "{'op':'layer.delete','layer':3}",
    };
    ScuSession *session = open_file("a.scumble", ",'autosave':true");
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++)
        test_run(session, "%s", commands[i]);
    scu_session_free(session);
    assert_members("a.scumble", SCU_TABLE_HEADER, 1, of_header);
    assert_members("a.scumble", SCU_TABLE_RECORDS, SCU_FIRST_LAYER_ID + 1, of_layer);

    session = open_file("a.scumble", "");
    test_run(session, "{'op':'undo','steps':3}");
    save_as(session, "b.scumble", "");
    scu_session_free(session);
    assert_members("b.scumble", SCU_TABLE_HEADER, 1, of_header);
    assert_members("b.scumble", SCU_TABLE_RECORDS, SCU_CANVAS_ID,
                   "{'bleed':3,'guides':{'trim':5,'spacing':12}}");
    assert_members("b.scumble", SCU_TABLE_RECORDS, SCU_FIRST_LAYER_ID, of_layer);
}

static void assert_too_new(const char *for_what)
{
    g_autoptr(ScuSession) session = test_session(1, 1);
    g_autofree char *path = test_path("a.scumble");
    g_autofree char *words =
        g_strconcat("needs a newer Scumble: this one does not know the ", for_what, NULL);
    g_autoptr(GBytes) before = contents_of("a.scumble");
    test_refused(session, words, "{'op':'open','path':'%s','autosave':true}", path);
    test_refused(session, words, "{'op':'check','path':'%s'}", path);
    test_refused(session, words, "{'op':'check','path':'%s','salvage':'%s2'}", path, path);
    g_autoptr(GBytes) after = contents_of("a.scumble");
    g_assert_true(g_bytes_equal(before, after));
    make_plain_file("a.scumble");
}

SCU_TEST(an_unknown_feature_kind_or_plane_needs_a_newer_scumble)
{
    make_plain_file("a.scumble");
    add_members("a.scumble", SCU_TABLE_HEADER, 1, "{'requires':['holograms'],'first':'anything'}");
    assert_too_new("feature \"holograms\"");
    add_members("a.scumble", SCU_TABLE_RECORDS, SCU_FIRST_LAYER_ID, "{'kind':'hologram'}");
    assert_too_new("kind \"hologram\"");
    ScuRun run = {.uniform = {{1, 1, 1, 1}}};
    put_row("a.scumble", SCU_TABLE_BLOCKS, scu_block_id((ScuBlockPlace){SCU_FIRST_LAYER_ID, 99}),
            &run, sizeof run);
    assert_too_new("plane \"99\"");
}

SCU_TEST(a_member_is_required_of_a_reader_only_if_its_kind_says_so)
{
    make_plain_file("a.scumble");
    assert_members("a.scumble", SCU_TABLE_HEADER, 1, "{'requires':[]}");
    ScuMemberKind kind = {scu_member_kinds[0]->name};
    ScuMember member = {(char *)kind.name, .kind = &kind};
    g_autoptr(GPtrArray) members = g_ptr_array_new();
    g_ptr_array_add(members, &member);
    g_assert_cmpuint(scu_features_of_canvas(&scu_default_canvas, &(ScuExtras){members}), ==, 0);
    kind.is_required = true;
    g_autoptr(json_object) names =
        scu_features_to_json(scu_features_of_canvas(&scu_default_canvas, &(ScuExtras){members}));
    g_autofree char *expected = g_strdup_printf("[\"%s\"]", kind.name);
    g_assert_cmpstr(scu_json_text(names), ==, expected);

    /* A file that requires what this build knows opens, and goes on requiring it. */
    g_autofree char *listed = g_strdup_printf("{'requires':%s}", expected);
    add_members("a.scumble", SCU_TABLE_HEADER, 1, listed);
    ScuSession *session = open_file("a.scumble", ",'autosave':true");
    test_run(session, "{'op':'layer.add'}");
    scu_session_free(session);
    assert_members("a.scumble", SCU_TABLE_HEADER, 1, listed);
}

SCU_TEST(a_block_id_holds_any_layer_and_plane_and_those_of_version_1)
{
    for (int plane = 0; plane < 2 * SCU_HINT_PLANES; plane++) {
        ScuBlockPlace place = {INT32_MAX - plane, plane, (1 << SCU_BLOCK_INDEX_BITS) - 1 - plane};
        ScuBlockPlace found = scu_block_place(scu_block_id(place));
        g_assert_cmpmem(&found, sizeof found, &place, sizeof place);
    }
    g_assert_cmpint(
        scu_block_id((ScuBlockPlace){5, SCU_PLANE_MASK, scu_block_index((ScuTilePos){16, 0})}), ==,
        5 << 23 | 1 << 22 | 1024 << 11 | 1025);
}

/* On a 32-bit system, a key in a pointer would make these one tile. */
SCU_TEST(tiles_whose_runs_differ_only_in_their_high_bits_stay_apart)
{
    make_plain_file("a.scumble");
    ScuRun runs[200];
    for (int i = 0; i < 200; i++)
        runs[i] = (ScuRun){i, i, .uniform = {{7, 7, 100 + i, SCU_FIX15_ONE}}};
    put_row("a.scumble", SCU_TABLE_BLOCKS,
            scu_block_id((ScuBlockPlace){SCU_FIRST_LAYER_ID, 0, scu_block_index((ScuTilePos){0})}),
            runs, sizeof runs);
    g_autoptr(ScuSession) session = open_file("a.scumble", "");
    const ScuTileMap *tiles = scu_layer_child(test_document(session)->root, 0)->pixels;
    for (int i = 0; i < 200; i++)
        g_assert_cmpint(picture_pixel(tiles, i % 16 * 64, i / 16 * 64).channel[SCU_B], ==, 100 + i);
}

/* Attachments */

static GBytes *random_bytes(size_t size)
{
    uint8_t *bytes = g_malloc(size + 1);
    for (size_t i = 0; i < size; i++)
        bytes[i] = g_test_rand_int();
    return g_bytes_new_take(bytes, size);
}

static const ScuExtras *extras_of(ScuSession *session, ScuLayerId layer)
{
    const ScuDocument *document = test_document(session);
    return layer ? &scu_document_find(document, layer)->extras : &document->extras;
}

static void attach(ScuSession *session, ScuLayerId layer, const char *name, GBytes *bytes,
                   ScuAttachedFor lifetime)
{
    ScuDocument *draft = scu_document_copy(test_document(session));
    scu_extras_attach(layer ? &scu_document_edit_layer(draft, layer)->extras : &draft->extras, name,
                      bytes, lifetime);
    scu_painting_commit(scu_session_painting(session), draft, "attach");
}

static void assert_attached(ScuSession *session, ScuLayerId layer, const char *name,
                            GBytes *expected)
{
    ScuAttachment *attachment = scu_extras_attachment(extras_of(session, layer), name);
    g_assert_true(!attachment == !expected);
    g_autoptr(GBytes) found = attachment ? scu_attachment_read(attachment, NULL) : NULL;
    g_assert_true(!expected || g_bytes_equal(found, expected));
}

SCU_TEST(attachments_are_stored_once_and_follow_undo_and_saves)
{
    enum { LAYER = SCU_FIRST_LAYER_ID, SIZE = 600001 };
    g_autoptr(GBytes) font = random_bytes(SIZE);
    g_autoptr(GBytes) start = g_bytes_new_from_bytes(font, 0, SIZE / 2);
    g_autoptr(GBytes) block = random_bytes(50000);
    g_autoptr(GBytes) empty = random_bytes(0);
    ScuSession *session = test_session(64, 64);
    attach(session, 0, "font", start, SCU_ATTACHED_ALWAYS);
    attach(session, LAYER, "smart", block, SCU_ATTACHED_WHILE_UNPAINTED);
    save_as(session, "a.scumble", ",'autosave':true");
    attach(session, 0, "font", font, SCU_ATTACHED_ALWAYS);
    attach(session, LAYER, "a mark", empty, SCU_ATTACHED_ALWAYS);
    test_run(session, "{'op':'layer.set','opacity':0.5}");
    flush(session);
    assert_attached(session, LAYER, "smart", block);
    test_run(session, "{'op':'layer.fill','color':'#ff0000'}");
    scu_session_free(session);
    g_assert_cmpuint(size_of("a.scumble"), <, SIZE + 200000);
    assert_whole("a.scumble");

    session = open_file("a.scumble", "");
    assert_attached(session, LAYER, "smart", NULL);
    g_autofree char *path = test_path("copy.scumble");
    test_run(session, "{'op':'export','path':'%s'}", path);
    g_autoptr(GBytes) copy = contents_of("copy.scumble");
    g_assert_null(memmem(g_bytes_get_data(copy, NULL), g_bytes_get_size(copy),
                         g_bytes_get_data(block, NULL), 32));
    save_as(session, "b.scumble", "");
    scu_session_free(session);

    session = open_file("b.scumble", "");
    assert_attached(session, 0, "font", font);
    test_run(session, "{'op':'undo'}");
    assert_attached(session, LAYER, "smart", block);
    assert_attached(session, LAYER, "a mark", empty);
    test_run(session, "{'op':'undo','steps':3}");
    assert_attached(session, 0, "font", start);
    assert_attached(session, LAYER, "a mark", NULL);
    test_run(session, "{'op':'undo','steps':2}");
    test_run(session, "{'op':'layer.add'}");
    test_run(session, "{'op':'save'}");
    scu_session_free(session);
    g_assert_cmpint(run_sql("b.scumble", "SELECT count(*) FROM blobs"), ==, 0);
}

SCU_TEST(a_damaged_attachment_is_an_error_and_salvage_names_it)
{
    g_autoptr(GBytes) font = random_bytes(100000);
    ScuSession *session = test_session(64, 64);
    attach(session, 0, "font", font, SCU_ATTACHED_ALWAYS);
    g_autofree char *path = test_path("a.scumble");
    test_run(session, "{'op':'export','path':'%s'}", path);
    scu_session_free(session);
    run_sql("a.scumble", "UPDATE blobs SET data = zeroblob(9) WHERE id = 2");
    session = open_file("a.scumble", "");
    g_autoptr(GError) error = NULL;
    g_assert_null(
        scu_attachment_read(scu_extras_attachment(extras_of(session, 0), "font"), &error));
    g_assert_error(error, SCU_ERROR, SCU_ERROR_DAMAGED);
    test_refused(session, "damaged", "{'op':'check','path':'%s'}", path);
    g_autoptr(json_object) reply =
        test_ask(session, "{'op':'check','path':'%s','salvage':'%s2'}", path, path);
    g_assert_nonnull(strstr(scu_json_text(reply), "The attachment \\\"font\\\" is lost"));
    assert_whole("a.scumble2");
    scu_session_free(session);
}

/* Version 1 */

static GBytes *copy_sample(const char *sample, const char *name)
{
    g_autofree char *original = test_source(sample);
    GBytes *contents = scu_file_read(original, NULL);
    set_contents(name, contents);
    return contents;
}

static const char version_1[] = "tests/store/version-1.scumble";

static void assert_has_all_of_version_1(const char *name)
{
    assert_whole(name);
    g_autoptr(ScuSession) session = open_file(name, "");
    test_run(session, "{'op':'undo','steps':99}");
    g_autofree char *first = test_hash(session);
    g_assert_cmpstr(first, ==, "92d36b7cfb140993681a29995fbe2916");
    test_run(session, "{'op':'redo','steps':10}");
    g_autofree char *last = test_hash(session);
    g_assert_cmpstr(last, ==, "23c2fc9e3023c6cc96eafc8a674a37f3");
    g_assert_cmpint(run_sql(name, "SELECT sum(length(data)) FROM frames WHERE id < 10"), ==, 6145);
}

SCU_TEST(reading_a_version_1_file_leaves_it_as_it_is)
{
    g_autoptr(GBytes) before = copy_sample(version_1, "a.scumble");
    g_autofree char *path = test_path("a.scumble");
    ScuSession *session = open_file("a.scumble", "");
    test_run(session, "{'op':'undo','steps':3}");
    test_run(session, "{'op':'export','path':'%s.copy.scumble','history':true}", path);
    scu_file_summary_free(scu_file_summarize(path, 64, NULL));
    scu_session_free(session);
    assert_whole("a.scumble");
    g_autoptr(GBytes) after = contents_of("a.scumble");
    g_assert_true(g_bytes_equal(before, after));
    g_assert_cmpint(run_sql("a.scumble.copy.scumble", "PRAGMA user_version"), ==, 2);
    assert_has_all_of_version_1("a.scumble.copy.scumble");
}

static void keep_wreck(void *wrecks)
{
    g_autoptr(GRand) rand = g_rand_new_with_seed(((GPtrArray *)wrecks)->len);
    static const char *const names[] = {"a.scumble", "a.scumble-wal"};
    /* All that was written is what a kill leaves, and some of it is what a power cut does. */
    for (int i = 0; i < 4; i++) {
        g_autofree char *path = test_path(names[i % 2]);
        g_ptr_array_add(wrecks, disk_after_power_cut(path, i < 2 ? 1 : 0.6, rand));
    }
}

SCU_TEST(a_migration_that_stops_at_any_write_leaves_one_version_or_the_other_whole)
{
    g_autoptr(GBytes) sample = copy_sample(version_1, "a.scumble");
    g_autoptr(GPtrArray) wrecks = g_ptr_array_new_with_free_func((GDestroyNotify)g_bytes_unref);
    {
        g_auto(Disk) disk = disk_attach();
        g_autoptr(ScuSession) session = open_file("a.scumble", "");
        disk_watch(keep_wreck, wrecks);
        test_run(session, "{'op':'redo'}");
        test_run(session, "{'op':'stroke','points':[[0,9,9,1],[0.1,50,50,1]]}");
        test_run(session, "{'op':'save'}");
    }
    g_assert_cmpint(run_sql("a.scumble", "PRAGMA user_version"), ==, 2);
    assert_has_all_of_version_1("a.scumble");

    g_autofree char *log_path = test_path("wreck.scumble-wal");
    int migrated = 0;
    for (guint i = 0; i < wrecks->len; i += 2) {
        g_unlink(log_path);
        set_contents("wreck.scumble", wrecks->pdata[i] ? wrecks->pdata[i] : sample);
        if (wrecks->pdata[i + 1])
            set_contents("wreck.scumble-wal", wrecks->pdata[i + 1]);
        ScuSession *session = open_file("wreck.scumble", "");
        bool has_stroke = undo_count(session) == 11;
        scu_session_free(session);
        assert_has_all_of_version_1("wreck.scumble");
        g_assert_cmpint(run_sql("wreck.scumble", "PRAGMA user_version"), ==, 1 + has_stroke);
        migrated += has_stroke;
    }
    g_assert_true(migrated > 0 && migrated < (int)wrecks->len / 2);
}

/* It was written by the first build of version 2, and is never to be written again. */
SCU_TEST(a_version_2_file_opens_with_all_that_it_holds)
{
    g_bytes_unref(copy_sample("tests/store/version-2.scumble", "a.scumble"));
    assert_whole("a.scumble");
    g_autoptr(ScuSession) session = open_file("a.scumble", "");
    static const char *const hashes[] = {
        "c508030d0f3d48465258034e806b2f08", "2b76162ab37e930e852fd6e047bc9fbf",
        "439e190cacaa1b93cc85e38cae215d44", "db384fec81735f9533a76be641f2e57e",
        "cad44d3dde98849548b3f2a9b3814e05", "d33bd89aac5ddcb978af9f99a5349016"};
    g_assert_cmpint(undo_count(session), ==, G_N_ELEMENTS(hashes));
    for (size_t i = G_N_ELEMENTS(hashes); i-- > 0;) {
        g_autofree char *hash = test_hash(session);
        g_assert_cmpstr(hash, ==, hashes[i]);
        test_run(session, "{'op':'undo'}");
    }
}
