#include "trial.h"

#include "document/painting.h"

#include <scumble/display.h>
#include <stdio.h>

static void append_layers(GString *text, ScuSession *session)
{
    const ScuLayer *root = scu_painting_document(scu_session_painting(session))->root;
    for (int i = 0; i < scu_layer_child_count(root); i++)
        g_string_append_printf(text, "%s%d", i ? "," : "", (int)scu_layer_child(root, i)->id);
}

char *trial_expand(const char *command, ScuSession *session, int size, int serial)
{
    GString *text = g_string_new(NULL);
    while (*command) {
        char next = *command++;
        if (next == '@')
            g_string_append_printf(text, "%d",
                                   (int)(size * g_ascii_strtod(command, (char **)&command)));
        else if (next == '$')
            g_string_append_printf(text, "%d", serial);
        else if (next == '*' && session)
            append_layers(text, session);
        else
            g_string_append_c(text, next);
    }
    return g_string_free(text, false);
}

int trial_next_serial(void)
{
    static int serial;
    return ++serial;
}

ScuSession *trial_session(const ScuDocument *document)
{
    g_autoptr(ScuDocument) copy = scu_document_copy(document);
    return scu_session_new_for(copy);
}

static double time_call(ScuSession *session, const char *command, int size, int serial)
{
    g_autofree char *text = trial_expand(command, session, size, serial);
    g_autoptr(GError) error = NULL;
    double start = bench_now_ms();
    json_object_put(scu_session_call_text(session, text, NULL, &error));
    if (error)
        fprintf(stderr, "%.60s: %s\n", text, error->message);
    return error ? NAN : bench_now_ms() - start;
}

static double time_frame(ScuDisplay *display, ScuSession *session)
{
    ScuPainting *painting = scu_session_painting(session);
    const ScuCanvas *canvas = scu_document_canvas(scu_painting_document(painting));
    ScuView view = scu_view_fit(1920, 1080, canvas->width, canvas->height);
    double start = bench_now_ms();
    for (bool complete = false; !complete;) {
        GError *error = NULL;
        g_autoptr(ScuFrame) frame = scu_display_update(display, painting, &view, &error);
        bench_check(error);
        complete = scu_frame_is_complete(frame);
    }
    return bench_now_ms() - start;
}

Times trial_run(const ScuDocument *document, const char *const *setup, const char *command,
                int size)
{
    /* The first run may also pay for memory that is new to the process. */
    const double patience_ms[] = {INFINITY, 2000, 300};
    static ScuDisplay *display;
    if (!display)
        display = scu_display_new(NULL);
    Times best = {NAN, NAN};
    double start = bench_now_ms();
    for (int run = 0; run < 3 && bench_now_ms() - start < patience_ms[run]; run++) {
        g_autoptr(ScuSession) session = trial_session(document);
        int serial = trial_next_serial();
        for (int i = 0; setup[i]; i++)
            time_call(session, setup[i], size, serial);
        time_frame(display, session);
        best.library = fmin(best.library, time_call(session, command, size, serial));
        best.frame = fmin(best.frame, time_frame(display, session));
    }
    return best;
}

char *trial_name(const char *command)
{
    const char *op = command + strlen("{'op':'");
    const char *extension = g_str_has_prefix(op, "export'") ? strrchr(op, '.') : "";
    return g_strdup_printf("%.*s%s%.*s", (int)strcspn(op, "'"), op, *extension ? " " : "",
                           (int)strcspn(extension, "'"), extension);
}

bool trial_is_chosen(const char *pattern, const char *text)
{
    return !pattern || g_regex_match_simple(pattern, text, G_REGEX_ANCHORED, 0);
}

double trial_ratio(double ms, double other_ms)
{
    return isnan(ms + other_ms) ? NAN : fmax(ms, 1) / fmax(other_ms, 1);
}
