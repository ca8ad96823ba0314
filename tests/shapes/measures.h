/* What the tests of shapes, panels and balloons share. */
#pragma once

#include "edit/fixture.h"
#include "shapes/shapes-layer.h"

/* The sum of one premultiplied channel, in pixels. */
double channel_area(const ScuTileMap *tiles, int channel);
const ScuLayer *layer_named(ScuSession *session, const char *name);
/* Checks that every shapes layer, and every panel's mask, is just as it would be if drawn afresh.
 */
void assert_as_if_fresh(ScuSession *session);
