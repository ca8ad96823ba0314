/* The one window: the editor while a painting is open, and otherwise the gallery. */
#pragma once

#include "core/studio.h"

G_DECLARE_FINAL_TYPE(StudioWindow, studio_window, STUDIO, WINDOW, AdwApplicationWindow)

/* It is empty until a painting is opened or the gallery is shown. */
StudioWindow *studio_window_new(GtkApplication *application);
Studio *studio_window_studio(StudioWindow *self);
void studio_window_show_gallery(StudioWindow *self);
