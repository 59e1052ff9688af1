// The velocity at the end of the run, against values from elsewhere, such as a published table.
#include "checks/grid/grid_trial.h"

enum { MOST_SAMPLES = 512, CURVE_POINTS = 256 };

typedef struct {
    Vec at, velocity; // NaN where a component is not given
} Sample;

typedef struct {
    CommonOptions common;
    double tolerance;
    Sample samples[MOST_SAMPLES];
    size_t count;
} Options;

static const Parameter SAMPLE_KEYS[] = {
    {PARAMETER(Sample, at, POINT), NULL, "the point", .required = true},
    {"vx", PARAMETER_NUMBER, offsetof(Sample, velocity.e[0]), .meaning = "the velocity there along x"},
    {"vy", PARAMETER_NUMBER, offsetof(Sample, velocity.e[1]), .meaning = "along y"},
    {"vz", PARAMETER_NUMBER, offsetof(Sample, velocity.e[2]), .meaning = "along z"},
    {0},
};

static const ParameterItems SAMPLES = {SAMPLE_KEYS, sizeof(Sample), MOST_SAMPLES, offsetof(Options, count)};

static const Parameter OPTIONS[] = {
    EXPECT_OPTION,
    {PARAMETER(Options, tolerance, NUMBER), NULL, "the largest difference of velocities that passes",
     POSITIVE},
    {PARAMETER(Options, samples, LIST), NULL, "the values to compare with", .items = &SAMPLES},
    {0},
};

static Status complete(const Case *setup, void *values, Error *error)
{
    const Options *o = values;
    const Box *box = &setup->box;
    if ((o->count > 0) == isnan(o->tolerance))
        return FAIL(error, STATUS_BAD_INPUT, "a profile needs both 'samples' and 'tolerance'");
    for (size_t k = 0; k < o->count; k++) {
        const double *at = o->samples[k].at.e, *v = o->samples[k].velocity.e;
        if (box->dimension == 2 ? !isnan(v[2]) || (isnan(v[0]) && isnan(v[1]))
                                : isnan(v[0]) && isnan(v[1]) && isnan(v[2]))
            return FAIL(error, STATUS_BAD_INPUT, "sample %zu needs 'vx', 'vy' or, only in 3D, 'vz'", k + 1);
        for (int axis = 0; axis < box->dimension; axis++)
            if (at[axis] < box->origin.e[axis] || at[axis] > box_upper(box, axis))
                return FAIL(error, STATUS_BAD_INPUT, "sample %zu is outside the box along %c", k + 1,
                            AXIS_NAMES[axis]);
    }
    return STATUS_OK;
}

typedef struct {
    const Sample *first; // NULL if no sample has the component
    int axis;            // along which the samples spread most
    bool straight;       // and along no other
} Line;

static Line line_of(const Options *o, int component)
{
    Line line = {0};
    Vec spread = {{0}};
    for (const Sample *sample = o->samples; sample < o->samples + o->count; sample++) {
        if (isnan(sample->velocity.e[component]))
            continue;
        line.first = line.first ? line.first : sample;
        for (int axis = 0; axis < 3; axis++)
            spread.e[axis] = fmax(spread.e[axis], fabs(sample->at.e[axis] - line.first->at.e[axis]));
    }
    while (spread.e[line.axis] < vec_largest(spread))
        line.axis++;
    spread.e[line.axis] = 0;
    line.straight = line.first && vec_is_zero(spread);
    return line;
}

static void add_curve(const Fields *fields, int component, const Line *line, Table *table)
{
    const Box *box = &fields->grid.box;
    Vec point = line->first->at;
    for (int k = 0; k <= CURVE_POINTS; k++) {
        point.e[line->axis] = box->origin.e[line->axis] + box_side(box, line->axis) * k / CURVE_POINTS;
        table_add_row(table, (double[]){component, line->axis, point.e[line->axis],
                                        fields_value_at(fields, component, point), (double)NAN});
    }
}

static void compare(const Trial *trial, const Fields *fields, Result *result)
{
    static const char *const COLUMNS[] = {"component:x,y,z", "axis:x,y,z", "position",
                                          "computed",        "given",      NULL};
    const Options *o = trial->options;
    Reading worst = {0, o->tolerance, trial->setup->steps, NO_CELL};
    size_t worst_sample = 0;
    table_start(&result->series, "profile", COLUMNS);
    for (int component = 0; component < fields->grid.box.dimension; component++) {
        const Line line = line_of(o, component);
        if (line.straight)
            add_curve(fields, component, &line, &result->series);
        for (size_t k = 0; k < o->count; k++) {
            const Sample *sample = &o->samples[k];
            const double given = sample->velocity.e[component];
            if (isnan(given))
                continue;
            const double computed = fields_value_at(fields, component, sample->at);
            table_add_row(&result->series,
                          (double[]){component, line.axis, sample->at.e[line.axis], computed, given});
            if (is_worse(fabs(computed - given), worst.value)) {
                worst.value = fabs(computed - given);
                worst_sample = k;
            }
        }
    }
    LimitTest test = {0};
    limit_observe(&test, worst);
    grid_conclude(trial, &test, "the difference from the given velocities", result);
    result_add_reason(result, ". It is largest at sample %zu", worst_sample + 1);
}

static Status judge(const Trial *trial, Result *result, Error *error)
{
    if (((const Options *)trial->options)->count == 0)
        return FAIL(error, STATUS_UNSUPPORTED, "there are no 'samples' to compare with");
    Fields fields;
    const Status status = grid_run_to_end(trial->solver, trial->setup, NULL, &fields, error);
    if (status == STATUS_OK)
        compare(trial, &fields, result);
    fields_free(&fields);
    return status;
}

const Check grid_profile_check = {
    .name = "profile",
    .summary = "the final velocity matches given values, such as a published table",
    .options = OPTIONS,
    .options_size = sizeof(Options),
    .metrics = METRICS(GRID_METRICS),
    .judge = judge,
    .complete = complete,
};
