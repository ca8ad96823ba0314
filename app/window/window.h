/* The main window: one studio, its canvas, and the places where its panels show. */
#pragma once

#include "host/host.h"

G_DECLARE_FINAL_TYPE(StudioWindow, studio_window, STUDIO, WINDOW, AdwApplicationWindow)

StudioWindow *studio_window_new(GtkApplication *application);
ScuStudio *studio_window_studio(StudioWindow *self);
