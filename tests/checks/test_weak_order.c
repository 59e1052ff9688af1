// The verdict on the mean of a statistic, for samples whose truth is known. With an argument, it prints its
// rates.
#include "checks/observables/weak_order.h"
#include "core/random.h"
#include "support/testing.h"

#include <stdio.h>

enum { MOST_SEEDS = 64, RUNGS = 6 };
static int draws = 200;
static bool prints;

// A value is 1 + constant + h^order, with h = 1 on the coarsest rung, or 1 - log h for the order 0. The noise
// has three parts: one that all rungs share, one that fades with h, and one of each rung's own, as in chaos.
typedef struct {
    double order, constant;
    double shared, fading, own;
    size_t seeds;
    bool is_known, is_uneven, is_skewed;
    double mixed;  // a term in h whose factor differs from seed to seed, also in its sign
    bool is_short; // four rungs
} Truth;

static double noise(Random *random, bool is_skewed)
{
    const double u = 1 - random_between(random, 0, 1), angle = random_between(random, 0, 2 * M_PI);
    const double normal = sqrt(-2 * log(u)) * cos(angle);
    return is_skewed ? (exp(normal / 2) - exp(0.125)) / 0.604 : normal;
}

static WeakVerdict judge_draw(const Truth *t, Random *random)
{
    static const double UNEVEN[RUNGS] = {1, 0.5, 0.2, 0.125, 0.05, 0.01};
    double values[MOST_SEEDS * RUNGS];
    Samples s = {t->seeds, t->is_short ? 4 : RUNGS, values, .exact = t->is_known ? 1 : (double)NAN};
    for (size_t seed = 0; seed < t->seeds; seed++) {
        const double shared = t->shared * noise(random, t->is_skewed);
        const double slope = t->mixed > 0 ? t->mixed * noise(random, t->is_skewed) : 0;
        for (size_t k = 0; k < s.rungs; k++) {
            const double h = s.h[k] = t->is_uneven ? UNEVEN[k] : ldexp(1, -(int)k);
            values[seed * s.rungs + k] =
                1 + t->constant + (t->order == 0 ? -log(h) / 4 : pow(h, t->order)) + shared + slope * h +
                t->fading * sqrt(h) * noise(random, t->is_skewed) + t->own * noise(random, t->is_skewed);
        }
    }
    const Demand demand = demand_of_promise(t->order >= 1 ? t->order : 1, (double)NAN);
    return weak_order_judge(&s, &demand);
}

typedef struct {
    double fitted, passed, failed, noisy; // shares of the draws
    double covered, limit_covered;        // of those with an order
} Rates;

static Rates rates_of(Truth t)
{
    Random random = {.seed = 7};
    Rates r = {0};
    for (int draw = 0; draw < draws; draw++) {
        const WeakVerdict v = judge_draw(&t, &random);
        r.fitted += !isnan(v.fit.order);
        r.covered += fabs(v.fit.order - t.order) <= v.fit.sampling + v.fit.bend;
        r.limit_covered += !isnan(v.fit.order) && fabs(v.limit - 1 - t.constant) <= v.limit_margin;
        r.passed += v.verdict == VERDICT_PASS;
        r.failed += v.verdict == VERDICT_FAIL;
        r.noisy += v.outcome == WEAK_NOISE || v.outcome == WEAK_VAGUE_LIMIT;
    }
    r = (Rates){r.fitted / draws, r.passed / draws,     r.failed / draws,
                r.noisy / draws,  r.covered / r.fitted, r.limit_covered / r.fitted};
    if (prints)
        printf("p %g c %g noise %g %g %g mixed %g seeds %zu%s%s%s%s: fitted %.3f covered %.3f limit %.3f "
               "pass %.4f fail "
               "%.4f noisy %.3f\n",
               t.order, t.constant, t.shared, t.fading, t.own, t.mixed, t.seeds, t.is_short ? " short" : "",
               t.is_known ? " known" : "", t.is_uneven ? " uneven" : "", t.is_skewed ? " skewed" : "",
               r.fitted, r.covered, r.limit_covered, r.passed, r.failed, r.noisy);
    return r;
}

