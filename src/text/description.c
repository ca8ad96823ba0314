#include "text/description.h"

#include "base/error.h"
#include "text/fields.h"
#include "text/rewording.h"

#include <math.h>
#include <scumble/json.h>

enum { MAX_FONT_NAME = 200 };

const char *const scu_align_names[] = {"left", "center", "right", "justify", "start", NULL};
const char *const scu_valign_names[] = {"top", "middle", "bottom", NULL};
const char *const scu_direction_names[] = {"auto", "ltr", "rtl", "vertical", NULL};
const char *const scu_anchor_names[] = {"corner", "baseline", NULL};

const ScuField scu_text_style_fields[] = {SCU_TEXT_STYLE_FIELDS(SCU_WITH_DEFAULT), {0}};
static const ScuField content_fields[] = {SCU_TEXT_CONTENT_FIELDS(true), {0}};
static const ScuField frame_fields[] = {SCU_TEXT_FRAME_FIELDS(SCU_WITH_DEFAULT, true), {0}};
static const ScuField range_fields[] = {
    {"start", SCU_FIELD_INT, .required = true, .max = SCU_MAX_CHARACTERS,
     .offset = offsetof(ScuTextRange, start)},
    {"end", SCU_FIELD_INT, .required = true, .max = SCU_MAX_CHARACTERS,
     .offset = offsetof(ScuTextRange, end)},
    {0},
};

/* The fields of a style that grow with the type. */
static const char *const type_lengths[] = {"size", "letter_spacing", "rise", "leading",
                                           "paragraph_spacing"};

/* Characters and styles */

char *scu_text_words(const ScuText *text, ScuTextRange range)
{
    GString *words = g_string_new(NULL);
    for (int i = range.start; i < range.end; i++)
        g_string_append_unichar(words, scu_text_at(text, i)->code);
    return g_string_free(words, false);
}

char *scu_text_title(const ScuText *text)
{
    enum { LONGEST = 30 };
    int end = 0;
    while (end < MIN(scu_text_length(text), LONGEST) &&
           !scu_is_line_break(scu_text_at(text, end)->code))
        end++;
    g_autofree char *words = g_strchomp(scu_text_words(text, (ScuTextRange){0, end}));
    return g_strdup(*words ? words : "Text");
}

int scu_text_add_style(ScuText *text, ScuTextStyle style)
{
    for (guint i = 0; i < text->styles->len; i++) {
        if (scu_fields_equal(scu_text_style_fields, &style, scu_text_style(text, (int)i)))
            return (int)i;
    }
    style.font = g_string_chunk_insert_const(text->fonts, style.font);
    g_array_append_val(text->styles, style);
    return (int)text->styles->len - 1;
}

int scu_text_style_for(const ScuText *text, ScuTextRange range)
{
    int length = scu_text_length(text), at = range.start;
    bool starts_paragraph = at == 0 || scu_is_line_break(scu_text_at(text, at - 1)->code);
    if (length == 0)
        return 0;
    return scu_text_at(text, at < length && (at < range.end || starts_paragraph) ? at : at - 1)
        ->style;
}

bool scu_text_replace(ScuText *text, ScuTextRange range, const char *words, int style,
                      GError **error)
{
    glong count = 0;
    g_autofree gunichar *codes = g_utf8_to_ucs4_fast(words, -1, &count);
    if (scu_text_length(text) - (range.end - range.start) + count > SCU_MAX_CHARACTERS)
        return scu_fail(error, SCU_ERROR_LIMIT, "Text may have at most %d characters",
                        SCU_MAX_CHARACTERS);
    g_autofree ScuCharacter *added = g_new(ScuCharacter, count);
    for (glong i = 0; i < count; i++)
        added[i] = (ScuCharacter){codes[i], style};
    g_array_remove_range(text->characters, range.start, range.end - range.start);
    g_array_insert_vals(text->characters, range.start, added, count);
    return true;
}

/* Changes */

