#include "support/testing.h"

#include "core/random.h"
#include "util/threads.h"

enum { MOST_PARTICLES = 3 * WORTH_THREADS };

static void visit(int *visits, Part part)
{
    for (size_t i = part.first; i < part.end; i++) {
#pragma omp atomic
        visits[i]++;
    }
}

static void visit_by_particles_and_by_parts(int *visits, size_t count)
{
    const size_t parts = parts_for(count);
    FOR_EACH_PARTICLE(i, count, visit(visits, (Part){i, i + 1}));
    FOR_EACH_PART(part, parts, visit(visits, part_of(count, part, parts)));
}

// A study runs each task on a thread of its own. A loop there must not be shared with the other tasks.
TEST(a_loop_visits_each_particle_once_also_within_a_parallel_region)
{
    Random random = {.seed = 1};
    for (int trial = 0; trial < 60; trial++) {
        const size_t count = random_bits(&random) % (trial % 2 ? MOST_PARTICLES : 10);
        const int tasks = 1 + trial % 3;
        int visits[MOST_PARTICLES + 1] = {0};
        omp_set_num_threads(1 + trial % 5);
#pragma omp parallel for num_threads(tasks)
        for (int task = 0; task < tasks; task++)
            visit_by_particles_and_by_parts(visits, count);
        for (size_t i = 0; i <= MOST_PARTICLES; i++)
            assert_int_equal(visits[i], i < count ? 2 * tasks : 0);
    }
}

#define LATER(a, b) ((a)*0 + (b))

TEST(a_fold_and_a_search_keep_their_order_with_any_number_of_threads)
{
    Random random = {.seed = 2};
    for (int trial = 0; trial < 40; trial++) {
        const size_t count = trial < 3 ? WORTH_THREADS - 1 + (size_t)trial
                                       : 1 + random_bits(&random) % MOST_PARTICLES,
                     wanted = random_bits(&random) % (count + count / 4);
        double sums[2] = {0, 0};
        for (int k = 0; k < 2; k++) {
            omp_set_num_threads(1 + k * (1 + trial % 4));
            size_t total = 7, last = SIZE_MAX, found;
            FOLD_PARTICLES(size_t, total, SUM_OF, i, count, i + 1);
            FOLD_PARTICLES(size_t, last, LATER, i, count, i);
            FOLD_PARTICLES(double, sums[k], SUM_OF, i, count, 1 / (double)(i + 1));
            FIND_PARTICLE(found, i, count, i >= wanted);
            assert_int_equal(total, 7 + count * (count + 1) / 2);
            assert_int_equal(last, count - 1);
            assert_int_equal(found, wanted < count ? wanted : count);
        }
        assert_near(sums[0], sums[1], 0);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_loop_visits_each_particle_once_also_within_a_parallel_region),
        cmocka_unit_test(a_fold_and_a_search_keep_their_order_with_any_number_of_threads),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
