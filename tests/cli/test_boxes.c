// `run`, `neighbors` and `compare` on files with tilted, rotated, sheared and open boxes.
#include "support/program.h"

#include "formats/reading.h"

#define RUN "pbdcheck run --backend reference "

// The cell (5, 0), (2.5, 10), turned by the angle whose cosine is 0.6. The ball starts at (2.5, 5) in it.
#define TURNED \
    "1\nLattice=\"3 4 0 -6.5 8 0 0 0 0\" pbc=\"T F F\" Properties=pos:R:2:velo:R:2\n-2.5 5 1.8 2.4\n"

static void write_turned_case(void)
{
    scratch_file("turned.xyz", TURNED);
    scratch_file("turned.yaml", "model: bounce\nparticles: {file: turned.xyz}\ntime: {end: 2, step: 0.25}\n"
                                "parameters:\n  gravity: [1.6, -1.2]\n  response: exact\n  restitution: 1\n"
                                "  planes: [{point: [-3.2, 2.4], normal: [-4, 3]}]\n");
}

static Snapshot last_of(const char *name)
{
    Snapshot s;
    Error error;
    assert_ok(particle_file_read_at(scratch_path(name), (double)INFINITY, &s, &error), &error);
    return s;
}

// It falls 1 onto the plane in the time 1, rises again, and meanwhile goes 6 along the first vector.
static void assert_bounced_in_the_axes_of_the_file(const char *name)
{
    Snapshot s = last_of(name);
    assert_near(vec_norm(vec_sub(s.particles.x[0], vec(-1.9, 5.8, 0))), 0, 1e-12);
    assert_near(vec_norm(vec_sub(s.particles.v[0], vec(1.8, 2.4, 0))), 0, 1e-12);
    assert_vec(s.cell.edge[1], -6.5, 8, 0);
    particles_free(&s.particles);
}

TEST(a_run_in_a_rotated_cell_takes_and_gives_vectors_along_the_axes_of_the_file)
{
    write_turned_case();
    const char *const names[] = {"out.xyz", "out.csv", "out.dump"};
    for (size_t k = 0; k < COUNT_OF(names); k++) {
        assert_string_equal(assert_exit(0, RUN "turned.yaml -o %s", names[k]).err, "");
        assert_bounced_in_the_axes_of_the_file(names[k]);
    }
    assert_exit(
        0, "pbdcheck verify turned.yaml --set 'checks=[containment]' --backend reference --no-figures && " RUN
           "results/repeat/turned.yaml -o again.xyz");
    assert_bounced_in_the_axes_of_the_file("again.xyz");
    assert_exit(0, "pbdcheck compare out.csv out.dump --velocity-tolerance 0");
}

TEST(the_repeat_of_an_ensemble_keeps_the_cell_of_each_file)
{
    write_turned_case();
    scratch_file("upright.xyz", "1\nLattice=\"9 0 0 0 9 0 0 0 0\" pbc=\"T F F\"\nH 1 1 0\n");
    assert_exit(0, "pbdcheck verify turned.yaml --set 'particles.file=[upright.xyz, turned.xyz]' --set "
                   "parameters.planes=null "
                   "--set 'checks=[containment]' --backend reference --no-figures --out both && " RUN
                   "turned.yaml --set parameters.planes=null -o one.xyz && " RUN
                   "both/repeat/turned.yaml --seed 2 -o two.xyz && cmp one.xyz two.xyz");
}

TEST(what_cannot_follow_a_rotated_cell_is_refused)
{
    write_turned_case();
    assert_contains(assert_exit(2, RUN "turned.yaml --set box.tilt=1 -o out.xyz").err,
                    "--set box.tilt=1: this key of the box cannot follow");
#define FIELD RUN "turned.yaml --set model=pbd --set 'parameters={field: [1, 0]}' -o out.xyz"
    assert_contains(assert_exit(2, FIELD).err, "a formula cannot follow");
    assert_exit(0, FIELD " --set particles.axes=cell");
    Snapshot s = last_of("out.xyz");
    assert_near(vec_norm(vec_sub(s.particles.x[0], vec(-1.3, 6.6, 0))), 0, 1e-12);
    particles_free(&s.particles);
}

