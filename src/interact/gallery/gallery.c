#include "interact/gallery/gallery.h"

#include "book/book.h"
#include "interact/core/file-names.h"
#include "interact/core/sandbox.h"
#include "interact/files/backups.h"
#include "interact/files/forms.h"
#include "interact/files/importing.h"
#include "interact/files/listing.h"
#include "interact/files/painting-file.h"
#include "interact/files/paintings.h"
#include "interact/gallery/card-actions.h"
#include "interact/gallery/cards.h"
#include "interact/gallery/moves.h"

typedef struct {
    ScuPanel panel;
    char *stack; /* the one on show, or NULL */
    char *search;
    int order; /* a ScuGalleryOrder */
    bool right_to_left;
    GArray *items;
    ScuCards cards;
    char *chosen; /* the path that the menu is for */
} Gallery;

static void list_items(void *panel)
{
    Gallery *self = panel;
    g_free(self->stack);
    self->stack = scu_shown_stack(self->panel.editor);
    g_clear_pointer(&self->items, g_array_unref);
    g_autoptr(ScuBook) book = self->stack ? scu_book_read(self->stack, NULL) : NULL;
    if (book && book->pages->len > 0) {
        self->right_to_left = book->right_to_left;
        self->items = scu_stack_items(book);
    } else {
        g_clear_pointer(&self->stack, g_free);
        scu_show_stack(self->panel.editor, NULL);
        self->items = scu_gallery_items(self->panel.editor, self->search, self->order);
    }
    self->cards.panel = &self->panel;
    scu_cards_follow(&self->cards, self->items);
}

static void on_event(void *panel, G_GNUC_UNUSED ScuEvent event)
{
    bool shows = scu_painting_file_of(scu_panel_editor(panel))->in_gallery;
    if (shows)
        list_items(panel);
    scu_panel_set_open(panel, shows);
}

static void clear(void *panel)
{
    Gallery *self = panel;
    scu_cards_clear(&self->cards);
    g_clear_pointer(&self->items, g_array_unref);
    g_free(self->stack);
    g_free(self->chosen);
}

static bool is_searching(const Gallery *self)
{
    return self->search && *self->search;
}

static void describe(void *panel, json_object *description)
{
    Gallery *self = panel;
    scu_json_add(description, "{'count': %u, 'revision': %d, 'emptyTitle': %s, 'emptyHelp': %s}",
                 self->items->len, self->cards.revision,
                 is_searching(self) ? _("Nothing Found") : _("No Paintings Yet"),
                 is_searching(self)
                     ? _("No painting or stack has those words in its name.")
                     : _("Start a new canvas, or import a picture or a layered file."));
    g_autofree char *title = self->stack ? scu_book_title(self->stack) : NULL;
    if (title)
        scu_json_add(description, "{'title': %s}", title);
}

static json_object *describe_rows(void *panel, json_object *range)
{
    Gallery *self = panel;
    int count = (int)self->items->len, first = CLAMP(scu_json_get_int(range, "first"), 0, count);
    json_object *rows = json_object_new_array();
    for (int i = 0; i < MIN(scu_json_get_int(range, "count"), count - first); i++)
        json_object_array_add(
            rows, scu_cards_describe(&self->cards,
                                     &g_array_index(self->items, ScuGalleryItem, first + i)));
    return rows;
}

static ScuThumbnail thumbnail(void *panel, json_object *name)
{
    return scu_cards_thumbnail(&((Gallery *)panel)->cards, name);
}

/* --- What the painter does to a card --- */

static const ScuGalleryItem *item_at(const Gallery *self, const char *path)
{
    for (guint i = 0; i < self->items->len; i++) {
        if (g_strcmp0(g_array_index(self->items, ScuGalleryItem, i).path, path) == 0)
            return &g_array_index(self->items, ScuGalleryItem, i);
    }
    return NULL;
}

static json_object *choose_card(void *panel, json_object *path)
{
    Gallery *self = panel;
    g_free(self->chosen);
    self->chosen = g_strdup(json_object_get_string(path));
    scu_panel_changed(self);
    return NULL;
}

