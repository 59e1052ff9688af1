// Constraints follow their particles into twins, subsets and stored cases.
#include "checks/laws/twins/transform.h"
#include "core/random.h"
#include "experiment/settings.h"
#include "support/cases.h"
#include "support/program.h"
#include "support/solvers.h"

// A rod across the seam of x, a spring across both seams, and a rod that crosses none.
#define LINKED                                                                                             \
    "model: pbd\nbox: {size: [8, 7]}\ntime: {end: 1, step: 2^-4}\n"                                        \
    "particles: {list: [{id: 2, x: 7.5, y: 6.4, fx: 1}, {id: 5, x: 0.7, y: 6.2, fy: -0.5, mass: 2},"       \
    " {id: 6, x: 0.6, y: 0.6, fx: 0.3}, {id: 9, x: 1.8, y: 0.9, fy: 0.7}]}\n"                              \
    "parameters: {sweep: jacobi, links: [{from: 2, to: 5}, {from: 2, to: 6, length: 1.2, stiffness: 1.5}," \
    " {from: 6, to: 9}]}\n"

static double length_of(const Case *setup, const Constraint *link)
{
    const Vec *x = setup->particles.x;
    return box_distance(&setup->box, x[link->particle[0]], x[link->particle[1]]);
}

TEST(a_twin_joins_the_particles_that_are_as_far_apart_as_in_the_original)
{
    static const char *const PERIODIC[] = {"all", "x", "yz", "xz", "none"};
    static const Transform TRANSFORMS[] = {
        {"", .tiled = true}, {"", .relabeled = true}, {"", .axis_shift = 1, .mirrored = true, .tiled = true}};
    enum { COUNT = 12, LINKS = 20 };
    Random random = {.seed = 3};
    Error error;
    for (size_t trial = 0; trial < COUNT_OF(PERIODIC) * COUNT_OF(TRANSFORMS); trial++) {
        Study study = study_of("model: pbd\ndimension: 3\nbox: {size: [8, 7, 9], periodic: %s}\nchecks: []\n"
                               "time: {end: 1, step: 1}\nparticles: {list: [{x: 1, y: 1, z: 1}]}\n",
                               PERIODIC[trial % COUNT_OF(PERIODIC)]);
        Case *setup = &study.experiment.setup;
        assert_ok(particles_resize(&setup->particles, COUNT, &error), &error);
        for (size_t i = 0; i < COUNT; i++)
            setup->particles.x[i] = vec_step(box_center(&setup->box), 3.4, random_in_cube(&random, 3));
        for (uint32_t k = 0; k < LINKS; k++) {
            Constraint link = {CONSTRAINT_SPRING, 2, .particle = {k % COUNT, (k + 1 + k / COUNT) % COUNT}};
            link.rest = length_of(setup, &link);
            assert_ok(constraints_append(&setup->constraints, link, &error), &error);
        }
        Twin twin;
        assert_ok(twin_create(&twin, setup, &(Traits){0}, &TRANSFORMS[trial / COUNT_OF(PERIODIC)], &error),
                  &error);
        const Constraints *links = &twin.setup.constraints;
        assert_int_equal(links->count * COUNT, LINKS * twin.setup.particles.count);
        size_t degree[8 * COUNT] = {0};
        for (size_t k = 0; k < links->count; k++) {
            assert_near(length_of(&twin.setup, &links->items[k]), links->items[k].rest, 1e-13);
            for (int m = 0; m < 2; m++) {
                const uint32_t i = links->items[k].particle[m];
                assert_int_equal(twin.source[i],
                                 setup->constraints.items[k * LINKS / links->count].particle[m]);
                degree[i]++;
            }
        }
        for (size_t i = COUNT; i < twin.setup.particles.count; i++)
            assert_int_equal(degree[i], degree[i % COUNT]);
        twin_free(&twin);
        study_free(&study);
    }
}

TEST(both_backends_keep_tiling_and_relabeling_with_links)
{
    for (int k = 0; k < BACKEND_COUNT; k++) {
        assert_judged(verdict_on(LINKED, "tiling", backend(k)), VERDICT_PASS, "tiled twin");
        assert_judged(verdict_on(LINKED, "symmetry", backend(k)), VERDICT_PASS, "relabeled");
    }
}

static void drop_links_beyond(Case *setup, double capacity)
{
    setup->constraints.count = (size_t)fmin((double)setup->constraints.count, capacity);
}

