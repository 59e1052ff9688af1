// Soft spheres with the faults that a search or a minimum image has only in a sheared or a tilted box.
#include "own/findings.h"
#include "solvers/claim_reader.h"
#include "util/number.h"
#include "util/pool.h"

typedef enum { SOUND, LISTS_IGNORE_SLIDE, ONE_SIDE_OFF_FMOD, ONE_SIDE_OFF_FLOOR, CELLS_IGNORE_Z_TILTS } Fault;

#define SKIN 0.3

typedef struct {
    Solver solver;
    Fault fault;
} Spheres;

typedef struct {
    const Spheres *spheres;
    Box box;
    Frame state;
    Vec *listed_at;
    bool *is_listed;
} SphereRun;

static Vec separation(const SphereRun *r, Vec a, Vec b)
{
    const Fault fault = r->spheres->fault;
    const Box *box = &r->box;
    Vec d = box_separation(box, a, b);
    if (fault != ONE_SIDE_OFF_FMOD && fault != ONE_SIDE_OFF_FLOOR)
        return d;
    const double side = box_side(box, 0), height = box_side(box, 1);
    double slide = fmod(box->shear * height * box->time, side);
    slide += fault == ONE_SIDE_OFF_FLOOR && slide < 0 ? side : 0;
    const double x = a.e[0] - b.e[0] - slide * round((a.e[1] - b.e[1]) / height);
    d.e[0] += fabs(x) > 1.5 * side && box->shear != 0 ? copysign(side, x) : 0;
    return d;
}

// The cells follow the edges, and should each be a range wide.
static bool are_in_adjacent_cells(const SphereRun *r, Vec a, Vec b)
{
    Box measured = r->box;
    if (r->spheres->fault != CELLS_IGNORE_Z_TILTS)
        return true;
    box_set_tilt(&measured, vec(box_tilt(&r->box).e[0], 0, 0));
    for (int axis = 0; axis < r->box.dimension && box_is_tilted(&r->box); axis++) {
        const double cells = floor(box_width(&measured, axis)),
                     apart = fabs(floor(cells * box_fractions(&r->box, a).e[axis]) -
                                  floor(cells * box_fractions(&r->box, b).e[axis]));
        if (apart > 1 && apart < cells - 1)
            return false;
    }
    return true;
}

static void update_lists(SphereRun *r)
{
    const size_t count = r->state.count;
    const Vec *x = r->state.x;
    bool is_due = r->state.step == 0 || r->spheres->fault != LISTS_IGNORE_SLIDE;
    for (size_t i = 0; i < count; i++)
        is_due |= vec_norm(vec_sub(x[i], r->listed_at[i])) > SKIN / 2;
    for (size_t i = 0; i < count && is_due; i++) {
        r->listed_at[i] = x[i];
        for (size_t j = 0; j < i; j++)
            r->is_listed[i * count + j] =
                vec_norm(separation(r, x[i], x[j])) < 1 + SKIN && are_in_adjacent_cells(r, x[i], x[j]);
    }
}

static void store(SphereRun *r)
{
    for (size_t i = 0; i < r->state.count; i++) {
        for (int axis = 0; axis < 3 && r->spheres->solver.roundoff >= ROUNDOFF_SINGLE; axis++) {
            volatile float x = (float)r->state.x[i].e[axis], v = (float)r->state.v[i].e[axis];
            r->state.x[i].e[axis] = (double)x;
            r->state.v[i].e[axis] = (double)v;
        }
        box_wrap_particle(&r->box, &r->state.x[i], &r->state.v[i], NULL);
    }
}

// By symplectic Euler. The range is 1.
static void take_step(SphereRun *r, const Case *setup)
{
    const size_t count = r->state.count;
    Vec *x = r->state.x, *v = r->state.v;
    update_lists(r);
    for (size_t i = 0; i < count; i++) {
        for (size_t j = 0; j < i; j++) {
            if (!r->is_listed[i * count + j])
                continue;
            const Vec d = separation(r, x[i], x[j]);
            const double depth = fmax(0, 1 - vec_norm(d)), push = 40 * setup->step * depth * depth;
            v[i] = vec_step(v[i], push, vec_unit(d));
            v[j] = vec_step(v[j], -push, vec_unit(d));
        }
    }
    for (size_t i = 0; i < count; i++)
        x[i] = vec_step(x[i], setup->step, v[i]);
    r->box.time = r->state.time = case_time(setup, ++r->state.step);
    store(r);
}

