// The player on the reference, on recordings and on a user's program.
#include "models/models.h"
#include "study/study.h"
#include "support/solvers.h"
#include "util/files.h"
#include "viewer/driving.h"

#include <sys/wait.h>

#define FLOCK                              \
    "model: boids\n"                       \
    "box: {size: [6, 6]}\n"                \
    "particles: {scene: flock, side: 6}\n" \
    "time: {end: 1, step: 2^-4}\n"

#define SOLVER "python3 " PROJECT_ROOT "/examples/solver.py"

static Trajectory plain_run(const char *path, long steps)
{
    Experiment experiment;
    Trajectory frames = {0};
    Error error;
    assert_ok(experiment_load(&experiment, path, NULL, &(Overrides){0}, &error), &error);
    Run run = {experiment.setup, 1, trajectory_sink(&frames), NULL};
    run.setup.steps = steps;
    assert_ok(the_reference()->run(the_reference(), &run, &error), &error);
    experiment_free(&experiment);
    return frames;
}

TEST(steps_are_those_of_a_plain_run_and_go_past_its_end)
{
    const char *paths[] = {scratch_file("flock.yaml", FLOCK),
                           PROJECT_ROOT "/experiments/xpbd/hinge-bdf2.yaml"};
    for (size_t k = 0; k < COUNT_OF(paths); k++) {
        Trajectory run = plain_run(paths[k], 20);
        open_on_reference(paths[k]);
        take_steps(20);
        assert_int_equal(SEEN->step, 20);
        assert_near(SEEN->time, run.frames[20].time, 0);
        assert_near(distance_from_shown(&run.frames[20]), 0, 1e-13);
        send(PLAYER_RESET, 0);
        assert_int_equal(SEEN->step, 0);
        assert_near(distance_from_shown(&run.frames[0]), 0, 0);
        close_player();
        trajectory_free(&run);
    }
}

TEST(it_plays_until_it_is_paused)
{
    open_on_reference(scratch_file("flock.yaml", FLOCK));
    send(PLAYER_PACE, 0);
    send(PLAYER_PLAY, 0);
    AWAIT_UNTIL(SEEN->step > 30)
    send(PLAYER_PAUSE, 0);
    const long step = SEEN->step;
    send(PLAYER_COLOR, COLOR_ID);
    assert_int_equal(SEEN->step, step);
    assert_int_equal(SEEN->state, PLAYER_PAUSED);
    assert_near((double)SEEN->shot->values[35], 35, 0);
    close_player();
}

TEST(seeking_keeps_to_its_memory_and_goes_on_from_there)
{
    const char *path = scratch_file("flock.yaml", FLOCK);
    Trajectory run = plain_run(path, 30);
    open_player((PlayerRequest){path, .backends.backend = "reference", .memory = sizeof(Vec) * 10 * 36 * 2});
    take_steps(25);
    assert_int_equal(SEEN->first_kept, 16);
    send(PLAYER_SEEK, 0);
    assert_int_equal(SEEN->step, 16);
    assert_int_equal(SEEN->last_kept, 25);
    assert_near(distance_from_shown(&run.frames[16]), 0, 1e-13);
    take_steps(14);
    assert_near(distance_from_shown(&run.frames[30]), 0, 1e-13);
    send(PLAYER_SEEK, 27);
    set("parameters.cohesion", "9");
    assert_int_equal(SEEN->last_kept, 27);
    take_steps(1);
    assert_true(distance_from_shown(&run.frames[28]) > 1e-3);
    send(PLAYER_SEEK, 26);
    assert_string_equal(control("parameters.cohesion")->text, "1.45");
    close_player();
    trajectory_free(&run);
}

