#include "interact/core/kit.h"

#include "base/json.h"
#include "paper/paper.h"

#include <math.h>

static const struct {
    const char *brush_key, *sizes_key;
    const char *default_brush;
    ScuTool tool;
} modes[SCU_MODE_COUNT] = {
    {"paint-brush", "paint-sizes", SCU_DEFAULT_BRUSH, SCU_TOOL_BRUSH},
    {"smudge-brush", "smudge-sizes", "blend/soft", SCU_TOOL_SMUDGE},
    {"erase-brush", "erase-sizes", "erase/hard", SCU_TOOL_ERASE},
};

struct ScuKit {
    ScuLoop *loop;
    ScuSettings *settings;
    ScuBrushMode mode;
    double dpi;
    ScuBrush *brushes[SCU_MODE_COUNT]; /* read when first needed */
    ScuBrush *stabilized;              /* the last that a stroke took with another stabiliser */
};

ScuBrushMode scu_kit_mode(ScuKit *self)
{
    return self->mode;
}

void scu_kit_set_mode(ScuKit *self, ScuBrushMode mode)
{
    self->mode = mode;
    scu_loop_emit(self->loop, SCU_EVENT_BRUSH);
}

const char *scu_kit_brush_name(ScuKit *self, ScuBrushMode mode)
{
    json_object *name = scu_settings_recall(self->settings, modes[mode].brush_key);
    return name ? json_object_get_string(name) : modes[mode].default_brush;
}

const ScuBrush *scu_kit_brush(ScuKit *self, ScuBrushMode mode)
{
    if (!self->brushes[mode])
        self->brushes[mode] = scu_brush_find(scu_kit_brush_name(self, mode), NULL);
    if (!self->brushes[mode]) {
        scu_settings_keep(self->settings, modes[mode].brush_key, NULL);
        self->brushes[mode] = scu_brush_find(modes[mode].default_brush, NULL);
    }
    return self->brushes[mode];
}

void scu_kit_try_brush(ScuKit *self, const ScuBrush *brush)
{
    ScuBrush *taken = scu_brush_ref(brush);
    g_clear_pointer(&self->brushes[self->mode], scu_brush_unref);
    self->brushes[self->mode] = taken;
    scu_loop_emit(self->loop, SCU_EVENT_BRUSH);
}

bool scu_kit_choose_brush(ScuKit *self, const char *name, GError **error)
{
    g_autoptr(ScuBrush) brush = scu_brush_find(name, error);
    if (!brush)
        return false;
    scu_settings_keep(self->settings, modes[self->mode].brush_key, json_object_new_string(name));
    /* Another mode may have the same brush, from before an edit. */
    for (int mode = 0; mode < SCU_MODE_COUNT; mode++)
        g_clear_pointer(&self->brushes[mode], scu_brush_unref);
    scu_kit_try_brush(self, brush);
    return true;
}

typedef struct {
    double radius; /* 0 for the brush's own */
    double opacity;
} Size;

static Size recall_size(ScuKit *self, ScuBrushMode mode)
{
    json_object *sizes = scu_settings_recall(self->settings, modes[mode].sizes_key);
    double pair[2] = {0, 1};
    scu_json_read_numbers(json_object_object_get(sizes, scu_kit_brush_name(self, mode)), pair, 2);
    return (Size){fmin(fmax(pair[0], 0), SCU_MAX_RADIUS), fmin(fmax(pair[1], 0), 1)};
}

static void keep_size(ScuKit *self, Size size)
{
    scu_settings_keep_member(self->settings, modes[self->mode].sizes_key,
                             scu_kit_brush_name(self, self->mode),
                             scu_json_numbers((double[]){size.radius, size.opacity}, 2));
    scu_loop_emit(self->loop, SCU_EVENT_BRUSH);
}

double scu_kit_radius(ScuKit *self, ScuBrushMode mode)
{
    const ScuBrush *brush = scu_kit_brush(self, mode);
    double radius = recall_size(self, mode).radius;
    return fmax(radius > 0 || !brush ? radius : scu_brush_radius_at(brush, self->dpi),
                SCU_MIN_RADIUS);
}

double scu_kit_dpi(ScuKit *self)
{
    return self->dpi;
}

void scu_kit_set_dpi(ScuKit *self, double dpi)
{
    if (dpi == self->dpi)
        return;
    self->dpi = dpi;
    scu_loop_emit(self->loop, SCU_EVENT_BRUSH);
}

void scu_kit_set_radius(ScuKit *self, double radius)
{
    keep_size(self, (Size){radius > 0 ? CLAMP(radius, SCU_MIN_RADIUS, SCU_MAX_RADIUS) : 0,
                           scu_kit_opacity(self, self->mode)});
}

