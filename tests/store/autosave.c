/* Saving in the background, and sharing a file with others. */
#include "disk.h"
#include "keeping.h"

#include <glib/gstdio.h>
#include <linux/capability.h>
#include <sys/syscall.h>
#include <unistd.h>

static ScuSaveState save_state(ScuSession *session)
{
    return scu_painting_save_state(scu_session_painting(session), NULL);
}

SCU_TEST(a_change_reaches_the_one_file_by_itself)
{
    g_autoptr(ScuSession) session = test_session(256, 64);
    save_as(session, "a.scumble", ",'autosave':true,'wait':false");
    WAIT_UNTIL(save_state(session) == SCU_SAVE_DONE);
    put_noise(session, 1, 4);
    g_autofree char *state = state_of(session);
    WAIT_UNTIL(save_state(session) == SCU_SAVE_DONE);
    assert_file_state("a.scumble", state);

    WAIT_UNTIL(size_of("a.scumble") > 80000 && size_of("a.scumble-wal") == 0);
    g_autoptr(GBytes) alone = contents_of("a.scumble");
    set_contents("copy.scumble", alone);
    assert_file_state("copy.scumble", state);
    assert_whole("copy.scumble");
    g_autofree char *files = list_files();
    g_assert_null(strstr(files, "copy.scumble-"));
}

SCU_TEST(only_what_changed_is_written)
{
    g_auto(Disk) disk = disk_attach();
    g_autoptr(ScuSession) session = test_session(4096, 64);
    put_noise(session, 1, 64);
    save_as(session, "a.scumble", "");
    uint64_t whole = disk_bytes_written();
    test_run(session, "{'op':'stroke','radius':3,'points':[[0,9,9,1],[0.1,50,50,1]]}");
    test_run(session, "{'op':'save'}");
    g_assert_cmpuint(disk_bytes_written() - whole, <, whole / 8);
}

SCU_TEST(painting_never_waits_for_a_write)
{
    g_auto(Disk) disk = disk_attach();
    g_autoptr(ScuSession) session = test_session(256, 64);
    put_noise(session, 1, 2);
    put_noise(session, 2, 4);
    save_as(session, "a.scumble", "");
    g_autofree char *path = test_path("a.scumble");
    test_run(session, "{'op':'open','path':'%s','autosave':true}", path);

    disk_stall(true);
    test_run(session, "{'op':'layer.set','opacity':0.5}");
    WAIT_UNTIL(disk_is_stalling());
    /* These need tiles and steps from the very file that is stuck. */
    test_run(session, "{'op':'stroke','points':[[0,9,9,1],[0.1,250,50,1]]}");
    test_run(session, "{'op':'undo','steps':3}");
    g_autofree char *state = state_of(session);
    g_assert_cmpint(save_state(session), ==, SCU_SAVE_PENDING);
    disk_stall(false);
    flush(session);
    assert_file_state("a.scumble", state);
}

SCU_TEST(a_second_writer_is_told_and_may_read)
{
    g_autoptr(ScuSession) first = test_session(256, 64);
    put_noise(first, 1, 4);
    save_as(first, "a.scumble", ",'autosave':true");
    g_autofree char *state = state_of(first);
    g_autofree char *path = test_path("a.scumble");

    g_autoptr(ScuSession) second = test_session(64, 64);
    test_refused(second, "read-only", "{'op':'open','path':'%s','autosave':true}", path);
    test_refused(second, "already open", "{'op':'save','path':'%s','overwrite':true}", path);
    test_refused(second, "already open", "{'op':'export','path':'%s','overwrite':true}", path);
    test_run(second, "{'op':'open','path':'%s'}", path);
    assert_state(second, state);
    test_refused(second, "already open", "{'op':'save'}");

    put_noise(first, 2, 4);
    scu_painting_close(scu_session_painting(first));
    test_run(second, "{'op':'layer.add'}");
    save_as(second, "b.scumble", "");
    g_autofree char *first_state = state_of(first);
    g_autofree char *second_state = state_of(second);
    assert_file_state("a.scumble", first_state);
    assert_file_state("b.scumble", second_state);
}

SCU_TEST(a_reader_keeps_no_writer_out)
{
    g_autoptr(ScuSession) session = test_session(256, 64);
    put_noise(session, 1, 4);
    g_autofree char *path = test_path("a.scumble");
    test_run(session, "{'op':'export','path':'%s'}", path);
    g_autofree char *state = state_of(session);

    ScuSession *reader = open_file("a.scumble", "");
    ScuSession *writer = open_file("a.scumble", ",'autosave':true");
    put_noise(writer, 2, 4);
    scu_session_free(writer);
    assert_state(reader, state);
    scu_session_free(reader);
    g_autofree char *files = list_files();
    g_assert_cmpstr(files, ==, "a.scumble");
}

