// Particle files as the start of a run, the output of `run` among them.
#include "formats/reading.h"
#include "support/program.h"

#include <math.h>

static Snapshot last_frame_of(const char *name)
{
    Snapshot snapshot;
    Error error;
    assert_ok(particle_file_read_at(scratch_path(name), (double)INFINITY, &snapshot, &error), &error);
    return snapshot;
}

static void assert_same_end(const char *first, const char *second)
{
    Snapshot a = last_frame_of(first), b = last_frame_of(second);
    assert_true(a.particles.count > 1 && a.particles.count == b.particles.count && a.time == b.time);
    assert_int_equal(a.box.dimension, b.box.dimension);
    assert_memory_equal(a.particles.id, b.particles.id, a.particles.count * sizeof(int64_t));
    assert_memory_equal(a.particles.x, b.particles.x, a.particles.count * sizeof(Vec));
    assert_memory_equal(a.particles.v, b.particles.v, a.particles.count * sizeof(Vec));
    particles_free(&a.particles);
    particles_free(&b.particles);
}

#define TRAFFIC \
    "particles: {scene: traffic, count: 30, speed: 2, drive: 2, radius: 0.7, spread: 0.5, fixed: 2}\n"
#define FLAT "particles: {list: [{x: 0, y: 0, z: 0, vx: 1}, {x: 0.6, y: 0.1, z: 0}]}\n"

TEST(two_runs_in_a_row_end_on_the_bits_of_one)
{
    static const char *const SETUPS[] = {
        "model: pbd\nbox: {size: [6, 6], origin: [-1, 2], periodic: x}\n" TRAFFIC
        "parameters: {field: [sin(3*t), 0], adhesion: 0.3}\n",
        "model: pbd\nbox: {size: [5, 5, 5]}\n" TRAFFIC "parameters: {sweep: shuffled, sweeps: 2}\n",
        "model: pbd\nparticles: {scene: sunflower, count: 12}\nparameters: {radius: 0.6, attraction: 1, "
        "center: [0, 0]}\n",
        "model: pbd\nparticles: {list: [{x: 0, y: 0, radius: 0.5}, {x: 0.9, y: 0, radius: 0.5, fx: "
        "-1}]}\nparameters: {radius: 0.1}\n",
        "model: pbf\nbox: {size: [6, 6], periodic: x}\n" TRAFFIC
        "parameters: {support: 2, volume: 1, compliance: 0.1, gravity: [0, -1]}\n",
        "model: pbf\nbox: {size: [5, 5, 5]}\n" TRAFFIC
        "parameters: {support: 2, volume: 4, compliance: 0.1, viscosity: 0.5}\n",
        "model: pbf\nbox: {size: [6, 6]}\nparticles: {scene: lattice, spacing: 0.6, flow: "
        "random}\nparameters: {support: 1.5, compliance: 0.1}\n",
        "model: pbf\n" FLAT "parameters: {support: 2, volume: 4, compliance: 0.1}\n",
        "model: boids\nbox: {size: [6, 6]}\n" TRAFFIC "parameters: {target: [3, 3], target_wander: 2}\n",
        "model: boids\nbox: {size: [5, 5, 5], periodic: z}\n" TRAFFIC,
        "model: bounce\nbox: {size: [3, 3], periodic: x}\n" TRAFFIC
        "parameters: {gravity: [0, -30], restitution: 0.3}\n",
        "model: bounce\nbox: {size: [3, 3, 3], periodic: none}\n" TRAFFIC
        "parameters: {gravity: [0, 0, -10]}\n",
    };
    for (size_t k = 0; k < 2 * COUNT_OF(SETUPS); k++) {
        const char *type = k % 2 ? "xyz" : "csv";
        char text[400], whole[16], resumed[16];
        FORMAT(text, "%stime: {end: 2, step: 2^-5}\n", SETUPS[k / 2]);
        FORMAT(whole, "whole.%s", type);
        FORMAT(resumed, "resumed.%s", type);
        scratch_file("a.yaml", text);
        assert_exit(0,
                    "rm -f *.csv *.xyz; pbdcheck run a.yaml -o %s && pbdcheck run a.yaml --set time.end=1 "
                    "--every 16 -o half.%s",
                    whole, type);
        assert_exit(0, "pbdcheck run a.yaml --set 'particles={file: half.%s, frame: last}' -o %s", type,
                    resumed);
        assert_same_end(whole, resumed);
        assert_exit(0, "pbdcheck run a.yaml --set 'particles={file: half.%s}' --set time.start=0.5 -o %s",
                    type, resumed);
        assert_same_end(whole, resumed);
    }
}

