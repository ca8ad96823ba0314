/* Works a studio as a front end would, with recorded events, a clock of its own and no display.
 *
 * Points are in canvas pixels. Whatever acts on the studio returns only when the engine has
 * finished with it and the panels show the result, unless it says otherwise. */
#pragma once

#include "interact/core/editor.h"
#include "interact/studio.h"
#include "support/test.h"

typedef struct Rig Rig;

struct Rig {
    ScuStudio *studio;
    ScuEditor *editor;
    double now;
    GQueue requests; /* of json_object: those of the front end, each with its "id" added */
    /* A rig with a real window has its own. */
    void (*settle)(Rig *rig);
    void (*close)(Rig *rig);
};

/* A canvas of 1024 × 700 with nothing open. */
Rig *rig_empty(void);
/* The same with a white painting of 600 × 400 that has no file, at 100%, and a hard black brush of
 * radius 6. */
Rig *rig_new(void);
/* Gives any rig that painting and that brush. */
void rig_start_painting(Rig *rig);
/* It fails the test if the painter was told of a problem that the test did not take. */
void rig_close(Rig *rig);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Rig, rig_close)

void rig_settle(Rig *rig);
/* Lets time pass on the rig's clock, a frame at a time. */
void rig_wait(Rig *rig, double seconds);

/* --- The painting. Commands are templates for scu_json_format(), and must succeed. --- */

void rig_run(Rig *rig, const char *command, ...) G_GNUC_PRINTF(2, 3);
/* It leaves the tool's preview alone. */
json_object *rig_ask(Rig *rig, const char *command, ...) G_GNUC_PRINTF(2, 3);
/* Of the whole picture, as it is committed; and as the screen would show it, previews included. */
ScuColor rig_pixel(Rig *rig, int x, int y);
ScuColor rig_shown(Rig *rig, int x, int y);
int rig_steps(Rig *rig);

/* --- Panels --- */

/* Its description as the front end has it, borrowed; NULL if it is closed. "tool" stands for the
 * options bar. */
json_object *rig_panel(Rig *rig, const char *panel);
/* There must be one. */
json_object *rig_control(Rig *rig, const char *panel, const char *name);
/* The value is a template for scu_json_format(). */
void rig_set(Rig *rig, const char *panel, const char *name, const char *value, ...)
    G_GNUC_PRINTF(4, 5);
/* The same with the reply, which the caller owns. */
json_object *rig_request(Rig *rig, const char *panel, const char *name, const char *value, ...)
    G_GNUC_PRINTF(4, 5);
/* A button or a toggle, which must be on show and enabled. */
void rig_press(Rig *rig, const char *panel, const char *name);
/* It must be enabled. */
void rig_activate(Rig *rig, const char *action);
bool rig_is_on(Rig *rig, const char *action);
/* Sets a preference to some JSON. */
void rig_prefer(Rig *rig, const char *preference, const char *value);

/* A pixel, at a share of its width and height, of a picture drawn to fit a square of that side. */
ScuColor rig_thumbnail(Rig *rig, const char *panel, json_object *picture, int side, ScuPoint at);

/* The problem that is on show, which it dismisses; or NULL. */
char *rig_take_problem(Rig *rig);
/* The oldest request of the front end, which must have that "op". The caller owns it. */
json_object *rig_take_request(Rig *rig, const char *op);
/* Answers the file chooser that has been asked for. */
void rig_choose_file(Rig *rig, const char *path);

/* --- Input --- */

/* It comes a two-hundredth of a second after the last, and does not wait for the engine. */
void rig_feed(Rig *rig, ScuInput input);
/* A press and a drag through the points, by a device like `like`: a pen at full pressure if that is
 * empty. It gives the last event. */
ScuInput rig_hold(Rig *rig, ScuInput like, const ScuPoint *points, int count);
void rig_let_go(Rig *rig, ScuInput last);
/* Both of those. */
void rig_drag(Rig *rig, ScuInput like, const ScuPoint *points, int count);
#define RIG_POINTS(...) (ScuPoint[]){__VA_ARGS__}, (int)G_N_ELEMENTS(((ScuPoint[]){__VA_ARGS__}))
#define RIG_DRAG(rig, ...) rig_drag(rig, (ScuInput){0}, RIG_POINTS(__VA_ARGS__))
/* Presses and releases a key, which must mean something. */
void rig_key(Rig *rig, const char *name, unsigned held);

#define assert_black(color) assert_color_near(color, 0, 0, 0, 1, 0.06)
#define assert_white(color) assert_color_near(color, 1, 1, 1, 1, 0.01)
