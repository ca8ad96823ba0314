/* What the pen tester says of the events on its pad. */
#pragma once

#include <scumble/studio.h>

typedef struct {
    double counting_since, rate;
    int counted;
} ScuPenReport;

/* A new line such as "Pen · pressure 40% · tilt 12°, 3°". */
char *scu_pen_report_take(ScuPenReport *report, const ScuInput *input);
