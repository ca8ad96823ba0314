/* Strokes a path as PostScript does, by giving a fill a polygon for each piece, join and cap. They
 * all turn the same way, so the nonzero rule unites them. */
#pragma once

#include "formats/layered/path-fill.h"

typedef enum { SCU_CAP_BUTT, SCU_CAP_ROUND, SCU_CAP_SQUARE } ScuLineCap;
typedef enum { SCU_JOIN_MITER, SCU_JOIN_ROUND, SCU_JOIN_BEVEL } ScuLineJoin;

enum { SCU_MAX_DASH_LENGTHS = 6 };

/* Lengths are in pixels. */
typedef struct {
    double width, miter_limit;
    ScuLineCap cap;
    ScuLineJoin join;
    int dash_count; /* of lengths, drawn and left out in turn, whose sum must not be 0 */
    double dashes[SCU_MAX_DASH_LENGTHS], dash_offset;
} ScuLineStyle;

/* A closed path's last point is its first. */
void scu_path_stroke(ScuPathFill *fill, const ScuLineStyle *style, const ScuPoint *points,
                     size_t count, bool closed);
