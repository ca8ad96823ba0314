/* <scumble/studio.h> for the worker, which can pass only numbers, and JSON as text. Results that
 * come later carry the ticket that the worker asked with. src/worker/module.ts declares all this.
 */
#include "base/parallel.h"

#include <scumble/studio.h>

#include <emscripten.h>
#include <emscripten/proxying.h>
#include <emscripten/threading.h>
#include <stdatomic.h>

#define EXPORT EMSCRIPTEN_KEEPALIVE
#pragma clang diagnostic ignored "-Wmissing-prototypes"

/* In imports.js. */
void web_wake(void);
void web_redraw(int studio, unsigned parts);
void web_show_panel(const char *name, const char *description);
void web_request(int id, const char *request);
void web_give_reply(void *ticket, const char *json, bool is_error);
void web_give_bytes(void *ticket, const void *bytes, size_t size, int width);

/* Each thread is a worker with its own copy of the code, and tablets have few fast cores. */
enum { MOST_THREADS = 8 };

static const char *text_of(json_object *json)
{
    return json_object_to_json_string_ext(json, JSON_C_TO_STRING_PLAIN);
}

/* For a result, which lasts until the next one. It takes the JSON. */
static const char *keep_text(json_object *json)
{
    static json_object *kept;
    json_object_put(kept);
    return text_of(kept = json);
}

/* --- The host --- */

/* Not the system's queue, which also runs while the worker waits for a lock inside the studio. */
static em_proxying_queue *queue;
static atomic_bool is_woken;

static void wake_worker(void *nothing G_GNUC_UNUSED)
{
    is_woken = false;
    web_wake();
}

static void wake(void *data G_GNUC_UNUSED)
{
    if (!atomic_exchange(&is_woken, true))
        emscripten_proxy_async(queue, emscripten_main_runtime_thread_id(), wake_worker, NULL);
}

static void redraw(void *number, unsigned parts)
{
    web_redraw(GPOINTER_TO_INT(number), parts);
}

static void show_panel(void *data G_GNUC_UNUSED, const char *name, json_object *description)
{
    web_show_panel(name, text_of(description));
}

static void request(void *data G_GNUC_UNUSED, int id, json_object *json)
{
    web_request(id, text_of(json));
}

/* Redraws name it by the number 0. */
EXPORT ScuStudio *web_studio_new(void)
{
    queue = em_proxying_queue_create();
    scu_set_thread_count(MIN(scu_thread_count(), MOST_THREADS));
    return scu_studio_new(&(ScuHost){NULL, wake, redraw, show_panel, request});
}

EXPORT ScuStudio *web_pad_new(ScuStudio *studio, const char *panel, int number)
{
    return scu_studio_new_pad(studio, panel, &(ScuHost){GINT_TO_POINTER(number), wake, redraw});
}

EXPORT int web_thread_count(void)
{
    return scu_thread_count();
}

/* --- Input --- */

EXPORT void web_input(ScuStudio *studio, ScuPhase phase, ScuDevice device, double time, double x,
                      double y, double pressure, double tilt_x, double tilt_y, double barrel,
                      ScuHeld button, unsigned held, uintptr_t finger, bool pen_in_range)
{
    scu_studio_input(studio, &(ScuInput){phase,
                                         device,
                                         time,
                                         {x, y},
                                         pressure,
                                         tilt_x,
                                         tilt_y,
                                         barrel,
                                         button,
                                         held,
                                         finger,
                                         pen_in_range});
}

EXPORT void web_scroll(ScuStudio *studio, ScuScrollKind kind, double x, double y, double dx,
                       double dy, double zoom, double turn, unsigned held)
{
    scu_studio_scroll(studio, &(ScuScroll){kind, {x, y}, dx, dy, zoom, turn, held});
}

EXPORT bool web_key(ScuStudio *studio, const char *name, unsigned held, bool needed_shift,
                    bool down)
{
    return scu_studio_key(studio, name ? &(ScuKey){name, held, needed_shift, down} : NULL);
}

