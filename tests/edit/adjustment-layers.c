/* Adjustment and fill layers, and what the other commands do with them. */
#include "fixture.h"
#include "support/adjustments.h"

static const ScuRect canvas = {0, 0, 150, 100};

static void add_sample(ScuSession *session, const SampleAdjustment *sample)
{
    test_run(session, "{'op':'layer.add','adjustment':{'kind':'%s'%s}}", sample->kind,
             sample->settings);
}

static void assert_shows(ScuSession *session, const ScuTileMap *expected, int steps)
{
    g_autoptr(ScuTileMap) shown = fixture_picture(test_document(session));
    g_assert_cmpint(fixture_difference(shown, expected, canvas), <=, steps);
}

static ScuSession *flat_session(const char *color)
{
    ScuSession *session = test_session(canvas.width, canvas.height);
    test_run(session, "{'op':'layer.fill','color':'%s'}", color);
    return session;
}

#define assert_bytes_at(session, x, y, r, g, b)                                                    \
    assert_color_near(test_pixel(session, "canvas", x, y), (r) / 255.0, (g) / 255.0, (b) / 255.0,  \
                      1, 1.5 / 255)

SCU_TEST(a_layer_does_what_its_command_does_at_every_width)
{
    g_autoptr(ScuSession) session = fixture_dense(canvas.width, canvas.height);
    g_autoptr(ScuTileMap) plain = fixture_picture(test_document(session));
    for (size_t i = 0; i < G_N_ELEMENTS(sample_adjustments); i++) {
        const SampleAdjustment *sample = &sample_adjustments[i];
        g_test_message("%s", sample->kind);
        test_run(session, "{'op':'adjust.%s'%s}", sample->kind, sample->settings);
        g_autoptr(ScuTileMap) expected = fixture_picture(test_document(session));
        g_assert_cmpint(fixture_difference(plain, expected, canvas), >, 1000);
        test_run(session, "{'op':'undo'}");
        add_sample(session, sample);
        SCU_FOR_EACH_TIER(tier) {
            if (!sample->jumps || tier == scu_best_tier())
                assert_shows(session, expected, 2);
        }
        test_run(session, "{'op':'undo'}");
        assert_shows(session, plain, 0);
    }
}

/* The first three are read from Photoshop's pictures, and the rest follow from the definitions. */
SCU_TEST(formulas_give_known_values)
{
    static const struct {
        const char *color, *adjustment;
        int expected[3];
    } cases[] = {
        {"#4bbe2c",
         "'balance','method':'levels','keep_luminosity':false,'midtones':[0.45,-0.25,0.35]",
         {104, 180, 64}},
        {"#4bbe2c",
         "'balance','method':'levels','shadows':[-0.1,0.05,0.15],'midtones':[0.45,-0.25,0.35],"
         "'highlights':[-0.3,0.2,-0.05]",
         {76, 230, 64}},
        {"#3f40c0", "'posterize','levels':4", {0, 85, 255}},
        {"#4080c0", "'levels','all':[0,1,2,0,1]", {128, 181, 221}},
        {"#4080c0", "'exposure','exposure':1", {88, 175, 255}},
        {"#ff0000", "'hue_saturation','hue':120,'lightness':-0.5", {0, 128, 0}},
        {"#c04040", "'hue_saturation','reds':[0,-1,0]", {128, 128, 128}},
        {"#40c040", "'hue_saturation','reds':[0,-1,0]", {64, 192, 64}},
        {"#808080", "'hue_saturation','colorize':true,'hue':240,'saturation':0.5", {64, 64, 191}},
        {"#ff8000", "'black_white'", {128, 128, 128}},
        {"#4080c0", "'channel_mixer','red':[0,0,1,0],'blue':[0.5,0,0,0.2]", {192, 128, 83}},
        {"#ff0000", "'selective_color','reds':[0.5,0,0,0],'absolute':true", {128, 0, 0}},
        {"#808080", "'threshold','level':0.502", {255, 255, 255}},
        {"#7f7f7f", "'threshold','level':0.502", {0, 0, 0}},
        {"#202020", "'brightness_contrast','brightness':1", {60, 60, 60}},
        {"#ffffff",
         "'photo_filter','color':'#4080c0','density':1,'keep_luminosity':false",
         {64, 128, 192}},
        {"#808080", "'vibrance','vibrance':1,'saturation':1", {128, 128, 128}},
        {"#404040", "'curves','spline':'natural','all':[[0,0],[0.5,1],[1,0]]", {176, 176, 176}},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_test_message("%s", cases[i].adjustment);
        g_autoptr(ScuSession) session = flat_session(cases[i].color);
        test_run(session, "{'op':'layer.add','adjustment':{'kind':%s}}", cases[i].adjustment);
        const int *expected = cases[i].expected;
        assert_bytes_at(session, 70, 70, expected[0], expected[1], expected[2]);
    }
}

