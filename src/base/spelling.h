#pragma once

#include <scumble/core.h>

/* Fails with "Unknown WHAT "TYPED"; did you mean "NEAREST"?". The words are ended by NULL, and
 * there may be none. */
bool scu_fail_unknown(GError **error, const char *what, const char *typed,
                      const char *const *words);
