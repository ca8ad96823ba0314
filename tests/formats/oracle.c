#include "formats/oracle.h"

#include "document/planning.h"
#include "exchange/table.h"
#include "formats/libvips.h"

#include <locale.h>

void bitmap_free(Bitmap *bitmap)
{
    g_free(bitmap->pixels);
    g_free(bitmap);
}

/* It warns of oddities in samples that are there for their oddities. */
static gboolean is_fatal(const char *domain, GLogLevelFlags level,
                         const char *message G_GNUC_UNUSED, void *data G_GNUC_UNUSED)
{
    return g_strcmp0(domain, "VIPS") != 0 || !(level & G_LOG_LEVEL_WARNING);
}

static void record(const char *domain, GLogLevelFlags level G_GNUC_UNUSED, const char *message,
                   void *data G_GNUC_UNUSED)
{
    g_test_message("%s: %s", domain, message);
}

void start_vips(void)
{
    g_assert_true(scu_libvips_load(NULL));
    static guint handler;
    if (!handler)
        handler = g_log_set_handler("VIPS", G_LOG_LEVEL_WARNING | G_LOG_FLAG_FATAL, record, NULL);
    g_test_log_set_fatal_handler(is_fatal, NULL);
}

static void check(bool succeeded)
{
    if (!succeeded)
        g_error("libvips: %s", vips_error_buffer());
}

VipsImage *oracle_open(const char *path, const char *options)
{
    start_vips();
    g_autofree char *name = g_strconcat(path, options, NULL);
    VipsImage *image = vips_image_new_from_file(name, "fail-on", VIPS_FAIL_ON_ERROR, NULL);
    check(image);
    return image;
}

void oracle_save(VipsImage *image, const char *path, const char *options)
{
    g_autofree char *name = g_strconcat(path, options, NULL), *raw = test_path("raw.v");
    /* HEIC's encoder leaks, so it runs in a process of its own. */
    bool is_heic = g_str_has_suffix(path, ".heic");
    check(vips_image_write_to_file(image, is_heic ? raw : name, NULL) == 0);
    if (is_heic)
        g_free(run_program("vips", "copy", raw, name, NULL));
}

Bitmap *bitmap_of_vips(VipsImage *image)
{
    g_autofree void *samples = vips_image_write_to_memory(image, NULL);
    check(samples);
    size_t area = (size_t)image->Xsize * image->Ysize;
    Bitmap *bitmap = g_new(Bitmap, 1);
    *bitmap = (Bitmap){image->Xsize, image->Ysize, g_malloc_n(area, sizeof *bitmap->pixels)};
    int colors = image->Bands < 3 ? 1 : 3;
    for (size_t i = 0; i < area; i++) {
        for (int channel = 0; channel < SCU_CHANNELS; channel++) {
            int band = channel == SCU_A ? colors : channel % colors;
            size_t at = i * image->Bands + band;
            bitmap->pixels[i][channel] = band == image->Bands ? UINT16_MAX
                                         : image->BandFmt == VIPS_FORMAT_USHORT
                                             ? ((uint16_t *)samples)[at]
                                             : ((uint8_t *)samples)[at] * 257;
        }
    }
    return bitmap;
}

static Bitmap *bitmap_of_page(const char *path)
{
    g_autofree char *stem = test_path("page"), *rendered = test_path("page.png");
    g_free(
        run_program("pdftocairo", "-png", "-transp", "-singlefile", "-r", "300", path, stem, NULL));
    return bitmap_of_file(rendered);
}

Bitmap *bitmap_of_film(const char *path)
{
    g_autofree char *frames = test_path("frame%d.pam");
    g_free(run_program("ffmpeg", "-v", "error", "-y", "-i", path, "-fps_mode", "passthrough",
                       "-pix_fmt", "rgba", frames, NULL));
    g_autoptr(GByteArray) samples = g_byte_array_new();
    int width = 0;
    for (int number = 1;; number++) {
        g_autofree char *name = g_strdup_printf("frame%d.pam", number), *file = test_path(name);
        g_autofree char *text = NULL;
        size_t size;
        if (!g_file_get_contents(file, &text, &size, NULL))
            break;
        width = (int)g_ascii_strtoll(strstr(text, "WIDTH ") + strlen("WIDTH "), NULL, 10);
        const char *start = strstr(text, "ENDHDR\n") + strlen("ENDHDR\n");
        g_byte_array_append(samples, (const uint8_t *)start, text + size - start);
        g_assert_cmpint(remove(file), ==, 0);
    }
    g_assert_cmpint(width, >, 0);
    start_vips();
    g_autoptr(OracleImage) image = vips_image_new_from_memory(
        samples->data, samples->len, width, (int)samples->len / width / 4, 4, VIPS_FORMAT_UCHAR);
    return bitmap_of_vips(image);
}

Bitmap *bitmap_of_file(const char *path)
{
    if (g_str_has_suffix(path, ".pdf"))
        return bitmap_of_page(path);
    if (g_str_has_suffix(path, ".mp4"))
        return bitmap_of_film(path);
    g_autoptr(OracleImage) image = oracle_open(path, "");
    return bitmap_of_vips(image);
}

Bitmap *bitmap_of_document(const ScuDocument *document)
{
    g_autoptr(ScuPlan) plan = scu_document_plan(document, SCU_PLAN_PICTURE);
    ScuPicture picture = {scu_document_rect(document), plan};
    Bitmap *bitmap = g_new(Bitmap, 1);
    *bitmap =
        (Bitmap){picture.rect.width, picture.rect.height, scu_picture_pixels(&picture, 16, NULL)};
    return bitmap;
}

