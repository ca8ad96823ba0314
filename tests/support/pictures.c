#include "support/pictures.h"

#include "base/mix.h"
#include "document/painting.h"

ScuTile *picture_noise_tile(uint32_t seed)
{
    static const uint16_t edge_alphas[] = {0, 1, SCU_FIX15_ONE - 1, SCU_FIX15_ONE};
    ScuDraft *draft = scu_draft_new();
    ScuPixels *pixels = scu_draft_write(draft);
    for (int i = 0; i < SCU_TILE_AREA; i++) {
        uint64_t bits = scu_mix(scu_mix(0, seed), i);
        uint16_t alpha = bits % 8 < 4 ? edge_alphas[bits % 4] : (bits >> 3) % (SCU_FIX15_ONE + 1);
        pixels->plane[SCU_A][i] = alpha;
        for (int channel = SCU_R; channel <= SCU_B; channel++)
            pixels->plane[channel][i] = scu_mix(bits, channel) % (alpha + 1);
    }
    return scu_draft_freeze(draft);
}

typedef struct {
    ScuRect pixels;
    uint32_t seed;
    bool opaque;
} Wash;

/* A slow wave along one axis of a tile, from -1 to 1. */
static void wave(float values[SCU_TILE_SIDE], int start, uint64_t bits)
{
    float frequency = 0.002F + (float)(bits % 1000) * 0.00002F;
    for (int i = 0; i < SCU_TILE_SIDE; i++)
        values[i] = sinf((float)(start + i) * frequency + (float)(bits >> 58));
}

static bool make_wash(void *context, ScuTileEntry entry, ScuTile **made,
                      G_GNUC_UNUSED GError **error)
{
    const Wash *wash = context;
    ScuRect tile = scu_tile_rect(entry.pos);
    float across[SCU_CHANNELS][SCU_TILE_SIDE];
    float down[SCU_CHANNELS][SCU_TILE_SIDE];
    for (int channel = 0; channel < SCU_CHANNELS; channel++) {
        wave(across[channel], tile.x, scu_mix(scu_mix(1, wash->seed), channel));
        wave(down[channel], tile.y, scu_mix(scu_mix(2, wash->seed), channel));
    }

    ScuDraft *draft = scu_draft_new();
    ScuPixels *pixels = scu_draft_write(draft);
    memset(pixels, 0, sizeof *pixels);
    ScuRect part = scu_part_of_tile(entry.pos, wash->pixels);
    uint64_t tile_bits = scu_mix(scu_mix(wash->seed, entry.pos.x), entry.pos.y);
    for (int y = part.y; y < scu_rect_bottom(part); y++) {
        for (int x = part.x; x < scu_rect_right(part); x++) {
            int i = y * SCU_TILE_SIDE + x;
            float grain = (float)(scu_mix(tile_bits, i) & 1023) * (0.03F / 1024);
            float cover = 0.585F + 0.19F * (across[SCU_A][x] + down[SCU_A][y]) + grain;
            uint16_t alpha = wash->opaque ? SCU_FIX15_ONE : (uint16_t)(cover * SCU_FIX15_ONE);
            pixels->plane[SCU_A][i] = alpha;
            for (int channel = SCU_R; channel <= SCU_B; channel++) {
                float value = 0.485F + 0.24F * (across[channel][x] + down[channel][y]) + grain;
                pixels->plane[channel][i] = (uint16_t)(value * (float)alpha);
            }
        }
    }
    *made = scu_draft_freeze(draft);
    return true;
}

ScuTileMap *picture_dense(ScuRect pixels, uint32_t seed, bool opaque)
{
    ScuTileMap *map = NULL;
    g_autoptr(GArray) entries = scu_tile_map_grid(NULL, scu_tiles_touching(pixels));
    scu_tile_map_make(&map, entries, make_wash, &(Wash){pixels, seed, opaque}, NULL, NULL);
    return map;
}

ScuDocument *picture_document(int width, int height, int layers, bool mixed_modes)
{
    static const ScuBlend cycle[] = {
        SCU_BLEND_NORMAL, SCU_BLEND_MULTIPLY,   SCU_BLEND_SCREEN,      SCU_BLEND_OVERLAY,
        SCU_BLEND_NORMAL, SCU_BLEND_SOFT_LIGHT, SCU_BLEND_COLOR_DODGE, SCU_BLEND_DIFFERENCE};
    ScuDocument *document = scu_document_new(width, height, NULL);
    document->canvas.background = (ScuColor){1, 1, 1, 1};
    for (int i = 0; i < layers; i++) {
        g_autofree char *name = g_strdup_printf("Layer %d", i + 1);
        ScuLayer *layer = scu_layer_new(SCU_LAYER_PAINT, name);
        layer->pixels = picture_dense(scu_document_rect(document), i, false);
        layer->props.opacity = 0.8;
        layer->props.blend = mixed_modes ? cycle[i % G_N_ELEMENTS(cycle)] : SCU_BLEND_NORMAL;
        scu_document_add(document, layer);
    }
    scu_document_settle(document, NULL);
    return document;
}

void picture_put(ScuSession *session, ScuTileMap *taken)
{
    ScuPainting *painting = scu_session_painting(session);
    ScuDocument *draft = scu_document_copy(scu_painting_document(painting));
    ScuLayer *layer = scu_document_edit_layer(draft, draft->active);
    g_assert_true(scu_layer_has_plane(layer, SCU_PLANE_PAINT));
    scu_tile_map_replace(&layer->pixels, taken);
    scu_painting_commit(painting, draft, "picture");
}

ScuPixel picture_pixel(const ScuTileMap *map, int x, int y)
{
    ScuTile *tile = scu_tile_map_get(map, scu_tile_at(x, y));
    const ScuPixels *pixels = scu_tile_pin(tile, NULL);
    g_assert(pixels);
    ScuPixel pixel = scu_pixels_get(pixels, scu_index_in_tile(x, y));
    scu_tile_unpin(tile);
    return pixel;
}