TEST(walls_that_a_cell_would_slant_are_opened_with_a_warning)
{
    scratch_file("slanted.xyz", "1\nLattice=\"4 0 0 1 4 0 0 0 0\" pbc=\"F T F\"\nH 2 2 0\n");
    scratch_file(
        "slanted.yaml",
        "model: pbd\nparticles: {file: slanted.xyz}\nparameters: {force: [8, 0]}\ntime: {end: 1, step: 1}\n");
    assert_contains(assert_exit(0, RUN "slanted.yaml -o out.xyz").err,
                    "slanted.yaml:2: the file's cell is slanted along x");
    assert_contains(read_whole(scratch_path("out.xyz")), "X 10 2 0");
    assert_string_equal(assert_exit(0, RUN "slanted.yaml --set box.open=x -o out.xyz").err, "");
    assert_contains(assert_exit(0, RUN "slanted.yaml --set 'box.size=[4, 4]' -o out.xyz").err,
                    "and with it its tilt");
}

TEST(the_start_is_judged_by_the_boundaries_as_they_are_then)
{
    scratch_file("start.yaml", "model: pbd\nbox:\n  size: [8, 6]\n  open: y\n  periodic: none\n"
                               "particles: {list: [{x: 7, y: -9}]}\ntime: {start: 1, end: 2, step: 1}\n");
    const char *const cases[][2] = {
        {"{}", ""},
        {"{moving_walls: [{wall: upper-x, displacement: [-2*t, 0]}]}",
         "1 of 1 particles start outside the walls"},
        {"{planes: [{point: [0, 0], normal: [0, 1]}]}", "1 of 1 particles start on the solid side"}};
    for (size_t k = 0; k < COUNT_OF(cases); k++) {
        const char *warnings =
            assert_exit(0, RUN "start.yaml --set 'parameters=%s' -o out.csv", cases[k][0]).err;
        assert_contains(warnings, cases[k][1]);
        assert_true(k > 0 || !*warnings);
    }
    scratch_file("sheared.yaml", "model: bounce\nbox:\n  size: [8, 6]\n  shear: 1\nparticles: {scene: "
                                 "lattice}\ntime: {end: 1, step: 1}\n");
    assert_contains(assert_exit(2, RUN "sheared.yaml -o out.csv").err,
                    "sheared.yaml:4: bounce takes no 'shear'");
    assert_contains(assert_exit(2, RUN "sheared.yaml --set model=boids -o out.csv").err,
                    "sheared.yaml:4: Reynolds");
}

TEST(a_run_goes_on_from_its_output_in_every_box_and_format)
{
    const char *const boxes[] = {"tilt: [5]", "shear: 0.75", "tilt: [-2], open: y"};
    const char *const formats[] = {"csv", "xyz", "dump"};
    for (size_t k = 0; k < COUNT_OF(boxes) * COUNT_OF(formats); k++) {
        char text[200];
        FORMAT(
            text,
            "model: xpbd\nbox: {size: [6, 5], %s}\nparticles: {scene: lattice, flow: random, amplitude: 3}\n"
            "parameters: {radius: 0.4}\ntime: {end: 4, step: 2^-3}\n",
            boxes[k / 3]);
        scratch_file("whole.yaml", text);
        assert_exit(
            0,
            RUN "whole.yaml --set time.end=2 -o half.%s && " RUN "whole.yaml --every 16 -o whole.csv && " RUN
                "whole.yaml --set box=null --set 'particles={file: half.%s, frame: last}' -o rest.csv",
            formats[k % 3], formats[k % 3]);
        Snapshot whole = last_of("whole.csv"), rest = last_of("rest.csv");
        assert_true(box_equal(&whole.box, &rest.box) && rest.time == 4);
        assert_memory_equal(whole.particles.x, rest.particles.x, whole.particles.count * sizeof(Vec));
        assert_memory_equal(whole.particles.v, rest.particles.v, whole.particles.count * sizeof(Vec));
        particles_free(&whole.particles);
        particles_free(&rest.particles);
    }
}

