#include "io/reader.h"

#include <string.h>

ScuReader scu_reader_of(GBytes *bytes)
{
    return (ScuReader){g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes)};
}

const uint8_t *scu_read_bytes(ScuReader *reader, uint64_t count)
{
    if (reader->failed || count > reader->left) {
        *reader = (ScuReader){.failed = true};
        return NULL;
    }
    const uint8_t *start = reader->at;
    if (count > 0) {
        reader->at += count;
        reader->left -= count;
    }
    return start;
}

ScuReader scu_read_part(ScuReader *reader, uint64_t count)
{
    const uint8_t *start = scu_read_bytes(reader, count);
    return reader->failed ? *reader : (ScuReader){start, count};
}

void scu_read_padding(ScuReader *reader, uint64_t length, unsigned multiple)
{
    scu_read_bytes(reader, MIN((multiple - length % multiple) % multiple, reader->left));
}

bool scu_read_tag(ScuReader *reader, const char *tag)
{
    size_t length = strlen(tag);
    return reader->at && reader->left >= length && memcmp(reader->at, tag, length) == 0 &&
           scu_read_bytes(reader, length);
}

uint64_t scu_read_unsigned(ScuReader *reader, unsigned size)
{
    const uint8_t *bytes = scu_read_bytes(reader, size);
    uint64_t value = 0;
    for (unsigned i = 0; bytes && i < size; i++)
        value = value << 8 | bytes[i];
    return value;
}

float scu_read_f32(ScuReader *reader)
{
    union {
        uint32_t bits;
        float value;
    } number = {scu_read_u32(reader)};
    return number.value;
}

double scu_read_f64(ScuReader *reader)
{
    union {
        uint64_t bits;
        double value;
    } number = {scu_read_unsigned(reader, 8)};
    return number.value;
}

char *scu_read_utf16(ScuReader *reader, uint64_t units)
{
    enum { HIGH = 0xd800, LOW = 0xdc00, SURROGATE_BITS = 0xfc00, REPLACEMENT = 0xfffd };
    ScuReader part = scu_read_part(reader, MIN(units, UINT32_MAX) * 2);
    GString *text = g_string_new(NULL);
    while (part.left > 0) {
        gunichar character = scu_read_u16(&part);
        if (character == 0)
            break;
        ScuReader ahead = part;
        gunichar next = scu_read_u16(&ahead);
        if ((character & SURROGATE_BITS) == HIGH && (next & SURROGATE_BITS) == LOW) {
            character = 0x10000 + ((character - HIGH) << 10) + (next - LOW);
            part = ahead;
        }
        g_string_append_unichar(text, g_unichar_validate(character) ? character : REPLACEMENT);
    }
    return g_string_free(text, FALSE);
}

/* Shift JIS and Windows-1252 overlap, but the bytes that start kana and common kanji are rare
 * punctuation in Western text. */
static const char *guess_encoding(const char *text)
{
    for (const uint8_t *at = (const uint8_t *)text; at[0]; at++) {
        bool starts_kana = at[0] == 0x82 || at[0] == 0x83;
        bool starts_kanji = at[0] >= 0x88 && at[0] <= 0x9f;
        if ((starts_kana && at[1] >= 0x40) || (starts_kanji && at[1] >= 0x80))
            return "CP932";
    }
    return "CP1252";
}

char *scu_read_pascal(ScuReader *reader, unsigned multiple)
{
    size_t length = scu_read_u8(reader);
    const uint8_t *bytes = scu_read_bytes(reader, length);
    scu_read_padding(reader, length + 1, multiple);
    g_autofree char *text = bytes ? g_strndup((const char *)bytes, length) : g_strdup("");
    if (g_utf8_validate(text, -1, NULL))
        return g_steal_pointer(&text);
    char *converted = g_convert(text, -1, "UTF-8", guess_encoding(text), NULL, NULL, NULL);
    return converted ? converted : g_utf8_make_valid(text, -1);
}

bool scu_reader_check(const ScuReader *reader, const char *what, GError **error)
{
    return !reader->failed ||
           scu_fail(error, SCU_ERROR_DAMAGED, "%s is cut short or damaged", what);
}
