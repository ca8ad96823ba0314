/* A canvas for any toolkit: each frame paints the pen's new samples, brings the composite up to
 * date and gets the window's pixels. Here the pen is made up, and the window only counts.
 *
 *     cc canvas.c $(pkg-config --cflags --libs scumble) -lm */
#include <math.h>
#include <scumble/scumble.h>

enum { FRAMES = 60 };

typedef struct {
    ScuPainting *painting;
    ScuDisplay *display;
    ScuScreen *screen; /* a ScuGlScreen draws the same with OpenGL */
    ScuView view;
} Canvas;

/* A toolkit gives the pen's place in the window. */
static ScuPenSample read_pen(const ScuView *view, int frame)
{
    double turn = 2 * G_PI * frame / FRAMES;
    ScuPenSample sample = {.time = frame / 60.0,
                           .x = view->width / 2.0 + 200 * cos(turn),
                           .y = view->height / 2.0 + 200 * sin(turn),
                           .pressure = 0.8};
    scu_view_to_canvas(view, &sample.x, &sample.y);
    return sample;
}

static bool show(const Canvas *canvas, GError **error)
{
    g_autoptr(ScuFrame) frame =
        scu_display_update(canvas->display, canvas->painting, &canvas->view, error);
    if (!frame)
        return false;
    ScuScreenStyle style = scu_screen_default_style();
    ScuRect changed;
    const uint32_t *pixels =
        scu_screen_draw(canvas->screen, frame, &canvas->view, &style, &changed);
    if (changed.width > 0) {
        g_print("%d x %d pixels to copy to the window, from %08x\n", changed.width, changed.height,
                pixels[changed.y * canvas->view.width + changed.x]);
    }
    return true;
}

static bool draw_circle(const Canvas *canvas, GError **error)
{
    g_autoptr(ScuBrush) brush = scu_brush_find("classic/charcoal", error);
    ScuStrokeOptions options = SCU_STROKE_DEFAULTS;
    options.brush = brush;
    g_autoptr(ScuStroke) stroke =
        brush ? scu_stroke_begin(canvas->painting, &options, error) : NULL;
    for (int frame = 0; stroke && frame <= FRAMES; frame++) {
        ScuPenSample sample = read_pen(&canvas->view, frame);
        if (!scu_stroke_add(stroke, &sample, 1, error) || !show(canvas, error))
            return false;
    }
    return stroke && scu_stroke_end(g_steal_pointer(&stroke), error) && show(canvas, error);
}

int main(void)
{
    g_autoptr(ScuSession) session = scu_session_new();
    g_autoptr(ScuDisplay) display = scu_display_new(NULL);
    g_autoptr(ScuScreen) screen = scu_screen_new();
    g_autoptr(GError) error = NULL;
    g_autoptr(json_object) reply = scu_session_call_text(
        session, "{\"op\": \"new\", \"width\": 2048, \"height\": 2048}", NULL, &error);
    Canvas canvas = {scu_session_painting(session), display, screen,
                     scu_view_fit(800, 600, 2048, 2048)};
    if (reply && draw_circle(&canvas, &error))
        return 0;
    g_printerr("%s\n", error->message);
    return 1;
}
