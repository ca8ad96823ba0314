/* What the tests of wet paint share. They measure the picture as a scanner would, on white, and
 * know nothing of the planes behind it. */
#pragma once

#include "document/wetness.h"
#include "support/test.h"

#define BLUE "#2a62b8"
#define RED "#d42a48"

/* A straight stroke at full pressure, lasting a tenth of a second. `more` is members to add. */
void wet_line(ScuSession *session, const char *brush, const char *color, ScuPoint from, ScuPoint to,
              const char *more);
/* A dab of radius 16. */
void wet_drop(ScuSession *session, const char *brush, const char *color, ScuPoint at);
/* One stroke to and fro that covers the rectangle, and about 35 pixels more. */
void wet_area(ScuSession *session, const char *brush, const char *color, ScuRect area);
void let_flow(ScuSession *session, double seconds);
bool is_wet(ScuSession *session);

/* The optical density of the active layer in one channel: -log2 of the light that it passes. */
typedef struct {
    int width;
    float values[];
} Scan;

Scan *scan(ScuSession *session, int channel);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Scan, g_free)
double scan_mean(const Scan *scan, ScuRect area);
double scan_deviation(const Scan *scan, ScuRect area);
double mean_density(ScuSession *session, int channel, ScuRect area);
/* The 20 pixels a side about a point. */
ScuRect around(int x, int y);
