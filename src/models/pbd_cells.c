// The pair force and the growth of docs/reference/models/cells.md.
#include "core/random.h"
#include "models/models.h"
#include "models/pbd.h"
#include "util/number.h"

#include <inttypes.h>
#include <stdlib.h>

// A growth is tried at every step, unless that would take more than this many values.
#define MOST_RADII_TRIED 1e6
enum { FEWEST_TIMES_TRIED = 4 };

// The search for a pair whose forces differ takes one particle of each kind, and some more of any kind.
enum { MOST_KINDS = 48, FURTHER_PARTICLES = 16, FEWEST_TRIALS = 4096, TRIALS_PER_PAIR = 8 };

bool pbd_is_noisy(const Case *setup)
{
    return setup->model == &pbd_model && ((const PbdParameters *)setup->parameters)->diffusion > 0;
}

bool pbd_reads_columns(const Case *setup)
{
    if (setup->model != &pbd_model)
        return false;
    const PbdParameters *p = setup->parameters;
    return ((p->pair_force.variables | p->growth.variables) & (COLUMN_VARIABLES | COLUMN_J_VARIABLES)) ||
           vector_formula_uses(&p->field, ONLY(VARIABLE_RADIUS) | ONLY(VARIABLE_MASS) | COLUMN_VARIABLES);
}

Bindings pbd_pair_bindings(const Case *setup, size_t i, size_t j, double r, double radius_i, double radius_j,
                           double t)
{
    const Particles *particles = &setup->particles;
    Bindings bindings = {{[VARIABLE_T] = t,
                          [VARIABLE_R] = r,
                          [VARIABLE_RI] = radius_i,
                          [VARIABLE_RJ] = radius_j,
                          [VARIABLE_MI] = particles->mass[i],
                          [VARIABLE_MJ] = particles->mass[j]}};
    for (size_t k = 0; k < particles->column_names.count; k++) {
        bindings.of[VARIABLE_COLUMN + k] = particles->columns[i].e[k];
        bindings.of[VARIABLE_COLUMN_J + k] = particles->columns[j].e[k];
    }
    return bindings;
}

static Bindings bindings_at(const Case *setup, size_t i, size_t j, double r, double t)
{
    return pbd_pair_bindings(setup, i, j, r, case_radius_at(setup, i, t), case_radius_at(setup, j, t), t);
}

double pbd_pair_error_bound(const Case *setup, size_t i, size_t j, double r, double t, double slack,
                            double unit)
{
    const PbdParameters *p = setup->parameters;
    if (r > p->pair_range + slack)
        return 0;
    const Bindings bindings = bindings_at(setup, i, j, fmin(r, p->pair_range), t),
                   given = {{[VARIABLE_T] = unit * t,
                             [VARIABLE_R] = slack,
                             [VARIABLE_RI] = case_radius_error_bound(setup, i, t, unit),
                             [VARIABLE_RJ] = case_radius_error_bound(setup, j, t, unit)}};
    const double at_the_end = r > p->pair_range - slack ? fabs(formula_value(&p->pair_force, &bindings)) : 0;
    return formula_error_bound(&p->pair_force, &bindings, &given, unit) +
           (isfinite(at_the_end) ? at_the_end : 0);
}

typedef struct {
    size_t count, of[MOST_KINDS + FURTHER_PARTICLES + 2 * (MAX_COLUMNS + 2)];
} Sample;

static void add_extremes(Sample *sample, const double *values, size_t stride, size_t count)
{
    size_t least = 0, greatest = 0;
    for (size_t i = 0; i < count; i++) {
        least = values[i * stride] < values[least * stride] ? i : least;
        greatest = values[i * stride] > values[greatest * stride] ? i : greatest;
    }
    sample->of[sample->count++] = least;
    sample->of[sample->count++] = greatest;
}

// Columns with fractions, such as an age, would make each particle a kind of its own.
static bool is_same_kind(const Particles *particles, size_t i, size_t j)
{
    for (size_t k = 0; k < particles->column_names.count; k++) {
        const double a = particles->columns[i].e[k], b = particles->columns[j].e[k];
        if (a != b && (a == floor(a) || b == floor(b)))
            return false;
    }
    return true;
}

