// Experiment files: the spellings that read alike, and those that are refused with a place and a cause.
#include "support/testing.h"

#include "study/study.h"
#include "util/number.h"
#include "util/text.h"

#include <string.h>

#define MODEL "model: pbd\n"
#define POINT "particles: {list: [{x: 1, y: 1}]}\n"
#define TIME "time: {end: 1, step: 0.25}\n"
#define PLAIN MODEL POINT TIME
#define HUGE_SCENE MODEL TIME "particles: {scene: sunflower, count: 4e9}\n"
#define FROM_FILE(name) MODEL TIME "particles: {file: " name "}\n"

static void assert_refused(const char *text, const char *place, const char *cause)
{
    Study study;
    Error error;
    const char *path = scratch_file("a.yaml", text);
    const Status status = study_load(&study, path, NULL, &(Overrides){0}, &error);
    study_free(&study);
    assert_status(status, STATUS_BAD_INPUT, &error);
    assert_contains(error.message, cause);
    assert_contains(error.message, place);
}

TEST(bad_input_names_the_file_the_line_and_the_cause)
{
    scratch_file("short.csv", "x,y\n1,1\n2\n");
    scratch_file("twice.csv", "id,x,y\n1,1,1\n1,2,2\n");
    scratch_file("cut.xyz", "2\n\nAr 1 1 1\n");
    scratch_file("flat.lammpstrj", "ITEM: TIMESTEP\n0\nITEM: NUMBER OF ATOMS\n1\nITEM: BOX BOUNDS pp pp "
                                   "pp\n0 8\n0 8\n-0.5 0.5\nITEM: ATOMS id x y\n1 1 1\n");
    static const char *const FAULTS[][3] = {
        {"", "a.yaml:1:", "empty"},
        {"# a comment\n", "a.yaml:1:", "empty"},
        {"x,y\n1,2\n", "a.yaml:1:", "an experiment is a map"},
        {"```yaml\n" PLAIN "```\n", "a.yaml:1:", "backticks"},
        {"My experiment\n" PLAIN, "a.yaml:2:", "start a title with '#'"},
        {"My experiment\n---\n" PLAIN, "a.yaml:1:", "start a title with '#'"},
        {PLAIN "---\n" PLAIN, "a.yaml:5:", "one document"},
        {PLAIN "box:\n\tsize: [8, 8]\n", "a.yaml:5:", "not tabs"},
        {PLAIN "box: {size: [8, 8]\n", "a.yaml:5:", "from line 4"},
        {PLAIN "name: caf\351 au lait\n", "a.yaml:4:", "UTF-8"},
        {PLAIN "format: 2\n", "a.yaml:4:", "newer pbdcheck"},
        {PLAIN "dimensions: 2\n", "a.yaml:4:", "did you mean 'dimension'?"},
        {PLAIN "dimension: 4\n", "a.yaml:4:", "2 or 3"},
        {PLAIN TIME, "a.yaml:4:", "repeated from line 3"},
        {POINT TIME, "a.yaml:1:", "'model' is missing"},
        {POINT TIME "model: PBD\n", "a.yaml:3:", "did you mean 'pbd'?"},
        {MODEL POINT "time: {end: 1}\n", "a.yaml:3:", "'step' is missing"},
        {MODEL POINT "time: {end: 1, step: 0}\n", "a.yaml:3:", "step must be positive"},
        {MODEL POINT "time: {end: 1, step: -1/4}\n", "a.yaml:3:", "step must be positive"},
        {MODEL POINT "time: {end: 1, step: .nan}\n", "a.yaml:3:", "finite number"},
        {MODEL POINT "time: {end: 1, step: 1/0}\n", "a.yaml:3:", "finite number"},
        {MODEL POINT "time: {end: 1, step: 0.3}\n", "a.yaml:3:", "whole number of steps"},
        {MODEL POINT "time: {end: 1, step: 1e-300}\n", "a.yaml:3:", "more than the limit"},
        {MODEL POINT "time: {start: 2, end: 1, step: 1}\n", "a.yaml:3:", "after the start"},
        {MODEL POINT "time: {end: 1,5, step: 1}\n", "a.yaml:3:", "write decimals with a point"},
        {MODEL POINT "time:\n  end: 1,500\n  step: 1\n", "a.yaml:4:", "decimal point and no comma"},
        {MODEL POINT "time: {end=1, step=1}\n", "a.yaml:3:", "write 'name: value'"},
        {PLAIN "box: {size: [8,5, 8]}\n", "a.yaml:4:", "'8,5' could be one number or two"},
        {PLAIN "parameters: {force: [0, -9,81]}\n", "a.yaml:4:", "'-9,81' could be one number or two"},
        {PLAIN "parameters:\n  force:\n", "a.yaml:5:", "'force' has no value"},
        {PLAIN "box:\n  size: [8, 8]\n  periodic:\n", "a.yaml:6:", "'periodic' has no value"},
        {PLAIN "dimension: 2D\n", "a.yaml:4:", "2 or 3, not '2D'"},
        {PLAIN "parameters: {constants: {omega: 1}, field: [omega, 0]}\nvary: {parameters.constants.omgea: "
               "[1, 2]}\n",
         "a.yaml:5:", "did you mean 'omega'?"},
        // The scene would be refused for its size, so these show that the rest is read first.
        {HUGE_SCENE "parameters: {radius: -1}\n", "a.yaml:4:", "radius must be positive"},
        {HUGE_SCENE "checks: [{convergence: {ordre: 1}}]\n", "a.yaml:4:", "did you mean 'order'?"},
        {PLAIN "box: {size: [8, 0]}\n", "a.yaml:4:", "size must be positive"},
        {PLAIN "box: {size: [-8, 8]}\n", "a.yaml:4:", "size must be positive"},
        {PLAIN "box: {size: [8, 8], origin: [1e30, 0]}\n", "a.yaml:4:", "both faces"},
        {PLAIN "box: {size: [8, 8], periodic: z}\n", "a.yaml:4:", "letters from 'xy'"},
        {PLAIN "box: {size: [8, 8], periodic: [true]}\n", "a.yaml:4:", "one flag per axis"},
        {PLAIN "box: {size: [8, 8]}\nparameters: {radius: 2.01}\n", "a.yaml:5:", "half the periodic box"},
        {PLAIN "parameters: {force: [0, 0, 1]}\n",
         "a.yaml:4:", "list of 2 numbers, one per axis: the space is 2D unless 'dimension: 3' is given"},
        {PLAIN "dimension: 3\nparameters: {force: [0, 1]}\n", "a.yaml:5:", "the space is 3D"},
        {PLAIN "parameters: {sweeps: 1.5}\n", "a.yaml:4:", "whole number"},
        {PLAIN "parameters: {viscosity: 1}\n", "a.yaml:4:", "unknown parameter 'viscosity'"},
        {POINT TIME "model: pbf\n", "a.yaml:3:", "'support' is missing"},
        {TIME "model: pbf\nbox: {size: [4, 4]}\nparticles: {scene: lattice}\nparameters: {support: 1e-320, "
              "compliance: 1}\n",
         "a.yaml:5:", "make volume 0"},
        {PLAIN "checks: [agrement]\n", "a.yaml:4:", "did you mean 'agreement'?"},
        {PLAIN "checks: [{convergence: {tolerance: 0.01}}]\n", "a.yaml:4:", "needs an 'order'"},
        {PLAIN "checks: [momentum, momentum]\n", "a.yaml:4:", "listed twice"},
        {PLAIN "checks:\n- convergence:\n  order: 1\n", "a.yaml:5:", "indented"},
        {PLAIN "checks: [{convergence: {from: 2^-6, to: 2^-4}}]\n", "a.yaml:4:", "must be under 'from'"},
        {PLAIN "checks: [{convergence: {from: 2^-2, to: 2^-60}}]\n", "a.yaml:4:", "more than the limit"},
        {PLAIN "checks: [{convergence: {oracle: moreau, resolution: 1e-300}}]\n",
         "a.yaml:4:", "more than the limit"},
        {PLAIN "checks: [{work-precision: {resolution: 1e-300}}]\n", "a.yaml:4:", "more than the limit"},
        {PLAIN "name: *nowhere\n", "a.yaml:4:", "no anchor"},
        {MODEL TIME, "a.yaml:1:", "exactly one of"},
        {HUGE_SCENE, "a.yaml:3:", "more than the limit"},
        {MODEL TIME "particles: {scene: sunflower, count: -1}\n", "a.yaml:3:", "count must be"},
        {MODEL TIME "particles:\n  list:\n  - {id: 3, x: 0, y: 0}\n  - {id: 3, x: 1, y: 0}\n",
         "a.yaml:6:", "id 3 is repeated from line 5"},
        {MODEL TIME "particles: {list: [{x: 1}]}\n", "a.yaml:3:", "'y' is missing"},
        {MODEL TIME "particles: {list: [{x: 1, y: 1, z: 1}]}\ndimension: 2\n", "a.yaml:3:", "z component"},
        {FROM_FILE("nowhere.csv"), "a.yaml:3:", "nowhere.csv: cannot open"},
        {FROM_FILE("short.csv"), "short.csv:3:", "row"},
        {FROM_FILE("twice.csv"), "twice.csv:3:", "id 1"},
        {FROM_FILE("cut.xyz"), "cut.xyz:", "ends"},
        {FROM_FILE("flat.lammpstrj") "dimension: 3\n", "a.yaml:3:", "the file's box is 2D"},
    };
    for (size_t k = 0; k < COUNT_OF(FAULTS); k++)
        assert_refused(FAULTS[k][0], FAULTS[k][1], FAULTS[k][2]);
}

