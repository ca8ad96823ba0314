#include "canvas/drag.h"

#include "tools/navigator.h"
#include "tools/pick-tool.h"

static const double STILL_PIXELS = 3, STILL_FINGER_PIXELS = 10;
/* A pen that is moving reports far more often than this. */
static const double SILENCE_SECONDS = 0.025;
/* How long a frame may wait for the paint that belongs in it. */
enum { CATCH_UP_US = 4000 };

StudioPointer studio_pointer_from_input(Studio *studio, const StudioInput *input)
{
    bool is_pen = input->device == STUDIO_PEN || input->device == STUDIO_PEN_ERASER;
    const double steady_hand = 0.75; /* the pressure of a device that has none */
    ScuPoint at = studio_view_to_canvas(studio->view, input->at);
    ScuPenSample sample = {
        input->time,   at.x,          at.y,         is_pen ? input->pressure : steady_hand,
        input->tilt_x, input->tilt_y, input->barrel};
    scu_view_direction_to_canvas(studio_view_get(studio->view), &sample.tilt_x, &sample.tilt_y);
    return (StudioPointer){at, input->at, sample, input->device, input->keys};
}

static bool is_still(const StudioDrag *drag)
{
    return drag->travel <
           (drag->first.device == STUDIO_FINGER ? STILL_FINGER_PIXELS : STILL_PIXELS);
}

static bool is_held_to_pick(const StudioDrag *drag, double now)
{
    StudioSettings *settings = drag->studio->settings;
    bool by_finger = drag->use == STUDIO_USE_PAN && drag->first.device == STUDIO_FINGER;
    return (drag->use == STUDIO_USE_TOOL || by_finger) && is_still(drag) &&
           STUDIO_TOOL_GET_CLASS(drag->studio->tool)->paints &&
           studio_settings_flag(settings, "hold-to-pick") &&
           now - drag->first.time > studio_settings_number(settings, "hold-seconds");
}

static gboolean on_frame(G_GNUC_UNUSED GtkWidget *canvas, G_GNUC_UNUSED GdkFrameClock *clock,
                         void *data)
{
    StudioDrag *drag = data;
    double silence = (double)(g_get_monotonic_time() - drag->last_heard) / G_USEC_PER_SEC;
    StudioToolClass *class = STUDIO_TOOL_GET_CLASS(drag->tool);
    if (is_held_to_pick(drag, drag->last.time + silence)) {
        StudioInput here = drag->last;
        studio_drag_cancel(drag);
        studio_drag_begin(drag, STUDIO_USE_PICK, &here);
        return G_SOURCE_REMOVE;
    }
    /* The rest stays behind the clock, so that it never overtakes a sample still on its way. */
    if (class->rest)
        class->rest(drag->tool, drag->last.time + fmax(silence - SILENCE_SECONDS, 0));
    studio_engine_catch_up(drag->studio->engine, CATCH_UP_US);
    return G_SOURCE_CONTINUE;
}

static StudioTool *tool_for(Studio *studio, StudioUse use)
{
    if (use == STUDIO_USE_TOOL)
        return g_object_ref(studio->tool);
    if (use == STUDIO_USE_PICK)
        return g_object_ref_sink(studio_pick_tool_new(studio));
    return g_object_ref_sink(studio_navigator_new(studio, use));
}

/* -1 if the layer is not in the group; otherwise whether it and all the groups round it show. */
static int visibility(const ScuLayer *group, ScuLayerId id)
{
    int shows = scu_layer_id(group) == id ? 1 : -1;
    for (int i = 0; shows < 0 && i < scu_layer_child_count(group); i++)
        shows = visibility(scu_layer_child(group, i), id);
    return shows > 0 ? scu_layer_props(group)->visible : shows;
}

static void warn_of_unseen_paint(Studio *studio)
{
    const ScuDocument *document = studio_document(studio);
    if (STUDIO_TOOL_GET_CLASS(studio->tool)->paints &&
        visibility(scu_document_root(document), scu_document_active(document)) == 0)
        studio_notice(studio, _("This layer is hidden"));
}

void studio_drag_begin(StudioDrag *drag, StudioUse use, const StudioInput *input)
{
    gboolean closed_panel = FALSE;
    if (use == STUDIO_USE_TOOL) {
        g_signal_emit_by_name(drag->studio, "touched", &closed_panel);
        warn_of_unseen_paint(drag->studio);
    }
    *drag = (StudioDrag){drag->studio,
                         drag->canvas,
                         tool_for(drag->studio, use),
                         use,
                         *input,
                         *input,
                         .closed_panel = closed_panel,
                         .last_heard = g_get_monotonic_time(),
                         .tick = gtk_widget_add_tick_callback(drag->canvas, on_frame, drag, NULL)};
    StudioPointer pointer = studio_pointer_from_input(drag->studio, input);
    StudioToolClass *class = STUDIO_TOOL_GET_CLASS(drag->tool);
    if (class->press)
        class->press(drag->tool, &pointer);
    studio_redraw_overlay(drag->studio);
}

void studio_drag_move(StudioDrag *drag, const StudioInput *input)
{
    if (!drag->tool)
        return;
    drag->last = *input;
    drag->last_heard = g_get_monotonic_time();
    drag->travel = fmax(drag->travel, studio_distance(drag->first.at, input->at));
    StudioPointer pointer = studio_pointer_from_input(drag->studio, input);
    StudioToolClass *class = STUDIO_TOOL_GET_CLASS(drag->tool);
    if (class->drag)
        class->drag(drag->tool, &pointer);
}

static void finish(StudioDrag *drag, bool keep)
{
    g_autoptr(StudioTool) tool = g_steal_pointer(&drag->tool);
    if (!tool)
        return;
    gtk_widget_remove_tick_callback(drag->canvas, drag->tick);
    StudioPointer pointer = studio_pointer_from_input(drag->studio, &drag->last);
    StudioToolClass *class = STUDIO_TOOL_GET_CLASS(tool);
    if (keep && class->release)
        class->release(tool, &pointer);
    else if (!keep && class->cancel)
        class->cancel(tool);
    studio_redraw_overlay(drag->studio);
}

void studio_drag_end(StudioDrag *drag)
{
    finish(drag, !(drag->closed_panel && is_still(drag)));
}

void studio_drag_cancel(StudioDrag *drag)
{
    finish(drag, false);
}
