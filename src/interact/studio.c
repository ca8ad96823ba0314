#include "interact/studio.h"

#include "interact/catalog.h"
#include "interact/core/messages.h"
#include "interact/core/pad.h"
#include "interact/files/clipboard.h"
#include "interact/files/importing.h"
#include "interact/files/paintings.h"
#include "interact/files/saving.h"
#include "interact/input/keyboard.h"
#include "interact/input/scroll.h"
#include "interact/print/print.h"
#include "interact/tools/guide-lines.h"
#include "interact/tools/paint-tool.h"

static const double ANTS_STEP_SECONDS = 0.16;

struct ScuStudio {
    ScuEditor *editor;
    ScuLoop *loop;
    ScuRouter router;
    ScuKeyboard keyboard;
    ScuOverlay *guides, *overlay;
    ScuScreenStyle style;
    bool ants_are_marching, changed_lately;
};

ScuEditor *scu_studio_editor(ScuStudio *studio)
{
    return studio->editor;
}

/* --- The canvas --- */

static void redraw(ScuStudio *studio, unsigned parts)
{
    const ScuHost *host = scu_loop_host(studio->loop);
    host->redraw(host->data, parts);
}

/* A step redraws all of the selection, so they stand still while the picture is being worked on. */
static void march_ants(void *owner)
{
    ScuStudio *studio = owner;
    ScuFrame *frame = scu_engine_frame(scu_editor_engine(studio->editor));
    studio->ants_are_marching = frame && scu_frame_has_selection(frame);
    if (!studio->ants_are_marching)
        return;
    if (!studio->changed_lately) {
        studio->style.ants_step++;
        redraw(studio, SCU_REDRAW_PICTURE);
    }
    studio->changed_lately = false;
    scu_loop_after(studio->loop, ANTS_STEP_SECONDS, march_ants, studio);
}

static void restyle(ScuStudio *studio)
{
    bool stripes = scu_editor_tool(studio->editor)->class->selects;
    bool grey = scu_editor_is_in_mode(studio->editor, SCU_VALUES_IN_GREY);
    if (stripes == studio->style.stripes && grey == studio->style.grey)
        return;
    studio->style.stripes = stripes;
    studio->style.grey = grey;
    redraw(studio, SCU_REDRAW_PICTURE);
}

static void on_event(void *owner, ScuEvent event)
{
    ScuStudio *studio = owner;
    switch (event) {
    case SCU_EVENT_FRAME:
        studio->changed_lately = true;
        if (!studio->ants_are_marching)
            march_ants(studio);
        redraw(studio, SCU_REDRAW_PICTURE);
        break;
    case SCU_EVENT_VIEW:
        redraw(studio, SCU_REDRAW_PICTURE | SCU_REDRAW_OVERLAY);
        break;
    case SCU_EVENT_OVERLAY:
        redraw(studio, SCU_REDRAW_OVERLAY);
        break;
    case SCU_EVENT_GUIDES:
        redraw(studio, SCU_REDRAW_GUIDES);
        break;
    case SCU_EVENT_SETTLE:
        if (studio->router.drag.use == SCU_USE_TOOL)
            scu_drag_end(&studio->router.drag);
        break;
    case SCU_EVENT_TOOL:
    case SCU_EVENT_ACTION:
        restyle(studio);
        break;
    default:
        break;
    }
}

void scu_studio_resize(ScuStudio *studio, double width, double height, double scale)
{
    studio->style.scale = scale;
    scu_viewport_resize(scu_editor_viewport(studio->editor), width, height, scale);
}

void scu_studio_set_margins(ScuStudio *studio, double top, double right, double bottom, double left)
{
    scu_viewport_set_margins(scu_editor_viewport(studio->editor), top, right, bottom, left);
}

ScuStudioPicture scu_studio_picture(ScuStudio *studio)
{
    return (ScuStudioPicture){scu_engine_frame(scu_editor_engine(studio->editor)),
                              *scu_viewport_get(scu_editor_viewport(studio->editor)),
                              studio->style};
}

