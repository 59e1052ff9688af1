#include "models/energy.h"

#include "models/constraint_geometry.h"

double elastic_energy(const Case *setup, const Frame *frame)
{
    const Box box = box_at(&setup->box, frame->time);
    double energy = 0;
    for (size_t k = 0; k < setup->constraints.count; k++) {
        const Constraint *c = &setup->constraints.items[k];
        if (c->compliance > 0)
            energy += constraint_energy(c, constraint_state(c, &box, frame->x, NULL).value);
    }
    return energy;
}

double work_of_step(const Case *setup, const Frame *before, const Frame *frame)
{
    const Particles *p = &setup->particles;
    const Box box = box_at(&setup->box, frame->time), box_before = box_at(&setup->box, before->time);
    double work = 0;
    for (size_t i = 0; i < frame->count; i++)
        work -= (setup->model->uses.mass ? p->mass[i] : 1) *
                vec_dot(setup->model->outer_force(setup, i, p->x[i]),
                        box_separation(&box, frame->x[i], before->x[i]));
    for (size_t k = 0; k < setup->constraints.count; k++) {
        const Constraint *c = &setup->constraints.items[k];
        if (c->compliance * c->damping == 0)
            continue;
        const double change = constraint_state(c, &box, frame->x, NULL).value -
                              constraint_state(c, &box_before, before->x, NULL).value;
        work += c->damping * pow(c->kind == CONSTRAINT_BEND ? remainder(change, 2 * M_PI) : change, 2) /
                setup->step;
    }
    return work;
}
