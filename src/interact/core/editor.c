#include "interact/core/editor.h"

#include "interact/core/messages.h"
#include "interact/core/previews.h"
#include "interact/core/rasterize-prompt.h"
#include "interact/core/tool.h"

#include <scumble/formats.h>

struct ScuEditor {
    ScuEditorSetup setup;
    ScuLoop *loop;
    ScuEngine *engine;
    ScuPreviews *previews;
    ScuRasterizePrompt *prompt;
    ScuViewport *viewport;
    ScuSettings *settings;
    ScuKit *kit;
    ScuPanels *panels;

    ScuCanvasTool *tool;
    ScuPoint pointer;
    ScuSymmetry symmetry;
    unsigned modes;
    GArray *chosen; /* of ScuLayerId: none, or several in order */
    GBytes *profile, *screen_profile;
    char *screen_choice; /* the preference that `screen_profile` came from */
};

ScuLoop *scu_editor_loop(ScuEditor *editor)
{
    return editor->loop;
}

ScuEngine *scu_editor_engine(ScuEditor *editor)
{
    return editor->engine;
}

ScuViewport *scu_editor_viewport(ScuEditor *editor)
{
    return editor->viewport;
}

ScuKit *scu_editor_kit(ScuEditor *editor)
{
    return editor->kit;
}

ScuSettings *scu_editor_settings(ScuEditor *editor)
{
    return editor->settings;
}

ScuPanels *scu_editor_panels(ScuEditor *editor)
{
    return editor->panels;
}

const ScuActionArea *scu_editor_areas(ScuEditor *editor)
{
    return editor->setup.areas;
}

ScuEditor *scu_editor_main(ScuEditor *editor)
{
    return editor->setup.parent ? editor->setup.parent : editor;
}

bool scu_editor_flag(ScuEditor *editor, const char *preference)
{
    return scu_settings_flag(editor->settings, preference);
}

double scu_editor_number(ScuEditor *editor, const char *preference)
{
    return scu_settings_number(editor->settings, preference);
}

void scu_editor_forget(ScuEditor *editor, void *owner)
{
    scu_loop_forget(editor->loop, owner);
    scu_engine_forget(editor->engine, owner);
}

/* --- The painting --- */

const ScuDocument *scu_editor_document(ScuEditor *editor)
{
    return scu_engine_document(editor->engine);
}

const ScuCanvas *scu_editor_canvas(ScuEditor *editor)
{
    const ScuDocument *document = scu_editor_document(editor);
    return document ? scu_document_canvas(document) : NULL;
}

const ScuLayer *scu_editor_active_layer(ScuEditor *editor)
{
    const ScuDocument *document = scu_editor_document(editor);
    return document ? scu_document_find(document, scu_document_active(document)) : NULL;
}

bool scu_editor_has_selection(ScuEditor *editor)
{
    const ScuDocument *document = scu_editor_document(editor);
    return document && scu_document_has_selection(document);
}

void scu_editor_settle(ScuEditor *editor)
{
    scu_loop_emit(editor->loop, SCU_EVENT_SETTLE);
    if (editor->tool)
        scu_canvas_tool_commit(editor->tool);
}

void scu_editor_run(ScuEditor *editor, const char *command, ...)
{
    va_list values;
    va_start(values, command);
    json_object *json = scu_json_format_va(command, values);
    va_end(values);
    scu_editor_settle(editor);
    scu_editor_commit(editor, json);
}

bool scu_job_call(ScuSession *session, json_object *command, json_object **reply,
                  ScuProgress *progress, GError **error)
{
    json_object *answer = scu_session_call(session, command, progress, error);
    json_object_put(command);
    if (reply)
        *reply = answer;
    else
        json_object_put(answer);
    return answer != NULL;
}

typedef struct {
    json_object *command, *reply;
    ScuReplyFunc on_reply;
    ScuResultFunc on_result;
    bool ends_preview;
    ScuRasterizePrompt *prompt; /* NULL if it may turn live layers into paint */
} Call;

