/* Inks, greys and single bits, against Little CMS, libvips, Poppler and Ghostscript. */
#include "document/page.h"
#include "formats/lcms.h"
#include "formats/oracle.h"
#include "formats/press-model.h"
#include "formats/press.h"

#include <scumble/display.h>
#include <scumble/json.h>

/* From libgs-common, as a press profile that is not ours. */
#define SWOP "/usr/share/color/icc/ghostscript/default_cmyk.icc"

typedef struct {
    int width, height, bands;
    uint16_t *samples; /* scaled to 16 bits */
} Plates;

static void plates_clear(Plates *plates)
{
    g_free(plates->samples);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Plates, plates_clear)

static Plates plates_of_file(const char *path)
{
    g_autoptr(OracleImage) image = oracle_open(path, "");
    g_autofree void *pixels = vips_image_write_to_memory(image, NULL);
    size_t count = (size_t)image->Xsize * image->Ysize * image->Bands;
    Plates plates = {image->Xsize, image->Ysize, image->Bands, g_new(uint16_t, count)};
    for (size_t i = 0; i < count; i++)
        plates.samples[i] = image->BandFmt == VIPS_FORMAT_UCHAR ? 257 * ((uint8_t *)pixels)[i]
                                                                : ((uint16_t *)pixels)[i];
    return plates;
}

/* `options` are further members of the command. */
static Plates exported(ScuSession *session, const char *name, const char *options)
{
    g_autofree char *path = test_path(name);
    test_run(session, "{'op': 'export', 'path': '%s', %s}", path, options);
    return plates_of_file(path);
}

static const uint16_t *inks_at(const Plates *plates, int x, int y)
{
    return plates->samples + ((size_t)y * plates->width + x) * plates->bands;
}

static double largest_difference(const Plates *a, const Plates *b)
{
    g_assert_cmpint(a->width * a->height * a->bands, ==, b->width * b->height * b->bands);
    int largest = 0;
    for (int i = 0; i < a->width * a->height * a->bands; i++)
        largest = MAX(largest, abs(a->samples[i] - b->samples[i]));
    return largest / 257.0;
}

/* Every colour, over a white background. */
static ScuSession *session_of_noise(int width, int height)
{
    g_autofree char *path = test_path("noise.png");
    write_noise(path, "", width, height, false);
    ScuSession *session = scu_session_new();
    test_run(session, "{'op': 'open', 'path': '%s'}", path);
    return session;
}

static Plates by_little_cms(ScuSession *session, const char *profile, int bands, uint32_t intent,
                            uint32_t flags)
{
    const ScuDocument *document = test_document(session);
    g_autoptr(Bitmap) bitmap = bitmap_of_document(document);
    g_autoptr(GBytes) bytes = scu_profile_choose(document, profile, NULL);
    g_autoptr(ScuOpenProfile) source = scu_profile_open(document->canvas.profile);
    g_autoptr(ScuOpenProfile) target = scu_profile_open(bytes);
    g_autoptr(ScuOpenTransform) transform =
        cmsCreateTransform(source, TYPE_RGBA_16, target,
                           cmsFormatterForColorspaceOfProfile(target, 2, false), intent, flags);
    int count = bitmap->width * bitmap->height;
    Plates plates = {bitmap->width, bitmap->height, bands, g_new(uint16_t, (size_t)count * bands)};
    cmsDoTransform(transform, bitmap->pixels, plates.samples, count);
    return plates;
}

static void assert_agrees(ScuSession *session, const char *profile, int bands, uint32_t flags)
{
    g_auto(Plates) expected = by_little_cms(session, profile, bands, INTENT_RELATIVE_COLORIMETRIC,
                                            cmsFLAGS_BLACKPOINTCOMPENSATION | flags);
    for (int depth = 8; depth <= 16; depth += 8) {
        g_autofree char *options = g_strdup_printf("'profile': '%s', 'depth': %d", profile, depth);
        g_auto(Plates) actual = exported(session, "out.tif", options);
        g_assert_cmpfloat(largest_difference(&actual, &expected), <, depth == 8 ? 0.7 : 0.2);
    }
}

