#include "base/mix.h"
#include "fixture.h"

enum { WIDTH = 330, HEIGHT = 270 };

/* Hard edges, a thin line, noise, and paint that runs off the canvas. */
static ScuColor scene(int x, int y)
{
    if (x == 200 || y == HEIGHT - 1)
        return (ScuColor){1, 1, 0, 1};
    if (x < 90 && y < 150)
        return (ScuColor){(double)(scu_mix(x, y) % 256) / 255, 0.2, 1, 1};
    return (ScuColor){0, 1, 0.5, hypot(x - 260, y - 120) < 45 ? 0.7 : 0};
}

static double premultiplied(int x, int y, int channel)
{
    ScuPixel pixel = scu_pixel_from_color(scene(CLAMP(x, 0, WIDTH - 1), CLAMP(y, 0, HEIGHT - 1)));
    return (double)pixel.channel[channel] / SCU_FIX15_ONE;
}

/* Each pixel's share along one axis. Those at the ends take all that lies beyond them. */
static void gaussian_weights(double *weights, int size, int center, double sigma)
{
    memset(weights, 0, size * sizeof *weights);
    int reach = (int)(7 * sigma) + 1;
    double total = 0;
    for (int i = -reach; i <= reach; i++)
        total += exp(-0.5 * i * i / (sigma * sigma));
    for (int i = -reach; i <= reach; i++)
        weights[CLAMP(center + i, 0, size - 1)] += exp(-0.5 * i * i / (sigma * sigma)) / total;
}

static double blur_plainly(const double *picture, int x, int y, double sigma)
{
    double across[WIDTH];
    double down[HEIGHT];
    gaussian_weights(across, WIDTH, x, sigma);
    gaussian_weights(down, HEIGHT, y, sigma);
    double sum = 0;
    for (int row = 0; row < HEIGHT; row++) {
        for (int column = 0; down[row] > 0 && column < WIDTH; column++)
            sum += picture[row * WIDTH + column] * across[column] * down[row];
    }
    return sum;
}

SCU_TEST(a_blur_of_any_width_is_a_true_gaussian)
{
    g_autoptr(ScuSession) session = fixture_with(WIDTH, HEIGHT, scene);
    g_autofree double *red = g_new(double, WIDTH *HEIGHT);
    for (int i = 0; i < WIDTH * HEIGHT; i++)
        red[i] = premultiplied(i % WIDTH, i / WIDTH, SCU_R);

    const double sigmas[] = {0.3, 1, 5.9, 6, 15, 24.5, 100, 1000};
    SCU_FOR_EACH_TIER(tier) {
        for (size_t i = 0; i < G_N_ELEMENTS(sigmas); i++) {
            test_run(session, "{'op':'adjust.blur','sigma':%g}", sigmas[i]);
            for (int n = 0; n < 16; n++) {
                int x = n < 4   ? n % 2 * (WIDTH - 1)
                        : n < 8 ? 196 + n
                                : g_test_rand_int_range(0, WIDTH);
                int y = n < 4 ? n / 2 * (HEIGHT - 1) : g_test_rand_int_range(0, HEIGHT);
                assert_near(fixture_channel(fixture_tiles(session), x, y, SCU_R),
                            blur_plainly(red, x, y, sigmas[i]), 1e-3);
            }
            g_assert_cmpfloat(fixture_alpha(session, WIDTH, HEIGHT - 1), ==, 0);
            test_run(session, "{'op':'undo'}");
        }
    }
}

static ScuColor pale_disc(int x, int y)
{
    return (ScuColor){1, 0.9, 0.5, hypot(x - 100, y - 100) < 30};
}

SCU_TEST(a_blur_beside_transparency_does_not_darken)
{
    g_autoptr(ScuSession) session = fixture_with(200, 200, pale_disc);
    const char *const commands[] = {"'adjust.blur','sigma':3", "'adjust.blur','sigma':20",
                                    "'adjust.motion_blur','length':50,'angle':10",
                                    "'adjust.sharpen','amount':3,'sigma':2"};
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++) {
        test_run(session, "{'op':%s}", commands[i]);
        const ScuTileMap *tiles = fixture_tiles(session);
        for (int x = 0; x < 200; x++) {
            double alpha = fixture_channel(tiles, x, 104, SCU_A);
            assert_near(fixture_channel(tiles, x, 104, SCU_R), alpha, 1.0 / SCU_FIX15_ONE);
            assert_near(fixture_channel(tiles, x, 104, SCU_B), 0.5 * alpha, 1.0 / SCU_FIX15_ONE);
        }
        test_run(session, "{'op':'undo'}");
    }
}

