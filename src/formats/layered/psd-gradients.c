#include "formats/layered/psd-gradients.h"

#include "base/mix.h"
#include "base/srgb.h"
#include "document/adjustment-kinds.h"
#include "formats/tones.h"

#include "formats/color-models.h"

#include <scumble/projection.h>

const char *const scu_psd_gradient_types[] = {"Lnr ", "Rdl ", "Rflc", "Angl", "Dmnd", NULL};

/* Mixing */

static double cube(double value)
{
    return value * value * value;
}

static void map_channels(double values[3], double (*function)(double))
{
    for (int i = 0; i < 3; i++)
        values[i] = function(values[i]);
}

static void multiply(double values[3], const double matrix[9])
{
    const double in[] = {values[0], values[1], values[2]};
    for (int i = 0; i < 3; i++)
        values[i] = matrix[3 * i] * in[0] + matrix[3 * i + 1] * in[1] + matrix[3 * i + 2] * in[2];
}

/* "Perceptual" is Oklab. Its last matrix makes no difference to a mixture, so is left out. */
typedef enum { MIX_ENCODED, MIX_LINEAR, MIX_PERCEPTUAL } Mixing;

static void into_mixing(Mixing mixing, double values[3])
{
    static const double to_cones[] = {0.4122214708, 0.5363325363, 0.0514459929,
                                      0.2119034982, 0.6806995451, 0.1073969566,
                                      0.0883024619, 0.2817188376, 0.6299787005};
    if (mixing != MIX_ENCODED)
        map_channels(values, scu_srgb_decode);
    if (mixing == MIX_PERCEPTUAL) {
        multiply(values, to_cones);
        map_channels(values, cbrt);
    }
}

static void out_of_mixing(Mixing mixing, double values[3])
{
    static const double from_cones[] = {4.0767416621,  -3.3077115913, 0.2309699292,
                                        -1.2684380046, 2.6097574011,  -0.3413193965,
                                        -0.0041960863, -0.7034186147, 1.7076147010};
    if (mixing == MIX_PERCEPTUAL) {
        map_channels(values, cube);
        multiply(values, from_cones);
    }
    if (mixing != MIX_ENCODED)
        map_channels(values, scu_srgb_encode);
}

static Mixing mixing_named(const char *name)
{
    if (g_str_equal(name, "Perc") || g_str_equal(name, "perceptual") || g_str_equal(name, "Smoo"))
        return MIX_PERCEPTUAL;
    return g_str_equal(name, "Lnr ") || g_str_equal(name, "linear") ? MIX_LINEAR : MIX_ENCODED;
}

/* Gradients */

typedef struct {
    double position;
    double midpoint; /* of the stretch that ends here */
    double values[3];
} Knot;

/* Of colours, or of opacity in the first value. */
typedef struct {
    int count;
    Knot knots[SCU_MAX_STOPS / 4];
} Track;

typedef struct {
    Track colors, opacities;
    double smoothness;
    Mixing mixing;
    bool reversed;
} Gradient;

static double share_of(double value, double whole)
{
    return fmin(fmax(value / whole, 0), 1);
}

/* Files need not list them in order. */
static bool add_knot(Track *track, double location, double midpoint, ScuColor color, Mixing mixing)
{
    if (track->count == G_N_ELEMENTS(track->knots))
        return false;
    Knot knot = {share_of(location, PSD_GRADIENT_LENGTH),
                 fmin(fmax(midpoint / 100, 0.01), 0.99),
                 {color.r, color.g, color.b}};
    into_mixing(mixing, knot.values);
    int at = track->count++;
    for (; at > 0 && track->knots[at - 1].position > knot.position; at--)
        track->knots[at] = track->knots[at - 1];
    track->knots[at] = knot;
    return true;
}

/* Smoothness goes from straight lines to a Catmull-Rom spline. `side` is a position on the side of
 * any hard edge that is meant. */
