#include "interact/rig.h"

#include "interact/core/actions.h"

/* --- The host --- */

static void ignore_wake(G_GNUC_UNUSED void *data)
{
}

static void ignore_redraw(G_GNUC_UNUSED void *data, G_GNUC_UNUSED unsigned parts)
{
}

/* Each panel keeps what it last showed, and rig_panel() reads that. */
static void check_panel(G_GNUC_UNUSED void *data, const char *name, json_object *description)
{
    g_assert_nonnull(name);
    g_assert_true(!description || scu_json_get_text(description, "place"));
}

static void keep_request(void *rig, int id, json_object *request)
{
    scu_json_add(request, "{'id': %d}", id);
    g_queue_push_tail(&((Rig *)rig)->requests, json_object_get(request));
}

static double read_clock(void *rig)
{
    return ((Rig *)rig)->now;
}

static void dispatch_until_idle(Rig *rig)
{
    gint64 deadline = g_get_monotonic_time() + 60L * G_USEC_PER_SEC;
    for (scu_studio_dispatch(rig->studio); !scu_studio_is_idle(rig->studio);
         scu_studio_dispatch(rig->studio)) {
        g_assert_cmpint(g_get_monotonic_time(), <, deadline);
        g_usleep(200);
    }
}

static void free_studio(Rig *rig)
{
    scu_studio_free(rig->studio);
}

Rig *rig_empty(void)
{
    Rig *rig = g_memdup2(&(Rig){.settle = dispatch_until_idle, free_studio}, sizeof *rig);
    rig->studio = scu_studio_new(
        &(ScuHost){rig, ignore_wake, ignore_redraw, check_panel, keep_request, read_clock});
    rig->editor = scu_studio_editor(rig->studio);
    scu_studio_resize(rig->studio, 1024, 700, 1);
    rig_settle(rig);
    return rig;
}

void rig_start_painting(Rig *rig)
{
    rig_run(rig, "{'op': 'new', 'width': 600, 'height': 400}");
    g_assert_true(scu_kit_choose_brush(scu_editor_kit(rig->editor), "ink/technical-pen", NULL));
    scu_kit_set_radius(scu_editor_kit(rig->editor), 6);
    rig_settle(rig);
}

Rig *rig_new(void)
{
    Rig *rig = rig_empty();
    rig_start_painting(rig);
    return rig;
}

void rig_close(Rig *rig)
{
    g_autofree char *problem = rig_take_problem(rig);
    g_assert_cmpstr(problem, ==, NULL);
    rig->close(rig);
    while (rig->requests.length > 0)
        json_object_put(g_queue_pop_head(&rig->requests));
    g_free(rig);
}

void rig_settle(Rig *rig)
{
    rig->settle(rig);
}

void rig_wait(Rig *rig, double seconds)
{
    const double frame = 1.0 / 30;
    for (int i = 0, frames = (int)ceil(seconds / frame); i < frames; i++) {
        rig->now += seconds / frames;
        scu_studio_tick(rig->studio);
        rig_settle(rig);
    }
}

/* --- The painting --- */

static void expect_success(G_GNUC_UNUSED void *data, G_GNUC_UNUSED json_object *reply,
                           const GError *error)
{
    g_assert_no_error(error);
}

void rig_run(Rig *rig, const char *command, ...)
{
    va_list values;
    va_start(values, command);
    scu_studio_run(rig->studio, scu_json_format_va(command, values), expect_success, NULL);
    va_end(values);
    rig_settle(rig);
}

static void keep_reply(void *place, json_object *reply)
{
    *(json_object **)place = json_object_get(reply);
}

json_object *rig_ask(Rig *rig, const char *command, ...)
{
    json_object *reply = NULL;
    va_list values;
    va_start(values, command);
    scu_editor_query(rig->editor, scu_json_format_va(command, values), keep_reply, &reply);
    va_end(values);
    rig_settle(rig);
    g_assert_nonnull(reply);
    return reply;
}

ScuColor rig_pixel(Rig *rig, int x, int y)
{
    g_autoptr(json_object) reply =
        rig_ask(rig, "{'op': 'pixel', 'x': %d, 'y': %d, 'from': 'canvas'}", x, y);
    ScuColor color;
    g_assert_true(scu_json_read_color(json_object_object_get(reply, "rgba"), &color));
    return color;
}

ScuColor rig_shown(Rig *rig, int x, int y)
{
    rig_settle(rig);
    ScuStudioPicture picture = scu_studio_picture(rig->studio);
    ScuPoint at = {x + 0.5, y + 0.5};
    scu_view_to_window(&picture.view, &at.x, &at.y);
    g_autoptr(ScuScreen) screen = scu_screen_new();
    uint32_t pixel = scu_screen_draw(screen, picture.frame, &picture.view, &picture.style,
                                     NULL)[(int)at.y * picture.view.width + (int)at.x];
    return (ScuColor){(pixel >> 16 & 255) / 255.0, (pixel >> 8 & 255) / 255.0,
                      (pixel & 255) / 255.0, 1};
}

int rig_steps(Rig *rig)
{
    rig_settle(rig);
    return scu_engine_undo_count(scu_editor_engine(rig->editor));
}

/* --- Panels --- */

static const char *real_name(Rig *rig, const char *panel)
{
    return g_str_equal(panel, "tool") ? scu_editor_tool(rig->editor)->panel.class->name : panel;
}

json_object *rig_panel(Rig *rig, const char *panel)
{
    ScuPanel *open = scu_panels_find(rig->editor, real_name(rig, panel));
    return open ? open->shown : NULL;
}

