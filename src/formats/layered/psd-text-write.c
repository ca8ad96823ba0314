#include "formats/layered/descriptor.h"
#include "formats/layered/engine-data.h"
#include "formats/layered/psd-text.h"
#include "io/packing.h"
#include "text/fonts.h"
#include "text/layout.h"

#include <math.h>
#include <scumble/json.h>

typedef struct {
    const ScuText *text;
    ScuTextLayout *layout;
    bool is_box;
    ScuMatrix matrix; /* from Photoshop's origin to the canvas */
    ScuBox bounds;    /* from that origin: the box, or else the lines */
    GPtrArray *fonts; /* PostScript names */
} Writer;

/* The frame */

static bool has_several_alignments(const ScuTextLayout *layout)
{
    for (int i = 1; i < layout->line_count; i++) {
        if (layout->lines[i].align != layout->lines->align)
            return true;
    }
    return false;
}

/* Photoshop starts at the top of a box, and hides what does not fit. */
static bool fit_box(const Writer *writer, ScuBox *box, GError **error)
{
    const ScuTextLayout *layout = writer->layout;
    double depth;
    if (!scu_text_first_baseline(writer->text, layout, &depth, error))
        return false;
    *box = layout->frame;
    box->top = layout->lines->origin.y - depth;
    box->right += scu_text_room(writer->text) == 0; /* so that its longest line does not wrap */
    if (!writer->text->hide_overflow)
        box->bottom =
            fmax(box->bottom, scu_text_line_box(&layout->lines[layout->line_count - 1]).bottom);
    return true;
}

static bool place_frame(Writer *writer, GError **error)
{
    const ScuText *text = writer->text;
    const ScuTextLine *first = writer->layout->lines;
    writer->is_box = scu_text_room(text) > 0 ||
                     (text->anchor == SCU_ANCHOR_CORNER && has_several_alignments(writer->layout));
    ScuBox box = writer->layout->frame;
    if (writer->is_box && !fit_box(writer, &box, error))
        return false;
    ScuMatrix turn = scu_matrix_turn(text->direction == SCU_DIRECTION_VERTICAL ? 90 : 0);
    scu_matrix_apply_to_box(&turn, box, &box);
    double share = first->align == SCU_ALIGN_JUSTIFY ? 0 : first->align / 2.0;
    ScuPoint origin =
        writer->is_box
            ? (ScuPoint){box.left, box.top}
            : scu_matrix_project(
                  &turn, (ScuPoint){first->origin.x + share * first->set.width, first->origin.y});
    writer->bounds = (ScuBox){box.left - origin.x, box.top - origin.y, box.right - origin.x,
                              box.bottom - origin.y};
    writer->matrix = scu_matrix_then(scu_matrix_move(origin.x, origin.y), scu_text_matrix(text));
    return true;
}

/* Sheets */

static json_object *describe_paragraph(const ScuTextStyle *style, const ScuTextLine *first)
{
    return scu_json_format(
        "{'Justification': %d, 'FirstLineIndent': 0.0, 'StartIndent': 0.0, 'EndIndent': 0.0, "
        "'SpaceBefore': 0.0, 'SpaceAfter': %f, 'AutoHyphenate': false, 'HyphenatedWordSize': 6, "
        "'PreHyphen': 2, 'PostHyphen': 2, 'ConsecutiveHyphens': 8, 'Zone': 36.0, "
        "'WordSpacing': [0.8, 1.0, 1.33], 'LetterSpacing': [0.0, 0.0, 0.0], "
        "'GlyphSpacing': [1.0, 1.0, 1.0], 'AutoLeading': %f, 'LeadingType': 0, 'Hanging': false, "
        "'Burasagari': false, 'KinsokuOrder': 0, 'EveryLineComposer': false}",
        scu_psd_justifications[first->align], style->paragraph_spacing,
        first->auto_leading / first->size);
}

static json_object *describe_color(ScuColor color)
{
    return scu_json_format("{'Type': 1, 'Values': [%f, %f, %f, %f]}", color.a, color.r, color.g,
                           color.b);
}

