/* Saving, opening and handing over. */
#include "keeping.h"

#include "base/progress.h"
#include "document/painting.h"
#include "formats/format.h"
#include "store/store.h"
#include "tile/pool.h"

#include <glib/gstdio.h>
#include <unistd.h>
#include <utime.h>

SCU_TEST(a_closed_painting_is_one_file_and_opening_changes_nothing)
{
    ScuSession *session = test_session(300, 100);
    put_noise(session, 1, 6);
    test_run(session, "{'op':'layer.set','opacity':0.12345678901234567,'blend':'color-burn'}");
    save_as(session, "a.scumble", "");
    g_autofree char *state = state_of(session);
    scu_session_free(session);
    g_autoptr(GBytes) before = contents_of("a.scumble");

    session = open_file("a.scumble", "");
    assert_state(session, state);
    const ScuLayer *layer = scu_layer_child(test_document(session)->root, 0);
    g_assert_cmpfloat(layer->props.opacity, ==, 0.12345678901234567);
    put_noise(session, 2, 2);
    g_assert_cmpint(scu_painting_save_state(scu_session_painting(session), NULL), ==,
                    SCU_SAVE_UNSAVED);
    scu_session_free(session);

    g_autoptr(GBytes) after = contents_of("a.scumble");
    g_assert_true(g_bytes_equal(before, after));
    g_autofree char *files = list_files();
    g_assert_cmpstr(files, ==, "a.scumble");
    g_assert_cmpint(run_sql("a.scumble", "SELECT count(*) FROM records WHERE "
                                         "json_extract(data, '$.blend') = 'color-burn'"),
                    ==, 1);
}

SCU_TEST(a_file_is_known_by_its_content_and_any_name_will_do)
{
    g_autoptr(ScuSession) session = test_session(64, 64);
    put_noise(session, 1, 1);
    g_autofree char *state = state_of(session);
    static const char *const names[] = {"no extension", "UP.SCUMBLE", "a?b#c%20&é.scumble"};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        save_as(session, names[i], "");
        assert_file_state(names[i], state);
    }
    g_autofree char *png = test_path("a.png");
    test_refused(session, "\"export\"", "{'op':'save','path':'%s'}", png);
    test_run(session, "{'op':'export','path':'%s'}", png);
    test_refused(session, "save itself", "{'op':'open','path':'%s','autosave':true}", png);
}

SCU_TEST(opening_reads_no_tiles)
{
    g_autoptr(ScuSession) session = test_session(4096, 64);
    put_noise(session, 1, 64);
    save_as(session, "a.scumble", "");
    scu_painting_close(scu_session_painting(session));

    size_t before = scu_pool_bytes();
    g_autoptr(ScuSession) opened = open_file("a.scumble", "");
    g_assert_cmpuint(scu_pool_bytes(), ==, before);
    test_pixel(opened, "layer", 70, 3);
    g_assert_cmpuint(scu_pool_bytes(), ==, before + sizeof(ScuPixels));
}

SCU_TEST(a_tile_is_stored_once_however_it_comes_to_be_shared)
{
    g_autoptr(ScuSession) session = test_session(512, 64);
    put_noise(session, 1, 8);
    test_run(session, "{'op':'layer.duplicate'}");
    save_as(session, "a.scumble", "");
    test_run(session, "{'op':'layer.add'}");
    put_noise(session, 1, 8);
    test_run(session, "{'op':'transform','matrix':[1,0,64,0,1,0,0,0,1]}");
    save_as(session, "a.scumble", "");
    g_assert_cmpint(run_sql("a.scumble", "SELECT count(*) FROM blobs"), ==, 8);
}

