#pragma once

#include <scumble/core.h>

/* Sets the error and is false, so that a function can `return scu_fail(...)`. */
#define scu_fail(error, code, ...) (g_set_error(error, SCU_ERROR, code, __VA_ARGS__), false)
