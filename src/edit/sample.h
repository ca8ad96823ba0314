/* Reading colours from a painting. Thread-safe. */
#pragma once

#include "compose/plan.h"
#include "document/document.h"

/* What a tool on this layer works on, as a picture: its mask if that is active, or else its paint.
 */
ScuPlan *scu_target_plan(const ScuDocument *document, ScuLayerId layer);

/* The mean of the pixels of `within` that are no further than `radius` from one. Each counts by its
 * alpha, so transparency lends no colour. */
bool scu_sample_color(const ScuPlan *plan, int x, int y, double radius, ScuRect within,
                      ScuColor *color, GError **error);

enum { SCU_HISTOGRAM_BINS = 256 };

/* For red, green, blue and luminance, the share of the selected paint at each level. Of a large
 * picture it takes some rows only. */
bool scu_sample_histogram(const ScuDocument *document, const GArray *layers,
                          double shares[4][SCU_HISTOGRAM_BINS], ScuProgress *progress,
                          GError **error);
