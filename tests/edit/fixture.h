/* What the tests of the editing tools share. */
#pragma once

#include "support/test.h"

typedef ScuColor (*Pattern)(int x, int y);

/* A session whose one layer has the pattern all over the canvas, or dense made-up paint. */
ScuSession *fixture_with(int width, int height, Pattern pattern);
ScuSession *fixture_dense(int width, int height);
/* Replaces the active layer's paint. */
void fixture_paint(ScuSession *session, Pattern pattern);

/* Of the active layer, borrowed. */
const ScuTileMap *fixture_tiles(ScuSession *session);
/* Premultiplied, from 0 to 1. */
double fixture_channel(const ScuTileMap *tiles, int x, int y, int channel);
double fixture_alpha(ScuSession *session, int x, int y);
/* From 0 to 255. */
int fixture_selected(ScuSession *session, int x, int y);

/* The greatest, in fix15 steps, within a rectangle of pixels. */
int fixture_difference(const ScuTileMap *a, const ScuTileMap *b, ScuRect rect);
/* A new map of what the screen shows of a document. */
ScuTileMap *fixture_picture(const ScuDocument *document);

/* A command in which 'single quotes' will do. */
json_object *fixture_command(const char *text);
/* Previews one, and gives a new reference to what then shows. */
ScuDocument *fixture_preview(ScuSession *session, const ScuPreviewHint *hint, const char *command);

/* Checks the `rect` that a query replies with. */
void assert_rect_reply(ScuSession *session, const char *command, ScuRect expected);

#define assert_hash(session, expected)                                                             \
    G_STMT_START                                                                                   \
    {                                                                                              \
        g_autofree char *hash_ = test_hash(session);                                               \
        g_assert_cmpstr(hash_, ==, expected);                                                      \
    }                                                                                              \
    G_STMT_END

#define assert_near(actual, expected, tolerance)                                                   \
    g_assert_cmpfloat(fabs((double)(actual) - (expected)), <=, tolerance)
