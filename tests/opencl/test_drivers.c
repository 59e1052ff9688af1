// Drivers with other limits than the one at hand. The OpenCL calls defined here take the library's place, and
// pass on to it.
#include "opencl/opencl.h"
#include "opencl/run/launch_budget.h"
#include "opencl/run/runs.h"
#include "support/cases.h"
#include "support/solvers.h"

#include <dlfcn.h>
#include <string.h>

typedef struct {
    const char *name, *language;
    cl_device_type type;
    cl_ulong memory;
    cl_bool compiles;
} FakeDevice;

static FakeDevice *fakes; // if set, the only devices
static cl_uint fake_count;
static size_t largest_group; // if set, of every kernel

#define FIND_NEXT(name)       \
    __typeof__(&(name)) next; \
    *(void **)&next = dlsym(RTLD_NEXT, #name)

cl_int clGetDeviceIDs(cl_platform_id platform, cl_device_type device_type, cl_uint num_entries,
                      cl_device_id *devices, cl_uint *num_devices)
{
    FIND_NEXT(clGetDeviceIDs);
    if (!fakes)
        return next(platform, device_type, num_entries, devices, num_devices);
    for (cl_uint k = 0; k < fake_count; k++)
        devices[k] = (cl_device_id)&fakes[k];
    *num_devices = fake_count;
    return CL_SUCCESS;
}

cl_int clGetDeviceInfo(cl_device_id device, cl_device_info param_name, size_t param_value_size,
                       void *param_value, size_t *param_value_size_ret)
{
    FIND_NEXT(clGetDeviceInfo);
    if (!fakes)
        return next(device, param_name, param_value_size, param_value, param_value_size_ret);
    const FakeDevice *fake = (const FakeDevice *)device;
    if (param_name == CL_DEVICE_NAME || param_name == CL_DEVICE_OPENCL_C_VERSION)
        snprintf(param_value, param_value_size, "%s",
                 param_name == CL_DEVICE_NAME ? fake->name : fake->language);
    else if (param_name == CL_DEVICE_TYPE)
        *(cl_device_type *)param_value = fake->type;
    else if (param_name == CL_DEVICE_GLOBAL_MEM_SIZE)
        *(cl_ulong *)param_value = fake->memory;
    else if (param_name == CL_DEVICE_AVAILABLE || param_name == CL_DEVICE_COMPILER_AVAILABLE)
        *(cl_bool *)param_value = param_name == CL_DEVICE_AVAILABLE || fake->compiles;
    return CL_SUCCESS;
}

cl_int clGetKernelWorkGroupInfo(cl_kernel kernel, cl_device_id device, cl_kernel_work_group_info param_name,
                                size_t param_value_size, void *param_value, size_t *param_value_size_ret)
{
    FIND_NEXT(clGetKernelWorkGroupInfo);
    const cl_int code = next(kernel, device, param_name, param_value_size, param_value, param_value_size_ret);
    if (largest_group && param_name == CL_KERNEL_WORK_GROUP_SIZE)
        *(size_t *)param_value = largest_group;
    return code;
}

cl_int clEnqueueNDRangeKernel(cl_command_queue command_queue, cl_kernel kernel, cl_uint work_dim,
                              const size_t *global_work_offset, const size_t *global_work_size,
                              const size_t *local_work_size, cl_uint num_events_in_wait_list,
                              const cl_event *event_wait_list, cl_event *event)
{
    FIND_NEXT(clEnqueueNDRangeKernel);
    if (largest_group && *local_work_size > largest_group)
        return CL_INVALID_WORK_GROUP_SIZE;
    return next(command_queue, kernel, work_dim, global_work_offset, global_work_size, local_work_size,
                num_events_in_wait_list, event_wait_list, event);
}

static Status choose(FakeDevice *devices, cl_uint count, const char *wanted, Device *chosen, Error *error)
{
    fakes = devices;
    fake_count = count;
    const Status status = devices_choose(wanted, chosen, error);
    fakes = NULL;
    return status;
}

TEST(an_unfit_device_is_passed_over_or_named)
{
    FakeDevice devices[] = {{"old", "OpenCL C 1.1 Mesa", CL_DEVICE_TYPE_GPU, 9, true},
                            {"bare", "OpenCL C 1.2 ", CL_DEVICE_TYPE_GPU, 9, false},
                            {"small", "OpenCL C 1.2 ", CL_DEVICE_TYPE_CPU, 2, true},
                            {"large", "OpenCL C 3.0", CL_DEVICE_TYPE_CPU, 8, true},
                            {"first", "OpenCL C 1.2", CL_DEVICE_TYPE_GPU, 1, true},
                            {"second", "OpenCL C 2.0", CL_DEVICE_TYPE_GPU, 4, true}};
    const struct {
        cl_uint count;
        const char *wanted, *name;
    } CHOICES[] = {
        {3, NULL, "small"}, {4, NULL, "large"}, {6, NULL, "first"}, {6, "gpu", "first"}, {6, "2", "small"}};
    Device chosen;
    Error error;
    for (size_t k = 0; k < COUNT_OF(CHOICES); k++) {
        assert_ok(choose(devices, CHOICES[k].count, CHOICES[k].wanted, &chosen, &error), &error);
        assert_string_equal(chosen.name, CHOICES[k].name);
    }
    assert_status(choose(devices, 1, NULL, &chosen, &error), STATUS_UNSUPPORTED, &error);
    assert_contains(error.message, "'old'");
    assert_contains(error.message, "older than OpenCL C 1.2");
    assert_status(choose(devices, 6, "bare", &chosen, &error), STATUS_CANNOT_RUN, &error);
    assert_contains(error.message, "has no compiler");
}

TEST(a_device_without_doubles_cannot_run_them)
{
    FakeDevice device = {"floats only", "OpenCL C 1.2", CL_DEVICE_TYPE_GPU, 9, true};
    fakes = &device;
    fake_count = 1;
    Solver *solver;
    Error error;
    const Status status =
        opencl_solver_create(NULL, &(KernelSource){.precision = PRECISION_DOUBLE}, &solver, &error);
    fakes = NULL;
    assert_status(status, STATUS_CANNOT_RUN, &error);
    assert_contains(error.message, "'floats only' has no double precision");
}

TEST(kernels_that_allow_only_small_groups_give_the_same_bits)
{
    Study study =
        study_of("model: boids\nbox: {size: [30, 30]}\nparticles: {scene: traffic, count: 700, speed: 1}\n"
                 "time: {end: 2^-2, step: 2^-4}");
    const Case *setup = &study.experiment.setup;
    Trajectory expected = run_of(the_device(), setup, 1);
    close_the_device();
    largest_group = 12;
    assert_same_bits_and_free(expected, run_of(the_device(), setup, 1));
    close_the_device();
    largest_group = 0;
    study_free(&study);
}

static long most_steps(const char *model, const char *parameters)
{
    Study study = study_of("model: %s\nparticles: {scene: sunflower, count: 40}\nparameters: {%s}\n"
                           "time: {end: 1, step: 1}",
                           model, parameters);
    const Plan plan = plan_of(&study.experiment.setup, PRECISION_SINGLE);
    study_free(&study);
    return fits_in_a_launch(&(Device){0}, &plan) ? launch_budget(&(Device){0}, &plan).most_steps : 0;
}

#define FLUID "support: 2, volume: 1, compliance: 1, "

TEST(sweeps_and_iterations_shorten_a_launch)
{
    assert_int_equal(most_steps("pbd", "sweeps: 64"), most_steps("pbd", "sweeps: 1") / 64);
    assert_int_equal(most_steps("pbf", FLUID "iterations: 64"),
                     most_steps("pbf", FLUID "iterations: 1") / 64);
    assert_int_equal(most_steps("xpbd", "iterations: 64"), most_steps("xpbd", "iterations: 1") / 64);
    assert_int_equal(most_steps("pbd", "sweeps: 5000"), 0);
}

// The times are made up: each step takes `cost` seconds.
TEST(launches_stay_short_on_a_slow_device_and_grow_long_on_a_fast_one)
{
    const Plan plan = {.space.count = 40};
    for (int digits = 2; digits <= 7; digits++) {
        const double cost = pow(10, -digits);
        LaunchBudget budget = launch_budget(&(Device){.is_gpu = true}, &plan);
        for (int launch = 0; launch < 3; launch++) {
            assert_true(cost * (double)budget.steps < (budget.steps == budget.fewest_steps ? 0.64 : 0.051));
            launch_budget_adjust(&budget, cost * (double)budget.steps);
        }
        assert_true(budget.steps == budget.most_steps || cost * (double)budget.steps > 0.03);
    }
}

TEST(a_step_too_long_for_a_launch_runs_staged)
{
    Study study = study_of("model: pbd\nparticles: {list: [{x: 0, y: 0, fx: 1}, {x: 1, y: 0.1}]}\n"
                           "parameters: {sweep: jacobi, sweeps: 8000}\ntime: {end: 2^-4, step: 2^-4}");
    Trajectory run = run_together_of(the_device(), &study.experiment.setup, 0);
    const Context *context = opencl_context(the_device());
    for (size_t k = 0; k < context->kernel_count; k++)
        assert_string_not_equal(context->kernels[k].stage, "resident");
    assert_near(vec_norm(vec_sub(last_frame(&run)->x[0], last_frame(&run)->x[1])), 1, 1e-6);
    trajectory_free(&run);
    study_free(&study);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_unfit_device_is_passed_over_or_named),
        cmocka_unit_test(a_device_without_doubles_cannot_run_them),
        cmocka_unit_test(kernels_that_allow_only_small_groups_give_the_same_bits),
        cmocka_unit_test(sweeps_and_iterations_shorten_a_launch),
        cmocka_unit_test(launches_stay_short_on_a_slow_device_and_grow_long_on_a_fast_one),
        cmocka_unit_test(a_step_too_long_for_a_launch_runs_staged),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
