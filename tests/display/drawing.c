/* What the CPU's screen draws, against pictures worked out here. */
#include "display/watching.h"
#include "formats/profile.h"

static uint32_t packed(double r, double g, double b)
{
    return 0xff000000 | (uint32_t)rint(r * 255) << 16 | (uint32_t)rint(g * 255) << 8 |
           (uint32_t)rint(b * 255);
}

/* All of the first tile, even off the canvas. */
static void fill(ScuPainting *painting, ScuColor color)
{
    put_tile(painting, (ScuTilePos){0, 0}, scu_tile_new_uniform(scu_pixel_from_color(color)));
}

static ScuPainting *noisy_painting(int width, int height)
{
    ScuDocument *draft = picture_document(width, height, 1, false);
    ScuLayer *layer = scu_document_edit_layer(draft, draft->active);
    layer->props.opacity = 1;
    ScuRect tiles = scu_tiles_touching(scu_document_rect(draft));
    for (size_t i = 0; i < scu_rect_area(tiles); i++)
        scu_tile_map_set(&layer->pixels, scu_nth_tile(tiles, i), picture_noise_tile(i));
    return scu_painting_new(draft);
}

/* The mean of the painting's one layer over white, in a square about a point. */
static uint32_t mean_about(ScuPainting *painting, double center_x, double center_y, double side)
{
    const ScuTileMap *map = scu_layer_child(scu_painting_document(painting)->root, 0)->pixels;
    double sums[3] = {0};
    double left = center_x - side / 2;
    double top = center_y - side / 2;
    for (int y = (int)floor(top); y < top + side; y++) {
        for (int x = (int)floor(left); x < left + side; x++) {
            double share = (fmin(x + 1, left + side) - fmax(x, left)) *
                           (fmin(y + 1, top + side) - fmax(y, top)) / (side * side);
            ScuPixel pixel = picture_pixel(map, x, y);
            for (int c = 0; c < 3; c++)
                sums[c] +=
                    share * (1 + (double)(pixel.channel[c] - pixel.channel[SCU_A]) / SCU_FIX15_ONE);
        }
    }
    return packed(sums[0], sums[1], sums[2]);
}

static void assert_averages(ScuPainting *painting, const ScuView *view, double side, int tolerance)
{
    g_autofree uint32_t *window = draw_afresh(painting, view);
    for (int i = 0; i < view->width * view->height; i++) {
        int row = i / view->width;
        double x = i % view->width + 0.5;
        double y = row + 0.5;
        scu_view_to_canvas(view, &x, &y);
        g_assert_cmpint(pixel_difference(window[i], mean_about(painting, x, y, side)), <=,
                        tolerance);
    }
}

SCU_TEST(at_full_size_it_is_sharp_however_it_is_turned)
{
    g_autoptr(ScuPainting) painting = noisy_painting(200, 200);
    SCU_FOR_EACH_TIER(tier) {
        for (int turn = 0; turn < 8; turn++) {
            ScuView view = {37, 30, 70.3, 120.6, 1, turn * G_PI / 2, .mirrored = turn >= 4};
            assert_averages(painting, &view, 1e-3, 0);
        }
    }
}

SCU_TEST(close_up_it_takes_the_nearest_pixel)
{
    g_autoptr(ScuPainting) painting = noisy_painting(128, 128);
    assert_averages(painting, &(ScuView){60, 50, 64, 64, .zoom = 2}, 1e-3, 0);
    assert_averages(painting, &(ScuView){60, 50, 64, 64, .zoom = 7, .mirrored = true}, 1e-3, 0);
}

SCU_TEST(from_afar_it_averages)
{
    g_autoptr(ScuPainting) painting = noisy_painting(512, 256);
    SCU_FOR_EACH_TIER(tier) {
        for (int level = 1; level <= 6; level++) {
            ScuView view = corner_view(512 >> level, 256 >> level, 1.0 / (1 << level));
            assert_averages(painting, &view, 1 << level, 2);
        }
        for (int tenths = 6; tenths < 20; tenths += 3)
            assert_averages(painting, &(ScuView){40, 30, 128, 128, tenths / 10.0, 0.4},
                            10.0 / tenths, 1);
    }
}

