// The statistics of the Brownian paths. Each bound is five standard errors, and the seeds are fixed.
#include "core/random.h"
#include "models/pbd.h"
#include "reference/brownian.h"
#include "support/cases.h"
#include "support/solvers.h"

#include <gsl/gsl_cdf.h>
#include <gsl/gsl_sort.h>
#include <stdio.h>
#include <string.h>

enum { SAMPLES = 4000 };

typedef struct {
    uint32_t seed;
    int64_t id;
    double from, to;
    int axis;
} Increment;

// Sample k takes the id k further on. Each is divided by its expected standard deviation.
static void sample(Increment of, double *z)
{
    for (int k = 0; k < SAMPLES; k++)
        z[k] = brownian_increment(of.seed, of.id + k, 3, of.from, of.to).e[of.axis] / sqrt(of.to - of.from);
}

static double mean_product(const double *a, const double *b)
{
    double sum = 0;
    for (int k = 0; k < SAMPLES; k++)
        sum += a[k] * b[k];
    return sum / SAMPLES;
}

// By the variance, and by Kolmogorov and Smirnov's distance.
static void assert_standard_normal(double *z)
{
    assert_near(mean_product(z, z), 1, 5 * sqrt(2.0 / SAMPLES));
    gsl_sort(z, 1, SAMPLES);
    for (int k = 0; k < SAMPLES; k++)
        assert_near(gsl_cdf_ugaussian_P(z[k]), (k + 0.5) / SAMPLES, 2.7 / sqrt(SAMPLES));
}

TEST(an_increment_is_normal_with_the_variance_of_its_length_at_any_time_and_scale)
{
    static const double INTERVALS[][2] = {
        {0, 1},         {0.3, 0.303},   {0.999, 1.002},   {0.25, 0.25 + 0x1p-10},
        {0.01, 70.003}, {2e-15, 5e-15}, {1e5, 100000.01}, {3e12, 3.1e12}};
    double z[SAMPLES];
    for (size_t k = 0; k < COUNT_OF(INTERVALS); k++) {
        sample((Increment){1, 0, INTERVALS[k][0], INTERVALS[k][1], (int)k % 3}, z);
        assert_standard_normal(z);
    }
}

TEST(increments_are_independent_across_times_ids_axes_and_seeds)
{
    const int64_t far = (int64_t)1 << 32;
    const Increment first = {1, 0, 0.31, 0.32, 0},
                    others[] = {{1, 0, 0.32, 0.33, 0}, {1, 0, 0.3, 0.31, 0},    {1, 0, 0.62, 0.64, 0},
                                {1, 1, 0.31, 0.32, 0}, {1, far, 0.31, 0.32, 0}, {1, 0, 0.31, 0.32, 1},
                                {1, 0, 0.31, 0.32, 2}, {2, 0, 0.31, 0.32, 0}};
    double a[SAMPLES], b[SAMPLES], a_size[SAMPLES];
    sample(first, a);
    for (int k = 0; k < SAMPLES; k++)
        a_size[k] = (a[k] * a[k] - 1) / M_SQRT2;
    for (size_t other = 0; other < COUNT_OF(others); other++) {
        sample(others[other], b);
        assert_near(mean_product(a, b), 0, 5 / sqrt(SAMPLES));
        for (int k = 0; k < SAMPLES; k++)
            b[k] = (b[k] * b[k] - 1) / M_SQRT2;
        assert_near(mean_product(a_size, b), 0, 5 / sqrt(SAMPLES));
    }
}

TEST(the_steps_of_one_path_are_white_noise)
{
    static const double STEPS[] = {3e-3, 0x1p-8};
    for (size_t s = 0; s < COUNT_OF(STEPS); s++) {
        double z[SAMPLES + 8];
        for (size_t k = 0; k < COUNT_OF(z); k++)
            z[k] = brownian_increment(5, 9, 2, (double)k * STEPS[s], (double)(k + 1) * STEPS[s]).e[1] /
                   sqrt(STEPS[s]);
        for (int lag = 1; lag <= 8; lag++)
            assert_near(mean_product(z, z + lag), 0, 5 / sqrt(SAMPLES));
        assert_standard_normal(z);
    }
}

