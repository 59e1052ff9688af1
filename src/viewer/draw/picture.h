// What to draw. A picture owns nothing, and what it points to is read only during a call.
#pragma once

#include "core/case.h"
#include "core/grid/fields.h"
#include "viewer/draw/camera.h"

struct PointFeed;

// One solver's state at one time. It has a frame, fields or a feed; with none, the case's start is drawn.
typedef struct {
    const Case *setup; // its model may be NULL
    const Frame *frame;
    const Fields *fields;
    double fields_time;
    struct PointFeed *feed; // of opencl/live; it brings its own time and values
    // The color's value, by particle or by Cell.id. If NULL, particles are plain, and fields show their dye
    // or else their speed.
    const double *values;
    const uint32_t *neighbors; // of the picked particle, as indices
    size_t neighbor_count;
} DrawnState;

typedef enum {
    LAYOUT_SINGLE,
    LAYOUT_SIDE_BY_SIDE, // the first state on the left
    LAYOUT_OVERLAID,     // the second state as outlines over the first
} PictureLayout;

typedef struct {
    double least, most;
    bool is_logarithmic; // then both are positive
} ColorRange;

// All zero, but for the first state and the camera, this is a good picture.
typedef struct {
    DrawnState states[2];
    PictureLayout layout;
    Camera camera;
    ColorRange range; // unless `least` is below `most`, the values' own range is taken
    bool shows_images, shows_cells, hides_constraints;
    double point_scale;     // enlarges particles that have no radius; 0 counts as 1
    int slice_axis;         // of fields in 3D: 0 for z, 1 for x, 2 for y
    double slice_offset;    // from the box's middle, between -0.5 and 0.5 of its side
    const uint32_t *marked; // indices of particles that get a red ring
    size_t marked_count;
    bool has_picked;
    uint32_t picked;
} Picture;

// Frames the box, the particles and the spheres of the first state. `size` is that of the whole picture.
Camera picture_framing(const Picture *picture, PictureSize size);

// Side by side, each state has a pane of half the width. The camera's functions take a pane's size, and
// pixels within it. This returns that size, and makes `pixel` relative to the pane it is in, unless it is
// NULL.
PictureSize picture_pane(const Picture *picture, PictureSize size, Pixel *pixel);