TEST(every_parameter_of_every_model_has_a_control_that_takes_its_own_value)
{
    static const char *const NAMES[] = {
        "boids-options-3d", "bounce-extensions-2d", "pbd-extensions-2d",  "pbd-links",      "tissue-options",
        "moving-2d",        "pbf-options-2d",       "xpbd-extensions-3d", "swinging-chain", "projection-2d"};
    unsigned models = 0;
    for (size_t n = 0; n < COUNT_OF(NAMES); n++) {
        open_on_reference(NAMES[n]);
        const Case *setup = SEEN->shot->setup;
        models |= 1U << word_index(setup->model->name, MODEL_NAMES);
        char key[80], text[4096];
        for (const Parameter *row = setup->model->parameters; row->name; row++) {
            FORMAT(key, "parameters.%s", row->name);
            assert_true(find_control(key) ||
                        (row->type == PARAMETER_CONSTRAINTS && setup->constraints.count > 0));
        }
        for (size_t k = 0; k < SEEN->control_count; k++) {
            FORMAT(key, "%s", SEEN->controls[k].key);
            FORMAT(text, "%s", SEEN->controls[k].text);
            set(key, text);
            assert_no_error();
            assert_string_equal(control(key)->text, text);
        }
        close_player();
    }
    for (size_t k = 0; MODEL_NAMES[k]; k++)
        assert_true(models & 1U << k || strcmp(MODEL_NAMES[k], "own") == 0);
}

TEST(a_change_acts_on_the_present_state_and_defaults_follow_it)
{
    open_on_reference(scratch_file("flock.yaml", FLOCK));
    take_steps(3);
    Frame before = copy_of_shown();
    const double most = control("parameters.speed")->most;
    set("parameters.speed", "1/4");
    set("time.step", "2^-6");
    assert_near(distance_from_shown(&before), 0, 0);
    assert_near(control("parameters.min_speed")->value[0], 0.05, 1e-15);
    assert_near(control("parameters.speed")->most, most, 0);
    take_steps(1);
    assert_near(SEEN->time, 3.0 / 16 + 1.0 / 64, 0);
    assert_near(distance_from_shown(&before), 0.25 / 64, 1e-12);
    set("parameters.speed", "");
    assert_string_equal(control("parameters.speed")->text, "1");
    close_player();
    frame_free(&before);

    open_on_reference(scratch_file("radii.yaml",
                                   "model: pbd\ntime: {end: 1, step: 1}\n"
                                   "particles: {list: [{x: 0, y: 0}, {x: 3, y: 0, radius: 1}]}\n"));
    set("parameters.radius", "0.25");
    assert_near(SEEN->shot->radius[0], 0.25, 0);
    assert_near(SEEN->shot->radius[1], 1, 0);
    close_player();
}

TEST(an_invalid_change_gives_its_message_and_changes_nothing)
{
    static const char *const BAD[][3] = {
        {"parameters.range", "-1", "range must be positive"},
        {"parameters.range", "4", "half"},
        {"parameters.min_speed", "2", "above speed"},
        {"parameters.rules", "renolds", "reynolds"},
        {"parameters.target", "[1, 2, 3]", "2 numbers"},
        {"parameters.target", "[1", "parameters.target"},
        {"parameters.target_wander", "1", "need 'target'"},
        {"parameters.nothing", "1", "no control"},
        {"time.step", "0", "step must be positive"},
        {"time.step", "1e-30", "cannot count"},
        {"boundary.x", "wall", "walls"},
        {"seam.x", "nan", "finite"},
    };
    const char *path = scratch_file("flock.yaml", FLOCK);
    Trajectory run = plain_run(path, 1 + (long)COUNT_OF(BAD));
    open_on_reference(path);
    for (size_t k = 0; k < COUNT_OF(BAD); k++) {
        take_steps(1);
        set(BAD[k][0], BAD[k][1]);
        assert_int_equal(SEEN->status, STATUS_BAD_INPUT);
        assert_contains(SEEN->message, BAD[k][2]);
        assert_near(distance_from_shown(&run.frames[k + 1]), 0, 1e-13);
    }
    close_player();
    trajectory_free(&run);
}

TEST(constraints_are_checked_against_the_new_settings)
{
    open_on_reference(
        scratch_file("rod.yaml", "model: pbd\nbox: {size: [5, 5], periodic: none}\ntime: {end: 1, step: 1}\n"
                                 "particles: {list: [{x: 1, y: 2}, {x: 4, y: 2}]}\n"
                                 "parameters: {links: [{from: 0, to: 1}]}\n"));
    set("boundary.x", "periodic");
    assert_contains(SEEN->message, "under half the periodic box");
    set("parameters.links", "[{from: 0, to: 1, length: 2, stiffness: 0.125}]");
    set("constraints.spring.stiffness", "0.25");
    take_steps(1);
    assert_near(SEEN->shot->frame->x[0].e[0], 1.25, 1e-15);
    close_player();
}

