/* A stroke's options, worked out: brushes adapted to the tool, size and colour, and the finish
 * that their dabs will need. */
#pragma once

#include "brush/finish.h"

typedef struct {
    ScuBrush *brush;
    ScuBrush *dual;  /* or NULL */
    ScuPaper *paper; /* or NULL */
    float flow;      /* a factor for every dab */
    bool smudges;
    bool loaded;     /* it has bristles: see loaded-stroke.h. It then smudges too. */
    bool locks_dabs; /* alpha lock is up to the dabs, not to the finish */
    ScuFinish finish;
} ScuStrokeSetup;

/* The paper may be NULL for a brush that does not use it. The brush's sizes are taken as pixels:
 * see scu_brush_at_dpi(). */
ScuStrokeSetup scu_stroke_setup_make(const ScuStrokeOptions *options, const ScuPaper *paper,
                                     bool alpha_lock);
void scu_stroke_setup_clear(ScuStrokeSetup *setup);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ScuStrokeSetup, scu_stroke_setup_clear)
