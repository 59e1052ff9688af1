// Position-based dynamics with inertia, in the manual's symbols. w is 1/mass, or 0 for a fixed particle.
// During a step a particle is at b + d. One step:
//
//   1. d = tau (u + tau (gravity + f))
//   2. in each iteration: project each constraint, resolve the contacts between particles, and then those
//      with the boundaries
//   3. v = d / tau, and x = b + d
#pragma once

#include "../math/real.cl"

// ---- 1 and 3. The integrator

// h / tau
DEVICE real step_ratio(bool is_bdf2)
{
    return is_bdf2 ? REAL(1.5) : 1;
}

// What bdf2 adds to x and to v to get b and u, from their change in the step before.
DEVICE real3 bdf2_lead(real3 last_change)
{
    return last_change * REAL(0.33333333333333333);
}

// tau u. It must be the same number at both ends of a step, so no compiler may fuse it into a sum.
DEVICE real3 inertial_move(real tau, real3 u)
{
    return fma((real3)(tau), u, (real3)(0));
}

DEVICE real3 outer_move(real tau, real3 gravity, real3 f)
{
    return tau * (tau * (gravity + f));
}

// d / tau - u. As a change, it leaves the velocity of a free particle as it is, to the last bit.
DEVICE real3 velocity_change(real3 d, real3 d_remainder, real3 u, real tau, real per_tau)
{
    return ((d - inertial_move(tau, u)) + d_remainder) * per_tau;
}

// ---- 2a. Constraints

// A constraint's measure, and its gradients by x_1, x_2 and x_3. That by x_0 is minus their sum.
typedef struct {
    real value;
    real3 by_1, by_2, by_3;
} Measure;

// The built-in cross() may fuse its products, and is then not 0 for parallel vectors.
DEVICE real3 cross_of(real3 a, real3 b)
{
    return a.yzx * b.zxy - a.zxy * b.yzx;
}

DEVICE real3 perpendicular(real3 a)
{
    return (real3)(-a.y, a.x, 0);
}

// 1 / a^2 and 1 / b^2, or both 0 if either vector is too short to square.
DEVICE real2 inverse_squares(real3 a, real3 b)
{
    const real2 squares = (real2)(square(a), square(b));
    return squares.x < REAL_MIN || squares.y < REAL_MIN ? (real2)(0) : 1 / squares;
}

DEVICE Measure distance_measure(real3 e1)
{
    const Measure m = {sqrt(square(e1)), unit(e1), (real3)(0), (real3)(0)};
    return m;
}

// A bend in 2D, with p = x_1 - x_0 and q = x_2 - x_1.
DEVICE Measure joint_measure(real3 p, real3 q)
{
    const real2 per_square = inverse_squares(p, q);
    const real3 by_2 = perpendicular(q) * per_square.y;
    const Measure m = {atan2(cross_of(p, q).z, dot(p, q)), -perpendicular(p) * per_square.x - by_2, by_2,
                       (real3)(0)};
    return m;
}

// A bend in 3D: two triangles that share the edge e1.
DEVICE Measure hinge_measure(real3 e1, real3 e2, real3 e3)
{
    const real3 n = cross_of(e1, e2), m = cross_of(e3, e1);
    const real per_edge = inverse_length(square(e1));
    const real2 weight = -sqrt(square(e1)) * inverse_squares(n, m);
    const real3 by_2 = weight.x * n, by_3 = weight.y * m;
    const real3 by_1 = -(dot(e2, e1) * by_2 + dot(e3, e1) * by_3) * (per_edge * per_edge);
    const Measure hinge = {atan2(dot(cross_of(n, m), per_edge * e1), dot(n, m)), by_1, by_2, by_3};
    return hinge;
}

DEVICE Measure area_measure(real3 e1, real3 e2)
{
    const Measure m = {cross_of(e1, e2).z / 2, -perpendicular(e2) / 2, perpendicular(e1) / 2, (real3)(0)};
    return m;
}

DEVICE Measure volume_measure(real3 e1, real3 e2, real3 e3)
{
    const real sixth = REAL(0.16666666666666667);
    const real3 by_3 = sixth * cross_of(e1, e2);
    const Measure m = {dot(by_3, e3), sixth * cross_of(e2, e3), sixth * cross_of(e3, e1), by_3};
    return m;
}

// Brings an angle into [-pi, pi].
DEVICE real principal_angle(real angle)
{
    const real turn = REAL(6.2831853071795865);
    return angle - turn * rint(angle / turn);
}

DEVICE real3 gradient_by_0(Measure m)
{
    return -(m.by_1 + m.by_2 + m.by_3);
}

// S, for the four particles' w.
DEVICE real constraint_mobility(Measure m, real4 w)
{
    return w.x * square(gradient_by_0(m)) + w.y * square(m.by_1) + w.z * square(m.by_2) +
           w.w * square(m.by_3);
}

// The sum of gradient times d. Taking d_0 from each d first keeps a common motion from costing digits.
DEVICE real measure_change(Measure m, real3 d0, real3 d1, real3 d2, real3 d3)
{
    return dot(m.by_1, d1 - d0) + dot(m.by_2, d2 - d0) + dot(m.by_3, d3 - d0);
}

DEVICE real compliant_delta(real C, real change, real S, real lambda, real alpha, real beta, real per_tau,
                            real omega)
{
    const real a = alpha * per_tau * per_tau;
    const real gamma = alpha * per_tau * beta;
    return -(C + a * lambda + gamma * change) / ((1 + gamma) * S / omega + a);
}

DEVICE real classic_delta(real C, real S, real stiffness, real omega)
{
    return -stiffness * C * omega / S;
}

// ---- 2b and 2c. Contacts. A contact is a real4: the normal n, and in w the overlap g.

// Of two balls whose centers are r apart, and touch at the distance `touching`. If they coincide, n points
// along x with the sign `side`.
DEVICE real4 ball_contact(real3 r, real touching, real side)
{
    return (real4)(square(r) < REAL_MIN ? (real3)(side, 0, 0) : unit(r), touching - sqrt(square(r)));
}

// r is from the sphere's center to the particle. R is negative for a hollow sphere.
DEVICE real4 sphere_contact(real3 r, real R, real radius)
{
    const real side = R > 0 ? 1 : -1;
    return side * ball_contact(r, side * (R + radius), 1);
}

// b is counted from a point of the plane. d comes last, so that a resting particle's overlap keeps its
// digits.
DEVICE real4 plane_contact(real3 b, real3 d, real3 n, real radius)
{
    return (real4)(n, (radius - dot(n, b)) - dot(n, d));
}

// R for theta = 1, to which it is proportional.
DEVICE real3 contact_response(real4 contact, real3 D, real mu)
{
    const real3 n = contact.xyz;
    const real3 slip = D - dot(D, n) * n;
    const real slip_length = sqrt(square(slip)), most = mu * contact.w;
    return contact.w * n - (slip_length > most ? most / slip_length : (real)(mu > 0)) * slip;
}

// theta w_i / (w_i + w_j)
DEVICE real contact_share(real g, real w_i, real G_i, real w_j, real G_j)
{
    return g * w_i / (w_i * G_i + w_j * G_j);
}