SCU_TEST(inks_and_greys_agree_with_little_cms)
{
    g_autoptr(ScuSession) session = session_of_noise(150, 70);
    SCU_FOR_EACH_TIER(tier) {
        assert_agrees(session, SWOP, 4, 0);
        assert_agrees(session, "gray", 1, 0);
    }
    assert_agrees(session, "display-p3", 3, cmsFLAGS_NOOPTIMIZE);
    test_run(session, "{'op': 'profile.assign', 'profile': 'display-p3'}");
    assert_agrees(session, "cmyk", 4, 0);
    assert_agrees(session, "uncoated", 4, 0);
}

SCU_TEST(other_intents_agree_too)
{
    g_autoptr(ScuSession) session = session_of_noise(64, 64);
    g_auto(Plates) expected = by_little_cms(session, SWOP, 4, INTENT_ABSOLUTE_COLORIMETRIC, 0);
    g_auto(Plates) actual =
        exported(session, "a.tif", "'profile': '" SWOP "', 'intent': 'absolute'");
    g_assert_cmpfloat(largest_difference(&actual, &expected), <, 0.7);
    g_auto(Plates) unmapped = by_little_cms(session, SWOP, 4, INTENT_RELATIVE_COLORIMETRIC, 0);
    g_auto(Plates) clipped =
        exported(session, "b.tif", "'profile': '" SWOP "', 'clip_black': true");
    g_assert_cmpfloat(largest_difference(&clipped, &unmapped), <, 0.7);
}

static cmsHTRANSFORM inks_to_lab(GBytes *press, uint32_t layout, uint32_t intent)
{
    g_autoptr(ScuOpenProfile) inks = scu_profile_open(press);
    g_autoptr(ScuOpenProfile) lab = cmsCreateLab4Profile(NULL);
    return cmsCreateTransform(inks, layout, lab, TYPE_Lab_DBL, intent, cmsFLAGS_NOOPTIMIZE);
}

/* The measurements are in icc-profiles-free. */
static void assert_models(ScuPressName name, const char *measurements, double ink_limit)
{
    g_autofree char *text = NULL;
    g_assert_true(g_file_get_contents(measurements, &text, NULL, NULL));
    GBytes *press = scu_press_profile(name);
    g_autoptr(ScuOpenTransform) to_lab =
        inks_to_lab(press, TYPE_CMYK_DBL, INTENT_ABSOLUTE_COLORIMETRIC);
    g_autoptr(ScuOpenProfile) inks = scu_profile_open(press);
    g_autoptr(ScuOpenProfile) lab = cmsCreateLab4Profile(NULL);
    g_autoptr(ScuOpenTransform) to_inks =
        cmsCreateTransform(lab, TYPE_Lab_DBL, inks, TYPE_CMYK_DBL, INTENT_ABSOLUTE_COLORIMETRIC, 0);
    g_auto(GStrv) lines = g_strsplit(strstr(strstr(text, "NUMBER_OF_SETS"), "\n1 ") + 1, "\n", -1);
    double model_error = 0, separation_error = 0;
    int count = 0;
    for (; g_ascii_isdigit(*lines[count]); count++) {
        double fields[11], found[4];
        char *at = lines[count];
        for (size_t i = 0; i < G_N_ELEMENTS(fields); i++)
            fields[i] = g_ascii_strtod(at, &at);
        cmsCIELab measured = {fields[8], fields[9], fields[10]}, modelled;
        cmsDoTransform(to_lab, &fields[1], &modelled, 1);
        g_assert_cmpfloat(cmsDeltaE(&measured, &modelled), <, 5);
        model_error += cmsDeltaE(&measured, &modelled);
        cmsDoTransform(to_inks, &measured, found, 1);
        g_assert_cmpfloat(found[0] + found[1] + found[2] + found[3], <, ink_limit + 1);
        cmsDoTransform(to_lab, found, &modelled, 1);
        separation_error += cmsDeltaE(&measured, &modelled);
    }
    g_test_message("Mean ΔE of %d patches: %.2f from inks, %.2f through them", count,
                   model_error / count, separation_error / count);
    g_assert_cmpint(count, >, 1400);
    g_assert_cmpfloat(model_error / count, <, 1.5);
    g_assert_cmpfloat(separation_error / count, <, 2);
}

