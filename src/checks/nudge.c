// Changes a step's input by as much as a solver's rounding could.
#include "checks/one_step.h"
#include "core/random.h"
#include "util/threads.h"

#include <string.h>

// In uL. Parameters are rounded when they are read, and again when they are used.
#define SETTING_NUDGE 2

// Equal positions get equal noise, so that a tie stays one.
static Random noise_for(const StepStandard *standard, const Frame *state, size_t i, int probe)
{
    uint64_t words[3];
    memcpy(words, state->x[i].e, sizeof words);
    const uint64_t place =
        words[0] * 3 + words[1] * UINT64_C(0x9e3779b97f4a7c15) + words[2] * UINT64_C(0xc2b2ae3d27d4eb4f);
    return (Random){standard->any_tie_break ? i : place, (uint64_t)probe << 32};
}

double wrapped_length(const Box *box, double travel)
{
    double longest = travel;
    for (int axis = 1; axis < 3 && !box_is_upright(box); axis++) {
        const double edge = vec_largest(box_edge(box, axis == 1 && box->shear != 0 ? 0 : axis));
        if (box->periodic[axis])
            longest = fmax(longest, travel * edge / box_width(box, axis));
    }
    return longest;
}

// A fast particle is rounded where its free flight ends, which may be many periods away.
static double travel_of(const StepStandard *standard, const Frame *state, size_t i)
{
    const Case *setup = standard->setup;
    const Vec v =
        standard->traits->first_order ? setup->model->outer_force(setup, i, state->x[i]) : state->v[i];
    return wrapped_length(&setup->box, setup->step * vec_norm(v));
}

// It has so few digits that adding it to a position is exact.
static Vec common_nudge(const StepStandard *standard, const Frame *state, int probe)
{
    const Box *box = &standard->setup->box;
    const double grain = ldexp(1, ilogb(standard->unit * frame_length_scale(box, standard->traits, state)));
    Vec nudge = vec_scale(STATE_NUDGE, random_in_cube(&(Random){.seed = (uint64_t)probe}, box->dimension));
    for (int axis = 0; axis < 3; axis++)
        nudge.e[axis] = grain * round(nudge.e[axis]);
    return nudge;
}

static void nudge_particle(const StepStandard *standard, const Box *box, const Frame *state, size_t i,
                           int probe, Vec common, Frame *nudged)
{
    Random random = noise_for(standard, state, i, probe);
    const double size = STATE_NUDGE * standard->unit,
                 L = fmax(length_scale(box, standard->traits, state->x[i]), travel_of(standard, state, i));
    const Vec own = vec_step(state->x[i], size * L, random_in_cube(&random, box->dimension));
    nudged->x[i] = standard->keeps_distances ? vec_add(state->x[i], common) : own;
    nudged->v[i] =
        vec_step(state->v[i], size * vec_norm(state->v[i]), random_in_cube(&random, box->dimension));
    box_wrap_particle(box, &nudged->x[i], &nudged->v[i], NULL);
}

void nudge_state(const StepStandard *standard, const Frame *state, int probe, Frame *nudged)
{
    const Box box = box_at(&standard->setup->box, case_time(standard->setup, state->step));
    const Vec common = standard->keeps_distances ? common_nudge(standard, state, probe) : vec(0, 0, 0);
    FOR_EACH_PARTICLE(i, state->count, nudge_particle(standard, &box, state, i, probe, common, nudged));
}

typedef struct {
    const StepStandard *standard;
    Random *random;
} ParameterNudge;

static Vec nudge_vector(const void *context, Vec a, bool is_point)
{
    const ParameterNudge *nudge = context;
    const StepStandard *standard = nudge->standard;
    const Box *box = &standard->setup->box;
    const Vec noise =
        vec_scale(SETTING_NUDGE * standard->unit, random_in_cube(nudge->random, box->dimension));
    for (int axis = 0; axis < 3; axis++)
        a.e[axis] += noise.e[axis] * (is_point ? length_scale(box, standard->traits, a) : a.e[axis]);
    return a;
}

// A solver also rounds the obstacles, the target and the clock. That matters where boundaries meet at a sharp
// angle.
Case nudge_setting(const StepStandard *standard, long step, int probe, void *parameters)
{
    const Case *setup = standard->setup;
    Random random = {.seed = (uint64_t)probe};
    Case setting = *setup;
    setting.parameters = memcpy(parameters, setup->parameters, setup->model->parameters_size);
    parameters_map_vectors(setup->model->parameters, setting.parameters, nudge_vector,
                           &(ParameterNudge){standard, &random});
    const double time = case_time(setup, step);
    setting.clock_error = SETTING_NUDGE * standard->unit * time * random_between(&random, -1, 1);
    case_set_start(&setting, setting.start + setting.clock_error);
    // The offset of a sheared box is a product of doubles in any solver, so the rate makes up for the clock.
    if (setup->box.shear != 0 && time > 0)
        setting.box.shear *= time / case_time(&setting, step);
    return setting;
}
