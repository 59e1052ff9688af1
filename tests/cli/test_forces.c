// Fields, adhesion and links as a user meets them: errors, reports, oracles and other solvers.
#include "support/program.h"

#include "util/text.h"

#include <string.h>

#define VERIFY "pbdcheck verify own.yaml --no-figures --backend reference "
#define VERIFY_SOLVER "pbdcheck verify own.yaml --no-figures --backend external --solver "

// The parameters start on line 6.
static void write_experiment(const char *parameters, const char *checks)
{
    char text[1024];
    FORMAT(text,
           "model: pbd\nbox: {size: [8, 8]}\nparticles: {list: [{x: 2, y: 4}, {x: 3.5, y: 4}, {id: "
           "5000000000, x: 6, y: 4}]}\n"
           "time: {end: 1, step: 2^-4}\nparameters:\n  %s\nchecks: [%s]\n",
           parameters, checks);
    scratch_file("own.yaml", text);
}

TEST(bad_parameters_name_the_line_and_the_cause)
{
    static const char *const WRONG[][2] = {
        {"constants: {omega: 3}\n  field:\n    - 0\n    - x*cos(omga*t)",
         "own.yaml:9: field along y, 'x*cos(omga*t)', column 7: unknown name 'omga'; did you mean 'omega'?"},
        {"field: [z, 0]", "unknown name 'z'; known: pi, x, y, t, id"},
        {"exact: [x, y0]", "exact along x, 'x', column 1: unknown name 'x'"},
        {"field: [atan2(y, x), 0]", "the formula 'atan2(y' is cut at its comma; put it in quotes"},
        {"field: [max(y, x)]", "is cut at its comma"},
        {"field: sin(t)", "field must be a list of 2 formulas"},
        {"field: [[1], 0]", "field along x must be a formula"},
        {"force: [-y, x]", "a formula goes under 'field'"},
        {"constants: {t: 1}", "'t' already has a meaning"},
        {"constants: {a-b: 1}", "unlike 'a-b'"},
        {"constants: {a: x}", "a must be a finite number"},
        {"constants: [1]", "'name: number' pairs"},
        {"adhesion: 1\n  adhesion_range: 3.5",
         "own.yaml:6: the largest diameter plus adhesion_range 4.5 is more"},
        {"links: [{from: 0, to: 1}, {from: 1, to: 2}]",
         "own.yaml:6: link 2, from 1 to 2: no particle has the id 2"},
        {"links: [{from: 1, to: 1}]", "it needs two particles"},
        {"links: [{from: 0}]", "'to' is missing"},
        {"links: [{from: 0, to: 1, length: 0.9}]", "in overlap"},
        {"links: [{from: 0, to: 5000000000}]", "its length, 4, must be under half the periodic box"},
        {"links: [{from: 0, to: 1}, {from: 1, to: 0}]", "link 2, from 1 to 0: these two already have a rod"},
    };
    for (size_t k = 0; k < COUNT_OF(WRONG); k++) {
        write_experiment(WRONG[k][0], "momentum");
        assert_contains(assert_exit(2, VERIFY).err, WRONG[k][1]);
    }
}

TEST(an_exact_solution_is_the_default_oracle_and_a_wrong_one_does_not_pass)
{
    write_experiment("constants: {a: 1}\n  field: [0, cos(t)]\n  exact: [x0, y0 + a*sin(t)]", "convergence");
    assert_exit(0, VERIFY);
    assert_contains(text_at(saved_result("results", "convergence", "reference"), "reason"),
                    "the oracle 'exact'");
    assert_exit(1, VERIFY "--set parameters.constants.a=1.1");
    assert_contains(assert_exit(3, VERIFY "--set 'parameters.exact=[x0, y0 + cos(t)]'").out,
                    "starting positions at t = 0, but for particle 0 they are off by 1");
    assert_contains(assert_exit(3, VERIFY "--set 'parameters.exact=[x0, y0*sqrt(1 - 2*t)]'").out,
                    "not finite");
    scratch_file("own.yaml", "model: pbd\nparticles: {list: [{x: 1, y: 0}]}\ntime: {end: 1, step: 2^-4}\n"
                             "parameters: {exact: [x0 + 0.003, y0]}\n");
    assert_contains(assert_exit(3, VERIFY).out, "they are off by 0.003"); // with no check listed
}