SCU_TEST(the_built_in_presses_match_their_measurements)
{
    assert_models(SCU_PRESS_COATED, "/usr/share/color/icc/FOGRA39L.ti3", 300);
    assert_models(SCU_PRESS_UNCOATED, "/usr/share/color/icc/FOGRA29L.ti3", 280);
}

/* A black disc across a strip's edge, over white on the left and that colour on the right. */
static ScuSession *session_of_line_art(const char *color)
{
    ScuSession *session = scu_session_new();
    test_run(session, "{'op': 'new', 'width': 4100, 'height': 330, 'dpi': 600}");
    test_run(session, "{'op': 'select.rect', 'rect': [100, 0, 200, 330]}");
    test_run(session, "{'op': 'layer.fill', 'color': '%s'}", color);
    test_run(session, "{'op': 'select.ellipse', 'rect': [30.3, 157.2, 140, 99.5]}");
    test_run(session, "{'op': 'layer.fill', 'color': '#000000'}");
    return session;
}

static void assert_stays_on_black_plate(const char *color, bool traps)
{
    g_autoptr(ScuSession) session = session_of_line_art(color);
    g_autoptr(Bitmap) rgb = bitmap_of_document(test_document(session));
    g_auto(Plates) plates = exported(session, "out.tif",
                                     traps ? "'profile': 'cmyk', 'black': 'trapped'"
                                           : "'profile': 'cmyk', 'black': 'pure'");
    g_autoptr(ScuOpenTransform) to_lab = inks_to_lab(scu_press_profile(SCU_PRESS_COATED),
                                                     TYPE_CMYK_16, INTENT_RELATIVE_COLORIMETRIC);
    const uint16_t *flat = inks_at(&plates, 250, 10), *solid = inks_at(&plates, 120, 200);
    g_assert_cmpint(solid[0] + solid[1] + solid[2], ==, 0);
    cmsCIELab flat_color, black, here;
    cmsDoTransform(to_lab, flat, &flat_color, 1);
    cmsDoTransform(to_lab, solid, &black, 1);
    int grey_edges = 0, colored_edges = 0, trapped = 0;
    for (int i = 0; i < 200 * 330; i++) {
        int x = i % 200, y = i / 200;
        const uint16_t *inks = inks_at(&plates, x, y);
        ScuColor pixel = bitmap_color(rgb, x, y);
        int others = inks[0] + inks[1] + inks[2];
        g_assert_cmpint(others + inks[3], <=, 302 * UINT16_MAX / 100);
        if (pixel.r + pixel.g + pixel.b == 0) {
            g_assert_cmpint(inks[3], ==, UINT16_MAX);
            trapped += others > 0;
        } else if (x < 96) {
            g_assert_cmpint(others, ==, 0);
            grey_edges += inks[3] > 0;
        } else if (x > 104) {
            cmsDoTransform(to_lab, inks, &here, 1);
            g_assert_cmpfloat(here.L, <, fmax(flat_color.L, black.L) + 0.5);
            /* Only black is added to the colour, but for the ink limit. */
            for (int ink = 0; ink < 3; ink++)
                g_assert_cmpint(inks[ink], <=, flat[ink] + 3 * 257);
            colored_edges += inks[3] > flat[3] + 10 * 257 && others > 0;
        }
    }
    g_assert_cmpint(grey_edges, >, 100);
    g_assert_cmpint(colored_edges, >, 100);
    g_assert_cmpint(trapped > 300, ==, traps);
    g_assert_cmpint(trapped == 0, ==, !traps);
}

SCU_TEST(line_art_stays_on_the_black_plate_with_no_halo)
{
    SCU_FOR_EACH_TIER(tier)
        assert_stays_on_black_plate("#203070", false);
    assert_stays_on_black_plate("#ffd040", false);
    assert_stays_on_black_plate("#d03028", true);
}

SCU_TEST(keeping_black_leaves_colours_to_the_profile)
{
    g_autoptr(ScuSession) session = scu_session_new();
    test_run(session, "{'op': 'new', 'width': 256, 'height': 8}");
    test_run(session, "{'op': 'fill.gradient', 'from': [0, 0], 'to': [256, 0], "
                      "'stops': [[0, '#401008'], [1, '#ff4020']]}");
    g_auto(Plates) rich = exported(session, "a.tif", "'profile': 'cmyk'");
    g_auto(Plates) pure = exported(session, "b.tif", "'profile': 'cmyk', 'black': 'trapped'");
    g_assert_cmpfloat(largest_difference(&rich, &pure), ==, 0);
}

