// Particles on a line along x, whose contacts never open. Their places are the isotonic regression of their
// free paths, once the widths between them are taken out, and clamped between the walls.
#include "models/pbd.h"
#include "reference/oracles/oracles.h"
#include "util/pool.h"

// Particles that touch, and so move as one.
typedef struct {
    double mass, place;
    size_t end;
} Cluster;

typedef struct {
    double *packed; // the places if all touched
    Cluster *trains;
    double time, pushed[2]; // by each wall so far: the sum of the masses times how far it has displaced them
} Chain;

static double attraction_of(const Case *setup)
{
    return ((const PbdParameters *)setup->parameters)->attraction;
}

static double free_path(const Case *setup, size_t i, double t)
{
    const double k = attraction_of(setup);
    const Vec x = setup->particles.x[i];
    return x.e[0] + setup->model->outer_force(setup, i, x).e[0] * (k == 0 ? t : -expm1(-k * t) / k);
}

static Status require_chain(const Case *setup, Error *error)
{
    const Particles *particles = &setup->particles;
    if (!pbd_is_plain(setup))
        return DECLINE(error, "it knows no field, adhesion, links, pair force, growth or noise");
    if (setup->box.periodic[0] || attraction_of(setup) < 0)
        return DECLINE(error, "it needs an x axis with no seam, and no repulsion");
    for (size_t i = 0; i < particles->count; i++) {
        const Vec x = particles->x[i], f = setup->model->outer_force(setup, i, x);
        if (particles->fixed[i] || f.e[1] != 0 || f.e[2] != 0 || x.e[1] != particles->x[0].e[1] ||
            x.e[2] != particles->x[0].e[2])
            return DECLINE(error, "the particles must be free, and stay on one line along x");
        if (i > 0 && (x.e[0] - particles->x[i - 1].e[0] <
                          (particles->radius[i] + particles->radius[i - 1]) * (1 - PREMISE_TOLERANCE) ||
                      particles->force[i].e[0] > particles->force[i - 1].e[0]))
            return DECLINE(
                error, "ids must rise along x, with no overlap, and no particle may outrun the one behind");
    }
    return STATUS_OK;
}

static void form_trains(const Case *setup, Chain *chain, double t)
{
    Cluster *trains = chain->trains;
    for (size_t i = 0, count = 0; i < setup->particles.count; i++) {
        Cluster train = {setup->particles.mass[i], free_path(setup, i, t) - chain->packed[i], i + 1};
        for (; count > 0 && trains[count - 1].place > train.place; count--) {
            const Cluster *behind = &trains[count - 1];
            train.place =
                (train.mass * train.place + behind->mass * behind->place) / (train.mass + behind->mass);
            train.mass += behind->mass;
        }
        trains[count++] = train;
    }
}

// A wall can only push. So what it has done may fade with the attraction, but no faster.
static Status note_pushes(const Case *setup, Chain *chain, double t, const double pushed[2], double slack,
                          Error *error)
{
    const double fade = exp(-attraction_of(setup) * (t - chain->time));
    for (int wall = 0; wall < 2; wall++) {
        if (t == 0 && pushed[wall] > slack)
            return DECLINE(error, "a particle starts in a wall");
        if (pushed[wall] < fade * chain->pushed[wall] - slack)
            return DECLINE(error, "a wall lets go of the row at t = %g", setup->start + t);
        chain->pushed[wall] = pushed[wall];
    }
    chain->time = t;
    return STATUS_OK;
}

static Status place_chain(const Case *setup, void *context, const Boundaries *now, Frame *frame, Error *error)
{
    Chain *chain = context;
    const Particles *particles = &setup->particles;
    const size_t last = particles->count - 1;
    const double lowest = now->lower.e[0] + particles->radius[0],
                 highest = now->upper.e[0] - particles->radius[last] - chain->packed[last];
    if (lowest > highest + PREMISE_TOLERANCE * now->extent)
        return DECLINE(error, "the walls crush the row at t = %g", frame->time);
    form_trains(setup, chain, elapsed(setup, frame));
    double pushed[2] = {0}, slack = 0;
    for (size_t i = 0, k = 0; i <= last; i++) {
        k += i == chain->trains[k].end;
        const double place = chain->trains[k].place;
        pushed[0] += particles->mass[i] * fmax(0, lowest - place);
        pushed[1] += particles->mass[i] * fmax(0, place - highest);
        slack += particles->mass[i] * PREMISE_TOLERANCE * (fabs(place) + now->extent);
        frame->x[i] = particles->x[i];
        frame->x[i].e[0] = fmax(lowest, fmin(highest, place)) + chain->packed[i];
    }
    TRY(note_pushes(setup, chain, elapsed(setup, frame), pushed, slack, error));
    return require_clear_of_boundaries(setup, now, frame->x,
                                       (BoundaryRange){0, box_has_walls(&setup->box, 0) ? 2 : 0}, error);
}

static Status solve(const Case *setup, const OracleRequest *request, Answer *answer, Error *error)
{
    (void)request;
    TRY(require_chain(setup, error));
    const Particles *particles = &setup->particles;
    if (particles->count == 0)
        return STATUS_OK;
    Pool pool = {0};
    Chain chain = {.packed = POOL_NEW(&pool, double, particles->count),
                   .trains = POOL_NEW(&pool, Cluster, particles->count)};
    for (size_t i = 1; i < particles->count && !pool.failed; i++)
        chain.packed[i] = chain.packed[i - 1] + particles->radius[i - 1] + particles->radius[i];
    const Status status =
        pool.failed ? OUT_OF_MEMORY(error) : sample_closed_form(setup, place_chain, &chain, answer, error);
    pool_free(&pool);
    return status;
}

const Oracle chain_oracle = {
    "pbd", "closed form: particles on a line, and pistons, whose contacts never open", .solve = solve};
