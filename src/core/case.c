#include "core/case.h"

#include "util/number.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

Case case_with_step(const Case *setup, double step)
{
    Case view = *setup;
    view.step = step;
    view.steps = lround(case_duration(setup) / step);
    return view;
}

Case case_as_given(const Case *setup)
{
    Case view = *setup;
    if (setup->given_step > 0 && case_duration(setup) <= setup->given_duration * (1 + 8 * ROUNDOFF_DOUBLE)) {
        view.step = setup->given_step;
        view.steps = lround(setup->given_duration / setup->given_step);
    }
    return view;
}

Case case_from_frame(const Case *setup, const Frame *frame, long steps)
{
    Case view = *setup;
    view.particles.x = frame->x;
    view.particles.v = frame->v;
    view.particles.columns = frame->columns ? frame->columns : setup->particles.columns;
    case_set_start(&view, case_time(setup, frame->step));
    view.steps = steps;
    return view;
}

Status case_whole_mesh(const Case *setup, Mesh *mesh, Error *error)
{
    *mesh = (Mesh){0};
    for (size_t k = 0; k < setup->mesh.count; k++)
        TRY(mesh_add(mesh, setup->mesh.items[k], error));
    for (size_t k = setup->mesh_constraints; k < setup->constraints.count; k++) {
        const Constraint *constraint = &setup->constraints.items[k];
        const uint32_t *p = constraint->particle;
        const bool is_joint = constraint->size == 3;
        if (constraint->kind != CONSTRAINT_BEND) {
            TRY(mesh_add(mesh, (Element){constraint->size, {p[0], p[1], p[2], p[3]}}, error));
            continue;
        }
        TRY(mesh_add(mesh,
                     is_joint ? (Element){SEGMENT, {p[0], p[1]}} : (Element){TRIANGLE, {p[0], p[1], p[2]}},
                     error));
        TRY(mesh_add(mesh,
                     is_joint ? (Element){SEGMENT, {p[1], p[2]}} : (Element){TRIANGLE, {p[1], p[0], p[3]}},
                     error));
    }
    return mesh->count > setup->mesh.count ? mesh_drop_repeats(mesh, setup->particles.count, error)
                                           : STATUS_OK;
}

bool case_has_fixed(const Case *setup)
{
    for (size_t i = 0; i < setup->particles.count; i++)
        if (setup->particles.fixed[i])
            return true;
    return false;
}

void laws_respect_fixed(const Case *setup, Laws *laws)
{
    if (case_has_fixed(setup))
        laws_revoke(laws, LAW(MOMENTUM) | LAW(ANGULAR_MOMENTUM) | LAW(DRIFT),
                    "fixed particles hold the others back");
}

bool case_parameter_is_default(const Case *setup, const Parameter *parameter)
{
    return parameter->type == PARAMETER_CONSTRAINTS
               ? setup->constraints.count == 0
               : parameter_is_default(parameter, setup->parameters, setup->box.dimension);
}

static Status require_room(const Case *setup, size_t i, double radius, Error *error)
{
    const Box *box = &setup->box;
    for (int axis = 0; box->bounded && axis < box->dimension; axis++)
        if (!box->open[axis] && 2 * radius > box_width(box, axis) * (box->periodic[axis] ? 0.5 : 1))
            return FAIL(error, STATUS_BAD_INPUT,
                        "particle %" PRId64 " is %g wide, more than %s (%g along %c)", setup->particles.id[i],
                        2 * radius, box->periodic[axis] ? "half the periodic box" : "the box",
                        box_width(box, axis), AXIS_NAMES[axis]);
    return STATUS_OK;
}

Status case_complete_radii(Case *setup, double usual, Completion *completion, Error *error)
{
    for (size_t i = 0; i < setup->particles.count; i++) {
        double *radius = &setup->particles.radius[i];
        if (isnan(*radius))
            *radius = usual;
        if (!case_growth(setup) && require_room(setup, i, *radius, error) != STATUS_OK)
            return REJECT(completion, *radius == usual ? "radius" : "particles", error, "%s", error->message);
    }
    return STATUS_OK;
}

static Bindings given_bindings(const Particles *particles, size_t i, double t)
{
    Bindings bindings = {{[VARIABLE_T] = t,
                          [VARIABLE_ID] = (double)particles->id[i],
                          [VARIABLE_RADIUS] = particles->radius[i],
                          [VARIABLE_MASS] = particles->mass[i]}};
    for (size_t k = 0; k < particles->column_names.count; k++)
        bindings.of[VARIABLE_COLUMN + k] = particles->columns[i].e[k];
    return bindings;
}

double case_radius_at(const Case *setup, size_t i, double t)
{
    const Formula *growth = case_growth(setup);
    if (!growth)
        return setup->particles.radius[i];
    const Bindings bindings = given_bindings(&setup->particles, i, t);
    return formula_value(growth, &bindings);
}

Status case_radii_at(const Case *setup, double t, double *radii, double *diameter, Error *error)
{
    size_t widest = 0;
    *diameter = 0;
    for (size_t i = 0; i < setup->particles.count; i++) {
        radii[i] = case_radius_at(setup, i, t);
        if (!(radii[i] > 0 && isfinite(radii[i])))
            return FAIL(error, STATUS_BLEW_UP,
                        "at t = %g, 'growth' gives particle %" PRId64
                        " the radius %g, which must be positive and finite",
                        t, setup->particles.id[i], isnan(radii[i]) ? (double)NAN : radii[i]);
        widest = radii[i] > radii[widest] ? i : widest;
        *diameter = 2 * radii[widest];
    }
    if (*diameter > 0 && require_room(setup, widest, radii[widest], error) != STATUS_OK)
        return FAIL(error, STATUS_BLEW_UP, "at t = %g, %s", t, error->message);
    return STATUS_OK;
}