/* The tool whose cursor shows, or NULL while keys have put the brush aside. */
static ScuCanvasTool *tool_on_show(ScuStudio *studio)
{
    ScuRouter *router = &studio->router;
    ScuCanvasTool *in_hand = scu_editor_tool(studio->editor);
    if (router->drag.tool)
        return router->drag.tool;
    return in_hand->class->paints && scu_router_use(router, router->held) != SCU_USE_TOOL ? NULL
                                                                                          : in_hand;
}

const char *scu_studio_cursor(ScuStudio *studio)
{
    ScuCanvasTool *tool = tool_on_show(studio);
    if (studio->router.space_held && !studio->router.drag.tool)
        return "grab";
    return tool && tool->class->cursor ? tool->class->cursor(tool) : "crosshair";
}

static void draw_tool(ScuStudio *studio, ScuOverlay *overlay)
{
    ScuCanvasTool *tool = tool_on_show(studio), *in_hand = scu_editor_tool(studio->editor);
    if (studio->router.drag.tool && studio->router.drag.use > SCU_USE_PICK &&
        !in_hand->class->paints)
        tool = in_hand; /* its handles stay while the view moves */
    if (!tool || !tool->class->draw || !scu_editor_document(studio->editor))
        return;
    tool->class->draw(tool, overlay);
    ScuPoint handle;
    if (scu_canvas_tool_chosen_handle(tool, &handle))
        scu_overlay_path(
            overlay, (ScuPath){SCU_PATH_ARC, &handle, 1, 12, 0, 2 * G_PI, {1, 0.62, 0.1, 1}, 3});
}

const ScuPath *scu_studio_paths(ScuStudio *studio, ScuRedraw part, int *count)
{
    ScuOverlay *overlay = part == SCU_REDRAW_GUIDES ? studio->guides : studio->overlay;
    scu_overlay_clear(overlay);
    if (part == SCU_REDRAW_GUIDES) {
        scu_page_guides_draw(studio->editor, overlay);
        scu_guide_lines_draw(studio->editor, overlay);
    } else {
        draw_tool(studio, overlay);
    }
    return scu_overlay_paths(overlay, count);
}

/* --- Input --- */

void scu_studio_input(ScuStudio *studio, const ScuInput *input)
{
    if (scu_editor_document(studio->editor))
        scu_router_feed(&studio->router, input);
}

void scu_studio_scroll(ScuStudio *studio, const ScuScroll *scroll)
{
    scu_scroll_view(studio->editor, scroll);
}

bool scu_studio_key(ScuStudio *studio, const ScuKey *key)
{
    return scu_keyboard_feed(&studio->keyboard, key);
}

bool scu_studio_tick(ScuStudio *studio)
{
    scu_drag_tick(&studio->router.drag);
    return studio->router.drag.tool != NULL;
}

/* --- Panels and actions --- */

json_object *scu_studio_send(ScuStudio *studio, const char *panel, const char *name,
                             json_object *value)
{
    g_autoptr(json_object) taken = value;
    ScuPanel *open = scu_panels_find(studio->editor, panel);
    return open ? scu_panel_send(open, name, taken) : NULL;
}

bool scu_studio_activate(ScuStudio *studio, const char *action)
{
    return scu_action_activate(studio->editor, action);
}

void scu_studio_answer(ScuStudio *studio, int id, const char *const *paths)
{
    scu_answer_with_files(studio->editor, id, paths);
}

void scu_studio_thumbnail(ScuStudio *studio, const char *panel, json_object *picture, int width,
                          int height, ScuProgress *progress, ScuThumbnailFunc done, void *data)
{
    ScuPanel *open = scu_panels_find(studio->editor, panel);
    ScuThumbnail thumbnail =
        open && open->class->thumbnail ? open->class->thumbnail(open, picture) : (ScuThumbnail){0};
    scu_thumbnail_draw(scu_editor_engine(studio->editor), thumbnail, width, height, progress, done,
                       data);
}

