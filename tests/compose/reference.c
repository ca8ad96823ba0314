#include "compose/reference.h"

#include "support/pictures.h"

#define IS(name) g_str_equal(mode, name)

static double dodge(double b, double s)
{
    return b == 0 ? 0 : s >= 1 ? 1 : fmin(1, b / (1 - s));
}

static double burn(double b, double s)
{
    return b >= 1 ? 1 : s == 0 ? 0 : 1 - fmin(1, (1 - b) / s);
}

static double soft_light(double b, double s)
{
    double d = b <= 0.25 ? ((16 * b - 12) * b + 4) * b : sqrt(b);
    return s <= 0.5 ? b - (1 - 2 * s) * b * (1 - b) : b + (2 * s - 1) * (d - b);
}

static double separable(const char *mode, double b, double s)
{
    const struct {
        const char *name;
        double value;
    } results[] = {
        {"normal", s},
        {"darken", fmin(b, s)},
        {"multiply", b * s},
        {"color-burn", burn(b, s)},
        {"linear-burn", b + s - 1},
        {"lighten", fmax(b, s)},
        {"screen", 1 - (1 - b) * (1 - s)},
        {"color-dodge", dodge(b, s)},
        {"add", b + s},
        {"overlay", b <= 0.5 ? 2 * b * s : 1 - 2 * (1 - b) * (1 - s)},
        {"soft-light", soft_light(b, s)},
        {"hard-light", s <= 0.5 ? 2 * b * s : 1 - 2 * (1 - b) * (1 - s)},
        {"vivid-light", s == 0 || s == 1 ? s
                        : s <= 0.5       ? burn(b, 2 * s)
                                         : dodge(b, 2 * s - 1)},
        {"linear-light", b + 2 * s - 1},
        {"pin-light", s <= 0.5 ? fmin(b, 2 * s) : fmax(b, 2 * s - 1)},
        {"hard-mix", b + s == 1 ? b > 0.5 : b + s > 1},
        {"difference", fabs(b - s)},
        {"exclusion", b * (1 - s) + s * (1 - b)},
        {"subtract", b - s},
        {"divide", s == 0 ? b > 0 : b / s},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(results); i++) {
        if (mode[0] == results[i].name[0] && IS(results[i].name))
            return CLAMP(results[i].value, 0, 1);
    }
    g_error("The reference lacks the mode %s", mode);
}

static double lum(Shade shade)
{
    return 0.3 * shade.c[0] + 0.59 * shade.c[1] + 0.11 * shade.c[2];
}

static double lowest(Shade shade)
{
    return fmin(shade.c[0], fmin(shade.c[1], shade.c[2]));
}

static double highest(Shade shade)
{
    return fmax(shade.c[0], fmax(shade.c[1], shade.c[2]));
}

static Shade set_lum(Shade shade, double l)
{
    double d = l - lum(shade);
    for (int i = 0; i < 3; i++)
        shade.c[i] += d;
    double n = lowest(shade);
    double x = highest(shade);
    for (int i = 0; i < 3; i++) {
        if (n < -1e-12)
            shade.c[i] = l + (shade.c[i] - l) * l / (l - n);
        if (x > 1 + 1e-12)
            shade.c[i] = l + (shade.c[i] - l) * (1 - l) / (x - l);
    }
    return shade;
}

static Shade set_sat(Shade shade, Shade model)
{
    double low = lowest(shade);
    double range = highest(shade) - low;
    for (int i = 0; i < 3; i++)
        shade.c[i] = range > 0 ? (shade.c[i] - low) * (highest(model) - lowest(model)) / range : 0;
    return shade;
}

static Shade mixed(const char *mode, Shade b, Shade s)
{
    if (IS("hue"))
        return set_lum(set_sat(s, b), lum(b));
    if (IS("saturation"))
        return set_lum(set_sat(b, s), lum(b));
    if (IS("color"))
        return set_lum(s, lum(b));
    if (IS("luminosity"))
        return set_lum(b, lum(s));
    if (IS("darker-color"))
        return lum(s) < lum(b) ? s : b;
    if (IS("lighter-color"))
        return lum(s) > lum(b) ? s : b;
    for (int i = 0; i < 3; i++)
        s.c[i] = separable(mode, b.c[i], s.c[i]);
    return s;
}

