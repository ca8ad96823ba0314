/* Whose a key is. The studio has it first, unless the painter is typing, has a menu open, or has
 * come to a control by keyboard. So a control that was merely tapped never takes Space or Enter. */
#pragma once

#include "host/host.h"

void studio_route_keys(GtkWindow *window, StudioHost *host, GtkWidget *canvas);