TEST(documents_past_the_limits_are_refused_quickly)
{
    Text deep = {0}, aliases = {0}, keys = {0}, large = {0}, tags = {0}, echoes = {0};
    text_printf(&echoes, "a: &a '%1000000s'\nb: [", "");
    for (int k = 0; k < 100000; k++) {
        text_printf(&deep, "[");
        text_printf(&tags, "%%TAG !t%d! x\n", k);
        text_printf(&echoes, "*a, ");
        text_printf(&keys, "key%d: 1\n", k);
        text_printf(&large, "#%199s\n", "");
    }
    text_printf(&aliases, "a0: &a0 [1, 1, 1, 1]\n");
    for (int k = 0; k < 20; k++)
        text_printf(&aliases, "a%d: &a%d [*a%d, *a%d, *a%d, *a%d]\n", k + 1, k + 1, k, k, k, k);
    assert_refused(text_string(&deep), "a.yaml:1:", "deeper than the limit of 32");
    assert_refused(text_string(&aliases), "a.yaml:11:", "aliases written out");
    assert_refused(text_string(&keys), "a.yaml:257:", "limit of 256 keys");
    assert_refused(text_string(&large), "a.yaml:", "larger than the limit");
    assert_refused(text_string(&tags), "a.yaml:257:", "limit of 256 %TAG");
    assert_refused(text_string(&echoes), "a.yaml:2:", "bytes, aliases written out");
    for (Text **text = (Text *[]){&tags, &echoes, &deep, &aliases, &keys, &large, NULL}; *text; text++)
        text_free(*text);
}

