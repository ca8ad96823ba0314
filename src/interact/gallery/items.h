/* What the gallery shows: paintings and stacks, searched and sorted, or the pages of one stack. */
#pragma once

#include "base/files.h"
#include "book/book.h"
#include "interact/core/editor.h"

typedef struct {
    char *path, *title;
    GPtrArray *paintings; /* its own path, or those of a stack's pages */
    int page_count;       /* of a stack; 0 for a painting */
    int page_number;      /* within its stack, from 1; 0 outside one */
    int last_page_number;
    int64_t modified; /* for a stack, of its latest page */
} ScuGalleryItem;

typedef enum { SCU_LATEST_FIRST, SCU_OLDEST_FIRST, SCU_BY_NAME } ScuGalleryOrder;

/* These give new arrays of ScuGalleryItem, which free their items. */

/* A search, unless it is NULL or blank, keeps what has each of its words in its title, in any case
 * and with or without accents. It looks into stacks too. */
GArray *scu_gallery_items(ScuEditor *editor, const char *search, ScuGalleryOrder order);
GArray *scu_stack_items(const ScuBook *book);
