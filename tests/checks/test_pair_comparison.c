// The neighbors check on searches that are wrong in one way each.
#include "checks/laws/seam.h"
#include "support/cases.h"
#include "support/solvers.h"

static const char CROWD[] = "model: boids\nbox: {size: [4.3, 3.7], origin: [-1.3, 0.7]}\n"
                            "particles: {scene: traffic, count: 31, speed: 1}\ntime: {end: 1, step: 2^-3}";

static void drop_pairs(const Search *search, PairList *pairs,
                       bool (*is_lost)(const Search *search, size_t i, const Neighbor *neighbor))
{
    size_t kept = 0, k = 0;
    for (size_t i = 0; i < pairs->particle_count; i++) {
        for (; k < pairs->first[i + 1]; k++)
            if (!is_lost(search, i, &pairs->neighbors[k]))
                pairs->neighbors[kept++] = pairs->neighbors[k];
        pairs->first[i + 1] = kept;
    }
}

static bool is_across_seam(const Search *search, size_t i, const Neighbor *neighbor)
{
    return box_spans_seam(search->box, search->particles->x[i], search->particles->x[neighbor->j]);
}

static bool is_coincident(const Search *search, size_t i, const Neighbor *neighbor)
{
    (void)search, (void)i;
    return neighbor->distance == 0;
}

static void ignore_seams(const Search *search, PairList *pairs)
{
    drop_pairs(search, pairs, is_across_seam);
}

static void ignore_coincident(const Search *search, PairList *pairs)
{
    drop_pairs(search, pairs, is_coincident);
}

static void stretch_a_distance(const Search *search, PairList *pairs)
{
    pairs->neighbors[0].distance += 1e-4 * search->cutoff;
}

// Gives the last particle one more neighbor.
static void append(PairList *pairs, uint32_t j)
{
    const size_t total = pairs->first[pairs->particle_count]++;
    Neighbor *longer = POOL_NEW(&pairs->pool, Neighbor, total + 1);
    for (size_t k = 0; k < total; k++)
        longer[k] = pairs->neighbors[k];
    longer[total] = (Neighbor){j, (double)NAN};
    pairs->neighbors = longer;
}

static void list_itself(const Search *search, PairList *pairs)
{
    append(pairs, (uint32_t)search->particles->count - 1);
}

static void list_nobody_there(const Search *search, PairList *pairs)
{
    append(pairs, (uint32_t)search->particles->count);
}

static void list_twice(const Search *search, PairList *pairs)
{
    append(pairs, pairs->neighbors[pairs->first[search->particles->count] - 1].j);
}

TEST(each_wrong_list_fails_and_the_honest_one_passes)
{
    static const struct {
        void (*spoil)(const Search *search, PairList *pairs);
        const char *reason;
    } FAULTS[] = {
        {NULL, "match brute force"},
        {ignore_seams, "particle 0 misses particle 1"},
        {ignore_coincident, "at distance 0 with a cutoff of 1"},
        {stretch_a_distance, "particle 0 has a wrong distance"},
        {list_itself, "particle 30 wrongly lists particle 30"},
        {list_nobody_there, "particle 30 lists an index"},
        {list_twice, "particle 30 lists more than once"},
    };
    for (size_t k = 0; k < 2 * COUNT_OF(FAULTS); k++) {
        Fake fake = fake_solver(k % 2 ? ROUNDOFF_SINGLE : ROUNDOFF_DOUBLE);
        fake.spoil_pairs = FAULTS[k / 2].spoil;
        assert_judged(verdict_on(CROWD, "neighbors", &fake.solver),
                      fake.spoil_pairs ? VERDICT_FAIL : VERDICT_PASS, FAULTS[k / 2].reason);
    }
}

static void include_cutoff(const Search *search, PairList *pairs)
{
    Error error;
    const Search wider = {search->box, search->particles, nextafter(search->cutoff, 2 * search->cutoff)};
    pairs_free(pairs);
    assert_ok(the_reference()->neighbors(the_reference(), &wider, pairs, &error), &error);
}

TEST(a_tie_at_the_cutoff_is_out_in_double_and_undecided_in_float)
{
    static const char TIE[] = "model: boids\nparameters: {range: 5}\ntime: {end: 1, step: 1}\n"
                              "particles: {list: [{x: 1, y: 1}, {x: 4, y: 5}, {x: 1, y: 5.5}]}";
    Fake in_double = fake_solver(ROUNDOFF_DOUBLE), in_float = fake_solver(ROUNDOFF_SINGLE);
    in_double.spoil_pairs = in_float.spoil_pairs = include_cutoff;
    assert_judged(verdict_on(TIE, "neighbors: {start_only: true}", &in_double.solver), VERDICT_FAIL,
                  "particle 0 wrongly lists particle 1");
    assert_judged(verdict_on(TIE, "neighbors: {start_only: true}", &in_float.solver), VERDICT_PASS,
                  "2 are undecided");
}

TEST(an_empty_list_proves_nothing)
{
    assert_judged(verdict_on("model: pbd\nparticles: {list: [{x: 0, y: 0}, {x: 9, y: 0}]}\n"
                             "time: {end: 1, step: 1}",
                             "neighbors", the_reference()),
                  VERDICT_SKIP, "no pair");
}

TEST(a_search_meets_the_seam_even_if_the_run_does_not)
{
    // Too many for the widest cutoff, and too far from the faces to be moved onto them.
    static const char CLUMP[] =
        "model: pbd\nbox: {size: [200, 200]}\ntime: {end: 1, step: 1}\n"
        "particles: {scene: sunflower, count: 401, spacing: 0.55, center: [100, 100]}";
    Fake fake = fake_solver(ROUNDOFF_DOUBLE);
    assert_judged(verdict_on(CLUMP, "neighbors", &fake.solver), VERDICT_PASS, "");
    fake.spoil_pairs = ignore_seams;
    assert_judged(verdict_on(CLUMP, "neighbors", &fake.solver), VERDICT_FAIL, "lies across the seam");
}

static bool is_of_particle_1(const Search *search, size_t i, const Neighbor *neighbor)
{
    (void)search, (void)neighbor;
    return i == 1;
}

static void empty_list_1(const Search *search, PairList *pairs)
{
    drop_pairs(search, pairs, is_of_particle_1);
}

TEST(no_list_of_a_large_system_goes_unchecked)
{
    static const char LARGE[] = "model: boids\nbox: {size: [60, 60]}\ntime: {end: 1, step: 1}\n"
                                "particles: {scene: lattice, spacing: 0.5}\nparameters: {range: 0.6}";
    Fake fake = fake_solver(ROUNDOFF_DOUBLE);
    fake.spoil_pairs = empty_list_1;
    const Result result = verdict_on(LARGE, "neighbors: {start_only: true}", &fake.solver);
    assert_judged(result, VERDICT_FAIL, "particle 1 misses");
    assert_near(result_metric(&result, "missing"), 4, 0);
    assert_near(result_metric(&result, "pairs"), 2 * 120 * 120, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_wrong_list_fails_and_the_honest_one_passes),
        cmocka_unit_test(a_tie_at_the_cutoff_is_out_in_double_and_undecided_in_float),
        cmocka_unit_test(an_empty_list_proves_nothing),
        cmocka_unit_test(a_search_meets_the_seam_even_if_the_run_does_not),
        cmocka_unit_test(no_list_of_a_large_system_goes_unchecked),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
