/* What the studio asks of the desktop. */
#pragma once

#include "host/host.h"

void studio_serve_requests(GtkWindow *window, StudioHost *host);
