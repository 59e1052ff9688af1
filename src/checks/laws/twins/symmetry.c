// Relabeling, mirroring, turning and a uniform drift: each as a check of its own, and all in one.
#include "checks/laws/twins/twin.h"

static const Law LAWS[] = {LAW_RELABELING, LAW_MIRROR, LAW_ROTATION, LAW_DRIFT};

// About the speed of the particles. Walls that are part of a solver's setting are minded later, and where one
// wall moves, all drift along.
static Vec drift_for(const Trial *trial)
{
    const Case *setup = trial->setup;
    const Traits *traits = &trial->traits;
    const bool walls_stay =
        !traits->keeps_setting && !(traits->obstacles && traits->obstacles->moving_wall_count > 0);
    double speed = 0;
    for (size_t i = 0; i < setup->particles.count; i++) {
        const double force = vec_norm(setup->model->outer_force(setup, i, setup->particles.x[i]));
        speed = fmax(speed, traits->first_order ? force : vec_norm(setup->particles.v[i]));
    }
    Vec drift = vec_scale(speed > 0 ? speed : own_length(setup, traits) / case_duration(setup),
                          vec(0.43, -0.31, 0.23));
    for (int axis = 0; axis < 3; axis++)
        if (axis >= setup->box.dimension || (box_has_walls(&setup->box, axis) && walls_stay))
            drift.e[axis] = 0;
    // Without inertia, it would lead into another flow.
    if (trial_pins_sliding_seam(trial) || (setup->box.shear != 0 && traits->first_order))
        drift.e[1] = 0;
    return drift;
}

// False if this set-up has no such twin.
static bool find_twin(const Trial *trial, Law law, Transform *twin)
{
    if (law == LAW_RELABELING) {
        *twin = (Transform){"relabeled", law, .relabeled = true};
        return trial->setup->particles.count > 1;
    }
    if (law == LAW_DRIFT) {
        *twin = (Transform){"drifting", law, .drift = drift_for(trial)};
        return !vec_is_zero(twin->drift);
    }
    // Swapping the axes is a reflection in 2D, and a rotation in 3D. Negating them all is the other one.
    const bool swaps = (law == LAW_MIRROR) == (trial->setup->box.dimension == 2);
    *twin = (Transform){swaps ? "swapped" : "mirrored", law, .axis_shift = swaps, .mirrored = !swaps};
    // Swapped edges would not be a box. Negating x, and z in 3D, serves as well, and reverses the shear.
    if (swaps && !box_is_upright(&trial->setup->box))
        *twin = (Transform){law == LAW_MIRROR ? "x-mirrored" : "y-turned", law, .mirrored = true,
                            .spared = 1U << 1};
    return true;
}

static Status judge_laws(const Trial *trial, unsigned laws, Result *result, Error *error)
{
    Transform twins[COUNT_OF(LAWS)];
    size_t count = 0;
    for (size_t k = 0; k < COUNT_OF(LAWS); k++)
        count +=
            laws >> LAWS[k] & 1 && trial->laws.holds[LAWS[k]] && find_twin(trial, LAWS[k], &twins[count]);
    // Friction that is limited axis by axis survives every swap of the axes. Free space allows any angle.
    if (laws == LAW(ROTATION) && count == 1 && !trial->setup->box.bounded && !trial->traits.keeps_setting) {
        twins[count] = (Transform){"turned", LAW_ROTATION, .pivot = trial->setup->particles.x[0]};
        transform_turn_about(&twins[count++], trial->setup->box.dimension, vec(1, 2, 3));
    }
    if (count == 0)
        return FAIL(error, STATUS_UNSUPPORTED, "this set-up has none of the symmetries");
    return judge_twins(trial, twins, count, false, result, error);
}

static const Parameter OPTIONS[] = {EXPECT_OPTION, STEPS_OPTION, {0}};

#define SYMMETRY_CHECK(word, judged, needed, text)                               \
    static Status judge_##word(const Trial *trial, Result *result, Error *error) \
    {                                                                            \
        return judge_laws(trial, judged, result, error);                         \
    }                                                                            \
    const Check word##_check = {.name = #word,                                   \
                                .summary = (text),                               \
                                .options = OPTIONS,                              \
                                .options_size = sizeof(ComparisonOptions),       \
                                .metrics = METRICS(TWIN_METRICS),                \
                                .judge = judge_##word,                           \
                                .laws = (needed),                                \
                                .needs = CAN_STEP}

SYMMETRY_CHECK(symmetry, ~trial->undeclared, 0,
               "relabeling, swapping or mirroring axes, and a uniform drift change nothing");
SYMMETRY_CHECK(mirror, LAW(MIRROR), LAW(MIRROR), "a mirrored case gives the mirrored run");
SYMMETRY_CHECK(rotation, LAW(ROTATION), LAW(ROTATION), "a turned case gives the turned run");
SYMMETRY_CHECK(drift, LAW(DRIFT), LAW(DRIFT), "a uniform velocity only carries the run along");
SYMMETRY_CHECK(relabeling, LAW(RELABELING), LAW(RELABELING), "the ids do not matter");
