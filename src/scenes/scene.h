// Built-in initial states.
#pragma once

#include "core/box.h"
#include "core/parameter.h"
#include "core/particles.h"

typedef struct {
    const Box *box;
    Particles *particles; // empty at first
    double spacing;       // a scene on a lattice sets this
} SceneRequest;

typedef struct {
    const char *name, *summary;
    const Parameter *options;
    size_t options_size;
    Status (*build)(const void *options, SceneRequest *request, Error *error);
} Scene;

extern const Scene lattice_scene, sunflower_scene, flock_scene, row_scene, traffic_scene, clusters_scene,
    scatter_scene;

// NULL-terminated.
extern const Scene *const SCENES[];

#define GOLDEN_ANGLE (M_PI * (3 - sqrt(5)))

// Allocates `count` particles, or fails with a message if that is too many.
Status scene_resize(SceneRequest *request, double count, Error *error);
Status scene_require_box(const SceneRequest *request, Error *error);
