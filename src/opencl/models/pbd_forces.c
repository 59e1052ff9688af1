#include "opencl/models/pbd_forces.h"

#include "models/pbd.h"
#include "opencl/formula_source.h"
#include "opencl/models/growth_bound.h"
#include "opencl/models/plans.h"

#include <Random123/philox.h>
#include <stdlib.h>

static void generate(const Case *setup, Text *source)
{
    static const char *const NAMES[] = {"field_x", "field_y", "field_z"};
    const PbdParameters *p = setup->parameters;
    const VectorFormula *field = &p->field;
    text_printf(source, "#line 1 \"generated from the formulas\"\n");
    // Noise is slow to compile, so formulas get it only if they need it. All other cases share one program.
    const bool has_formula = field->dimension > 0 || p->pair_force.count > 0 || p->growth.count > 0;
    text_printf(source, "DEVICE bool may_have_noise(void)\n{\n    return %d;\n}\n",
                p->diffusion > 0 || !has_formula);
    formula_append_source(source, "pair_force_at", &p->pair_force);
    formula_append_source(source, "growth_at", &p->growth);
    for (int axis = 0; axis < 3 && axis < field->dimension; axis++)
        formula_append_source(source, NAMES[axis], &field->axes[axis]);
    text_printf(source, "DEVICE real3 field_at(const Variables *in)\n{\n    return (real3)(");
    for (int axis = 0; axis < 3; axis++)
        text_printf(source, axis < field->dimension ? "%s%s(in)" : "%s0", axis ? ", " : "", NAMES[axis]);
    text_printf(source, ");\n}\n");
}

typedef struct {
    uint64_t turn;
    size_t a, b, link;
} Rod;

static int by_turn(const void *left, const void *right)
{
    const uint64_t a = ((const Rod *)left)->turn, b = ((const Rod *)right)->turn;
    return (a > b) - (a < b);
}

static Rod rod_of(const Case *setup, size_t link)
{
    const PbdParameters *p = setup->parameters;
    const size_t a = setup->constraints.items[link].particle[0],
                 b = setup->constraints.items[link].particle[1];
    philox2x32_ctr_t pair = {{(uint32_t)(a < b ? a : b), (uint32_t)(a < b ? b : a)}};
    if (p->sweep == SWEEP_SHUFFLED)
        pair = philox2x32(pair, (philox2x32_key_t){{(uint32_t)p->seed}});
    return (Rod){(uint64_t)pair.v[0] << 32 | pair.v[1], a, b, link};
}

// By link: a rod comes in the round after all earlier ones that share a particle with it. Raises `count` to
// the number of rounds.
static unsigned *plan_rounds(const Case *setup, Pool *pool, unsigned *count)
{
    const PbdParameters *p = setup->parameters;
    unsigned *rounds = POOL_NEW(pool, unsigned, setup->constraints.count),
             *free_from = POOL_NEW(pool, unsigned, setup->particles.count);
    Rod *rods = POOL_NEW(pool, Rod, setup->constraints.count);
    if (pool->failed || p->sweep == SWEEP_JACOBI)
        return rounds;
    size_t rod_count = 0;
    for (size_t k = 0; k < setup->constraints.count; k++)
        if (setup->constraints.items[k].kind == CONSTRAINT_DISTANCE)
            rods[rod_count++] = rod_of(setup, k);
    qsort(rods, rod_count, sizeof *rods, by_turn);
    for (const Rod *rod = rods; rod < rods + rod_count; rod++) {
        const unsigned round = free_from[rod->a] > free_from[rod->b] ? free_from[rod->a] : free_from[rod->b];
        rounds[rod->link] = round;
        free_from[rod->a] = free_from[rod->b] = round + 1;
        *count = round < *count ? *count : round + 1;
    }
    return rounds;
}

static void list_force_states(const Case *setup, const ConstraintTable tables[2], const unsigned *rounds,
                              const Plan *plan, ForceState *force_states, LinkEnd *link_ends)
{
    const Constraint *links = setup->constraints.items;
    const Particles *particles = &setup->particles;
    const unsigned seed = (unsigned)((const PbdParameters *)setup->parameters)->seed;
    unsigned listed = 0;
    for (size_t i = 0; i < particles->count; i++) {
        const uint64_t id = (uint64_t)particles->id[i];
        force_states[i] =
            (ForceState){to_real4(particles->force[i], 0),
                         .own_id = to_two_float(plan->precision, (double)particles->id[i]),
                         .first_link = listed, .path = {(unsigned)id, (unsigned)(id >> 32), seed}};
        for (const ConstraintTable *table = tables; table < tables + 2; table++) {
            FOR_EACH_CONSTRAINT_OF (k, table, i) {
                const Constraint *link = table->entries[k];
                link_ends[listed++] = (LinkEnd){
                    link->rest, link->stiffness / plan->mass_unit, (unsigned)constraint_partner(link, i),
                    link->kind == CONSTRAINT_DISTANCE ? rounds[link - links] : SPRING};
            }
        }
    }
    force_states[particles->count].first_link = listed;
}

// Each system has `count` items in the buffer.
static Status upload_share(Pipeline *pipeline, size_t buffer, size_t system, size_t count, const void *items,
                           Error *error)
{
    return pipeline_upload(pipeline, buffer, system * count, count, items, error);
}

// A round of rods is far cheaper than a sweep over the contacts.
static double passes_of(const Space *space, const Rules *rules)
{
    return rules->sweeps * (1 + (space->boundary_count + rules->rod_rounds) / 8.0) + (rules->pair_range > 0) +
           space->has_noise;
}