TEST(a_boundary_changes_and_the_seam_slides)
{
    const char *path = scratch_file("flock.yaml", FLOCK);
    Trajectory run = plain_run(path, 8);
    open_on_reference(path);
    for (int k = 1; k <= 8; k++) {
        set(k % 2 ? "seam.x" : "seam.y", k % 3 ? "0.25" : "-0.4");
        take_steps(1);
    }
    assert_near(SEEN->shot->box.origin.e[0], 1.5, 0);
    assert_near(distance_from_shown(&run.frames[8]), 0, 1e-12);
    set("boundary.x", "walls");
    assert_null(find_control("seam.x"));
    assert_near(distance_from_shown(&run.frames[8]), 0, 1e-12);
    take_steps(40);
    for (size_t i = 0; i < SEEN->count; i++)
        assert_near(SEEN->shot->frame->x[i].e[0], 3, 3);
    set("boundary.x", "open");
    take_steps(200);
    double furthest = 0;
    for (size_t i = 0; i < SEEN->count; i++)
        furthest = fmax(furthest, fabs(SEEN->shot->frame->x[i].e[0] - 3));
    assert_true(furthest > 3);
    close_player();
    trajectory_free(&run);
}

TEST(the_target_attracts_repels_and_wanders)
{
    open_on_reference(scratch_file("one.yaml",
                                   "model: boids\nbox: {size: [8, 8]}\ntime: {end: 1, step: 2^-3}\n"
                                   "particles: {list: [{x: 2, y: 4, vy: 0.5}]}\n"));
    assert_false(SEEN->shot->has_target);
    for (int sign = 1; sign >= -1; sign -= 2) {
        set("target", sign > 0 ? "attracts" : "repels");
        send(PLAYER_RESET, 0);
        take_steps(1);
        assert_near(SEEN->shot->frame->v[0].e[0], sign / 8.0, 1e-15);
    }
    set("target.wanders", "true");
    take_steps(8);
    assert_string_equal(control("target")->text, "repels");
    assert_true(vec_norm(vec_sub(SEEN->shot->target, vec(4, 4, 0))) > 0.01);
    set("target", "none");
    assert_no_error();
    assert_false(SEEN->shot->has_target);
    close_player();
}

TEST(a_sweep_is_shown_one_projection_at_a_time)
{
    open_on_reference(scratch_file("row.yaml",
                                   "model: pbd\ntime: {end: 1, step: 1/4}\n"
                                   "particles: {list: [{x: 0, y: 0, fx: 2}, {x: 1, y: 0}, {x: 2, y: 0}]}\n"));
    static const struct {
        const char *caption;
        double x[3];
        long step, moved;
    } SHOWN[] = {{"Euler step, h = 0.25", {0.5, 1, 2}, 0, -1},
                 {"project 0 and 1, which overlap by 0.5", {0.25, 1.25, 2}, 0, 1},
                 {"project 1 and 2, which overlap by 0.25", {0.25, 1.125, 2.125}, 0, 2},
                 {"", {0.25, 1.125, 2.125}, 1, -1}};
    for (size_t k = 0; k < COUNT_OF(SHOWN); k++) {
        send(PLAYER_PROJECT, 0);
        assert_string_equal(SEEN->caption, SHOWN[k].caption);
        assert_int_equal(SEEN->step, SHOWN[k].step);
        assert_int_equal(SEEN->shot->moved[1], SHOWN[k].moved);
        for (int i = 0; i < 3; i++)
            assert_near(SEEN->shot->frame->x[i].e[0], SHOWN[k].x[i], 1e-15);
    }
    close_player();
}

