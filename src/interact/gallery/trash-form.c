/* What is in a sandbox's trash, to put back or to delete. */
#include "interact/core/messages.h"
#include "interact/core/trash.h"
#include "interact/gallery/gallery.h"

#include <errno.h>

typedef struct {
    ScuPanel panel;
    GStrv paths;
    ScuChoice *choices;
    int chosen;
} Trash;

static void clear(void *panel)
{
    Trash *self = panel;
    g_clear_pointer(&self->paths, g_strfreev);
    g_clear_pointer(&self->choices, g_free);
}

static void list_items(void *panel)
{
    Trash *self = panel;
    clear(self);
    self->paths = scu_list_trash();
    self->choices = g_new0(ScuChoice, g_strv_length(self->paths) + 1);
    for (int i = 0; self->paths[i]; i++)
        self->choices[i].title = strrchr(self->paths[i], '/') + 1;
    self->chosen = 0;
}

static void offer_items(void *panel, ScuControl *control)
{
    control->choices = ((Trash *)panel)->choices;
}

static bool is_empty(void *panel)
{
    return !((Trash *)panel)->paths[0];
}

static bool has_items(void *panel)
{
    return !is_empty(panel);
}

static void conclude(Trash *self, bool ok)
{
    if (!ok)
        scu_show_problem(self->panel.editor, "%s", g_strerror(errno));
    list_items(self);
    scu_panel_changed(self);
    scu_loop_emit(scu_panel_loop(self), SCU_EVENT_GALLERY);
    scu_loop_emit(scu_panel_loop(self), SCU_EVENT_LIBRARY);
}

static void put_back(void *panel)
{
    Trash *self = panel;
    conclude(self, is_empty(self) || scu_put_back(self->paths[self->chosen]));
}

static void empty(void *panel, G_GNUC_UNUSED const char *answer)
{
    bool ok = true;
    for (char **path = ((Trash *)panel)->paths; ok && *path; path++)
        ok = scu_delete_for_good(*path);
    conclude(panel, ok);
}

static void ask_to_empty(void *panel)
{
    scu_ask(scu_panel_editor(panel),
            &(ScuQuestion){_("Empty the trash?"), _("All that is in it will be gone for good."),
                           .buttons = {{"cancel", _("Cancel"), SCU_ROLE_CANCEL},
                                       {"empty", _("Empty the Trash"), SCU_ROLE_DESTRUCTIVE}},
                           empty, panel});
}

static const ScuControl controls[] = {
    {"nothing", SCU_CONTROL_LABEL, N_("The trash is empty."), .visible = is_empty},
    {"item", SCU_CONTROL_DROP_DOWN, N_("Item"), .offset = offsetof(Trash, chosen),
     .visible = has_items, .adapt = offer_items},
    {"close", SCU_CONTROL_BUTTON, N_("Close"), .role = SCU_ROLE_CANCEL, .changed = scu_panel_close},
    {"empty", SCU_CONTROL_BUTTON, N_("Empty the Trash…"), .role = SCU_ROLE_DESTRUCTIVE,
     .changed = ask_to_empty, .enabled = has_items},
    {"put-back", SCU_CONTROL_BUTTON, N_("Put Back"), .role = SCU_ROLE_ACCEPT, .changed = put_back,
     .enabled = has_items},
    {0},
};

const ScuPanelClass scu_trash_form = {
    "trash",        N_("Trash"),          SCU_PLACE_DIALOG,
    sizeof(Trash),  .controls = controls, .init = list_items,
    .clear = clear,
};
