#include "document/document.h"
#include "interact/animation/animation.h"

bool scu_is_animated(ScuEditor *editor)
{
    const ScuCanvas *canvas = scu_editor_canvas(editor);
    return canvas && canvas->animation.enabled;
}

static void toggle_animation(ScuEditor *editor)
{
    scu_editor_run(editor, "{'op': 'animation.set', 'enabled': %i}", !scu_is_animated(editor));
}

/* Among the top-level layers, of the one that holds the active layer. */
static int active_index(ScuEditor *editor)
{
    const ScuDocument *document = scu_editor_document(editor);
    return scu_document_top_index(document, scu_document_active(document));
}

/* 0 past either end. */
static ScuLayerId id_at(ScuEditor *editor, int index)
{
    const ScuLayer *root = scu_document_root(scu_editor_document(editor));
    return index >= 0 && index < scu_layer_child_count(root)
               ? scu_layer_id(scu_layer_child(root, index))
               : 0;
}

static void delete_frame(ScuEditor *editor)
{
    scu_editor_run(editor, "{'op': 'layer.delete', 'layer': %u}",
                   id_at(editor, active_index(editor)));
}

static void move_frame(ScuEditor *editor, int step)
{
    int index = active_index(editor);
    if (id_at(editor, index + step))
        scu_editor_run(editor, "{'op': 'layer.move', 'layer': %u, %s: %u}", id_at(editor, index),
                       step > 0 ? "above" : "below", id_at(editor, index + step));
}

static void move_earlier(ScuEditor *editor)
{
    move_frame(editor, -1);
}

static void move_later(ScuEditor *editor)
{
    move_frame(editor, 1);
}

const ScuAction scu_animation_actions[] = {
    {"animation", N_("Animation"), "film", "<Shift>a", toggle_animation,
     .checked = scu_is_animated},
    {"play", N_("Play"), "play", "p", scu_toggle_playing, .enabled = scu_is_animated,
     .checked = scu_is_playing},
    {"frame-previous", N_("Previous Frame"), "previous", "comma",
     .command = "{'op': 'animation.go', 'by': -1}", .enabled = scu_is_animated},
    {"frame-next", N_("Next Frame"), "next", "period", .command = "{'op': 'animation.go', 'by': 1}",
     .enabled = scu_is_animated},
    {"frame-add", N_("New Frame"), "add", "n", .command = "{'op': 'animation.add_frame'}",
     .enabled = scu_is_animated},
    {"frame-duplicate", N_("Duplicate the Frame"), "duplicate", "<Shift>n",
     .command = "{'op': 'animation.add_frame', 'duplicate': true}", .enabled = scu_is_animated},
    {"frame-delete", N_("Delete the Frame"), "trash", NULL, delete_frame,
     .enabled = scu_is_animated},
    {"frame-earlier", N_("Move the Frame Earlier"), "back", NULL, move_earlier,
     .enabled = scu_is_animated},
    {"frame-later", N_("Move the Frame Later"), "collapsed", NULL, move_later,
     .enabled = scu_is_animated},
    {0},
};
