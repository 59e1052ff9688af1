// With Brownian noise, `convergence` and `overlap` demand order 1 of free particles and 1/2 of those that
// touch.
#include "models/pbd.h"
#include "support/cases.h"
#include "support/solvers.h"

#include <string.h>

#define NOISY(particles, parameters)                     \
    "model: pbd\ntime: {end: 1, step: 2^-4}\n" particles \
    "\nparameters: {diffusion: 0.05, seed: %d" parameters "}"
#define WELL NOISY("particles: {list: [{x: 3, y: 0.5}]}", ", attraction: 2")
#define FLOOR                                                                                               \
    NOISY("box: {size: [16, 8], periodic: x}\nparticles: {scene: row, count: 4, first: [1, 0.55], offset: " \
          "[4, 0]}",                                                                                        \
          ", force: [0, -0.5]")
#define CROWD NOISY("particles: {scene: sunflower, count: 6, spacing: 1.1}", ", attraction: 1")

static Result verdict_with_seed(const char *setup, int seed, const char *check, Solver *solver)
{
    const char *place = strstr(setup, "%d");
    char text[512];
    FORMAT(text, "%.*s%d%s", (int)(place - setup), setup, seed, place + 2);
    return verdict_on(text, check, solver);
}

static void scale_diffusion(Case *own_copy, double factor)
{
    ((PbdParameters *)own_copy->parameters)->diffusion *= factor;
}

static void draw_another_path_on_each_rung(Case *own_copy, double amount)
{
    (void)amount;
    ((PbdParameters *)own_copy->parameters)->seed += lround(1 / own_copy->step);
}

static void scale_radii(Case *own_copy, double factor)
{
    for (size_t i = 0; i < own_copy->particles.count; i++)
        own_copy->particles.radius[i] *= factor;
}

static void err_at_half_order(const FakeStep *step)
{
    step->after->x[0].e[1] += pow(step->setup->step, 1.5);
}

TEST(the_reference_passes_at_the_order_that_is_due)
{
    static const struct {
        const char *setup, *check;
        double order;
    } CASES[] = {{WELL, "convergence: {from: 2^-4, to: 2^-9}", 1},
                 {FLOOR, "convergence: {from: 2^-4, to: 2^-10}", 0.5},
                 {CROWD, "convergence: {from: 2^-4, to: 2^-11}", 0.5},
                 {CROWD, "overlap: {from: 2^-5, to: 2^-12}", 0.5}};
    for (size_t k = 0; k < COUNT_OF(CASES); k++) {
        const Result result = verdict_with_seed(CASES[k].setup, 1, CASES[k].check, the_reference());
        assert_judged(result, VERDICT_PASS, k < 2 ? "the oracle 'brownian'" : "converging");
        assert_near(result_metric(&result, "order"), CASES[k].order, 0.2);
        assert_string_equal(result.limit, CASES[k].order == 1 ? "order >= 0.8" : "order >= 0.4");
    }
}

TEST(noise_excuses_no_fault)
{
    static const char LADDER[] = "convergence: {from: 2^-4, to: 2^-9}";
    Fake hot = fake_misreading(ROUNDOFF_DOUBLE, scale_diffusion, 2),
         unpaired = fake_misreading(ROUNDOFF_DOUBLE, draw_another_path_on_each_rung, 0),
         small = fake_misreading(ROUNDOFF_DOUBLE, scale_radii, 0.9),
         slow = fake_spoiling(ROUNDOFF_DOUBLE, err_at_half_order, 0);
    for (int seed = 1; seed <= 2; seed++) {
        assert_judged(verdict_with_seed(WELL, seed, LADDER, &slow.solver), VERDICT_FAIL, "order 0.");
        assert_judged(verdict_with_seed(WELL, seed, LADDER, &hot.solver), VERDICT_FAIL, "stalled");
        assert_judged(verdict_with_seed(FLOOR, seed, LADDER, &hot.solver), VERDICT_FAIL, "");
        assert_judged(verdict_with_seed(CROWD, seed, LADDER, &unpaired.solver), VERDICT_FAIL, "");
        assert_judged(verdict_with_seed(CROWD, seed, "overlap: {from: 2^-5, to: 2^-10}", &small.solver),
                      VERDICT_FAIL, "");
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_reference_passes_at_the_order_that_is_due),
        cmocka_unit_test(noise_excuses_no_fault),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