/* Where the family has no face for it, Photoshop must embolden or slant the letters itself. */
static bool is_faux(const char *name, ScuTextStyle without, const char *word)
{
    g_autofree char *plain = scu_font_postscript_name(&without, NULL);
    return g_strcmp0(name, plain) == 0 && !strstr(name, word);
}

static json_object *describe_style(const Writer *writer, const ScuTextStyle *style, GError **error)
{
    char *name = scu_font_postscript_name(style, error);
    if (!name)
        return NULL;
    ScuTextStyle upright = *style, light = *style;
    upright.italic = light.bold = false;
    bool faux_bold = style->bold && is_faux(name, light, "Bold");
    bool faux_italic = style->italic && is_faux(name, upright, "It");
    guint font = writer->fonts->len;
    if (g_ptr_array_find_with_equal_func(writer->fonts, name, g_str_equal, &font))
        g_free(name);
    else
        g_ptr_array_add(writer->fonts, name);
    double tracking = style->tracking + 1000 * style->letter_spacing / style->size;
    return scu_json_format(
        "{'Font': %u, 'FontSize': %f, 'FauxBold': %i, 'FauxItalic': %i, 'AutoLeading': %i, "
        "'Leading': %f, 'HorizontalScale': 1.0, 'VerticalScale': 1.0, 'Tracking': %d, "
        "'AutoKerning': true, 'Kerning': 0, 'BaselineShift': %f, 'FontCaps': %d, "
        "'FontBaseline': 0, 'Underline': %i, 'Strikethrough': %i, 'Ligatures': true, "
        "'DLigatures': false, 'BaselineDirection': 2, 'Tsume': 0.0, 'StyleRunAlignment': 2, "
        "'Language': 0, 'NoBreak': false, 'FillColor': %p, 'StrokeColor': %p, 'FillFlag': true, "
        "'StrokeFlag': false, 'FillFirst': true, 'YUnderline': 1, 'OutlineWidth': 1.0, "
        "'CharacterDirection': 0, 'HindiNumbers': false, 'Kashida': 1, 'DiacriticPos': 2}",
        font, style->size, faux_bold, faux_italic, style->leading == 0, style->leading,
        (int)lround(CLAMP(tracking, -1000, 2000)), style->rise, style->capitals ? 2 : 0,
        style->underline, style->strikethrough, describe_color(style->color),
        describe_color((ScuColor){.a = 1}));
}

static const ScuTextLine *line_at(const Writer *writer, int position)
{
    return &writer->layout->lines[scu_text_layout_line_of(writer->layout, (ScuCaret){position})];
}

/* Runs */

static json_object *paragraph_run_new(json_object *properties)
{
    return scu_json_format("{'ParagraphSheet': {'DefaultStyleSheet': 0, 'Properties': %p}, "
                           "'Adjustments': {'Axis': [1.0, 0.0, 1.0], 'XY': [0.0, 0.0]}}",
                           properties);
}

static json_object *style_run_new(json_object *data)
{
    return scu_json_format("{'StyleSheet': {'StyleSheetData': %p}}", data);
}

static json_object *runs_new(json_object *fallback, int joinable)
{
    return scu_json_format(
        "{'DefaultRunData': %p, 'RunArray': [], 'RunLengthArray': [], 'IsJoinable': %d}", fallback,
        joinable);
}

static void begin_run(json_object *runs, json_object *run)
{
    json_object_array_add(scu_member(runs, "RunArray"), run);
    json_object_array_add(scu_member(runs, "RunLengthArray"), json_object_new_int(0));
}

static void lengthen_run(json_object *runs, gunichar code)
{
    json_object *lengths = scu_member(runs, "RunLengthArray");
    json_object_int_inc(scu_item(lengths, scu_json_length(lengths) - 1), code > 0xffff ? 2 : 1);
}

