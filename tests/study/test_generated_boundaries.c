// Generated cases reach each boundary that a solver takes, and a replay names the one that a failure needs.
#include "models/boundaries.h"
#include "models/models.h"
#include "models/pbf.h"
#include "own/findings.h"
#include "study/generated/box_shape.h"
#include "study/generated/generated_case.h"
#include "study/replay/needs.h"
#include "support/cases.h"
#include "support/solvers.h"

static const Claim TAKES_ALL = {0}, TAKES_NONE = {.lacks = ~0U};

static const Family *family_named(const char *name)
{
    const Family *family = FAMILIES;
    while (strcmp(family->name + strlen("generated-"), name) != 0)
        family++;
    return family;
}

static Study study_from(const Recipe *recipe)
{
    GeneratedCase generated;
    Study study;
    Error error;
    assert_true(generated_case_plan(&generated, recipe));
    assert_ok(generated_case_load(&generated, &(Overrides){0}, &study, &error), &error);
    return study;
}

static bool has_new_boundary(const Recipe *recipe)
{
    const double *pushed = recipe->pushed;
    return pushed[PUSH_TILT] + pushed[PUSH_STRAIN] + pushed[PUSH_OPEN] + pushed[PUSH_MOVING_WALLS] +
                   pushed[PUSH_SEAM_SPHERE] >
               0 ||
           (recipe_obstacles(recipe) > 0 && recipe->family != family_named("xpbd"));
}

typedef struct {
    double tilt, range_in_half_widths, least_strain, strain, beyond, moving_walls, planes, spheres, on_seam;
    double heights_in_a_step;
} Reached;

static void measure(const Case *setup, Reached *r)
{
    const Box *box = &setup->box;
    const Traits traits = setup->model->traits(setup);
    r->tilt = fmax(r->tilt, tilt_in_sides(box));
    if (box_is_tilted(box))
        r->range_in_half_widths = fmax(r->range_in_half_widths, traits.range / box_longest_range(box));
    const double strain = fabs(box->shear) * case_time(setup, setup->steps);
    r->strain = fmax(r->strain, strain);
    r->least_strain = strain > 0 ? fmin(r->least_strain, strain) : r->least_strain;
    for (size_t i = 0; i < setup->particles.count; i++)
        for (int axis = 0; axis < 3; axis++)
            r->beyond =
                fmax(r->beyond, box->open[axis] * -box_nearer_face_gap(box, axis, setup->particles.x[i]));
    for (size_t i = 0; i < setup->particles.count && box->shear != 0; i++) {
        const Vec v = traits.first_order ? setup->model->outer_force(setup, i, setup->particles.x[i])
                                         : setup->particles.v[i];
        r->heights_in_a_step = fmax(r->heights_in_a_step, fabs(v.e[1]) * setup->step / box_side(box, 1));
    }
    const Obstacles *all = traits.obstacles;
    if (!all)
        return;
    r->moving_walls = fmax(r->moving_walls, (double)all->moving_wall_count);
    r->planes = fmax(r->planes, (double)all->plane_count);
    r->spheres = fmax(r->spheres, (double)all->sphere_count);
    for (int axis = 0; axis < 3 && all->sphere_count > 0; axis++)
        r->on_seam += box->periodic[axis] &&
                      box_nearer_face_gap(box, axis, all->spheres[0].center) < all->spheres[0].radius;
}

TEST(whatever_the_seed_each_family_reaches_each_boundary_that_it_can_take)
{
    static const struct {
        const char *name;
        bool has_shear, has_obstacles, has_moving_walls;
    } EXPECTED[] = {{"pbd", true, true, true},         {"pbf", true, true, false},
                    {"boids", true, false, false},     {"bounce", false, false, false},
                    {"neighbors", true, false, false}, {"xpbd", true, true, true}};
    for (uint32_t seed = 0; seed < 4 * COUNT_OF(EXPECTED); seed++) {
        const size_t k = seed % COUNT_OF(EXPECTED);
        Recipe recipes[MOST_FIXED_RECIPES];
        const size_t count =
            recipes_fixed(family_named(EXPECTED[k].name), &TAKES_ALL, seed, MOST_DRAWS, recipes);
        Reached r = {.least_strain = (double)INFINITY};
        for (const Recipe *recipe = recipes; recipe < recipes + count; recipe++) {
            if (!has_new_boundary(recipe) && recipe_obstacles(recipe) == 0)
                continue;
            Study study = study_from(recipe);
            const Case *setup = &study.experiment.setup;
            measure(setup, &r);
            if (setup->model == &pbf_model && setup->box.shear != 0)
                assert_true(((const PbfParameters *)setup->parameters)->vorticity > 0);
            study_free(&study);
        }
        assert_true(r.tilt > 2.5 && r.beyond > 2000);
        assert_true(r.range_in_half_widths > 0.72 || strcmp(EXPECTED[k].name, "bounce") == 0);
        assert_int_equal(r.strain > 0.99e6 && r.least_strain < 1, EXPECTED[k].has_shear);
        assert_true(r.heights_in_a_step > 2 || !EXPECTED[k].has_shear || recipes->family->is_search);
        assert_int_equal(r.planes == MAX_OBSTACLES && r.spheres == MAX_OBSTACLES && r.on_seam > 0,
                         EXPECTED[k].has_obstacles);
        assert_int_equal(r.moving_walls == MAX_WALLS, EXPECTED[k].has_moving_walls);
    }
}