SCU_TEST(the_workspace_is_round_the_canvas_and_checks_are_under_it)
{
    g_autoptr(ScuSession) session = test_session(40, 40);
    g_autoptr(ScuDisplay) display = scu_display_new(NULL);
    ScuView view = corner_view(50, 50, 1);
    ScuScreenStyle style = {{0, 0, 1, 1}, {1, 1, 1, 1}, {0, 1, 0, 1}, .scale = 2};
    g_autofree uint32_t *nothing = draw_frame(NULL, &view, &style);
    g_assert_cmphex(nothing[0], ==, 0xff0000ff);

    fill(scu_session_painting(session), (ScuColor){1, 0, 0, 0.2});
    g_autoptr(ScuFrame) frame = settled_frame(display, scu_session_painting(session), &view);
    g_autofree uint32_t *window = draw_frame(frame, &view, &style);
    g_assert_cmphex(window[15], ==, 0xffffcccc);
    g_assert_cmphex(window[16], ==, 0xff33cc00);
    g_assert_cmphex(window[16 * 50 + 16], ==, 0xffffcccc);
    g_assert_cmphex(window[39], ==, 0xffffcccc);
    g_assert_cmphex(window[40], ==, 0xff0000ff);
    g_assert_cmphex(window[40 * 50], ==, 0xff0000ff);
}

static double linear(double srgb)
{
    return srgb <= 0.04045 ? srgb / 12.92 : pow((srgb + 0.055) / 1.055, 2.4);
}

static uint32_t grey_of(uint32_t pixel)
{
    double light = 0.2126 * linear((pixel >> 16 & 0xff) / 255.0) +
                   0.7152 * linear((pixel >> 8 & 0xff) / 255.0) +
                   0.0722 * linear((pixel & 0xff) / 255.0);
    double grey = light <= 0.0031308 ? light * 12.92 : 1.055 * pow(light, 1 / 2.4) - 0.055;
    return packed(grey, grey, grey);
}

SCU_TEST(grey_keeps_each_colours_lightness_and_needs_no_new_frame)
{
    g_autoptr(ScuPainting) painting = noisy_painting(128, 64);
    ScuDraft *greys = scu_draft_new();
    for (int channel = 0; channel < SCU_CHANNELS; channel++) {
        for (int i = 0; i < SCU_TILE_AREA; i++)
            scu_draft_write(greys)->plane[channel][i] = channel == SCU_A ? SCU_FIX15_ONE : 8 * i;
    }
    put_tile(painting, (ScuTilePos){0, 0}, scu_draft_freeze(greys));
    g_autoptr(ScuDisplay) display = scu_display_new(NULL);
    ScuView view = corner_view(128, 64, 1);
    g_autoptr(ScuFrame) frame = settled_frame(display, painting, &view);
    SCU_FOR_EACH_TIER(tier) {
        g_autoptr(ScuScreen) screen = scu_screen_new();
        ScuScreenStyle style = scu_screen_default_style();
        ScuRect changed;
        g_autofree uint32_t *colours = g_memdup2(
            scu_screen_draw(screen, frame, &view, &style, &changed), 128 * 64 * sizeof(uint32_t));
        style.grey = true;
        const uint32_t *window = scu_screen_draw(screen, frame, &view, &style, &changed);
        for (int i = 0; i < 128 * 64; i++)
            g_assert_cmpint(pixel_difference(window[i], grey_of(colours[i])), <=,
                            i % 128 < 64 ? 0 : 2);
    }
}

SCU_TEST(a_grid_shows_from_800_percent)
{
    g_autoptr(ScuPainting) painting = scu_painting_new(picture_document(64, 64, 0, false));
    for (int zoom = 7; zoom <= 8; zoom++) {
        ScuView view = corner_view(32, 32, zoom);
        g_autofree uint32_t *window = draw_afresh(painting, &view);
        for (int i = 0; i < 32 * 32; i++)
            g_assert_cmpint(window[i] != 0xffffffff, ==,
                            zoom == 8 && (i % 8 == 0 || i / 32 % 8 == 0));
    }
}

