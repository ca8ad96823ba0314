/* Paints a wave with the pen interface, and writes it to the PNG that is named.
 *
 *     cc paint.c $(pkg-config --cflags --libs scumble) -lm */
#include <math.h>
#include <scumble/scumble.h>

static bool run(ScuSession *session, const char *command, GError **error)
{
    g_autoptr(json_object) reply = scu_session_call_text(session, command, NULL, error);
    return reply;
}

static bool paint_wave(ScuPainting *painting, GError **error)
{
    g_autoptr(ScuBrush) brush = scu_brush_find("classic/pen", error);
    ScuStrokeOptions options = SCU_STROKE_DEFAULTS;
    options.brush = brush;
    options.color = (ScuColor){0.1, 0.3, 0.6, 1};
    options.radius = 8;
    g_autoptr(ScuStroke) stroke = brush ? scu_stroke_begin(painting, &options, error) : NULL;
    if (!stroke)
        return false;

    for (int i = 0; i <= 100; i++) {
        double along = i / 100.0;
        ScuPenSample sample = {.time = along,
                               .x = 40 + 560 * along,
                               .y = 120 + 60 * sin(10 * along),
                               .pressure = sin(G_PI * along)};
        if (!scu_stroke_add(stroke, &sample, 1, error))
            return false;
    }
    return scu_stroke_end(g_steal_pointer(&stroke), error);
}

int main(int argc, char **argv)
{
    /* A command is built as an object when it holds text from outside. */
    g_autoptr(json_object) export = json_tokener_parse("{\"op\": \"export\"}");
    json_object_object_add(export, "path", json_object_new_string(argc > 1 ? argv[1] : "wave.png"));

    g_autoptr(ScuSession) session = scu_session_new();
    g_autoptr(GError) error = NULL;
    if (run(session, "{\"op\": \"new\", \"width\": 640, \"height\": 240}", &error) &&
        paint_wave(scu_session_painting(session), &error))
        json_object_put(scu_session_call(session, export, NULL, &error));
    if (error)
        g_printerr("%s\n", error->message);
    return error != NULL;
}
