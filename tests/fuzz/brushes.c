/* Brush files. Whatever loads is also painted with, since libmypaint aborts on bad settings. The
 * formats that are ZIP files get the input as an entry, where no checksum stands in its way. */
#include "fuzz.h"

#include "brush/library/file.h"
#include "brush/library/fixtures.h"
#include "brush/library/sample-canvas.h"

static void read_and_paint(GBytes *input)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(ScuBrushFile) file = scu_brush_file_decode(input, "fuzz", NULL, NULL, &error);
    g_assert_true(!file != !error);
    if (!file)
        return;
    ScuStrokeOptions options = SCU_STROKE_DEFAULTS;
    options.brush = scu_brush_file_at(file, 0)->brush;
    options.radius = 3;
    g_autoptr(ScuPainting) canvas = scu_sample_canvas_new(options.brush, 24, 24, NULL);
    scu_sample_canvas_draw(canvas, &options, (ScuGesture){scu_gesture_swell, {8, 8, 8, 4}, 0.02},
                           NULL);

    /* What was imported must be fit to keep. */
    g_autoptr(json_object) settings = scu_brush_changes(options.brush);
    g_autoptr(ScuBrush) kept = scu_brush_new_plain(NULL);
    scu_brush_apply(kept, settings, &error);
    g_assert_no_error(error);
}

static void add_myb_seeds(GPtrArray *seeds)
{
    g_ptr_array_add(seeds,
                    text_bytes("{\"version\": 3, \"settings\": {\"smudge\": {\"base_value\": 0.5}, "
                               "\"dabs_per_actual_radius\": {\"base_value\": 2, \"inputs\": "
                               "{\"pressure\": [[0, 0], [0.5, 1], [1, -1]]}}}}"));
    g_ptr_array_add(seeds,
                    text_bytes("version 2\nradius_logarithmic 1 | speed1 (0 0), (2 1)\n"
                               "offset_by_random 0.5 | random (0 1), (1 2)\npaint_mode 1\n"));
    g_ptr_array_add(seeds, text_bytes("# old\ncolor 1 2 3\nopaque 1.0 | pressure 0.5 1 0 0\n"));
}

static void add_abr_seeds(GPtrArray *seeds)
{
    g_ptr_array_add(seeds, abr_bytes(10, 2, abr_full_preset));
    g_ptr_array_add(seeds, abr_bytes(6, 1, ""));
    g_ptr_array_add(seeds, old_abr_bytes());
}

static void add_gimp_seeds(GPtrArray *seeds)
{
    GByteArray *single = g_byte_array_new();
    put_gbr(single, "One", 4, 200);
    g_ptr_array_add(seeds, g_byte_array_free_to_bytes(single));
    g_ptr_array_add(seeds, gih_bytes("dim:1 rank0:2 sel0:angular"));
}

static void read_as_procreate_archive(GBytes *input)
{
    g_autoptr(GBytes) zip = zip_bytes({"Brush.archive", g_bytes_ref(input)},
                                      {"Sub01/Brush.archive", g_bytes_ref(input)});
    read_and_paint(zip);
}

static void add_procreate_seeds(GPtrArray *seeds)
{
    g_ptr_array_add(
        seeds,
        plist_bytes("{'name': 'A', 'bundledGrainPath': 'G.png', 'maxSize': 0.5, 'textureScale': 2, "
                    "'plotJitter': 0.2, 'dynamicsFalloff': 0.3, 'dynamicsTiltSize': 0.5, "
                    "'dynamicsMix': 0.4, 'taperEndLength': 0.2, 'grainBlendMode': 27, "
                    "'dynamicsPressureSizeCurve': {'points': ['{0, 0.2}', '{1, 1}']}}"));
}

static void read_as_our_index(GBytes *input)
{
    g_autoptr(GBytes) zip =
        zip_bytes({"brushes.json", g_bytes_ref(input)}, {"p", text_bytes("abcd")});
    read_and_paint(zip);
}

static void add_index_seeds(GPtrArray *seeds)
{
    g_ptr_array_add(seeds,
                    text_bytes("{'version': 1, 'brushes': [{'name': 'A', 'settings': {'radius': 4, "
                               "'count': 2, 'string': 3, 'grain_scale': 2,"
                               " 'pressure_curve': [0, 0.2, 0.3, 1, 1], 'curves': {'opaque': "
                               "{'stroke': [[0, 0], [1, -1]]}},"
                               " 'dual': {'scatter': 1}}, 'tips': [{'file': 'p', 'width': 2, "
                               "'height': 2, 'channels': 1}],"
                               " 'grain': {'file': 'p'}, 'dual': {'tips': [{'file': 'p'}]}}]}"));
}

static void add_pack_seeds(GPtrArray *seeds)
{
    g_ptr_array_add(seeds,
                    zip_bytes({"a/b.myb", text_bytes("opaque 1\n")}, {"c.gih", gih_bytes("")}));
}

FUZZ_TARGET(myb, read_and_paint, add_myb_seeds)
FUZZ_TARGET(abr, read_and_paint, add_abr_seeds)
FUZZ_TARGET(gimp_brush, read_and_paint, add_gimp_seeds)
FUZZ_TARGET(procreate_brush, read_as_procreate_archive, add_procreate_seeds)
FUZZ_TARGET(scumble_brush, read_as_our_index, add_index_seeds)
FUZZ_TARGET(brush_pack, read_and_paint, add_pack_seeds)
