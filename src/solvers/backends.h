// Which solvers a command uses. One never stands in for another that was asked for.
#pragma once

#include "core/solver.h"
#include "opencl/source.h"

#include <jansson.h>
#include <pthread.h>

#define SOLVER_CLAIMS_A_MODEL "solver_claims_a_model" // a key of report.json

typedef struct {
    const char *backend, *device, *precision, *solver_command; // each NULL unless given
    KernelSource kernels;
    double timeout;
    bool with_reference; // it is judged too, though `backend` names another
    // A user's functions, from the C API; borrowed. Nothing identifies their code, so no run may be cached.
    // They are called one at a time, and only on the thread that started the work.
    Solver *callbacks;
    Solver **program; // where the program of `solver_command` is kept once it has been started; may be NULL
    bool names_reference; // with --backend, beside others
} BackendChoice;

static inline bool choice_implies_opencl(const BackendChoice *choice)
{
    return choice->device || choice->kernels.folder || choice->precision;
}

// Whether an option picks a solver other than the reference.
static inline bool choice_implies_other(const BackendChoice *choice)
{
    return choice->solver_command || choice->callbacks || choice_implies_opencl(choice);
}

// The claim of the user's solver, if the choice has one. A program is started when it is first asked, and
// kept in `*choice->program`, which the caller destroys.
ClaimSource choice_claim_source(const BackendChoice *choice);

typedef struct {
    Solver reference;
    Solver *other; // OpenCL or the user's; NULL if there is none
    bool borrows_other;
    bool judges_reference;
    bool other_is_missing; // nobody asked for OpenCL, and there is no driver
    Error why_missing;
    bool spares_reference; // in a large case, since another solver is there and nobody named the reference
    Solver *witness;       // opened when first asked for
    pthread_t compiler;    // of the witness's kernels for `compiling`
    const Case *compiling; // NULL unless that thread has to be joined
} Backends;

// With nothing asked for, `both` takes OpenCL as well as the reference. Close the backends even if this
// fails.
Status backends_open(Backends *backends, const BackendChoice *choice, bool both, Error *error);
void backends_close(Backends *backends);

// The same where only a grid is to be run. Asking for any solver but the reference is an error.
Status backends_open_for_grid(Backends *backends, const BackendChoice *choice, Error *error);

// The one solver of a command that is not `verify`.
static inline Solver *backends_solver(Backends *backends)
{
    return backends->other ? backends->other : &backends->reference;
}

bool backends_use_gpu(const Backends *backends); // as the other solver

// The built-in kernels in double, on the other solver's device or else on the usual one. NULL if it has no
// double precision, or is too slow for the case.
Solver *backends_witness(Backends *backends, const BackendChoice *choice, const Case *setup);

// Starts to compile the witness's kernels beside other work, which saves some seconds. The case must last
// until the next call of backends_witness or backends_close.
void backends_prepare_witness(Backends *backends, const BackendChoice *choice, const Case *setup);

// Compiles the kernels for a case, if the other solver is OpenCL.
Status backends_prepare(const Backends *backends, const Case *setup, Error *error);

// Adds the device, driver, build options and kernel hash, or the solver's command.
Status backends_describe(const Backends *backends, const BackendChoice *choice, json_t *provenance,
                         Error *error);

// Then counts the source that is generated for a case in the kernel hash.
void backends_describe_case(const Case *setup, json_t *provenance);

// Appends the options that pick this solver again.
void backend_append_options(Text *command, const BackendChoice *choice, const Solver *solver);
