#include "opencl/run/transfer.h"

#include "opencl/run/space.h"
#include "opencl/run/tilt.h"
#include "util/threads.h"

// Particles per copy, which bounds the host's extra memory.
enum { BATCH = 1 << 18 };

// Room for one batch: the host's items on the way up, and the device's on the way down.
typedef struct {
    real4 *x, *v, *drive, *remainder;
    cl_uint *id;
    Pool pool;
} Staging;

static Status staging_create(Staging *staging, const Plan *plan, size_t count, bool is_upload, Error *error)
{
    const size_t room = count < BATCH ? count : BATCH;
    const size_t size = is_upload ? sizeof(real4) : device_bytes(plan->precision, LAYOUT_OF(real4));
    *staging = (Staging){0};
    staging->x = pool_alloc(&staging->pool, room, size);
    staging->v = pool_alloc(&staging->pool, room, size);
    staging->drive = pool_alloc(&staging->pool, is_upload && plan->space.has_drive ? room : 0, size);
    staging->remainder = pool_alloc(&staging->pool, plan->space.compensated ? room : 0, size);
    staging->id = POOL_NEW(&staging->pool, cl_uint, room);
    return staging->pool.failed ? OUT_OF_MEMORY(error) : STATUS_OK;
}

// Reads from an array of the device's real4.
static inline Vec unpack_vec(Precision precision, const void *packed, size_t index)
{
    return vec(unpack_real(precision, packed, 4 * index), unpack_real(precision, packed, 4 * index + 1),
               unpack_real(precision, packed, 4 * index + 2));
}

static Vec rounded(Precision precision, Vec a)
{
    return vec(to_real(precision, a.e[0]), to_real(precision, a.e[1]), to_real(precision, a.e[2]));
}

// Rounding can put a wrapped position on the upper face. The last real below it is as near, and inside.
static Vec device_position(Precision precision, const Box *box, Vec x)
{
    x = rounded(precision, upright_position(box, x));
    for (int axis = 0; axis < 3; axis++)
        if (box->periodic[axis] && x.e[axis] == to_real(precision, box_side(box, axis)))
            x.e[axis] = real_below(precision, x.e[axis]);
    return x;
}

// Adding the origin rounds too, which must not take a position from inside the box onto its upper face.
static inline Vec host_position(const Box *box, Vec on_device)
{
    Vec x = vec_add(box->origin, on_device);
    for (int axis = 0; axis < 3; axis++)
        if (x.e[axis] == box_upper(box, axis) && box->periodic[axis] &&
            on_device.e[axis] < box_side(box, axis))
            x.e[axis] = nextafter(x.e[axis], box->origin.e[axis]);
    return x;
}

static Vec remainder_of(Precision precision, const Box *box, Vec x)
{
    return rounded(precision, vec_sub(upright_position(box, x), device_position(precision, box, x)));
}

// The kernels wrap by the float alone, so its remainder may reach just past a seam.
static Vec with_remainder(const Box *box, Vec x, Vec remainder)
{
    for (int axis = 0; axis < 3; axis++) {
        const double least = box->origin.e[axis], most = nextafter(box_upper(box, axis), least);
        const double sum = x.e[axis] + remainder.e[axis];
        const bool wrapped = box->periodic[axis] && x.e[axis] >= least && x.e[axis] <= most;
        x.e[axis] = wrapped && sum < least ? least : wrapped && sum > most ? most : sum;
    }
    return x;
}

static double inverse_mass(const Plan *plan, const Particles *particles, size_t i)
{
    return particles->fixed[i] ? 0 : plan->mass_unit > 0 ? plan->mass_unit / particles->mass[i] : 1;
}

static void stage_particle(const Plan *plan, const Box *box, const Particles *particles, size_t i,
                           const Staging *staging, size_t k)
{
    staging->x[k] = to_real4(device_position(plan->precision, box, particles->x[i]),
                             plan->has_radii ? particles->radius[i] : 0);
    staging->v[k] = to_real4(particles->v[i], 0);
    if (plan->space.has_drive)
        staging->drive[k] = to_real4(particles->force[i], inverse_mass(plan, particles, i));
    if (plan->space.compensated)
        staging->remainder[k] = to_real4(remainder_of(plan->precision, box, particles->x[i]), 0);
    staging->id[k] = (cl_uint)i;
}

static Status upload_batch(Pipeline *pipeline, size_t system, const Box *box, const Particles *particles,
                           size_t first, const Staging *staging, Error *error)
{
    const size_t n = particles->count, count = n - first < BATCH ? n - first : BATCH;
    const Plan *plan = &pipeline->plan;
    FOR_EACH_PARTICLE(k, count, stage_particle(plan, box, particles, first + k, staging, k));
    const size_t single = system * n + first, halved = 2 * system * n + first;
    TRY(pipeline_upload(pipeline, BUFFER_x, single, count, staging->x, error));
    TRY(pipeline_upload(pipeline, BUFFER_v, single, count, staging->v, error));
    if (plan->space.has_drive)
        TRY(pipeline_upload(pipeline, BUFFER_drive, single, count, staging->drive, error));
    if (plan->space.compensated)
        TRY(pipeline_upload(pipeline, BUFFER_remainders, halved, count, staging->remainder, error));
    return pipeline_upload(pipeline, BUFFER_id, halved, count, staging->id, error);
}

