#include "document/flatten.h"

#include "base/progress.h"
#include "compose/compose.h"
#include "document/animation.h"
#include "document/backdrop.h"
#include "document/blending-options.h"
#include "document/drafts.h"
#include "document/layer-effects.h"
#include "document/live-layer.h"
#include "document/merge.h"
#include "document/naming.h"
#include "document/planning.h"
#include "document/relief.h"
#include "document/selection.h"
#include "document/target.h"

static bool make_background_a_layer(ScuDocument *draft, GError **error)
{
    /* The lowest layer has nothing to be clipped to, and must not gain something. */
    scu_document_edit_layer(draft, scu_layer_child(draft->root, 0)->id)->props.clip = false;
    ScuLayerId id =
        scu_document_insert(draft, (ScuPlace){SCU_ROOT_ID, 0}, scu_layer_new(SCU_LAYER_PAINT, ""));
    ScuBlendingOptions options = scu_default_blending_options;
    options.stops_knockouts = true;
    scu_selection_clear(draft);
    return scu_layer_set_blending_options(scu_document_edit_layer(draft, id), &options, error) &&
           scu_target_fill(draft, &(ScuTarget){id}, draft->canvas.background, NULL, error);
}

/* The background colour goes into the layer only where a blend mode needs it. */
static bool flatten_picture(ScuDocument *draft, ScuProgress *progress, GError **error)
{
    g_autoptr(ScuDocument) source = scu_document_copy(draft);
    if (draft->canvas.background.a > 0 && scu_blends_with_backdrop(draft->root)) {
        if (!make_background_a_layer(source, error))
            return false;
        if (draft->canvas.background.a < 1)
            draft->canvas.background = (ScuColor){0};
    }
    g_autoptr(ScuLayer) flat = scu_layer_new(SCU_LAYER_PAINT, "");
    scu_layer_take_name(flat, scu_layer_child(draft->root, 0));
    if (!scu_merge_thick_paint(draft, source->root, flat, progress, error))
        return false;
    g_ptr_array_set_size(scu_document_edit_layer(draft, SCU_ROOT_ID)->children, 0);
    scu_document_add(draft, g_steal_pointer(&flat));
    return true;
}

static void drop_hidden_frames(ScuDocument *draft)
{
    g_autoptr(ScuDocument) before = scu_document_copy(draft);
    const ScuLayer *root = before->root;
    for (int i = 0; i < scu_layer_child_count(root); i++) {
        const ScuLayer *layer = scu_layer_child(root, i);
        bool base_shows = scu_layer_child(root, scu_clipping_base(root, i))->props.visible;
        if (!base_shows || !layer->props.visible)
            scu_layer_unref(scu_document_remove(draft, layer->id));
        if (!base_shows && i < scu_animation_first_index(before))
            draft->canvas.animation.fixed_background = false;
        if (!base_shows && i >= scu_animation_end_index(before))
            draft->canvas.animation.fixed_foreground = false;
    }
}

/* The frame, or the fixed background or foreground, that starts at a top-level index. */
static bool flatten_frame(ScuDocument *draft, int first, ScuProgress *progress, GError **error)
{
    const ScuLayer *root = draft->root;
    const ScuLayer *frame = scu_layer_child(root, first);
    /* Such a foreground has other colours over each frame, so no one layer can stand for it. */
    if (first >= scu_animation_end_index(draft) && scu_passes_through(root, first) &&
        scu_blends_with_backdrop(frame))
        return true;
    if (frame->kind == SCU_LAYER_ADJUSTMENT)
        return true;
    g_autoptr(GArray) ids = g_array_new(false, false, sizeof(ScuLayerId));
    for (int i = first, end = scu_clipping_end(root, first); i < end; i++)
        g_array_append_vals(ids, &scu_layer_child(root, i)->id, 1);
    return ids->len > 1 || frame->children || scu_layer_is_live(frame) ||
                   scu_layer_shows_effects(frame)
               ? scu_merge_layers(draft, ids, progress, error)
               : scu_merge_mask(draft, frame->id, progress, error);
}

static bool flatten_animation(ScuDocument *draft, ScuProgress *progress, GError **error)
{
    g_autoptr(GPtrArray) frames = scu_animation_frames(draft);
    ScuLayerId shown = frames->len > 0
                           ? scu_layer_id(frames->pdata[scu_animation_active_frame(draft, frames)])
                           : 0;
    drop_hidden_frames(draft);
    double count = scu_layer_child_count(draft->root);
    for (int i = 0; i < scu_layer_child_count(draft->root); i = scu_clipping_end(draft->root, i)) {
        g_autoptr(ScuProgress) stage = scu_progress_stage(progress, i / count, (i + 1) / count);
        if (!flatten_frame(draft, i, stage, error))
            return false;
    }
    draft->active = shown;
    return true;
}

bool scu_document_flatten(ScuDocument *draft, ScuProgress *progress, GError **error)
{
    return scu_document_check_all_unlocked(draft, SCU_ROOT_ID, error) &&
           scu_document_remove_drafts(draft, error) &&
           (draft->canvas.animation.enabled ? flatten_animation : flatten_picture)(draft, progress,
                                                                                   error);
}
