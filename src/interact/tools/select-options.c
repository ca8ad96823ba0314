#include "interact/tools/select-options.h"

#include "interact/core/messages.h"
#include "interact/tools/tools.h"

/* --- The edge. Each drag of a slider is one step, after which the slider goes back. --- */

static json_object *edge_command(const ScuSelectOptions *self)
{
    if (self->outline > 0)
        return scu_json_format("{'op': 'shape.outline_selection', 'width': %f, 'outline': %p}",
                               self->outline, scu_json_color(scu_kit_color(scu_panel_kit(self))));
    const char *op = self->feather > 0 ? "select.feather"
                     : self->grow > 0  ? "select.grow"
                                       : "select.shrink";
    double radius = self->feather + self->grow + self->shrink;
    return radius > 0 ? scu_json_format("{'op': %s, 'radius': %f}", op, radius) : NULL;
}

static void preview_edge(void *tool)
{
    json_object *command = edge_command(tool);
    if (command)
        scu_editor_preview(scu_panel_editor(tool), command);
    else
        scu_editor_end_preview(scu_panel_editor(tool));
}

bool scu_select_options_finish(ScuSelectOptions *self, bool keep)
{
    g_autoptr(json_object) command = edge_command(self);
    if (!command)
        return false;
    self->feather = self->grow = self->shrink = self->outline = 0;
    if (keep)
        scu_editor_commit(scu_panel_editor(self), g_steal_pointer(&command));
    else
        scu_editor_end_preview(scu_panel_editor(self));
    return true;
}

static void commit_edge(void *tool)
{
    scu_select_options_finish(tool, true);
}

static bool has_selection(void *tool)
{
    return scu_editor_has_selection(scu_panel_editor(tool));
}

/* --- Saved selections --- */

static const ScuLayer *saved_selections(ScuEditor *editor)
{
    return scu_document_saved_selections(scu_editor_document(editor));
}

static int count_saved(ScuEditor *editor)
{
    return scu_editor_document(editor) ? scu_layer_child_count(saved_selections(editor)) : 0;
}

static const char *name_of_saved(ScuEditor *editor, int index)
{
    return scu_layer_props(scu_layer_child(saved_selections(editor), index))->name;
}

static bool has_saved(void *tool)
{
    return count_saved(scu_panel_editor(tool)) > 0;
}

static void list_saved(void *tool, ScuControl *control)
{
    ScuSelectOptions *self = tool;
    ScuEditor *editor = scu_panel_editor(tool);
    int count = count_saved(editor);
    g_free(self->saved_names);
    control->choices = self->saved_names = g_new0(ScuChoice, count + 1);
    for (int i = 0; i < count; i++)
        self->saved_names[i].title = name_of_saved(editor, i);
    self->saved = CLAMP(self->saved, 0, MAX(count - 1, 0));
}

static void run_on_saved(ScuSelectOptions *self, const char *op)
{
    ScuEditor *editor = scu_panel_editor(self);
    scu_editor_run(editor, "{'op': %s, 'name': %s}", op,
                   name_of_saved(editor, MIN(self->saved, count_saved(editor) - 1)));
}

static void load_saved(void *tool)
{
    run_on_saved(tool, "select.load");
}

static void forget_saved(void *tool)
{
    run_on_saved(tool, "select.forget");
}

void scu_select_options_clear(ScuSelectOptions *self)
{
    g_free(self->saved_names);
}

static const ScuControl saved[] = {
    {"saved", SCU_CONTROL_DROP_DOWN, N_("Saved Selections"),
     .offset = offsetof(ScuSelectOptions, saved), .adapt = list_saved},
    {"load", SCU_CONTROL_BUTTON, N_("Load"), .changed = load_saved, .enabled = has_saved},
    {"forget", SCU_CONTROL_BUTTON, N_("Forget"), .changed = forget_saved, .enabled = has_saved},
    {0},
};

#define EDGE_SLIDER(member, title)                                                                 \
    {                                                                                              \
#member, SCU_CONTROL_SLIDER, title, .offset = offsetof(ScuSelectOptions, member),          \
                                            .max = 500, .unit = SCU_UNIT_WHOLE_PIXELS,             \
                                            .scale = SCU_SCALE_CUBIC, .changed = preview_edge,     \
                                            .settled = commit_edge, .enabled = has_selection       \
    }

const ScuControl scu_selection_menu[] = {
    EDGE_SLIDER(feather, N_("Feather")),
    EDGE_SLIDER(grow, N_("Grow")),
    EDGE_SLIDER(shrink, N_("Shrink")),
    EDGE_SLIDER(outline, N_("Outline")),
    SCU_SEPARATOR,
    {"layer-fill", SCU_CONTROL_ACTION},
    {"layer-clear", SCU_CONTROL_ACTION},
    SCU_SEPARATOR,
    {"select-all", SCU_CONTROL_ACTION},
    {"select-alpha", SCU_CONTROL_ACTION},
    {"select-save", SCU_CONTROL_ACTION},
    {"saved-group", SCU_CONTROL_GROUP, .members = saved, .visible = has_saved},
    {0},
};

/* --- Actions --- */

static void save_named(void *editor, const char *name)
{
    scu_editor_run(editor, "{'op': 'select.save', 'name': %s}", name);
}

static void save_selection(ScuEditor *editor)
{
    g_autofree char *name = g_strdup_printf(_("Selection %d"), count_saved(editor) + 1);
    scu_ask(editor, &(ScuQuestion){_("Save the Selection"), .name = name, .answer = save_named,
                                   .owner = editor});
}

const ScuAction scu_select_actions[] = {
    {"select", N_("Select"), "lasso", "m", .tool = &scu_select_tool},
    {"transform", N_("Transform"), "transform", "<Control>t|v", .tool = &scu_transform_tool},
    {"select-all", N_("Select All"), NULL, "<Control>a", .command = "{'op': 'select.all'}"},
    {"select-none", N_("Deselect"), NULL, "<Control>d|<Control><Shift>a",
     .command = "{'op': 'select.none'}", .enabled = scu_editor_has_selection},
    {"select-invert", N_("Invert the Selection"), NULL, "<Control><Shift>i",
     .command = "{'op': 'select.invert'}", .enabled = scu_editor_has_selection},
    {"select-alpha", N_("Select the Layer’s Paint"), .command = "{'op': 'select.alpha'}"},
    {"select-save", N_("Save the Selection…"), .run = save_selection,
     .enabled = scu_editor_has_selection},
    {0},
};