SCU_TEST(ants_march_on_the_edge_and_stripes_lie_outside)
{
    ScuRect selected = {20, 10, 100, 30};
    g_autoptr(ScuSession) session = scu_session_new();
    test_run(session, "{'op': 'new', 'width': 300, 'height': 64, 'background': '#ff0000'}");
    select_rect(scu_session_painting(session), selected);
    g_autoptr(ScuDisplay) display = scu_display_new(NULL);
    g_autoptr(ScuScreen) screen = scu_screen_new();
    ScuView view = corner_view(300, 64, 1);
    g_autoptr(ScuFrame) frame = settled_frame(display, scu_session_painting(session), &view);
    g_assert_true(scu_frame_has_selection(frame));

    ScuScreenStyle style = scu_screen_default_style();
    g_autofree uint32_t *first = draw_frame(frame, &view, &style);
    scu_screen_draw(screen, frame, &view, &style, NULL);
    style.ants_step += 4;
    ScuRect changed;
    const uint32_t *later = scu_screen_draw(screen, frame, &view, &style, &changed);
    g_assert_cmpint(changed.width, <, 150);
    for (int i = 0; i < 300 * 64; i++) {
        if (scu_rect_contains(scu_rect_grow(selected, -1), i % 300, i / 300)) {
            g_assert_cmphex(later[i], ==, 0xffff0000);
        } else if (scu_rect_contains(selected, i % 300, i / 300)) {
            g_assert_true(first[i] == 0xff000000 || first[i] == 0xffffffff);
            g_assert_cmphex(later[i], ==, first[i] ^ 0xffffff);
        } else {
            g_assert_cmphex(later[i], !=, 0xffff0000);
            g_assert_cmphex(later[i], ==, first[i]);
        }
    }
}

SCU_TEST(drawing_only_the_changes_gives_the_whole_picture)
{
    g_autoptr(ScuPainting) painting = noisy_painting(1100, 400);
    g_autoptr(ScuDisplay) display = scu_display_new(NULL);
    g_autoptr(ScuScreen) screen = scu_screen_new();
    ScuScreenStyle style = scu_screen_default_style();
    ScuView view = corner_view(150, 120, 1);
    for (int step = 0; step < 60; step++) {
        wander(painting, &view, step);
        g_autoptr(ScuFrame) frame = settled_frame(display, painting, &view);
        g_autofree uint32_t *whole = draw_frame(frame, &view, &style);
        g_assert_cmpint(
            window_difference(scu_screen_draw(screen, frame, &view, &style, NULL), whole, &view),
            ==, 0);
        ScuRect changed;
        scu_screen_draw(screen, frame, &view, &style, &changed);
        g_assert_true(scu_rect_is_empty(changed));
    }
}

SCU_TEST(an_old_frame_follows_the_view_beyond_what_it_was_made_for)
{
    g_autoptr(ScuPainting) painting = noisy_painting(1280, 256);
    g_autoptr(ScuDisplay) display = scu_display_new(NULL);
    ScuView far = corner_view(640, 128, 0.5);
    g_autofree uint32_t *expected = draw_afresh(painting, &far);
    scu_frame_unref(settled_frame(display, painting, &far));
    g_autoptr(ScuFrame) close =
        settled_frame(display, painting, &(ScuView){64, 64, 600, 100, .zoom = 3});
    put_tile(painting, (ScuTilePos){9, 1}, NULL);
    scu_frame_unref(settled_frame(display, painting, &far));

    ScuScreenStyle style = scu_screen_default_style();
    g_autofree uint32_t *window = draw_frame(close, &far, &style);
    g_assert_cmpint(window_difference(window, expected, &far), <=, 1);
}

