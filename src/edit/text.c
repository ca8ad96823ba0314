#include "edit/text.h"

#include "base/error.h"
#include "base/progress.h"
#include "compose/compose.h"
#include "edit/coverage.h"
#include "edit/shapes.h"
#include "formats/profile.h"
#include "tile/convert.h"

enum { MAX_CHARACTERS = 10000, PART_SIDE = 32 /* in tiles: 4 MB of letters at a time */ };

static size_t corner_of(ScuTilePos pos, ScuRect rect)
{
    ScuRect tile = scu_tile_rect(pos);
    return (size_t)(tile.y - rect.y) * rect.width + (tile.x - rect.x);
}

static bool draw_letters(const ScuTextLayout *layout, ScuRect tiles, ScuPixel color,
                         ScuTileMap **paint, GError **error)
{
    ScuRect rect = scu_tiles_rect(tiles);
    g_autofree uint8_t *values = g_malloc0(scu_rect_area(rect));
    if (!scu_text_layout_draw_letters(layout, rect, values, error))
        return false;
    g_autoptr(ScuTileMap) coverage = NULL;
    for (size_t i = 0; i < scu_rect_area(tiles); i++) {
        ScuTilePos pos = scu_nth_tile(tiles, i);
        scu_tile_map_set(
            &coverage, pos,
            scu_coverage_tile_within(values + corner_of(pos, rect), rect.width, pos, rect));
    }
    g_autoptr(ScuTileMap) letters = scu_coverage_to_paint(coverage, color);
    scu_tile_map_add_all(paint, letters);
    return true;
}

static bool draw_emoji(const ScuTextLayout *layout, ScuRect tiles, ScuTileMap **emoji,
                       GError **error)
{
    ScuRect rect = scu_tiles_rect(tiles);
    g_autofree uint8_t *rgba = g_malloc0_n(scu_rect_area(rect), SCU_CHANNELS);
    if (!scu_text_layout_draw_emoji(layout, rect, rgba, error))
        return false;
    for (size_t i = 0; i < scu_rect_area(tiles); i++) {
        ScuTilePos pos = scu_nth_tile(tiles, i);
        ScuDraft *draft = scu_draft_new();
        scu_convert()->from_straight8(scu_draft_write(draft),
                                      rgba + SCU_CHANNELS * corner_of(pos, rect),
                                      SCU_CHANNELS * (size_t)rect.width);
        scu_tile_map_set(emoji, pos, scu_draft_freeze(draft));
    }
    return true;
}

static bool lay_emoji(ScuTileMap **emoji, double opacity, GBytes *profile, ScuTileMap **paint,
                      GError **error)
{
    if (!scu_tiles_convert(emoji, NULL, profile, NULL, error))
        return false;
    g_autoptr(ScuTileMap) letters = g_steal_pointer(paint);
    g_autoptr(ScuPlan) plan = scu_plan_new((ScuColor){0});
    scu_plan_add(plan, (ScuStep){SCU_STEP_LAYER, SCU_PLAIN_BLENDING, letters});
    scu_plan_add(plan,
                 (ScuStep){SCU_STEP_LAYER, {.opacity = (float)opacity, .fill_opacity = 1}, *emoji});
    return scu_compose_map(plan, SCU_ALL_TILES, paint, NULL, error);
}

bool scu_text_set(const ScuText *text, ScuColor color, const ScuDocument *document, ScuSetText *set,
                  ScuProgress *progress, GError **error)
{
    if (g_utf8_strlen(text->text, -1) > MAX_CHARACTERS)
        return scu_fail(error, SCU_ERROR_LIMIT, "Text may have at most %d characters",
                        MAX_CHARACTERS);
    ScuTextMetrics metrics;
    g_autoptr(ScuTextLayout) layout = scu_text_layout_new(text, &metrics, error);
    if (!layout)
        return false;
    if (MAX(metrics.lines.width, metrics.lines.height) > 4 * SCU_MAX_SIDE)
        return scu_fail(error, SCU_ERROR_LIMIT, "The text would be more than %d pixels long",
                        4 * SCU_MAX_SIDE);
    set->rect = metrics.lines;
    set->family = g_strdup(metrics.family);

    ScuRect tiles =
        scu_tiles_touching(scu_rect_intersect(metrics.ink, scu_document_rect(document)));
    ScuRect parts = {0, 0, (tiles.width + PART_SIDE - 1) / PART_SIDE,
                     (tiles.height + PART_SIDE - 1) / PART_SIDE};
    g_autoptr(ScuTileMap) emoji = NULL;
    for (size_t i = 0, count = scu_rect_area(parts); i < count; i++) {
        ScuTilePos at = scu_nth_tile(parts, i);
        ScuRect part =
            scu_rect_intersect(tiles, (ScuRect){tiles.x + at.x * PART_SIDE,
                                                tiles.y + at.y * PART_SIDE, PART_SIDE, PART_SIDE});
        if (!draw_letters(layout, part, scu_pixel_from_color(color), &set->paint, error) ||
            (metrics.has_emoji && !draw_emoji(layout, part, &emoji, error)) ||
            !scu_progress_report(progress, (double)(i + 1) / (double)count, error))
            return false;
    }
    return !emoji || lay_emoji(&emoji, color.a, document->canvas.profile, &set->paint, error);
}

void scu_set_text_clear(ScuSetText *set)
{
    scu_tile_map_unref(set->paint);
    g_free(set->family);
}
