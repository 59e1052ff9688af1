// pbd's program, and the stages that every sweep starts with.
#include "iterated.cl"
#include "jacobi.cl"

DEVICE real3 velocity_on_its_own(const System *s, const Rules *rules, real3 x, real4 drive)
{
    if (box_is_sheared(&s->space.box))
        drive.xyz += box_flow(&s->space.box, x);
    if (GENERAL_BOUNDARIES && rules->attraction != 0)
        x += box_shift_into_tilted(&s->space.box, x);
    return free_velocity(x, drive.w, drive.xyz, rules->force.xyz, rules->attraction, rules->center.xyz);
}

// Before the first sweep, takes the Euler step.
DEVICE real4 advanced(const System *s, const Rules *rules, uint i, real4 x, real4 drive)
{
    if (s->tick.pass == 0) {
        const real3 force = velocity_on_its_own(s, rules, x.xyz, drive);
        if (s->tick.ends_in_frame)
            s->v[id_of(s, i)] = (real4)(force, 0);
        x.xyz = wrap_and_report(s, i, moved(s, i, x.xyz, s->tick.h * force));
    }
    return x;
}

// Every sweep starts from sorted_x.
DEVICE void pbd_advance(const System *s, const Rules *rules, uint i)
{
    const real4 x = advanced(s, rules, i, s->x[i], s->tick.pass == 0 ? drive_of(s, i) : (real4)(0));
    s->sorted_x[i] = x;
    keep_remainder_for_sweep(s, i);
    if (MAY_KEEP_LISTS(rules, &s->tick))
        check_skin(s, rules, i, x.xyz);
}
KERNEL_FOR(pbd_advance)

DEVICE void pbd_jacobi(const System *s, const Rules *rules, uint i)
{
    s->x[i] = position_after_jacobi(s, rules, i);
}

// A queued sweep also does the next one's pbd_advance, but into x, and the host swaps the two buffers. Once
// the lists are stale, the rest of the queue does nothing. One kernel serves both uses, to save compiling.
DEVICE void jacobi_in_queue(System *s, const Rules *rules, uint i)
{
    const uint queued = COMPENSATED ? 0 : s->tick.queued;
    MEMORY uint *stale_after = s->signals->stale_after;
    const uint halted = queued ? stale_after[(queued - 1) % 2] : 0;
    if (halted) {
        if (i == 0)
            stale_after[queued % 2] = halted;
        return;
    }
    real4 x = position_after_jacobi(s, rules, i);
    if (queued) {
        NEXT_SWEEP(rules, &s->tick);
        slide_images(s, s->tick.step);
        const real3 listed = position_at_sort(s, i); // loaded before the advance's branches
        x = advanced(s, rules, i, x, drive_of(s, i));
        if (has_left_skin(s, rules, x.xyz, listed))
            atomic_max(stale_after + queued % 2, queued);
    }
    s->x[i] = x;
}
PARTICLE_KERNEL(pbd_jacobi, jacobi_in_queue(&s, &rules, i))

// Enters the particle in the cell table, for a new sort. That reads x, which a queued sweep has filled
// already.
DEVICE void pbd_bin(const System *s, const Rules *rules, uint i)
{
    const real4 x = s->tick.queued ? s->x[i] : s->sorted_x[i];
    if (!s->tick.queued)
        s->x[i] = x;
    bin(s, i, x.xyz);
    note_sort(s, i, s->tick.step);
    if (i == 0)
        s->signals->lists_are_stale = s->signals->stale_after[0] = s->signals->stale_after[1] = 0;
}
KERNEL_FOR(pbd_bin)

#include "../engine/runner.cl"
#include "step.h"

#include "../engine/resident.cl"