TEST(totals_colors_and_a_picked_particle)
{
    open_on_reference(
        scratch_file("three.yaml",
                     "model: xpbd\nbox: {size: [8, 8]}\ntime: {end: 1, step: 2^-4}\n"
                     "parameters: {radius: 0.5, gravity: [0, 0]}\n"
                     "particles: {list: [{id: 3, x: 0.25, y: 1, vy: 3, mass: 2}, {id: 5, x: 4, y: 4, vx: -1},"
                     " {id: 9, x: 7.5, y: 1}]}\n"));
    const PlayerSample *sample = &SEEN->samples[0];
    assert_near(sample->momentum[0][0], -1, 0);
    assert_near(sample->momentum[0][1], 6, 0);
    assert_near(sample->energy[0], 9.5, 0);
    assert_true(isnan(sample->energy[1]));
    assert_near((double)SEEN->shot->values[0], 3, 0);
    send(PLAYER_PICK, 0);
    assert_int_equal(SEEN->pick.id, 3);
    assert_near(SEEN->pick.solver.v[1], 3, 0);
    const PickedSide *sides[] = {&SEEN->pick.solver, &SEEN->pick.reference};
    for (int k = 0; k < 2; k++) {
        assert_int_equal(sides[k]->neighbor_count, 1);
        assert_int_equal(sides[k]->neighbor_id[0], 9);
    }
    send(PLAYER_COMPARE, COMPARE_STEP);
    assert_contains(SEEN->message, "the reference itself");
    close_player();

    open_on_reference(scratch_file(
        "even.yaml",
        "model: pbf\nbox: {size: [4, 4]}\ntime: {end: 1, step: 2^-4}\n"
        "particles: {scene: lattice, spacing: 0.25}\nparameters: {support: 1, compliance: 1}\n"));
    send(PLAYER_COLOR, COLOR_DENSITY);
    for (size_t i = 0; i < SEEN->count; i++)
        assert_near((double)SEEN->shot->values[i], 16, 0.02);
    close_player();

    // So many that only those near the picked one are searched.
    open_on_reference(scratch_file("wide.yaml", "model: boids\nbox: {size: [25, 25]}\ntime: {end: 1, step: "
                                                "1}\nparticles: {scene: flock, side: 50}\n"));
    send(PLAYER_PICK, 2499);
    assert_true(SEEN->pick.solver.neighbor_count > 8);
    assert_memory_equal(SEEN->pick.solver.neighbor_id, SEEN->pick.reference.neighbor_id,
                        sizeof SEEN->pick.solver.neighbor_id);
    close_player();
}

TEST(what_is_saved_goes_on_as_the_player_does_and_replaces_nothing)
{
    static const char *const NAMES[] = {"boids-target",       "tissue-options", "sheared-pbd",
                                        "xpbd-extensions-2d", "pbf-drop-2d",    "moving-2d"};
    assert_int_equal(chdir(scratch_path("")), 0);
    for (size_t k = 0; k < COUNT_OF(NAMES); k++) {
        open_on_reference(NAMES[k]);
        take_steps(2);
        set("time.step", "0.001");
        take_steps(1);
        send_text(PLAYER_SAVE, "");
        assert_no_error();
        assert_contains(SEEN->saved, "-step-3.yaml");
        Trajectory run = plain_run(SEEN->saved, 2);
        take_steps(2);
        assert_near(distance_from_shown(&run.frames[2]), 0, 1e-12);
        close_player();
        trajectory_free(&run);
    }
    open_on_reference(scratch_file("many.yaml",
                                   "model: boids\nbox: {size: [30, 30]}\ntime: {end: 2^-3, step: 2^-4}\n"
                                   "particles: {scene: flock, side: 32}\n"));
    const char *mine[] = {scratch_file("many-step-0.csv", "mine"), scratch_file("mine.yaml", "mine")};
    send_text(PLAYER_SAVE, "mine");
    assert_contains(SEEN->message, "mine.yaml: this file exists");
    send_text(PLAYER_SAVE, "");
    assert_string_equal(SEEN->saved, "many-step-0.2.yaml");
    close_player();
    for (size_t k = 0; k < COUNT_OF(mine); k++)
        assert_string_equal(read_whole(mine[k]), "mine");
    assert_exit(0, "pbdcheck verify many-step-0.2.yaml --backend reference --no-figures");
}

