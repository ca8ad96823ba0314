#pragma once

#include "support/test.h"

/* The test's book, which it makes if need be. */
char *book_folder(void);
/* A path in it, with ".scumble" added. */
char *page_path(const char *title);
/* Saves a page of one colour there: 40 × 60 within a bleed of 5, which is white. */
void make_page(const char *title, const char *color);
