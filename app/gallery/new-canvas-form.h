/* Asks for a preset, or a size and a profile, and starts a painting. */
#pragma once

#include "core/studio.h"

void studio_ask_for_new_canvas(Studio *studio);
