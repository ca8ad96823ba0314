/* The compositor's devices: a tablet, a mouse, a keyboard and a touch screen. Places are in the
 * window's units, and buttons and keys are Linux's codes. Each call only queues its events.
 *
 * Events are stamped by a clock of the seat's own, which steps 5 ms for each of them. So what the
 * program makes of their times does not depend on how busy the machine is. */
#pragma once

#include "wayland/compositor.h"

#include <linux/input-event-codes.h>
#include <scumble/guides.h>

void seat_skip_time(Seat *seat, double seconds);

/* --- The tablet --- */

typedef enum {
    TABLET_PEN,
    TABLET_ERASER,
    TABLET_PLAIN_PEN, /* it senses neither pressure, tilt nor rotation */
    TABLET_TOOL_COUNT,
} TabletTool;

typedef struct {
    ScuPoint at;
    double pressure;
    double tilt_x, tilt_y, rotation; /* in degrees */
} TabletAxes;

/* A frame that brings a tool into range. One that is `touching` lands in that same frame. */
void seat_pen_enter(Seat *seat, TabletTool tool, TabletAxes axes, bool touching);
void seat_pen_leave(Seat *seat);
void seat_pen_move(Seat *seat, TabletAxes axes);
void seat_pen_tip(Seat *seat, bool down);
/* BTN_STYLUS is the lower button, and BTN_STYLUS2 the upper. */
void seat_pen_button(Seat *seat, uint32_t button, bool down);

/* --- The rest --- */

void seat_mouse_move(Seat *seat, ScuPoint to);
/* As a compositor tells of a pointer that it has moved itself: it leaves, and enters elsewhere. */
void seat_mouse_warp(Seat *seat, ScuPoint to);
void seat_mouse_button(Seat *seat, uint32_t button, bool down);

/* The layout is American. */
void seat_key(Seat *seat, uint32_t key, bool down);
/* Presses and releases a key, with another held unless that is 0. */
void seat_type(Seat *seat, uint32_t held, uint32_t key);

void seat_finger_down(Seat *seat, int finger, ScuPoint at);
void seat_finger_move(Seat *seat, int finger, ScuPoint to);
void seat_finger_up(Seat *seat, int finger);

/* --- For compositor.c --- */

Seat *seat_new(Compositor *compositor);
void seat_free(Seat *seat);
/* Takes the pointer, keyboard, touch screen or tablet seat that the program has asked for. */
void seat_add_device(Seat *seat, struct wl_resource *device);
/* Gives the keyboard to the window. */
void seat_focus(Seat *seat);
