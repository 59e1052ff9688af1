// Built-in initial states.
#pragma once

#include "core/mesh.h"
#include "core/parameter.h"
#include "core/particles.h"

// Random places without overlaps, in the box or in a ball.
typedef struct {
    bool is_wanted;
    uint64_t seed;
    Vec center;
    double ball_radius; // 0 for the box
} Packing;

typedef struct {
    const Box *box;
    Particles *particles; // empty at first
    Mesh *mesh;           // likewise; a body fills it
    double spacing;       // a scene on a lattice sets this
    double end_mass;      // if above 0, the last particle has this mass, whatever the body's options say
    double further_bytes; // that each particle will need, besides its columns
    // Whether x is `margin` or more from the solid side of each plane, sphere and displaced wall.
    bool (*is_clear)(const void *boundaries, Vec x, double margin);
    const void *boundaries;
    Packing packing; // a scene asks for it instead of placing its particles
} SceneRequest;

typedef struct {
    const char *name, *summary;
    const Parameter *options;
    size_t options_size;
    Status (*build)(const void *options, SceneRequest *request, Error *error);
    bool is_body; // it makes a mesh, and also takes the options of experiment/start/body.h
    bool needs_3d;
} Scene;

extern const Scene lattice_scene, sunflower_scene, flock_scene, row_scene, traffic_scene, clusters_scene,
    scatter_scene, chain_scene, cloth_scene, block_scene, pile_scene, packing_scene, mixture_scene;

// NULL-terminated.
extern const Scene *const SCENES[];

#define GOLDEN_ANGLE (M_PI * (3 - sqrt(5)))

// Allocates `count` particles, or fails with a message if that is too many.
Status scene_resize(SceneRequest *request, double count, Error *error);
Status scene_require_box(const SceneRequest *request, Error *error);

// Scenes are laid out in the upright box that has the same origin and sides. These two carry a point from
// there to the true box, and leave it alone if that is upright.

// To the same fractions of the tilted edges.
Vec scene_slant(const Box *box, Vec x);

// For a site of a lattice with this pitch. The lattice leans by half a pitch at most, so that its rows meet
// across each seam. No two sites come nearer than the least pitch.
Vec scene_lean(const Box *box, Vec pitch, Vec x);
