/* A4 at 600 dpi: CMYK TIFF beside libvips, turning a book's pages, and the memory of its export. */
#include "document/planning.h"
#include "formats/picture.h"
#include "formats/press-model.h"
#include "io/output.h"
#include "support/measure.h"

#include <glib/gstdio.h>
#include <scumble/json.h>
#include <scumble/studio.h>
#include <stdio.h>
#include <time.h>
#include <vips/vips.h>

/* Under a name of our own, as only newer releases of libvips define a cleanup. */
typedef VipsImage PeerImage;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PeerImage, g_object_unref)

enum { WIDTH = 4961, HEIGHT = 7016, PAGES = 3, RUNS = 3 };

static void check_vips(bool succeeded)
{
    if (!succeeded)
        vips_error_exit(NULL);
}

static ScuSession *new_page(void)
{
    ScuSession *session = scu_session_new();
    bench_run(session, "{'op': 'new', 'width': %d, 'height': %d, 'dpi': 600}", WIDTH, HEIGHT);
    return session;
}

/* Flats and a painted panel, under 600 black lines. */
static ScuSession *comic_page(void)
{
    ScuSession *session = new_page();
    g_autoptr(GRand) chance = g_rand_new_with_seed(1);
    picture_put(session, picture_dense((ScuRect){300, 300, WIDTH - 600, 1800}, 1, true));
    bench_run(session, "{'op': 'layer.add'}");
    for (int i = 0; i < 40; i++) {
        bench_run(session, "{'op': 'select.ellipse', 'rect': [%d, %d, 1100, 1300]}",
                  g_rand_int_range(chance, 300, 3600), g_rand_int_range(chance, 2200, 5400));
        bench_run(session, "{'op': 'layer.fill', 'color': '#%06x'}", g_rand_int(chance) >> 8);
    }
    bench_run(session, "{'op': 'select.none'}");
    bench_run(session, "{'op': 'layer.add'}");
    for (int i = 0; i < 600; i++) {
        int x = g_rand_int_range(chance, 300, 4000), y = g_rand_int_range(chance, 600, 6400);
        bench_run(session,
                  "{'op': 'stroke', 'brush': 'ink/studio-pen', 'radius': 6, 'color': '#000000', "
                  "'points': [[0, %d, %d, 1], [0.1, %d, %d, 1], [0.2, %d, %d, 1]]}",
                  x, y, x + 300, y + g_rand_int_range(chance, -300, 300), x + 600, y);
    }
    return session;
}

/* --- CMYK --- */

typedef struct {
    ScuSession *session;
    const char *black;
    VipsImage *image;
} Job;

static void we_write(void *context)
{
    const Job *job = context;
    bench_run(job->session,
              "{'op': 'export', 'path': 'ours.tif', 'profile': './press.icc', 'black': '%s'}",
              job->black);
}

static void peer_writes(void *context)
{
    g_autoptr(PeerImage) inks = NULL;
    check_vips(vips_icc_transform(((Job *)context)->image, &inks, "./press.icc", "input_profile",
                                  "srgb", "black_point_compensation", true, NULL) == 0);
    check_vips(vips_image_write_to_file(inks, "theirs.tif[compression=deflate]", NULL) == 0);
}

/* We compose the layers as well; libvips starts from their picture, in memory. */
static void compare_tiffs(const char *picture, ScuSession *session, bool has_lines)
{
    const ScuDocument *document = scu_painting_document(scu_session_painting(session));
    g_autoptr(ScuPlan) plan = scu_document_plan(document, SCU_PLAN_PICTURE);
    g_autofree uint8_t *pixels =
        scu_picture_pixels(&(ScuPicture){scu_document_rect(document), plan}, 8, NULL);
    for (size_t i = 0; i < (size_t)WIDTH * HEIGHT; i++)
        memmove(pixels + 3 * i, pixels + 4 * i, 3);
    g_autoptr(PeerImage) image = vips_image_new_from_memory(pixels, (size_t)WIDTH * HEIGHT * 3,
                                                            WIDTH, HEIGHT, 3, VIPS_FORMAT_UCHAR);
    image->Type = VIPS_INTERPRETATION_sRGB;
    Job job = {session, "rich", image};
    double our_ms = bench_median_ms(we_write, &job, RUNS), start = bench_now_ms();
    peer_writes(&job);
    double peer_ms = bench_now_ms() - start;
    GStatBuf ours, theirs;
    g_assert_no_errno(g_stat("ours.tif", &ours) | g_stat("theirs.tif", &theirs));
    g_autofree char *work = g_strdup_printf("CMYK TIFF of %s (%.0f%% of its size)", picture,
                                            100.0 * (double)ours.st_size / (double)theirs.st_size);
    bench_row(work, our_ms, "libvips", peer_ms);
    job.black = "trapped";
    if (has_lines)
        bench_row("The same, with its lines on the black plate",
                  bench_median_ms(we_write, &job, RUNS), "libvips", peer_ms);
}

/* --- Turning --- */

static void ignore_wake(G_GNUC_UNUSED void *data)
{
}

static void ignore_redraw(G_GNUC_UNUSED void *data, G_GNUC_UNUSED unsigned parts)
{
}

static void ignore_request(G_GNUC_UNUSED void *data, G_GNUC_UNUSED int id,
                           G_GNUC_UNUSED json_object *request)
{
}

/* Until every job is done and the picture is complete. */
static void settle(ScuStudio *studio)
{
    do {
        g_usleep(500);
        scu_studio_dispatch(studio);
    } while (!scu_studio_is_idle(studio));
}

