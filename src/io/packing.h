/* Appends big-endian numbers to the part of a file that is being put together. */
#pragma once

#include <scumble/core.h>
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
