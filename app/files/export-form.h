/* Asks for a format and its options, then for a file, and exports. */
#pragma once

#include "core/studio.h"

void studio_ask_to_export(Studio *studio);
void studio_ask_to_export_animation(Studio *studio);
