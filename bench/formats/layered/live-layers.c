/* Adjustment layers and effects beside Krita's filter layers and layer styles:
 *
 *     build/bench/bench-live-layers [SIDE [LAYERS]]
 *
 * Krita cannot be asked only to render. Its time is that of an export to BMP, which has no
 * compression, less that of the same file with every layer hidden. */
#include "command/command.h"
#include "effects/restyle.h"
#include "formats/layered/beside-krita.h"
#include "io/file.h"
#include "io/zip-file.h"
#include "support/adjustments.h"

#include <stdlib.h>

enum { RUNS = 5, KRITA_RUNS = 3 };

#define PARAM(name, value) "<param name='" name "'>" value "</param>"
#define STRAIGHT(n) PARAM("curve" #n, "0,0;1,1;")
#define STOP(at, r, g, b)                                                                          \
    "<stop offset='" #at "' alpha='1' bitdepth='U8' stoptype='0'><RGB r='" #r "' g='" #g           \
    "' b='" #b "' space='sRGB-elle-V2-srgbtrc.icc'/></stop>"

/* The usual adjustments, in their order. */
static const struct {
    const char *name;
    int version;
    const char *settings;
} filters[] = {
    {"perchannel", 1,
     PARAM("nTransfers", "8") PARAM("curve0", "0,0;0.25,0.2;0.75,0.8;1,1;") STRAIGHT(1) STRAIGHT(2)
         STRAIGHT(3) STRAIGHT(4) STRAIGHT(5) STRAIGHT(6) STRAIGHT(7)},
    {"levels", 2, PARAM("mode", "lightness") PARAM("lightness", "0.05;0.95;1.2;0;1")},
    {"hsvadjustment", 1, PARAM("h", "20") PARAM("s", "20") PARAM("type", "1")},
    {"colorbalance", 1, PARAM("cyan_red_midtones", "20") PARAM("yellow_blue_midtones", "-20")},
    {"gradientmap", 2,
     PARAM("gradientXML", "<![CDATA[<gradient type='stop'>" STOP(0, 0.125, 0, 0.25) STOP(
                              0.5, 0.75, 0.25, 0.375) STOP(1, 1, 0.875, 0.5) "</gradient>]]>")},
};

static GBytes *read_file(const Arena *arena, const char *name)
{
    GError *error = NULL;
    g_autofree char *path = g_build_filename(arena->folder, name, NULL);
    GBytes *bytes = scu_file_read(path, &error);
    bench_check(error);
    return bytes;
}

static GBytes *with_filter_layers(GBytes *main_document, bool visible)
{
    g_autoptr(GString) text = g_string_new_len(g_bytes_get_data(main_document, NULL),
                                               (gssize)g_bytes_get_size(main_document));
    for (size_t i = 0; i < G_N_ELEMENTS(filters); i++) {
        g_autofree char *layer = g_strdup_printf(
            "<layers><layer nodetype=\"adjustmentlayer\" name=\"%s\" filename=\"%s\" "
            "filtername=\"%s\" filterversion=\"%d\" compositeop=\"copy\" opacity=\"255\" "
            "visible=\"1\" x=\"0\" y=\"0\"/>",
            filters[i].name, filters[i].name, filters[i].name, filters[i].version);
        g_string_replace(text, "<layers>", layer, 1);
    }
    if (!visible)
        g_string_replace(text, "visible=\"1\"", "visible=\"0\"", 0);
    return g_string_free_to_bytes(g_steal_pointer(&text));
}

static void add_filter_files(ScuZipWriter *writer, const char *folder)
{
    static const char *const endings[] = {"filterconfig", "pixelselection",
                                          "pixelselection.defaultpixel"};
    for (size_t i = 0; i < G_N_ELEMENTS(filters); i++) {
        g_autofree char *config =
            g_strdup_printf("<!DOCTYPE params><params version='%d'>%s</params>", filters[i].version,
                            filters[i].settings);
        const char *contents[] = {
            config, "VERSION 2\nTILEWIDTH 64\nTILEHEIGHT 64\nPIXELSIZE 1\nDATA 0\n", "\xff"};
        for (size_t j = 0; j < G_N_ELEMENTS(endings); j++) {
            g_autofree char *name =
                g_strdup_printf("%s/%s.%s", folder, filters[i].name, endings[j]);
            g_autoptr(GBytes) bytes = g_bytes_new(contents[j], strlen(contents[j]));
            scu_zip_writer_add(writer, name, bytes, false);
        }
    }
}

