/* Editing a comic page of six panels and eight balloons, on A4 at 600 dpi. A drag is timed to the
 * frame that shows it, with the page fitted to the screen and at 100%. A row has the slowest of
 * those two and of committing the edit. */
#include "display/sessions.h"

enum { WIDTH = 4961, HEIGHT = 7016, STEPS = 21 };

/* Each @ in a command stands for three digits that grow with the step. */
static json_object *nth(const char *command, int step)
{
    g_autoptr(GString) text = g_string_new(command);
    g_autofree char *number = g_strdup_printf("%d", 100 + 7 * step);
    g_string_replace(text, "@", number, 0);
    return json_tokener_parse(text->str);
}

static double dragging_ms(ScuSession *session, const char *command, double zoom)
{
    g_autoptr(ScuDisplay) display = scu_display_new(&(ScuDisplayOptions){SCU_BACKEND_CPU});
    ScuView view = {1920, 1080, WIDTH / 2.0, zoom < 1 ? HEIGHT / 2.0 : 2300, zoom};
    ScuPreviewHint hint = {scu_view_visible(&view), scu_view_coarseness(&view)};
    double times[STEPS];
    for (int step = 0; step < STEPS; step++) {
        g_autoptr(json_object) request = nth(command, step);
        GError *error = NULL;
        double begun = bench_now_ms();
        scu_session_preview(session, request, &hint, NULL, &error);
        bench_check(error);
        scu_frame_unref(settle(display, session, &view));
        times[step] = bench_now_ms() - begun;
    }
    scu_session_end_preview(session);
    return bench_percentile(times, STEPS, 0.5);
}

static double committing_ms(ScuSession *session, const char *command)
{
    double times[STEPS];
    for (int step = 0; step < STEPS; step++) {
        g_autoptr(json_object) request = nth(command, step);
        times[step] = bench_run(session, "%s", json_object_get_string(request));
        bench_run(session, "{'op':'undo'}");
    }
    return bench_percentile(times, STEPS, 0.5);
}

static void measure(ScuSession *session, const char *work, const char *command)
{
    double dragging =
        fmax(dragging_ms(session, command, 1080.0 / HEIGHT), dragging_ms(session, command, 1));
    bench_row(work, fmax(dragging, committing_ms(session, command)), "a 60 Hz frame", 16);
}

static void lay_out_page(ScuSession *session)
{
    static const char *const kinds[] = {"speech", "thought", "shout", "caption"};
    bench_run(session, "{'op':'new','width':%d,'height':%d,'dpi':600}", WIDTH, HEIGHT);
    bench_run(session,
              "{'op':'shape.add','kind':'ellipse','rect':[1700,1900,1500,1000],'fill':'#ffd040'}");
    bench_run(session, "{'op':'panel.cut','from':[0,2300],'to':[4961,2500]}");
    bench_run(session, "{'op':'panel.cut','from':[0,4700],'to':[4961,4700]}");
    bench_run(session, "{'op':'panel.cut','from':[2300,0],'to':[2700,7016]}");
    for (int i = 0; i < 8; i++)
        bench_run(session,
                  "{'op':'balloon.add','kind':'%s','at':[%d,%d],'tails':[[%d,%d]],"
                  "'text':'We should have turned left at the lighthouse.'}",
                  kinds[i % 4], 2400 - 1200 * (i % 2), 2100 + 600 * i, 2600 - 1200 * (i % 2),
                  2700 + 600 * i);
}

int main(void)
{
    g_autoptr(ScuSession) session = scu_session_new();
    lay_out_page(session);
    bench_heading("A comic page, A4 at 600 dpi");
    measure(session, "Sizing a filled ellipse",
            "{'op':'shape.set','layer':'Shapes 1','rect':[1700,1900,1500,@]}");
    measure(session, "Moving a balloon and its words",
            "{'op':'shape.set','layer':'Balloons','shape':1,'move':[@,@]}");
    measure(session, "Moving a gutter between four panels",
            "{'op':'panel.move_edge','near':[1500,2350],'by':[0,@]}");
    measure(session, "Cutting two panels", "{'op':'panel.cut','from':[0,3@],'to':[4961,2900]}");
    return 0;
}
