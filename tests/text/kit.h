/* What the tests of text share. Most use DejaVu Sans, whose metrics they know. */
#pragma once

#include "base/json.h"
#include "document/text-layer.h"
#include "io/values.h"
#include "support/test.h"

#include <scumble/json.h>

#define DEJAVU_FOLDER "/usr/share/fonts/truetype/dejavu/"

/* From the font's own tables, in ems. */
#define ASCENT (1901 / 2048.0)
#define LINE (2384 / 2048.0)
#define H_HEIGHT (1493 / 2048.0)
#define H_LEFT (201 / 2048.0)
#define H_RIGHT (1339 / 2048.0)
#define H_ADVANCE (1540 / 2048.0)

/* 600 × 400, with a text layer in DejaVu Sans. The arguments are members of a command. */
ScuSession *session_with_text(const char *arguments);
const ScuLayer *active_layer(ScuSession *session);
/* The active layer's description as `info` gives it, or NULL if its kind there is not "text". */
json_object *described_text(ScuSession *session);
/* Round the active layer's paint. */
ScuBox ink_of(ScuSession *session);
/* Where a font is not installed, it marks the test as skipped. */
bool has_font(const char *family);

#define assert_within(actual, expected, tolerance)                                                 \
    g_assert_cmpfloat(fabs((actual) - (expected)), <=, tolerance)
#define assert_box(actual, l, t, r, b, tolerance)                                                  \
    G_STMT_START                                                                                   \
    {                                                                                              \
        ScuBox box_ = (actual);                                                                    \
        assert_within(box_.left, l, tolerance);                                                    \
        assert_within(box_.top, t, tolerance);                                                     \
        assert_within(box_.right, r, tolerance);                                                   \
        assert_within(box_.bottom, b, tolerance);                                                  \
    }                                                                                              \
    G_STMT_END
