// pbf's lists on the device lose no neighbor, however many there are and however far apart in memory.
#include "opencl/opencl.h"
#include "support/cases.h"
#include "support/solvers.h"

#define ONE_STEP "time: {end: 1/32, step: 1/32}\nmodel: pbf\nchecks: [agreement]\n"
#define FLUID "form: textbook, epsilon: 1, iterations: 2, viscosity: 0.3"

// Lists have from no neighbors to hundreds, in so many batches that the queue of marks fills several times.
TEST(lists_of_any_length_are_whole)
{
    static const char *const BOXES[] = {
        "size: [4.1, 4.2], periodic: all", "size: [4.1, 4.2, 4.3], periodic: all",
        "size: [4.1, 4.2], periodic: x", "size: [4.1, 4.2, 4.3], periodic: y"};
    static const int COUNTS[] = {1, 2, 3, 4, 5, 9, 64, 1001};
    for (size_t box = 0; box < COUNT_OF(BOXES); box++) {
        for (size_t k = 0; k < COUNT_OF(COUNTS); k++) {
            Study study =
                study_of(ONE_STEP "box: {%s}\nparticles: {scene: traffic, count: %d, speed: 1, seed: %zu}\n"
                                  "parameters: {support: 2, volume: %g, walls: mirror, " FLUID "}",
                         BOXES[box], COUNTS[k], 1 + k, (box % 2 ? 60.0 : 15.0) / (COUNTS[k] + 60));
            const Case *setup = &study.experiment.setup;
            Trajectory expected = run_of(the_reference(), setup, 0), staged = run_of(the_device(), setup, 0);
            assert_near(largest_gap(&setup->box, last_frame(&staged), last_frame(&expected)), 0, 1e-5);
            assert_same_bits_and_free(staged, run_together_of(the_device(), setup, 0));
            trajectory_free(&expected);
            study_free(&study);
        }
    }
}

// Across the seam along y, neighbors are more than 2^16 places apart, in both directions.
TEST(neighbors_that_are_far_apart_in_memory_are_found_again)
{
    Study study = study_of(ONE_STEP "box: {size: [66, 66], periodic: all}\n"
                                    "particles: {scene: traffic, count: 69696, speed: 1}\n"
                                    "parameters: {support: 0.5, volume: 1/16, " FLUID "}");
    assert_judged(verdict_of(&study, "agreement", the_device()), VERDICT_PASS, "");
    study_free(&study);
}

// The fluid falls in on itself, so that its lists outgrow their room again and again within queues of steps.
// A run with a frame at every step queues none.
TEST(queued_steps_give_the_same_bits_while_the_lists_grow)
{
    static const char *const BOXES[] = {"size: [16, 16], periodic: x", "size: [16, 16], shear: 0.1"};
    for (size_t box = 0; box < COUNT_OF(BOXES); box++) {
        Study study = study_of("model: pbf\nbox: {%s}\ntime: {end: 140/32, step: 1/32}\n"
                               "particles: {scene: traffic, count: 150, fixed: 2}\n"
                               "parameters: {support: 2, volume: 0.05, compliance: 0.01, viscosity: 1, "
                               "vorticity: 0.1, one_sided: true}",
                               BOXES[box]);
        const Case *setup = &study.experiment.setup;
        for (size_t i = 0; i < setup->particles.count; i++)
            setup->particles.v[i] = vec_scale(0.2, vec_sub((Vec){{8, 8, 0}}, setup->particles.x[i]));
        const Context *context = opencl_context(the_device());
        const unsigned long before = context->bindings; // one for each set of buffers
        Trajectory queued = run_of(the_device(), setup, 0);
        assert_true(context->bindings - before > 5);
        Trajectory stepped = run_of(the_device(), setup, 1);
        const Frame *a = last_frame(&queued), *b = last_frame(&stepped);
        assert_memory_equal(a->x, b->x, a->count * sizeof *a->x);
        assert_memory_equal(a->v, b->v, a->count * sizeof *a->v);
        trajectory_free(&queued);
        trajectory_free(&stepped);
        study_free(&study);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(lists_of_any_length_are_whole),
        cmocka_unit_test(neighbors_that_are_far_apart_in_memory_are_found_again),
        cmocka_unit_test(queued_steps_give_the_same_bits_while_the_lists_grow),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
