// Scenes and mesh files as bodies: their constraints, their pins, and their stored definitions.
#include "support/cases.h"
#include "support/program.h"

#include "experiment/definition.h"
#include "experiment/settings.h"
#include "models/constraint_geometry.h"
#include "study/cache/fingerprint.h"

#include <string.h>

#define BODY "model: xpbd\ntime: {end: 1, step: 1}\nchecks: []\n%s\nparticles: {%s}\n"

// Three triangles on one edge, a flat one, and a rope.
#define BOOK                                                                                                 \
    "v 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 1\nv 0 -1 0\nv 2 0 0\nv 0 2 0\nf 1 2 3\nf 2 1 4\nf 1 2 5\nf 1 2 6\nl " \
    "3 7\n"

static const char *mesh_with(const char *content, const char *options)
{
    static char text[1024];
    FORMAT(text, "mesh: '%s', %s", scratch_file("body.obj", content), options);
    return text;
}

static void assert_counts(const char *space, const char *particles, size_t edges, size_t bends,
                          size_t volumes, double volume)
{
    Study study = study_of(BODY, space, particles);
    const Case *setup = &study.experiment.setup;
    size_t counts[3] = {0};
    double total = 0;
    for (size_t k = 0; k < setup->constraints.count; k++) {
        const Constraint *constraint = &setup->constraints.items[k];
        counts[constraint->kind]++;
        total += constraint->kind == CONSTRAINT_VOLUME ? constraint->rest : 0;
        assert_near(constraint_state(constraint, &setup->box, setup->particles.x, NULL).value, 0, 1e-14);
        assert_true(k == 0 || constraint->kind >= constraint[-1].kind);
    }
    assert_int_equal(counts[CONSTRAINT_DISTANCE], edges);
    assert_int_equal(counts[CONSTRAINT_BEND], bends);
    assert_int_equal(counts[CONSTRAINT_VOLUME], volumes);
    assert_near(total, volume, 1e-12);
    study_free(&study);
}

TEST(each_edge_joint_hinge_and_cell_gets_one_constraint)
{
    assert_counts("", "scene: chain, count: 5, bend_compliance: 1", 4, 3, 0, 0);
    assert_counts("box: {size: [6, 4]}", "scene: chain, count: 5, closed: true, bend_compliance: 1", 5, 5, 0,
                  0);
    assert_counts("", "scene: cloth, side: 4, rows: 3", 9 + 8 + 6, 0, 0, 0);
    assert_counts("", "scene: cloth, side: 4, rows: 3, upright: true, bend_compliance: 1", 23, 23 - 10, 0, 0);
    assert_counts("box: {size: [4, 9, 4]}", "scene: cloth, side: 4, closed: true, bend_compliance: 1", 48, 48,
                  0, 0);
    assert_counts("", "scene: block, side: 4, rows: 3, spacing: 0.5, bend_compliance: 1", 23, 0, 12, 1.5);
    assert_counts("dimension: 3", "scene: block, side: 2, volume: false", 12 + 6 + 1, 0, 0, 0);
    assert_counts("box: {size: [4, 4, 4]}", "scene: block, closed: true, first: [0.3, 3.9, 0]", 7 * 64UL, 0,
                  6 * 64UL, 64);
    assert_counts("", mesh_with(BOOK, "bend_compliance: 1"), 10, 2, 0, 0);
}

TEST(the_options_reach_their_kind_of_constraint)
{
    Study study = study_of(
        BODY, "parameters: {constraints: [{kind: distance, ids: [1, 3]}]}",
        mesh_with("v 0 0 0\nv 1 0 0\nv 0 1 0\nv 3 0 0\nv 3 1 0\nf 1 3 2\nl 2 4 5\n",
                  "scale: 2, offset: [0, 7], compliance: 1, damping: 2, bend_compliance: 3, "
                  "bend_damping: 4, volume_compliance: 5, volume_damping: 6, stretch: 2, density: 3"));
    const Case *setup = &study.experiment.setup;
    const double expected[][3] = {{1, 1, 2}, {1, 1, 2},        {M_SQRT2, 1, 2}, {2, 1, 2},
                                  {1, 1, 2}, {M_PI / 2, 3, 4}, {-0.5, 5, 6},    {2, 0, 0}};
    assert_int_equal(setup->constraints.count, COUNT_OF(expected));
    for (size_t k = 0; k < COUNT_OF(expected); k++) {
        const Constraint *constraint = &setup->constraints.items[k];
        assert_near(constraint->rest, expected[k][0], 1e-15);
        assert_near(constraint->compliance, expected[k][1], 0);
        assert_near(constraint->damping, expected[k][2], 0);
    }
    assert_near(setup->particles.x[2].e[1], 9, 0);
    assert_near(setup->particles.mass[1], 3 * (2.0 / 3 + 4.0 / 2), 1e-15);
    study_free(&study);
}

static void assert_pinned(const char *particles, const char *expected)
{
    Study study = study_of(BODY, "", particles);
    const Particles *p = &study.experiment.setup.particles;
    char found[16] = "";
    for (size_t i = 0; i < p->count; i++) {
        found[i] = p->fixed[i] ? 'x' : '.';
        assert_true(vec_is_zero(p->v[i]) == p->fixed[i]);
    }
    assert_string_equal(found, expected);
    study_free(&study);
}

