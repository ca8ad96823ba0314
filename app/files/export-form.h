/* Each of these asks for options, then for a file, and exports. */
#pragma once

#include "core/studio.h"

void studio_ask_to_export(Studio *studio);
void studio_ask_to_export_animation(Studio *studio);

/* Of a native file, or for NULL of the open painting. */
void studio_ask_to_export_timelapse(Studio *studio, const char *from);
void studio_ask_to_share(Studio *studio, const char *from);
