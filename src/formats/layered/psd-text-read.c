#include "formats/layered/descriptor.h"
#include "formats/layered/engine-data.h"
#include "formats/layered/psd-text.h"

#include <math.h>
#include <scumble/json.h>

/* The member of the member, and so on, for keys that are parted by slashes. */
static json_object *find(json_object *value, const char *path)
{
    g_auto(GStrv) keys = g_strsplit(path, "/", -1);
    for (char **key = keys; *key; key++)
        value = scu_member(value, *key);
    return value;
}

static double item_number(json_object *list, size_t index)
{
    return json_object_get_double(scu_item(list, index));
}

static size_t as_index(double number)
{
    return (size_t)CLAMP(number, 0, INT_MAX);
}

/* Frames. Newer files have numbers for keys. */

json_object *scu_psd_read_text_frames(ScuReader block)
{
    while (!block.failed) {
        g_autoptr(json_object) key = scu_engine_data_read(&block);
        g_autoptr(json_object) value = scu_engine_data_read(&block);
        if (g_strcmp0(json_object_get_string(key), "0") == 0)
            return json_object_get(find(value, "8/0"));
        if (g_strcmp0(json_object_get_string(key), "DocumentResources") == 0)
            return json_object_get(find(value, "TextFrameSet/Resources"));
    }
    return NULL;
}

/* Whether it is a point or a box: four straight curves, whose coordinates have two values each. */
static bool is_plain_frame(json_object *frame)
{
    enum { ON_A_PATH = 2, NUMBERS_IN_A_BOX = 32 };
    bool has_names = scu_member(frame, "Resource");
    json_object *points = find(frame, has_names ? "Resource/Bezier/Points" : "0/1/0");
    if (json_object_get_int(find(frame, has_names ? "Resource/Data/Type" : "0/2/0")) == ON_A_PATH ||
        scu_json_length(points) > NUMBERS_IN_A_BOX)
        return false;
    for (int i = 0; i < scu_json_length(points); i++) {
        double number = item_number(points, i);
        if (fabs(number - item_number(points, i % 2)) > 0.01 &&
            fabs(number - item_number(points, NUMBERS_IN_A_BOX / 2 + i % 2)) > 0.01)
            return false;
    }
    return true;
}

/* Runs of styles and of paragraphs */

typedef struct {
    json_object *sheets, *lengths;
    const char *path;
    json_object *settings[3]; /* the run's own, and what it falls back on */
    int next;
    double left; /* of the run, in UTF-16 units */
} Runs;

static Runs start_runs(json_object *runs, const char *path, json_object *normal)
{
    return (Runs){scu_member(runs, "RunArray"),
                  scu_member(runs, "RunLengthArray"),
                  path,
                  {NULL, find(scu_member(runs, "DefaultRunData"), path), normal}};
}

/* Moves past a character, and says whether that began a run. The last run goes on to the end. */
static bool advance(Runs *runs, gunichar code)
{
    bool begins = false;
    for (; runs->left <= 0 && runs->next < scu_json_length(runs->sheets); runs->next++) {
        runs->settings[0] = find(scu_item(runs->sheets, runs->next), runs->path);
        runs->left += item_number(runs->lengths, runs->next);
        begins = true;
    }
    runs->left -= code > 0xffff ? 2 : 1;
    return begins;
}

/* The settings that have it, or NULL. */
static json_object *holder_of(const Runs *runs, const char *key)
{
    for (size_t i = 0; i < G_N_ELEMENTS(runs->settings); i++) {
        if (scu_member(runs->settings[i], key))
            return runs->settings[i];
    }
    return NULL;
}

static double setting(const Runs *runs, const char *key, double fallback)
{
    return scu_member_number(holder_of(runs, key), key, fallback);
}

static bool is_on(const Runs *runs, const char *key, bool fallback)
{
    return setting(runs, key, fallback) != 0;
}

/* Styles */

typedef struct {
    const PsdColors *colors;
    json_object *fonts;
    Runs styles, paragraphs;
    /* We have these for a whole text only. */
    double across, down; /* how the letters are stretched */
    double auto_leading;
} Reader;

/* Alpha comes first, and then the channels of grey, RGB or CMYK. */
static bool read_color(const Reader *reader, ScuColor *color)
{
    json_object *values = find(holder_of(&reader->styles, "FillColor"), "FillColor/Values");
    double v[5];
    for (size_t i = 0; i < G_N_ELEMENTS(v); i++)
        v[i] = fmin(fmax(item_number(values, i), 0), 1);
    size_t count = scu_json_length(values);
    *color = count == 4 ? (ScuColor){v[1], v[2], v[3], v[0]}
                        : (ScuColor){v[1], v[1], v[1], count > 0 ? v[0] : 1};
    if (count < 5)
        return reader->colors->mode == PSD_RGB || reader->colors->mode == PSD_GRAY;
    g_autoptr(json_object) inks =
        scu_json_format("{'Cyn ': %f, 'Mgnt': %f, 'Ylw ': %f, 'Blck': %f}", 100 * v[1], 100 * v[2],
                        100 * v[3], 100 * v[4]);
    return scu_psd_described_color(reader->colors, inks, color);
}

