#include "formats/oracle.h"
#include "formats/profile.h"

#include <lcms2.h>

static double decode_srgb(double value)
{
    return value <= 0.04045 ? value / 12.92 : pow((value + 0.055) / 1.055, 2.4);
}

static double encode_srgb(double light)
{
    light = CLAMP(light, 0, 1);
    return light <= 0.0031308 ? light * 12.92 : 1.055 * pow(light, 1 / 2.4) - 0.055;
}

/* The matrix follows from the two sets of primaries. */
static ScuColor p3_to_srgb(ScuColor color)
{
    double r = decode_srgb(color.r), g = decode_srgb(color.g), b = decode_srgb(color.b);
    return (ScuColor){encode_srgb(1.22494 * r - 0.22494 * g),
                      encode_srgb(-0.04206 * r + 1.04206 * g),
                      encode_srgb(-0.01964 * r - 0.07864 * g + 1.09827 * b), color.a};
}

static GBytes *p3(void)
{
    return scu_profile_named(SCU_PROFILE_DISPLAY_P3);
}

/* Closes the profile. */
static GBytes *bytes_of_profile(cmsHPROFILE profile)
{
    uint32_t size = 0;
    cmsSaveProfileToMem(profile, NULL, &size);
    void *bytes = g_malloc(size);
    cmsSaveProfileToMem(profile, bytes, &size);
    cmsCloseProfile(profile);
    return g_bytes_new_take(bytes, size);
}

SCU_TEST(tiles_convert_as_the_arithmetic_says_at_every_width)
{
    g_autoptr(ScuTileMap) source = NULL;
    scu_tile_map_set(&source, (ScuTilePos){0}, picture_noise_tile(5));
    ScuPicture picture = {{0, 0, SCU_TILE_SIDE, SCU_TILE_SIDE}, .tiles = source};
    g_autofree void *before = scu_picture_pixels(&picture, 16, NULL);
    SCU_FOR_EACH_TIER(tier) {
        g_autoptr(ScuTileMap) converted = scu_tile_map_ref(source);
        g_assert_true(scu_tiles_convert(&converted, p3(), NULL, NULL, NULL));
        picture.tiles = converted;
        g_autofree void *after = scu_picture_pixels(&picture, 16, NULL);
        for (int i = 0; i < SCU_TILE_AREA; i++) {
            ScuColor expected = p3_to_srgb(bitmap_color(&(Bitmap){.pixels = before}, i, 0));
            double rounding = 1 / (expected.a * SCU_FIX15_ONE);
            assert_color_near(bitmap_color(&(Bitmap){.pixels = after}, i, 0), expected.r,
                              expected.g, expected.b, expected.a, 0.001 + rounding);
        }
    }
}

SCU_TEST(other_srgb_profiles_count_as_srgb_and_near_ones_do_not)
{
    g_autoptr(GBytes) built_into_lcms = bytes_of_profile(cmsCreate_sRGBProfile());
    g_assert_null(scu_profile_adopt(built_into_lcms));

    cmsToneCurve *curve = cmsBuildGamma(NULL, 2.2);
    g_autoptr(GBytes) plain_gamma = bytes_of_profile(
        cmsCreateRGBProfile(&(cmsCIExyY){0.3127, 0.329, 1},
                            &(cmsCIExyYTRIPLE){{0.64, 0.33, 1}, {0.3, 0.6, 1}, {0.15, 0.06, 1}},
                            (cmsToneCurve *[]){curve, curve, curve}));
    cmsFreeToneCurve(curve);
    g_autoptr(GBytes) adopted = scu_profile_adopt(plain_gamma);
    g_assert_true(g_bytes_equal(adopted, plain_gamma));

    g_autoptr(GBytes) cut = g_bytes_new_from_bytes(p3(), 0, 200);
    g_assert_null(scu_profile_adopt(cut));
    g_autofree char *name = scu_profile_describe(p3());
    g_assert_cmpstr(name, ==, "Display P3");
}

SCU_TEST(a_gray_profile_is_applied_on_the_way_in)
{
    cmsToneCurve *linear = cmsBuildGamma(NULL, 1);
    g_autoptr(GBytes) profile = bytes_of_profile(cmsCreateGrayProfile(cmsD50_xyY(), linear));
    cmsFreeToneCurve(linear);
    start_vips();
    uint8_t gray_and_alpha[] = {51, 153};
    g_autoptr(OracleImage) image = vips_image_new_from_memory(gray_and_alpha, 2, 1, 1, 2, 0);
    vips_image_set_blob_copy(image, VIPS_META_ICC_NAME, g_bytes_get_data(profile, NULL),
                             g_bytes_get_size(profile));
    g_autofree char *path = test_path("linear.png");
    g_assert_cmpint(vips_image_write_to_file(image, path, NULL), ==, 0);
    g_autoptr(ScuDocument) document = document_of_file(path);
    g_autoptr(Bitmap) seen = bitmap_of_document(document);
    double level = encode_srgb(0.2);
    g_assert_null(document->canvas.profile);
    assert_color_near(bitmap_color(seen, 0, 0), level, level, level, 0.6, 0.001);
}

