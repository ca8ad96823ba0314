/* A book is a folder of paintings. Its file book.json only orders them, so whatever other programs
 * do in the folder, every painting there is a page, once. A page that has been renamed or copied is
 * known by its id, and one that the file does not know comes last, by name. Thread-safe. */
#pragma once

#include <scumble/painting.h>

#define SCU_BOOK_FILE "book.json"

typedef struct {
    char *folder;
    GPtrArray *pages; /* the files' names, which it owns */
    bool right_to_left;
} ScuBook;

ScuBook *scu_book_read(const char *folder, GError **error);
void scu_book_free(ScuBook *book);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScuBook, scu_book_free)

/* Keeps the order, atomically, and gives an id to each page that needs one and is not in use.
 * `open` is a painting that this thread is using, or NULL. */
bool scu_book_write(const ScuBook *book, ScuPainting *open, GError **error);

/* These two are new strings. */
char *scu_book_title(const char *folder);
char *scu_book_page_path(const ScuBook *book, int index);
/* By its file's name, with or without the extension; -1 if there is no such page. */
int scu_book_find(const ScuBook *book, const char *name);
void scu_book_move_page(ScuBook *book, int from, int to);
/* Makes a blank page like the one at that index, and puts it after that one. The book is still to
 * be written. */
bool scu_book_add_page(ScuBook *book, int index, GError **error);

/* As people sort names: in any case, and with "Page 2" before "Page 10". */
int scu_compare_names(const char *a, const char *b);