static Sample sample_particles(const Particles *particles)
{
    Sample sample = {0};
    for (size_t i = 0; i < particles->count && sample.count < MOST_KINDS; i++) {
        size_t k = 0;
        while (k < sample.count && !is_same_kind(particles, i, sample.of[k]))
            k++;
        if (k == sample.count)
            sample.of[sample.count++] = i;
    }
    for (size_t k = 0; k < FURTHER_PARTICLES && k < particles->count; k++)
        sample.of[sample.count++] =
            particles->count < FURTHER_PARTICLES ? k : k * particles->count / FURTHER_PARTICLES;
    add_extremes(&sample, particles->radius, 1, particles->count);
    add_extremes(&sample, particles->mass, 1, particles->count);
    for (size_t k = 0; k < particles->column_names.count; k++)
        add_extremes(&sample, (const double *)particles->columns + k, sizeof(Columns) / sizeof(double),
                     particles->count);
    return sample;
}

static bool forces_differ(const Case *setup, size_t i, size_t j, double r, double t)
{
    const Formula *force = &((const PbdParameters *)setup->parameters)->pair_force;
    const Bindings on_i = bindings_at(setup, i, j, r, t), on_j = bindings_at(setup, j, i, r, t), none = {{0}};
    const double difference = fabs(formula_value(force, &on_i) - formula_value(force, &on_j));
    return difference > 0 && difference > formula_error_bound(force, &on_i, &none, 4 * ROUNDOFF_DOUBLE) +
                                              formula_error_bound(force, &on_j, &none, 4 * ROUNDOFF_DOUBLE);
}

// By its values, since the text of r - ri - rj or of (type_i - type_j)^2 does not show that it is symmetric.
static bool is_nonreciprocal(const Case *setup)
{
    const PbdParameters *p = setup->parameters;
    if (!(p->pair_force.variables & ~(ONLY(VARIABLE_R) | ONLY(VARIABLE_T))) || setup->particles.count < 2)
        return false;
    const Sample sample = sample_particles(&setup->particles);
    const size_t trials = TRIALS_PER_PAIR + 2 * FEWEST_TRIALS / (sample.count * sample.count);
    Random random = {.seed = 1};
    for (size_t a = 0; a < sample.count; a++)
        for (size_t b = 0; b < a; b++)
            for (size_t k = 0; k < trials && sample.of[a] != sample.of[b]; k++) {
                const double r = random_between(&random, 0, p->pair_range);
                if (forces_differ(setup, sample.of[a], sample.of[b], r,
                                  setup->start + random_between(&random, 0, case_duration(setup))))
                    return true;
            }
    return false;
}

static Status require_rods_clear(const Case *setup, const double *radii, double t, Error *error)
{
    for (size_t k = 0; k < setup->constraints.count; k++) {
        const Constraint *link = &setup->constraints.items[k];
        const size_t i = link->particle[0], j = link->particle[1];
        if (link->kind == CONSTRAINT_DISTANCE &&
            radii[i] + radii[j] > link->rest * (1 + 16 * ROUNDOFF_DOUBLE))
            return FAIL(error, STATUS_BAD_INPUT,
                        "at t = %g, particles %" PRId64 " and %" PRId64
                        " have outgrown the rod between them; lengthen it, or give it a 'stiffness'",
                        t, setup->particles.id[i], setup->particles.id[j]);
    }
    return STATUS_OK;
}

static Status require_sound_growth(const Case *setup, Error *error)
{
    double *radii = calloc(setup->particles.count + 1, sizeof *radii), diameter;
    if (!radii)
        return OUT_OF_MEMORY(error);
    const long samples =
        (long)fmin((double)setup->steps,
                   fmax(FEWEST_TIMES_TRIED, MOST_RADII_TRIED / (double)(setup->particles.count + 100)));
    bool is_sound = true;
    for (long k = 0; k <= samples && is_sound; k++) {
        const double t = case_sample_time(setup, k, samples);
        is_sound = case_radii_at(setup, t, radii, &diameter, error) == STATUS_OK &&
                   require_rods_clear(setup, radii, t, error) == STATUS_OK;
    }
    free(radii);
    return is_sound ? STATUS_OK : STATUS_BAD_INPUT;
}

Status pbd_complete_cells(Case *setup, Completion *completion, Error *error)
{
    PbdParameters *p = setup->parameters;
    const bool has_force = p->pair_force.count > 0, has_range = !isnan(p->pair_range);
    if (has_force != has_range)
        return REJECT(completion, has_force ? "pair_force" : "pair_range", error,
                      "'pair_force' and 'pair_range', the distance at which it ends, go together");
    completion->bad_parameter = "pair_range";
    if (has_force)
        TRY(box_admits_range(&setup->box, p->pair_range, "pair_range", error));
    completion->bad_parameter = "growth";
    if (p->growth.count > 0)
        TRY(require_sound_growth(setup, error));
    p->is_nonreciprocal = is_nonreciprocal(setup);
    return STATUS_OK;
}
