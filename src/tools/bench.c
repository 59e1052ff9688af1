#include "tools/bench.h"

#include "experiment/settings.h"
#include "opencl/opencl.h"
#include "opencl/run/timing.h"
#include "search/cell_list.h"
#include "tools/bench_mac.h"
#include "tools/bench_study.h"
#include "util/number.h"

#include <omp.h>
#include <string.h>

typedef struct {
    const char *model, *scene, *parameters;
    double step;
    long warm_up, timed;
    double fill; // the share of the box's sides that holds particles, if not all of it
} Workload;

enum { PBD, PBF, BOIDS, NEIGHBORS, SETTLED_FLOCK, DAM_BREAK, SIZES, XPBD, STUDY, MAC };
static const char *const WORKLOAD_NAMES[] = {
    "pbd", "pbf", "boids", "neighbors", "settled-flock", "dam-break", "sizes", "xpbd", "study", "mac", NULL};

#define FLOCK_SCENE "jitter: 0.5, flow: random"
#define FLOCK "range: 2, alignment: 1, cohesion: 1, separation: 1.5, speed: 1, min_speed: 1"

static const Workload WORKLOADS[] = {
    [PBD] = {"pbd", "jitter: 0.02, drive: 1", "radius: 0.475, sweep: jacobi", 0.02, 20, 100, 0},
    [PBF] = {"pbf", "jitter: 0.1, flow: taylor-green",
             "form: textbook, kernel: poly6-spiky, support: 2, volume: 1, epsilon: 1, iterations: 4, "
             "viscosity: 0.05",
             0.02, 20, 100, 0},
    [BOIDS] = {"boids", FLOCK_SCENE, FLOCK, 0.05, 20, 100, 0},
    [NEIGHBORS] = {"pbf", "jitter: 0.5", "support: 2, compliance: 1", 1, 2, 10, 0},
    [SETTLED_FLOCK] = {"boids", FLOCK_SCENE,
                       "range: 2, alignment: 1, cohesion: 1.5, separation: 1.5, speed: 1, min_speed: 1", 0.05,
                       1000, 100, 0},
    [DAM_BREAK] = {"pbf", "jitter: 0.05",
                   "support: 2, walls: mirror, one_sided: true, compliance: 1e-4, iterations: 4, viscosity: "
                   "0.5, gravity: [0, -1, 0]",
                   0.02, 600, 100, 0.5},
    [SIZES] = {"pbd", "jitter: 0.02, drive: 1", "sweep: jacobi", 0.02, 20, 100, 0},
    [XPBD] = {"xpbd", "compliance: 1e-6", "sweep: colored, gravity: [0, -10, 0]", 0.001, 20, 100, 0},
};

static Status load_workload(const Workload *w, long side, const Overrides *overrides, Experiment *experiment,
                            Error *error)
{
    const double n = (double)side, length = w->fill > 0 ? n / w->fill : n;
    char particles[512], text[1024];
    if (w == &WORKLOADS[XPBD])
        FORMAT(particles, "particles: {scene: cloth, side: %ld, %s}", side, w->scene);
    else if (w == &WORKLOADS[SIZES]) // around the corner, so that it lies across every seam
        FORMAT(particles, "box: {size: [%.17g, %.17g]}\nparticles: {scene: mixture, count: %.17g, %s}", 4 * n,
               4 * n, n * n, w->scene);
    else
        FORMAT(particles,
               "box: {size: [%.17g, %.17g, %.17g], periodic: %s}\nparticles: {scene: lattice, fill: [%ld, "
               "%ld, %ld], %s}",
               length, length, n, w->fill > 0 ? "none" : "all", side, side, side, w->scene);
    FORMAT(text, "model: %s\n%s\nparameters: {%s}\ntime: {step: %.17g, end: %.17g}\n", w->model, particles,
           w->parameters, w->step, w->step * (double)(w->warm_up + w->timed));
    return experiment_load(experiment, "the workload", text, overrides, error);
}

// The tilt and the shear are set before the user's own assignments.
static Overrides overrides_of(const BenchRequest *request, Pool *pool)
{
    Overrides all = request->overrides;
    const char **assignments = POOL_NEW(pool, const char *, all.assignment_count + 2);
    if (!assignments)
        return all;
    all.assignments = assignments;
    all.assignment_count = 0;
    if (request->tilt)
        assignments[all.assignment_count++] = pool_printf(pool, "box.tilt=[%s]", request->tilt);
    if (request->shear)
        assignments[all.assignment_count++] = pool_printf(pool, "box.shear=%s", request->shear);
    for (size_t k = 0; k < request->overrides.assignment_count; k++)
        assignments[all.assignment_count++] = request->overrides.assignments[k];
    return all;
}

// Watches a run of the reference from outside.
typedef struct {
    const Case *setup;
    long warm_up;
    double start;
    StepTiming *timing;
} Stopwatch;

static void note_step(void *context, const char *activity, double step, double steps)
{
    (void)activity;
    Stopwatch *watch = context;
    if (step == (double)watch->warm_up)
        watch->start = seconds_now();
    if (step == steps)
        watch->timing->seconds = seconds_now() - watch->start;
}

