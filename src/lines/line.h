/* A line is one touch of the pen: the path that it took after the pen stage, and all else that is
 * needed to make the same dabs along it again. */
#pragma once

#include "base/projection.h"
#include "brush/input-filter.h"

enum { SCU_MAX_LINE_SAMPLES = 1 << 18 };

/* Names a brush among a layer's, by a hash of what it is. */
typedef uint64_t ScuBrushKey;

typedef struct {
    ScuBrushKey brush;
    ScuTool tool;
    ScuColor color;
    double radius, opacity;
    uint32_t seed;
    double zoom, rotation; /* of the view, for brushes that follow them */
    ScuApproach approach;
    /* How the pen itself has been mirrored in the x axis, and then turned, in radians. */
    bool mirrored;
    double turn;
    double log_scale; /* the logarithm of how much it has been enlarged since it was drawn */
} ScuLineSettings;

typedef struct {
    uint32_t id; /* 0 until it joins a layer */
    ScuLineSettings style;
    GArray *samples; /* of ScuPathSample: at least one */
} ScuLine;

/* Takes the samples. */
ScuLine *scu_line_new(const ScuLineSettings *style, GArray *taken);
void scu_line_free(ScuLine *line);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScuLine, scu_line_free)

/* A new list that owns its lines. */
GPtrArray *scu_line_list_new(void);
/* A new line along a part of one: see centerline.h. */
ScuLine *scu_line_part(const ScuLine *line, double from, double to);
/* The same for a line that has been subdivided. */
ScuLine *scu_line_simplified_part(const ScuLine *line, double from, double to);

/* The most that its brush's size allows at a sample. The dabs may be smaller. */
static inline double scu_line_radius_at(const ScuLine *line, const ScuPathSample *sample)
{
    return line->style.radius * sample->size;
}

/* Its width follows the mean scale, and its nib turns with it. False if it would pass the horizon
 * or leave the range of coordinates. */
bool scu_line_transform(ScuLine *line, const ScuMatrix *matrix, GError **error);