static bool is_modelled(const Reader *reader)
{
    enum { SMALL_CAPS = 1, JUSTIFIED = 3 };
    static const char *const indents[] = {"FirstLineIndent", "StartIndent", "EndIndent"};
    const Runs *style = &reader->styles;
    for (size_t i = 0; i < G_N_ELEMENTS(indents); i++) {
        if (setting(&reader->paragraphs, indents[i], 0) != 0)
            return false;
    }
    return setting(&reader->paragraphs, "Justification", 0) <= JUSTIFIED &&
           setting(style, "FontCaps", 0) != SMALL_CAPS && !is_on(style, "StrokeFlag", false) &&
           is_on(style, "FillFlag", true) &&
           setting(style, "HorizontalScale", 1) == reader->across &&
           setting(style, "VerticalScale", 1) == reader->down;
}

static bool read_style(const Reader *reader, ScuTextStyle *style)
{
    enum { SUPERSCRIPT = 1, SUBSCRIPT };
    const double script_size = 0.583, script_rise = 0.333;
    const Runs *runs = &reader->styles, *paragraph = &reader->paragraphs;
    double size = setting(runs, "FontSize", 12) * reader->down;
    double baseline = setting(runs, "FontBaseline", 0);
    int lift = (baseline == SUPERSCRIPT) - (baseline == SUBSCRIPT);
    *style = (ScuTextStyle){
        scu_member_text(scu_item(reader->fonts, as_index(setting(runs, "Font", 0))), "Name", NULL),
        lift ? size * script_size : size,
        .bold = is_on(runs, "FauxBold", false),
        .italic = is_on(runs, "FauxItalic", false),
        .underline = is_on(runs, "Underline", false),
        .strikethrough = is_on(runs, "Strikethrough", false),
        .capitals = setting(runs, "FontCaps", 0) != 0,
        .tracking = setting(runs, "Tracking", 0),
        .rise = setting(runs, "BaselineShift", 0) + lift * size * script_rise,
        .leading = is_on(runs, "AutoLeading", true) ? 0 : setting(runs, "Leading", 0),
        .paragraph_spacing = setting(paragraph, "SpaceAfter", 0),
    };
    if (style->leading == 0 && setting(paragraph, "AutoLeading", 1.2) != reader->auto_leading)
        style->leading = setting(paragraph, "AutoLeading", 1.2) * size / reader->down;
    for (ScuAlign align = 0; align <= SCU_ALIGN_JUSTIFY; align++) {
        if (setting(paragraph, "Justification", 0) == scu_psd_justifications[align])
            style->align = align;
    }
    return style->font && is_modelled(reader) && read_color(reader, &style->color);
}

/* Kerning and the space before a paragraph are kept as spacing after what comes before them. */
static void widen_last(ScuText *text, double kerning, double space)
{
    int end = scu_text_length(text), start = end - 1;
    if (end == 0 || (kerning == 0 && space == 0))
        return;
    while (space != 0 && start > 0 && scu_text_at(text, start - 1)->code != '\n')
        start--;
    for (int i = start; i < end; i++) {
        ScuTextStyle style = *scu_text_style(text, scu_text_at(text, i)->style);
        style.tracking += i + 1 == end ? kerning : 0;
        style.paragraph_spacing += i == start ? space : 0;
        if (i == start || i + 1 == end)
            scu_text_at(text, i)->style = scu_text_add_style(text, style);
    }
}

/* Each paragraph ends with a return, the last one too, and a line is broken by a 3. */
static bool read_characters(Reader *reader, const char *words, ScuText *text)
{
    int style_index = 0;
    for (const char *at = words; *at; at = g_utf8_next_char(at)) {
        gunichar code = g_utf8_get_char(at);
        bool has_new_style = advance(&reader->styles, code);
        bool has_new_paragraph = advance(&reader->paragraphs, code);
        if (at == words) {
            reader->across = setting(&reader->styles, "HorizontalScale", 1);
            reader->down = setting(&reader->styles, "VerticalScale", 1);
            reader->auto_leading = setting(&reader->paragraphs, "AutoLeading", 1.2);
            g_array_set_size(text->styles, 0);
        }
        ScuTextStyle style;
        if (at == words || has_new_style || has_new_paragraph) {
            if (text->styles->len > SCU_MAX_TEXT_RUNS || !read_style(reader, &style))
                return false;
            style_index = scu_text_add_style(text, style);
        }
        if (code == '\r' && !at[1])
            break;
        bool is_kerned = !is_on(&reader->styles, "AutoKerning", true);
        widen_last(text, is_kerned ? setting(&reader->styles, "Kerning", 0) : 0,
                   at > words && at[-1] == '\r' ? setting(&reader->paragraphs, "SpaceBefore", 0)
                                                : 0);
        ScuCharacter character = {code == '\r' ? '\n' : code == 3 ? '\v' : code, style_index};
        if (g_array_append_val(text->characters, character)->len > SCU_MAX_CHARACTERS)
            return false;
    }
    return *words;
}

