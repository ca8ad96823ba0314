/* The engine on a platform that brings its own codecs, video and text. These keep one pixel a
 * picture. */
#include "base/typesetter.h"
#include "formats/codec.h"
#include "formats/frames.h"
#include "formats/video-encoder.h"
#include "support/test.h"

#define SIGNATURE "GIF89a"

ScuDocument *scu_codec_read(const ScuFormat *format, const ScuImport *import, GError **error)
{
    g_assert_cmpstr(format->info.media_type, ==, "image/gif");
    const void *pixel = g_bytes_get_region(import->bytes, SCU_CHANNELS, strlen(SIGNATURE), 1);
    g_autoptr(ScuImage) image = g_new0(ScuImage, 1);
    image->rect = (ScuRect){0, 0, 1, 1};
    return scu_tiles_from_pixels(pixel, SCU_CHANNELS, image->rect, 8, &image->tiles, error)
               ? scu_document_from_image(image, import->name, error)
               : NULL;
}

bool scu_codec_write(const ScuFormat *format, const ScuExport *export, ScuOutput *output,
                     GError **error)
{
    g_assert_cmpstr(format->info.media_type, ==, "image/gif");
    g_autoptr(GArray) frames = scu_export_frames(export->document);
    ScuPicture picture = scu_export_picture(export, g_array_index(frames, ScuExportFrame, 0).plan);
    g_autofree void *pixels = scu_picture_pixels(&picture, 8, error);
    return pixels && scu_output_write(output, SIGNATURE, strlen(SIGNATURE), error) &&
           scu_output_write(output, pixels, SCU_CHANNELS, error);
}

struct ScuVideoEncoder {
    ScuOutput *output;
};

ScuVideoEncoder *scu_video_encoder_new(ScuOutput *output, const ScuVideoEncoding *encoding,
                                       GError **error G_GNUC_UNUSED)
{
    g_assert_cmpint(encoding->width, ==, 6);
    g_assert_cmpint(encoding->height, ==, 4);
    return g_memdup2(&(ScuVideoEncoder){output}, sizeof(ScuVideoEncoder));
}

void scu_video_encoder_free(ScuVideoEncoder *encoder)
{
    g_free(encoder);
}

bool scu_video_encoder_add(ScuVideoEncoder *encoder, const uint8_t *frame, GError **error)
{
    return scu_output_write(encoder->output, frame, 3, error);
}

bool scu_video_encoder_finish(ScuVideoEncoder *encoder, GError **error)
{
    return scu_output_write(encoder->output, "end", 3, error);
}

bool scu_typesetter_use_fonts(const ScuFontFace *faces G_GNUC_UNUSED, int count G_GNUC_UNUSED,
                              GError **error G_GNUC_UNUSED)
{
    return true;
}

bool scu_typesetter_find_font(const ScuTextStyle *style G_GNUC_UNUSED, ScuFoundFont *found,
                              GError **error G_GNUC_UNUSED)
{
    *found = (ScuFoundFont){true, "Dots"};
    return true;
}

ScuTypeset *scu_typeset_new(const ScuParagraphs *text, GArray *lines, ScuSetCharacter *places,
                            GError **error G_GNUC_UNUSED)
{
    ScuSetLine line = {0, text->count - 1, 2, 1, .ink = {0, -1, 2, 0}, .has_emoji = true};
    g_array_append_val(lines, line);
    *places = (ScuSetCharacter){0, 2};
    return g_malloc(1);
}

void scu_typeset_free(ScuTypeset *typeset)
{
    g_free(typeset);
}

/* Of the pixel over the start of the baseline. */
static size_t index_of(const ScuTypePass *pass)
{
    ScuPoint at = scu_matrix_project(&pass->matrix, pass->lines->origin);
    return (size_t)(at.y - 1 - pass->rect.y) * pass->rect.width + (size_t)(at.x - pass->rect.x);
}

bool scu_typeset_draw_letters(const ScuTypeset *typeset G_GNUC_UNUSED, const ScuTypePass *pass,
                              uint8_t *coverage, GError **error G_GNUC_UNUSED)
{
    coverage[index_of(pass)] = 255;
    return true;
}

bool scu_typeset_draw_emoji(const ScuTypeset *typeset G_GNUC_UNUSED, const ScuTypePass *pass,
                            uint8_t *rgba, GError **error G_GNUC_UNUSED)
{
    memcpy(rgba + 4 * (index_of(pass) + 1), (uint8_t[]){255, 255, 0, 255}, 4);
    return true;
}

SCU_TEST(text_goes_through_the_platforms_typesetter)
{
    g_autoptr(ScuSession) session = test_session(100, 100);
    test_run(session, "{'op': 'text', 'text': 'A', 'x': 70, 'y': 66, 'color': [0, 0, 1, 0.5]}");
    assert_color_near(test_pixel(session, "canvas", 70, 66), 0, 0, 1, 0.5, 0);
    assert_color_near(test_pixel(session, "canvas", 71, 66), 1, 1, 0, 0.5, 0);
}

SCU_TEST(images_go_through_the_platforms_codec)
{
    g_autoptr(ScuSession) session = test_session(5, 3);
    g_autofree char *path = test_path("a.gif");
    test_run(session, "{'op': 'layer.fill', 'color': '#00ffff'}");
    test_run(session, "{'op': 'export', 'path': '%s'}", path);
    test_run(session, "{'op': 'open', 'path': '%s'}", path);
    assert_color_near(test_pixel(session, "canvas", 0, 0), 0, 1, 1, 1, 0);
}

SCU_TEST(video_goes_through_the_platforms_encoder)
{
    g_autoptr(ScuSession) session = test_session(5, 3);
    g_autofree char *path = test_path("a.mp4"), *written = NULL;
    test_run(session, "{'op': 'layer.fill', 'color': '#616263'}");
    test_run(session, "{'op': 'layer.set', 'hold': 1}");
    test_run(session, "{'op': 'export.animation', 'path': '%s'}", path);
    g_assert_true(g_file_get_contents(path, &written, NULL, NULL));
    g_assert_cmpstr(written, ==, "abcabcend");
}
