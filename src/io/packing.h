/* Appends big-endian numbers to the part of a file that is being put together. */
#pragma once

#include "io/reader.h"

#include <string.h>

static inline void scu_put_unsigned(GByteArray *bytes, uint64_t value, unsigned size)
{
    uint64_t big_endian = GUINT64_TO_BE(value);
    g_byte_array_append(bytes, (const uint8_t *)&big_endian + sizeof value - size, size);
}

static inline void scu_put_u8(GByteArray *bytes, uint8_t value)
{
    scu_put_unsigned(bytes, value, 1);
}

static inline void scu_put_u16(GByteArray *bytes, uint16_t value)
{
    scu_put_unsigned(bytes, value, 2);
}

static inline void scu_put_u32(GByteArray *bytes, uint32_t value)
{
    scu_put_unsigned(bytes, value, 4);
}

/* Without its NUL. */
static inline void scu_put_text(GByteArray *bytes, const char *text)
{
    g_byte_array_append(bytes, (const uint8_t *)text, strlen(text));
}

/* All that it has left. */
static inline void scu_put_reader(GByteArray *bytes, ScuReader data)
{
    if (data.left > 0)
        g_byte_array_append(bytes, data.at, (guint)data.left);
}

static inline void scu_put_f64(GByteArray *bytes, double value)
{
    uint64_t bits;
    memcpy(&bits, &value, sizeof bits);
    scu_put_unsigned(bytes, bits, sizeof bits);
}

/* A count of 16-bit units and then those, with a NUL as the last if it is `terminated`. */
static inline void scu_put_utf16(GByteArray *bytes, const char *text, bool terminated)
{
    glong count = 0;
    g_autofree gunichar2 *units = g_utf8_to_utf16(text, -1, NULL, &count, NULL);
    scu_put_u32(bytes, (uint32_t)count + terminated);
    for (glong i = 0; i < count + terminated; i++)
        scu_put_u16(bytes, i < count ? units[i] : 0);
}

/* Appends zeros until the length since `start` is a multiple. */
static inline void scu_put_padding(GByteArray *bytes, size_t start, unsigned multiple)
{
    while ((bytes->len - start) % multiple != 0)
        scu_put_u8(bytes, 0);
}

/* Replaces a number that was put earlier. */
static inline void scu_set_u32(GByteArray *bytes, size_t offset, uint32_t value)
{
    uint32_t big_endian = GUINT32_TO_BE(value);
    memcpy(bytes->data + offset, &big_endian, sizeof big_endian);
}

/* A part states its length in 32 bits, which scu_end_part() fills in. */
static inline size_t scu_start_part(GByteArray *bytes)
{
    scu_put_u32(bytes, 0);
    return bytes->len;
}

static inline void scu_end_part(GByteArray *bytes, size_t start)
{
    scu_set_u32(bytes, start - sizeof(uint32_t), (uint32_t)(bytes->len - start));
}
