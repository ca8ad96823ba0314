#pragma once

enum { SCU_PRESSURE_CURVE_POINTS = 5 };

/* Follows a smooth curve through values for evenly spaced pressures from 0 to 1. It never
 * overshoots them, and the straight curve gives each pressure back exactly. */
double scu_pressure_through(const double curve[SCU_PRESSURE_CURVE_POINTS], double pressure);