TEST(an_unwrapped_particle_flies_straight_through_sliding_seams)
{
    scratch_file(
        "free.yaml",
        "model: xpbd\nbox: {size: [8, 6], shear: 0.75}\nparticles: {list: [{x: 1, y: 1, vx: 0.5, vy: -3}]}\n"
        "time: {start: 100, end: 110, step: 0.25}\n");
    assert_exit(0, RUN "free.yaml --every 4 --unwrapped -o free.dump && " RUN
                       "free.yaml --every 4 -o wrapped.xyz");
    Snapshot s = last_of("free.dump");
    assert_vec(s.particles.x[0], 6, -29, 0);
    assert_vec(s.particles.v[0], 0.5, -3, 0);
    particles_free(&s.particles);
    assert_exit(0, "pbdcheck compare free.dump wrapped.xyz --velocity-tolerance 0");
    assert_exit(1, "pbdcheck compare free.dump wrapped.xyz --box 8,6");
    assert_exit(0, RUN "free.yaml --set box.shear=0.5 -o other.xyz");
    assert_contains(assert_exit(1, "pbdcheck compare wrapped.xyz other.xyz").err, "the shear differs");
}

TEST(neighbors_takes_the_box_from_the_file_or_from_options)
{
    scratch_file("pair.csv", "time,x,y\n2,1,0.25\n2,4,5.75\n");
    scratch_file("pair.xyz", "2\nLattice=\"0 8 0 6 3 0 0 0 0\"\nH 0.25 1 0\nH 5.75 4 0\n");
    const char *const meet[] = {"pair.csv --box 8,6 --tilt 3", "pair.csv --box 8,6 --tilt -13",
                                "pair.csv --box 8,6 --shear 0.25", "pair.csv --box 8,6 --tilt 3 --open x",
                                "pair.xyz"};
    for (size_t k = 0; k < COUNT_OF(meet); k++)
        assert_string_equal(
            assert_exit(0, "pbdcheck neighbors --backend reference --cutoff 1 %s", meet[k]).out,
            "i,j,distance\n0,1,0.5\n1,0,0.5\n");
    const char *const apart[] = {"pair.csv --box 8,6", "pair.csv --box 8,6 --tilt 3 --open y",
                                 "pair.xyz --periodic x"};
    for (size_t k = 0; k < COUNT_OF(apart); k++)
        assert_string_equal(
            assert_exit(0, "pbdcheck neighbors --backend reference --cutoff 1 %s", apart[k]).out,
            "i,j,distance\n");
    const char *const refused[][2] = {{"pair.csv --tilt 3", "--tilt needs a box"},
                                      {"pair.csv --box 8,6 --tilt 3,0,0", "--tilt takes XY in 2D"},
                                      {"pair.csv --box 8,6 --tilt 24", "more than half the periodic box"},
                                      {"pair.csv --box 8,6 --periodic y --open y", "both periodic and open"},
                                      {"pair.xyz --box 8,6 --shear 1", "needs the frame's time"},
                                      {"pair.xyz --tilt 1", "rotated or left-handed"}};
    for (size_t k = 0; k < COUNT_OF(refused); k++)
        assert_contains(assert_exit(2, "pbdcheck neighbors --cutoff 1 %s", refused[k][0]).err, refused[k][1]);
}

TEST(compare_accepts_other_edges_only_if_they_give_the_same_images)
{
    scratch_file("a.xyz", "1\nLattice=\"8 0 0 3 6 0 0 0 0\"\nH 1 1 0\n");
    scratch_file("flipped.xyz", "1\nLattice=\"-5 6 0 8 0 0 0 0 0\"\nH -4 7 0\n");
    scratch_file("other.xyz", "1\nLattice=\"8 0 0 2 6 0 0 0 0\"\nH 1 1 0\n");
    assert_exit(0,
                "pbdcheck compare a.xyz flipped.xyz && pbdcheck compare flipped.xyz a.xyz --tolerance 1e-14");
    assert_contains(assert_exit(1, "pbdcheck compare a.xyz other.xyz").err,
                    "along y, the box's period differs");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_run_in_a_rotated_cell_takes_and_gives_vectors_along_the_axes_of_the_file),
        cmocka_unit_test(the_repeat_of_an_ensemble_keeps_the_cell_of_each_file),
        cmocka_unit_test(what_cannot_follow_a_rotated_cell_is_refused),
        cmocka_unit_test(walls_that_a_cell_would_slant_are_opened_with_a_warning),
        cmocka_unit_test(the_start_is_judged_by_the_boundaries_as_they_are_then),
        cmocka_unit_test(a_run_goes_on_from_its_output_in_every_box_and_format),
        cmocka_unit_test(an_unwrapped_particle_flies_straight_through_sliding_seams),
        cmocka_unit_test(neighbors_takes_the_box_from_the_file_or_from_options),
        cmocka_unit_test(compare_accepts_other_edges_only_if_they_give_the_same_images),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
