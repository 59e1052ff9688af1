#include "checks/limit.h"

enum { MOST_HISTORY_ROWS = 4096 };

bool limit_observe(LimitTest *test, Reading reading)
{
    test->worst = worse_reading(test->worst, reading);
    if (test->failed || !reading_is_over(reading))
        return false;
    test->failed = true;
    test->first_bad = reading;
    return true;
}

void history_start(Result *result, const char *kind)
{
    static const char *const COLUMNS[] = {"time", "value", "limit", NULL};
    table_start(&result->series, kind, COLUMNS);
}

// A long run shares each row among several steps, and keeps the worst.
void history_add(Result *result, const Case *setup, Reading reading)
{
    Table *table = &result->series;
    const long steps_per_row = setup->steps / MOST_HISTORY_ROWS + 1;
    if (table->rows > (size_t)((reading.step - 1) / steps_per_row)) {
        const double *last = table->cells + (table->rows - 1) * table->width;
        if (!is_worse(reading_ratio(reading), reading_ratio((Reading){last[1], last[2], 0, 0})))
            return;
        table->rows--;
    }
    table_add_row(table, (double[]){case_time(setup, reading.step), reading.value, reading.limit});
}

void limit_report(const LimitTest *test, const Trial *trial, const char *what, Result *result)
{
    const Reading worst = test->worst, bad = test->first_bad;
    result_set_metric(result, "value", worst.value);
    result_set_metric(result, "limit", worst.limit);
    result_set_metric(result, "ratio", reading_ratio(worst));
    FORMAT(result->measured, "%.2g", worst.value);
    FORMAT(result->limit, "%.2g", worst.limit);
    if (!test->failed) {
        result_conclude(result, VERDICT_PASS, "%s is at most %.3g, with a limit of %.3g", what, worst.value,
                        worst.limit);
        return;
    }
    result->failed_step = bad.step;
    result_set_metric(result, "step", (double)bad.step);
    char who[32] = "";
    if (!trial->setup->model->on_grid && bad.particle != NO_PARTICLE) {
        result_set_metric(result, "particle", (double)trial_id(trial, bad.particle));
        FORMAT(who, "particle %" PRId64 " ", trial_id(trial, bad.particle));
    }
    // Enough digits to tell the value from its limit.
    const int digits = (int)fmin(17, fmax(3, 2 - log10(1 - bad.limit / bad.value)));
    result_conclude(result, VERDICT_FAIL, "%sat step %ld: %s is %.*g, over the limit of %.*g", who, bad.step,
                    what, digits, bad.value, digits, bad.limit);
}
