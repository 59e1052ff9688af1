// The description, a solver with physics of its own, stopping, and saved results.
#include "api/flight.h"
#include "util/files.h"

#include <jansson.h>
#include <math.h>

#define WORLD                                                                                      \
    "\"dimensions\": [2], \"world\": {\"box\": {\"size\": [8, 8]}, \"range\": 1, \"spacing\": 1, " \
    "\"speed\": 1,"                                                                                \
    " \"step\": 0.125, \"columns\": {\"temperature\": 300}}"

#define CROSSING                                                     \
    "model: own\nbox: {size: [8, 8]}\ntime: {end: 2, step: 0.125}\n" \
    "particles: {list: [{x: 7.5, y: 1, vx: 1}, {x: 0.2, y: 1.5, vy: -1}]}\n"

typedef struct {
    double farthest;      // the largest x that it was handed
    double drag;          // breaks the laws of momentum and energy
    const char *poisoned; // a column that gets a NaN
    bool heats_by_place;  // breaks the law of translation, in the further column alone
} Discs;

// Two soft discs. It never wraps.
static int push_discs(PbdcheckCase *c, void *user)
{
    Discs *how = user;
    if (pbdcheck_count(c) != 2)
        return pbdcheck_decline(c, "only pairs");
    double *x = pbdcheck_column(c, "position"), *v = pbdcheck_column(c, "velocity");
    double *temperature = pbdcheck_column(c, "temperature"), *energy = pbdcheck_column(c, "energy");
    const double h = pbdcheck_number(c, "time.step");
    const double r[] = {remainder(x[0] - x[3], 8), remainder(x[1] - x[4], 8)};
    const double overlap = fmax(1 - r[0] * r[0] - r[1] * r[1], 0);
    for (size_t i = 0; i < 2; i++) {
        if (how->farthest == 0)
            assert_near(temperature[i], 300, 0);
        how->farthest = fmax(how->farthest, x[3 * i]);
        energy[i] = pow(overlap, 3) / 12;
        for (size_t axis = 0, k = 3 * i; axis < 2; axis++, k++) {
            v[k] += h * ((i ? -1 : 1) * overlap * overlap * r[axis] - how->drag * v[k]);
            x[k] += h * v[k];
            energy[i] += v[k] * v[k] / 2;
        }
        temperature[i] += how->heats_by_place ? h * x[3 * i] : h;
    }
    if (how->poisoned)
        pbdcheck_column(c, how->poisoned)[1] = (double)NAN;
    return 0;
}

static Pbdcheck *own_check(const char *experiment, const char *keys, PbdcheckFunction function, void *user)
{
    Pbdcheck *check = check_of(experiment, "own", function, user);
    assert_int_equal(pbdcheck_option(check, "description", "{" WORLD "}"), PBDCHECK_OK);
    assert_int_equal(pbdcheck_option(check, "description", keys), PBDCHECK_OK);
    return check;
}

TEST(a_solver_with_its_own_physics_need_not_wrap_unless_it_says_so)
{
    Discs how = {0};
    Pbdcheck *check =
        own_check(CROSSING "checks: [translation, momentum]\n",
                  "{\"laws\": [\"translation\", \"momentum\", \"containment\"]}", push_discs, &how);
    assert_outcome(check, PBDCHECK_OK, "2 passed");
    assert_true(how.farthest > 9);
    how.drag = 0.01;
    assert_outcome(check, PBDCHECK_FAILED, "fail  case: momentum");
    how.drag = 0;
    pbdcheck_option(check, "description", "{\"wraps\": true}");
    pbdcheck_option(check, "set", "checks=[containment]");
    assert_last_outcome(check, PBDCHECK_FAILED, "fail  case: containment");
}

