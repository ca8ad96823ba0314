#include "wet/measure.h"

#include "base/json.h"

void wet_line(ScuSession *session, const char *brush, const char *color, ScuPoint from, ScuPoint to,
              const char *more)
{
    test_run(session,
             "{'op':'stroke','brush':'watercolor/%s','color':'%s',%s"
             "'points':[[0,%d,%d,1],[0.1,%d,%d,1]]}",
             brush, color, more, (int)from.x, (int)from.y, (int)to.x, (int)to.y);
}

void wet_drop(ScuSession *session, const char *brush, const char *color, ScuPoint at)
{
    wet_line(session, brush, color, (ScuPoint){at.x - 4, at.y}, (ScuPoint){at.x + 4, at.y},
             "'radius':16,");
}

void wet_area(ScuSession *session, const char *brush, const char *color, ScuRect area)
{
    g_autoptr(GString) points = g_string_new(NULL);
    for (int i = 0; i / 2 * 40 <= area.height; i++)
        g_string_append_printf(points, "%s[%de-2,%d,%d,1]", i ? "," : "", 5 * i,
                               area.x + (i + 1) / 2 % 2 * area.width, area.y + i / 2 * 40);
    test_run(session,
             "{'op':'stroke','brush':'watercolor/%s','color':'%s','radius':40,'points':[%s]}",
             brush, color, points->str);
}

void let_flow(ScuSession *session, double seconds)
{
    test_run(session, "{'op':'paint.wait','seconds':%de-3}", (int)(seconds * 1000));
}

bool is_wet(ScuSession *session)
{
    return scu_document_is_wet(test_document(session));
}

Scan *scan(ScuSession *session, int channel)
{
    const ScuDocument *document = test_document(session);
    const ScuTileMap *paint = scu_document_find(document, document->active)->pixels;
    ScuRect canvas = scu_document_rect(document), tiles = scu_tiles_touching(canvas);
    Scan *made = g_malloc(sizeof *made + scu_rect_area(canvas) * sizeof(float));
    made->width = canvas.width;
    for (size_t n = 0; n < scu_rect_area(tiles); n++) {
        ScuTilePos pos = scu_nth_tile(tiles, n);
        const ScuPixels *pixels = scu_tile_pin(scu_tile_map_get(paint, pos), NULL);
        ScuRect part = scu_rect_intersect(scu_tile_rect(pos), canvas);
        for (int y = part.y; y < scu_rect_bottom(part); y++) {
            for (int x = part.x; x < scu_rect_right(part); x++) {
                int i = scu_index_in_tile(x, y);
                int light = pixels->plane[channel][i] + SCU_FIX15_ONE - pixels->plane[SCU_A][i];
                made->values[y * canvas.width + x] = -log2f((float)MAX(light, 1) / SCU_FIX15_ONE);
            }
        }
        scu_tile_unpin(scu_tile_map_get(paint, pos));
    }
    return made;
}

static double mean_power(const Scan *scan, ScuRect area, double offset, int power)
{
    double sum = 0;
    for (int y = area.y; y < scu_rect_bottom(area); y++) {
        for (int x = area.x; x < scu_rect_right(area); x++) {
            double value = scan->values[y * scan->width + x] - offset;
            sum += power == 2 ? value * value : value;
        }
    }
    return sum / (double)scu_rect_area(area);
}

double scan_mean(const Scan *scan, ScuRect area)
{
    return mean_power(scan, area, 0, 1);
}

double scan_deviation(const Scan *scan, ScuRect area)
{
    return sqrt(mean_power(scan, area, scan_mean(scan, area), 2));
}

double mean_density(ScuSession *session, int channel, ScuRect area)
{
    g_autoptr(Scan) scanned = scan(session, channel);
    return scan_mean(scanned, area);
}

ScuRect around(int x, int y)
{
    return (ScuRect){x - 10, y - 10, 20, 20};
}
