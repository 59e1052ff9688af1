// The sizes of a random packing. The places are left to experiment/start/relaxation.h, which has the
// boundaries.
#include "core/random.h"
#include "scenes/scene.h"

typedef struct {
    long count, sizes, seed;
    double radius, density, spread, speed, drive;
    Vec center;
} Options;

#define ROW(member, kind) PARAMETER(Options, member, kind)
static const Parameter OPTIONS[] = {
    {ROW(count, INTEGER), NULL, "the number of particles", POSITIVE},
    {ROW(radius, NUMBER), NULL, "the largest radius; a particle of that size has mass 1", POSITIVE},
    {ROW(density, NUMBER), NULL, "the share of the area or volume that the particles cover", FROM_0_TO_1},
    {ROW(spread, NUMBER), "0", "radii go down evenly by up to this share, and masses with the volume",
     FROM_0_TO_1},
    {ROW(sizes, INTEGER), NULL, "the number of different radii (one for each particle if unset)", POSITIVE},
    {ROW(center, POINT), NULL, "of the ball (that of the box if unset, or 0)"},
    {ROW(speed, NUMBER), "0", "of each particle, in a random direction", NOT_NEGATIVE},
    {ROW(drive, NUMBER), "0", "the same for its own force", NOT_NEGATIVE},
    {ROW(seed, INTEGER), "1", "picks all that is random", NOT_NEGATIVE},
    {0},
};

// The box less its obstacles. The points are an evenly spread sequence, so no seed changes the result.
static double free_volume(const SceneRequest *request)
{
    enum { POINTS = 1 << 16 };
    double clear = 0;
    for (int k = 0; k < POINTS; k++) {
        const Vec fractions = vec((k + 0.5) / POINTS, fmod(k * sqrt(2), 1), fmod(k * sqrt(3), 1));
        clear += request->is_clear(request->boundaries, box_point(request->box, fractions), 0);
    }
    return box_volume(request->box) * (clear / POINTS);
}

// The radius of the kth particle, as a share of the largest.
static double share_of(const Options *o, size_t k, size_t count)
{
    const size_t sizes = o->sizes > 0 && (size_t)o->sizes < count ? (size_t)o->sizes : count;
    return sizes == 1 ? 1 : 1 - o->spread * (double)(k % sizes) / (double)(sizes - 1);
}

// The mean volume of a particle, if the largest radius is 1.
static double mean_volume(const Options *o, size_t count, int dimension)
{
    double sum = 0;
    for (size_t k = 0; k < count; k++)
        sum += pow(share_of(o, k, count), dimension);
    return unit_ball_volume(dimension) * sum / (double)count;
}

static Status build(const void *options, SceneRequest *request, Error *error)
{
    const Options *o = options;
    const Box *box = request->box;
    const int dimension = box->dimension, given = (o->count > 0) + !isnan(o->radius) + !isnan(o->density);
    if (given < (box->bounded ? 2 : 3))
        return FAIL(
            error, STATUS_BAD_INPUT,
            "a packing needs two of 'count', 'radius' and 'density' to fill a box, or all three for a "
            "ball");
    if (o->density == 0 || o->spread == 1)
        return FAIL(error, STATUS_BAD_INPUT, "'density' must be above 0, and 'spread' below 1");
    double volume = given == 2 ? free_volume(request) : 0, count = (double)o->count;
    if (given == 2 && volume == 0)
        return FAIL(error, STATUS_BAD_INPUT, "the planes and spheres leave no room in the box");
    enum { SAMPLE = 5040 }; // divisible by the usual numbers of sizes
    if (o->count <= 0)
        count = fmax(
            1, round(o->density * volume / (mean_volume(o, SAMPLE, dimension) * pow(o->radius, dimension))));
    TRY(scene_resize(request, count, error));
    Particles *p = request->particles;
    const double covered = count * mean_volume(o, p->count, dimension);
    const double radius = isnan(o->radius) ? pow(o->density * volume / covered, 1.0 / dimension) : o->radius;
    request->packing = (Packing){.is_wanted = true, .seed = (uint64_t)o->seed};
    if (given == 3) {
        volume = covered * pow(radius, dimension) / o->density;
        request->packing.ball_radius = pow(volume / unit_ball_volume(dimension), 1.0 / dimension);
        request->packing.center = isnan(o->center.e[0]) ? box_center(box) : o->center;
    } else if (!isnan(o->center.e[0])) {
        return FAIL(error, STATUS_BAD_INPUT,
                    "'center' is for a ball, which needs 'count', 'radius' and 'density'");
    }
    Random random = {.seed = (uint64_t)o->seed};
    // Sizes are shuffled, so that a sweep in the order of the ids does not go by size.
    for (size_t i = 0; i < p->count; i++) {
        const size_t other = (size_t)(random_bits(&random) % (i + 1));
        p->radius[i] = p->radius[other];
        p->radius[other] = radius * share_of(o, i, p->count);
    }
    for (size_t i = 0; i < p->count; i++) {
        p->mass[i] = pow(p->radius[i] / radius, dimension);
        p->v[i] = vec_step(p->v[i], o->speed, random_direction(&random, dimension));
        p->force[i] = vec_step(p->force[i], o->drive, random_direction(&random, dimension));
    }
    request->spacing = pow(volume / count, 1.0 / dimension);
    return STATUS_OK;
}

const Scene packing_scene = {.name = "packing",
                             .summary = "a random packing without overlaps, of a given density",
                             .options = OPTIONS,
                             .options_size = sizeof(Options),
                             .build = build};