SCU_TEST(uniform_paint_costs_almost_nothing)
{
    g_autoptr(ScuSession) session = test_session(16384, 8192);
    test_run(session, "{'op':'layer.fill','color':'#20406080'}");
    test_run(session, "{'op':'select.all'}");
    save_as(session, "a.scumble", "");
    g_assert_cmpuint(size_of("a.scumble"), <, 128 << 10);
    g_autoptr(ScuSession) opened = open_file("a.scumble", "");
    assert_color_near(test_pixel(opened, "layer", 16383, 8191), 0.125, 0.25, 0.376, 0.502, 0.002);
}

SCU_TEST(paint_at_the_ends_of_the_world_and_the_most_layers_come_back)
{
    g_autoptr(ScuSession) session = test_session(64, 64);
    ScuTileMap *map = NULL;
    const int far = SCU_MAX_TILE_COORDINATE;
    scu_tile_map_set(&map, (ScuTilePos){-far, far - 1}, picture_noise_tile(1));
    scu_tile_map_set(&map, (ScuTilePos){far - 1, -far}, picture_noise_tile(2));
    picture_put(session, map);

    ScuDocument *draft = scu_document_copy(test_document(session));
    ScuLayerId parent = SCU_ROOT_ID;
    for (int i = 1; i < SCU_MAX_LAYERS; i++) {
        bool nests = i <= SCU_MAX_GROUP_DEPTH;
        ScuLayerId id =
            scu_document_insert(draft, (ScuPlace){nests ? parent : SCU_ROOT_ID, -1},
                                scu_layer_new(nests ? SCU_LAYER_GROUP : SCU_LAYER_PAINT, "x"));
        parent = nests ? id : parent;
    }
    g_assert_true(scu_document_settle(draft, NULL));
    scu_painting_commit(scu_session_painting(session), draft, "many");
    g_autofree char *path = test_path("a.scumble");
    test_run(session, "{'op':'export','path':'%s'}", path);
    g_autofree char *state = state_of(session);
    assert_file_state("a.scumble", state);
}

static bool holds(GBytes *haystack, const void *needle, size_t size)
{
    return memmem(g_bytes_get_data(haystack, NULL), g_bytes_get_size(haystack), needle, size);
}

SCU_TEST(a_copy_to_hand_over_has_no_trace_of_what_was_deleted)
{
    g_autoptr(ScuSession) session = test_session(256, 64);
    g_autoptr(ScuSession) innocent = test_session(256, 64);
    save_as(session, "own.scumble", ",'autosave':true");
    scu_painting_set_memo(scu_session_painting(session), "private memo");
    test_run(session, "{'op':'layer.add','name':'secret sketch'}");
    put_noise(session, 1, 4);
    flush(session);
    test_run(session, "{'op':'layer.delete'}");
    put_noise(session, 2, 1);
    put_noise(innocent, 2, 1);

    g_autofree char *folder = test_path(NULL);
    test_run(session, "{'op':'export','path':'%s/copy.scumble'}", folder);
    test_run(session, "{'op':'export','path':'%s/all.scumble','history':true}", folder);
    test_run(innocent, "{'op':'export','path':'%s/innocent.scumble'}", folder);
    g_autoptr(GBytes) copy = contents_of("copy.scumble");
    g_autoptr(GBytes) never_had_it = contents_of("innocent.scumble");
    g_assert_true(g_bytes_equal(copy, never_had_it));

    g_autoptr(GBytes) all = contents_of("all.scumble");
    g_assert_true(holds(all, "secret sketch", strlen("secret sketch")));
    g_autoptr(ScuSession) opened = open_file("all.scumble", "");
    g_assert_cmpint(undo_count(opened), ==, 4);
    g_autofree char *memo = scu_painting_memo(scu_session_painting(opened));
    g_assert_cmpstr(memo, ==, "");
    test_refused(session, "own file", "{'op':'export','path':'%s/own.scumble'}", folder);
}

