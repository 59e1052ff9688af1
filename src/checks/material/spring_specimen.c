// Stiffness and damping, from half a swing of a strained constraint.
#include "checks/material/specimen.h"
#include "models/constraint_geometry.h"

// Neighbors show a sweep that averages a particle's corrections.
enum { MOST_MEMBERS = 3, MOST_PARTICLES = MOST_MEMBERS * MAX_CONSTRAINT_PARTICLES };

// A neighbor with more than this times the S of the first constraint would need much shorter steps.
#define FASTEST_NEIGHBOR 4

// The farthest that a particle is moved at the start, as a share of the constraint's shortest lever.
#define STRAIN 0.15

// The coarsest step, in radians of the fastest motion.
#define COARSEST 0.25

// Outside these ratios to critical damping, one of the two forces would hide the other.
#define LEAST_DAMPING_RATIO (1.0 / 16)
#define MOST_DAMPING_RATIO 0.5

// For half a swing at the case's own step.
enum { FEWEST_STEPS = 4, MOST_STEPS = 4096 };

// If less than this share of the strain outlasts the first step, the constraint is rigid.
#define LEAST_STRAIN_LEFT 1e-3

// By least squares on m d²x/dt² = -Σ (k C + β dC/dt) ∇C, with central differences.
static Material measure(const Case *setup, const Trajectory *run, double h)
{
    const Particles *p = &setup->particles;
    const Constraint *members = setup->constraints.items;
    double ee = 0, ed = 0, dd = 0, ea = 0, da = 0, strain = 0;
    for (size_t k = 1; k + 1 < run->count; k++) {
        const Frame *frame = &run->frames[k];
        Vec elastic[MOST_PARTICLES] = {0}, damped[MOST_PARTICLES] = {0};
        for (const Constraint *c = members; c < members + setup->constraints.count; c++) {
            const ConstraintState C = constraint_state(c, &setup->box, frame->x, NULL);
            const double rate =
                (constraint_rate(c, &C, frame[1].x) - constraint_rate(c, &C, frame[-1].x)) / (2 * h);
            for (int m = 0; m < c->size; m++) {
                elastic[c->particle[m]] = vec_step(elastic[c->particle[m]], -C.value, C.gradient[m]);
                damped[c->particle[m]] = vec_step(damped[c->particle[m]], -rate, C.gradient[m]);
            }
            strain = fmax(strain, c == members ? fabs(C.value) : 0);
        }
        for (size_t i = 0; i < p->count; i++) {
            const Vec a = second_difference(run, k, i, h);
            ee += vec_dot(elastic[i], elastic[i]) / p->mass[i];
            ed += vec_dot(elastic[i], damped[i]) / p->mass[i];
            dd += vec_dot(damped[i], damped[i]) / p->mass[i];
            ea += vec_dot(elastic[i], a);
            da += vec_dot(damped[i], a);
        }
    }
    Material found = NO_MATERIAL;
    const double determinant = ee * dd - ed * ed;
    const bool is_rigid =
        strain < LEAST_STRAIN_LEFT * fabs(constraint_state(members, &setup->box, p->x, NULL).value);
    // Without any force, nothing moves that a damper could act on.
    const bool is_slack = !(determinant > 0);
    found.of[STIFFNESS] = is_rigid   ? (double)INFINITY
                          : is_slack ? ea / ee
                                     : (ea * dd - da * ed) / determinant;
    found.of[DAMPING] = is_rigid || is_slack ? 0 : (da * ee - ea * ed) / determinant;
    double lost = 0, had = 0;
    for (size_t i = 0; i < p->count; i++) {
        lost += p->mass[i] * vec_dot(p->v[i], vec_sub(p->v[i], run->frames[run->count - 1].v[i]));
        had += p->mass[i] * vec_dot(p->v[i], p->v[i]);
    }
    found.of[DRAG] = lost / (had * h * (double)(run->count - 1));
    return found;
}

// S if no particle were fixed.
static double free_mobility(const Case *setup, const Constraint *c)
{
    const ConstraintState C = constraint_state(c, &setup->box, setup->particles.x, NULL);
    double S = 0;
    for (int m = 0; m < c->size; m++)
        S += vec_dot(C.gradient[m], C.gradient[m]) / setup->particles.mass[c->particle[m]];
    return S;
}

// The compliant constraint of this kind with the most damping for its stiffness, or NULL.
static const Constraint *choose_constraint(const Case *source, ConstraintKind kind)
{
    const Constraint *best = NULL;
    for (size_t k = 0; k < source->constraints.count; k++) {
        const Constraint *c = &source->constraints.items[k];
        if (c->kind == kind && c->compliance > 0 &&
            (!best || c->compliance * c->damping > best->compliance * best->damping) &&
            free_mobility(source, c) > 0)
            best = c;
    }
    return best;
}

// The particles of the members so far: their indices in the source, and their unwrapped places.
typedef struct {
    size_t count, member_count, index[MOST_PARTICLES];
    Vec x[MOST_PARTICLES];
    Constraint members[MOST_MEMBERS];
} Patch;

static size_t place_in(const Patch *patch, size_t i)
{
    size_t k = 0;
    while (k < patch->count && patch->index[k] != i)
        k++;
    return k;
}

