/* Adjustment and fill layers, and blending options, in other programs' files. */
#include "support/adjustments.h"
#include "exchange/table.h"
#include "formats/layered/checks.h"
#include "formats/layered/likeness.h"
#include "formats/layered/made-up.h"
#include "formats/oracle.h"
#include "io/values.h"

static ScuSession *session_with(const SampleAdjustment *sample)
{
    ScuSession *session = test_session(64, 40);
    test_run(session, "{'op':'fill.gradient','from':[0,0],'to':[64,0],'stops':[[0,'#ff2010'],"
                      "[0.3,'#e0d040'],[0.6,'#20c0b0'],[1,'#5020d0']]}");
    test_run(session, "{'op':'fill.gradient','from':[0,0],'to':[0,40],'stops':[[0,'#ffffff'],"
                      "[0.5,'#80808000'],[1,'#000000']]}");
    /* As the file will have it. */
    test_run(session, "{'op':'adjust.posterize','levels':52}");
    test_run(session, "{'op':'layer.add','name':'Live','adjustment':{'kind':'%s'%s}}", sample->kind,
             sample->settings);
    return session;
}

static void assert_comes_back(const SampleAdjustment *sample, ScuLayerKind kind)
{
    g_test_message("%s%s", sample->kind, sample->settings);
    g_autoptr(ScuSession) session = session_with(sample);
    g_autoptr(ScuDocument) before = scu_document_ref(test_document(session));
    g_autofree char *path = test_path("live.psd");
    g_autoptr(json_object) reply =
        test_ask(session, "{'op':'export','path':'%s','overwrite':true}", path);
    test_run(session, "{'op':'open','path':'%s'}", path);
    const ScuDocument *after = test_document(session);
    g_assert_cmpint(scu_layer_kind(scu_layer_child(after->root, 1)), ==, kind);
    bool has_no_like = g_str_equal(sample->kind, "balance") && !strstr(sample->settings, "levels");
    g_assert_cmpint(scu_json_length(scu_member(reply, "notes")), ==, has_no_like);
    if (!has_no_like)
        g_assert_cmpfloat(likeness_of(before, after).worst, <=, 3);
}

SCU_TEST(every_kind_comes_back_live_and_looks_the_same)
{
    for (size_t i = 0; i < G_N_ELEMENTS(sample_adjustments); i++)
        assert_comes_back(&sample_adjustments[i], SCU_LAYER_ADJUSTMENT);
    for (size_t i = 0; i < G_N_ELEMENTS(sample_fills); i++)
        assert_comes_back(&sample_fills[i], SCU_LAYER_FILL);
}

SCU_TEST(psd_tools_reads_the_settings_that_we_write)
{
    static const struct {
        const char *adjustment, *expression, *expected;
    } cases[] = {
        {"'brightness_contrast','brightness':-0.4,'contrast':0.3", "l.brightness, l.contrast",
         "brightnesscontrast -40 30"},
        {"'levels','green':[0.2,0.8,1.5,0,1]", "l.data[2].input_floor, l.data[2].gamma",
         "levels 51 150"},
        {"'curves','spline':'natural','blue':[[0,0.2],[0.4,0.6],[1,1]]",
         "l.data.count_map, l.data.data, l.extra[0].channel_id",
         "curves 8 [[(51, 0), (153, 102), (255, 255)]] 3"},
        {"'exposure','exposure':1.5,'gamma':0.5", "l.exposure, l.gamma", "exposure 1.5 0.5"},
        {"'vibrance','vibrance':0.6,'saturation':-0.2", "l.vibrance, l.saturation",
         "vibrance 60 -20"},
        {"'hue_saturation','hue':200,'blues':[30,-0.5,0]", "l.master, l.data[4][1]",
         "huesaturation (-160, 0, 0) (30, -50, 0)"},
        {"'balance','midtones':[-0.4,0.2,0]", "l.midtones, l.luminosity",
         "colorbalance (-40, 20, 0) 1"},
        {"'black_white','blues':-0.3", "l.red, l.blue, l.use_tint", "blackandwhite 40 -30 False"},
        {"'photo_filter','color':'#ff0000'", "l.color_components, l.density",
         "photofilter (65535, 0, 0, 0) 25"},
        {"'channel_mixer','red':[0.2,0.9,0,0.1]", "l.data", "channelmixer [20, 90, 0, 0, 10]"},
        {"'selective_color','yellows':[0.5,0,-0.4,0]", "l.method, l.data[2]",
         "selectivecolor 0 (50, 0, -40, 0)"},
        {"'gradient_map','stops':[[0,'#000000'],[0.5,'#ff0000']]",
         "l.color_stops[1].location, l.color_stops[1].color, l.mode",
         "gradientmap 2048 (65535, 0, 0, 0) 0"},
        {"'invert'", "l.name", "invert Invert 1"},
        {"'posterize','levels':7", "l.posterize", "posterize 7"},
        {"'threshold','level':0.4", "l.threshold", "threshold 102"},
        {"'pattern','image':{'width':1,'height':1,'pixels':'/wAA/w=='}",
         "len(p.tagged_blocks.get_data(b'Patt'))", "patternfill 1"},
        {"'solid','color':'#336699'", "float(l.data[b'Grn '])", "solidcolorfill 102.0"},
        {"'gradient','from':[0,0],'to':[0,9],'shape':'radial','stops':[[0,'#000000']]",
         "l.angle, l.gradient_kind", "gradientfill -90.0 Radial"},
    };
    g_autoptr(ScuSession) session = test_session(9, 9);
    g_autoptr(GString) script = g_string_new("import sys, warnings, psd_tools\n"
                                             "warnings.simplefilter('error')\n"
                                             "p = psd_tools.PSDImage.open(sys.argv[1])\n");
    g_autoptr(GString) expected = g_string_new(NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        test_run(session, "{'op':'layer.add','adjustment':{'kind':%s}}", cases[i].adjustment);
        g_string_append_printf(script, "l = p[%zu]; print(l.kind, %s)\n", i + 1,
                               cases[i].expression);
        g_string_append_printf(expected, "%s\n", cases[i].expected);
    }
    g_autofree char *path = test_path("live.psd");
    test_run(session, "{'op':'export','path':'%s'}", path);
    g_autofree char *seen = run_program("/usr/bin/python3", "-c", script->str, path, NULL);
    g_assert_cmpstr(seen, ==, expected->str);
}

