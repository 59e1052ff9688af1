// An open device, with the programs built for it so far.
#pragma once

#include "opencl/devices.h"
#include "opencl/source.h"

enum { MAX_PROGRAMS = 32, MAX_KERNELS = 128, MAX_PROGRAM_NAME = 48 };

typedef struct {
    char file[MAX_PROGRAM_NAME];
    cl_program program; // NULL if the build failed
    Status status;
    Error failure;
} Program;

typedef struct {
    char file[MAX_PROGRAM_NAME];
    const char *stage;
    cl_kernel kernel;
    size_t largest_group;
    unsigned long bound_to; // the binding whose buffers are its arguments
    double seconds;         // spent in it while profiling
    long launches;
} Kernel;

typedef struct {
    Device device;
    KernelSource source;
    cl_context context;
    cl_command_queue queue;
    size_t group_size; // for the kernels that allow it
    bool profiling;    // launches then wait for their kernel
    unsigned long bindings;
    Program programs[MAX_PROGRAMS];
    Kernel kernels[MAX_KERNELS];
    size_t program_count, kernel_count;
    const char *generated_for; // the program that ends in `generated`, or NULL
    Text generated;
} Context;

// The program that holds the sort and the search.
#define SEARCH_PROGRAM "engine/search.cl"

// After a file's name, these stand for its program with the system in local memory, and with all boundaries.
#define LOCAL_VARIANT " in local memory"
#define GENERAL_VARIANT " (general)"
#define CLASSES_VARIANT " (by size)" // which is general too

// What `source` points to must outlive the context.
Status context_open(Context *context, const Device *device, const KernelSource *source, Error *error);
void context_close(Context *context);

const char *context_build_options(const Context *context, const char *file);

// From now on the program ends in this source, which the context takes over. Only one generated program is
// kept, so that a study may have any number of them.
void context_set_generated(Context *context, const char *file, Text source);

// Builds a program unless that was tried before. Kernels that do not compile are bad input if they are the
// user's.
Status context_build(Context *context, const char *file, cl_program *program, Error *error);

// The same for a program that is no file of the kernels, unless `text` is NULL. `file` is then only its name.
Status context_build_text(Context *context, const char *file, const char *text, cl_program *program,
                          Error *error);

// The kernel STAGE_kernel. The stage's name must outlive the context.
Status context_kernel(Context *context, const char *file, const char *stage, Kernel **kernel, Error *error);

// Halves a number of work-items until the kernel allows it in one group.
size_t kernel_group_size(const Kernel *kernel, size_t wanted);

// From now on, each kernel's time is measured.
Status context_start_profiling(Context *context, Error *error);

Status context_enqueue(Context *context, Kernel *kernel, size_t groups, size_t group_size, Error *error);
