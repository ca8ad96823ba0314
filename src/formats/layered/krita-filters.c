#include "formats/layered/krita-filters.h"

#include "base/json.h"
#include "document/adjustment-kinds.h"

static const char *text_of(const ScuElement *settings, const char *name)
{
    for (guint i = 0; settings && i < settings->children->len; i++) {
        const ScuElement *setting = settings->children->pdata[i];
        if (scu_element_says(setting, "name", name) && setting->text)
            return setting->text->str;
    }
    return "";
}

static double number_of(const ScuElement *settings, const char *name, double fallback)
{
    const char *text = text_of(settings, name);
    return *text ? g_ascii_strtod(text, NULL) : fallback;
}

/* Numbers with a comma or a semicolon after each, as a new list. */
static json_object *numbers_in(const char *text)
{
    json_object *list = json_object_new_array();
    for (char *end; *text; text = end + (*end != '\0')) {
        double number = g_ascii_strtod(text, &end);
        if (end == text || json_object_array_length(list) > SCU_MAX_STOPS)
            break;
        json_object_array_add(list, scu_json_number(number));
    }
    return list;
}

static json_object *described(const char *kind)
{
    json_object *description = json_object_new_object();
    json_object_object_add(description, "kind", json_object_new_string(kind));
    return description;
}

static json_object *with_number(json_object *description, const char *name, double value)
{
    json_object_object_add(description, name, scu_json_number(value));
    return description;
}

static json_object *invert(G_GNUC_UNUSED const ScuElement *settings)
{
    return described("invert");
}

static json_object *threshold(const ScuElement *settings)
{
    return with_number(described("threshold"), "level",
                       fmin((number_of(settings, "threshold", 128) + 1) / UINT8_MAX, 1));
}

/* By lightness, by two kinds of luminance, or by the mean, the least or the greatest channel. */
static json_object *desaturate(const ScuElement *settings)
{
    static const double greys[][SCU_HUE_RANGES] = {
        {0.5, 0.5, 0.5, 0.5, 0.5, 0.5},
        {0.2126, 0.9278, 0.7152, 0.7874, 0.0722, 0.2848},
        {0.299, 0.886, 0.587, 0.701, 0.114, 0.413},
        {1 / 3.0, 2 / 3.0, 1 / 3.0, 2 / 3.0, 1 / 3.0, 2 / 3.0},
        {0, 0, 0, 0, 0, 0},
        {1, 1, 1, 1, 1, 1},
    };
    double type = number_of(settings, "type", 0);
    if (!(type >= 0 && type < (int)G_N_ELEMENTS(greys)))
        return NULL;
    json_object *description = described("black_white");
    for (int range = 0; range < SCU_HUE_RANGES; range++)
        with_number(description, scu_color_range_names[range], greys[(int)type][range]);
    return description;
}

/* After ours come alpha, hue, saturation and lightness, which must be left as they are. */
static json_object *curves(const ScuElement *settings)
{
    enum { ALL_CURVES = 8 };
    if (number_of(settings, "nTransfers", 0) != ALL_CURVES)
        return NULL;
    g_autoptr(json_object) description = described("curves");
    json_object_object_add(description, "spline", json_object_new_string("natural"));
    for (int channel = 0; channel < ALL_CURVES; channel++) {
        g_autofree char *name = g_strdup_printf("curve%d", channel);
        if (g_str_equal(text_of(settings, name), "0,0;1,1;"))
            continue;
        if (channel > 3)
            return NULL;
        g_auto(GStrv) pairs = g_strsplit(text_of(settings, name), ";", SCU_MAX_CURVE_POINTS + 2);
        json_object *points = json_object_new_array();
        for (char **pair = pairs; *pair && **pair; pair++)
            json_object_array_add(points, numbers_in(*pair));
        json_object_object_add(description, scu_tone_channel_names[channel], points);
    }
    return g_steal_pointer(&description);
}

/* Krita's usual levels are of Lab's lightness, and those of all channels are the nearest. */
static json_object *levels(const ScuElement *settings)
{
    json_object *description = described("levels");
    if (g_str_equal(text_of(settings, "mode"), "channels")) {
        for (int channel = 0; scu_tone_channel_names[channel]; channel++) {
            g_autofree char *name = g_strdup_printf("channel_%d", channel);
            json_object_object_add(description, scu_tone_channel_names[channel],
                                   numbers_in(text_of(settings, name)));
        }
        return description;
    }
    const double older[] = {number_of(settings, "blackvalue", 0) / UINT8_MAX,
                            number_of(settings, "whitevalue", UINT8_MAX) / UINT8_MAX,
                            number_of(settings, "gammavalue", 1),
                            number_of(settings, "outblackvalue", 0) / UINT8_MAX,
                            number_of(settings, "outwhitevalue", UINT8_MAX) / UINT8_MAX};
    const char *newer = text_of(settings, "lightness");
    json_object_object_add(description, "all",
                           *newer ? numbers_in(newer)
                                  : scu_json_numbers(older, G_N_ELEMENTS(older)));
    return description;
}

static json_object *hue_saturation(const ScuElement *settings)
{
    enum { HSL = 1 };
    bool colorizes = g_str_equal(text_of(settings, "colorize"), "true");
    if (!colorizes && number_of(settings, "type", HSL) != HSL)
        return NULL;
    json_object *description = described("hue_saturation");
    json_object_object_add(description, "colorize", json_object_new_boolean(colorizes));
    with_number(description, "hue", number_of(settings, "h", 0));
    with_number(description, "saturation", number_of(settings, "s", 0) / 100);
    return with_number(description, "lightness", number_of(settings, "v", 0) / 100);
}

/* The colour is a document of its own. */
static json_object *solid(const ScuElement *settings)
{
    const char *text = text_of(settings, "color");
    g_autoptr(ScuElement) color =
        scu_xml_parse((ScuReader){(const uint8_t *)text, strlen(text)}, "colour", NULL);
    const ScuElement *rgb = scu_element_child(color, "RGB") ?: scu_element_child(color, "sRGB");
    if (!rgb)
        return NULL;
    json_object *description = described("solid");
    json_object_object_add(description, "color",
                           scu_json_numbers((double[]){scu_element_number(rgb, "r", 0),
                                                       scu_element_number(rgb, "g", 0),
                                                       scu_element_number(rgb, "b", 0)},
                                            3));
    return description;
}

json_object *scu_krita_describe_filter(const ScuElement *layer, const ScuElement *settings)
{
    static const struct {
        const char *attribute, *name;
        json_object *(*describe)(const ScuElement *settings);
    } filters[] = {
        {"filtername", "invert", invert},         {"filtername", "threshold", threshold},
        {"filtername", "desaturate", desaturate}, {"filtername", "perchannel", curves},
        {"filtername", "levels", levels},         {"filtername", "hsvadjustment", hue_saturation},
        {"generatorname", "color", solid},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(filters); i++) {
        if (scu_element_says(layer, filters[i].attribute, filters[i].name))
            return filters[i].describe(settings);
    }
    return NULL;
}
