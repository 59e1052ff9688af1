#include "base/solver.h"

Status solver_run_all(Solver *solver, const Run *runs, size_t count, Error *error)
{
    if (solver->run_together)
        return solver->run_together(solver, runs, count, error);
    for (size_t k = 0; k < count; k++)
        TRY(solver->run(solver, &runs[k], error));
    return STATUS_OK;
}
