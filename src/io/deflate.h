/* Deflate, and the zlib streams that wrap it. Thread-safe. */
#pragma once

#include <scumble/core.h>

/* Appends one whole zlib stream. */
void scu_deflate(GByteArray *stream, const uint8_t *bytes, size_t size);
/* Appends a piece of one, which needs none of the others, and gives the piece's checksum. */
uint32_t scu_deflate_piece(GByteArray *stream, const uint8_t *bytes, size_t size, bool first,
                           bool last);
