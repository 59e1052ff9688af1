#include "checks/order/measured_ladder.h"

#include "checks/order/oracle_answer.h"

void choose_own_oracle(const Case *setup, MeasuredOptions *options)
{
    const char *own = setup->model->traits(setup).oracle;
    if (options->oracle < 0 && own)
        options->oracle = word_index(own, ORACLE_NAMES);
}

bool has_formulas(const MeasuredOptions *options)
{
    return options->oracle == word_index("exact", ORACLE_NAMES);
}

Status measured_ladder_complete(const Case *setup, void *options, Error *error)
{
    MeasuredOptions *o = options;
    choose_own_oracle(setup, o);
    const Oracle *oracle = chosen_oracle(o);
    if (!oracle)
        return ladder_complete(setup, &o->ladder, 4, false, error);
    TRY(answer_require_model(setup, o->oracle, error));
    TRY(ladder_complete(setup, &o->ladder, 3, !oracle->numerical, error));
    if (isnan(o->resolution) && oracle->numerical && !oracle->adaptive)
        o->resolution = 2 * o->ladder.to;
    return case_admits_step(setup, o->resolution, "'resolution'", error);
}

Status consult_chosen_oracle(const Trial *trial, Error *error)
{
    const MeasuredOptions *o = trial->options;
    const OracleRequest request = {ladder_intervals(trial->setup, &o->ladder), o->resolution};
    return chosen_oracle(o) ? answer_consult(trial, o->oracle, &request, error) : STATUS_OK;
}

Status measure_rungs(const Trial *trial, const Ladder *ladder, const Ladder *standard, bool of_velocity,
                     Reading *errors, Error *error)
{
    const MeasuredOptions *o = trial->options;
    const Oracle *oracle = chosen_oracle(o);
    TRY(consult_chosen_oracle(trial, error));
    const ErrorMeasure how = {trial->setup, o->norm, of_velocity, oracle ? oracle->observable : NULL};
    for (size_t k = 0; k < measured_rungs(o, ladder); k++)
        TRY(run_error(&how, &ladder->runs[k],
                      oracle ? &trial->memo->answer.trajectory : &standard->runs[k + 1], &errors[k], error));
    return STATUS_OK;
}