static void follow_track(const Track *track, double smoothness, double position, double side,
                         double values[3])
{
    int next = 0;
    while (next < track->count && track->knots[next].position < side)
        next++;
    const Knot *near[4];
    for (int i = 0; i < 4; i++)
        near[i] = &track->knots[CLAMP(next - 2 + i, 0, track->count - 1)];
    double t =
        share_of(position - near[1]->position, fmax(near[2]->position - near[1]->position, 1e-9));
    double midpoint = near[2]->midpoint;
    t = t < midpoint ? 0.5 * t / midpoint : 1 - 0.5 * (1 - t) / (1 - midpoint);
    for (int i = 0; i < 3; i++) {
        double rise = near[2]->values[i] - near[1]->values[i];
        double leaving = (near[2]->values[i] - near[0]->values[i]) / 2 - rise;
        double arriving = (near[3]->values[i] - near[1]->values[i]) / 2 - rise;
        values[i] = near[1]->values[i] + t * rise +
                    smoothness * t * (1 - t) * (leaving * (1 - t) - arriving * t);
    }
}

static ScuStop sample(const Gradient *gradient, double position, double side)
{
    double color[3];
    double opacity[3] = {1};
    follow_track(&gradient->colors, gradient->smoothness, position, side, color);
    if (gradient->opacities.count > 0)
        follow_track(&gradient->opacities, gradient->smoothness, position, side, opacity);
    out_of_mixing(gradient->mixing, color);
    return (ScuStop){position,
                     {share_of(color[0], 1), share_of(color[1], 1), share_of(color[2], 1),
                      share_of(opacity[0], 1)}};
}

static double next_knot(const Gradient *gradient, double position)
{
    double next = 1;
    const Track *tracks[] = {&gradient->colors, &gradient->opacities};
    for (size_t i = 0; i < G_N_ELEMENTS(tracks); i++) {
        for (const Knot *knot = tracks[i]->knots; knot < tracks[i]->knots + tracks[i]->count;
             knot++)
            next = knot->position > position ? fmin(next, knot->position) : next;
    }
    return next;
}

static bool is_straight(const ScuStop *first, const ScuStop *last, double tolerance)
{
    for (const ScuStop *stop = first + 1; stop < last; stop++) {
        double length = fmax(last->position - first->position, 1e-9);
        ScuColor a = scu_psd_mix_stops(first->color, last->color,
                                       (stop->position - first->position) / length);
        ScuColor b = scu_psd_mix_stops(stop->color, stop->color, 0);
        if (fmax(fmax(fabs(a.r - b.r), fabs(a.g - b.g)), fmax(fabs(a.b - b.b), fabs(a.a - b.a))) >
            tolerance)
            return false;
    }
    return true;
}

/* Gives how many samples it keeps, or 0 if they are too many. */
static int simplify(const GArray *samples, double tolerance, ScuStop stops[SCU_MAX_STOPS])
{
    const ScuStop *kept = (const ScuStop *)samples->data;
    const ScuStop *last = kept + samples->len - 1;
    int count = 0;
    for (stops[count++] = *kept; kept < last; stops[count++] = *kept) {
        const ScuStop *from = kept++;
        while (kept < last && is_straight(from, kept + 1, tolerance))
            kept++;
        if (count == SCU_MAX_STOPS)
            return 0;
    }
    return count;
}

static json_object *flatten(const Gradient *gradient)
{
    if (gradient->colors.count == 0)
        return NULL;
    g_autoptr(GArray) samples = g_array_new(false, false, sizeof(ScuStop));
    double end = 0;
    while (end < 1) {
        double start = end;
        end = next_knot(gradient, start);
        int steps = 8 + (int)(120 * (end - start));
        for (int i = 0; i <= steps; i++) {
            double position = i == steps ? end : start + (end - start) * i / steps;
            ScuStop stop = sample(gradient, position, (start + end) / 2);
            stop.position = gradient->reversed ? 1 - position : position;
            g_array_insert_val(samples, gradient->reversed ? 0 : samples->len, stop);
        }
    }
    ScuStop stops[SCU_MAX_STOPS];
    int count = 0;
    for (int coarseness = 0; count == 0; coarseness++)
        count = simplify(samples, ldexp(0.75 / UINT8_MAX, coarseness), stops);
    return scu_stops_to_json(stops, count);
}

