#include "core/random.h"
#include "scenes/scene.h"

typedef struct {
    long count, seed;
    double spacing, jitter;
    Vec center;
} Options;

#define ROW(member, kind) PARAMETER(Options, member, kind)
static const Parameter OPTIONS[] = {
    {ROW(count, INTEGER), "40", "the number of particles", POSITIVE},
    {ROW(spacing, NUMBER), "0.9", "particle i is this times sqrt(i + 0.5) from the center", POSITIVE},
    {ROW(center, POINT), "0", "the center"},
    {ROW(jitter, NUMBER), "0", "each coordinate moves by up to this many spacings", NOT_NEGATIVE},
    {ROW(seed, INTEGER), "1", "picks the jitter", NOT_NEGATIVE},
    {0},
};

static Status build(const void *options, SceneRequest *request, Error *error)
{
    const Options *o = options;
    TRY(scene_resize(request, (double)o->count, error));
    Random random = {.seed = (uint64_t)o->seed};
    for (size_t i = 0; i < request->particles->count; i++) {
        const double angle = (double)i * GOLDEN_ANGLE;
        const Vec x = vec_step(o->center, o->spacing * sqrt((double)i + 0.5), vec(cos(angle), sin(angle), 0));
        request->particles->x[i] =
            vec_step(x, o->jitter * o->spacing, random_in_cube(&random, request->box->dimension));
    }
    return STATUS_OK;
}

const Scene sunflower_scene = {"sunflower", "a spiral at the golden angle", OPTIONS, sizeof(Options),
                               .build = build};
