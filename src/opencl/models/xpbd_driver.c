#include "models/constraint_geometry.h"
#include "models/xpbd.h"
#include "opencl/models/classes.h"
#include "opencl/models/clusters.h"
#include "opencl/models/plans.h"
#include "util/number.h"

#include "kernels/xpbd/step.h"

// Constraints per copy, which bounds the host's extra memory.
enum { CONSTRAINTS_PER_COPY = 1 << 16 };

// The particles of a cluster this large stay in a GPU's cache.
enum { CONSTRAINTS_PER_CLUSTER = 3072 };

// No constraint's unit is smaller, since its particles may start at one point and then part. A float holds
// the fourth powers of lengths from 2^-31 to 2^31 units.
static double least_unit(const Case *setup)
{
    const Particles *particles = &setup->particles;
    double extent = 0;
    for (size_t i = 0; i < particles->count; i++)
        extent = fmax(extent, vec_largest(vec_sub(particles->x[i], setup->box.origin)) +
                                  setup->step * vec_largest(particles->v[i]));
    return 0x1p-12 * extent;
}

// A power of two near its size, at the start or at rest. The choice changes no bit of a result.
static int unit_exponent(const Case *setup, const Constraint *constraint, double least)
{
    const Vec *x = setup->particles.x;
    const int power = constraint_length_power(constraint);
    double size = fmax(least, power > 0 ? pow(fabs(constraint->rest), 1.0 / power) : 0);
    for (int k = 1; k < constraint->size; k++)
        size = fmax(size, vec_largest(box_separation(&setup->box, x[constraint->particle[k]],
                                                     x[constraint->particle[0]])));
    return size > 0 ? ilogb(size) : 0;
}

static DeviceConstraint device_constraint(const Constraint *constraint, int exponent, double mass_unit,
                                          ConstraintDetail *detail)
{
    static const unsigned KINDS[] = {[CONSTRAINT_DISTANCE] = KIND_DISTANCE,
                                     [CONSTRAINT_BEND] = KIND_BEND,
                                     [CONSTRAINT_VOLUME] = KIND_VOLUME};
    const int power = constraint_length_power(constraint);
    const double unit_of_S = ldexp(1 / mass_unit, 2 * (power - 1) * exponent);
    const uint32_t *id = constraint->particle;
    *detail = (ConstraintDetail){.damping = constraint->damping * unit_of_S,
                                 .kind = KINDS[constraint->kind],
                                 .size = (unsigned)constraint->size,
                                 .particle = {id[2], id[3]}};
    return (DeviceConstraint){.per_unit = ldexp(1, -exponent),
                              .rest = ldexp(constraint->rest, -power * exponent),
                              .compliance = constraint->compliance / unit_of_S,
                              .particle = {id[0], id[1]}};
}

static Status upload_layout(Pipeline *pipeline, size_t first, const SweepLayout *layout, Error *error)
{
    const size_t bytes = layout->launches.count * sizeof *layout->launches.ends;
    free(pipeline->launch_ends);
    pipeline->launch_ends = malloc(bytes);
    if (!pipeline->launch_ends)
        return OUT_OF_MEMORY(error);
    memcpy(pipeline->launch_ends, layout->launches.ends, bytes);
    pipeline->launch_count = layout->launches.count;
    TRY(pipeline_upload(pipeline, BUFFER_batch_ends, first, layout->batches.count, layout->batches.ends,
                        error));
    return pipeline_upload(pipeline, BUFFER_cluster_ends, first, layout->clusters.count,
                           layout->clusters.ends, error);
}

static Status upload_constraints(Pipeline *pipeline, size_t system, const Case *setup, Pool *pool,
                                 Error *error)
{
    static const Batching BATCHINGS[] = {
        [XPBD_LISTED] = BATCHES_AS_LISTED, [XPBD_COLORED] = BATCHES_BY_COLOR, [XPBD_JACOBI] = ONE_BATCH};
    const XpbdParameters *p = setup->parameters;
    const size_t count = setup->constraints.count,
                 room = count < CONSTRAINTS_PER_COPY ? count : CONSTRAINTS_PER_COPY;
    const SweepLayout layout = sweep_layout(&setup->constraints, setup->particles.count, BATCHINGS[p->sweep],
                                            CONSTRAINTS_PER_CLUSTER, pool);
    DeviceConstraint *items = POOL_NEW(pool, DeviceConstraint, room);
    ConstraintDetail *details = POOL_NEW(pool, ConstraintDetail, room);
    if (pool->failed)
        return OUT_OF_MEMORY(error);
    const double least = least_unit(setup);
    for (size_t first = 0; first < count; first += room) {
        const size_t filled = count - first < room ? count - first : room;
        for (size_t k = 0; k < filled; k++) {
            const Constraint *constraint = &setup->constraints.items[layout.order[first + k]];
            items[k] = device_constraint(constraint, unit_exponent(setup, constraint, least),
                                         pipeline->plan.mass_unit, &details[k]);
        }
        TRY(pipeline_upload(pipeline, BUFFER_constraints, system * count + first, filled, items, error));
        TRY(pipeline_upload(pipeline, BUFFER_constraint_details, system * count + first, filled, details,
                            error));
    }
    return upload_layout(pipeline, system * count, &layout, error);
}

