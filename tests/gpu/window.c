/* The display and the screen show the same picture with GL as without. */
#include "display/gl-screen.h"
#include "display/watching.h"
#include "gpu/agreement.h"
#include "gpu/program.h"

/* As scu_screen_draw() would give it. */
static uint32_t *draw_with_gl(ScuGlScreen *screen, ScuFrame *frame, const ScuView *view,
                              const ScuScreenStyle *style)
{
    GLuint framebuffer;
    GLuint pixels;
    glGenFramebuffers(1, &framebuffer);
    glGenRenderbuffers(1, &pixels);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    glBindRenderbuffer(GL_RENDERBUFFER, pixels);
    glRenderbufferStorage(GL_RENDERBUFFER, GL_RGBA8, view->width, view->height);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER, pixels);

    g_autoptr(GError) error = NULL;
    scu_gl_screen_draw(screen, frame, view, style, &error);
    g_assert_no_error(error);
    uint32_t *window = g_new0(uint32_t, view->width * view->height);
    for (int y = 0; y < view->height; y++)
        glReadPixels(0, view->height - 1 - y, view->width, 1, GL_RGBA, GL_UNSIGNED_BYTE,
                     window + y * view->width);
    for (int i = 0; i < view->width * view->height; i++)
        window[i] = GUINT32_SWAP_LE_BE(window[i]) >> 8 | (window[i] & 0xff000000);
    glDeleteRenderbuffers(1, &pixels);
    glDeleteFramebuffers(1, &framebuffer);
    return window;
}

static void assert_draws_alike(ScuGlScreen *screen, ScuFrame *frame, const ScuView *view,
                               const ScuScreenStyle *style)
{
    g_autofree uint32_t *gl = draw_with_gl(screen, frame, view, style);
    g_autofree uint32_t *cpu = draw_frame(frame, view, style);
    /* In a turned view, a center may be too near the edge of a canvas pixel to call. */
    int undecided = 0;
    for (int i = 0; i < view->width * view->height; i++)
        undecided += pixel_difference(gl[i], cpu[i]) > 1;
    g_assert_cmpint(undecided, <=, view->rotation == 0 ? 0 : 10);
}

SCU_TEST(gl_draws_what_the_cpu_does)
{
    FOR_EACH_API(api) {
        g_autoptr(ScuGlContext) context = scu_gl_context_new(api, true, NULL);
        g_assert_nonnull(context);
        g_autoptr(GError) error = NULL;
        g_autoptr(ScuGlScreen) shading = scu_gl_screen_new_full(true, &error);
        g_assert_no_error(error);
        g_autoptr(ScuGlScreen) showing = scu_gl_screen_new_full(false, &error);
        g_assert_no_error(error);

        ScuDocument *draft = picture_document(1100, 300, 1, false);
        draft->canvas.background.a = 0;
        g_autoptr(ScuPainting) painting = scu_painting_new(draft);
        g_autoptr(ScuDisplay) display = scu_display_new(&(ScuDisplayOptions){SCU_BACKEND_CPU});
        ScuScreenStyle style = scu_screen_default_style();
        ScuView view = corner_view(150, 110, 1);
        g_autoptr(ScuFrame) frame = NULL;
        for (int step = 0; step < 36; step++) {
            wander(painting, &view, step);
            view.width += step % 12 == 11;
            style.ants_step = step / 2;
            style.grey = step % 7 >= 5;
            scu_display_set_proof(display, step / 3 == 4 ? SCU_PROOF_GAMUT : SCU_PROOF_OFF);
            assert_draws_alike(shading, frame, &view, &style);
            g_clear_pointer(&frame, scu_frame_unref);
            frame = settled_frame(display, painting, &view);
            assert_draws_alike(shading, frame, &view, &style);
            assert_draws_alike(showing, frame, &view, &style);
        }
    }
}

SCU_TEST(the_gpu_fills_every_level_of_the_display)
{
    g_autoptr(ScuPainting) painting = scu_painting_new(picture_document(256, 128, 3, true));
    g_autoptr(ScuDisplay) display = scu_display_new(&(ScuDisplayOptions){SCU_BACKEND_GPU});
    ScuScreenStyle style = scu_screen_default_style();
    for (int level = 0; level <= 6; level++) {
        put_tile(painting, (ScuTilePos){level % 4, level / 4}, picture_noise_tile(level));
        for (int shown = level; shown <= 6; shown += 3) {
            ScuView view = corner_view(256 >> shown, 128 >> shown, 1.0 / (1 << shown));
            g_autoptr(ScuFrame) frame = settled_frame(display, painting, &view);
            g_autofree uint32_t *gpu = draw_frame(frame, &view, &style);
            g_autofree uint32_t *cpu = draw_afresh(painting, &view);
            g_assert_cmpint(window_difference(gpu, cpu, &view), <=, 1);
        }
    }
    g_assert_cmpuint(scu_display_stats(display).tiles_on_gpu, ==, 8 + 6);
    g_assert_cmpuint(scu_display_stats(display).tiles_composed, ==, 8 + 6);
}

SCU_TEST(left_to_itself_the_display_uses_a_gpu_only_if_it_is_real)
{
    g_autoptr(ScuGlContext) real_gpu = scu_gl_context_new(SCU_GL_EITHER, false, NULL);
    g_autoptr(ScuPainting) painting = scu_painting_new(picture_document(1024, 512, 3, false));
    g_autoptr(ScuDisplay) display = scu_display_new(NULL);
    ScuView view = corner_view(256, 128, 0.25);
    for (int step = 0; step < (real_gpu ? 200 : 4) && !scu_display_stats(display).tiles_on_gpu;
         step++) {
        ScuDocument *draft = scu_document_copy(scu_painting_document(painting));
        scu_document_edit_layer(draft, draft->active)->props.opacity = 0.5 + step / 1000.0;
        scu_painting_set_preview(painting, draft);
        scu_frame_unref(settled_frame(display, painting, &view));
        g_usleep(50 * G_TIME_SPAN_MILLISECOND);
    }
    g_assert_cmpint(scu_display_stats(display).tiles_on_gpu > 0, ==, real_gpu != NULL);
    g_assert_cmpuint(scu_display_stats(display).tiles_composed, >=, 2 * 128);
}
