#include "interact/core/rasterize-prompt.h"

#include "brush/replay.h"
#include "document/live-layer.h"
#include "document/target.h"
#include "interact/core/messages.h"
#include "interact/core/tool.h"
#include "io/values.h"

#include <stdatomic.h>

struct ScuRasterizePrompt {
    ScuEditor *editor;
    ScuPreviews *previews;
    _Atomic(json_object *) refused; /* on its way from the engine's thread */
    json_object *command;           /* NULL if the question is about a preview */
    char *reason;
    bool is_open;
};

ScuRasterizePrompt *scu_rasterize_prompt_new(ScuEditor *editor, ScuPreviews *previews)
{
    return g_memdup2(&(ScuRasterizePrompt){editor, previews}, sizeof(ScuRasterizePrompt));
}

void scu_rasterize_prompt_free(ScuRasterizePrompt *prompt)
{
    json_object_put(prompt->refused);
    json_object_put(prompt->command);
    g_free(prompt->reason);
    g_free(prompt);
}

void scu_rasterize_prompt_hold(ScuRasterizePrompt *prompt, json_object *taken)
{
    json_object_put(atomic_exchange(&prompt->refused, taken));
}

static void ask(ScuEditor *editor, const char *reason, bool offers_layer, ScuAnswerFunc answer,
                void *owner)
{
    g_autofree char *sentence = g_strdup_printf(_("%s."), reason);
    ScuQuestion question = {
        _("Turn the Layer into Paint?"),
        sentence,
        .buttons = {{"cancel", _("Cancel"), SCU_ROLE_CANCEL},
                    {"rasterize", _("Turn into Paint"),
                     offers_layer ? SCU_ROLE_DESTRUCTIVE : SCU_ROLE_ACCEPT},
                    {offers_layer ? "new-layer" : NULL, _("Use a New Layer"), SCU_ROLE_ACCEPT}},
        .answer = answer,
        .owner = owner,
        .answers_cancel = true,
    };
    scu_ask(editor, &question);
}

/* Whether it would do anything on an empty layer. */
static bool adds_paint(json_object *command)
{
    static const char *const prefixes[] = {"fill", "layer.fill", "gradient", "text"};
    const char *op = scu_json_get_text(command, "op");
    for (size_t i = 0; op && i < G_N_ELEMENTS(prefixes); i++) {
        if (g_str_has_prefix(op, prefixes[i]))
            return !scu_member(command, "layer") && !scu_member(command, "layers");
    }
    return false;
}

/* An empty layer has no edges, so a fill goes on taking them from the layer that it was meant for.
 * Lines become a reference, which serves the next fills too, and their colours go under them. */
static void add_layer_for(ScuEditor *editor, json_object *command)
{
    const ScuLayer *layer = scu_editor_active_layer(editor);
    ScuLayerId id = layer->id;
    const char *reference = scu_json_get_text(command, "reference");
    bool colors_lines =
        layer->kind == SCU_LAYER_LINES &&
        (reference || g_strcmp0(scu_json_get_text(command, "op"), "fill.lasso") == 0);
    if (reference && !g_str_equal(reference, "all")) {
        if (colors_lines && !layer->props.reference)
            scu_editor_commit(editor, scu_json_format("{'op': 'layer.set', 'reference': true}"));
        if (colors_lines || g_str_equal(reference, "layer"))
            scu_json_add(command, "{'reference': %s}", colors_lines ? "reference" : "all");
    }
    scu_editor_commit(editor, scu_json_format("{'op': 'layer.add'}"));
    if (colors_lines)
        scu_editor_commit(editor, scu_json_format("{'op': 'layer.move', 'below': %u}", id));
}

static void command_answered(void *owner, const char *answer)
{
    ScuRasterizePrompt *prompt = owner;
    ScuEditor *editor = prompt->editor;
    g_autoptr(json_object) command = g_steal_pointer(&prompt->command);
    prompt->is_open = false;
    if (g_str_equal(answer, "cancel")) {
        if (!command)
            scu_canvas_tool_discard(scu_editor_tool(editor));
        scu_editor_end_preview(editor);
        return;
    }
    g_autoptr(json_object) previewed = scu_previews_take_refused(prompt->previews);
    if (g_str_equal(answer, "new-layer"))
        add_layer_for(editor, command ?: previewed);
    else
        scu_previews_allow_rasterizing(prompt->previews);
    if (command)
        scu_editor_commit(editor, g_steal_pointer(&command));
    else if (previewed)
        scu_editor_preview(editor, g_steal_pointer(&previewed));
}

static void ask_after_drag(void *data)
{
    const double poll_seconds = 0.05;
    ScuRasterizePrompt *prompt = data;
    const ScuCanvasTool *tool = scu_editor_tool(prompt->editor);
    json_object *command = prompt->command ?: scu_previews_refused(prompt->previews);
    if (tool->is_dragged || tool->panel.grip.row) {
        scu_loop_after(scu_editor_loop(prompt->editor), poll_seconds, ask_after_drag, prompt);
    } else if (command && !prompt->is_open) {
        ask(prompt->editor, prompt->reason, adds_paint(command), command_answered, prompt);
        prompt->is_open = true;
    }
}

void scu_rasterize_prompt_show(ScuRasterizePrompt *prompt, const char *reason)
{
    json_object *refused = atomic_exchange(&prompt->refused, NULL);
    if (refused) {
        json_object_put(prompt->command);
        prompt->command = refused;
    }
    g_free(prompt->reason);
    prompt->reason = g_strdup(reason);
    ask_after_drag(prompt);
}

static void stroke_answered(void *editor, const char *answer)
{
    if (!g_str_equal(answer, "cancel"))
        scu_editor_run(editor, "{'op': %s}",
                       g_str_equal(answer, "new-layer") ? "layer.add" : "layer.rasterize");
}

bool scu_editor_check_takes_stroke(ScuEditor *editor, const ScuStrokeOptions *options,
                                   GError **error)
{
    const ScuDocument *document = scu_editor_document(editor);
    const ScuLayer *layer = scu_editor_active_layer(editor);
    if (!layer || !scu_layer_is_live(layer) || scu_paint_goes_to_mask(document, layer) ||
        !scu_document_check_unlocked(document, layer->id, NULL))
        return true;
    return scu_live_kind(layer)->add_stroke ? scu_stroke_check_draws_lines(options, layer, error)
                                            : scu_live_layer_refuse_paint(layer, error);
}

void scu_editor_ask_about_stroke(ScuEditor *editor, const char *reason, bool adds_paint)
{
    ask(editor, reason, adds_paint, stroke_answered, editor);
}
