// `view --frames N`: a step and a frame in turn, so that each run draws the same pictures.
#pragma once

#include "viewer/window/window.h"

typedef struct {
    Window *window; // NULL offscreen
    PictureSize size;
    long frames;
    bool stays;             // no step is taken
    const char *screenshot; // NULL for none
    long every;             // each frame whose number is a multiple of this is saved too; 0 for none
} Script;

// Waits for the command that was sent last, or else for the loading. Returns the player's error, if it has
// one.
Status await_player(View *view, Error *error);

// A run that blows up ends the script, after its last picture is saved. Offscreen, the frame rate is printed.
Status script_run(const Script *script, View *view, Error *error);
