#include "scenes/scene.h"

typedef struct {
    long count;
    Vec first, offset, velocity;
} Options;

#define ROW(member, kind) PARAMETER(Options, member, kind)
static const Parameter OPTIONS[] = {
    {ROW(count, INTEGER), NULL, "the number of particles", POSITIVE, .required = true},
    {ROW(first, POINT), "0", "where particle 0 is"},
    {ROW(offset, VECTOR), NULL, "from each particle to the next", .required = true},
    {ROW(velocity, VECTOR), "0", "of every particle"},
    {0},
};

static Status build(const void *options, SceneRequest *request, Error *error)
{
    const Options *o = options;
    TRY(scene_resize(request, (double)o->count, error));
    for (size_t i = 0; i < request->particles->count; i++) {
        request->particles->x[i] = vec_step(o->first, (double)i, o->offset);
        request->particles->v[i] = o->velocity;
    }
    return STATUS_OK;
}

const Scene row_scene = {"row", "evenly spaced particles on a line", OPTIONS, sizeof(Options),
                         .build = build};
