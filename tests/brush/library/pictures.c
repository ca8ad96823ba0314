/* Pictures into brushes, and brushes as pictures. */
#include "brush/library/pictures.h"

#include "brush/library/defaults.h"
#include "brush/library/helpers.h"
#include "formats/format.h"

static ScuBrush *with_tip(const uint8_t corner[4], const uint8_t middle[4])
{
    uint8_t pixels[9][4];
    for (int i = 0; i < 9; i++)
        memcpy(pixels[i], i == 4 ? middle : corner, 4);
    g_autofree char *path = write_bytes("tip.png", png_bytes(pixels[0], 3, 3));
    g_autoptr(ScuBrush) pen = find_brush("ink/technical-pen");
    return scu_brush_with_picture(pen, SCU_BRUSH_TIP, path, NULL);
}

SCU_TEST(a_tip_may_be_drawn_on_white_on_black_or_on_nothing)
{
    const uint8_t white[] = {255, 255, 255, 255}, black[] = {0, 0, 0, 255}, clear[4] = {0},
                  red[] = {255, 0, 0, 255};
    const uint8_t *const cases[][2] = {
        {white, black}, {black, white}, {clear, black}, {clear, white}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(ScuBrush) brush = with_tip(cases[i][0], cases[i][1]);
        GBytes *tip = ((ScuBrushImage *)brush->tips->pdata[0])->pixels;
        g_assert_cmpmem(g_bytes_get_data(tip, NULL), g_bytes_get_size(tip), "\0\0\0\0\xff\0\0\0",
                        9);
    }
    g_autoptr(ScuBrush) coloured = with_tip(clear, red);
    g_assert_cmpint(((ScuBrushImage *)coloured->tips->pdata[0])->channels, ==, 4);
}

SCU_TEST(a_preview_is_a_premultiplied_stroke_or_an_erasers_track)
{
    enum { WIDTH = 160, HEIGHT = 48 };
    for (int erases = 0; erases < 2; erases++) {
        g_autoptr(ScuBrush) brush = find_brush(erases ? "erase/hard" : "ink/brush-pen");
        g_autoptr(GBytes) preview =
            scu_brush_preview(brush, WIDTH, HEIGHT, (ScuColor){1, 0, 0, 1}, NULL);
        g_assert_cmpuint(g_bytes_get_size(preview), ==, WIDTH * HEIGHT * 4);
        const uint8_t *pixels = g_bytes_get_data(preview, NULL);
        g_assert_cmpint(pixels[SCU_A], ==, 255 * erases);
        g_assert_cmpint(pixels[4 * (HEIGHT / 2 * WIDTH + WIDTH / 2) + SCU_A], ==, 255 * !erases);
        for (int i = 0; i < WIDTH * HEIGHT; i++)
            g_assert_cmpint(pixels[4 * i + SCU_R], <=, pixels[4 * i + SCU_A]);
    }
}

SCU_TEST(an_outline_has_the_extent_of_a_stamp)
{
    for (const char *const *name =
             (const char *const[]){"ink/calligraphy", "marker/chisel", "erase/hard", NULL};
         *name; name++) {
        g_autoptr(ScuBrush) brush = find_brush(*name);
        g_autoptr(GArray) outline = scu_brush_outline(brush);
        g_assert_cmpuint(outline->len % 2, ==, 0);
        g_autoptr(ScuSession) session = small_canvas(false);
        test_run(session,
                 "{'op':'stroke','brush':'%s','tool':'paint','radius':50,'color':'#000000','points'"
                 ":[[0,96,64,0.75]]}",
                 *name);
        for (guint i = 0; i < outline->len; i++) {
            ScuPoint at = g_array_index(outline, ScuPoint, i);
            g_assert_cmpfloat(
                test_pixel(session, "layer", (int)(96 + 40 * at.x), (int)(64 + 40 * at.y)).a, >,
                0.1);
            g_assert_cmpfloat(
                test_pixel(session, "layer", (int)(96 + 62 * at.x), (int)(64 + 62 * at.y)).a, <,
                0.1);
        }
    }
}

SCU_TEST(the_sheet_has_a_cell_in_each_brushs_colour)
{
    g_autoptr(ScuSession) session = scu_session_new();
    g_autofree char *path = test_path("sheet.png");
    for (int recorded = 0; recorded < 2; recorded++) {
        test_run(session,
                 "{'op':'brush.sheet','path':'%s','columns':1,'brushes':['pencil/colored','dry/"
                 "crayon']%s}",
                 path, recorded ? ",'points':[[0,5000,9,1],[1,9000,900,1]]" : "");
        g_autoptr(GBytes) png = scu_file_read(path, NULL);
        g_autoptr(ScuBrushImage) sheet = scu_brush_image_decode(png, NULL);
        const uint8_t *pixels = g_bytes_get_data(sheet->pixels, NULL);
        int reds[2] = {0}, greens[2] = {0}, area = sheet->width * sheet->height;
        for (int i = 0; i < area; i++) {
            reds[2 * i / area] += pixels[4 * i + SCU_R] > pixels[4 * i + SCU_G] + 60;
            greens[2 * i / area] += pixels[4 * i + SCU_G] > pixels[4 * i + SCU_R] + 60;
        }
        g_assert_true(reds[0] > 500 && reds[1] == 0 && greens[0] == 0 && greens[1] > 500);
    }
    test_refused(session, ".png", "{'op':'brush.sheet','path':'%s.txt'}", path);
    test_refused(session, "from 1 to", "{'op':'brush.sheet','path':'%s','brushes':[]}", path);
}

SCU_TEST(every_setting_is_described_and_can_be_set_to_its_default)
{
    g_autoptr(ScuBrush) brush = find_brush("classic/pen");
    g_autoptr(json_object) values = scu_brush_settings(brush);
    g_autoptr(json_object) description = scu_brush_settings_describe();
    json_object *settings = json_object_object_get(description, "settings");
    g_assert_cmpint(json_object_object_length(settings), ==, json_object_object_length(values) - 1);
    json_object_object_foreach(settings, name, setting)
        json_object_object_add(values, name,
                               json_object_get(json_object_object_get(setting, "default")));
    g_autoptr(ScuBrush) reset = scu_brush_with_settings(brush, values, NULL);
    g_autoptr(json_object) changes = scu_brush_changes(reset);
    g_assert_cmpint(json_object_object_length(changes), ==, 1);
}

SCU_TEST(pictures_are_added_and_taken_away_by_command)
{
    const uint8_t pixels[] = {255, 255, 255, 255, 0, 0, 0, 255};
    g_autofree char *path = write_bytes("p.png", png_bytes(pixels, 2, 1));
    g_autoptr(ScuSession) session = scu_session_new();
    test_run(
        session,
        "{'op':'brush.save','name':'a/b','from':'ink/studio-pen','grain':'%s','dual_tip':'%s'}",
        path, path);
    g_autoptr(ScuBrush) with = find_brush("a/b");
    g_assert_true(with->grain->width == 2 && with->dual->tips->len == 1 && with->tips->len == 0);
    test_run(session, "{'op':'brush.save','name':'a/b','without':'dual_tip'}");
    g_autoptr(ScuBrush) without = find_brush("a/b");
    g_assert_true(without->grain && !without->dual);
}
