// Every key and option is honored, refused, or named as unused.
#include "support/program.h"

#include "util/text.h"

#include <string.h>

#define VERIFY "pbdcheck verify --no-figures --backend reference "
#define RUN "pbdcheck run --set time.end=2^-3 --set time.step=2^-4 "

TEST(a_parameter_is_named_as_unused_exactly_if_it_changes_nothing)
{
    static const struct {
        const char *experiment, *parameter, *idle, *active;
    } CASES[] = {
        {"pbd", "relaxation=0.25", "sweep=lexicographic", "sweep=jacobi"},
        {"pbd", "seed=7", "sweep=jacobi", "sweep=shuffled"},
        {"pbd", "center=[1,1]", "attraction=0", "attraction=1"},
        {"pbd", "adhesion_range=0.5", "adhesion=0", "adhesion=1"},
        {"pbf", "compliance=0.5", "form=textbook", "form=compliant"},
        {"pbf", "epsilon=7", "form=compliant", "form=textbook"},
        {"boids", "alignment=3", "rules=cucker-smale", "rules=reynolds"},
        {"boids", "cohesion=3", "rules=cucker-smale", "rules=reynolds"},
        {"boids", "separation=3", "rules=cucker-smale", "rules=reynolds"},
        {"boids", "min_speed=0.99", "rules=cucker-smale", "rules=reynolds"},
        {"boids", "coupling=3", "rules=reynolds", "rules=cucker-smale"},
        {"boids", "target_frequency=3", "target_wander=0", "target_wander=1"},
        {"boids", "seed=3", "target_wander=0", "target_wander=1"},
        {"xpbd", "relaxation=0.25", "sweep=colored", "sweep=jacobi"},
        {"xpbd", "stiffness=0.5", "form=compliant", "form=classic"},
        {"xpbd", "friction=0.5", "radius=0", "radius=0.6"},
        {"mac", "seed=3", "flow=taylor-green", "flow=random"},
    };
#define WALLED "box: {size: [8, 8], periodic: none}\ntime: {end: 1, step: 1}\n"
#define CROWD                                                                                         \
    "particles: {list: [{x: 0, y: 0}, {x: 0.7, y: 0}, {x: 0.3, y: 0.6}, {x: 1, y: 0.7}, {x: 2.4, y: " \
    "0.7}]}\n"                                                                                        \
    "time: {end: 1, step: 1}\n"
#define FLIERS "particles: {list: [{x: 0.01, y: 4, vx: -0.5}, {x: 0.3, y: 4.2, vy: 0.3}]}\n"
    scratch_file("pbd.yaml", "model: pbd\n" CROWD);
    scratch_file("pbf.yaml",
                 "model: pbf\n" CROWD "parameters: {support: 2, volume: 1, compliance: 0.01, epsilon: 1}\n");
    scratch_file("boids.yaml", "model: boids\n" WALLED FLIERS "parameters: {target: [2, 2]}\n");
    scratch_file("xpbd.yaml",
                 "model: xpbd\nparticles: {scene: chain, count: 3, speed: 1}\ntime: {end: 1, step: 1}\n");
    scratch_file("mac.yaml",
                 "model: mac\nbox: {size: [8, 8]}\nparameters: {cells: [8, 8]}\ntime: {end: 1, step: 1}\n");
    for (size_t k = 0; k < COUNT_OF(CASES); k++)
        for (int active = 0; active < 2; active++) {
            char command[256], warning[64];
            FORMAT(command, RUN "%s.yaml --set parameters.%s", CASES[k].experiment,
                   active ? CASES[k].active : CASES[k].idle);
            FORMAT(warning, "'%.*s' is not used", (int)strcspn(CASES[k].parameter, "="), CASES[k].parameter);
            const Printed printed = assert_exit(
                active,
                "rm -f ?.csv; %s -o a.csv 2>log && %s --set 'parameters.%s' -o b.csv && cmp a.csv b.csv",
                command, command, CASES[k].parameter);
            assert_int_equal(strstr(printed.err, warning) == NULL, active);
        }
}

TEST(a_parameter_that_one_point_uses_or_a_stored_default_gets_no_warning)
{
    scratch_file("a.yaml", COLLISION "checks: [momentum]\nparameters: {relaxation: 0.25}\n");
    assert_contains(assert_exit(0, VERIFY "a.yaml").err,
                    "a.yaml:6: 'relaxation' is not used unless 'sweep' is jacobi");
    assert_string_equal(
        assert_exit(0, VERIFY "a.yaml --set 'vary={parameters.sweep: [shuffled, jacobi]}'").err, "");
    assert_exit(0, VERIFY "a.yaml --set parameters=null --out plain");
    assert_string_equal(assert_exit(0, VERIFY "plain/repeat/a.yaml --out again").err, "");
}

TEST(keys_and_options_without_effect_are_named)
{
    static const char *const CASES[][2] = {
        {"--set measure=ratio", "'measure' is not used"},
        {"--set 'nudge={by: 1e-3, seed: 9}' --set seeds=2", "this seed is not used"},
        {"--seed 3", "--seed: it is not used"},
        {"--timeout 5", "--timeout is not used without --solver"},
        {"--latex", "--latex is not used with --no-figures"},
        {"--out one --out two", "--out one is not used"},
    };
    scratch_file("a.yaml", COLLISION "checks: [momentum]\n");
    for (size_t k = 0; k < COUNT_OF(CASES); k++)
        assert_contains(assert_exit(0, VERIFY "a.yaml %s", CASES[k][0]).err, CASES[k][1]);
}

TEST(a_resolution_is_named_as_unused_without_a_numerical_oracle)
{
#define SLIDE RUN "slide -o slide.csv --set 'checks=[{%s: {resolution: 2^-10, from: 2^-4, oracle: %s}}]'"
    for (const char *const *check =
             (const char *[]){"convergence", "precision", "work-precision", "steps-or-sweeps", NULL};
         *check; check++) {
        assert_contains(assert_exit(0, SLIDE, *check, "sliding").err, "'resolution' is not used");
        assert_string_equal(assert_exit(0, SLIDE, *check, "moreau").err, "");
    }
    scratch_file("a.yaml", COLLISION "checks: [{convergence: {resolution: 2^-10}}]\n");
    assert_contains(assert_exit(0, RUN "a.yaml -o a.csv").err, "a.yaml:5: 'resolution' is not used");
}

TEST(a_document_after_an_empty_one_is_not_dropped)
{
    scratch_file("a.yaml", COLLISION "checks: [momentum]\n---\n---\n");
    assert_exit(0, VERIFY "a.yaml");
    assert_contains(assert_exit(2, "echo 'seeds: 4' >>a.yaml; " VERIFY "a.yaml").err,
                    "a.yaml:8: a file holds one document");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_parameter_is_named_as_unused_exactly_if_it_changes_nothing),
        cmocka_unit_test(a_parameter_that_one_point_uses_or_a_stored_default_gets_no_warning),
        cmocka_unit_test(keys_and_options_without_effect_are_named),
        cmocka_unit_test(a_resolution_is_named_as_unused_without_a_numerical_oracle),
        cmocka_unit_test(a_document_after_an_empty_one_is_not_dropped),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