SCU_TEST(saving_elsewhere_takes_the_history_and_leaves_the_old_file_alone)
{
    ScuSession *session = test_session(256, 64);
    g_autofree char *blank = state_of(session);
    for (int i = 1; i <= 3; i++)
        put_noise(session, i, 4);
    save_as(session, "a.scumble", "");
    g_autofree char *old = state_of(session);
    scu_session_free(session);

    session = open_file("a.scumble", "");
    test_run(session, "{'op':'undo'}");
    put_noise(session, 4, 2);
    save_as(session, "b.scumble", "");
    assert_file_state("a.scumble", old);
    g_autofree char *path = test_path("a.scumble");
    g_assert_no_errno(g_unlink(path));
    test_run(session, "{'op':'undo','steps':3}");
    assert_state(session, blank);
    scu_session_free(session);
    assert_whole("b.scumble");
}

SCU_TEST(a_painting_outlives_the_replacing_of_the_file_that_backs_it)
{
    g_autoptr(ScuSession) first = test_session(256, 64);
    put_noise(first, 1, 4);
    save_as(first, "a.scumble", "");
    g_autofree char *state = state_of(first);
    scu_painting_close(scu_session_painting(first));
    g_autoptr(ScuSession) lazy = open_file("a.scumble", "");

    g_autoptr(ScuSession) second = test_session(256, 64);
    save_as(second, "a.scumble", ",'autosave':true,'overwrite':true");
    put_noise(second, 2, 4);
    flush(second);
    assert_state(lazy, state);
}

SCU_TEST(a_save_through_a_link_keeps_the_link_and_the_permissions)
{
    g_autoptr(ScuSession) session = test_session(64, 64);
    g_autofree char *real = test_path("real.scumble");
    g_autofree char *link = test_path("link.scumble");
    test_run(session, "{'op':'export','path':'%s'}", real);
    g_assert_no_errno(g_chmod(real, 0640));
    g_assert_no_errno(symlink("real.scumble", link));
    for (int i = 1; i <= 2; i++) {
        put_noise(session, i, 1);
        save_as(session, "link.scumble", "");
    }
    g_autofree char *state = state_of(session);
    assert_file_state("real.scumble", state);
    GStatBuf status;
    g_assert_no_errno(g_stat(real, &status));
    g_assert_cmpuint(status.st_mode & 0777, ==, 0640);
    g_assert_true(g_file_test(link, G_FILE_TEST_IS_SYMLINK));
}

SCU_TEST(a_cancelled_save_leaves_the_file_as_it_was)
{
    g_autoptr(ScuSession) session = test_session(256, 64);
    save_as(session, "a.scumble", "");
    g_autofree char *state = state_of(session);
    put_noise(session, 1, 4);
    g_autoptr(ScuProgress) progress = scu_progress_new();
    scu_progress_cancel(progress);
    static const char *const names[] = {"a.scumble", "b.scumble"};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        g_autofree char *path = test_path(names[i]);
        g_autoptr(GError) error = NULL;
        ScuSaving saving = {.history_mb = -1, .progress = progress};
        g_assert_false(scu_store_save(scu_session_painting(session), path, saving, &error));
        g_assert_error(error, SCU_ERROR, SCU_ERROR_CANCELLED);
    }
    assert_file_state("a.scumble", state);
    scu_painting_close(scu_session_painting(session));
    g_autofree char *files = list_files();
    g_assert_cmpstr(files, ==, "a.scumble");
}

SCU_TEST(what_a_crash_left_of_a_first_save_is_cleared_away)
{
    static const char *const names[] = {".scumble-00000000-0000-4000-8000-000000000000",
                                        ".scumble-00000000-0000-4000-8000-000000000001",
                                        ".scumble-mine"};
    g_autoptr(ScuSession) session = test_session(64, 64);
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++)
        save_as(session, names[i], "");
    scu_painting_close(scu_session_painting(session));
    for (size_t i = 1; i < G_N_ELEMENTS(names); i++) {
        g_autofree char *path = test_path(names[i]);
        g_assert_no_errno(utime(path, &(struct utimbuf){0}));
    }
    save_as(session, "a.scumble", "");
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++)
        g_assert_true((size_of(names[i]) == 0) == (i == 1));
}

