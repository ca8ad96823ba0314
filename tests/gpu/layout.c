/* Every buffer that C and GLSL share, as the compiler and the driver each lay it out. */
#include "display/gl-screen.h"
#include "display/kernels.h"
#include "gpu/agreement.h"
#include "gpu/program.h"

typedef struct {
    const char *name; /* in GLSL */
    size_t offset;
    size_t stride; /* of the list that it is in; 0 to skip that */
} Member;

#define ITEM(list, Type, member)                                                                   \
    {                                                                                              \
        list "[0]." #member, offsetof(Type, member), sizeof(Type)                                  \
    }
#define STEP(member) ITEM("steps", ScuGpuStep, member)
#define OP(member) ITEM("ops", ScuGpuOp, member)
#define TASK(member) ITEM("tasks", ScuGpuTask, member)
#define DRAWING(member) ITEM("drawings", ScuGpuDrawing, member)
#define LOOK(member)                                                                               \
    {                                                                                              \
        "the_uniforms." #member, offsetof(ScuUniforms, member)                                     \
    }

static void assert_members(GLuint program, GLenum kind, const Member *members)
{
    g_assert_cmpuint(program, !=, 0);
    for (const Member *member = members; member->name; member++) {
        g_test_message("%s", member->name);
        GLuint index = glGetProgramResourceIndex(program, kind, member->name);
        const GLenum asked[] = {GL_OFFSET, GL_TOP_LEVEL_ARRAY_STRIDE};
        GLint told[] = {-1, 0};
        glGetProgramResourceiv(program, kind, index, member->stride ? 2 : 1, asked, 2, NULL, told);
        g_assert_cmpint(told[0], ==, member->offset);
        g_assert_cmpint(told[1], ==, member->stride);
    }
}

static void assert_shader(ScuShader shader, const Member *members)
{
    assert_members(scu_shader_build(shader, NULL), GL_BUFFER_VARIABLE, members);
}

SCU_TEST(of_the_compute_shaders_buffers)
{
    g_assert_cmpuint(sizeof(ScuGpuStep), ==, 72);
    g_assert_cmpuint(sizeof(ScuGpuOp), ==, 16);
    g_assert_cmpuint(sizeof(ScuGpuTask), ==, 16);
    g_assert_cmpuint(sizeof(ScuGpuDrawing), ==, 84);
    g_assert_cmpuint(sizeof(ScuPixels), ==, 4 * 4096 * 2);
    g_assert_cmpuint(sizeof(ScuFloatPixels), ==, 4 * 4096 * 4);
    FOR_EACH_API(api) {
        g_autoptr(ScuGlContext) context = scu_gl_context_new(api, true, NULL);
        g_assert_nonnull(context);
        assert_shader(SCU_SHADER_FULL_KERNEL_2, (Member[]){STEP(action),
                                                           STEP(blend),
                                                           STEP(spill),
                                                           STEP(fill_opacity),
                                                           STEP(mask_unpainted),
                                                           STEP(mask_density),
                                                           STEP(tint_r),
                                                           STEP(tint_g),
                                                           STEP(tint_b),
                                                           STEP(tint_strength),
                                                           STEP(kept_channels),
                                                           OP(step),
                                                           OP(tile),
                                                           OP(mask),
                                                           OP(opacity),
                                                           TASK(x),
                                                           TASK(y),
                                                           TASK(first_op),
                                                           TASK(end_op),
                                                           {"results[0]"},
                                                           {0}});
        assert_shader(SCU_SHADER_FLOAT, (Member[]){DRAWING(slot),
                                                   DRAWING(under),
                                                   DRAWING(first_source),
                                                   DRAWING(columns),
                                                   DRAWING(rows),
                                                   DRAWING(kind),
                                                   DRAWING(core_x),
                                                   DRAWING(core_y),
                                                   DRAWING(m[0]),
                                                   DRAWING(left),
                                                   DRAWING(top),
                                                   DRAWING(right),
                                                   DRAWING(bottom),
                                                   {"sources[0]"},
                                                   {0}});
        assert_shader(SCU_SHADER_HALVE, (Member[]){{"from[0]"}, {"to[0]"}, {0}});
        assert_shader(SCU_SHADER_SCATTER, (Member[]){{"slots[0]", offsetof(ScuUpload, slots)},
                                                     {"pairs[0]", offsetof(ScuUpload, tiles)},
                                                     {0}});
    }
}

SCU_TEST(of_the_screens_uniforms)
{
    g_assert_cmpuint(sizeof(ScuUniforms), ==, 224);
    FOR_EACH_API(api) {
        g_autoptr(ScuGlContext) context = scu_gl_context_new(api, true, NULL);
        g_assert_nonnull(context);
        assert_members(scu_gl_fragment_program(scu_screen_shader, NULL), GL_UNIFORM,
                       (Member[]){LOOK(detail.xx),
                                  LOOK(detail.xy),
                                  LOOK(detail.x0),
                                  LOOK(detail.yx),
                                  LOOK(detail.yy),
                                  LOOK(detail.y0),
                                  LOOK(detail.width),
                                  LOOK(detail.height),
                                  LOOK(detail.start_x),
                                  LOOK(detail.start_y),
                                  LOOK(detail.texture_width),
                                  LOOK(detail.texture_height),
                                  LOOK(detail.footprint),
                                  LOOK(detail.taps),
                                  LOOK(detail.magnified),
                                  LOOK(overview.xx),
                                  LOOK(workspace.r),
                                  LOOK(checker_light.g),
                                  LOOK(checker_dark.b),
                                  LOOK(canvas_left),
                                  LOOK(canvas_top),
                                  LOOK(canvas_right),
                                  LOOK(canvas_bottom),
                                  LOOK(scale),
                                  LOOK(grid_pitch),
                                  LOOK(stripes),
                                  LOOK(ants),
                                  LOOK(ants_step),
                                  LOOK(window_height),
                                  {0}});
    }
}