SCU_TEST(opacity_mode_and_mask_hold_it_back)
{
    g_autoptr(ScuSession) session = flat_session("#3366ff");
    test_run(session, "{'op':'select.rect','rect':[0,0,100,100]}");
    test_run(session, "{'op':'layer.add','adjustment':{'kind':'invert'}}");
    assert_bytes_at(session, 50, 50, 204, 153, 0);
    assert_bytes_at(session, 120, 50, 51, 102, 255);
    test_run(session, "{'op':'layer.set','opacity':0.5,'blend':'multiply'}");
    assert_bytes_at(session, 50, 50, 46, 82, 128);
}

SCU_TEST(it_reaches_as_far_down_as_its_group_or_base_lets_it)
{
    g_autoptr(ScuSession) session = test_session(canvas.width, canvas.height);
    test_run(session, "{'op':'background','color':'#ffffff'}");
    test_run(session, "{'op':'select.rect','rect':[0,0,30,30]}");
    test_run(session, "{'op':'layer.fill','color':'#ff0000'}");
    test_run(session, "{'op':'select.none'}");
    test_run(session, "{'op':'layer.add','name':'Negative','adjustment':{'kind':'invert'}}");
    test_run(session, "{'op':'layer.group','layers':['Layer 1','Negative']}");
    test_run(session, "{'op':'layer.set','opacity':0.8}");
    assert_bytes_at(session, 140, 90, 51, 51, 51);
    test_run(session, "{'op':'layer.set','blend':'normal','opacity':1}");
    assert_bytes_at(session, 10, 10, 0, 255, 255);
    assert_bytes_at(session, 140, 90, 255, 255, 255);
    test_run(session, "{'op':'layer.set','blend':'pass-through'}");
    test_run(session, "{'op':'layer.set','layer':'Negative','clip':true}");
    assert_bytes_at(session, 10, 10, 0, 255, 255);
    assert_bytes_at(session, 40, 10, 255, 255, 255);
}

SCU_TEST(what_is_clipped_to_it_shows_within_its_mask)
{
    g_autoptr(ScuSession) session = flat_session("#3366ff");
    test_run(session, "{'op':'select.rect','rect':[0,0,100,100]}");
    test_run(session, "{'op':'layer.add','adjustment':{'kind':'invert'}}");
    test_run(session, "{'op':'select.none'}");
    test_run(session, "{'op':'layer.add','adjustment':{'kind':'threshold'}}");
    test_run(session, "{'op':'layer.set','clip':true}");
    assert_bytes_at(session, 50, 50, 255, 255, 255);
    assert_bytes_at(session, 120, 50, 51, 102, 255);
    test_run(session, "{'op':'layer.merge_down'}");
    assert_bytes_at(session, 50, 50, 255, 255, 255);
    assert_bytes_at(session, 120, 50, 51, 102, 255);
}

