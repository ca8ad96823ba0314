#pragma once

#include <glib/gi18n-lib.h>
#include <scumble/core.h>

/* The message is translated if the program has set its locale, as the app does. */
#define scu_set_error(error, code, message, ...)                                                   \
    g_set_error(error, SCU_ERROR, code, _(message), ##__VA_ARGS__)

/* Sets the error and is false, so that a function can `return scu_fail(...)`. */
#define scu_fail(...) (scu_set_error(__VA_ARGS__), false)
