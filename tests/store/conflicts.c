/* Other programs that replace, overwrite or merely touch a painting's file while it is open. */
#include "disk.h"
#include "keeping.h"

#include "store/replacement.h"
#include "store/store.h"

#include <fcntl.h>
#include <glib/gstdio.h>
#include <unistd.h>
#include <utime.h>

/* Tiles of noise for a file that is copied while it is opened, and one whose copy is put off. */
enum { SMALL = 4, LARGE = 720 };

/* Two steps, so that the file has history. Gives the state after the first. */
static char *make_painting(const char *name, uint32_t seed, int tiles)
{
    g_autoptr(ScuSession) session = test_session(256, 64);
    put_noise(session, seed, SMALL);
    char *first = state_of(session);
    put_noise(session, seed + 1, tiles);
    save_as(session, name, ",'overwrite':true");
    return first;
}

typedef enum { BY_RENAME, BY_CP, BY_CP_KEEPING_TIME, BY_RSYNC_INPLACE, BY_TRUNCATE, WAY_COUNT } Way;

/* Gives what the file then holds. */
static GBytes *displace(const char *name, GBytes *theirs, Way way)
{
    g_autofree char *path = test_path(name);
    size_t size;
    const char *bytes = g_bytes_get_data(theirs, &size);
    struct stat old;
    g_assert_no_errno(stat(path, &old));
    if (way == BY_RENAME) {
        g_autofree char *download = test_path("download");
        set_contents("download", theirs);
        g_assert_no_errno(g_rename(download, path));
    } else if (way == BY_TRUNCATE) {
        g_assert_no_errno(truncate(path, 0));
    } else {
        int fd = open(path, O_WRONLY | O_CLOEXEC | (way == BY_RSYNC_INPLACE ? 0 : O_TRUNC));
        g_assert_cmpint(write(fd, bytes, size), ==, size);
        g_assert_no_errno(ftruncate(fd, (off_t)size));
        if (way == BY_CP_KEEPING_TIME)
            g_assert_no_errno(futimens(fd, (struct timespec[]){old.st_atim, old.st_mtim}));
        close(fd);
    }
    return way == BY_TRUNCATE ? g_bytes_new(NULL, 0) : g_bytes_ref(theirs);
}

static char *own_name(ScuSession *session)
{
    g_autofree char *path = scu_painting_file(scu_session_painting(session));
    return g_path_get_basename(path);
}

static void assert_no_conflict(ScuSession *session)
{
    g_assert_null(scu_painting_take_conflict(scu_session_painting(session)));
    g_autofree char *name = own_name(session);
    g_assert_cmpstr(name, ==, "a.scumble");
}

static void keep_both(int tiles, Way way, bool autosave)
{
    g_free(make_painting("theirs", 50, SMALL));
    g_autoptr(GBytes) theirs = contents_of("theirs");
    g_autofree char *first = make_painting("a.scumble", 1, tiles);
    g_autoptr(ScuSession) twin = open_file("a.scumble", "");
    test_run(twin, "{'op':'layer.add'}");
    g_autofree char *state = state_of(twin);
    g_clear_pointer(&twin, scu_session_free);

    /* No tile and no step has been read when the file goes. */
    ScuSession *session = open_file("a.scumble", autosave ? ",'autosave':true" : "");
    /* A write at the very moment of a merge is another matter, which has a test of its own. */
    g_auto(MergeBlock) block = block_merges("a.scumble");
    g_autoptr(GBytes) left = displace("a.scumble", theirs, way);
    scu_fd_close(&block);
    test_run(session, "{'op':'layer.add'}");
    g_autoptr(json_object) reply = autosave ? NULL : test_ask(session, "{'op':'save'}");
    flush(session);

    g_autofree char *copy = own_name(session);
    g_assert_true(g_pattern_match_simple("a (conflict 2*-*-* *).scumble", copy));
    g_assert_true(autosave || g_str_has_suffix(json_object_get_string(
                                                   json_object_object_get(reply, "conflict_copy")),
                                               copy));
    g_autofree char *news = scu_painting_take_conflict(scu_session_painting(session));
    g_assert_nonnull(strstr(news, copy));
    g_assert_null(scu_painting_take_conflict(scu_session_painting(session)));
    scu_session_free(session);

    g_autoptr(GBytes) after = contents_of("a.scumble");
    g_assert_true(g_bytes_equal(after, left));
    g_autofree char *files = list_files();
    g_assert_null(strstr(files, "-wal"));
    assert_whole(copy);
    g_autoptr(ScuSession) kept = open_file(copy, "");
    assert_state(kept, state);
    test_run(kept, "{'op':'undo','steps':2}");
    assert_state(kept, first);
}

