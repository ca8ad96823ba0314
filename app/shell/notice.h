/* The studio's notices, and the zoom and angle as they change, each shown for a moment. */
#pragma once

#include "core/studio.h"

GtkWidget *studio_notice_new(Studio *studio);
