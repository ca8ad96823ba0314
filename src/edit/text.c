#include "edit/text.h"

#include "base/mix.h"
#include "base/progress.h"
#include "compose/compose.h"
#include "edit/coverage.h"
#include "edit/shapes.h"
#include "formats/profile.h"
#include "tile/convert.h"

enum { PART_SIDE = 32 /* in tiles: 4 MB of letters at a time */ };

/* The characters of one word that follow each other in one style. */
typedef struct {
    int style, line;
    ScuRect tiles;      /* that they may draw on */
    uint64_t signature; /* of all that their pixels depend on */
} Span;

typedef struct {
    const ScuText *text;
    const ScuTextSurface *surface;
    ScuTextLayout *layout;
    ScuTypeset *typeset;
    ScuMatrix matrix;
    ScuRect area;
    GArray *spans; /* by style, and then by line */
    ScuTileMap *paint;
} Drawing;

/* Spans */

static uint64_t mix_style(uint64_t hash, const ScuTextStyle *style)
{
    const double numbers[] = {
        g_str_hash(style->font), style->size,          style->color.r,  style->color.g,
        style->color.b,          style->color.a,       style->bold,     style->italic,
        style->underline,        style->strikethrough, style->capitals, style->rise};
    for (size_t i = 0; i < G_N_ELEMENTS(numbers); i++)
        hash = scu_mix_number(hash, numbers[i]);
    return hash;
}

/* A letter's shape may depend on the rest of its word. */
static uint64_t sign_word(const Drawing *drawing, const ScuTextLine *line, ScuTextRange word)
{
    uint64_t hash = scu_mix_number(drawing->text->direction, line->origin.y);
    for (size_t i = 0; i < G_N_ELEMENTS(drawing->matrix.m); i++)
        hash = scu_mix_number(hash, drawing->matrix.m[i]);
    for (int i = word.start, style = -1; i < word.end; i++) {
        const ScuCharacter *character = scu_text_at(drawing->text, i);
        ScuSetCharacter place = drawing->layout->places[i];
        hash = scu_mix_number(scu_mix(hash, character->code), line->origin.x + place.from);
        hash = scu_mix_number(hash, place.to - place.from);
        if (character->style != style)
            hash = mix_style(hash, scu_text_style(drawing->text, style = character->style));
    }
    return hash;
}

/* Browsers differ in how they measure ink, so that gets a margin. */
static ScuRect tiles_between(const Drawing *drawing, const ScuTextLine *line, double left,
                             double right)
{
    ScuBox ink = scu_box_grow(line->set.ink, line->size / 4, line->size / 4);
    ink.left = fmax(ink.left, left);
    ink.right = fmin(ink.right, right);
    ScuMatrix placed =
        scu_matrix_then(scu_matrix_move(line->origin.x, line->origin.y), drawing->matrix);
    scu_matrix_apply_to_box(&placed, ink, &ink);
    return scu_tiles_touching(
        scu_rect_intersect(scu_box_pixels(scu_box_grow(ink, 1, 1)), drawing->area));
}

static void add_word(const Drawing *drawing, int index, ScuTextRange word)
{
    const ScuTextLine *line = &drawing->layout->lines[index];
    /* A swash may reach well past its letter. A preview need not have all of it. */
    double reach = line->size * (drawing->surface->cache ? 0.75 : 4);
    uint64_t signature = sign_word(drawing, line, word);
    for (int i = word.start; i < word.end;) {
        Span span = {scu_text_at(drawing->text, i)->style, index};
        double left = INFINITY, right = -INFINITY;
        for (; i < word.end && scu_text_at(drawing->text, i)->style == span.style; i++) {
            ScuSetCharacter place = drawing->layout->places[i];
            left = fmin(left, fminf(place.from, place.to));
            right = fmax(right, fmaxf(place.from, place.to));
        }
        span.tiles = tiles_between(drawing, line, left - reach, right + reach);
        span.signature = scu_mix(signature, i - word.start);
        if (!scu_rect_is_empty(span.tiles))
            g_array_append_val(drawing->spans, span);
    }
}

static void add_spans(const Drawing *drawing, int index)
{
    const ScuSetLine *line = &drawing->layout->lines[index].set;
    for (ScuTextRange word = {line->start, line->start}; word.end < line->end;) {
        gunichar code = scu_text_at(drawing->text, word.end++)->code;
        if (code == ' ' || g_unichar_iswide(code) || word.end == line->end) {
            add_word(drawing, index, word);
            word.start = word.end;
        }
    }
}

static int compare_spans(const void *a, const void *b)
{
    const Span *first = a, *second = b;
    return first->style != second->style ? first->style - second->style
                                         : first->line - second->line;
}

/* Tiles */

static size_t corner_of(ScuTilePos pos, ScuRect rect)
{
    ScuRect tile = scu_tile_rect(pos);
    return (size_t)(tile.y - rect.y) * rect.width + (tile.x - rect.x);
}

