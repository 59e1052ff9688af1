// Numbers with about 48 bits, as the sum of two floats: x is the number rounded, and y the rest. A double has
// that many bits by itself, so in double precision y stays 0.
#pragma once

#include "real.cl"

typedef real2 TwoFloat;

DEVICE TwoFloat two_float(real a)
{
    return (TwoFloat)(a, 0);
}

// `rough` is what plain float would give. Beside an infinity the rest is NaN, and must not spoil it.
DEVICE TwoFloat two_float_from(real rough, real rest)
{
    const real sum = rough + rest;
    if (rest == 0 || !isfinite(sum))
        return two_float(rough);
    return (TwoFloat)(sum, DOUBLE_PRECISION ? 0 : rest - (sum - rough));
}

DEVICE TwoFloat two_float_add(TwoFloat a, TwoFloat b)
{
    const real sum = a.x + b.x;
    const real b_part = sum - a.x;
    const real lost = (a.x - (sum - b_part)) + (b.x - b_part);
    return two_float_from(sum, lost + (a.y + b.y));
}

DEVICE TwoFloat two_float_subtract(TwoFloat a, TwoFloat b)
{
    return two_float_add(a, -b);
}

DEVICE TwoFloat two_float_multiply(TwoFloat a, TwoFloat b)
{
    const real product =
        fma(a.x, b.x, REAL(0.0)); // a compiler could fuse a plain product into the sums after it
    return two_float_from(product, fma(a.x, b.x, -product) + (a.x * b.y + a.y * b.x));
}

DEVICE TwoFloat two_float_divide(TwoFloat a, TwoFloat b)
{
    const real quotient = a.x / b.x;
    return two_float_from(quotient, (fma(-quotient, b.x, a.x) + (a.y - quotient * b.y)) / b.x);
}

// What a + b loses by rounding: Knuth's two-sum, which is exact whichever term is larger. A fused
// multiply-add would spoil it.
DEVICE real3 rounding_of_sum(real3 a, real3 b)
{
#pragma OPENCL FP_CONTRACT OFF
    const real3 sum = a + b;
    const real3 taken = sum - a;
    return (a - (sum - taken)) + (b - taken);
}
