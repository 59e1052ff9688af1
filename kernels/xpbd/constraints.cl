// A sweep over the constraints. In listed and colored order, those of a batch have no common particle, and
// move theirs at once. A Jacobi sweep is one batch that only stores its pushes, for each particle to gather.
#pragma once

#include "../engine/batches.cl"
#include "moves.cl"

typedef struct {
    real per_unit, rest, compliance, damping;
    uint kind, size, particle[4];
} Constraint;

DEVICE Constraint load_constraint(const System *s, const Rules *rules, uint c)
{
    const DeviceConstraint a = s->constraints[c];
    ConstraintDetail b = {0, 0, KIND_DISTANCE, 2, {0, 0}};
    if (!rules->only_undamped_distances)
        b = s->constraint_details[c];
    const Constraint whole = {a.per_unit,
                              a.rest,
                              a.compliance,
                              b.damping,
                              b.kind,
                              b.size,
                              {a.particle[0], a.particle[1], b.particle[0], b.particle[1]}};
    return whole;
}

// In the constraint's own unit.
DEVICE real3 edge(const System *s, const Constraint *constraint, uint to, uint from)
{
    return constraint->per_unit * separation(s, to, from);
}

DEVICE Measure measure_of(const System *s, const Constraint *constraint)
{
    const uint *id = constraint->particle;
    const real3 e1 = edge(s, constraint, id[1], id[0]);
    if (constraint->kind == KIND_DISTANCE)
        return distance_measure(e1);
    const bool is_bend = constraint->kind == KIND_BEND, is_flat = constraint->size == 3;
    const real3 e2 = edge(s, constraint, id[2], is_bend && is_flat ? id[1] : id[0]);
    if (is_flat)
        return is_bend ? joint_measure(e1, e2) : area_measure(e1, e2);
    const real3 e3 = edge(s, constraint, id[3], id[0]);
    return is_bend ? hinge_measure(e1, e2, e3) : volume_measure(e1, e2, e3);
}

// What the sliding images add to the change of a measure. A bend in 2D reaches x_2 by way of x_1.
DEVICE real change_by_images(const System *s, const Rules *rules, const Constraint *constraint, Measure m)
{
    const uint *id = constraint->particle;
    const real3 none = (real3)(0), d1 = partner_image_move(s, rules, id[0], id[1]);
    const bool is_joint = constraint->kind == KIND_BEND && constraint->size == 3;
    const real3 d2 = constraint->size < 3 ? none
                                          : partner_image_move(s, rules, is_joint ? id[1] : id[0], id[2]) +
                                                (is_joint ? d1 : none);
    const real3 d3 = constraint->size < 4 ? none : partner_image_move(s, rules, id[0], id[3]);
    return measure_change(m, none, d1, d2, d3);
}

// Moves the k-th particle of constraint c by its w times the impulse.
DEVICE void push(const System *s, uint c, uint k, uint i, real4 move, real3 impulse)
{
    if (s->space.pushes_per_constraint > 0)
        s->pushes[c * s->space.pushes_per_constraint + k] = (real4)(move.w * impulse, 0);
    else if (move.w != 0)
        add_to_move(s, i, move, move.w * impulse);
}

DEVICE void xpbd_project(const System *s, const Rules *rules, uint c)
{
    const Constraint constraint = load_constraint(s, rules, c);
    const uint *id = constraint.particle;
    const real4 d0 = s->moves[id[0]], d1 = s->moves[id[1]];
    const real4 d2 = constraint.size > 2 ? s->moves[id[2]] : (real4)(0);
    const real4 d3 = constraint.size > 3 ? s->moves[id[3]] : (real4)(0);
    const Measure m = measure_of(s, &constraint);
    const real excess = m.value - constraint.rest;
    const real C = constraint.kind == KIND_BEND ? principal_angle(excess) : excess;
    const real S = constraint_mobility(m, (real4)(d0.w, d1.w, d2.w, d3.w));
    real change = constraint.per_unit * measure_change(m, d0.xyz, d1.xyz, d2.xyz, d3.xyz);
    if (box_is_sheared(&s->space.box) && constraint.damping != 0)
        change += constraint.per_unit * change_by_images(s, rules, &constraint, m);
    const real lambda = s->tick.pass > 0 ? s->constraint_details[c].multiplier : 0;
    const real delta = S == 0 ? 0
                       : rules->classic
                           ? classic_delta(C, S, rules->stiffness, rules->relaxation)
                           : compliant_delta(C, change, S, lambda, constraint.compliance, constraint.damping,
                                             per_tau_of(s, rules), rules->relaxation);
    if (s->tick.pass + 1 < rules->iterations)
        s->constraint_details[c].multiplier = lambda + delta;
    const real scale = delta / constraint.per_unit;
    push(s, c, 0, id[0], d0, scale * gradient_by_0(m));
    push(s, c, 1, id[1], d1, scale * m.by_1);
    if (constraint.size > 2)
        push(s, c, 2, id[2], d2, scale * m.by_2);
    if (constraint.size > 3)
        push(s, c, 3, id[3], d3, scale * m.by_3);
}
KERNEL_FOR_BATCHES(xpbd_project)

DEVICE void xpbd_gather(const System *s, const Rules *rules, uint i)
{
    real3 sum = (real3)(0);
    for (uint k = s->first_push[i]; k < s->first_push[i + 1]; k++)
        sum += s->pushes[s->own_pushes[k]].xyz;
    add_to_move(s, i, s->moves[i], sum);
}
KERNEL_FOR(xpbd_gather)
