#include "wayland/desktop.h"

#include "support/test.h"

#include <math.h>

static char *make_painting(const char *script)
{
    char *path = test_path("painting.scumble");
    g_autoptr(ScuSession) session = test_session(1, 1);
    test_run(session, "{'op': 'new', 'width': %d, 'height': %d}", PAINTING_WIDTH, PAINTING_HEIGHT);
    test_run(session, "{'op': 'layer.fill', 'color': '#%06x'}", GROUND);
    g_auto(GStrv) commands = g_strsplit(script ? script : "", "\n", -1);
    for (char **command = commands; *command; command++)
        test_run(session, "%s", *command);
    test_run(session, "{'op': 'save', 'path': '%s'}", path);
    return path;
}

/* On a busy machine any stroke may seem to pause. Tests of holding turn that on. */
static void write_settings(const DesktopOptions *options)
{
    const char *brush = options->brush ? options->brush : "ink/technical-pen";
    g_autofree char *text = g_strdup_printf(
        "{'paint-brush': '%s', 'paint-sizes': {'%s': [6, 1]}, 'hold-to-pick': false, "
        "'hold-to-snap': false %s}",
        brush, brush, options->settings ? options->settings : "");
    g_autofree char *folder = g_build_filename(g_get_user_config_dir(), "scumble", NULL);
    g_autofree char *path = g_build_filename(folder, "studio.json", NULL);
    g_assert_no_errno(g_mkdir_with_parents(folder, 0700));
    g_assert_true(g_file_set_contents(path, g_strdelimit(text, "'", '"'), -1, NULL));
}

static GSubprocessLauncher *isolated_launcher(void)
{
    const char *const environment[][2] = {
        {"HOME", g_get_home_dir()},
        {"XDG_DATA_HOME", g_get_user_data_dir()},
        {"XDG_CONFIG_HOME", g_get_user_config_dir()},
        {"XDG_CACHE_HOME", g_get_user_cache_dir()},
        {"XDG_RUNTIME_DIR", g_get_user_runtime_dir()},
        {"XDG_DATA_DIRS", "/usr/local/share:/usr/share"},
        {"DBUS_SESSION_BUS_ADDRESS", "disabled:"},
        {"GSETTINGS_BACKEND", "memory"},
        {"GIO_USE_VFS", "local"},
        {"GTK_A11Y", "none"},
        {"GTK_USE_PORTAL", "0"},
        {"ADW_DISABLE_PORTAL", "1"},
        {"GSK_RENDERER", "cairo"},
        {"G_DEBUG", "fatal-criticals"},
        {"LC_ALL", "C.UTF-8"},
    };
    GSubprocessLauncher *launcher = g_subprocess_launcher_new(G_SUBPROCESS_FLAGS_NONE);
    for (size_t i = 0; i < G_N_ELEMENTS(environment); i++)
        g_subprocess_launcher_setenv(launcher, environment[i][0], environment[i][1], TRUE);
    return launcher;
}

static uint32_t device_pixel(const WindowPicture *picture, int x, int y)
{
    g_assert_true(x >= 0 && y >= 0 && x < picture->width && y < picture->height);
    return picture->pixels[(size_t)y * picture->width + x] & 0xffffff;
}

/* False until the window shows the whole ground at its own size. */
static bool find_painting(Desktop *desktop)
{
    const WindowPicture *picture = compositor_picture(desktop->compositor);
    int left = picture->width, right = -1, top = picture->height, bottom = -1;
    for (int y = 0; y < picture->height; y++) {
        for (int x = 0; x < picture->width; x++) {
            if (device_pixel(picture, x, y) != GROUND)
                continue;
            left = MIN(left, x);
            right = MAX(right, x);
            top = MIN(top, y);
            bottom = y;
        }
    }
    desktop->corner = (ScuPoint){left, top};
    desktop->scale = (double)picture->width / SCREEN_WIDTH;
    return right - left + 1 == PAINTING_WIDTH && bottom - top + 1 == PAINTING_HEIGHT;
}

Desktop *desktop_open(DesktopOptions options)
{
    g_autofree char *painting = make_painting(options.script);
    g_autoptr(GSubprocessLauncher) launcher = isolated_launcher();
    write_settings(&options);
    double scale = options.scale > 0 ? options.scale : 1;
    Desktop *desktop = g_new0(Desktop, 1);
    Compositor *compositor = desktop->compositor = compositor_new(scale);
    desktop->seat = compositor_seat(compositor);
    compositor_launch(
        compositor, launcher,
        (const char *[]){g_getenv("SCUMBLE_STUDIO") ? g_getenv("SCUMBLE_STUDIO") : STUDIO_PROGRAM,
                         painting, NULL});

    const WindowPicture *picture = compositor_picture(compositor);
    double drawn_at = compositor_client_scales_by_fractions(compositor) ? scale : ceil(scale);
    WAIT_FOR(desktop, picture->width == (int)lround(SCREEN_WIDTH * drawn_at) &&
                          device_pixel(picture, picture->width / 2, picture->height / 2) == GROUND);
    seat_type(desktop->seat, KEY_LEFTCTRL, KEY_1);
    WAIT_FOR(desktop, find_painting(desktop));
    return desktop;
}

void desktop_close(Desktop *desktop)
{
    compositor_close(desktop->compositor);
    g_free(desktop);
}

ScuPoint desktop_place(const Desktop *desktop, double x, double y)
{
    return (ScuPoint){(desktop->corner.x + x) / desktop->scale,
                      (desktop->corner.y + y) / desktop->scale};
}

uint32_t desktop_shown(const Desktop *desktop, int x, int y)
{
    return device_pixel(compositor_picture(desktop->compositor), (int)desktop->corner.x + x,
                        (int)desktop->corner.y + y);
}

int desktop_count_marked(const Desktop *desktop, ScuRect area)
{
    int count = 0;
    for (int y = area.y; y < area.y + area.height; y++) {
        for (int x = area.x; x < area.x + area.width; x++)
            count += desktop_shown(desktop, x, y) != GROUND;
    }
    return count;
}

void desktop_pen_travel(Desktop *desktop, TabletAxes axes, ScuPoint from, ScuPoint to)
{
    const double step_pixels = 4;
    int steps = (int)ceil(hypot(to.x - from.x, to.y - from.y) / step_pixels);
    for (int i = 0; i <= steps; i++) {
        double share = (double)i / MAX(steps, 1);
        axes.at = desktop_place(desktop, from.x + share * (to.x - from.x),
                                from.y + share * (to.y - from.y));
        seat_pen_move(desktop->seat, axes);
    }
    compositor_sync(desktop->compositor);
}

void desktop_pen_stroke(Desktop *desktop, TabletAxes axes, ScuPoint from, ScuPoint to)
{
    desktop_pen_travel(desktop, axes, from, from);
    seat_pen_tip(desktop->seat, true);
    desktop_pen_travel(desktop, axes, from, to);
    seat_pen_tip(desktop->seat, false);
    axes.pressure = 0;
    desktop_pen_travel(desktop, axes, to, to);
}
