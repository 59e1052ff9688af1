// What the user says about recorded runs, where their files are silent.
#pragma once

#include "formats/input/box_amendment.h"
#include "util/pool.h"

typedef enum {
    AUDIT_COUNT,
    AUDIT_JUMPS,
    AUDIT_CONTAINMENT,
    AUDIT_MOMENTUM,
    AUDIT_SEAM,
    AUDIT_CONVERGENCE, // the only one that takes several runs
    AUDIT_CHECKS
} AuditCheck;
extern const char *const AUDIT_CHECK_NAMES[]; // NULL-terminated

// As they were typed. Those that were not are NULL or 0.
typedef struct {
    const char *require, *without, *gravity, *time_steps, *masses, *origin;
    long digits;
    double skin, order;
} AuditWords;

typedef struct {
    bool required[AUDIT_CHECKS], waived[AUDIT_CHECKS];
    Vec gravity; // along the files' axes
    BoxAmendment space;
    double *time_steps; // none, one for all runs, or one for each
    size_t time_step_count;
    TypeMass *masses;
    size_t mass_count;
    int digits;         // significant ones; 0 to go by the text
    double skin, order; // 0 if not given
} AuditOptions;

// Fills in all but `space`, of which it reads the origin. The arrays belong to the pool.
Status audit_options_parse(const AuditWords *words, Pool *pool, AuditOptions *options, Error *error);