static bool make_call(ScuSession *session, void *data, ScuProgress *progress, GError **error)
{
    Call *call = data;
    scu_session_protect_live_layers(session, call->prompt != NULL);
    call->reply = scu_session_call(session, call->command, progress, error);
    scu_session_protect_live_layers(session, false);
    if (g_error_matches(*error, SCU_ERROR, SCU_ERROR_LIVE_LAYER))
        scu_rasterize_prompt_hold(call->prompt, g_steal_pointer(&call->command));
    /* The preview outlasts the call, so that the picture does not flick back in between. */
    if (call->ends_preview)
        scu_session_end_preview(session);
    return call->reply;
}

static void deliver_reply(void *owner, void *data, const GError *error)
{
    Call *call = data;
    if (call->on_result)
        call->on_result(owner, call->reply, error);
    if (call->on_reply)
        call->on_reply(owner, call->reply);
}

static void free_call(void *data)
{
    Call *call = data;
    json_object_put(call->command);
    json_object_put(call->reply);
    g_free(call);
}

static void post_call(ScuEditor *editor, Call call, void *owner, const char *title)
{
    scu_engine_post(editor->engine,
                    &(ScuJob){make_call, deliver_reply, owner, g_memdup2(&call, sizeof call),
                              free_call, title, .silent = call.on_result != NULL});
}

void scu_editor_commit_then(ScuEditor *editor, const char *title, json_object *command,
                            ScuReplyFunc reply, void *owner)
{
    ScuRasterizePrompt *prompt =
        scu_previews_may_rasterize(editor->previews) ? NULL : editor->prompt;
    scu_previews_drop(editor->previews);
    post_call(editor, (Call){command, .on_reply = reply, .ends_preview = true, .prompt = prompt},
              owner, title ? title : _("Working…"));
}

void scu_editor_commit(ScuEditor *editor, json_object *command)
{
    scu_editor_commit_then(editor, NULL, command, NULL, NULL);
}

void scu_editor_call(ScuEditor *editor, json_object *command, ScuResultFunc done, void *owner)
{
    scu_previews_drop(editor->previews);
    post_call(editor, (Call){command, .on_result = done, .ends_preview = true}, owner,
              _("Working…"));
}

void scu_editor_query(ScuEditor *editor, json_object *command, ScuReplyFunc reply, void *owner)
{
    post_call(editor, (Call){command, .on_reply = reply}, owner, NULL);
}

void scu_editor_preview(ScuEditor *editor, json_object *command)
{
    scu_previews_show(editor->previews, command, false);
}

void scu_editor_preview_transient(ScuEditor *editor, json_object *command)
{
    scu_previews_show(editor->previews, command, true);
}

void scu_editor_end_preview(ScuEditor *editor)
{
    scu_previews_end(editor->previews);
}

/* --- Chosen layers --- */

static int by_id(const void *a, const void *b)
{
    ScuLayerId first = *(const ScuLayerId *)a, second = *(const ScuLayerId *)b;
    return (first > second) - (first < second);
}

static bool is_among(GArray *ids, ScuLayerId id)
{
    return g_array_binary_search(ids, &id, by_id, NULL);
}

static guint count_among(GArray *ids, const ScuLayer *layer)
{
    guint count = is_among(ids, scu_layer_id(layer));
    for (int i = 0; i < scu_layer_child_count(layer); i++)
        count += count_among(ids, scu_layer_child(layer, i));
    return count;
}

bool scu_editor_layer_is_chosen(ScuEditor *editor, ScuLayerId id)
{
    const ScuDocument *document = scu_editor_document(editor);
    return is_among(editor->chosen, id) || (document && id == scu_document_active(document));
}

json_object *scu_editor_chosen_layers(ScuEditor *editor)
{
    if (editor->chosen->len == 0)
        return scu_json_format("[%u]", scu_document_active(scu_editor_document(editor)));
    json_object *ids = json_object_new_array();
    for (guint i = 0; i < editor->chosen->len; i++)
        json_object_array_add(ids,
                              json_object_new_int64(g_array_index(editor->chosen, ScuLayerId, i)));
    return ids;
}

void scu_editor_choose_layers(ScuEditor *editor, const ScuLayerId *ids, guint count)
{
    if (editor->chosen->len == 0 && count <= 1)
        return;
    scu_editor_settle(editor);
    g_array_set_size(editor->chosen, 0);
    g_array_append_vals(editor->chosen, ids, count > 1 ? count : 0);
    g_array_sort(editor->chosen, by_id);
    scu_loop_emit(editor->loop, SCU_EVENT_CHOSEN);
}

