// Draws pictures with OpenGL 3.3 core. Every call needs the same current context, on the same thread.
#pragma once

#ifdef __cplusplus
extern "C" {
#endif

#include "viewer/draw/color_map.h"
#include "viewer/draw/picture.h"

typedef struct Renderer Renderer;

// A part of the bound framebuffer, as glViewport takes it. The framebuffer needs 24 bits of depth, and no
// multisampling.
typedef struct {
    int left, bottom;
    PictureSize size;
} Viewport;

// What the caller needs for a color bar and a status line.
typedef struct {
    bool has_values;
    ColorRange range;    // the shot's, or that of a live run's points
    bool shares_buffers; // a feed's points went from OpenCL to OpenGL without the host
} Drawn;

// Make it before any OpenCL solver, or else that solver's buffers are copied and not shared.
Status renderer_create(Renderer **renderer, Error *error);
void renderer_destroy(Renderer *renderer);

// The name of the OpenGL device.
const char *renderer_device(void);

// Clears the viewport and draws in it. `drawn` may be NULL.
Status renderer_draw(Renderer *renderer, const Picture *picture, Viewport viewport, Drawn *drawn,
                     Error *error);

// The index of the particle that is seen at this pixel, or within a few pixels of it. Else it is -1.
Status renderer_pick(Renderer *renderer, const Picture *picture, PictureSize size, Pixel pixel,
                     long *particle, Error *error);

// ---- offscreen.c

typedef struct Offscreen Offscreen;

// Makes a context current that needs no display, and binds a framebuffer of this size. It is on a GPU if EGL
// has one. Without EGL or OpenGL 3.3 this is STATUS_UNSUPPORTED.
Status offscreen_open(Offscreen **offscreen, PictureSize size, Error *error);
void offscreen_close(Offscreen *offscreen);

// ---- screenshot.c

// Reads the bound framebuffer: three bytes a pixel, the top row first.
void screenshot_read(Viewport viewport, unsigned char *pixels);

// The same as a PNG file. It is written with output_open, so open its destination first.
Status screenshot_save(Viewport viewport, const char *path, Error *error);

#ifdef __cplusplus
}
#endif
