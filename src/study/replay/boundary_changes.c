// Changes that take a tilt, shear, an open axis, obstacles or the motion of walls out of a case.
#include "study/replay/changes.h"

// In ranges, between the particles' paths and the faces that close an open axis.
#define ROOM 2

// Takes each particle in the image that is nearest to the one of this rank. They then keep their distances
// and relative velocities when the images change.
static void join(Case *setup, size_t rank)
{
    Particles *p = &setup->particles;
    const Vec anchor = p->x[rank];
    for (size_t i = 0; i < p->count; i++) {
        p->v[i] = vec_sub(p->v[i], box_image_velocity(&setup->box, p->x[i], anchor));
        p->x[i] = vec_add(anchor, box_separation(&setup->box, p->x[i], anchor));
    }
    Obstacles *obstacles = case_obstacles(setup);
    for (size_t k = 0; obstacles && k < obstacles->sphere_count; k++)
        obstacles->spheres[k].center =
            vec_add(anchor, box_separation(&setup->box, obstacles->spheres[k].center, anchor));
}

// The first or the last particle keeps its place against the faces, or else its coordinates.
static bool set_tilt(Case *setup, Choice choice, Vec tilt)
{
    const size_t rank = choice.variant % 2 ? setup->particles.count - 1 : 0;
    const Vec anchor = setup->particles.x[rank], fractions = box_fractions(&setup->box, anchor);
    const bool differs = !vec_is_zero(vec_sub(tilt, box_tilt(&setup->box)));
    join(setup, rank);
    box_set_tilt(&setup->box, tilt);
    if (choice.variant < 2)
        shift_content(setup, vec_sub(box_point(&setup->box, fractions), anchor));
    return differs && choice.variant < 4 && choice.share == 1;
}

bool drop_tilt(Candidate *c, Choice choice)
{
    return set_tilt(&c->setup, choice, vec(0, 0, 0));
}

bool reduce_tilt(Candidate *c, Choice choice)
{
    const Box reduced = box_reduced(&c->setup.box);
    return box_is_tilted(&c->setup.box) && set_tilt(&c->setup, choice, box_tilt(&reduced));
}

// Without inertia, the flow becomes a force of each particle's own.
bool drop_shear(Candidate *c, Choice choice)
{
    Case *setup = &c->setup;
    Particles *p = &setup->particles;
    if (setup->box.shear == 0 || choice.variant >= 2 || choice.share < 1)
        return false;
    join(setup, choice.variant == 0 ? 0 : p->count - 1);
    for (size_t i = 0; i < p->count && setup->model->traits(setup).first_order; i++)
        p->force[i] = vec_add(p->force[i], box_flow(&setup->box, p->x[i]));
    setup->box.shear = 0;
    return true;
}

// The clock goes back by whole laps of the images, which leaves each where it is.
bool lessen_strain(Candidate *c, Choice choice)
{
    const Box *box = &c->setup.box;
    if (box->shear == 0 || has_moving_walls(&c->setup))
        return false;
    const double lap = box_side(box, 0) / fabs(box->shear * box_side(box, 1)),
                 laps = floor(c->setup.start / lap);
    const double fewer = floor(pow(laps + 1, 1 - choice.share)) - 1;
    case_set_start(&c->setup, fmod(c->setup.start, lap) + fewer * lap);
    return fewer < laps && choice.variant == 0;
}

// The clock also places moving walls, which cannot follow.
bool start_at_zero(Candidate *c, Choice choice)
{
    const bool is_late = c->setup.start > 0;
    if (c->setup.box.shear != 0)
        join(&c->setup, 0);
    case_set_start(&c->setup, 0);
    return is_late && choice.variant == 0 && !has_moving_walls(&c->setup);
}

// Each open axis gets walls beyond all particles, or seams if walls would be slanted.
bool close_axes(Candidate *c, Choice choice)
{
    Box *box = &c->setup.box;
    const bool has_open_axis = box_has_open_axis(box);
    const double margin = ROOM * c->reach + (double)c->setup.steps * longest_travel_in_a_step(&c->setup);
    for (int axis = 0; axis < box->dimension; axis++) {
        if (!box->open[axis])
            continue;
        double least, most;
        particles_span(&c->setup.particles, axis, &least, &most);
        box->open[axis] = false;
        box->origin.e[axis] = least - margin;
        box_set_side(box, axis, most - least + 2 * margin);
        for (int later = axis + 1; later < box->dimension; later++)
            box->periodic[axis] |= box_edge(box, later).e[axis] != 0;
    }
    return has_open_axis && choice.variant == 0 && choice.share == 1;
}

// Each wall stays where it is at the end of the first step.
bool stop_walls(Candidate *c, Choice choice)
{
    if (!has_moving_walls(&c->setup) || !case_obstacles(&c->setup) || choice.variant > 0 || choice.share < 1)
        return false;
    Box *box = &c->setup.box;
    Obstacles *obstacles = case_obstacles(&c->setup);
    const Box end = box_at(box, case_time(&c->setup, 1));
    Boundaries all;
    boundaries_list(&all, &end, obstacles);
    obstacles->moving_wall_count = 0;
    for (int axis = 0; axis < box->dimension; axis++) {
        if (!box_has_walls(box, axis))
            continue;
        if (!(all.upper.e[axis] > all.lower.e[axis]))
            return false;
        box->origin.e[axis] = all.lower.e[axis];
        box_set_side(box, axis, all.upper.e[axis] - all.lower.e[axis]);
    }
    return true;
}

bool drop_planes(Candidate *c, Choice choice)
{
    Obstacles *obstacles = case_obstacles(&c->setup);
    if (!obstacles || obstacles->plane_count == 0)
        return false;
    obstacles->plane_count = 0;
    return choice.variant == 0 && choice.share == 1;
}

bool drop_spheres(Candidate *c, Choice choice)
{
    Obstacles *obstacles = case_obstacles(&c->setup);
    if (!obstacles || obstacles->sphere_count == 0)
        return false;
    obstacles->sphere_count = 0;
    return choice.variant == 0 && choice.share == 1;
}
