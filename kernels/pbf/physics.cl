// Position based fluids, in the manual's symbols. r is x_i - x_j by minimum image, and q = |r| / H. One step:
//
//   1. v_i += h (gravity + f_i), and x_i += h v_i
//   2. find the neighbors
//   3. in each iteration: find C_i, S_i and delta_i; move by the sum of (delta_i + delta_j - k T_ij) G_ij
//   4. v_i += c V (sum of W_ij (v_j - v_i)) + vorticity confinement
//   5. limit the speed
//
// Sums over neighbors leave out the kernels' constant factors, which are applied once at the end.
#pragma once

#include "../math/real.cl"

// ---- The smoothing kernels

typedef struct {
    real H;
    real volume_ratio; // V / H^dimension
    real tiny_square;  // added to r^2, which is 0 for coincident particles
    uint dimension;
    bool wendland; // or else poly6 for W, and spiky for its gradient
} Smoothing;

#define PER_PI REAL(0.31830988618379067154)

// V W(r) is weight_scale() times weight_shape().
DEVICE real weight_scale(Smoothing kernels)
{
    const real wendland = kernels.dimension == 2 ? 7 : REAL(21.0) / 2;
    const real poly6 = kernels.dimension == 2 ? 4 : REAL(315.0) / 64;
    return kernels.volume_ratio * PER_PI * (kernels.wendland ? wendland : poly6);
}

// (1 - q)^4 (1 + 4q) and (1 - q^2)^3 are both (1 - q)^3 times a cubic, so one formula serves with no branch.
DEVICE real weight_shape(Smoothing kernels, real q)
{
    const real rest = 1 - q;
    const real quadratic = kernels.wendland ? REAL(-4.0) : REAL(3.0);
    const real cubic = kernels.wendland ? REAL(0.0) : REAL(1.0);
    return rest * rest * rest * (1 + q * (3 + q * (quadratic + q * cubic)));
}

// G_ij is slope_scale() times a pair's `slope` times r. The scale is negative.
DEVICE real slope_scale(Smoothing kernels)
{
    const real spiky = kernels.volume_ratio * PER_PI * (kernels.dimension == 2 ? REAL(30.0) : REAL(45.0));
    return -(kernels.wendland ? 20 * weight_scale(kernels) : spiky) / kernels.H;
}

typedef struct {
    real4 r;            // and in w its square. With a real3 here, Mesa 22 gives wrong results
    real weight, slope; // see the two scales above
} Pair;

// A pair that does not count has the weight and slope 0.
DEVICE Pair pair_terms(Smoothing kernels, real3 r, bool counts)
{
    const real per_H = 1 / kernels.H;
    const real r_squared = square(r);
    // Coincident particles get a finite slope, which r = 0 then cancels.
    const real per_r = rsqrt(r_squared + kernels.tiny_square);
    const real q = counts ? fmin(r_squared * per_r * per_H, REAL(1.0)) : 1;
    const real rest = 1 - q;
    const Pair pair = {(real4)(r, r_squared), weight_shape(kernels, q),
                       rest * rest * (kernels.wendland ? rest * per_H : per_r)};
    return pair;
}

// ---- 1. Prediction

DEVICE real3 outer_kick(real h, real3 gravity, real3 f)
{
    return h * (gravity + f);
}

// On a mirror wall a particle would coincide with its image, and nothing could push it off again.
DEVICE real wall_margin(real H, bool mirror_walls)
{
    return mirror_walls ? REAL(0.05) * H : 0;
}

// ---- 3. The density constraint

// The sums of W_ij, G_ij and |G_ij|^2.
typedef struct {
    real3 gradients;
    real weights, squares;
} DensitySums;

// A particle has its own weight, W(0).
DEVICE DensitySums lone_density(void)
{
    const DensitySums sums = {.weights = 1};
    return sums;
}

