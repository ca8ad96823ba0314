/* A numeric control's value as a place along its slider, from 0 to 1, and as text. */
#pragma once

#include "interact/core/control.h"

double scu_slider_position(const ScuControl *control, double value);
/* These two keep to its range and its unit. A drag sticks briefly at zero. */
double scu_slider_value_at(const ScuControl *control, double position, bool dragging);
double scu_slider_clamp(const ScuControl *control, double value);
/* How far a key moves it from that value. */
double scu_slider_step(const ScuControl *control, double value, double steps);

/* A new string, with the unit. */
char *scu_slider_text(const ScuControl *control, double value);
/* Takes a point or a comma, with or without the unit. False if there is no number. */
bool scu_slider_parse(const ScuControl *control, const char *text, double *value);
