#include "study/replay/subsets.h"

#include "core/random.h"
#include "search/search_pairs.h"
#include "study/replay/constraint_tests.h"

#include <stdlib.h>

// A step can need a few particles as a chain of contacts, which is neither a count nor a crowd.
enum { FEWEST_FOR_A_THRESHOLD = 9, FEWEST_IN_A_SEARCH = 4, MOST_DROP_ATTEMPTS = 160 };

// Keeps the particles whose `key` is at most `most`.
static Effect attempt_subset(Shrinker *shrinker, const double *key, double most)
{
    const size_t count = shrinker->reduction->setup.particles.count;
    bool *keep = malloc(count + 1);
    Candidate subset;
    Error ignored;
    Effect effect = FAILURE_UNSURE;
    for (size_t i = 0; i < count && keep; i++)
        keep[i] = key[i] <= most;
    if (keep && candidate_start(&subset, shrinker, NULL)) {
        if (case_keep_particles(&subset.setup, keep, &ignored) == STATUS_OK &&
            subset.setup.particles.count < count)
            effect = attempt(shrinker, &subset);
        else
            case_free(&subset.setup);
    }
    free(keep);
    return effect;
}

static size_t culprit_of(const Shrinker *shrinker)
{
    const Particles *particles = &shrinker->reduction->setup.particles;
    const double id = result_metric(&shrinker->result, "particle");
    const size_t culprit = isnan(id) ? 0 : particles_find(particles, (int64_t)id);
    return culprit < particles->count ? culprit : 0;
}

typedef struct {
    double distance;
    size_t index;
} Placed;

static int nearer_first(const void *a, const void *b)
{
    const Placed *left = a, *right = b;
    return left->distance != right->distance ? (left->distance < right->distance ? -1 : 1)
                                             : (left->index < right->index ? -1 : 1);
}

// Gives each particle its place in the order of distance from `center`, counted from 1.
static void rank_by_distance(const Case *setup, Vec center, Placed *order, double *rank)
{
    const size_t count = setup->particles.count;
    for (size_t i = 0; i < count; i++)
        order[i] = (Placed){box_distance(&setup->box, setup->particles.x[i], center), i};
    qsort(order, count, sizeof *order, nearer_first);
    for (size_t k = 0; k < count; k++)
        rank[order[k].index] = (double)(k + 1);
}

// Faults are local, so the culprit and its nearest 0, 1, 3, 7, ... are tried first. A bisection follows.
// Returns whether the failure is known to go without the farthest particle that is left.
static bool keep_nearest(Shrinker *shrinker, Vec center, Placed *order, double *rank)
{
    const Case *setup = &shrinker->reduction->setup;
    size_t too_few = 0;
    bool goes = false;
    rank_by_distance(setup, center, order, rank);
    for (bool doubles = true; too_few + 1 < setup->particles.count && shrinker_has_time(shrinker);) {
        doubles = doubles && 2 * too_few < setup->particles.count;
        const size_t kept = too_few == 0 ? 1 : doubles ? 2 * too_few : (too_few + setup->particles.count) / 2;
        const Effect effect = attempt_subset(shrinker, rank, (double)kept);
        if (effect == FAILURE_STAYS) {
            doubles = false;
            rank_by_distance(setup, center, order, rank);
        } else {
            too_few = kept;
            goes = effect == FAILURE_GOES;
        }
    }
    return goes && too_few + 1 == setup->particles.count;
}

// Drops ever smaller blocks of particles, for as long as the failure stays. Returns whether it could drop
// none.
static bool drop_blocks(Shrinker *shrinker, double *dropped, int most_attempts)
{
    const Particles *particles = &shrinker->reduction->setup.particles;
    const size_t before = particles->count;
    for (size_t block = (particles->count + 3) / 4; block > 0; block /= 2) {
        for (size_t first = 0; first < particles->count && most_attempts > 0 && shrinker_has_time(shrinker);
             most_attempts--) {
            for (size_t i = 0; i < particles->count; i++)
                dropped[i] = i >= first && i < first + block;
            if (attempt_subset(shrinker, dropped, 0) != FAILURE_STAYS)
                first += block;
        }
    }
    return particles->count == before;
}

static size_t most_neighbors(const Shrinker *shrinker)
{
    const Case *setup = &shrinker->reduction->setup;
    PairList pairs;
    Error ignored;
    size_t most = 0;
    if (setup->model->traits(setup).range == 0 ||
        search_pairs(&(Search){&setup->box, &setup->particles, shrinker->reach}, &pairs, &ignored) !=
            STATUS_OK)
        return 0;
    for (size_t i = 0; i < setup->particles.count; i++)
        most = pairs.first[i + 1] - pairs.first[i] > most ? pairs.first[i + 1] - pairs.first[i] : most;
    pairs_free(&pairs);
    return most;
}

