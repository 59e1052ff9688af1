// A solver with physics of its own in each kind of boundary, sound and with the faults that such codes have.
#include "api/flight.h"

#include <math.h>
#include <stdio.h>

typedef enum {
    SOUND,
    AXES_ROUNDED_APART,
    OFFSET_A_STEP_LATE,
    OFFSET_IN_FLOAT,
    WRAPS_WITHOUT_JUMP,
    OPEN_IS_WALLED,
    DISH_TOO_WIDE,
    PISTON_A_STEP_LATE
} Fault;

typedef struct {
    Fault fault;
    bool has_dish, has_piston;
} Discs;

#define DISH "\"box\": null, \"spheres\": [{\"center\": [20, 3], \"radius\": 9, \"hollow\": true}]"
#define PISTON                                                     \
    "\"box\": {\"size\": [12, 12], \"periodic\": [true, false]}, " \
    "\"moving_walls\": [{\"wall\": \"upper-y\", \"displacement\": [0, \"-t/4\"]}]"
#define RESIZABLE "\"box\": {\"size\": [8, 8]}, \"resizable\": true"
#define SHEARED "\"box\": {\"size\": [12, 12], \"shear\": 0.1}"

// How far the image above is shifted along x.
static double offset_at(PbdcheckCase *c, Fault fault, double time)
{
    const double *size = pbdcheck_vector(c, "box.size"), speed = pbdcheck_number(c, "box.shear") * size[1];
    const double slide = fault == OFFSET_IN_FLOAT      ? (double)((float)speed * (float)time)
                         : fault == OFFSET_A_STEP_LATE ? speed * (time - pbdcheck_number(c, "time.step"))
                                                       : speed * time;
    return (fault == AXES_ROUNDED_APART ? 0 : pbdcheck_vector(c, "box.tilt")[0]) +
           (speed != 0 ? fmod(slide, size[0]) : 0);
}

static void kick(PbdcheckCase *c, Fault fault, double time)
{
    const double *x = pbdcheck_column(c, "position"), *size = pbdcheck_vector(c, "box.size"),
                 *periodic = pbdcheck_vector(c, "box.periodic");
    double *v = pbdcheck_column(c, "velocity");
    const double h = pbdcheck_number(c, "time.step"), offset = offset_at(c, fault, time);
    for (size_t i = 0, end = 3 * pbdcheck_count(c); i < end; i += 3) {
        for (size_t j = 0; j < i; j += 3) {
            const double rows = periodic[1] != 0 ? rint((x[i + 1] - x[j + 1]) / size[1]) : 0;
            double r[] = {x[i] - x[j] - rows * offset, x[i + 1] - x[j + 1] - rows * size[1]};
            if (fabs(r[1]) >= 1)
                continue;
            r[0] -= periodic[0] != 0 ? size[0] * rint(r[0] / size[0]) : 0;
            const double depth = fmax(1 - r[0] * r[0] - r[1] * r[1], 0);
            for (size_t axis = 0; axis < 2; axis++) {
                v[i + axis] += 20 * h * depth * depth * r[axis];
                v[j + axis] -= 20 * h * depth * depth * r[axis];
            }
        }
    }
}

static void bounce(double *x, double *v, double gap, double nx, double ny)
{
    const double inward = fmin(v[0] * nx + v[1] * ny, 0);
    for (int axis = 0; axis < 2 && gap < 0; axis++) {
        x[axis] -= gap * (axis ? ny : nx);
        v[axis] -= 2 * inward * (axis ? ny : nx);
    }
}

// Soft discs in 2D, by symplectic Euler. It does not wrap.
static int step(PbdcheckCase *c, void *user)
{
    const Discs *discs = user;
    const Fault fault = discs->fault;
    const double h = pbdcheck_number(c, "time.step"), now = pbdcheck_number(c, "time.now");
    const double floor_y = pbdcheck_vector(c, "box.origin")[1], height = pbdcheck_vector(c, "box.size")[1];
    const bool has_walls = pbdcheck_vector(c, "box.walls")[1] != 0 ||
                           (fault == OPEN_IS_WALLED && pbdcheck_vector(c, "box.open")[1] != 0);
    const double top =
        floor_y + height - discs->has_piston * (fault == PISTON_A_STEP_LATE ? now : now + h) / 4;
    kick(c, fault, now);
    double *x = pbdcheck_column(c, "position"), *v = pbdcheck_column(c, "velocity");
    for (size_t i = 0; i < pbdcheck_count(c); i++, x += 3, v += 3) {
        x[0] += h * v[0];
        x[1] += h * v[1];
        if (has_walls) {
            bounce(x, v, x[1] - floor_y, 0, 1);
            bounce(x, v, top - x[1], 0, -1);
        }
        const double r = hypot(x[0] - 20, x[1] - 3);
        if (discs->has_dish)
            bounce(x, v, (fault == DISH_TOO_WIDE ? 9.001 : 9) - r, (20 - x[0]) / r, (3 - x[1]) / r);
        const double rows = fault == WRAPS_WITHOUT_JUMP ? floor((x[1] - floor_y) / height) : 0;
        x[0] -= rows * offset_at(c, fault, now + h);
        x[1] -= rows * height;
    }
    return 0;
}

