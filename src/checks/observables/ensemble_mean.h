// The verdict on an observable over an ensemble. Each seed's result is only a sample, which holds all that
// the verdict needs, since a merge of shards has no experiment to ask.
#pragma once

#include "checks/observables/weak_order.h"

// The columns of a sample's table, which has a row per rung. The reference's value may be NaN.
enum { SAMPLE_H, SAMPLE_VALUE, SAMPLE_ROUNDING, SAMPLE_MOST_ROUNDING, SAMPLE_REFERENCE, SAMPLE_WIDTH };

// Starts the table of a verdict, for one run or for an ensemble.
void observable_table_start(Table *table);

// A margin is the half-width of an error bar, or NaN. So is an error that the rung does not have.
typedef struct {
    double h, error, order;
    bool is_left_out;
    double error_margin, value, value_margin;
} ObservedRung;
void observable_table_add(Table *table, ObservedRung rung);

// The order must be within `tolerance` of `order`, or without a tolerance, that order at least.
Demand observable_demand(double order, double tolerance);

// Says why an observable diverges, if it reads velocities that noise drives.
void explain_noisy_velocity(const Result *sample, double order, Result *result);

Status judge_ensemble_mean(Result *const *seeds, size_t count, Result *summary, Error *error);