SCU_TEST(paint_goes_to_the_mask_which_is_added_in_the_same_step)
{
    static const char *const kinds[] = {"'invert'", "'solid','color':'#cc9900'"};
    static const char *const painters[] = {
        "{'op':'layer.fill','color':'#000000'}",
        "{'op':'adjust.invert'}",
        "{'op':'fill','x':5,'y':5,'color':'#000000'}",
        "{'op':'stroke','color':'#000000','radius':30,'points':[[0,0,50,1],[1,150,50,1]]}",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(kinds) * G_N_ELEMENTS(painters); i++) {
        g_autoptr(ScuSession) session = flat_session("#3366ff");
        test_run(session, "{'op':'layer.add','adjustment':{'kind':%s}}", kinds[i % 2]);
        g_autofree char *before = test_hash(session);
        assert_bytes_at(session, 70, 50, 204, 153, 0);
        test_run(session, "%s", painters[i / 2]);
        assert_bytes_at(session, 70, 50, 51, 102, 255);
        test_run(session, "{'op':'undo'}");
        assert_hash(session, before);
    }
}

SCU_TEST(merging_and_flattening_keep_the_picture)
{
    static const char *const merges[] = {"{'op':'layer.merge_down'}", "{'op':'layer.flatten'}"};
    for (size_t i = 0; i < 2 * G_N_ELEMENTS(merges); i++) {
        g_autoptr(ScuSession) session = fixture_dense(canvas.width, canvas.height);
        test_run(session, "{'op':'background','color':'#e0f0c0'}");
        test_run(session, "{'op':'layer.add'}");
        test_run(session, "{'op':'select.ellipse','rect':[5,5,50,50],'feather':3}");
        test_run(session, "{'op':'layer.fill','color':'#8040c0'}");
        test_run(session, "{'op':'select.ellipse','rect':[20,10,120,80],'feather':9}");
        test_run(session, "{'op':'layer.add','adjustment':{'kind':'hsb','hue':90}}");
        test_run(session, "{'op':'layer.set','opacity':0.9,'clip':%s}", i % 2 ? "true" : "false");
        g_autoptr(ScuTileMap) before = fixture_picture(test_document(session));
        test_run(session, "%s", merges[i / 2]);
        assert_shows(session, before, 3);
        const ScuDocument *document = test_document(session);
        g_assert_cmpint(scu_layer_kind(scu_document_find(document, scu_document_active(document))),
                        ==, SCU_LAYER_PAINT);
    }
}

SCU_TEST(settings_change_and_are_saved_with_their_history)
{
    g_autoptr(ScuSession) session = flat_session("#3366ff");
    test_run(session, "{'op':'layer.add','adjustment':{'kind':'hsb','hue':120}}");
    test_run(session, "{'op':'layer.set','adjustment':{'brightness':-0.5}}");
    assert_bytes_at(session, 5, 5, 128, 26, 51);
    test_run(session, "{'op':'layer.add','adjustment':{'kind':'solid','color':'#00000080'}}");
    g_autofree char *path = test_path("live.scumble");
    g_autofree char *saved = test_hash(session);
    test_run(session, "{'op':'save','path':'%s'}", path);
    test_run(session, "{'op':'new','width':8,'height':8}");
    test_run(session, "{'op':'open','path':'%s'}", path);
    assert_hash(session, saved);
    assert_bytes_at(session, 5, 5, 64, 13, 25);
    g_autoptr(json_object) info = test_ask(session, "{'op':'info'}");
    json_object *layer = json_object_array_get_idx(json_object_object_get(info, "layers"), 1);
    g_assert_cmpstr(json_object_get_string(json_object_object_get(layer, "kind")), ==,
                    "adjustment");
    g_assert_cmpint(json_object_get_int(
                        json_object_object_get(json_object_object_get(layer, "adjustment"), "hue")),
                    ==, 120);
    test_run(session, "{'op':'undo','steps':2}");
    assert_bytes_at(session, 5, 5, 255, 51, 102);
}

