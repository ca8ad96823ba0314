#pragma once

#include <scumble/core.h>

/* Of the words (ended by NULL, and at least one), the one that the fewest typing slips turn into
 * `typed`. */
const char *scu_nearest_word(const char *typed, const char *const *words);

/* Fails with "Unknown WHAT "TYPED"; did you mean "NEAREST"?". There may be no words. */
bool scu_fail_unknown(GError **error, const char *what, const char *typed,
                      const char *const *words);