SCU_TEST(samples_look_as_they_did_in_photoshop)
{
    static const char *const names[] = {
        "adjustment_clipping",
        "adjustment_nested_composition_3",
        "artboard-bgcolor",
        "brightnesscontrast_legacy_rgb",
        "brightnesscontrast_rgb",
        "exposure_rgb",
        "huesaturation_colorize_rgb",
        "huesaturation_rgb",
        "huesaturation_saturation_rgb",
        "levels_rgb",
        "layer_mask_data",
        "mask-density-layervectormask",
        "../psd/oov-clipping",
        "../psd/psdtools-knockout-isolated-groups",
        "../psd/psdtools-passthrough_clipping_mask_blendmode",
        "fill_adjustments",
        "patchy-color-balance-full",
        "patchy-threshold",
        "posterize_rgb",
    };
    g_autofree char *folder = test_sample("psd-live");
    for (size_t i = 0; folder && i < G_N_ELEMENTS(names); i++) {
        g_test_message("%s", names[i]);
        g_autofree char *path = g_strdup_printf("%s/%s.psd", folder, names[i]);
        g_autoptr(GBytes) bytes = scu_file_read(path, NULL);
        g_autoptr(ScuDocument) ours = scu_format_decode(&(ScuImport){bytes, ""}, NULL);
        g_autoptr(ScuDocument) theirs =
            scu_format_decode(&(ScuImport){bytes, "", .merged = true}, NULL);
        g_assert_cmpfloat(likeness_of(theirs, ours).share_within_8, >=, 0.97);
    }
}

SCU_TEST(a_block_goes_back_as_it_came_until_its_settings_change)
{
    static const char script[] = "import sys, psd_tools\n"
                                 "l = psd_tools.PSDImage.open(sys.argv[1])[-1]\n"
                                 "print(l.gradient_name.strip(chr(0)), l.interpolation)";
    g_autofree char *sample = test_sample("psd-live/fill_adjustments.psd");
    if (!sample)
        return;
    g_autoptr(ScuSession) session = test_session(1, 1);
    g_autofree char *path = test_path("back.psd");
    test_run(session, "{'op':'open','path':'%s'}", sample);
    test_run(session, "{'op':'layer.select','name':'Gradient Map 1'}");
    const ScuDocument *document = test_document(session);
    const ScuLayer *top =
        scu_layer_child(document->root, scu_layer_child_count(document->root) - 1);
    if (top->id != document->active)
        test_run(session, "{'op':'layer.delete','layer':%u}", top->id);
    for (int changed = 0; changed < 2; changed++) {
        test_run(session, "{'op':'layer.set','adjustment':{'amount':%g}}", changed ? 0.5 : 1);
        test_run(session, "{'op':'export','path':'%s'}", path);
        g_autofree char *seen = run_program("/usr/bin/python3", "-c", script, path, NULL);
        g_assert_cmpstr(seen, ==, changed ? "Custom 0.0\n" : "Foreground to Background 1.0\n");
    }
}

