#include "brush/rig.h"

Rig *rig_new(ScuSession *session, const ScuBrush *brush)
{
    const ScuDocument *document = test_document(session);
    ScuTarget target;
    g_assert_true(scu_target_find(document, document->active, &target, NULL));
    ScuStrokeOptions options = options_for(brush);

    Rig *rig = g_new(Rig, 1);
    rig->setup = scu_stroke_setup_make(&options, NULL, target.alpha_lock);
    rig->copy = SCU_SAME_PLACE;
    rig->stamper = (ScuStamper){
        .brush = rig->setup.brush,
        .surface = scu_surface_new(document, &target, &rig->setup.finish),
        .copies = &rig->copy,
        .copy_count = 1,
        .flow = 1,
        .own_radius = (float)scu_brush_radius(brush),
    };
    return rig;
}

void rig_free(Rig *rig)
{
    scu_surface_free(rig->stamper.surface);
    scu_stroke_setup_clear(&rig->setup);
    g_free(rig);
}

ScuMappedDab rig_dab(float x, float y, float radius)
{
    return (ScuMappedDab){
        x,           y,         radius,       .opacity = 1, .hardness = 1, .target_alpha = 1,
        .aspect = 1, .flow = 1, .pressure = 1};
}

void rig_stamp(Rig *rig, ScuMappedDab dab)
{
    scu_stamper_add(&rig->stamper, &dab);
}

const ScuTileMap *rig_tiles(Rig *rig)
{
    g_assert_true(scu_surface_flush(rig->stamper.surface, NULL));
    return scu_surface_show(rig->stamper.surface);
}

double alpha_at(const ScuTileMap *tiles, int x, int y)
{
    return (double)picture_pixel(tiles, x, y).channel[SCU_A] / SCU_FIX15_ONE;
}

double ink_in(const ScuTileMap *tiles, ScuRect area)
{
    double ink = 0;
    for (int y = area.y; y < scu_rect_bottom(area); y++) {
        for (int x = area.x; x < scu_rect_right(area); x++)
            ink += alpha_at(tiles, x, y);
    }
    return ink;
}

int pixel_difference(ScuPixel a, ScuPixel b)
{
    int largest = 0;
    for (int channel = 0; channel < SCU_CHANNELS; channel++)
        largest = MAX(largest, abs(a.channel[channel] - b.channel[channel]));
    return largest;
}

int largest_difference(const ScuTileMap *a, const ScuTileMap *b, ScuRect area)
{
    int largest = 0;
    ScuRect tiles = scu_tiles_touching(area);
    for (size_t i = 0; i < scu_rect_area(tiles); i++) {
        ScuTilePos pos = scu_nth_tile(tiles, i);
        ScuTile *first = scu_tile_map_get(a, pos), *second = scu_tile_map_get(b, pos);
        const ScuPixels *these = scu_tile_pin(first, NULL), *those = scu_tile_pin(second, NULL);
        ScuRect part = scu_part_of_tile(pos, area);
        bool same = memcmp(these, those, sizeof *these) == 0;
        for (int y = part.y; !same && y < scu_rect_bottom(part); y++) {
            for (int index = y * SCU_TILE_SIDE + part.x, left = part.width; left > 0;
                 index++, left--) {
                int difference =
                    pixel_difference(scu_pixels_get(these, index), scu_pixels_get(those, index));
                largest = MAX(largest, difference);
            }
        }
        scu_tile_unpin(first);
        scu_tile_unpin(second);
    }
    return largest;
}

ScuStrokeOptions options_for(const ScuBrush *brush)
{
    ScuStrokeOptions options = SCU_STROKE_DEFAULTS;
    options.brush = brush;
    options.color = (ScuColor){0.3, 0.6, 0.9, 1};
    return options;
}

ScuTileMap *try_stroke(ScuSession *session, const ScuStrokeOptions *options, const GArray *samples,
                       size_t batch)
{
    strokes_play(session, options, samples, batch);
    ScuTileMap *tiles = scu_tile_map_ref(strokes_tiles(session));
    test_run(session, "{'op':'undo'}");
    return tiles;
}
