// Putting a plan's extension to use.
#pragma once

#include "opencl/run/pipeline.h"

// Gives the context the source for this case.
Status extension_generate(const Extension *extension, Context *context, const Case *setup, Error *error);

// Carries a hash on over that source.
uint64_t extension_hash(const Extension *extension, const Case *setup, uint64_t hash);

// Uploads a system, and whatever else its plan needs.
Status upload_case(Pipeline *pipeline, size_t system, const Case *setup, Error *error);