static json_object *read_stops(const PsdColors *colors, json_object *holder, bool reversed)
{
    json_object *described = scu_member(holder, "Grad");
    const char *method = scu_member_text(holder, "gradientsInterpolationMethod",
                                         scu_member_text(holder, "gs99", ""));
    Gradient gradient = {.smoothness =
                             share_of(scu_member_number(described, "Intr", PSD_GRADIENT_LENGTH),
                                      PSD_GRADIENT_LENGTH),
                         .mixing = colors->linear && !*method ? MIX_LINEAR : mixing_named(method),
                         .reversed = reversed};
    for (int is_color = 0; is_color < 2; is_color++) {
        json_object *list = scu_member(described, is_color ? "Clrs" : "Trns");
        for (int i = 0; i < scu_json_length(list); i++) {
            json_object *stop = scu_item(list, i);
            ScuColor color = {share_of(scu_member_number(stop, "Opct", 100), 100)};
            if ((is_color && !scu_psd_described_color(colors, scu_member(stop, "Clr "), &color)) ||
                !add_knot(is_color ? &gradient.colors : &gradient.opacities,
                          scu_member_number(stop, "Lctn", 0),
                          scu_member_number(stop, "Mdpn", PSD_MIDWAY), color,
                          is_color ? gradient.mixing : MIX_ENCODED))
                return NULL;
        }
    }
    return flatten(&gradient);
}

json_object *scu_psd_read_stops(const PsdColors *colors, json_object *holder)
{
    return read_stops(colors, holder, false);
}

/* Each octave has twice as many random values along the gradient as the one before. */
static double noise_at(uint64_t seed, double position, double roughness)
{
    enum { OCTAVES = 5 };
    double sum = 0, power = 0;
    for (int octave = 0; octave < OCTAVES; octave++) {
        double place = ldexp(position, octave + 2), weight = pow(roughness * 1.5, octave);
        for (int end = 0; end < 2; end++) {
            uint16_t chance = (uint16_t)scu_mix(scu_mix(seed, octave), (int)place + end);
            sum += weight * (1 - fabs(floor(place) + end - place)) * (chance / 65535.0 - 0.5);
        }
        power += weight * weight;
    }
    return share_of(0.5 + sum / sqrt(power), 1);
}

json_object *scu_psd_imitate_noise(json_object *holder)
{
    enum { STOPS = 65 };
    json_object *noise = scu_member(holder, "Grad");
    if (!scu_member(noise, "RndS"))
        return NULL;
    uint64_t seed = (uint64_t)json_object_get_int64(scu_member(noise, "RndS"));
    double roughness = share_of(scu_member_number(noise, "Smth", 0), PSD_GRADIENT_LENGTH);
    const char *model = scu_member_text(noise, "ClrS", "");
    ScuStop stops[STOPS];
    for (int i = 0; i < STOPS; i++) {
        uint16_t samples[SCU_CHANNELS];
        double position = i / (STOPS - 1.0);
        for (int channel = 0; channel < SCU_CHANNELS; channel++) {
            double low = json_object_get_double(scu_item(scu_member(noise, "Mnm "), channel));
            double high = json_object_get_double(scu_item(scu_member(noise, "Mxm "), channel));
            double share = noise_at(scu_mix(seed, channel), position, roughness);
            samples[channel] = scu_sample16((low + (high - low) * share) / 100);
        }
        if (!scu_member_flag(noise, "ShTr", false))
            samples[SCU_A] = UINT16_MAX;
        ScuColor color = scu_color_from_samples(samples);
        stops[i] = (ScuStop){position, g_str_equal(model, "HSBl")
                                           ? scu_color_from_hsv((ScuHsv){color.r, color.g, color.b})
                                           : color};
        stops[i].color.a = color.a;
    }
    return scu_stops_to_json(stops, STOPS);
}