SCU_TEST(every_format_holds_the_same_samples)
{
    g_autoptr(ScuDocument) document = soft_document(1100, 200, true);
    g_autoptr(ScuSession) session = scu_session_new_for(document);
    g_auto(Plates) inks = exported(session, "inks.tif", "'profile': 'cmyk'");
    g_auto(Plates) jpeg = exported(session, "inks.jpg", "'profile': 'cmyk', 'quality': 100");
    g_assert_cmpfloat(largest_difference(&jpeg, &inks), <=, 5);
    g_auto(Plates) gray = exported(session, "gray.tif", "'profile': 'gray'");
    g_auto(Plates) gray_jpeg = exported(session, "gray.jpg", "'profile': 'gray', 'quality': 100");
    g_auto(Plates) gray_png = exported(session, "gray.png", "'profile': 'gray', 'depth': 16");
    g_assert_cmpfloat(largest_difference(&gray_jpeg, &gray), <=, 2);
    g_assert_cmpfloat(largest_difference(&gray_png, &gray), <=, 0.6);

    g_autofree char *pdf = test_path("inks.pdf"), *stem = test_path("image");
    g_autofree char *extracted = test_path("image-000.tif");
    test_run(session, "{'op': 'export', 'path': '%s', 'profile': 'cmyk'}", pdf);
    g_free(run_program("pdfimages", "-tiff", pdf, stem, NULL));
    g_auto(Plates) in_pdf = plates_of_file(extracted);
    g_assert_cmpfloat(largest_difference(&in_pdf, &inks), ==, 0);
}

SCU_TEST(grey_keeps_alpha_and_inks_lie_on_paper)
{
    g_autoptr(ScuSession) session = test_session(70, 10);
    test_run(session, "{'op': 'layer.fill', 'color': '#33333380'}");
    for (const char *const *name = (const char *[]){"a.png", "a.tif", NULL}; *name; name++) {
        g_auto(Plates) gray = exported(session, *name, "'profile': 'gray'");
        g_assert_cmpint(gray.bands, ==, 2);
        g_assert_cmpint(inks_at(&gray, 69, 9)[0], ==, 0x3333);
        g_assert_cmpint(inks_at(&gray, 69, 9)[1], ==, 0x8080);
    }
    g_auto(Plates) bare = exported(session, "b.tif", "'profile': 'cmyk'");
    test_run(session, "{'op': 'background', 'color': '#ffffff'}");
    g_auto(Plates) on_white = exported(session, "c.tif", "'profile': 'cmyk'");
    g_assert_cmpfloat(largest_difference(&bare, &on_white), ==, 0);
}

static double share_of_white(const Plates *plates)
{
    double sum = 0;
    for (int i = 0; i < plates->width * plates->height; i++)
        sum += plates->samples[i * plates->bands] / (double)UINT16_MAX;
    return sum / (plates->width * plates->height);
}

SCU_TEST(one_bit_is_cut_at_the_threshold_or_dithered)
{
    g_autoptr(ScuSession) session = session_of_noise(203, 70);
    g_auto(Plates) gray = exported(session, "gray.tif", "'profile': 'gray', 'depth': 16");
    for (const char *const *name = (const char *[]){"a.png", "a.tif", NULL}; *name; name++) {
        g_auto(Plates) bits = exported(session, *name, "'depth': 1, 'threshold': 0.3");
        for (int i = 0; i < 203 * 70; i++) {
            if (fabs(gray.samples[i] - 0.3 * UINT16_MAX) > 1)
                g_assert_cmpint(bits.samples[i], ==,
                                gray.samples[i] > 0.3 * UINT16_MAX ? 0xffff : 0);
        }
    }
    test_run(session, "{'op': 'layer.fill', 'color': '#404040'}");
    g_auto(Plates) dots = exported(session, "b.png", "'depth': 1, 'dither': true");
    g_assert_cmpfloat_with_epsilon(share_of_white(&dots), 0.25, 0.01);
}

