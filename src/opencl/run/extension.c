#include "opencl/run/extension.h"

#include "opencl/models/classes.h"
#include "opencl/run/transfer.h"

Status extension_generate(const Extension *extension, Context *context, const Case *setup, Error *error)
{
    Text source = {0};
    extension->generate(setup, &source);
    context_set_generated(context, extension->program, source);
    return source.failed ? OUT_OF_MEMORY(error) : STATUS_OK;
}

uint64_t extension_hash(const Extension *extension, const Case *setup, uint64_t hash)
{
    Text source = {0};
    extension->generate(setup, &source);
    hash = source_hash_more(hash, &source);
    text_free(&source);
    return hash;
}

Status upload_case(Pipeline *pipeline, size_t system, const Case *setup, Error *error)
{
    const Plan *plan = &pipeline->plan;
    TRY(upload_system(pipeline, system, &setup->box, &setup->particles, error));
    TRY(upload_classes(pipeline, system, setup, error));
    if (plan->extension)
        TRY(extension_generate(plan->extension, pipeline->context, setup, error));
    return plan->upload ? plan->upload(pipeline, system, setup, error) : STATUS_OK;
}
