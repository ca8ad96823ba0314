#include "core/kit.h"

#include "core/json.h"

#include <math.h>

static const struct {
    const char *brush_key, *sizes_key;
    const char *default_brush;
    ScuTool tool;
} modes[STUDIO_MODE_COUNT] = {
    {"paint-brush", "paint-sizes", SCU_DEFAULT_BRUSH, SCU_TOOL_BRUSH},
    {"smudge-brush", "smudge-sizes", "blend/soft", SCU_TOOL_SMUDGE},
    {"erase-brush", "erase-sizes", "erase/hard", SCU_TOOL_ERASE},
};

struct _StudioKit {
    GObject parent;
    StudioSettings *settings;
    StudioMode mode;
    ScuBrush *brushes[STUDIO_MODE_COUNT]; /* read when first needed */
};

G_DEFINE_FINAL_TYPE(StudioKit, studio_kit, G_TYPE_OBJECT)

enum { BRUSH_CHANGED, COLOR_CHANGED, HISTORY_CHANGED, SIGNAL_COUNT };
static guint signals[SIGNAL_COUNT];

StudioMode studio_kit_mode(StudioKit *self)
{
    return self->mode;
}

void studio_kit_set_mode(StudioKit *self, StudioMode mode)
{
    self->mode = mode;
    g_signal_emit(self, signals[BRUSH_CHANGED], 0);
}

const char *studio_kit_brush_name(StudioKit *self, StudioMode mode)
{
    json_object *name = studio_settings_recall(self->settings, modes[mode].brush_key);
    return name ? json_object_get_string(name) : modes[mode].default_brush;
}

const ScuBrush *studio_kit_brush(StudioKit *self, StudioMode mode)
{
    if (!self->brushes[mode])
        self->brushes[mode] = scu_brush_find(studio_kit_brush_name(self, mode), NULL);
    if (!self->brushes[mode]) {
        studio_settings_keep(self->settings, modes[mode].brush_key, NULL);
        self->brushes[mode] = scu_brush_find(modes[mode].default_brush, NULL);
    }
    return self->brushes[mode];
}

void studio_kit_try_brush(StudioKit *self, const ScuBrush *brush)
{
    ScuBrush *taken = scu_brush_ref(brush);
    g_clear_pointer(&self->brushes[self->mode], scu_brush_unref);
    self->brushes[self->mode] = taken;
    g_signal_emit(self, signals[BRUSH_CHANGED], 0);
}

bool studio_kit_choose_brush(StudioKit *self, const char *name, GError **error)
{
    g_autoptr(ScuBrush) brush = scu_brush_find(name, error);
    if (!brush)
        return false;
    studio_settings_keep(self->settings, modes[self->mode].brush_key, json_object_new_string(name));
    /* Another mode may have the same brush, from before an edit. */
    for (int mode = 0; mode < STUDIO_MODE_COUNT; mode++)
        g_clear_pointer(&self->brushes[mode], scu_brush_unref);
    studio_kit_try_brush(self, brush);
    return true;
}

typedef struct {
    double radius; /* 0 for the brush's own */
    double opacity;
} Size;

static Size recall_size(StudioKit *self, StudioMode mode)
{
    json_object *sizes = studio_settings_recall(self->settings, modes[mode].sizes_key);
    double pair[2] = {0, 1};
    studio_json_read_numbers(json_object_object_get(sizes, studio_kit_brush_name(self, mode)), pair,
                             2);
    return (Size){fmin(fmax(pair[0], 0), SCU_MAX_RADIUS), fmin(fmax(pair[1], 0), 1)};
}

static void keep_size(StudioKit *self, Size size)
{
    studio_settings_keep_member(self->settings, modes[self->mode].sizes_key,
                                studio_kit_brush_name(self, self->mode),
                                studio_json_numbers((double[]){size.radius, size.opacity}, 2));
    g_signal_emit(self, signals[BRUSH_CHANGED], 0);
}

double studio_kit_radius(StudioKit *self, StudioMode mode)
{
    const ScuBrush *brush = studio_kit_brush(self, mode);
    double radius = recall_size(self, mode).radius;
    return fmax(radius > 0 || !brush ? radius : scu_brush_radius(brush), SCU_MIN_RADIUS);
}

void studio_kit_set_radius(StudioKit *self, double radius)
{
    keep_size(self, (Size){radius > 0 ? CLAMP(radius, SCU_MIN_RADIUS, SCU_MAX_RADIUS) : 0,
                           studio_kit_opacity(self, self->mode)});
}

double studio_kit_opacity(StudioKit *self, StudioMode mode)
{
    return recall_size(self, mode).opacity;
}

