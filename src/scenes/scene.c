#include "scenes/scene.h"

#include "util/memory.h"

const Scene *const SCENES[] = {&lattice_scene, &sunflower_scene, &flock_scene,   &row_scene,
                               &traffic_scene, &clusters_scene,  &scatter_scene, &chain_scene,
                               &cloth_scene,   &block_scene,     &pile_scene,    NULL};

// A particle's columns on the host, and one frame of it.
#define BYTES_PER_PARTICLE 160

Status scene_resize(SceneRequest *request, double count, Error *error)
{
    if (!(count <= MAX_PARTICLES))
        return FAIL(error, STATUS_BAD_INPUT, "%.4g particles are more than the limit of %d", count,
                    MAX_PARTICLES);
    const double memory = memory_limit(), bytes = count * (BYTES_PER_PARTICLE + request->further_bytes);
    if (bytes > memory)
        return FAIL(error, STATUS_BAD_INPUT,
                    "%.4g particles need %.3g GB of memory, and only %.3g GB can be had", count, 1e-9 * bytes,
                    1e-9 * memory);
    return particles_resize(request->particles, (size_t)count, error);
}

Status scene_require_box(const SceneRequest *request, Error *error)
{
    return request->box->bounded ? STATUS_OK : FAIL(error, STATUS_BAD_INPUT, "this scene needs a box");
}