double scu_kit_opacity(ScuKit *self, ScuBrushMode mode)
{
    return recall_size(self, mode).opacity;
}

void scu_kit_set_opacity(ScuKit *self, double opacity)
{
    keep_size(self, (Size){recall_size(self, self->mode).radius, CLAMP(opacity, 0.01, 1)});
}

static json_object *recall_for_brush(ScuKit *self, const char *key, ScuBrushMode mode)
{
    return json_object_object_get(scu_settings_recall(self->settings, key),
                                  scu_kit_brush_name(self, mode));
}

static void keep_for_brush(ScuKit *self, const char *key, json_object *taken)
{
    scu_settings_keep_member(self->settings, key, scu_kit_brush_name(self, self->mode), taken);
    scu_loop_emit(self->loop, SCU_EVENT_BRUSH);
}

double scu_kit_stabilizer(ScuKit *self)
{
    json_object *kept = recall_for_brush(self, "stabilizers", self->mode);
    if (kept)
        return json_object_get_double(kept);
    g_autoptr(json_object) own = scu_brush_settings(scu_kit_brush(self, self->mode));
    return scu_json_get_number(own, "smoothing");
}

double scu_kit_set_stabilizer(ScuKit *self, double amount)
{
    json_object *kept = recall_for_brush(self, "stabilizers", self->mode);
    double before = kept ? json_object_get_double(kept) : NAN;
    keep_for_brush(self, "stabilizers", isnan(amount) ? NULL : scu_json_number(amount));
    return before;
}

static const ScuBrush *stabilized_brush(ScuKit *self, ScuBrushMode mode)
{
    const ScuBrush *brush = scu_kit_brush(self, mode);
    json_object *kept = recall_for_brush(self, "stabilizers", mode);
    bool dirty = scu_settings_flag(self->settings, "dirty-brush");
    if (!kept && !dirty)
        return brush;
    g_autoptr(json_object) change = json_object_new_object();
    if (kept)
        scu_json_add(change, "{'smoothing': %p}", json_object_get(kept));
    if (dirty)
        scu_json_add(change, "{'dirty': true}");
    g_clear_pointer(&self->stabilized, scu_brush_unref);
    self->stabilized = scu_brush_with_settings(brush, change, NULL);
    return self->stabilized ? self->stabilized : brush;
}

int scu_kit_saved_radii(ScuKit *self, double radii[SCU_SAVED_SIZES])
{
    json_object *saved = recall_for_brush(self, "saved-radii", self->mode);
    int count = scu_json_length(saved);
    return count <= SCU_SAVED_SIZES && scu_json_read_numbers(saved, radii, count) ? count : 0;
}

/* -1 if there are none. */
static int nearest_radius(const double *radii, int count, double radius)
{
    int nearest = count - 1;
    for (int i = 0; i < count; i++) {
        if (fabs(log(radii[i] / radius)) < fabs(log(radii[nearest] / radius)))
            nearest = i;
    }
    return nearest;
}

bool scu_kit_radius_is_saved(ScuKit *self)
{
    double radii[SCU_SAVED_SIZES], radius = scu_kit_radius(self, self->mode);
    int nearest = nearest_radius(radii, scu_kit_saved_radii(self, radii), radius);
    return nearest >= 0 && fabs(radii[nearest] / radius - 1) < 0.005;
}

void scu_kit_save_radius(ScuKit *self, bool saved)
{
    double radii[SCU_SAVED_SIZES], radius = scu_kit_radius(self, self->mode);
    int count = scu_kit_saved_radii(self, radii);
    if (saved == scu_kit_radius_is_saved(self))
        return;
    if (!saved || count == SCU_SAVED_SIZES) {
        int nearest = nearest_radius(radii, count--, radius);
        memmove(radii + nearest, radii + nearest + 1, (count - nearest) * sizeof *radii);
    }
    if (saved) {
        int place = count++;
        for (; place > 0 && radii[place - 1] > radius; place--)
            radii[place] = radii[place - 1];
        radii[place] = radius;
    }
    keep_for_brush(self, "saved-radii", scu_json_numbers(radii, count));
}

static void copy_choice(ScuKit *self, const char *key, const char *from, const char *to)
{
    json_object *all = scu_settings_recall(self->settings, key);
    scu_settings_keep_member(self->settings, key, to,
                             from ? json_object_get(json_object_object_get(all, from)) : NULL);
}

