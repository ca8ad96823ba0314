/* The rows of the tables of a text's fields. `text` has them with their defaults and `text.set`
 * without, so each list takes a macro that is given a field's default, and gives it or NULL. */
#pragma once

#include "text/description.h"

#define SCU_WITH_DEFAULT(json) json
#define SCU_WITHOUT_DEFAULT(json) NULL

extern const char *const scu_align_names[],
    *const scu_valign_names[], *const scu_direction_names[], *const scu_anchor_names[];

/* clang-format off */
#define SCU_IN_STYLE(member) .offset = offsetof(ScuTextStyle, member)
#define SCU_IN_TEXT(member) .offset = offsetof(ScuText, member)

#define SCU_TEXT_STYLE_FIELDS(DEFAULT) \
    {"font", SCU_FIELD_TEXT, \
     "A family and styles, such as \"Serif Bold Italic\", or a PostScript name.", \
     .fallback = DEFAULT("\"Sans\""), SCU_IN_STYLE(font)}, \
    {"size", SCU_FIELD_NUMBER, \
     "The font size, which is the height of the em.", .fallback = DEFAULT("48"), \
     .min = SCU_MIN_TEXT_SIZE, .max = SCU_MAX_TEXT_SIZE, SCU_IN_STYLE(size)}, \
    {"color", SCU_FIELD_COLOR, "Its colour.", .fallback = DEFAULT("\"#000000\""), \
     SCU_IN_STYLE(color)}, \
    {"bold", SCU_FIELD_BOOL, "Whether it is bold.", SCU_IN_STYLE(bold)}, \
    {"italic", SCU_FIELD_BOOL, "Whether it is italic.", SCU_IN_STYLE(italic)}, \
    {"underline", SCU_FIELD_BOOL, "Whether it is underlined.", SCU_IN_STYLE(underline)}, \
    {"strikethrough", SCU_FIELD_BOOL, \
     "Whether it is struck through.", SCU_IN_STYLE(strikethrough)}, \
    {"capitals", SCU_FIELD_BOOL, "Whether it is shown in capitals.", SCU_IN_STYLE(capitals)}, \
    {"letter_spacing", SCU_FIELD_NUMBER, \
     "The extra space between letters, up to twice the font size.", \
     .fallback = DEFAULT("0"), .min = -SCU_MAX_TEXT_SIZE, .max = SCU_MAX_TEXT_SIZE, \
     SCU_IN_STYLE(letter_spacing)}, \
    {"tracking", SCU_FIELD_NUMBER, \
     "The extra space between letters, in thousandths of the font size.", \
     .fallback = DEFAULT("0"), .min = -1000, .max = 2000, SCU_IN_STYLE(tracking)}, \
    {"rise", SCU_FIELD_NUMBER, "How far it is lifted from the baseline.", \
     .fallback = DEFAULT("0"), .min = -SCU_MAX_SIDE, .max = SCU_MAX_SIDE, SCU_IN_STYLE(rise)}, \
    {"leading", SCU_FIELD_NUMBER, "The distance from the previous baseline. 0 is automatic.", \
     .fallback = DEFAULT("0"), .max = SCU_MAX_SIDE, SCU_IN_STYLE(leading)}, \
    {"align", SCU_FIELD_CHOICE, \
     "The alignment of its lines. In right-to-left text, the start is the right side.", \
     .fallback = DEFAULT("\"start\""), .choices = scu_align_names, SCU_IN_STYLE(align)}, \
    {"paragraph_spacing", SCU_FIELD_NUMBER, "The extra space after each paragraph.", \
     .fallback = DEFAULT("0"), .min = -SCU_MAX_SIDE, .max = SCU_MAX_SIDE, \
     SCU_IN_STYLE(paragraph_spacing)}

/* These have no member of their own. */
#define SCU_TEXT_CONTENT_FIELDS(is_new) \
    {"text", SCU_FIELD_TEXT, "Plain text, in one line or several.", .required = (is_new)}, \
    {"runs", SCU_FIELD_LIST, \
     "Parts in other styles, in order. Each has a `start` and an `end`, which count characters " \
     "from 0, and any of the arguments from `font` to `paragraph_spacing`."}

#define SCU_TEXT_FRAME_FIELDS(DEFAULT, is_new) \
    {"x", SCU_FIELD_NUMBER, "Its left edge.", .required = (is_new), \
     .min = -SCU_MAX_COORDINATE, .max = SCU_MAX_COORDINATE, SCU_IN_TEXT(x)}, \
    {"y", SCU_FIELD_NUMBER, "Its top.", .required = (is_new), \
     .min = -SCU_MAX_COORDINATE, .max = SCU_MAX_COORDINATE, SCU_IN_TEXT(y)}, \
    {"anchor", SCU_FIELD_CHOICE, \
     "With \"baseline\", `x` and `y` lie on the first baseline at the aligned side, as in " \
     "Photoshop. In a box, the ascenders then touch the top.", \
     .fallback = DEFAULT("\"corner\""), .choices = scu_anchor_names, SCU_IN_TEXT(anchor)}, \
    {"width", SCU_FIELD_NUMBER, "The width of its box, at which lines wrap. 0 is no limit.", \
     .fallback = DEFAULT("0"), .max = SCU_MAX_SIDE, SCU_IN_TEXT(width)}, \
    {"height", SCU_FIELD_NUMBER, \
     "The height of its box, at which vertical text wraps. 0 is no limit.", \
     .fallback = DEFAULT("0"), .max = SCU_MAX_SIDE, SCU_IN_TEXT(height)}, \
    {"valign", SCU_FIELD_CHOICE, "Where the lines lie in the box. For columns, top is the right.", \
     .fallback = DEFAULT("\"top\""), .choices = scu_valign_names, SCU_IN_TEXT(valign)}, \
    {"hide_overflow", SCU_FIELD_BOOL, \
     "Hides the lines that do not fit the box. The reply then has `hides_lines`.", \
     SCU_IN_TEXT(hide_overflow)}, \
    {"direction", SCU_FIELD_CHOICE, \
     "By default each paragraph runs the way of its first letter. Columns go from right to left.", \
     .fallback = DEFAULT("\"auto\""), .choices = scu_direction_names, SCU_IN_TEXT(direction)}, \
    {"line_spacing", SCU_FIELD_NUMBER, "Multiplies the automatic leading.", \
     .fallback = DEFAULT("1"), .min = 0.1, .max = 5, SCU_IN_TEXT(line_spacing)}, \
    {"auto_leading", SCU_FIELD_NUMBER, \
     "The automatic leading as a multiple of the size, or 0 for the font's own.", \
     .fallback = DEFAULT("0"), .max = 10, SCU_IN_TEXT(auto_leading)}, \
    {"matrix", SCU_FIELD_TUPLE, \
     "A 2 × 2 matrix, by rows, that rotates and skews it about `x` and `y`.", \
     .fallback = DEFAULT("[1, 0, 0, 1]"), .count = 4, .min = -SCU_MAX_TEXT_SIZE, \
     .max = SCU_MAX_TEXT_SIZE, SCU_IN_TEXT(matrix)}
/* clang-format on */
