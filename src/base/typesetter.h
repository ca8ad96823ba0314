/* The platform's text: a service, which a build may lack or bring for itself. It finds fonts,
 * breaks paragraphs into lines, shapes and draws them. Where the lines go is left to text/layout.h.
 *
 * Lengths are in pixels. Within a line, x runs along it from its left end, and y down from its
 * baseline. A column of vertical text is a line that has yet to be turned a quarter clockwise, with
 * its baseline down its middle. Any thread may set text, and only that thread may use the result.
 */
#pragma once

#include "base/projection.h"

typedef enum {
    SCU_ALIGN_LEFT, /* of the page, whichever way the script runs */
    SCU_ALIGN_CENTER,
    SCU_ALIGN_RIGHT,
    SCU_ALIGN_JUSTIFY,
    SCU_ALIGN_START, /* the side from which the paragraph is read */
} ScuAlign;

typedef enum {
    SCU_DIRECTION_AUTO, /* each paragraph runs the way of its first letter */
    SCU_DIRECTION_LTR,
    SCU_DIRECTION_RTL,
    SCU_DIRECTION_VERTICAL,
} ScuDirection;

typedef struct {
    const char *font; /* a family and styles, such as "Noto Serif Bold", or a PostScript name */
    double size;      /* of the em */
    ScuColor color;
    bool bold, italic, underline, strikethrough, capitals;
    double letter_spacing;
    double tracking; /* more of that, in thousandths of the em */
    double rise;
    double leading; /* from the baseline before, or 0 for automatic */
    /* A paragraph takes these from its first character. */
    ScuAlign align;
    double paragraph_spacing;
} ScuTextStyle;

typedef struct {
    gunichar code;
    int style; /* an index */
} ScuCharacter;

/* Fonts */

typedef struct {
    char *path;
    char *family, *postscript_name;
    int weight; /* 400 is regular, and 700 bold */
    bool italic;
} ScuFontFace;

/* From now on, the system's fonts are joined by just these. */
bool scu_typesetter_use_fonts(const ScuFontFace *faces, int count, GError **error);

enum { SCU_FONT_NAME_SIZE = 256 };

typedef struct {
    bool is_installed; /* or else the names are those of a substitute */
    char family[SCU_FONT_NAME_SIZE];
    char postscript_name[SCU_FONT_NAME_SIZE]; /* empty if the platform does not tell */
} ScuFoundFont;

bool scu_typesetter_find_font(const ScuTextStyle *style, ScuFoundFont *found, GError **error);

/* Setting */

/* Capitals and tracking have been worked into the characters and the letter spacing. */
typedef struct {
    const ScuCharacter *characters; /* every paragraph ends with '\n' */
    int count;
    const ScuTextStyle *styles;
    int style_count;
    double room; /* the length at which lines wrap, or 0 */
    ScuDirection direction;
} ScuParagraphs;

typedef struct {
    int start, end; /* of its characters, less any '\n' */
    double width, ascent, descent;
    double height; /* from the baseline before, as its fonts would have it */
    ScuBox ink;
    bool is_rtl;    /* its paragraph is */
    bool has_emoji; /* glyphs with colours of their own */
} ScuSetLine;

/* Where a character starts and ends along its line, in reading order. */
typedef struct {
    float from, to;
} ScuSetCharacter;

typedef struct ScuTypeset ScuTypeset;

/* Appends to an array of ScuSetLine, and fills in a place for each character but the '\n's. */
ScuTypeset *scu_typeset_new(const ScuParagraphs *text, GArray *lines, ScuSetCharacter *places,
                            GError **error);
void scu_typeset_free(ScuTypeset *typeset);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScuTypeset, scu_typeset_free)

/* Drawing */

typedef struct {
    int line;
    ScuPoint origin;
} ScuLinePlace;

/* What some lines have in one style. Each is moved to its origin, and then by the matrix. */
typedef struct {
    const ScuLinePlace *lines;
    int line_count;
    int style;
    ScuMatrix matrix; /* affine */
    ScuRect rect;     /* of the pixels to draw; its width is a multiple of 4 */
} ScuTypePass;

/* These draw into rows with no padding that start as zeros. Letters are a byte of coverage a pixel;
 * emoji are four bytes of straight sRGB and alpha. */
bool scu_typeset_draw_letters(const ScuTypeset *typeset, const ScuTypePass *pass, uint8_t *coverage,
                              GError **error);
bool scu_typeset_draw_emoji(const ScuTypeset *typeset, const ScuTypePass *pass, uint8_t *rgba,
                            GError **error);
