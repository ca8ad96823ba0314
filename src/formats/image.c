#include "formats/image.h"

#include "base/error.h"
#include "document/document.h"
#include "formats/profile.h"
#include "tile/convert.h"

void scu_image_free(ScuImage *image)
{
    if (!image)
        return;
    scu_tile_map_unref(image->tiles);
    g_bytes_unref(image->profile);
    g_free(image);
}

bool scu_image_check_size(int64_t width, int64_t height, GError **error)
{
    if (!scu_canvas_check_size(width, height, error))
        return false;
    if (width * height <= SCU_MAX_IMAGE_PIXELS)
        return true;
    return scu_fail(error, SCU_ERROR_LIMIT,
                    "The image is too large: it is %d × %d, and the limit is %d million pixels",
                    (int)width, (int)height, SCU_MAX_IMAGE_PIXELS / 1000000);
}

bool scu_image_adopt_profile(ScuImage *image, GBytes *embedded, bool is_gray, GError **error)
{
    if (!is_gray && scu_profile_is_gray(embedded))
        return true;
    image->profile = scu_profile_adopt(embedded);
    return image->profile || scu_tiles_convert(&image->tiles, embedded, NULL, NULL, error);
}

/* Where an upright pixel is stored: swap its coordinates, then count from the far sides. */
typedef struct {
    bool swap, from_right, from_bottom;
    const ScuImage *stored;
    ScuRect upright;
} Turn;

static ScuRect stored_rect(const Turn *turn, ScuRect rect)
{
    if (turn->swap)
        rect = (ScuRect){rect.y, rect.x, rect.height, rect.width};
    if (turn->from_right)
        rect.x = turn->stored->rect.width - scu_rect_right(rect);
    if (turn->from_bottom)
        rect.y = turn->stored->rect.height - scu_rect_bottom(rect);
    return rect;
}

/* Copies the pixels that one stored tile has of `wanted`, which is an upright tile's source. */
static void copy_turned(const Turn *turn, ScuRect wanted, ScuTilePos pos, const ScuPixels *from,
                        ScuPixels *to)
{
    ScuRect shared = scu_rect_intersect(wanted, scu_tile_rect(pos));
    int along = turn->swap ? SCU_TILE_SIDE : 1;
    int down = turn->swap ? 1 : SCU_TILE_SIDE;
    int column = turn->from_right ? scu_rect_right(wanted) - 1 - shared.x : shared.x - wanted.x;
    int step = turn->from_right ? -along : along;
    for (int channel = 0; channel < SCU_CHANNELS; channel++) {
        for (int y = shared.y; y < scu_rect_bottom(shared); y++) {
            int row = turn->from_bottom ? scu_rect_bottom(wanted) - 1 - y : y - wanted.y;
            const uint16_t *source = &from->plane[channel][scu_index_in_tile(shared.x, y)];
            uint16_t *target = &to->plane[channel][column * along + row * down];
            for (int x = 0; x < shared.width; x++)
                target[x * step] = source[x];
        }
    }
}

static bool turn_tile(void *context, ScuTileEntry entry, ScuTile **made, GError **error)
{
    const Turn *turn = context;
    ScuRect wanted = stored_rect(turn, scu_rect_intersect(scu_tile_rect(entry.pos), turn->upright));
    g_autoptr(ScuDraft) draft = scu_draft_new();
    ScuPixels *to = scu_draft_write(draft);
    if (scu_rect_area(wanted) < SCU_TILE_AREA)
        scu_convert()->fill(to, (ScuPixel){0});
    ScuRect sources = scu_tiles_touching(wanted);
    for (size_t i = 0; i < scu_rect_area(sources); i++) {
        ScuTilePos pos = scu_nth_tile(sources, i);
        ScuTile *tile = scu_tile_map_get(turn->stored->tiles, pos);
        const ScuPixels *from = scu_tile_pin(tile, error);
        if (!from)
            return false;
        copy_turned(turn, wanted, pos, from, to);
        scu_tile_unpin(tile);
    }
    *made = scu_draft_freeze(g_steal_pointer(&draft));
    return true;
}

bool scu_image_turn_upright(ScuImage *image, int orientation, GError **error)
{
    static const Turn turns[] = {
        [2] = {.from_right = true},
        [3] = {.from_right = true, .from_bottom = true},
        [4] = {.from_bottom = true},
        [5] = {.swap = true},
        [6] = {.swap = true, .from_bottom = true},
        [7] = {.swap = true, .from_right = true, .from_bottom = true},
        [8] = {.swap = true, .from_right = true},
    };
    if (orientation < 2 || orientation >= (int)G_N_ELEMENTS(turns))
        return true;
    Turn turn = turns[orientation];
    turn.stored = image;
    turn.upright = turn.swap ? (ScuRect){0, 0, image->rect.height, image->rect.width} : image->rect;
    g_autoptr(GArray) entries = scu_tile_map_grid(NULL, scu_tiles_touching(turn.upright));
    ScuTileMap *turned = NULL;
    if (!scu_tile_map_make(&turned, entries, turn_tile, &turn, NULL, error))
        return false;
    scu_tile_map_replace(&image->tiles, turned);
    image->rect = turn.upright;
    return true;
}