// Searches `times` times, of which all but `warm_up` are timed.
static Status search_repeatedly(const Case *setup, const Vec *x, long warm_up, long times, StepTiming *timing,
                                Error *error)
{
    const size_t count = setup->particles.count;
    const Traits traits = setup->model->traits(setup);
    const double range = traits.range;
    const Reach reach = {traits.hard_spheres ? setup->particles.radius : NULL, range - traits.diameter,
                         range};
    Neighbors neighbors = {0};
    Status status = STATUS_OK;
    for (long k = 0; k < times && range > 0 && status == STATUS_OK; k++) {
        const double start = seconds_now();
        status = neighbors_find_sized(&neighbors, &setup->box, x, count, reach, error);
        timing->seconds += k >= warm_up ? seconds_now() - start : 0;
    }
    double sum = 0;
    for (size_t i = 0; i < count && status == STATUS_OK && neighbors.of; i++)
        sum += (double)neighbors.of[i].count;
    timing->neighbors = sum / (double)count;
    neighbors_free(&neighbors);
    return status;
}

static Status count_at_the_end(void *context, const Frame *frame, Error *error)
{
    const Stopwatch *watch = context;
    return frame->step > 0 ? search_repeatedly(watch->setup, frame->x, 1, 1, watch->timing, error)
                           : STATUS_OK;
}

static Status time_reference(Solver *reference, const Case *setup, long warm_up, bool search_only,
                             StepTiming *timing, Error *error)
{
    if (search_only)
        return search_repeatedly(setup, setup->particles.x, warm_up, setup->steps, timing, error);
    Stopwatch watch = {setup, warm_up, 0, timing};
    return reference->run(
        reference, &(Run){*setup, 0, {count_at_the_end, &watch}, &(Progress){note_step, &watch}}, error);
}

static json_t *kernel_times(const Context *context, double steps)
{
    json_t *kernels = json_object();
    for (const Kernel *kernel = context->kernels; kernel < context->kernels + context->kernel_count; kernel++)
        if (kernel->launches > 0)
            json_object_set_new(kernels, kernel->stage,
                                json_pack("{s:f, s:f}", "ms_per_step", 1000 * kernel->seconds / steps,
                                          "launches_per_step", (double)kernel->launches / steps));
    return kernels;
}

static Status time_workload(const BenchRequest *request, int index, Backends *backends, const Case *setup,
                            json_t *figures, Error *error)
{
    const long warm_up = WORKLOADS[index].warm_up;
    if (setup->steps <= warm_up)
        return FAIL(error, STATUS_BAD_INPUT, "the run must be longer than its %ld steps of warm-up", warm_up);
    const double steps = (double)(setup->steps - warm_up);
    StepTiming timing = {0};
    Context *context = backends->other ? opencl_context(backends->other) : NULL;
    TRY(context ? time_steps(context, setup, warm_up, request->profile, index == NEIGHBORS, &timing, error)
                : time_reference(&backends->reference, setup, warm_up, index == NEIGHBORS, &timing, error));
    json_object_update_new(figures, json_pack("{s:I, s:f}", "particles", (json_int_t)setup->particles.count,
                                              "ms_per_step", 1000 * timing.seconds / steps));
    if (!isnan(timing.neighbors))
        json_object_set_new(figures, "neighbors", json_real(timing.neighbors));
    if (setup->constraints.count > 0)
        json_object_set_new(figures, "constraints", json_integer((json_int_t)setup->constraints.count));
    if (context)
        json_object_set_new(figures, "bytes_per_particle", json_real(timing.bytes));
    if (context && request->profile)
        json_object_set_new(figures, "kernels", kernel_times(context, steps));
    return STATUS_OK;
}

static Status run_workload(const BenchRequest *request, int index, Backends *backends, json_t *figures,
                           Error *error)
{
    json_object_set_new(figures, "workload", json_string(WORKLOAD_NAMES[index]));
    json_object_set_new(figures, "device",
                        backends->other ? text_to_json(opencl_context(backends->other)->device.name)
                                        : json_sprintf("reference, %d threads", omp_get_max_threads()));
    if (backends->other)
        json_object_set_new(figures, "precision",
                            json_string(PRECISION_NAMES[request->backends.kernels.precision]));
    if (index == STUDY)
        return bench_study(backends_solver(backends), request->side ? request->side : 128,
                           &request->overrides, figures, error);
    Pool pool = {0};
    const Overrides overrides = overrides_of(request, &pool);
    Experiment experiment = {0};
    Status status = pool.failed ? OUT_OF_MEMORY(error)
                                : load_workload(&WORKLOADS[index], request->side ? request->side : 64,
                                                &overrides, &experiment, error);
    if (status == STATUS_OK)
        status = time_workload(request, index, backends, &experiment.setup, figures, error);
    experiment_free(&experiment);
    pool_free(&pool);
    return status;
}

Status bench_run(const BenchRequest *request, json_t **figures, Error *error)
{
    const int index = word_index(request->workload, WORKLOAD_NAMES);
    if (index < 0) {
        describe_unknown(error, "workload", request->workload, WORKLOAD_NAMES);
        return STATUS_BAD_INPUT;
    }
    BackendChoice choice = request->backends;
    choice.backend = choice.backend ? choice.backend : "opencl";
    if (request->profile && (strcmp(choice.backend, "opencl") != 0 || index >= STUDY))
        return FAIL(error, STATUS_BAD_INPUT, "--profile times the kernels of one large OpenCL run");
    if ((request->tilt || request->shear) && index >= XPBD)
        return FAIL(error, STATUS_BAD_INPUT, "the workload %s has no box of particles to tilt or shear",
                    request->workload);
    Backends backends = {0};
    *figures = json_object();
    Status status =
        index == MAC ? bench_mac(request, *figures, error) : backends_open(&backends, &choice, false, error);
    if (status == STATUS_OK && index != MAC)
        status = run_workload(request, index, &backends, *figures, error);
    backends_close(&backends);
    if (status != STATUS_OK)
        json_decref(*figures);
    return status;
}
