// The solution that the experiment file gives as formulas.
#include "models/pbd.h"
#include "reference/oracles/oracles.h"
#include "util/number.h"

#include <inttypes.h>

static Bindings bindings_of(const Case *setup, size_t i, double t)
{
    Bindings bindings = case_bindings(setup, i, vec(0, 0, 0), vec(0, 0, 0), t);
    for (int axis = 0; axis < 3; axis++)
        bindings.of[VARIABLE_X0 + axis] = setup->particles.x[i].e[axis];
    bindings.of[VARIABLE_T0] = setup->start;
    bindings.of[VARIABLE_RADIUS] = setup->particles.radius[i];
    return bindings;
}

// Formulas that disagree with the initial state would make a correct solver fail. The user wrote them for
// this case, so they are bad input, where another oracle would only decline.
static Status require_same_start(const Case *setup, const Frame *first, Error *error)
{
    const Particles *particles = &setup->particles;
    const VectorFormula *exact = &((const PbdParameters *)setup->parameters)->exact;
    for (size_t i = 0; i < particles->count; i++) {
        const Bindings bindings = bindings_of(setup, i, first->time), no_errors = {{0}};
        double allowed = PREMISE_TOLERANCE * (vec_norm(particles->x[i]) + particles->radius[i]);
        for (int axis = 0; axis < exact->dimension; axis++)
            allowed += formula_error_bound(&exact->axes[axis], &bindings, &no_errors, 4 * ROUNDOFF_DOUBLE);
        const double miss = box_distance(&setup->box, first->x[i], particles->x[i]);
        if (miss > allowed)
            return FAIL(error, STATUS_BAD_INPUT,
                        "the formulas of 'exact' must give the starting positions at t = %g, but for "
                        "particle %" PRId64 " they are off by %.3g",
                        first->time, particles->id[i], miss);
    }
    return STATUS_OK;
}

static Status solve(const Case *setup, const OracleRequest *request, Answer *answer, Error *error)
{
    (void)request;
    const VectorFormula *exact = &((const PbdParameters *)setup->parameters)->exact;
    if (exact->dimension == 0)
        return DECLINE(error, "the parameter 'exact' is not given");
    if (pbd_is_noisy(setup))
        return DECLINE(error, "no formula gives a path with noise");
    for (size_t k = 0; k < answer->trajectory.count; k++) {
        Frame *frame = &answer->trajectory.frames[k];
        for (size_t i = 0; i < frame->count; i++) {
            const Bindings bindings = bindings_of(setup, i, frame->time);
            frame->x[i] = vector_formula_value(exact, &bindings);
            if (!vec_is_finite(frame->x[i]))
                return FAIL(error, STATUS_BAD_INPUT,
                            "the formulas of 'exact' are not finite for particle %" PRId64 " at t = %g",
                            setup->particles.id[i], frame->time);
        }
    }
    return require_same_start(setup, &answer->trajectory.frames[0], error);
}

const Oracle exact_oracle = {"pbd", "the formulas of the parameter 'exact'", .solve = solve};
