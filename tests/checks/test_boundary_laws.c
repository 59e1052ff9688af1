// The law checks on every boundary, without the reference.
#include "checks/boundary_toy.h"
#include "support/cases.h"
#include "support/solvers.h"

typedef enum {
    UPRIGHT,
    TILTED,
    BARELY_TILTED,
    FAR_TILTED,
    SHEARED,
    STRAINED,
    OPEN,
    PLANE,
    SPHERE,
    SHEARED_SPHERE,
    MOVING,
    SETTING_COUNT
} Setting;

static void add_moving_wall(Obstacles *obstacles, int wall, int dimension, const char *along,
                            const char *across)
{
    MovingWall *moving = &obstacles->moving_walls[obstacles->moving_wall_count++];
    *moving = (MovingWall){wall, {.dimension = dimension}};
    Error error;
    for (int axis = 0; axis < dimension; axis++)
        assert_ok(formula_parse(&moving->displacement.axes[axis], axis == 1 ? across : along,
                                ONLY(VARIABLE_T), NULL, &error),
                  &error);
}

static void surround(Case *setup, Setting setting)
{
    Surroundings *p = setup->parameters;
    Box *box = &setup->box;
    const double z = box->dimension == 3;
    if (setting == TILTED || setting == BARELY_TILTED || setting == FAR_TILTED)
        box_set_tilt(box, vec_scale(setting == TILTED       ? 1
                                    : setting == FAR_TILTED ? -2
                                                            : 0.2,
                                    vec(1.9, -0.9 * z, 0.8 * z)));
    box->shear = setting == SHEARED || setting == SHEARED_SPHERE ? 0.7 : setting == STRAINED ? -0.9 : 0;
    case_set_start(setup, setting == STRAINED ? 1e6 : 0.25);
    box->periodic[1] = setting != OPEN && setting != PLANE && setting != MOVING;
    box->open[1] = setting == OPEN || setting == PLANE;
    if (setting == PLANE) {
        box->periodic[2] = false;
        box->open[2] = box->dimension == 3;
        p->obstacles.planes[p->obstacles.plane_count++] = (Plane){vec(0, 1.5, z), vec(0, 2, z)};
    }
    if (setting == SPHERE || setting == SHEARED_SPHERE)
        p->obstacles.spheres[p->obstacles.sphere_count++] = (Sphere){vec(-1.1, 0.9, 0), 1, .hollow = false};
    if (setting == MOVING) {
        add_moving_wall(&p->obstacles, 2, box->dimension, "0.3*sin(9*t)", "0.2*sin(7*t)");
        add_moving_wall(&p->obstacles, 3, box->dimension, "0", "0.2 - 0.8*t");
        p->friction = 0.3;
    }
}

// The caller frees the case.
static Case soft_case(Setting setting, int dimension, bool is_own, uint64_t seed)
{
    const Vec sides = dimension == 2 ? vec(5.3, 4.7, 0) : vec(4.3, 3.7, 3.1);
    Case setup = {&SOFT_MODELS[is_own], box_upright(dimension, vec(-1.3, 0.7, 0), sides, "all"),
                  .step = 0x1p-5, .steps = 24};
    setup.parameters = calloc(1, sizeof(Surroundings));
    assert_non_null(setup.parameters);
    surround(&setup, setting);
    Boundaries all;
    boundaries_list(&all, &setup.box, &((Surroundings *)setup.parameters)->obstacles);
    Error error;
    assert_ok(particles_resize(&setup.particles, SOFT_COUNT, &error), &error);
    Random random = {.seed = seed};
    size_t nearest;
    for (size_t i = 0; i < SOFT_COUNT; i++) {
        do
            setup.particles.x[i] =
                box_point(&setup.box, vec_step(vec(0.5, 0.5, 0.5), 0.5, random_in_cube(&random, dimension)));
        while (boundaries_clearance(&all, setup.particles.x[i], &nearest) < 0.5);
        setup.particles.v[i] = vec_scale(3, random_in_cube(&random, dimension));
    }
    return setup;
}

