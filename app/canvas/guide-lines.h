/* The painting's guides and the axes of symmetry. They have a widget of their own so that GTK keeps
 * them drawn while the cursor and the paint change. */
#pragma once

#include "core/studio.h"

GtkWidget *studio_guide_lines_new(Studio *studio);
/* Shows these instead of the painting's while they are being dragged; NULL ends that. */
void studio_preview_guides(Studio *studio, const ScuGuides *guides);
