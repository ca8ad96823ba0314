#include "animation/player.h"

#include "core/actions.h"

#include <scumble/edit.h>

typedef struct {
    Studio *studio;
    gint64 started;
    ScuLayerId shown;
    guint tick;
    gulong settle_handler, touch_handler;
} Player;

bool studio_is_playing(Studio *studio)
{
    return g_object_get_data(G_OBJECT(studio), "player") != NULL;
}

static void stop(Studio *studio)
{
    Player *player = g_object_steal_data(G_OBJECT(studio), "player");
    g_signal_handler_disconnect(studio, player->settle_handler);
    g_signal_handler_disconnect(studio, player->touch_handler);
    gtk_widget_remove_tick_callback(studio->canvas, player->tick);
    studio_engine_play_frame(studio->engine, 0);
    studio_refresh_actions(studio);
}

static gboolean touched(Studio *studio)
{
    stop(studio);
    return TRUE;
}

static gboolean advance(G_GNUC_UNUSED GtkWidget *canvas, GdkFrameClock *clock, void *data)
{
    Player *player = data;
    const ScuDocument *document = studio_document(player->studio);
    gint64 now = gdk_frame_clock_get_frame_time(clock);
    player->started = player->started ? player->started : now;
    double ticks = (double)(now - player->started) / G_USEC_PER_SEC *
                   scu_document_canvas(document)->animation.frame_rate;
    ScuLayerId frame = scu_animation_frame_at(document, (int64_t)ticks);
    if (!frame) {
        stop(player->studio);
    } else if (frame != player->shown) {
        player->shown = frame;
        studio_engine_play_frame(player->studio->engine, frame);
    }
    return G_SOURCE_CONTINUE;
}

void studio_toggle_playing(Studio *studio)
{
    if (studio_is_playing(studio)) {
        stop(studio);
        return;
    }
    studio_settle(studio);
    Player *player = g_new0(Player, 1);
    player->studio = studio;
    player->tick = gtk_widget_add_tick_callback(studio->canvas, advance, player, g_free);
    player->settle_handler = g_signal_connect(studio, "settle", G_CALLBACK(stop), NULL);
    player->touch_handler = g_signal_connect(studio, "touched", G_CALLBACK(touched), NULL);
    g_object_set_data(G_OBJECT(studio), "player", player);
}