static json_object *open_card(void *panel, json_object *path)
{
    ScuEditor *editor = scu_panel_editor(panel);
    const ScuGalleryItem *item = item_at(panel, json_object_get_string(path));
    if (item && item->page_count > 0) {
        scu_show_stack(editor, item->path);
        list_items(panel);
    } else if (item) {
        scu_open_painting(editor, item->path);
    }
    return NULL;
}

/* Within a stack a page takes the other's place. Elsewhere the two are stacked. */
static json_object *drop_card(void *panel, json_object *arguments)
{
    Gallery *self = panel;
    ScuEditor *editor = self->panel.editor;
    const ScuGalleryItem *item = item_at(self, scu_json_get_text(arguments, "path"));
    const ScuGalleryItem *onto = item_at(self, scu_json_get_text(arguments, "onto"));
    if (!item || !onto || item == onto)
        return NULL;
    if (self->stack) {
        scu_move_page_onto(editor, item->path, onto->path);
    } else if (scu_is_kept_elsewhere(item->path) || scu_is_kept_elsewhere(onto->path)) {
        scu_show_problem(editor, _("A painting that is kept in another folder cannot be stacked. "
                                   "Duplicate it, and stack the copy."));
    } else if (item->page_count == 0) {
        g_autofree char *stack = onto->page_count > 0    ? g_strdup(onto->path)
                                 : onto->page_number > 0 ? scu_stack_of(onto->path)
                                                         : scu_unused_stack_path();
        scu_move_to_stack(editor, onto->path, stack);
        scu_move_to_stack(editor, item->path, stack);
    }
    return NULL;
}

static const ScuGalleryItem *chosen_item(void *panel)
{
    return item_at(panel, ((Gallery *)panel)->chosen);
}

static bool is_stack(void *panel)
{
    return chosen_item(panel) && chosen_item(panel)->page_count > 0;
}

static bool is_page(void *panel)
{
    return chosen_item(panel) && chosen_item(panel)->page_number > 0;
}

static bool is_damaged(void *panel)
{
    return chosen_item(panel) &&
           scu_cards_is_damaged(&((Gallery *)panel)->cards, chosen_item(panel));
}

static bool is_sound(void *panel)
{
    return !is_damaged(panel) && !is_stack(panel);
}

static bool is_elsewhere(void *panel)
{
    return chosen_item(panel) && scu_is_kept_elsewhere(((Gallery *)panel)->chosen);
}

static bool can_be_stacked(void *panel)
{
    return is_sound(panel) && !is_elsewhere(panel);
}

static void unstack(ScuEditor *editor, const char *path)
{
    scu_move_to_stack(editor, path, NULL);
}

static void move_earlier(ScuEditor *editor, const char *path)
{
    scu_move_page_by(editor, path, -1);
}

static void move_later(ScuEditor *editor, const char *path)
{
    scu_move_page_by(editor, path, 1);
}

static void share(ScuEditor *editor, const char *path)
{
    scu_open_export_form_for(editor, &scu_share_form, path);
}

static void export_timelapse(ScuEditor *editor, const char *path)
{
    scu_open_export_form_for(editor, &scu_timelapse_form, path);
}

static void item_chosen(void *panel, const ScuControl *control)
{
    static const struct {
        const char *name;
        void (*act)(ScuEditor *editor, const char *path);
    } items[] = {
        {"rescue", scu_rescue_painting},
        {"rename", scu_ask_to_rename_painting},
        {"duplicate", scu_duplicate_painting},
        {"share", share},
        {"timelapse", export_timelapse},
        {"forget", scu_unlist_painting},
        {"trash", scu_trash_painting},
        {"back-up", scu_back_up_painting},
        {"add-to-stack", scu_ask_for_stack},
        {"take-out", unstack},
        {"unstack", unstack},
        {"earlier", move_earlier},
        {"later", move_later},
        {"export-stack", scu_open_book_form},
    };
    Gallery *self = panel;
    for (size_t i = 0; i < G_N_ELEMENTS(items); i++) {
        if (g_str_equal(control->name, items[i].name) && chosen_item(self))
            items[i].act(self->panel.editor, self->chosen);
    }
}

