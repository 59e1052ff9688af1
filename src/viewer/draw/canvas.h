// A framebuffer that belongs to no window.
#pragma once

#include "viewer/draw/shader.h"

typedef struct {
    GLuint framebuffer, layers[2];
} Canvas;

// Binds it too. Free it even if this fails.
Status canvas_create(Canvas *canvas, PictureSize size, Error *error);
void canvas_free(Canvas *canvas);