Shade reference_blend(const char *mode, Shade backdrop, Shade source)
{
    Shade blend = mixed(mode, backdrop, source);
    Shade result = {.alpha = source.alpha + backdrop.alpha * (1 - source.alpha)};
    for (int i = 0; i < 3 && result.alpha > 0; i++) {
        double shown = (1 - backdrop.alpha) * source.c[i] + backdrop.alpha * blend.c[i];
        result.c[i] = (source.alpha * shown + (1 - source.alpha) * backdrop.alpha * backdrop.c[i]) /
                      result.alpha;
    }
    return result;
}

Shade reference_shade(ScuPixel pixel)
{
    Shade shade = {.alpha = pixel.channel[3] / 32768.0};
    for (int i = 0; i < 3 && shade.alpha > 0; i++)
        shade.c[i] = (double)pixel.channel[i] / pixel.channel[3];
    return shade;
}

double reference_distance(Shade a, Shade b)
{
    double distance = fabs(a.alpha - b.alpha);
    for (int i = 0; i < 3; i++)
        distance = fmax(distance, fabs(a.c[i] * a.alpha - b.c[i] * b.alpha));
    return distance * 32768;
}

static double shown_by_mask(const ScuLayer *layer, int x, int y)
{
    if (!layer->props.has_mask || !layer->props.mask_enabled)
        return 1;
    Shade mask = reference_shade(picture_pixel(layer->mask, x, y));
    double shown = lum(mask) * mask.alpha + layer->props.mask_unpainted * (1 - mask.alpha);
    return shown * layer->props.mask_density + 1 - layer->props.mask_density;
}

static Shade stack(const ScuLayer *group, Shade backdrop, int x, int y);

static Shade own_shade(const ScuLayer *layer, int x, int y)
{
    Shade shade = layer->children ? stack(layer, (Shade){0}, x, y)
                                  : reference_shade(picture_pixel(layer->pixels, x, y));
    shade.alpha *= shown_by_mask(layer, x, y);
    return shade;
}

static Shade lay(const ScuLayer *layer, Shade backdrop, Shade own)
{
    ScuBlend blend = layer->props.blend;
    own.alpha *= layer->props.opacity;
    return reference_blend(blend == SCU_BLEND_PASS_THROUGH ? "normal" : scu_blend_names[blend],
                           backdrop, own);
}

static Shade pass_through(const ScuLayer *group, Shade backdrop, int x, int y)
{
    Shade with = stack(group, backdrop, x, y);
    double share = group->props.opacity * shown_by_mask(group, x, y);
    Shade result = {.alpha = with.alpha * share + backdrop.alpha * (1 - share)};
    for (int i = 0; i < 3 && result.alpha > 0; i++)
        result.c[i] =
            (with.c[i] * with.alpha * share + backdrop.c[i] * backdrop.alpha * (1 - share)) /
            result.alpha;
    return result;
}

static Shade stack(const ScuLayer *group, Shade backdrop, int x, int y)
{
    for (int i = 0; i < scu_layer_child_count(group);) {
        const ScuLayer *base = scu_layer_child(group, i++);
        /* Clipped layers paint on the base as if it were opaque. */
        Shade own = own_shade(base, x, y);
        Shade painted = {{own.c[0], own.c[1], own.c[2]}, 1};
        bool clips = false;
        for (; i < scu_layer_child_count(group) && scu_layer_child(group, i)->props.clip; i++) {
            const ScuLayer *clipped = scu_layer_child(group, i);
            if (clipped->props.visible)
                painted = lay(clipped, painted, own_shade(clipped, x, y));
            clips |= clipped->props.visible;
        }
        painted.alpha = own.alpha;
        if (base->props.visible && base->props.blend == SCU_BLEND_PASS_THROUGH && !clips)
            backdrop = pass_through(base, backdrop, x, y);
        else if (base->props.visible)
            backdrop = lay(base, backdrop, painted);
    }
    return backdrop;
}

Shade reference_document(const ScuDocument *document, int x, int y)
{
    ScuColor color = document->canvas.background;
    return stack(document->root, (Shade){{color.r, color.g, color.b}, color.a}, x, y);
}
