// The kernels as a solver.
#pragma once

#include "core/solver.h"
#include "opencl/context.h"

// `device` is as for devices_choose. On success the caller destroys the solver.
Status opencl_solver_create(const char *device, const KernelSource *source, Solver **solver, Error *error);

Context *opencl_context(Solver *solver);

// Compiles what a case needs, so that a mistake in the kernels shows before any work is done.
Status opencl_prepare(Solver *solver, const Case *setup, Error *error);

// Carries a kernel hash on over the source that is generated for the case, if any is.
uint64_t opencl_hash_generated(const Case *setup, uint64_t hash);

// Whether the boundaries of a case of particles need the second variant of its model's program.
bool opencl_needs_general_program(const Case *setup);