TEST(further_columns_and_the_energy_are_read_back)
{
    const char *laws = "{\"laws\": [\"translation\", \"energy\"]}";
    Discs how = {0};
    Pbdcheck *check = own_check(CROSSING "checks: [translation, energy]\n", laws, push_discs, &how);
    assert_outcome(check, PBDCHECK_OK, "2 passed");
    how = (Discs){.heats_by_place = true};
    assert_outcome(check, PBDCHECK_FAILED, "fail  case: translation");
    how = (Discs){.drag = 0.1};
    assert_outcome(check, PBDCHECK_FAILED, "fail  case: energy");
    how = (Discs){.poisoned = "temperature"};
    assert_outcome(check, PBDCHECK_FAILED, "particle 1");
    how = (Discs){.poisoned = "energy"};
    assert_outcome(check, PBDCHECK_FAILED, "particle 1");
    how = (Discs){.poisoned = "temperatrue"};
    assert_last_outcome(check, PBDCHECK_CANNOT_RUN, "'temperature'");
}

static int inspect_parameters(PbdcheckCase *c, __attribute__((unused)) void *user)
{
    assert_near(pbdcheck_vector(c, "parameters.pair")[1], 2, 0);
    assert_near(pbdcheck_number(c, "parameters.pair.length"), 2, 0);
    assert_near(pbdcheck_number(c, "parameters.pair.1"), 2, 0);
    assert_near(pbdcheck_number(c, "parameters.table"), 5, 0);
    assert_near(pbdcheck_number(c, "parameters.table.4"), 0.5, 0);
    assert_string_equal(pbdcheck_text(c, "parameters.mixed.1"), "lj");
    assert_near(pbdcheck_number(c, "parameters.mixed.2.deep.0.0"), 7, 0);
    assert_true(isnan(pbdcheck_number(c, "parameters.mixed.3")));
    assert_true(pbdcheck_has(c, "parameters.none"));
    assert_false(pbdcheck_has(c, "parameters.absent") || pbdcheck_has(c, NULL));
    assert_near(pbdcheck_number(c, "time.steps"), 16, 0);
    json_t *all = json_loads(pbdcheck_text(c, "parameters"), 0, NULL);
    assert_int_equal(json_integer_value(json_object_get(all, "a.b")), 1);
    assert_int_equal(json_integer_value(json_object_get(json_object_get(all, "a"), "b")), 2);
    json_decref(all);
    return pbdcheck_error(c, "seen");
}

TEST(its_parameters_may_be_any_json)
{
    assert_last_outcome(own_check(CROSSING
                                  "checks: [momentum]\n"
                                  "parameters: {pair: [1, 2], table: [1, 2, 3, 4, 0.5], none: [], a.b: 1,\n"
                                  "  a: {b: 2}, mixed: [1, lj, {deep: [[7]]}, null]}\n",
                                  "{\"laws\": [\"momentum\"]}", inspect_parameters, NULL),
                        PBDCHECK_CANNOT_RUN, "function failed: seen");
}

// First order, where the manual's step is exact.
static int fly_by_euler(PbdcheckCase *c, __attribute__((unused)) void *user)
{
    double *x = pbdcheck_column(c, "position"), *v = pbdcheck_column(c, "velocity");
    const double h = pbdcheck_number(c, "time.step"), *gravity = pbdcheck_vector(c, "parameters.gravity");
    for (size_t k = 0; k < 3 * pbdcheck_count(c); k++) {
        v[k] += h * gravity[k % 3];
        x[k] += h * v[k];
    }
    return 0;
}

TEST(another_scheme_is_not_failed_for_differing_from_ours)
{
    Pbdcheck *check = check_of(THROW, "bounce", fly_by_euler, NULL);
    assert_outcome(check, PBDCHECK_FAILED, "fail  case: agreement");
    pbdcheck_option(check, "description",
                    "{\"scheme\": \"own\", \"laws\": [\"convergence\", \"translation\"]}");
    assert_last_outcome(check, PBDCHECK_OK, " 0 failed");
}

