/* Text in the browser's fonts: see web/src/services/text.ts and font.ts. */
#include "base/typesetter.h"
#include "base/files.h"
#include "call.h"

/* Fonts */

bool scu_typesetter_use_fonts(const ScuFontFace *faces, int count, GError **error)
{
    static const char owner;
    if (!web_service_run(&owner, "fonts", NULL, NULL, 0, error))
        return false;
    for (const ScuFontFace *face = faces; face < faces + count; face++) {
        /* A browser reads only the first face of a collection. One that it refuses is missing. */
        bool is_first = face == faces || !g_str_equal(face->path, face[-1].path);
        g_autoptr(GBytes) file = is_first ? scu_path_map(face->path, NULL) : NULL;
        if (file)
            web_service_run(
                &owner, "add",
                scu_json_format("{'family': %s, 'postscriptName': %s, 'weight': %d, 'italic': %i}",
                                face->family, face->postscript_name, face->weight, face->italic),
                g_bytes_get_data(file, NULL), g_bytes_get_size(file), NULL);
    }
    return true;
}

static json_object *describe_style(const ScuTextStyle *style)
{
    return scu_json_format("{'font': %s, 'size': %f, 'bold': %i, 'italic': %i, 'underline': %i, "
                           "'strikethrough': %i, 'spacing': %f, 'rise': %f, 'justify': %i}",
                           style->font, style->size, style->bold, style->italic, style->underline,
                           style->strikethrough, style->letter_spacing, style->rise,
                           style->align == SCU_ALIGN_JUSTIFY);
}

bool scu_typesetter_find_font(const ScuTextStyle *style, ScuFoundFont *found, GError **error)
{
    g_autoptr(json_object) reply =
        web_service_call(NULL, "font", describe_style(style), NULL, 0, error);
    if (!reply)
        return false;
    found->is_installed = scu_json_get_bool(reply, "isInstalled");
    g_strlcpy(found->family, scu_json_get_text(reply, "family"), sizeof found->family);
    g_strlcpy(found->postscript_name, scu_json_get_text(reply, "postscriptName"),
              sizeof found->postscript_name);
    return true;
}

/* Setting */

/* Only its address matters, by which the worker knows its own object. */
struct ScuTypeset {
    char unused;
};

/* The worker writes two numbers for each character, and after them one of these for each line. */
typedef struct {
    double start, end, width, ascent, descent;
    ScuBox ink;
    double is_rtl, has_emoji;
} Line;

static json_object *describe_paragraphs(const ScuParagraphs *text)
{
    static const char *const directions[] = {"auto", "ltr", "rtl", "vertical"};
    g_autoptr(GString) words = g_string_new(NULL);
    json_object *style_of = json_object_new_array(), *styles = json_object_new_array();
    for (int i = 0; i < text->count; i++) {
        g_string_append_unichar(words, text->characters[i].code);
        json_object_array_add(style_of, json_object_new_int(text->characters[i].style));
    }
    for (int i = 0; i < text->style_count; i++)
        json_object_array_add(styles, describe_style(&text->styles[i]));
    json_object *description = scu_json_format("{'text': %s, 'room': %f, 'direction': %s}",
                                               words->str, text->room, directions[text->direction]);
    json_object_object_add(description, "styleOf", style_of);
    json_object_object_add(description, "styles", styles);
    return description;
}

ScuTypeset *scu_typeset_new(const ScuParagraphs *text, GArray *lines, ScuSetCharacter *places,
                            GError **error)
{
    g_autoptr(ScuTypeset) typeset = g_new(ScuTypeset, 1);
    size_t size = text->count * (2 * sizeof(double) + sizeof(Line));
    g_autofree double *numbers = g_malloc0(size);
    g_autoptr(json_object) reply =
        web_service_call(typeset, "text", describe_paragraphs(text), numbers, size, error);
    if (!reply)
        return NULL;
    for (int i = 0; i < text->count; i++)
        places[i] = (ScuSetCharacter){(float)numbers[2 * i], (float)numbers[2 * i + 1]};
    const Line *line = (const Line *)(numbers + 2 * text->count);
    for (int left = scu_json_get_int(reply, "lineCount"); left > 0; left--, line++) {
        ScuSetLine set = {(int)line->start, (int)line->end,    line->width,
                          line->ascent,     line->descent,     line->ascent + line->descent,
                          line->ink,        line->is_rtl != 0, line->has_emoji != 0};
        g_array_append_val(lines, set);
    }
    return g_steal_pointer(&typeset);
}

void scu_typeset_free(ScuTypeset *typeset)
{
    web_service_close(typeset);
    g_free(typeset);
}

/* Drawing */

static json_object *describe_pass(const ScuTypePass *pass)
{
    json_object *lines = json_object_new_array();
    for (const ScuLinePlace *place = pass->lines; place < pass->lines + pass->line_count; place++)
        json_object_array_add(
            lines, scu_json_format("[%d, %f, %f]", place->line, place->origin.x, place->origin.y));
    const double *m = pass->matrix.m;
    return scu_json_format("{'lines': %p, 'style': %d, 'matrix': [%f, %f, %f, %f, %f, %f], "
                           "'width': %d, 'height': %d}",
                           lines, pass->style, m[0], m[3], m[1], m[4], m[2] - pass->rect.x,
                           m[5] - pass->rect.y, pass->rect.width, pass->rect.height);
}

bool scu_typeset_draw_letters(const ScuTypeset *typeset, const ScuTypePass *pass, uint8_t *coverage,
                              GError **error)
{
    return web_service_run(typeset, "drawLetters", describe_pass(pass), coverage,
                           scu_rect_area(pass->rect), error);
}

bool scu_typeset_draw_emoji(const ScuTypeset *typeset, const ScuTypePass *pass, uint8_t *rgba,
                            GError **error)
{
    return web_service_run(typeset, "drawEmoji", describe_pass(pass), rgba,
                           4 * scu_rect_area(pass->rect), error);
}
