#include "base/projection.h"
#include "fixture.h"

static const char *const filters[] = {"nearest", "bilinear", "bicubic", "lanczos"};

static ScuSession *noisy_session(void)
{
    ScuSession *session = test_session(128, 128);
    ScuTileMap *tiles = NULL;
    for (int i = 0; i < 3; i++)
        scu_tile_map_set(&tiles, (ScuTilePos){i % 2, i / 2}, picture_noise_tile(i));
    picture_put(session, tiles);
    return session;
}

static void transform_by(ScuSession *session, ScuMatrix matrix, const char *filter)
{
    g_autoptr(json_object) numbers = scu_json_numbers(matrix.m, 9);
    test_run(session, "{'op':'transform','matrix':%s,'filter':'%s'}", scu_json_text(numbers),
             filter);
}

SCU_TEST(moves_flips_and_quarter_turns_are_exact_off_the_canvas_and_back)
{
    g_autoptr(ScuSession) session = noisy_session();
    g_autofree char *hash = test_hash(session);
    g_autoptr(ScuTileMap) before = scu_tile_map_ref(fixture_tiles(session));
    const ScuMatrix turn = {{cos(G_PI / 2), -1, 7, 1, cos(G_PI / 2), -900, 0, 0, 1}};
    const ScuMatrix matrices[] = {scu_matrix_move(-1000, 37),
                                  scu_matrix_move(640, -64),
                                  scu_matrix_move(1000001, -1000003),
                                  {{-2, 0, 10, 0, 2, 0, 0, 0, 2}},
                                  turn};
    SCU_FOR_EACH_TIER(tier) {
        for (size_t i = 0; i < G_N_ELEMENTS(matrices); i++) {
            transform_by(session, matrices[i], filters[i % 4]);
            for (int n = 0; n < 50; n++) {
                int x = g_test_rand_int_range(0, 128);
                int y = g_test_rand_int_range(0, 128);
                double place[] = {x + 0.5, y + 0.5};
                scu_matrix_apply(&matrices[i], place);
                ScuPixel was = picture_pixel(before, x, y);
                ScuPixel now = picture_pixel(fixture_tiles(session), (int)floor(place[0]),
                                             (int)floor(place[1]));
                g_assert_cmpmem(&was, sizeof was, &now, sizeof now);
            }
            ScuMatrix back;
            g_assert_true(scu_matrix_invert(matrices[i], &back));
            transform_by(session, back, "lanczos");
            assert_hash(session, hash);
        }
    }
}

SCU_TEST(every_way_of_asking_for_a_flip_or_turn_is_exact)
{
    g_autoptr(ScuSession) session = fixture_dense(101, 60);
    g_autofree char *hash = test_hash(session);
    test_run(session, "{'op':'transform.by','scale':[-1,1]}");
    test_run(session, "{'op':'transform.corners','corners':[101,0,0,0,0,60,101,60]}");
    assert_hash(session, hash);
    test_run(session, "{'op':'transform.by','rotate':90}");
    assert_rect_reply(session, "{'op':'transform.bounds'}", (ScuRect){20, -20, 60, 101});
    test_run(session, "{'op':'transform.corners','corners':[0,60,0,0,101,0,101,60]}");
    assert_hash(session, hash);
}

SCU_TEST(nearest_loses_no_pixel_to_a_move_by_a_half)
{
    g_autoptr(ScuSession) session = fixture_dense(64, 64);
    g_autofree char *hash = test_hash(session);
    test_run(session, "{'op':'transform.by','move':[0.5,0.5],'filter':'nearest'}");
    assert_hash(session, hash);
}

static double sinc(double x)
{
    return x == 0 ? 1 : sin(G_PI * x) / (G_PI * x);
}

static double weight(int filter, double x)
{
    x = fabs(x);
    if (filter == 0)
        return x < 0.5;
    if (x >= filter)
        return 0;
    if (filter == 2)
        return x < 1 ? 1.5 * pow(x, 3) - 2.5 * x * x + 1
                     : -0.5 * pow(x, 3) + 2.5 * x * x - 4 * x + 2;
    return filter == 1 ? 1 - x : sinc(x) * sinc(x / 3);
}

static ScuColor plaid(int x, int y)
{
    return (ScuColor){0.5 + 0.3 * sin(x * 0.9), 0.5 + 0.3 * sin(y * 1.3 + x * 0.2),
                      0.3 + (x * y % 7) * 0.05, 0.75};
}

