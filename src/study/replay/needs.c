#include "study/replay/needs.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#define NEEDS_PREFIX ". The failure needs "
#define CAUSE_PREFIX ". Likely cause: "

// A cause is named only if the replay has its symptom, needs all of `needs`, and needs none of `excludes`.
static const struct {
    Symptom symptom;
    unsigned needs, excludes;
    const char *text;
} CAUSES[] = {
    {SYMPTOM_NO_VELOCITY_JUMP, NEED_SHEAR, 0, "the velocity does not jump on crossing the sliding seam"},
    {SYMPTOM_STEP_LATE, NEED_SHEAR, NEED_STRAIN, "the images' offset is that of a step earlier"},
    {SYMPTOM_STEP_LATE, NEED_MOVING_WALL, 0, "a wall is met where it was at the step's start"},
    {SYMPTOM_MISSED_PAIR, NEED_TILT, NEED_TIE | NEED_SCALE | NEED_CROWD,
     "the search takes the box for upright, as when each axis is rounded by itself, or cells are sized by "
     "edge length"},
    {SYMPTOM_MISSED_PAIR, NEED_FIRST, 0,
     "particle 0 is never a neighbor, as when index 0 marks an empty place"},
    {SYMPTOM_MISSED_PAIR, NEED_UPPER_FACE, 0, "a particle on the upper face is in no cell"},
    {SYMPTOM_MISSED_PAIR, NEED_CROWD, 0, "a cap on the particles per cell or per list"},
    {SYMPTOM_MISSED_PAIR, NEED_APART, NEED_SEAM | NEED_SCALE, "too short a search"},
    {SYMPTOM_MISSED_PAIR, NEED_SEAM, NEED_TIE | NEED_SCALE | NEED_HISTORY | NEED_SHEAR,
     "pairs at the seam are missed, as with cells not wrapped, distances not shifted, or binning before "
     "wrapping"},
    {SYMPTOM_REPEATED_PAIR, 0, NEED_COUNT | NEED_CROWD, "a cell is visited twice"},
    {SYMPTOM_PAIR_AT_CUTOFF, NEED_TIE, 0,
     "it counts a pair at exactly the cutoff. If it should, declare \"search\": {\"inclusive\": true}"},
    {SYMPTOM_PERIOD_IN_VELOCITY, NEED_SEAM, NEED_SCALE,
     "the velocity is taken from a difference of wrapped positions"},
    {SYMPTOM_ON_FAR_FACE, NEED_SEAM, NEED_SCALE, "the overshoot is lost on wrapping"},
    {SYMPTOM_ON_NEAR_FACE, NEED_SEAM, NEED_SCALE, "a wall clamp acts on a periodic axis"},
    {SYMPTOM_ON_UPPER_FACE, NEED_TIE, 0, "wrapping leaves a particle on the upper face"},
    {SYMPTOM_VELOCITY_UNCLAMPED, NEED_WALL, 0, "a wall clamp is left out of the velocity"},
    {SYMPTOM_WHOLE_VELOCITY_DAMPED, 0, NEED_SCALE,
     "the bounce damps the whole velocity, not only its normal part"},
    {SYMPTOM_CORRECTIONS_AVERAGED, 0, NEED_SCALE | NEED_SEAM,
     "the corrections are averaged, as when a Jacobi sum is divided by the contact count"},
};

void needs_add(Needs *needs, unsigned kinds, const char *format, ...)
{
    needs->kinds |= kinds;
    if (needs->count == MOST_NEEDS)
        return;
    va_list values;
    va_start(values, format);
    vsnprintf(needs->phrases[needs->count++], sizeof *needs->phrases, format, values);
    va_end(values);
}

void needs_report(const Needs *needs, Symptom symptom, Result *result)
{
    if (needs->runs > 0) {
        result_add_reason(result, NEEDS_PREFIX "chance: %d of %d runs of the same case fail, as with a race",
                          needs->failed_runs, needs->runs);
        return;
    }
    for (size_t k = 0; k < needs->count; k++)
        result_add_reason(result, "%s%s",
                          k == 0                 ? NEEDS_PREFIX
                          : k + 1 < needs->count ? "; "
                                                 : "; and ",
                          needs->phrases[k]);
    for (size_t k = 0; k < COUNT_OF(CAUSES); k++) {
        if (CAUSES[k].symptom == symptom &&
            (needs->kinds & (CAUSES[k].needs | CAUSES[k].excludes)) == CAUSES[k].needs) {
            result_add_reason(result, CAUSE_PREFIX "%s", CAUSES[k].text);
            return;
        }
    }
}

const char *hints_in(const char *reason)
{
    const char *needs = strstr(reason, NEEDS_PREFIX);
    return needs ? needs : strstr(reason, CAUSE_PREFIX);
}
