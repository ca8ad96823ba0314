/* The two ways in which Procreate compresses a tile. Each gives how many bytes it unpacked, or 0 if
 * the data is damaged or would not fit. */
#pragma once

#include "io/reader.h"

/* A raw LZO1X stream. */
size_t scu_unpack_lzo(ScuReader packed, uint8_t *to, size_t capacity);
/* LZ4 blocks in the framing of Apple's compression library. */
size_t scu_unpack_apple_lz4(ScuReader packed, uint8_t *to, size_t capacity);
