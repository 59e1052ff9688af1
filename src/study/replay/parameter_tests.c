// Switches each parameter off, or to its other choices. No such case is adopted: a fault that shows through
// any of three terms would seem to need the last.
#include "study/replay/features.h"

#include "study/replay/constraint_tests.h"

#include <string.h>

static bool switch_number(const Parameter *row, double *value)
{
    const bool can_unset = row->range == POSITIVE && !row->fallback && !row->required;
    const bool is_on =
        !isnan(*value) && *value != 0 && (can_unset || row->range == ANY_VALUE || row->range == NOT_NEGATIVE);
    *value = can_unset ? (double)NAN : 0;
    return is_on;
}

// False if the parameter is off already, or has no such variant.
static bool switch_off(Case *setup, const Parameter *row, int variant)
{
    void *value = parameter_address(row, setup->parameters);
    if (row->type == PARAMETER_CHOICE) {
        const int other = variant + (variant >= *(int *)value);
        *(int *)value = other;
        return row->choices[other] != NULL;
    }
    if (variant > 0 || (row->extension && case_parameter_is_default(setup, row)))
        return false;
    switch (row->type) {
    case PARAMETER_NUMBER:
        return strcmp(row->name, "pair_range") != 0 && switch_number(row, value); // it goes with its force
    case PARAMETER_FORMULA:
        *(Formula *)value = (Formula){0};
        return true;
    case PARAMETER_FLAG:
        *(bool *)value = !*(bool *)value;
        return true;
    case PARAMETER_INTEGER:
        return row->range == POSITIVE && *(long *)value > 1 && (*(long *)value = 1);
    case PARAMETER_VECTOR:
        return !vec_is_zero(*(Vec *)value) && vec_is_zero(*(Vec *)value = vec(0, 0, 0));
    case PARAMETER_CONSTRAINTS:
        setup->constraints.count = 0;
        return true;
    default:
        return false;
    }
}

// A choice that the solver declines says nothing, so one other that passes is enough.
static bool goes_without(Shrinker *shrinker, const Case *setup, const Parameter *row)
{
    bool goes = false;
    Candidate candidate;
    for (int variant = 0; candidate_start(&candidate, shrinker, setup); variant++) {
        if (!switch_off(&candidate.setup, row, variant)) {
            case_free(&candidate.setup);
            return goes && shrinker_has_time(shrinker);
        }
        const Effect effect = probe(shrinker, &candidate);
        if (effect == FAILURE_STAYS)
            break;
        goes |= effect == FAILURE_GOES;
    }
    return false;
}

void reset_flags(Shrinker *shrinker)
{
    const Case *setup = &shrinker->reduction->setup;
    Candidate candidate;
    for (const Parameter *row = setup->model->parameters; row->name; row++) {
        if (row->type == PARAMETER_FLAG && !case_parameter_is_default(setup, row) &&
            candidate_start(&candidate, shrinker, NULL)) {
            switch_off(&candidate.setup, row, 0);
            attempt(shrinker, &candidate);
        }
    }
}

void test_parameters(Shrinker *shrinker, const Case *whole, Needs *needs)
{
    const Case *setup = &shrinker->reduction->setup;
    const bool has_constraints = setup->model->traits(setup).constraint_length > 0;
    // A stiffer constraint may only keep particles from the contact that fails.
    const bool tests_stiffness = !has_constraints || fails_without_radii(shrinker);
    for (const Parameter *row = setup->model->parameters; row->name; row++) {
        if (!tests_stiffness && strcmp(row->name, "form") == 0)
            continue;
        if (!goes_without(shrinker, setup, row) || (whole && !goes_without(shrinker, whole, row)))
            continue;
        const void *value = parameter_address(row, setup->parameters);
        if (row->type == PARAMETER_CHOICE)
            needs_add(needs, NEED_OTHER, "'%s: %s'", row->name, row->choices[*(const int *)value]);
        else if (row->type == PARAMETER_FLAG)
            needs_add(needs, NEED_OTHER, "'%s: %s'", row->name, *(const bool *)value ? "true" : "false");
        else
            needs_add(needs, NEED_OTHER, "'%s'%s", row->name,
                      row->type == PARAMETER_INTEGER ? " above 1" : "");
    }
    if (has_constraints)
        test_constraints(shrinker, whole, tests_stiffness, needs);
}
