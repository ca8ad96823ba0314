/* Gives a panel its body, from NAME.ui or else from its table, and the frame that its place has. */
#pragma once

#include "panels/panel.h"

/* A .ui file's object `content` is the body. Its `header`, if any, goes beside a card's title. */
void studio_frame_panel(StudioPanel *panel, const char *place);
/* Shows a framed panel as a dialog or a window of its own. */
void studio_present_panel(StudioPanel *panel, GtkWindow *parent, bool modal);
