#pragma once

#include <scumble/display.h>

/* Brings the whole canvas up to date at full resolution, whatever is in view. With `full` it takes
 * nothing to be up to date, and uses no partial composite. */
bool scu_display_render(ScuDisplay *display, ScuPainting *painting, bool full,
                        ScuProgress *progress, GError **error);
