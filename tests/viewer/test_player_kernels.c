// The player as a verifier of the kernels. All of it uses one model, since each program takes seconds to
// compile.
#include "opencl/live/feed.h"
#include "tools/fault_files.h"
#include "util/files.h"
#include "viewer/driving.h"

// They meet in the middle of the box, far from its seams.
#define PAIR                                                                                           \
    "model: boids\n"                                                                                   \
    "box: {size: [8, 8]}\n"                                                                            \
    "particles: {list: [{x: 3.7, y: 4, vy: 0.5}, {x: 4.3, y: 4.1, vy: 0.6}, {x: 2, y: 7, vx: 0.5}]}\n" \
    "time: {end: 1, step: 2^-5}\n"

#define SEAM_FAULT "distance-not-shifted"

TEST(sliding_the_seam_shows_a_seam_fault_and_nothing_else)
{
    open_player((PlayerRequest){scratch_file("pair.yaml", PAIR), .compare = COMPARE_STEP, .step = 3});
    assert_no_error();
    assert_string_equal(SEEN->solver, "opencl");
    assert_true(word_index(SEAM_FAULT, SEEN->faults) >= 0);
    Frame right = copy_of_shown();
    set("seam.x", "0.5");
    assert_true(SEEN->worst_error <= 1);
    assert_near(distance_from_shown(&right), 0, 1e-5);

    send_text(PLAYER_FAULT, SEAM_FAULT);
    assert_no_error();
    assert_int_equal(SEEN->step, 3);
    assert_true(SEEN->worst_error > 10 && SEEN->worst_index < 2);
    assert_true(SEEN->shot->values[0] > 1 && SEEN->shot->values[2] == 0);
    send(PLAYER_PICK, 0);
    assert_int_equal(SEEN->pick.reference.neighbor_count, 1);
    assert_true(SEEN->pick.solver.has_neighbors && SEEN->pick.solver.neighbor_count == 0);
    assert_near(SEEN->pick.reference.v[0], right.v[0].e[0], 1e-5);
    set("seam.x", "0");
    assert_true(SEEN->worst_error <= 1);

    set("seam.x", "0.5");
    send(PLAYER_COMPARE, COMPARE_RUN);
    take_steps(8);
    assert_true(distance_from_shown(SEEN->shot->reference) > 1e-2);
    const PlayerSample *last = &SEEN->samples[SEEN->sample_count - 1];
    assert_true(fabs(last->energy[0] - last->energy[1]) > 1e-3);
    send(PLAYER_PICK, -1);
    send(PLAYER_PAUSE_WHEN_WRONG, 1);
    send(PLAYER_PLAY, 0);
    AWAIT_UNTIL(SEEN->state == PLAYER_PAUSED)
    assert_int_equal(SEEN->step, 12);
    assert_true(SEEN->pick.index == SEEN->worst_index && SEEN->pick.error > 1);
    send_text(PLAYER_FAULT, "");
    assert_true(SEEN->worst_error <= 1);
    close_player();
    frame_free(&right);
}

TEST(a_large_run_stays_on_its_device_until_it_is_looked_at)
{
    const char *path = scratch_file("pair.yaml", PAIR);
    open_player((PlayerRequest){path, .step = 6});
    Frame wanted = copy_of_shown();
    close_player();
    open_player((PlayerRequest){path, .live_from = 3});
    send(PLAYER_PICK, 0); // a search between its steps does not disturb the run
    take_steps(1);
    for (int k = 1; k < 6; k++)
        send(PLAYER_ADVANCE, 0);
    assert_no_error();
    assert_true(SEEN->shot->is_live && !feed_is_empty(SEEN->shot->feed));
    assert_int_equal(SEEN->step, 6);
    assert_true(SEEN->shot->frame->step < 6);
    send(PLAYER_PICK, 1);
    assert_false(SEEN->shot->is_live);
    assert_near(distance_from_shown(&wanted), 0, 0);
    send(PLAYER_SEEK, 0);
    take_steps(6);
    assert_near(distance_from_shown(&wanted), 0, 0);
    close_player();
    frame_free(&wanted);
}

// Writes the kernel file of SEAM_FAULT, with its edit if `edits`, and with `more` at its end.
static void write_kernel(const char *folder, bool edits, const char *more)
{
    FaultList faults;
    Error error;
    assert_ok(faults_load(&faults, (const char *[]){SEAM_FAULT}, 1, &error), &error);
    const SourceEdit *edit = faults.faults->edits;
    const char *source = read_whole(path_in(PROJECT_ROOT "/kernels", edit->file, "").text),
               *at = strstr(source, edit->find);
    assert_non_null(at);
    Text text = {0};
    text_printf(&text, "%.*s%s%s%s", (int)(at - source), source, edits ? edit->replace : edit->find,
                at + strlen(edit->find), more);
    const Path path = path_in(scratch_path(folder), edit->file, "");
    assert_ok(make_parent_folders(path.text, &error), &error);
    assert_ok(file_write(path.text, text_string(&text), &error), &error);
    text_free(&text);
    faults_free(&faults);
}

TEST(the_command_of_a_failure_shows_it_until_the_kernel_is_mended)
{
    write_kernel("mine", true, "");
    scratch_file(
        "across.yaml",
        "model: boids\nbox: {size: [8, 8]}\ntime: {end: 1, step: 2^-5}\nchecks: [agreement, translation]\n"
        "particles: {list: [{id: 4, x: 7.3, y: 4, vx: 0.5}, {id: 7, x: 0.6, y: 4.1, vx: -0.6}]}\n");
    const Printed printed =
        assert_exit(1, "pbdcheck verify across.yaml --kernels mine --no-figures --out out");
    const char *command = text_at(saved_result("out", "agreement", "opencl"), "view");
    assert_contains(printed.out, command);
    assert_contains(
        command,
        " view out/replay/across-agreement-opencl.yaml --backend opencl --kernels mine --compare step");
    const char *folder = scratch_path("mine");
    const char *twin = text_at(saved_result("out", "translation", "opencl"), "view");
    const char *slid = strstr(twin, "box.origin=");
    char assignment[200];
    FORMAT(assignment, "%.*s", slid ? (int)strcspn(slid, "'") : 0, slid ? slid : "");
    open_failure(twin, (PlayerRequest){scratch_path("out/replay/across-translation-opencl.yaml"),
                                       {(const char *[]){assignment}, .assignment_count = slid != NULL},
                                       .backends.kernels.folder = folder});
    assert_true(SEEN->pick.error > 1);
    close_player();
    open_failure(command, (PlayerRequest){scratch_path("out/replay/across-agreement-opencl.yaml"),
                                          .backends.kernels.folder = folder});
    assert_true(SEEN->pick.error > 1);

    write_kernel("mine", true, "\nthis is no kernel\n");
    AWAIT_UNTIL(SEEN->is_error)
    assert_contains(SEEN->message, "mine/engine/");
    assert_true(SEEN->pick.error > 1);
    write_kernel("mine", false, "");
    AWAIT_UNTIL(!SEEN->is_error)
    assert_contains(SEEN->message, "reloaded");
    assert_true(SEEN->pick.error <= 1);
    close_player();
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sliding_the_seam_shows_a_seam_fault_and_nothing_else),
        cmocka_unit_test(a_large_run_stays_on_its_device_until_it_is_looked_at),
        cmocka_unit_test(the_command_of_a_failure_shows_it_until_the_kernel_is_mended),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
