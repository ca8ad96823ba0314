/* Random commands, made from the command table's own fields, so that new commands join in by
 * themselves. Some are refused, as a painter's would be. */
#pragma once

#include <scumble/session.h>

typedef enum {
    CHANCE_EDITS,      /* only those that make an undo step */
    CHANCE_NO_FILES,   /* also undo, redo, the clipboard, looks and the like */
    CHANCE_EVERYTHING, /* also files in the current folder, and the user's brushes and fonts */
} Chance;

/* For a painting of about `side` pixels a side, which it keeps from growing without end. The
 * caller owns the command. */
json_object *chance_command(ScuSession *session, GRand *rand, Chance chance, int side);
/* JSON in which each X becomes a coordinate, U a number from 0 to 1, E one near 0, and L a layer.
 */
json_object *chance_from_pattern(ScuSession *session, GRand *rand, const char *pattern, int side);