SCU_TEST(poppler_and_ghostscript_find_the_boxes_and_the_intent)
{
    g_autoptr(ScuSession) session = scu_session_new();
    test_run(session, "{'op': 'new', 'width': 200, 'height': 300, 'dpi': 144, 'background': null}");
    test_run(session, "{'op': 'page.set', 'trim': [20, 10, 160, 240], 'bleed': 6}");
    test_run(session, "{'op': 'select.rect', 'rect': [0, 0, 200, 130]}");
    test_run(session, "{'op': 'layer.fill', 'color': '#000000'}");
    g_autofree char *pdf = test_path("page.pdf"), *png = test_path("page.png");
    const char *const options[] = {"'profile': 'cmyk', 'black': 'pure'", "'profile': 'gray'",
                                   "'depth': 1", ("'profile': '" SWOP "', 'depth': 16"),
                                   "'depth': 8"};
    for (size_t i = 0; i < G_N_ELEMENTS(options); i++) {
        test_run(session, "{'op': 'export', 'path': '%s', 'title': ') >> é \\\\ (', %s}", pdf,
                 options[i]);
        g_free(run_program("qpdf", "--check", pdf, NULL));
        g_autofree char *info = run_program("pdfinfo", "-box", pdf, NULL);
        g_assert_true(g_regex_match_simple("TrimBox: +10.00 +25.00 +90.00 +145.00", info, 0, 0));
        g_assert_true(g_regex_match_simple("BleedBox: +7.00 +22.00 +93.00 +148.00", info, 0, 0));
        g_assert_nonnull(strstr(info, " ) >> é \\ (\n"));
        g_autofree char *objects = run_program("qpdf", "--json", pdf, NULL);
        g_assert_cmpint(strstr(objects, "/DestOutputProfile") != NULL, ==, i < 4);
        g_free(run_program("pdftoppm", "-r", "10", pdf, png, NULL));

        g_autofree char *said = run_program("gs", "-q", "-dPDFSTOPONWARNING", "-dUseTrimBox",
                                            "-r144", "-sDEVICE=pnggray", "-o", png, pdf, NULL);
        g_assert_cmpstr(said, ==, "");
        g_auto(Plates) page = plates_of_file(png);
        g_assert_cmpint(page.width, ==, 160);
        g_assert_cmpint(page.height, ==, 240);
        g_assert_cmpint(*inks_at(&page, 80, 118), <, 0x3000);
        g_assert_cmpint(*inks_at(&page, 80, 121), ==, 0xffff);
    }
}

SCU_TEST(a_cmyk_file_remembers_its_profile)
{
    g_autoptr(ScuSession) session = session_of_noise(20, 20);
    g_autoptr(GBytes) swop = scu_file_read(SWOP, NULL);
    g_autofree char *painting = test_path("kept.scumble"), *again = test_path("again.tif");
    for (const char *const *name = (const char *[]){"in.tif", "in.jpg", NULL}; *name; name++) {
        g_autofree char *path = test_path(*name);
        test_run(session, "{'op': 'export', 'path': '%s', 'profile': '" SWOP "'}", path);
        g_autoptr(ScuSession) opened = scu_session_new();
        test_run(opened, "{'op': 'open', 'path': '%s'}", path);
        test_run(opened, "{'op': 'save', 'path': '%s', 'overwrite': true}", painting);
        test_run(opened, "{'op': 'open', 'path': '%s'}", painting);
        g_autoptr(json_object) info = test_ask(opened, "{'op': 'info'}");
        g_assert_nonnull(strstr(scu_json_get_text(info, "press"), "SWOP"));
        test_run(opened, "{'op': 'export', 'path': '%s', 'profile': 'cmyk'}", again);
        g_autoptr(OracleImage) image = oracle_open(again, "");
        const void *embedded;
        size_t size;
        g_assert_cmpint(vips_image_get_blob(image, VIPS_META_ICC_NAME, &embedded, &size), ==, 0);
        g_assert_cmpmem(embedded, size, g_bytes_get_data(swop, NULL), g_bytes_get_size(swop));
    }
}

