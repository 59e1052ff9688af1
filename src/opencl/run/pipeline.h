// The buffers of one or more systems on the device, and the launching of stages over them.
#pragma once

#include "core/solver.h"
#include "kernels/engine/layout.h"
#include "models/boundaries.h"
#include "opencl/context.h"
#include "util/pool.h"

typedef struct Pipeline Pipeline;
typedef struct Runner Runner;

// For cases that need more than the model's program: a larger one, which ends in source generated for the
// case.
typedef struct {
    const char *program;
    void (*generate)(const Case *setup, Text *source);
} Extension;

// What a model asks of the device for one case.
typedef struct {
    Space space;
    real4 rules[16]; // the model's Rules struct
    real4 boundaries[2 * MAX_BOUNDARIES];
    DeviceClass classes[MOST_CLASSES];
    double mass_unit; // masses are uploaded in this unit; with 0 they are all 1
    double passes;    // the work of a step, in multiples of the model's simplest; 0 counts as 1
    bool has_radii;   // which are uploaded in the positions' w
    bool is_general;  // it needs the programs that are built with GENERAL_BOUNDARIES
    bool may_iterate; // a staged run may set Space.iterates
    // Optional: a faster way to take a staged run on to `last_step`, where no step ends in a frame.
    void (*run_ahead)(Runner *run, unsigned last_step, const Run *whole);
    // Optional: uploads what the model needs besides the particles and the boundaries.
    Status (*upload)(Pipeline *pipeline, size_t system, const Case *setup, Error *error);
    const Extension *extension; // may be NULL
    uint64_t generated_hash;    // tells plans with different programs apart
    Precision precision;        // set before the model fills in the rest; it comes last
} Plan;

// A model on the device. DEFINE_DRIVER in runner.h makes one.
typedef struct {
    const char *program;
    TypeLayout rules;
    void (*plan)(const Case *setup, Plan *plan);
    void (*step)(Runner *run); // launches one step of a large system
} Driver;

#define MODEL(name) extern const Driver name##_driver;
#include "models/models.def"
#undef MODEL

#define BUFFER_INDEX(type, name, items) BUFFER_##name,
enum { SYSTEM_BUFFERS(BUFFER_INDEX, space) BUFFER_COUNT };

// The kernels' arguments: the buffers, then these.
enum { ARGUMENT_SPACE = BUFFER_COUNT, ARGUMENT_TICK, ARGUMENT_OWN };

struct Pipeline {
    Context *context;
    const Driver *driver; // NULL for a search on its own
    Plan plan;
    Tick tick;
    size_t systems;
    cl_mem buffers[BUFFER_COUNT], tile_totals;
    char *gathered[BUFFER_COUNT]; // uploads that are not sent yet
    unsigned *launch_ends; // owned: the cluster of constraints before which each launch of a sweep ends
    size_t launch_count;
    unsigned long binding;
    unsigned list_lifetime; // the sweeps that the last kept lists served
};

typedef struct {
    char name[MAX_PROGRAM_NAME];
} ProgramName;

// The variant of a program that the plan needs.
ProgramName plan_program(const Plan *plan, const char *file);

// The memory that one system takes.
size_t pipeline_bytes(const Plan *plan);
size_t pipeline_local_bytes(const Plan *plan);

// Refuses, with the amount needed, what does not fit the device. Close the pipeline even if this fails.
Status pipeline_open(Pipeline *pipeline, Context *context, const Driver *driver, const Plan *plan,
                     size_t systems, Error *error);
void pipeline_close(Pipeline *pipeline);

// A buffer that the caller releases; it has at least one byte.
Status pipeline_buffer(const Pipeline *pipeline, size_t bytes, cl_mem *buffer, Error *error);

// For a stage that reads one of two buffers of the same size and writes the other.
void pipeline_swap(Pipeline *pipeline, size_t a, size_t b);

Status pipeline_clear(const Pipeline *pipeline, size_t buffer, Error *error);

// Both wait until the copy is done.
Status pipeline_write(const Pipeline *pipeline, cl_mem buffer, size_t offset, size_t bytes, const void *data,
                      Error *error);
Status pipeline_read(const Pipeline *pipeline, cl_mem buffer, size_t offset, size_t bytes, void *data,
                     Error *error);

// Writes the host's items to a buffer, from its item `first` on. Many small copies are slow, so with several
// systems the items are gathered until pipeline_send_uploads.
Status pipeline_upload(Pipeline *pipeline, size_t buffer, size_t first, size_t count, const void *items,
                       Error *error);
Status pipeline_send_uploads(Pipeline *pipeline, Error *error);

// A kernel with the system's arguments set, and the rules too if it is the model's.
Status pipeline_kernel(Pipeline *pipeline, const char *file, const char *stage, Kernel **kernel,
                       Error *error);
Status kernel_set_buffer(const Kernel *kernel, cl_uint index, cl_mem buffer, Error *error);
Status pipeline_enqueue_particles(Pipeline *pipeline, Kernel *kernel, Error *error);

// Runs a stage of a program over all particles.
Status pipeline_stage(Pipeline *pipeline, const char *program, const char *stage, Error *error);

// Runs a stage that fills the lists, and again with more room until they fit.
Status pipeline_list_stage(Pipeline *pipeline, const char *stage, Error *error);

// Runs a stage over all constraints, batch after batch.
Status pipeline_batch_stage(Pipeline *pipeline, const char *stage, Error *error);

// Sorts the particles that a stage has entered in the table.
Status pipeline_sort(Pipeline *pipeline, Error *error);

Status pipeline_signals(const Pipeline *pipeline, Signals *signals, Error *error);
