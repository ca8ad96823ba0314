#pragma once

#include "core/studio.h"

/* Hands what was copied here to the desktop's clipboard manager, if there is one, and then calls
 * the function. The engine must run until then, as it makes the picture. */
void studio_store_clipboard(Studio *studio, void (*then)(Studio *studio));
