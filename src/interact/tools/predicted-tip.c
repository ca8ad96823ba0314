#include "interact/tools/predicted-tip.h"

#include "brush/brush.h"
#include "brush/pen/stabilizer.h"

static const double WIDEST_PIXELS = 16;
/* Beyond this the painter has asked for a line that trails. */
static const double LONGEST_DELAY_SECONDS = 0.05;
/* It is thinner and fainter than the paint that replaces it, so a wrong guess goes unnoticed. */
static const double SHARE_OF_WIDTH = 0.7, SHARE_OF_OPACITY = 0.6;

static bool lays_plain_color(const ScuStrokeOptions *options)
{
    ScuTool tool = options->tool == SCU_TOOL_BRUSH ? scu_brush_tool(options->brush) : options->tool;
    return (tool == SCU_TOOL_BRUSH || tool == SCU_TOOL_PAINT) &&
           !scu_brush_uses(options->brush, MYPAINT_BRUSH_SETTING_SMUDGE);
}

void scu_predicted_tip_begin(ScuPredictedTip *tip, ScuEditor *editor,
                             const ScuStrokeOptions *options)
{
    const ScuBrushSettings *settings = &options->brush->settings;
    ScuStabilizer stabilizer = scu_stabilizer_start(settings->pen.smoothing, settings->pen.string);
    double delay = G_N_ELEMENTS(stabilizer.stages) * stabilizer.lag;
    double width = 2 * options->radius * scu_viewport_magnification(scu_editor_viewport(editor));
    bool follows_pen = delay <= LONGEST_DELAY_SECONDS && stabilizer.string == 0 &&
                       !scu_editor_canvas(editor)->guides.assist;
    *tip = (ScuPredictedTip){0};
    if (!follows_pen || width > WIDEST_PIXELS || !lays_plain_color(options) ||
        scu_document_mask_is_active(scu_editor_document(editor)))
        return;
    *tip = (ScuPredictedTip){scu_editor_color_on_screen(editor, options->color),
                             SHARE_OF_WIDTH * width, delay};
    tip->color.a *= SHARE_OF_OPACITY * options->opacity * settings->opacity;
}

void scu_predicted_tip_follow(ScuPredictedTip *tip, const ScuPenSample *sample)
{
    int gone = tip->sample_count == SCU_TIP_SAMPLES;
    while (gone < tip->sample_count && tip->samples[gone].time < sample->time - tip->delay)
        gone++;
    tip->sample_count -= gone;
    memmove(tip->samples, tip->samples + gone, tip->sample_count * sizeof *sample);
    tip->samples[tip->sample_count++] = *sample;
    tip->prediction_count = 0;
}

void scu_predicted_tip_extend(ScuPredictedTip *tip, ScuPoint to)
{
    if (tip->width > 0 && tip->sample_count > 0 && tip->prediction_count < SCU_TIP_PREDICTIONS)
        tip->predictions[tip->prediction_count++] = to;
}

void scu_predicted_tip_draw(const ScuPredictedTip *tip, ScuOverlay *overlay)
{
    const double lightest_touch = 0.3;
    if (tip->prediction_count == 0)
        return;
    ScuPoint points[SCU_TIP_SAMPLES + SCU_TIP_PREDICTIONS];
    for (int i = 0; i < tip->sample_count; i++)
        points[i] = (ScuPoint){tip->samples[i].x, tip->samples[i].y};
    memcpy(points + tip->sample_count, tip->predictions, tip->prediction_count * sizeof *points);
    double pressure = fmax(tip->samples[tip->sample_count - 1].pressure, lightest_touch);
    scu_overlay_path(overlay,
                     (ScuPath){SCU_PATH_OPEN, points, tip->sample_count + tip->prediction_count,
                               .color = tip->color, .width = pressure * tip->width});
}
