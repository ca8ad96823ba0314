/* Progress and a Cancel button, for a job that has lasted long enough to be noticed. */
#pragma once

#include "core/studio.h"

GtkWidget *studio_busy_bar_new(Studio *studio);