TEST(increments_add_up_to_the_rounding_of_their_own_size)
{
    Random random = {.seed = 3};
    for (int k = 0; k < 2000; k++) {
        const double scale = exp2(random_between(&random, -60, 40)), a = k % 8 ? scale : 0,
                     b = a + scale * exp2(random_between(&random, -24, 2)),
                     c = b + (b - a) * random_between(&random, 0, 2);
        const Vec parts = vec_add(brownian_increment(1, k, 3, a, b), brownian_increment(1, k, 3, b, c));
        assert_near(vec_norm(vec_sub(parts, brownian_increment(1, k, 3, a, c))), 0,
                    64 * ROUNDOFF_DOUBLE * sqrt(c - a));
    }
}

TEST(the_manual_has_the_right_test_values)
{
    int rows = 0;
    for (const char *line =
             strstr(read_whole(PROJECT_ROOT "/docs/reference/models/noise.md"), "### Test values");
         line; line = strchr(line + 1, '\n')) {
        double cell[7];
        const char *rest = line + 1;
        size_t cells = 0;
        for (char *end; cells < COUNT_OF(cell) && rest[0] == '|'; cells++, rest = end + 1) {
            cell[cells] = strtod(rest + 1, &end);
            if (end == rest + 1)
                break;
        }
        if (cells < COUNT_OF(cell))
            continue;
        const Vec dW = brownian_increment((uint32_t)cell[0], (int64_t)cell[1], 3, cell[2], cell[3]);
        assert_near(vec_norm(vec_sub(dW, vec(cell[4], cell[5], cell[6]))), 0, 1e-13 * vec_norm(dW));
        rows++;
    }
    assert_int_equal(rows, 5);
}

// Discs too small and too far apart to meet, whose ids have gaps.
static Study free_discs(int count, const char *time)
{
    Text list = {0};
    text_printf(&list, "id,x,y,mass\n");
    for (int i = 0; i < count; i++)
        text_printf(&list, "%d,%d,%d,%d\n", 3 * i + 2, 32 * (i % 32), 32 * (i / 32), 1 + 3 * (i % 2));
    const Study study =
        study_of("model: pbd\nparticles: {file: %s}\nparameters: {diffusion: 0.3, seed: 4}\ntime: %s\n",
                 scratch_file("discs.csv", text_string(&list)), time);
    text_free(&list);
    return study;
}

TEST(free_particles_spread_by_two_d_t_over_their_mass)
{
    enum { COUNT = 2000 };
    Study study = free_discs(COUNT, "{start: 1, end: 3, step: 2^-3}");
    const Particles *start = &study.experiment.setup.particles;
    Trajectory run = run_of(the_reference(), &study.experiment.setup, 4);
    for (const Frame *frame = run.frames + 1; frame <= last_frame(&run); frame++) {
        double squares[2][2] = {{0}};
        for (size_t i = 0; i < COUNT; i++)
            for (int axis = 0; axis < 2; axis++)
                squares[i % 2][axis] += pow(frame->x[i].e[axis] - start->x[i].e[axis], 2) / (COUNT / 2.0);
        for (int k = 0; k < 4; k++)
            assert_near(squares[k % 2][k / 2] * start->mass[k % 2] / (2 * 0.3 * (frame->time - 1)), 1,
                        5 * sqrt(4.0 / COUNT));
    }
    trajectory_free(&run);
    study_free(&study);
}