TEST(growth_goes_on_past_the_end_until_the_particles_do_not_fit)
{
    open_on_reference(scratch_file("grow.yaml",
                                   "model: pbd\nbox: {size: [8, 8]}\ntime: {end: 1, step: 1/4}\n"
                                   "particles: {list: [{x: 1, y: 1}]}\nparameters: {growth: radius + t}\n"));
    take_steps(6);
    assert_near(SEEN->shot->radius[0], 2, 1e-15);
    send(PLAYER_STEP, 0);
    assert_contains(SEEN->message, "half the periodic box");
    assert_int_equal(SEEN->step, 6);
    close_player();
}

TEST(a_blow_up_pauses_at_the_last_finite_state)
{
    open_on_reference(scratch_file("up.yaml",
                                   "model: pbd\ntime: {end: 1, step: 1}\nparticles: {list: [{x: 1, y: 1}]}\n"
                                   "parameters: {field: ['1 / (3 - t)', 0]}\n"));
    send(PLAYER_PLAY, 0);
    AWAIT_UNTIL(SEEN->state == PLAYER_PAUSED)
    assert_int_equal(SEEN->status, STATUS_BLEW_UP);
    assert_contains(SEEN->message, "at step 4 ");
    assert_int_equal(SEEN->step, 3);
    close_player();
}

TEST(a_grid_has_fields_and_takes_changes)
{
    const char *small[] = {"parameters.cells=[16, 16]"};
    open_player((PlayerRequest){"mac-taylor-green", .overrides = {small, .assignment_count = 1}});
    assert_no_error();
    assert_null(SEEN->shot->frame);
    take_steps(2);
    const double energy = SEEN->samples[2].energy[0];
    assert_true(energy > 0 && energy < SEEN->samples[0].energy[0]);
    set("boundary.y", "open");
    assert_true(SEEN->is_error);
    set("parameters.interpolation", "linear");
    assert_int_equal(SEEN->step, 2);
    assert_near(SEEN->samples[2].energy[0], energy, 1e-8 * energy);
    send_text(PLAYER_SAVE, scratch_path("grid"));
    assert_contains(read_whole(scratch_path("grid.yaml")), "interpolation: \"linear\"");
    set("parameters.cells", "[8, 8]");
    assert_int_equal(SEEN->step, 0);
    assert_int_equal(SEEN->shot->fields->grid.count, 64);
    close_player();
}

TEST(a_sweep_opens_as_its_first_member_unless_a_value_is_set)
{
    const char *path = scratch_file("sweep.yaml", FLOCK "vary: {parameters.speed: [2, 3]}\n");
    open_on_reference(path);
    assert_string_equal(control("parameters.speed")->text, "2");
    close_player();
    const char *other[] = {"parameters.speed=3"};
    open_player((PlayerRequest){path, {other, .assignment_count = 1}, .backends.backend = "reference"});
    assert_no_error();
    assert_string_equal(control("parameters.speed")->text, "3");
    close_player();
}

TEST(a_recording_plays_to_its_last_frame)
{
    const char *path =
        scratch_file("walk.xyz", "1\nLattice=\"4 0 0 0 4 0 0 0 4\" Time=0\nA 3.75 1 1\n"
                                 "1\nLattice=\"4 0 0 0 4 0 0 0 4\" Time=0.5\nA 4.25 1 1\n"
                                 "2\nLattice=\"4 0 0 0 4 0 0 0 4\" Time=1\nA 1 1 1\nA 2 2 2\n");
    open_player((PlayerRequest){path, .step = 1, .has_mark = true});
    assert_no_error();
    assert_near(SEEN->pick.solver.x[0], 0.25, 0);
    assert_near(SEEN->pick.solver.v[0], 1, 0);
    send(PLAYER_PLAY, 0);
    AWAIT_UNTIL(SEEN->state == PLAYER_PAUSED)
    assert_contains(SEEN->message, "last frame");
    assert_int_equal(SEEN->count, 2);
    send(PLAYER_RESET, 0);
    assert_near(SEEN->shot->frame->x[0].e[0], 3.75, 0);
    send_text(PLAYER_SAVE, "");
    assert_true(SEEN->is_error);
    close_player();
}