double case_radius_error_bound(const Case *setup, size_t i, double t, double unit)
{
    const Formula *growth = case_growth(setup);
    if (!growth)
        return 0;
    const Bindings bindings = given_bindings(&setup->particles, i, t);
    return formula_error_bound(growth, &bindings, &(Bindings){{[VARIABLE_T] = unit * t}}, unit);
}

Bindings case_bindings(const Case *setup, size_t i, Vec x, Vec v, double t)
{
    Bindings bindings = given_bindings(&setup->particles, i, t);
    bindings.of[VARIABLE_RADIUS] = case_radius_at(setup, i, t);
    for (int axis = 0; axis < 3; axis++) {
        bindings.of[VARIABLE_X + axis] = x.e[axis];
        bindings.of[VARIABLE_VX + axis] = v.e[axis];
    }
    return bindings;
}

// Whether all that the formula reads is the same for both.
static bool grow_alike(const Case *setup, size_t i, size_t j)
{
    const Particles *particles = &setup->particles;
    const VariableSet read = case_growth(setup)->variables;
    return !(read & (ONLY(VARIABLE_ID) | COLUMN_VARIABLES)) &&
           (!(read & ONLY(VARIABLE_RADIUS)) || particles->radius[i] == particles->radius[j]) &&
           (!(read & ONLY(VARIABLE_MASS)) || particles->mass[i] == particles->mass[j]);
}

double case_largest_diameter_among(const Case *setup, long samples)
{
    const Formula *growth = case_growth(setup);
    double radius = 0;
    if (!growth) {
        for (size_t i = 0; i < setup->particles.count; i++)
            radius = fmax(radius, setup->particles.radius[i]);
        return 2 * radius;
    }
    samples = samples < setup->steps ? samples : setup->steps;
    // The last particle comes first, since radii often rise with the id. Most others then need only a bound.
    for (size_t n = 0, count = setup->particles.count; n < count; n++) {
        const size_t i = (n + count - 1) % count;
        if (n > 1 && grow_alike(setup, i, i - 1))
            continue;
        Bindings bindings = given_bindings(&setup->particles, i, setup->start);
        if (samples > 8 && formula_upper_bound(growth, &bindings, case_time(setup, setup->steps)) <= radius)
            continue;
        for (long k = 0; k <= samples; k++) {
            bindings.of[VARIABLE_T] = case_sample_time(setup, k, samples);
            radius = fmax(radius, formula_value(growth, &bindings));
        }
    }
    return 2 * radius;
}

double case_largest_diameter(const Case *setup)
{
    return case_largest_diameter_among(setup, 32);
}

Status case_admits_step(const Case *setup, double step, const char *what, Error *error)
{
    if (round(case_duration(setup) / step) > MAX_STEPS)
        return FAIL(error, STATUS_BAD_INPUT, "%s has more than the limit of %d steps", what, MAX_STEPS);
    return STATUS_OK;
}

Status case_copy(Case *copy, const Case *source, Error *error)
{
    *copy = *source;
    copy->particles = (Particles){0};
    copy->constraints = (Constraints){0};
    copy->mesh = (Mesh){0};
    copy->mesh_constraints = 0;
    copy->past = (Past){0};
    copy->parameters = malloc(source->model->parameters_size);
    if (!copy->parameters)
        return OUT_OF_MEMORY(error);
    memcpy(copy->parameters, source->parameters, source->model->parameters_size);
    Status status = particles_copy(&copy->particles, &source->particles, error);
    if (status == STATUS_OK)
        status = constraints_copy(&copy->constraints, &source->constraints, error);
    if (status != STATUS_OK)
        case_free(copy);
    return status;
}

void case_free(Case *setup)
{
    particles_free(&setup->particles);
    constraints_free(&setup->constraints);
    mesh_free(&setup->mesh);
    free(setup->parameters);
    setup->parameters = NULL;
}

Status case_keep_particles(Case *setup, const bool *keep, Error *error)
{
    Particles *particles = &setup->particles;
    uint32_t *new_index = malloc((particles->count + 1) * sizeof *new_index), kept = 0;
    if (!new_index)
        return OUT_OF_MEMORY(error);
    for (size_t i = 0; i < particles->count; i++) {
        new_index[i] = keep[i] ? kept : REMOVED_PARTICLE;
        if (keep[i])
            particles_assign(particles, kept++, particles, i);
    }
    particles->count = kept;
    constraints_renumber(&setup->constraints, new_index);
    mesh_free(&setup->mesh);
    setup->mesh_constraints = 0;
    free(new_index);
    return STATUS_OK;
}

bool case_rescale(Case *setup, Units units)
{
    if (!setup->model->rescale || !setup->model->rescale(setup, units))
        return false;
    const double speed = units.length / units.time,
                 force = setup->model->traits(setup).first_order ? speed : speed / units.time;
    Particles *p = &setup->particles;
    for (size_t i = 0; i < p->count; i++) {
        p->x[i] = vec_scale(units.length, p->x[i]);
        p->v[i] = vec_scale(speed, p->v[i]);
        p->force[i] = vec_scale(force, p->force[i]);
        p->radius[i] *= units.length;
        p->mass[i] *= units.mass;
    }
    setup->box = box_scaled(&setup->box, units.length);
    setup->box.shear /= units.time;
    case_set_start(setup, setup->start * units.time);
    setup->step *= units.time;
    setup->given_step *= units.time;
    setup->given_duration *= units.time;
    return true;
}

Status case_blew_up(const Case *setup, long step, size_t particle, Error *error)
{
    return FAIL(error, STATUS_BLEW_UP,
                "the run blew up: particle %" PRId64 " is not finite at step %ld (h = %g)",
                setup->particles.id[particle], step, setup->step);
}
