/* Deflate, and the zlib streams that wrap it. Thread-safe.
 *
 * ISA-L packs, and unpacks what comes in pieces. libdeflate unpacks whole buffers, at which it is
 * faster; bench/formats/inflate.c measures by how much. */
#pragma once

#include "io/reader.h"

/* No deflated byte stands for more than this many. */
enum { SCU_DEFLATE_MAX_RATIO = 1032 };

/* Appends one whole zlib stream. */
void scu_deflate(GByteArray *stream, const uint8_t *bytes, size_t size);
/* Appends a piece of one, which needs none of the others, and gives the piece's checksum. */
uint32_t scu_deflate_piece(GByteArray *stream, const uint8_t *bytes, size_t size, bool first,
                           bool last);
/* The checksum of two pieces, one after the other. That of nothing is 1. */
uint32_t scu_deflate_join_checksums(uint32_t first, uint32_t second, size_t second_size);

typedef enum { SCU_DEFLATE_BARE, SCU_DEFLATE_ZLIB } ScuDeflateWrapper;

/* False unless the stream is sound and holds exactly that many bytes. */
bool scu_inflate(ScuReader stream, ScuDeflateWrapper wrapper, void *to, size_t size);
/* Only the start of a zlib stream. False if it is damaged, or ends, before that many bytes. */
bool scu_inflate_start(ScuReader stream, void *to, size_t size);

/* The checksum of PNG and ZIP, carried on from that of what went before, or from 0. */
uint32_t scu_crc32(uint32_t before, const void *bytes, size_t size);
