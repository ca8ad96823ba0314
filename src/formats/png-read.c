#include "base/progress.h"
#include "compose/compose.h"
#include "formats/flat.h"
#include "formats/frames.h"
#include "formats/losses.h"
#include "formats/png-file.h"
#include "formats/png.h"

/* Takes the tiles. */
static ScuImage *image_new(const ScuPngFile *file, ScuRect rect, ScuTileMap *taken, GError **error)
{
    g_autoptr(ScuImage) image = g_new(ScuImage, 1);
    *image = (ScuImage){.rect = rect, .tiles = taken, .dpi = file->dpi, .depth = file->depth};
    bool is_gray = file->color_type == SCU_PNG_GRAY || file->color_type == SCU_PNG_GRAY_ALPHA;
    return scu_image_adopt_profile(image, file->profile, is_gray, error) ? g_steal_pointer(&image)
                                                                         : NULL;
}

static ScuImage *decode_still(const ScuPngFile *file, int x, int y, ScuProgress *progress,
                              GError **error)
{
    ScuTileMap *tiles;
    if (!scu_png_frame_decode(file, &file->still, x, y, &tiles, progress, error))
        return NULL;
    return image_new(file, (ScuRect){x, y, file->still.rect.width, file->still.rect.height}, tiles,
                     error);
}

ScuImage *scu_png_decode(GBytes *bytes, int x, int y, ScuProgress *progress, GError **error)
{
    g_autoptr(ScuPngFile) file = scu_png_file_new(bytes, error);
    return file ? decode_still(file, x, y, progress, error) : NULL;
}

/* What a frame does to the picture: it may clear its rectangle, and it may lay tiles over that. */
typedef struct {
    ScuRect cleared;
    const ScuTileMap *laid;
} Patch;

static bool patch_tile(void *context, ScuTileEntry entry, ScuTile **made, GError **error)
{
    const Patch *patch = context;
    ScuDraft *draft = scu_draft_copy(entry.tile, error);
    if (!draft)
        return false;
    ScuPixels *pixels = scu_draft_write(draft);
    ScuRect part = scu_part_of_tile(entry.pos, patch->cleared);
    for (int y = part.y; part.width > 0 && y < scu_rect_bottom(part); y++) {
        for (int channel = 0; channel < SCU_CHANNELS; channel++) {
            memset(&pixels->plane[channel][scu_index_in_tile(part.x, y)], 0,
                   part.width * sizeof(uint16_t));
        }
    }
    g_autoptr(ScuTile) below = scu_draft_freeze(draft);
    return scu_compose_pair(below, scu_tile_map_get(patch->laid, entry.pos), SCU_PLAIN_BLENDING,
                            entry.pos, made, error);
}

static bool apply_patch(ScuTileMap **picture, ScuRect rect, Patch patch, GError **error)
{
    g_autoptr(GArray) entries = scu_tile_map_grid(*picture, scu_tiles_touching(rect));
    return scu_tile_map_make(picture, entries, patch_tile, &patch, NULL, error);
}

/* Adds what the frame shows to the list, and leaves `picture` ready for the next. */
static bool play_frame(const ScuPngFile *file, const ScuPngFrame *frame, ScuTileMap **picture,
                       ScuFrameList *frames, GError **error)
{
    g_autoptr(ScuTileMap) laid = NULL;
    g_autoptr(ScuTileMap) shown = scu_tile_map_ref(*picture);
    if (!scu_png_frame_decode(file, frame, 0, 0, &laid, NULL, error) ||
        !apply_patch(&shown, frame->rect, (Patch){frame->blends ? (ScuRect){0} : frame->rect, laid},
                     error))
        return false;
    ScuImage *image = image_new(file, file->still.rect, scu_tile_map_ref(shown), error);
    if (!image || !scu_frame_list_add(frames, image, frame->seconds, error))
        return false;
    if (frame->disposal != SCU_PNG_RESTORE)
        scu_tile_map_replace(picture, g_steal_pointer(&shown));
    return frame->disposal != SCU_PNG_CLEAR ||
           apply_patch(picture, frame->rect, (Patch){frame->rect}, error);
}

static ScuDocument *read_animation(const ScuPngFile *file, ScuProgress *progress, GError **error)
{
    g_autoptr(ScuFrameList) frames = scu_frame_list_new(file->still.rect, file->frames->len, error);
    if (!frames)
        return NULL;
    g_autoptr(ScuTileMap) picture = NULL;
    for (guint i = 0; i < file->frames->len; i++) {
        if (!scu_progress_report(progress, (double)i / file->frames->len, error) ||
            !play_frame(file, &g_array_index(file->frames, ScuPngFrame, i), &picture, frames,
                        error))
            return NULL;
    }
    return scu_frame_list_finish(frames, file->loops, error);
}

ScuDocument *scu_png_read(const ScuImport *import, GError **error)
{
    g_autoptr(ScuPngFile) file = scu_png_file_new(import->bytes, error);
    if (!file)
        return NULL;
    if (file->frames->len > 1 && !import->still)
        return read_animation(file, import->progress, error);
    scu_note_unread_pictures(import->notes, (int)file->frames->len);
    g_autoptr(ScuImage) image = decode_still(file, 0, 0, import->progress, error);
    if (!image || !scu_image_turn_upright(image, file->orientation, error))
        return NULL;
    return scu_document_from_image(image, import->name, error);
}