TEST(pins_go_by_id_and_by_region_and_replace_those_of_the_scene)
{
    assert_pinned("scene: chain, count: 3, speed: 1", "x..");
    assert_pinned("scene: cloth, side: 3, speed: 1", "x.x......");
    assert_pinned("scene: cloth, side: 3, speed: 1, pinned: []", ".........");
    assert_pinned("scene: chain, count: 6, offset: [0.1, 0], speed: 1, pinned: [5, {x: 0.3}]", "...x.x");
    assert_pinned(mesh_with(BOOK, "speed: 1, pinned: [1, {y: [1, 5], z: 0}]"), "x.x...x");
}

TEST(a_stored_definition_gives_the_same_case_and_lists_only_the_users_constraints)
{
    const char *const bodies[] = {
        "scene: chain, end_mass: 7, spin: 1, first: [0, 1, 0]",
        "scene: cloth, bend_compliance: 0.1, pinned: [{x: 1}, 3], speed: 1, seed: 5",
        "scene: block, density: 0.3, stretch: 1.1, pinned: []",
        mesh_with(BOOK, "scale: 0.7, weld: true, pinned: [2]")};
    for (size_t k = 0; k < COUNT_OF(bodies); k++) {
        Study study = study_of(BODY,
                               "box: {size: [30, 30, 30]}\nnudge: {by: 0.01}\nparameters: {constraints: "
                               "[{kind: distance, ids: [1, 4]}]}",
                               bodies[k]),
              again;
        Error error;
        json_t *definition = study_definition(&study),
               *sent = case_parameters_to_json(&study.experiment.setup);
        assert_int_equal(
            json_array_size(json_object_get(json_object_get(definition, "parameters"), "constraints")), 1);
        assert_ok(definition_write(definition, scratch_path("stored.yaml"), &error), &error);
        assert_ok(study_load(&again, scratch_path("stored.yaml"), NULL, &(Overrides){0}, &error), &error);
        assert_int_equal(json_array_size(json_object_get(sent, "constraints")),
                         again.experiment.setup.constraints.count);
        Digest first = {0}, second = {0};
        assert_true(fingerprint_case(&first, &study) && fingerprint_case(&second, &again));
        assert_true(digest_equal(first, second));
        json_decref(definition);
        json_decref(sent);
        study_free(&study);
        study_free(&again);
    }
}

TEST(another_diagonal_in_the_same_file_is_another_case_to_the_cache)
{
    Digest digests[2] = {0};
    for (int k = 0; k < 2; k++) {
        Study study = study_of(BODY, "",
                               mesh_with(k ? "v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\nf 1 2 3\nf 1 3 4\n"
                                           : "v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\nf 1 2 4\nf 2 3 4\n",
                                         ""));
        assert_true(fingerprint_case(&digests[k], &study));
        study_free(&study);
    }
    assert_false(digest_equal(digests[0], digests[1]));
}

static void assert_refused(const char *space, const char *particles, const char *message)
{
    char text[2048];
    FORMAT(text, BODY, space, particles);
    Study study;
    Error error = {{0}};
    const Status status = study_load(&study, "e.yaml", text, &(Overrides){0}, &error);
    assert_contains(error.message, message);
    assert_status(status, STATUS_BAD_INPUT, &error);
    study_free(&study);
}

TEST(a_body_that_cannot_be_made_is_refused_with_the_cause)
{
    assert_refused("", "scene: chain, complience: 1", "e.yaml:5: unknown scene option 'complience'");
    assert_refused("", "scene: chain, count: 1", "a row needs at least 2 particles");
    assert_refused("", "scene: chain, closed: true", "'closed' needs a periodic box");
    assert_refused("box: {size: [4, 4]}", "scene: chain, offset: [3, 0]",
                   "must be under half the periodic box");
    assert_refused("dimension: 2", "scene: cloth", "a cloth needs 3D");
    assert_refused("", "scene: chain, pinned: [{y: 1}]", "this region holds no particle");
    assert_refused("", "scene: chain, pinned: [{}]", "a region must limit an axis");
    assert_refused("", "scene: chain, pinned: 0", "pinned must be a list");
    assert_refused("box: {size: [4, 4], periodic: x}", "scene: pile, side: 3", "does not fit the box");
    assert_refused("", mesh_with(BOOK, "pinned: [0]"), "no particle 0 to pin; the body's ids go from 1 to 7");
    assert_refused("", mesh_with(BOOK, "density: 1"), "give particle 6 the mass 0");
    assert_refused("box: {size: [3, 3, 3]}", mesh_with(BOOK, ""), "the edge from vertex 1 to 6 is 2 long");
    assert_refused("", "mesh: absent.obj", "e.yaml:5: absent.obj: cannot open");
}

