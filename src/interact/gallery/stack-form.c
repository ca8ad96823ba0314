/* Asks which stack a painting is to join. */
#include "book/book.h"
#include "interact/core/file-names.h"
#include "interact/files/forms.h"
#include "interact/files/listing.h"
#include "interact/gallery/card-actions.h"
#include "interact/gallery/items.h"
#include "interact/gallery/moves.h"

typedef struct {
    ScuPanel panel;
    char *path;
    GArray *items;      /* which the choices point into */
    ScuChoice *choices; /* a new stack, and then the others with their folders for values */
    int chosen;
    char *name;
} Form;

static void init(void *form)
{
    Form *self = form;
    self->items = scu_gallery_items(self->panel.editor, NULL, SCU_LATEST_FIRST);
    self->choices = g_new0(ScuChoice, self->items->len + 2);
    self->choices[0].title = N_("A New Stack");
    for (guint i = 0, count = 1; i < self->items->len; i++) {
        const ScuGalleryItem *item = &g_array_index(self->items, ScuGalleryItem, i);
        if (item->page_count > 0)
            self->choices[count++] = (ScuChoice){item->title, .value = item->path};
    }
    g_autofree char *folder = scu_unused_stack_path();
    self->name = scu_book_title(folder);
}

static void clear(void *form)
{
    Form *self = form;
    g_free(self->path);
    g_free(self->choices);
    g_array_unref(self->items);
}

static bool has_stacks(void *form)
{
    return ((Form *)form)->choices[1].title;
}

static bool is_new(void *form)
{
    return ((Form *)form)->chosen == 0;
}

static bool is_complete(void *form)
{
    const char *name = ((Form *)form)->name;
    return !is_new(form) || name[strspn(name, " ")];
}

static void list_stacks(void *form, ScuControl *control)
{
    control->choices = ((Form *)form)->choices;
}

static void add(void *form)
{
    Form *self = form;
    g_autofree char *gallery = scu_data_folder("gallery");
    g_autofree char *named = scu_path_for_title(gallery, g_strstrip(self->name), "");
    scu_move_to_stack(self->panel.editor, self->path,
                      is_new(self) ? named : self->choices[self->chosen].value);
    scu_panel_close(self);
}

static const ScuControl controls[] = {
    {"stack", SCU_CONTROL_DROP_DOWN, N_("Stack"), .offset = offsetof(Form, chosen),
     .visible = has_stacks, .adapt = list_stacks},
    {"name", SCU_CONTROL_TEXT, N_("Name"), .offset = offsetof(Form, name), .visible = is_new},
    SCU_FORM_CANCEL_BUTTON,
    {"add", SCU_CONTROL_BUTTON, N_("Add"), .role = SCU_ROLE_ACCEPT, .changed = add,
     .enabled = is_complete},
    {0},
};

static const ScuPanelClass stack_form = {
    "add-to-stack",       N_("Add to a Stack"), SCU_PLACE_DIALOG, sizeof(Form),
    .controls = controls, .init = init,         .clear = clear,
};

void scu_ask_for_stack(ScuEditor *editor, const char *path)
{
    Form *self = scu_panel_open(editor, &stack_form);
    g_free(self->path);
    self->path = g_strdup(path);
}