static double sample_plainly(const ScuTileMap *tiles, const double place[2], int filter,
                             const double footprint[2], int channel)
{
    double sum = 0;
    double total = 0;
    for (int y = (int)place[1] - 12; y <= (int)place[1] + 12; y++) {
        for (int x = (int)place[0] - 12; x <= (int)place[0] + 12; x++) {
            double w = weight(filter, (x + 0.5 - place[0]) / footprint[0]) *
                       weight(filter, (y + 0.5 - place[1]) / footprint[1]);
            sum += w == 0 ? 0 : w * fixture_channel(tiles, x, y, channel);
            total += w;
        }
    }
    return sum / total;
}

static void check_against_plain_sampling(ScuSession *session, ScuMatrix matrix, int filter)
{
    g_autoptr(ScuTileMap) before = scu_tile_map_ref(fixture_tiles(session));
    ScuMatrix inverse;
    scu_matrix_invert(matrix, &inverse);
    transform_by(session, matrix, filters[filter]);
    for (int n = 0; n < 25; n++) {
        double at[] = {g_test_rand_double_range(20, 140), g_test_rand_double_range(20, 140)};
        scu_matrix_apply(&matrix, at);
        int x = (int)floor(at[0]);
        int y = (int)floor(at[1]);
        double places[3][2] = {{x + 0.5, y + 0.5}, {x + 0.5001, y + 0.5}, {x + 0.5, y + 0.5001}};
        for (int i = 0; i < 3; i++)
            scu_matrix_apply(&inverse, places[i]);
        /* On an edge between two pixels, either is the nearest. */
        if (filter == 0 &&
            fmin(fabs(remainder(places[0][0], 1)), fabs(remainder(places[0][1], 1))) < 1e-3)
            continue;
        double footprint[2];
        for (int axis = 0; axis < 2; axis++) {
            double spread =
                1e4 * hypot(places[1][axis] - places[0][axis], places[2][axis] - places[0][axis]);
            footprint[axis] = filter > 0 && spread > 1.02 ? spread : 1;
        }
        for (int channel = 0; channel < SCU_CHANNELS; channel++)
            assert_near(fixture_channel(fixture_tiles(session), x, y, channel),
                        sample_plainly(before, places[0], filter, footprint, channel),
                        1.5 / SCU_FIX15_ONE);
    }
    test_run(session, "{'op':'undo'}");
}

SCU_TEST(each_filter_agrees_with_plain_sampling)
{
    g_autoptr(ScuSession) session = fixture_with(160, 160, plaid);
    const ScuMatrix matrices[] = {
        scu_matrix_about(scu_matrix_turn(17), 80, 80),
        scu_matrix_then(scu_matrix_scale(1.7, 0.41), scu_matrix_turn(-130)),
        {{1.1, 0.1, 3.3, -0.05, 0.9, 8, 0.002, 0.001, 1}},
        scu_matrix_scale(-1.7, 0.41),
        scu_matrix_then(scu_matrix_scale(0.9, 0.7), scu_matrix_turn(5)),
    };
    SCU_FOR_EACH_TIER(tier) {
        for (size_t i = 0; i < G_N_ELEMENTS(matrices) * G_N_ELEMENTS(filters); i++)
            check_against_plain_sampling(session, matrices[i / 4], (int)i % 4);
    }
}

/* A shear too slight to move anything takes a scaling off its separable path. */
SCU_TEST(a_scaling_is_the_same_with_the_slightest_shear)
{
    const double scales[][2] = {{0.913, 0.871}, {0.713, -1.31}, {-0.531, 0.577}, {0.131, 0.053}};
    g_autoptr(ScuSession) session = noisy_session();
    SCU_FOR_EACH_TIER(tier) {
        for (size_t i = 0; i < G_N_ELEMENTS(scales) * 3; i++) {
            ScuMatrix matrix =
                scu_matrix_about(scu_matrix_scale(scales[i / 3][0], scales[i / 3][1]), 60, 70);
            transform_by(session, matrix, filters[1 + i % 3]);
            g_autoptr(ScuTileMap) plain = scu_tile_map_ref(fixture_tiles(session));
            test_run(session, "{'op':'undo'}");
            matrix.m[1] = 1e-9;
            transform_by(session, matrix, filters[1 + i % 3]);
            g_assert_cmpint(
                fixture_difference(plain, fixture_tiles(session), (ScuRect){-20, -30, 170, 200}),
                <=, 2);
            test_run(session, "{'op':'undo'}");
        }
    }
}