/* --- The bar --- */

static bool is_in_stack(void *panel)
{
    return ((Gallery *)panel)->stack;
}

static bool is_at_top(void *panel)
{
    return !is_in_stack(panel);
}

static bool offers_backups(void *panel)
{
    return is_at_top(panel) && scu_panel_is_sandboxed(panel);
}

static void leave_stack(void *panel)
{
    scu_show_stack(scu_panel_editor(panel), NULL);
    list_items(panel);
}

static void book_changed(void *panel, G_GNUC_UNUSED json_object *reply)
{
    scu_list_painting(scu_panel_editor(panel), NULL);
}

static void add_page(void *panel)
{
    Gallery *self = panel;
    scu_editor_commit_then(self->panel.editor, NULL,
                           scu_json_format("{'op': 'book.add', 'path': %s}", self->stack),
                           book_changed, self);
}

static void set_direction(void *panel)
{
    Gallery *self = panel;
    scu_editor_commit_then(self->panel.editor, NULL,
                           scu_json_format("{'op': 'book.set', 'path': %s, 'right_to_left': %i}",
                                           self->stack, self->right_to_left),
                           book_changed, self);
}

static void export_book(void *panel)
{
    scu_open_book_form(scu_panel_editor(panel), ((Gallery *)panel)->stack);
}

static void import_file(void *editor, const char *path)
{
    scu_drop_file(editor, path);
}

static void ask_for_files(void *panel)
{
    scu_ask_for_pictures(scu_panel_editor(panel), SCU_FILES_TO_OPEN, _("Import"), import_file,
                         scu_panel_editor(panel));
}

static void ask_for_backups(void *panel)
{
    ScuEditor *editor = scu_panel_editor(panel);
    scu_ask_for_file(
        editor, &(ScuFileQuestion){SCU_FILES_TO_OPEN, _("Restore a Backup"), NULL, _("Backups"),
                                   (const char *[]){&SCU_FILE_EXTENSION[1], "zip", NULL},
                                   import_file, editor});
}

static void back_up_all(void *panel)
{
    scu_back_up_gallery(scu_panel_editor(panel));
}

static bool has_paintings(void *panel)
{
    return ((Gallery *)panel)->items->len > 0 || is_searching(panel);
}

static bool can_search(void *panel)
{
    return is_at_top(panel) && has_paintings(panel);
}

static void show_trash(void *panel)
{
    scu_panel_open(scu_panel_editor(panel), &scu_trash_form);
}

static const ScuControl card_items[] = {
    {"rescue", SCU_CONTROL_BUTTON, N_("Rescue What Can Be Read"), "reset", .visible = is_damaged},
    {"rename", SCU_CONTROL_BUTTON, N_("Rename…"), "text"},
    {"duplicate", SCU_CONTROL_BUTTON, N_("Duplicate"), "duplicate", .visible = is_sound},
    {"earlier", SCU_CONTROL_BUTTON, N_("Move Earlier"), "previous", .visible = is_page},
    {"later", SCU_CONTROL_BUTTON, N_("Move Later"), "next", .visible = is_page},
    {"add-to-stack", SCU_CONTROL_BUTTON, N_("Add to a Stack…"), "book", .visible = can_be_stacked},
    {"take-out", SCU_CONTROL_BUTTON, N_("Take Out of the Stack"), "gallery", .visible = is_page},
    {"export-stack", SCU_CONTROL_BUTTON, N_("Export the Book…"), "book", .visible = is_stack},
    {"unstack", SCU_CONTROL_BUTTON, N_("Unstack"), "gallery", .visible = is_stack},
    {"back-up", SCU_CONTROL_BUTTON, N_("Back Up"), "export", .visible = scu_panel_is_sandboxed},
    {"share", SCU_CONTROL_BUTTON, N_("Share a Copy…"), "export", .visible = is_sound},
    {"timelapse", SCU_CONTROL_BUTTON, N_("Export Time-Lapse…"), "history", .visible = is_sound},
    {"forget", SCU_CONTROL_BUTTON, N_("Remove from the Gallery"), "close", .visible = is_elsewhere},
    {"trash", SCU_CONTROL_BUTTON, N_("Move to the Trash"), "trash"},
    {0},
};

