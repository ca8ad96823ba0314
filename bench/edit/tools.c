/* The editing tools on one dense layer, beside libvips at 16 bits or a plain copy.
 *
 *     bench-edit [PART [SIDE]]
 *
 * PART is blur, transform, fill, lines, colour, other or all. With none, it prints the main rows.
 * Every time is that of a whole command, which makes new tiles and an undo step. libvips gets
 * premultiplied pixels in memory, and writes to memory. */
#include "base/mix.h"
#include "base/parallel.h"
#include "support/measure.h"

#include <stdio.h>
#include <vips/vips.h>

enum { RUNS = 5 };

typedef struct {
    ScuSession *session;
    int side;
    VipsImage *image;
    bool is_brief;
} Bench;

static const ScuTileMap *tiles_of(const Bench *bench)
{
    const ScuDocument *document = scu_painting_document(scu_session_painting(bench->session));
    return scu_document_find(document, document->active)->pixels;
}

static VipsImage *to_libvips(const Bench *bench)
{
    size_t count = (size_t)bench->side * bench->side;
    g_autofree ScuPixel *pixels = g_new(ScuPixel, count);
    g_autoptr(GArray) entries = scu_tile_map_list(tiles_of(bench), SCU_ALL_TILES);
    for (guint n = 0; n < entries->len; n++) {
        ScuTileEntry entry = g_array_index(entries, ScuTileEntry, n);
        ScuRect part =
            scu_rect_intersect(scu_tile_rect(entry.pos), (ScuRect){0, 0, bench->side, bench->side});
        const ScuPixels *tile = scu_tile_pin(entry.tile, NULL);
        for (int y = part.y; y < scu_rect_bottom(part); y++) {
            for (int x = part.x; x < scu_rect_right(part); x++)
                pixels[(size_t)y * bench->side + x] = scu_pixels_get(tile, scu_index_in_tile(x, y));
        }
        scu_tile_unpin(entry.tile);
    }
    return vips_image_new_from_memory_copy(pixels, count * sizeof *pixels, bench->side, bench->side,
                                           SCU_CHANNELS, VIPS_FORMAT_USHORT);
}

static double ours(const Bench *bench, const char *command)
{
    double times[RUNS];
    for (int run = 0; run < RUNS; run++) {
        times[run] = bench_run(bench->session, "%s", command);
        bench_run(bench->session, "{'op':'undo'}");
    }
    return bench_percentile(times, RUNS, 0.5);
}

/* Takes a pipeline, which runs only now. */
static double theirs(int status, VipsImage *const *taken)
{
    if (status != 0)
        vips_error_exit(NULL);
    double start = bench_now_ms();
    g_free(vips_image_write_to_memory(*taken, NULL));
    double time = bench_now_ms() - start;
    g_object_unref(*taken);
    return time;
}

static void blurs(const Bench *bench)
{
    VipsImage *out;
    /* By default libvips cuts its kernel at 1.8 sigmas, which is the quicker for it. */
    double narrow = theirs(vips_gaussblur(bench->image, &out, 2, NULL), &out);
    bench_row("Gaussian blur, sigma 2", ours(bench, "{'op':'adjust.blur','sigma':2}"), "libvips",
              narrow);
    double peer = theirs(vips_gaussblur(bench->image, &out, 15, NULL), &out);
    double usual = ours(bench, "{'op':'adjust.blur','sigma':15}");
    bench_row("Gaussian blur, sigma 15", usual, "libvips", peer);
    bench_row("Gaussian blur, sigma 5.9, the dearest",
              ours(bench, "{'op':'adjust.blur','sigma':5.9}"), "sigma 15", usual);
    if (bench->is_brief)
        return;
    bench_row("Gaussian blur, sigma 200", ours(bench, "{'op':'adjust.blur','sigma':200}"),
              "sigma 15", usual);
    bench_row("Motion blur, 100 px at 30°",
              ours(bench, "{'op':'adjust.motion_blur','length':100,'angle':30}"), "sigma 15",
              usual);
}

static void transforms(const Bench *bench)
{
    VipsImage *out;
    VipsInterpolate *bicubic = vips_interpolate_new("bicubic");
    double turn = theirs(vips_rotate(bench->image, &out, 17, "interpolate", bicubic, NULL), &out);
    g_object_unref(bicubic);
    double usual = ours(bench, "{'op':'transform.by','rotate':17}");
    bench_row("Rotate 17°, bicubic", usual, "libvips", turn);

    const double scales[] = {0.7, 0.1};
    for (size_t i = 0; i < (bench->is_brief ? 1 : G_N_ELEMENTS(scales)); i++) {
        g_autofree char *work = g_strdup_printf("Resample to %.0f%%, Lanczos", 100 * scales[i]);
        g_autofree char *command = g_strdup_printf(
            "{'op':'canvas.resample','width':%.0f,'filter':'lanczos'}", scales[i] * bench->side);
        double peer = theirs(vips_resize(bench->image, &out, scales[i], NULL), &out);
        bench_row(work, ours(bench, command), "libvips", peer);
    }
    double quarter = theirs(vips_rot90(bench->image, &out, NULL), &out);
    bench_row("Quarter turn", ours(bench, "{'op':'canvas.rotate','angle':90}"), "libvips", quarter);

    g_autofree char *warp =
        g_strdup_printf("{'op':'transform.warp','columns':3,'rows':2,'points':[[0,0],[%d,%d],[%d,0]"
                        ",[0,%d],[%d,%d],[%d,%d]]}",
                        bench->side / 3, bench->side / 9, bench->side, bench->side, bench->side / 2,
                        bench->side * 9 / 8, bench->side, bench->side);
    bench_row("Mesh warp, bicubic", ours(bench, warp), "rotating", usual);
}

