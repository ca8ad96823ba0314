#include "interact/gallery/items.h"

#include "book/book.h"
#include "interact/files/listing.h"
#include "io/file.h"

static void clear_item(void *data)
{
    ScuGalleryItem *item = data;
    g_free(item->path);
    g_free(item->title);
    g_ptr_array_unref(item->paintings);
}

static GArray *new_items(void)
{
    GArray *items = g_array_new(false, false, sizeof(ScuGalleryItem));
    g_array_set_clear_func(items, clear_item);
    return items;
}

static void add_painting(GArray *items, const char *path, int page_number, int last)
{
    ScuFileStatus status = {0};
    scu_path_status(path, &status);
    ScuGalleryItem item = {g_strdup(path),
                           scu_file_stem(path),
                           g_ptr_array_new_with_free_func(g_free),
                           .page_number = page_number,
                           .last_page_number = last,
                           .modified = status.modified};
    g_ptr_array_add(item.paintings, g_strdup(path));
    g_array_append_val(items, item);
}

GArray *scu_stack_items(const ScuBook *book)
{
    GArray *items = new_items();
    for (int i = 0; i < (int)book->pages->len; i++) {
        g_autofree char *path = scu_book_page_path(book, i);
        add_painting(items, path, i + 1, (int)book->pages->len);
    }
    return items;
}

static void add_stack(GArray *items, const char *folder, bool with_pages)
{
    g_autoptr(ScuBook) book = scu_book_read(folder, NULL);
    if (!book || book->pages->len == 0)
        return;
    g_autoptr(GArray) pages = scu_stack_items(book);
    ScuGalleryItem stack = {g_strdup(folder), scu_book_title(folder),
                            g_ptr_array_new_with_free_func(g_free), (int)pages->len};
    for (guint i = 0; i < pages->len; i++) {
        const ScuGalleryItem *page = &g_array_index(pages, ScuGalleryItem, i);
        g_ptr_array_add(stack.paintings, g_strdup(page->path));
        stack.modified = MAX(stack.modified, page->modified);
        if (with_pages)
            add_painting(items, page->path, page->page_number, page->last_page_number);
    }
    g_array_append_val(items, stack);
}

static char *plain_letters(const char *text)
{
    g_autofree char *valid = g_utf8_make_valid(text, -1), *folded = g_utf8_casefold(valid, -1);
    g_autofree char *apart = g_utf8_normalize(folded, -1, G_NORMALIZE_ALL);
    GString *plain = g_string_new(NULL);
    for (const char *at = apart; *at; at = g_utf8_next_char(at)) {
        gunichar character = g_utf8_get_char(at);
        bool is_accent = character >= 0x300 && character < 0x370;
        if (!is_accent)
            g_string_append_unichar(plain, character);
    }
    return g_string_free(plain, false);
}

static bool has_words(const char *title, char **words)
{
    g_autofree char *plain = plain_letters(title);
    while (*words && strstr(plain, *words))
        words++;
    return !*words;
}

static int compare_items(const void *a, const void *b, void *order)
{
    const ScuGalleryItem *first = a, *second = b;
    int later = (first->modified > second->modified) - (first->modified < second->modified);
    ScuGalleryOrder wanted = *(ScuGalleryOrder *)order;
    return wanted == SCU_BY_NAME || later == 0 ? scu_compare_names(first->title, second->title)
           : wanted == SCU_OLDEST_FIRST        ? later
                                               : -later;
}

GArray *scu_gallery_items(ScuEditor *editor, const char *search, ScuGalleryOrder order)
{
    g_autofree char *plain = g_strstrip(plain_letters(search ?: ""));
    g_auto(GStrv) words = g_strsplit(plain, " ", -1);
    g_auto(GStrv) paintings = scu_loose_paintings(editor);
    g_auto(GStrv) stacks = scu_listed_stacks();
    GArray *items = new_items();
    for (char **path = paintings; *path; path++)
        add_painting(items, *path, 0, 0);
    for (char **folder = stacks; *folder; folder++)
        add_stack(items, *folder, words[0] != NULL);
    for (guint i = items->len; words[0] && i-- > 0;) {
        if (!has_words(g_array_index(items, ScuGalleryItem, i).title, words))
            g_array_remove_index_fast(items, i);
    }
    g_array_sort_with_data(items, compare_items, &order);
    return items;
}
