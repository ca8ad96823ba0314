/* Reads big-endian data without ever leaving its bounds.
 *
 * A read past the end gives zeros and marks the reader as failed, for good. A parser therefore
 * reads a whole record and checks once; only a loop whose count came from the file has to look at
 * `failed` as it goes. */
#pragma once

#include "base/error.h"

typedef struct {
    const uint8_t *at;
    size_t left;
    bool failed;
} ScuReader;

/* Borrows the bytes. */
ScuReader scu_reader_of(GBytes *bytes);

/* The next bytes, or NULL if there are not that many. */
const uint8_t *scu_read_bytes(ScuReader *reader, uint64_t count);
/* The next bytes as a reader of their own. If there are not that many, both readers fail. */
ScuReader scu_read_part(ScuReader *reader, uint64_t count);
/* Skips what would round `length` up to a multiple. Writers leave it out at the very end. */
void scu_read_padding(ScuReader *reader, uint64_t length, unsigned multiple);
/* Moves past the tag and is true only if it comes next. It never fails the reader. */
bool scu_read_tag(ScuReader *reader, const char *tag);

/* A number of up to 8 bytes. */
uint64_t scu_read_unsigned(ScuReader *reader, unsigned size);
float scu_read_f32(ScuReader *reader);
double scu_read_f64(ScuReader *reader);

static inline uint8_t scu_read_u8(ScuReader *reader)
{
    return (uint8_t)scu_read_unsigned(reader, 1);
}

static inline uint16_t scu_read_u16(ScuReader *reader)
{
    return (uint16_t)scu_read_unsigned(reader, 2);
}

static inline uint32_t scu_read_u32(ScuReader *reader)
{
    return (uint32_t)scu_read_unsigned(reader, 4);
}

static inline int16_t scu_read_i16(ScuReader *reader)
{
    return (int16_t)scu_read_u16(reader);
}

static inline int32_t scu_read_i32(ScuReader *reader)
{
    return (int32_t)scu_read_u32(reader);
}

/* Text comes as a new string of valid UTF-8, cut at any NUL, and empty if the read fails. */

/* That many 16-bit units. */
char *scu_read_utf16(ScuReader *reader, uint64_t units);
/* A length byte and text of no stated encoding, the two padded to a multiple. */
char *scu_read_pascal(ScuReader *reader, unsigned multiple);

/* False once the reader has failed, with "WHAT is cut short or damaged". */
bool scu_reader_check(const ScuReader *reader, const char *what, GError **error);
