#include "interact/core/slider.h"

static bool is_whole(const ScuControl *control)
{
    return control->unit == SCU_UNIT_COUNT || control->unit == SCU_UNIT_WHOLE_PIXELS;
}

double scu_slider_clamp(const ScuControl *control, double value)
{
    return fmin(fmax(is_whole(control) ? round(value) : value, control->min), control->max);
}

double scu_slider_position(const ScuControl *control, double value)
{
    if (control->max <= control->min)
        return 0;
    value = fmin(fmax(value, control->min), control->max);
    if (control->scale == SCU_SCALE_LOGARITHMIC)
        return log(value / control->min) / log(control->max / control->min);
    double share = (value - control->min) / (control->max - control->min);
    return control->scale == SCU_SCALE_CUBIC ? cbrt(share) : share;
}

double scu_slider_value_at(const ScuControl *control, double position, bool dragging)
{
    const double detent = 0.008; /* about a pixel either side of zero */
    double span = control->max - control->min;
    position = fmin(fmax(position, 0), 1);
    double value = control->min + span * pow(position, control->scale == SCU_SCALE_CUBIC ? 3 : 1);
    if (control->scale == SCU_SCALE_LOGARITHMIC)
        value = control->min * pow(control->max / control->min, position);
    bool sticks = dragging && control->min < 0 && fabs(value) < span * detent;
    return scu_slider_clamp(control, sticks ? 0 : value);
}

double scu_slider_step(const ScuControl *control, double value, double steps)
{
    if (control->type == SCU_CONTROL_NUMBER)
        return scu_slider_clamp(control,
                                value + steps * (control->unit == SCU_UNIT_PERCENT ? 0.01 : 1));
    double moved =
        scu_slider_value_at(control, scu_slider_position(control, value) + steps / 100, false);
    return moved == value && is_whole(control) ? scu_slider_clamp(control, value + steps) : moved;
}

char *scu_slider_text(const ScuControl *control, double value)
{
    /* Adding zero keeps a minus sign off it. */
    switch (control->unit) {
    case SCU_UNIT_PERCENT:
        return g_strdup_printf(_("%.0f%%"), round(value * 100) + 0.0);
    case SCU_UNIT_PIXELS:
    case SCU_UNIT_WHOLE_PIXELS:
        return g_strdup_printf(_("%.*f px"), !is_whole(control) && value < 10, value);
    case SCU_UNIT_POINTS:
        return g_strdup_printf(_("%g pt"), round(value * 10) / 10);
    case SCU_UNIT_DEGREES:
        return g_strdup_printf("%.0f°", round(value) + 0.0);
    case SCU_UNIT_COUNT:
        return g_strdup_printf("%.0f", value);
    default:
        return control->type == SCU_CONTROL_NUMBER
                   ? g_strdup_printf("%g", round(value * 100) / 100)
                   : g_strdup_printf("%.*f", fabs(value) < 100 ? 2 : 0, value);
    }
}

bool scu_slider_parse(const ScuControl *control, const char *text, double *value)
{
    g_autofree char *plain = g_strdelimit(g_strdup(text), ",", '.');
    char *end = NULL;
    double number = g_ascii_strtod(plain, &end);
    if (end == plain || !isfinite(number))
        return false;
    *value = scu_slider_clamp(control, control->unit == SCU_UNIT_PERCENT ? number / 100 : number);
    return true;
}
