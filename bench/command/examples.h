/* One use of every script command. */
#pragma once

#include <stddef.h>

/* What a command has to go through, which sets its memory limit. */
typedef enum {
    TOUCHES_NOTHING,
    TOUCHES_INDEX,     /* an entry for each tile, and none of its pixels */
    TOUCHES_SELECTION, /* a byte for each pixel of the canvas */
    TOUCHES_LAYER,     /* the active one, which is dense */
    TOUCHES_ALL,       /* every layer */
} Touches;

/* Commands are JSON, in which @0.25 stands for that share of the canvas's side. They run in a
 * folder that holds the files made by `example_files`. */
typedef struct {
    Touches touches;
    const char *command;
    const char *setup[3];
} Example;

/* Both end with NULL for a command. */
extern const Example examples[];
extern const char *const example_files[];