static Status upload_force_states(Pipeline *pipeline, size_t system, const Case *setup, Pool *pool,
                                  Error *error)
{
    const Space *space = &pipeline->plan.space;
    Rules rules;
    memcpy(&rules, pipeline->plan.rules, sizeof rules);
    const unsigned *rounds = plan_rounds(setup, pool, &rules.rod_rounds);
    SET_RULES(&pipeline->plan, rules);
    pipeline->plan.passes = passes_of(space, &rules);
    const ConstraintTable tables[] = {
        constraint_table(&setup->constraints, CONSTRAINT_SPRING, setup->particles.count, pool),
        constraint_table(&setup->constraints, CONSTRAINT_DISTANCE, setup->particles.count, pool)};
    ForceState *force_states = POOL_NEW(pool, ForceState, space->force_state_count);
    LinkEnd *link_ends = POOL_NEW(pool, LinkEnd, space->link_end_count);
    if (pool->failed)
        return OUT_OF_MEMORY(error);
    list_force_states(setup, tables, rounds, &pipeline->plan, force_states, link_ends);
    TRY(upload_share(pipeline, BUFFER_force_states, system, space->force_state_count, force_states, error));
    return upload_share(pipeline, BUFFER_link_ends, system, space->link_end_count, link_ends, error);
}

// 0 if no formula reads a row.
static unsigned row_length(const Case *setup)
{
    const PbdParameters *p = setup->parameters;
    const VariableSet elsewhere =
        POSITION_VARIABLES | ONLY(VARIABLE_T) | ONLY(VARIABLE_ID) | ONLY(VARIABLE_R);
    const bool is_read = p->growth.count > 0 || vector_formula_uses(&p->field, ~elsewhere) ||
                         (p->pair_force.count > 0 && p->pair_force.variables & ~elsewhere);
    return is_read ? ROW_COLUMNS + (unsigned)setup->particles.column_names.count : 0;
}

static Status upload_numbers(Pipeline *pipeline, size_t system, const Case *setup, Pool *pool, Error *error)
{
    const Constants *constants = &((const PbdParameters *)setup->parameters)->constants;
    const Particles *particles = &setup->particles;
    const size_t count = pipeline->plan.space.number_count, length = row_length(setup);
    const Precision precision = pipeline->plan.precision;
    real2 *numbers = POOL_NEW(pool, real2, count);
    if (!numbers)
        return OUT_OF_MEMORY(error);
    numbers[NUMBER_START] = to_two_float(precision, setup->start);
    numbers[NUMBER_STEP] = to_two_float(precision, setup->step);
    for (int axis = 0; axis < 3; axis++)
        numbers[NUMBER_ORIGIN + axis] = to_two_float(precision, setup->box.origin.e[axis]);
    for (size_t k = 0; k < constants->count; k++)
        numbers[NUMBER_CONSTANTS + k] = to_two_float(precision, constants->values[k]);
    for (size_t i = 0; i < particles->count && length > 0; i++) {
        real2 *row = numbers + NUMBER_CONSTANTS + constants->count + i * length;
        row[ROW_GIVEN_RADIUS] = row[ROW_RADIUS] = to_two_float(precision, particles->radius[i]);
        row[ROW_MASS] = to_two_float(precision, particles->mass[i]);
        for (size_t k = 0; k < particles->column_names.count; k++)
            row[ROW_COLUMNS + k] = to_two_float(precision, particles->columns[i].e[k]);
    }
    return upload_share(pipeline, BUFFER_numbers, system, count, numbers, error);
}

static Status upload(Pipeline *pipeline, size_t system, const Case *setup, Error *error)
{
    Pool pool = {0};
    Status status = upload_numbers(pipeline, system, setup, &pool, error);
    if (status == STATUS_OK)
        status = upload_force_states(pipeline, system, setup, &pool, error);
    pool_free(&pool);
    return status;
}

static const Extension FORCES = {"pbd/forced.cl", generate};

void plan_pbd_forces(const Case *setup, Plan *plan, Rules *rules)
{
    const PbdParameters *p = setup->parameters;
    rules->adhesion = p->adhesion / plan->mass_unit;
    rules->adhesion_range = p->adhesion_range;
    rules->pair_range = p->pair_force.count > 0 ? p->pair_range : 0;
    rules->per_mass_unit = 1 / plan->mass_unit;
    rules->noise = sqrt(2 * p->diffusion / plan->mass_unit);
    rules->has_pair_forces = p->adhesion != 0 || p->pair_force.count > 0;
    rules->has_growth = p->growth.count > 0;
    // A radius that just fits must not fail by its rounding.
    const RealType *type = real_type(plan->precision);
    rules->greatest_radius =
        fmin(widest_particle(&setup->box) / 2 * (1 + 16 * type->roundoff), type->largest);
    rules->first_row = NUMBER_CONSTANTS + (unsigned)p->constants.count;
    rules->row_length = row_length(setup);
    rules->has_springs = constraints_include(&setup->constraints, CONSTRAINT_SPRING);
    rules->has_rods = constraints_include(&setup->constraints, CONSTRAINT_DISTANCE);
    plan->extension = &FORCES;
    plan->upload = upload;
    plan->space.has_drive = true;
    plan->space.force_state_count = plan->space.count + 1;
    plan->space.link_end_count = 2 * (unsigned)setup->constraints.count;
    plan->space.number_count = rules->first_row + rules->row_length * plan->space.count;
    plan->space.has_noise = p->diffusion > 0;
    plan->passes = passes_of(&plan->space, rules);
}