static void let_choice_lapse(ScuEditor *editor, const ScuDocument *document)
{
    bool stands = is_among(editor->chosen, scu_document_active(document));
    stands =
        stands && count_among(editor->chosen, scu_document_root(document)) == editor->chosen->len;
    if (!stands && editor->chosen->len > 0) {
        g_array_set_size(editor->chosen, 0);
        scu_loop_emit(editor->loop, SCU_EVENT_CHOSEN);
    }
}

/* --- The tool in hand --- */

ScuCanvasTool *scu_editor_tool(ScuEditor *editor)
{
    return editor->tool;
}

void *scu_editor_use_tool(ScuEditor *editor, const ScuCanvasToolClass *class)
{
    scu_editor_settle(editor);
    if (editor->tool)
        scu_panel_free(&editor->tool->panel);
    if (!class->paints)
        scu_panels_close_loose(editor);
    editor->tool = scu_canvas_tool_new(editor, class);
    scu_panel_set_open(&editor->tool->panel, true);
    scu_loop_emit(editor->loop, SCU_EVENT_TOOL);
    scu_editor_redraw_overlay(editor);
    return editor->tool;
}

void scu_editor_put_tool_down(ScuEditor *editor)
{
    if (!editor->tool || editor->tool->class != editor->setup.brush)
        scu_editor_use_tool(editor, editor->setup.brush);
}

void scu_editor_redraw_overlay(ScuEditor *editor)
{
    scu_loop_emit(editor->loop, SCU_EVENT_OVERLAY);
}

ScuPoint scu_editor_pointer(ScuEditor *editor)
{
    return editor->pointer;
}

void scu_editor_move_pointer(ScuEditor *editor, ScuPoint at)
{
    editor->pointer = at;
    scu_loop_emit(editor->loop, SCU_EVENT_POINTER);
}

ScuSymmetry scu_editor_symmetry(ScuEditor *editor)
{
    return editor->symmetry;
}

void scu_editor_set_symmetry(ScuEditor *editor, ScuSymmetry symmetry)
{
    editor->symmetry = symmetry;
    scu_loop_emit(editor->loop, SCU_EVENT_SYMMETRY);
}

bool scu_editor_is_in_mode(ScuEditor *editor, ScuViewMode mode)
{
    return editor->modes & mode;
}

void scu_editor_toggle_mode(ScuEditor *editor, ScuViewMode mode)
{
    editor->modes ^= mode;
    scu_loop_emit(editor->loop, SCU_EVENT_ACTION);
}

/* --- Colour --- */

GBytes *scu_editor_profile(ScuEditor *editor)
{
    return editor->profile;
}

GBytes *scu_editor_screen_profile(ScuEditor *editor)
{
    return editor->screen_profile;
}

ScuColor scu_editor_color_on_screen(ScuEditor *editor, ScuColor color)
{
    return scu_color_convert(color, scu_editor_main(editor)->profile, editor->screen_profile);
}

ScuColor scu_editor_color_from_srgb(ScuEditor *editor, ScuColor color)
{
    return scu_color_convert(color, NULL, scu_editor_main(editor)->profile);
}

ScuColor scu_editor_color_for_kit(ScuEditor *editor, ScuColor color)
{
    return scu_color_convert(color, editor->profile, scu_editor_main(editor)->profile);
}

static void follow_screen_profile(ScuEditor *editor)
{
    const char *choice = scu_settings_text(editor->settings, "screen-profile");
    if (g_strcmp0(choice, editor->screen_choice) == 0)
        return;
    g_free(editor->screen_choice);
    editor->screen_choice = g_strdup(choice);
    g_clear_pointer(&editor->screen_profile, g_bytes_unref);
    g_autoptr(GError) error = NULL;
    if (g_str_equal(choice, "display-p3"))
        editor->screen_profile = g_bytes_ref(scu_profile_named(SCU_PROFILE_DISPLAY_P3));
    else if (g_path_is_absolute(choice) &&
             !scu_profile_read(choice, &editor->screen_profile, &error))
        scu_show_problem(editor, _("The screen is taken to be sRGB. %s"), error->message);
    scu_engine_set_screen_profile(editor->engine, editor->screen_profile);
    scu_loop_emit(editor->loop, SCU_EVENT_PROFILE);
}

/* --- Its life --- */

