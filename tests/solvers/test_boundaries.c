// Which boundaries reach a program, and how.
#include "models/boundaries.h"
#include "solvers/external_case.h"
#include "solvers/world_obstacles.h"
#include "study/cache/fingerprint.h"
#include "support/program.h"

#include <string.h>

#define ALL_KEYS                                                                             \
    "\"tilt\": true, \"shear\": true, \"open\": true, \"planes\": true, \"spheres\": true, " \
    "\"moving_walls\": true"
#define PAIR "particles: {list: [{x: 1, y: 1}, {x: 2, y: 1.5}]}\ntime: {start: 3, end: 4, step: 0.5}\n"
#define RUN "pbdcheck run case.yaml -o x.csv --solver 'sh keeper.sh'"

// It keeps its case as kept.json, and declines it.
static void write_keeper(const char *supports)
{
    char script[1024];
    FORMAT(script,
           "if [ $1 = describe ]; then echo '{\"models\": [\"pbd\", \"pbf\", \"xpbd\", \"neighbors\"], "
           "\"dimensions\": [2, 3], \"precision\": \"double\", \"supports\": {%s}}'; exit; fi\n"
           "cp \"$2\" kept.json; exit 77\n",
           supports);
    scratch_file("keeper.sh", script);
    assert_exit(0, "rm -f kept.json");
}

static const char *kept_case(void)
{
    return read_whole(scratch_path("kept.json"));
}

TEST(a_case_has_only_the_keys_that_the_solver_asked_for)
{
    static const struct {
        const char *model, *unasked[4];
    } MODELS[] = {{"model: pbd\n", {"planes", "spheres", "moving_walls"}},
                  {"model: pbf\nparameters: {support: 1, volume: 1, compliance: 1}\n", {"planes", "spheres"}},
                  {"model: xpbd\n", {"constants", "moving_walls"}}};
    for (size_t k = 0; k < COUNT_OF(MODELS); k++) {
        char text[512];
        FORMAT(text, "%sbox: {size: [8, 6]}\n" PAIR, MODELS[k].model);
        scratch_file("case.yaml", text);
        for (int asks = 0; asks < 2; asks++) {
            write_keeper(asks ? ALL_KEYS : "\"tilt\": false");
            assert_exit(3, RUN);
            assert_contains(kept_case(),
                            asks ? "[true, true], \"open\": [false, false], \"tilt\": [0.0], \"shear\": 0.0}"
                                 : "\"periodic\": [true, true]}");
            for (const char *const *key = MODELS[k].unasked; *key; key++)
                assert_int_equal(strstr(kept_case(), *key) != NULL, asks);
        }
    }
}

static const struct {
    const char *key, *lines, *shown;
} BOUNDARIES[] = {
    {"tilt", "box: {size: [8, 6], tilt: [2.5]}", "\"tilt\": [2.5]"},
    {"shear", "box: {size: [8, 6], shear: 0.25}", "\"shear\": 0.25"},
    {"open", "box: {size: [8, 6], open: y}", "\"periodic\": [true, false], \"open\": [false, true]"},
    {"planes", "parameters: {planes: [{point: [0, 0], normal: [1, 2]}]}", "\"normal\": [1.0, 2.0]"},
    {"spheres", "parameters: {spheres: [{center: [0, 0], radius: 5, hollow: true}]}", "\"hollow\": true"},
    {"moving_walls",
     "box: {size: [8, 6], periodic: x}\nparameters: {moving_walls: [{wall: upper-y, displacement: [0, "
     "-t/8]}]}",
     "{\"wall\": \"upper-y\", \"displacement\": [\"0\", \"-t/8\"]}"},
};

