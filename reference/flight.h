// One particle's step among boundaries.
#pragma once

#include "models/boundaries.h"
#include "reference/injected_rounding.h"

typedef struct {
    const Boundaries *boundaries;
    int response;
    double restitution;
    Vec gravity;
    double lambda; // free flight is x + t v + lambda t^2 gravity
    InjectedRounding rounding;
    double extra_tolerance; // a share of tau, which only injected rounding adds
} Flight;

void fly(const Flight *flight, double h, Vec *x, Vec *v);

// The `exact` response: from impact to impact, sliding where a bounce sequence has ended.
void fly_through_impacts(const Flight *flight, double h, Vec *x, Vec *v);

// free(x): the point nearest to x that is inside no boundary, or `fallback` if none is found.
Vec nearest_free_point(const Boundaries *all, Vec x, Vec fallback);

// tau: how far from a boundary a point near x can be by rounding alone.
double surface_tolerance(const Boundaries *all, Vec x);