/* Puts it in the layer's own plane. */
static bool read_frame(const Reader *reader, json_object *shape, ScuText *text)
{
    json_object *box =
        scu_member_number(shape, "ShapeType", 0) == 1 ? scu_member(shape, "BoxBounds") : NULL;
    json_object *corner = box ? box : scu_member(shape, "PointBase");
    double stretch = reader->across / reader->down;
    text->anchor = SCU_ANCHOR_BASELINE;
    text->x = item_number(corner, 0);
    text->y = item_number(corner, 1);
    text->matrix[0] = stretch;
    text->auto_leading = reader->auto_leading / reader->down;
    text->hide_overflow = box;
    if (box) {
        text->width = (item_number(box, 2) - text->x) / stretch;
        text->height = item_number(box, 3) - text->y;
    }
    return reader->across > 0 && reader->down > 0 &&
           (stretch == 1 || text->direction != SCU_DIRECTION_VERTICAL);
}

static json_object *normal_sheet(json_object *resources, const char *set, const char *index)
{
    return scu_item(scu_member(resources, set), as_index(scu_member_number(resources, index, 0)));
}

static bool read_engine_data(ScuReader bytes, const PsdColors *colors, ScuText *text)
{
    g_autoptr(json_object) data = scu_engine_data_read(&bytes);
    json_object *engine = scu_member(data, "EngineDict");
    json_object *resources = scu_member(data, "ResourceDict");
    json_object *style = normal_sheet(resources, "StyleSheetSet", "TheNormalStyleSheet");
    json_object *paragraph =
        normal_sheet(resources, "ParagraphSheetSet", "TheNormalParagraphSheet");
    Reader reader = {colors, scu_member(resources, "FontSet"),
                     start_runs(scu_member(engine, "StyleRun"), "StyleSheet/StyleSheetData",
                                scu_member(style, "StyleSheetData")),
                     start_runs(scu_member(engine, "ParagraphRun"), "ParagraphSheet/Properties",
                                scu_member(paragraph, "Properties"))};
    json_object *shape = scu_item(find(engine, "Rendered/Shapes/Children"), 0);
    return read_characters(&reader, scu_member_text(scu_member(engine, "Editor"), "Text", ""),
                           text) &&
           read_frame(&reader, find(shape, "Cookie/Photoshop"), text);
}

/* Each follows two version numbers. */
static json_object *read_descriptor(ScuReader *block)
{
    scu_read_bytes(block, 2 + 4);
    return scu_descriptor_read(block, NULL);
}

ScuText *scu_psd_read_text(ScuReader block, json_object *frames, const PsdColors *colors)
{
    static const int by_columns[] = {0, 3, 1, 4, 2, 5};
    ScuMatrix matrix = {{[8] = 1}};
    scu_read_u16(&block);
    for (size_t i = 0; i < G_N_ELEMENTS(by_columns); i++)
        matrix.m[by_columns[i]] = scu_read_f64(&block);
    g_autoptr(json_object) descriptor = read_descriptor(&block);
    g_autoptr(json_object) warp = read_descriptor(&block);
    json_object *frame = scu_item(frames, as_index(scu_member_number(descriptor, "TextIndex", 0)));
    if (!warp || !g_str_equal(scu_member_text(warp, "warpStyle", "warpNone"), "warpNone") ||
        !is_plain_frame(frame))
        return NULL;

    g_autoptr(ScuText) text = scu_text_new_empty();
    if (g_str_equal(scu_member_text(descriptor, "Ornt", ""), "Vrtc"))
        text->direction = SCU_DIRECTION_VERTICAL;
    ScuReader data = {0};
    data.at = scu_member_data(descriptor, "EngineData", &data.left);
    if (!read_engine_data(data, colors, text))
        return NULL;
    scu_text_transform(text, &matrix);
    /* Which checks every value. */
    g_autoptr(json_object) description = scu_text_describe(text);
    return scu_text_new(description, NULL);
}