TEST(each_boundary_reaches_only_a_solver_that_lists_it)
{
    for (size_t k = 0; k < COUNT_OF(BOUNDARIES); k++) {
        char text[512];
        FORMAT(text, "model: pbd\n%s\n" PAIR, BOUNDARIES[k].lines);
        scratch_file("case.yaml", text);
        FORMAT(text, ALL_KEYS ", \"%s\": false", BOUNDARIES[k].key);
        write_keeper(text);
        FORMAT(text, "'%s' under 'supports'", BOUNDARIES[k].key);
        assert_contains(assert_exit(3, RUN).err, text);
        assert_exit(1, "test -e kept.json");
        FORMAT(text, "\"%s\": true", BOUNDARIES[k].key);
        write_keeper(text);
        assert_exit(3, RUN);
        assert_contains(kept_case(), BOUNDARIES[k].shown);
    }
}

TEST(a_search_under_shear_needs_the_key_and_gets_the_time)
{
    const char *verify = "pbdcheck verify case.yaml --no-figures --backend external --solver 'sh keeper.sh'";
    scratch_file("case.yaml", "model: pbd\nbox: {size: [8, 6], shear: 0.25}\nchecks: [neighbors]\n" PAIR);
    write_keeper("\"tilt\": true");
    assert_contains(assert_exit(3, "%s", verify).out, "'shear' under 'supports'");
    assert_exit(1, "test -e kept.json");
    write_keeper("\"shear\": true");
    assert_exit(3, "%s", verify);
    assert_contains(kept_case(), "\"model\": \"neighbors\", \"parameters\": {}, \"start\": 3.0");
}

TEST(a_built_in_case_with_a_boundary_that_the_solver_lacks_is_one_skip)
{
    write_keeper("");
    assert_contains(
        assert_exit(3,
                    "pbdcheck verify curved-2d piston-row rolling-pair --no-figures --solver 'sh keeper.sh'")
            .out,
        "0 passed, 0 failed, 3 skipped\n");
}

TEST(the_cache_tells_all_boundaries_apart)
{
#define WALLS "box: {size: [8, 6], periodic: x}\nparameters: "
    static const char *const CASES[] = {
        "box: {size: [8, 6]}",
        "box: {size: [8, 6], tilt: [1]}",
        "box: {size: [8, 6], tilt: [9]}",
        "box: {size: [8, 6], shear: 1}",
        "box: {size: [8, 6], shear: 2}",
        "box: {size: [8, 6], open: y}",
        WALLS "{}",
        WALLS "{planes: [{point: [0, 0], normal: [0, 1]}]}",
        WALLS "{spheres: [{center: [2, 2], radius: 3}]}",
        WALLS "{spheres: [{center: [2, 2], radius: 3, hollow: true}]}",
        WALLS "{constants: {a: 1}, moving_walls: [{wall: lower-y, displacement: [0, a/t]}]}",
        WALLS "{constants: {a: 2}, moving_walls: [{wall: lower-y, displacement: [0, a/t]}]}",
        WALLS "{constants: {a: 2}, moving_walls: [{wall: upper-y, displacement: [0, a/t]}]}",
        WALLS "{constants: {a: 2}, moving_walls: [{wall: upper-y, displacement: [a/t, 0]}]}"};
    Digest digests[COUNT_OF(CASES)] = {0};
    for (size_t k = 0; k < COUNT_OF(CASES); k++) {
        char text[512];
        FORMAT(text, "model: xpbd\n%s\n" PAIR, CASES[k]);
        Study study;
        Error error;
        assert_ok(study_load(&study, "case", text, &(Overrides){0}, &error), &error);
        assert_true(fingerprint_case(&digests[k], &study));
        study_free(&study);
        for (size_t other = 0; other < k; other++)
            assert_string_not_equal(digest_text(digests[k]).text, digest_text(digests[other]).text);
    }
}

