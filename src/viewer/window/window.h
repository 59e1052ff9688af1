// The window on the display, and its keys.
#pragma once

#include "viewer/window/view.h"

typedef struct Window Window;

// Makes its OpenGL context current. It is hidden until it is shown or run.
Status window_open(Window **window, const char *name, PictureSize size, Error *error);
void window_close(Window *window);

// Takes input and draws, until the user closes it or the player fails to load.
Status window_run(Window *window, View *view, Error *error);

// For a script's frames: binds a framebuffer of the size that was asked for. The window's own may be resized
// or covered, and then has other pixels.
Status window_bind_copy(Window *window, Error *error);

// Shows that framebuffer. False if the user has closed the window.
bool window_show_copy(Window *window);