/* Rings of radius 8 to 12 with a gap of three pixels, one in every tile. */
static bool make_ring(G_GNUC_UNUSED void *context, ScuTileEntry entry, ScuTile **made,
                      G_GNUC_UNUSED GError **error)
{
    double radius = 8 + (double)(scu_mix(entry.pos.x, entry.pos.y) % 5);
    ScuDraft *draft = scu_draft_new();
    ScuPixels *pixels = scu_draft_write(draft);
    memset(pixels, 0, sizeof *pixels);
    for (int y = -32; y < 32; y++) {
        for (int x = -32; x < 32; x++) {
            double ink = x > 0 && abs(y) <= 1 ? 0 : 1.7 - fabs(sqrt(x * x + y * y) - radius);
            pixels->plane[SCU_A][scu_index_in_tile(x + 32, y + 32)] =
                (uint16_t)(CLAMP(ink, 0, 1) * SCU_FIX15_ONE);
        }
    }
    *made = scu_draft_freeze(draft);
    return true;
}

static const char flood[] = "libvips, no threshold";

static double their_flood(const Bench *bench)
{
    VipsImage *copy = to_libvips(bench);
    double start = bench_now_ms();
    if (vips_draw_flood(copy, (double[]){65535, 0, 0, 65535}, SCU_CHANNELS, 0, 0, NULL) != 0)
        vips_error_exit(NULL);
    double time = bench_now_ms() - start;
    g_object_unref(copy);
    return time;
}

static void fills(const Bench *bench)
{
    double peer = their_flood(bench);
    bench_row("Fill all of a dense layer",
              ours(bench, "{'op':'fill','x':0,'y':0,'color':'#ff0000','threshold':1}"), flood,
              peer);
    if (bench->is_brief)
        return;
    bench_row("The same, translucent",
              ours(bench, "{'op':'fill','x':0,'y':0,'color':'#ff000080','threshold':1}"), flood,
              peer);
    bench_row("Wand on all of it", ours(bench, "{'op':'select.wand','x':0,'y':0,'threshold':1}"),
              flood, peer);
    bench_row("Fill all of it, gap 32",
              ours(bench, "{'op':'fill','x':0,'y':0,'color':'#ff0000','threshold':1,'gap':32}"),
              flood, peer);
}

static void fills_among_lines(const Bench *bench)
{
    double peer = their_flood(bench);
    ScuTileMap *rings = NULL;
    g_autoptr(GArray) entries = scu_tile_map_list(tiles_of(bench), SCU_ALL_TILES);
    scu_tile_map_make(&rings, entries, make_ring, NULL, NULL, NULL);
    picture_put(bench->session, rings);
    bench_row("Fill among lines in every tile",
              ours(bench, "{'op':'fill','x':0,'y':0,'color':'#ff0000','grow':2}"), flood, peer);
    bench_row("The same, closing gaps of 32 pixels",
              ours(bench, "{'op':'fill','x':64,'y':64,'color':'#ff0000','grow':2,'gap':32}"), flood,
              peer);
    if (!bench->is_brief)
        bench_row("Fill one ring, gap 4",
                  ours(bench, "{'op':'fill','x':96,'y':96,'color':'#ff0000','grow':2,'gap':4}"),
                  flood, peer);
    bench_run(bench->session, "{'op':'undo'}");
}

typedef struct {
    const char *from;
    char *to;
} Copy;

static void copy_piece(void *context, size_t index)
{
    const Copy *copy = context;
    memcpy(copy->to + index * sizeof(ScuPixels), copy->from + index * sizeof(ScuPixels),
           sizeof(ScuPixels));
}

static bool copy_tile(G_GNUC_UNUSED void *context, ScuTileEntry entry, ScuTile **made,
                      GError **error)
{
    *made = scu_draft_freeze(scu_draft_copy(entry.tile, error));
    return true;
}

