/* MyPaint's brushes. libmypaint's own loader aborts on a malformed file, so it is never used.
 *
 * Version 3 is JSON. Versions 1 and 2 are lines of text, which are first turned into that JSON:
 *
 *     opaque 1.0 | pressure (0.0 0.0), (1.0 0.5)     version 2
 *     opaque 1.0 | pressure 1.0 0.5 0.0 0.0          version 1: from (0, 0), until an x of 0 */
#include "brush/library/file.h"
#include "formats/format.h"
#include "io/values.h"

#include <math.h>

static const struct {
    const char *old_name, *name;
    double scale;
} renamed[] = {
    {"color_hue", "change_color_h", 64.0 / 360}, {"color_saturation", "change_color_hsv_s", 0.5},
    {"color_value", "change_color_v", 0.5},      {"speed_slowness", "speed1_slowness", 1},
    {"change_color_s", "change_color_hsv_s", 1}, {"stroke_treshold", "stroke_threshold", 1},
};

/* Lines of the text versions that say nothing about how the brush paints. */
static const char *const remarks[] = {"parent_brush_name", "group", "comment",       "notes",
                                      "description",       "color", "painting_time", NULL};

static const char *skip_preamble(const char *text)
{
    text += g_str_has_prefix(text, "\xef\xbb\xbf") ? 3 : 0;
    return text + strspn(text, " \t\r\n");
}

bool scu_myb_recognize(GBytes *bytes)
{
    size_t size = g_bytes_get_size(bytes);
    g_autofree char *head = g_strndup(size ? g_bytes_get_data(bytes, NULL) : "", MIN(size, 256));
    const char *start = skip_preamble(head);
    g_autofree char *word = g_strndup(start, strcspn(start, " "));
    return *start == '{' || *start == '#' || g_str_equal(word, "version") ||
           g_strv_contains(remarks, word) || scu_setting_named(word) < MYPAINT_BRUSH_SETTINGS_COUNT;
}

static bool read_number(const char **text, double *number)
{
    char *end;
    *number = g_ascii_strtod(*text, &end);
    bool found = end != *text && isfinite(*number);
    *text = end + strspn(end, " \t(),");
    return found;
}

static bool parse_curve(const char *text, double version, double scale, json_object *inputs)
{
    g_autofree char *input = g_strndup(text, strcspn(text, " "));
    json_object *points = json_object_new_array();
    json_object_object_add(inputs, g_str_equal(input, "speed") ? "speed1" : input, points);
    if (version < 2)
        json_object_array_add(points, scu_json_numbers((double[]){0, 0}, 2));
    text += strlen(input);
    for (text += strspn(text, " ("); *text;) {
        double point[2];
        if (!read_number(&text, &point[0]) || !read_number(&text, &point[1]))
            return false;
        if (version < 2 && point[0] == 0)
            break;
        point[1] *= scale;
        json_object_array_add(points, scu_json_numbers(point, 2));
    }
    return true;
}

static bool parse_setting(const char *name, const char *text, double version, json_object *settings)
{
    double scale = 1;
    for (size_t i = 0; i < G_N_ELEMENTS(renamed); i++) {
        if (g_str_equal(name, renamed[i].old_name)) {
            name = renamed[i].name;
            scale = renamed[i].scale;
        }
    }
    double base;
    if (!read_number(&text, &base) || (*text && *text != '|'))
        return false;
    json_object *setting = json_object_new_object();
    json_object *inputs = json_object_new_object();
    json_object_object_add(setting, "base_value", scu_json_number(base * scale));
    json_object_object_add(setting, "inputs", inputs);
    json_object_object_add(settings, name, setting);

    g_auto(GStrv) curves = g_strsplit(*text ? text + 1 : "", "|", -1);
    for (char **curve = curves; *curve; curve++) {
        if (!parse_curve(g_strstrip(*curve), version, scale, inputs))
            return false;
    }
    return true;
}

