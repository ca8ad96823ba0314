#include "app/window.h"
#include "support/test.h"

#include <locale.h>

static void run(const char *const *arguments)
{
    int status = 0;
    g_assert_true(g_spawn_sync(NULL, (char **)arguments, NULL, G_SPAWN_SEARCH_PATH, NULL, NULL,
                               NULL, NULL, &status, NULL));
    g_assert_cmpint(status, ==, 0);
}

SCU_TEST(the_window_speaks_the_painters_language)
{
    g_autofree char *source = test_source("po/en_US.po"), *locales = test_path(".");
    g_autofree char *folder = test_path("en_US/LC_MESSAGES");
    g_autofree char *catalog = g_build_filename(folder, "scumble.mo", NULL);
    g_assert_no_errno(g_mkdir_with_parents(folder, 0700));
    run((const char *[]){"msgfmt", "--check", "-o", catalog, source, NULL});
    g_autofree char *compiled = test_path("en_US");
    run((const char *[]){"localedef", "-i", "en_US", "-f", "ISO-8859-1", compiled, NULL});

    g_autoptr(Rig) rig = rig_window_with_painting();
    g_setenv("LOCPATH", locales, TRUE);
    g_assert_nonnull(setlocale(LC_MESSAGES, "en_US"));
    g_unsetenv("LOCPATH");
    bindtextdomain("scumble", locales);
    bind_textdomain_codeset("scumble", "UTF-8");
    textdomain("scumble");
    rig_activate(rig, "colors");
    rig_find("Colors");

    g_autofree char *palette = test_path("broken.gpl");
    g_assert_true(g_file_set_contents(palette, "GIMP Palette\nrubbish\n", -1, NULL));
    g_autoptr(ScuSession) session = scu_session_new();
    g_autoptr(json_object) request = scu_json_format("{'op': 'palette.read', 'path': %s}", palette);
    g_autoptr(GError) error = NULL;
    g_assert_null(scu_session_call(session, request, NULL, &error));
    g_assert_true(g_str_has_suffix(error->message, "is not a color"));
    setlocale(LC_MESSAGES, "C.UTF-8");
}