void scu_kit_copy_choices(ScuKit *self, const char *from, const char *to)
{
    for (int mode = 0; mode < SCU_MODE_COUNT; mode++)
        copy_choice(self, modes[mode].sizes_key, from, to);
    copy_choice(self, "stabilizers", from, to);
    copy_choice(self, "saved-radii", from, to);
    scu_loop_emit(self->loop, SCU_EVENT_BRUSH);
}

void scu_kit_follow_rename(ScuKit *self, const char *from, const char *to)
{
    for (int mode = 0; mode < SCU_MODE_COUNT; mode++) {
        if (g_str_equal(scu_kit_brush_name(self, mode), from))
            scu_settings_keep(self->settings, modes[mode].brush_key, json_object_new_string(to));
    }
    scu_kit_copy_choices(self, from, to);
    scu_kit_copy_choices(self, NULL, from);
}

static ScuColor recall_color(ScuKit *self, const char *key, double gray)
{
    ScuColor color = {gray, gray, gray, 1};
    scu_json_read_color(scu_settings_recall(self->settings, key), &color);
    return color;
}

ScuColor scu_kit_color(ScuKit *self)
{
    return recall_color(self, "color", 0);
}

ScuColor scu_kit_second_color(ScuKit *self)
{
    return recall_color(self, "second-color", 1);
}

void scu_kit_set_color(ScuKit *self, ScuColor color)
{
    color.a = 1;
    scu_settings_keep(self->settings, "color", scu_json_color(color));
    scu_loop_emit(self->loop, SCU_EVENT_COLOR);
}

void scu_kit_swap_colors(ScuKit *self)
{
    ScuColor second = scu_kit_second_color(self);
    scu_settings_keep(self->settings, "second-color", scu_json_color(scu_kit_color(self)));
    scu_kit_set_color(self, second);
}

int scu_kit_recent_colors(ScuKit *self, ScuColor colors[SCU_RECENT_COLORS])
{
    json_object *recent = scu_settings_recall(self->settings, "recent-colors");
    int count = 0;
    for (int i = 0; i < MIN(scu_json_length(recent), SCU_RECENT_COLORS); i++)
        count += scu_json_read_color(json_object_array_get_idx(recent, i), &colors[count]);
    return count;
}

static bool look_alike(ScuColor a, ScuColor b)
{
    return fabs(a.r - b.r) + fabs(a.g - b.g) + fabs(a.b - b.b) < 0.5 / 255;
}

void scu_kit_note_color_use(ScuKit *self)
{
    ScuColor color = scu_kit_color(self), before[SCU_RECENT_COLORS];
    int count = scu_kit_recent_colors(self, before);
    if (count > 0 && look_alike(before[0], color))
        return;
    json_object *recent = scu_json_format("[%p]", scu_json_color(color));
    for (int i = 0; i < count && scu_json_length(recent) < SCU_RECENT_COLORS; i++) {
        if (!look_alike(before[i], color))
            json_object_array_add(recent, scu_json_color(before[i]));
    }
    scu_settings_keep(self->settings, "recent-colors", recent);
    scu_loop_emit(self->loop, SCU_EVENT_COLOR);
}

void scu_kit_pressure_curve(ScuKit *self, double curve[5])
{
    memcpy(curve, SCU_STROKE_DEFAULTS.pressure_curve, 5 * sizeof *curve);
    scu_json_read_numbers(scu_settings_recall(self->settings, "pressure-curve"), curve, 5);
}

void scu_kit_set_pressure_curve(ScuKit *self, const double curve[5])
{
    scu_settings_keep(self->settings, "pressure-curve", scu_json_numbers(curve, 5));
}

ScuStrokeOptions scu_kit_stroke_options(ScuKit *self, ScuBrushMode mode)
{
    ScuStrokeOptions options = SCU_STROKE_DEFAULTS;
    options.brush = stabilized_brush(self, mode);
    options.tool = modes[mode].tool;
    options.color = scu_kit_color(self);
    options.radius = scu_kit_radius(self, mode);
    options.opacity = scu_kit_opacity(self, mode);
    options.seed = g_random_int();
    scu_kit_pressure_curve(self, options.pressure_curve);
    return options;
}

ScuKit *scu_kit_new(ScuLoop *loop, ScuSettings *settings)
{
    return g_memdup2(&(ScuKit){loop, settings, .dpi = SCU_REFERENCE_DPI}, sizeof(ScuKit));
}

void scu_kit_free(ScuKit *self)
{
    for (int mode = 0; mode < SCU_MODE_COUNT; mode++)
        g_clear_pointer(&self->brushes[mode], scu_brush_unref);
    g_clear_pointer(&self->stabilized, scu_brush_unref);
    g_free(self);
}
