// What to draw, and how. A picture owns nothing, and what it points to is read only during a call.
#pragma once

#include "viewer/draw/camera.h"
#include "viewer/player/shot.h"

// Without a reference in the shot, each of these is LAYOUT_SINGLE.
typedef enum {
    LAYOUT_SINGLE,
    LAYOUT_SIDE_BY_SIDE, // the solver on the left, and the reference on the right
    LAYOUT_OVERLAID,     // the reference as outlines over the solver
} PictureLayout;

typedef struct {
    double least, most;
} ColorRange;

typedef struct {
    const size_t *items;
    size_t count;
} Indices;

// All zero, but for the shot and the camera, this is a good picture.
typedef struct {
    const Shot *shot;
    Camera camera;
    PictureLayout layout;
    Indices neighbors[2]; // of the picked particle, for the solver and the reference
    Indices marked;       // these get a red ring
    bool shows_images, shows_cells, hides_constraints;
    double point_scale;  // enlarges particles that have no radius; 0 counts as 1
    int slice_axis;      // of fields in 3D: 0 for z, 1 for x, 2 for y
    double slice_offset; // from the box's middle, between -0.5 and 0.5 of its side
} Picture;

// Frames the box, the particles and the spheres. `size` is that of the whole picture.
Camera picture_framing(const Picture *picture, PictureSize size);

// Side by side, each state has a pane of half the width. The camera's functions take a pane's size, and
// pixels within it. This returns that size, and makes `pixel` relative to the pane it is in, unless it is
// NULL.
PictureSize picture_pane(const Picture *picture, PictureSize size, Pixel *pixel);
