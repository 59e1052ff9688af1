// A case is everything that determines one run. A model says what its parameters are and which laws it obeys.
#pragma once

#include "core/formula.h"
#include "core/frame.h"
#include "core/laws.h"
#include "core/mesh.h"
#include "core/parameter.h"
#include "core/particles.h"

#define MAX_STEPS 1000000000

typedef struct Model Model;

typedef struct Case {
    const Model *model;
    Box box;
    Particles particles; // sorted by id, and wrapped
    Constraints constraints;
    // A body's mesh, and how many constraints, from the first, were made from it. No run depends on these,
    // and a copy has neither.
    Mesh mesh;
    size_t mesh_constraints;
    void *parameters; // the model's own struct
    double start, step;
    long steps;
    // The step and the duration that the experiment gives, or 0. A check's views of the case keep them.
    double given_step, given_duration;
    // What a probe of rounding has added to the start. A Brownian path leaves it out: it is so rough that a
    // rounding of its time would excuse real errors.
    double clock_error;
    Past past; // set only for the reference, which then goes on from the start as if it had not stopped
} Case;

// What completing a case needs to know, and where it reports the parameter at fault.
typedef struct {
    double lattice_spacing; // of a built-in scene, or NaN
    const char *bad_parameter;
    ItemList constraints;  // as the user wrote them, for the model to check and add to the case
    size_t bad_constraint; // the place in that list of the one at fault, from 1; else 0
} Completion;

// The particle columns that a model reads, besides the ids and the positions.
typedef struct {
    bool velocity, force, radius, mass, fixed;
} ModelColumns;

// The factors by which the numbers of a case change when it is written in other units.
typedef struct {
    double length, time, mass;
} Units;

struct Model {
    const char *name, *summary;
    const Parameter *parameters;
    size_t parameters_size;
    // Optional: fills in the defaults that depend on other values, and rejects what makes no sense.
    Status (*complete)(Case *setup, Completion *completion, Error *error);
    Laws (*laws)(const Case *setup);
    Traits (*traits)(const Case *setup);
    // The force per unit mass from outside, on particle i at x, at the time when the case starts. Leave out
    // a force that depends on the velocity, and revoke the laws of momentum and drift for it.
    Vec (*outer_force)(const Case *setup, size_t i, Vec x);
    // Changes the parameters to those of another method for the same physical system.
    void (*change_method)(void *parameters);
    // Optional: changes the parameters to other units. False if they have a part that it cannot change.
    bool (*rescale)(Case *setup, Units units);
    // Optional: the formula that gives a particle's radius at a time, or NULL if this case's radii stay.
    const Formula *(*growth)(const Case *setup);
    bool on_grid; // it has fields and no particles, and runs through core/grid/grid_run.h
    ModelColumns uses;
    bool takes_points; // a particle may have the radius 0
};

#define REJECT(completion, parameter, error, ...) \
    ((completion)->bad_parameter = (parameter), FAIL(error, STATUS_BAD_INPUT, __VA_ARGS__))

static inline double case_time(const Case *setup, long step)
{
    return setup->start + (double)step * setup->step;
}

// The box goes with the clock, so the start is changed only through this.
static inline void case_set_start(Case *setup, double start)
{
    setup->start = setup->box.time = start;
}

// The time of the k-th of `samples` + 1 steps that are spread over the run, from its start to its end.
static inline double case_sample_time(const Case *setup, long k, long samples)
{
    return case_time(setup, k > 0 ? k * setup->steps / samples : 0);
}

static inline double case_duration(const Case *setup)
{
    return (double)setup->steps * setup->step;
}

static inline Frame case_first_frame(const Case *setup)
{
    const Particles *particles = &setup->particles;
    return (Frame){.time = setup->start,
                   .count = particles->count,
                   .x = particles->x,
                   .v = particles->v,
                   .columns = particles->column_names.count == 0 ? particles->columns : NULL};
}

// A view of the same case over the same time with another step. It shares its arrays: do not free it.
Case case_with_step(const Case *setup, double step);

// A view, likewise, with the given step and duration. A view that lasts longer than that is returned as it
// is.
Case case_as_given(const Case *setup);

// A view, likewise, that starts from `frame` and takes `steps` steps.
Case case_from_frame(const Case *setup, const Frame *frame, long steps);

// The body's mesh and the shapes of all other constraints, with no repeats. Free it even if this fails.
Status case_whole_mesh(const Case *setup, Mesh *mesh, Error *error);

bool case_has_fixed(const Case *setup);

// For a row of the model's parameters.
bool case_parameter_is_default(const Case *setup, const Parameter *parameter);

// Takes away the laws that a fixed particle breaks, if there is one.
void laws_respect_fixed(const Case *setup, Laws *laws);

// Gives the usual radius to the particles that have none, and refuses one that is too wide for the box.
Status case_complete_radii(Case *setup, double usual, Completion *completion, Error *error);

// `particles.radius` is the radius that a particle was given. With growth, it has another at each time. A
// case whose parameters are still to be read has no growth.
static inline const Formula *case_growth(const Case *setup)
{
    return setup->model->growth && setup->parameters ? setup->model->growth(setup) : NULL;
}

double case_radius_at(const Case *setup, size_t i, double t);

// All of them, and the largest diameter. One that is not positive, or too wide for the box, is a blow-up.
Status case_radii_at(const Case *setup, double t, double *radii, double *diameter, Error *error);

// How far off a solver's radius may be, if each of its operations rounds by `unit`.
double case_radius_error_bound(const Case *setup, size_t i, double t, double unit);

// Over the whole run. Growing radii are taken at `samples` + 1 of its steps, or at all if there are no more.
double case_largest_diameter_among(const Case *setup, long samples);
double case_largest_diameter(const Case *setup); // with a few dozen samples

// The PARTICLE_VARIABLES of particle i at the time t, with the radius that it has then, and its x and v.
Bindings case_bindings(const Case *setup, size_t i, Vec x, Vec v, double t);

// Refuses a step that would cut the run into more than MAX_STEPS. An unset one passes.
Status case_admits_step(const Case *setup, double step, const char *what, Error *error);

Status case_copy(Case *copy, const Case *source, Error *error);
void case_free(Case *setup);

// Removes the particles that are not marked, and their constraints. Not for a view.
Status case_keep_particles(Case *setup, const bool *keep, Error *error);

// The same motion in other units. False, with the case unchanged, if the model cannot do that. Not for a
// view.
bool case_rescale(Case *setup, Units units);

// Fills `error` and returns STATUS_BLEW_UP.
Status case_blew_up(const Case *setup, long step, size_t particle, Error *error);
