#pragma once

#include <math.h>
#include <stdbool.h>

#define ROUNDOFF_SINGLE 0x1p-24
#define ROUNDOFF_DOUBLE 0x1p-53

// Reads a whole string as a finite decimal (1e-3), power (2^-10) or fraction (1/64).
bool number_parse(const char *text, double *value);

typedef struct {
    char text[32];
} NumberText;

// The shortest of 15 to 17 digits that restores the double.
NumberText number_exact(double value);

// A time step: 2^-10 when it is such a power of two, 1/300 for such a fraction, else the shortest exact
// decimal.
NumberText number_step(double value);

// Unlike fmax, this keeps a NaN, so that it reaches the verdict.
static inline double worst_of(double a, double b)
{
    return a > b || isnan(a) ? a : b;
}

// True when `candidate` should replace `worst` in a search for the worst value. The first NaN stays.
static inline bool is_worse(double candidate, double worst)
{
    return !isnan(worst) && !(candidate <= worst);
}

// total/part if that is a whole number of at least 1, up to the rounding of decimal input; else 0.
long whole_ratio(double total, double part);

double seconds_now(void);

// This thread's processor time, which does not advance while it waits for a core.
double thread_seconds(void);
