// Holds every particle to a limit of its own, at every step.
#pragma once

#include "checks/laws/evidence.h"
#include "checks/limit.h"

typedef struct ParticleLimits ParticleLimits;

// The caller fills in the members before `test`. Those after `read` may stay zero. Several threads call
// `read` at once.
struct ParticleLimits {
    const Trial *trial;
    Reading (*read)(const ParticleLimits *limits, const Frame *before, const Frame *frame, size_t i);
    Evidence evidence;
    void *context;
    void (*start_step)(const ParticleLimits *limits, const Frame *before, const Frame *frame);
    void (*end_step)(const ParticleLimits *limits);
    LimitTest test;
};

// Reports as limit_report does, with a history of this `kind`, and says where any failure lives.
Status particle_limits_judge(ParticleLimits *limits, const char *kind, const char *what, Result *result,
                             Error *error);
