#include "document/playback.h"

#include "document/animation.h"

#include <scumble/edit.h>

GArray *scu_animation_cycle(const ScuDocument *document)
{
    g_autoptr(GPtrArray) frames = scu_animation_frames(document);
    int count = (int)frames->len;
    bool comes_back = document->canvas.animation.playback == SCU_PLAYBACK_PING_PONG && count > 2;
    int length = comes_back ? 2 * count - 2 : count;

    GArray *cycle = g_array_sized_new(false, false, sizeof(ScuShowing), length);
    for (int i = 0; i < length; i++) {
        const ScuLayer *frame = frames->pdata[i < count ? i : length - i];
        g_array_append_vals(cycle, &(ScuShowing){frame->id, 1 + frame->props.hold}, 1);
    }
    return cycle;
}

GArray *scu_animation_frame_ids(const ScuDocument *document)
{
    g_autoptr(GPtrArray) frames = scu_animation_frames(document);
    GArray *ids = g_array_sized_new(false, false, sizeof(ScuLayerId), frames->len);
    for (guint i = 0; i < frames->len; i++)
        g_array_append_val(ids, ((const ScuLayer *)frames->pdata[i])->id);
    return ids;
}

ScuLayerId scu_animation_frame_at(const ScuDocument *document, int64_t tick)
{
    g_autoptr(GArray) cycle = scu_animation_cycle(document);
    int64_t length = 0;
    for (guint i = 0; i < cycle->len; i++)
        length += g_array_index(cycle, ScuShowing, i).ticks;
    if (length == 0 || tick < 0)
        return 0;
    if (document->canvas.animation.playback != SCU_PLAYBACK_ONCE)
        tick %= length;

    for (guint i = 0; i < cycle->len; i++) {
        ScuShowing showing = g_array_index(cycle, ScuShowing, i);
        tick -= showing.ticks;
        if (tick < 0)
            return showing.frame;
    }
    return 0;
}
