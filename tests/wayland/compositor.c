#include "wayland/compositor.h"

#include "fractional-scale-v1-server.h"
#include "tablet-unstable-v2-server.h"
#include "viewporter-server.h"
#include "wayland/seat.h"
#include "xdg-shell-server.h"

#include <math.h>
#include <sys/socket.h>

enum { FRAME_US = 16000, FRACTION_DENOMINATOR = 120 };

typedef struct {
    struct wl_resource *surface, *xdg_surface, *role, *attached;
    bool configured;
} Window;

struct Compositor {
    struct wl_display *display;
    struct wl_client *client;
    struct wl_listener client_gone;
    GSubprocess *program;
    Seat *seat;
    double scale;
    bool scales_by_fractions;

    struct wl_resource *output, *shell;
    GPtrArray *windows; /* toplevels and popups, in the order that they were made */
    struct wl_list frame_callbacks;
    gint64 last_frame;
    uint32_t last_pong;
    int popup_width, popup_height; /* as the newest positioner has them */
    WindowPicture picture;
};

typedef struct {
    Compositor *compositor;
    struct wl_resource *object;
    const union wl_argument *arguments;
    struct wl_resource *made; /* the request's new object, if it has one */
} Request;

/* --- Windows --- */

static Window *find_window(const Compositor *self, const struct wl_resource *part)
{
    for (guint i = 0; i < self->windows->len; i++) {
        Window *window = self->windows->pdata[i];
        if (window->surface == part || window->xdg_surface == part)
            return window;
    }
    return NULL;
}

static Window *main_window(const Compositor *self)
{
    return self->windows->len > 0 ? self->windows->pdata[0] : NULL;
}

static void add_window(const Request *request)
{
    Window *window = g_new0(Window, 1);
    window->surface = (struct wl_resource *)request->arguments[1].o;
    window->xdg_surface = request->made;
    g_ptr_array_add(request->compositor->windows, window);
}

static void remove_window(const Request *request)
{
    g_ptr_array_remove(request->compositor->windows,
                       find_window(request->compositor, request->object));
}

static void give_role(const Request *request)
{
    find_window(request->compositor, request->object)->role = request->made;
}

static void size_popup(const Request *request)
{
    request->compositor->popup_width = request->arguments[0].i;
    request->compositor->popup_height = request->arguments[1].i;
}

static void configure(Compositor *self, Window *window)
{
    uint32_t states[] = {XDG_TOPLEVEL_STATE_MAXIMIZED, XDG_TOPLEVEL_STATE_ACTIVATED};
    if (window == main_window(self))
        xdg_toplevel_send_configure(window->role, SCREEN_WIDTH, SCREEN_HEIGHT,
                                    &(struct wl_array){sizeof states, sizeof states, states});
    else if (g_str_equal(wl_resource_get_class(window->role), xdg_toplevel_interface.name))
        xdg_toplevel_send_configure(window->role, 0, 0, &(struct wl_array){0});
    else
        xdg_popup_send_configure(window->role, 0, 0, self->popup_width, self->popup_height);
    xdg_surface_send_configure(window->xdg_surface, compositor_serial(self));
    wl_surface_send_enter(window->surface, self->output);
    window->configured = true;
}

static void take_picture(WindowPicture *picture, struct wl_shm_buffer *buffer)
{
    picture->width = wl_shm_buffer_get_width(buffer);
    picture->height = wl_shm_buffer_get_height(buffer);
    picture->pixels = g_renew(uint32_t, picture->pixels, (size_t)picture->width * picture->height);
    picture->count++;
    const char *row = wl_shm_buffer_get_data(buffer);
    for (int y = 0; y < picture->height; y++, row += wl_shm_buffer_get_stride(buffer))
        memcpy(picture->pixels + (size_t)y * picture->width, row,
               picture->width * sizeof *picture->pixels);
}

static void attach(const Request *request)
{
    Window *window = find_window(request->compositor, request->object);
    if (window)
        window->attached = (struct wl_resource *)request->arguments[0].o;
}

static void commit(const Request *request)
{
    Compositor *self = request->compositor;
    Window *window = find_window(self, request->object);
    if (!window)
        return; /* a cursor */
    if (!window->configured)
        configure(self, window);
    if (window->attached && window == main_window(self))
        take_picture(&self->picture, wl_shm_buffer_get(window->attached));
    if (window->attached)
        wl_buffer_send_release(g_steal_pointer(&window->attached));
}

static void unlink_callback(struct wl_resource *callback)
{
    wl_list_remove(wl_resource_get_link(callback));
}

