/* Inside this file, places are u across and v down, from -1 to 1. */
#include "interact/color/pickers.h"

#include "interact/core/panel.h"

#include <scumble/formats.h>

/* The ring's hole, as a share of its width. */
static const double HOLE = 0.76;

struct ScuPicker {
    const char *name, *title;
    /* Sets the parts that a place stands for. */
    void (*read)(double u, double v, ScuHsv *hsv);
    ScuPoint (*place)(ScuHsv hsv);
    double diameter; /* as a share of its page's room; 0 unless it is round */
    bool shows_pure_hues;
};

/* --- Geometry --- */

static double share(double coordinate)
{
    return CLAMP((coordinate + 1) / 2, 0, 1);
}

static double hue_at(double u, double v)
{
    return fmod(1 + atan2(-v, u) / (2 * G_PI), 1);
}

static ScuPoint at_hue(double hue, double radius)
{
    return (ScuPoint){radius * cos(2 * G_PI * hue), -radius * sin(2 * G_PI * hue)};
}

static void read_ring(double u, double v, ScuHsv *hsv)
{
    hsv->hue = hue_at(u, v);
}

static ScuPoint place_in_ring(ScuHsv hsv)
{
    return at_hue(hsv.hue, (1 + HOLE) / 2);
}

static void read_square(double u, double v, ScuHsv *hsv)
{
    hsv->saturation = share(u);
    hsv->value = share(-v);
}

static ScuPoint place_in_square(ScuHsv hsv)
{
    return (ScuPoint){2 * hsv.saturation - 1, 1 - 2 * hsv.value};
}

/* The disc is the square with its grid bent into ellipses, which leaves no crease. */
static ScuPoint place_in_disc(ScuHsv hsv)
{
    ScuPoint p = place_in_square(hsv);
    return (ScuPoint){p.x * sqrt(1 - p.y * p.y / 2), p.y * sqrt(1 - p.x * p.x / 2)};
}

static double unbend(double along, double across)
{
    double base = 2 + along * along - across * across, skew = 2 * G_SQRT2 * along;
    return (sqrt(fmax(base + skew, 0)) - sqrt(fmax(base - skew, 0))) / 2;
}

static void read_disc(double u, double v, ScuHsv *hsv)
{
    /* A little more than all, so that pure white and the full hue are easy to hit. */
    const double reach = 1.03;
    double shrink = 1 / fmax(hypot(u, v), 1);
    read_square(reach * unbend(u * shrink, v * shrink), reach * unbend(v * shrink, u * shrink),
                hsv);
}

static void read_wheel(double u, double v, ScuHsv *hsv)
{
    hsv->hue = hue_at(u, v);
    hsv->saturation = fmin(hypot(u, v), 1);
}

static ScuPoint place_in_wheel(ScuHsv hsv)
{
    return at_hue(hsv.hue, hsv.saturation);
}

static void read_hue(double u, G_GNUC_UNUSED double v, ScuHsv *hsv)
{
    hsv->hue = share(u);
}

static ScuPoint place_by_hue(ScuHsv hsv)
{
    return (ScuPoint){2 * hsv.hue - 1, 0};
}

static void read_brightness(double u, G_GNUC_UNUSED double v, ScuHsv *hsv)
{
    hsv->value = share(u);
}

static ScuPoint place_by_brightness(ScuHsv hsv)
{
    return (ScuPoint){2 * hsv.value - 1, 0};
}

static const ScuPicker pickers[] = {
    {"ring", N_("Hue"), read_ring, place_in_ring, 1, true},
    {"disc", N_("Saturation and Brightness"), read_disc, place_in_disc, 0.69},
    {"square", N_("Saturation and Brightness"), read_square, place_in_square},
    {"wheel", N_("Hue and Saturation"), read_wheel, place_in_wheel, 1},
    {"hue", N_("Hue"), read_hue, place_by_hue, 0, true},
    {"brightness", N_("Brightness"), read_brightness, place_by_brightness},
};

const ScuPicker *scu_picker_find(const char *name)
{
    for (size_t i = 0; i < G_N_ELEMENTS(pickers); i++) {
        if (g_strcmp0(pickers[i].name, name) == 0)
            return &pickers[i];
    }
    return NULL;
}

ScuHsv scu_picker_pick(const ScuPicker *picker, ScuHsv from, ScuPoint place)
{
    picker->read(2 * place.x - 1, 2 * place.y - 1, &from);
    /* On black, the wheel would seem to do nothing. */
    if (picker->read == read_wheel && from.value == 0)
        from.value = 0.8;
    return from;
}

ScuHsv scu_picker_nudge(const ScuPicker *picker, ScuHsv from, int across, int down)
{
    const double step = 0.04, turn = 1 / 120.0;
    if (picker->read == read_ring) {
        from.hue += (across - down) * turn;
        from.hue -= floor(from.hue);
        return from;
    }
    /* In the disc, the arrows follow the bent grid. */
    picker = picker->read == read_disc ? scu_picker_find("square") : picker;
    ScuPoint place = picker->place(from);
    picker->read(place.x + across * step, place.y + down * step, &from);
    return from;
}