static Status run_spheres(Solver *self, const Run *run, Error *error)
{
    const Case *setup = &run->setup;
    const Frame first = case_first_frame(setup);
    Pool pool = {0};
    SphereRun r = {(Spheres *)self, setup->box, .listed_at = POOL_NEW(&pool, Vec, first.count),
                   .is_listed = POOL_NEW(&pool, bool, first.count *first.count)};
    assert_ok(frame_copy(&r.state, &first, error), error);
    store(&r);
    Status status = run->sink.receive(run->sink.context, &r.state, error);
    while (status == STATUS_OK && r.state.step < setup->steps) {
        for (const long next = next_frame_step(r.state.step, run->every, setup->steps); r.state.step < next;)
            take_step(&r, setup);
        status = run->sink.receive(run->sink.context, &r.state, error);
    }
    frame_free(&r.state);
    pool_free(&pool);
    return status;
}

#define RESIZABLE "'box': {'size': [8, 8, 8]}, 'resizable': true"

static const struct {
    Fault fault;
    int dimension;
    const char *world, *experiment;
} CASES[] = {
    {LISTS_IGNORE_SLIDE, 2, RESIZABLE, "own-resting-2d"},
    {LISTS_IGNORE_SLIDE, 3, "'box': {'size': [9, 7, 6], 'shear': -0.02}", "own-resting-3d"},
    {ONE_SIDE_OFF_FMOD, 2, RESIZABLE, "own-lap-2d"},
    {ONE_SIDE_OFF_FLOOR, 3, RESIZABLE, "own-lap-3d"},
    {ONE_SIDE_OFF_FMOD, 2, "'box': {'size': [23, 11], 'origin': [-5, 3], 'shear': -0.1}", "own-lap-2d"},
    {ONE_SIDE_OFF_FLOOR, 2, "'box': {'size': [23, 11], 'origin': [-5, 3], 'shear': -0.1}", "own-lap-2d"},
    {CELLS_IGNORE_Z_TILTS, 3, RESIZABLE, "own-faces-3d"},
    {CELLS_IGNORE_Z_TILTS, 3, "'box': {'size': [8.1, 8.1, 8.1], 'tilt': [0, 0, 3]}", "own-faces-3d"},
    {CELLS_IGNORE_Z_TILTS, 3, "'box': {'size': [8.1, 8.1, 8.1], 'tilt': [0, -3, 0]}", "own-faces-3d"},
};

static Spheres spheres_of(size_t k, Fault fault, double roundoff)
{
    char text[1024];
    FORMAT(text,
           "{'models': ['own'], 'dimensions': [%d], 'supports': {'tilt': true, 'shear': true}, 'laws': "
           "['translation'], 'limits': {'particles': 32}, 'world': {'range': 1, 'spacing': 0.9, 'speed': 1, "
           "'step': 0.03125, %s}}",
           CASES[k].dimension, CASES[k].world);
    for (char *c = text; (c = strchr(c, '\''));)
        *c = '"';
    json_t *description = json_loads(text, 0, NULL);
    Spheres spheres = {
        {.name = "external", .roundoff = roundoff, .run = run_spheres, .can = CAN_STEP, .from_user = true},
        fault};
    Error error;
    assert_ok(claim_read(description, &spheres.solver.claim, &error), &error);
    json_decref(description);
    return spheres;
}

static void assert_verdict(size_t k, Fault fault, double roundoff)
{
    Spheres spheres = spheres_of(k, fault, roundoff);
    Findings f = verify_solver(&spheres.solver, NULL, (Overrides){0}, "translation", NULL);
    size_t found = 0;
    for (const Result *r = f.report.results; r < f.report.results + f.report.result_count; r++) {
        if (strcmp(r->experiment, CASES[k].experiment) != 0)
            continue;
        if (r->verdict != (fault == SOUND ? VERDICT_PASS : VERDICT_FAIL))
            fail_msg("case %zu with fault %d: %s", k, fault, r->reason);
        found++;
    }
    assert_int_equal(found, 1);
    assert_int_equal(f.exit_status, fault == SOUND ? PBDCHECK_OK : PBDCHECK_FAILED);
    report_free(&f.report);
}

TEST(sound_spheres_pass_in_each_world)
{
    for (size_t k = 0; k < 2 * COUNT_OF(CASES); k++)
        assert_verdict(k / 2, SOUND, k % 2 ? ROUNDOFF_SINGLE : ROUNDOFF_DOUBLE);
}

TEST(each_fault_fails_the_experiment_that_is_made_for_it)
{
    for (size_t k = 0; k < 2 * COUNT_OF(CASES); k++)
        assert_verdict(k / 2, CASES[k / 2].fault, k % 2 ? ROUNDOFF_SINGLE : ROUNDOFF_DOUBLE);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sound_spheres_pass_in_each_world),
        cmocka_unit_test(each_fault_fails_the_experiment_that_is_made_for_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
