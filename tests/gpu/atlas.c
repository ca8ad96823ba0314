/* What is uploaded, and what happens when there is no room. */
#include "command/command.h"
#include "command/render.h"
#include "document/planning.h"
#include "gpu/agreement.h"
#include "gpu/composer.h"

static uint64_t uploads_for(ScuGpu *gpu, const ScuDocument *document)
{
    g_autoptr(ScuPlan) plan = scu_document_plan(document, SCU_PLAN_PICTURE);
    uint64_t before = scu_gpu_stats(gpu).uploads;
    g_assert_cmpuint(
        compare_with_cpu(gpu, plan, scu_tiles_touching(scu_document_rect(document))).too_far, ==,
        0);
    return scu_gpu_stats(gpu).uploads - before;
}

SCU_TEST(only_changed_tiles_are_uploaded)
{
    ScuGpu *gpu = shared_gpu(SCU_GL_DESKTOP);
    g_autoptr(ScuDocument) draft = picture_document(192, 128, 3, false);
    g_assert_cmpuint(uploads_for(gpu, draft), ==, 18);
    ScuLayer *layer = scu_document_edit_layer(draft, draft->active);
    layer->props.opacity = 0.3;
    g_assert_cmpuint(uploads_for(gpu, draft), ==, 0);

    g_autoptr(ScuDraft) wet = scu_draft_copy(NULL, NULL);
    for (int dab = 0; dab < 2; dab++) {
        scu_draft_write(wet)->plane[SCU_A][dab] = SCU_FIX15_ONE;
        scu_tile_map_set(&layer->pixels, (ScuTilePos){1, 1}, scu_draft_show(wet));
        g_assert_cmpuint(uploads_for(gpu, draft), ==, 1);
    }
    for (int x = 0; x < 3; x++)
        scu_tile_map_set(&layer->pixels, (ScuTilePos){x, 0},
                         scu_tile_new_uniform((ScuPixel){{1, 2, 3, 4000}}));
    g_assert_cmpuint(uploads_for(gpu, draft), ==, 1);
}

SCU_TEST(uploads_go_in_several_trips_and_onto_several_pages)
{
    g_autoptr(ScuDocument) document = picture_document(512, 64, 140, false);
    g_assert_cmpuint(uploads_for(shared_gpu(SCU_GL_ES), document), ==, 8 * 140);
    g_assert_cmpuint(uploads_for(shared_gpu(SCU_GL_ES), document), ==, 0);
}

SCU_TEST(a_full_atlas_gives_up_what_was_used_longest_ago)
{
    g_autoptr(ScuGpu) gpu =
        scu_gpu_new((ScuGpuOptions){.software = true, .memory_budget = 6 * sizeof(ScuPixels)});
    g_autoptr(ScuDocument) large = picture_document(448, 64, 4, false);
    g_assert_cmpuint(uploads_for(gpu, large), ==, 28);

    g_autoptr(ScuDocument) first = picture_document(64, 64, 3, false);
    g_autoptr(ScuDocument) second = picture_document(64, 64, 3, false);
    g_autoptr(ScuDocument) third = picture_document(64, 64, 3, false);
    g_assert_cmpuint(uploads_for(gpu, first) + uploads_for(gpu, second), ==, 6);
    g_assert_cmpuint(uploads_for(gpu, first), ==, 0);
    g_assert_cmpuint(uploads_for(gpu, third), ==, 3);
    g_assert_cmpuint(uploads_for(gpu, first), ==, 0);
    g_assert_cmpuint(uploads_for(gpu, second), ==, 3);
}

static void assert_cpu_takes_over(ScuGpuComposer *composer, const char *why)
{
    /* Only the last tile is too deep for a small atlas. */
    g_autoptr(ScuDocument) draft = picture_document(256, 64, 5, true);
    for (int x = 0; x < 3; x++)
        scu_tile_map_set(&scu_document_edit_layer(draft, draft->active)->pixels, (ScuTilePos){x, 0},
                         NULL);
    g_autoptr(ScuPlan) plan = scu_document_plan(draft, SCU_PLAN_PICTURE);
    ScuPicture picture = {scu_document_rect(draft), plan};
    g_autofree uint16_t *expected = scu_picture_pixels(&picture, 16, NULL);

    g_autoptr(GPtrArray) notes = g_ptr_array_new_with_free_func(g_free);
    composer->notes = notes;
    picture.composer = &composer->composer;
    for (int again = 0; again < 2; again++) {
        g_autofree uint16_t *pixels = scu_picture_pixels(&picture, 16, NULL);
        for (size_t i = 0; i < scu_rect_area(picture.rect) * SCU_CHANNELS; i++)
            g_assert_cmpint(abs(pixels[i] - expected[i]), <=, 1);
    }
    g_assert_cmpuint(notes->len, ==, 1);
    g_assert_nonnull(strstr(notes->pdata[0], why));
}

SCU_TEST(the_cpu_takes_over_what_does_not_fit)
{
    g_autoptr(ScuGpuComposer) composer = scu_gpu_composer_new(
        (ScuGpuOptions){.software = true, .memory_budget = 4 * sizeof(ScuPixels)});
    assert_cpu_takes_over(composer, "too little memory");
    g_assert_cmpuint(scu_gpu_stats(composer->gpu).uploads, >=, 12);
}

SCU_TEST(the_cpu_takes_over_when_the_driver_refuses_the_atlas)
{
    g_autoptr(ScuGpuComposer) composer =
        scu_gpu_composer_new((ScuGpuOptions){.software = true, .memory_budget = SIZE_MAX});
    g_assert_false(scu_gpu_reserve(composer->gpu, (size_t)1 << 22, NULL));
    assert_cpu_takes_over(composer, "graphics");
}

SCU_TEST(the_cpu_takes_over_when_there_is_no_gpu)
{
    if (g_test_subprocess()) {
        g_setenv("__EGL_VENDOR_LIBRARY_FILENAMES", "", true);
        g_autoptr(ScuGpuComposer) composer =
            scu_gpu_composer_new((ScuGpuOptions){.software = true});
        assert_cpu_takes_over(composer, "no graphics card");
        return;
    }
    g_test_trap_subprocess(NULL, 0, G_TEST_SUBPROCESS_INHERIT_STDERR);
    g_test_trap_assert_passed();
}

SCU_TEST(an_export_through_the_gpu_is_the_cpus)
{
    g_autoptr(ScuSession) session = scu_session_new();
    scu_session_set_painting(session, scu_painting_new(picture_document(150, 70, 8, true)));
    g_autofree char *path = test_path("gpu.png");
    test_run(session, "{'op': 'export', 'path': '%s', 'depth': 16, 'backend': 'gpu'}", path);
    const ScuGpuComposer *composer = scu_session_gpu_composer(session, NULL)->context;
    g_assert_cmpuint(scu_gpu_stats(composer->gpu).uploads, ==, 6 * 8);

    g_autoptr(ScuSession) exported = scu_session_new();
    test_run(exported, "{'op': 'open', 'path': '%s'}", path);
    for (int x = 0; x < 150; x += 7) {
        ScuColor cpu = test_pixel(session, "canvas", x, x * 69 / 149);
        assert_color_near(test_pixel(exported, "canvas", x, x * 69 / 149), cpu.r, cpu.g, cpu.b,
                          cpu.a, 1.0 / 1024);
    }
}
