/* Flat formats beside libvips, between a picture in memory and a file: tiles for us, and plain
 * 8-bit pixels for it. Arguments: the side in pixels, and the one extension to time. */
#include "document/planning.h"
#include "exchange/table.h"
#include "formats/frames.h"
#include "formats/profile.h"
#include "support/measure.h"

#include <glib/gstdio.h>
#include <vips/vips.h>

/* Under a name of our own, as only newer releases of libvips define a cleanup. */
typedef VipsImage PeerImage;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PeerImage, g_object_unref)

enum { RUNS = 3 };

typedef struct {
    const char *name, *extension;
    int quality;
    const char *peer_options; /* the same settings */
} Kind;

typedef struct {
    const ScuDocument *document;
    VipsImage *image;
    Kind kind;
    const char *our_path, *peer_path;
} Job;

static void check_vips(bool succeeded)
{
    if (!succeeded)
        vips_error_exit(NULL);
}

static void we_write(void *context)
{
    const Job *job = context;
    GError *error = NULL;
    scu_format_write(job->our_path, &(ScuExport){job->document, {8, job->kind.quality}}, &error);
    bench_check(error);
}

static void peer_writes(void *context)
{
    const Job *job = context;
    g_autofree char *name = g_strconcat(job->peer_path, job->kind.peer_options, NULL);
    check_vips(vips_image_write_to_file(job->image, name, NULL) == 0);
}

/* Both read the peer's file. */
static void we_read(void *context)
{
    GError *error = NULL;
    scu_document_unref(scu_format_read(((Job *)context)->peer_path, true, NULL, NULL, &error));
    bench_check(error);
}

static void peer_reads(void *context)
{
    g_autoptr(PeerImage) opened = vips_image_new_from_file(((Job *)context)->peer_path, "access",
                                                           VIPS_ACCESS_SEQUENTIAL, NULL);
    check_vips(opened);
    g_autofree void *pixels = vips_image_write_to_memory(opened, NULL);
    check_vips(pixels);
}

static void we_convert(void *context)
{
    const ScuLayer *layer = scu_layer_child(((Job *)context)->document->root, 0);
    g_autoptr(ScuTileMap) tiles = scu_tile_map_ref(layer->pixels);
    scu_tiles_convert(&tiles, scu_profile_named(SCU_PROFILE_DISPLAY_P3), NULL, NULL, NULL);
}

static void peer_converts(void *context)
{
    g_autoptr(PeerImage) converted = NULL;
    check_vips(vips_icc_transform(((Job *)context)->image, &converted, "srgb", "input_profile",
                                  "p3", NULL) == 0);
    g_autofree void *pixels = vips_image_write_to_memory(converted, NULL);
    check_vips(pixels);
}

static double size_of(const char *path)
{
    GStatBuf status;
    return g_stat(path, &status) == 0 ? (double)status.st_size : NAN;
}

static void compare(Job job)
{
    g_autofree char *ours = g_strconcat("ours.", job.kind.extension, NULL);
    g_autofree char *theirs = g_strconcat("theirs.", job.kind.extension, NULL);
    job.our_path = ours;
    job.peer_path = theirs;
    double our_ms = bench_median_ms(we_write, &job, RUNS);
    double peer_ms = bench_median_ms(peer_writes, &job, RUNS);
    g_autofree char *writing = g_strdup_printf("Write %s (%.0f%% of its size)", job.kind.name,
                                               100 * size_of(ours) / size_of(theirs));
    bench_row(writing, our_ms, "libvips", peer_ms);
    g_autofree char *reading = g_strconcat("Read ", job.kind.name, NULL);
    bench_row(reading, bench_median_ms(we_read, &job, RUNS), "libvips",
              bench_median_ms(peer_reads, &job, RUNS));
}

static ScuDocument *flat_painting(int side)
{
    g_autoptr(ScuDocument) layered = picture_document(side, side, 2, false);
    g_autoptr(ScuImage) image = scu_image_of_document(layered, NULL, NULL);
    ScuDocument *flat = scu_document_from_image(image, "Flat", NULL);
    scu_document_settle(flat, NULL);
    return flat;
}

static VipsImage *same_for_vips(const ScuDocument *document)
{
    g_autoptr(ScuPlan) plan = scu_document_plan(document, SCU_PLAN_PICTURE);
    ScuRect rect = scu_document_rect(document);
    g_autofree void *pixels = scu_picture_pixels(&(ScuPicture){rect, plan}, 8, NULL);
    g_autoptr(PeerImage) rgba = vips_image_new_from_memory(
        pixels, scu_rect_area(rect) * 4, rect.width, rect.height, 4, VIPS_FORMAT_UCHAR);
    rgba->Type = VIPS_INTERPRETATION_sRGB;
    g_autoptr(PeerImage) rgb = NULL;
    check_vips(vips_extract_band(rgba, &rgb, 0, "n", 3, NULL) == 0);
    return vips_image_copy_memory(rgb);
}

int main(int argc, char **argv)
{
    static const Kind kinds[] = {
        {"PNG", "png", 0, "[compression=3,filter=all]"},
        {"JPEG", "jpg", 92, "[Q=92]"},
        {"TIFF", "tif", 0, "[compression=deflate]"},
        {"WebP", "webp", 80, "[Q=80,effort=2]"},
        {"GIF", "gif", 0, "[effort=4]"},
    };
    int side = argc > 1 ? (int)g_ascii_strtoll(argv[1], NULL, 10) : 4096;
    const char *only = argc > 2 ? argv[2] : NULL;
    check_vips(VIPS_INIT(argv[0]) == 0);
    vips_cache_set_max(0);
    GError *error = NULL;
    scu_canvas_check_size(side, side, &error);
    bench_check(error);
    bench_enter_scratch_folder();
    g_autoptr(ScuDocument) document = flat_painting(side);
    g_autoptr(PeerImage) image = same_for_vips(document);

    g_autofree char *title = g_strdup_printf("Flat formats, %d x %d", side, side);
    bench_heading(title);
    Job job = {document, image};
    for (size_t i = 0; i < G_N_ELEMENTS(kinds); i++) {
        job.kind = kinds[i];
        if (!only || g_str_equal(only, job.kind.extension))
            compare(job);
    }
    if (!only || g_str_equal(only, "icc")) {
        bench_row("Convert Display P3 to sRGB", bench_median_ms(we_convert, &job, RUNS), "libvips",
                  bench_median_ms(peer_converts, &job, RUNS));
    }
    return 0;
}
