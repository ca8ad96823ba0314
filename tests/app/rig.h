/* Opens the real window on a private X server, and works it as a person would: with a virtual pen,
 * fingers, a mouse and keys. A program that links this starts that server by itself.
 *
 * Points are in canvas pixels unless they are said to be on the screen. Whatever acts on the window
 * returns only when the engine has finished with it and the screen shows the result. */
#pragma once

#include "canvas/canvas.h"
#include "core/actions.h"

/* Closing it fails the test if the painter was told of a problem that the test did not take. */
typedef Studio Rig;
void rig_close(Rig *rig);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Rig, rig_close)

/* A window of 1024 × 700 with nothing open. */
Rig *rig_window(void);
/* The same with a white painting of 600 × 400, at 100%, and a hard black brush of radius 6. */
Rig *rig_new(void);

/* Starts the program itself, with the test's folders, on a file or on NULL. */
GSubprocess *rig_launch(const char *file);

void rig_settle(Rig *rig);
/* Turns the main loop. */
void rig_pause(double seconds);
#define RIG_WAIT_FOR(condition)                                                                    \
    for (gint64 deadline_ = g_get_monotonic_time() + 30L * G_USEC_PER_SEC; !(condition);           \
         rig_pause(0.005))                                                                         \
    g_assert_true(g_get_monotonic_time() < deadline_ || (condition))

/* --- The painting --- */

/* A template for studio_json(), which must succeed. */
void rig_run(Rig *rig, const char *command, ...) G_GNUC_PRINTF(2, 3);
json_object *rig_ask(Rig *rig, const char *command, ...) G_GNUC_PRINTF(2, 3);
/* Of the whole picture. */
ScuColor rig_pixel(Rig *rig, int x, int y);
int rig_steps(Rig *rig);
/* The last thing that the painter was told in a toast, or NULL. */
char *rig_take_problem(Rig *rig);

/* --- The screen --- */

ScuPoint rig_on_screen(Rig *rig, double x, double y);
/* The place that is those shares of the way across and down a widget. */
ScuPoint rig_place_in(GtkWidget *widget, double across, double down);
ScuColor rig_screen_color(ScuPoint on_screen);
/* What the screen shows at the middle of a pixel of the canvas. */
ScuColor rig_shown(Rig *rig, int x, int y);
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

/* --- Made-up input, which is quicker, and can tilt --- */

/* Its place is in canvas pixels, and it comes a two-hundredth of a second after the last. It does
 * not wait for the engine. */
void rig_feed(Rig *rig, StudioInput input);
/* A drag through the points, by a device like `like`; a pen at full pressure if that is empty. */
void rig_drag(Rig *rig, StudioInput like, const ScuPoint *points, int count);
#define RIG_DRAG(rig, ...)                                                                         \
    rig_drag(rig, (StudioInput){0}, (ScuPoint[]){__VA_ARGS__},                                     \
             (int)G_N_ELEMENTS(((ScuPoint[]){__VA_ARGS__})))
void rig_activate(Rig *rig, const char *action);

#define assert_black(color) assert_color_near(color, 0, 0, 0, 1, 0.06)
#define assert_white(color) assert_color_near(color, 1, 1, 1, 1, 0.01)
