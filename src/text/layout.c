#include "text/layout.h"

#include "base/error.h"
#include "text/fonts.h"

#include <math.h>
#include <scumble/json.h>

enum { MAX_LENGTH = 4 * SCU_MAX_SIDE, ZERO_WIDTH_SPACE = 0x200b };

/* What the typesetter is given */

static ScuCharacter *prepare_characters(const ScuText *text)
{
    int length = scu_text_length(text);
    ScuCharacter *characters = g_new(ScuCharacter, length + 1);
    for (int i = 0; i < length; i++) {
        ScuCharacter character = *scu_text_at(text, i);
        if (character.code == '\r' && i + 1 < length && scu_text_at(text, i + 1)->code == '\n')
            character.code = ZERO_WIDTH_SPACE;
        else if (scu_is_line_break(character.code))
            character.code = '\n';
        else if (scu_text_style(text, character.style)->capitals)
            character.code = g_unichar_toupper(character.code);
        characters[i] = character;
    }
    characters[length] =
        (ScuCharacter){'\n', scu_text_style_for(text, (ScuTextRange){length, length})};
    return characters;
}

/* Its font is then the name of a ScuFontMatch in `matches`. */
static bool prepare_style(ScuTextStyle *style, GHashTable *matches, GError **error)
{
    ScuFontMatch *match = g_hash_table_lookup(matches, style->font);
    if (!match) {
        match = g_new(ScuFontMatch, 1);
        g_hash_table_insert(matches, (char *)style->font, match);
        if (!scu_font_match(style, match, error))
            return false;
    }
    style->font = match->name;
    double spacing = style->letter_spacing + style->size * style->tracking / 1000;
    style->letter_spacing = CLAMP(spacing, -style->size, 2 * style->size);
    return true;
}

static ScuTypeset *set_lines(const ScuText *text, ScuTextLayout *layout, GError **error)
{
    g_autoptr(GHashTable) matches = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, g_free);
    g_autofree ScuTextStyle *styles =
        g_memdup2(text->styles->data, text->styles->len * sizeof *styles);
    for (guint i = 0; i < text->styles->len; i++) {
        if (!prepare_style(&styles[i], matches, error))
            return NULL;
    }
    const ScuFontMatch *own = g_hash_table_lookup(matches, scu_text_style(text, 0)->font);
    layout->family = g_strdup(own->found.family);

    g_autofree ScuCharacter *characters = prepare_characters(text);
    ScuParagraphs paragraphs = {characters,
                                scu_text_length(text) + 1,
                                styles,
                                (int)text->styles->len,
                                scu_text_room(text),
                                text->direction};
    g_autoptr(GArray) lines = g_array_new(false, false, sizeof(ScuSetLine));
    layout->places = g_new0(ScuSetCharacter, paragraphs.count);
    ScuTypeset *typeset = scu_typeset_new(&paragraphs, lines, layout->places, error);
    layout->line_count = (int)lines->len;
    layout->lines = g_new0(ScuTextLine, lines->len);
    for (guint i = 0; i < lines->len; i++)
        layout->lines[i].set = g_array_index(lines, ScuSetLine, i);
    return typeset;
}

/* Placing the lines */

static const ScuTextStyle *style_at(const ScuText *text, int position)
{
    int end = MIN(position + 1, scu_text_length(text));
    return scu_text_style(text, scu_text_style_for(text, (ScuTextRange){position, end}));
}

/* The largest leading of its characters is the line's. */
static void measure_line(const ScuText *text, ScuTextLine *line)
{
    /* Fonts say little of how far apart columns should be. */
    const double column_pitch = 1.25;
    for (int i = line->set.start; i < MAX(line->set.end, line->set.start + 1); i++) {
        const ScuTextStyle *style = style_at(text, i);
        double automatic = text->auto_leading > 0 ? text->auto_leading * style->size
                           : text->direction == SCU_DIRECTION_VERTICAL ? column_pitch * style->size
                                                                       : line->set.height;
        line->auto_leading = fmax(line->auto_leading, automatic * text->line_spacing);
        line->size = fmax(line->size, style->size);
        line->pitch =
            fmax(line->pitch, style->leading > 0 ? style->leading : automatic * text->line_spacing);
    }
}

