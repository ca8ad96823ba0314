#include "lines/picking.h"

static GArray *picks_new(void)
{
    return g_array_new(false, false, sizeof(ScuPick));
}

/* The first line from an index on that may come within reach of a box. */
static guint next_near(const ScuLineSet *set, guint from, ScuBox box, double reach)
{
    return scu_line_set_next_near(set, from,
                                  scu_box_pixels(scu_box_grow(box, reach + 1, reach + 1)));
}

static double beyond_edge(const ScuLine *line, ScuNearest nearest)
{
    ScuPathSample sample = scu_centerline_at(line->samples, nearest.position);
    return nearest.distance - scu_line_radius_at(line, &sample);
}

GArray *scu_lines_pick_at(const ScuLineSet *set, ScuPoint at, double reach)
{
    GArray *picks = picks_new();
    double least = INFINITY;
    ScuBox box = {at.x, at.y, at.x, at.y};
    for (guint i = 0; (i = next_near(set, i, box, reach)) < scu_line_set_count(set); i++) {
        g_autoptr(ScuLine) line = scu_line_set_line(set, i);
        ScuNearest nearest = scu_centerline_nearest(line->samples, at);
        /* Among the lines that lie under it, the one with the nearest middle counts. */
        double outside = MAX(beyond_edge(line, nearest), 0);
        double score = outside > 0 ? outside : -1 / (1 + nearest.distance);
        if (outside > reach || score > least)
            continue;
        least = score;
        g_array_append_vals(g_array_set_size(picks, 0), &(ScuPick){i, nearest.position}, 1);
    }
    return picks;
}

GArray *scu_lines_pick_along(const ScuLineSet *set, const GArray *path, double reach)
{
    GArray *picks = picks_new();
    ScuBox box = scu_centerline_box(path);
    for (guint i = 0; (i = next_near(set, i, box, reach)) < scu_line_set_count(set); i++) {
        g_autoptr(ScuLine) line = scu_line_set_line(set, i);
        ScuNearest nearest =
            scu_centerline_approach(line->samples, path, reach + line->style.radius);
        if (beyond_edge(line, nearest) <= reach)
            g_array_append_vals(picks, &(ScuPick){i, nearest.position}, 1);
    }
    return picks;
}

GArray *scu_lines_pick_for_redrawing(const ScuLineSet *set, const GArray *path, double reach)
{
    ScuPoint ends[] = {centerline_place(path, 0), centerline_place(path, path->len - 1)};
    GArray *picks = picks_new();
    double least = INFINITY;
    ScuBox box = scu_box_around(&ends[0].x, 2);
    for (guint i = 0; (i = next_near(set, i, box, reach)) < scu_line_set_count(set); i++) {
        g_autoptr(ScuLine) line = scu_line_set_line(set, i);
        double score = 0, missed = 2 * (reach + SCU_MAX_RADIUS);
        for (int end = 0; end < 2; end++) {
            double distance = scu_centerline_nearest(line->samples, ends[end]).distance;
            score += distance <= reach + line->style.radius ? distance : missed;
        }
        if (score >= 2 * missed || score > least)
            continue;
        least = score;
        g_array_append_vals(g_array_set_size(picks, 0), &(ScuPick){i}, 1);
    }
    return picks;
}

double scu_coverage_probe(ScuCoverageProbe *probe, ScuPoint at)
{
    int x = (int)floor(at.x), y = (int)floor(at.y);
    const ScuTile *tile = scu_tile_map_get(probe->map, scu_tile_at(x, y));
    if (!tile)
        return 0;
    if (tile != probe->tile)
        probe->values = scu_coverage_tile_values(probe->tile = tile, &probe->scratch);
    return probe->values->value[scu_index_in_tile(x, y)] / (double)UINT8_MAX;
}

bool scu_line_record_touches(const ScuLineRecord *record, const ScuTileMap *tiles)
{
    if (!record->tiles)
        return true;
    for (guint i = 0; i < record->tiles->len; i++) {
        ScuLineTile tile = g_array_index(record->tiles, ScuLineTile, i);
        if (scu_tile_map_get(tiles, (ScuTilePos){tile.x, tile.y}))
            return true;
    }
    return false;
}

static bool passes_through(const ScuLineRecord *record, ScuCoverageProbe *selection)
{
    if (!scu_line_record_touches(record, selection->map))
        return false;
    g_autoptr(ScuLine) line = scu_line_record_open(record);
    g_autoptr(GArray) fine = scu_centerline_subdivide(line->samples, 1);
    for (guint i = 0; i < fine->len; i++) {
        if (scu_coverage_probe(selection, centerline_place(fine, i)) >= 0.5)
            return true;
    }
    return false;
}

GArray *scu_lines_pick_selected(const ScuLineSet *set, const ScuDocument *document)
{
    GArray *picks = picks_new();
    ScuCoverageProbe selection = {.map = document->selection};
    for (guint i = 0; i < scu_line_set_count(set); i++) {
        if (!document->has_selection || passes_through(scu_line_set_record(set, i), &selection))
            g_array_append_vals(picks, &(ScuPick){i}, 1);
    }
    return picks;
}
