/* Lets wet paint flow by the clock. It runs only while there is some, and gives way to the pen. */
#pragma once

#include "interact/core/panel.h"

extern const ScuPanelClass scu_wet_clock;

/* For a stroke that has just begun, which the document does not show yet. */
void scu_wet_clock_wake(ScuEditor *editor);
