#include "scenes/scene.h"

#include "util/memory.h"

const Scene *const SCENES[] = {
    &lattice_scene,  &sunflower_scene, &flock_scene,   &row_scene,   &traffic_scene,
    &clusters_scene, &scatter_scene,   &chain_scene,   &cloth_scene, &block_scene,
    &pile_scene,     &packing_scene,   &mixture_scene, NULL};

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

Vec scene_slant(const Box *box, Vec x)
{
    for (int later = 1; later < box->dimension && box_is_tilted(box); later++) {
        Vec tilt = box_edge(box, later);
        tilt.e[later] = 0;
        x = vec_step(x, box_face_gap(box, later, false, x) / box_side(box, later), tilt);
    }
    return x;
}

// The shift along `axis` that takes a lattice's row, or its layer, to the next image along `later`.
static double misfit(const Box *box, int later, int axis, double offset, Vec pitch)
{
    return box->periodic[later] ? remainder(box_period(box, later).e[axis] - offset, pitch.e[axis]) : 0;
}

// The upright box has the same images as the tilted one, so a periodic axis needs no more than the lean.
// Along an open one, whole pitches keep the sites between the faces.
static double follow_faces(const Box *box, int axis, double lean, double slant, Vec pitch)
{
    return lean + (box->open[axis] ? pitch.e[axis] * round((slant - lean) / pitch.e[axis]) : 0);
}

Vec scene_lean(const Box *box, Vec pitch, Vec x)
{
    if (box_is_upright(box))
        return x;
    const Vec tilt = box_tilt(box);
    const double slope = misfit(box, 1, 0, 0, pitch) / box_side(box, 1);
    double lean = 0, slant = 0;
    if (box->dimension == 3) {
        const double layer = box_face_gap(box, 2, false, x) / box_side(box, 2);
        const double along_y = misfit(box, 2, 1, 0, pitch);
        const double by_rows = follow_faces(box, 1, layer * along_y, layer * tilt.e[2], pitch);
        lean = layer * misfit(box, 2, 0, slope * (tilt.e[2] - along_y), pitch) - slope * layer * along_y;
        slant = layer * (tilt.e[1] - tilt.e[0] * tilt.e[2] / box_side(box, 1));
        x.e[1] += by_rows;
    }
    const double height = box_face_gap(box, 1, false, x);
    x.e[0] +=
        follow_faces(box, 0, lean + slope * height, slant + tilt.e[0] * height / box_side(box, 1), pitch);
    return x;
}
