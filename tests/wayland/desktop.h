/* The real program on the test's compositor, with a painting open at 100%. A test sees only what a
 * painter would: the window's pixels. Points are in canvas pixels, as the painting first lay. */
#pragma once

#include "wayland/seat.h"

enum { PAINTING_WIDTH = 600, PAINTING_HEIGHT = 400 };
/* The painting's background, its one layer, and the colour in hand. */
enum { PAPER = 0xffffff, GROUND = 0xffe0a0, INK = 0x000000 };

typedef struct {
    double scale;         /* 1 by default */
    const char *brush;    /* by default a hard pen of radius 6 */
    const char *settings; /* further members of the preferences, as JSON with a leading comma */
    const char *script;   /* commands to run on the painting first, one to a line */
} DesktopOptions;

typedef struct {
    Compositor *compositor;
    Seat *seat;
    double scale;    /* of the window's pictures */
    ScuPoint corner; /* of the painting, in device pixels */
} Desktop;

Desktop *desktop_open(DesktopOptions options);
void desktop_close(Desktop *desktop);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Desktop, desktop_close)

#define WAIT_FOR(desktop, condition) COMPOSITOR_WAIT_FOR((desktop)->compositor, condition)

/* In the window's units, which are what the seat takes. */
ScuPoint desktop_place(const Desktop *desktop, double x, double y);
/* As 0xRRGGBB. */
uint32_t desktop_shown(const Desktop *desktop, int x, int y);
/* How many pixels of an area are not the ground. */
int desktop_count_marked(const Desktop *desktop, ScuRect area);

/* Moves the pen straight between two points in small steps, with the rest of `axes` as they are. */
void desktop_pen_travel(Desktop *desktop, TabletAxes axes, ScuPoint from, ScuPoint to);
/* A pen that is in range lands, travels and lifts. */
void desktop_pen_stroke(Desktop *desktop, TabletAxes axes, ScuPoint from, ScuPoint to);
