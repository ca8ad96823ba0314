#include "wayland/seat.h"

#include "tablet-unstable-v2-server.h"

#include <glib/gstdio.h>
#include <unistd.h>
#include <xkbcommon/xkbcommon.h>

enum { STEP_MS = 5, FULL_PRESSURE = 65535, XKB_CODE_OFFSET = 8 };

struct Seat {
    Compositor *compositor;
    uint32_t milliseconds;
    struct wl_resource *pointer, *keyboard, *touch, *tablet, *tools[TABLET_TOOL_COUNT];
    TabletTool tool; /* the one in range */
    bool pointer_entered;
    struct xkb_state *keys;
};

Seat *seat_new(Compositor *compositor)
{
    Seat *seat = g_new0(Seat, 1);
    seat->compositor = compositor;
    seat->milliseconds = 1000000;
    struct xkb_context *context = xkb_context_new(XKB_CONTEXT_NO_ENVIRONMENT_NAMES);
    struct xkb_keymap *keymap = xkb_keymap_new_from_names(
        context, &(struct xkb_rule_names){.layout = "us"}, XKB_KEYMAP_COMPILE_NO_FLAGS);
    g_assert_nonnull(keymap);
    seat->keys = xkb_state_new(keymap);
    xkb_keymap_unref(keymap);
    xkb_context_unref(context);
    return seat;
}

void seat_free(Seat *seat)
{
    xkb_state_unref(seat->keys);
    g_free(seat);
}

static uint32_t next_time(Seat *seat)
{
    return seat->milliseconds += STEP_MS;
}

static uint32_t next_serial(Seat *seat)
{
    return compositor_serial(seat->compositor);
}

void seat_skip_time(Seat *seat, double seconds)
{
    seat->milliseconds += (uint32_t)(1000 * seconds);
}

/* --- The tablet --- */

static void add_tablet(Seat *seat, struct wl_resource *tablet_seat)
{
    static const enum zwp_tablet_tool_v2_capability senses[] = {
        ZWP_TABLET_TOOL_V2_CAPABILITY_PRESSURE, ZWP_TABLET_TOOL_V2_CAPABILITY_TILT,
        ZWP_TABLET_TOOL_V2_CAPABILITY_ROTATION};
    seat->tablet = compositor_new_object(seat->compositor, &zwp_tablet_v2_interface, 1, 0);
    zwp_tablet_seat_v2_send_tablet_added(tablet_seat, seat->tablet);
    zwp_tablet_v2_send_name(seat->tablet, "Test tablet");
    zwp_tablet_v2_send_id(seat->tablet, 1, 1);
    zwp_tablet_v2_send_done(seat->tablet);

    for (TabletTool kind = 0; kind < TABLET_TOOL_COUNT; kind++) {
        struct wl_resource *tool = seat->tools[kind] =
            compositor_new_object(seat->compositor, &zwp_tablet_tool_v2_interface, 1, 0);
        zwp_tablet_seat_v2_send_tool_added(tablet_seat, tool);
        zwp_tablet_tool_v2_send_type(tool, kind == TABLET_ERASER ? ZWP_TABLET_TOOL_V2_TYPE_ERASER
                                                                 : ZWP_TABLET_TOOL_V2_TYPE_PEN);
        zwp_tablet_tool_v2_send_hardware_serial(tool, 0, kind + 1);
        for (size_t i = 0; kind != TABLET_PLAIN_PEN && i < G_N_ELEMENTS(senses); i++)
            zwp_tablet_tool_v2_send_capability(tool, senses[i]);
        zwp_tablet_tool_v2_send_done(tool);
    }
}

static struct wl_resource *tool_in_range(const Seat *seat)
{
    return seat->tools[seat->tool];
}

/* The place comes before the other axes, as it does from Mutter, KWin and wlroots. */
static void send_axes(Seat *seat, TabletAxes axes)
{
    struct wl_resource *tool = tool_in_range(seat);
    zwp_tablet_tool_v2_send_motion(tool, wl_fixed_from_double(axes.at.x),
                                   wl_fixed_from_double(axes.at.y));
    if (seat->tool == TABLET_PLAIN_PEN)
        return;
    zwp_tablet_tool_v2_send_pressure(tool, (uint32_t)(axes.pressure * FULL_PRESSURE));
    zwp_tablet_tool_v2_send_tilt(tool, wl_fixed_from_double(axes.tilt_x),
                                 wl_fixed_from_double(axes.tilt_y));
    zwp_tablet_tool_v2_send_rotation(tool, wl_fixed_from_double(axes.rotation));
}

static void end_pen_frame(Seat *seat)
{
    zwp_tablet_tool_v2_send_frame(tool_in_range(seat), next_time(seat));
}

void seat_pen_enter(Seat *seat, TabletTool tool, TabletAxes axes, bool touching)
{
    seat->tool = tool;
    zwp_tablet_tool_v2_send_proximity_in(tool_in_range(seat), next_serial(seat), seat->tablet,
                                         compositor_surface(seat->compositor));
    send_axes(seat, axes);
    if (touching)
        zwp_tablet_tool_v2_send_down(tool_in_range(seat), next_serial(seat));
    end_pen_frame(seat);
}