static bool lay_over(ScuTileMap **paint, const ScuTileMap *more, double opacity, GError **error)
{
    g_autoptr(GArray) entries = scu_tile_map_list(more, SCU_ALL_TILES);
    for (guint i = 0; i < entries->len; i++) {
        ScuTileEntry entry = g_array_index(entries, ScuTileEntry, i);
        ScuTile *made;
        if (!scu_compose_pair(scu_tile_map_get(*paint, entry.pos), entry.tile,
                              (ScuBlending){.opacity = (float)opacity, .fill_opacity = 1},
                              entry.pos, &made, error))
            return false;
        scu_tile_map_set(paint, entry.pos, made);
    }
    return true;
}

static bool draw_letters(Drawing *drawing, const ScuTypePass *pass, ScuColor color, GError **error)
{
    ScuRect rect = pass->rect, tiles = scu_tiles_touching(rect);
    g_autofree uint8_t *values = g_malloc0(scu_rect_area(rect));
    if (!scu_typeset_draw_letters(drawing->typeset, pass, values, error))
        return false;
    g_autoptr(ScuTileMap) coverage = NULL;
    for (size_t i = 0; i < scu_rect_area(tiles); i++) {
        ScuTilePos pos = scu_nth_tile(tiles, i);
        scu_tile_map_set(
            &coverage, pos,
            scu_coverage_tile_within(values + corner_of(pos, rect), rect.width, pos, rect));
    }
    g_autoptr(ScuTileMap) letters = scu_coverage_to_paint(coverage, scu_pixel_from_color(color));
    return lay_over(&drawing->paint, letters, 1, error);
}

static bool draw_emoji(Drawing *drawing, const ScuTypePass *pass, double opacity, GError **error)
{
    ScuRect rect = pass->rect, tiles = scu_tiles_touching(rect);
    g_autofree uint8_t *rgba = g_malloc0_n(scu_rect_area(rect), SCU_CHANNELS);
    if (!scu_typeset_draw_emoji(drawing->typeset, pass, rgba, error))
        return false;
    g_autoptr(ScuTileMap) emoji = NULL;
    for (size_t i = 0; i < scu_rect_area(tiles); i++) {
        ScuTilePos pos = scu_nth_tile(tiles, i);
        ScuDraft *draft = scu_draft_new();
        scu_convert()->from_straight8(scu_draft_write(draft),
                                      rgba + SCU_CHANNELS * corner_of(pos, rect),
                                      SCU_CHANNELS * (size_t)rect.width);
        scu_tile_map_set(&emoji, pos, scu_draft_freeze(draft));
    }
    return !emoji || (scu_tiles_convert(&emoji, NULL, drawing->surface->profile, NULL, error) &&
                      lay_over(&drawing->paint, emoji, opacity, error));
}

/* Some spans of one style, within a rectangle of tiles. */
static bool draw_spans(Drawing *drawing, const Span *spans, int count, ScuRect part, GError **error)
{
    g_autofree ScuLinePlace *lines = g_new(ScuLinePlace, count);
    ScuTypePass pass = {lines, 0, spans->style, drawing->matrix};
    bool has_emoji = false;
    for (const Span *span = spans; span < spans + count; span++) {
        ScuRect tiles = scu_rect_intersect(span->tiles, part);
        const ScuTextLine *line = &drawing->layout->lines[span->line];
        if (scu_rect_is_empty(tiles))
            continue;
        pass.rect = scu_rect_union(pass.rect, scu_tiles_rect(tiles));
        has_emoji |= line->set.has_emoji;
        if (pass.line_count == 0 || lines[pass.line_count - 1].line != span->line)
            lines[pass.line_count++] = (ScuLinePlace){span->line, line->origin};
    }
    ScuColor color = scu_text_style(drawing->text, pass.style)->color;
    return pass.line_count == 0 || (draw_letters(drawing, &pass, color, error) &&
                                    (!has_emoji || draw_emoji(drawing, &pass, color.a, error)));
}

static bool draw_tiles(Drawing *drawing, ScuRect tiles, ScuProgress *progress, GError **error)
{
    const Span *spans = (const Span *)drawing->spans->data;
    int span_count = (int)drawing->spans->len;
    ScuRect parts = {0, 0, (tiles.width + PART_SIDE - 1) / PART_SIDE,
                     (tiles.height + PART_SIDE - 1) / PART_SIDE};
    for (size_t i = 0, count = scu_rect_area(parts); i < count; i++) {
        ScuTilePos at = scu_nth_tile(parts, i);
        ScuRect part =
            scu_rect_intersect(tiles, (ScuRect){tiles.x + at.x * PART_SIDE,
                                                tiles.y + at.y * PART_SIDE, PART_SIDE, PART_SIDE});
        for (int first = 0, end = 0; first < span_count; first = end) {
            while (end < span_count && spans[end].style == spans[first].style)
                end++;
            if (!draw_spans(drawing, spans + first, end - first, part, error) ||
                !scu_progress_report(progress, ((double)i + (double)end / span_count) / count,
                                     error))
                return false;
        }
    }
    return true;
}