SCU_TEST(an_rgb_profile_reaches_every_kind_of_format)
{
    g_autoptr(ScuSession) session = test_session(16, 16);
    test_run(session, "{'op': 'layer.fill', 'color': '#ff0000'}");
    for (const char *const *name = (const char *[]){"a.png", "a.webp", "a.psd", NULL}; *name;
         name++) {
        g_autofree char *path = test_path(*name);
        test_run(session, "{'op': 'export', 'path': '%s', 'profile': 'display-p3'}", path);
        g_autoptr(ScuDocument) read = document_of_file(path);
        g_autoptr(Bitmap) bitmap = bitmap_of_document(read);
        g_assert_true(
            scu_profile_equal(read->canvas.profile, scu_profile_named(SCU_PROFILE_DISPLAY_P3)));
        assert_color_near(bitmap_color(bitmap, 3, 3), 0.9175, 0.2003, 0.1386, 1, 0.004);
    }
}

SCU_TEST(what_cannot_be_written_is_refused)
{
    g_autoptr(ScuSession) session = session_of_noise(8, 8);
    g_autofree char *stem = test_path("out"), *noise = test_path("noise.png");
    static const char *const cases[][3] = {
        {"png", "'profile': 'cmyk'", ".jpg, .tif, .pdf"},
        {"psd", "'profile': 'gray'", "cannot be written in grey"},
        {"jpg", "'depth': 1", "one bit"},
        {"tif", "'depth': 1, 'profile': 'cmyk'", "must be grey"},
        {"tif", "'depth': 4", "1, 8 or 16"},
        {"tif", "'black': 'pure'", "black plate"},
        {"tif", "'profile': 'fogra'", "neither a file nor"},
        {"tif", "'profile': '/usr/share/color/icc/ghostscript/lab.icc'", "not for RGB"},
        {"scumble", "'profile': 'cmyk'", "own profile"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++)
        test_refused(session, cases[i][2], "{'op': 'export', 'path': '%s.%s', %s}", stem,
                     cases[i][0], cases[i][1]);
    test_refused(session, "not an ICC profile", "{'op': 'press.set', 'profile': '%s'}", noise);
    test_refused(session, "CMYK or grey", "{'op': 'press.set', 'profile': 'srgb'}");
    test_refused(session, "was opened", "{'op': 'export', 'path': '%s', 'profile': 'gray'}", noise);
    g_assert_cmpint(count_files(), ==, 1);

    g_autofree char *folder = test_path("");
    g_assert_true(scu_session_confine(session, (const char *[]){folder, NULL}, NULL));
    test_refused(session, "outside the folders", "{'op': 'press.set', 'profile': '" SWOP "'}");
    test_run(session, "{'op': 'press.set', 'profile': 'gray'}");
}

static void assert_box(ScuBox box, double left, double top, double right, double bottom)
{
    g_assert_cmpfloat(fabs(box.left - left) + fabs(box.top - top) + fabs(box.right - right) +
                          fabs(box.bottom - bottom),
                      <, 1e-3);
}

static ScuPage page_of(ScuSession *session)
{
    ScuPage page;
    g_assert_true(scu_document_page(test_document(session), &page));
    return page;
}

SCU_TEST(guides_follow_the_canvas_and_are_saved)
{
    g_autoptr(ScuSession) session = scu_session_new();
    test_run(session, "{'op': 'new', 'width': 1, 'height': 2, 'unit': 'in', 'dpi': 100, "
                      "'bleed': 0.1, 'safe': 0.2}");
    assert_box(page_of(session).bleed, 0, 0, 120, 220);
    assert_box(page_of(session).trim, 10, 10, 110, 210);
    assert_box(page_of(session).safe, 30, 30, 90, 190);
    test_run(session, "{'op': 'canvas.crop', 'rect': [4, 0, 116, 220]}");
    assert_box(page_of(session).bleed, 0, 0, 116, 220);
    test_run(session, "{'op': 'canvas.flip'}");
    assert_box(page_of(session).trim, 10, 10, 110, 210);
    test_run(session, "{'op': 'canvas.rotate', 'angle': -90}");
    assert_box(page_of(session).trim, 10, 6, 210, 106);
    test_run(session, "{'op': 'canvas.resample', 'width': 110}");
    g_autofree char *path = test_path("page.scumble");
    test_run(session, "{'op': 'save', 'path': '%s'}", path);
    test_run(session, "{'op': 'open', 'path': '%s'}", path);
    assert_box(page_of(session).trim, 5, 3, 105, 53);
    g_auto(Plates) trimmed = exported(session, "a.png", "'area': 'trim', 'width': 30");
    g_assert_cmpint(trimmed.width * 100 + trimmed.height, ==, 3015);

    test_run(session, "{'op': 'canvas.crop', 'rect': [0, 0, 4, 4]}");
    g_assert_false(scu_document_page(test_document(session), &(ScuPage){0}));
    test_refused(session, "leave nothing", "{'op': 'page.set', 'bleed': 2}");
    test_refused(session, "off the canvas", "{'op': 'page.set', 'trim': [9, 9, 5, 5]}");
    test_run(session, "{'op': 'page.set', 'bleed': 2, 'extend': true}");
    assert_box(page_of(session).trim, 2, 2, 6, 6);
    test_run(session, "{'op': 'undo', 'steps': 2}");
    assert_box(page_of(session).trim, 5, 3, 105, 53);
}

static ScuColor shown(ScuDisplay *display, ScuSession *session)
{
    ScuView view = {64, 64, .center_x = 32, .center_y = 32, .zoom = 1};
    g_autoptr(ScuFrame) frame =
        scu_display_update(display, scu_session_painting(session), &view, NULL);
    g_autoptr(ScuScreen) screen = scu_screen_new();
    ScuScreenStyle style = scu_screen_default_style();
    uint32_t pixel = scu_screen_draw(screen, frame, &view, &style, NULL)[32 * 64 + 32];
    return (ScuColor){(pixel >> 16 & 0xff) / 255.0, (pixel >> 8 & 0xff) / 255.0,
                      (pixel & 0xff) / 255.0, 1};
}

SCU_TEST(a_proof_agrees_with_little_cms_and_warns_of_the_gamut)
{
    g_autoptr(ScuOpenProfile) srgb = scu_profile_open(NULL);
    g_autoptr(ScuOpenProfile) swop = cmsOpenProfileFromFile(SWOP, "r");
    g_autoptr(ScuOpenTransform) proof = cmsCreateProofingTransform(
        srgb, TYPE_RGB_16, srgb, TYPE_RGB_16, swop, INTENT_RELATIVE_COLORIMETRIC,
        INTENT_RELATIVE_COLORIMETRIC, cmsFLAGS_SOFTPROOFING | cmsFLAGS_BLACKPOINTCOMPENSATION);
    g_autoptr(ScuSession) session = test_session(64, 64);
    test_run(session, "{'op': 'press.set', 'profile': '" SWOP "'}");
    g_autoptr(ScuDisplay) display = scu_display_new(&(ScuDisplayOptions){SCU_BACKEND_CPU, 0, 1e6});
    g_autoptr(ScuDisplay) warning = scu_display_new(&(ScuDisplayOptions){SCU_BACKEND_CPU, 0, 1e6});
    scu_display_set_proof(display, SCU_PROOF_COLORS);
    scu_display_set_proof(warning, SCU_PROOF_GAMUT);
    static const struct {
        unsigned rgb;
        bool is_printable;
    } colors[] = {{0xffffff, true}, {0, true}, {0xc89070, true}, {0x00ff00}, {0x2010ff}};
    for (size_t i = 0; i < G_N_ELEMENTS(colors); i++) {
        unsigned rgb = colors[i].rgb;
        test_run(session, "{'op': 'layer.fill', 'color': '#%06x'}", rgb);
        uint16_t in[] = {(rgb >> 16) * 257, (rgb >> 8 & 0xff) * 257, (rgb & 0xff) * 257}, out[3];
        cmsDoTransform(proof, in, out, 1);
        ScuColor color = shown(display, session);
        assert_color_near(color, out[0] / 65535.0, out[1] / 65535.0, out[2] / 65535.0, 1, 0.006);
        if (!colors[i].is_printable)
            color = (ScuColor){0.5, 0.5, 0.5, 1};
        assert_color_near(shown(warning, session), color.r, color.g, color.b, 1, 0.004);
    }
    ScuColor on_swop = shown(display, session);
    test_run(session, "{'op': 'press.set', 'profile': 'gray'}");
    g_assert_cmpfloat(shown(display, session).b, <, on_swop.b - 0.1);
    scu_display_set_proof(display, SCU_PROOF_OFF);
    assert_color_near(shown(display, session), 0x20 / 255.0, 0x10 / 255.0, 1, 1, 0.001);
}
