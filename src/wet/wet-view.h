/* Tints wet paper blue on the screen, the deeper the wetter. */
#pragma once

#include <scumble/painting.h>

void scu_painting_show_wetness(ScuPainting *painting, bool is_shown);
