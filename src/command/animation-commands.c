#include "command/command.h"
#include "document/animation.h"
#include "document/live-layer.h"
#include "document/playback.h"

static bool set(ScuCall *call, G_GNUC_UNUSED GError **error)
{
    scu_fields_read(scu_animation_fields, call->args, &call->draft->canvas.animation);
    return true;
}

/* The layer to paint on in a frame: of a group, the one named like the active layer, so that ink
 * follows ink from frame to frame, or else the highest. */
static ScuLayerId layer_in(const ScuDocument *document, const ScuLayer *frame)
{
    const char *wanted = scu_document_find(document, document->active)->props.name;
    g_autoptr(GPtrArray) layers = scu_layer_descendants(frame);
    const ScuLayer *found = frame;
    bool named = false;
    for (guint i = 0; i < layers->len; i++) {
        const ScuLayer *layer = layers->pdata[i];
        bool matches = g_str_equal(layer->props.name, wanted);
        if (matches ? scu_layer_holds_paint(layer) : layer->kind == SCU_LAYER_PAINT && !named) {
            found = layer;
            named = matches;
        }
    }
    return found->id;
}

static ScuLayer *blank_frame(const ScuDocument *document, guint frames)
{
    for (guint number = frames + 1;; number++) {
        g_autofree char *name = g_strdup_printf("Frame %u", number);
        bool taken = false;
        for (int i = 0; i < scu_layer_child_count(document->root); i++)
            taken |= g_str_equal(scu_layer_child(document->root, i)->props.name, name);
        if (!taken)
            return scu_layer_new(SCU_LAYER_PAINT, name);
    }
}

static bool add_frame(ScuCall *call, GError **error)
{
    const ScuDocument *document = call->document;
    g_autoptr(GPtrArray) frames = scu_animation_frames(document);
    int end = scu_animation_first_index(document);
    int first = end;
    if (frames->len > 0) {
        const ScuLayer *active = frames->pdata[scu_animation_active_frame(document, frames)];
        first = scu_document_top_index(document, active->id);
        end = scu_clipping_end(document->root, first);
    }

    bool duplicates = scu_arg_bool(call, "duplicate");
    if (duplicates && first == end)
        return scu_fail(error, SCU_ERROR_INVALID, "There is no frame to duplicate");
    ScuPlace place = {SCU_ROOT_ID, end};
    for (int i = end - 1; duplicates && i >= first; i--)
        scu_document_insert(call->draft, place,
                            scu_layer_duplicate(scu_layer_child(document->root, i)));
    if (!duplicates)
        scu_document_insert(call->draft, place, blank_frame(document, frames->len));
    ScuLayer *frame =
        scu_document_edit_layer(call->draft, scu_layer_child(call->draft->root, end)->id);
    frame->props.clip = false;
    if (!scu_document_settle(call->draft, error))
        return false;

    const ScuLayer *added = scu_layer_child(call->draft->root, end);
    call->draft->active = layer_in(document, added);
    call->draft->mask_active = false;
    scu_reply(call, "id", json_object_new_int64(added->id));
    return true;
}

static bool hold(ScuCall *call, G_GNUC_UNUSED GError **error)
{
    const ScuLayer *root = call->document->root;
    int frame = scu_clipping_base(root, scu_document_top_index(call->document, call->layer));
    scu_document_edit_layer(call->draft, scu_layer_child(root, frame)->id)->props.hold =
        scu_arg_int(call, "hold");
    return true;
}

static bool go(ScuCall *call, GError **error)
{
    g_autoptr(GPtrArray) frames = scu_animation_frames(call->document);
    int count = (int)frames->len;
    if (count == 0)
        return scu_fail(error, SCU_ERROR_INVALID, "There are no frames");
    int index = scu_arg_given(call, "frame") ? scu_arg_int(call, "frame")
                                             : scu_animation_active_frame(call->document, frames);
    if (index >= count)
        return scu_fail(error, SCU_ERROR_NOT_FOUND, "There is no frame %d: the last is frame %d",
                        index, count - 1);
    index = ((index + scu_arg_int(call, "by")) % count + count) % count;
    scu_painting_activate(call->painting, layer_in(call->document, frames->pdata[index]), false);
    scu_reply(call, "frame", json_object_new_int(index));
    return true;
}

static bool describe(ScuCall *call, G_GNUC_UNUSED GError **error)
{
    const ScuAnimation *animation = &call->document->canvas.animation;
    g_autoptr(GPtrArray) frames = scu_animation_frames(call->document);
    json_object *list = json_object_new_array();
    for (guint i = 0; i < frames->len; i++) {
        const ScuLayer *frame = frames->pdata[i];
        json_object *entry = json_object_new_object();
        json_object_object_add(entry, "id", json_object_new_int64(frame->id));
        json_object_object_add(entry, "name", json_object_new_string(frame->props.name));
        json_object_object_add(entry, "hold", json_object_new_int(frame->props.hold));
        json_object_array_add(list, entry);
    }
    g_autoptr(GArray) cycle = scu_animation_cycle(call->document);
    double ticks = 0;
    for (guint i = 0; i < cycle->len; i++)
        ticks += g_array_index(cycle, ScuShowing, i).ticks;

    scu_reply(call, "settings", scu_fields_write(scu_animation_fields, animation, NULL));
    scu_reply(call, "frames", list);
    scu_reply(call, "frame",
              json_object_new_int(scu_animation_active_frame(call->document, frames)));
    scu_reply(call, "seconds", scu_json_number(ticks / animation->frame_rate));
    return true;
}

const ScuCommand scu_animation_commands[] = {
    {"animation.set",
     "Changes the given animation settings. While animation is enabled, each visible top-level "
     "layer or group is a frame, and the active layer's frame is shown.",
     SCU_COMMAND_EDIT, set, scu_animation_fields},
    {"animation.add_frame",
     "Adds a frame after the active one, makes it active, and replies with its `id`. Frames are "
     "deleted and moved as layers.",
     SCU_COMMAND_EDIT, add_frame,
     SCU_FIELDS(
         {"duplicate", SCU_FIELD_BOOL, "Copies the active frame instead of starting empty."})},
    {"animation.hold", "Holds the frame that a layer is in for extra ticks.", SCU_COMMAND_EDIT,
     hold,
     SCU_FIELDS(
         {"hold", SCU_FIELD_INT, "The number of extra ticks.", .required = true, .max = 10000}),
     .on_layer = true},
    {"animation.go",
     "Makes another frame active, and replies with its number as `frame`. It adds no undo step.",
     SCU_COMMAND_PAINTING, go,
     SCU_FIELDS({"frame", SCU_FIELD_INT, "Its number, from 0.", .max = SCU_MAX_LAYERS},
                {"by", SCU_FIELD_INT,
                 "How many frames to move forward or back. It wraps around at the ends.",
                 .fallback = "0", .min = -SCU_MAX_LAYERS, .max = SCU_MAX_LAYERS})},
    {"animation.info",
     "Replies with the `settings`, the `frames` (`id`, `name` and `hold`), the active `frame` and "
     "the `seconds` that one cycle takes.",
     SCU_COMMAND_QUERY, describe},
    {0},
};
