// First-order position-based dynamics, in the manual's symbols. w is a mobility, which is 1/mass, or 0 for a
// fixed particle. r is x_i - x_j by minimum image. One step:
//
//   1. x_i += h (o_i + w_i sum of F_ij) + sqrt(2 D w_i) dW_i
//   2. in each sweep, for each rod and then each pair: x_i += w_i p and x_j -= w_j p; then clamp to the walls
//   3. v_i = (all that moved particle i) / h
#pragma once

#include "../math/real.cl"

// ---- 1. The Euler step

// f_i + field + w_i (sum of F_ij). Only the pair forces are divided by the mass.
DEVICE real3 own_drive(real3 f, real3 field, real w, real3 pair_forces)
{
    return f + field + w * pair_forces;
}

// dx_i/dt before any projection.
DEVICE real3 free_velocity(real3 x, real w, real3 drive, real3 force, real attraction, real3 center)
{
    const real3 pull = attraction * (x - center);
    return w != 0 ? drive + force - pull : (real3)(0);
}

// Adds F_ij / adhesion. `touching` is R_i + R_j.
DEVICE real3 plus_adhesion(real3 sum, real3 r, real touching, real adhesion_range)
{
    const real gap = sqrt(square(r)) - touching;
    return sum - clamp(1 - gap / adhesion_range, REAL(0.0), REAL(1.0)) * unit(r);
}

DEVICE bool feels_pair_force(real3 r, real pair_range)
{
    return square(r) >= REAL_MIN && square(r) < pair_range * pair_range;
}

// sqrt(2 D w) dW, where `noise` is sqrt(2 D).
DEVICE real3 brownian_move(real noise, real w, real3 dW)
{
    return noise * sqrt(w) * dW;
}

// Adds a spring's F_ij.
DEVICE real3 plus_spring(real3 sum, real3 r, real length, real stiffness)
{
    return sum + stiffness * (length - sqrt(square(r))) * unit(r);
}

// ---- 2. Projections. A contact's p is pair_share() times its overlap.

// 1 / (w_i + w_j), and 0 if neither can move.
DEVICE real pair_share(real w_i, real w_j)
{
    const real w = w_i + w_j;
    return w == 0 ? 0 : 1 / w;
}

DEVICE bool are_coincident(real3 r)
{
    return square(r) < REAL_MIN;
}

// g n, with g = R_i + R_j - |r| and n = r / |r|. It is 0 for a pair that is apart.
DEVICE real3 overlap(real3 r, real touching)
{
    const real depth = touching * rsqrt(square(r)) - 1;
    return depth > 0 ? depth * r : (real3)(0);
}

// Coincident particles have no normal. They part along x, with the lower id going left.
DEVICE real3 coincident_overlap(real touching, bool i_is_lower)
{
    return (real3)(i_is_lower ? -touching : touching, 0, 0);
}

// A rod's p. It is a contact whose g = length - |r| may have either sign.
DEVICE real3 rod_projection(real3 r, real length, real w_i, real w_j, bool i_is_lower)
{
    const real w = w_i + w_j;
    const real3 n = are_coincident(r) ? coincident_overlap(1, i_is_lower) : unit(r);
    return w == 0 ? (real3)(0) : n * ((length - sqrt(square(r))) / w);
}

// A Jacobi sweep moves a particle once, by the sum of the p that all its pairs have at the sweep's start.
DEVICE real3 jacobi_move(real relaxation, real w, real3 sum_of_p)
{
    return relaxation * w * sum_of_p;
}
