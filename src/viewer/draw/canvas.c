#include "viewer/draw/canvas.h"

Status canvas_create(Canvas *canvas, PictureSize size, Error *error)
{
    glGenFramebuffers(1, &canvas->framebuffer);
    glGenRenderbuffers(2, canvas->layers);
    GLint largest = 0;
    glGetIntegerv(GL_MAX_RENDERBUFFER_SIZE, &largest);
    if (size.width < 1 || size.height < 1 || size.width > largest || size.height > largest)
        return FAIL(error, STATUS_BAD_INPUT, "a picture's sides are from 1 to %d pixels on %s, not %d x %d",
                    largest, renderer_device(), size.width, size.height);
    glBindFramebuffer(GL_FRAMEBUFFER, canvas->framebuffer);
    for (int k = 0; k < 2; k++) {
        glBindRenderbuffer(GL_RENDERBUFFER, canvas->layers[k]);
        glRenderbufferStorage(GL_RENDERBUFFER, k == 0 ? GL_RGBA8 : GL_DEPTH_COMPONENT24, size.width,
                              size.height);
        glFramebufferRenderbuffer(GL_FRAMEBUFFER, k == 0 ? GL_COLOR_ATTACHMENT0 : GL_DEPTH_ATTACHMENT,
                                  GL_RENDERBUFFER, canvas->layers[k]);
    }
    glViewport(0, 0, size.width, size.height);
    if (glCheckFramebufferStatus(GL_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE)
        return FAIL(error, STATUS_CANNOT_RUN, "OpenGL cannot make a picture of %d x %d pixels", size.width,
                    size.height);
    return STATUS_OK;
}

void canvas_free(Canvas *canvas)
{
    glDeleteFramebuffers(1, &canvas->framebuffer);
    glDeleteRenderbuffers(2, canvas->layers);
}