SCU_TEST(both_versions_are_kept_however_the_file_is_displaced)
{
    for (Way way = 0; way < WAY_COUNT; way++) {
        keep_both(SMALL, way, false);
        keep_both(SMALL, way, true);
    }
}

static bool has_leases(void)
{
    g_autofree char *path = test_path("probe");
    g_assert_true(g_file_set_contents(path, "", 0, NULL));
    int fd = scu_fd_open(path, false);
    g_assert_cmpint(scu_fd_lease(fd), ==, SCU_LEASE_NONE);
    scu_fd_take_lease(fd);
    bool is_held = scu_fd_lease(fd) == SCU_LEASE_HELD;
    if (is_held) {
        g_assert_cmpint(scu_fd_open(path, true), ==, -1);
        g_assert_cmpint(scu_fd_lease(fd), ==, SCU_LEASE_WANTED);
        scu_fd_end_lease(fd);
        g_assert_cmpint(scu_fd_lease(fd), ==, SCU_LEASE_NONE);
    }
    scu_fd_close(&fd);
    return is_held;
}

SCU_TEST(a_large_painting_that_is_only_in_its_file_survives_being_overwritten)
{
    if (!has_leases()) {
        g_test_skip("This file system has no leases");
        return;
    }
    keep_both(LARGE, BY_CP, false);
    keep_both(LARGE, BY_CP, true);
}

typedef struct {
    char *path;
    int operations_left;
} Intruder;

static void empty_the_file(void *context)
{
    Intruder *intruder = context;
    if (intruder->operations_left-- == 0)
        g_assert_no_errno(truncate(intruder->path, 0));
}

static int pages_with_data(const char *name)
{
    static const char blank[SCU_PAGE_SIZE];
    g_autoptr(GBytes) file = contents_of(name);
    size_t size;
    const char *bytes = g_bytes_get_data(file, &size);
    int count = 0;
    for (size_t at = 0; at < size; at += SCU_PAGE_SIZE)
        count += memcmp(bytes + at, blank, MIN(size - at, SCU_PAGE_SIZE)) != 0;
    return count;
}

SCU_TEST(the_work_survives_an_overwrite_at_any_moment_of_a_save)
{
    g_autofree char *path = test_path("a.scumble");
    for (int moment = 0;; moment++) {
        g_free(make_painting("a.scumble", 1, 1));
        g_auto(Disk) disk = disk_attach();
        g_autoptr(ScuSession) session = open_file("a.scumble", "");
        test_run(session, "{'op':'layer.add'}");
        put_noise(session, 9, 1);
        Intruder intruder = {path, moment};
        disk_watch(empty_the_file, &intruder);
        test_run(session, "{'op':'save'}");
        disk_watch(NULL, NULL);
        if (intruder.operations_left >= 0) {
            g_assert_cmpint(moment, >, 10);
            return;
        }
        test_run(session, "{'op':'save'}");
        g_autofree char *copy = own_name(session);
        g_autofree char *state = state_of(session);
        g_assert_cmpstr(copy, !=, "a.scumble");
        /* Only the write that was under way may reach the other program's version. */
        g_assert_cmpint(pages_with_data("a.scumble"), <=, 1);
        assert_file_state(copy, state);
        assert_whole(copy);
    }
}

SCU_TEST(a_change_in_the_middle_of_the_file_is_noticed)
{
    g_free(make_painting("a.scumble", 1, SMALL));
    g_autoptr(ScuSession) session = open_file("a.scumble", "");
    g_autofree char *path = test_path("a.scumble");
    int fd = open(path, O_WRONLY | O_CLOEXEC);
    g_assert_cmpint(pwrite(fd, "scribble", 8, (off_t)size_of("a.scumble") / 2), ==, 8);
    close(fd);
    g_assert_no_errno(utime(path, &(struct utimbuf){0}));
    test_run(session, "{'op':'layer.add'}");
    test_run(session, "{'op':'save'}");
    g_autofree char *name = own_name(session);
    assert_whole(name);
}