TEST(bad_input_fails_with_its_cause)
{
    const struct {
        PlayerRequest request;
        const char *cause;
    } cases[] = {
        {{.path = "no-such-thing"}, "no such file"},
        {{.path = scratch_file("bad.yaml", "model: boyds\n")}, "bad.yaml:1"},
        {{.path = scratch_file("bad.csv", "x,y\n1,oops\n")}, "bad.csv:2"},
        {{"two-boids", .backends.backend = "reference", .fault = "short-search"}, "--fault"},
        {{"two-boids", .backends.backend = "reference", .has_mark = true, .mark = 77}, "id 77"},
        {{"two-boids", .box.periodic = "x"}, "--set"},
    };
    for (size_t k = 0; k < COUNT_OF(cases); k++) {
        open_player(cases[k].request);
        send(PLAYER_STEP, 0);
        assert_int_equal(SEEN->state, PLAYER_FAILED);
        assert_int_equal(SEEN->status, STATUS_BAD_INPUT);
        assert_contains(SEEN->message, cases[k].cause);
        close_player();
    }
}

TEST(a_users_solver_is_stepped_and_judged)
{
    open_player((PlayerRequest){scratch_file("collision.yaml", COLLISION), .backends.solver_command = SOLVER,
                                .compare = COMPARE_RUN});
    for (int k = 0; k < 10; k++) { // more than its first batch
        take_steps(1);
        assert_true(SEEN->worst_error <= 1);
        assert_near(distance_from_shown(SEEN->shot->reference), 0, 1e-12);
    }
    send_text(PLAYER_FAULT, "short-search");
    assert_contains(SEEN->message, "does not use them");
    close_player();
}

TEST(the_command_of_a_failure_shows_a_users_wrong_step)
{
    assert_exit(0, "sed s/math.remainder/math.fmod/ \"$PROJECT/examples/solver.py\" > mine.py");
    scratch_file("across.yaml", COLLISION "checks: [agreement]\n");
    assert_exit(
        1,
        "pbdcheck verify across.yaml --solver 'python3 mine.py' --backend external --no-figures --out out");
    const char *command = text_at(saved_result("out", "agreement", "external"), "view");
    assert_contains(
        command,
        " view out/replay/across-agreement-external.yaml --backend external --solver 'python3 mine.py'");
    assert_int_equal(chdir(scratch_path("")), 0);
    open_failure(command, (PlayerRequest){"out/replay/across-agreement-external.yaml",
                                          .backends.solver_command = "python3 mine.py"});
    assert_true(SEEN->pick.error > 1);
    close_player();
}

// Each particle's column `age` grows at the rate that the experiment gives, and is its speed.
#define AGING                                                                                              \
    "import json, sys\n"                                                                                   \
    "if sys.argv[1] == 'describe':\n"                                                                      \
    "    print(json.dumps({'models': ['own'], 'dimensions': [2], 'precision': 'double', 'world': {'box': " \
    "None,\n"                                                                                              \
    "        'range': 1, 'spacing': 1, 'speed': 1, 'step': 1, 'columns': {'age': 0}}}))\n"                 \
    "    sys.exit()\n"                                                                                     \
    "case = json.load(open(sys.argv[2]))\n"                                                                \
    "x, age = case['particles']['x'][0], case['particles']['age'][0]\n"                                    \
    "with open(sys.argv[3], 'w') as out:\n"                                                                \
    "    print('step,id,x,y,vx,vy,age', file=out)\n"                                                       \
    "    for step in range(1, case['steps'] + 1):\n"                                                       \
    "        age += case['parameters']['rate']\n"                                                          \
    "        x += age\n"                                                                                   \
    "        print(step, 0, x, 0, age, 0, age, sep=',', file=out)\n"

