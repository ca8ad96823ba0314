/* A small canvas with a painting of its own, which is never saved, and the main window's kit. */
#pragma once

#include "core/studio.h"

GtkWidget *studio_pad_new(Studio *main_studio);
Studio *studio_pad_studio(GtkWidget *pad);
/* Starts a blank sheet that fills the pad. */
void studio_pad_clear(GtkWidget *pad);
