// How constraints reach a user's function, and which cases its `supports` keeps from it.
#include "api/flight.h"

#include "core/random.h"
#include "experiment/settings.h"
#include "models/models.h"
#include "models/xpbd.h"
#include "solvers/callback_case.h"
#include "util/text.h"

#define TRIANGLE                                                                             \
    "model: xpbd\n"                                                                          \
    "particles: {list: [{id: 30, x: 1, y: 1}, {id: 7, x: 4, y: 1}, {id: 12, x: 4, y: 5}]}\n" \
    "time: {end: 1, step: 1}\n"                                                              \
    "checks: [agreement]\n"                                                                  \
    "parameters:\n"                                                                          \
    "  constraints:\n"                                                                       \
    "    - {kind: distance, ids: [30, 12], compliance: 0.125}\n"                             \
    "    - {kind: volume, ids: [30, 7, 12], compliance: 0.5, damping: 3}\n"

static int inspect_triangle(PbdcheckCase *c, __attribute__((unused)) void *user)
{
    const double *gravity = pbdcheck_vector(c, "parameters.gravity");
    size_t count;
    const PbdcheckConstraint *all = pbdcheck_constraints(c, &count);
    assert_int_equal(count, 2);
    assert_true(all[0].kind == PBDCHECK_DISTANCE && all[0].size == 2 && all[0].rest == 5 &&
                all[0].damping == 0);
    assert_memory_equal(all[0].particle, ((const size_t[]){2, 1}), 2 * sizeof(size_t));
    assert_true(all[1].kind == PBDCHECK_VOLUME && all[1].size == 3 && all[1].rest == 6);
    assert_true(all[1].compliance == 0.5 && all[1].damping == 3);
    assert_memory_equal(all[1].particle, ((const size_t[]){2, 0, 1}), 3 * sizeof(size_t));
    assert_near(pbdcheck_number(c, "parameters.constraints"), 2, 0);
    assert_near(pbdcheck_number(c, "parameters.constraints.length"), 2, 0);
    assert_near(pbdcheck_number(c, "parameters.constraints.1.ids.2"), 12, 0);
    assert_true(pbdcheck_has(c, "parameters.constraints.0.rest"));
    assert_string_equal(pbdcheck_text(c, "parameters.constraints.0.kind"), "distance");
    assert_false(pbdcheck_has(c, "parameters.constraints.2.rest") ||
                 pbdcheck_has(c, "parameters.constraints.-1.rest") ||
                 pbdcheck_has(c, "parameters.constraints.0.res") ||
                 pbdcheck_has(c, "parameters.constraints."));
    assert_ptr_equal(gravity, pbdcheck_vector(c, "parameters.gravity"));
    return pbdcheck_decline(c, "seen");
}

TEST(constraints_come_as_an_array_and_by_name_with_their_defaults)
{
    assert_last_outcome(check_of(TRIANGLE, "xpbd", inspect_triangle, NULL), PBDCHECK_CANNOT_RUN,
                        "declined the case: seen");
}

static int decline(PbdcheckCase *c, __attribute__((unused)) void *user)
{
    return pbdcheck_decline(c, "seen");
}

