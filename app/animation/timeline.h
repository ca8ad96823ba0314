/* The frames of an animation in a strip, with playback and their settings. */
#pragma once

#include "core/studio.h"

GtkWidget *studio_timeline_new(Studio *studio);
/* The top-level layer or group that holds the active layer, and its place among those. */
const ScuLayer *studio_active_frame(Studio *studio, int *index);
/* What the timeline's settings button opens. */
GtkWidget *studio_animation_settings_new(Studio *studio);
