// One state as the camera sees it. The parts of the renderer all draw into a pane.
#pragma once

#include "viewer/draw/draw.h"

typedef struct {
    uint8_t red, green, blue, alpha;
} Ink;

#define INK(hex, opacity) ((Ink){(hex) >> 16, (hex) >> 8 & 255, (hex) % 256, (uint8_t)(255 * (opacity))})

enum {
    BACKGROUND = 0x15171c,
    PLAIN = 0x5b9bd5, // a particle without a value
    FIXED = 0xb8bcc4,
    WALL = 0xc3c8d2,
    MOVING_WALL = 0xffa94d,
    SEAM = 0x7fa6d9,
    OBSTACLE = 0x767d8a,
    LINK = 0xe6e8ec,
    PICKED = 0xffffff,
    NEIGHBOR = 0xff8fd8,
    MARKED = 0xff3b30,
    MOVED = 0xffa94d
};

enum { MAP_COLORS = 256 };

// Nothing is drawn that is nearer to the eye than this share of the target's distance.
#define NEAREST 0.02

typedef struct {
    const Picture *picture;
    const Shot *shot;
    const Frame *frame; // NULL for fields and for a live run
    Indices neighbors;
    Viewport viewport;
    Box box;
    Vec axes[3];
    double perspective;                // 1 / EYE_DISTANCE, or 0 in 2D
    double point_radius;               // of a particle that has none
    double face_edge;                  // the mean edge of a body with faces in 3D; else 0
    const struct Obstacles *obstacles; // may be NULL
    const Ink *map;                    // MAP_COLORS of them
    ColorRange range;
    Vec shift;   // to the periodic image that is being drawn
    double fade; // how far its colors go toward the background
} Pane;

// The renderer adds the obstacles and the map.
Pane pane_of(const Picture *picture, int side, Viewport viewport);

static inline bool pane_is_3d(const Pane *pane)
{
    return pane->perspective > 0;
}

// From the target, in half heights. The first is along the scene's axes, and the second along the camera's.
Vec pane_relative(const Pane *pane, Vec x);
Vec pane_seen(const Pane *pane, Vec x);

// From the eye to a point of the scene. It is not a unit vector.
Vec pane_sight(const Pane *pane, Vec x);

// The length of a pixel at the target's depth.
double pane_pixel(const Pane *pane);

// Where a value lies in the range, from 0 to 1 or beyond.
float pane_fraction(const Pane *pane, double value);
Ink pane_value_ink(const Pane *pane, double value);

// The true radius of a particle, or the one that a point is given.
double pane_radius(const Pane *pane, size_t i);

// Whether the image at this shift lies beyond a face of the box that is toward the eye. Never in 2D.
bool pane_hides_box(const Pane *pane, Vec shift);

// The shifts to the images around the box, if they are asked for. Those that would hide it are left out.
size_t pane_images(const Pane *pane, Vec shifts[26]);

PictureLayout picture_layout(const Picture *picture);

// May be NULL. It can take a pass over the particles.
const struct Obstacles *shot_obstacles(const Shot *shot);
