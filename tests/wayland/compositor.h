/* A Wayland compositor for one program, which it starts itself on a private socket. It shows that
 * program's first window maximised on a screen that exists only in memory. It runs on the test's
 * thread, and only while the test waits.
 *
 * This file has the screen and the windows; seat.h has the devices. */
#pragma once

#include <gio/gio.h>
#include <scumble/core.h>
#include <wayland-server.h>

/* In the window's units, which the scale multiplies. */
enum { SCREEN_WIDTH = 1024, SCREEN_HEIGHT = 700 };

typedef struct Compositor Compositor;
typedef struct Seat Seat;

/* The scale may be a fraction. A program that cannot follow that is told the next whole number. */
Compositor *compositor_new(double scale);
/* Returns once the program's window shows something. */
void compositor_launch(Compositor *self, GSubprocessLauncher *launcher, const char *const *argv);
/* Closes the window as its button would. The program must then end, and succeed. */
void compositor_close(Compositor *self);

Seat *compositor_seat(Compositor *self);
bool compositor_client_scales_by_fractions(const Compositor *self);

void compositor_run(Compositor *self, double seconds);
/* Returns once the program has read all that was sent to it. */
void compositor_sync(Compositor *self);
#define COMPOSITOR_WAIT_FOR(self, condition)                                                       \
    for (gint64 deadline_ = g_get_monotonic_time() + 60L * G_USEC_PER_SEC; !(condition);           \
         compositor_run(self, 0.005))                                                              \
    g_assert_true(g_get_monotonic_time() < deadline_ || (condition))

/* The last picture that the window gave, in device pixels. */
typedef struct {
    int width, height;
    uint32_t *pixels; /* 0xAARRGGBB, row by row */
    int count;        /* of pictures so far */
} WindowPicture;

const WindowPicture *compositor_picture(const Compositor *self);

/* --- For seat.c --- */

/* Makes an object whose requests do nothing, but for those that make and destroy objects and those
 * that compositor.c has a row for. */
struct wl_resource *compositor_new_object(Compositor *self, const struct wl_interface *interface,
                                          int version, uint32_t id);
/* The surface of the first window. */
struct wl_resource *compositor_surface(const Compositor *self);
uint32_t compositor_serial(Compositor *self);