/* The last paragraph ends with a return too. */
static bool fill_runs(const Writer *writer, GString *words, json_object *paragraphs,
                      json_object *styles, GError **error)
{
    const ScuText *text = writer->text;
    int length = scu_text_length(text);
    for (int i = 0, last_style = -1; i <= length; i++) {
        gunichar code = i < length ? scu_text_at(text, i)->code : '\n';
        if (code == '\r' && i + 1 < length && scu_text_at(text, i + 1)->code == '\n')
            continue;
        code = scu_is_soft_break(code) ? 3 : scu_is_line_break(code) ? '\r' : code;
        int index = scu_text_style_for(text, (ScuTextRange){i, MIN(i + 1, length)});
        const ScuTextStyle *style = scu_text_style(text, index);
        if (words->len == 0 || words->str[words->len - 1] == '\r')
            begin_run(paragraphs, paragraph_run_new(describe_paragraph(style, line_at(writer, i))));
        if (index != last_style) {
            json_object *data = describe_style(writer, style, error);
            if (!data)
                return false;
            begin_run(styles, style_run_new(data));
        }
        last_style = index;
        g_string_append_unichar(words, code);
        lengthen_run(paragraphs, code);
        lengthen_run(styles, code);
    }
    return true;
}

/* The whole */

static json_object *describe_shape(const Writer *writer)
{
    ScuBox box = writer->bounds;
    bool is_vertical = writer->text->direction == SCU_DIRECTION_VERTICAL;
    return scu_json_format(
        "{'Version': 1, 'Shapes': {'WritingDirection': %d, 'Children': [{'ShapeType': %d, "
        "'Procession': %d, 'Lines': {'WritingDirection': %d, 'Children': []}, 'Cookie': "
        "{'Photoshop': {'ShapeType': %d, %s: %p, 'Base': {'ShapeType': %d, 'TransformPoint0': "
        "[1.0, 0.0], 'TransformPoint1': [0.0, 1.0], 'TransformPoint2': [0.0, 0.0]}}}}]}}",
        2 * is_vertical, writer->is_box, is_vertical, 2 * is_vertical, writer->is_box,
        writer->is_box ? "BoxBounds" : "PointBase",
        writer->is_box ? scu_json_format("[0.0, 0.0, %f, %f]", box.right, box.bottom)
                       : scu_json_format("[0.0, 0.0]"),
        writer->is_box);
}

/* The normal sheets are those of the first runs. */
static json_object *describe_resources(const Writer *writer, json_object *paragraphs,
                                       json_object *styles)
{
    json_object *fonts = json_object_new_array();
    for (guint i = 0; i <= writer->fonts->len; i++) {
        const char *name = i < writer->fonts->len ? writer->fonts->pdata[i] : "AdobeInvisFont";
        json_object_array_add(
            fonts,
            scu_json_format("{'Name': %s, 'Script': 0, 'FontType': 0, 'Synthetic': 0}", name));
    }
    json_object *paragraph =
        scu_member(scu_item(scu_member(paragraphs, "RunArray"), 0), "ParagraphSheet");
    json_object *style = scu_member(scu_item(scu_member(styles, "RunArray"), 0), "StyleSheet");
    return scu_json_format(
        "{'KinsokuSet': [], 'MojiKumiSet': [], 'TheNormalStyleSheet': 0, "
        "'TheNormalParagraphSheet': 0, 'ParagraphSheetSet': [{'Name': 'Normal RGB', "
        "'DefaultStyleSheet': 0, 'Properties': %p}], 'StyleSheetSet': [{'Name': 'Normal RGB', "
        "'StyleSheetData': %p}], 'FontSet': %p, 'SuperscriptSize': 0.583, "
        "'SuperscriptPosition': 0.333, 'SubscriptSize': 0.583, 'SubscriptPosition': 0.333, "
        "'SmallCapSize': 0.7}",
        json_object_get(scu_member(paragraph, "Properties")),
        json_object_get(scu_member(style, "StyleSheetData")), fonts);
}