// Runs one file, and leaves the result in out.xyz.
static const char *warnings_of(int status, const char *model, const char *content, const char *options)
{
    scratch_file("start", content);
    char text[200];
    FORMAT(text, "model: %s\nparticles: {file: start}\ntime: {end: 1, step: 1/4}\n", model);
    scratch_file("from.yaml", text);
    return assert_exit(status, "rm -f out.xyz; pbdcheck run from.yaml -o out.xyz %s", options).err;
}

static void assert_ends_at(size_t i, double x, double y, double z)
{
    Snapshot s = last_frame_of("out.xyz");
    assert_vec(s.particles.x[i], x, y, z);
    particles_free(&s.particles);
}

#define DUMP(flags, columns)                                               \
    "ITEM: TIMESTEP\n0\nITEM: NUMBER OF ATOMS\n2\nITEM: BOX BOUNDS " flags \
    "\n0 4\n0 4\n0 4\nITEM: ATOMS x y z " columns "\n"
#define RUN_CSV "step,time,id,x,y,z,vx,vy,vz\n"

TEST(a_box_that_came_from_a_file_goes_into_the_csv)
{
    warnings_of(0, "bounce", DUMP("pp ff pp", "vx vy") "1 1 1 2 4\n3 3 3 3 0\n",
                "--set time.end=2 --set 'parameters.gravity=[0, 0, 0]'");
    assert_exit(0, "pbdcheck run from.yaml --set 'parameters.gravity=[0, 0, 0]' -o one.csv");
    assert_string_equal(
        assert_exit(0, "pbdcheck run from.yaml --set 'parameters.gravity=[0, 0, 0]' --set time.end=2 "
                       "--set 'particles={file: one.csv, frame: last}' -o two.csv")
            .err,
        "");
    assert_same_end("out.xyz", "two.csv");
}

TEST(frames_and_times_that_are_not_used_are_named)
{
    const char *run = RUN_CSV "0,0,0,1,1,0,0,0,0\n2,0.5,0,2,1,0,2,0,0\n";
    assert_contains(warnings_of(0, "pbd", run, ""), "start:3: the run starts from the first frame");
    assert_ends_at(0, 1, 1, 0);
    assert_string_equal(warnings_of(0, "pbd", run, "--set particles.frame=first"), "");
    assert_string_equal(warnings_of(0, "pbd", run, "--set particles.frame=last"), "");
    assert_ends_at(0, 2, 1, 0);
    assert_contains(warnings_of(0, "pbd", run, "--set time.start=0.25"),
                    "start:2: this frame's time, 0, is not used");
    assert_contains(warnings_of(2, "pbd", run, "--set particles.frame=lsat"), "did you mean 'last'?");
    assert_contains(assert_exit(0, "pbdcheck neighbors start --cutoff 1").err,
                    "start:3: only the first frame is read");
    assert_contains(warnings_of(0, "pbd", RUN_CSV "4,0,0,0,0,0,0,0,0\n4,0,1,2,0,0,0,0,0\n",
                                "--set 'parameters.links=[{from: 0, to: 1}]'"),
                    "this link's length is measured anew");
}

TEST(zeros_in_z_are_2d_unless_the_experiment_is_3d)
{
    warnings_of(0, "pbd", RUN_CSV "0,0,0,1,1,0,0,0,0\n", "--set 'parameters.force=[0, 1]'");
    assert_ends_at(0, 1, 2, 0);
    warnings_of(0, "pbd", RUN_CSV "0,0,0,1,1,0,0,0,0\n", "--set 'parameters.force=[0, 0, 1]'");
    assert_ends_at(0, 1, 1, 1);
    assert_contains(warnings_of(2, "pbd", "x,y,z\n1,1,0\n", "--set 'parameters.force=[0, 1]'"), "force");
}

