#include "gpu/program.h"

#include "base/error.h"

#include <scumble/blend.h>

static const char formulas[] =
#include "dialect.glsl.inc"

#include "formulas.h.inc"

#include "step.h.inc"
    ;

static const char triangle[] = "void main() { gl_Position = vec4(gl_VertexID == 1 ? 3 : -1, "
                               "gl_VertexID == 2 ? 3 : -1, 0, 1); }";

/* The modes' numbers and cases come from the same list as C's. */
static char *with_formulas(const char *text, int lanes)
{
    GString *source = g_string_new(NULL);
    g_string_printf(source, "#define LANES %d\n", lanes);
#define DEFINE_NUMBER(constant, formula, name)                                                     \
    g_string_append_printf(source, "#define SCU_BLEND_" #constant " %d\n", SCU_BLEND_##constant);
    SCU_BLEND_MODES(DEFINE_NUMBER)
    DEFINE_NUMBER(PASS_THROUGH, , )
#define CASE_TEXT(constant, formula, name)                                                         \
    " case SCU_BLEND_" #constant ": return blend_" #formula "(b, s);"
    g_string_append(source, "#define BLEND_CASES" SCU_BLEND_MODES(CASE_TEXT) "\n");
    g_string_append(source, formulas);
    g_string_append(source, text);
    return g_string_free(source, false);
}

static void attach(GLuint program, GLenum stage, const char *text, GString *log)
{
    const char *version = epoxy_is_desktop_gl() ? "#version 330 core\n" : "#version 300 es\n";
    if (stage == GL_COMPUTE_SHADER)
        version = epoxy_is_desktop_gl() ? "#version 430 core\n" : "#version 310 es\n";
    GLuint shader = glCreateShader(stage);
    glShaderSource(shader, 2, (const char *[]){version, text}, NULL);
    glCompileShader(shader);
    char said[1024] = "";
    glGetShaderInfoLog(shader, sizeof said, NULL, said);
    g_string_append(log, said);
    glAttachShader(program, shader);
    glDeleteShader(shader);
}

static GLuint build(GLenum stage, const char *text, int lanes, GError **error)
{
    g_autoptr(GString) log = g_string_new(NULL);
    g_autofree char *source = with_formulas(text, lanes);
    GLuint program = glCreateProgram();
    if (stage == GL_FRAGMENT_SHADER)
        attach(program, GL_VERTEX_SHADER, triangle, log);
    attach(program, stage, source, log);
    glLinkProgram(program);
    GLint linked = false;
    glGetProgramiv(program, GL_LINK_STATUS, &linked);
    if (linked)
        return program;

    char said[1024] = "";
    glGetProgramInfoLog(program, sizeof said, NULL, said);
    glDeleteProgram(program);
    scu_set_error(error, SCU_ERROR_UNSUPPORTED, "The graphics driver refused a shader: %s%s",
                  log->str, said);
    return 0;
}

GLuint scu_gl_fragment_program(const char *text, GError **error)
{
    return build(GL_FRAGMENT_SHADER, text, 1, error);
}

GLuint scu_gl_compute_program(const char *text, int lanes, GError **error)
{
    return build(GL_COMPUTE_SHADER, text, lanes, error);
}

bool scu_gl_check(GError **error)
{
    GLenum code = glGetError();
    if (code == GL_OUT_OF_MEMORY)
        return scu_fail(error, SCU_ERROR_LIMIT, "The graphics card has run out of memory");
    if (code != GL_NO_ERROR)
        return scu_fail(error, SCU_ERROR_UNSUPPORTED, "The graphics driver reported error %#x",
                        code);
    return true;
}

bool scu_gl_is_software(void)
{
    const char *name = (const char *)glGetString(GL_RENDERER);
    return strstr(name, "llvmpipe") || strstr(name, "softpipe") || strstr(name, "SwiftShader");
}
