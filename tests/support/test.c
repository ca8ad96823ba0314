#include "support/test.h"

#include "base/parallel.h"

#include <sanitizer/lsan_interface.h>

/* GLib leaks a little each time it gives a test its own folders, and before main(), so only the
 * tests are watched. */
#ifdef __SANITIZE_ADDRESS__
__attribute__((section(".preinit_array"),
               used)) static void (*const unwatched)(void) = __lsan_disable;
#endif

void test_watch_for_leaks(G_GNUC_UNUSED bool on)
{
#ifdef __SANITIZE_ADDRESS__
    (on ? __lsan_enable : __lsan_disable)();
#endif
}

typedef struct {
    const char *file, *name;
    GTestFunc function;
} Registered;

static GArray *registered;

void scu_test_register(const char *file, const char *name, GTestFunc function)
{
    if (!registered)
        registered = g_array_new(false, false, sizeof(Registered));
    g_array_append_vals(registered, &(Registered){file, name, function}, 1);
}

/* No test inherits another's choice of threads or vector width. */
static void run_test(void *fixture G_GNUC_UNUSED, const void *data)
{
    ScuTier tier = scu_tier();
    test_watch_for_leaks(true);
    ((const Registered *)data)->function();
    test_watch_for_leaks(false);
    scu_set_tier(tier);
    scu_set_thread_count(0);
}

int main(int argc, char **argv)
{
    /* A --seed of the caller's comes later, and wins. */
    g_autofree char **arguments = g_new0(char *, argc + 2);
    arguments[0] = argv[0];
    arguments[1] = (char *)"--seed=R02S5c0b1e005c0b1e015c0b1e025c0b1e03";
    memcpy(arguments + 2, argv + 1, (argc - 1) * sizeof *argv);
    g_test_init(&(int){argc + 1}, &(char **){arguments}, G_TEST_OPTION_ISOLATE_DIRS, NULL);

    for (guint i = 0; i < registered->len; i++) {
        const Registered *test = &g_array_index(registered, Registered, i);
        g_autofree char *file = g_path_get_basename(test->file);
        g_autofree char *path =
            g_strdup_printf("/%.*s/%s", (int)strlen(file) - 2, file, test->name);
        /* The simpler calls cast the function, which WebAssembly does not allow. */
        g_test_add_vtable(path, 0, test, NULL, run_test, NULL);
    }
    int status = g_test_run();
    test_watch_for_leaks(true);
    return status;
}

char *test_path(const char *name)
{
    g_autofree char *folder = g_build_filename(g_get_home_dir(), "files", NULL);
    g_assert_no_errno(g_mkdir_with_parents(folder, 0700));
    return g_build_filename(folder, name, NULL);
}

char *test_source(const char *name)
{
    return g_build_filename(SCU_SOURCE_DIR, name, NULL);
}

char *test_sample(const char *name)
{
    const char *samples = g_getenv("SCUMBLE_SAMPLES");
    g_autofree char *path =
        g_build_filename(samples ? samples : SCU_SOURCE_DIR "/../shared/corpus", name, NULL);
    if (g_file_test(path, G_FILE_TEST_EXISTS))
        return g_steal_pointer(&path);
    g_test_skip_printf("It needs the outside sample \"%s\", under SCUMBLE_SAMPLES", name);
    return NULL;
}

static json_object *must_succeed(ScuSession *session, const char *command)
{
    g_autoptr(GError) error = NULL;
    json_object *reply = scu_session_call_text(session, command, NULL, &error);
    if (!reply)
        g_error("%.300s: %s", command, error->message);
    return reply;
}

#define FORMATTED(last)                                                                            \
    __extension__({                                                                                \
        va_list values;                                                                            \
        va_start(values, last);                                                                    \
        char *formatted = g_strdup_vprintf(last, values);                                          \
        va_end(values);                                                                            \
        formatted;                                                                                 \
    })

void test_run(ScuSession *session, const char *command, ...)
{
    g_autofree char *text = FORMATTED(command);
    json_object_put(must_succeed(session, text));
}

json_object *test_ask(ScuSession *session, const char *command, ...)
{
    g_autofree char *text = FORMATTED(command);
    return must_succeed(session, text);
}

void test_refused(ScuSession *session, const char *words, const char *command, ...)
{
    g_autofree char *text = FORMATTED(command);
    ScuPainting *painting = scu_session_painting(session);
    g_autoptr(ScuDocument) before = painting ? scu_document_ref(test_document(session)) : NULL;
    g_autoptr(GError) error = NULL;
    g_autoptr(json_object) reply = scu_session_call_text(session, text, NULL, &error);
    if (reply || !error || !strstr(error->message, words))
        g_error("%.300s should fail with \"%s\", but gave: %s", text, words,
                error ? error->message : "no error");
    g_assert_true(scu_session_painting(session) == painting);
    g_assert_true(!painting || test_document(session) == before);
}

ScuSession *test_session(int width, int height)
{
    ScuSession *session = scu_session_new();
    test_run(session, "{'op':'new','width':%d,'height':%d,'background':null}", width, height);
    return session;
}

const ScuDocument *test_document(ScuSession *session)
{
    return scu_painting_document(scu_session_painting(session));
}

char *test_hash(ScuSession *session)
{
    g_autoptr(json_object) reply = test_ask(session, "{'op':'hash'}");
    return g_strdup(json_object_get_string(json_object_object_get(reply, "hash")));
}

ScuColor test_pixel(ScuSession *session, const char *from, int x, int y)
{
    g_autoptr(json_object) reply =
        test_ask(session, "{'op':'pixel','x':%d,'y':%d,'from':'%s'}", x, y, from);
    ScuColor color;
    g_assert_true(scu_color_from_json(json_object_object_get(reply, "rgba"), &color));
    return color;
}
