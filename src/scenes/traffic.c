// Unequal particles that move in all directions, so that every seam and wall is used.
#include "core/random.h"
#include "scenes/scene.h"

typedef struct {
    long count, seed, fixed;
    double speed, drive, radius, spread;
} Options;

#define ROW(member, kind) PARAMETER(Options, member, kind)
static const Parameter OPTIONS[] = {
    {ROW(count, INTEGER), "21", "the number of particles", POSITIVE},
    {ROW(seed, INTEGER), "1", "picks places, directions, radii and masses", NOT_NEGATIVE},
    {ROW(speed, NUMBER), "0", "the largest speed; the smallest is half of it", NOT_NEGATIVE},
    {ROW(drive, NUMBER), "0", "the same for each particle's own force", NOT_NEGATIVE},
    {ROW(radius, NUMBER), NULL, "the largest radius (the model's if unset)", POSITIVE},
    {ROW(spread, NUMBER), "0", "radii go down by up to this share, and masses vary likewise", FROM_0_TO_1},
    {ROW(fixed, INTEGER), "0", "how many of the last particles are fixed", NOT_NEGATIVE},
    {0},
};

enum { CANDIDATES = 16, NEIGHBORS_AVOIDED = 256 };

// Best-candidate sampling: of some random points, the farthest from the particles so far.
static Vec best_candidate(const SceneRequest *request, size_t placed, Random *random)
{
    const Box *box = request->box;
    Vec best = box->origin;
    double best_clearance = -1;
    for (int attempt = 0; attempt < (placed < NEIGHBORS_AVOIDED ? CANDIDATES : 1); attempt++) {
        Vec x = box->origin;
        for (int axis = 0; axis < box->dimension; axis++)
            x.e[axis] += random_between(random, 0, box_side(box, axis));
        x = scene_slant(box, x);
        double clearance = (double)INFINITY;
        for (size_t j = 0; j < placed && placed < NEIGHBORS_AVOIDED; j++)
            clearance = fmin(clearance, box_distance(box, x, request->particles->x[j]));
        if (clearance > best_clearance) {
            best_clearance = clearance;
            best = x;
        }
    }
    return best;
}

static Status build(const void *options, SceneRequest *request, Error *error)
{
    const Options *o = options;
    const Box *box = request->box;
    Particles *particles = request->particles;
    TRY(scene_require_box(request, error));
    TRY(scene_resize(request, (double)o->count, error));
    const double volume = box_volume(box);
    request->spacing = pow(volume / (double)o->count, 1.0 / box->dimension);
    const Vec upright = vec(1, 0.9, box->dimension == 3 ? 1.1 : 0), ahead = vec_add(box->origin, upright);
    const Vec diagonal = vec_unit(vec_add(upright, vec_sub(scene_slant(box, ahead), ahead)));
    Random random = {.seed = (uint64_t)o->seed};
    for (size_t i = 0; i < particles->count; i++) {
        // The first two start just inside opposite corners, and move out through them.
        const Vec outward = vec_scale(i == 0 ? 1 : -1, diagonal);
        const Vec corner = i == 0 ? box_upper_corner(box) : box->origin;
        particles->x[i] =
            i < 2 ? vec_step(corner, -1e-3 * request->spacing, outward) : best_candidate(request, i, &random);
        const Vec heading = i < 2 ? outward : random_direction(&random, box->dimension);
        particles->v[i] = vec_scale(o->speed * random_between(&random, 0.5, 1), heading);
        particles->force[i] = vec_scale(o->drive * random_between(&random, 0.5, 1), heading);
        particles->radius[i] = o->radius * (1 - o->spread * random_between(&random, 0, 1));
        particles->mass[i] = exp(2 * o->spread * random_between(&random, -1, 1));
        particles->fixed[i] = particles->count - i <= (size_t)o->fixed;
    }
    return STATUS_OK;
}

const Scene traffic_scene = {"traffic", "unequal particles going every way, two of them through the corners",
                             OPTIONS, sizeof(Options), .build = build};
