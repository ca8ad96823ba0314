#include "application.h"

#include <glib-unix.h>
#include <glib/gi18n.h>
#include <locale.h>
#include <signal.h>

/* As its close button would, so that the painting is left whole. */
static gboolean close_windows(void *application)
{
    g_autoptr(GList) windows = g_list_copy(gtk_application_get_windows(application));
    for (GList *window = windows; window; window = window->next)
        gtk_window_close(window->data);
    return G_SOURCE_REMOVE;
}

/* A terminal that closes may hang up twice, and the second must not cut the saving short. */
static gboolean hang_up(void *application)
{
    close_windows(application);
    return G_SOURCE_CONTINUE;
}

static int print_version(G_GNUC_UNUSED GApplication *application, GVariantDict *options)
{
    if (!g_variant_dict_contains(options, "version"))
        return -1;
    g_print("scumble-studio %s\n", SCU_VERSION);
    return EXIT_SUCCESS;
}

int main(int argc, char **argv)
{
    setlocale(LC_ALL, "");
    bindtextdomain(GETTEXT_PACKAGE, STUDIO_LOCALE_DIR);
    bind_textdomain_codeset(GETTEXT_PACKAGE, "UTF-8");
    textdomain(GETTEXT_PACKAGE);
    g_set_application_name(_("Scumble"));

    g_autoptr(AdwApplication) application = studio_application_new(G_APPLICATION_DEFAULT_FLAGS);
    GApplication *program = G_APPLICATION(application);
    g_application_set_option_context_parameter_string(program, _("[FILE]"));
    g_application_set_option_context_summary(
        program, _("Paint with a pen. A file of another program's is opened as a copy."));
    g_application_add_main_option(program, "version", 0, G_OPTION_FLAG_NONE, G_OPTION_ARG_NONE,
                                  _("Print the version"), NULL);
    g_signal_connect(program, "handle-local-options", G_CALLBACK(print_version), NULL);
    if (signal(SIGHUP, SIG_IGN) != SIG_IGN) /* as it is under nohup */
        g_unix_signal_add(SIGHUP, hang_up, application);
    g_unix_signal_add(SIGINT, close_windows, application);
    g_unix_signal_add(SIGTERM, close_windows, application);
    return g_application_run(program, argc, argv);
}