// Moves the particle of this rank to a random place that is far from the culprit.
static Effect probe_moved_away(Shrinker *shrinker, Vec center, const Placed *order, size_t rank)
{
    Candidate moved;
    if (!candidate_start(&moved, shrinker, NULL))
        return FAILURE_UNSURE;
    const Box *box = &moved.setup.box;
    Vec *x = &moved.setup.particles.x[order[rank].index];
    Random random = {.seed = rank};
    for (int tries = 0; tries < 16; tries++) {
        const Vec noise = random_in_cube(&random, box->dimension);
        const Vec place = box->bounded ? box_point(box, vec_step(vec(0.5, 0.5, 0.5), 0.49, noise))
                                       : vec_step(center, 8 * shrinker->reach, noise);
        if (tries == 0 || box_distance(box, place, center) > box_distance(box, *x, center))
            *x = place;
    }
    return probe(shrinker, &moved);
}

// A shift keeps each particle's neighbors, and changes how many share a cell.
static bool stays_when_shifted(Shrinker *shrinker)
{
    Candidate shifted;
    for (int variant = 0; variant < 3; variant++) {
        if (!candidate_start(&shifted, shrinker, NULL))
            return false;
        Case *setup = &shifted.setup;
        const Vec inward = vec_sub(box_center(&setup->box), setup->particles.x[0]);
        for (size_t i = 0; i < setup->particles.count; i++)
            for (int axis = 0; axis < setup->box.dimension; axis++)
                setup->particles.x[i].e[axis] +=
                    copysign((variant + 1) * shrinker->reach / 4, inward.e[axis]);
        if (probe(shrinker, &shifted) != FAILURE_STAYS)
            return false;
    }
    return true;
}

// The failure goes without the farthest particle. If it stays with particles moved anywhere else, it needs
// their count, and if it goes with any of them moved, their closeness.
static void name_threshold(Shrinker *shrinker, Vec center, const Placed *order, Needs *needs)
{
    const size_t count = shrinker->reduction->setup.particles.count, neighbors = most_neighbors(shrinker);
    const Box *box = &shrinker->reduction->setup.box;
    const bool is_crowd = 4 * neighbors >= count;
    // In a box of few cells, no place is out of the crowd.
    const bool has_room = !is_crowd || !box->bounded || box_longest_side(box) > 6 * shrinker->reach;
    const Effect effect = probe_moved_away(shrinker, center, order, count - 1);
    for (size_t k = 2; k < 4 && is_crowd; k++)
        if (probe_moved_away(shrinker, center, order, count / k) != effect)
            return;
    if (effect == FAILURE_STAYS && has_room)
        needs_add(needs, NEED_COUNT, "more than %zu particles", count - 1);
    else if (effect == FAILURE_GOES && neighbors + 1 == count && stays_when_shifted(shrinker))
        needs_add(needs, NEED_CROWD, "more than %zu neighbors", neighbors - 1);
    else if (effect == FAILURE_GOES && is_crowd)
        needs_add(needs, NEED_CROWD, "a crowd (%zu particles close together in the replay)", count);
}

void shrink_particles(Shrinker *shrinker, Needs *needs)
{
    const Case *setup = &shrinker->reduction->setup;
    Pool pool = {0};
    Placed *order = POOL_NEW(&pool, Placed, setup->particles.count);
    double *rank = POOL_NEW(&pool, double, setup->particles.count);
    // Dropping a block can make room for the bisection to go further.
    for (int round = 0; round < 4 && !pool.failed; round++) {
        const Vec center = setup->particles.x[culprit_of(shrinker)];
        const bool is_least = keep_nearest(shrinker, center, order, rank);
        const size_t count = setup->particles.count;
        const bool needs_all_constraints = drop_constraints(shrinker);
        if (!drop_blocks(shrinker, rank,
                         count > 4096                 ? 4
                         : count > MOST_DROP_ATTEMPTS ? 28
                                                      : MOST_DROP_ATTEMPTS) ||
            !needs_all_constraints)
            continue;
        rank_by_distance(setup, center, order, rank);
        if (!name_constraint_threshold(shrinker, needs) && is_least &&
            count >= (shrinker->reduction->check.check == &neighbors_check ? FEWEST_IN_A_SEARCH
                                                                           : FEWEST_FOR_A_THRESHOLD))
            name_threshold(shrinker, center, order, needs);
        break;
    }
    pool_free(&pool);
}