// The constraint must share a particle with the patch, unless that is empty.
static void add_member(Patch *patch, const Case *source, const Constraint *c, int shared)
{
    const Vec *x = source->particles.x;
    const size_t anchor = c->particle[shared];
    const Vec origin = patch->count > 0 ? patch->x[place_in(patch, anchor)] : vec(0, 0, 0);
    Constraint *member = &patch->members[patch->member_count++];
    *member = *c;
    for (int m = 0; m < c->size; m++) {
        const size_t i = c->particle[m], k = place_in(patch, i);
        member->particle[m] = (uint32_t)k;
        if (k < patch->count)
            continue;
        patch->index[patch->count++] = i;
        patch->x[k] = vec_add(origin, box_separation(&source->box, x[i], x[anchor]));
    }
}

static Patch patch_around(const Case *source, const Constraint *first)
{
    Patch patch = {0};
    add_member(&patch, source, first, 0);
    const double fastest = FASTEST_NEIGHBOR * free_mobility(source, first);
    for (size_t k = 0; k < source->constraints.count && patch.member_count < MOST_MEMBERS; k++) {
        const Constraint *c = &source->constraints.items[k];
        int shared = 0;
        while (shared < c->size && place_in(&patch, c->particle[shared]) >= (size_t)first->size)
            shared++;
        if (c == first || c->kind != first->kind || shared == c->size)
            continue;
        const double S = free_mobility(source, c);
        if (S > 0 && S <= fastest)
            add_member(&patch, source, c, shared);
    }
    return patch;
}

// All members get the first one's material, and are at rest where they are.
static Status cut_out(Specimen *specimen, const Case *source, const Constraint *first, Error *error)
{
    const Patch patch = patch_around(source, first);
    TRY(specimen_start(specimen, source, patch.count, error));
    Case *setup = &specimen->setup;
    Vec center = vec(0, 0, 0);
    for (size_t k = 0; k < patch.count; k++)
        center = vec_step(center, 1 / (double)patch.count, patch.x[k]);
    for (size_t k = 0; k < patch.count; k++) {
        setup->particles.x[k] = vec_sub(patch.x[k], center);
        setup->particles.mass[k] = source->particles.mass[patch.index[k]];
    }
    for (size_t k = 0; k < patch.member_count; k++) {
        Constraint c = patch.members[k];
        c.compliance = first->compliance;
        c.damping = first->damping;
        c.rest = 0;
        c.rest = constraint_state(&c, &setup->box, setup->particles.x, NULL).value;
        TRY(constraints_append(&setup->constraints, c, error));
    }
    return STATUS_OK;
}

// Strains the first constraint as its own force would, and sends all particles along at about its speed.
static void set_in_motion(Case *setup, double frequency)
{
    Particles *p = &setup->particles;
    const Constraint *c = setup->constraints.items;
    const ConstraintState C = constraint_state(c, &setup->box, p->x, NULL);
    double lever = c->kind == CONSTRAINT_BEND ? 1 / constraint_slope(c, &C) : 0, farthest = 0;
    for (int m = 0; m < c->size; m++) {
        lever = c->kind == CONSTRAINT_BEND ? lever : fmax(lever, box_distance(&setup->box, p->x[m], p->x[0]));
        farthest = fmax(farthest, vec_norm(C.gradient[m]) / p->mass[m]);
    }
    for (int m = 0; m < c->size; m++)
        p->x[m] = vec_step(p->x[m], STRAIN * lever / (farthest * p->mass[m]), C.gradient[m]);
    const Vec way =
        vec_add(vec_unit(C.gradient[c->size - 1]), vec(0.4, 0.3, setup->box.dimension == 3 ? 0.2 : 0));
    for (size_t i = 0; i < p->count; i++)
        p->v[i] = vec_scale(STRAIN * lever * frequency, vec_unit(way));
}

// The material does not depend on the masses, so they may change to bring out both forces.
static void choose_masses(Case *setup)
{
    const Constraint *c = setup->constraints.items;
    const double ratio = c->damping * sqrt(c->compliance * free_mobility(setup, c)) / 2;
    const double wanted = fmax(LEAST_DAMPING_RATIO, fmin(ratio, MOST_DAMPING_RATIO));
    for (size_t i = 0; i < setup->particles.count && ratio > 0; i++)
        setup->particles.mass[i] *= pow(ratio / wanted, 2);
}

Status spring_specimen(Specimen *specimen, const Case *source, ConstraintKind kind, bool as_given,
                       Error *error)
{
    *specimen = (Specimen){0};
    const Constraint *first = choose_constraint(source, kind);
    if (!first)
        return STATUS_OK;
    TRY(cut_out(specimen, source, first, error));
    Case *setup = &specimen->setup;
    if (!as_given)
        choose_masses(setup);
    double S = 0;
    for (size_t k = 0; k < setup->constraints.count; k++)
        S += free_mobility(setup, &setup->constraints.items[k]);
    const double stiffness = 1 / first->compliance,
                 frequency = sqrt(stiffness * free_mobility(setup, setup->constraints.items)),
                 fastest = fmax(sqrt(stiffness * S), first->damping * S);
    setup->step = source->step * (as_given ? 1 : exp2(floor(log2(COARSEST / (fastest * source->step)))));
    const double steps = round(M_PI / (frequency * setup->step));
    if (!(steps >= FEWEST_STEPS && steps <= MOST_STEPS)) {
        case_free(setup);
        return STATUS_OK;
    }
    setup->steps = (long)steps;
    set_in_motion(setup, frequency);
    const double least_rate = 2 * LEAST_DAMPING_RATIO * frequency;
    specimen->asked = (Material){{stiffness, first->damping, 0, (double)NAN}};
    specimen->scale =
        (Material){{stiffness, fmax(first->damping, least_rate * stiffness / (frequency * frequency)),
                    least_rate, (double)NAN}};
    specimen->measure = measure;
    return STATUS_OK;
}