static bool restyle(ScuText *text, json_object *changes, const ScuTextRange *range, GError **error)
{
    const char *font = scu_json_get_text(changes, "font");
    if (font && strlen(font) > MAX_FONT_NAME)
        return scu_fail(error, SCU_ERROR_LIMIT, "A font's name may have at most %d bytes",
                        MAX_FONT_NAME);
    if (!range) {
        for (guint i = 0; i < text->styles->len; i++) {
            ScuTextStyle *style = scu_text_style(text, (int)i);
            scu_fields_read(scu_text_style_fields, changes, style);
            style->font = g_string_chunk_insert_const(text->fonts, style->font);
        }
        return true;
    }
    if (range->start > range->end || range->end > scu_text_length(text))
        return scu_fail(error, SCU_ERROR_INVALID,
                        "Characters %d to %d are not within the text, which has %d", range->start,
                        range->end, scu_text_length(text));
    for (int i = range->start, old = -1, new = 0; i < range->end; i++) {
        ScuCharacter *character = scu_text_at(text, i);
        if (character->style != old) {
            ScuTextStyle style = *scu_text_style(text, old = character->style);
            scu_fields_read(scu_text_style_fields, changes, &style);
            new = scu_text_add_style(text, style);
        }
        character->style = new;
    }
    return true;
}

static void drop_runs(ScuText *text)
{
    g_array_set_size(text->styles, 1);
    for (int i = 0; i < scu_text_length(text); i++)
        scu_text_at(text, i)->style = 0;
}

static bool set_runs(ScuText *text, json_object *runs, GError **error)
{
    if (scu_json_length(runs) > SCU_MAX_TEXT_RUNS)
        return scu_fail(error, SCU_ERROR_LIMIT, "Text may have at most %d runs", SCU_MAX_TEXT_RUNS);
    drop_runs(text);
    for (int i = 0, last_end = 0; i < scu_json_length(runs); i++) {
        json_object *run = json_object_array_get_idx(runs, i);
        ScuTextRange range = {0};
        bool is_valid = scu_fields_check(
            (const ScuField *[]){range_fields, scu_text_style_fields, NULL}, run, "field", error);
        if (is_valid)
            scu_fields_read(range_fields, run, &range);
        if (is_valid && range.start < last_end)
            is_valid =
                scu_fail(error, SCU_ERROR_INVALID, "It starts before the last one has ended");
        if (!is_valid || !restyle(text, run, &range, error)) {
            g_prefix_error(error, "Run %d: ", i + 1);
            return false;
        }
        last_end = range.end;
    }
    return true;
}

bool scu_text_change(ScuText *text, json_object *changes, const ScuTextRange *range, GError **error)
{
    const char *words = scu_json_get_text(changes, "text");
    json_object *runs = json_object_object_get(changes, "runs");
    scu_fields_read(frame_fields, changes, text);
    ScuMatrix matrix = scu_text_matrix(text);
    if (!scu_matrix_invert(matrix, &matrix))
        return scu_fail(error, SCU_ERROR_INVALID, "\"matrix\" would flatten the text to a line");
    if (runs)
        drop_runs(text);
    return (!words || scu_text_reword(text, words, error)) &&
           restyle(text, changes, range, error) && (!runs || set_runs(text, runs, error));
}

void scu_text_scale_type(json_object *changes, double factor)
{
    for (size_t i = 0; i < G_N_ELEMENTS(type_lengths); i++) {
        json_object *length = json_object_object_get(changes, type_lengths[i]);
        if (scu_json_is_number(length))
            json_object_object_add(changes, type_lengths[i],
                                   scu_json_number(factor * json_object_get_double(length)));
    }
    json_object *runs = json_object_object_get(changes, "runs");
    for (int i = 0; i < scu_json_length(runs); i++)
        scu_text_scale_type(json_object_array_get_idx(runs, i), factor);
}

/* Geometry */

ScuMatrix scu_text_matrix(const ScuText *text)
{
    const double *m = text->matrix;
    return (ScuMatrix){{m[0], m[1], text->x, m[2], m[3], text->y, 0, 0, 1}};
}

static double *length_in(ScuTextStyle *style, const ScuField *field)
{
    return (double *)((char *)style + field->offset);
}

/* The nearest scale that leaves every length within its field's range. */
static double limit_scale(const ScuText *text, double scale)
{
    scale = fmin(scale, SCU_MAX_SIDE / fmax(text->width, text->height));
    for (size_t i = 0; i < G_N_ELEMENTS(type_lengths); i++) {
        const ScuField *field = scu_field_find(scu_text_style_fields, type_lengths[i]);
        for (guint index = 0; index < text->styles->len; index++) {
            double length = fabs(*length_in(scu_text_style(text, (int)index), field));
            if (length > 0)
                scale = fmax(fmin(scale, field->max / length), field->min / length);
        }
    }
    return scale;
}