/* The cache */

struct ScuTextCache {
    GArray *spans;
    ScuTileMap *paint;
    ScuRect area;
};

ScuTextCache *scu_text_cache_new(void)
{
    return g_new0(ScuTextCache, 1);
}

static void clear_cache(ScuTextCache *cache)
{
    g_clear_pointer(&cache->spans, g_array_unref);
    g_clear_pointer(&cache->paint, scu_tile_map_unref);
}

void scu_text_cache_free(ScuTextCache *cache)
{
    clear_cache(cache);
    g_free(cache);
}

/* It joins any that it is near, so a word that wraps leaves two small areas and not all between. */
static void add_area(GArray *areas, ScuRect tiles)
{
    for (guint i = areas->len; i-- > 0;) {
        ScuRect other = g_array_index(areas, ScuRect, i), both = scu_rect_union(other, tiles);
        if (scu_rect_area(both) <= scu_rect_area(other) + scu_rect_area(tiles)) {
            tiles = both;
            g_array_remove_index(areas, i);
            i = areas->len;
        }
    }
    g_array_append_val(areas, tiles);
}

static void add_areas_of_unshared(GArray *areas, const GArray *spans, const GArray *others)
{
    g_autoptr(GHashTable) known = g_hash_table_new(g_int64_hash, g_int64_equal);
    for (guint i = 0; i < others->len; i++)
        g_hash_table_add(known, &g_array_index(others, Span, i).signature);
    for (guint i = 0; i < spans->len; i++) {
        const Span *span = &g_array_index(spans, Span, i);
        if (!g_hash_table_contains(known, &span->signature))
            add_area(areas, span->tiles);
    }
}

static bool draw_all(Drawing *drawing, ScuProgress *progress, GError **error)
{
    ScuRect tiles = {0};
    for (guint i = 0; i < drawing->spans->len; i++)
        tiles = scu_rect_union(tiles, g_array_index(drawing->spans, Span, i).tiles);
    return draw_tiles(drawing, tiles, progress, error);
}

static bool draw_changes(Drawing *drawing, const ScuTextCache *cache, ScuProgress *progress,
                         GError **error)
{
    g_autoptr(GArray) areas = g_array_new(false, false, sizeof(ScuRect));
    add_areas_of_unshared(areas, drawing->spans, cache->spans);
    add_areas_of_unshared(areas, cache->spans, drawing->spans);
    drawing->paint = scu_tile_map_ref(cache->paint);
    for (guint area = 0; area < areas->len; area++) {
        ScuRect tiles = g_array_index(areas, ScuRect, area);
        g_autoptr(GArray) stale = scu_tile_map_list(drawing->paint, tiles);
        for (guint i = 0; i < stale->len; i++)
            scu_tile_map_set(&drawing->paint, g_array_index(stale, ScuTileEntry, i).pos, NULL);
        if (!draw_tiles(drawing, tiles, progress, error))
            return false;
    }
    return true;
}

bool scu_text_draw(const ScuText *text, const ScuTextSurface *surface, ScuDrawnText *drawn,
                   ScuProgress *progress, GError **error)
{
    g_autoptr(ScuTypeset) typeset = NULL;
    g_autoptr(ScuTextLayout) layout = scu_text_lay_out(text, &typeset, error);
    if (!layout)
        return false;
    g_autoptr(GArray) spans = g_array_new(false, false, sizeof(Span));
    ScuMatrix matrix =
        scu_matrix_then(layout->matrix, scu_matrix_scale(surface->zoom, surface->zoom));
    bool is_whole = scu_text_layout_area(layout) <= surface->most_pixels;
    Drawing drawing = {text,    surface, layout,
                       typeset, matrix,  is_whole ? scu_tiles_rect(SCU_ALL_TILES) : surface->area,
                       spans};
    for (int i = 0; i < layout->line_count && !layout->lines[i].is_hidden; i++)
        add_spans(&drawing, i);
    g_array_sort(spans, compare_spans);

    const ScuTextCache *cache = surface->cache;
    bool is_done = cache && cache->spans && scu_rect_equal(cache->area, drawing.area)
                       ? draw_changes(&drawing, cache, progress, error)
                       : draw_all(&drawing, progress, error);
    *drawn = (ScuDrawnText){drawing.paint, scu_text_layout_rect(layout),
                            g_steal_pointer(&layout->family), scu_text_layout_hides_lines(layout)};
    if (is_done && surface->cache) {
        clear_cache(surface->cache);
        *surface->cache =
            (ScuTextCache){g_array_ref(spans), scu_tile_map_ref(drawn->paint), drawing.area};
    }
    return is_done;
}

void scu_drawn_text_clear(ScuDrawnText *drawn)
{
    scu_tile_map_unref(drawn->paint);
    g_free(drawn->family);
}
