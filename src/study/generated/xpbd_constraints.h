// The constraints of a generated case of xpbd.
#pragma once

#include "study/generated/generated_case.h"

// On one particle, unless more are pushed. A Jacobi sweep is stable if its relaxation is the inverse or less.
enum { MOST_GENERATED_CONSTRAINTS = 4 };

// Ties neighbors in the loaded case together. `unit` is its unit of length.
Status generated_constraints_add(const GeneratedCase *generated, double unit, Case *setup, Error *error);
