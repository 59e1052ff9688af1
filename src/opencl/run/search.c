// The neighbor search on its own, with the pairs brought to the host.
#include "opencl/run/moving.h"
#include "opencl/run/runs.h"
#include "opencl/run/space.h"
#include "opencl/run/transfer.h"
#include "util/threads.h"

typedef struct {
    Pipeline pipeline;
    cl_mem counts, first, partners, distances;
    Pool pool;
} DeviceSearch;

// Without `partners`, this only counts.
static Status launch_pairs(const DeviceSearch *search, Pipeline *pipeline, Error *error)
{
    Kernel *kernel;
    pipeline->tick.pass = search->partners != NULL;
    TRY(pipeline_kernel(pipeline, SEARCH_PROGRAM, "pairs", &kernel, error));
    const cl_mem buffers[] = {search->counts, search->first, search->partners, search->distances};
    for (cl_uint k = 0; k < COUNT_OF(buffers); k++)
        TRY(kernel_set_buffer(kernel, ARGUMENT_OWN + k, buffers[k], error));
    return pipeline_enqueue_particles(pipeline, kernel, error);
}

Status count_neighbors(Pipeline *pipeline, cl_mem counts, Error *error)
{
    TRY(pipeline_stage(pipeline, SEARCH_PROGRAM, "wrap_and_bin", error));
    TRY(pipeline_sort(pipeline, error));
    return launch_pairs(&(DeviceSearch){.counts = counts}, pipeline, error);
}

static Status count_pairs(DeviceSearch *search, PairList *pairs, Error *error)
{
    Pipeline *pipeline = &search->pipeline;
    const size_t count = pipeline->plan.space.count;
    uint32_t *counts = POOL_NEW(&search->pool, uint32_t, count);
    if (!counts)
        return OUT_OF_MEMORY(error);
    TRY(pipeline_buffer(pipeline, count * sizeof *counts, &search->counts, error));
    TRY(pipeline_write(pipeline, search->counts, 0, count * sizeof *counts, counts, error));
    TRY(count_neighbors(pipeline, search->counts, error));
    TRY(pipeline_read(pipeline, search->counts, 0, count * sizeof *counts, counts, error));
    return pairs_create(pairs, counts, count, error);
}

static Status fetch_pairs(DeviceSearch *search, double unit, PairList *pairs, Error *error)
{
    const Pipeline *pipeline = &search->pipeline;
    const size_t count = pairs->particle_count, total = pairs->first[count];
    cl_ulong *first = POOL_NEW(&search->pool, cl_ulong, count);
    const Precision precision = pipeline->plan.precision;
    const size_t real_size = device_bytes(precision, LAYOUT_OF(real));
    cl_uint *partners = POOL_NEW(&search->pool, cl_uint, total);
    void *distances = pool_alloc(&search->pool, total, real_size);
    if (search->pool.failed)
        return OUT_OF_MEMORY(error);
    for (size_t i = 0; i < count; i++)
        first[i] = pairs->first[i];
    TRY(pipeline_buffer(pipeline, count * sizeof *first, &search->first, error));
    TRY(pipeline_buffer(pipeline, total * sizeof *partners, &search->partners, error));
    TRY(pipeline_buffer(pipeline, total * real_size, &search->distances, error));
    TRY(pipeline_write(pipeline, search->first, 0, count * sizeof *first, first, error));
    TRY(launch_pairs(search, &search->pipeline, error));
    TRY(pipeline_read(pipeline, search->partners, 0, total * sizeof *partners, partners, error));
    TRY(pipeline_read(pipeline, search->distances, 0, total * real_size, distances, error));
    size_t stray;
    FIND_PARTICLE(stray, k, total, partners[k] >= count);
    if (stray < total)
        return FAIL(error, STATUS_CANNOT_RUN, "the kernels returned a neighbor that does not exist");
    LOOP_SHARED_IF(count > WORTH_THREADS, k, total,
                   pairs->neighbors[k] =
                       ((Neighbor){partners[k], unit * unpack_real(precision, distances, k)}));
    pairs_sort(pairs);
    return STATUS_OK;
}

static Status search_in_units(Context *context, const Search *scaled, double unit, PairList *pairs,
                              Error *error)
{
    const Precision precision = context->source.precision;
    const Plan plan = {.precision = precision,
                       .space = space_plan(precision, scaled->box, scaled->particles, scaled->cutoff,
                                           CELLS_FOR_MANY_NEIGHBORS)};
    DeviceSearch search = {0};
    Status status = pipeline_open(&search.pipeline, context, NULL, &plan, 1, error);
    search.pipeline.tick.first_slide = slide_within(scaled->box, scaled->box->time);
    if (status == STATUS_OK)
        status = upload_system(&search.pipeline, 0, scaled->box, scaled->particles, error);
    if (status == STATUS_OK)
        status = count_pairs(&search, pairs, error);
    if (status == STATUS_OK)
        status = fetch_pairs(&search, unit, pairs, error);
    pipeline_close(&search.pipeline);
    const cl_mem buffers[] = {search.counts, search.first, search.partners, search.distances};
    for (size_t k = 0; k < COUNT_OF(buffers); k++)
        if (buffers[k])
            clReleaseMemObject(buffers[k]);
    pool_free(&search.pool);
    if (status != STATUS_OK)
        pairs_free(pairs);
    return status;
}

// Lengths are divided by a power of two near the cutoff. That is exact, and keeps squares within the range of
// a real.
Status search_on_device(Context *context, const Search *search, PairList *pairs, Error *error)
{
    *pairs = (PairList){0};
    const double unit = exp2(floor(log2(search->cutoff)));
    Pool pool = {0};
    Box box = *search->box;
    box = box_scaled(&box, 1 / unit);
    Particles particles = *search->particles;
    particles.x = POOL_NEW(&pool, Vec, particles.count);
    double farthest = box_longest_side(&box);
    for (size_t i = 0; i < particles.count && particles.x; i++) {
        particles.x[i] = vec_scale(1 / unit, search->particles->x[i]);
        farthest = fmax(farthest, vec_largest(vec_sub(particles.x[i], box.origin)));
    }
    Status status = particles.x ? STATUS_OK : OUT_OF_MEMORY(error);
    const RealType *type = real_type(context->source.precision);
    if (farthest > type->largest / 4)
        status = FAIL(error, STATUS_UNSUPPORTED, "coordinates of %g cutoffs are beyond %s precision",
                      farthest, type->name);
    if (status == STATUS_OK)
        status =
            search_in_units(context, &(Search){&box, &particles, search->cutoff / unit}, unit, pairs, error);
    pool_free(&pool);
    return status;
}