TEST(a_bad_description_is_bad_input_that_names_the_cause)
{
    static const char *const CASES[][2] = {
        {"{\"models\": ", "not JSON"},
        {"[1]", "must be JSON objects"},
        {"{\"supports\": [1]}", "must be JSON objects"},
        {"{\"precision\": \"half\"}", "'precision'"},
        {"{\"models\": [\"bounce\", \"pbd\"]}", "'pbd', which has no function"},
        {"{\"models\": [\"bounce\", 1]}", "a list of names"},
        {"{\"scheme\": \"own\", \"laws\": [\"momentun\"]}", "'momentum'"}};
    for (size_t k = 0; k < COUNT_OF(CASES); k++) {
        Pbdcheck *check = check_of(THROW, "bounce", fly, NULL);
        pbdcheck_option(check, "description", CASES[k][0]);
        assert_last_outcome(check, PBDCHECK_BAD_INPUT, CASES[k][1]);
    }
    assert_last_outcome(check_of(CROSSING, "own", fly, NULL), PBDCHECK_BAD_INPUT, "needs a 'world'");
    Pbdcheck *check = check_of(THROW, "bounce", fly, NULL);
    pbdcheck_option(check, "description", "{\"models\": [\"bounce\"], \"precison\": \"single\"}");
    assert_outcome(check, PBDCHECK_OK, "not read: 'precison'");
    pbdcheck_register(check, "pbd", fly, NULL);
    assert_last_outcome(check, PBDCHECK_BAD_INPUT, "not among the description's models");
}

typedef struct {
    Pbdcheck *check;
    long calls, stop_at;
} Stopping;

static int fly_and_stop(PbdcheckCase *c, void *user)
{
    Stopping *stopping = user;
    if (++stopping->calls == stopping->stop_at)
        pbdcheck_stop(stopping->check);
    return fly(c, NULL);
}

TEST(a_stop_ends_the_calls_and_leaves_the_last_report)
{
    Stopping stopping = {0};
    Pbdcheck *check = stopping.check = check_of(THROW, "bounce", fly_and_stop, &stopping);
    pbdcheck_option(check, "out", scratch_path("stopped"));
    assert_outcome(check, PBDCHECK_OK, " 0 failed");
    assert_true(file_exists(scratch_path("stopped/case/scene.csv")));
    pbdcheck_option(check, "scenes", "false");
    assert_outcome(check, PBDCHECK_OK, " 0 failed");
    assert_false(file_exists(scratch_path("stopped/case/scene.csv")));
    const size_t results = pbdcheck_result_count(check);
    stopping = (Stopping){check, 0, 5};
    assert_outcome(check, PBDCHECK_CANNOT_RUN, "stopped");
    assert_int_equal(stopping.calls, 5);
    assert_int_equal(pbdcheck_result_count(check), 0);
    assert_int_equal(pbdcheck_load(check, scratch_path("stopped")), PBDCHECK_OK);
    assert_int_equal(pbdcheck_result_count(check), results);
    assert_last_outcome(check, PBDCHECK_OK, " 0 failed");
}

TEST(a_saved_folder_gives_its_results_and_rungs)
{
    Pbdcheck *check = pbdcheck_new();
    assert_null(pbdcheck_json(check));
    assert_int_equal(pbdcheck_load(check, scratch_path("nowhere")), PBDCHECK_BAD_INPUT);
    assert_contains(pbdcheck_summary(check), "nowhere");
    assert_int_equal(pbdcheck_load(check, PROJECT_ROOT "/tests/fixtures/format-1/results"), PBDCHECK_FAILED);
    json_t *all = json_loads(pbdcheck_json(check), 0, NULL);
    assert_int_equal(json_array_size(json_object_get(all, "results")), pbdcheck_result_count(check));
    const json_t *rows = json_object_get(json_object_get(all, "errors"), "rows");
    assert_int_equal(json_array_size(rows), 8);
    assert_near(json_number_value(json_object_get(json_array_get(rows, 7), "parameters.sweeps")), 2, 0);
    assert_near(json_number_value(json_object_get(json_array_get(rows, 0), "error")), 0.014111977001319718,
                0);
    json_decref(all);
    pbdcheck_free(check);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_solver_with_its_own_physics_need_not_wrap_unless_it_says_so),
        cmocka_unit_test(further_columns_and_the_energy_are_read_back),
        cmocka_unit_test(its_parameters_may_be_any_json),
        cmocka_unit_test(another_scheme_is_not_failed_for_differing_from_ours),
        cmocka_unit_test(a_bad_description_is_bad_input_that_names_the_cause),
        cmocka_unit_test(a_stop_ends_the_calls_and_leaves_the_last_report),
        cmocka_unit_test(a_saved_folder_gives_its_results_and_rungs),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