/* It is the height of a "d", which the first line's largest characters would give that letter. */
bool scu_text_first_baseline(const ScuText *text, const ScuTextLayout *layout, double *depth,
                             GError **error)
{
    const ScuTextLine *first = layout->lines;
    *depth = first->size / 2;
    if (text->direction == SCU_DIRECTION_VERTICAL)
        return true;
    int largest = 0;
    while (style_at(text, largest)->size < first->size)
        largest++;
    const ScuTextStyle *style = style_at(text, largest);
    g_autoptr(json_object) description = scu_json_format(
        "{'text': 'd', 'x': 0, 'y': 0, 'font': %s, 'size': %f}", style->font, style->size);
    g_autoptr(ScuText) letter = scu_text_new(description, error);
    g_autoptr(ScuTextLayout) measured = letter ? scu_text_lay_out(letter, NULL, error) : NULL;
    if (measured)
        *depth = -measured->lines->set.ink.top;
    return measured;
}

static ScuAlign align_of(const ScuTextStyle *paragraph, const ScuTextLine *line)
{
    if (paragraph->align != SCU_ALIGN_START)
        return paragraph->align;
    return line->set.is_rtl ? SCU_ALIGN_RIGHT : SCU_ALIGN_LEFT;
}

static double share_of(const ScuTextLine *line)
{
    return line->align == SCU_ALIGN_JUSTIFY ? line->set.is_rtl : line->align / 2.0;
}

/* With the first baseline at 0. */
static void stack_lines(const ScuText *text, ScuTextLayout *layout)
{
    double extent = scu_text_room(text);
    if (extent == 0 && text->anchor == SCU_ANCHOR_CORNER) {
        for (int i = 0; i < layout->line_count; i++)
            extent = fmax(extent, layout->lines[i].set.width);
    }
    const ScuTextStyle *paragraph = style_at(text, 0);
    for (int i = 0; i < layout->line_count; i++) {
        ScuTextLine *line = &layout->lines[i];
        measure_line(text, line);
        if (i > 0)
            line->origin.y = line[-1].origin.y + line->pitch;
        if (i > 0 && line->set.start > line[-1].set.end &&
            !scu_is_soft_break(scu_text_at(text, line[-1].set.end)->code)) {
            line->origin.y += paragraph->paragraph_spacing;
            paragraph = style_at(text, line->set.start);
        }
        /* An empty line has no direction, and waits for more of the same script. */
        if (i > 0 && line->set.start == line->set.end)
            line->set.is_rtl = line[-1].set.is_rtl;
        line->align = align_of(paragraph, line);
        line->origin.x = (extent - line->set.width) * share_of(line);
    }
}

static ScuBox box_of_lines(const ScuTextLayout *layout)
{
    ScuBox box = scu_text_line_box(layout->lines);
    for (int i = 1; i < layout->line_count && !layout->lines[i].is_hidden; i++)
        box = scu_box_union(box, scu_text_line_box(&layout->lines[i]));
    return box;
}

static bool place_lines(const ScuText *text, ScuTextLayout *layout, GError **error)
{
    bool is_vertical = text->direction == SCU_DIRECTION_VERTICAL;
    double room = scu_text_room(text), depth = is_vertical ? text->width : text->height;
    stack_lines(text, layout);
    if (room == 0 && text->anchor == SCU_ANCHOR_BASELINE) {
        layout->frame = box_of_lines(layout);
        return true;
    }

    double first = layout->lines->set.ascent, filled = 0;
    if (text->anchor == SCU_ANCHOR_BASELINE &&
        !scu_text_first_baseline(text, layout, &first, error))
        return false;
    for (int i = 0; i < layout->line_count; i++) {
        ScuTextLine *line = &layout->lines[i];
        line->is_hidden = i > 0 && text->hide_overflow && depth > 0 &&
                          (line[-1].is_hidden || first + line->origin.y > depth);
        if (!line->is_hidden)
            filled = first + line->origin.y + line->set.descent;
    }
    depth = depth > 0 ? depth : filled;
    /* Columns start from the right, and the anchor is at the left. */
    double top = is_vertical ? -depth : 0;
    for (int i = 0; i < layout->line_count; i++)
        layout->lines[i].origin.y += top + first + (depth - filled) * text->valign / 2;
    layout->frame = (ScuBox){0, top, room > 0 ? room : box_of_lines(layout).right, top + depth};
    return true;
}

