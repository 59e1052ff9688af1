#include "core/random.h"
#include "scenes/scene.h"

enum { FLOW_REST, FLOW_TAYLOR_GREEN, FLOW_SHEAR, FLOW_RANDOM, FLOW_COUETTE };
static const char *const FLOWS[] = {"rest", "taylor-green", "shear", "random", "couette", NULL};

typedef struct {
    double spacing, jitter, amplitude, drive, ball_radius;
    long seed;
    int flow;
    Vec fill, drift, ball, ball_force, ball_velocity;
} Options;

#define ROW(member, kind) PARAMETER(Options, member, kind)
static const Parameter OPTIONS[] = {
    {ROW(spacing, NUMBER), "1", "sites are at the centers of cells this wide", POSITIVE},
    {ROW(fill, VECTOR), NULL, "the size of the filled block at the origin (the box if unset)"},
    {ROW(jitter, NUMBER), "0", "each coordinate moves by up to this many spacings", NOT_NEGATIVE},
    {ROW(seed, INTEGER), "1", "picks the jitter and the random directions", NOT_NEGATIVE},
    {ROW(flow, CHOICE), "rest", "the velocity field", .choices = FLOWS},
    {ROW(amplitude, NUMBER), "1", "the speed of the flow"},
    {ROW(drift, VECTOR), "0", "added to every velocity"},
    {ROW(drive, NUMBER), "0", "the size of each particle's own force, in a random direction"},
    {ROW(ball, POINT), NULL, "the center of a ball of sites that are filled too"},
    {ROW(ball_radius, NUMBER), "1", "its radius", POSITIVE},
    {ROW(ball_force, VECTOR), "0", "the own force of its particles, such as buoyancy"},
    {ROW(ball_velocity, VECTOR), "0", "added to the velocity of its particles"},
    {0},
};

// A wave follows the shortest edges that give the box's images, so that it is smooth across every seam.
static Vec flow_at(const Options *o, const Box *box, Vec offset, Random *random)
{
    const Box cell = box_reduced(box);
    const Vec fractions = box_fractions(&cell, vec_add(box->origin, offset));
    const bool is_tilted = box_is_tilted(&cell);
    const double kx = is_tilted ? 2 * M_PI * fractions.e[0] : 2 * M_PI * offset.e[0] / box_side(box, 0),
                 ky = is_tilted ? 2 * M_PI * fractions.e[1] : 2 * M_PI * offset.e[1] / box_side(box, 1);
    switch (o->flow) {
    case FLOW_TAYLOR_GREEN:
        return vec_step(vec(sin(kx) * cos(ky), 0, 0), -cos(kx) * sin(ky),
                        vec(box_tilt(&cell).e[0] / box_side(box, 1), 1, 0));
    case FLOW_SHEAR:
        return vec(sin(ky), 0, 0);
    case FLOW_RANDOM:
        return random_direction(random, box->dimension);
    case FLOW_COUETTE:
        return box_flow(box, vec_add(box->origin, offset));
    default:
        return vec(0, 0, 0);
    }
}

// False if the site stays empty.
static bool fill_site(const Options *o, const SceneRequest *request, Vec upright, size_t i, Random *random)
{
    const Box *box = request->box;
    Particles *particles = request->particles;
    const Vec x = vec_add(box->origin, upright),
              leaned = scene_lean(box, vec(o->spacing, o->spacing, o->spacing), x);
    const bool in_ball = box_distance(box, leaned, o->ball) < o->ball_radius;
    for (int axis = 0; axis < box->dimension && !in_ball; axis++)
        if (upright.e[axis] > o->fill.e[axis])
            return false;
    // Half a spacing, as from the lower walls, less a margin for rounding.
    if (!request->is_clear(request->boundaries, leaned, 0.499999 * o->spacing))
        return false;
    Vec site = vec_add(upright, vec_sub(leaned, x));
    if (o->jitter > 0)
        site = vec_step(site, o->jitter * o->spacing, random_in_cube(random, box->dimension));
    particles->x[i] = vec_add(box->origin, site);
    particles->v[i] = vec_step(o->drift, o->amplitude, flow_at(o, box, site, random));
    if (o->drive != 0)
        particles->force[i] = vec_scale(o->drive, random_direction(random, box->dimension));
    if (in_ball) {
        particles->v[i] = vec_add(particles->v[i], o->ball_velocity);
        particles->force[i] = vec_add(particles->force[i], o->ball_force);
    }
    return true;
}

static Status build(const void *options, SceneRequest *request, Error *error)
{
    const Options *o = options;
    const Box *box = request->box;
    TRY(scene_require_box(request, error));
    if (o->flow == FLOW_COUETTE && box->shear == 0)
        return FAIL(error, STATUS_BAD_INPUT, "the flow 'couette' needs a box with 'shear'");
    double sites[3] = {1, 1, 1};
    for (int axis = 0; axis < box->dimension; axis++) {
        const double extent =
            isnan(o->ball.e[0]) ? fmin(box_side(box, axis), o->fill.e[axis]) : box_side(box, axis);
        sites[axis] = ceil(extent / o->spacing - 0.5);
        if (sites[axis] < 1)
            return FAIL(error, STATUS_BAD_INPUT, "no site fits along %c", AXIS_NAMES[axis]);
    }
    TRY(scene_resize(request, sites[0] * sites[1] * sites[2], error));
    request->spacing = o->spacing;
    Random random = {.seed = (uint64_t)o->seed};
    size_t count = 0;
    for (long c = 0; c < (long)sites[2]; c++) {
        for (long b = 0; b < (long)sites[1]; b++) {
            for (long a = 0; a < (long)sites[0]; a++) {
                const Vec cell =
                    vec((double)a + 0.5, (double)b + 0.5, box->dimension == 3 ? (double)c + 0.5 : 0);
                count += fill_site(o, request, vec_scale(o->spacing, cell), count, &random);
            }
        }
    }
    if (count == 0)
        return FAIL(error, STATUS_BAD_INPUT, "no site is both filled and clear of the obstacles");
    return particles_resize(request->particles, count, error);
}

const Scene lattice_scene = {"lattice",
                             "a square or cubic lattice: a full box, a block of fluid, a drop or a plume",
                             OPTIONS, sizeof(Options), .build = build};
