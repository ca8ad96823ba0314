/* What the display's benchmarks share. */
#pragma once

#include "support/measure.h"

#include <scumble/display.h>

/* Takes a settled draft. */
ScuSession *session_of(ScuDocument *taken);
/* Updates until the frame is complete. */
ScuFrame *settle(ScuDisplay *display, ScuSession *session, const ScuView *view);

/* The median time from a step of a drag, which previews a command with a new number for one of its
 * arguments, to the complete frame. */
double drag_ms(ScuDisplay *display, ScuSession *session, const ScuView *view, const char *op,
               const char *argument);
