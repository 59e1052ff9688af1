// The program's commands. They compute nothing themselves: each calls the library and prints.
#pragma once

#include "audit/options.h"
#include "experiment/experiment.h"
#include "report/plots/figures.h"
#include "solvers/backends.h"
#include "study/suite.h"
#include "util/destination.h"

enum { EXIT_PASSED, EXIT_CHECK_FAILED, EXIT_BAD_INPUT, EXIT_CANNOT_RUN };

// The values of an option that may be repeated. There is room for every word of the command line.
typedef struct {
    const char **items;
    size_t count;
} Repeated;

typedef struct {
    const char *screenshot, *size, *fault, *compare, *color;
    long frames, step, mark; // the last two are -1 unless given
    bool offscreen, overlay, no_panels;
} ViewWords;

typedef struct {
    const char *program;
    char *const *command_line;
    const char *const *operands;
    size_t operand_count;
    BackendChoice backends;
    Repeated assignments, backend_names, solver_commands, curves, panels, only, labels;
    Overrides overrides; // has those too
    FigureStyle style;
    AuditWords audit;
    ViewWords view;
    const char *out, *baseline, *box, *periodic, *open, *tilt, *shear, *shard, *solver_id, *check, *title;
    double cutoff, tolerance, velocity_tolerance; // the first and last are NaN unless given
    double seconds;
    long every, sweep, side;
    bool unwrapped, verbose, no_figures, no_cache, fail_fast, first_catch, json, profile, help;
} Arguments;

static inline const char *output_folder(const Arguments *arguments)
{
    return arguments->out ? arguments->out : "results";
}

typedef struct {
    const char *name, *operands, *summary;
    size_t fewest_operands, most_operands;
    const char *const *options; // their names in option_table.c, or NULL for none
    int (*run)(const Arguments *arguments);
} Command;

#define TAKES(...) ((const char *const[]){__VA_ARGS__, NULL})
#define KERNEL_OPTIONS "device", "precision", "kernels"
#define SOLVER_OPTIONS "backend", KERNEL_OPTIONS, "solver", "timeout"
#define OVERRIDE_OPTIONS "set", "seed"
#define BOX_OPTIONS "box", "periodic", "open", "tilt", "shear"
#define FIGURE_OPTIONS "latex", "width", "plots"

extern const Command verify_command, hunt_command, merge_command, run_command, neighbors_command,
    compare_command, order_command, faults_command, bench_command, figures_command, animate_command,
    devices_command, list_command, export_command, audit_command, overlay_command, view_command;

// `argv` starts at the command's name. The arguments' arrays belong to the pool.
Status arguments_parse(const Command *command, int argc, char **argv, Pool *pool, Arguments *arguments,
                       Error *error);
void print_command_help(const Command *command);

// Loads the one experiment that the operand names, and opens the destination of -o, which must not be an
// input. Free and close both even if this fails.
Status load_single_study(const char *command, const Arguments *arguments, Suite *suite,
                         Destination **destination, Error *error);

typedef struct {
    int compare, color; // places in the option's list of words, or -1
    int width, height;
} ViewChoice;

// Does `view`, once its options are known to be sound. In pbdcheck this starts pbdcheck-view, which is the
// same program but for this function and the display code behind it.
int open_view(const Arguments *arguments, const ViewChoice *choice);

// True in pbdcheck-view, since pbdcheck has already warned of the same options.
extern const bool REREADS_OPTIONS;

// Draws ladders, as tools/overlay.h gathers them, with the options of `overlay`. `news` is told of each
// figure.
Status draw_ladders(const Arguments *arguments, const json_t *ladders, FILE *news, Error *error);

// Reads the BOX_OPTIONS into a zeroed amendment.
Status read_box_options(const Arguments *arguments, BoxAmendment *amendment, Error *error);

// On a CPU device, kernels run within this process, so an edited one can crash it. This forks and returns in
// the child, while the parent waits and exits as the child does. A crash becomes exit status 3 with the
// likely cause, which is also saved as the report of `verification`, unless that is NULL. Call it before any
// thread starts.
void catch_kernel_crashes(const Arguments *verification);
