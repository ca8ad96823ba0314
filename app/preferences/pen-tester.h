/* A pad to draw on, with what the pen reports written under it. */
#pragma once

#include "core/studio.h"

GtkWidget *studio_pen_tester_new(Studio *studio);
