#include "interact/preferences/pen-report.h"

#include "base/error.h"

/* Only a drag brings every sample; a hover brings one a frame. */
static void count_sample(ScuPenReport *report, const ScuInput *input)
{
    const double window_seconds = 0.4;
    double elapsed = input->time - report->counting_since;
    bool dragging = input->phase == SCU_MOTION && input->held & SCU_HELD_PRIMARY;
    report->counted++;
    if (dragging && elapsed < window_seconds)
        return;
    report->rate = dragging ? report->counted / elapsed : report->rate;
    report->counted = 0;
    report->counting_since = input->time;
}

char *scu_pen_report_take(ScuPenReport *report, const ScuInput *input)
{
    static const char *const devices[] = {N_("Mouse"), N_("Pen"), N_("Eraser end"), N_("Finger")};
    count_sample(report, input);
    GString *words = g_string_new(_(devices[input->device]));
    if (input->device == SCU_PEN || input->device == SCU_PEN_ERASER)
        g_string_append_printf(words, _(" · pressure %.0f%% · tilt %.0f°, %.0f°"),
                               100 * input->pressure, input->tilt_x, input->tilt_y);
    if (report->rate > 0)
        g_string_append_printf(words, _(" · %.0f samples a second"), report->rate);
    if (input->held & SCU_HELD_MIDDLE)
        g_string_append(words, _(" · lower button"));
    if (input->held & SCU_HELD_SECONDARY)
        g_string_append(words, _(" · upper button"));
    return g_string_free(words, false);
}
