#include "text/boundaries.h"

enum { JOINER = 0x200d, KEYCAP = 0x20e3 };

static gunichar code_at(const ScuText *text, int position)
{
    return position >= 0 && position < scu_text_length(text) ? scu_text_at(text, position)->code
                                                             : 0;
}

static bool is_flag_half(gunichar code)
{
    return g_unichar_break_type(code) == G_UNICODE_BREAK_REGIONAL_INDICATOR;
}

static bool extends_emoji(gunichar code)
{
    bool is_variation = code >= 0xfe00 && code <= 0xfe0f,
         is_tag = code >= 0xe0020 && code <= 0xe007f;
    return is_variation || is_tag || code == JOINER || code == KEYCAP ||
           g_unichar_break_type(code) == G_UNICODE_BREAK_EMOJI_MODIFIER;
}

bool scu_text_is_boundary(const ScuText *text, int position)
{
    gunichar before = code_at(text, position - 1), after = code_at(text, position);
    if (!before || !after || scu_is_line_break(before))
        return before != '\r' || after != '\n';
    int halves = 0;
    while (is_flag_half(after) && is_flag_half(code_at(text, position - 1 - halves)))
        halves++;
    GUnicodeBreakType type = g_unichar_break_type(after);
    return halves % 2 == 0 && !g_unichar_ismark(after) && !extends_emoji(after) &&
           !(before == JOINER && g_unichar_type(after) == G_UNICODE_OTHER_SYMBOL) &&
           type != G_UNICODE_BREAK_HANGUL_V_JAMO && type != G_UNICODE_BREAK_HANGUL_T_JAMO;
}

int scu_text_step(const ScuText *text, int position, int step)
{
    do
        position = CLAMP(position + step, 0, scu_text_length(text));
    while (!scu_text_is_boundary(text, position));
    return position;
}

int scu_text_backspace(const ScuText *text, int position)
{
    gunichar last = code_at(text, position - 1);
    return g_unichar_ismark(last) && !extends_emoji(last) ? position - 1
                                                          : scu_text_step(text, position, -1);
}

static bool is_in_word(const ScuText *text, int position)
{
    gunichar code = code_at(text, position);
    if (code == '\'' || code == 0x2019)
        return g_unichar_isalpha(code_at(text, position - 1)) &&
               g_unichar_isalpha(code_at(text, position + 1));
    return g_unichar_isalnum(code) || g_unichar_ismark(code);
}

static int skip(const ScuText *text, int position, int step, bool words)
{
    while (position != (step > 0 ? scu_text_length(text) : 0) &&
           is_in_word(text, position - (step < 0)) == words)
        position = scu_text_step(text, position, step);
    return position;
}

int scu_text_step_word(const ScuText *text, int position, int step)
{
    return skip(text, skip(text, position, step, false), step, true);
}

ScuTextRange scu_text_word_at(const ScuText *text, int position)
{
    bool is_word = is_in_word(text, position) || is_in_word(text, position - 1);
    return (ScuTextRange){skip(text, position, -1, is_word), skip(text, position, 1, is_word)};
}

ScuTextRange scu_text_paragraphs_of(const ScuText *text, ScuTextRange range)
{
    range.end = MIN(MAX(range.end, range.start + 1), scu_text_length(text));
    while (range.start > 0 && !scu_is_line_break(code_at(text, range.start - 1)))
        range.start--;
    while (range.end < scu_text_length(text) && !scu_is_line_break(code_at(text, range.end - 1)))
        range.end++;
    return range;
}
