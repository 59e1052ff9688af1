// Sums that keep what rounding drops. With COMPENSATED, each position and velocity is a real plus a
// remainder. Remainders are stored by id, so that a sort need not move them. Without COMPENSATED these are
// plain sums.
#pragma once

#include "../math/two_float.cl"
#include "system.cl"

#ifndef COMPENSATED
#define COMPENSATED 0
#endif

DEVICE MEMORY real4 *position_remainder(const System *s, uint i)
{
    return s->remainders + id_of(s, i);
}

DEVICE MEMORY real4 *velocity_remainder(const System *s, uint i)
{
    return s->remainders + s->space.count + id_of(s, i);
}

DEVICE real3 remainder_of(const System *s, uint i)
{
    return COMPENSATED ? position_remainder(s, i)->xyz : (real3)(0);
}

DEVICE real3 carrying_sum(real3 a, real3 change, MEMORY real4 *remainder)
{
#pragma OPENCL FP_CONTRACT OFF
    const real3 b = change + remainder->xyz;
    *remainder = (real4)(rounding_of_sum(a, b), 0);
    return a + b;
}

DEVICE real3 moved(const System *s, uint i, real3 x, real3 move)
{
    return COMPENSATED ? carrying_sum(x, move, position_remainder(s, i)) : x + move;
}

DEVICE real3 kicked(const System *s, uint i, real3 v, real3 kick)
{
    return COMPENSATED ? carrying_sum(v, kick, velocity_remainder(s, i)) : v + kick;
}

// For a value that was set and not summed: the components that changed have no remainder.
DEVICE real3 replaced(real3 old, real3 fresh, MEMORY real4 *remainder)
{
    if (COMPENSATED)
        remainder->xyz = fresh == old ? remainder->xyz : (real3)(0);
    return fresh;
}

// Scaling v in every step would let rounding turn its direction. So a small change of speed is added as a
// compensated kick.
DEVICE real3 with_speed(const System *s, uint i, real3 v, real speed)
{
    const real change = speed * inverse_length(square(v)) - 1;
    if (COMPENSATED && fabs(change) < REAL(0.5))
        return kicked(s, i, v, change * v);
    return replaced(v, speed * unit(v), velocity_remainder(s, i));
}
