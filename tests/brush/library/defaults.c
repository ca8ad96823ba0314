#include "brush/library/defaults.h"

#include "brush/library/generated.h"
#include "brush/library/helpers.h"
#include "brush/library/sample-canvas.h"

static void for_each_default(void (*check)(const ScuBrush *brush))
{
    size_t count = 0;
    for (; scu_default_brush_name(count); count++) {
        g_autoptr(ScuBrush) brush = find_brush(scu_default_brush_name(count));
        g_test_message("%s", brush->name);
        check(brush);
    }
    g_assert_cmpuint(count, >=, 75);
}

/* Of each pixel's alpha. */
typedef struct {
    double sum, most;
} Ink;

static Ink ink_of(ScuSession *session)
{
    g_autofree uint8_t *pixels = scu_sample_canvas_pixels(scu_session_painting(session), NULL);
    Ink ink = {0};
    for (int i = 0; i < CANVAS_WIDTH * CANVAS_HEIGHT; i++) {
        ink.sum += pixels[4 * i + SCU_A] / 255.0;
        ink.most = fmax(ink.most, pixels[4 * i + SCU_A] / 255.0);
    }
    return ink;
}

static void check_symmetry(const ScuBrush *brush)
{
    /* A grain and the way that water runs belong to the paper, and are not mirrored. */
    g_autoptr(ScuBrush) smooth = scu_brush_with_picture(brush, SCU_BRUSH_GRAIN, NULL, NULL);
    smooth->settings.paper = false;
    smooth->settings.wet.water = smooth->settings.wet.absorb = smooth->settings.wet.salt = 0;
    g_autoptr(ScuSession) session = test_session(384, CANVAS_HEIGHT);
    ScuStrokeOptions options = options_for(smooth, fmin(scu_brush_radius(brush), 12));
    options.tool = SCU_TOOL_PAINT;
    options.symmetry = (ScuSymmetry){SCU_SYMMETRY_VERTICAL, .x = 192};
    test_run(session, "{'op':'light.set','depth':0}"); /* nor is the light */
    paint_loop(session, &options, 5);
    g_autofree uint8_t *pixels = scu_sample_canvas_pixels(scu_session_painting(session), NULL);
    int ink = 0, difference = 0;
    for (int y = 0; y < CANVAS_HEIGHT; y++) {
        for (int x = 0; x < 192 * 4; x++) {
            ink += pixels[y * 384 * 4 + x];
            difference +=
                abs(pixels[y * 384 * 4 + x] - pixels[(y * 384 + 383 - x / 4) * 4 + x % 4]);
        }
    }
    g_assert_cmpint(difference, <, ink / 100);
}

SCU_TEST(mirrored_copies_match)
{
    for_each_default(check_symmetry);
}

static void check_opacity(const ScuBrush *brush)
{
    if (scu_brush_is_wet(&brush->settings))
        return; /* its opacity thins its pigment, which then gathers in places */
    g_autoptr(ScuSession) session = small_canvas(false);
    ScuStrokeOptions options = options_for(brush, 16);
    options.tool = SCU_TOOL_PAINT;
    options.opacity = 0.5;
    paint_loop(session, &options, 9);
    g_assert_cmpfloat(ink_of(session).most, <=, 0.5 * brush->settings.opacity + 0.002);
    g_assert_cmpfloat(ink_of(session).most, >, 0.1);
}

SCU_TEST(a_stroke_never_passes_its_opacity)
{
    for_each_default(check_opacity);
}

SCU_TEST(a_tilted_pencil_shades_broadly_and_lightly)
{
    Ink inks[2];
    int widths[2] = {0};
    for (int tilted = 0; tilted < 2; tilted++) {
        g_autoptr(ScuSession) session = small_canvas(false);
        const char *tilt = tilted ? "0.8,0.8" : "0,0";
        test_run(session,
                 "{'op':'stroke','brush':'pencil/"
                 "HB','color':'#000000','points':[[0,10,64,0.7,%s],[1,180,64,0.7,%s]]}",
                 tilt, tilt);
        inks[tilted] = ink_of(session);
        for (int i = 0; i < 20 * CANVAS_HEIGHT; i++)
            widths[tilted] +=
                picture_pixel(layer_of(session), 80 + i % 20, i / 20).channel[SCU_A] > 0;
    }
    g_assert_cmpint(widths[1], >, 3 * widths[0]);
    g_assert_cmpfloat(inks[1].sum / widths[1], <, 0.8 * inks[0].sum / widths[0]);
}

SCU_TEST(blue_oil_through_yellow_makes_green)
{
    g_autoptr(ScuSession) session = small_canvas(false);
    test_run(session, "{'op':'layer.fill','color':'#ffe000'}");
    test_run(session, "{'op':'stroke','brush':'paint/"
                      "oil-round','color':'#1040d0','points':[[0,10,64,0.5],[1,180,64,0.5]]}");
    ScuColor mixed = test_pixel(session, "layer", 100, 64);
    g_assert_cmpfloat(mixed.g, >, fmax(mixed.r, mixed.b) + 0.05);
}

SCU_TEST(thick_paints_are_opaque_and_true_to_their_colour_on_bare_canvas)
{
    for (const char *const *name =
             (const char *const[]){"gouache", "oil-flat", "oil-round", "palette-knife", NULL};
         *name; name++) {
        g_autoptr(ScuSession) session = small_canvas(false);
        test_run(session,
                 "{'op':'stroke','brush':'paint/"
                 "%s','color':[0.9,0.7,0.1,1],'points':[[0,10,64,0.7],[1,180,64,0.7]]}",
                 *name);
        ScuColor mean = {0};
        for (int y = 54; y < 74; y++) {
            ScuColor color = test_pixel(session, "layer", 120, y);
            mean = (ScuColor){mean.r + color.r / 20, mean.g + color.g / 20, mean.b + color.b / 20,
                              mean.a + color.a / 20};
        }
        assert_color_near(mean, 0.9, 0.7, 0.1, 1, 0.08);
    }
}

/* The step between the rows or columns either side of an edge, summed along it. */
static int step_across(const ScuBrushImage *grain, int edge, bool between_rows)
{
    const uint8_t *heights = g_bytes_get_data(grain->pixels, NULL);
    int side = grain->width, before = (edge + side - 1) % side, sum = 0;
    for (int i = 0; i < side; i++) {
        sum += between_rows ? abs(heights[edge * side + i] - heights[before * side + i])
                            : abs(heights[i * side + edge] - heights[i * side + before]);
    }
    return sum;
}

SCU_TEST(grains_repeat_without_a_seam)
{
    for (ScuGrainKind kind = SCU_GRAIN_GRIT; kind < SCU_GRAIN_KINDS; kind++) {
        g_autoptr(ScuBrushImage) grain = scu_generated_grain(kind);
        for (int between_rows = 0; between_rows < 2; between_rows++) {
            int largest = 0;
            for (int edge = 1; edge < grain->width; edge++)
                largest = MAX(largest, step_across(grain, edge, between_rows));
            g_assert_cmpint(step_across(grain, 0, between_rows), <=, largest);
        }
    }
}