void studio_kit_set_opacity(StudioKit *self, double opacity)
{
    keep_size(self, (Size){recall_size(self, self->mode).radius, CLAMP(opacity, 0.01, 1)});
}

static ScuColor recall_color(StudioKit *self, const char *key, double gray)
{
    ScuColor color = {gray, gray, gray, 1};
    studio_json_read_color(studio_settings_recall(self->settings, key), &color);
    return color;
}

ScuColor studio_kit_color(StudioKit *self)
{
    return recall_color(self, "color", 0);
}

ScuColor studio_kit_second_color(StudioKit *self)
{
    return recall_color(self, "second-color", 1);
}

void studio_kit_set_color(StudioKit *self, ScuColor color)
{
    color.a = 1;
    studio_settings_keep(self->settings, "color", studio_json_color(color));
    g_signal_emit(self, signals[COLOR_CHANGED], 0);
}

void studio_kit_swap_colors(StudioKit *self)
{
    ScuColor second = studio_kit_second_color(self);
    studio_settings_keep(self->settings, "second-color", studio_json_color(studio_kit_color(self)));
    studio_kit_set_color(self, second);
}

int studio_kit_recent_colors(StudioKit *self, ScuColor colors[STUDIO_RECENT_COLORS])
{
    json_object *recent = studio_settings_recall(self->settings, "recent-colors");
    int count = 0;
    for (int i = 0; i < MIN(studio_json_length(recent), STUDIO_RECENT_COLORS); i++)
        count += studio_json_read_color(json_object_array_get_idx(recent, i), &colors[count]);
    return count;
}

static bool look_alike(ScuColor a, ScuColor b)
{
    return fabs(a.r - b.r) + fabs(a.g - b.g) + fabs(a.b - b.b) < 0.5 / 255;
}

void studio_kit_note_color_use(StudioKit *self)
{
    ScuColor color = studio_kit_color(self), before[STUDIO_RECENT_COLORS];
    int count = studio_kit_recent_colors(self, before);
    if (count > 0 && look_alike(before[0], color))
        return;
    json_object *recent = studio_json("[%p]", studio_json_color(color));
    for (int i = 0; i < count && studio_json_length(recent) < STUDIO_RECENT_COLORS; i++) {
        if (!look_alike(before[i], color))
            json_object_array_add(recent, studio_json_color(before[i]));
    }
    studio_settings_keep(self->settings, "recent-colors", recent);
    g_signal_emit(self, signals[HISTORY_CHANGED], 0);
}

void studio_kit_pressure_curve(StudioKit *self, double curve[5])
{
    memcpy(curve, SCU_STROKE_DEFAULTS.pressure_curve, 5 * sizeof *curve);
    studio_json_read_numbers(studio_settings_recall(self->settings, "pressure-curve"), curve, 5);
}

void studio_kit_set_pressure_curve(StudioKit *self, const double curve[5])
{
    studio_settings_keep(self->settings, "pressure-curve", studio_json_numbers(curve, 5));
}

ScuStrokeOptions studio_kit_stroke_options(StudioKit *self, StudioMode mode)
{
    ScuStrokeOptions options = SCU_STROKE_DEFAULTS;
    options.brush = studio_kit_brush(self, mode);
    options.tool = modes[mode].tool;
    options.color = studio_kit_color(self);
    options.radius = studio_kit_radius(self, mode);
    options.opacity = studio_kit_opacity(self, mode);
    options.seed = g_random_int();
    studio_kit_pressure_curve(self, options.pressure_curve);
    return options;
}

static void finalize(GObject *object)
{
    StudioKit *self = STUDIO_KIT(object);
    for (int mode = 0; mode < STUDIO_MODE_COUNT; mode++)
        g_clear_pointer(&self->brushes[mode], scu_brush_unref);
    g_object_unref(self->settings);
    G_OBJECT_CLASS(studio_kit_parent_class)->finalize(object);
}

static void studio_kit_class_init(StudioKitClass *class)
{
    G_OBJECT_CLASS(class)->finalize = finalize;
    static const char *const names[] = {"brush-changed", "color-changed", "history-changed"};
    for (int i = 0; i < SIGNAL_COUNT; i++)
        signals[i] = g_signal_new(names[i], G_TYPE_FROM_CLASS(class), G_SIGNAL_RUN_LAST, 0, NULL,
                                  NULL, NULL, G_TYPE_NONE, 0);
}

static void studio_kit_init(G_GNUC_UNUSED StudioKit *self)
{
}

StudioKit *studio_kit_new(StudioSettings *settings)
{
    StudioKit *self = g_object_new(studio_kit_get_type(), NULL);
    self->settings = g_object_ref(settings);
    return self;
}
