/* What the tests of layered files share. */
#pragma once

#include "formats/layered/likeness.h"
#include "formats/layered/made-up.h"
#include "support/test.h"

/* Reading must succeed. Given `notes`, it sets that to all of them, a line each. */
ScuDocument *read_import(ScuImport import, char **notes);
/* The same with all layers, and there must be no notes. Takes the bytes. */
ScuDocument *read_whole(GBytes *taken);
/* Reading must fail, with these words in its message. Takes the bytes. */
void assert_refused(GBytes *taken, ScuError code, const char *words);

const ScuLayer *layer_named(const ScuDocument *document, const char *name);
/* Of the picture, straight. */
ScuColor color_at(const ScuDocument *document, int x, int y);

/* The same tree and properties, and every pixel within so many fix15 steps. */
void assert_same_layers(const ScuLayer *actual, const ScuLayer *expected, int steps);

#define assert_contains(text, words)                                                               \
    G_STMT_START                                                                                   \
    {                                                                                              \
        if (!strstr(text, words))                                                                  \
            g_error("\"%s\" is not in \"%s\"", words, text);                                       \
    }                                                                                              \
    G_STMT_END