static json_object *find_control(json_object *controls, const char *name)
{
    for (int i = 0; i < scu_json_length(controls); i++) {
        json_object *control = json_object_array_get_idx(controls, i);
        if (!g_str_equal(scu_json_get_text(control, "name"), name))
            control = find_control(json_object_object_get(control, "members"), name);
        if (control)
            return control;
    }
    return NULL;
}

json_object *rig_control(Rig *rig, const char *panel, const char *name)
{
    json_object *control =
        find_control(json_object_object_get(rig_panel(rig, panel), "controls"), name);
    if (!control)
        g_error("The panel %s does not show %s", panel, name);
    return control;
}

static json_object *send(Rig *rig, const char *panel, const char *name, json_object *value)
{
    g_assert_nonnull(rig_panel(rig, panel));
    json_object *reply = scu_studio_send(rig->studio, real_name(rig, panel), name, value);
    rig_settle(rig);
    return reply;
}

void rig_set(Rig *rig, const char *panel, const char *name, const char *value, ...)
{
    va_list values;
    va_start(values, value);
    json_object_put(send(rig, panel, name, scu_json_format_va(value, values)));
    va_end(values);
}

json_object *rig_request(Rig *rig, const char *panel, const char *name, const char *value, ...)
{
    va_list values;
    va_start(values, value);
    json_object *reply = send(rig, panel, name, scu_json_format_va(value, values));
    va_end(values);
    return reply;
}

void rig_press(Rig *rig, const char *panel, const char *name)
{
    json_object *control = rig_control(rig, panel, name);
    g_assert_false(scu_json_get_bool(control, "hidden") || scu_json_get_bool(control, "disabled"));
    json_object_put(send(rig, panel, name, NULL));
}

void rig_activate(Rig *rig, const char *action)
{
    rig_settle(rig);
    g_assert_true(scu_studio_activate(rig->studio, action));
    rig_settle(rig);
}

bool rig_is_on(Rig *rig, const char *action)
{
    return scu_action_is_on(rig->editor, scu_action_find(rig->editor, action));
}

void rig_prefer(Rig *rig, const char *preference, const char *value)
{
    scu_settings_keep(scu_editor_settings(rig->editor), preference, json_tokener_parse(value));
    rig_settle(rig);
}

typedef struct {
    ScuPoint at;
    ScuColor color;
} Probe;

static void probe_thumbnail(void *data, GBytes *rgba, int width, int height)
{
    Probe *probe = data;
    g_assert_nonnull(rgba);
    size_t index = (size_t)(probe->at.y * height) * width + (size_t)(probe->at.x * width);
    const uint8_t *pixel = (const uint8_t *)g_bytes_get_data(rgba, NULL) + 4 * index;
    probe->color =
        (ScuColor){pixel[0] / 255.0, pixel[1] / 255.0, pixel[2] / 255.0, pixel[3] / 255.0};
}

ScuColor rig_thumbnail(Rig *rig, const char *panel, json_object *picture, int side, ScuPoint at)
{
    Probe probe = {at, {NAN}};
    g_autoptr(ScuProgress) progress = scu_progress_new();
    scu_studio_thumbnail(rig->studio, panel, picture, side, side, progress, probe_thumbnail,
                         &probe);
    rig_settle(rig);
    g_assert_false(isnan(probe.color.r));
    return probe.color;
}

char *rig_take_problem(Rig *rig)
{
    rig_settle(rig);
    if (!rig_panel(rig, "problem"))
        return NULL;
    char *text = g_strdup(scu_json_get_text(rig_control(rig, "problem", "text"), "value"));
    rig_press(rig, "problem", "dismiss");
    return text;
}

json_object *rig_take_request(Rig *rig, const char *op)
{
    json_object *request = g_queue_pop_head(&rig->requests);
    g_assert_cmpstr(scu_json_get_text(request, "op"), ==, op);
    return request;
}

void rig_choose_file(Rig *rig, const char *path)
{
    g_autoptr(json_object) request = rig_take_request(rig, "choose-file");
    scu_studio_answer(rig->studio, scu_json_get_int(request, "id"), (const char *[]){path, NULL});
    rig_settle(rig);
}

/* --- Input --- */

void rig_feed(Rig *rig, ScuInput input)
{
    input.time = rig->now += 0.005;
    input.at = scu_viewport_to_widget(scu_editor_viewport(rig->editor), input.at);
    scu_studio_input(rig->studio, &input);
}

ScuInput rig_hold(Rig *rig, ScuInput like, const ScuPoint *points, int count)
{
    enum { PIECES = 16 };
    if (like.device == SCU_MOUSE && like.pressure == 0 && !like.button)
        like = (ScuInput){.device = SCU_PEN, .pressure = 1, .held = like.held};
    like.button = like.button ? like.button : SCU_HELD_PRIMARY;
    like.phase = SCU_PRESS;
    like.at = points[0];
    rig_feed(rig, like);
    like.phase = SCU_MOTION;
    like.held |= like.button;
    for (int i = 1; i < count; i++) {
        for (int piece = 1; piece <= PIECES; piece++) {
            like.at = point_between(points[i - 1], points[i], (double)piece / PIECES);
            rig_feed(rig, like);
        }
    }
    rig_settle(rig);
    return like;
}

void rig_let_go(Rig *rig, ScuInput last)
{
    last.phase = SCU_RELEASE;
    last.pressure = 0;
    rig_feed(rig, last);
    rig_settle(rig);
}

void rig_drag(Rig *rig, ScuInput like, const ScuPoint *points, int count)
{
    rig_let_go(rig, rig_hold(rig, like, points, count));
}

void rig_key(Rig *rig, const char *name, unsigned held)
{
    g_assert_true(scu_studio_key(rig->studio, &(ScuKey){name, held, .down = true}));
    scu_studio_key(rig->studio, &(ScuKey){name, held});
    rig_settle(rig);
}