TEST(files_as_people_save_them_read_alike)
{
    static const char *const SPELLINGS[] = {
        PLAIN "box: {size: [8, 4], periodic: y}\n",
        PLAIN "box: {size: [8,4], origin: ~, periodic: y}\nparameters: {constants: {spare: 1}, links: }\n",
        "\357\273\277model: pbd\r\n" POINT
        "time:\r\n  end: 1\r\n  step: 1/4\r\nbox: {size: [8, 4], periodic: Y}",
        "model:\tpbd\t# a remark\n\t\r\n\t# another\n" TIME
        "box: {size: [8,\t4], periodic: y}\nparticles: {list: [{x: "
        "10e\342\210\2221, y: \342\210\2223}]}\n\t",
        "---\n" MODEL POINT "time: {end: '1', step: 2^-2}\nbox: {size: [8., 4e0], periodic: [y]}\n...\n",
        MODEL POINT "time: {end: 1.0D+00, step: 2.5d-1}\nbox: {size: [8, 4], periodic: [no, yes]}\n",
        "model:\302\240pbd\n" POINT TIME "box:\n\302\240\302\240size: [8, 4]\n\302\240\302\240periodic: y\n",
        MODEL "particles: {list: [{x: &one 1, y: -3}]}\ntime: {end: *one, step: .25}\nparameters:\nbox: "
              "{size: [8, 4], periodic: y}\n",
    };
    for (size_t k = 0; k < COUNT_OF(SPELLINGS); k++) {
        Experiment experiment;
        Error error;
        assert_ok(
            experiment_load(&experiment, scratch_file("a.yaml", SPELLINGS[k]), NULL, &(Overrides){0}, &error),
            &error);
        const Case *setup = &experiment.setup;
        assert_string_equal(experiment.name, "a");
        assert_true(setup->steps == 4 && setup->step == 0.25 && setup->box.dimension == 2);
        assert_true(vec_is_zero(vec_sub(box_sides(&setup->box), vec(8, 4, 0))));
        assert_memory_equal(setup->box.periodic, ((bool[]){false, true, false}), sizeof setup->box.periodic);
        assert_memory_equal(setup->particles.x[0].e, ((double[]){1, 1, 0}), sizeof(Vec));
        experiment_free(&experiment);
    }
}

TEST(set_reaches_into_a_list_of_checks_and_changes_one_copy_of_an_alias)
{
    const char *assignments[] = {"checks.momentum.seam=false", "box.size=[6, 6]"};
    Study study;
    Error error;
    assert_ok(study_load(&study, "a.yaml",
                         PLAIN "box: {size: &v [8, 8], origin: *v}\nchecks: [agreement, momentum]\n",
                         &(Overrides){.assignments = assignments, .assignment_count = 2}, &error),
              &error);
    assert_false(((const CommonOptions *)study.checks[1].options)->seam);
    assert_true(box_side(&study.experiment.setup.box, 0) == 6 && study.experiment.setup.box.origin.e[0] == 8);
    study_free(&study);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(bad_input_names_the_file_the_line_and_the_cause),
        cmocka_unit_test(documents_past_the_limits_are_refused_quickly),
        cmocka_unit_test(files_as_people_save_them_read_alike),
        cmocka_unit_test(set_reaches_into_a_list_of_checks_and_changes_one_copy_of_an_alias),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