SCU_TEST(touching_linking_and_reading_are_no_conflict)
{
    g_autofree char *path = test_path("a.scumble");
    g_autofree char *backup = test_path("backup");
    for (int autosave = 0; autosave < 2; autosave++) {
        g_free(make_painting("a.scumble", 1, SMALL));
        g_autoptr(ScuSession) session = open_file("a.scumble", autosave ? ",'autosave':true" : "");
        ScuFileStatus before;
        ScuFileStatus after;
        scu_path_status(path, &before);
        for (int round = 0; round < 2; round++) {
            g_assert_no_errno(utime(path, &(struct utimbuf){round, round}));
            g_assert_no_errno(g_chmod(path, 0600 + 040 * round));
            g_unlink(backup);
            g_assert_no_errno(link(path, backup));
            g_bytes_unref(contents_of("a.scumble"));
            close(open(path, O_RDWR | O_CLOEXEC));
            test_run(session, "{'op':'layer.add'}");
            test_run(session, "{'op':'save'}");
            assert_no_conflict(session);
        }
        scu_path_status(path, &after);
        g_assert_true(scu_is_same_file(&before, &after));
    }
}

SCU_TEST(the_same_file_coming_back_is_no_conflict)
{
    for (Way way = 0; way < BY_TRUNCATE; way++) {
        g_free(make_painting("a.scumble", 1, SMALL));
        g_autoptr(GBytes) same = contents_of("a.scumble");
        g_autoptr(ScuSession) session = open_file("a.scumble", "");
        g_bytes_unref(displace("a.scumble", same, way));
        test_run(session, "{'op':'layer.add'}");
        test_run(session, "{'op':'save'}");
        assert_no_conflict(session);
        g_autofree char *state = state_of(session);
        assert_file_state("a.scumble", state);
    }
}

SCU_TEST(a_save_after_another_scumbles_keeps_both_unless_told_to_overwrite)
{
    for (int overwrite = 0; overwrite < 2; overwrite++) {
        g_free(make_painting("a.scumble", 1, SMALL));
        g_autoptr(ScuSession) slow = open_file("a.scumble", "");
        ScuSession *quick = open_file("a.scumble", ",'autosave':true");
        put_noise(quick, 7, 1);
        g_autofree char *quick_state = state_of(quick);
        scu_session_free(quick);

        test_run(slow, "{'op':'layer.add'}");
        save_as(slow, "a.scumble", overwrite ? ",'overwrite':true" : "");
        g_autofree char *slow_state = state_of(slow);
        g_autofree char *name = own_name(slow);
        assert_file_state(name, slow_state);
        assert_file_state("a.scumble", overwrite ? slow_state : quick_state);
    }
}

SCU_TEST(saved_work_that_is_overwritten_before_closing_is_kept_and_stays_private)
{
    g_autofree char *path = test_path("a.scumble");
    g_autoptr(ScuSession) session = test_session(64, 64);
    put_noise(session, 1, 1);
    save_as(session, "a.scumble", ",'autosave':true");
    g_assert_no_errno(g_chmod(path, 0600));
    test_run(session, "{'op':'layer.add'}");
    flush(session);
    g_assert_true(
        g_file_set_contents_full(path, "theirs", -1, G_FILE_SET_CONTENTS_CONSISTENT, 0644, NULL));
    g_assert_no_errno(g_chmod(path, 0644));
    scu_painting_close(scu_session_painting(session));

    g_autofree char *state = state_of(session);
    g_autofree char *name = own_name(session);
    g_autofree char *copy = test_path(name);
    assert_file_state(name, state);
    ScuFileStatus status;
    scu_path_status(copy, &status);
    g_assert_cmpuint(status.permissions, ==, 0600);
}

SCU_TEST(a_file_that_comes_while_a_first_save_is_failing_is_spared)
{
    g_auto(Disk) disk = disk_attach();
    g_autoptr(ScuSession) session = test_session(64, 64);
    disk_fail(0, INT_MAX);
    save_as(session, "a.scumble", ",'autosave':true,'wait':false");
    g_autofree char *path = test_path("a.scumble");
    g_assert_true(g_file_set_contents(path, "theirs", -1, NULL));
    disk_fail(0, 0);
    flush(session);
    g_assert_cmpuint(size_of("a.scumble"), ==, strlen("theirs"));
    g_autofree char *name = own_name(session);
    assert_whole(name);
}