/* --- Descriptions --- */

/* The parts of the colour that the picker does not set, which are all that its look depends on. */
static ScuHsv base_of(const ScuPicker *picker, ScuHsv hsv)
{
    const double dimmest_wheel = 0.35;
    if (picker->shows_pure_hues)
        return (ScuHsv){0, 1, 1};
    picker->read(0, 0, &hsv);
    hsv.value = picker->read == read_wheel ? fmax(hsv.value, dimmest_wheel) : hsv.value;
    return hsv;
}

static json_object *describe_marker(const ScuPicker *picker, ScuEditor *editor, ScuHsv hsv)
{
    ScuPoint place = picker->place(hsv);
    ScuColor color = scu_color_from_hsv(picker->shows_pure_hues ? (ScuHsv){hsv.hue, 1, 1} : hsv);
    return scu_json_format("{'x': %f, 'y': %f, 'color': %p}", share(place.x), share(place.y),
                           scu_json_color(scu_editor_color_on_screen(editor, color)));
}

static guint hash_of(GBytes *profile)
{
    return profile ? g_bytes_hash(profile) : 0;
}

json_object *scu_picker_describe(const ScuPicker *picker, ScuEditor *editor, ScuHsv hsv,
                                 const double *turns, int count)
{
    json_object *markers = json_object_new_array();
    for (int i = 0; i <= count; i++) {
        ScuHsv marked = {hsv.hue + (i < count ? turns[i] : 0), hsv.saturation, hsv.value};
        json_object_array_add(markers, describe_marker(picker, editor, marked));
    }
    ScuHsv base = base_of(picker, hsv);
    return scu_json_format("{'title': %s, 'diameter': %f, 'markers': %p, 'picture': {'picker': %s, "
                           "'base': [%f, %f, %f], 'profiles': [%u, %u]}}",
                           _(picker->title), picker->diameter, markers, picker->name, base.hue,
                           base.saturation, base.value, hash_of(scu_editor_profile(editor)),
                           hash_of(scu_editor_screen_profile(editor)));
}

/* --- Pictures --- */

typedef struct {
    const ScuPicker *picker;
    ScuHsv base;
    GBytes *profile, *screen_profile;
} Picture;

/* How far inside the shape a place is. */
static double depth_at(const ScuPicker *picker, double u, double v)
{
    if (picker->diameter == 0)
        return 1;
    double radius = sqrt(u * u + v * v);
    return picker->read == read_ring ? fmin(1 - radius, radius - HOLE) : 1 - radius;
}

static GBytes *draw(void *data, int *width, int *height, G_GNUC_UNUSED ScuProgress *progress,
                    G_GNUC_UNUSED GError **error)
{
    Picture *self = data;
    if (self->picker->diameter > 0)
        *width = *height = MIN(*width, *height);
    size_t area = (size_t)*width * *height;
    uint8_t *pixels = g_malloc0_n(area, 4), *pixel = pixels;
    for (int y = 0; y < *height; y++) {
        for (int x = 0; x < *width; x++, pixel += 4) {
            double u = (2.0 * x + 1) / *width - 1, v = (2.0 * y + 1) / *height - 1;
            double coverage = fmin(depth_at(self->picker, u, v) * *width / 2 + 0.5, 1);
            if (coverage <= 0)
                continue;
            self->picker->read(u, v, &self->base);
            float channels[4] = {[3] = (float)coverage};
            scu_hsv_to_rgb(self->base, channels);
            for (int c = 0; c < 4; c++)
                pixel[c] = (uint8_t)lrintf(255 * channels[c]);
        }
    }
    scu_rgba_convert(pixels, area, self->profile, self->screen_profile);
    return g_bytes_new_take(pixels, area * 4);
}

static void free_picture(void *data)
{
    g_bytes_unref(((Picture *)data)->profile);
    g_bytes_unref(((Picture *)data)->screen_profile);
    g_free(data);
}

static GBytes *keep(GBytes *profile)
{
    return profile ? g_bytes_ref(profile) : NULL;
}

ScuThumbnail scu_picker_thumbnail(void *panel, json_object *picture)
{
    ScuEditor *editor = scu_panel_editor(panel);
    const ScuPicker *picker = scu_picker_find(scu_json_get_text(picture, "picker"));
    double base[3];
    if (!picker || !scu_json_read_numbers(json_object_object_get(picture, "base"), base, 3))
        return (ScuThumbnail){0};
    Picture self = {picker,
                    {base[0], base[1], base[2]},
                    keep(scu_editor_profile(editor)),
                    keep(scu_editor_screen_profile(editor))};
    return (ScuThumbnail){draw, g_memdup2(&self, sizeof self), free_picture};
}
