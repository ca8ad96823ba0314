#include "interact/animation/animation.h"

#include <scumble/edit.h>

/* No screen shows more frames than this allows. */
static const double SHORTEST_WAIT = 1 / 120.0;

typedef struct {
    ScuPanel panel;
    double ticks, advanced_at;
} Player;

static void advance(void *panel);

static void stop(void *panel, G_GNUC_UNUSED ScuEvent event)
{
    ScuEditor *editor = scu_panel_editor(panel);
    if (!scu_is_playing(editor))
        return;
    scu_loop_cancel(scu_editor_loop(editor), advance, panel);
    scu_engine_play_frame(scu_editor_engine(editor), 0);
    scu_loop_emit(scu_editor_loop(editor), SCU_EVENT_ACTION);
}

/* Ticks are summed as they pass, so that a change of speed makes no jump. */
static void advance(void *panel)
{
    Player *self = panel;
    ScuEditor *editor = self->panel.editor;
    ScuLoop *loop = scu_editor_loop(editor);
    double rate = scu_editor_canvas(editor)->animation.frame_rate, now = scu_loop_now(loop);
    self->ticks += (now - self->advanced_at) * rate;
    self->advanced_at = now;
    ScuLayerId frame = scu_animation_frame_at(scu_editor_document(editor), (int64_t)self->ticks);
    if (!frame || !scu_is_animated(editor)) {
        stop(self, 0);
        return;
    }
    if (frame != scu_engine_played_frame(scu_editor_engine(editor)))
        scu_engine_play_frame(scu_editor_engine(editor), frame);
    scu_loop_after(loop, fmax((1 - fmod(self->ticks, 1)) / rate, SHORTEST_WAIT), advance, self);
}

static const ScuPanelClass player = {
    "player",
    .place = SCU_PLACE_BAR,
    .size = sizeof(Player),
    .events = SCU_EVENT_SETTLE | SCU_EVENT_OPENED,
    .on_event = stop,
};

bool scu_is_playing(ScuEditor *editor)
{
    return scu_engine_played_frame(scu_editor_engine(editor)) != 0;
}

void scu_toggle_playing(ScuEditor *editor)
{
    Player *self = scu_panel_get(editor, &player);
    if (scu_is_playing(editor)) {
        stop(self, 0);
        return;
    }
    scu_editor_settle(editor);
    self->ticks = 0;
    self->advanced_at = scu_loop_now(scu_editor_loop(editor));
    advance(self);
}