Status upload_system(Pipeline *pipeline, size_t system, const Box *box, const Particles *particles,
                     Error *error)
{
    const Signals quiet = {.bad_step = NOBODY, .bad_id = NOBODY};
    const size_t boundary_items = 2 * (size_t)pipeline->plan.space.boundary_count;
    TRY(pipeline_upload(pipeline, BUFFER_signals, system, 1, &quiet, error));
    TRY(pipeline_upload(pipeline, BUFFER_boundaries, system * boundary_items, boundary_items,
                        pipeline->plan.boundaries, error));
    Staging staging;
    Status status = staging_create(&staging, &pipeline->plan, particles->count, true, error);
    for (size_t first = 0; first < particles->count && status == STATUS_OK; first += BATCH)
        status = upload_batch(pipeline, system, box, particles, first, &staging, error);
    pool_free(&staging.pool);
    return status;
}

static void unstage_particle(const Plan *plan, const Box *box, const Staging *staging, size_t first, size_t k,
                             Frame *frame)
{
    const size_t i = staging->id[k];
    frame->x[i] = host_position(box, unpack_vec(plan->precision, staging->x, k));
    frame->v[plan->space.first_order ? first + k : i] = unpack_vec(plan->precision, staging->v, k);
}

static Status download_batch(const Pipeline *pipeline, const Box *box, size_t first, const Staging *staging,
                             Frame *frame, Error *error)
{
    const size_t n = frame->count, count = n - first < BATCH ? n - first : BATCH;
    const Precision precision = pipeline->plan.precision;
    const size_t size = device_bytes(precision, LAYOUT_OF(real4));
    const size_t current = pipeline->tick.parity * n + first;
    const cl_mem *buffers = pipeline->buffers;
    TRY(pipeline_read(pipeline, buffers[BUFFER_x], first * size, count * size, staging->x, error));
    TRY(pipeline_read(pipeline, buffers[BUFFER_v], first * size, count * size, staging->v, error));
    TRY(pipeline_read(pipeline, buffers[BUFFER_id], current * sizeof(cl_uint), count * sizeof(cl_uint),
                      staging->id, error));
    size_t stray;
    FIND_PARTICLE(stray, k, count, staging->id[k] >= n);
    if (stray < count)
        return FAIL(error, STATUS_CANNOT_RUN, "the kernels returned a particle that does not exist");
    FOR_EACH_PARTICLE(k, count, unstage_particle(&pipeline->plan, box, staging, first, k, frame));
    return STATUS_OK;
}

static Status download_remainders(const Pipeline *pipeline, const Box *box, size_t first,
                                  const Staging *staging, Frame *frame, Error *error)
{
    const size_t count = frame->count - first < BATCH ? frame->count - first : BATCH;
    const Precision precision = pipeline->plan.precision;
    const size_t size = device_bytes(precision, LAYOUT_OF(real4));
    TRY(pipeline_read(pipeline, pipeline->buffers[BUFFER_remainders], first * size, count * size,
                      staging->remainder, error));
    FOR_EACH_PARTICLE(k, count,
                      frame->x[first + k] = with_remainder(box, frame->x[first + k],
                                                           unpack_vec(precision, staging->remainder, k)));
    return STATUS_OK;
}

Status download_frame(const Pipeline *pipeline, const Case *setup, Frame *frame, Image *image, Error *error)
{
    const Box *box = &setup->box;
    // A particle that faulty kernels lose must not keep its last position.
    FOR_EACH_PARTICLE(i, frame->count, frame->x[i].e[0] = (double)NAN);
    Staging staging;
    Status status = staging_create(&staging, &pipeline->plan, frame->count, false, error);
    for (size_t first = 0; first < frame->count && status == STATUS_OK; first += BATCH)
        status = download_batch(pipeline, box, first, &staging, frame, error);
    const size_t remainders = pipeline->plan.space.compensated ? frame->count : 0;
    for (size_t first = 0; first < remainders && status == STATUS_OK; first += BATCH)
        status = download_remainders(pipeline, box, first, &staging, frame, error);
    pool_free(&staging.pool);
    TRY(status);
    frame->image = image;
    TRY(pipeline_read(pipeline, pipeline->buffers[BUFFER_image], 0, frame->count * sizeof *image, image,
                      error));
    tilt_frame(setup, frame, image);
    return STATUS_OK;
}

void unpack_frame(const Plan *plan, const void *packed, const Case *setup, Frame *frame)
{
    const Box *box = &setup->box;
    const Precision precision = plan->precision;
    for (size_t i = 0; i < frame->count; i++) {
        frame->x[i] = host_position(box, unpack_vec(precision, packed, i));
        frame->v[i] = unpack_vec(precision, packed, frame->count + i);
        if (plan->space.compensated)
            frame->x[i] =
                with_remainder(box, frame->x[i], unpack_vec(precision, packed, 2 * frame->count + i));
    }
    tilt_frame(setup, frame, NULL);
}

void rounded_first_frame(const Plan *plan, const Case *setup, Frame *frame)
{
    const Box *box = &setup->box;
    frame->step = 0;
    frame->time = setup->start;
    for (size_t i = 0; i < frame->count; i++) {
        const Vec x = setup->particles.x[i];
        frame->x[i] = host_position(box, device_position(plan->precision, box, x));
        frame->v[i] = rounded(plan->precision, setup->particles.v[i]);
        if (plan->space.compensated)
            frame->x[i] = with_remainder(box, frame->x[i], remainder_of(plan->precision, box, x));
    }
    tilt_frame(setup, frame, NULL);
}
