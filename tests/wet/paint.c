/* How wet paint behaves. */
#include "wet/measure.h"

static const ScuRect sheet = {0, 0, 320, 256}, wash = {60, 60, 200, 120};

static ScuSession *new_sheet(void)
{
    return test_session(sheet.width, sheet.height);
}

SCU_TEST(pigment_is_conserved)
{
    SCU_FOR_EACH_TIER(tier) {
        g_autoptr(ScuSession) session = new_sheet();
        wet_area(session, "wash", "#c0d0e8", wash);
        wet_drop(session, "wash", BLUE, (ScuPoint){100, 100});
        wet_drop(session, "water", BLUE, (ScuPoint){256, 128});
        double before = mean_density(session, SCU_R, sheet);
        let_flow(session, tier == scu_best_tier() ? 120 : 3);
        g_assert_cmpfloat_with_epsilon(mean_density(session, SCU_R, sheet) / before, 1, 0.01);
    }
}

static int area_of_red_drop(bool on_dry_paint)
{
    g_autoptr(ScuSession) session = new_sheet();
    wet_area(session, "wash", "#80ffff", wash);
    if (on_dry_paint)
        test_run(session, "{'op':'paint.dry'}");
    wet_drop(session, "wash", RED, (ScuPoint){160, 120});
    let_flow(session, 4);
    g_autoptr(Scan) red = scan(session, SCU_G);
    int area = 0;
    for (size_t i = 0; i < scu_rect_area(sheet); i++)
        area += red->values[i] > 0.1F;
    return area;
}

SCU_TEST(a_drop_blooms_in_a_wet_wash_and_not_on_a_dry_one)
{
    int dry = area_of_red_drop(true);
    g_assert_cmpint(dry, >, 500);
    g_assert_cmpint(dry, <, 1500);
    g_assert_cmpint(area_of_red_drop(false), >, 3 * dry / 2);
}

SCU_TEST(a_bloom_stops_at_dry_paper_even_a_hairline)
{
    g_autoptr(ScuSession) session = new_sheet();
    wet_area(session, "water", BLUE, wash);
    test_run(session, "{'op':'layer.fill','color':'#ffffff'}");
    for (int x = 2; x < sheet.width; x += 160) {
        test_run(session, "{'op':'select.rect','rect':[%d,40,156,160]}", x);
        wet_area(session, "water", BLUE, wash);
        test_run(session, "{'op':'select.none'}");
    }
    wet_drop(session, "wash", RED, (ScuPoint){180, 178});
    let_flow(session, 5);
    g_autoptr(Scan) red = scan(session, SCU_G);
    g_assert_cmpfloat(scan_mean(red, (ScuRect){163, 170, 4, 16}), >, 0.05);
    g_assert_cmpfloat(scan_mean(red, (ScuRect){0, 0, 160, 256}), ==, 0);
    g_assert_cmpfloat(scan_mean(red, (ScuRect){0, 204, 320, 50}), ==, 0);
}

static double unevenness_of_five_strokes(bool dried_between)
{
    g_autoptr(ScuSession) session = test_session(320, 320);
    for (int i = 0; i < 5; i++) {
        wet_line(session, "wash", BLUE, (ScuPoint){40, 60 + 50 * i}, (ScuPoint){280, 60 + 50 * i},
                 "");
        if (dried_between)
            test_run(session, "{'op':'paint.dry'}");
    }
    let_flow(session, 5);
    g_autoptr(Scan) blue = scan(session, SCU_R);
    double least = INFINITY, most = 0;
    for (int y = 50; y < 270; y += 4) {
        double density = scan_mean(blue, (ScuRect){80, y, 160, 4});
        least = fmin(least, density);
        most = fmax(most, density);
    }
    return most / least;
}

SCU_TEST(wet_strokes_fuse_and_dry_ones_glaze)
{
    g_assert_cmpfloat(unevenness_of_five_strokes(false), <, 1.3);
    g_assert_cmpfloat(unevenness_of_five_strokes(true), >, 1.8);
}

