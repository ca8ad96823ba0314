/* A window that lists every action's keys and the gestures. Choosing an action rebinds it. */
#pragma once

#include "core/studio.h"

void studio_show_shortcuts(Studio *studio);
