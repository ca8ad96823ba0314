#include "interact/core/settings.h"

#include "base/error.h"

#include <stdatomic.h>

static const double SAVE_DELAY_SECONDS = 0.5;

typedef struct {
    const char *name;
    double fallback, min, max;
    const char *fallback_text;
} Preference;

static const Preference preferences[] = {
    {"sidebar-on-right", false},
    {"brush-cursor", true},
    {"finger-paints", true},
    {"pinch-rotates", true},
    {"hold-to-pick", true},
    {"hold-to-snap", true},
    {"hold-seconds", 0.7, 0.2, 2},
    {"lower-button", .fallback_text = "pan"},
    {"upper-button", .fallback_text = "pick"},
    {"layers-pinned", false},
    {"effects-pinned", false},
    {"blending-pinned", false},
    {"color-pinned", false},
    {"dirty-brush", false},
    {"transform-snaps", true},
    {"page-guides", true},
    {"pick-radius", 0, 0, 32},
    {"pick-from-layer", false},
    {"show-fill-opacity", false},
    {"memory-gigabytes", 0, 0, 256},
    {"history-gigabytes", 0, 0, 256},
    {"record-timelapse", true},
    {"timelapse-megabytes", 0, 0, 1 << 16},
    {"screen-profile", .fallback_text = "srgb"}, /* or "display-p3", or a path */
    {"palette", .fallback_text = "Studio"},
    {"fill-threshold", 0.3, 0, 1},
    {"fill-gap", 0, 0, 256},
    {"fill-to-center", false},
    {"fill-grow", 2, 0, 16},
    {"wand-grow", 0, 0, 16},
    {"fill-everywhere", false},
    {"fill-all-layers", false},
};

struct ScuSettings {
    ScuLoop *loop;
    ScuEngine *engine;
    char *path;
    json_object *values;

    GMutex writing;
    _Atomic(char *) unwritten; /* the newest text, so that none can overtake a later one */
};

static bool write_file(G_GNUC_UNUSED ScuSession *none, void *data,
                       G_GNUC_UNUSED ScuProgress *progress, GError **error)
{
    ScuSettings *self = data;
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&self->writing);
    g_autofree char *text = atomic_exchange(&self->unwritten, NULL);
    if (!text)
        return true;
    g_autofree char *folder = g_path_get_dirname(self->path);
    g_mkdir_with_parents(folder, 0700);
    g_autoptr(GError) reason = NULL;
    return g_file_set_contents_full(self->path, text, -1, G_FILE_SET_CONTENTS_CONSISTENT, 0600,
                                    &reason) ||
           scu_fail(error, SCU_ERROR_IO, "Your preferences could not be saved: %s",
                    reason->message);
}

static void prepare_text(ScuSettings *self)
{
    const char *text = json_object_to_json_string_ext(
        self->values, JSON_C_TO_STRING_PRETTY | JSON_C_TO_STRING_NOSLASHESCAPE);
    g_free(atomic_exchange(&self->unwritten, g_strdup(text)));
}

/* Writing waits for the disk, and this comes due just as the next stroke is under way. */
static void save(void *data)
{
    ScuSettings *self = data;
    prepare_text(self);
    scu_engine_post(self->engine, &(ScuJob){write_file, .data = self, .background = true});
}

static void changed(ScuSettings *self)
{
    scu_loop_after(self->loop, SAVE_DELAY_SECONDS, save, self);
    scu_loop_emit(self->loop, SCU_EVENT_SETTINGS);
}

void scu_settings_flush(ScuSettings *self)
{
    if (scu_loop_cancel(self->loop, save, self))
        prepare_text(self);
    g_autoptr(GError) error = NULL;
    if (!write_file(NULL, self, NULL, &error))
        scu_engine_report(self->engine, error);
}

json_object *scu_settings_recall(ScuSettings *self, const char *key)
{
    return json_object_object_get(self->values, key);
}

static void put(json_object *object, const char *key, json_object *taken)
{
    if (taken)
        json_object_object_add(object, key, taken);
    else
        json_object_object_del(object, key);
}

void scu_settings_keep(ScuSettings *self, const char *key, json_object *taken)
{
    put(self->values, key, taken);
    changed(self);
}

void scu_settings_keep_member(ScuSettings *self, const char *key, const char *member,
                              json_object *taken)
{
    if (!json_object_is_type(scu_settings_recall(self, key), json_type_object))
        put(self->values, key, json_object_new_object());
    put(scu_settings_recall(self, key), member, taken);
    changed(self);
}

static const Preference *find_preference(const char *name)
{
    for (size_t i = 0; i < G_N_ELEMENTS(preferences); i++) {
        if (g_str_equal(preferences[i].name, name))
            return &preferences[i];
    }
    g_error("There is no preference named %s", name);
}

bool scu_settings_flag(ScuSettings *self, const char *name)
{
    json_object *value = scu_settings_recall(self, name);
    return value ? json_object_get_boolean(value) : find_preference(name)->fallback != 0;
}

double scu_settings_number(ScuSettings *self, const char *name)
{
    const Preference *preference = find_preference(name);
    json_object *value = scu_settings_recall(self, name);
    double number = value ? json_object_get_double(value) : preference->fallback;
    return number >= preference->min && number <= preference->max ? number : preference->fallback;
}

const char *scu_settings_text(ScuSettings *self, const char *name)
{
    json_object *value = scu_settings_recall(self, name);
    return value ? json_object_get_string(value) : find_preference(name)->fallback_text;
}

void scu_settings_range(const char *name, double *min, double *max)
{
    *min = find_preference(name)->min;
    *max = find_preference(name)->max;
}

void scu_settings_free(ScuSettings *self)
{
    scu_loop_forget(self->loop, self);
    json_object_put(self->values);
    g_free(self->path);
    g_free(self->unwritten);
    g_mutex_clear(&self->writing);
    g_free(self);
}

ScuSettings *scu_settings_new(ScuLoop *loop, ScuEngine *engine, const char *path)
{
    ScuSettings *self = g_new(ScuSettings, 1);
    *self = (ScuSettings){loop, engine, g_strdup(path)};
    g_mutex_init(&self->writing);
    self->values = json_object_from_file(path);
    if (!json_object_is_type(self->values, json_type_object)) {
        json_object_put(self->values);
        self->values = json_object_new_object();
    }
    return self;
}
