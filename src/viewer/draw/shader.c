#include "viewer/draw/shader.h"

#include <string.h>

// Lengths are in half heights, along the camera's axes. A point is seen at its x and y divided by w_of.
// clang-format off
static const char PRELUDE[] = "#version 330 core\n" GLSL(
    uniform vec4 viewport;
    uniform float perspective, nearest, fade;
    uniform vec3 background, not_a_number;
    uniform sampler1D map;

    float w_of(vec3 p) { return 1.0 - perspective * p.z; }
    float depth_of(float w) { return 1.0 - nearest / w; }

    vec3 mapped(float fraction)
    {
        float colors = float(textureSize(map, 0));
        float at = (0.5 + clamp(fraction, 0.0, 1.0) * (colors - 1.0)) / colors;
        return isnan(fraction) ? not_a_number : textureLod(map, at, 0.0).rgb;
    }
);
// clang-format on

static Status attach(GLuint program, GLenum kind, const char *const *parts, Error *error)
{
    const char *all[4] = {PRELUDE};
    GLsizei count = 1;
    for (; *parts; parts++)
        all[count++] = *parts;
    const GLuint shader = glCreateShader(kind);
    glShaderSource(shader, count, all, NULL);
    glCompileShader(shader);
    GLint compiled = 0;
    char log[1024] = "";
    glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    glGetShaderInfoLog(shader, sizeof log, NULL, log);
    glAttachShader(program, shader);
    glDeleteShader(shader);
    return compiled ? STATUS_OK : FAIL(error, STATUS_CANNOT_RUN, "OpenGL refuses a shader: %s", log);
}

static Vec rgb(Ink ink)
{
    return vec_scale(1 / 255.0, vec(ink.red, ink.green, ink.blue));
}

Status shader_create(GLuint *program, const char *const *vertex, const char *const *fragment, Error *error)
{
    *program = glCreateProgram();
    TRY(attach(*program, GL_VERTEX_SHADER, vertex, error));
    TRY(attach(*program, GL_FRAGMENT_SHADER, fragment, error));
    glLinkProgram(*program);
    GLint linked = 0;
    char log[1024] = "";
    glGetProgramiv(*program, GL_LINK_STATUS, &linked);
    glGetProgramInfoLog(*program, sizeof log, NULL, log);
    if (!linked)
        return FAIL(error, STATUS_CANNOT_RUN, "OpenGL refuses a program: %s", log);
    glUseProgram(*program);
    static const char *const SAMPLERS[] = {[UNIT_MAP] = "map",
                                           [UNIT_PLACES] = "places",
                                           [UNIT_DETAILS] = "details",
                                           [UNIT_Z_ORDER] = "z_order",
                                           [UNIT_FIELD] = "field"};
    for (int unit = 0; unit < (int)COUNT_OF(SAMPLERS); unit++)
        shader_set_int(*program, SAMPLERS[unit], unit);
    shader_set_float(*program, "nearest", NEAREST);
    shader_set_vec(*program, "background", rgb(INK(BACKGROUND, 1)));
    shader_set_vec(*program, "not_a_number", rgb(INK(MARKED, 1)));
    return STATUS_OK;
}

void shader_use(GLuint program, const Pane *pane)
{
    const Viewport *at = &pane->viewport;
    glUseProgram(program);
    glUniform4f(glGetUniformLocation(program, "viewport"), (float)at->left, (float)at->bottom,
                (float)at->size.width, (float)at->size.height);
    shader_set_float(program, "perspective", pane->perspective);
    shader_set_float(program, "fade", pane->fade);
}

void shader_set_int(GLuint program, const char *name, int value)
{
    glUniform1i(glGetUniformLocation(program, name), value);
}

void shader_set_float(GLuint program, const char *name, double value)
{
    glUniform1f(glGetUniformLocation(program, name), (float)value);
}

void shader_set_vec(GLuint program, const char *name, Vec value)
{
    glUniform3f(glGetUniformLocation(program, name), (float)value.e[0], (float)value.e[1], (float)value.e[2]);
}

bool renderer_is_software(void)
{
    return strstr(renderer_device(), "llvmpipe") != NULL;
}

GLuint texture_create(int unit, GLenum target)
{
    GLuint texture;
    glGenTextures(1, &texture);
    glActiveTexture(GL_TEXTURE0 + (GLenum)unit);
    glBindTexture(target, texture);
    if (target != GL_TEXTURE_BUFFER) {
        glTexParameteri(target, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
        glTexParameteri(target, GL_TEXTURE_MAG_FILTER, GL_LINEAR);
        glTexParameteri(target, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    }
    return texture;
}
