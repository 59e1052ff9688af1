// Nothing acts from afar. One distant particle is put in several places, and the others must not notice. Then
// copies of one pair are spread through the box, some on its seams, and must all move alike. A pair must also
// meet alike, from however far it has come.
#include "checks/laws/approach.h"
#include "checks/laws/run_comparison.h"
#include "checks/reach.h"
#include "search/cell_list.h"
#include "util/threads.h"

// Short runs leave the most room.
enum { STEPS = 8, PLACES = 5, SITES_ALONG = 5, COPIES_ALONG_2D = 6, COPIES_ALONG_3D = 4 };

// In ranges: what is further apart than this is out of reach, also within a step.
#define APART 1.5

typedef struct {
    const Trial *trial;
    RunComparison comparison;
    Case start; // a view of the moment when two particles are nearest
    size_t pair[2];
    double travel; // the farthest that a particle goes from there, at twice its speed
    int places;
    size_t copies;
    Pool pool;
} Locality;

// Points spread evenly over a box, clear of its walls and obstacles. The first lies on every seam.
typedef struct {
    Vec *x;
    size_t count;
} Sites;

// Drops those that an obstacle or a moving wall comes near.
static void keep_clear_sites(const Locality *l, double margin, Sites *sites)
{
    for (long step = 0; step <= l->start.steps; step++) {
        const Box box = box_at(&l->start.box, case_time(&l->start, step));
        Boundaries all;
        boundaries_list(&all, &box, l->trial->traits.obstacles);
        size_t kept = 0;
        for (size_t site = 0; site < sites->count; site++) {
            bool is_clear = true;
            for (size_t k = 0; k < all.count; k++)
                is_clear &= (k < all.wall_count && !all.items[k].motion) ||
                            boundary_gap(&all, k, sites->x[site]).distance >= margin;
            if (is_clear)
                sites->x[kept++] = sites->x[site];
        }
        sites->count = kept;
    }
}

// The box, or in free space the cube around a hollow sphere.
static Box region_of(const Locality *l)
{
    const Obstacles *obstacles = l->trial->traits.obstacles;
    const int dimension = l->start.box.dimension;
    for (size_t k = 0; obstacles && k < obstacles->sphere_count && !l->start.box.bounded; k++) {
        const Sphere *sphere = &obstacles->spheres[k];
        const Vec half = vec_scale(sphere->radius, vec(1, 1, dimension == 3));
        if (sphere->hollow)
            return box_upright(dimension, vec_sub(sphere->center, half), vec_scale(2, half), "none");
    }
    return l->start.box;
}

static Status find_sites(Locality *l, double least_pitch, size_t most_along, Sites *sites, Error *error)
{
    const Box region = region_of(l), *box = &region;
    const double margin = wall_reach(l->trial, l->pair[0]) + least_pitch / 2 + l->travel;
    Vec first = vec(0, 0, 0), pitch = first;
    size_t counts[3] = {1, 1, 1};
    for (int axis = 0; axis < box->dimension; axis++) {
        const bool walled = box_has_walls(box, axis);
        const double width = !box->bounded ? 3 * least_pitch * (double)most_along
                                           : box_side(box, axis) - (walled ? 2 * margin : 0);
        const double along = fmin((double)most_along, floor(width / least_pitch) + walled);
        counts[axis] = width >= 0 ? (size_t)along : 0;
        pitch.e[axis] = width / fmax(1, along - walled);
        first.e[axis] = !box->bounded ? -width / 2 : box->origin.e[axis] + (walled ? margin : 0);
    }
    sites->count = counts[0] * counts[1] * counts[2];
    sites->x = POOL_NEW(&l->pool, Vec, sites->count + 1);
    if (!sites->x)
        return OUT_OF_MEMORY(error);
    for (size_t k = 0; k < sites->count; k++) {
        size_t index = k;
        for (int axis = 0; axis < 3; index /= counts[axis++])
            sites->x[k].e[axis] = first.e[axis] + (double)(index % counts[axis]) * pitch.e[axis];
    }
    keep_clear_sites(l, margin, sites);
    return STATUS_OK;
}

static bool stays_apart(const Locality *l, const Frame *frames, size_t count, size_t moved, double margin)
{
    for (const Frame *frame = frames; frame < frames + count; frame++) {
        const Box box = box_at(&l->start.box, frame->time);
        const double apart = APART * l->trial->traits.range + margin;
        size_t near;
        FIND_PARTICLE(near, i, frame->count,
                      i != moved && box_distance(&box, frame->x[i], frame->x[moved]) < apart);
        if (near < frame->count)
            return false;
    }
    return true;
}

