#include "core/settings.h"

#include <glib/gi18n.h>

enum { SAVE_DELAY_MS = 500 };

typedef struct {
    const char *name;
    GType type;
    double fallback, min, max;
    const char *fallback_text;
} Preference;

static const Preference preferences[] = {
    {"sidebar-on-right", G_TYPE_BOOLEAN, false},
    {"brush-cursor", G_TYPE_BOOLEAN, true},
    {"finger-paints", G_TYPE_BOOLEAN, true},
    {"pinch-rotates", G_TYPE_BOOLEAN, true},
    {"hold-to-pick", G_TYPE_BOOLEAN, true},
    {"hold-to-snap", G_TYPE_BOOLEAN, true},
    {"hold-seconds", G_TYPE_DOUBLE, 0.7, 0.2, 2},
    {"lower-button", G_TYPE_STRING, .fallback_text = "pan"},
    {"upper-button", G_TYPE_STRING, .fallback_text = "pick"},
    {"layers-pinned", G_TYPE_BOOLEAN, false},
    {"color-pinned", G_TYPE_BOOLEAN, false},
    {"transform-snaps", G_TYPE_BOOLEAN, true},
    {"pick-radius", G_TYPE_DOUBLE, 0, 0, 32},
    {"pick-from-layer", G_TYPE_BOOLEAN, false},
    {"show-fill-opacity", G_TYPE_BOOLEAN, false},
    {"memory-gigabytes", G_TYPE_DOUBLE, 0, 0, 256},
    {"history-gigabytes", G_TYPE_DOUBLE, 0, 0, 256},
    {"screen-profile", G_TYPE_STRING, .fallback_text = "srgb"}, /* or "display-p3", or a path */
    {"palette", G_TYPE_STRING, .fallback_text = "Studio"},
    {"fill-threshold", G_TYPE_DOUBLE, 0.3, 0, 1},
    {"fill-gap", G_TYPE_DOUBLE, 0, 0, 32},
    {"fill-grow", G_TYPE_DOUBLE, 2, 0, 16},
    {"wand-grow", G_TYPE_DOUBLE, 0, 0, 16},
    {"fill-everywhere", G_TYPE_BOOLEAN, false},
    {"fill-all-layers", G_TYPE_BOOLEAN, false},
};

struct _StudioSettings {
    GObject parent;
    char *path;
    json_object *values;
    guint save_source;
};

G_DEFINE_FINAL_TYPE(StudioSettings, studio_settings, G_TYPE_OBJECT)

static guint failed_signal;

static void save(gpointer data)
{
    StudioSettings *self = data;
    self->save_source = 0;
    g_autofree char *folder = g_path_get_dirname(self->path);
    g_mkdir_with_parents(folder, 0700);
    const char *text = json_object_to_json_string_ext(
        self->values, JSON_C_TO_STRING_PRETTY | JSON_C_TO_STRING_NOSLASHESCAPE);
    g_autoptr(GError) error = NULL;
    /* Replaced whole but not synced: the window must not wait for a disk. */
    if (g_file_set_contents_full(self->path, text, -1, G_FILE_SET_CONTENTS_CONSISTENT, 0600,
                                 &error))
        return;
    g_autofree char *message =
        g_strdup_printf(_("Your preferences could not be saved: %s"), error->message);
    g_signal_emit(self, failed_signal, 0, message);
}

static void save_soon(StudioSettings *self)
{
    g_clear_handle_id(&self->save_source, g_source_remove);
    self->save_source = g_timeout_add_once(SAVE_DELAY_MS, save, self);
}

void studio_settings_flush(StudioSettings *self)
{
    if (!self->save_source)
        return;
    g_source_remove(self->save_source);
    save(self);
}

json_object *studio_settings_recall(StudioSettings *self, const char *key)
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

void studio_settings_keep(StudioSettings *self, const char *key, json_object *taken)
{
    put(self->values, key, taken);
    save_soon(self);
}

void studio_settings_keep_member(StudioSettings *self, const char *key, const char *member,
                                 json_object *taken)
{
    if (!json_object_is_type(studio_settings_recall(self, key), json_type_object))
        put(self->values, key, json_object_new_object());
    put(studio_settings_recall(self, key), member, taken);
    save_soon(self);
}