SCU_TEST(a_file_that_comes_after_the_path_was_found_free_is_not_replaced)
{
    g_autofree char *path = test_path("a.scumble");
    g_assert_true(g_file_set_contents(path, "theirs", -1, NULL));
    g_autoptr(GError) error = NULL;
    g_assert_null(scu_replacement_new(path, &(ScuFileStatus){0}, &error));
    g_assert_error(error, SCU_ERROR, SCU_ERROR_BUSY);
    g_assert_cmpuint(size_of("a.scumble"), ==, strlen("theirs"));
}

SCU_TEST(deep_folders_and_the_longest_names_work_like_any_other)
{
    g_autofree char *step = g_strnfill(200, 'd');
    g_autofree char *folder = g_build_filename(step, step, step, step, NULL);
    g_autofree char *folder_path = test_path(folder);
    g_assert_no_errno(g_mkdir_with_parents(folder_path, 0700));
    g_autoptr(GString) stem = g_string_new(NULL);
    while (stem->len < NAME_MAX - strlen("1.scumble"))
        g_string_append(stem, "墨");

    /* They differ only where the names of their logs must be cut. */
    g_autoptr(ScuSession) first = test_session(64, 64);
    g_autoptr(ScuSession) second = test_session(64, 64);
    g_autofree char *name = g_strdup_printf("%s/%s1.scumble", folder, stem->str);
    g_autofree char *other = g_strdup_printf("%s/%s2.scumble", folder, stem->str);
    save_as(first, name, ",'autosave':true");
    save_as(second, other, ",'autosave':true");
    g_auto(MergeBlock) block = block_merges(name);
    put_noise(first, 1, 1);
    flush(first);
    put_noise(second, 2, 1);
    flush(second);
    g_autofree char *state = state_of(first);
    assert_file_state(name, state);

    g_autoptr(GBytes) theirs = contents_of(other);
    g_bytes_unref(displace(name, theirs, BY_RENAME));
    flush(first);
    g_autofree char *copy = own_name(first);
    g_autofree char *copy_name = g_build_filename(folder, copy, NULL);
    g_assert_true(g_utf8_validate(copy, -1, NULL) && strstr(copy, "(conflict "));
    assert_file_state(copy_name, state);
}

SCU_TEST(an_idle_painting_keeps_its_version_without_another_change)
{
    for (Way way = BY_RENAME; way <= BY_CP; way++) {
        g_free(make_painting("theirs", 50, SMALL));
        g_autoptr(GBytes) theirs = contents_of("theirs");
        g_free(make_painting("a.scumble", 1, SMALL));
        g_autoptr(ScuSession) session = open_file("a.scumble", ",'autosave':true");
        g_autofree char *state = state_of(session);
        g_auto(MergeBlock) block = block_merges("a.scumble");
        g_bytes_unref(displace("a.scumble", theirs, way));
        scu_fd_close(&block);

        g_autofree char *news = NULL;
        WAIT_UNTIL((news = scu_painting_take_conflict(scu_session_painting(session))))
        g_autofree char *copy = own_name(session);
        assert_file_state(copy, state);
        g_autoptr(GBytes) after = contents_of("a.scumble");
        g_assert_true(g_bytes_equal(after, theirs));
    }
}

/* The store is called as by a command that had chosen its path just before autosave left it. */
SCU_TEST(a_save_that_is_overtaken_by_a_conflict_follows_the_copy)
{
    g_free(make_painting("theirs", 50, SMALL));
    g_autoptr(GBytes) theirs = contents_of("theirs");
    g_free(make_painting("a.scumble", 1, SMALL));
    g_autoptr(ScuSession) session = open_file("a.scumble", ",'autosave':true");
    ScuPainting *painting = scu_session_painting(session);
    g_autofree char *path = scu_painting_file(painting);
    g_bytes_unref(displace("a.scumble", theirs, BY_RENAME));
    flush(session);

    test_run(session, "{'op':'layer.add'}");
    g_autofree char *state = state_of(session);
    g_assert_true(scu_store_save(painting, path, (ScuSaving){.history_mb = -1}, NULL));
    g_autoptr(GBytes) after = contents_of("a.scumble");
    g_assert_true(g_bytes_equal(after, theirs));
    g_autofree char *copy = own_name(session);
    assert_file_state(copy, state);

    g_assert_no_errno(g_unlink(path));
    for (int i = 0; i < 2; i++)
        save_as(session, "a.scumble", "");
    assert_file_state("a.scumble", state);
}
