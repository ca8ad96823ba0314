#include "brush/library/helpers.h"

#include "base/parallel.h"

enum { LOOP_SAMPLES = 60 };

char *write_file(const char *name, const void *content, gssize size)
{
    char *path = test_path(name);
    g_assert_true(g_file_set_contents(path, content, size, NULL));
    return path;
}

char *write_bytes(const char *name, GBytes *taken)
{
    g_autoptr(GBytes) bytes = taken;
    return write_file(name, g_bytes_get_data(bytes, NULL), (gssize)g_bytes_get_size(bytes));
}

ScuBrush *find_brush(const char *name)
{
    g_autoptr(GError) error = NULL;
    ScuBrush *brush = scu_brush_find(name, &error);
    g_assert_no_error(error);
    return brush;
}

ScuBrushFile *read_brushes(const char *path)
{
    g_autoptr(GError) error = NULL;
    ScuBrushFile *file = scu_brush_file_read(path, NULL, NULL, &error);
    g_assert_no_error(error);
    return file;
}

bool mentions(const GPtrArray *notes, const char *words)
{
    for (guint i = 0; i < notes->len; i++) {
        if (strstr(notes->pdata[i], words))
            return true;
    }
    return false;
}

ScuStrokeOptions options_for(const ScuBrush *brush, double radius)
{
    ScuStrokeOptions options = SCU_STROKE_DEFAULTS;
    options.brush = brush;
    options.color = (ScuColor){0.1, 0.3, 0.7, 1};
    options.radius = radius;
    options.seed = 7;
    return options;
}

ScuSession *small_canvas(bool painted)
{
    ScuSession *session = test_session(CANVAS_WIDTH, CANVAS_HEIGHT);
    if (painted)
        picture_put(session, picture_dense((ScuRect){0, 0, CANVAS_WIDTH, CANVAS_HEIGHT}, 3, true));
    return session;
}

void paint_loop(ScuSession *session, const ScuStrokeOptions *options, size_t batch)
{
    ScuPenSample samples[LOOP_SAMPLES];
    for (int i = 0; i < LOOP_SAMPLES; i++) {
        double t = (double)i / LOOP_SAMPLES;
        samples[i] = (ScuPenSample){t / 2,
                                    20 + 90 * t + 30 * sin(7 * t),
                                    64 + 36 * cos(7 * t),
                                    0.65 + 0.35 * sin(9 * t),
                                    0.7 * t * t,
                                    0.6 * t * t};
    }
    g_autoptr(GError) error = NULL;
    ScuStroke *stroke = scu_stroke_begin(scu_session_painting(session), options, &error);
    for (size_t first = 0; first < LOOP_SAMPLES && !error; first += batch)
        scu_stroke_add(stroke, samples + first, MIN(batch, LOOP_SAMPLES - first), &error);
    g_assert_no_error(error);
    g_assert_true(scu_stroke_end(stroke, NULL));
}

const ScuTileMap *layer_of(ScuSession *session)
{
    const ScuDocument *document = test_document(session);
    return scu_document_find(document, document->active)->pixels;
}

static double modest_radius(const ScuBrush *brush)
{
    return fmin(scu_brush_radius(brush), 12);
}

char *hash_of_loop(const ScuBrush *brush, size_t batch, int threads)
{
    scu_set_thread_count(threads);
    g_autoptr(ScuSession) session = small_canvas(true);
    ScuStrokeOptions options = options_for(brush, modest_radius(brush));
    paint_loop(session, &options, batch);
    scu_set_thread_count(1);
    return test_hash(session);
}

void assert_paints_soundly(const ScuBrush *brush)
{
    g_test_message("%s", scu_brush_name(brush));
    g_autofree char *one_by_one = hash_of_loop(brush, 1, 1);
    g_autofree char *at_once = hash_of_loop(brush, 50, 8);
    g_assert_cmpstr(one_by_one, ==, at_once);

    const ScuRect selected = {30, 40, 70, 50};
    g_autoptr(ScuSession) session = small_canvas(true);
    g_autoptr(ScuTileMap) before = scu_tile_map_ref(layer_of(session));
    test_run(session, "{'op':'select.rect','rect':[34,44,62,42],'feather':4}");
    ScuStrokeOptions options = options_for(brush, modest_radius(brush));
    paint_loop(session, &options, 7);
    const ScuTileMap *after = layer_of(session);
    int changed = 0;
    for (int y = 0; y < CANVAS_HEIGHT; y += 2) {
        for (int x = y % 4 / 2; x < 140; x += 2) {
            ScuPixel was = picture_pixel(before, x, y), is = picture_pixel(after, x, y);
            bool differs = memcmp(&was, &is, sizeof was) != 0;
            g_assert_true(!differs || scu_rect_contains(selected, x, y));
            changed += differs;
        }
    }
    g_assert_cmpint(changed, >, 0);
}

void assert_refuses_cuts(GBytes *bytes, size_t whole_from, int cuts)
{
    for (int i = 0; i <= cuts; i++) {
        size_t size = i < cuts ? whole_from * i / cuts : whole_from - 1;
        g_autoptr(GBytes) cut = g_bytes_new(g_bytes_get_data(bytes, NULL), size);
        g_autoptr(GError) error = NULL;
        g_autoptr(ScuBrushFile) file = scu_brush_file_decode(cut, "cut", NULL, NULL, &error);
        if (file || !error)
            g_error("The first %zu bytes were accepted", size);
    }
}
