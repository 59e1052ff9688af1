// pbd's program, and the stages that every sweep starts with.
#include "jacobi.cl"
#include "sequential.cl"

DEVICE real3 velocity_on_its_own(const System *s, const Rules *rules, uint i, real3 x)
{
    real4 drive = drive_of(s, i);
    if (box_is_sheared(&s->space.box))
        drive.xyz += box_flow(&s->space.box, x);
    if (GENERAL_BOUNDARIES && rules->attraction != 0)
        x += box_shift_into_tilted(&s->space.box, x);
    return free_velocity(x, drive.w, drive.xyz, rules->force.xyz, rules->attraction, rules->center.xyz);
}

// Before the first sweep, takes the Euler step. Every sweep starts from sorted_x.
DEVICE void pbd_advance(const System *s, const Rules *rules, uint i)
{
    real4 x = s->x[i];
    if (s->tick.pass == 0) {
        const real3 force = velocity_on_its_own(s, rules, i, x.xyz);
        if (s->tick.ends_in_frame)
            s->v[id_of(s, i)] = (real4)(force, 0);
        x.xyz = wrap_and_report(s, i, moved(s, i, x.xyz, s->tick.h * force));
    }
    s->sorted_x[i] = x;
    keep_remainder_for_sweep(s, i);
    if (MAY_KEEP_LISTS(rules, &s->tick))
        check_skin(s, rules, i, x.xyz);
}
KERNEL_FOR(pbd_advance)

// Enters the particle in the cell table, for a new sort.
DEVICE void pbd_bin(const System *s, const Rules *rules, uint i)
{
    const real4 x = s->sorted_x[i];
    s->x[i] = x;
    bin(s, i, x.xyz);
    note_sort(s, i, s->tick.step);
    if (i == 0)
        s->signals->lists_are_stale = 0;
}
KERNEL_FOR(pbd_bin)

#include "../engine/runner.cl"
#include "step.h"

#include "../engine/resident.cl"
