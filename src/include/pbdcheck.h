// The public interface of the pbdcheck library: it judges the functions of a particle solver that is linked
// with it. c-api.md in the manual has the names that the calls take. Every other header is internal.
#ifndef PBDCHECK_H
#define PBDCHECK_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

// As the program's exit status.
enum { PBDCHECK_OK = 0, PBDCHECK_FAILED = 1, PBDCHECK_BAD_INPUT = 2, PBDCHECK_CANNOT_RUN = 3 };

typedef struct Pbdcheck Pbdcheck;         // your functions, the options, and the last results
typedef struct PbdcheckCase PbdcheckCase; // what one of your functions works on

// Takes one step, or lists the neighbors, and returns 0. Anything else is an error, except what
// pbdcheck_decline returns. Calls come one at a time, on the thread that called pbdcheck_verify.
typedef int (*PbdcheckFunction)(PbdcheckCase *c, void *user);

// A constraint of the model xpbd.
enum { PBDCHECK_DISTANCE = 0, PBDCHECK_BEND = 1, PBDCHECK_VOLUME = 2 };
typedef struct {
    int kind;
    int size;           // how many particles it has
    size_t particle[4]; // indices into the columns, not ids
    double rest, compliance, damping;
} PbdcheckConstraint;

// "MAJOR.MINOR.PATCH"
const char *pbdcheck_version(void);

// Strings are copied. If a call in this group fails, pbdcheck_verify fails in the same way, so that its
// result is the only one to test. That goes for a NULL from pbdcheck_new too.
Pbdcheck *pbdcheck_new(void);
int pbdcheck_register(Pbdcheck *check, const char *model, PbdcheckFunction function, void *user);
int pbdcheck_option(Pbdcheck *check, const char *name, const char *value);
void pbdcheck_free(Pbdcheck *check);

// Runs the checks, and prints nothing. If nothing was checked, the result is PBDCHECK_CANNOT_RUN.
int pbdcheck_verify(Pbdcheck *check);

// Makes the pbdcheck_verify that is running, or else the next, end soon with PBDCHECK_CANNOT_RUN and save no
// report. Any thread or signal handler may call it.
void pbdcheck_stop(Pbdcheck *check);

// Takes the results from an output folder, in place of pbdcheck_verify, and returns their status.
int pbdcheck_load(Pbdcheck *check, const char *folder);

// These strings last until the next pbdcheck_verify, pbdcheck_load or pbdcheck_free. An unknown index or name
// gives NULL or NaN.
const char *pbdcheck_summary(const Pbdcheck *check); // the verdicts, and what went wrong; never NULL
size_t pbdcheck_result_count(const Pbdcheck *check);
const char *pbdcheck_result_text(const Pbdcheck *check, size_t index, const char *name);
double pbdcheck_result_metric(const Pbdcheck *check, size_t index, const char *name);
const char *pbdcheck_json(Pbdcheck *check); // all results at once, for a binding; NULL before there are any

// For use within your function. Pointers last until it returns, and are never NULL: an unknown name gives
// zeros or "", and makes the verdict an error.
size_t pbdcheck_count(const PbdcheckCase *c);
double *pbdcheck_column(PbdcheckCase *c, const char *name); // a step updates "position" and "velocity"
int pbdcheck_has(PbdcheckCase *c, const char *name);        // whether the next three calls know this name
double pbdcheck_number(PbdcheckCase *c, const char *name);
const double *pbdcheck_vector(PbdcheckCase *c, const char *name); // three numbers, in 2D too
const char *pbdcheck_text(PbdcheckCase *c, const char *name);
const PbdcheckConstraint *pbdcheck_constraints(PbdcheckCase *c, size_t *count); // in the order of the list
void pbdcheck_add_neighbor(PbdcheckCase *c, size_t i, size_t j); // j is a neighbor of i; both are indices
int pbdcheck_decline(PbdcheckCase *c, const char *reason);       // return its result to skip the case
int pbdcheck_error(PbdcheckCase *c, const char *reason); // return its result to make the verdict an error

// W(to) - W(from) on the Brownian path of this seed and particle id. Any thread may call it, at any time.
void pbdcheck_brownian_increment(uint32_t seed, int64_t id, double from, double to, double dW[3]);

#ifdef __cplusplus
}
#endif

#endif
