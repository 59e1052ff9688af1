#include "solvers/backends.h"

#include "core/grid/grid_run.h"
#include "experiment/settings.h"
#include "opencl/opencl.h"
#include "reference/reference.h"
#include "solvers/command_words.h"
#include "solvers/external.h"
#include "util/threads.h"

#include <inttypes.h>
#include <string.h>

enum { BACKEND_REFERENCE, BACKEND_OPENCL, BACKEND_EXTERNAL };

static bool is_named(const Solver *solver, const char *name)
{
    return solver && strcmp(solver->name, name) == 0;
}

static Status read_choice(const BackendChoice *choice, int *only, Error *error)
{
    static const char *const NAMES[] = {"reference", "opencl", "external", NULL};
    *only = choice->backend ? word_index(choice->backend, NAMES) : -1;
    SolverName name = {""};
    if (choice->solver_command)
        TRY(command_name(choice->solver_command, &name, error));
    if (choice->backend && strcmp(choice->backend, name.text) == 0)
        *only = BACKEND_EXTERNAL;
    if (choice->backend && *only < 0) {
        describe_unknown(error, "backend", choice->backend, NAMES);
        return STATUS_BAD_INPUT;
    }
    const bool opencl_options = choice_implies_opencl(choice);
    if (choice->solver_command && (opencl_options || (*only >= 0 && *only != BACKEND_EXTERNAL)))
        return FAIL(error, STATUS_BAD_INPUT,
                    "--solver does not go with --device, --kernels, --precision or another --backend; only "
                    "`verify` takes both, with --backend opencl");
    if (*only == BACKEND_EXTERNAL && !choice->solver_command)
        return FAIL(error, STATUS_BAD_INPUT, "--backend external needs --solver 'COMMAND'");
    if (*only == BACKEND_REFERENCE && opencl_options)
        return FAIL(error, STATUS_BAD_INPUT,
                    "--device, --kernels and --precision do not go with --backend reference");
    return STATUS_OK;
}

static Status ask_claim(void *context, const Claim **claim, Error *error)
{
    const BackendChoice *choice = context;
    int only;
    TRY(read_choice(choice, &only, error));
    if (!choice->callbacks && !*choice->program)
        TRY(external_solver_create(choice->solver_command, choice->timeout, choice->program, error));
    *claim = &(choice->callbacks ? choice->callbacks : *choice->program)->claim;
    return STATUS_OK;
}

ClaimSource choice_claim_source(const BackendChoice *choice)
{
    const bool has_claim = choice->callbacks || (choice->solver_command && choice->program);
    return (ClaimSource){has_claim ? ask_claim : NULL, (void *)choice};
}

Status backends_open(Backends *backends, const BackendChoice *choice, bool both, Error *error)
{
    *backends = (Backends){.reference = reference_solver()};
    if (choice->callbacks) {
        backends->other = choice->callbacks;
        return STATUS_OK;
    }
    int only;
    TRY(read_choice(choice, &only, error));
    backends->judges_reference = only <= BACKEND_REFERENCE || choice->with_reference;
    backends->spares_reference = only != BACKEND_REFERENCE && !choice->names_reference;
    const bool other_asked_for = only == BACKEND_OPENCL || choice_implies_other(choice);
    if (choice->program && *choice->program) {
        backends->other = *choice->program;
        backends->borrows_other = true;
        return STATUS_OK;
    }
    if (choice->solver_command)
        return external_solver_create(choice->solver_command, choice->timeout, &backends->other, error);
    if (!other_asked_for && (!both || only == BACKEND_REFERENCE))
        return STATUS_OK;
    const Status status = opencl_solver_create(choice->device, &choice->kernels, &backends->other, error);
    if (status != STATUS_UNSUPPORTED)
        return status;
    backends->other_is_missing = true;
    backends->why_missing = *error;
    return other_asked_for ? STATUS_CANNOT_RUN : STATUS_OK;
}

Status backends_open_for_grid(Backends *backends, const BackendChoice *choice, Error *error)
{
    *backends = (Backends){.reference = reference_solver(), .judges_reference = true};
    int only;
    TRY(read_choice(choice, &only, error));
    return only > BACKEND_REFERENCE || choice_implies_other(choice)
               ? FAIL(error, STATUS_CANNOT_RUN, NO_GRID_SOLVER)
               : STATUS_OK;
}

