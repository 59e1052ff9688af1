// Shift everything, wrap, run, shift back: the seam must be invisible.
#include "checks/laws/twins/twin.h"

// Irrational shares of the box, so that the shift is no multiple of any cell size.
Vec translation_shift(const Box *box)
{
    const Vec size = box_sides(box);
    return vec(size.e[0] * (sqrt(2) - 1), size.e[1] * (sqrt(5) - 1) / 2, size.e[2] * (2 - sqrt(3)));
}

static Status judge(const Trial *trial, Result *result, Error *error)
{
    const Box *box = &trial->setup->box;
    Transform shifted = {"shifted", LAW_TRANSLATION, .shift = translation_shift(box)};
    if (!box->bounded) {
        const Frame first = case_first_frame(trial->setup);
        const double L = frame_length_scale(box, &trial->traits, &first);
        const Box around =
            box_upright(box->dimension, vec(0, 0, 0), vec(L, L, box->dimension == 3 ? L : 0), "none");
        shifted.shift = translation_shift(&around);
    }
    if (trial_pins_sliding_seam(trial))
        shifted.shift.e[1] = 0;
    // The particles keep their place in the flow, unless that would carry them past an obstacle or a target.
    if (box->shear != 0 && trial->laws.holds[LAW_DRIFT])
        shifted.drift.e[0] = box->shear * shifted.shift.e[1];
    return judge_twins(trial, &shifted, 1, true, result, error);
}

static const char *why_unsuited(const Trial *trial)
{
    const Box *box = &trial->setup->box;
    return box_has_seam(box) || box_has_open_axis(box) || obstacles_count(trial->traits.obstacles) > 0 ||
                   trial->traits.keeps_setting
               ? NULL
               : "there is no periodic axis";
}

static const Parameter OPTIONS[] = {EXPECT_OPTION, SEAM_OPTION, STEPS_OPTION, {0}};

const Check translation_check = {
    .name = "translation",
    .summary = "shifting everything over the seams changes nothing",
    .options = OPTIONS,
    .options_size = sizeof(ComparisonOptions),
    .metrics = METRICS(TWIN_METRICS, SEAM_METRICS),
    .judge = judge,
    .laws = LAW(TRANSLATION),
    .needs = CAN_STEP,
    .why_unsuited = why_unsuited,
};
