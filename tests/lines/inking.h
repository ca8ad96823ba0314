/* What the tests of line layers share. */
#pragma once

#include "edit/fixture.h"

/* A session whose active layer is an empty line layer, over an empty layer of paint. */
ScuSession *inking_session(int width, int height);

/* A brush of one width, with no steadying, as arguments of `stroke`. */
#define PLAIN_PEN                                                                                  \
    "'brush':'ink/technical-pen','settings':{'smoothing':0,'slow_tracking':0},'radius':3"

/* A straight line, six wide. */
void ink_line(ScuSession *session, double x0, double y0, double x1, double y1);
/* New text for the `points` of a wave from one place to another, whose pressure swells. */
char *wave_points(double x0, double y0, double x1, double y1, double height, double wavelength);

int line_count(ScuSession *session);
bool is_inked(ScuSession *session, int x, int y);
/* The paint in a column, in whole pixels. */
double ink_in_column(ScuSession *session, int x);

/* Checks that the active layer is still lines, and has the tiles that drawing them all gives. */
void assert_as_drawn_afresh(ScuSession *session);