// The run of the first place is what the others must repeat.
static Status try_place(Locality *l, const Case *setup, size_t moved, Trajectory *first, Error *error)
{
    Trajectory run = {0};
    Status status = trial_run(l->trial, setup, 1, trajectory_sink(&run), error);
    if (status == STATUS_OK && stays_apart(l, run.frames, run.count, moved, 0)) {
        for (size_t k = 0; k < first->count; k++) {
            first->frames[k].x[moved] = run.frames[k].x[moved];
            first->frames[k].v[moved] = run.frames[k].v[moved];
            if (run.frames[k].columns)
                first->frames[k].columns[moved] = run.frames[k].columns[moved];
        }
        if (first->count == 0) {
            *first = run;
            return STATUS_OK;
        }
        status = comparison_add(&l->comparison, &(RunPair){setup, first, &run, NULL}, error);
        l->places++;
    }
    trajectory_free(&run);
    return status;
}

// The places include the first and the last free site, so that the particle comes first and last in a sort.
static Status try_places(Locality *l, Case *setup, size_t moved, Error *error)
{
    Sites sites;
    TRY(find_sites(l, l->trial->traits.range / 2, SITES_ALONG, &sites, error));
    Vec free_sites[SITES_ALONG * SITES_ALONG * SITES_ALONG];
    size_t count = 0;
    const Frame start = case_first_frame(setup);
    if (!region_of(l).bounded) {
        for (size_t k = 0; k < sites.count; k++)
            sites.x[k] = vec_step(start.x[l->pair[0]], 4, sites.x[k]);
        keep_clear_sites(l, wall_reach(l->trial, moved), &sites);
    }
    for (size_t k = 0; k < sites.count; k++) {
        start.x[moved] = sites.x[k];
        // Off the faces, where a correct search may put it in either cell.
        for (int axis = 0; axis < setup->box.dimension; axis++)
            start.x[moved].e[axis] += l->trial->traits.range / 8;
        free_sites[count] = start.x[moved] = box_wrap(&setup->box, start.x[moved], NULL);
        count += stays_apart(l, &start, 1, moved, l->travel);
    }
    Trajectory first = {0};
    Status status = STATUS_OK;
    const size_t tried = count < PLACES ? count : PLACES;
    for (size_t k = 0; k < tried && tried > 1 && status == STATUS_OK && !l->comparison.test.failed; k++) {
        start.x[moved] = free_sites[k * (count - 1) / (tried - 1)];
        status = try_place(l, setup, moved, &first, error);
    }
    trajectory_free(&first);
    return status;
}

static Status move_distant_particle(Locality *l, Error *error)
{
    size_t moved = 0;
    while (moved == l->pair[0] || moved == l->pair[1])
        moved++;
    if (moved >= l->start.particles.count)
        return STATUS_OK;
    Case setup;
    TRY(case_copy(&setup, &l->start, error));
    setup.particles.v[moved] = vec(0, 0, 0);
    const Status status = try_places(l, &setup, moved, error);
    case_free(&setup);
    return status;
}

// Each copy should be the last whole one, shifted, and under shear moving with the flow there. That holds
// until the pair outgrows its room.
static Status compare_copies(Locality *l, const Case *setup, const Sites *sites, double pitch,
                             const size_t *source, Error *error)
{
    const size_t count = setup->particles.count, last = count / 2 - 1;
    Trajectory actual = {0}, expected = {0};
    Status status = trial_run(l->trial, setup, 1, trajectory_sink(&actual), error);
    for (const Frame *frame = actual.frames; frame < actual.frames + actual.count && status == STATUS_OK;
         frame++) {
        const Vec *x = &frame->x[2 * last];
        const Box box = box_at(&setup->box, frame->time);
        const double moved = fmax(box_distance(&box, x[0], setup->particles.x[2 * last]),
                                  box_distance(&box, x[1], setup->particles.x[2 * last + 1]));
        if (frame->step > 0 && frame->step <= l->comparison.steps &&
            (moved > l->travel + l->trial->traits.range / 4 ||
             box_distance(&box, x[0], x[1]) + APART * l->trial->traits.range > pitch))
            l->comparison.steps = frame->step - 1;
        status = trajectory_append(&expected, frame, error);
        for (size_t i = 0; i < 2 * last && status == STATUS_OK; i++) {
            const Frame *copy = &expected.frames[frame->step];
            const Vec shift = vec_sub(sites->x[i / 2], sites->x[last]),
                      slide = vec(box.shear * shift.e[1], 0, 0);
            copy->x[i] = vec_step(vec_add(x[i % 2], shift), (double)frame->step * setup->step, slide);
            copy->v[i] = vec_add(frame->v[2 * last + i % 2], slide);
            if (frame->columns)
                copy->columns[i] = frame->columns[2 * last + i % 2];
        }
    }
    if (status == STATUS_OK)
        status = comparison_add(&l->comparison, &(RunPair){setup, &expected, &actual, source}, error);
    trajectory_free(&actual);
    trajectory_free(&expected);
    return status;
}

