// How an xpbd case approaches its limit as h falls.
#include "models/xpbd.h"

#include "models/constraint_geometry.h"

// Typed decimals, or the files of float codes, keep a velocity along a rigid constraint under this share.
#define HARMLESS_RATE 1e-6

bool xpbd_starts_with_impact(const Case *setup)
{
    const Particles *p = &setup->particles;
    for (size_t k = 0; k < setup->constraints.count; k++) {
        const Constraint *c = &setup->constraints.items[k];
        if (c->compliance > 0)
            continue;
        const ConstraintState C = constraint_state(c, &setup->box, p->x, NULL);
        double rate = -C.image_rate, size = fabs(C.image_rate);
        for (int m = 0; m < c->size; m++) {
            const Vec v = p->fixed[c->particle[m]] ? vec(0, 0, 0) : p->v[c->particle[m]];
            rate += vec_dot(C.gradient[m], v);
            size += vec_norm(C.gradient[m]) * vec_norm(v);
        }
        if (fabs(rate) > HARMLESS_RATE * size)
            return true;
    }
    return false;
}

// A damper reads a displacement that still lacks the pushes of later projections, and so a velocity that is
// off by O(h). A second iteration mends that, unless a rigid constraint keeps the sweep from converging.
static bool damps_at_first_order(const Case *setup)
{
    const XpbdParameters *p = setup->parameters;
    bool has_damper = false, has_rigid = false;
    for (size_t k = 0; k < setup->constraints.count; k++) {
        const Constraint *c = &setup->constraints.items[k];
        has_damper |= c->compliance * c->damping > 0;
        has_rigid |= c->compliance == 0;
    }
    const bool is_solved = setup->constraints.count == 1 && p->sweep != XPBD_JACOBI;
    return has_damper && !is_solved && (p->iterations == 1 || has_rigid);
}

double xpbd_order(const Case *setup)
{
    const XpbdParameters *p = setup->parameters;
    return p->integrator == XPBD_BDF2 && !damps_at_first_order(setup) && !xpbd_starts_with_impact(setup) ? 2
                                                                                                         : 1;
}

const char *xpbd_why_another_limit(const Case *setup)
{
    const XpbdParameters *p = setup->parameters;
    const bool may_overshoot = p->sweep == XPBD_JACOBI || p->integrator == XPBD_BDF2;
    if (p->form != XPBD_CLASSIC && !may_overshoot)
        return NULL;
    size_t rigid = 0;
    for (size_t k = 0; k < setup->constraints.count; k++)
        rigid += setup->constraints.items[k].compliance == 0;
    if (p->form == XPBD_CLASSIC && rigid < setup->constraints.count)
        return XPBD_CLASSIC_TURNS_RIGID;
    return may_overshoot && rigid > 1
               ? "On rigid constraints that pull nearly the same way, jacobi and bdf2 can be "
                 "unstable at any step; try more iterations, or less relaxation"
               : NULL;
}
