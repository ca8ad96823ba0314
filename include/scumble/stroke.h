/* A stroke is a live edit of a painting: it shows as it grows, has the painting to itself, and ends
 * as one undo step. It belongs to the painting's thread.
 *
 * The same samples and options give the same pixels, however they are split into batches. */
#pragma once

#include <scumble/painting.h>

G_BEGIN_DECLS

typedef struct ScuBrush ScuBrush;
typedef struct ScuShape ScuShape;
typedef struct ScuStroke ScuStroke;
typedef struct ScuSnappedStroke ScuSnappedStroke;

/* Any values will do: what is out of range is clamped, and what is not a number is passed over. */
typedef struct {
    double time; /* in seconds, from any start */
    double x, y; /* on the canvas */
    double pressure;
    /* A vector on the canvas that points the way the pen's top leans. Its length is the angle from
     * upright, where 1 is 60 degrees, as in libmypaint. Each part is from -1 to 1. */
    double tilt_x, tilt_y;
    double barrel; /* the pen's rotation about its own axis, in turns */
} ScuPenSample;

/* Sets the tilt from the two angles that Wayland and browsers give: how far the pen leans from
 * upright as seen along each axis, in degrees from -90 to 90. A pen that leans further than 60
 * degrees, or lies flat, keeps its direction and gets a length of 1, so the tilt can be turned
 * with the view and stay in range. */
SCU_API void scu_pen_sample_set_tilt(ScuPenSample *sample, double degrees_x, double degrees_y);

typedef enum {
    SCU_TOOL_BRUSH, /* whatever the brush was made for: it may be an eraser or a blender */
    SCU_TOOL_PAINT,
    SCU_TOOL_ERASE,
    SCU_TOOL_SMUDGE,
    SCU_TOOL_CLONE,
} ScuTool;

typedef enum {
    SCU_SYMMETRY_NONE,
    SCU_SYMMETRY_VERTICAL,     /* a mirror that stands upright: left and right */
    SCU_SYMMETRY_HORIZONTAL,   /* above and below */
    SCU_SYMMETRY_QUADRANT,     /* both */
    SCU_SYMMETRY_RADIAL,       /* `count` copies, turned about the centre */
    SCU_SYMMETRY_KALEIDOSCOPE, /* those, and the mirror image of each */
} ScuSymmetryKind;

enum { SCU_MAX_SYMMETRY_COUNT = 64, SCU_MAX_RADIUS = 1000 };

typedef struct {
    ScuSymmetryKind kind;
    double x, y;  /* the centre */
    double angle; /* of the mirrors, in degrees clockwise */
    int count;
} ScuSymmetry;

/* Start from SCU_STROKE_DEFAULTS. Nothing that it points to needs to outlive scu_stroke_begin(). */
typedef struct {
    const ScuBrush *brush;
    ScuTool tool;
    ScuColor color; /* its alpha scales the opacity */
    double radius;  /* the base radius; 0 for the brush's own */
    double opacity; /* of the whole stroke, times the brush's own */
    uint32_t seed;
    ScuSymmetry symmetry;
    bool unassisted;      /* ignores the painting's guides */
    int clone_x, clone_y; /* how far the clone's source is from the pen */
    /* The pen's own response, ahead of the brush's: what pressures 0, 1/4 ... 1 stand for. */
    double pressure_curve[5];
    double view_zoom, view_rotation; /* for brushes that follow them; the rotation is in radians */
    /* The samples come from a device that is silent while it is still, so a pause between two of
     * them was spent at the first. Otherwise the pen is taken to have moved evenly. */
    bool live;
} ScuStrokeOptions;

#define SCU_STROKE_DEFAULTS                                                                        \
    ((ScuStrokeOptions){                                                                           \
        .color.a = 1, .opacity = 1, .pressure_curve = {0, 0.25, 0.5, 0.75, 1}, .view_zoom = 1})

/* Paints on the active layer, or on its mask if that is active. Fails if that takes no paint or the
 * painting is busy. The stroke is freed by scu_stroke_end() or scu_stroke_cancel(). If any other
 * call on it fails, only those two are left, and the painting stays as it was. */
SCU_API ScuStroke *scu_stroke_begin(ScuPainting *painting, const ScuStrokeOptions *options,
                                    GError **error);

/* Tells a stroke that has no samples yet how the pen hovered, oldest sample first, so that a brush
 * that follows speed starts at the pen's. Only their times and places count, and they paint
 * nothing. A second of them is plenty. Without any from the last 0.1 s before the pen lands, the
 * brush starts at the speed of the stroke's first step. */
SCU_API void scu_stroke_approach(ScuStroke *stroke, const ScuPenSample *samples, size_t count);

/* Paints a batch: as a rule, one frame's samples. */
SCU_API bool scu_stroke_add(ScuStroke *stroke, const ScuPenSample *samples, size_t count,
                            GError **error);
/* Says, on the samples' clock, that the pen is still down. Call it for each frame that has no
 * samples: an airbrush goes on spraying, and a stabiliser catches up. */
SCU_API bool scu_stroke_rest(ScuStroke *stroke, double time, GError **error);
/* For how many seconds the pen has stayed within a few screen pixels of one place. */
SCU_API double scu_stroke_held_for(const ScuStroke *stroke);

/* Repaints the stroke as the shape that it is nearest to. From then on, samples adjust the shape.
 * Where it is like none, it carries on as it was. */
SCU_API bool scu_stroke_snap(ScuStroke *stroke, GError **error);
/* The shape that it has snapped to, borrowed until the next call, or NULL. */
SCU_API const ScuShape *scu_stroke_shape(const ScuStroke *stroke);
/* Repaints it along a shape, with the pressures that it was drawn with. */
SCU_API bool scu_stroke_set_shape(ScuStroke *stroke, const ScuShape *shape, GError **error);

/* Lifts the pen and commits the stroke, unless it touched nothing. */
SCU_API bool scu_stroke_end(ScuStroke *stroke, GError **error);
SCU_API void scu_stroke_cancel(ScuStroke *stroke);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScuStroke, scu_stroke_cancel)

/* As scu_stroke_end(). If the stroke had a shape and made a step, `*snapped` becomes what is needed
 * to edit that shape later, and otherwise NULL. It never changes, so any thread may use it. */
SCU_API bool scu_stroke_end_snapped(ScuStroke *stroke, ScuSnappedStroke **snapped, GError **error);
SCU_API void scu_snapped_stroke_free(ScuSnappedStroke *snapped);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScuSnappedStroke, scu_snapped_stroke_free)
SCU_API const ScuShape *scu_snapped_stroke_shape(const ScuSnappedStroke *snapped);
/* Whether that is the very document that the stroke left. */
SCU_API bool scu_snapped_stroke_is_current(const ScuSnappedStroke *snapped,
                                           const ScuDocument *document);

/* Makes a snapped stroke live again, for scu_stroke_set_shape(). Ending it replaces the undo step
 * that it made, and cancelling it changes nothing. Fails with SCU_ERROR_INVALID if the painting has
 * changed since that step. */
SCU_API ScuStroke *scu_stroke_reopen(ScuPainting *painting, const ScuSnappedStroke *snapped,
                                     GError **error);

G_END_DECLS
