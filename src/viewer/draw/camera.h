// Where the scene is seen from. All of it is in double, and only lengths relative to the target and in units
// of `half_height` reach OpenGL. So a far scene or a tiny one is drawn as exactly as any other.
#pragma once

#include "core/vec.h"

// A point of a picture in pixels, from its top left corner. The first pixel's center is (0.5, 0.5).
typedef struct {
    double x, y;
} Pixel;

typedef struct {
    int width, height;
} PictureSize;

// In 2D it looks straight down the z axis, without perspective. In 3D, y is up.
typedef struct {
    int dimension;
    Vec target;         // at the center of the picture
    double half_height; // of the picture, at the target's depth
    double yaw, pitch;  // in radians
    Vec lower, upper;   // of what was framed, which bounds the drawing of endless things
} Camera;

// In 3D, from the eye to the target, in units of `half_height`. The field of view is then 28 degrees.
#define EYE_DISTANCE 4.0

// Shows all of this region, from the usual direction.
Camera camera_framing(int dimension, Vec lower, Vec upper, PictureSize size);

// These take a drag of the mouse. A pan keeps the point under it there, at the target's depth.
void camera_orbit(Camera *camera, Pixel drag, PictureSize size);
void camera_pan(Camera *camera, Pixel drag, PictureSize size);

// A factor above 1 magnifies. The point at this pixel and at the target's depth stays where it is.
void camera_zoom(Camera *camera, double factor, Pixel at, PictureSize size);

// Unit vectors to the right, upward and toward the eye.
void camera_axes(const Camera *camera, Vec axes[3]);

// False for a point behind the eye.
bool camera_project(const Camera *camera, Vec x, PictureSize size, Pixel *pixel);

// The point at this pixel and at the target's depth.
Vec camera_point_at(const Camera *camera, Pixel pixel, PictureSize size);