static json_object *parse_text(const char *text, GError **error)
{
    g_autoptr(json_object) root = json_tokener_parse("{'settings': {}}");
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    g_auto(GStrv) lines = g_strsplit(valid, "\n", -1);
    double version = 1;
    for (int i = 0; lines[i]; i++) {
        const char *line = g_strstrip(lines[i]);
        g_autofree char *name = g_strndup(line, strcspn(line, " "));
        const char *rest = line + strlen(name);
        if (!*line || *line == '#' || g_strv_contains(remarks, name))
            continue;
        if (g_str_equal(name, "version")
                ? !read_number(&rest, &version)
                : !parse_setting(name, rest, version, scu_member(root, "settings"))) {
            scu_set_error(error, SCU_ERROR_DAMAGED, "Line %d is not a MyPaint setting", i + 1);
            return NULL;
        }
    }
    return g_steal_pointer(&root);
}

static bool read_setting(ScuFileBrush to, const char *name, json_object *setting, GError **error)
{
    json_object *base = scu_member(setting, "base_value");
    json_object *inputs = scu_member(setting, "inputs");
    if (!scu_json_is_number(base) || (inputs && !json_object_is_type(inputs, json_type_object)))
        return scu_fail(
            error, SCU_ERROR_DAMAGED,
            "The setting \"%s\" needs a number as \"base_value\" and an object as \"inputs\"",
            name);

    MyPaintBrushSetting id = scu_setting_named(name);
    if (id == MYPAINT_BRUSH_SETTINGS_COUNT) {
        if (json_object_get_double(base) != 0 || (inputs && json_object_object_length(inputs) > 0))
            scu_note(to.lost, "The setting \"%s\" is unknown to libmypaint 1.6.", name);
        return true;
    }
    to.brush->base[id] = (float)CLAMP(json_object_get_double(base), -1e6, 1e6);
    scu_brush_set_curve(to.brush, id, MYPAINT_BRUSH_INPUT_PRESSURE, NULL, 0, NULL);
    if (!inputs)
        return true;
    json_object_object_foreach(inputs, input, points) {
        if (scu_input_named(input) == MYPAINT_BRUSH_INPUTS_COUNT)
            scu_note(to.lost, "The input \"%s\" is unknown to libmypaint 1.6.", input);
        else if (!scu_brush_read_curve(to.brush, id, scu_input_named(input), points, error))
            return false;
    }
    return true;
}

/* What MyPaint assumes of a setting that a file leaves out. */
static void start_as_mypaint_does(ScuBrush *brush)
{
    g_autoptr(ScuBrush) stock = scu_brush_new(NULL);
    memcpy(brush->base, stock->base, sizeof brush->base);
    scu_brush_set_curve(brush, MYPAINT_BRUSH_SETTING_OPAQUE_MULTIPLY, MYPAINT_BRUSH_INPUT_PRESSURE,
                        (ScuCurvePoint[]){{0, 0}, {1, 1}}, 2, NULL);
}

bool scu_myb_read(ScuBrushFile *file, GBytes *bytes, GError **error)
{
    ScuFileBrush to;
    if (!scu_brush_file_add(file, NULL, &to, error))
        return false;
    if (!to.brush)
        return true;
    if (g_bytes_get_size(bytes) > 1 << 20)
        return scu_fail(error, SCU_ERROR_LIMIT, "A MyPaint brush may be 1 MiB at most");
    g_autofree char *text = g_strndup(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes));
    const char *start = skip_preamble(text);
    g_autoptr(json_object) root =
        *start == '{' ? scu_json_parse(text, -1, error) : parse_text(start, error);
    if (!root)
        return false;
    if (scu_member_number(root, "version", 3) > 3)
        return scu_fail(error, SCU_ERROR_UNSUPPORTED,
                        "It is from a later MyPaint than version 2.0");
    json_object *settings = scu_member(root, "settings");
    if (!json_object_is_type(settings, json_type_object) || !json_object_object_length(settings))
        return scu_fail(error, SCU_ERROR_DAMAGED, "It has no brush settings");

    start_as_mypaint_does(to.brush);
    to.brush->description = g_utf8_make_valid(scu_member_text(root, "description", ""), -1);
    json_object_object_foreach(settings, name, setting) {
        if (!read_setting(to, name, setting, error))
            return false;
    }
    return true;
}
