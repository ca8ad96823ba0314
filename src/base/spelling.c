#include "base/spelling.h"

#include "base/error.h"

#include <string.h>

enum { COMPARED_LENGTH = 64 };

/* Insertions, deletions, substitutions and swaps of neighbours, ignoring case. */
static int edit_distance(const char *a, const char *b)
{
    int a_length = (int)strnlen(a, COMPARED_LENGTH);
    int b_length = (int)strnlen(b, COMPARED_LENGTH);
    uint8_t edits[COMPARED_LENGTH + 1][COMPARED_LENGTH + 1] = {0};
    for (int i = 0; i <= a_length; i++) {
        for (int j = 0; j <= b_length; j++) {
            int fewest = i + j;
            if (i > 0 && j > 0) {
                bool differ = g_ascii_tolower(a[i - 1]) != g_ascii_tolower(b[j - 1]);
                fewest = MIN(edits[i - 1][j], edits[i][j - 1]) + 1;
                fewest = MIN(fewest, edits[i - 1][j - 1] + differ);
            }
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
                fewest = MIN(fewest, edits[i - 2][j - 2] + 1);
            edits[i][j] = (uint8_t)fewest;
        }
    }
    return edits[a_length][b_length];
}

static const char *nearest_word(const char *typed, const char *const *words)
{
    const char *nearest = NULL;
    int fewest = INT_MAX;
    for (; *words; words++) {
        int edits = edit_distance(typed, *words);
        if (edits < fewest) {
            fewest = edits;
            nearest = *words;
        }
    }
    return nearest;
}

bool scu_fail_unknown(GError **error, const char *what, const char *typed, const char *const *words)
{
    if (!words[0])
        return scu_fail(error, SCU_ERROR_NOT_FOUND, "Unknown %s \"%s\"", what, typed);
    return scu_fail(error, SCU_ERROR_NOT_FOUND, "Unknown %s \"%s\"; did you mean \"%s\"?", what,
                    typed, nearest_word(typed, words));
}