static void await_frame(const Request *request)
{
    wl_list_insert(&request->compositor->frame_callbacks, wl_resource_get_link(request->made));
    wl_resource_set_destructor(request->made, unlink_callback);
}

static void tell_fraction(const Request *request)
{
    request->compositor->scales_by_fractions = true;
    wp_fractional_scale_v1_send_preferred_scale(
        request->made, (uint32_t)lround(request->compositor->scale * FRACTION_DENOMINATOR));
}

static void pong(const Request *request)
{
    request->compositor->last_pong = request->arguments[0].u;
}

static void add_device(const Request *request)
{
    seat_add_device(request->compositor->seat, request->made);
}

/* --- The protocol --- */

static const struct {
    const struct wl_interface *interface;
    const char *name;
    void (*handle)(const Request *request);
} handlers[] = {
    {&wl_surface_interface, "attach", attach},
    {&wl_surface_interface, "frame", await_frame},
    {&wl_surface_interface, "commit", commit},
    {&xdg_wm_base_interface, "get_xdg_surface", add_window},
    {&xdg_wm_base_interface, "pong", pong},
    {&xdg_surface_interface, "get_toplevel", give_role},
    {&xdg_surface_interface, "get_popup", give_role},
    {&xdg_surface_interface, "destroy", remove_window},
    {&xdg_positioner_interface, "set_size", size_popup},
    {&wp_fractional_scale_manager_v1_interface, "get_fractional_scale", tell_fraction},
    {&wl_seat_interface, "get_pointer", add_device},
    {&wl_seat_interface, "get_keyboard", add_device},
    {&wl_seat_interface, "get_touch", add_device},
    {&zwp_tablet_manager_v2_interface, "get_tablet_seat", add_device},
};

/* A signature has a letter for each argument, among digits and question marks. */
static struct wl_resource *make_new_object(const Request *request, const struct wl_message *message)
{
    int index = 0;
    for (const char *letter = message->signature; *letter; index += g_ascii_isalpha(*letter++)) {
        if (*letter == 'n')
            return compositor_new_object(request->compositor, message->types[index],
                                         wl_resource_get_version(request->object),
                                         request->arguments[index].n);
    }
    return NULL;
}

static int dispatch(const void *interface, void *object, G_GNUC_UNUSED uint32_t opcode,
                    const struct wl_message *message, union wl_argument *arguments)
{
    Request request = {wl_resource_get_user_data(object), object, arguments};
    request.made = make_new_object(&request, message);
    for (size_t i = 0; i < G_N_ELEMENTS(handlers); i++) {
        if (handlers[i].interface == interface && g_str_equal(handlers[i].name, message->name))
            handlers[i].handle(&request);
    }
    if (g_str_equal(message->name, "destroy") || g_str_equal(message->name, "release"))
        wl_resource_destroy(object);
    return 0;
}

struct wl_resource *compositor_new_object(Compositor *self, const struct wl_interface *interface,
                                          int version, uint32_t id)
{
    struct wl_resource *object = wl_resource_create(self->client, interface, version, id);
    wl_resource_set_dispatcher(object, dispatch, interface, self, NULL);
    return object;
}

static void describe_output(const Compositor *self)
{
    wl_output_send_geometry(self->output, 0, 0, 300, 200, WL_OUTPUT_SUBPIXEL_NONE, "Scumble",
                            "Test screen", WL_OUTPUT_TRANSFORM_NORMAL);
    wl_output_send_mode(self->output, WL_OUTPUT_MODE_CURRENT, (int)(SCREEN_WIDTH * self->scale),
                        (int)(SCREEN_HEIGHT * self->scale), 60000);
    wl_output_send_scale(self->output, (int)ceil(self->scale));
    wl_output_send_done(self->output);
}

static void forget_client(struct wl_listener *listener, G_GNUC_UNUSED void *client)
{
    Compositor *self = wl_container_of(listener, self, client_gone);
    self->client = NULL;
}

static void bind_global(struct wl_client *client, void *interface, uint32_t version, uint32_t id)
{
    Compositor *self =
        wl_container_of(wl_client_get_destroy_listener(client, forget_client), self, client_gone);
    struct wl_resource *object = compositor_new_object(self, interface, (int)version, id);
    if (interface == &wl_output_interface) {
        self->output = object;
        describe_output(self);
    } else if (interface == &xdg_wm_base_interface) {
        self->shell = object;
    } else if (interface == &wl_seat_interface) {
        wl_seat_send_capabilities(object, WL_SEAT_CAPABILITY_POINTER | WL_SEAT_CAPABILITY_KEYBOARD |
                                              WL_SEAT_CAPABILITY_TOUCH);
    }
}

