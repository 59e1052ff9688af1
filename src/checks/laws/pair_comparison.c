#include "checks/laws/pair_comparison.h"

#include "checks/exact_ties.h"
#include "checks/laws/seam.h"
#include "search/cell_list.h"
#include "util/threads.h"

#include <stdlib.h>

// Distances computed by brute force per state, which takes a few tenths of a second.
#define MOST_DISTANCES 1e7

// Each coordinate, the box's side and the differences are rounded: a pair this many uL from the cutoff may go
// either way. A reported distance has the square root's rounding too.
#define UNDECIDED_BAND 4
#define DISTANCE_BOUND 8

// Along one axis, within two cutoffs of half the box each.
enum { MOST_IMAGES = 4 };

typedef struct {
    PairComparison *comparison;
    const Trial *trial;
    const Search *search;
    double *faults;
    double least_length; // the L of a point at 0
    double plain;        // a difference that is shorter than this has no nearer image
} PairJudge;

// The least squared length among the images of r, if that is under far^2; else far^2. It tries every image
// that the axes from this one down allow, and so shares no rule of the minimum image with any solver.
static double nearest_squared(const Box *box, int axis, Vec r, double far)
{
    double nearest = far * far;
    if (axis < 0)
        return fmin(nearest, vec_dot(r, r));
    if (!box->periodic[axis])
        return nearest_squared(box, axis - 1, r, far);
    const double side = box_side(box, axis), first = ceil((r.e[axis] - far) / side);
    for (int k = 0; k < MOST_IMAGES && (first + k) * side <= r.e[axis] + far; k++)
        nearest = fmin(nearest,
                       nearest_squared(box, axis - 1, vec_step(r, -(first + k), box_period(box, axis)), far));
    return nearest;
}

static bool is_exact_tie(const PairJudge *judge, Vec a, Vec b)
{
    const Search *search = judge->search;
    const Vec r = box_separation(search->box, a, b);
    return vec_dot(r, r) == search->cutoff * search->cutoff &&
           distances_are_exact(judge->trial, search->box, (Vec[]){a, b}, 2, search->cutoff);
}

static void record(const PairJudge *judge, size_t *counter, size_t i, size_t j, double r, const char *fault)
{
    PairComparison *comparison = judge->comparison;
    if (pair_fault_count(comparison) == 0) {
        FORMAT(comparison->first_fault,
               "particle %" PRId64 " %s particle %" PRId64 ", at distance %.9g with a cutoff of %.9g",
               trial_id(judge->trial, i), fault, trial_id(judge->trial, j), r, judge->search->cutoff);
        comparison->first_particle = i;
    }
    (*counter)++;
    judge->faults[i]++;
}

// `listed` points at the solver's `times` entries for the pair.
static void compare_pair(const PairJudge *judge, size_t i, size_t j, double r, const Neighbor *listed,
                         size_t times)
{
    PairComparison *comparison = judge->comparison;
    const Search *search = judge->search;
    const Vec a = search->particles->x[i], b = search->particles->x[j];
    const LengthScales scales = {judge->least_length, search->box->bounded ? 0 : fmin(r, search->cutoff)};
    const double uL = rounding_unit(judge->trial->solver) *
                      worst_of(length_scale_at(scales, a), length_scale_at(scales, b));
    const bool is_close = fabs(r - search->cutoff) < UNDECIDED_BAND * uL;
    const bool is_tie = is_close && is_exact_tie(judge, a, b);
    const bool undecided = i != j && is_close && !is_tie;
    const bool inside =
        i != j && (is_tie ? judge->trial->solver->claim.search_inclusive : r < search->cutoff);
    comparison->undecided += undecided;
    comparison->pairs += inside;
    comparison->coincident += inside && r == 0;
    if (inside && !undecided && r > 0) {
        comparison->clear_pairs++;
        comparison->apart[0] = i;
        comparison->apart[1] = j;
    }
    comparison->seam_pairs += inside && !undecided &&
                              !(vec_dot(vec_sub(a, b), vec_sub(a, b)) < judge->plain * judge->plain) &&
                              seam_lies_between(search->box, a, b);
    if (times > 1) {
        record(judge, &comparison->repeated, i, j, r, "lists more than once");
    } else if (times == 1 && !inside && !undecided) {
        record(judge, &comparison->extra, i, j, r, "wrongly lists");
        comparison->extra_ties += is_tie;
    } else if (times == 1 && fabs(listed->distance - r) > DISTANCE_BOUND * uL) {
        record(judge, &comparison->misplaced, i, j, r, "has a wrong distance to");
    } else if (times == 0 && inside && !undecided) {
        record(judge, &comparison->missing, i, j, r, "misses");
    }
}

