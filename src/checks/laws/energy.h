// The parts of the energy check. A ball is a particle that ignores the others, in a uniform field.
#pragma once

#include "checks/limit.h"
#include "models/boundaries.h"

static inline Vec gravity_of(const Case *setup, size_t i)
{
    return setup->model->outer_force(setup, i, setup->particles.x[i]);
}

typedef struct {
    double gain;     // of v^2/2 - g.x
    double rounding; // what rounding can add to that
    double release;  // the work of lifting out a ball that starts inside a boundary
    double position_rounding;
    Vec moved;
} EnergyStep;

typedef struct {
    double gain, most; // since the start, and the largest so far
    double kinetic;    // the most kinetic energy that its initial energy could give it, where it has been
    double own;        // the same, but only of the motion that gravity and bounces act on
    double turned;     // the angle that it has gone along spheres
    double rounding;   // the largest of a step
    Reading latest;    // its gain and limit after the last step
} BallBudget;

// Each ball's energy over a whole run. Gains that every single step may make can still add up.
typedef struct {
    const Trial *trial;
    const Case *setup; // the trial's, or the same with another step
    Boundaries boundaries;
    BallBudget *balls;
    LimitTest test;
    Result *history; // optional: gets the gains of the whole run
    Pool pool;
} EnergyBudget;

Status budget_create(EnergyBudget *budget, const Trial *trial, const Case *setup, Error *error);
void budget_free(EnergyBudget *budget);

// Enters one step of ball i, and says what it did.
EnergyStep budget_add(EnergyBudget *budget, const Frame *before, const Frame *frame, size_t i);

// Judges the step, once every ball has entered it.
void budget_end_step(EnergyBudget *budget);

// Adds its finding to a passing result, or turns it into a failure that says whether smaller steps help.
Status budget_judge(const EnergyBudget *budget, Result *result, Error *error);

// A step's rounding as a share of a ball's kinetic energy, for the ball where that is least.
double budget_rounding_share(const EnergyBudget *budget);

// These two concern balls that start on a surface. Each adds its finding to a passing result, or turns it
// into a failure.

// Along a plane that it starts on, a ball moves as if free, until it nears another boundary.
Status judge_sliding(const Trial *trial, const Boundaries *boundaries, Result *result, Error *error);

// A ball that starts in balance stays put if impacts are followed. Otherwise its jitter falls with h.
Status judge_resting(const Trial *trial, const Boundaries *boundaries, Result *result, Error *error);

// For a solver that reports its energy: the total must drift at the promised order at most.
Status judge_reported_energy(const Trial *trial, Result *result, Error *error);

// For balls under a scheme of the solver's own: their energy may rise only by an error of the promised order.
Status judge_energy_rise(const Trial *trial, Result *result, Error *error);

// For an elastic body: the total must drift at the promised order at most, or where it may fall, rise so.
Status judge_elastic_energy(const Trial *trial, Result *result, Error *error);