static Pbdcheck *check_world(const char *world, const char *laws, Discs *discs)
{
    char text[1024];
    snprintf(text, sizeof text,
             "{\"dimensions\": [2], \"supports\": {\"tilt\": true, \"shear\": true, \"open\": true}, "
             "\"laws\": [%s], "
             "\"limits\": {\"particles\": 32, \"seconds\": 0.001}, "
             "\"world\": {\"range\": 1, \"spacing\": 0.9, \"speed\": 1, \"step\": 0.03125, %s}}",
             laws, world);
    Pbdcheck *check = check_of(NULL, "own", step, discs);
    assert_int_equal(pbdcheck_option(check, "description", text), PBDCHECK_OK);
    return check;
}

static void assert_result(Pbdcheck *check, const char *experiment, const char *law, const char *verdict)
{
    for (size_t k = 0; k < pbdcheck_result_count(check); k++)
        if (strcmp(pbdcheck_result_text(check, k, "experiment"), experiment) == 0 &&
            strcmp(pbdcheck_result_text(check, k, "check"), law) == 0 &&
            strcmp(pbdcheck_result_text(check, k, "verdict"), verdict) == 0)
            return;
    fputs(pbdcheck_summary(check), stderr);
    fail_msg("%s of %s is no %s", law, experiment, verdict);
}

static const struct {
    const char *world, *experiment, *law;
    Discs discs;
} CASES[] = {
    {RESIZABLE, "own-tilted-2d", "translation", {.fault = AXES_ROUNDED_APART}},
    {RESIZABLE, "own-sheared-2d", "translation", {.fault = OFFSET_A_STEP_LATE}},
    {RESIZABLE, "own-sheared-2d", "translation", {.fault = OFFSET_IN_FLOAT}},
    {RESIZABLE, "own-open-2d", "momentum", {.fault = OPEN_IS_WALLED}},
    {SHEARED, "own-seams-2d", "momentum", {.fault = WRAPS_WITHOUT_JUMP}},
    {DISH, "own-obstacles-2d", "containment", {.fault = DISH_TOO_WIDE, .has_dish = true}},
    {PISTON, "own-walls-2d", "containment", {.fault = PISTON_A_STEP_LATE, .has_piston = true}},
};

#define LAWS                                                                                             \
    "\"translation\", \"momentum\", \"mirror\", \"rotation\", \"drift\", \"locality\", \"continuity\", " \
    "\"restart\""

TEST(a_sound_solver_keeps_its_laws_in_every_world)
{
    Pbdcheck *check = NULL;
    Discs discs;
    for (size_t k = 0; k < COUNT_OF(CASES); k++) {
        if (k == 0 || strcmp(CASES[k].world, CASES[k - 1].world) != 0) {
            pbdcheck_free(check);
            discs = CASES[k].discs;
            discs.fault = SOUND;
            check = check_world(CASES[k].world,
                                discs.has_dish || discs.has_piston ? LAWS ", \"containment\"" : LAWS, &discs);
            assert_outcome(check, PBDCHECK_OK, " 0 failed");
        }
        assert_result(check, CASES[k].experiment, CASES[k].law, "pass");
    }
    pbdcheck_free(check);
}

TEST(each_fault_breaks_a_law_in_the_experiment_for_its_boundary)
{
    for (size_t k = 0; k < COUNT_OF(CASES); k++) {
        char law[32];
        snprintf(law, sizeof law, "\"%s\"", CASES[k].law);
        Discs discs = CASES[k].discs;
        Pbdcheck *check = check_world(CASES[k].world, law, &discs);
        assert_int_equal(pbdcheck_option(check, "fail-fast", "true"), PBDCHECK_OK);
        const int status = pbdcheck_verify(check);
        assert_result(check, CASES[k].experiment, CASES[k].law, "fail");
        assert_int_equal(status, PBDCHECK_FAILED);
        pbdcheck_free(check);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_sound_solver_keeps_its_laws_in_every_world),
        cmocka_unit_test(each_fault_breaks_a_law_in_the_experiment_for_its_boundary),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
