#include "scenes/scene.h"

typedef struct {
    long side;
    double speed;
} Options;

static const Parameter OPTIONS[] = {
    {PARAMETER(Options, side, INTEGER), "6", "boids along each of x and y", POSITIVE},
    {PARAMETER(Options, speed, NUMBER), "0.8", "boid i flies at this speed, at the angle sin i"},
    {0},
};

static Status build(const void *options, SceneRequest *request, Error *error)
{
    const Options *o = options;
    const Box *box = request->box;
    const double side = (double)o->side;
    TRY(scene_require_box(request, error));
    TRY(scene_resize(request, side * side, error));
    for (size_t i = 0; i < request->particles->count; i++) {
        const double index = (double)i, angle = index * GOLDEN_ANGLE;
        const double column = fmod(index, side) + 0.5 + 0.3 * cos(angle),
                     row = floor(index / side) + 0.5 + 0.3 * sin(angle);
        request->particles->x[i] =
            scene_slant(box, vec_add(box->origin, vec(box_side(box, 0) / side * column,
                                                      box_side(box, 1) / side * row, box_side(box, 2) / 2)));
        request->particles->v[i] = vec_scale(o->speed, vec(cos(sin(index)), sin(sin(index)), 0));
    }
    return STATUS_OK;
}

const Scene flock_scene = {"flock", "an uneven square of boids that head roughly along x", OPTIONS,
                           sizeof(Options), .build = build};
