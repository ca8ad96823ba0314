/* Opens the real window on a private X server, and works it as a person would: with a virtual pen,
 * fingers, a mouse and keys. A program that links this starts that server by itself.
 *
 * Points are in canvas pixels unless they are said to be on the screen. Whatever acts on the window
 * returns only when the engine has finished with it and the screen shows the result. */
#pragma once

#include "interact/rig.h"
#include "window/window.h"

/* A window of 1024 × 700 with nothing open. All of interact/rig.h works on it, except rig_wait()
 * and the taking of requests, which the window serves itself. */
Rig *rig_window(void);
/* It calls the function before it shows the window. */
Rig *rig_window_after(void (*prepare)(ScuStudio *studio));
/* The same with rig_new()'s painting and brush. */
Rig *rig_window_with_painting(void);
GtkWindow *rig_toplevel(Rig *rig);
GtkWidget *rig_canvas(Rig *rig);

/* Starts the program itself, with the test's folders, on a file or on NULL. */
GSubprocess *rig_launch(const char *file);

/* Turns the main loop. */
void rig_pause(double seconds);
#define RIG_WAIT_FOR(condition)                                                                    \
    for (gint64 deadline_ = g_get_monotonic_time() + 30L * G_USEC_PER_SEC; !(condition);           \
         rig_pause(0.005))                                                                         \
    g_assert_true(g_get_monotonic_time() < deadline_ || (condition))

/* --- The screen --- */

ScuPoint rig_on_screen(Rig *rig, double x, double y);
/* The place that is those shares of the way across and down a widget. */
ScuPoint rig_place_in(GtkWidget *widget, double across, double down);
ScuColor rig_screen_color(ScuPoint on_screen);
/* What the screen shows at the middle of a pixel of the canvas. */
ScuColor rig_screen_pixel(Rig *rig, int x, int y);
/* The control on show, in any window, with that tooltip or text. There must be one. */
GtkWidget *rig_find(const char *name);
GtkWidget *rig_try_find(const char *name);
/* The first widget on show under another whose type has that name, or NULL. */
GtkWidget *rig_find_type(void *root, const char *type_name);

/* --- Real devices --- */

/* Starts playing a script, as virtual-tablet takes it, on "pen", "eraser" or "touch". */
GSubprocess *rig_start(const char *device, const char *script);
/* Takes a process, and waits for it to succeed. */
void rig_finish(Rig *rig, GSubprocess *process);
void rig_play(Rig *rig, const char *device, const char *script);
/* Adds a line to a script: a pen's if the finger is -1, and else that finger's. */
void rig_script_add(GString *script, double time, int finger, ScuPoint on_screen, double pressure);
/* A new script for a pen to go straight from one place on the screen to another. */
char *rig_line_script(ScuPoint from, ScuPoint to, double seconds, double pressure);

void rig_pen_line(Rig *rig, const char *device, ScuPoint from, ScuPoint to);
void rig_tap_fingers(Rig *rig, int count);
/* Words for xdotool. */
void rig_xdotool(Rig *rig, const char *words, ...) G_GNUC_PRINTF(2, 3);
void rig_keys(Rig *rig, const char *keys);
void rig_click(Rig *rig, GtkWidget *widget);
/* With the mouse, between places on the screen. */
void rig_mouse_drag(Rig *rig, ScuPoint from, ScuPoint to);