/* --- Paintings --- */

void scu_studio_resume(ScuStudio *studio)
{
    scu_resume_painting(studio->editor);
}

void scu_studio_open(ScuStudio *studio, const char *path)
{
    scu_open_painting(studio->editor, path);
}

void scu_studio_drop(ScuStudio *studio, const char *path)
{
    scu_drop_file(studio->editor, path);
}

void scu_studio_encode_copy(ScuStudio *studio, ScuBytesFunc done, void *data)
{
    scu_encode_copy(studio->editor, done, data);
}

void scu_studio_paste(ScuStudio *studio, GBytes *image)
{
    scu_paste(studio->editor, image);
}

void scu_studio_run(ScuStudio *studio, json_object *command, ScuResultFunc done, void *data)
{
    scu_editor_settle(studio->editor);
    scu_editor_call(studio->editor, scu_keep_saving_in_sandbox(studio->editor, command), done,
                    data);
}

const ScuDocument *scu_studio_document(ScuStudio *studio)
{
    return scu_editor_document(studio->editor);
}

ScuDisplayStats scu_studio_display_stats(ScuStudio *studio)
{
    return scu_engine_display_stats(scu_editor_engine(studio->editor));
}

/* --- Its life --- */

double scu_studio_dispatch(ScuStudio *studio)
{
    scu_loop_run_timers(studio->loop);
    scu_panels_dispatch(scu_editor_panels(studio->editor));
    return scu_loop_send_requests(studio->loop);
}

bool scu_studio_is_idle(ScuStudio *studio)
{
    return scu_engine_is_idle(scu_editor_engine(studio->editor)) &&
           !scu_loop_is_woken(studio->loop);
}

json_object *scu_studio_recall(ScuStudio *studio, const char *key)
{
    return scu_settings_recall(scu_editor_settings(studio->editor), key);
}

void scu_studio_keep(ScuStudio *studio, const char *key, json_object *value)
{
    scu_settings_keep(scu_editor_settings(studio->editor), key, value);
}

static ScuStudio *new_studio(const ScuHost *host, ScuEditor *parent)
{
    ScuStudio *studio = g_new0(ScuStudio, 1);
    studio->editor =
        scu_editor_new(&(ScuEditorSetup){host, scu_action_areas, &scu_paint_tool, parent});
    studio->loop = scu_editor_loop(studio->editor);
    scu_router_init(&studio->router, studio->editor);
    studio->keyboard.router = &studio->router;
    studio->guides = scu_overlay_new(scu_editor_viewport(studio->editor));
    studio->overlay = scu_overlay_new(scu_editor_viewport(studio->editor));
    studio->style = scu_screen_default_style();
    studio->style.workspace = (ScuColor){0.145, 0.145, 0.155, 1};
    studio->style.stripes = false;
    scu_loop_listen(studio->loop, ~0U, on_event, studio);
    return studio;
}

ScuStudio *scu_studio_new(const ScuHost *host)
{
    ScuStudio *studio = new_studio(host, NULL);
    scu_start_panels(studio->editor);
    return studio;
}

ScuStudio *scu_studio_new_pad(ScuStudio *studio, const char *panel, const ScuHost *host)
{
    ScuStudio *pad = new_studio(host, studio->editor);
    ScuPanel *owner = scu_panels_find(studio->editor, panel);
    if (owner)
        owner->pad = pad->editor;
    if (owner && owner->class->pad_made)
        owner->class->pad_made(owner);
    else
        scu_pad_clear(pad->editor);
    return pad;
}

void scu_studio_free(ScuStudio *studio)
{
    scu_drag_end(&studio->router.drag);
    scu_loop_forget(studio->loop, studio);
    scu_editor_free(studio->editor);
    scu_overlay_free(studio->guides);
    scu_overlay_free(studio->overlay);
    g_free(studio);
}