static bool put_engine_data(GByteArray *to, const Writer *writer, GString *words, GError **error)
{
    enum { SMOOTH = 3 };
    g_autoptr(json_object) paragraphs = runs_new(paragraph_run_new(json_object_new_object()), 1);
    g_autoptr(json_object) styles = runs_new(style_run_new(json_object_new_object()), 2);
    if (!fill_runs(writer, words, paragraphs, styles, error))
        return false;
    ScuColor blue = {0, 0, 1};
    g_autoptr(json_object) data = scu_json_format(
        "{'EngineDict': {'Editor': {'Text': %s}, 'ParagraphRun': %p, 'StyleRun': %p, 'GridInfo': "
        "{'GridIsOn': false, 'ShowGrid': false, 'GridSize': 18.0, 'GridLeading': 22.0, "
        "'GridColor': %p, 'GridLeadingFillColor': %p, 'AlignLineHeightToGridFlags': false}, "
        "'AntiAlias': %d, 'UseFractionalGlyphWidths': true, 'Rendered': %p}, 'ResourceDict': %p, "
        "'DocumentResources': %p}",
        words->str, json_object_get(paragraphs), json_object_get(styles), describe_color(blue),
        describe_color(blue), SMOOTH, describe_shape(writer),
        describe_resources(writer, paragraphs, styles),
        describe_resources(writer, paragraphs, styles));
    scu_engine_data_write(to, data);
    return true;
}

static void put_bounds(ScuDescriptorWriter *descriptor, const char *key, ScuBox box)
{
    scu_descriptor_open(descriptor, key, key);
    scu_descriptor_unit(descriptor, "Left", "#Pnt", box.left);
    scu_descriptor_unit(descriptor, "Top ", "#Pnt", box.top);
    scu_descriptor_unit(descriptor, "Rght", "#Pnt", box.right);
    scu_descriptor_unit(descriptor, "Btom", "#Pnt", box.bottom);
    scu_descriptor_close(descriptor);
}

static void put_no_warp(GByteArray *to)
{
    scu_put_u16(to, 1);
    ScuDescriptorWriter warp = scu_descriptor_start(to, "warp");
    scu_descriptor_enum(&warp, "warpStyle", "warpStyle", "warpNone");
    scu_descriptor_number(&warp, "warpValue", 0);
    scu_descriptor_number(&warp, "warpPerspective", 0);
    scu_descriptor_number(&warp, "warpPerspectiveOther", 0);
    scu_descriptor_enum(&warp, "warpRotate", "Ornt", "Hrzn");
    for (int edge = 0; edge < 4; edge++)
        scu_put_u32(to, 0);
}

bool scu_psd_put_text(GByteArray *to, const ScuText *text, int index, GError **error)
{
    enum { VERSION = 1, TEXT_VERSION = 50 };
    g_autoptr(ScuTextLayout) layout = scu_text_lay_out(text, NULL, error);
    g_autoptr(GPtrArray) fonts = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GByteArray) data = g_byte_array_new();
    g_autoptr(GString) words = g_string_new(NULL);
    Writer writer = {text, layout, .fonts = fonts};
    if (!layout || !place_frame(&writer, error) || !put_engine_data(data, &writer, words, error))
        return false;

    size_t start = scu_psd_start_block(to, "TySh");
    scu_put_u16(to, VERSION);
    for (int column = 0; column < 3; column++) {
        scu_put_f64(to, writer.matrix.m[column]);
        scu_put_f64(to, writer.matrix.m[3 + column]);
    }
    scu_put_u16(to, TEXT_VERSION);
    ScuDescriptorWriter descriptor = scu_descriptor_start(to, "TxLr");
    scu_descriptor_text(&descriptor, "Txt ", g_string_truncate(words, words->len - 1)->str);
    scu_descriptor_enum(&descriptor, "textGridding", "textGridding", "None");
    scu_descriptor_enum(&descriptor, "Ornt", "Ornt",
                        text->direction == SCU_DIRECTION_VERTICAL ? "Vrtc" : "Hrzn");
    scu_descriptor_enum(&descriptor, "AntA", "Annt", "AnSm");
    put_bounds(&descriptor, "bounds", writer.bounds);
    put_bounds(&descriptor, "boundingBox", writer.bounds);
    scu_descriptor_int(&descriptor, "TextIndex", index);
    scu_descriptor_data(&descriptor, "EngineData", (ScuReader){data->data, data->len});
    put_no_warp(to);
    scu_psd_end_block(to, start);
    return true;
}
