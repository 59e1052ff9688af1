// The schemes, and the tunings that are tried for each.
#include "reference/rivals/rivals.h"

#include "models/xpbd.h"
#include "reference/reference.h"

// Far below any scheme's own error: a step that meets this is solved.
#define SOLVED 1e-6

static size_t no_tunings(Tuning list[MOST_TUNINGS])
{
    list[0] = (Tuning){0};
    return 1;
}

// At the loosest tolerance most steps take one sweep. Without a warm start, that is PBD.
static size_t iteration_tunings(Tuning list[MOST_TUNINGS])
{
    static const double TOLERANCES[] = {0x1p-2, 0x1p4, 1, 0x1p-4, 0x1p-6, 0x1p-8, 0x1p-11};
    size_t count = 0;
    for (int cold = 0; cold < 2; cold++)
        for (int over = 0; over < 2; over++)
            for (size_t k = 0; k < COUNT_OF(TOLERANCES); k++)
                list[count++] =
                    (Tuning){.tolerance = TOLERANCES[k], .relaxation = over ? 1.5 : 1, .warm = !cold};
    return count;
}

// A lone contact is unstable above 2, a chain above 1 and a triangular packing above 2/3. An unstable value
// can still be the cheapest.
static size_t penalty_tunings(Tuning list[MOST_TUNINGS])
{
    static const double STIFFNESSES[] = {0.65, 1.3, 2, 1, 1.6, 0.8, 2.5, 3.2, 0.5, 0.35, 0.2};
    for (size_t k = 0; k < COUNT_OF(STIFFNESSES); k++)
        list[k] = (Tuning){.stiffness = STIFFNESSES[k]};
    return COUNT_OF(STIFFNESSES);
}

// A direct solve gains nothing from a looser tolerance, or from a cold start.
static size_t direct_tunings(Tuning list[MOST_TUNINGS])
{
    list[0] = (Tuning){.tolerance = SOLVED, .warm = true};
    return 1;
}

#define DEFINE_RUN(name)                                                                         \
    static Status run_##name(const Tuning *tuning, const Run *run, Effort *effort, Error *error) \
    {                                                                                            \
        return stepper_run(resolve_by_##name, tuning, run, effort, error);                       \
    }
DEFINE_RUN(pbd)
DEFINE_RUN(pngs)
DEFINE_RUN(pgs)
DEFINE_RUN(penalty)
DEFINE_RUN(moreau)

static const Tuning COLD_AND_SOLVED = {.tolerance = SOLVED, .relaxation = 1};

const Scheme SCHEMES[SCHEME_COUNT] = {
    [SCHEME_PBD] = {"pbd", no_tunings, NULL, run_pbd},
    [SCHEME_PNGS] = {"pngs", iteration_tunings, &COLD_AND_SOLVED, run_pngs},
    [SCHEME_PGS] = {"pgs", iteration_tunings, &COLD_AND_SOLVED, run_pgs},
    [SCHEME_PENALTY] = {"penalty", penalty_tunings, NULL, run_penalty},
    [SCHEME_MOREAU] = {"moreau", direct_tunings, NULL, run_moreau},
};

static Status run_xpbd(const Tuning *tuning, const Run *run, Effort *effort, Error *error)
{
    XpbdParameters parameters = *(const XpbdParameters *)run->setup.parameters;
    parameters.iterations = tuning->sweeps;
    Run tuned = *run;
    tuned.setup.parameters = &parameters;
    const double sweeps = (double)run->setup.steps * (double)tuning->sweeps;
    effort->evaluations = sweeps * (double)run->setup.constraints.count;
    effort->work = effort->evaluations + sweeps * (double)run->setup.particles.count;
    return effort_is_spent(effort) ? FAIL(error, STATUS_UNSUPPORTED, "the budget is spent")
                                   : reference_run_observed(&tuned, NULL, error);
}

const Scheme XPBD_SCHEME = {"xpbd", no_tunings, NULL, run_xpbd};