ScuTextLayout *scu_text_lay_out(const ScuText *text, ScuTypeset **typeset, GError **error)
{
    g_autoptr(ScuTextLayout) layout = g_new0(ScuTextLayout, 1);
    g_autoptr(ScuTypeset) set = scu_fonts_refresh(error) ? set_lines(text, layout, error) : NULL;
    if (!set || !place_lines(text, layout, error))
        return NULL;
    layout->matrix = scu_matrix_then(
        scu_matrix_turn(text->direction == SCU_DIRECTION_VERTICAL ? 90 : 0), scu_text_matrix(text));
    ScuBox box;
    scu_matrix_apply_to_box(&layout->matrix, box_of_lines(layout), &box);
    if (fmax(box.right - box.left, box.bottom - box.top) > MAX_LENGTH) {
        scu_set_error(error, SCU_ERROR_LIMIT, "The text would be more than %d pixels long",
                      MAX_LENGTH);
        return NULL;
    }
    if (typeset)
        *typeset = g_steal_pointer(&set);
    return g_steal_pointer(&layout);
}

void scu_text_layout_free(ScuTextLayout *layout)
{
    g_free(layout->lines);
    g_free(layout->places);
    g_free(layout->family);
    g_free(layout);
}

ScuBox scu_text_line_box(const ScuTextLine *line)
{
    ScuPoint at = line->origin;
    return (ScuBox){at.x, at.y - line->set.ascent, at.x + fmax(line->set.width, 1),
                    at.y + line->set.descent};
}

ScuRect scu_text_layout_rect(const ScuTextLayout *layout)
{
    ScuBox box;
    scu_matrix_apply_to_box(&layout->matrix, box_of_lines(layout), &box);
    return scu_box_pixels(box);
}

double scu_text_layout_area(const ScuTextLayout *layout)
{
    ScuBox box = box_of_lines(layout);
    for (int i = 0; i < layout->line_count && !layout->lines[i].is_hidden; i++) {
        ScuBox ink = layout->lines[i].set.ink;
        ScuPoint at = layout->lines[i].origin;
        box = scu_box_union(
            box, (ScuBox){at.x + ink.left, at.y + ink.top, at.x + ink.right, at.y + ink.bottom});
    }
    scu_matrix_apply_to_box(&layout->matrix, box, &box);
    return (box.right - box.left) * (box.bottom - box.top);
}

/* Carets */

int scu_text_layout_line_of(const ScuTextLayout *layout, ScuCaret caret)
{
    int index = 0;
    while (index + 1 < layout->line_count && layout->lines[index + 1].set.start <= caret.position &&
           !(caret.ends_line && layout->lines[index].set.end == caret.position))
        index++;
    return index;
}

/* Between two directions, it stays with the character that was typed last. */
static double x_on_line(const ScuTextLayout *layout, const ScuTextLine *line, int position)
{
    if (line->set.start == line->set.end)
        return line->origin.x;
    position = MIN(position, line->set.end);
    return line->origin.x + (position > line->set.start ? layout->places[position - 1].to
                                                        : layout->places[line->set.start].from);
}

double scu_text_layout_x_of(const ScuTextLayout *layout, ScuCaret caret)
{
    return x_on_line(layout, &layout->lines[scu_text_layout_line_of(layout, caret)],
                     caret.position);
}

int scu_text_layout_line_at(const ScuTextLayout *layout, double y)
{
    int index = 0;
    for (; index + 1 < layout->line_count; index++) {
        const ScuTextLine *line = &layout->lines[index];
        if (y < (scu_text_line_box(line).bottom + scu_text_line_box(line + 1).top) / 2)
            break;
    }
    return index;
}

ScuCaret scu_text_layout_caret_at(const ScuTextLayout *layout, int line, double x)
{
    const ScuTextLine *own = &layout->lines[line];
    int nearest = own->set.start;
    for (int position = nearest + 1; position <= own->set.end; position++) {
        if (fabs(x_on_line(layout, own, position) - x) < fabs(x_on_line(layout, own, nearest) - x))
            nearest = position;
    }
    return (ScuCaret){nearest, nearest == own->set.end};
}
