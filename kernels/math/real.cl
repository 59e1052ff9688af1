// The type `real`, which is float unless DOUBLE_PRECISION is 1, and vectors of it. Write a whole constant as
// 2, and any other as REAL(0.2).
#pragma once

#ifndef DOUBLE_PRECISION
#define DOUBLE_PRECISION 0
#endif

#if DOUBLE_PRECISION
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
typedef double real;
typedef double2 real2;
typedef double3 real3;
typedef double4 real4;
typedef double8 real8;
#define REAL(literal) literal
#define REAL_DIGITS 53
#define REAL_MIN DBL_MIN
#define ROUNDOFF 0x1p-53
#define SIGN_WORD(a) (uint)(as_ulong(a) >> 32) // the word whose highest bit is the sign
#else
typedef float real;
typedef float2 real2;
typedef float3 real3;
typedef float4 real4;
typedef float8 real8;
#define REAL(literal) literal##F
#define REAL_DIGITS 24
#define REAL_MIN FLT_MIN
#define ROUNDOFF 0x1p-24F
#define SIGN_WORD(a) as_uint(a)
#endif

#define REAL_INFINITY ((real)INFINITY)

#define DEVICE static inline __attribute__((always_inline))

DEVICE real square(real3 a)
{
    return a.x * a.x + a.y * a.y + a.z * a.z;
}

DEVICE real largest(real3 a)
{
    return fmax(fabs(a.x), fmax(fabs(a.y), fabs(a.z)));
}

// 1/sqrt, but 0 for a length that is 0 or too small to square.
DEVICE real inverse_length(real squared)
{
    return squared >= REAL_MIN ? rsqrt(squared) : 0;
}

DEVICE real3 unit(real3 a)
{
    return a * inverse_length(square(a));
}
