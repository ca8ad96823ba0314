/* A brush is a counted value. One that is shared never changes, so any thread may paint with it;
 * one that was just made or copied is its maker's to write. */
#pragma once

#include "brush/image.h"
#include "brush/settings.h"

#include <mypaint-brush.h>
#include <scumble/brush.h>

enum { SCU_MAX_CURVE_POINTS = 64, SCU_MAX_TIPS = 1024 };

typedef struct {
    float x, y;
} ScuCurvePoint;

/* What an input adds to a libmypaint setting. */
typedef struct {
    MyPaintBrushSetting setting;
    MyPaintBrushInput input;
    int count;
    ScuCurvePoint points[SCU_MAX_CURVE_POINTS];
} ScuCurve;

struct ScuBrush {
    gatomicrefcount references;
    char *name, *description; /* owned; either may be NULL */

    float base[MYPAINT_BRUSH_SETTINGS_COUNT]; /* libmypaint's base values */
    GArray *curves;                           /* of ScuCurve; see scu_brush_set_curve() */
    ScuBrushSettings settings;

    GPtrArray *tips;      /* of ScuBrushImage, which it owns; with none, the tip is round */
    ScuBrushImage *grain; /* owned, or NULL; it has one channel */
    /* Owned, or NULL. It follows the same pen, keeps its size in proportion, and paint shows only
     * through its marks. Its dynamics and stamp count, but not its grain or its dual. */
    ScuBrush *dual;
};

/* With libmypaint's default base values (but no pigment), no curves and the default settings. So
 * that it paints at all, give MYPAINT_BRUSH_SETTING_OPAQUE_MULTIPLY a value or a curve. */
ScuBrush *scu_brush_new(const char *name);
/* A writable one that shares the images. */
ScuBrush *scu_brush_copy(const ScuBrush *brush);

/* Of a brush that has tips, the one that best stands for them. */
static inline ScuBrushImage *scu_brush_typical_tip(const ScuBrush *brush)
{
    bool last_is_fullest = brush->settings.tip_order == SCU_TIP_ORDER_PRESSURE;
    return brush->tips->pdata[last_is_fullest ? brush->tips->len - 1 : 0];
}

static inline bool scu_brush_has_grain(const ScuBrush *brush)
{
    return brush->grain || brush->settings.paper;
}

/* Replaces a curve, or with no points removes it. Refuses what libmypaint would abort on: one
 * point, too many, x that falls, numbers that are not finite. */
bool scu_brush_set_curve(ScuBrush *brush, MyPaintBrushSetting setting, MyPaintBrushInput input,
                         const ScuCurvePoint *points, int count, GError **error);
/* NULL if there is none. */
const ScuCurve *scu_brush_curve(const ScuBrush *brush, MyPaintBrushSetting setting,
                                MyPaintBrushInput input);
int scu_brush_curve_count(const ScuBrush *brush, MyPaintBrushSetting setting);
/* Whether a setting can be other than 0. */
bool scu_brush_uses(const ScuBrush *brush, MyPaintBrushSetting setting);

typedef struct {
    float least, most;
} ScuRange;

/* What a setting can come to while its inputs stay within their curves. */
ScuRange scu_brush_range(const ScuBrush *brush, MyPaintBrushSetting setting);
/* Gives a setting a value and takes its curves away. */
void scu_brush_fix(ScuBrush *brush, MyPaintBrushSetting setting, float value);

/* With opaque_linearize, each of n overlapping dabs gets 1 - (1 - flow)^(1/n), which leaps as the
 * flow reaches 1. This keeps a flow that varies just short of that. */
void scu_brush_ease_flow(ScuBrush *brush);

/* The base radius in pixels, which libmypaint keeps as a logarithm. */
void scu_brush_set_radius(ScuBrush *brush, double radius);
/* Multiplies it. */
void scu_brush_grow(ScuBrush *brush, double growth);
/* A new reference to the brush as it is on a painting of that resolution, with sizes in pixels. */
ScuBrush *scu_brush_at_dpi(const ScuBrush *brush, double dpi);
/* The distance between dabs as a share of their diameter, as other programs give it. */
double scu_brush_spacing(const ScuBrush *brush);
void scu_brush_set_spacing(ScuBrush *brush, double spacing);

/* Gives its base values and curves to a libmypaint brush that has no curves yet. */
void scu_brush_load(const ScuBrush *brush, MyPaintBrush *engine);