DEVICE DensitySums plus_density(DensitySums sums, Pair pair)
{
    sums.weights += pair.weight;
    sums.squares += pair.slope * (pair.slope * pair.r.w);
    sums.gradients += pair.slope * pair.r.xyz;
    return sums;
}

// C_i
DEVICE real density_excess(Smoothing kernels, DensitySums sums, bool one_sided)
{
    const real C = weight_scale(kernels) * sums.weights - 1;
    return one_sided && C < 0 ? 0 : C;
}

// S_i
DEVICE real constraint_stiffness(Smoothing kernels, DensitySums sums)
{
    const real slope = slope_scale(kernels);
    return slope * slope * (square(sums.gradients) + sums.squares);
}

DEVICE real textbook_delta(real C, real S, real epsilon)
{
    return -C / (S + epsilon);
}

// lambda is the sum of this step's earlier deltas.
DEVICE real compliant_delta(real C, real S, real lambda, real compliance, real per_h)
{
    const real alpha = compliance * per_h * per_h;
    return -(C + alpha * lambda) / (S + alpha);
}

// k T_ij is this times the pair's weight to the fourth power.
DEVICE real tensile_scale(Smoothing kernels, real tensile, real h, bool textbook, bool first_iteration)
{
    const real k = textbook ? tensile : first_iteration ? tensile * h * h : 0;
    const real reference = weight_shape(kernels, REAL(0.2)) * weight_shape(kernels, REAL(0.2));
    return k / (reference * reference);
}

// Adds (delta_i + delta_j - k T_ij) G_ij.
DEVICE real3 plus_correction(real3 sum, Pair pair, real delta_i, real delta_j, real tensile)
{
    const real squared = pair.weight * pair.weight;
    const real pressure = tensile == 0 ? 0 : tensile * (squared * squared);
    return sum + (((delta_i + delta_j) - pressure) * pair.slope) * pair.r.xyz;
}

DEVICE real3 position_correction(Smoothing kernels, real3 sum)
{
    return slope_scale(kernels) * sum;
}

// ---- 4. Viscosity and vorticity confinement. For j's image in some walls, `flip` is -1 on their axes, and r
// points from j to i's own image. Else it is 1.

// Adds G_ij x (v_j - v_i).
DEVICE real3 plus_vorticity(real3 sum, Pair pair, real3 flip, real3 v_i, real3 v_j)
{
    const real3 gradient = pair.slope * flip * pair.r.xyz;
    return sum + cross(gradient, flip * v_j - v_i);
}

// omega_i, and in w its length.
DEVICE real4 vorticity_from(Smoothing kernels, real3 sum)
{
    const real3 omega = sum * slope_scale(kernels);
    return (real4)(omega, sqrt(square(omega)));
}

// Adds W_ij (v_j - v_i).
DEVICE real3 plus_smoothing(real3 sum, Pair pair, real3 flip, real3 v_i, real3 v_j)
{
    return sum + pair.weight * (flip * v_j - v_i);
}

// Adds (|omega_j| - |omega_i|) G_ij.
DEVICE real3 plus_vorticity_gradient(real3 sum, Pair pair, real3 flip, real length_i, real length_j)
{
    return sum + (length_j - length_i) * pair.slope * flip * pair.r.xyz;
}

// c
DEVICE real smoothing_strength(real viscosity, real h, bool textbook)
{
    return textbook ? viscosity : viscosity * h;
}

// `smoothing` and `gradient` are the two sums above.
DEVICE real3 velocity_change(Smoothing kernels, real h, real c, real3 smoothing, real vorticity,
                             real3 gradient, real3 omega)
{
    const real3 confinement = cross(-unit(gradient), omega); // the minus is the sign of slope_scale()
    return c * weight_scale(kernels) * smoothing + h * vorticity * confinement;
}

// ---- 5. The speed limit

DEVICE bool is_too_fast(real3 v, real max_speed)
{
    return square(v) > max_speed * max_speed;
}
