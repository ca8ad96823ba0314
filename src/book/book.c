#include "book/book.h"

#include "base/error.h"
#include "base/files.h"
#include "book/page-id.h"
#include "document/page.h"
#include "document/paper.h"
#include "formats/press.h"
#include "io/file.h"
#include "io/output.h"
#include "store/store.h"

#include <scumble/json.h>

enum { MAX_FILE_SIZE = 1 << 24 };

int scu_compare_names(const char *a, const char *b)
{
    g_autofree char *valid_a = g_utf8_make_valid(a, -1), *valid_b = g_utf8_make_valid(b, -1);
    g_autofree char *first = g_utf8_casefold(valid_a, -1), *second = g_utf8_casefold(valid_b, -1);
    return strverscmp(first, second) ?: strcmp(a, b);
}

char *scu_book_title(const char *folder)
{
    g_autofree char *whole = g_canonicalize_filename(folder, NULL);
    return g_filename_display_basename(whole);
}

char *scu_book_page_path(const ScuBook *book, int index)
{
    return g_build_filename(book->folder, book->pages->pdata[index], NULL);
}

int scu_book_find(const ScuBook *book, const char *name)
{
    g_autofree char *longer = g_strconcat(name, SCU_FILE_EXTENSION, NULL);
    guint index;
    return g_ptr_array_find_with_equal_func(book->pages, name, g_str_equal, &index) ||
                   g_ptr_array_find_with_equal_func(book->pages, longer, g_str_equal, &index)
               ? (int)index
               : -1;
}

void scu_book_move_page(ScuBook *book, int from, int to)
{
    g_ptr_array_insert(book->pages, to, g_ptr_array_steal_index(book->pages, from));
}

void scu_book_free(ScuBook *book)
{
    g_free(book->folder);
    g_ptr_array_unref(book->pages);
    g_free(book);
}

/* --- Reading --- */

/* One that is missing or damaged is NULL, which reads as an empty object. */
static json_object *read_order(const char *folder)
{
    g_autofree char *path = g_build_filename(folder, SCU_BOOK_FILE, NULL);
    g_autoptr(GBytes) bytes = scu_file_read(path, NULL);
    size_t size = bytes ? g_bytes_get_size(bytes) : 0;
    return size > 0 && size <= MAX_FILE_SIZE
               ? scu_json_parse(g_bytes_get_data(bytes, NULL), (gssize)size, NULL)
               : NULL;
}

/* From that member of each entry to its place, counted from 1. It borrows the text. */
static GHashTable *index_by(json_object *entries, const char *member)
{
    GHashTable *places = g_hash_table_new(g_str_hash, g_str_equal);
    for (int i = scu_json_length(entries); i > 0; i--) {
        const char *key = scu_json_get_text(json_object_array_get_idx(entries, i - 1), member);
        if (key)
            g_hash_table_insert(places, (char *)key, GINT_TO_POINTER(i));
    }
    return places;
}

static int place_in(GHashTable *places, const char *key)
{
    return key ? GPOINTER_TO_INT(g_hash_table_lookup(places, key)) : 0;
}

typedef struct {
    char *name, *title;
    int rank;
} Found;

static int compare_found(const void *a, const void *b)
{
    const Found *first = a, *second = b;
    return first->rank != second->rank ? first->rank - second->rank
                                       : scu_compare_names(first->title, second->title);
}

/* A page that is known only by its id comes just after the one of that name, if that is there. */
static int rank_of(const char *path, GHashTable *by_name, GHashTable *by_id)
{
    g_autofree char *name = g_filename_display_basename(path);
    if (place_in(by_name, name))
        return 2 * place_in(by_name, name);
    g_autofree char *id = g_hash_table_size(by_id) > 0 ? scu_page_id(path, NULL) : NULL;
    return place_in(by_id, id) ? 2 * place_in(by_id, id) + 1 : INT_MAX;
}

static bool is_page(const char *name, const char *path)
{
    ScuFileStatus status;
    return name[0] != '.' && scu_path_has_native_extension(name) &&
           scu_path_status(path, &status) && status.is_regular;
}

ScuBook *scu_book_read(const char *folder, GError **error)
{
    g_autoptr(GDir) listing = g_dir_open(folder, 0, error);
    if (!listing)
        return NULL;
    g_autoptr(json_object) order = read_order(folder);
    json_object *entries = json_object_object_get(order, "pages");
    g_autoptr(GHashTable) by_name = index_by(entries, "name");
    g_autoptr(GHashTable) by_id = index_by(entries, "id");
    g_autoptr(GArray) found = g_array_new(false, false, sizeof(Found));
    for (const char *name; (name = g_dir_read_name(listing));) {
        g_autofree char *path = g_build_filename(folder, name, NULL);
        if (is_page(name, path))
            g_array_append_val(found, ((Found){g_strdup(name), scu_file_stem(name),
                                               rank_of(path, by_name, by_id)}));
    }
    g_array_sort(found, compare_found);

    ScuBook book = {g_strdup(folder), g_ptr_array_new_with_free_func(g_free),
                    scu_json_get_bool(order, "right_to_left")};
    for (guint i = 0; i < found->len; i++) {
        g_ptr_array_add(book.pages, g_array_index(found, Found, i).name);
        g_free(g_array_index(found, Found, i).title);
    }
    return g_memdup2(&book, sizeof book);
}

/* --- Writing --- */