ScuDocument *document_of_file(const char *path)
{
    g_autoptr(GError) error = NULL;
    ScuDocument *document = scu_format_read(path, false, NULL, NULL, &error);
    g_assert_no_error(error);
    return document;
}

void export_document(const ScuDocument *document, const char *path, ScuExportOptions options)
{
    g_autoptr(GError) error = NULL;
    scu_format_write(path, &(ScuExport){document, options}, &error);
    g_assert_no_error(error);
}

static double compare(const Bitmap *actual, const Bitmap *expected, double *mean)
{
    g_assert_cmpint(actual->width, ==, expected->width);
    g_assert_cmpint(actual->height, ==, expected->height);
    size_t area = (size_t)actual->width * actual->height;
    int64_t largest = 0, sum = 0;
    for (size_t i = 0; i < area; i++) {
        int first = expected->pixels[i][SCU_A] >= 2 * 257 ? SCU_R : SCU_A;
        for (int channel = first; channel < SCU_CHANNELS; channel++) {
            int difference = abs(actual->pixels[i][channel] - expected->pixels[i][channel]);
            largest = MAX(largest, difference);
            sum += difference;
        }
    }
    *mean = sum / 257.0 / area / SCU_CHANNELS;
    return largest / 257.0;
}

double bitmap_difference(const Bitmap *actual, const Bitmap *expected)
{
    double mean;
    return compare(actual, expected, &mean);
}

double bitmap_mean_difference(const Bitmap *actual, const Bitmap *expected)
{
    double mean;
    compare(actual, expected, &mean);
    return mean;
}

ScuColor bitmap_color(const Bitmap *bitmap, int x, int y)
{
    const uint16_t *pixel = bitmap->pixels[y * bitmap->width + x];
    return (ScuColor){pixel[0] / 65535.0, pixel[1] / 65535.0, pixel[2] / 65535.0,
                      pixel[3] / 65535.0};
}

void write_noise(const char *path, const char *options, int width, int height, bool alpha)
{
    start_vips();
    int bands = alpha ? 4 : 3;
    size_t size = (size_t)width * height * bands;
    g_autofree uint8_t *samples = g_malloc(size);
    g_autoptr(GRand) random = g_rand_new_with_seed(g_test_rand_int());
    for (size_t i = 0; i < size; i++)
        samples[i] = g_rand_int(random);
    g_autoptr(OracleImage) image =
        vips_image_new_from_memory(samples, size, width, height, bands, VIPS_FORMAT_UCHAR);
    image->Type = VIPS_INTERPRETATION_sRGB;
    oracle_save(image, path, options);
}

ScuDocument *soft_document(int width, int height, bool opaque)
{
    ScuDocument *document = scu_document_new(width, height, NULL);
    ScuLayer *layer = scu_layer_new(SCU_LAYER_PAINT, "Wash");
    layer->pixels = picture_dense(scu_document_rect(document), 1, opaque);
    scu_layer_insert_child(document->root, -1, layer);
    g_assert_true(scu_document_settle(document, NULL));
    return document;
}

GStrv extensions_with(unsigned abilities)
{
    g_autoptr(GStrvBuilder) extensions = g_strv_builder_new();
    const ScuFormatInfo *info;
    for (int i = 0; (info = scu_format_info(i)); i++) {
        if ((info->abilities & abilities) == abilities &&
            !(info->abilities & SCU_FORMAT_ONLY_LINES))
            g_strv_builder_add(extensions, info->extensions[0]);
    }
    return g_strv_builder_end(extensions);
}

char *path_with_extension(const char *stem, const char *extension)
{
    g_test_message("%s.%s", stem, extension);
    g_autofree char *name = g_strconcat(stem, ".", extension, NULL);
    return test_path(name);
}

int count_files(void)
{
    g_autofree char *folder = test_path(".");
    g_autoptr(GDir) dir = g_dir_open(folder, 0, NULL);
    int count = 0;
    while (g_dir_read_name(dir))
        count++;
    return count;
}

char *run_arguments(const char *const *arguments)
{
    char *output;
    g_autofree char *complaints = NULL;
    int status;
    g_autoptr(GError) error = NULL;
    g_spawn_sync(NULL, (char **)arguments, NULL, G_SPAWN_SEARCH_PATH, NULL, NULL, &output,
                 &complaints, &status, &error);
    g_assert_no_error(error);
    g_assert_cmpstr(complaints, ==, "");
    g_assert_cmpint(status, ==, 0);
    return output;
}

static int compare_paths(const void *a, const void *b)
{
    return strcmp(*(char *const *)a, *(char *const *)b);
}

GPtrArray *samples_in(const char *folder)
{
    g_autofree char *path = test_sample(folder);
    if (!path)
        return NULL;
    g_autoptr(GDir) dir = g_dir_open(path, 0, NULL);
    GPtrArray *paths = g_ptr_array_new_with_free_func(g_free);
    for (const char *name; (name = g_dir_read_name(dir));)
        g_ptr_array_add(paths, g_build_filename(path, name, NULL));
    g_ptr_array_sort(paths, compare_paths);
    g_assert_cmpuint(paths->len, >, 0);
    return paths;
}

void with_decimal_comma(void (*test)(void))
{
    g_autofree char *folder = test_path("."), *compiled = test_path("de_DE");
    g_free(run_program("localedef", "-i", "de_DE", "-f", "ISO-8859-1", compiled, NULL));
    g_setenv("LOCPATH", folder, true);
    g_assert_nonnull(setlocale(LC_NUMERIC, "de_DE"));
    g_unsetenv("LOCPATH");
    g_assert_cmpstr(localeconv()->decimal_point, ==, ",");
    test();
    setlocale(LC_NUMERIC, "C");
}
