#include "opencl/run/launch_budget.h"

// Passes over one particle, per launch and system.
#define WORK_PER_LAUNCH 0x1p18

// A pass costs this many particles' work even if it has none.
#define IDLE_WORK 32

// A plan cannot tell the number of neighbors, rounds and impacts, nor the device's speed or how many systems
// it runs at once. So launches start short, and grow while they take less than this.
#define SECONDS_PER_LAUNCH 0.05
#define GROWTH 8

#define LLVMPIPE_LOOP_ROUNDS 65535

static double steps_per_launch(const Device *device, const Plan *plan)
{
    const double count = plan->space.count, passes = fmax(plan->passes, 1);
    if (!device->is_llvmpipe)
        return WORK_PER_LAUNCH / ((count + IDLE_WORK) * passes);
    // One work-item scans the table, and takes each particle through its stages, rows of cells and partners.
    return LLVMPIPE_LOOP_ROUNDS / (passes * (plan->space.table_size / 8.0 + count * (256 + 8 * count)));
}

bool fits_in_a_launch(const Device *device, const Plan *plan)
{
    return steps_per_launch(device, plan) >= 1;
}

LaunchBudget launch_budget(const Device *device, const Plan *plan)
{
    const double most =
        fmin(steps_per_launch(device, plan), READS_STEPS_AHEAD(plan->space) ? STEPS_AHEAD : (double)INFINITY);
    // Only a GPU has a watchdog. The floor keeps a slow driver from getting a launch for every step.
    const long fewest = (long)fmax(device->is_gpu ? most / (GROWTH * GROWTH) : most, 1);
    return (LaunchBudget){fewest, fewest, (long)fmax(most, 1)};
}

void launch_budget_adjust(LaunchBudget *budget, double seconds)
{
    const double steps = (double)budget->steps * fmin(SECONDS_PER_LAUNCH / seconds, GROWTH);
    budget->steps = (long)fmax(fmin(steps, (double)budget->most_steps), (double)budget->fewest_steps);
}