TEST(the_grains_of_a_pile_touch_neither_each_other_nor_the_walls)
{
    for (int seed = 0; seed < 12; seed++) {
        char options[128];
        FORMAT(options, "scene: pile, count: 50, side: 4, seed: %d, spread: %g, gap: 0", seed,
               0.4 * (seed % 3));
        Study study = study_of(BODY,
                               seed % 2 ? "box: {size: [4, 13], origin: [1, -2], periodic: x}"
                                        : "box: {size: [4, 4, 4], periodic: none}",
                               options);
        assert_int_equal(study.experiment.setup.particles.count, 50);
        assert_string_equal(study.experiment.warnings.lines, "");
        study_free(&study);
    }
}

TEST(the_program_keeps_a_mesh_safe_and_finds_it_from_another_folder)
{
    scratch_file("rope.csv", "v 0 0 0\nv 1 0 0\nv 2 0 0\nl 1 2 3\n");
    scratch_file("rope.yaml",
                 "model: xpbd\nparticles: {mesh: rope.csv, speed: 1}\ntime: {end: 1, step: 0.5}\n"
                 "checks: [repeat]\n");
    assert_contains(assert_exit(2, "pbdcheck run rope.yaml --backend reference -o rope.csv").err, "input");
    assert_contains(assert_exit(2, "pbdcheck run rope.yaml --set model=pbd -o out.csv").err,
                    "needs the model xpbd, not pbd");
    assert_exit(0, "echo 'vary: {particles.compliance: [1, 2]}' | cat rope.yaml - >sweep.yaml && "
                   "pbdcheck verify sweep.yaml --backend reference --no-figures && cd / && "
                   "pbdcheck verify \"$OLDPWD\"/results/repeat/sweep.yaml --backend reference --no-figures "
                   "--out \"$OLDPWD\"/again");
    // XYZ has a radius for every particle, which is 0 here.
    assert_exit(0,
                "pbdcheck run rope.yaml --backend reference -o out.xyz && "
                "pbdcheck run rope.yaml --backend reference --set 'particles={file: out.xyz}' -o next.csv");
}

TEST(the_replay_of_a_large_body_names_its_scene_and_fails_again)
{
    scratch_file("long.yaml",
                 "model: xpbd\nparticles: {scene: chain, count: 50002, speed: 1}\ntime: {end: 1, step: 0.5}\n"
                 "checks: [{repeat: {expect: fail}}]\n");
    assert_exit(1, "pbdcheck verify long.yaml --backend reference --no-figures --out long");
    assert_contains(read_whole(scratch_path("long/replay/long-repeat-reference.yaml")), "constraints: []");
    assert_exit(1, "pbdcheck verify long/replay/*.yaml --backend reference --no-figures --out long-again");
}

TEST(a_state_moves_a_body_and_leaves_its_constraints)
{
    const char *rope = "v 0 0 0\nv 1 0 0\nl 1 2\n";
    scratch_file("bent.csv", "id,x,y,vx,vy\n2,0,3,0,5\n1,0,1,7,0\n");
    char options[4200];
    FORMAT(options, "pinned: [1], state: '%s'", scratch_path("bent.csv"));
    Study study = study_of(BODY, "", mesh_with(rope, options));
    const Case *setup = &study.experiment.setup;
    assert_near(setup->constraints.items[0].rest, 1, 0);
    assert_near(setup->particles.x[1].e[1], 3, 0);
    assert_near(setup->particles.v[1].e[1], 5, 0);
    assert_true(vec_is_zero(setup->particles.v[0]));
    study_free(&study);

    scratch_file("bent.yaml",
                 "model: xpbd\ntime: {end: 1, step: 1}\nparticles: {mesh: body.obj, state: bent.csv}\n");
    assert_exit(2, "pbdcheck run bent.yaml -o bent.csv");
    const char *const REFUSED[][2] = {{"id,x,y\n1,0,0\n", "its state has 1"},
                                      {"id,x,y\n0,0,0\n1,1,0\n", "lacks the body's particle 2"},
                                      {"id,x,y,z\n1,0,0,0\n2,0,0,1\n", "the space is 2D"}};
    for (size_t k = 0; k < COUNT_OF(REFUSED); k++) {
        scratch_file("bent.csv", REFUSED[k][0]);
        assert_contains(assert_exit(2, "pbdcheck run bent.yaml -o moved.csv").err, REFUSED[k][1]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_edge_joint_hinge_and_cell_gets_one_constraint),
        cmocka_unit_test(the_options_reach_their_kind_of_constraint),
        cmocka_unit_test(pins_go_by_id_and_by_region_and_replace_those_of_the_scene),
        cmocka_unit_test(a_stored_definition_gives_the_same_case_and_lists_only_the_users_constraints),
        cmocka_unit_test(another_diagonal_in_the_same_file_is_another_case_to_the_cache),
        cmocka_unit_test(a_body_that_cannot_be_made_is_refused_with_the_cause),
        cmocka_unit_test(the_grains_of_a_pile_touch_neither_each_other_nor_the_walls),
        cmocka_unit_test(the_program_keeps_a_mesh_safe_and_finds_it_from_another_folder),
        cmocka_unit_test(the_replay_of_a_large_body_names_its_scene_and_fails_again),
        cmocka_unit_test(a_state_moves_a_body_and_leaves_its_constraints),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