static void draw_across(ScuStudio *studio, double y)
{
    enum { SAMPLES = 60 };
    for (int i = 0; i <= SAMPLES; i++) {
        ScuPhase phase = i == 0 ? SCU_PRESS : i == SAMPLES ? SCU_RELEASE : SCU_MOTION;
        scu_studio_input(studio, &(ScuInput){phase,
                                             SCU_PEN,
                                             bench_now_ms() / 1000 + i * 0.004,
                                             {550 + 5 * i, y + i},
                                             1,
                                             .button = SCU_HELD_PRIMARY});
    }
    settle(studio);
}

static void time_turns(ScuStudio *studio, const char *work, bool paints_first)
{
    enum { TURNS = 4 * (PAGES - 1) };
    double times[TURNS], processor_ms = 0;
    for (int i = 0; i < TURNS; i++) {
        if (paints_first)
            draw_across(studio, 200 + 50 * i);
        const ScuDocument *before = scu_studio_document(studio);
        double start = bench_now_ms();
        clock_t ticks = clock();
        scu_studio_activate(studio, i / (PAGES - 1) % 2 ? "previous-page" : "next-page");
        settle(studio);
        times[i] = bench_now_ms() - start;
        processor_ms += 1000.0 * (double)(clock() - ticks) / CLOCKS_PER_SEC / TURNS;
        g_assert_true(scu_studio_document(studio) != before);
    }
    printf("| %s | %.0f ms | %.0f ms | %.0f ms |\n", work, bench_percentile(times, TURNS, 0.5),
           bench_percentile(times, TURNS, 1), processor_ms);
}

static void turn_pages(void)
{
    ScuStudio *studio = scu_studio_new(
        &(ScuHost){.wake = ignore_wake, .redraw = ignore_redraw, .request = ignore_request});
    scu_studio_resize(studio, 1440, 900, 1);
    scu_studio_open(studio, "book/0.scumble");
    settle(studio);
    puts("\n| From the key to the whole of the next page | Median | Slowest | Mean CPU time |\n"
         "|---|--:|--:|--:|");
    time_turns(studio, "Leafing through", false);
    time_turns(studio, "Straight after a stroke", true);
    scu_studio_free(studio);
}

/* --- Memory --- */

static double peak_megabytes(void)
{
    g_autofree char *status = NULL;
    g_assert_true(g_file_get_contents("/proc/self/status", &status, NULL, NULL));
    return g_ascii_strtod(strstr(status, "VmHWM:") + strlen("VmHWM:"), NULL) / 1024;
}

/* In a process of its own, so that its peak is the export's. */
static void export_pages(const char *path, int count)
{
    json_object *files = json_object_new_array();
    for (int i = 0; i < count; i++)
        json_object_array_add(files, json_object_new_string("book/0.scumble"));
    g_autoptr(ScuSession) session = scu_session_new();
    g_autoptr(json_object) command =
        scu_json_format("{'op': 'export.book', 'path': %s, 'files': %p}", path, files);
    if (g_str_has_suffix(path, ".pdf"))
        scu_json_add(command, "{'profile': './press.icc'}");
    GError *error = NULL;
    double start = bench_now_ms();
    json_object_put(scu_session_call(session, command, NULL, &error));
    bench_check(error);
    printf("| %s of %d | %.0f ms | %.0f MB |\n", path, count, (bench_now_ms() - start) / count,
           peak_megabytes());
}

static void export_books(void)
{
    puts("\n| Book | A page | Peak memory |\n|---|--:|--:|");
    fflush(stdout);
    g_autofree char *program = g_file_read_link("/proc/self/exe", NULL);
    static const char *const runs[][2] = {
        {"cmyk.pdf", "2"}, {"cmyk.pdf", "12"}, {"book.cbz", "2"}, {"book.cbz", "12"}};
    for (size_t i = 0; i < G_N_ELEMENTS(runs); i++) {
        GError *error = NULL;
        int status;
        if (g_spawn_sync(NULL, (char *[]){program, (char *)runs[i][0], (char *)runs[i][1], NULL},
                         NULL, 0, NULL, NULL, NULL, NULL, &status, &error))
            g_spawn_check_wait_status(status, &error);
        bench_check(error);
    }
}

int main(int argc, char **argv)
{
    if (argc == 3) {
        export_pages(argv[1], (int)g_ascii_strtoll(argv[2], NULL, 10));
        return 0;
    }
    check_vips(VIPS_INIT(argv[0]) == 0);
    vips_cache_set_max(0);
    bench_enter_scratch_folder();
    GBytes *press = scu_press_profile(SCU_PRESS_COATED);
    scu_file_write("press.icc", g_bytes_get_data(press, NULL), g_bytes_get_size(press), NULL);

    bench_heading("Print and books, on A4 at 600 dpi");
    ScuSession *session = new_page();
    picture_put(session, picture_dense((ScuRect){0, 0, WIDTH, HEIGHT}, 0, true));
    compare_tiffs("a painting", session, false);
    scu_session_free(session);

    session = comic_page();
    compare_tiffs("a comic page", session, true);
    g_mkdir("book", 0700);
    for (int i = 0; i < PAGES; i++)
        bench_run(session, "{'op': 'export', 'path': 'book/%d.scumble'}", i);
    bench_run(session, "{'op': 'book.set', 'path': 'book'}");
    scu_session_free(session);
    turn_pages();
    export_books();
    return 0;
}