static Status spread_copies(Locality *l, Error *error)
{
    const Particles *original = &l->start.particles;
    const Box *box = &l->start.box;
    const size_t only_count = l->trial->traits.only_count;
    const Vec r = box_separation(box, original->x[l->pair[0]], original->x[l->pair[1]]);
    const double pitch = vec_norm(r) + (APART + 0.5) * l->trial->traits.range + l->travel;
    const size_t along = only_count > 0 ? (size_t)ceil(pow((double)only_count / 2 + 1, 1.0 / box->dimension))
                         : box->dimension == 2 ? COPIES_ALONG_2D
                                               : COPIES_ALONG_3D;
    Sites sites;
    TRY(find_sites(l, pitch, along, &sites, error));
    const size_t count = only_count > 0 ? only_count : 2 * sites.count;
    if (count < 4 || count > 2 * sites.count || trial_pins_sliding_seam(l->trial))
        return STATUS_OK;
    size_t *source = POOL_NEW(&l->pool, size_t, count);
    Case setup = {0};
    Status status = source ? case_copy(&setup, &l->start, error) : OUT_OF_MEMORY(error);
    if (status == STATUS_OK)
        status = particles_resize(&setup.particles, count, error);
    for (size_t i = 0; i < count && status == STATUS_OK; i++) {
        particles_assign(&setup.particles, i, original, source[i] = l->pair[i % 2]);
        setup.particles.id[i] = (int64_t)i;
        Vec *x = &setup.particles.x[i], *v = &setup.particles.v[i];
        const Vec start = *x;
        *x = vec_step(sites.x[i / 2], i % 2 ? -0.5 : 0.5, r);
        v->e[0] += box->shear * (x->e[1] - start.e[1]);
        box_wrap_particle(box, x, v, NULL);
    }
    l->copies = count / 2;
    if (status == STATUS_OK)
        status = compare_copies(l, &setup, &sites, pitch, source, error);
    case_free(&setup);
    return status;
}

typedef struct {
    double distance;
    size_t i, j;
} NearPair;

static NearPair nearer(NearPair a, NearPair b)
{
    return b.distance < a.distance || (b.distance == a.distance && b.i == a.i && b.j < a.j) ? b : a;
}

// Particles that all but coincide would amplify rounding, so those nearer than `least` are left out.
static NearPair nearest_to(const Box *box, const Vec *x, const Neighbors *near, size_t i, double least)
{
    NearPair nearest = {.distance = (double)INFINITY};
    FOR_EACH_NEIGHBOR (j, near->of[i]) {
        const double distance = box_distance(box, x[i], x[j]);
        nearest = distance < least ? nearest : nearer(nearest, (NearPair){distance, i, j});
    }
    return nearest;
}

