// Which particles may have touched in one step of a solver whose method is unknown.
#pragma once

#include "checks/trial.h"
#include "search/cell_list.h"

typedef struct {
    const Case *setup;
    const Frame *before, *after;
    double rounding; // of a position
    Neighbors near;  // zero it before the first step, and free it after the last
} StepContacts;

Status step_contacts_find(StepContacts *step, const Frame *before, const Frame *after, Error *error);

// How far particle i ends from where its velocity would have taken it.
double step_deflection(const StepContacts *step, size_t i);

// For a j that is near i.
bool step_pair_touches(const StepContacts *step, size_t i, size_t j);

// How many other particles i may have touched.
size_t step_partner_count(const StepContacts *step, size_t i);

// Whether the failure at this step and particle can come from the order in which the solver sweeps its
// contacts: the particle has had two at once, or has met or is tied to one that has.
bool follows_simultaneous_contacts(Solver *solver, const Case *setup, long step, size_t particle);
