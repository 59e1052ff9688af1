#include "viewer/player/solver_choice.h"

#include "opencl/opencl.h"
#include "opencl/overrides.h"
#include "viewer/player/stepper.h"

#include <string.h>
#include <sys/stat.h>

void solver_choice_start(SolverChoice *self, const BackendChoice *choice)
{
    *self = (SolverChoice){.choice = *choice};
    self->choice.program = &self->program;
}

static KernelSource source_with(const SolverChoice *self, const Fault *fault)
{
    KernelSource source = self->choice.kernels;
    source.edits = fault ? fault->edits : NULL;
    source.edit_count = fault ? fault->edit_count : 0;
    return source;
}

static Status list_faults(SolverChoice *self, const Model *model, Error *error)
{
    if (is_opencl(self->backends.other))
        TRY(faults_load(&self->built_in, NULL, 0, error));
    const char **names = self->fault_names = POOL_NEW(&self->pool, const char *, self->built_in.count + 2);
    if (!names)
        return OUT_OF_MEMORY(error);
    if (self->fault)
        *names++ = self->fault->name;
    for (size_t k = 0; k < self->built_in.count; k++) {
        const Fault *fault = &self->built_in.faults[k];
        if (word_index(model->name, fault->models) >= 0 && word_index(fault->name, self->fault_names) < 0)
            *names++ = fault->name;
    }
    return STATUS_OK;
}

Status solver_choice_open(SolverChoice *self, const Model *model, const char *fault, Error *error)
{
    BackendChoice choice = self->choice;
    if (fault && (model->on_grid || choice.solver_command ||
                  (choice.backend && strcmp(choice.backend, "opencl") != 0)))
        return FAIL(
            error, STATUS_BAD_INPUT,
            "--fault plants a fault in the kernels, so it needs --backend opencl and a model of particles");
    if (fault) {
        TRY(faults_load(&self->given, &fault, 1, error));
        if (self->given.count != 1)
            return FAIL_AT(error, fault, 0, "--fault takes one fault, and these are %zu", self->given.count);
        self->fault = self->given.faults;
        choice.backend = "opencl";
        choice.kernels = source_with(self, self->fault);
    }
    kernels_were_edited(self);
    TRY(model->on_grid ? backends_open_for_grid(&self->backends, &choice, error)
                       : backends_open(&self->backends, &choice, true, error));
    return list_faults(self, model, error);
}

void solver_choice_close(SolverChoice *self)
{
    backends_close(&self->backends);
    if (self->program)
        self->program->destroy(self->program);
    faults_free(&self->built_in);
    faults_free(&self->given);
    pool_free(&self->pool);
}

Status solver_choice_find_fault(const SolverChoice *self, const char *name, const Fault **fault, Error *error)
{
    *fault = NULL;
    if (!is_opencl(self->backends.other))
        return FAIL(error, STATUS_BAD_INPUT,
                    "a fault is planted in the kernels, and this run does not use them");
    for (size_t k = 0; k < self->built_in.count; k++)
        if (strcmp(self->built_in.faults[k].name, name) == 0)
            *fault = &self->built_in.faults[k];
    if (self->given.count > 0 && strcmp(self->given.faults->name, name) == 0)
        *fault = self->given.faults;
    if (*fault || !*name)
        return STATUS_OK;
    describe_unknown(error, "fault", name, self->fault_names);
    return STATUS_BAD_INPUT;
}

Status solver_choice_build(const SolverChoice *self, const Fault *fault, const Case *setup, Solver **built,
                           Error *error)
{
    const KernelSource source = source_with(self, fault);
    TRY(opencl_solver_create(self->choice.device, &source, built, error));
    const Status status = opencl_prepare(*built, setup, error);
    if (status != STATUS_OK)
        (*built)->destroy(*built);
    return status;
}

void solver_choice_adopt(SolverChoice *self, const Fault *fault, Solver *built)
{
    backends_close(&self->backends);
    self->backends.other = built;
    self->fault = fault;
}

bool kernels_were_edited(SolverChoice *self)
{
    if (!self->choice.kernels.folder)
        return false;
    Pool pool = {0};
    Text stamps = {0};
    for (const Asset *asset = ASSETS; asset->path; asset++) {
        const char *name = kernel_file_name(asset);
        const char *path = name ? override_path(self->choice.kernels.folder, name, &pool) : NULL;
        struct stat file;
        if (path && stat(path, &file) == 0)
            text_printf(&stamps, "%s %lld %lld %lld.%ld\n", name, (long long)file.st_ino,
                        (long long)file.st_size, (long long)file.st_mtim.tv_sec, file.st_mtim.tv_nsec);
    }
    const uint64_t before = self->kernel_stamp;
    self->kernel_stamp = source_hash_more(0, &stamps);
    text_free(&stamps);
    pool_free(&pool);
    return self->kernel_stamp != before;
}
