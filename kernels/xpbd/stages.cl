// xpbd's program, and the stages that begin and end a step.

// Whether a compiler fuses a product into a sum depends on the code around it. Staged and resident runs must
// give the same bits.
#pragma OPENCL FP_CONTRACT OFF

#include "constraints.cl"
#include "contacts.cl"

// bdf2 keeps how much x and v changed in the step before. It takes no contacts, so their buffers are free.
DEVICE MEMORY real4 *last_move(const System *s, uint i)
{
    return s->sorted_x + i;
}

DEVICE MEMORY real4 *last_kick(const System *s, uint i)
{
    return s->sorted_v + i;
}

// What bdf2 adds in this step, from a change in the step before.
DEVICE real3 lead_of(const System *s, const Rules *rules, MEMORY const real4 *change)
{
    return is_bdf2_step(s, rules) ? bdf2_lead(change->xyz) : (real3)(0);
}

DEVICE void xpbd_predict(const System *s, const Rules *rules, uint i)
{
    const real4 drive = drive_of(s, i);
    if (COMPENSATED)
        *move_remainder(s, i) = (real4)(0);
    if (drive.w == 0) {
        s->moves[i] = s->v[i] = (real4)(0);
        return;
    }
    if (is_bdf2_step(s, rules)) {
        s->x[i].xyz = moved(s, i, s->x[i].xyz, lead_of(s, rules, last_move(s, i)));
        s->v[i].xyz = kicked(s, i, s->v[i].xyz, lead_of(s, rules, last_kick(s, i)));
    }
    const real tau = tau_of(s, rules);
    add_to_move(s, i, (real4)(inertial_move(tau, s->v[i].xyz), drive.w),
                outer_move(tau, rules->gravity.xyz, drive.xyz));
}
KERNEL_FOR(xpbd_predict)

DEVICE void xpbd_finish(const System *s, const Rules *rules, uint i)
{
    const real4 b = s->x[i], d = s->moves[i];
    if (d.w == 0)
        return;
    const real3 u = s->v[i].xyz;
    const real3 remainder = COMPENSATED ? move_remainder(s, i)->xyz : (real3)(0);
    const real3 kick = velocity_change(d.xyz, remainder, u, tau_of(s, rules), per_tau_of(s, rules));
    if (rules->bdf2) {
        last_move(s, i)->xyz = lead_of(s, rules, last_move(s, i)) + d.xyz;
        last_kick(s, i)->xyz = lead_of(s, rules, last_kick(s, i)) + kick;
    }
    const real3 x = moved(s, i, b.xyz, d.xyz), v = kicked(s, i, u, kick);
    const real3 wrapped = wrap(s, i, x);
    s->x[i] = (real4)(wrapped, b.w);
    s->v[i] = (real4)(wrapped_velocity(s, i, v, x, wrapped), 0);
    // Both velocities jump, so their difference stays.
    if (rules->bdf2 && box_is_sheared(&s->space.box))
        last_move(s, i)->xyz += s->tick.h * velocity_jump(s, x, wrapped);
    require_finite(s, i, x, v);
}
KERNEL_FOR(xpbd_finish)

#include "../engine/runner.cl"
#include "step.h"

#include "../engine/resident.cl"