SCU_TEST(alpha_stays_within_that_of_the_nearest_four_pixels)
{
    g_autoptr(ScuSession) session = noisy_session();
    g_autoptr(ScuTileMap) before = scu_tile_map_ref(fixture_tiles(session));
    ScuMatrix matrix = scu_matrix_about(scu_matrix_turn(31), 60, 70), inverse;
    scu_matrix_invert(matrix, &inverse);
    SCU_FOR_EACH_TIER(tier) {
        transform_by(session, matrix, "lanczos");
        for (int i = 0; i < 128 * 128; i += 3) {
            int x = i % 128, y = i / 128;
            ScuPoint from = scu_matrix_project(&inverse, (ScuPoint){x + 0.5, y + 0.5});
            double low = 1, high = 0;
            for (int n = 0; n < 4; n++) {
                double alpha = fixture_channel(before, (int)floor(from.x - 0.5) + n % 2,
                                               (int)floor(from.y - 0.5) + n / 2, SCU_A);
                low = fmin(low, alpha);
                high = fmax(high, alpha);
            }
            double alpha = fixture_alpha(session, x, y);
            /* A place within rounding of a pixel's center may fall to either side of it. */
            if (fmin(fabs(remainder(from.x - 0.5, 1)), fabs(remainder(from.y - 0.5, 1))) > 1e-3)
                g_assert_true(alpha >= low && alpha <= high);
        }
        test_run(session, "{'op':'undo'}");
    }
}

static ScuColor fine_stripes(int x, int y)
{
    return (ScuColor){x % 2, y % 3 == 0, (x + y) % 2, 1};
}

SCU_TEST(shrinking_does_not_alias)
{
    g_autoptr(ScuSession) session = fixture_with(640, 640, fine_stripes);
    const double scales[] = {0.21, 0.07, 0.023};
    for (size_t i = 0; i < G_N_ELEMENTS(scales) * 3; i++) {
        test_run(session, "{'op':'transform.by','scale':[%g,%g],'rotate':20,'filter':'%s'}",
                 scales[i / 3], scales[i / 3], filters[1 + i % 3]);
        for (int n = 0; n < 16; n++)
            assert_color_near(test_pixel(session, "layer", 318 + n % 4, 318 + n / 4), 0.5, 1 / 3.0,
                              0.5, 1, i % 3 == 0 ? 0.035 : 0.012);
        test_run(session, "{'op':'undo'}");
    }
    test_run(session, "{'op':'transform.by','scale':[0.001,0.001]}");
    g_assert_cmpfloat(fixture_alpha(session, 320, 320), >, 0.05);
}

static ScuColor square(int x, int y)
{
    return (ScuColor){0.2, 0.5, 0.8, MAX(abs(x - 32), abs(y - 32)) < 10};
}

SCU_TEST(a_transparent_edge_gets_no_halo)
{
    g_autoptr(ScuSession) session = fixture_with(64, 64, square);
    for (size_t filter = 1; filter < G_N_ELEMENTS(filters); filter++) {
        test_run(session, "{'op':'transform.by','scale':[3,3],'move':[0.3,0.4],'filter':'%s'}",
                 filters[filter]);
        const ScuTileMap *tiles = fixture_tiles(session);
        for (int i = 0; i < 80 * 80; i++) {
            int x = i % 80 - 8;
            int y = i / 80 - 8;
            double alpha = fixture_channel(tiles, x, y, SCU_A);
            double out = fmax(fabs(x - 32.3), fabs(y - 32.4)) - 28.5;
            if (fabs(out) > 1.5)
                g_assert_cmpfloat(alpha, ==, out < 0);
            assert_near(fixture_channel(tiles, x, y, SCU_G), 0.5 * alpha, 1.5 / SCU_FIX15_ONE);
        }
        test_run(session, "{'op':'undo'}");
    }
}

SCU_TEST(the_selection_is_lifted_and_goes_along)
{
    g_autoptr(ScuSession) session = fixture_dense(150, 100);
    test_run(session, "{'op':'mask.add'}");
    test_run(session, "{'op':'select.rect','rect':[10,10,20,20]}");
    test_run(session, "{'op':'layer.fill','color':'#000000'}");
    test_run(session, "{'op':'layer.select','name':'Layer 1'}");
    g_autofree char *hash = test_hash(session);
    ScuColor was = test_pixel(session, "layer", 50, 50);

    test_run(session, "{'op':'select.rect','rect':[5,5,70,70]}");
    assert_rect_reply(session, "{'op':'transform.bounds'}", (ScuRect){5, 5, 70, 70});
    test_run(session, "{'op':'transform.by','move':[-300,1]}");
    assert_rect_reply(session, "{'op':'select.bounds'}", (ScuRect){-295, 6, 70, 70});
    g_assert_cmpfloat(fixture_alpha(session, 50, 50), ==, 0);
    g_assert_cmpfloat(fixture_alpha(session, 75, 50), >, 0);
    assert_color_near(test_pixel(session, "layer", -250, 51), was.r, was.g, was.b, was.a, 0);
    assert_color_near(test_pixel(session, "mask", -285, 15), 0, 0, 0, 1, 0);
    test_run(session, "{'op':'transform.by','move':[300,-1]}");
    assert_hash(session, hash);
}