TEST(forces_of_another_program_drive_nothing_unless_asked)
{
    static const char *const FILES[] = {DUMP("pp pp pp", "fx") "1 1 1 0.5\n3 3 3 0\n",
                                        "1\nProperties=pos:R:3:forces:R:3\n1 1 1 0.5 0 0\n",
                                        "1\nProperties=pos:R:3:force:R:3\n1 1 1 0.5 0 0\n"};
    for (size_t k = 0; k < COUNT_OF(FILES); k++) {
        assert_contains(warnings_of(0, "pbd", FILES[k], ""), "start:1: the forces are not used");
        assert_ends_at(0, 1, 1, 1);
        assert_string_equal(warnings_of(0, "pbd", FILES[k], "--set particles.forces=true"), "");
        assert_ends_at(0, 1.5, 1, 1);
    }
    assert_exit(
        0, "pbdcheck verify from.yaml --set particles.forces=true --set particles.frame=last --set "
           "'checks=[momentum]' "
           "--backend reference --no-figures; rm out.xyz; pbdcheck run results/repeat/from.yaml -o out.xyz");
    assert_ends_at(0, 1.5, 1, 1);
    warnings_of(0, "pbd", "x,y,fx\n1,1,0.5\n", "");
    assert_ends_at(0, 1.5, 1, 0);
    assert_string_equal(warnings_of(0, "pbd", "x,y,fx\n1,1,0.5\n", "--set particles.forces=false"), "");
    assert_ends_at(0, 1, 1, 0);
}

TEST(shrink_wrapped_faces_and_axes_without_length_are_no_walls)
{
    assert_string_equal(
        warnings_of(0, "pbd", DUMP("ss mm sm", "") "0 0 0\n4 4 4\n", "--set 'parameters.force=[0, 0, 1024]'"),
        "");
    assert_ends_at(1, 4, 4, 1028);
    assert_contains(warnings_of(0, "pbd", DUMP("pp ss fs", "") "0 0 0\n2 4 4\n", ""),
                    "one open face along z");
    assert_ends_at(0, 0, 0, 0.5);
    assert_ends_at(1, 2, 4, 4);
    warnings_of(0, "pbd", DUMP("ss ss ss", "") "0 0 0\n2 4 4\n", "--set box.periodic=x");
    assert_ends_at(1, 2, 3.5, 3.5);
    const char *wire = "1\nLattice=\"0 0 0 0 0 0 0 0 4\" pbc=\"F F T\"\nH -1 2 3\n";
    warnings_of(0, "pbd", wire, "--set 'parameters.force=[8, 0, 2]'");
    assert_ends_at(0, 7, 2, 1);
    assert_contains(warnings_of(2, "pbd", wire, "--set box.periodic=xz"), "x cannot be periodic");
    assert_contains(assert_exit(2, "pbdcheck neighbors start --cutoff 1 --periodic y").err,
                    "y cannot be periodic");
}

TEST(a_column_that_the_model_does_not_use_is_named)
{
    const char *full = "x,y,vx,fx,radius,mass\n1,1,1,1,1,2\n";
    assert_contains(warnings_of(0, "pbd", full, ""),
                    "pbd has no use for these columns of the particles: velocity (vx, vy, vz)\n");
    assert_contains(warnings_of(0, "boids", full, ""), ": force (fx, fy, fz), radius, mass\n");
    assert_contains(warnings_of(0, "pbf", full, "--set 'parameters={support: 1, volume: 1, compliance: 1}'"),
                    ": radius, mass\n");
    assert_contains(warnings_of(0, "bounce", full, "--set 'particles={list: [{x: 0, y: 0, mass: 3}]}'"),
                    ": mass\n");
    assert_string_equal(warnings_of(0, "pbd", "x,y,vx\n1,1,0\n", ""), "");
}

TEST(a_radius_or_mass_of_0_is_refused_only_where_it_counts)
{
    assert_contains(warnings_of(2, "pbd", "x,y,radius\n0,0,1\n3,0,0\n", ""),
                    "start:3: radius is 0, but must be positive");
    assert_contains(warnings_of(2, "pbd", "x,y,mass\n0,0,0\n", ""),
                    "start:2: mass is 0, but must be positive");
    warnings_of(0, "boids", "x,y,vx,radius,mass\n0,0,1,0,0\n", "");
    assert_exit(0, "pbdcheck run from.yaml --backend opencl -o float.xyz && pbdcheck compare out.xyz "
                   "float.xyz --tolerance 1e-5");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(two_runs_in_a_row_end_on_the_bits_of_one),
        cmocka_unit_test(a_box_that_came_from_a_file_goes_into_the_csv),
        cmocka_unit_test(frames_and_times_that_are_not_used_are_named),
        cmocka_unit_test(zeros_in_z_are_2d_unless_the_experiment_is_3d),
        cmocka_unit_test(forces_of_another_program_drive_nothing_unless_asked),
        cmocka_unit_test(shrink_wrapped_faces_and_axes_without_length_are_no_walls),
        cmocka_unit_test(a_column_that_the_model_does_not_use_is_named),
        cmocka_unit_test(a_radius_or_mass_of_0_is_refused_only_where_it_counts),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