// Tries every other particle if `known` is NULL, and else those that the solver or `known` lists.
static void compare_list(const PairJudge *judge, size_t i, const PairList *pairs, const Neighbor *known,
                         size_t known_count)
{
    const Search *search = judge->search;
    const size_t count = search->particles->count;
    const Vec *x = search->particles->x;
    const double far = 2 * search->cutoff;
    const Neighbor *next = pairs->neighbors + pairs->first[i], *end = pairs->neighbors + pairs->first[i + 1];
    size_t k = 0;
    for (size_t j = 0; j < count; j++) {
        if (known) {
            while (k < known_count && known[k].j < j)
                k++;
            const size_t expected = k < known_count ? known[k].j : count;
            j = next < end && next->j >= j && next->j < expected ? next->j : expected;
            if (j == count)
                break;
        }
        const Neighbor *listed = next;
        while (next < end && next->j == j)
            next++;
        const Vec r = vec_sub(x[i], x[j]);
        const bool is_plain = known && vec_dot(r, r) < judge->plain * judge->plain;
        const double squared = is_plain ? vec_dot(r, r) : nearest_squared(search->box, 2, r, far);
        if (squared < far * far)
            compare_pair(judge, i, j, sqrt(squared), listed, (size_t)(next - listed));
        else if (next > listed)
            compare_pair(judge, i, j, box_distance(search->box, x[i], x[j]), listed, (size_t)(next - listed));
    }
    if (next < end)
        record(judge, &judge->comparison->extra, i, next->j, (double)NAN,
               "lists an index out of range or order, as");
}

// Takes each `stride`th list by brute force. False if memory runs out.
static bool compare_part(PairJudge judge, PairComparison *found, const PairList *pairs, const Neighbors *near,
                         size_t stride, Part part)
{
    PairComparison own = {0}; // on the stack, so that threads do not share a cache line
    judge.comparison = &own;
    Neighbor *known = NULL;
    size_t capacity = 0, i = part.first;
    for (; i < part.end; i++) {
        const Neighborhood found_near = i % stride == 0 ? (Neighborhood){0} : near->of[i];
        if (!array_reserve(&known, &capacity, found_near.count + 1, sizeof *known))
            break;
        for (size_t k = 0; k < found_near.count; k++)
            known[k] = (Neighbor){found_near.j[k], 0};
        pairs_sort_list(known, found_near.count);
        judge.faults[i] = 0;
        compare_list(&judge, i, pairs, i % stride == 0 ? NULL : known, found_near.count);
    }
    free(known);
    *found = own;
    return i == part.end;
}

static void add_later(PairComparison *all, const PairComparison *later)
{
    if (pair_fault_count(all) == 0 && pair_fault_count(later) > 0) {
        FORMAT(all->first_fault, "%s", later->first_fault);
        all->first_particle = later->first_particle;
    }
    if (later->clear_pairs > 0)
        memcpy(all->apart, later->apart, sizeof all->apart);
    all->pairs += later->pairs;
    all->clear_pairs += later->clear_pairs;
    all->seam_pairs += later->seam_pairs;
    all->coincident += later->coincident;
    all->undecided += later->undecided;
    all->missing += later->missing;
    all->extra += later->extra;
    all->repeated += later->repeated;
    all->misplaced += later->misplaced;
    all->extra_ties += later->extra_ties;
}

// In a large system, brute force takes an even sample of the lists, and the host's cell list all others.
Status pairs_compare(PairComparison *comparison, const Trial *trial, const Search *search,
                     const PairList *pairs, double *faults, Error *error)
{
    const Traits lengths = {.extent = clock_extent(trial->setup, trial->solver)};
    const PairJudge judge = {NULL,
                             trial,
                             search,
                             faults,
                             length_scale(search->box, &lengths, vec(0, 0, 0)),
                             0.99 * box_longest_range(search->box)};
    const size_t count = search->particles->count, parts = parts_for(count);
    const size_t stride = (size_t)((double)count * (double)count / MOST_DISTANCES) + 1;
    Neighbors near = {0};
    PairComparison found[MOST_PARTS];
    bool is_done[MOST_PARTS];
    Status status =
        stride > 1 ? neighbors_find(&near, search->box, search->particles->x, count, search->cutoff, error)
                   : STATUS_OK;
    if (status == STATUS_OK)
        FOR_EACH_PART(k, parts,
                      is_done[k] =
                          compare_part(judge, &found[k], pairs, &near, stride, part_of(count, k, parts)));
    for (size_t k = 0; k < parts && status == STATUS_OK; k++) {
        add_later(comparison, &found[k]);
        status = is_done[k] ? STATUS_OK : OUT_OF_MEMORY(error);
    }
    neighbors_free(&near);
    return status;
}

Symptom pair_symptom(const PairComparison *comparison)
{
    const size_t faults = pair_fault_count(comparison);
    return comparison->repeated == faults     ? SYMPTOM_REPEATED_PAIR
           : comparison->extra_ties == faults ? SYMPTOM_PAIR_AT_CUTOFF
           : comparison->missing == faults    ? SYMPTOM_MISSED_PAIR
                                              : NO_SYMPTOM;
}