SCU_TEST(a_newer_file_is_refused_for_what_it_is)
{
    g_autoptr(ScuSession) session = test_session(64, 64);
    g_autofree char *path = test_path("a.scumble");
    test_run(session, "{'op':'export','path':'%s'}", path);
    run_sql("a.scumble", "PRAGMA user_version = 3; CREATE TABLE novelties (x)");
    test_refused(session, "newer Scumble", "{'op':'open','path':'%s'}", path);
    test_refused(session, "newer Scumble", "{'op':'check','path':'%s','salvage':'%s2'}", path,
                 path);
}

/* It was written by the first build, and is never to be written again. */
SCU_TEST(a_version_1_file_opens_with_all_that_it_holds)
{
    g_autofree char *original = test_source("tests/store/version-1.scumble");
    g_autoptr(GBytes) contents = scu_file_read(original, NULL);
    set_contents("a.scumble", contents);
    assert_whole("a.scumble");
    g_autoptr(ScuSession) session = open_file("a.scumble", ",'autosave':true");

    const ScuDocument *document = test_document(session);
    const ScuLayer *shade = scu_layer_child(scu_layer_child(document->root, 0), 1);
    g_assert_cmpstr(shade->props.name, ==, "Shade é");
    g_assert_true(shade->props.blend == SCU_BLEND_MULTIPLY && shade->props.has_mask);
    g_assert_true(document->has_selection && document->canvas.profile);
    g_assert_cmpfloat(document->canvas.guides.spacing, ==, 12);
    g_assert_cmpstr(scu_layer_child(document->saved_selections, 0)->props.name, ==, "Spot");
    assert_color_near(test_pixel(session, "canvas", 65, 52), 0.4315, 0.5228, 0.6708, 1, 1e-4);

    static const char *const moves[][2] = {
        {"{'op':'info'}", "14bed3256f61886ac3e0ef58db5e046f"},
        {"{'op':'redo'}", "23c2fc9e3023c6cc96eafc8a674a37f3"},
        {"{'op':'undo','steps':10}", "92d36b7cfb140993681a29995fbe2916"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(moves); i++) {
        test_run(session, "%s", moves[i][0]);
        g_autofree char *hash = test_hash(session);
        g_assert_cmpstr(hash, ==, moves[i][1]);
    }
    flush(session);
    assert_whole("a.scumble");
}

SCU_TEST(a_copy_for_others_has_no_memo_even_with_its_history)
{
    static const char memo[] = "From /home/me/secret client.psd";
    g_autoptr(ScuSession) session = test_session(64, 64);
    put_noise(session, 1, 1);
    scu_painting_set_memo(scu_session_painting(session), memo);
    save_as(session, "a.scumble", ",'autosave':true");
    save_as(session, "backup.scumble", "");
    g_autofree char *path = test_path("shared.scumble");
    test_run(session, "{'op':'export','path':'%s','history':true}", path);

    static const char *const names[] = {"shared.scumble", "a.scumble", "backup.scumble"};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        g_autoptr(GBytes) file = contents_of(names[i]);
        bool has_memo =
            memmem(g_bytes_get_data(file, NULL), g_bytes_get_size(file), memo, strlen(memo));
        g_assert_cmpint(has_memo, ==, i > 0);
    }
    g_autoptr(ScuSession) shared = open_file("shared.scumble", "");
    g_assert_cmpint(undo_count(shared), ==, undo_count(session));
}

SCU_TEST(a_negative_zero_in_a_description_opens_at_the_same_hash)
{
    g_autoptr(ScuSession) session = test_session(64, 64);
    test_run(session, "{'op':'shape.add','kind':'polygon','points':[[-0.0,9],[40,-0.0],[30,30]]}");
    test_run(session, "{'op':'light.set','angle':-0.0}");
    save_as(session, "a.scumble", "");
    g_autofree char *state = state_of(session);
    assert_file_state("a.scumble", state);
}
