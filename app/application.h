/* Starts the toolkit, and opens the window on a file, on the last painting, or on the gallery. */
#pragma once

#include <adwaita.h>

AdwApplication *studio_application_new(GApplicationFlags flags);