/* On all cores: into new tiles, as every tool must, and between two buffers that are at hand. */
static void time_copies(const Bench *bench, double *to_tiles, double *to_buffer)
{
    g_autoptr(GArray) entries = scu_tile_map_list(tiles_of(bench), SCU_ALL_TILES);
    size_t size = entries->len * sizeof(ScuPixels);
    g_autofree char *from = memset(g_malloc(size), 1, size);
    g_autofree char *to = memset(g_malloc(size), 2, size);
    double times[2][RUNS];
    for (int run = 0; run < RUNS; run++) {
        g_autoptr(ScuTileMap) copy = NULL;
        double start = bench_now_ms();
        scu_tile_map_make(&copy, entries, copy_tile, NULL, NULL, NULL);
        times[0][run] = bench_now_ms() - start;
        start = bench_now_ms();
        scu_parallel_for(entries->len, copy_piece, &(Copy){from, to});
        times[1][run] = bench_now_ms() - start;
    }
    *to_tiles = bench_percentile(times[0], RUNS, 0.5);
    *to_buffer = bench_percentile(times[1], RUNS, 0.5);
}

static void colours(const Bench *bench)
{
    static const char *const rows[][2] = {
        {"Curves", "{'op':'adjust.curves','all':[[0,0],[0.25,0.15],[0.75,0.85],[1,1]],'red':[[0,0],"
                   "[0.5,0.6],[1,1]]}"},
        {"Hue and saturation", "{'op':'adjust.hsb','hue':40,'saturation':0.3}"},
        {"Colour balance", "{'op':'adjust.balance','midtones':[0.3,0,-0.2]}"},
        {"Gradient map",
         "{'op':'adjust.gradient_map','stops':[[0,'#201040'],[0.6,'#d05030'],[1,'#fff0c0']]}"},
        {"Noise", "{'op':'adjust.noise'}"},
    };
    double to_tiles;
    double to_buffer;
    time_copies(bench, &to_tiles, &to_buffer);
    for (size_t i = 0; i < (bench->is_brief ? 1 : G_N_ELEMENTS(rows)); i++) {
        double time = ours(bench, rows[i][1]);
        bench_row(rows[i][0], time, "copying to new tiles", to_tiles);
        if (i < 2 && !bench->is_brief)
            bench_row(rows[i][0], time, "memcpy to a warm buffer", to_buffer);
    }
}

static void others(const Bench *bench)
{
    if (bench->is_brief)
        return;
    static const char *const rows[][2] = {
        {"Feather by 100", "{'op':'select.feather','radius':100}"},
        {"Grow by 100", "{'op':'select.grow','radius':100}"},
        {"Lasso", "{'op':'select.lasso','points':[[0,0],[9000,900],[5000,9000],[0,4000]]}"},
        {"Gradient", "{'op':'fill.gradient','from':[0,0],'to':[4000,900],'stops':[[0,'#ff0000'],[1,"
                     "'#0000ff00']]}"},
        {"Sharpen", "{'op':'adjust.sharpen'}"},
        {"Move by whole pixels", "{'op':'transform.by','move':[13,7]}"},
        {"Liquify, radius 300, over 3000 px", "{'op':'liquify','strokes':[{'tool':'push','radius':"
                                              "300,'points':[[500,500],[2900,2300]]}]}"},
    };
    double to_tiles;
    double to_buffer;
    time_copies(bench, &to_tiles, &to_buffer);
    bench_run(bench->session, "{'op':'select.ellipse','rect':[0,0,%d,%d]}", bench->side,
              bench->side);
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++)
        bench_row(rows[i][0], ours(bench, rows[i][1]), "copying to new tiles", to_tiles);
    bench_run(bench->session, "{'op':'undo'}");
}

int main(int argc, char **argv)
{
    static const struct {
        const char *name;
        void (*run)(const Bench *bench);
    } parts[] = {{"blur", blurs},   {"transform", transforms}, {"colour", colours},
                 {"other", others}, {"fill", fills},           {"lines", fills_among_lines}};
    if (VIPS_INIT(argv[0]) != 0)
        vips_error_exit(NULL);
    vips_cache_set_max(0);
    vips_concurrency_set(scu_thread_count());

    g_autoptr(ScuSession) session = scu_session_new();
    Bench bench = {session, argc > 2 ? (int)strtol(argv[2], NULL, 10) : 4096, .is_brief = argc < 2};
    bench_run(session, "{'op':'new','width':%d,'height':%d}", bench.side, bench.side);
    picture_put(session, picture_dense((ScuRect){0, 0, bench.side, bench.side}, 1, false));
    bench.image = to_libvips(&bench);

    g_autofree char *title = g_strdup_printf("Editing a dense layer of %d²", bench.side);
    bench_heading(title);
    for (size_t i = 0; i < G_N_ELEMENTS(parts); i++) {
        if (argc < 2 || g_str_equal(argv[1], "all") || g_str_equal(argv[1], parts[i].name))
            parts[i].run(&bench);
    }
    g_object_unref(bench.image);
    return 0;
}
