#include "fixture.h"

#include "compose/compose.h"
#include "document/painting.h"
#include "document/planning.h"

typedef struct {
    Pattern pattern;
    ScuRect canvas;
} Painting;

static bool make_patterned(void *context, ScuTileEntry entry, ScuTile **made,
                           G_GNUC_UNUSED GError **error)
{
    const Painting *painting = context;
    ScuDraft *draft = scu_draft_new();
    ScuPixels *pixels = scu_draft_write(draft);
    for (int i = 0; i < SCU_TILE_AREA; i++) {
        int x = entry.pos.x * SCU_TILE_SIDE + i % SCU_TILE_SIDE;
        int y = entry.pos.y * SCU_TILE_SIDE + i / SCU_TILE_SIDE;
        ScuPixel pixel = {0};
        if (scu_rect_contains(painting->canvas, x, y))
            pixel = scu_pixel_from_color(painting->pattern(x, y));
        for (int channel = 0; channel < SCU_CHANNELS; channel++)
            pixels->plane[channel][i] = pixel.channel[channel];
    }
    *made = scu_draft_freeze(draft);
    return true;
}

void fixture_paint(ScuSession *session, Pattern pattern)
{
    Painting painting = {pattern, scu_document_rect(test_document(session))};
    g_autoptr(GArray) entries = scu_tile_map_grid(NULL, scu_tiles_touching(painting.canvas));
    ScuTileMap *tiles = NULL;
    scu_tile_map_make(&tiles, entries, make_patterned, &painting, NULL, NULL);
    picture_put(session, tiles);
}

ScuSession *fixture_with(int width, int height, Pattern pattern)
{
    ScuSession *session = test_session(width, height);
    fixture_paint(session, pattern);
    return session;
}

ScuSession *fixture_dense(int width, int height)
{
    ScuSession *session = test_session(width, height);
    picture_put(session, picture_dense((ScuRect){0, 0, width, height}, 7, false));
    return session;
}

const ScuTileMap *fixture_tiles(ScuSession *session)
{
    const ScuDocument *document = test_document(session);
    return scu_document_find(document, document->active)->pixels;
}

double fixture_channel(const ScuTileMap *tiles, int x, int y, int channel)
{
    ScuPixel pixel;
    if (!scu_tile_is_uniform(scu_tile_map_get(tiles, scu_tile_at(x, y)), &pixel))
        pixel = picture_pixel(tiles, x, y);
    return (double)pixel.channel[channel] / SCU_FIX15_ONE;
}

double fixture_alpha(ScuSession *session, int x, int y)
{
    return fixture_channel(fixture_tiles(session), x, y, SCU_A);
}

int fixture_selected(ScuSession *session, int x, int y)
{
    const ScuTile *tile = scu_tile_map_get(test_document(session)->selection, scu_tile_at(x, y));
    ScuCoverage scratch;
    return scu_coverage_tile_values(tile, &scratch)->value[scu_index_in_tile(x, y)];
}

int fixture_difference(const ScuTileMap *a, const ScuTileMap *b, ScuRect rect)
{
    int greatest = 0;
    ScuRect tiles = scu_tiles_touching(rect);
    for (size_t n = 0; n < scu_rect_area(tiles); n++) {
        ScuTilePos pos = scu_nth_tile(tiles, n);
        ScuRect part = scu_part_of_tile(pos, rect);
        const ScuPixels *first = scu_tile_pin(scu_tile_map_get(a, pos), NULL);
        const ScuPixels *second = scu_tile_pin(scu_tile_map_get(b, pos), NULL);
        for (int i = 0; i < SCU_TILE_AREA; i++) {
            if (!scu_rect_contains(part, i % SCU_TILE_SIDE, i / SCU_TILE_SIDE))
                continue;
            for (int channel = 0; channel < SCU_CHANNELS; channel++)
                greatest = MAX(greatest, abs(first->plane[channel][i] - second->plane[channel][i]));
        }
        scu_tile_unpin(scu_tile_map_get(a, pos));
        scu_tile_unpin(scu_tile_map_get(b, pos));
    }
    return greatest;
}

ScuTileMap *fixture_picture(const ScuDocument *document)
{
    g_autoptr(ScuPlan) plan = scu_document_plan(document, SCU_PLAN_SCREEN);
    ScuTileMap *picture = NULL;
    g_assert_true(scu_compose_map(plan, SCU_ALL_TILES, &picture, NULL, NULL));
    return picture;
}

json_object *fixture_command(const char *text)
{
    json_object *command = scu_json_parse(text, -1, NULL);
    g_assert_nonnull(command);
    return command;
}

ScuDocument *fixture_preview(ScuSession *session, const ScuPreviewHint *hint, const char *command)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(json_object) parsed = fixture_command(command);
    scu_session_preview(session, parsed, hint, NULL, &error);
    g_assert_no_error(error);
    return scu_painting_shown(scu_session_painting(session), NULL);
}

void assert_rect_reply(ScuSession *session, const char *command, ScuRect expected)
{
    g_autoptr(json_object) reply = test_ask(session, "%s", command);
    g_autoptr(json_object) rect = scu_rect_is_empty(expected) ? NULL : scu_json_rect(expected);
    g_assert_cmpstr(scu_json_text(json_object_object_get(reply, "rect")), ==, scu_json_text(rect));
}