TEST(a_solvers_own_physics_keeps_its_columns_and_takes_parameters)
{
    char command[4200];
    FORMAT(command, "python3 %s", scratch_file("aging.py", AGING));
    const char *path = scratch_file(
        "own.yaml",
        "model: own\ntime: {end: 2, step: 1}\nparameters: {rate: 1}\nparticles: {list: [{x: 0, y: 0}]}\n");
    open_player((PlayerRequest){path, .backends.solver_command = command});
    take_steps(10);
    assert_false(SEEN->can_compare);
    set("parameters", "{rate: 5}");
    take_steps(1);
    assert_near(SEEN->shot->frame->x[0].e[0], 55 + 15, 0);
    send_text(PLAYER_SAVE, scratch_path("aged.yaml"));
    close_player();
    open_player((PlayerRequest){scratch_path("aged.yaml"), .backends.solver_command = command, .step = 1});
    assert_no_error();
    assert_near(SEEN->shot->frame->x[0].e[0], 70 + 20, 0);
    close_player();
}

// It describes itself, and then does what the text says.
static const char *solver_that(const char *name, const char *does)
{
    static char command[4200];
    char script[400];
    FORMAT(script,
           "case $1 in describe) echo '{\"models\": [\"pbd\"], \"dimensions\": [2], \"precision\": "
           "\"double\"}';; *) %s;; esac\n",
           does);
    FORMAT(command, "sh %s", scratch_file(name, script));
    return command;
}

TEST(a_solver_that_crashes_declines_or_hangs_never_holds_the_window)
{
    const char *path = scratch_file("collision.yaml", COLLISION);
    open_player((PlayerRequest){path, .backends.solver_command = solver_that("crash.sh", "kill -SEGV $$")});
    send(PLAYER_STEP, 0);
    assert_contains(SEEN->message, "crashed with signal 11");
    set("parameters.diffusion", "1");
    assert_contains(SEEN->message, "'supports'");
    assert_string_equal(control("parameters.diffusion")->text, "0");
    close_player();

    open_player((PlayerRequest){path, .backends.solver_command = solver_that("hang.sh", "exec sleep 1000")});
    player_send(driver.player, (PlayerCommand){.action = PLAYER_STEP});
    AWAIT_UNTIL(strstr(SEEN->activity, "waiting for the solver"))
    send(PLAYER_RESET, 0);
    assert_no_error();
    player_send(driver.player, (PlayerCommand){.action = PLAYER_PLAY});
    AWAIT_UNTIL(strstr(SEEN->activity, "waiting for the solver"))
    close_player();
    assert_int_equal(waitpid(-1, NULL, WNOHANG), -1); // no program is left
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(steps_are_those_of_a_plain_run_and_go_past_its_end),
        cmocka_unit_test(it_plays_until_it_is_paused),
        cmocka_unit_test(seeking_keeps_to_its_memory_and_goes_on_from_there),
        cmocka_unit_test(every_parameter_of_every_model_has_a_control_that_takes_its_own_value),
        cmocka_unit_test(a_change_acts_on_the_present_state_and_defaults_follow_it),
        cmocka_unit_test(an_invalid_change_gives_its_message_and_changes_nothing),
        cmocka_unit_test(constraints_are_checked_against_the_new_settings),
        cmocka_unit_test(a_boundary_changes_and_the_seam_slides),
        cmocka_unit_test(the_target_attracts_repels_and_wanders),
        cmocka_unit_test(a_sweep_is_shown_one_projection_at_a_time),
        cmocka_unit_test(totals_colors_and_a_picked_particle),
        cmocka_unit_test(what_is_saved_goes_on_as_the_player_does_and_replaces_nothing),
        cmocka_unit_test(growth_goes_on_past_the_end_until_the_particles_do_not_fit),
        cmocka_unit_test(a_blow_up_pauses_at_the_last_finite_state),
        cmocka_unit_test(a_grid_has_fields_and_takes_changes),
        cmocka_unit_test(a_sweep_opens_as_its_first_member_unless_a_value_is_set),
        cmocka_unit_test(a_recording_plays_to_its_last_frame),
        cmocka_unit_test(bad_input_fails_with_its_cause),
        cmocka_unit_test(a_users_solver_is_stepped_and_judged),
        cmocka_unit_test(the_command_of_a_failure_shows_a_users_wrong_step),
        cmocka_unit_test(a_solvers_own_physics_keeps_its_columns_and_takes_parameters),
        cmocka_unit_test(a_solver_that_crashes_declines_or_hangs_never_holds_the_window),
    };
    return cmocka_run_group_tests(tests, prepare_python, NULL);
}
