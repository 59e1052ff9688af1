// Philox2x32-10 against the known answers that Random123 publishes in tests/kat_vectors.
#include "opencl/opencl.h"
#include "support/testing.h"

#include <Random123/philox.h>

// Two words of counter, the key, and two of output.
static const cl_uint KNOWN[][5] = {
    {0x00000000, 0x00000000, 0x00000000, 0xff1dae59, 0x6cd10df2},
    {0xffffffff, 0xffffffff, 0xffffffff, 0x2c3f628b, 0xab4fd7ad},
    {0x243f6a88, 0x85a308d3, 0x13198a2e, 0xdd7ce038, 0xf62a4c12},
};

TEST(the_host_gives_the_published_values)
{
    for (size_t k = 0; k < COUNT_OF(KNOWN); k++) {
        const philox2x32_ctr_t counter = {{KNOWN[k][0], KNOWN[k][1]}};
        const philox2x32_key_t key = {{KNOWN[k][2]}};
        const philox2x32_ctr_t output = philox2x32(counter, key);
        assert_memory_equal(output.v, &KNOWN[k][3], sizeof output.v);
    }
}

TEST(the_device_gives_the_published_values)
{
    // Built like any kernel, so with the embedded headers and the real options.
    scratch_file("kernels/" SEARCH_PROGRAM, "#include \"Random123/philox.h\"\n"
                                            "__kernel void philox_kernel(__global uint *rows) {\n"
                                            "    __global uint *row = rows + 5 * get_global_id(0);\n"
                                            "    const philox2x32_ctr_t counter = {{row[0], row[1]}};\n"
                                            "    const philox2x32_key_t key = {{row[2]}};\n"
                                            "    const philox2x32_ctr_t output = philox2x32(counter, key);\n"
                                            "    row[3] = output.v[0];\n"
                                            "    row[4] = output.v[1];\n"
                                            "}\n");
    const KernelSource source = {.folder = scratch_path("kernels")};
    Solver *solver;
    Kernel *kernel;
    Error error;
    assert_ok(opencl_solver_create(NULL, &source, &solver, &error), &error);
    Context *context = opencl_context(solver);
    assert_ok(context_kernel(context, SEARCH_PROGRAM, "philox", &kernel, &error), &error);
    cl_uint rows[COUNT_OF(KNOWN)][5] = {0};
    for (size_t k = 0; k < COUNT_OF(KNOWN); k++)
        for (size_t word = 0; word < 3; word++)
            rows[k][word] = KNOWN[k][word];
    cl_mem buffer = clCreateBuffer(context->context, CL_MEM_COPY_HOST_PTR, sizeof rows, rows, NULL);
    assert_int_equal(clSetKernelArg(kernel->kernel, 0, sizeof(cl_mem), &buffer), CL_SUCCESS);
    assert_ok(context_enqueue(context, kernel, COUNT_OF(KNOWN), 1, &error), &error);
    assert_int_equal(
        clEnqueueReadBuffer(context->queue, buffer, CL_TRUE, 0, sizeof rows, rows, 0, NULL, NULL),
        CL_SUCCESS);
    assert_memory_equal(rows, KNOWN, sizeof rows);
    clReleaseMemObject(buffer);
    solver->destroy(solver);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_host_gives_the_published_values),
        cmocka_unit_test(the_device_gives_the_published_values),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
