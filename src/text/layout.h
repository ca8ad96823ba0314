/* Where a text's lines and characters lie.
 *
 * They lie in a plane of their own, in which lines run along x and follow each other down y, also
 * for vertical text. A layout is plain data, which any thread may read. */
#pragma once

#include "text/description.h"

typedef struct {
    ScuSetLine set;
    ScuPoint origin;     /* the left end of its baseline */
    double size;         /* of its largest characters */
    double pitch;        /* from the baseline before, less any space between paragraphs */
    double auto_leading; /* what that would be with no leading given */
    ScuAlign align;      /* never SCU_ALIGN_START */
    bool is_hidden;      /* it does not fit the box */
} ScuTextLine;

typedef struct {
    ScuTextLine *lines;
    int line_count;          /* at least 1 */
    ScuSetCharacter *places; /* of each character, from its line's origin */
    ScuBox frame;            /* the box, as far as the text has one, and else what the lines fill */
    ScuMatrix matrix;        /* to the canvas */
    char *family;            /* of the font that was found for its own style */
} ScuTextLayout;

/* Given a place for it, it also gives what can draw the lines. In a browser it is not for the
 * studio's thread. */
ScuTextLayout *scu_text_lay_out(const ScuText *text, ScuTypeset **typeset, GError **error);
void scu_text_layout_free(ScuTextLayout *layout);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScuTextLayout, scu_text_layout_free)

static inline bool scu_text_layout_hides_lines(const ScuTextLayout *layout)
{
    return layout->lines[layout->line_count - 1].is_hidden;
}

/* The room that a line takes up. */
ScuBox scu_text_line_box(const ScuTextLine *line);
/* The pixels of the canvas that those of all its lines touch. */
ScuRect scu_text_layout_rect(const ScuTextLayout *layout);
/* How many pixels a rectangle round those, and round all its ink, has. */
double scu_text_layout_area(const ScuTextLayout *layout);
/* How far below the top of a box Photoshop puts the first baseline. */
bool scu_text_first_baseline(const ScuText *text, const ScuTextLayout *layout, double *depth,
                             GError **error);

/* A place between characters. Where a line wraps, two carets have the same position. */
typedef struct {
    int position;
    bool ends_line;
} ScuCaret;

/* These take any position, as the text may have changed since it was laid out. */
int scu_text_layout_line_of(const ScuTextLayout *layout, ScuCaret caret);
double scu_text_layout_x_of(const ScuTextLayout *layout, ScuCaret caret);
/* The line that is nearest to a height, and the caret on a line that is nearest to an x. */
int scu_text_layout_line_at(const ScuTextLayout *layout, double y);
ScuCaret scu_text_layout_caret_at(const ScuTextLayout *layout, int line, double x);
