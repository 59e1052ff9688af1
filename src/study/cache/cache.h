// Keeps finished work in files, each named by a hash of all that determines it. The cache never fails a run:
// what cannot be read is computed, and what cannot be written is dropped.
#pragma once

#include "solvers/backends.h"
#include "study/cache/bundle.h"

#include <stdatomic.h>
#include <time.h>

// Within the output folder.
#define CACHE_FOLDER ".pbdcheck-cache"

typedef struct {
    const char *folder;
    const Backends *backends;
    const BackendChoice *choice;
    bool covers_reference, covers_other;
    Digest reference, other;
    Digest other_as_opened; // of the kernels or the user's program, which may be edited during the run
    atomic_size_t results, reused_results, reused_runs;
    struct timespec opened;
    atomic_bool loaded_older; // an entry was loaded that is older than this run
    atomic_bool unwritable;
    Error why_unwritable;
    Bundle bundle;
} Cache;

// Call this before the backends are opened, so that the reference's entries do not depend on them. The
// folder's name must outlive the cache.
void cache_open(Cache *cache, const char *folder);
void cache_close(Cache *cache);

// A user's program is cached only if `solver_id` is given.
void cache_set_backends(Cache *cache, const Backends *backends, const BackendChoice *choice,
                        const char *solver_id);

// In these, the cache may be NULL, and `what` is the fingerprint of everything but the solver.
bool cache_covers(const Cache *cache, const Solver *solver);

// Free the archive even if there is no entry.
bool cache_load(Cache *cache, const Solver *solver, Digest what, Archive *archive);
void cache_store(Cache *cache, const Solver *solver, Digest what, const Archive *archive);

// Whether frames of this many particle states in all would load much faster than they were computed.
bool is_worth_keeping(double states, double seconds);

// Joins the small entries that this run used into one file. The large ones hold frames, which a rerun needs
// only for a check that it judges again; they are removed unless `keep_frames` is set.
void cache_compact(Cache *cache, bool keep_frames);

// Removes the entries that were used longest ago, until the rest are recent and fit in `most_bytes`.
void cache_prune(const char *folder, double most_bytes);
