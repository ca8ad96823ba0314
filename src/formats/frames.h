/* Between a flat file's pictures and a document's layers. */
#pragma once

#include "formats/format.h"

/* A draft with the image as its only layer. */
ScuDocument *scu_document_from_image(const ScuImage *image, const char *layer_name, GError **error);

/* The pictures of an animation that is being read. Its images all have one size and profile. */
typedef struct ScuFrameList ScuFrameList;

/* Fails if so many frames of that size are past the limits. */
ScuFrameList *scu_frame_list_new(ScuRect rect, int64_t frame_count, GError **error);
void scu_frame_list_free(ScuFrameList *frames);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScuFrameList, scu_frame_list_free)

/* Takes the image. What has not changed since the frame before shares its tiles. */
bool scu_frame_list_add(ScuFrameList *frames, ScuImage *taken, double seconds, GError **error);
/* A draft with a layer for each frame, and a frame rate and holds that fit their times. */
ScuDocument *scu_frame_list_finish(const ScuFrameList *frames, bool loops, GError **error);

/* A copy whose top-level layers are frames, whether or not the painting's are. */
ScuDocument *scu_document_as_animation(const ScuDocument *document);

typedef struct {
    ScuPlan *plan;
    int first_tick, ticks;
} ScuExportFrame;

/* The ScuExportFrame of each picture in one cycle of the animation, or with none, of the one. */
GArray *scu_export_frames(const ScuDocument *document);
/* How long a frame lasts in a file that counts so many units a second. No error adds up. */
int scu_export_frame_duration(const ScuDocument *document, const ScuExportFrame *frame,
                              int units_a_second);
bool scu_export_frames_are_opaque(const ScuExport *export, const GArray *frames);

/* As files count it: 0 is for ever. */
static inline int scu_export_play_count(const ScuDocument *document)
{
    return document->canvas.animation.playback == SCU_PLAYBACK_ONCE;
}