/* --- The canvas --- */

/* Gives floats, which last until the next call: how many there are, and then for each path the
 * numbers below, followed by its points. */
EXPORT const float *web_paths(ScuStudio *studio, ScuRedraw part)
{
    static GArray *packed;
    packed = g_array_set_size(packed ?: g_array_new(false, false, sizeof(float)), 1);
    int count;
    const ScuPath *paths = scu_studio_paths(studio, part, &count);
    for (const ScuPath *path = paths; path < paths + count; path++) {
        const double head[] = {path->kind,    path->count,   path->radius,  path->from,
                               path->to,      path->color.r, path->color.g, path->color.b,
                               path->color.a, path->width,   path->dash};
        for (size_t i = 0; i < G_N_ELEMENTS(head); i++)
            g_array_append_vals(packed, &(float){(float)head[i]}, 1);
        for (const ScuPoint *point = path->points; point < path->points + path->count; point++)
            g_array_append_vals(packed, ((float[]){(float)point->x, (float)point->y}), 2);
    }
    g_array_index(packed, float, 0) = (float)(packed->len - 1);
    return &g_array_index(packed, float, 0);
}

/* --- Panels --- */

EXPORT const char *web_send(ScuStudio *studio, const char *panel, const char *name,
                            const char *value)
{
    return keep_text(scu_studio_send(studio, panel, name, json_tokener_parse(value)));
}

EXPORT void web_answer(ScuStudio *studio, int id, const char *paths)
{
    g_autoptr(json_object) list = json_tokener_parse(paths);
    g_autofree const char **texts = g_new0(const char *, scu_json_length(list) + 1);
    for (int i = 0; i < scu_json_length(list); i++)
        texts[i] = json_object_get_string(json_object_array_get_idx(list, i));
    scu_studio_answer(studio, id, list ? texts : NULL);
}

EXPORT const char *web_recall(ScuStudio *studio, const char *key)
{
    return keep_text(json_object_get(scu_studio_recall(studio, key)));
}

EXPORT void web_keep(ScuStudio *studio, const char *key, const char *value)
{
    scu_studio_keep(studio, key, json_tokener_parse(value));
}

static void give_picture(void *ticket, GBytes *bytes, int width, int height G_GNUC_UNUSED)
{
    size_t size = 0;
    const void *data = bytes ? g_bytes_get_data(bytes, &size) : NULL;
    web_give_bytes(ticket, data, size, width);
}

/* The caller drops the progress, and may first cancel it. */
EXPORT ScuProgress *web_thumbnail(ScuStudio *studio, const char *panel, const char *picture,
                                  int width, int height, void *ticket)
{
    g_autoptr(json_object) json = json_tokener_parse(picture);
    ScuProgress *progress = scu_progress_new();
    scu_studio_thumbnail(studio, panel, json, width, height, progress, give_picture, ticket);
    return progress;
}

/* --- Paintings --- */

static void give_bytes(void *ticket, GBytes *bytes)
{
    give_picture(ticket, bytes, 0, 0);
}

EXPORT void web_encode_copy(ScuStudio *studio, void *ticket)
{
    scu_studio_encode_copy(studio, give_bytes, ticket);
}

/* It takes the bytes, which may be NULL. */
EXPORT void web_paste(ScuStudio *studio, void *bytes, size_t size)
{
    g_autoptr(GBytes) image = bytes ? g_bytes_new_take(bytes, size) : NULL;
    scu_studio_paste(studio, image);
}

static void give_reply(void *ticket, json_object *reply, const GError *error)
{
    web_give_reply(ticket, error ? error->message : text_of(reply), error);
}

EXPORT void web_run(ScuStudio *studio, const char *command, void *ticket)
{
    scu_studio_run(studio, json_tokener_parse(command), give_reply, ticket);
}