/* A copy of "dense.kra" with the filter layers on top. */
static void write_filtered(const Arena *arena, const char *name, bool visible)
{
    GError *error = NULL;
    g_autoptr(GBytes) dense = read_file(arena, "dense.kra");
    g_autoptr(ScuZip) zip = scu_zip_open(dense, &error);
    bench_check(error);
    g_autoptr(ScuZipWriter) writer = scu_zip_writer_new();
    g_autofree char *folder = NULL;
    for (const char *const *entry = scu_zip_names(zip); *entry; entry++) {
        g_autoptr(GBytes) bytes = scu_zip_read(zip, *entry, SIZE_MAX / 2, &error);
        bench_check(error);
        g_autoptr(GBytes) changed =
            g_str_equal(*entry, "maindoc.xml") ? with_filter_layers(bytes, visible) : NULL;
        scu_zip_writer_add(writer, *entry, changed ? changed : bytes, false);
        if (!folder && strstr(*entry, "/layers/"))
            folder = g_path_get_dirname(*entry);
    }
    add_filter_files(writer, folder);
    g_autofree char *path = g_build_filename(arena->folder, name, NULL);
    g_autoptr(ScuOutput) output = scu_output_new_file(path, &error);
    if (output && scu_zip_writer_finish(writer, output, &error))
        scu_output_commit(output, &error);
    bench_check(error);
}

/* `plain` is the painting without what is being timed, whose picture must differ. */
static double krita_render_ms(const Arena *arena, const char *shown, const char *hidden,
                              const char *plain)
{
    double times[KRITA_RUNS];
    for (int run = 0; run < KRITA_RUNS; run++)
        times[run] =
            arena_krita(arena, shown, "shown.bmp") - arena_krita(arena, hidden, "hidden.bmp");
    arena_krita(arena, plain, "plain.bmp");
    g_autoptr(GBytes) with = read_file(arena, "shown.bmp");
    g_autoptr(GBytes) without = read_file(arena, "plain.bmp");
    if (g_bytes_equal(with, without))
        g_error("Krita drew \"%s\" as if it were \"%s\"", shown, plain);
    return bench_percentile(times, KRITA_RUNS, 0.5);
}

static void render(void *session)
{
    bench_run(session, "{'op':'render','full':true}");
}

static void compare_adjustments(const Arena *arena)
{
    g_autoptr(ScuSession) session = scu_session_new();
    bench_run(session, "{'op':'open','path':'%s/dense.psd'}", arena->folder);
    for (size_t i = 0; i < G_N_ELEMENTS(usual_adjustments); i++)
        bench_run(session, "{'op':'layer.add','adjustment':{'kind':%s}}", usual_adjustments[i]);
    double our_ms = bench_median_ms(render, session, RUNS);
    arena_krita(arena, "dense.psd", "dense.kra");
    write_filtered(arena, "shown.kra", true);
    write_filtered(arena, "hidden.kra", false);
    bench_row("Full render under five adjustment layers", our_ms, "Krita's filter layers",
              krita_render_ms(arena, "shown.kra", "hidden.kra", "dense.kra"));
}

static void compare_effects(const Arena *arena, int side)
{
    g_autoptr(ScuSession) session = scu_session_new();
    scu_session_set_painting(session, scu_painting_new(picture_document(side, side, 1, false)));
    bench_run(session, "{'op':'background'}");
    bench_run(session, "{'op':'export','path':'%s/plain.psd'}", arena->folder);
    double our_ms = bench_median_ms(restyle_and_render, session, RUNS);
    bench_run(session, "{'op':'export','path':'%s/shown.psd'}", arena->folder);
    bench_run(session, "{'op':'layer.set','visible':false,'effects':[]}");
    bench_run(session, "{'op':'export','path':'%s/hidden.psd'}", arena->folder);
    bench_row("Shadow of 50 px and outline of 10 px on a full layer", our_ms,
              "Krita's layer styles",
              krita_render_ms(arena, "shown.psd", "hidden.psd", "plain.psd"));
}

int main(int count, char **arguments)
{
    g_autoptr(Arena) arena = arena_new("Live layers", 8, count, arguments);
    compare_adjustments(arena);
    compare_effects(arena, arena->side);
    return 0;
}