// Tells each particle where a Jacobi sweep leaves the pushes on it.
static Status upload_own_pushes(Pipeline *pipeline, size_t system, const Case *setup, Pool *pool,
                                Error *error)
{
    const Space *space = &pipeline->plan.space;
    const Constraint *constraints = setup->constraints.items;
    const size_t pushes = PUSH_COUNT(*space), firsts = (size_t)space->count + 1;
    unsigned *own = POOL_NEW(pool, unsigned, pushes), *first = POOL_NEW(pool, unsigned, firsts);
    if (pool->failed)
        return OUT_OF_MEMORY(error);
    for (unsigned c = 0; c < space->constraint_count; c++)
        for (int k = 0; k < constraints[c].size; k++)
            first[constraints[c].particle[k]]++;
    for (size_t i = 1; i < firsts; i++)
        first[i] += first[i - 1];
    for (unsigned c = space->constraint_count; c-- > 0;)
        for (int k = 0; k < constraints[c].size; k++)
            own[--first[constraints[c].particle[k]]] = c * space->pushes_per_constraint + (unsigned)k;
    TRY(pipeline_upload(pipeline, BUFFER_own_pushes, system * pushes, pushes, own, error));
    return pipeline_upload(pipeline, BUFFER_first_push, system * firsts, firsts, first, error);
}

static Status upload(Pipeline *pipeline, size_t system, const Case *setup, Error *error)
{
    Pool pool = {0};
    Status status = upload_constraints(pipeline, system, setup, &pool, error);
    if (status == STATUS_OK && PUSH_COUNT(pipeline->plan.space) > 0)
        status = upload_own_pushes(pipeline, system, setup, &pool, error);
    pool_free(&pool);
    return status;
}

static unsigned largest_size(const Constraints *constraints)
{
    int largest = 0;
    for (size_t c = 0; c < constraints->count; c++)
        largest = constraints->items[c].size > largest ? constraints->items[c].size : largest;
    return (unsigned)largest;
}

static bool are_undamped_distances(const Constraints *constraints)
{
    for (size_t c = 0; c < constraints->count; c++)
        if (constraints->items[c].kind != CONSTRAINT_DISTANCE || constraints->items[c].damping != 0)
            return false;
    return true;
}

static void plan_case(const Case *setup, Plan *plan)
{
    const XpbdParameters *p = setup->parameters;
    const Rules rules = {.gravity = to_real4(p->gravity, 0),
                         .relaxation = p->sweep == XPBD_JACOBI ? p->relaxation : 1,
                         .stiffness = p->stiffness,
                         .friction = p->friction,
                         .bdf2 = p->integrator == XPBD_BDF2,
                         .classic = p->form == XPBD_CLASSIC,
                         .iterations = (unsigned)p->iterations,
                         .only_undamped_distances = are_undamped_distances(&setup->constraints)};
    SET_RULES(plan, rules);
    Space *space = &plan->space;
    plan_space_for_balls(plan, setup, 0, 0, CELLS_FOR_FEW_NEIGHBORS);
    plan_parts(plan, setup);
    space->keeps_order = space->has_drive = plan->has_radii = true;
    space->constraint_count = (unsigned)setup->constraints.count;
    space->pushes_per_constraint = p->sweep == XPBD_JACOBI ? largest_size(&setup->constraints) : 0;
    plan->mass_unit = mass_unit(&setup->particles);
    plan->upload = space->constraint_count > 0 ? upload : NULL;
    plan_boundaries(plan, &setup->box, &p->obstacles);
    // Contacts take two searches.
    plan->passes += (space->range > 0) + space->constraint_count / fmax(space->count, 1);
    plan->passes *= (double)p->iterations;
}

DEFINE_DRIVER(xpbd, Rules, plan_case);