SCU_TEST(a_fill_covers_the_canvas_and_follows_it)
{
    g_autoptr(ScuSession) session = test_session(canvas.width, canvas.height);
    test_run(session, "{'op':'layer.add','adjustment':{'kind':'gradient','from':[0.5,0],"
                      "'to':[100.5,0],'stops':[[0,'#000000'],[1,'#ffffff']]}}");
    assert_bytes_at(session, 20, 5, 51, 51, 51);
    g_assert_cmpfloat(fixture_alpha(session, 151, 5), ==, 0);
    test_run(session, "{'op':'canvas.extend','left':100,'bottom':100}");
    assert_bytes_at(session, 120, 190, 51, 51, 51);
    assert_bytes_at(session, 5, 5, 0, 0, 0);
    test_run(session, "{'op':'transform.by','move':[20,30]}");
    assert_bytes_at(session, 140, 5, 51, 51, 51);
    test_run(session, "{'op':'layer.set','adjustment':{'shape':'reflected'}}");
    assert_bytes_at(session, 100, 5, 51, 51, 51);
    test_run(session, "{'op':'layer.merge'}");
    test_run(session, "{'op':'adjust.invert'}");
    assert_bytes_at(session, 100, 5, 204, 204, 204);
}

SCU_TEST(a_pattern_repeats_a_picture_file)
{
    g_autoptr(ScuSession) session = test_session(3, 2);
    test_run(session, "{'op':'layer.fill','color':'#0000ff'}");
    test_run(session, "{'op':'select.rect','rect':[1,0,1,1]}");
    test_run(session, "{'op':'layer.fill','color':'#ff0000'}");
    g_autofree char *path = test_path("dot.png");
    test_run(session, "{'op':'export','path':'%s'}", path);
    test_run(session, "{'op':'new','width':150,'height':100}");
    test_run(session, "{'op':'layer.add','adjustment':{'kind':'pattern','path':'%s'}}", path);
    assert_bytes_at(session, 100, 70, 255, 0, 0);
    assert_bytes_at(session, 101, 70, 0, 0, 255);
    test_run(session, "{'op':'layer.set','adjustment':{'kind':'pattern','offset':[1,-1]}}");
    assert_bytes_at(session, 101, 69, 255, 0, 0);
}

SCU_TEST(a_fill_as_a_command_keeps_the_alpha)
{
    g_autoptr(ScuSession) session = flat_session("#3366ff80");
    test_run(session, "{'op':'adjust.solid','color':'#ff0000'}");
    assert_color_near(test_pixel(session, "layer", 9, 9), 1, 0, 0, 0.502, 0.001);
}

SCU_TEST(bad_descriptions_are_refused)
{
    g_autoptr(ScuSession) session = flat_session("#3366ff");
    test_refused(session, "curves", "{'op':'layer.add','adjustment':{'kind':'curve'}}");
    test_refused(session, "needs a \"kind\"", "{'op':'layer.add','adjustment':{}}");
    test_refused(session, "gamma", "{'op':'layer.add','adjustment':{'kind':'exposure','gama':1}}");
    test_refused(session, "black below", "{'op':'adjust.levels','red':[0.6,0.5,1,0,1]}");
    test_refused(session, "needs a \"path\"", "{'op':'adjust.pattern'}");
    test_refused(session, "four bytes",
                 "{'op':'adjust.pattern','image':{'width':2,'height':2,'pixels':'AAAA'}}");
    test_refused(session, "no adjustment", "{'op':'layer.set','adjustment':{'kind':'invert'}}");
    test_run(session, "{'op':'layer.add','adjustment':{'kind':'invert'}}");
    test_refused(session, "cannot become",
                 "{'op':'layer.set','adjustment':{'kind':'solid','color':'#000000'}}");
    test_run(session, "{'op':'mask.add'}");
    test_refused(session, "merge it down", "{'op':'mask.apply'}");
}

SCU_TEST(lightness_to_alpha_looks_the_same_over_white)
{
    g_autoptr(ScuSession) session = fixture_dense(canvas.width, canvas.height);
    test_run(session, "{'op':'background','color':'#ffffff'}");
    g_autoptr(ScuTileMap) before = fixture_picture(test_document(session));
    test_run(session, "{'op':'adjust.lightness_to_alpha'}");
    assert_shows(session, before, 2);
    test_run(session, "{'op':'layer.fill','color':'#999999'}");
    test_run(session, "{'op':'adjust.lightness_to_alpha','white':0.8,'color':'#0000ff'}");
    assert_color_near(test_pixel(session, "layer", 9, 9), 0, 0, 1, 0.25, 0.001);
}