Compositor *compositor_new(double scale)
{
    static const struct {
        const struct wl_interface *interface;
        int version;
    } globals[] = {
        {&wl_compositor_interface, 4},
        {&wl_subcompositor_interface, 1},
        {&wl_output_interface, 2},
        {&wl_data_device_manager_interface, 3},
        {&xdg_wm_base_interface, 2},
        {&wp_viewporter_interface, 1},
        {&wp_fractional_scale_manager_v1_interface, 1},
        {&wl_seat_interface, 5},
        {&zwp_tablet_manager_v2_interface, 1},
    };
    Compositor *self = g_new0(Compositor, 1);
    self->display = wl_display_create();
    self->scale = scale;
    self->seat = seat_new(self);
    self->windows = g_ptr_array_new_with_free_func(g_free);
    wl_list_init(&self->frame_callbacks);
    wl_display_init_shm(self->display);
    for (size_t i = 0; i < G_N_ELEMENTS(globals); i++)
        wl_global_create(self->display, globals[i].interface, globals[i].version,
                         (void *)globals[i].interface, bind_global);
    return self;
}

/* --- Running --- */

static void turn(Compositor *self)
{
    if (g_get_monotonic_time() - self->last_frame > FRAME_US) {
        self->last_frame = g_get_monotonic_time();
        while (!wl_list_empty(&self->frame_callbacks)) {
            struct wl_resource *callback = wl_resource_from_link(self->frame_callbacks.next);
            wl_callback_send_done(callback, (uint32_t)(self->last_frame / 1000));
            wl_resource_destroy(callback);
        }
    }
    wl_display_flush_clients(self->display);
    wl_event_loop_dispatch(wl_display_get_event_loop(self->display), 2);
    wl_display_flush_clients(self->display);
}

void compositor_run(Compositor *self, double seconds)
{
    gint64 end = g_get_monotonic_time() + (gint64)(seconds * G_USEC_PER_SEC);
    do {
        turn(self);
        g_assert_nonnull(self->client);
    } while (g_get_monotonic_time() < end);
}

void compositor_sync(Compositor *self)
{
    uint32_t serial = compositor_serial(self);
    xdg_wm_base_send_ping(self->shell, serial);
    COMPOSITOR_WAIT_FOR(self, self->last_pong == serial);
}

void compositor_launch(Compositor *self, GSubprocessLauncher *launcher, const char *const *argv)
{
    int sockets[2];
    g_assert_no_errno(socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, sockets));
    self->client = wl_client_create(self->display, sockets[0]);
    self->client_gone.notify = forget_client;
    wl_client_add_destroy_listener(self->client, &self->client_gone);

    g_subprocess_launcher_take_fd(launcher, sockets[1], 3);
    g_subprocess_launcher_setenv(launcher, "WAYLAND_SOCKET", "3", TRUE);
    g_subprocess_launcher_setenv(launcher, "GDK_BACKEND", "wayland", TRUE);
    g_subprocess_launcher_unsetenv(launcher, "WAYLAND_DISPLAY");
    g_subprocess_launcher_unsetenv(launcher, "DISPLAY");
    g_autoptr(GError) error = NULL;
    self->program = g_subprocess_launcher_spawnv(launcher, argv, &error);
    g_assert_no_error(error);
    g_subprocess_launcher_close(launcher);
    COMPOSITOR_WAIT_FOR(self, self->picture.count > 0);
    seat_focus(self->seat);
}

void compositor_close(Compositor *self)
{
    xdg_toplevel_send_close(main_window(self)->role);
    for (gint64 deadline = g_get_monotonic_time() + 60L * G_USEC_PER_SEC; self->client; turn(self))
        g_assert_cmpint(g_get_monotonic_time(), <, deadline);
    g_autoptr(GError) error = NULL;
    g_subprocess_wait_check(self->program, NULL, &error);
    g_assert_no_error(error);

    g_object_unref(self->program);
    wl_display_destroy(self->display);
    seat_free(self->seat);
    g_ptr_array_unref(self->windows);
    g_free(self->picture.pixels);
    g_free(self);
}

Seat *compositor_seat(Compositor *self)
{
    return self->seat;
}

bool compositor_client_scales_by_fractions(const Compositor *self)
{
    return self->scales_by_fractions;
}

const WindowPicture *compositor_picture(const Compositor *self)
{
    return &self->picture;
}

struct wl_resource *compositor_surface(const Compositor *self)
{
    return main_window(self)->surface;
}

uint32_t compositor_serial(Compositor *self)
{
    return wl_display_next_serial(self->display);
}
