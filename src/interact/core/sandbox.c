#include "interact/core/sandbox.h"

#include "interact/core/messages.h"

typedef struct {
    ScuPanel panel;
    ScuSandbox sandbox;
} State;

/* Never opened. */
static const ScuPanelClass sandbox_state = {"sandbox", .size = sizeof(State)};

static ScuSandbox *sandbox_of(ScuEditor *editor)
{
    return &((State *)scu_panel_get(scu_editor_main(editor), &sandbox_state))->sandbox;
}

ScuSandbox scu_sandbox(ScuEditor *editor)
{
    return *sandbox_of(editor);
}

bool scu_is_sandboxed(ScuEditor *editor)
{
    return scu_sandbox(editor).kind != SCU_NO_SANDBOX;
}

bool scu_panel_is_sandboxed(void *panel)
{
    return scu_is_sandboxed(scu_panel_editor(panel));
}

void scu_set_sandbox(ScuEditor *editor, json_object *description)
{
    static const char *const kinds[] = {"none", "kept", "evictable", "expiring", "temporary"};
    for (size_t kind = 0; kind < G_N_ELEMENTS(kinds); kind++) {
        if (g_strcmp0(scu_json_get_text(description, "kind"), kinds[kind]) == 0)
            *sandbox_of(editor) = (ScuSandbox){kind, scu_json_get_bool(description, "installable")};
    }
    scu_loop_emit(scu_editor_loop(editor), SCU_EVENT_GALLERY);
}

void scu_hand_over(ScuEditor *editor, json_object *paths, const char *zip_name,
                   ScuAnswerFunc answer, void *owner)
{
    ScuLoop *loop = scu_editor_loop(editor);
    scu_loop_request(
        loop, answer ? scu_loop_expect(loop, answer, owner) : 0,
        scu_json_format("{'op': 'hand-over', 'paths': %p, 'name': %s}", paths, zip_name));
}

void scu_deliver_export(ScuEditor *editor, const char *path)
{
    g_autofree char *name = g_filename_display_basename(path);
    if (scu_is_sandboxed(editor))
        scu_hand_over(editor, scu_json_format("[%s]", path), NULL, NULL, NULL);
    else
        scu_show_problem(editor, _("Exported “%s”"), name);
}
