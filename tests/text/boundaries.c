#include "text/boundaries.h"
#include "support/test.h"

#include <pango/pango.h>

SCU_TEST(a_caret_stops_where_pango_would_have_it)
{
    static const char *const pieces[] = {"a",      "é",        "e\u0301",
                                         " ",      "\r\n",     "\n",
                                         "🇫🇷",     "👍🏽", "👩‍👩‍👧",
                                         "❤️", "1️⃣",  "\u1112\u1161\u11ab",
                                         "漢",     "שָׁ",        "กิ"};
    for (int round = 0; round < 200; round++) {
        g_autoptr(GString) words = g_string_new(NULL);
        for (int i = 0; i < 6; i++)
            g_string_append(words, pieces[g_test_rand_int_range(0, G_N_ELEMENTS(pieces))]);
        g_autoptr(ScuText) text = scu_text_new_empty();
        g_assert_true(scu_text_replace(text, (ScuTextRange){0}, words->str, 0, NULL));
        PangoLogAttr expected[64];
        pango_get_log_attrs(words->str, -1, 0, NULL, expected, scu_text_length(text) + 1);
        for (int i = 0; i <= scu_text_length(text); i++)
            g_assert_cmpint(scu_text_is_boundary(text, i), ==, expected[i].is_cursor_position);
    }
}