SCU_TEST(blending_options_come_back_from_psd)
{
    for (size_t i = 0; i < G_N_ELEMENTS(sample_blending_options); i++) {
        const char *options = sample_blending_options[i];
        g_test_message("%s", options);
        g_autoptr(ScuSession) session = session_with(&sample_adjustments[0]);
        test_run(session, "{'op':'layer.add','name':'Top'}");
        test_run(session, "{'op':'layer.fill','color':'#ff663399'}");
        test_run(session, "{'op':'layer.set','blend':'add','blending':{%s}}", options);
        test_run(session, "{'op':'layer.group','layers':['Layer 1','Live','Top']}");
        g_autoptr(ScuDocument) before = scu_document_ref(test_document(session));
        g_autofree char *path = test_path("options.psd");
        test_run(session, "{'op':'export','path':'%s','overwrite':true}", path);
        test_run(session, "{'op':'open','path':'%s'}", path);
        g_autoptr(json_object) ours =
            scu_extras_to_json(&layer_named(before, "Top")->extras, "blending");
        g_autoptr(json_object) theirs =
            scu_extras_to_json(&layer_named(test_document(session), "Top")->extras, "blending");
        /* PSD has no word for linear light, but the stored picture tells. */
        if (strstr(options, "linear_light"))
            g_assert_true(test_document(session)->canvas.linear_light);
        else
            g_assert_true(json_object_equal(ours, theirs));
    }
}

static GBytes *krita_file_with(const char *attributes, const char *settings)
{
    return made_up_zip(
        "maindoc.xml",
        made_up_text("<DOC><IMAGE width='9' height='9' colorspacename='RGBA'><layers>"
                     "<layer filename='f' %s/><layer nodetype='paintlayer' filename='p'/>"
                     "</layers></IMAGE></DOC>",
                     attributes),
        "i/layers/p", made_up_krita_tiles("\x30\x60\xc0\xff", 4, true), "i/layers/f.filterconfig",
        made_up_text("<!DOCTYPE params><params version='1'>%s</params>", settings), NULL);
}

/* The colours are those that Krita 5.1 shows. */
SCU_TEST(kritas_filter_and_fill_layers_come_in_live)
{
#define FILTER(name) "nodetype='adjustmentlayer' compositeop='copy' filtername='" name "'"
#define PARAM(name, value) "<param name='" name "'>" value "</param>"
#define STRAIGHT(n) PARAM("curve" #n, "0,0;1,1;")
    static const struct {
        const char *attributes, *settings;
        int expected[3];
    } cases[] = {
        {FILTER("invert"), "", {63, 159, 207}},
        {FILTER("desaturate"), PARAM("type", "1"), {113, 113, 113}},
        {FILTER("threshold"), PARAM("threshold", "200"), {0, 0, 0}},
        {FILTER("perchannel"),
         PARAM("nTransfers", "8") PARAM("curve1", "0,0;1,0.5;") STRAIGHT(0) STRAIGHT(2) STRAIGHT(3)
             STRAIGHT(4) STRAIGHT(5) STRAIGHT(6) STRAIGHT(7),
         {96, 96, 48}},
        {FILTER("hsvadjustment"), PARAM("h", "120") PARAM("type", "1"), {48, 192, 96}},
        {"nodetype='generatorlayer' generatorname='color'",
         PARAM("color", "<![CDATA[<!DOCTYPE color><color><RGB r='0.8' g='0.2' b='0'/></color>]]>"),
         {204, 51, 0}},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_test_message("%s", cases[i].attributes);
        g_autoptr(ScuDocument) document =
            read_whole(krita_file_with(cases[i].attributes, cases[i].settings));
        const int *expected = cases[i].expected;
        assert_color_near(color_at(document, 4, 4), expected[0] / 255.0, expected[1] / 255.0,
                          expected[2] / 255.0, 1, 1.0 / 255);
    }
}

SCU_TEST(a_weakened_gradient_map_with_layers_clipped_to_it_is_noted)
{
    g_autoptr(ScuSession) session = session_with(&(SampleAdjustment){
        .kind = "gradient_map", .settings = ",'amount':0.4,'stops':[[0,'#102040'],[1,'#ffe0a0']]"});
    test_run(session, "{'op':'layer.add'}");
    test_run(session, "{'op':'layer.fill','color':'#20ff4080'}");
    g_autofree char *path = test_path("live.psd");
    for (int clip = 0; clip < 2; clip++) {
        test_run(session, "{'op':'layer.set','clip':%s}", clip ? "true" : "false");
        g_autoptr(json_object) reply = test_ask(session, "{'op':'export','path':'%s'}", path);
        g_autoptr(ScuDocument) again = scu_format_read(path, false, NULL, NULL, NULL);
        g_assert_cmpint(likeness_of(test_document(session), again).worst > 3, ==, clip);
        g_assert_cmpint(scu_json_length(scu_member(reply, "notes")), ==, clip);
    }
}
