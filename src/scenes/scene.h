// Built-in initial states.
#pragma once

#include "core/mesh.h"
#include "core/parameter.h"
#include "core/particles.h"

typedef struct {
    const Box *box;
    Particles *particles; // empty at first
    Mesh *mesh;           // likewise; a body fills it
    double spacing;       // a scene on a lattice sets this
    double end_mass;      // if above 0, the last particle has this mass, whatever the body's options say
    double further_bytes; // that each particle will need, besides its columns
} SceneRequest;

typedef struct {
    const char *name, *summary;
    const Parameter *options;
    size_t options_size;
    Status (*build)(const void *options, SceneRequest *request, Error *error);
    bool is_body; // it makes a mesh, and also takes the options of experiment/body.h
    bool needs_3d;
} Scene;

extern const Scene lattice_scene, sunflower_scene, flock_scene, row_scene, traffic_scene, clusters_scene,
    scatter_scene, chain_scene, cloth_scene, block_scene, pile_scene;

// NULL-terminated.
extern const Scene *const SCENES[];

#define GOLDEN_ANGLE (M_PI * (3 - sqrt(5)))

// Allocates `count` particles, or fails with a message if that is too many.
Status scene_resize(SceneRequest *request, double count, Error *error);
Status scene_require_box(const SceneRequest *request, Error *error);