static Result soft_verdict(const Check *check, const Case *setup, BoundaryFault fault, double roundoff)
{
    Soft soft = soft_solver(fault, roundoff);
    return toy_verdict(check, setup, &soft.solver);
}

static void expect(Result result, Verdict verdict, const char *part, const Case *setup, Setting setting)
{
    if (result.verdict != verdict || !strstr(result.reason, part))
        fail_msg("%s in setting %d, %dD, model %s: wanted %s with '%s', got %s: %s", result.check, setting,
                 setup->box.dimension, setup->model->name, VERDICT_NAMES[verdict], part,
                 VERDICT_NAMES[result.verdict], result.reason);
}

TEST(a_correct_solver_passes_on_every_boundary_in_double_and_in_float)
{
    static const Check *const LAWS[] = {
        &translation_check, &tiling_check,   &lattice_check, &momentum_check,   &containment_check,
        &neighbors_check,   &symmetry_check, &restart_check, &continuity_check, &locality_check};
    for (Setting setting = 0; setting < SETTING_COUNT; setting++) {
        for (int dimension = 2; dimension <= 3; dimension++) {
            Case setup = soft_case(setting, dimension, false, 1);
            const double roundoff = ((int)setting + dimension) % 2 ? ROUNDOFF_SINGLE : ROUNDOFF_DOUBLE;
            for (size_t k = 0; k < COUNT_OF(LAWS); k++) {
                const Result result = soft_verdict(LAWS[k], &setup, SOUND, roundoff);
                const bool has_one_seam =
                    setup.box.periodic[0] + setup.box.periodic[1] + setup.box.periodic[2] == 1;
                const bool lacks_room = LAWS[k] == &locality_check && strstr(result.reason, "no room");
                const bool ends_early = LAWS[k] == &momentum_check &&
                                        (setting == SPHERE || setting >= SHEARED_SPHERE) &&
                                        result.verdict == VERDICT_SKIP;
                if (!lacks_room && !ends_early)
                    expect(result, LAWS[k] == &lattice_check && has_one_seam ? VERDICT_SKIP : VERDICT_PASS,
                           "", &setup, setting);
            }
            case_free(&setup);
        }
    }
}

static const struct {
    BoundaryFault fault;
    Setting setting;
    const Check *check;
    const char *part;
    bool in_own_world; // too
} CATCHES[] = {
    {ROUNDS_EACH_AXIS, TILTED, &neighbors_check, "misses", true},
    {ROUNDS_EACH_AXIS, FAR_TILTED, &translation_check, "shifted twin", true},
    {ROUNDS_EACH_AXIS, FAR_TILTED, &tiling_check, "tiled twin", true},
    {ROUNDS_EACH_AXIS, TILTED, &lattice_check, "retilted twin", true},
    {ROUNDS_EACH_AXIS, UPRIGHT, &lattice_check, "retilted twin", true},
    {CELLS_BY_EDGE, BARELY_TILTED, &neighbors_check, "slanted faces", false},
    {CELLS_BY_EDGE, SHEARED, &neighbors_check, "misses", false},
    {CELLS_BY_EDGE, FAR_TILTED, &lattice_check, "retilted twin", false},
    {WRAPS_UPRIGHT, TILTED, &containment_check, "the depth", true},
    {NO_JUMP_ON_CROSSING, SHEARED, &momentum_check, "total momentum", true},
    {NO_JUMP_ON_CROSSING, SHEARED, &translation_check, "shifted twin", true},
    {NO_JUMP_ON_CROSSING, SHEARED, &tiling_check, "tiled twin", true},
    {NO_JUMP_ON_CROSSING, SHEARED, &continuity_check, "makes of a rounding", true},
    {NO_JUMP_IN_PAIRS, SHEARED, &translation_check, "shifted twin", true},
    {NO_JUMP_IN_PAIRS, STRAINED, &tiling_check, "tiled twin", true},
    {NO_JUMP_IN_PAIRS, SHEARED_SPHERE, &translation_check, "shifted twin", false},
    {OFFSET_A_STEP_LATE, SHEARED, &translation_check, "shifted twin", true},
    {OFFSET_A_STEP_LATE, STRAINED, &tiling_check, "tiled twin", true},
    {OFFSET_IN_FLOAT, SHEARED, &lattice_check, "delayed twin", true},
    {OFFSET_IN_FLOAT, STRAINED, &translation_check, "shifted twin", true},
    {OFFSET_IN_FLOAT, STRAINED, &neighbors_check, "wrong", false},
    {BLIND_BEYOND_OPEN_FACES, OPEN, &neighbors_check, "misses", false},
    {BLIND_BEYOND_OPEN_FACES, OPEN, &translation_check, "shifted twin", true},
    {PLANE_DRAGS, PLANE, &momentum_check, "total momentum", false},
    {SPHERE_WITHOUT_IMAGES, SPHERE, &containment_check, "the depth", true},
    {SPHERE_WITHOUT_IMAGES, SPHERE, &translation_check, "shifted twin", false},
    {SPHERE_WITHOUT_IMAGES, SPHERE, &tiling_check, "tiled twin", false},
    {WALL_SPEED_LEFT_OUT, MOVING, &drift_check, "drifting twin", false},
    {WALL_A_STEP_LATE, MOVING, &containment_check, "the depth", true},
};

