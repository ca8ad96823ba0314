#include "interact/gallery/moves.h"

#include "book/book.h"
#include "interact/core/file-names.h"
#include "interact/files/listing.h"

#include <errno.h>
#include <glib/gstdio.h>
#include <scumble/store.h>

typedef struct {
    char *path, *to;
    int places;
} Move;

static void free_move(void *data)
{
    g_free(((Move *)data)->path);
    g_free(((Move *)data)->to);
    g_free(data);
}

static void moved(void *editor, G_GNUC_UNUSED void *data, G_GNUC_UNUSED const GError *error)
{
    scu_list_painting(editor, NULL);
}

static void post(ScuEditor *editor, bool (*work)(ScuSession *, void *, ScuProgress *, GError **),
                 Move move)
{
    scu_engine_post(scu_editor_engine(editor),
                    &(ScuJob){work, moved, editor, g_memdup2(&move, sizeof move), free_move});
}

static bool is_stack(const char *path)
{
    return g_file_test(path, G_FILE_TEST_IS_DIR);
}

/* Itself, or a stack's pages in order. */
static GStrv paintings_at(const char *path)
{
    g_autoptr(GStrvBuilder) paths = g_strv_builder_new();
    g_autoptr(ScuBook) book = is_stack(path) ? scu_book_read(path, NULL) : NULL;
    if (!is_stack(path))
        g_strv_builder_add(paths, path);
    for (int i = 0; book && i < (int)book->pages->len; i++) {
        g_autofree char *page = scu_book_page_path(book, i);
        g_strv_builder_add(paths, page);
    }
    return g_strv_builder_end(paths);
}

bool scu_make_ready_to_move(const char *path, GError **error)
{
    g_auto(GStrv) paintings = paintings_at(path);
    for (char **each = paintings; *each; each++) {
        g_autoptr(ScuSession) session = scu_session_new();
        g_autoptr(GError) refusal = NULL;
        scu_job_call(session,
                     scu_json_format("{'op': 'open', 'path': %s, 'autosave': true}", *each), NULL,
                     NULL, &refusal);
        if (g_error_matches(refusal, SCU_ERROR, SCU_ERROR_BUSY)) {
            g_propagate_error(error, g_steal_pointer(&refusal));
            return false;
        }
    }
    return true;
}

static bool move_file(const char *path, const char *new_path, GError **error)
{
    return scu_rename_with_log(path, new_path) ||
           scu_fail(error, SCU_ERROR_IO, "It could not be moved: %s", g_strerror(errno));
}

static int find_page(const ScuBook *book, const char *path)
{
    g_autofree char *name = g_path_get_basename(path);
    return scu_book_find(book, name);
}

/* --- Renaming --- */

static bool rename_item(G_GNUC_UNUSED ScuSession *session, void *data,
                        G_GNUC_UNUSED ScuProgress *progress, GError **error)
{
    const Move *move = data;
    if (!scu_make_ready_to_move(move->path, error))
        return false;
    g_autofree char *title =
        is_stack(move->path) ? scu_book_title(move->to) : scu_file_stem(move->to);
    if (scu_path_is_taken(move->to))
        return is_stack(move->to) ? scu_fail(error, SCU_ERROR_INVALID,
                                             "There is already a stack named “%s”.", title)
                                  : scu_fail(error, SCU_ERROR_INVALID,
                                             "There is already a painting named “%s”.", title);
    g_autofree char *folder = scu_book_of(move->path);
    g_autoptr(ScuBook) book = folder ? scu_book_read(folder, NULL) : NULL;
    int index = book ? find_page(book, move->path) : -1;
    if (!move_file(move->path, move->to, error))
        return false;
    if (index < 0)
        return true;
    g_free(book->pages->pdata[index]);
    book->pages->pdata[index] = g_path_get_basename(move->to);
    return scu_book_write(book, NULL, error);
}

static void renamed(void *editor, void *data, G_GNUC_UNUSED const GError *error)
{
    const Move *move = data;
    scu_list_painting(editor, scu_path_is_taken(move->path) ? NULL : move->to);
}

void scu_rename_in_gallery(ScuEditor *editor, const char *path, const char *new_path)
{
    Move move = {g_strdup(path), g_strdup(new_path)};
    scu_engine_post(scu_editor_engine(editor), &(ScuJob){rename_item, renamed, editor,
                                                         g_memdup2(&move, sizeof move), free_move});
}

/* --- Into a stack, and out --- */

/* Whatever else is in the folder keeps it there. */
static void remove_if_empty(const char *stack)
{
    g_autoptr(ScuBook) book = scu_book_read(stack, NULL);
    g_autofree char *order = g_build_filename(stack, SCU_BOOK_FILE, NULL);
    if (book && book->pages->len == 0) {
        g_unlink(order);
        g_rmdir(stack);
    }
}

static bool restack(G_GNUC_UNUSED ScuSession *session, void *data,
                    G_GNUC_UNUSED ScuProgress *progress, GError **error)
{
    const Move *move = data;
    g_autofree char *from = is_stack(move->path) ? g_strdup(move->path) : scu_stack_of(move->path);
    if (scu_paths_are_one_file(from, move->to))
        return true;
    if (!scu_make_ready_to_move(move->path, error))
        return false;
    if (move->to)
        g_mkdir_with_parents(move->to, 0700);
    g_autoptr(ScuBook) book = move->to ? scu_book_read(move->to, error) : NULL;
    if (move->to && !book)
        return false;
    g_auto(GStrv) paintings = paintings_at(move->path);
    for (char **path = paintings; *path; path++) {
        g_autofree char *title = scu_file_stem(*path);
        g_autofree char *new_path = scu_unused_gallery_path(move->to, title);
        if (!move_file(*path, new_path, error))
            return false;
        if (book)
            g_ptr_array_add(book->pages, g_path_get_basename(new_path));
    }
    if (from)
        remove_if_empty(from);
    return !book || scu_book_write(book, NULL, error);
}

void scu_move_to_stack(ScuEditor *editor, const char *path, const char *stack)
{
    post(editor, restack, (Move){g_strdup(path), g_strdup(stack)});
}

/* --- Within a stack --- */

static bool reorder(ScuSession *session, void *data, G_GNUC_UNUSED ScuProgress *progress,
                    GError **error)
{
    const Move *move = data;
    g_autofree char *folder = g_path_get_dirname(move->path);
    g_autoptr(ScuBook) book = scu_book_read(folder, error);
    if (!book)
        return false;
    int from = find_page(book, move->path), to = move->to ? find_page(book, move->to) : from;
    if (from < 0 || to < 0)
        return scu_fail(error, SCU_ERROR_NOT_FOUND, "That page is no longer in the stack.");
    scu_book_move_page(book, from, CLAMP(to + move->places, 0, (int)book->pages->len - 1));
    return scu_book_write(book, scu_session_painting(session), error);
}

void scu_move_page_onto(ScuEditor *editor, const char *path, const char *other)
{
    post(editor, reorder, (Move){g_strdup(path), g_strdup(other)});
}

void scu_move_page_by(ScuEditor *editor, const char *path, int places)
{
    post(editor, reorder, (Move){g_strdup(path), .places = places});
}