static double correlation(const Scan *scan, ScuRect area, int dx, int dy)
{
    ScuRect shifted = {area.x + dx, area.y + dy, area.width, area.height};
    double mean = scan_mean(scan, area), other_mean = scan_mean(scan, shifted), sum = 0;
    for (int y = area.y; y < scu_rect_bottom(area); y++) {
        const float *row = scan->values + y * scan->width;
        for (int x = area.x; x < scu_rect_right(area); x++)
            sum += (row[x] - mean) * (row[dy * scan->width + x + dx] - other_mean);
    }
    return sum / (double)scu_rect_area(area) / scan_deviation(scan, area) /
           scan_deviation(scan, shifted);
}

static void assert_no_repeat(const char *brush)
{
    g_autoptr(ScuSession) session = test_session(1280, 1024);
    wet_line(session, brush, BLUE, (ScuPoint){0, 512}, (ScuPoint){1280, 512}, "'radius':1000,");
    let_flow(session, 1);
    g_autoptr(Scan) blue = scan(session, SCU_R);
    for (int shift = 64; shift <= 512; shift += 32) {
        g_assert_cmpfloat(correlation(blue, (ScuRect){100, 200, 560, 600}, shift, 0), <, 0.25);
        g_assert_cmpfloat(correlation(blue, (ScuRect){100, 100, 1080, 300}, 0, shift), <, 0.25);
    }
}

SCU_TEST(a_large_wash_does_not_repeat)
{
    assert_no_repeat("wash");
    assert_no_repeat("mop");
    if (g_test_slow()) {
        assert_no_repeat("round");
        assert_no_repeat("granulating");
    }
}

/* The mean of the darkest density in each column, within 60 pixels of the top. */
static double top_edge_density(ScuSession *session)
{
    g_autoptr(Scan) blue = scan(session, SCU_R);
    double sum = 0;
    for (int x = wash.x; x < scu_rect_right(wash); x++) {
        float darkest = 0;
        for (int y = 0; y < 60; y++)
            darkest = fmaxf(darkest, blue->values[y * blue->width + x]);
        sum += darkest;
    }
    return sum / wash.width;
}

SCU_TEST(edges_darken_as_a_wash_dries)
{
    g_autoptr(ScuSession) session = new_sheet();
    wet_area(session, "wash", BLUE, wash);
    double fresh = top_edge_density(session);
    let_flow(session, 120);
    g_assert_cmpfloat(top_edge_density(session), >, 1.15 * fresh);
    g_assert_cmpfloat(top_edge_density(session), >, 1.3 * mean_density(session, SCU_R, wash));
}

static double graininess(const char *brush, const char *paper)
{
    g_autoptr(ScuSession) session = new_sheet();
    test_run(session, "{'op':'paper.set','kind':'%s'}", paper);
    wet_area(session, brush, BLUE, wash);
    g_autoptr(Scan) blue = scan(session, SCU_R);
    ScuRect middle = {140, 100, 40, 40};
    return scan_deviation(blue, middle) / scan_mean(blue, middle);
}

SCU_TEST(heavy_pigment_settles_in_the_tooth)
{
    g_assert_cmpfloat(graininess("granulating", "rough"), >, 1.8 * graininess("wash", "rough"));
    g_assert_cmpfloat(graininess("granulating", "rough"), >,
                      1.2 * graininess("granulating", "smooth"));
}

SCU_TEST(clean_water_in_a_damp_wash_makes_a_backrun)
{
    g_autoptr(ScuSession) session = new_sheet();
    wet_area(session, "wash", BLUE, wash);
    let_flow(session, 22);
    g_autoptr(Scan) before = scan(session, SCU_R);
    wet_line(session, "water", BLUE, (ScuPoint){156, 120}, (ScuPoint){164, 120}, "'radius':28,");
    let_flow(session, 120);
    g_autoptr(Scan) after = scan(session, SCU_R);
    g_assert_cmpfloat(scan_mean(after, around(160, 120)), <,
                      0.7 * scan_mean(before, around(160, 120)));
    double ridge = 0;
    for (int x = 185; x < 250; x++)
        ridge = fmax(ridge, scan_mean(after, (ScuRect){x, 116, 2, 8}) /
                                scan_mean(before, (ScuRect){x, 116, 2, 8}));
    g_assert_cmpfloat(ridge, >, 1.1);
}