SCU_TEST(a_gray_profile_in_a_colour_image_is_ignored)
{
    cmsToneCurve *linear = cmsBuildGamma(NULL, 1);
    g_autoptr(GBytes) profile = bytes_of_profile(cmsCreateGrayProfile(cmsD50_xyY(), linear));
    cmsFreeToneCurve(linear);
    g_autoptr(ScuSession) session = test_session(8, 8);
    test_run(session, "{'op':'layer.fill','color':[0.8,0.2,0.4,1]}");
    g_autoptr(ScuDocument) mislabelled = scu_document_copy(test_document(session));
    ScuCanvas canvas = mislabelled->canvas;
    canvas.profile = profile;
    scu_document_set_canvas(mislabelled, &canvas);
    static const char *const extensions[] = {"png", "jpg", "tif"};
    for (size_t i = 0; i < G_N_ELEMENTS(extensions); i++) {
        g_autofree char *path = path_with_extension("mislabelled", extensions[i]);
        export_document(mislabelled, path, scu_default_export_options);
        g_autoptr(ScuDocument) document = document_of_file(path);
        g_autoptr(Bitmap) seen = bitmap_of_document(document);
        g_assert_null(document->canvas.profile);
        assert_color_near(bitmap_color(seen, 0, 0), 0.8, 0.2, 0.4, 1, 0.01);
    }
}

SCU_TEST(inks_and_lab_become_rgb)
{
    uint16_t rgba[SCU_CHANNELS];
    Bitmap result = {.pixels = &rgba};
    g_autoptr(ScuConverter) inks = scu_converter_new(SCU_MODEL_CMYK, p3(), NULL);
    scu_converter_run(inks, (uint16_t[]){65535, 0, 32768, 13107, 100}, rgba, 1);
    assert_color_near(bitmap_color(&result, 0, 0), 0, 0.8, 0.4, 100 / 65535.0, 1e-4);

    g_autoptr(ScuConverter) lab = scu_converter_new(SCU_MODEL_LAB, NULL, NULL);
    scu_converter_run(lab, (uint16_t[]){32768, 32896, 32896, 65535}, rgba, 1);
    double level = encode_srgb(pow(66 / 116.0, 3));
    assert_color_near(bitmap_color(&result, 0, 0), level, level, level, 1, 0.001);
}

static ScuSession *p3_painting(void)
{
    ScuSession *session = scu_session_new();
    test_run(session, "{'op': 'new', 'width': 32, 'height': 32, 'profile': 'display-p3'}");
    test_run(session, "{'op': 'layer.fill', 'color': [0.8, 0.4, 0.2, 1]}");
    return session;
}

static void assert_looks_right_in_srgb(ScuColor actual, double tolerance)
{
    ScuColor expected = p3_to_srgb((ScuColor){0.8, 0.4, 0.2, 1});
    assert_color_near(actual, expected.r, expected.g, expected.b, 1, tolerance);
}

SCU_TEST(an_image_is_converted_when_placed_and_kept_when_opened)
{
    g_autoptr(ScuSession) wide = p3_painting();
    g_autofree char *path = test_path("wide.png");
    test_run(wide, "{'op': 'export', 'path': '%s'}", path);
    g_autoptr(ScuSession) session = test_session(32, 32);
    test_run(session, "{'op': 'layer.import', 'path': '%s'}", path);
    assert_looks_right_in_srgb(test_pixel(session, "layer", 1, 1), 0.001);
    test_run(session, "{'op': 'open', 'path': '%s'}", path);
    assert_color_near(test_pixel(session, "layer", 1, 1), 0.8, 0.4, 0.2, 1, 1e-4);
}

SCU_TEST(formats_without_profiles_get_srgb)
{
    g_autoptr(ScuSession) session = p3_painting();
    const char *const extensions[] = {"gif", "mp4", "pdf"}; /* Poppler converts the last */
    for (size_t i = 0; i < G_N_ELEMENTS(extensions); i++) {
        g_autofree char *path = path_with_extension("wide", extensions[i]);
        test_run(session, "{'op': 'export', 'path': '%s'}", path);
        g_autoptr(Bitmap) seen = bitmap_of_file(path);
        assert_looks_right_in_srgb(bitmap_color(seen, 9, 9), 0.012);
    }
}

SCU_TEST(converting_keeps_the_look_and_can_be_undone)
{
    g_autoptr(ScuSession) session = p3_painting();
    test_run(session, "{'op': 'layer.group'}");
    g_autofree char *before = test_hash(session), *path = test_path("profile.icc");
    test_run(session, "{'op': 'profile.convert', 'profile': 'srgb'}");
    g_assert_null(test_document(session)->canvas.profile);
    assert_looks_right_in_srgb(test_pixel(session, "canvas", 1, 1), 0.001);

    g_assert_true(scu_file_write(path, g_bytes_get_data(p3(), NULL), g_bytes_get_size(p3()), NULL));
    test_run(session, "{'op': 'profile.convert', 'path': '%s'}", path);
    assert_color_near(test_pixel(session, "canvas", 1, 1), 0.8, 0.4, 0.2, 1, 0.001);
    test_run(session, "{'op': 'undo', 'steps': 2}");
    g_autofree char *after = test_hash(session);
    g_assert_cmpstr(after, ==, before);

    test_run(session, "{'op': 'profile.assign', 'profile': 'srgb'}");
    g_assert_null(test_document(session)->canvas.profile);
    assert_color_near(test_pixel(session, "canvas", 1, 1), 0.8, 0.4, 0.2, 1, 1e-4);

    g_assert_true(scu_file_write(path, "text", 4, NULL));
    test_refused(session, "not an RGB profile", "{'op': 'profile.assign', 'path': '%s'}", path);
    test_refused(session, "either", "{'op': 'profile.assign'}");
}

SCU_TEST(a_profile_that_swaps_channels_is_obeyed)
{
    g_autofree char *path = test_sample("png/rgb-to-gbr-test.png");
    if (!path)
        return;
    g_autoptr(Bitmap) stored = bitmap_of_file(path);
    g_autoptr(ScuSession) session = test_session(stored->width, stored->height);
    test_run(session, "{'op': 'layer.import', 'path': '%s'}", path);
    g_autoptr(Bitmap) placed = bitmap_of_document(test_document(session));
    g_assert_cmpfloat(bitmap_difference(placed, stored), >, 100);
}