void seat_pen_leave(Seat *seat)
{
    zwp_tablet_tool_v2_send_proximity_out(tool_in_range(seat));
    end_pen_frame(seat);
}

void seat_pen_move(Seat *seat, TabletAxes axes)
{
    send_axes(seat, axes);
    end_pen_frame(seat);
}

void seat_pen_tip(Seat *seat, bool down)
{
    if (down)
        zwp_tablet_tool_v2_send_down(tool_in_range(seat), next_serial(seat));
    else
        zwp_tablet_tool_v2_send_up(tool_in_range(seat));
    end_pen_frame(seat);
}

void seat_pen_button(Seat *seat, uint32_t button, bool down)
{
    zwp_tablet_tool_v2_send_button(tool_in_range(seat), next_serial(seat), button, down);
    end_pen_frame(seat);
}

/* --- The mouse --- */

void seat_mouse_warp(Seat *seat, ScuPoint to)
{
    struct wl_resource *surface = compositor_surface(seat->compositor);
    if (seat->pointer_entered)
        wl_pointer_send_leave(seat->pointer, next_serial(seat), surface);
    seat->pointer_entered = true;
    wl_pointer_send_enter(seat->pointer, next_serial(seat), surface, wl_fixed_from_double(to.x),
                          wl_fixed_from_double(to.y));
    wl_pointer_send_frame(seat->pointer);
}

void seat_mouse_move(Seat *seat, ScuPoint to)
{
    if (!seat->pointer_entered)
        seat_mouse_warp(seat, to);
    wl_pointer_send_motion(seat->pointer, next_time(seat), wl_fixed_from_double(to.x),
                           wl_fixed_from_double(to.y));
    wl_pointer_send_frame(seat->pointer);
}

void seat_mouse_button(Seat *seat, uint32_t button, bool down)
{
    wl_pointer_send_button(seat->pointer, next_serial(seat), next_time(seat), button, down);
    wl_pointer_send_frame(seat->pointer);
}

/* --- The keyboard --- */

static void add_keyboard(Seat *seat, struct wl_resource *keyboard)
{
    seat->keyboard = keyboard;
    g_autofree char *path = NULL;
    g_autofree char *keymap =
        xkb_keymap_get_as_string(xkb_state_get_keymap(seat->keys), XKB_KEYMAP_FORMAT_TEXT_V1);
    size_t size = strlen(keymap) + 1;
    int file = g_file_open_tmp(NULL, &path, NULL);
    g_assert_cmpint(write(file, keymap, size), ==, size);
    wl_keyboard_send_keymap(keyboard, WL_KEYBOARD_KEYMAP_FORMAT_XKB_V1, file, (uint32_t)size);
    wl_keyboard_send_repeat_info(keyboard, 0, 0);
    close(file);
    g_unlink(path);
}

static void send_modifiers(Seat *seat)
{
    wl_keyboard_send_modifiers(seat->keyboard, next_serial(seat),
                               xkb_state_serialize_mods(seat->keys, XKB_STATE_MODS_DEPRESSED), 0, 0,
                               0);
}

void seat_focus(Seat *seat)
{
    wl_keyboard_send_enter(seat->keyboard, next_serial(seat), compositor_surface(seat->compositor),
                           &(struct wl_array){0});
    send_modifiers(seat);
}

void seat_key(Seat *seat, uint32_t key, bool down)
{
    wl_keyboard_send_key(seat->keyboard, next_serial(seat), next_time(seat), key, down);
    if (xkb_state_update_key(seat->keys, key + XKB_CODE_OFFSET, down ? XKB_KEY_DOWN : XKB_KEY_UP))
        send_modifiers(seat);
}

void seat_type(Seat *seat, uint32_t held, uint32_t key)
{
    if (held)
        seat_key(seat, held, true);
    seat_key(seat, key, true);
    seat_key(seat, key, false);
    if (held)
        seat_key(seat, held, false);
}

/* --- Fingers --- */

void seat_finger_down(Seat *seat, int finger, ScuPoint at)
{
    wl_touch_send_down(seat->touch, next_serial(seat), next_time(seat),
                       compositor_surface(seat->compositor), finger, wl_fixed_from_double(at.x),
                       wl_fixed_from_double(at.y));
    wl_touch_send_frame(seat->touch);
}

void seat_finger_move(Seat *seat, int finger, ScuPoint to)
{
    wl_touch_send_motion(seat->touch, next_time(seat), finger, wl_fixed_from_double(to.x),
                         wl_fixed_from_double(to.y));
    wl_touch_send_frame(seat->touch);
}

void seat_finger_up(Seat *seat, int finger)
{
    wl_touch_send_up(seat->touch, next_serial(seat), next_time(seat), finger);
    wl_touch_send_frame(seat->touch);
}

void seat_add_device(Seat *seat, struct wl_resource *device)
{
    const char *kind = wl_resource_get_class(device);
    if (g_str_equal(kind, wl_pointer_interface.name))
        seat->pointer = device;
    else if (g_str_equal(kind, wl_touch_interface.name))
        seat->touch = device;
    else if (g_str_equal(kind, wl_keyboard_interface.name))
        add_keyboard(seat, device);
    else
        add_tablet(seat, device);
}
