/* Many pages as one PDF, one CBZ, or a strip. Only one page is open at a time. Thread-safe. */
#pragma once

#include "exchange/series.h"

#include <scumble/painting.h>

typedef struct {
    const GPtrArray *paths; /* of the pages, in any format that can be read; at least one */
    bool right_to_left;
    const ScuFormat *pictures; /* what a CBZ's pages or a strip's pieces are in */
    int piece_height;          /* of a strip */
    ScuExport export;          /* with no document */
} ScuBookExport;

/* Fails with the page's name. */
ScuPainting *scu_book_open_page(const char *path, GPtrArray *notes, GError **error);

/* Into an empty output, which the caller commits. */
bool scu_book_write_pdf(const ScuBookExport *book, ScuOutput *output, GError **error);
bool scu_book_write_cbz(const ScuBookExport *book, ScuOutput *output, GError **error);

/* A strip is the pages one below the other, all as wide as the first, cut into pieces. */
typedef struct {
    int width;
    int64_t height;
} ScuStripSize;

bool scu_book_measure_strip(const ScuBookExport *book, ScuStripSize *size, GError **error);
/* The series has a file for each piece. */
bool scu_book_write_strip(const ScuBookExport *book, ScuStripSize size, const ScuSeries *series,
                          GError **error);
