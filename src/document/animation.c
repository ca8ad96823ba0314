#include "document/animation.h"

int scu_animation_first_index(const ScuDocument *document)
{
    return document->canvas.animation.fixed_background ? scu_clipping_end(document->root, 0) : 0;
}

int scu_animation_end_index(const ScuDocument *document)
{
    int end = scu_layer_child_count(document->root);
    if (document->canvas.animation.fixed_foreground)
        end = scu_clipping_base(document->root, end - 1);
    return MAX(end, scu_animation_first_index(document));
}

GPtrArray *scu_animation_frames(const ScuDocument *document)
{
    GPtrArray *frames = g_ptr_array_new();
    int end = scu_animation_end_index(document);
    for (int i = scu_animation_first_index(document); i < end;
         i = scu_clipping_end(document->root, i)) {
        if (scu_layer_child(document->root, i)->props.visible)
            g_ptr_array_add(frames, document->root->children->pdata[i]);
    }
    return frames;
}

int scu_animation_active_frame(const ScuDocument *document, const GPtrArray *frames)
{
    int top = scu_document_top_index(document, document->active);
    guint at_or_below = 0;
    for (int i = 0; i <= top && at_or_below < frames->len; i++)
        at_or_below += scu_layer_child(document->root, i) == frames->pdata[at_or_below];
    return MAX((int)at_or_below - 1, 0);
}
