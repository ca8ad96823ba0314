/* The short, seeded run of every target, which needs no special compiler. */
#include "fuzz.h"
#include "support/test.h"

static void mutate(GByteArray *bytes)
{
    static const uint8_t edges[] = {0, 1, 0x7f, 0x80, 0xff, '-', '9', '"', '[', '\n'};
    guint at = g_test_rand_int_range(0, (int)bytes->len);
    guint length = g_test_rand_int_range(1, 9);
    length = MIN(length, bytes->len - at);
    switch (g_test_rand_int_range(0, 8)) {
    case 0:
        g_byte_array_set_size(bytes, at);
        break;
    case 1:
        g_byte_array_remove_range(bytes, at, length);
        break;
    case 2:
        memmove(bytes->data + at, bytes->data + g_test_rand_int_range(0, (int)at + 1), length);
        break;
    case 3:
    case 4:
        memset(bytes->data + at, edges[g_test_rand_int_range(0, sizeof edges)], (length + 1) / 2);
        break;
    default:
        bytes->data[at] ^= 1 << g_test_rand_int_range(0, 8);
    }
}

static void survives_mutations(const void *data)
{
    const FuzzTarget *target = data;
    g_autoptr(GPtrArray) seeds = fuzz_seeds(target);
    g_assert_cmpuint(seeds->len, >, 0);
    guint rounds = g_test_slow() ? 20000 : 300;
    for (guint round = 0; round < rounds; round++) {
        GByteArray *bytes = g_bytes_unref_to_array(g_bytes_ref(seeds->pdata[round % seeds->len]));
        for (int left = round < seeds->len ? 0 : g_test_rand_int_range(1, 4); left && bytes->len;
             left--)
            mutate(bytes);
        /* A copy of the exact size, so that the sanitizer sees a read past its end. */
        g_autoptr(GBytes) input = g_bytes_new(bytes->data, bytes->len);
        g_byte_array_unref(bytes);
        target->run(input);
    }
}

SCU_TEST(every_parser_survives_mutated_input)
{
    const GPtrArray *targets = fuzz_targets();
    for (guint i = 0; i < targets->len; i++) {
        g_test_message("%s", ((const FuzzTarget *)targets->pdata[i])->name);
        survives_mutations(targets->pdata[i]);
    }
}