static void drop_links_that_point_back(Case *setup, double unused)
{
    (void)unused;
    Constraints *links = &setup->constraints;
    size_t kept = 0;
    for (size_t k = 0; k < links->count; k++)
        if (links->items[k].particle[0] < links->items[k].particle[1])
            links->items[kept++] = links->items[k];
    links->count = kept;
}

TEST(only_tiling_shows_a_short_array_of_links_and_only_relabeling_an_assumed_order)
{
    Fake short_array = fake_misreading(ROUNDOFF_SINGLE, drop_links_beyond, 8),
         ordered = fake_misreading(ROUNDOFF_SINGLE, drop_links_that_point_back, 0);
    for (int k = 0; k < 2; k++) {
        Solver *solver = k == 0 ? &short_array.solver : &ordered.solver;
        assert_judged(verdict_on(LINKED, "agreement", solver), VERDICT_PASS, "");
        assert_judged(verdict_on(LINKED, "translation", solver), VERDICT_PASS, "");
    }
    assert_judged(verdict_on(LINKED, "symmetry", &short_array.solver), VERDICT_PASS, "");
    assert_judged(verdict_on(LINKED, "tiling", &short_array.solver), VERDICT_FAIL, "tiled twin");
    assert_judged(verdict_on(LINKED, "symmetry", &ordered.solver), VERDICT_FAIL, "relabeled twin");
}

#define WEAK_SPRING(x)                                                          \
    "model: pbd\nbox: {size: [8, 8]}\ntime: {end: 4, step: 2^-4}\n"             \
    "particles: {list: [{x: 7.8, y: 4, fx: 1}, {x: " x ", y: 5.5, fx: 2.5}]}\n" \
    "parameters: {sweep: jacobi, links: [{from: 0, to: 1, length: 1, stiffness: 0.05}]}\n"

TEST(a_spring_that_is_stretched_to_half_the_box_is_no_fault_of_tiling)
{
    assert_judged(verdict_on(WEAK_SPRING("0.3"), "tiling", the_reference()), VERDICT_PASS, "only the first");
    assert_judged(default_verdict_on(WEAK_SPRING("3.5"), "tiling", the_reference()), VERDICT_SKIP,
                  "nearly half the box");
}

TEST(a_subset_keeps_the_links_among_its_particles_under_their_ids)
{
    Study study = study_of(LINKED);
    Case *setup = &study.experiment.setup;
    Error error;
    assert_ok(case_keep_particles(setup, (const bool[]){true, false, true, false}, &error), &error);
    json_t *parameters = case_parameters_to_json(setup);
    char *links = json_dumps(json_object_get(parameters, "links"), JSON_REAL_PRECISION(3));
    assert_string_equal(links, "[{\"from\": 2, \"to\": 6, \"length\": 1.2, \"stiffness\": 1.5}]");
    free(links);
    json_decref(parameters);
    study_free(&study);
}

TEST(a_net_of_100000_links_takes_the_same_step_on_both_backends)
{
    enum { SIDE = 224 };
    FILE *file = fopen(scratch_path("net.yaml"), "w");
    fprintf(file,
            "model: pbd\nbox: {size: [%d, %d]}\ntime: {end: 2^-4, step: 2^-4}\nchecks: [agreement]\n"
            "particles: {scene: lattice, spacing: 1, jitter: 0.1}\n"
            "parameters:\n  sweep: jacobi\n  radius: 0.3\n  links:\n",
            SIDE, SIDE);
    for (int i = 0; i < SIDE * SIDE; i++)
        fprintf(file, "  - {from: %d, to: %d, length: 1}\n  - {from: %d, to: %d, length: 1, stiffness: 2}\n",
                i, i - i % SIDE + (i + 1) % SIDE, i, (i + SIDE) % (SIDE * SIDE));
    fclose(file);
    assert_exit(0, "pbdcheck verify net.yaml --no-figures --out net");
    assert_verdict("net", "agreement", "opencl", "pass");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_twin_joins_the_particles_that_are_as_far_apart_as_in_the_original),
        cmocka_unit_test(both_backends_keep_tiling_and_relabeling_with_links),
        cmocka_unit_test(only_tiling_shows_a_short_array_of_links_and_only_relabeling_an_assumed_order),
        cmocka_unit_test(a_spring_that_is_stretched_to_half_the_box_is_no_fault_of_tiling),
        cmocka_unit_test(a_subset_keeps_the_links_among_its_particles_under_their_ids),
        cmocka_unit_test(a_net_of_100000_links_takes_the_same_step_on_both_backends),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
