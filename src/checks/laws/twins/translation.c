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
    const Transform shifted = {"shifted", LAW_TRANSLATION, .shift = translation_shift(&trial->setup->box)};
    return judge_twins(trial, &shifted, 1, true, result, error);
}

static const char *why_unsuited(const Trial *trial)
{
    return box_has_seam(&trial->setup->box) || trial->traits.keeps_setting ? NULL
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
