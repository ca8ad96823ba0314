#include "interact/gallery/pages.h"

#include "book/book.h"
#include "interact/core/messages.h"
#include "interact/files/forms.h"
#include "interact/files/listing.h"
#include "interact/files/painting-file.h"
#include "interact/files/paintings.h"
#include "interact/gallery/moves.h"

/* Never opened: it knows where the open painting is in its book. */
typedef struct {
    ScuPanel panel;
    ScuBook *book; /* or NULL */
    int index;
    char *turning_to; /* the last page that was asked for */
    char place[32];
} Pages;

static void clear(void *panel)
{
    Pages *self = panel;
    g_clear_pointer(&self->book, scu_book_free);
    g_free(self->turning_to);
}

/* Other programs may have changed the folder. A page whose file has gone keeps its place, and one
 * whose file is still being written comes last. */
static void find(Pages *self, const char *path)
{
    g_autoptr(ScuBook) before = g_steal_pointer(&self->book);
    g_autofree char *folder = path ? scu_book_of(path) : NULL;
    self->book = folder ? scu_book_read(folder, NULL) : NULL;
    if (!self->book)
        return;
    GPtrArray *pages = self->book->pages;
    g_autofree char *name = g_path_get_basename(path);
    self->index = scu_book_find(self->book, name);
    if (self->index < 0) {
        int earlier = before ? scu_book_find(before, name) : -1;
        self->index = earlier < 0 ? (int)pages->len : MIN(earlier, (int)pages->len);
        g_ptr_array_insert(pages, self->index, g_steal_pointer(&name));
    }
    g_snprintf(self->place, sizeof self->place, "%d / %u", self->index + 1, pages->len);
}

static void follow_painting(void *panel)
{
    find(panel, scu_painting_file_of(scu_panel_editor(panel))->path);
}

static void on_event(void *panel, G_GNUC_UNUSED ScuEvent event)
{
    follow_painting(panel);
}

static const ScuPanelClass pages_state = {
    "pages",        .place = SCU_PLACE_BAR,      .size = sizeof(Pages), .start = follow_painting,
    .clear = clear, .events = SCU_EVENT_GALLERY, .on_event = on_event,
};

static const char *open_path(ScuEditor *editor)
{
    return scu_painting_file_of(editor)->path;
}

const char *scu_page_place(ScuEditor *editor)
{
    Pages *self = scu_panel_get(editor, &pages_state);
    return self->book && open_path(editor) ? self->place : NULL;
}

static bool is_page(ScuEditor *editor)
{
    return scu_page_place(editor);
}

static void turn_to(Pages *self, const char *path)
{
    g_free(self->turning_to);
    self->turning_to = g_strdup(path);
    scu_open_painting(self->panel.editor, path);
}

/* Presses that come faster than the pages do all count. */
static void turn(ScuEditor *editor, int direction)
{
    Pages *self = scu_panel_get(editor, &pages_state);
    bool is_turning = scu_painting_file_of(editor)->pending_switches > 0 && self->turning_to;
    find(self, is_turning ? self->turning_to : open_path(editor));
    int index = self->index + direction;
    if (self->book && index >= 0 && index < (int)self->book->pages->len) {
        g_autofree char *path = scu_book_page_path(self->book, index);
        turn_to(self, path);
    } else {
        scu_show_notice(editor, "%s", direction < 0 ? _("The first page") : _("The last page"));
    }
}

static void turn_back(ScuEditor *editor)
{
    turn(editor, -1);
}

static void turn_on(ScuEditor *editor)
{
    turn(editor, 1);
}

static void page_added(void *panel, json_object *reply)
{
    if (reply)
        turn_to(panel, scu_json_get_text(reply, "added"));
}

static void add_page(ScuEditor *editor)
{
    g_autofree char *folder = g_path_get_dirname(open_path(editor));
    g_autofree char *name = g_path_get_basename(open_path(editor));
    scu_editor_settle(editor);
    scu_editor_commit_then(
        editor, NULL, scu_json_format("{'op': 'book.add', 'path': %s, 'after': %s}", folder, name),
        page_added, scu_panel_get(editor, &pages_state));
}

static void move_earlier(ScuEditor *editor)
{
    scu_move_page_by(editor, open_path(editor), -1);
}

static void move_later(ScuEditor *editor)
{
    scu_move_page_by(editor, open_path(editor), 1);
}

static void export_book(ScuEditor *editor)
{
    g_autofree char *folder = g_path_get_dirname(open_path(editor));
    scu_open_book_form(editor, folder);
}

const ScuAction scu_page_actions[] = {
    {"previous-page", N_("Previous Page"), "back", "<Shift>Page_Up", turn_back, .enabled = is_page},
    {"next-page", N_("Next Page"), "collapsed", "<Shift>Page_Down", turn_on, .enabled = is_page},
    {"add-page", N_("Add a Page After This"), "add", NULL, add_page, .enabled = is_page},
    {"page-earlier", N_("Move the Page Earlier"), "previous", NULL, move_earlier,
     .enabled = is_page},
    {"page-later", N_("Move the Page Later"), "next", NULL, move_later, .enabled = is_page},
    {"export-book", N_("Export the Book…"), "book", NULL, export_book, .enabled = is_page},
    {0},
};