// Each bit of `kind` switches one thing.
enum { KINDS = 16 };
static Truth varied(Truth t, int kind)
{
    t.is_known = kind & 1;
    t.is_uneven = kind & 2;
    t.is_skewed = kind & 4;
    t.seeds = kind & 8 ? 32 : 8;
    // The means are then about as sure with few seeds as with many.
    const double scale = sqrt((double)t.seeds);
    t.shared *= scale;
    t.fading *= scale;
    t.own *= scale;
    return t;
}

TEST(the_interval_covers_the_true_order_and_a_right_solver_hardly_ever_fails)
{
    const Truth truths[] = {{.order = 1, .own = 0.002},
                            {.order = 1, .own = 0.01},
                            {.order = 1, .shared = 0.1, .fading = 0.01},
                            {.order = 2, .shared = 0.01, .own = 0.001}};
    double covered = 0, failed = 0;
    for (size_t k = 0; k < KINDS * COUNT_OF(truths); k++) {
        const Rates r = rates_of(varied(truths[k / KINDS], (int)k % KINDS));
        assert_true(prints || (r.covered > 0.85 && r.limit_covered > 0.88 && r.passed > 0.5));
        covered += r.covered;
        failed += r.failed;
    }
    const size_t count = KINDS * COUNT_OF(truths);
    assert_near(covered / (double)count, 0.95, 0.015);
    assert_true(failed / (double)count < 0.003);
}

TEST(a_statistic_without_a_limit_never_passes)
{
    for (int kind = 0; kind < KINDS; kind++) {
        for (int level = 0; level < 3; level++) {
            const Rates r = rates_of(varied((Truth){.own = 0.002 * pow(4, level)}, kind));
            assert_true(prints || (r.passed == 0 && (level > 0 || r.failed > 0.99)));
        }
    }
}

TEST(differences_of_both_signs_pass_by_their_sizes_only_if_those_fall)
{
    for (int kind = 0; kind < 2 * KINDS; kind += 2) {
        const bool is_short = kind >= KINDS;
        const Rates falling = rates_of(
                        varied((Truth){.order = 1, .own = 0.001, .mixed = 10, .is_short = is_short}, kind)),
                    drifting =
                        rates_of(varied((Truth){.own = 0.001, .mixed = 0.5, .is_short = is_short}, kind)),
                    scattered = rates_of(varied((Truth){.own = 0.5, .is_short = is_short}, kind));
        assert_true(prints || (falling.passed > 0.95 && drifting.passed == 0 && scattered.passed == 0));
    }
}

TEST(a_wrong_limit_or_half_the_order_fails)
{
    for (int kind = 0; kind < KINDS; kind++) {
        assert_true(rates_of(varied((Truth){.order = 0.5, .own = 0.001}, kind)).failed > 0.95 || prints);
        if (kind & 1) // a constant of the size of the finest error
            assert_true(rates_of(varied((Truth){1, 0.03, .own = 0.0005}, kind)).failed > 0.95 || prints);
    }
}

TEST(noise_that_outweighs_the_differences_asks_for_more_seeds)
{
    for (int kind = 0; kind < KINDS; kind++) {
        const Rates r = rates_of(varied((Truth){.order = 1, .own = 0.5}, kind));
        assert_true(prints || (r.noisy > 0.98 && r.passed == 0));
    }
}

int main(int argc, char **argv)
{
    prints = argc > 1;
    draws = prints ? (int)strtol(argv[1], NULL, 10) : draws;
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_interval_covers_the_true_order_and_a_right_solver_hardly_ever_fails),
        cmocka_unit_test(a_statistic_without_a_limit_never_passes),
        cmocka_unit_test(differences_of_both_signs_pass_by_their_sizes_only_if_those_fall),
        cmocka_unit_test(a_wrong_limit_or_half_the_order_fails),
        cmocka_unit_test(noise_that_outweighs_the_differences_asks_for_more_seeds),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