static double share_left_by(const char *brush, bool on_dry_paint)
{
    g_autoptr(ScuSession) session = new_sheet();
    wet_area(session, "wash", BLUE, wash);
    if (on_dry_paint)
        test_run(session, "{'op':'paint.dry'}");
    ScuRect path = {120, 110, 80, 20};
    double before = mean_density(session, SCU_R, path);
    wet_line(session, brush, BLUE, (ScuPoint){100, 120}, (ScuPoint){220, 120}, "");
    return mean_density(session, SCU_R, path) / before;
}

SCU_TEST(a_damp_brush_lifts_dry_paint_and_a_tissue_only_wet_paint)
{
    g_assert_cmpfloat(share_left_by("lift", true), <, 0.65);
    g_assert_cmpfloat(share_left_by("blot", false), <, 0.5);
    g_assert_cmpfloat(share_left_by("blot", true), ==, 1);
}

SCU_TEST(salt_grows_pale_stars)
{
    double deviations[2];
    for (int salted = 0; salted < 2; salted++) {
        g_autoptr(ScuSession) session = new_sheet();
        wet_area(session, "wash", BLUE, wash);
        let_flow(session, 5);
        if (salted)
            wet_area(session, "salt", BLUE, wash);
        let_flow(session, 8);
        g_autoptr(Scan) blue = scan(session, SCU_R);
        deviations[salted] = scan_deviation(blue, wash);
    }
    g_assert_cmpfloat(deviations[1], >, 1.5 * deviations[0]);
}

SCU_TEST(blue_and_yellow_make_green)
{
    static const char *const pairs[][2] = {{"#0000ff", "#ffff00"}, {"#1c46b8", "#f5d000"}};
    for (size_t i = 0; i < 2 * G_N_ELEMENTS(pairs); i++) {
        g_autoptr(ScuSession) session = new_sheet();
        wet_area(session, "wash", pairs[i / 2][0], wash);
        if (i % 2)
            test_run(session, "{'op':'paint.dry'}");
        wet_area(session, "wash", pairs[i / 2][1], wash);
        double green = mean_density(session, SCU_G, wash);
        g_assert_cmpfloat(green, <, 0.85 * mean_density(session, SCU_R, wash));
        g_assert_cmpfloat(green, <, 0.85 * mean_density(session, SCU_B, wash));
    }
}

SCU_TEST(full_concentration_gives_the_colour_itself)
{
    g_autoptr(ScuSession) session = new_sheet();
    wet_line(session, "wash", "#8040c0", (ScuPoint){0, 128}, (ScuPoint){320, 128},
             "'radius':300,'settings':{'concentration':1},");
    double red = mean_density(session, SCU_R, sheet);
    g_assert_cmpfloat_with_epsilon(red, -log2(0x80 / 255.0), 0.12);
    g_assert_cmpfloat_with_epsilon(mean_density(session, SCU_G, sheet) / red,
                                   log(0x40 / 255.0) / log(0x80 / 255.0), 0.02);
}

SCU_TEST(drips_keep_their_colour_where_they_gather_at_the_foot_of_the_sheet)
{
    g_autoptr(ScuSession) session = new_sheet();
    test_run(session, "{'op':'paint.tilt','tilt':[0,1]}");
    wet_area(session, "mop", "#087054", (ScuRect){60, 40, 200, 80});
    let_flow(session, 90);
    g_autoptr(Scan) green = scan(session, SCU_G);
    double darkest = 0;
    for (int x = 0; x < 320; x += 4) {
        for (int y = 216; y < 256; y += 4)
            darkest = fmax(darkest, scan_mean(green, (ScuRect){x, y, 4, 4}));
    }
    g_assert_cmpfloat(darkest, >, 0.5);
    g_assert_cmpfloat(darkest, <, 4.8);
}

SCU_TEST(a_tilted_board_drips_downhill)
{
    const ScuRect above = {0, 0, 320, 20}, below = {0, 180, 320, 76};
    for (int tilted = 0; tilted < 2; tilted++) {
        g_autoptr(ScuSession) session = new_sheet();
        test_run(session, "{'op':'paint.tilt','tilt':[0,%d]}", tilted);
        wet_area(session, "mop", BLUE, (ScuRect){60, 80, 200, 40});
        let_flow(session, 12);
        g_autoptr(Scan) blue = scan(session, SCU_R);
        g_assert_cmpfloat(scan_mean(blue, above), ==, 0);
        g_assert_cmpint(scan_mean(blue, below) > 0.01, ==, tilted);
    }
}
