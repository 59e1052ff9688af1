// One particle slides around another, through the groove between two fixed ones, or along a sphere.
#include "models/pbd.h"
#include "reference/oracles/encounter.h"
#include "reference/oracles/oracles.h"

typedef struct {
    size_t mover;
    double share;      // of the deflection that the mover takes; the other particle takes the rest
    Vec center, drift; // of what it meets
    double reach;      // the distance from there at which they touch
    bool hollow;       // it meets a sphere from within
    Vec start;         // its place from the center
    Encounter encounter;
} Slide;

static Vec drift_of(const Case *setup, size_t i)
{
    return setup->particles.fixed[i] ? vec(0, 0, 0)
                                     : setup->model->outer_force(setup, i, setup->particles.x[i]);
}

// A single free particle meets the two as if they were one sphere.
static Status meet_groove(const Case *setup, Slide *s, Error *error)
{
    const Particles *particles = &setup->particles;
    const size_t free = s->mover, a = (free + 1) % 3, b = (free + 2) % 3;
    const Vec half = vec_scale(0.5, box_separation(&setup->box, particles->x[b], particles->x[a]));
    const Vec axis = vec_unit(half), drift = drift_of(setup, free);
    const double touching = particles->radius[free] + particles->radius[a];
    s->center = vec_add(particles->x[a], half);
    const double off_plane = vec_dot(box_separation(&setup->box, particles->x[free], s->center), axis);
    if (setup->box.shear != 0)
        return DECLINE(error, "it knows no groove under shear");
    if (!particles->fixed[a] || !particles->fixed[b] || particles->radius[a] != particles->radius[b] ||
        fabs(off_plane) > PREMISE_TOLERANCE * touching ||
        fabs(vec_dot(drift, axis)) > PREMISE_TOLERANCE * vec_norm(drift))
        return DECLINE(
            error, "of three particles, two must be fixed and equal, with the third moving midway between");
    s->reach = sqrt(fmax(0, touching * touching - vec_dot(half, half)));
    return STATUS_OK;
}

static void meet_particle(const Case *setup, Slide *s)
{
    const Particles *particles = &setup->particles;
    const size_t other = 1 - s->mover;
    s->center = particles->x[other];
    s->drift = drift_of(setup, other);
    s->reach = particles->radius[0] + particles->radius[1];
    if (!particles->fixed[other])
        s->share = particles->mass[other] / (particles->mass[s->mover] + particles->mass[other]);
}

static Status meet_sphere(const Case *setup, Slide *s, Error *error)
{
    const Obstacles *obstacles = &((const PbdParameters *)setup->parameters)->obstacles;
    if (obstacles->sphere_count != 1 || setup->particles.fixed[0])
        return DECLINE(error, "a single particle must be free, and have one sphere to meet");
    const Sphere *sphere = obstacles->spheres;
    s->center = sphere->center;
    s->hollow = sphere->hollow;
    s->reach = sphere->radius + (sphere->hollow ? -1 : 1) * setup->particles.radius[0];
    return s->reach > 0 ? STATUS_OK : DECLINE(error, "the particle has no room in the sphere");
}

static Status start_encounter(const Case *setup, Slide *s, Error *error)
{
    const Box *box = &setup->box;
    const Vec x = setup->particles.x[s->mover], own = drift_of(setup, s->mover);
    s->start = box_separation(box, x, s->center);
    if ((s->hollow ? -1 : 1) * (vec_norm(s->start) - s->reach) < -PREMISE_TOLERANCE * s->reach)
        return DECLINE(error, "the particles overlap at the start");
    Vec drift = box_relative_velocity(box, x, s->center, own, s->drift);
    if (box->shear != 0) {
        const Vec flow = vec(box->shear * s->start.e[1], 0, 0);
        if (vec_norm(vec_sub(drift, flow)) >
            PREMISE_TOLERANCE * (vec_norm(own) + fabs(box->shear) * (vec_largest(x) + box_side(box, 1))))
            return DECLINE(error, "under shear, the flow alone must bring the two together: give them equal "
                                  "forces, and put one that is fixed at the box's middle height");
        drift = flow;
    }
    s->encounter = encounter_of(s->start, drift, s->reach, s->hollow, box->shear != 0);
    return STATUS_OK;
}

// The flow is linear, so the center of mass moves as it would without the contact.
static Status place(const Case *setup, void *context, const Boundaries *now, Frame *frame, Error *error)
{
    const Slide *s = context;
    const double t = elapsed(setup, frame);
    const Vec p = encounter_position(&s->encounter, t);
    if (!s->hollow && may_meet_again(&setup->box, p, s->reach))
        return DECLINE(error, "the particles could meet again through the seam");
    const Vec deflection = vec_step(vec_sub(p, s->start), -s->encounter.speed * t, s->encounter.along);
    for (size_t i = 0; i < frame->count; i++) {
        Vec drift = drift_of(setup, i);
        drift.e[0] += setup->box.shear * drift.e[1] * t / 2;
        const Vec free_path = vec_step(setup->particles.x[i], t, drift);
        frame->x[i] = vec_step(free_path, i == s->mover ? s->share : s->share - 1, deflection);
    }
    const BoundaryRange sphere = {now->count - (frame->count == 1), now->count};
    return require_clear_of_boundaries(setup, now, frame->x, sphere, error);
}

static Status solve(const Case *setup, const OracleRequest *request, Answer *answer, Error *error)
{
    (void)request;
    const size_t count = setup->particles.count;
    if (!pbd_is_plain(setup))
        return DECLINE(error, "it knows no field, adhesion, links, pair force, growth or noise");
    if (((const PbdParameters *)setup->parameters)->attraction != 0 || count < 1 || count > 3)
        return DECLINE(error, "it needs one, two or three particles and no attraction");
    Slide s = {.share = 1};
    while (s.mover + 1 < count && setup->particles.fixed[s.mover])
        s.mover++;
    if (count == 2)
        meet_particle(setup, &s);
    else
        TRY((count == 1 ? meet_sphere : meet_groove)(setup, &s, error));
    TRY(start_encounter(setup, &s, error));
    return sample_closed_form(setup, place, &s, answer, error);
}

const Oracle sliding_oracle = {
    "pbd", "closed form: a particle slides around another, through a groove or along a sphere",
    .solve = solve};
