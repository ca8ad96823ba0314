#include "exchange/table.h"
#include "formats/oracle.h"

#include <signal.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

static void assert_holds(const char *path, const char *expected)
{
    g_autofree char *content = NULL;
    g_assert_true(g_file_get_contents(path, &content, NULL, NULL));
    g_assert_cmpstr(content, ==, expected);
}

SCU_TEST(a_file_changes_only_at_the_commit)
{
    g_autofree char *path = test_path("file");
    g_assert_true(scu_file_write(path, "old", 3, NULL));
    for (int commit = 0; commit < 2; commit++) {
        g_autoptr(ScuOutput) output = scu_output_new_file(path, NULL);
        g_assert_true(scu_output_write(output, "false start", 11, NULL));
        g_assert_true(scu_output_rewind(output, NULL));
        g_assert_true(scu_output_write(output, "n?w", 3, NULL));
        g_assert_true(scu_output_write_at(output, 1, "e", 1, NULL));
        g_assert_true(scu_output_write(output, "er", 2, NULL));
        assert_holds(path, "old");
        g_assert_true(!commit || scu_output_commit(output, NULL));
    }
    assert_holds(path, "newer");
    g_assert_cmpint(count_files(), ==, 1);
}

SCU_TEST(links_and_permissions_stay)
{
    g_autofree char *target = test_path("target"), *link = test_path("link");
    g_assert_cmpint(symlink("target", link), ==, 0);
    g_assert_true(scu_file_write(link, "first", 5, NULL));
    g_assert_cmpint(chmod(target, 0640), ==, 0);
    g_assert_true(scu_file_write(link, "second", 6, NULL));
    g_assert_true(g_file_test(link, G_FILE_TEST_IS_SYMLINK));
    assert_holds(target, "second");
    struct stat status;
    g_assert_cmpint(stat(target, &status), ==, 0);
    g_assert_cmpint(status.st_mode & 0777, ==, 0640);
}

SCU_TEST(a_link_to_itself_is_refused_and_stays)
{
    g_autofree char *link = test_path("link");
    g_assert_cmpint(symlink("link", link), ==, 0);
    g_autoptr(GError) error = NULL;
    g_assert_false(scu_file_write(link, "first", 5, &error));
    g_assert_error(error, SCU_ERROR, SCU_ERROR_IO);
    g_assert_true(g_file_test(link, G_FILE_TEST_IS_SYMLINK));
}

SCU_TEST(what_is_not_a_file_is_neither_replaced_nor_read)
{
    g_autoptr(ScuSession) session = test_session(4, 4);
    g_autofree char *pipe = test_path("pipe.png"), *folder = test_path("folder.png");
    g_assert_cmpint(mkfifo(pipe, 0600), ==, 0);
    g_assert_cmpint(mkdir(folder, 0700), ==, 0);
    const char *const commands[] = {"export", "layer.import"};
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++) {
        test_refused(session, "not an ordinary file", "{'op': '%s', 'path': '%s'}", commands[i],
                     pipe);
        test_refused(session, "a folder", "{'op': '%s', 'path': '%s'}", commands[i], folder);
        test_refused(session, "No such file", "{'op': '%s', 'path': '%s/absent/a.png'}",
                     commands[i], folder);
    }
}

/* A limit on the size of files stands in for a full disk. */
SCU_TEST(a_full_disk_leaves_the_old_file_alone)
{
    g_autoptr(ScuDocument) document = soft_document(600, 300, false);
    g_auto(GStrv) extensions = extensions_with(SCU_FORMAT_WRITES);
    struct rlimit usual;
    getrlimit(RLIMIT_FSIZE, &usual);
    signal(SIGXFSZ, SIG_IGN);
    for (char **extension = extensions; *extension; extension++) {
        g_autofree char *path = path_with_extension("old", *extension);
        g_assert_true(scu_file_write(path, "old", 3, NULL));
        g_autoptr(GError) error = NULL;
        start_vips();
        setrlimit(RLIMIT_FSIZE, &(struct rlimit){1000, usual.rlim_max});
        scu_format_write(path, &(ScuExport){document, scu_default_export_options}, &error);
        setrlimit(RLIMIT_FSIZE, &usual);
        g_assert_error(error, SCU_ERROR, SCU_ERROR_IO);
        assert_holds(path, "old");
    }
    signal(SIGXFSZ, SIG_DFL);
    g_assert_cmpint(count_files(), ==, g_strv_length(extensions));
}
