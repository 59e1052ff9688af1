// Points and vectors. In 2D the third component is 0.
#pragma once

#include <math.h>
#include <stdbool.h>

typedef struct {
    double e[3];
} Vec;

#define AXIS_NAMES "xyz"

static inline Vec vec(double x, double y, double z)
{
    return (Vec){{x, y, z}};
}

static inline Vec vec_add(Vec a, Vec b)
{
    return vec(a.e[0] + b.e[0], a.e[1] + b.e[1], a.e[2] + b.e[2]);
}

static inline Vec vec_sub(Vec a, Vec b)
{
    return vec(a.e[0] - b.e[0], a.e[1] - b.e[1], a.e[2] - b.e[2]);
}

static inline Vec vec_scale(double s, Vec a)
{
    return vec(s * a.e[0], s * a.e[1], s * a.e[2]);
}

// a + s b
static inline Vec vec_step(Vec a, double s, Vec b)
{
    return vec_add(a, vec_scale(s, b));
}

static inline double vec_dot(Vec a, Vec b)
{
    return a.e[0] * b.e[0] + a.e[1] * b.e[1] + a.e[2] * b.e[2];
}

static inline Vec vec_cross(Vec a, Vec b)
{
    return vec(a.e[1] * b.e[2] - a.e[2] * b.e[1], a.e[2] * b.e[0] - a.e[0] * b.e[2],
               a.e[0] * b.e[1] - a.e[1] * b.e[0]);
}

static inline double vec_norm(Vec a)
{
    return sqrt(vec_dot(a, a));
}

// The largest component in magnitude.
static inline double vec_largest(Vec a)
{
    return fmax(fabs(a.e[0]), fmax(fabs(a.e[1]), fabs(a.e[2])));
}

// unit(0) = 0
static inline Vec vec_unit(Vec a)
{
    const double norm = vec_norm(a);
    return norm == 0 ? a : vec(a.e[0] / norm, a.e[1] / norm, a.e[2] / norm);
}

static inline bool vec_is_zero(Vec a)
{
    return a.e[0] == 0 && a.e[1] == 0 && a.e[2] == 0;
}

static inline bool vec_is_finite(Vec a)
{
    return isfinite(a.e[0]) && isfinite(a.e[1]) && isfinite(a.e[2]);
}

// Its area in 2D.
static inline double unit_ball_volume(int dimension)
{
    return dimension == 2 ? M_PI : 4 * M_PI / 3;
}
