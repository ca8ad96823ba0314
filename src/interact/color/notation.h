/* Colours as text. */
#pragma once

#include <scumble/scumble.h>

uint8_t scu_channel_to_byte(double channel);
/* A new string such as "#ff8800". */
char *scu_color_to_hex(ScuColor color);
/* Takes what CSS does: hex, whose # may be left out, rgb(), hsl() or a name. Alpha is dropped. */
bool scu_color_from_text(const char *text, ScuColor *color);