TEST(oracles_decline_what_they_do_not_solve)
{
    static const char *const ADDED[] = {"field: [t, 0]", "adhesion: 1",
                                        "links: [{from: 0, to: 1, stiffness: 1}]",
                                        "pair_force: r\n  pair_range: 2", "growth: radius"};
    for (size_t k = 0; k < 2 * COUNT_OF(ADDED); k++) {
        write_experiment(ADDED[k / 2],
                         k % 2 ? "convergence: {oracle: chain}" : "convergence: {oracle: sliding}");
        assert_contains(assert_exit(3, VERIFY).out, "it knows no field, adhesion, links");
    }
    write_experiment("links: [{from: 0, to: 1, length: 2}]", "convergence: {oracle: moreau}");
    assert_contains(assert_exit(3, VERIFY).out, "a rod does not start at its length");
}

TEST(moreau_agrees_with_the_closed_forms)
{
    assert_exit(0, "pbdcheck verify swirl sticky-pair pendulum spring-pair --backend reference --no-figures "
                   "--set checks.convergence.oracle=moreau");
    const json_t *results = json_object_get(saved_report("results"), "results");
    size_t passed = 0;
    for (size_t k = 0; k < json_array_size(results); k++)
        passed +=
            strstr(text_at(json_array_get(results, k), "reason"), "against the oracle 'moreau'") != NULL;
    assert_int_equal(passed, 4);
}

// The example solver knows none of these parameters. It is wrong as soon as it claims to.
TEST(a_solver_gets_only_what_it_supports_and_a_replay_keeps_what_it_got_wrong)
{
    static const struct {
        const char *name, *parameters;
        int particles;
    } CASES[] = {
        {"field", "constants: {k: 2}\n  field: [\"max(0, k*(t - 0.5))\", 0]", 1},
        {"adhesion", "adhesion: 1\n  adhesion_range: 0.75", 2},
        {"links", "force: [1, 0]\n  links: [{from: 0, to: 1}, {from: 1, to: 5000000000, length: 2}]", 2}};
    assert_exit(0, "cp \"$PROJECT/examples/solver.py\" modest.py");
    for (size_t k = 0; k < COUNT_OF(CASES); k++) {
        char claim[64];
        FORMAT(claim, "\"supports\": {\"%s\": True, ", CASES[k].name);
        copy_with_edit("modest.py", "bold.py", "\"supports\": {", claim);
        write_experiment(CASES[k].parameters, "agreement");
        assert_contains(assert_exit(3, VERIFY_SOLVER "'python3 modest.py'").out, "under 'supports'");
        assert_exit(1, VERIFY_SOLVER "'python3 bold.py'");
        const json_t *result = saved_result("results", "agreement", "external");
        assert_near(metric_of(result, "replay_particles"), CASES[k].particles, 0);
        assert_exit(1, "%s --no-figures", text_at(result, "replay"));
        if (k == 0)
            assert_contains(read_whole(scratch_path("results/report.json")), "max(0, k*(t - 0.5))");
    }
    write_experiment("constants: {v: 1}\n  force: [0, 1]\n  exact: [x0, y0 + v*t]", "convergence");
    assert_exit(0, VERIFY_SOLVER "'python3 modest.py'");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(bad_parameters_name_the_line_and_the_cause),
        cmocka_unit_test(an_exact_solution_is_the_default_oracle_and_a_wrong_one_does_not_pass),
        cmocka_unit_test(oracles_decline_what_they_do_not_solve),
        cmocka_unit_test(moreau_agrees_with_the_closed_forms),
        cmocka_unit_test(a_solver_gets_only_what_it_supports_and_a_replay_keeps_what_it_got_wrong),
    };
    return cmocka_run_group_tests(tests, prepare_python, NULL);
}