json_object *scu_psd_read_gradient_map(ScuReader block)
{
    enum { OPACITY_STOP_SIZE = 10 };
    int version = scu_read_u16(&block);
    Gradient gradient = {.reversed = scu_read_u8(&block) != 0};
    scu_read_u8(&block); /* dither */
    const uint8_t *method = version >= 3 ? scu_read_bytes(&block, 4) : NULL;
    g_autofree char *name = g_strndup(method ? (const char *)method : "", 4);
    gradient.mixing = mixing_named(name);
    scu_read_bytes(&block, 2 * (uint64_t)scu_read_u32(&block)); /* its name */
    for (int count = scu_read_u16(&block); count > 0; count--) {
        uint32_t location = scu_read_u32(&block);
        uint32_t midpoint = scu_read_u32(&block);
        ScuColor color;
        if (!scu_read_photoshop_color(&block, &color) ||
            !add_knot(&gradient.colors, location, midpoint, color, gradient.mixing))
            return NULL;
        scu_read_u16(&block); /* whether it came from the foreground or background colour */
    }
    scu_read_bytes(&block, OPACITY_STOP_SIZE * (uint64_t)scu_read_u16(&block));
    scu_read_u16(&block);
    gradient.smoothness = share_of(scu_read_u16(&block), PSD_GRADIENT_LENGTH);
    scu_read_u16(&block);
    bool is_noise = scu_read_u16(&block) != 0;
    return block.failed || is_noise ? NULL : flatten(&gradient);
}

/* Photoshop's gradients run from one pixel to another. */
static json_object *pixel_center_at(double x, double y)
{
    const double rounding = 1e-3;
    return scu_json_numbers((double[]){floor(x + rounding) + 0.5, floor(y + rounding) + 0.5}, 2);
}

json_object *scu_psd_read_gradient_fill(const PsdColors *colors, json_object *holder, ScuRect box)
{
    size_t shape = 0;
    while (scu_psd_gradient_types[shape] &&
           !g_str_equal(scu_psd_gradient_types[shape],
                        scu_member_text(holder, "Type", scu_psd_gradient_types[0])))
        shape++;
    json_object *stops = scu_psd_gradient_types[shape]
                             ? read_stops(colors, holder, scu_member_flag(holder, "Rvrs", false))
                             : NULL;
    if (!stops)
        return NULL;
    double angle = fmod(scu_member_number(holder, "Angl", 90), 360);
    double reach = scu_box_length_along(box.width, box.height, angle) *
                   scu_member_number(holder, "Scl ", 100) / 200;
    ScuMatrix turn = scu_matrix_turn(-angle);
    ScuPoint run = scu_matrix_project(&turn, (ScuPoint){reach, 0});
    json_object *offset = scu_member(holder, "Ofst");
    double x = box.x + box.width * (0.5 + scu_member_number(offset, "Hrzn", 0) / 100);
    double y = box.y + box.height * (0.5 + scu_member_number(offset, "Vrtc", 0) / 100);
    double behind = shape == SCU_GRADIENT_LINEAR;

    json_object *description = json_object_new_object();
    json_object_object_add(description, "kind", json_object_new_string("gradient"));
    json_object_object_add(description, "from",
                           pixel_center_at(x - behind * run.x, y - behind * run.y));
    json_object_object_add(description, "to", pixel_center_at(x + run.x, y + run.y));
    json_object_object_add(description, "stops", stops);
    json_object_object_add(description, "shape",
                           json_object_new_string(scu_gradient_shape_names[shape]));
    return description;
}