static ScuColor white_bar_on_grey(int x, G_GNUC_UNUSED int y)
{
    return x >= 60 && x < 90 ? (ScuColor){1, 1, 1, 1} : (ScuColor){0.2, 0.2, 0.2, 1};
}

SCU_TEST(bloom_screens_a_blur_of_the_highlights)
{
    g_autoptr(ScuSession) session = fixture_with(canvas.width, canvas.height, white_bar_on_grey);
    test_run(session, "{'op':'adjust.bloom','sigma':4}");
    double glow = 0.5 * erfc(4.5 / 4 / G_SQRT2);
    assert_near(test_pixel(session, "layer", 55, 50).r, 0.2 + 0.8 * glow, 0.005);
    assert_near(test_pixel(session, "layer", 10, 50).r, 0.2, 0.001);
    /* A wide blur is worked out in another way. */
    test_run(session, "{'op':'undo'}");
    test_run(session, "{'op':'adjust.bloom','sigma':8}");
    glow = 0.5 * erfc(4.5 / 8 / G_SQRT2);
    assert_near(test_pixel(session, "layer", 55, 50).r, 0.2 + 0.8 * glow, 0.005);
}

SCU_TEST(bloom_lightens_a_wash_on_any_ground_and_glows_into_clear_pixels)
{
    static const char *const grounds[] = {"#ffffff", "#000000"};
    static const char *const washes[] = {"#0070ff80", "#ffffff80"};
    for (int i = 0; i < 4; i++) {
        g_autoptr(ScuSession) session = scu_session_new();
        test_run(session, "{'op':'new','width':200,'height':100,'background':'%s'}",
                 grounds[i / 2]);
        test_run(session, "{'op':'select.rect','rect':[0,0,100,100]}");
        test_run(session, "{'op':'layer.fill','color':'%s'}", washes[i % 2]);
        test_run(session, "{'op':'select.none'}");
        ScuColor before = test_pixel(session, "canvas", 50, 50);
        test_run(session, "{'op':'adjust.bloom','sigma':4}");
        ScuColor after = test_pixel(session, "canvas", 50, 50);
        g_assert_cmpfloat(after.r, >, before.r - 0.001);
        g_assert_cmpfloat(after.b, >, before.b - 0.001);
        g_assert_cmpfloat(after.g, >, fmin(before.g + 0.1, 0.999));
        assert_near(test_pixel(session, "layer", 104, 50).a, 0.25 * erfc(4.5 / 4 / G_SQRT2), 0.005);
    }
}

SCU_TEST(chromatic_aberration_parts_red_from_blue)
{
    g_autoptr(ScuSession) session = fixture_with(canvas.width, canvas.height, white_bar_on_grey);
    test_run(session, "{'op':'adjust.chromatic_aberration','distance':3,'angle':0}");
    assert_bytes_at(session, 58, 50, 51, 51, 255);
    assert_bytes_at(session, 91, 50, 255, 51, 51);
    assert_bytes_at(session, 0, 50, 51, 51, 51);
    test_run(session, "{'op':'undo'}");
    test_run(session, "{'op':'adjust.chromatic_aberration','distance':18}");
    assert_bytes_at(session, 58, 50, 255, 51, 51);
    assert_bytes_at(session, 91, 50, 255, 51, 51);
    assert_bytes_at(session, 149, 99, 51, 51, 51);
}

