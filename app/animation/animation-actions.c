#include "animation/player.h"
#include "animation/timeline.h"
#include "core/actions.h"

static bool is_animated(Studio *studio)
{
    return scu_document_canvas(studio_document(studio))->animation.enabled;
}

static void toggle_animation(Studio *studio)
{
    studio_run(studio, "{'op': 'animation.set', 'enabled': %i}", !is_animated(studio));
}

static void delete_frame(Studio *studio)
{
    studio_run(studio, "{'op': 'layer.delete', 'layer': %u}",
               scu_layer_id(studio_active_frame(studio, &(int){0})));
}

static void move_frame(Studio *studio, int step)
{
    const ScuLayer *root = scu_document_root(studio_document(studio));
    int index = 0;
    const ScuLayer *frame = studio_active_frame(studio, &index);
    if (index + step >= 0 && index + step < scu_layer_child_count(root))
        studio_run(studio, "{'op': 'layer.move', 'layer': %u, %s: %u}", scu_layer_id(frame),
                   step > 0 ? "above" : "below", scu_layer_id(scu_layer_child(root, index + step)));
}

static void move_earlier(Studio *studio)
{
    move_frame(studio, -1);
}

static void move_later(Studio *studio)
{
    move_frame(studio, 1);
}

const StudioAction studio_animation_actions[] = {
    /* The timeline shows whenever the painting is an animation, so Undo takes it away too. */
    {"animation", N_("Animation"), "film", "<Shift>a", toggle_animation,
     .panel = studio_timeline_new, .place = STUDIO_PLACE_BOTTOM, .checked = is_animated},
    {"play", N_("Play"), "play", "p", studio_toggle_playing, .enabled = is_animated,
     .checked = studio_is_playing},
    {"frame-previous", N_("Previous Frame"), "previous", "comma",
     .command = "{'op': 'animation.go', 'by': -1}", .enabled = is_animated},
    {"frame-next", N_("Next Frame"), "next", "period", .command = "{'op': 'animation.go', 'by': 1}",
     .enabled = is_animated},
    {"frame-add", N_("New Frame"), "add", "n", .command = "{'op': 'animation.add_frame'}",
     .enabled = is_animated},
    {"frame-duplicate", N_("Duplicate the Frame"), "duplicate", "<Shift>n",
     .command = "{'op': 'animation.add_frame', 'duplicate': true}", .enabled = is_animated},
    {"frame-delete", N_("Delete the Frame"), "trash", NULL, delete_frame, .enabled = is_animated},
    {"frame-earlier", N_("Move the Frame Earlier"), "back", NULL, move_earlier,
     .enabled = is_animated},
    {"frame-later", N_("Move the Frame Later"), "collapsed", NULL, move_later,
     .enabled = is_animated},
    {0},
};
