// Boxes that have the same images give the same motion. A tilt may change by whole periods, and the clock of
// a sheared box by whole sides of slide.
#include "checks/laws/twins/twin.h"

// In sides. A slide that is kept in float has then lost 16 of its 24 bits.
#define LONGEST_SLIDE 65535

// The delay may round a step by this share at most.
#define STEP_ROUNDING 1e-6

// As long as it can be while the rounding of the clock stays within one of the solver's own.
static double delay_for(const Trial *trial)
{
    const Box *box = &trial->setup->box;
    const double lap = box_side(box, 0) / fabs(box->shear * box_side(box, 1));
    const double laps = fmin(fmin(LONGEST_SLIDE, rounding_unit(trial->solver) / SLIDE_ROUNDING - 1),
                             floor(STEP_ROUNDING * trial->setup->step / ROUNDOFF_DOUBLE / lap));
    return laps >= 1 ? laps * lap : 0;
}

// The most that must fit into half the width of the box.
static double longest_reach(const Trial *trial)
{
    const Traits *traits = &trial->traits;
    double reach = traits->range;
    for (size_t k = 0; traits->obstacles && k < traits->obstacles->sphere_count; k++) {
        const Sphere *sphere = &traits->obstacles->spheres[k];
        reach = fmax(reach, sphere->radius + (sphere->hollow ? 0 : traits->diameter / 2));
    }
    for (size_t k = 0; k < trial->setup->constraints.count; k++)
        if (trial->setup->constraints.items[k].size == 2)
            reach = fmax(reach, trial->setup->constraints.items[k].rest);
    return reach;
}

// Each tilt in turn comes back within half a side if it is beyond that, and else goes beyond it to the other
// side. It stays if the box would get too narrow.
static Vec change_of_tilt(const Trial *trial)
{
    static const struct {
        int along, edge;
    } TILTS[] = {{0, 1}, {1, 2}, {0, 2}};
    Box box = trial->setup->box;
    for (size_t k = 0; k < COUNT_OF(TILTS); k++) {
        const int along = TILTS[k].along, edge = TILTS[k].edge;
        if (!box.periodic[along] || !box.periodic[edge])
            continue;
        const double share = box_edge(&box, edge).e[along] / box_side(&box, along),
                     periods = fabs(share) > 0.5 ? round(share) : copysign(1, share);
        const Vec changed = vec_step(box_edge(&box, edge), -periods, box_edge(&box, along)),
                  tilt = box_tilt(&box);
        Box other = box;
        box_set_tilt(&other, edge == 1 ? vec(changed.e[0], tilt.e[1], tilt.e[2])
                                       : vec(tilt.e[0], changed.e[0], changed.e[1]));
        if (longest_reach(trial) < box_longest_range(&other))
            box = other;
    }
    return vec_sub(box_tilt(&box), box_tilt(&trial->setup->box));
}

static Status judge(const Trial *trial, Result *result, Error *error)
{
    const Box *box = &trial->setup->box;
    const Transform twin = box->shear != 0
                               ? (Transform){"delayed", LAW_LATTICE, .delay = delay_for(trial)}
                               : (Transform){"retilted", LAW_LATTICE, .tilt = change_of_tilt(trial)};
    if (twin.delay == 0 && vec_is_zero(twin.tilt))
        return FAIL(error, STATUS_UNSUPPORTED, "%s",
                    box->shear != 0
                        ? "the shear is too slow for the clock to be moved on by a whole side of slide"
                        : "any other box with these images is too narrow for the range");
    if (twin.delay == 0 && !claim_takes(&trial->solver->claim, TAKES_TILT))
        return FAIL(error, STATUS_NOT_OFFERED, "the solver does not take a tilted box");
    // The twin's lengths count too.
    Case other = *trial->setup;
    case_set_start(&other, other.start + twin.delay);
    box_set_tilt(&other.box, vec_add(box_tilt(box), twin.tilt));
    Trial both = *trial;
    both.traits.extent =
        fmax(length_scale(&other.box, &trial->traits, box->origin), clock_extent(&other, trial->solver));
    return judge_twins(&both, &twin, 1, true, result, error);
}

static const char *why_unsuited(const Trial *trial)
{
    const Box *box = &trial->setup->box;
    if (box->periodic[0] + box->periodic[1] + box->periodic[2] < 2)
        return "it needs two periodic axes";
    return box->shear == 0 && trial->traits.keeps_setting && !trial->solver->claim.world.resizable
               ? "it needs a world that is resizable, or sheared"
               : NULL;
}

// A tilted twin of an upright case would test code that the case does not use.
static bool is_tilted_or_sheared(const Case *setup)
{
    return !box_is_upright(&setup->box);
}

static const Parameter OPTIONS[] = {EXPECT_OPTION, SEAM_OPTION, STEPS_OPTION, {0}};

const Check lattice_check = {
    .name = "lattice",
    .summary = "boxes with the same images give the same motion",
    .options = OPTIONS,
    .options_size = sizeof(ComparisonOptions),
    .metrics = METRICS(TWIN_METRICS, SEAM_METRICS),
    .judge = judge,
    .laws = LAW(LATTICE),
    .needs = CAN_STEP,
    .runs_by_default = is_tilted_or_sheared,
    .why_unsuited = why_unsuited,
};