SCU_TEST(light_and_dark_paint_on_a_clear_layer_both_get_coloured_fringes)
{
    for (int level = 0; level <= 1; level++) {
        g_autoptr(ScuSession) session =
            fixture_with(canvas.width, canvas.height, white_bar_on_grey);
        test_run(session, "{'op':'layer.add'}");
        test_run(session, "{'op':'select.rect','rect':[60,0,30,100]}");
        test_run(session, "{'op':'layer.fill','color':[%d,%d,%d,1]}", level, level, level);
        test_run(session, "{'op':'select.none'}");
        test_run(session, "{'op':'adjust.chromatic_aberration','distance':3,'angle':0}");
        assert_color_near(test_pixel(session, "layer", 91, 50), level, !level, !level, 1, 0.01);
        assert_color_near(test_pixel(session, "layer", 58, 50), !level, !level, level, 1, 0.01);
    }
}

SCU_TEST(openraster_gets_pixels_that_look_the_same_and_a_note)
{
    g_autoptr(ScuSession) session = fixture_dense(canvas.width, canvas.height);
    test_run(session, "{'op':'background','color':'#e0f0c0'}");
    test_run(session, "{'op':'select.ellipse','rect':[20,10,120,80],'feather':9}");
    test_run(session, "{'op':'layer.add','adjustment':{'kind':'hsb','hue':90}}");
    test_run(session, "{'op':'layer.add','adjustment':{'kind':'solid','color':'#ff000040'}}");
    g_autoptr(ScuTileMap) before = fixture_picture(test_document(session));
    g_autofree char *path = test_path("baked.ora");
    g_autoptr(json_object) reply = test_ask(session, "{'op':'export','path':'%s'}", path);
    const char *notes = json_object_get_string(json_object_object_get(reply, "notes"));
    g_assert_nonnull(strstr(notes, "its adjustment was turned into pixels"));
    g_assert_nonnull(strstr(notes, "its fill was turned into pixels"));
    test_run(session, "{'op':'open','path':'%s'}", path);
    assert_shows(session, before, 2 * SCU_FIX15_ONE / 255);
}

SCU_TEST(an_adjustment_that_is_painted_on_shows_only_under_the_brush)
{
    static const char *const commands[] = {"'adjust.invert'", "'adjust.blur','sigma':9"};
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++) {
        g_autoptr(ScuSession) session =
            fixture_with(canvas.width, canvas.height, white_bar_on_grey);
        test_run(session, "{'op':%s}", commands[i]);
        ScuColor adjusted = test_pixel(session, "canvas", 62, 20);
        test_run(session, "{'op':'undo'}");
        test_run(session, "{'op':%s,'paint_on':true}", commands[i]);
        assert_bytes_at(session, 62, 20, 255, 255, 255);
        test_run(session, "{'op':'stroke','color':'#ffffff','radius':15,"
                          "'points':[[0,0,20,1],[1,150,20,1]]}");
        assert_color_near(test_pixel(session, "canvas", 62, 20), adjusted.r, adjusted.g, adjusted.b,
                          1, 0.01);
        assert_bytes_at(session, 62, 90, 255, 255, 255);
        test_run(session, "{'op':'layer.group'}");
        test_refused(session, "one layer of paint", "{'op':%s,'paint_on':true}", commands[i]);
    }
}

SCU_TEST(converting_the_profile_converts_the_colours_in_a_description)
{
    static const char *const reds[] = {
        "'solid','color':'#ff0000'", "'gradient','from':[0,0],'to':[9,0],'stops':[[0,'#ff0000']]",
        "'pattern','image':{'width':1,'height':1,'pixels':'/wAA/w=='}",
        "'gradient_map','stops':[[0,'#ff0000']]"};
    for (size_t i = 0; i < G_N_ELEMENTS(reds); i++) {
        g_autoptr(ScuSession) session = flat_session("#808080");
        test_run(session, "{'op':'layer.add','adjustment':{'kind':%s}}", reds[i]);
        test_run(session, "{'op':'profile.convert','profile':'display-p3'}");
        /* This draws a fill again. */
        test_run(session, "{'op':'canvas.resample','width':300,'height':200}");
        /* The red of sRGB, in Display P3. */
        assert_bytes_at(session, 50, 50, 234, 51, 35);
    }
}