// Of a few frames, so that a large system is searched only a few times.
static Status find_nearest_pair(Locality *l, const Trajectory *run, Error *error)
{
    const Case *setup = l->trial->setup;
    const double least = comparison_length(l->trial) / 4;
    double nearest = (double)INFINITY;
    Neighbors near = {0};
    Status status = STATUS_OK;
    for (size_t step = 0; step < run->count && status == STATUS_OK; step += run->count / 16 + 1) {
        const Frame *frame = &run->frames[step];
        const Box box = box_at(&setup->box, frame->time);
        FOR_EACH_PARTICLE(i, frame->count, box_wrap_particle(&box, &frame->x[i], &frame->v[i], NULL));
        const Traits *traits = &l->trial->traits;
        Pool pool = {0};
        const Reach reach = {stretched_radii(setup, traits, frame->time, 1.001, &pool), traits->gap,
                             fmin(1.001 * traits->range, box_longest_range(&box))};
        status = pool.failed ? OUT_OF_MEMORY(error)
                             : neighbors_find_sized(&near, &box, frame->x, frame->count, reach, error);
        pool_free(&pool);
        NearPair pair = {.distance = (double)INFINITY};
        if (status == STATUS_OK)
            FOLD_PARTICLES(NearPair, pair, nearer, i, frame->count,
                           nearest_to(&box, frame->x, &near, i, least));
        if (pair.distance >= nearest)
            continue;
        nearest = pair.distance;
        l->pair[0] = pair.i;
        l->pair[1] = pair.j;
        l->start = case_from_frame(setup, frame, STEPS);
    }
    neighbors_free(&near);
    TRY(status);
    return isfinite(nearest) ? STATUS_OK
                             : FAIL(error, STATUS_UNSUPPORTED, "no two particles come within range");
}

static double travel_of(const Locality *l)
{
    const Case *start = &l->start;
    const double t = case_duration(start);
    double travel = 0;
    for (size_t i = 0; i < start->particles.count; i++) {
        const double force = vec_norm(start->model->outer_force(start, i, start->particles.x[i]));
        travel = fmax(
            travel,
            2 * t * (l->trial->traits.first_order ? force : vec_norm(start->particles.v[i]) + t * force / 2));
    }
    // A copy moves with the flow at its own place.
    return travel + t * fabs(start->box.shear) * box_side(&start->box, 1);
}

static Status judge_run(Locality *l, const Trajectory *run, Result *result, Error *error)
{
    const Trial *trial = l->trial;
    TRY(find_nearest_pair(l, run, error));
    Approach approach;
    TRY(approach_measure(trial, &l->start, l->pair, &approach, error));
    if (approach.is_missed)
        return approach_report(trial, &approach, result, error);
    while (l->start.steps > 1 && travel_of(l) > trial->traits.range)
        l->start.steps /= 2;
    l->travel = travel_of(l);
    TRY(comparison_start(&l->comparison, trial, l->start.steps, result, error));
    TRY(move_distant_particle(l, error));
    const bool felt_from_afar = l->comparison.test.failed;
    if (!felt_from_afar)
        TRY(spread_copies(l, error));
    if (l->places == 0 && l->copies == 0)
        return FAIL(error, STATUS_UNSUPPORTED,
                    "the box has no room for a distant particle, or for two isolated pairs");
    Evidence evidence = evidence_start(trial, EVENT_MOTION | EVENT_ACTION);
    evidence.steps = (long)run->count - 1;
    evidence_add_steps(&evidence, run, 0, evidence.steps);
    const char *what =
        felt_from_afar || l->copies == 0 ? "the change that a distant particle makes"
        : l->comparison.test.failed || l->places == 0
            ? "the difference between equal isolated pairs"
            : "the change that a distant particle makes, or the difference between equal isolated pairs,";
    TRY(comparison_conclude(&l->comparison, what, &evidence, error));
    result->failed_step = 0; // these steps are not the case's own
    result_set_metric(result, "distant_places", l->places);
    result_set_metric(result, "isolated_pairs", (double)l->copies);
    result_set_metric(result, "approach_gap", approach.gap);
    return STATUS_OK;
}

static Status judge(const Trial *trial, Result *result, Error *error)
{
    const Case part = compared_part(trial, 1);
    Locality l = {.trial = trial};
    Trajectory run = {0};
    Status status = run_of_part(trial, &part, &run, error);
    if (status == STATUS_OK)
        status = judge_run(&l, &run, result, error);
    trajectory_free(&run);
    comparison_free(&l.comparison);
    pool_free(&l.pool);
    return status;
}

static const Parameter OPTIONS[] = {EXPECT_OPTION, STEPS_OPTION, {0}};

const Check locality_check = {
    .name = "locality",
    .summary = "nothing acts from afar, and equal isolated pairs move alike",
    .options = OPTIONS,
    .options_size = sizeof(ComparisonOptions),
    .metrics = METRICS(COMPARISON_METRICS, "distant_places", "isolated_pairs", "approach_gap"),
    .judge = judge,
    .laws = LAW(LOCALITY),
    .needs = CAN_STEP,
};
