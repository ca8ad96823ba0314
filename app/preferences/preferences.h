#pragma once

#include "core/studio.h"

void studio_show_preferences(Studio *studio);