SCU_TEST(a_soft_selection_that_is_not_moved_leaves_no_seam)
{
    g_autoptr(ScuSession) session = fixture_dense(100, 100);
    g_autofree char *hash = test_hash(session);
    test_run(session, "{'op':'select.ellipse','rect':[10,10,70,70],'feather':8}");
    test_run(session, "{'op':'transform.by'}");
    assert_hash(session, hash);
}

SCU_TEST(groups_several_layers_and_masks_move_as_asked)
{
    g_autoptr(ScuSession) session = fixture_with(64, 64, square);
    test_run(session, "{'op':'layer.add','name':'B'}");
    fixture_paint(session, square);
    test_run(session, "{'op':'layer.group','name':'G'}");
    test_run(session, "{'op':'transform.by','move':[5,0]}");
    assert_rect_reply(session, "{'op':'transform.bounds','layers':['G','Layer 1']}",
                      (ScuRect){23, 23, 24, 19});
    test_run(session, "{'op':'transform.by','move':[0,7],'layers':['G','B','Layer 1']}");
    assert_rect_reply(session, "{'op':'transform.bounds','layer':'B'}", (ScuRect){28, 30, 19, 19});

    test_run(session, "{'op':'mask.add','layer':'B'}");
    test_run(session, "{'op':'layer.fill','color':'#000000'}");
    test_run(session, "{'op':'transform.by','move':[40,0]}");
    g_assert_cmpfloat(test_pixel(session, "mask", 39, 35).r, ==, 1);
    g_assert_cmpfloat(fixture_alpha(session, 28, 35), ==, 1);
    test_run(session, "{'op':'layer.set','mask_linked':false}");
    test_run(session, "{'op':'transform.by','move':[10,0],'layer':'G'}");
    g_assert_cmpfloat(test_pixel(session, "mask", 40, 35).r, ==, 0);

    test_run(session, "{'op':'layer.set','locked':true}");
    test_refused(session, "locked", "{'op':'transform.by','move':[1,0],'layer':'G'}");
}

SCU_TEST(four_corners_give_perspective_even_under_a_large_mask)
{
    g_autoptr(ScuSession) session = fixture_with(200, 200, square);
    test_run(session, "{'op':'mask.add'}");
    test_run(session, "{'op':'layer.fill','color':'#808080'}");
    test_run(session, "{'op':'layer.select','name':'Layer 1'}");
    test_run(
        session,
        "{'op':'transform.corners','corners':[90,10,110,10,190,150,10,150],'filter':'nearest'}");
    assert_rect_reply(session, "{'op':'transform.bounds'}", (ScuRect){10, 10, 180, 140});
    g_assert_cmpfloat(fixture_alpha(session, 52, 80), ==, 1);
    g_assert_cmpfloat(fixture_alpha(session, 47, 80), ==, 0);
    assert_near(test_pixel(session, "canvas", 100, 140).a, 0.502, 0.001);
}

SCU_TEST(degenerate_and_oversized_transforms_are_refused)
{
    g_autoptr(ScuSession) session = fixture_dense(200, 200);
    test_refused(session, "degenerate", "{'op':'transform','matrix':[1,2,0,2,4,0,0,0,1]}");
    test_refused(session, "degenerate", "{'op':'transform','matrix':[0,0,0,0,0,0,0,0,0]}");
    test_refused(session, "degenerate", "{'op':'transform','matrix':[1,0,0,0,1e-13,0,0,0,1]}");
    test_refused(session, "horizon", "{'op':'transform','matrix':[1,0,0,0,1,0,-0.01,0,1]}");
    test_refused(session, "convex",
                 "{'op':'transform.corners','corners':[0,0,100,100,100,0,0,100]}");
    test_refused(session, "too large", "{'op':'transform.by','scale':[300,300]}");
    test_refused(session, "too large", "{'op':'transform.by','scale':[2000,0.01]}");
    test_refused(session, "would lie more", "{'op':'transform.by','move':[1048500,0]}");
    test_run(session, "{'op':'layer.clear'}");
    test_refused(session, "degenerate", "{'op':'transform.by','scale':[0,1]}");
}