SCU_TEST(a_coarse_preview_is_drawn_at_the_size_of_the_canvas)
{
    g_autoptr(ScuPainting) painting = noisy_painting(512, 256);
    g_autoptr(ScuDisplay) display = scu_display_new(NULL);
    ScuView view = corner_view(140, 70, 0.25);
    g_autoptr(ScuFrame) before = settled_frame(display, painting, &view);

    g_autoptr(ScuPainting) small = noisy_painting(128, 64);
    ScuDocument *preview = scu_document_copy(scu_painting_document(small));
    preview->coarseness = 2;
    scu_painting_set_preview(painting, preview);
    ScuScreenStyle style = scu_screen_default_style();
    g_autoptr(ScuFrame) frame = settled_frame(display, painting, &view);
    g_autofree uint32_t *window = draw_frame(frame, &view, &style);
    ScuView full_size = corner_view(140, 70, 1);
    g_autofree uint32_t *expected = draw_afresh(small, &full_size);
    g_assert_cmpint(window_difference(window, expected, &view), ==, 0);

    scu_painting_set_preview(painting, NULL);
    uint64_t composed = scu_display_stats(display).tiles_composed;
    g_autoptr(ScuFrame) after = settled_frame(display, painting, &view);
    g_assert_cmpuint(scu_display_stats(display).tiles_composed, ==, composed);
}

static uint32_t first_pixel(ScuDisplay *display, ScuPainting *painting)
{
    ScuView view = corner_view(1, 1, 1);
    ScuScreenStyle style = {.checker_light = {1, 1, 1, 1}};
    g_autoptr(ScuFrame) frame = settled_frame(display, painting, &view);
    g_autofree uint32_t *window = draw_frame(frame, &view, &style);
    return window[0];
}

SCU_TEST(onion_skins_show_except_in_playback)
{
    g_autoptr(ScuSession) session = test_session(8, 8);
    ScuPainting *painting = scu_session_painting(session);
    ScuLayerId first = test_document(session)->active;
    fill(painting, (ScuColor){0, 0, 0, 1});
    test_run(session, "{'op': 'layer.add'}");
    ScuDocument *draft = scu_document_copy(test_document(session));
    draft->canvas.animation = (ScuAnimation){true, 12, .onion_count = 1, .onion_opacity = 0.4,
                                             .onion_before = {1, 0, 0, 1}};
    scu_painting_commit(painting, draft, "animation");

    g_autoptr(ScuDisplay) display = scu_display_new(NULL);
    g_assert_cmphex(first_pixel(display, painting), ==, 0xffff9999);
    scu_display_play_frame(display, first);
    g_assert_cmphex(first_pixel(display, painting), ==, 0xff000000);
    scu_display_play_frame(display, test_document(session)->active);
    g_assert_cmphex(first_pixel(display, painting), ==, 0xffffffff);
}

/* The expected colours are worked out from the two spaces' published matrices. */
SCU_TEST(a_wide_gamut_painting_is_converted_for_the_screen)
{
    g_autoptr(ScuSession) session = test_session(8, 8);
    ScuPainting *painting = scu_session_painting(session);
    g_autoptr(ScuDisplay) ordinary = scu_display_new(NULL);
    g_autoptr(ScuDisplay) wide =
        scu_display_new(&(ScuDisplayOptions){.profile = scu_profile_named(SCU_PROFILE_DISPLAY_P3)});
    fill(painting, (ScuColor){1, 0, 0, 1});
    g_assert_cmphex(first_pixel(ordinary, painting), ==, 0xffff0000);
    g_assert_cmpint(pixel_difference(first_pixel(wide, painting), packed(0.9175, 0.2003, 0.1386)),
                    <=, 1);

    ScuDocument *draft = scu_document_copy(test_document(session));
    draft->canvas.profile = g_bytes_ref(scu_profile_named(SCU_PROFILE_DISPLAY_P3));
    scu_painting_commit(painting, draft, "profile.assign");
    g_assert_cmphex(first_pixel(wide, painting), ==, 0xffff0000);
    fill(painting, (ScuColor){0.8, 0.4, 0.2, 1});
    g_assert_cmpint(
        pixel_difference(first_pixel(ordinary, painting), packed(0.8597, 0.3703, 0.1228)), <=, 1);
    fill(painting, (ScuColor){0.8, 0.4, 0.2, 0.5});
    g_assert_cmpint(
        pixel_difference(first_pixel(ordinary, painting), packed(0.9299, 0.6852, 0.5614)), <=, 2);
}
