/* The rig's hands. */
#include "app/window.h"

/* With this, GLib starts a program without first forking a process as large as this one. */
#define SPAWN G_SUBPROCESS_FLAGS_INHERIT_FDS

GSubprocess *rig_start(const char *device, const char *script)
{
    g_autoptr(GError) error = NULL;
    bool erases = g_str_equal(device, "eraser");
    GSubprocess *player =
        g_subprocess_new(SPAWN | G_SUBPROCESS_FLAGS_STDIN_PIPE, &error, RIG_TABLET,
                         erases ? "pen" : device, "-", erases ? "--eraser" : NULL, NULL);
    g_assert_no_error(error);
    GOutputStream *pipe = g_subprocess_get_stdin_pipe(player);
    g_assert_true(g_output_stream_write_all(pipe, script, strlen(script), NULL, NULL, NULL));
    g_assert_true(g_output_stream_close(pipe, NULL, NULL));
    return player;
}

void rig_finish(Rig *rig, GSubprocess *process)
{
    RIG_WAIT_FOR(g_subprocess_get_identifier(process) == NULL);
    g_assert_true(g_subprocess_get_successful(process));
    g_object_unref(process);
    if (rig)
        rig_settle(rig);
}

void rig_play(Rig *rig, const char *device, const char *script)
{
    rig_finish(rig, rig_start(device, script));
}

void rig_script_add(GString *script, double time, int finger, ScuPoint on_screen, double pressure)
{
    if (finger < 0)
        g_string_append_printf(script, "%f %f %f %f\n", time, on_screen.x, on_screen.y, pressure);
    else
        g_string_append_printf(script, "%f %d %f %f\n", time, finger, on_screen.x, on_screen.y);
}

char *rig_line_script(ScuPoint from, ScuPoint to, double seconds, double pressure)
{
    const double samples_a_second = 240;
    GString *script = g_string_new(NULL);
    int pieces = (int)(seconds * samples_a_second);
    for (int i = 0; i <= pieces; i++)
        rig_script_add(script, i / samples_a_second, -1,
                       point_between(from, to, (double)i / pieces), pressure);
    return g_string_free(script, FALSE);
}

void rig_pen_line(Rig *rig, const char *device, ScuPoint from, ScuPoint to)
{
    g_autofree char *script = rig_line_script(rig_on_screen(rig, from.x, from.y),
                                              rig_on_screen(rig, to.x, to.y), 0.15, 1);
    rig_play(rig, device, script);
}

void rig_tap_fingers(Rig *rig, int count)
{
    const double after_any_pen = 0.07;
    g_autoptr(GString) script = g_string_new(NULL);
    for (int finger = 0; finger < count; finger++)
        rig_script_add(script, after_any_pen, finger, rig_on_screen(rig, 200 + 70 * finger, 330),
                       1);
    rig_play(rig, "touch", script->str);
}

void rig_xdotool(Rig *rig, const char *words, ...)
{
    va_list values;
    va_start(values, words);
    g_autofree char *line = g_strdup_vprintf(words, values);
    va_end(values);
    g_autofree char *command = g_strconcat("xdotool ", line, NULL);
    g_auto(GStrv) arguments = NULL;
    g_assert_true(g_shell_parse_argv(command, NULL, &arguments, NULL));
    g_autoptr(GError) error = NULL;
    GSubprocess *process = g_subprocess_newv((const char *const *)arguments, SPAWN, &error);
    g_assert_no_error(error);
    rig_finish(rig, process);
}

void rig_keys(Rig *rig, const char *keys)
{
    rig_xdotool(rig, "key %s", keys);
}

void rig_click(Rig *rig, GtkWidget *widget)
{
    ScuPoint middle = rig_place_in(widget, 0.5, 0.5);
    rig_xdotool(rig, "mousemove %.0f %.0f click --delay 0 1", middle.x, middle.y);
}

void rig_mouse_drag(Rig *rig, ScuPoint from, ScuPoint to)
{
    ScuPoint half = point_between(from, to, 0.5);
    rig_xdotool(rig, "mousemove %.0f %.0f sleep 0.07 mousedown 1 mousemove %.0f %.0f", from.x,
                from.y, half.x, half.y);
    rig_xdotool(rig, "mousemove %.0f %.0f", to.x, to.y);
    rig_xdotool(rig, "mouseup 1");
}
