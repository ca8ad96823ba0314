/* A fast pen's samples lie far apart, and straight lines between them would make a polygon. So each
 * segment bulges as the path has been curving. Only samples up to the segment's end are consulted,
 * so the line always reaches the newest one and nothing is painted twice, except at a mark's start.
 *
 * A segment stays straight after a sudden turn, after one or two turns on their own, in a zigzag,
 * and where the samples come less often than any pen sends them. */
#pragma once

#include "brush/pen/samples.h"

/* It takes this many samples to tell a curve from corners. */
enum { SCU_CURVE_OPENING = 5 };

typedef struct {
    ScuPenSample from, to;
    double bulge; /* how far its middle lies to the right of its chord */
    int pieces;   /* straight ones, which pass for it */
} ScuArc;

/* The segment that ends at `index`. For the first sample it is a point. */
ScuArc scu_curve_arc(const GArray *samples, size_t index);
/* Whether the last sample has changed the segments before its own. */
bool scu_curve_revises_start(const GArray *samples);

/* The end of a piece, counted from 1. */
ScuPenSample scu_arc_at(const ScuArc *arc, int piece);