void scu_text_transform(ScuText *text, const ScuMatrix *matrix)
{
    ScuMatrix joined = scu_matrix_then(scu_text_matrix(text), *matrix);
    const double linear[] = {joined.m[0], joined.m[1], joined.m[3], joined.m[4]}, w = joined.m[8];
    /* A letter's size is its height, square to its baseline. */
    double scale =
        fabs(linear[0] * linear[3] - linear[1] * linear[2]) / hypot(linear[0], linear[2]) / fabs(w);
    scale = fabs(scale - 1) < 1e-12 ? 1 : limit_scale(text, scale);
    text->x = joined.m[2] / w;
    text->y = joined.m[5] / w;
    text->width *= scale;
    text->height *= scale;
    for (size_t i = 0; i < G_N_ELEMENTS(linear); i++)
        text->matrix[i] = linear[i] / w / scale + 0.0; /* no minus zero */
    for (size_t i = 0; i < G_N_ELEMENTS(type_lengths); i++) {
        const ScuField *field = scu_field_find(scu_text_style_fields, type_lengths[i]);
        for (guint index = 0; index < text->styles->len; index++) {
            double *length = length_in(scu_text_style(text, (int)index), field);
            *length = fmin(fmax(*length * scale, field->min), field->max);
        }
    }
}

/* JSON */

static void add_defaults(json_object *object, const ScuField *fields)
{
    for (; fields->name; fields++) {
        if (fields->fallback)
            json_object_object_add(object, fields->name, json_tokener_parse(fields->fallback));
    }
}

ScuText *scu_text_new_empty(void)
{
    ScuText *text = g_new(ScuText, 1);
    *text = (ScuText){g_array_sized_new(false, false, sizeof(ScuCharacter), 1),
                      g_array_new(false, true, sizeof(ScuTextStyle)), g_string_chunk_new(64)};
    g_array_set_size(text->styles, 1);
    g_autoptr(json_object) defaults = json_object_new_object();
    add_defaults(defaults, frame_fields);
    add_defaults(defaults, scu_text_style_fields);
    scu_text_change(text, defaults, NULL, NULL);
    return text;
}

ScuText *scu_text_new(json_object *description, GError **error)
{
    const ScuField *tables[] = {content_fields, frame_fields, scu_text_style_fields, NULL};
    g_autoptr(ScuText) text = scu_text_new_empty();
    return scu_fields_check(tables, description, "field", error) &&
                   scu_text_change(text, description, NULL, error)
               ? g_steal_pointer(&text)
               : NULL;
}

ScuText *scu_text_copy(const ScuText *text)
{
    ScuText *copy = g_memdup2(text, sizeof *text);
    copy->characters = g_array_copy(text->characters);
    copy->styles = g_array_copy(text->styles);
    copy->fonts = g_string_chunk_new(64);
    for (guint i = 0; i < copy->styles->len; i++) {
        ScuTextStyle *style = scu_text_style(copy, (int)i);
        style->font = g_string_chunk_insert_const(copy->fonts, style->font);
    }
    return copy;
}

void scu_text_free(ScuText *text)
{
    g_array_unref(text->characters);
    g_array_unref(text->styles);
    g_string_chunk_free(text->fonts);
    g_free(text);
}

/* Takes the second object. */
static json_object *join(json_object *object, json_object *taken)
{
    g_autoptr(json_object) more = taken;
    json_object_object_foreach(more, name, value)
        json_object_object_add(object, name, json_object_get(value));
    return object;
}

static json_object *describe_runs(const ScuText *text)
{
    json_object *runs = json_object_new_array();
    const ScuTextStyle *own = scu_text_style(text, 0);
    for (ScuTextRange run = {0}; run.start < scu_text_length(text); run.start = run.end) {
        const ScuTextStyle *style = scu_text_style(text, scu_text_at(text, run.start)->style);
        for (; run.end < scu_text_length(text); run.end++) {
            const ScuTextStyle *next = scu_text_style(text, scu_text_at(text, run.end)->style);
            if (next != style && !scu_fields_equal(scu_text_style_fields, next, style))
                break;
        }
        if (!scu_fields_equal(scu_text_style_fields, style, own))
            json_object_array_add(runs, join(scu_fields_write(range_fields, &run, NULL),
                                             scu_fields_write(scu_text_style_fields, style, own)));
    }
    return runs;
}

json_object *scu_text_describe(const ScuText *text)
{
    g_autofree char *words = scu_text_words(text, (ScuTextRange){0, scu_text_length(text)});
    json_object *description = scu_json_format("{'text': %s}", words);
    join(description, scu_fields_write(frame_fields, text, NULL));
    join(description, scu_fields_write(scu_text_style_fields, scu_text_style(text, 0), NULL));
    json_object_object_add(description, "runs", describe_runs(text));
    return description;
}