TEST(each_classic_fault_breaks_a_law)
{
    for (size_t k = 0; k < COUNT_OF(CATCHES); k++) {
        for (int variant = 0; variant < (CATCHES[k].in_own_world ? 3 : 2); variant++) {
            Case setup = soft_case(CATCHES[k].setting, 2 + variant % 2, variant / 2, 1);
            expect(soft_verdict(CATCHES[k].check, &setup, CATCHES[k].fault, ROUNDOFF_SINGLE), VERDICT_FAIL,
                   CATCHES[k].part, &setup, CATCHES[k].setting);
            case_free(&setup);
        }
    }
}

TEST(at_a_small_strain_only_the_lattice_shows_an_offset_in_float)
{
    Case setup = soft_case(SHEARED, 2, false, 1);
    expect(soft_verdict(&translation_check, &setup, OFFSET_IN_FLOAT, ROUNDOFF_SINGLE), VERDICT_PASS, "",
           &setup, SHEARED);
    expect(soft_verdict(&lattice_check, &setup, OFFSET_IN_FLOAT, ROUNDOFF_SINGLE), VERDICT_FAIL, "", &setup,
           SHEARED);
    case_free(&setup);
}

// A twin cannot move these obstacles, or mirror this box.
TEST(twins_fit_a_world_that_is_the_solvers_own)
{
    static const Check *const LAWS[] = {&translation_check, &tiling_check, &lattice_check, &mirror_check,
                                        &rotation_check,    &drift_check,  &locality_check};
    for (Setting setting = 0; setting < SETTING_COUNT; setting++) {
        Case setup = soft_case(setting, 2 + (int)setting % 2, true, 2);
        const bool is_empty = obstacles_count(soft_traits(&setup).obstacles) == 0;
        for (size_t k = 0; k < COUNT_OF(LAWS); k++) {
            const Result result = soft_verdict(LAWS[k], &setup, SOUND, ROUNDOFF_DOUBLE);
            const bool lacks_symmetry =
                LAWS[k] == (setup.box.dimension == 2 ? &mirror_check : &rotation_check) &&
                !box_is_upright(&setup.box);
            const bool must_pass = is_empty && !lacks_symmetry && LAWS[k] != &locality_check &&
                                   !(LAWS[k] == &lattice_check && setting == OPEN);
            if (must_pass || result.verdict != VERDICT_SKIP)
                expect(result, VERDICT_PASS, "", &setup, setting);
        }
        case_free(&setup);
    }
}

