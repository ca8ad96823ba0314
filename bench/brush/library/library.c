/* How long a painter waits for a brush: to find it, preview it or import it. */
#include "brush/library/library.h"

#include "brush/library/defaults.h"
#include "brush/pen/plane.h"
#include "support/measure.h"

#include <mypaint-brush.h>
#include <stdio.h>

static void load_ours(void *texts)
{
    for (guint i = 0; i < ((GPtrArray *)texts)->len; i++) {
        GError *error = NULL;
        scu_brush_file_free(
            scu_brush_file_decode(((GPtrArray *)texts)->pdata[i], "", NULL, NULL, &error));
        bench_check(error);
    }
}

static void load_theirs(void *texts)
{
    for (guint i = 0; i < ((GPtrArray *)texts)->len; i++) {
        MyPaintBrush *brush = mypaint_brush_new();
        mypaint_brush_from_string(brush, g_bytes_get_data(((GPtrArray *)texts)->pdata[i], NULL));
        mypaint_brush_unref(brush);
    }
}

static void compare_loaders(void)
{
    g_autoptr(GPtrArray) texts = g_ptr_array_new_with_free_func((GDestroyNotify)g_bytes_unref);
    g_auto(GStrv) names = scu_library_names("classic");
    for (char **name = names; *name; name++) {
        g_autofree char *path = scu_library_path(*name);
        char *text;
        size_t size;
        if (g_str_has_suffix(path, ".myb") && g_file_get_contents(path, &text, &size, NULL))
            g_ptr_array_add(texts, g_bytes_new_take(text, size));
    }
    bench_row("Parsing one .myb", bench_median_ms(load_ours, texts, 9) / texts->len, "libmypaint",
              bench_median_ms(load_theirs, texts, 9) / texts->len);
}

static void report(const char *work, double ms)
{
    printf("| %s | %.2f ms |\n", work, ms);
}

static void time_built_in_brushes(void)
{
    double slowest = 0, all = 0, previews = 0;
    size_t count = 0;
    for (; scu_default_brush_name(count); count++) {
        double start = bench_now_ms();
        g_autoptr(ScuBrush) brush = scu_default_brush(scu_default_brush_name(count));
        double made = bench_now_ms();
        g_bytes_unref(scu_brush_preview(brush, 256, 64, (ScuColor){.a = 1}, NULL));
        slowest = fmax(slowest, made - start);
        all += made - start;
        previews += bench_now_ms() - made;
    }
    report("Making the slowest built-in brush, with its pictures", slowest);
    report("Making all of them", all);
    report("A first preview of 256 by 64, on average", previews / (double)count);
}

static void list_names(G_GNUC_UNUSED void *context)
{
    g_strfreev(scu_library_names(NULL));
}

static void fit_ellipse(G_GNUC_UNUSED void *context)
{
    ScuPoint path[1000];
    for (size_t i = 0; i < G_N_ELEMENTS(path); i++)
        path[i] = (ScuPoint){900 * cos((double)i / 160), 500 * sin((double)i / 160)};
    scu_shape_fit(path, G_N_ELEMENTS(path), &(ScuShape){0});
}

static void read_file(void *path)
{
    GError *error = NULL;
    scu_brush_file_free(scu_brush_file_read(path, NULL, NULL, &error));
    bench_check(error);
}

/* Its arguments are brush files to read. */
int main(int argc, char **argv)
{
    bench_heading("The brush library");
    compare_loaders();
    puts("\n| Work | Time |\n|---|---|");
    time_built_in_brushes();
    report("Listing the library", bench_median_ms(list_names, NULL, 9));
    report("Snapping 1,000 samples to a shape", bench_median_ms(fit_ellipse, NULL, 9));
    for (int i = 1; i < argc; i++) {
        g_autofree char *name = g_path_get_basename(argv[i]);
        g_autofree char *work = g_strdup_printf("Reading %s", name);
        report(work, bench_median_ms(read_file, argv[i], 5));
    }
    return 0;
}