static void assert_same_but_for_boundaries(const Recipe *plain, const Recipe *other)
{
    assert_false(has_new_boundary(plain));
    assert_int_equal(plain->seed, other->seed);
    if (has_new_boundary(other))
        return;
    assert_memory_equal(plain->pushed, other->pushed, sizeof plain->pushed);
    assert_int_equal(plain->variant, other->variant);
}

TEST(the_other_cases_do_not_depend_on_the_boundaries_that_a_solver_takes)
{
    for (const Family *family = FAMILIES; family[1].name; family++) {
        Recipe plain[MOST_FIXED_RECIPES], all[MOST_FIXED_RECIPES];
        const size_t count = recipes_fixed(family, &TAKES_NONE, 5, MOST_DRAWS, plain);
        size_t found = 0;
        for (size_t k = 0, most = recipes_fixed(family, &TAKES_ALL, 5, MOST_DRAWS, all); k < most; k++)
            if (!has_new_boundary(&all[k]))
                assert_same_but_for_boundaries(&plain[found++], &all[k]);
        assert_int_equal(found, count);
        Random first = {.seed = 5}, second = first;
        for (int draw = 0; draw < 50; draw++) {
            const Recipe without = recipe_random(family, &TAKES_NONE, &first),
                         with = recipe_random(family, &TAKES_ALL, &second);
            assert_same_but_for_boundaries(&without, &with);
        }
    }
}

TEST(random_cases_keep_to_what_a_solver_takes_and_to_its_limits)
{
    Random random = {.seed = 11};
    int loaded = 0;
    for (int k = 0; k < 600; k++) {
        const uint64_t bits = random_bits(&random);
        const Claim claim = {
            .lacks = (unsigned)(bits & bits >> 8),
            .own_scheme = k % 5 == 0,
            .limits = {.particles = 100, .neighbors = 40, .distance = 80, .tilt = 0.5, .strain = 2}};
        const Recipe recipe = recipe_random(&FAMILIES[k % 6], &claim, &random);
        GeneratedCase generated;
        if (!has_new_boundary(&recipe) || !generated_case_plan(&generated, &recipe))
            continue;
        Study study = study_from(&recipe);
        const Case *setup = &study.experiment.setup;
        Reached r = {0};
        measure(setup, &r);
        assert_true(claim_takes(&claim, box_extensions(&setup->box) |
                                            (r.moving_walls > 0 ? TAKES_MOVING_WALLS : 0U)));
        assert_near(r.tilt, 0, 0.5);
        assert_near(r.strain, 0, 2 + 1e-9);
        assert_in_range(setup->particles.count, 0, 100);
        assert_true(r.beyond <= 80 * 1.375 * fmax(1, recipe.pushed[PUSH_LENGTH]));
        study_free(&study);
        loaded++;
    }
    assert_in_range(loaded, 100, 600);
}

TEST(every_parameter_loads_at_a_large_strain)
{
    const Claim claim = {.own_scheme = true};
    Random random = {.seed = 3};
    for (uint32_t seed = 0; seed < 40; seed++) {
        Recipe recipe = recipe_usual(family_named((const char *[]){"pbd", "pbf", "boids", "xpbd"}[seed % 4]),
                                     &claim, seed);
        recipe.variant = 1;
        recipe.level = PARAMETERS_EXTENDED;
        recipe.pushed[PUSH_STRAIN] = random_between(&random, 1e6, 1e7);
        Study study = study_from(&recipe);
        const Case *setup = &study.experiment.setup;
        assert_near(fabs(setup->box.shear) * setup->start, recipe.pushed[PUSH_STRAIN], 1);
        study_free(&study);
    }
}

static void slow_down(const FakeStep *step, size_t i)
{
    step->after->v[i] = vec_scale(0.9, step->after->v[i]);
}

static void slow_down_the_first(const FakeStep *step)
{
    slow_down(step, 0);
}

static void slow_down_on_the_x_seam(const FakeStep *step)
{
    const Box *box = &step->setup->box;
    for (size_t i = 0; i < step->after->count; i++) {
        const Vec flown = vec_step(step->before->x[i], step->setup->step, step->before->v[i]);
        if (floor(box_fractions(box, flown).e[0]) != 0)
            slow_down(step, i);
    }
}