SCU_TEST(a_plain_save_elsewhere_is_a_copy_and_autosave_goes_on)
{
    g_autoptr(ScuSession) session = test_session(64, 64);
    save_as(session, "a.scumble", ",'autosave':true");
    put_noise(session, 1, 1);
    save_as(session, "backup.scumble", "");
    g_autofree char *backed_up = state_of(session);
    put_noise(session, 2, 1);
    g_autofree char *latest = state_of(session);
    test_run(session, "{'op':'new','width':1,'height':1}");
    assert_file_state("backup.scumble", backed_up);
    assert_file_state("a.scumble", latest);
}

SCU_TEST(a_file_that_vanishes_is_made_again)
{
    g_autoptr(ScuSession) session = test_session(256, 64);
    put_noise(session, 1, 4);
    save_as(session, "a.scumble", "");
    g_autofree char *path = test_path("a.scumble");
    test_run(session, "{'op':'open','path':'%s','autosave':true}", path);
    g_assert_no_errno(g_unlink(path));
    test_run(session, "{'op':'layer.add'}");
    flush(session);
    g_autofree char *state = state_of(session);
    assert_file_state("a.scumble", state);
}

SCU_TEST(a_save_that_fills_the_disk_gives_the_room_back)
{
    g_auto(Disk) disk = disk_attach();
    g_autoptr(ScuSession) session = test_session(64, 64);
    save_as(session, "a.scumble", "");
    put_noise(session, 2, 200);
    /* The log is written a megabyte at a time. */
    disk_fail(3, 1);
    test_refused(session, "somewhere else", "{'op':'save'}");
    g_assert_cmpuint(size_of("a.scumble-wal"), <, 100 * 4096);
}

static void count_state(ScuSaveState state, const GError *reason, void *counts)
{
    g_assert_true((state == SCU_SAVE_FAILED) == (reason != NULL));
    g_atomic_int_inc((int *)counts + state);
}

SCU_TEST(a_full_disk_is_reported_and_autosave_tries_again)
{
    g_auto(Disk) disk = disk_attach();
    int counts[SCU_SAVE_FAILED + 1] = {0};
    g_autoptr(ScuSession) session = test_session(256, 64);
    save_as(session, "a.scumble", ",'autosave':true");
    g_autofree char *blank = state_of(session);
    scu_painting_watch_saves(scu_session_painting(session), count_state, counts);

    disk_fail(0, INT_MAX);
    put_noise(session, 1, 4);
    g_autofree char *state = state_of(session);
    WAIT_UNTIL(g_atomic_int_get(&counts[SCU_SAVE_FAILED]) == 1);
    g_autoptr(GError) reason = NULL;
    scu_painting_save_state(scu_session_painting(session), &reason);
    g_assert_nonnull(strstr(reason->message, "a.scumble\": the disk is full"));
    test_refused(session, "disk is full", "{'op':'new','width':1,'height':1}");
    assert_file_state("a.scumble", blank);

    disk_fail(0, 0);
    WAIT_UNTIL(g_atomic_int_get(&counts[SCU_SAVE_DONE]) == 1);
    assert_file_state("a.scumble", state);
    g_assert_cmpint(counts[SCU_SAVE_PENDING], ==, 1);
}

/* Root may write anywhere, unless this thread gives that up. Gives what it had. */
static uint32_t set_capabilities(uint32_t effective)
{
    struct __user_cap_header_struct header = {_LINUX_CAPABILITY_VERSION_3};
    struct __user_cap_data_struct data[_LINUX_CAPABILITY_U32S_3] = {0};
    g_assert_no_errno(syscall(SYS_capget, &header, data));
    uint32_t before = data[0].effective;
    data[0].effective = effective;
    g_assert_no_errno(syscall(SYS_capset, &header, data));
    return before;
}

SCU_TEST(a_read_only_folder_can_be_read_from_and_left_for_another)
{
    g_autofree char *folder = test_path("locked");
    g_assert_no_errno(g_mkdir(folder, 0700));
    g_autoptr(ScuSession) session = test_session(256, 64);
    put_noise(session, 1, 4);
    g_autofree char *state = state_of(session);
    save_as(session, "a.scumble", "");
    g_autoptr(GBytes) while_open = contents_of("a.scumble");
    set_contents("locked/while-open.scumble", while_open);
    test_run(session, "{'op':'export','path':'%s/closed.scumble'}", folder);
    g_assert_no_errno(g_chmod(folder, 0500));
    uint32_t capabilities = set_capabilities(0);

    static const char *const names[] = {"closed", "while-open"};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        g_autofree char *path = g_strdup_printf("%s/%s.scumble", folder, names[i]);
        test_refused(session, "read-only", "{'op':'open','path':'%s','autosave':true}", path);
        test_run(session, "{'op':'open','path':'%s'}", path);
        test_refused(session, "read-only", "{'op':'save'}");
        test_refused(session, "Permission denied", "{'op':'save','path':'%s/b.scumble'}", folder);
        save_as(session, "elsewhere.scumble", ",'overwrite':true");
        assert_file_state("elsewhere.scumble", state);
    }
    set_capabilities(capabilities);
    g_assert_no_errno(g_chmod(folder, 0700));
}
