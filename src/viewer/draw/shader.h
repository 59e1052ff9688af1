// OpenGL programs, and what they all know of a pane.
#pragma once

#include "viewer/draw/pane.h"

#include <epoxy/gl.h>

#define GLSL(...) #__VA_ARGS__

// The texture units. The color map is always bound.
enum { UNIT_MAP, UNIT_PLACES, UNIT_DETAILS, UNIT_Z_ORDER, UNIT_FIELD };

// Each shader is a NULL-terminated list of up to three parts. Both begin with the uniforms that shader_use
// sets, and with the functions of shader.c.
Status shader_create(GLuint *program, const char *const *vertex, const char *const *fragment, Error *error);

void shader_use(GLuint program, const Pane *pane);

void shader_set_int(GLuint program, const char *name, int value);
void shader_set_float(GLuint program, const char *name, double value);
void shader_set_vec(GLuint program, const char *name, Vec value);

bool renderer_is_software(void);

// OpenGL takes an offset into a bound buffer as a pointer.
static inline const void *buffer_offset(size_t bytes)
{
    return (const void *)bytes; // NOLINT(performance-no-int-to-ptr)
}

// A texture of this kind, bound to its unit, with linear filtering and no wrapping.
GLuint texture_create(int unit, GLenum target);