static json_object *entries_of(const ScuBook *book, ScuPainting *open)
{
    json_object *entries = json_object_new_array();
    g_autoptr(GHashTable) taken = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (int i = 0; i < (int)book->pages->len; i++) {
        g_autofree char *path = scu_book_page_path(book, i), *id = scu_page_id(path, open);
        if (!id || g_hash_table_contains(taken, id)) {
            g_free(id);
            id = scu_page_renew_id(path, open);
        }
        g_autofree char *name = g_filename_display_basename(path);
        json_object_array_add(entries, scu_json_format("{'name': %s, 'id': %s}", name, id));
        if (id)
            g_hash_table_add(taken, g_steal_pointer(&id));
    }
    return entries;
}

/* A page that is away, in the trash or in the middle of a sync, keeps its place after the one that
 * came before it. Gives a new list. */
static json_object *with_absent_pages(json_object *entries, json_object *before)
{
    g_autoptr(GHashTable) by_name = index_by(entries, "name");
    g_autoptr(GHashTable) by_id = index_by(entries, "id");
    int count = scu_json_length(entries);
    g_autofree GList **absent_after = g_new0(GList *, count + 1);
    for (int i = 0, last_present = 0; i < scu_json_length(before); i++) {
        json_object *entry = json_object_array_get_idx(before, i);
        const char *id = scu_json_get_text(entry, "id");
        int place = place_in(by_name, scu_json_get_text(entry, "name")) ?: place_in(by_id, id);
        if (place)
            last_present = place;
        else if (id)
            absent_after[last_present] = g_list_prepend(absent_after[last_present], entry);
    }
    json_object *all = json_object_new_array();
    for (int place = 0; place <= count; place++) {
        if (place > 0)
            json_object_array_add(all,
                                  json_object_get(json_object_array_get_idx(entries, place - 1)));
        g_autoptr(GList) absent = g_list_reverse(absent_after[place]);
        for (GList *link = absent; link; link = link->next)
            json_object_array_add(all, json_object_get(link->data));
    }
    return all;
}

bool scu_book_write(const ScuBook *book, ScuPainting *open, GError **error)
{
    g_autoptr(json_object) before = read_order(book->folder);
    g_autoptr(json_object) entries = entries_of(book, open);
    g_autoptr(json_object) order =
        scu_json_format("{'right_to_left': %i, 'pages': %p}", book->right_to_left,
                        with_absent_pages(entries, json_object_object_get(before, "pages")));
    const char *text = json_object_to_json_string_ext(order, JSON_C_TO_STRING_PRETTY);
    g_autofree char *path = g_build_filename(book->folder, SCU_BOOK_FILE, NULL);
    return scu_file_write(path, text, strlen(text), error);
}

/* --- A new page --- */

static ScuDocument *blank_like(const ScuDocument *model, GError **error)
{
    g_autoptr(ScuDocument) draft =
        scu_document_new(model->canvas.width, model->canvas.height, error);
    if (!draft)
        return NULL;
    ScuCanvas canvas = draft->canvas;
    canvas.background = model->canvas.background;
    canvas.dpi = model->canvas.dpi;
    canvas.linear_light = model->canvas.linear_light;
    canvas.profile = model->canvas.profile;
    scu_document_set_canvas(draft, &canvas);
    const char *const kept[] = {scu_page_member.name, scu_paper_member.name, SCU_PRESS_ATTACHMENT};
    for (size_t i = 0; i < G_N_ELEMENTS(kept); i++) {
        g_autoptr(json_object) member = scu_extras_to_json(&model->extras, kept[i]);
        ScuAttachment *attachment = scu_extras_attachment(&model->extras, kept[i]);
        g_autoptr(GBytes) bytes = attachment ? scu_attachment_read(attachment, error) : NULL;
        if ((attachment && !bytes) || !scu_extras_set(&draft->extras, kept[i], member, error))
            return NULL;
        scu_extras_attach(&draft->extras, kept[i], bytes, SCU_ATTACHED_ALWAYS);
    }
    return scu_document_settle(draft, error) ? g_steal_pointer(&draft) : NULL;
}

static char *unused_page_name(const ScuBook *book)
{
    for (guint number = book->pages->len + 1;; number++) {
        g_autofree char *title = g_strdup_printf(_("Page %u"), number);
        g_autofree char *name = g_strconcat(title, SCU_FILE_EXTENSION, NULL);
        g_autofree char *path = g_build_filename(book->folder, name, NULL);
        if (!g_file_test(path, G_FILE_TEST_EXISTS | G_FILE_TEST_IS_SYMLINK))
            return g_steal_pointer(&name);
    }
}

bool scu_book_add_page(ScuBook *book, int index, GError **error)
{
    g_autofree char *model_path = scu_book_page_path(book, index);
    g_autoptr(ScuPainting) model = scu_store_open(model_path, error);
    ScuDocument *blank = model ? blank_like(scu_painting_document(model), error) : NULL;
    if (!blank)
        return false;
    g_autoptr(ScuPainting) painting = scu_painting_new(blank);
    g_autofree char *name = unused_page_name(book);
    g_autofree char *path = g_build_filename(book->folder, name, NULL);
    if (!scu_store_save(painting, path, (ScuSaving){.history_mb = -1}, error))
        return false;
    g_ptr_array_insert(book->pages, index + 1, g_steal_pointer(&name));
    return true;
}