TEST(only_a_solver_that_takes_a_tilt_gets_a_tilted_twin)
{
    Case setup = soft_case(UPRIGHT, 2, false, 1);
    Soft soft = soft_solver(ROUNDS_EACH_AXIS, ROUNDOFF_DOUBLE);
    soft.solver.claim.lacks = TAKES_TILT;
    const Result result = toy_verdict(&lattice_check, &setup, &soft.solver);
    expect(result, VERDICT_SKIP, "tilted box", &setup, UPRIGHT);
    assert_true(result.not_offered);
    assert_false(lattice_check.runs_by_default(&setup));
    surround(&setup, SHEARED);
    assert_true(lattice_check.runs_by_default(&setup));
    case_free(&setup);
}

#define PAIR(box, first, second)                                                                         \
    "model: xpbd\ntime: {end: 1, step: 2^-4}\nparameters: {radius: 0.3}\nbox: {size: [6, 5], " box "}\n" \
    "particles: {list: [{" first "}, {" second "}]}\n"

TEST(a_plain_seam_is_no_evidence_for_a_tilted_one_and_a_jump_is_no_deflection)
{
    static const char *const ALONG_X[] = {PAIR("tilt: [1]", "x: 5.9, y: 2.5, vx: 2", "x: 0.9, y: 2.6"),
                                          PAIR("shear: 0.5", "x: 5.4, y: 2.5, vx: 2", "x: 0.4, y: 2.6")};
    for (size_t k = 0; k < COUNT_OF(ALONG_X); k++)
        assert_judged(verdict_on(ALONG_X[k], "momentum", the_reference()), VERDICT_FAIL,
                      "at tilted or sliding seams");
    assert_judged(
        verdict_on(PAIR("shear: 0.5", "x: 1, y: 4.5, vy: 1", "x: 4, y: 2.5"), "restart", the_reference()),
        VERDICT_SKIP, "no particle meets");
}

static void sink_in_the_open(const FakeStep *step)
{
    step->after->x[1].e[1] -= step->amount;
}

static void sink_in_the_wedge(const FakeStep *step)
{
    step->after->x[0].e[0] += step->amount;
}

#define WEDGE                                                                                                \
    "model: pbd\ntime: {end: 1, step: 2^-3}\nparticles: {list: [{x: 0, y: 0.5, fx: 4}, {x: -4, y: 0.5, fy: " \
    "-1}]}\n"                                                                                                \
    "parameters: {planes: [{point: [0, 0], normal: [0, 1]}, {point: [2, 0], normal: [-1, -1]}]}\n"

TEST(a_wedge_excuses_only_its_earlier_plane_and_only_within_it)
{
    assert_judged(verdict_on(WEDGE, "containment", the_reference()), VERDICT_PASS, "touches are not judged");
    Fake open = fake_spoiling(ROUNDOFF_DOUBLE, sink_in_the_open, 1e-9),
         wedged = fake_spoiling(ROUNDOFF_DOUBLE, sink_in_the_wedge, 1e-9);
    assert_judged(verdict_on(WEDGE, "containment", &open.solver), VERDICT_FAIL, "particle 1");
    assert_judged(verdict_on(WEDGE, "containment", &wedged.solver), VERDICT_FAIL, "particle 0");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_correct_solver_passes_on_every_boundary_in_double_and_in_float),
        cmocka_unit_test(each_classic_fault_breaks_a_law),
        cmocka_unit_test(at_a_small_strain_only_the_lattice_shows_an_offset_in_float),
        cmocka_unit_test(twins_fit_a_world_that_is_the_solvers_own),
        cmocka_unit_test(only_a_solver_that_takes_a_tilt_gets_a_tilted_twin),
        cmocka_unit_test(a_plain_seam_is_no_evidence_for_a_tilted_one_and_a_jump_is_no_deflection),
        cmocka_unit_test(a_wedge_excuses_only_its_earlier_plane_and_only_within_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