static const ScuChoice orders[] = {{N_("Latest First"), .value = "latest"},
                                   {N_("Oldest First"), .value = "oldest"},
                                   {N_("By Name"), .value = "name"},
                                   {0}};

#define AT(member) .offset = offsetof(Gallery, member)

static const ScuControl menu_items[] = {
    {"right-to-left", SCU_CONTROL_TOGGLE, N_("Read from Right to Left"), "book", AT(right_to_left),
     .changed = set_direction, .visible = is_in_stack},
    {"show-trash", SCU_CONTROL_BUTTON, N_("Trash…"), "trash", .changed = show_trash,
     .visible = scu_panel_is_sandboxed},
    {"preferences", SCU_CONTROL_ACTION},
    {"shortcuts", SCU_CONTROL_ACTION},
    {"about", SCU_CONTROL_ACTION},
    {0},
};

static const ScuControl controls[] = {
    {"back", SCU_CONTROL_BUTTON, N_("All Paintings"), "back", .changed = leave_stack,
     .visible = is_in_stack},
    {"new", SCU_CONTROL_ACTION, N_("New Canvas"), "add", .labeled = true, SCU_ROLE_ACCEPT},
    {"import", SCU_CONTROL_BUTTON, N_("Import"), "import", .labeled = true,
     .changed = ask_for_files},
    {"blank-page", SCU_CONTROL_BUTTON, N_("Add a Page"), "duplicate", .labeled = true,
     .help = N_("A blank page like the last"), .changed = add_page, .visible = is_in_stack,
     .enabled = is_in_stack},
    {"export", SCU_CONTROL_BUTTON, N_("Export the Book"), "book", .labeled = true,
     .changed = export_book, .visible = is_in_stack},
    {"back-up-all", SCU_CONTROL_BUTTON, N_("Back Up All"), "export", .labeled = true,
     .changed = back_up_all, .visible = offers_backups, .enabled = has_paintings},
    {"restore", SCU_CONTROL_BUTTON, N_("Restore"), "history", .labeled = true,
     .changed = ask_for_backups, .visible = offers_backups},
    {"search", SCU_CONTROL_TEXT, N_("Search"), AT(search), .changed = list_items,
     .visible = can_search},
    {"order", SCU_CONTROL_DROP_DOWN, .help = N_("Order"), AT(order), .setting = "gallery-order",
     .choices = orders, .changed = list_items, .visible = can_search},
    {"menu", SCU_CONTROL_MENU, N_("Menu"), "more", .members = menu_items},
    {"card-menu", SCU_CONTROL_MENU, N_("More"), "more", .members = card_items},
    {0},
};

static const ScuPanelRequest requests[] = {{"rows", describe_rows},
                                           {"choose", choose_card},
                                           {"open", open_card},
                                           {"drop-card", drop_card},
                                           {0}};

const ScuPanelClass scu_gallery_panel = {
    "gallery",
    N_("Gallery"),
    SCU_PLACE_PAGE,
    sizeof(Gallery),
    .controls = controls,
    .requests = requests,
    .clear = clear,
    .events = SCU_EVENT_GALLERY | SCU_EVENT_OPENED,
    .on_event = on_event,
    .changed = item_chosen,
    .describe = describe,
    .thumbnail = thumbnail,
};

const ScuAction scu_gallery_actions[] = {
    {"gallery", N_("Gallery"), "gallery", "<Control>w", scu_go_to_gallery},
    {"new", N_("New Canvas…"), "add", "<Control>n", .panel = &scu_new_canvas_form,
     .without_painting = true},
    {0},
};