TEST(supports_rules_out_just_the_cases_that_have_what_it_names)
{
    static const char TAKEN[] = "declined the case: seen";
    static const struct {
        const char *supports, *change, *said;
    } CASES[] = {
        {"\"kind\": [\"distance\"]", NULL, "this 'kind'"},
        {"\"kind\": [\"volume\", \"distance\"]", NULL, TAKEN},
        {"\"damping\": false", NULL, "this 'damping'"},
        {"\"damping\": false", "parameters.constraints=[{kind: distance, ids: [7, 12]}]", TAKEN},
        {"\"damping\": [0, 3]", NULL, TAKEN},
        {"\"compliance\": false", NULL, "this 'compliance'"},
        {"\"constraints\": false", NULL, "this 'constraints'"},
        {"\"rigid\": false, \"radius\": false, \"own_force\": false, \"box\": false", NULL, TAKEN},
        {"\"rigid\": false", "parameters.constraints=[{kind: distance, ids: [7, 12]}]", "a rigid constraint"},
        {"\"radius\": false",
         "particles.list=[{id: 30, x: 1, y: 1, radius: 1}, {id: 7, x: 4, y: 1}, {id: 12, x: 4, y: 5}]",
         "with a radius"},
        {"\"own_force\": false",
         "particles.list=[{id: 30, x: 1, y: 1}, {id: 7, x: 4, y: 1}, {id: 12, x: 4, y: 5, fy: 1}]",
         "a force of its own"},
        {"\"box\": false", "box={size: [16, 16]}", "a periodic axis"},
        {"\"box\": [\"walls\"]", "box={size: [16, 16], periodic: y}", "a periodic axis"},
        {"\"box\": [\"periodic\"]", "box={size: [16, 16], periodic: y}", "walls"},
        {"\"box\": \"periodic\"", "box={size: [16, 16]}", TAKEN},
        {"", "box={size: [16, 16], periodic: y}", TAKEN},
    };
    for (size_t k = 0; k < COUNT_OF(CASES); k++) {
        Pbdcheck *check = check_of(TRIANGLE, "xpbd", decline, NULL);
        char description[256];
        FORMAT(description, "{\"supports\": {%s}}", CASES[k].supports);
        pbdcheck_option(check, "description", description);
        if (CASES[k].change)
            pbdcheck_option(check, "set", CASES[k].change);
        assert_outcome(check, PBDCHECK_CANNOT_RUN, CASES[k].said);
        assert_null(strstr(pbdcheck_summary(check), "not read"));
        pbdcheck_free(check);
    }
}

TEST(many_constraints_keep_every_digit_and_are_named_only_on_demand)
{
    enum { PARTICLES = 50, CONSTRAINTS = 3000 };
    Error error;
    XpbdParameters parameters;
    parameters_set_defaults(xpbd_model.parameters, &parameters, 3);
    Run run = {
        .setup = {.model = &xpbd_model, .box = {.dimension = 3}, .parameters = &parameters, .step = 1}};
    Case *setup = &run.setup;
    assert_ok(particles_resize(&setup->particles, PARTICLES, &error), &error);
    for (size_t i = 0; i < PARTICLES; i++)
        setup->particles.id[i] = (int64_t)i << 47;
    Random random = {.seed = 5};
    for (size_t k = 0; k < CONSTRAINTS; k++) {
        const ConstraintKind kind = (ConstraintKind)(k % 3);
        Constraint constraint = {.kind = kind,
                                 .size = kind == CONSTRAINT_DISTANCE ? 2 : 4,
                                 .rest = ldexp(random_between(&random, -1, 1), (int)(k % 2000) - 1000),
                                 .compliance = ldexp(1, (int)(k % 80))};
        for (int m = 0; m < constraint.size; m++)
            constraint.particle[m] = (uint32_t)random_between(&random, 0, PARTICLES);
        assert_ok(constraints_append(&setup->constraints, constraint, &error), &error);
    }
    PbdcheckCase c;
    assert_ok(callback_case_for_run(&c, &run, &(Claim){0}, &error), &error);
    json_t *got = json_loads(pbdcheck_text(&c, "parameters"), 0, NULL),
           *meant = case_parameters_to_json(setup);
    assert_true(json_equal(got, meant));
    assert_near(pbdcheck_number(&c, "parameters.constraints.2999.rest"), setup->constraints.items[2999].rest,
                0);
    assert_true(c.value_count < 100);
    json_decref(got);
    json_decref(meant);
    callback_case_free(&c);
    constraints_free(&setup->constraints);
    particles_free(&setup->particles);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(constraints_come_as_an_array_and_by_name_with_their_defaults),
        cmocka_unit_test(supports_rules_out_just_the_cases_that_have_what_it_names),
        cmocka_unit_test(many_constraints_keep_every_digit_and_are_named_only_on_demand),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