SCU_TEST(a_selected_blur_reads_beyond_the_selection)
{
    g_autoptr(ScuSession) session = fixture_dense(900, 600);
    for (int sigma = 2; sigma < 200; sigma *= 5) {
        test_run(session, "{'op':'adjust.blur','sigma':%d}", sigma);
        g_autoptr(ScuTileMap) whole = scu_tile_map_ref(fixture_tiles(session));
        test_run(session, "{'op':'undo'}");
        test_run(session, "{'op':'select.rect','rect':[512,256,64,64]}");
        test_run(session, "{'op':'adjust.blur','sigma':%d}", sigma);
        g_assert_cmpint(
            fixture_difference(whole, fixture_tiles(session), (ScuRect){512, 256, 64, 64}), ==, 0);
        test_run(session, "{'op':'undo','steps':2}");
    }
}

SCU_TEST(a_level_or_upright_motion_blur_is_a_plain_mean)
{
    g_autoptr(ScuSession) session = fixture_with(WIDTH, HEIGHT, scene);
    for (int upright = 0; upright <= 1; upright++) {
        test_run(session, "{'op':'adjust.motion_blur','length':150,'angle':%d}", -90 * upright);
        for (int n = 0; n < 100; n++) {
            int x = g_test_rand_int_range(0, WIDTH);
            int y = g_test_rand_int_range(0, HEIGHT);
            double sum = 0;
            for (int i = -75; i <= 75; i++)
                sum += premultiplied(x + i * !upright, y + i * upright, SCU_R) *
                       (abs(i) == 75 ? 0.5 : 1);
            assert_near(fixture_channel(fixture_tiles(session), x, y, SCU_R), sum / 150,
                        1.0 / SCU_FIX15_ONE);
        }
        test_run(session, "{'op':'undo'}");
    }
}

static ScuColor dot(int x, int y)
{
    return (ScuColor){0, 0, 0, x == 127 && y == 130};
}

SCU_TEST(a_motion_blur_draws_a_dot_out_along_its_angle)
{
    g_autoptr(ScuSession) session = fixture_with(256, 256, dot);
    for (int degrees = 20; degrees < 180; degrees += 25) {
        test_run(session, "{'op':'adjust.motion_blur','length':100,'angle':%d}", degrees);
        double angle = degrees * G_PI / 180;
        double total = 0;
        double spread = 0;
        for (int y = -60; y <= 60; y++) {
            for (int x = -60; x <= 60; x++) {
                double alpha = fixture_alpha(session, 127 + x, 130 + y);
                total += alpha;
                spread += alpha * pow(x * cos(angle) + y * sin(angle), 2);
                if (alpha > 0)
                    g_assert_cmpfloat(fabs(y * cos(angle) - x * sin(angle)), <, 2);
            }
        }
        assert_near(total, 1, 0.01);
        assert_near(sqrt(12 * spread), 100, 1.5);
        test_run(session, "{'op':'undo'}");
    }
}

static ScuColor step(int x, G_GNUC_UNUSED int y)
{
    double grey = x < 64 ? 0.4 : 0.6;
    return (ScuColor){grey, grey, grey, 1};
}

SCU_TEST(sharpening_adds_what_a_blur_would_take)
{
    g_autoptr(ScuSession) session = fixture_with(128, 20, step);
    test_run(session, "{'op':'adjust.blur','sigma':2}");
    double blurred = test_pixel(session, "layer", 64, 5).r;
    test_run(session, "{'op':'undo'}");
    test_run(session, "{'op':'adjust.sharpen','sigma':2,'amount':1.5}");
    assert_near(test_pixel(session, "layer", 64, 5).r, 0.6 + 1.5 * (0.6 - blurred), 1e-4);
    assert_color_near(test_pixel(session, "layer", 100, 5), 0.6, 0.6, 0.6, 1, 1e-4);
}

SCU_TEST(marks_that_are_far_apart_each_spread_in_full)
{
    g_autoptr(ScuSession) session = test_session(20000, 20000);
    test_run(session, "{'op':'select.rect','rect':[500,500,40,40]}");
    test_run(session, "{'op':'select.rect','rect':[18000,19000,40,40],'mode':'add'}");
    test_run(session, "{'op':'layer.fill','color':'#000000'}");
    test_run(session, "{'op':'select.none'}");
    test_run(session, "{'op':'adjust.blur','sigma':40}");
    g_assert_cmpfloat(fixture_alpha(session, 640, 520), >, 0);
    for (int x = -200; x < 200; x++)
        assert_near(fixture_alpha(session, 500 + x, 520), fixture_alpha(session, 18000 + x, 19020),
                    1e-4);
}
