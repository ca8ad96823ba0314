#include "support/test.h"

#include <scumble/look.h>

/* The mean of one premultiplied channel over a part of the canvas, by brute force. */
static double mean_over(const ScuTileMap *map, int channel, double left, double top, double width,
                        double height)
{
    double sum = 0;
    for (int y = (int)top; y < top + height; y++) {
        for (int x = (int)left; x < left + width; x++) {
            double area = (MIN(x + 1, left + width) - MAX(x, left)) *
                          (MIN(y + 1, top + height) - MAX(y, top));
            sum += area * picture_pixel(map, x, y).channel[channel];
        }
    }
    return sum / (width * height * SCU_FIX15_ONE);
}

SCU_TEST(each_pixel_is_the_mean_of_what_it_covers)
{
    g_autoptr(ScuSession) session = test_session(300, 200);
    test_run(session, "{'op':'background','color':'#ffffff'}");
    ScuTileMap *map = picture_dense((ScuRect){30, 0, 150, 170}, 1, false);
    scu_tile_map_set(&map, (ScuTilePos){1, 1}, picture_noise_tile(1));
    picture_put(session, map);

    const ScuRect rect = {7, 11, 280, 140};
    static const int sides[][3] = {{1000, 280, 140}, {201, 201, 100}, {37, 37, 18}, {1, 1, 1}};
    for (size_t i = 0; i < G_N_ELEMENTS(sides); i++) {
        int width;
        int height;
        g_autoptr(GBytes) bytes = scu_document_look(
            test_document(session), (ScuLook){.rect = rect, .max_side = sides[i][0]}, &width,
            &height, NULL, NULL);
        g_assert_cmpint(width, ==, sides[i][1]);
        g_assert_cmpint(height, ==, sides[i][2]);
        const uint8_t *pixels = g_bytes_get_data(bytes, NULL);
        double across = (double)rect.width / width;
        double down = (double)rect.height / height;
        for (int index = 0; index < width * height; index += 7) {
            int row = index / width;
            double left = rect.x + index % width * across;
            double top = rect.y + row * down;
            double green = mean_over(map, SCU_G, left, top, across, down) + 1 -
                           mean_over(map, SCU_A, left, top, across, down);
            g_assert_cmpfloat(fabs(pixels[4 * index + 1] - 255 * green), <, 0.52);
        }
    }
}

SCU_TEST(a_description_has_the_selection_and_the_main_colours)
{
    g_autoptr(ScuSession) session = test_session(1024, 512);
    test_run(session, "{'op':'layer.fill','color':'#204080'}");
    test_run(session, "{'op':'select.rect','rect':[0,0,256,512]}");
    test_run(session, "{'op':'layer.fill','color':'#f0c010'}");
    g_autoptr(json_object) reply = test_ask(session, "{'op':'describe'}");
    g_assert_cmpstr(scu_json_text(json_object_object_get(reply, "selection")), ==, "[0,0,256,512]");
    g_assert_cmpstr(
        scu_json_text(json_object_object_get(reply, "colors")), ==,
        "[{\"color\":\"#204080\",\"share\":0.75},{\"color\":\"#f0c010\",\"share\":0.25}]");
    g_assert_cmpuint(json_object_array_length(json_object_object_get(reply, "layers")), ==, 1);
}

SCU_TEST(a_look_at_nothing_is_refused)
{
    g_autoptr(ScuSession) session = test_session(64, 64);
    test_refused(session, "outside the canvas", "{'op':'look','rect':[64,0,5,5]}");
    test_refused(session, "width and a height", "{'op':'look','rect':[0,0,0,5]}");
    test_refused(session, "ends in .png", "{'op':'look.save','output':'picture.scumble'}");
}
