#include "checks/laws/pair_comparison.h"

#include "checks/exact_ties.h"
#include "checks/laws/seam.h"
#include "search/search_pairs.h"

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
    const Traits lengths = {.range = fmin(r, search->cutoff),
                            .extent = clock_extent(judge->trial->setup, judge->trial->solver)};
    const double uL = rounding_unit(judge->trial->solver) *
                      fmax(length_scale(search->box, &lengths, a), length_scale(search->box, &lengths, b));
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
    comparison->seam_pairs += inside && !undecided && seam_lies_between(search->box, a, b);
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
static void compare_list(const PairJudge *judge, size_t i, const PairList *pairs, const PairList *known)
{
    const Search *search = judge->search;
    const size_t count = search->particles->count;
    const Vec *x = search->particles->x;
    const double far = 2 * search->cutoff;
    const Neighbor *next = pairs->neighbors + pairs->first[i], *end = pairs->neighbors + pairs->first[i + 1];
    size_t k = known ? known->first[i] : 0;
    for (size_t j = 0; j < count; j++) {
        if (known) {
            while (k < known->first[i + 1] && known->neighbors[k].j < j)
                k++;
            const size_t expected = k < known->first[i + 1] ? known->neighbors[k].j : count;
            j = next < end && next->j >= j && next->j < expected ? next->j : expected;
            if (j == count)
                break;
        }
        const Neighbor *listed = next;
        while (next < end && next->j == j)
            next++;
        const double squared = nearest_squared(search->box, 2, vec_sub(x[i], x[j]), far);
        if (squared < far * far)
            compare_pair(judge, i, j, sqrt(squared), listed, (size_t)(next - listed));
        else if (next > listed)
            compare_pair(judge, i, j, box_distance(search->box, x[i], x[j]), listed, (size_t)(next - listed));
    }
    if (next < end)
        record(judge, &judge->comparison->extra, i, next->j, (double)NAN,
               "lists an index out of range or order, as");
}

// In a large system, brute force takes an even sample of the lists, and the host's cell list all others.
Status pairs_compare(PairComparison *comparison, const Trial *trial, const Search *search,
                     const PairList *pairs, double *faults, Error *error)
{
    const PairJudge judge = {comparison, trial, search, faults};
    const size_t count = search->particles->count;
    const size_t stride = (size_t)((double)count * (double)count / MOST_DISTANCES) + 1;
    PairList known = {0};
    if (stride > 1)
        TRY(search_pairs(search, &known, error));
    for (size_t i = 0; i < count; i++) {
        faults[i] = 0;
        compare_list(&judge, i, pairs, i % stride == 0 ? NULL : &known);
    }
    pairs_free(&known);
    return STATUS_OK;
}

Symptom pair_symptom(const PairComparison *comparison)
{
    const size_t faults = pair_fault_count(comparison);
    return comparison->repeated == faults     ? SYMPTOM_REPEATED_PAIR
           : comparison->extra_ties == faults ? SYMPTOM_PAIR_AT_CUTOFF
           : comparison->missing == faults    ? SYMPTOM_MISSED_PAIR
                                              : NO_SYMPTOM;
}
