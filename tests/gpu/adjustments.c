/* Adjustment layers on the GPU, and through the display's caches. */
#include "support/adjustments.h"
#include "display/watching.h"
#include "document/planning.h"
#include "gpu/agreement.h"

static ScuSession *painted_session(void)
{
    ScuSession *session = test_session(128, 64);
    g_autoptr(ScuDocument) draft = scu_document_copy(test_document(session));
    ScuLayer *layer = scu_document_edit_layer(draft, draft->active);
    scu_tile_map_set(&layer->pixels, (ScuTilePos){0}, picture_noise_tile(7));
    scu_painting_commit(scu_session_painting(session), g_steal_pointer(&draft), "stroke");
    return session;
}

static void assert_agrees(ScuSession *session, bool has_jumps)
{
    g_autoptr(ScuPlan) plan = scu_document_plan(test_document(session), SCU_PLAN_PICTURE);
    FOR_EACH_API(api) {
        Agreement agreement = compare_with_cpu(shared_gpu(api), plan, (ScuRect){0, 0, 2, 1});
        g_assert_cmpuint(agreement.too_far, <=, has_jumps ? agreement.compared / 1000 : 0);
    }
}

SCU_TEST(every_kind_agrees_with_the_cpu)
{
    for (size_t i = 0; i < G_N_ELEMENTS(sample_adjustments); i++) {
        const SampleAdjustment *sample = &sample_adjustments[i];
        g_test_message("%s", sample->kind);
        g_autoptr(ScuSession) session = painted_session();
        test_run(session, "{'op':'layer.add','adjustment':{'kind':'%s'%s}}", sample->kind,
                 sample->settings);
        assert_agrees(session, sample->jumps);
        test_run(session, "{'op':'background','color':'#c0d0e0'}");
        test_run(session, "{'op':'fill.gradient','from':[0,0],'to':[99,9],"
                          "'stops':[[0,'#000000'],[1,'#ffffff']]}");
        test_run(session, "{'op':'layer.set','blend':'overlay','opacity':0.8,'fill_opacity':%g}",
                 i % 2 ? 1 : 0.7);
        assert_agrees(session, sample->jumps);
        test_run(session, "{'op':'layer.add','adjustment':{'kind':'invert'}}");
        test_run(session, "{'op':'layer.set','clip':true}");
        assert_agrees(session, sample->jumps);
    }
}

SCU_TEST(every_blending_option_agrees_with_the_cpu)
{
    for (size_t i = 0; i < G_N_ELEMENTS(sample_blending_options); i++) {
        g_test_message("%s", sample_blending_options[i]);
        g_autoptr(ScuSession) session = painted_session();
        test_run(session, "{'op':'layer.duplicate'}");
        test_run(session, "{'op':'transform.by','move':[9,5]}");
        test_run(session, "{'op':'layer.set','blend':'add','opacity':0.8,'blending':{%s}}",
                 sample_blending_options[i]);
        test_run(session, "{'op':'layer.add','adjustment':{'kind':'solid','color':'#ff800080'}}");
        test_run(session, "{'op':'layer.set','clip':true}");
        assert_agrees(session, true);
    }
}

SCU_TEST(the_gamma_of_text_agrees_with_the_cpu)
{
    g_autoptr(ScuSession) session = painted_session();
    test_run(session, "{'op':'layer.add','adjustment':{'kind':'solid','color':'#ff800080'}}");
    test_run(session, "{'op':'layer.set','blending':{'text_gamma':true}}");
    assert_agrees(session, true);
}

SCU_TEST(a_painting_in_linear_light_agrees_with_the_cpu)
{
    static const char *const changes[] = {
        "{'op':'layer.set','blend':'screen','opacity':0.8}",
        "{'op':'layer.set','blending':{'channels':'rb','if_gray':[0,0,1,1,0.2,0.6,1,1]}}",
        "{'op':'layer.group'}",
        "{'op':'layer.set','opacity':0.5}",
        "{'op':'layer.add','adjustment':{'kind':'invert'}}",
    };
    g_autoptr(ScuSession) session = painted_session();
    test_run(session, "{'op':'canvas.blending','linear_light':true}");
    test_run(session, "{'op':'layer.duplicate'}");
    test_run(session, "{'op':'transform.by','move':[9,5]}");
    for (size_t i = 0; i < G_N_ELEMENTS(changes); i++) {
        test_run(session, "%s", changes[i]);
        assert_agrees(session, true);
    }
}

SCU_TEST(the_display_follows_every_change)
{
    static const char *const changes[] = {
        "{'op':'background','color':'#c0d0e0'}",
        "{'op':'layer.add','adjustment':{'kind':'hsb','hue':30}}",
        "{'op':'layer.set','adjustment':{'hue':90}}",
        "{'op':'layer.set','adjustment':{'kind':'invert'}}",
        "{'op':'stroke','color':'#000000','radius':9,'points':[[0,0,30,1],[1,128,30,1]]}",
        "{'op':'layer.select','name':'Layer 1'}",
        "{'op':'stroke','color':'#ff0000','radius':9,'points':[[0,0,9,1],[1,128,9,1]]}",
        "{'op':'layer.set','blending':{'if_gray':[0.3,0.5,1,1,0,0,1,1]}}",
        "{'op':'layer.set','blending':{'if_gray':[0.6,0.8,1,1,0,0,1,1]}}",
        "{'op':'layer.set','blending':{'channels':'g'}}",
        "{'op':'undo','steps':6}",
    };
    g_autoptr(ScuSession) session = painted_session();
    ScuPainting *painting = scu_session_painting(session);
    g_autoptr(ScuDisplay) display = scu_display_new(&(ScuDisplayOptions){SCU_BACKEND_CPU});
    ScuView view = corner_view(128, 64, 1);
    ScuScreenStyle style = scu_screen_default_style();
    for (size_t i = 0; i < G_N_ELEMENTS(changes); i++) {
        test_run(session, "%s", changes[i]);
        g_autoptr(ScuFrame) frame = settled_frame(display, painting, &view);
        g_autofree uint32_t *cached = draw_frame(frame, &view, &style);
        g_autofree uint32_t *fresh = draw_afresh(painting, &view);
        g_assert_cmpint(window_difference(cached, fresh, &view), <=, 1);
    }
}