static void forget_jump(const FakeStep *step)
{
    for (size_t i = 0; i < step->after->count; i++)
        step->after->v[i] = vec_add(
            step->after->v[i], box_image_velocity(&step->setup->box, step->before->x[i], step->after->x[i]));
}

static void drop_tilt_over(Case *setup, double sides)
{
    if (tilt_in_sides(&setup->box) > sides)
        box_set_tilt(&setup->box, vec(0, 0, 0));
}

static void start_a_step_early(Case *setup, double unused)
{
    (void)unused;
    case_set_start(setup, setup->start - setup->step);
}

static void round_the_clock(Case *setup, double unused)
{
    (void)unused;
    case_set_start(setup, setup->start * (1 + 0x1p-24));
}

static void close_open_axes(Case *setup, double unused)
{
    (void)unused;
    setup->box.open[0] = setup->box.open[1] = false;
}

static void grow_spheres(Case *setup, double factor)
{
    ((Obstacles *)setup->model->traits(setup).obstacles)->spheres[0].radius *= factor;
}

#define POINTS(box, start, end, parameters)                                                                \
    "model: xpbd\nbox: {size: [9.5, 9.25], " box "}\ntime: {start: " start ", end: " end ", step: 2^-4}\n" \
    "particles: {scene: scatter, count: 40, speed: 6}\nchecks: [agreement]\nparameters: {" parameters "}\n"
#define PISTON "moving_walls: [{wall: upper-y, displacement: [0, -t]}]"
#define SPHERE "spheres: [{center: [5, 4], radius: 2}]"

static void assert_hints(const char *experiment, Fake fake, const char *expected)
{
    Findings f =
        verify_solver(&fake.solver, scratch_file("case.yaml", experiment), (Overrides){0}, NULL, NULL);
    assert_int_equal(f.exit_status, PBDCHECK_FAILED);
    const char *hints = hints_in(f.report.results[0].reason);
    if (*expected)
        assert_contains(hints ? hints : "", expected);
    else
        assert_string_equal(hints ? hints : "", "");
    report_free(&f.report);
}

TEST(the_hint_names_the_boundary_that_a_failure_needs)
{
    const double u = ROUNDOFF_SINGLE;
    assert_hints(POINTS("tilt: [3]", "0", "1", ""), fake_misreading(u, drop_tilt_over, 0),
                 "needs a tilted box; and a seam");
    assert_hints(POINTS("tilt: [13]", "0", "1", ""), fake_misreading(u, drop_tilt_over, 0.5),
                 "needs a tilt of more than half a side");
    assert_hints(POINTS("shear: 0.5", "1000", "1001", ""), fake_spoiling(u, forget_jump, 0),
                 "needs shear; and the sliding seam. Likely cause: the velocity does not jump");
    assert_hints(
        POINTS("shear: 0.5", "1000", "1001", ""), fake_misreading(u, start_a_step_early, 0),
        "needs shear; and the sliding seam. Likely cause: the images' offset is that of a step earlier");
    assert_hints(POINTS("shear: 0.5", "1e6", "1000001", ""), fake_misreading(u, round_the_clock, 0),
                 "needs shear, and a large strain");
    assert_hints(POINTS("open: y", "0", "1", ""), fake_misreading(u, close_open_axes, 0),
                 "needs an open axis; and a particle at or beyond an open face");
    assert_hints(POINTS("periodic: x", "0", "1", PISTON ", " SPHERE),
                 fake_misreading(u, start_a_step_early, 0),
                 "needs a moving wall. Likely cause: a wall is met where it was");
    assert_hints(POINTS("periodic: x", "0", "1", PISTON ", " SPHERE), fake_misreading(u, grow_spheres, 1.1),
                 "needs a sphere");
}

TEST(a_boundary_that_a_failure_does_not_need_is_not_named)
{
    const Fake everywhere = fake_spoiling(ROUNDOFF_SINGLE, slow_down_the_first, 0);
    assert_hints(POINTS("tilt: [13], open: x", "0", "1", SPHERE), everywhere, "");
    assert_hints(POINTS("shear: 0.5", "1e6", "1000001", SPHERE), everywhere, "");
    assert_hints(POINTS("periodic: x", "1", "2", PISTON), everywhere, "");
    assert_hints(POINTS("tilt: [3]", "0", "1", ""),
                 fake_spoiling(ROUNDOFF_SINGLE, slow_down_on_the_x_seam, 0), "needs a seam");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(whatever_the_seed_each_family_reaches_each_boundary_that_it_can_take),
        cmocka_unit_test(the_other_cases_do_not_depend_on_the_boundaries_that_a_solver_takes),
        cmocka_unit_test(random_cases_keep_to_what_a_solver_takes_and_to_its_limits),
        cmocka_unit_test(every_parameter_loads_at_a_large_strain),
        cmocka_unit_test(the_hint_names_the_boundary_that_a_failure_needs),
        cmocka_unit_test(a_boundary_that_a_failure_does_not_need_is_not_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
