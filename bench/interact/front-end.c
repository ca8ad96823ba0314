#include "front-end.h"

#include "support/measure.h"

#include <math.h>
#include <scumble/json.h>

enum { ROWS_IN_SIGHT = 12 };

static void wake(void *data)
{
    FrontEnd *self = data;
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&self->lock);
    self->is_woken = true;
    g_cond_signal(&self->woken);
}

/* The engine goes idle without a word, so this also wakes by itself. */
static void sleep_until_woken(FrontEnd *self)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&self->lock);
    if (!self->is_woken)
        g_cond_wait_until(&self->woken, &self->lock, g_get_monotonic_time() + 1000);
    self->is_woken = false;
}

static void redraw(void *data, unsigned parts)
{
    FrontEnd *self = data;
    self->stale |= parts & ~SCU_REDRAW_TICKS;
    self->ticks |= parts & SCU_REDRAW_TICKS;
}

static void show_panel(void *data, const char *name, json_object *description)
{
    FrontEnd *self = data;
    const char *text = json_object_to_json_string(description);
    if (description && !self->problem && g_str_equal(name, "problem"))
        self->problem = g_strdup(text);
    g_hash_table_insert(self->panels, g_strdup(name), json_object_get(description));
    g_hash_table_add(self->changed, g_strdup(name));
}

static double read_clock(void *self)
{
    return ((FrontEnd *)self)->clock;
}

static void thumbnail_drawn(void *data, G_GNUC_UNUSED GBytes *rgba, G_GNUC_UNUSED int width,
                            G_GNUC_UNUSED int height)
{
    FrontEnd *self = data;
    self->timings.thumbnails = fmax(self->timings.thumbnails, bench_now_ms() - self->event_at);
}

static void ask_for_pictures(FrontEnd *self, const char *panel, json_object *rows)
{
    bool is_small = g_str_equal(panel, "layers") || g_str_equal(panel, "timeline");
    for (int i = 0; i < MIN(scu_json_length(rows), ROWS_IN_SIGHT); i++) {
        json_object *picture =
            json_object_object_get(json_object_array_get_idx(rows, i), "picture");
        if (picture &&
            g_hash_table_add(self->pictures, g_strdup(json_object_to_json_string(picture))))
            scu_studio_thumbnail(self->studio, panel, picture, is_small ? 48 : 240,
                                 g_str_equal(panel, "gallery") ? 240 : 48, self->progress,
                                 thumbnail_drawn, self);
    }
}

static gboolean look_at_panel(void *name, G_GNUC_UNUSED void *value, void *data)
{
    FrontEnd *self = data;
    json_object *description = g_hash_table_lookup(self->panels, name);
    json_object *list = json_object_object_get(description, "list");
    int first = MAX(scu_json_get_int(list, "focus") - ROWS_IN_SIGHT / 2, 0);
    g_autoptr(json_object) rows =
        list || json_object_object_get(description, "count")
            ? scu_studio_send(self->studio, name, "rows",
                              scu_json_format("{'first': %d, 'count': %d}", first, ROWS_IN_SIGHT))
            : json_object_get(json_object_object_get(description, "rows"));
    ask_for_pictures(self, name, rows);
    return true;
}

static void take_turn(FrontEnd *self, double start)
{
    scu_studio_dispatch(self->studio);
    bool shows = g_hash_table_foreach_remove(self->changed, look_at_panel, self) > 0 || self->stale;
    unsigned stale = self->stale;
    self->stale = 0;
    for (ScuRedraw part = SCU_REDRAW_GUIDES; part <= SCU_REDRAW_OVERLAY; part <<= 1) {
        if (stale & part)
            scu_studio_paths(self->studio, part, &(int){0});
    }
    double drawing = bench_now_ms();
    self->timings.held = fmax(self->timings.held, drawing - start);
    if (stale & SCU_REDRAW_PICTURE) {
        ScuStudioPicture picture = scu_studio_picture(self->studio);
        scu_screen_draw(self->screen, picture.frame, &picture.view, &picture.style, NULL);
        self->timings.screen = fmax(self->timings.screen, bench_now_ms() - drawing);
    }
    if (shows)
        self->shown_at = bench_now_ms();
}

void front_end_begin_event(FrontEnd *self)
{
    self->event_at = self->shown_at = bench_now_ms();
}

void front_end_finish_event(FrontEnd *self)
{
    self->ticks = self->ticks && scu_studio_tick(self->studio);
    take_turn(self, self->event_at);
    while (!scu_studio_is_idle(self->studio)) {
        sleep_until_woken(self);
        take_turn(self, bench_now_ms());
    }
    g_array_append_vals(self->timings.frames, &(double){self->shown_at - self->event_at}, 1);
}

void front_end_clear_timings(FrontEnd *self)
{
    self->timings = (Timings){g_array_set_size(self->timings.frames, 0)};
}

static void release_json(void *object)
{
    json_object_put(object);
}

FrontEnd *front_end_new(void)
{
    FrontEnd *self = g_new0(FrontEnd, 1);
    g_mutex_init(&self->lock);
    g_cond_init(&self->woken);
    self->timings.frames = g_array_new(false, false, sizeof(double));
    self->screen = scu_screen_new();
    self->progress = scu_progress_new();
    self->panels = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, release_json);
    self->changed = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    self->pictures = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    self->studio = scu_studio_new(&(ScuHost){self, wake, redraw, show_panel, NULL, read_clock});
    scu_studio_resize(self->studio, WINDOW_WIDTH, WINDOW_HEIGHT, 1);
    return self;
}

void front_end_free(FrontEnd *self)
{
    scu_studio_free(self->studio);
    scu_screen_free(self->screen);
    scu_progress_unref(self->progress);
    g_hash_table_unref(self->panels);
    g_hash_table_unref(self->changed);
    g_hash_table_unref(self->pictures);
    g_array_unref(self->timings.frames);
    g_mutex_clear(&self->lock);
    g_cond_clear(&self->woken);
    g_free(self->problem);
    g_free(self);
}
