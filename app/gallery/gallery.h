/* The page that shows the paintings. */
#pragma once

#include "core/studio.h"

GtkWidget *studio_gallery_new(Studio *studio);
