/* Random commands, made from the command table's own fields, so that new commands join in by
 * themselves. Some are refused, as a painter's would be. */
#pragma once

#include <scumble/session.h>

typedef enum {
    CHANCE_EDITS,      /* only those that make an undo step */
    CHANCE_NO_FILES,   /* also undo, redo, the clipboard, looks and the like */
    CHANCE_EVERYTHING, /* also exports and imports, in the current folder */
} Chance;

/* For a painting of about `side` pixels a side, which it keeps from growing without end. The
 * caller owns the command. */
json_object *chance_command(ScuSession *session, GRand *rand, Chance chance, int side);
