#include "display/sessions.h"

#include "command/command.h"

ScuSession *session_of(ScuDocument *taken)
{
    ScuSession *session = scu_session_new();
    scu_session_set_painting(session, scu_painting_new(taken));
    return session;
}

ScuFrame *settle(ScuDisplay *display, ScuSession *session, const ScuView *view)
{
    for (;;) {
        GError *error = NULL;
        ScuFrame *frame = scu_display_update(display, scu_session_painting(session), view, &error);
        bench_check(error);
        if (scu_frame_is_complete(frame))
            return frame;
        scu_frame_unref(frame);
    }
}

typedef struct {
    ScuDisplay *display;
    ScuSession *session;
    const ScuView *view;
    json_object *command;
    const char *argument;
    double value;
} Drag;

static void drag_once(void *context)
{
    Drag *drag = context;
    drag->value += 0.01;
    json_object_object_add(drag->command, drag->argument, json_object_new_double(drag->value));
    GError *error = NULL;
    ScuPreviewHint hint = {scu_view_visible(drag->view)};
    scu_session_preview(drag->session, drag->command, &hint, NULL, &error);
    bench_check(error);
    scu_frame_unref(settle(drag->display, drag->session, drag->view));
}

double drag_ms(ScuDisplay *display, ScuSession *session, const ScuView *view, const char *op,
               const char *argument)
{
    g_autoptr(json_object) command = json_object_new_object();
    json_object_object_add(command, "op", json_object_new_string(op));
    double time =
        bench_median_ms(drag_once, &(Drag){display, session, view, command, argument, 0.5}, 9);
    scu_session_end_preview(session);
    return time;
}