static const Preference *find_preference(const char *name)
{
    for (size_t i = 0; i < G_N_ELEMENTS(preferences); i++) {
        if (g_str_equal(preferences[i].name, name))
            return &preferences[i];
    }
    g_error("There is no preference named %s", name);
}

bool studio_settings_flag(StudioSettings *self, const char *name)
{
    json_object *value = studio_settings_recall(self, name);
    return value ? json_object_get_boolean(value) : find_preference(name)->fallback != 0;
}

double studio_settings_number(StudioSettings *self, const char *name)
{
    const Preference *preference = find_preference(name);
    json_object *value = studio_settings_recall(self, name);
    double number = value ? json_object_get_double(value) : preference->fallback;
    return number >= preference->min && number <= preference->max ? number : preference->fallback;
}

const char *studio_settings_text(StudioSettings *self, const char *name)
{
    json_object *value = studio_settings_recall(self, name);
    return value ? json_object_get_string(value) : find_preference(name)->fallback_text;
}

static void get_property(GObject *object, G_GNUC_UNUSED guint id, GValue *value, GParamSpec *spec)
{
    StudioSettings *self = STUDIO_SETTINGS(object);
    if (G_VALUE_HOLDS_BOOLEAN(value))
        g_value_set_boolean(value, studio_settings_flag(self, spec->name));
    else if (G_VALUE_HOLDS_DOUBLE(value))
        g_value_set_double(value, studio_settings_number(self, spec->name));
    else
        g_value_set_string(value, studio_settings_text(self, spec->name));
}

static void set_property(GObject *object, G_GNUC_UNUSED guint id, const GValue *value,
                         GParamSpec *spec)
{
    json_object *json = NULL;
    if (G_VALUE_HOLDS_BOOLEAN(value))
        json = json_object_new_boolean(g_value_get_boolean(value));
    else if (G_VALUE_HOLDS_DOUBLE(value))
        json = json_object_new_double(g_value_get_double(value));
    else if (g_value_get_string(value))
        json = json_object_new_string(g_value_get_string(value));
    studio_settings_keep(STUDIO_SETTINGS(object), spec->name, json);
}

static void finalize(GObject *object)
{
    StudioSettings *self = STUDIO_SETTINGS(object);
    g_clear_handle_id(&self->save_source, g_source_remove);
    json_object_put(self->values);
    g_free(self->path);
    G_OBJECT_CLASS(studio_settings_parent_class)->finalize(object);
}

static GParamSpec *describe(const Preference *p)
{
    GParamFlags flags = G_PARAM_READWRITE | G_PARAM_STATIC_STRINGS;
    if (p->type == G_TYPE_BOOLEAN)
        return g_param_spec_boolean(p->name, NULL, NULL, p->fallback != 0, flags);
    if (p->type == G_TYPE_DOUBLE)
        return g_param_spec_double(p->name, NULL, NULL, p->min, p->max, p->fallback, flags);
    return g_param_spec_string(p->name, NULL, NULL, p->fallback_text, flags);
}

static void studio_settings_class_init(StudioSettingsClass *class)
{
    GObjectClass *object_class = G_OBJECT_CLASS(class);
    object_class->get_property = get_property;
    object_class->set_property = set_property;
    object_class->finalize = finalize;
    for (guint i = 0; i < G_N_ELEMENTS(preferences); i++)
        g_object_class_install_property(object_class, i + 1, describe(&preferences[i]));
    failed_signal = g_signal_new("failed", G_TYPE_FROM_CLASS(class), G_SIGNAL_RUN_LAST, 0, NULL,
                                 NULL, NULL, G_TYPE_NONE, 1, G_TYPE_STRING);
}

static void studio_settings_init(G_GNUC_UNUSED StudioSettings *self)
{
}

StudioSettings *studio_settings_new(const char *path)
{
    StudioSettings *self = g_object_new(studio_settings_get_type(), NULL);
    self->path = g_strdup(path);
    self->values = json_object_from_file(path);
    if (!json_object_is_type(self->values, json_type_object)) {
        json_object_put(self->values);
        self->values = json_object_new_object();
    }
    return self;
}
