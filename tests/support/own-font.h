#pragma once

#include "support/test.h"

#include <string.h>

/* DejaVu Serif, with "Pear" in place of "Deja" in its names: a font that no system has. */
static inline char *write_own_font(void)
{
    g_autofree char *bytes = NULL;
    size_t size;
    g_assert_true(g_file_get_contents("/usr/share/fonts/truetype/dejavu/DejaVuSerif.ttf", &bytes,
                                      &size, NULL));
    for (char *at = bytes; (at = memmem(at, bytes + size - at, "Deja", 4));)
        memcpy(at, (char[]){'P', 'e', 'a', 'r'}, 4);
    for (char *at = bytes; (at = memmem(at, bytes + size - at, "D\0e\0j\0a", 7));)
        memcpy(at, (char[]){'P', 0, 'e', 0, 'a', 0, 'r'}, 7);
    char *path = test_path("pear.ttf");
    g_assert_true(g_file_set_contents(path, bytes, (gssize)size, NULL));
    return path;
}
