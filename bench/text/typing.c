/* Typing over 16 dense layers of 4096², in a 1920 × 1080 view, with the CPU alone. A time is all
 * that the Text tool does from a key to a complete frame, and the peer is a 60 Hz screen. */
#include "display/sessions.h"
#include "text/layout.h"

#include <scumble/json.h>

enum { SIDE = 4096, KEYS = 100 };

typedef struct {
    const char *name;
    int length; /* before the typing starts */
    double size, width, zoom;
    bool at_start; /* where every line after it wraps anew */
    const char *sample, *direction;
} Job;

static void type_key(ScuText *text, const Job *job, int position, int index)
{
    int at = index % (int)g_utf8_strlen(job->sample, -1);
    g_autofree char *letter = g_utf8_substring(job->sample, at, at + 1);
    scu_text_replace(text, (ScuTextRange){position, position}, letter, 0, NULL);
}

static void time_typing(ScuSession *session, const Job *job)
{
    g_autoptr(ScuDisplay) display = scu_display_new(&(ScuDisplayOptions){SCU_BACKEND_CPU});
    ScuView view = {1920, 1080, SIDE / 2.0, SIDE / 2.0, job->zoom};
    ScuPreviewHint hint = {scu_view_visible(&view), scu_view_coarseness(&view)};
    g_autoptr(json_object) frame = scu_json_format(
        "{'text': '', 'x': %f, 'y': %f, 'size': %f, 'width': %f, 'height': %f, 'direction': %s}",
        (SIDE - job->width) / 2, SIDE / 2.0 - 500 / job->zoom, job->size, job->width,
        1000 / job->zoom, job->direction);
    g_autoptr(ScuText) text = scu_text_new(frame, NULL);
    for (int i = 0; i < job->length; i++)
        type_key(text, job, i, i);

    double times[1 + KEYS];
    for (int key = 0; key <= KEYS; key++) {
        GError *error = NULL;
        double start = bench_now_ms();
        type_key(text, job, job->at_start ? key : scu_text_length(text), key);
        g_autoptr(ScuTextLayout) for_caret = scu_text_lay_out(text, NULL, &error);
        bench_check(error);
        g_autoptr(json_object) command = scu_text_describe(text);
        scu_json_add(command, "{'op': 'text', 'new_layer': true}");
        scu_session_preview(session, command, &hint, NULL, &error);
        bench_check(error);
        scu_frame_unref(settle(display, session, &view));
        times[key] = bench_now_ms() - start;
    }
    scu_session_end_preview(session);
    double median = bench_percentile(times + 1, KEYS, 0.5);
    g_autofree char *work =
        g_strdup_printf("%s at %.0f%% (p99 %.1f ms)", job->name, 100 * job->zoom,
                        bench_percentile(times + 1, KEYS, 0.99));
    bench_row(work, median, "a frame", 16);
}

int main(void)
{
    const char *english = "The quick brown fox jumps over the lazy dog. ";
    const Job jobs[] = {
        {"A balloon of 48 px", 20, 48, 600, 1, false, english, "auto"},
        {"A balloon of 48 px", 20, 48, 600, 0.25, false, english, "auto"},
        {"Japanese columns of 48 px", 20, 48, 600, 1, false, "吾輩は猫である。名前はまだ無い。",
         "vertical"},
        {"A title of 400 px", 0, 400, 4000, 0.25, false, english, "auto"},
        {"The end of 2,000 characters of 24 px", 2000, 24, 1200, 1, false, english, "auto"},
        {"The start of 2,000 characters of 24 px", 2000, 24, 1200, 1, true, english, "auto"},
    };
    g_autoptr(ScuSession) session = session_of(picture_document(SIDE, SIDE, 16, false));
    bench_heading("Typing");
    for (size_t i = 0; i < G_N_ELEMENTS(jobs); i++)
        time_typing(session, &jobs[i]);
    return 0;
}
