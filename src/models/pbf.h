// Position based fluids: the parameters. docs/reference/models/pbf.md has the equations.
#pragma once

#include "core/case.h"
#include "models/boundaries.h"

enum { FORM_COMPLIANT, FORM_TEXTBOOK };
enum { KERNEL_WENDLAND, KERNEL_POLY6_SPIKY };
enum { WALLS_CLAMP, WALLS_MIRROR };

typedef struct {
    int form, kernel, walls;
    long iterations;
    bool one_sided;
    double support, volume, compliance, epsilon, viscosity, tensile, vorticity, max_speed;
    Vec gravity;
    Obstacles obstacles;
} PbfParameters;

// NULL if the case is of another model.
const PbfParameters *pbf_parameters(const Case *setup);

// W(0)
static inline double pbf_peak(const PbfParameters *p, int dimension)
{
    const double H = p->support;
    if (p->kernel == KERNEL_WENDLAND)
        return dimension == 2 ? 7 / (M_PI * H * H) : 21 / (2 * M_PI * H * H * H);
    return dimension == 2 ? 4 / (M_PI * H * H) : 315 / (64 * M_PI * H * H * H);
}

// These two are W at q = r / H, up to q = 1.
static inline double wendland_weight(double peak, double q)
{
    return peak * (1 - q) * (1 - q) * (1 - q) * (1 - q) * (1 + 4 * q);
}

static inline double poly6_weight(double peak, double q)
{
    return peak * (1 - q * q) * (1 - q * q) * (1 - q * q);
}

// The smoothing kernel W at distance r. The default volume and the reference use it; the kernels have their
// own.
static inline double pbf_weight(const PbfParameters *p, int dimension, double r)
{
    const double q = r / p->support, peak = pbf_peak(p, dimension);
    return q >= 1 ? 0 : p->kernel == KERNEL_WENDLAND ? wendland_weight(peak, q) : poly6_weight(peak, q);
}

// The volume that gives an endless square or cubic lattice a density of 1.
double pbf_lattice_volume(const PbfParameters *p, int dimension, double spacing);

// What XSPH amounts to in long waves, at this mean spacing. docs/findings/fluids.md derives it.
double pbf_kinematic_viscosity(const Case *setup, double spacing);