static void await_compiler(Backends *backends)
{
    if (backends->compiling)
        pthread_join(backends->compiler, NULL);
    backends->compiling = NULL;
}

void backends_close(Backends *backends)
{
    await_compiler(backends);
    if (backends->other && backends->other->destroy && !backends->borrows_other)
        backends->other->destroy(backends->other);
    if (backends->witness)
        backends->witness->destroy(backends->witness);
    backends->other = backends->witness = NULL;
}

bool backends_use_gpu(const Backends *backends)
{
    return is_named(backends->other, "opencl") && opencl_context(backends->other)->device.is_gpu;
}

Solver *backends_witness(Backends *backends, const BackendChoice *choice, const Case *setup)
{
    await_compiler(backends);
    Error ignored; // the reference then does the work
    if (!backends->witness)
        (void)opencl_solver_create(choice->device, &(KernelSource){.precision = PRECISION_DOUBLE},
                                   &backends->witness, &ignored);
    // On a CPU the kernels are slower than the reference, which only a few particles can afford.
    const bool serves = backends->witness && (opencl_context(backends->witness)->device.is_gpu ||
                                              setup->particles.count <= WORTH_THREADS);
    return serves ? backends->witness : NULL;
}

static void *compile_witness(void *context)
{
    const Backends *backends = context;
    Error ignored; // its first run reports the same
    (void)opencl_prepare(backends->witness, backends->compiling, &ignored);
    return NULL;
}

void backends_prepare_witness(Backends *backends, const BackendChoice *choice, const Case *setup)
{
    if (!backends_use_gpu(backends) || !backends_witness(backends, choice, setup))
        return;
    backends->compiling = setup;
    if (pthread_create(&backends->compiler, NULL, compile_witness, backends) != 0)
        backends->compiling = NULL;
}

Status backends_prepare(const Backends *backends, const Case *setup, Error *error)
{
    return is_named(backends->other, "opencl") ? opencl_prepare(backends->other, setup, error) : STATUS_OK;
}

Status backends_describe(const Backends *backends, const BackendChoice *choice, json_t *provenance,
                         Error *error)
{
    if (choice->solver_command)
        json_object_set_new(provenance, "solver", text_to_json(choice->solver_command));
    if (backends->other && backends->other->from_user)
        json_object_set_new(provenance, SOLVER_CLAIMS_A_MODEL,
                            json_boolean(solver_can(backends->other, CAN_STEP)));
    if (!is_named(backends->other, "opencl"))
        return STATUS_OK;
    const Context *context = opencl_context(backends->other);
    uint64_t hash;
    TRY(source_hash(&context->source, &hash, error));
    json_object_set_new(provenance, "device", text_to_json(context->device.name));
    json_object_set_new(provenance, "platform", text_to_json(context->device.platform));
    json_object_set_new(provenance, "driver", text_to_json(context->device.driver));
    json_object_set_new(provenance, "precision", json_string(PRECISION_NAMES[context->source.precision]));
    json_object_set_new(provenance, "build_options", json_string(context_build_options(context, "")));
    json_object_set_new(provenance, "kernel_hash", json_sprintf("%016" PRIx64, hash));
    if (choice->kernels.folder)
        json_object_set_new(provenance, "kernels", text_to_json(choice->kernels.folder));
    return STATUS_OK;
}

void backends_describe_case(const Case *setup, json_t *provenance)
{
    const char *hash = json_string_value(json_object_get(provenance, "kernel_hash"));
    if (hash)
        json_object_set_new(
            provenance, "kernel_hash",
            json_sprintf("%016" PRIx64, opencl_hash_generated(setup, strtoull(hash, NULL, 16))));
}

static void append_option(Text *command, const char *option, const char *value)
{
    if (!value)
        return;
    text_printf(command, " %s ", option);
    text_append_shell_word(command, value);
}

void backend_append_options(Text *command, const BackendChoice *choice, const Solver *solver)
{
    append_option(command, "--backend", solver->name);
    if (is_named(solver, "reference"))
        return;
    append_option(command, "--solver", choice->solver_command);
    append_option(command, "--device", choice->device);
    append_option(command, "--precision", choice->precision);
    append_option(command, "--kernels", choice->kernels.folder);
}