static void follow_document(ScuEditor *editor)
{
    const ScuCanvas *canvas = scu_editor_canvas(editor);
    GBytes *profile = canvas ? canvas->profile : NULL;
    if (profile != editor->profile) {
        g_bytes_unref(editor->profile);
        editor->profile = profile ? g_bytes_ref(profile) : NULL;
        scu_loop_emit(editor->loop, SCU_EVENT_PROFILE);
    }
    if (canvas) {
        scu_viewport_set_canvas_size(editor->viewport, canvas->width, canvas->height);
        let_choice_lapse(editor, scu_editor_document(editor));
        if (!editor->setup.parent)
            scu_kit_set_dpi(editor->kit, canvas->dpi);
    }
}

static void on_event(void *owner, ScuEvent event)
{
    ScuEditor *editor = owner;
    if (event == SCU_EVENT_OPENED) {
        g_array_set_size(editor->chosen, 0);
        scu_editor_set_symmetry(editor, (ScuSymmetry){SCU_SYMMETRY_NONE});
        follow_document(editor);
        scu_viewport_fit(editor->viewport);
    } else if (event == SCU_EVENT_DOCUMENT) {
        follow_document(editor);
    } else if (event == SCU_EVENT_VIEW) {
        scu_engine_set_view(editor->engine, scu_viewport_get(editor->viewport));
    } else {
        follow_screen_profile(editor);
    }
}

static void pass_on_event(void *editor, ScuEvent event)
{
    scu_loop_emit(((ScuEditor *)editor)->loop, event);
}

static void job_failed(void *owner, const GError *error)
{
    ScuEditor *editor = owner;
    if (g_error_matches(error, SCU_ERROR, SCU_ERROR_LIVE_LAYER))
        scu_rasterize_prompt_show(editor->prompt, error->message);
    else
        scu_show_problem(editor, "%s", error->message);
}

ScuEditor *scu_editor_new(const ScuEditorSetup *setup)
{
    ScuEditor *editor = g_new(ScuEditor, 1);
    *editor = (ScuEditor){*setup, scu_loop_new(setup->host)};
    editor->chosen = g_array_new(false, false, sizeof(ScuLayerId));
    editor->engine = scu_engine_new(editor->loop, job_failed, editor);
    editor->previews = scu_previews_new(editor->loop, editor->engine);
    editor->prompt = scu_rasterize_prompt_new(editor, editor->previews);
    editor->viewport = scu_viewport_new(editor->loop);
    if (setup->parent) {
        editor->settings = setup->parent->settings;
        editor->kit = setup->parent->kit;
        scu_loop_listen(setup->parent->loop, SCU_SHARED_EVENTS, pass_on_event, editor);
    } else {
        g_autofree char *path =
            g_build_filename(g_get_user_config_dir(), "scumble", "studio.json", NULL);
        editor->settings = scu_settings_new(editor->loop, editor->engine, path);
        editor->kit = scu_kit_new(editor->loop, editor->settings);
    }
    scu_loop_listen(editor->loop,
                    SCU_EVENT_OPENED | SCU_EVENT_DOCUMENT | SCU_EVENT_VIEW | SCU_EVENT_SETTINGS,
                    on_event, editor);
    editor->panels = scu_panels_new(editor);
    scu_editor_put_tool_down(editor);
    follow_screen_profile(editor);
    return editor;
}

void scu_editor_free(ScuEditor *editor)
{
    scu_editor_settle(editor);
    scu_engine_stop(editor->engine);
    if (!editor->setup.parent)
        scu_settings_flush(editor->settings);
    scu_loop_forget(editor->loop, editor->prompt);
    scu_panels_free(editor->panels);
    if (editor->setup.parent) {
        scu_loop_forget(editor->setup.parent->loop, editor);
        scu_panels_forget_pad(editor->setup.parent, editor);
    } else {
        scu_kit_free(editor->kit);
        scu_settings_free(editor->settings);
    }
    scu_rasterize_prompt_free(editor->prompt);
    scu_previews_free(editor->previews);
    scu_engine_free(editor->engine);
    scu_loop_free(editor->loop);
    g_free(editor->viewport);
    g_array_unref(editor->chosen);
    g_bytes_unref(editor->profile);
    g_bytes_unref(editor->screen_profile);
    g_free(editor->screen_choice);
    g_free(editor);
}