static Status describe(const char *keys, const char *world, Solver *solver, Error *error)
{
    char text[1024];
    FORMAT(text,
           "{'models': ['own'], 'dimensions': [2, 3], 'precision': 'double', %s'world': {'range': 1, "
           "'spacing': 1, 'speed': 1, 'step': 0.1, %s}}",
           keys, world);
    for (char *c = text; (c = strchr(c, '\''));)
        *c = '"';
    json_t *description = NULL;
    *solver = (Solver){0};
    const Status status = description_read(text, &description, solver, error);
    json_decref(description);
    return status;
}

#define CUBE "'box': {'size': [8, 8, 8]"

TEST(a_bad_boundary_in_a_description_is_named)
{
    static const char *const BAD[][3] = {
        {"'supports': {'tilt': [1]}, ", CUBE "}", "'supports.tilt' to be true or false"},
        {"", CUBE ", 'tilt': [1]}", "'world.box.tilt' to be a list of 3 numbers"},
        {"", CUBE ", 'tilt': [1, 0, 0], 'periodic': [false, true, true]}", "would slant the walls"},
        {"", CUBE ", 'shear': 'fast'}", "'world.box.shear' to be a number"},
        {"", CUBE ", 'shear': 1, 'open': [false, true, false]}", "periodic in x and y"},
        {"", CUBE ", 'open': 'y'}", "'world.box.open' to be true or false"},
        {"", CUBE "}, 'spheres': [{'center': [0, 0, 0]}]", "'world.spheres': the key 'radius' is missing"},
        {"", CUBE "}, 'spheres': [{'center': [0, 0, 0], 'radius': 5}]", "more than half the periodic box"},
        {"", CUBE "}, 'planes': [{'point': [0, 0, 0], 'normal': [0, 1, 0]}]",
         "parallel to the periodic axis"},
        {"", CUBE "}, 'moving_walls': [{'wall': 'lower-x', 'displacement': ['t', 0, 0]}]",
         "has no walls along x"},
        {"", "'box': null, 'moving_walls': [{'wall': 'lower-x', 'displacement': ['x', 0, 0]}]", "'x'"},
    };
    for (size_t k = 0; k < COUNT_OF(BAD); k++) {
        Solver solver;
        Error error;
        assert_int_equal(describe(BAD[k][0], BAD[k][1], &solver, &error), STATUS_CANNOT_RUN);
        assert_contains(error.message, BAD[k][2]);
    }
}

TEST(a_world_implies_its_own_box_and_loses_its_z_in_2d)
{
    Solver solver;
    Error error;
    assert_ok(
        describe("",
                 CUBE ", 'tilt': [1, 0, 0], 'open': [false, false, true]}, 'spheres': [{'center': [1, 2, 3], "
                      "'radius': 1}], 'planes': [{'point': [0, 0, 1], 'normal': [0, 0, 1]}]",
                 &solver, &error),
        &error);
    assert_true(claim_takes(&solver.claim, TAKES_TILT | TAKES_OPEN));
    assert_false(claim_takes(&solver.claim, TAKES_SHEAR));
    const Obstacles *const *obstacles = solver.claim.world.obstacles;
    assert_int_equal(obstacles[3]->plane_count, 1);
    assert_int_equal(obstacles[2]->plane_count, 0);
    assert_near(obstacles[3]->spheres[0].center.e[2], 3, 0);
    assert_near(obstacles[2]->spheres[0].center.e[2], 0, 0);
    world_free_obstacles(&solver.claim.world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_case_has_only_the_keys_that_the_solver_asked_for),
        cmocka_unit_test(each_boundary_reaches_only_a_solver_that_lists_it),
        cmocka_unit_test(a_search_under_shear_needs_the_key_and_gets_the_time),
        cmocka_unit_test(a_built_in_case_with_a_boundary_that_the_solver_lacks_is_one_skip),
        cmocka_unit_test(the_cache_tells_all_boundaries_apart),
        cmocka_unit_test(a_bad_boundary_in_a_description_is_named),
        cmocka_unit_test(a_world_implies_its_own_box_and_loses_its_z_in_2d),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