TEST(any_step_and_a_restart_follow_the_path_of_the_id)
{
    Study study = free_discs(4, "{start: 0.1, end: 0.7, step: 1e-2}");
    const Case *setup = &study.experiment.setup;
    Trajectory whole = run_of(the_reference(), setup, 23);
    const Case others[] = {case_with_step(setup, 3e-3), case_with_step(setup, 0.6 / 7),
                           case_from_frame(setup, &whole.frames[1], setup->steps - 23)};
    for (size_t k = 0; k < COUNT_OF(others); k++) {
        Trajectory run = run_of(the_reference(), &others[k], 0);
        assert_near(largest_gap(&setup->box, last_frame(&whole), last_frame(&run)), 0, 1e-12);
        trajectory_free(&run);
    }
    const Vec moved = vec_scale(sqrt(2 * 0.3 / 4), brownian_increment(4, 5, 2, 0.1, 0.7));
    assert_near(vec_norm(vec_sub(last_frame(&whole)->x[1], vec_add(setup->particles.x[1], moved))), 0, 1e-12);
    trajectory_free(&whole);
    study_free(&study);
}

TEST(the_reference_converges_to_each_closed_form_at_its_order)
{
    static const char *const NAMES[] = {"brownian-free", "brownian-well", "brownian-wall"};
    for (size_t k = 0; k < COUNT_OF(NAMES); k++) {
        Study study = built_in_study(NAMES[k], NULL);
        assert_judged(verdict_of(&study, "convergence", the_reference()), VERDICT_PASS, "'brownian'");
        study_free(&study);
    }
}

TEST(the_oracle_declines_what_it_has_no_form_for)
{
    static const char *const CASES[][3] = {
        {"[9, 9]", "force: [0, 0]", "two particles touch"},
        {"[9, 1.2], periodic: x", "radius: 0.4", "further of two walls"},
        {"[9, 9], periodic: none", "attraction: 9, radius: 0.1", "in a well reaches a wall"},
        {"[9, 9]", "attraction: 1", "jumps at a seam"},
        {"[9, 9]", "adhesion: 1", "takes only noise"}};
    for (size_t k = 0; k < COUNT_OF(CASES); k++) {
        char setup[512];
        FORMAT(setup,
               "model: pbd\nbox: {size: %s}\nparticles: {list: [{x: 1, y: 0.6, fx: 2}, {x: 2.5, y: 0.6}]}\n"
               "parameters: {diffusion: 0.05, %s}\ntime: {end: 1, step: 2^-4}\n",
               CASES[k][0], CASES[k][1]);
        assert_judged(verdict_on(setup, "convergence: {oracle: brownian}", the_reference()), VERDICT_SKIP,
                      CASES[k][2]);
    }
}

static void scale_diffusion(Case *setup, double factor)
{
    ((PbdParameters *)setup->parameters)->diffusion *= factor;
}

// Probes of rounding nudge the clock. On a Brownian path that would excuse far larger errors than this.
TEST(a_late_clock_does_not_excuse_a_slightly_wrong_diffusion_in_float)
{
    static const char SETUP[] = "model: pbd\nparticles: {list: [{x: 0, y: 0}]}\nparameters: {diffusion: 1}\n"
                                "time: {start: 1000, end: 1000.2, step: 0.01}\n";
    Fake right = fake_solver(ROUNDOFF_SINGLE),
         wrong = fake_misreading(ROUNDOFF_SINGLE, scale_diffusion, 1.001);
    assert_int_equal(verdict_on(SETUP, "agreement", &right.solver).verdict, VERDICT_PASS);
    assert_int_equal(verdict_on(SETUP, "agreement", &wrong.solver).verdict, VERDICT_FAIL);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_increment_is_normal_with_the_variance_of_its_length_at_any_time_and_scale),
        cmocka_unit_test(increments_are_independent_across_times_ids_axes_and_seeds),
        cmocka_unit_test(the_steps_of_one_path_are_white_noise),
        cmocka_unit_test(increments_add_up_to_the_rounding_of_their_own_size),
        cmocka_unit_test(the_manual_has_the_right_test_values),
        cmocka_unit_test(free_particles_spread_by_two_d_t_over_their_mass),
        cmocka_unit_test(any_step_and_a_restart_follow_the_path_of_the_id),
        cmocka_unit_test(the_reference_converges_to_each_closed_form_at_its_order),
        cmocka_unit_test(the_oracle_declines_what_it_has_no_form_for),
        cmocka_unit_test(a_late_clock_does_not_excuse_a_slightly_wrong_diffusion_in_float),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
