/* PackBits, the run-length coding of Photoshop's files. */
#pragma once

#include "io/reader.h"

/* No packed byte stands for more than this many. */
enum { SCU_PACKBITS_MAX_RATIO = 64 };

/* Unpacks exactly `size` bytes; false if the data ends before that. */
bool scu_packbits_unpack(ScuReader packed, uint8_t *to, size_t size);

/* Unpacks a picture stored as a 16-bit packed length for each row, and then the rows. */
bool scu_packbits_read_rows(ScuReader *reader, uint8_t *to, size_t row_size, size_t rows);
