// The energy of an elastic body: kinetic, potential and elastic, plus the work that its dampers have taken.
#include "checks/laws/drift_ladder.h"
#include "checks/laws/energy.h"
#include "checks/laws/evidence.h"
#include "models/constraint_geometry.h"
#include "models/energy.h"
#include "models/xpbd.h"

// An impact can hide energy in an overlap for a few steps. So where energy may be lost, the run is cut into
// this many parts, and only their highest values are compared.
enum { PARTS = 16 };

// Of a position, in uL.
#define ROUNDINGS 8

typedef struct {
    const Trial *trial;
    const Case *rung;
    Evidence *evidence; // may be NULL
    double initial, work, drift;
    double highest[PARTS + 1]; // the first is for the start alone
    // The largest so far. `force` is how fast the energy changes with the positions.
    double size, force, length, speed;
} Balance;

// The kinetic and the elastic energy. It also notes the sizes.
static double stored_energy(Balance *b, const Frame *frame)
{
    const Case *setup = b->rung;
    const Particles *p = &setup->particles;
    b->length = fmax(b->length, frame_length_scale(&setup->box, &b->trial->traits, frame));
    const double blur = ROUNDINGS * rounding_unit(b->trial->solver) * b->length;
    double kinetic = 0, elastic = 0, mass = 0, force = 0;
    for (size_t i = 0; i < frame->count; i++) {
        const double m = p->fixed[i] ? 0 : p->mass[i];
        kinetic += m * vec_dot(frame->v[i], frame->v[i]) / 2;
        force += m * vec_norm(gravity_of(setup, i));
        mass += m;
    }
    for (size_t k = 0; k < setup->constraints.count; k++) {
        const Constraint *c = &setup->constraints.items[k];
        if (c->compliance == 0)
            continue;
        const ConstraintState C = constraint_state(c, &setup->box, frame->x, NULL);
        const double slope = constraint_slope(c, &C);
        elastic += constraint_energy(c, C.value);
        force += slope * (fabs(C.value) + slope * blur) / c->compliance;
    }
    // A coarse step leaves a stiff constraint far too much elastic energy, which must not set the scale.
    b->size = fmax(b->size, fmax(kinetic + (frame->step == 0 ? elastic : 0), fabs(b->work)));
    b->force = fmax(b->force, force);
    b->speed = fmax(b->speed, sqrt(2 * kinetic / mass));
    return kinetic + elastic;
}

static Status visit(void *context, const Frame *before, const Frame *frame, Error *error)
{
    (void)error;
    Balance *b = context;
    if (before)
        b->work += work_of_step(b->rung, before, frame);
    const double total = stored_energy(b, frame) + b->work;
    if (!before)
        b->initial = total;
    b->drift = worst_of(b->drift, fabs(total - b->initial));
    double *highest = &b->highest[(frame->step * PARTS + b->rung->steps - 1) / b->rung->steps];
    *highest = fmax(*highest, total);
    if (b->evidence)
        evidence_add_step(b->evidence, before, frame);
    return STATUS_OK;
}

static Balance balance_start(const Trial *trial, const Case *rung)
{
    Balance b = {trial, rung, .evidence = NULL};
    for (int k = 0; k <= PARTS; k++)
        b.highest[k] = (double)NAN;
    return b;
}

static double largest_rise(const Balance *b)
{
    double lowest = b->highest[0], rise = 0;
    for (int k = 1; k <= PARTS; k++) {
        rise = fmax(rise, b->highest[k] - lowest);
        lowest = fmin(lowest, b->highest[k]);
    }
    return rise;
}

static bool may_lose(const Case *setup)
{
    return xpbd_has_contacts(setup) || xpbd_starts_with_impact(setup);
}

static Status measure(void *context, Solver *solver, const Case *rung, Drift *drift, Error *error)
{
    const Balance *first = context;
    Balance b = balance_start(first->trial, rung);
    TRY(visit_run(solver, rung, visit, &b, error));
    const double of_positions =
        ROUNDINGS * rounding_unit(first->trial->solver) * first->length * first->force;
    *drift =
        (Drift){(may_lose(rung) ? largest_rise(&b) : b.drift) / first->size,
                drift_rounding(first->trial, rung, first->length, first->speed) + of_positions / first->size};
    return STATUS_OK;
}

Status judge_elastic_energy(const Trial *trial, Result *result, Error *error)
{
    Evidence evidence = evidence_start(trial, EVENT_MOTION | EVENT_ACTION);
    Balance first = balance_start(trial, trial->setup);
    first.evidence = &evidence;
    if (trial->setup->steps > 0)
        TRY(trial_visit_steps(trial, visit, &first, error));
    if (!(first.speed > 0))
        return FAIL(error, STATUS_UNSUPPORTED, "no particle ever moves");
    TRY(judge_drift(trial, LAW_ENERGY, trial->setup, measure, &first, "the total energy", result, error));
    if (may_lose(trial->setup))
        result_add_reason(result, ". Only gains count here, since impacts and friction lose energy");
    return evidence_require(&evidence, result, error);
}
