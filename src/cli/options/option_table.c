#include "cli/options/option_table.h"

#include "cli/cli.h"
#include "report/plots/plot_template.h"
#include "util/number.h"

static Status set_flag(const Option *option, const char *text, void *target, Error *error)
{
    (void)option;
    (void)text;
    (void)error;
    *(bool *)target = true;
    return STATUS_OK;
}

static Status keep_text(const Option *option, const char *text, void *target, Error *error)
{
    (void)option;
    (void)error;
    *(const char **)target = text;
    return STATUS_OK;
}

static Status read_number(const Option *option, const char *text, bool zero_allowed, double *value,
                          Error *error)
{
    if (!number_parse(text, value) || *value < 0 || (*value == 0 && !zero_allowed))
        return FAIL(error, STATUS_BAD_INPUT, "--%s must be a %s, not '%s'", option->name,
                    zero_allowed ? "number from 0 up" : "positive number", text);
    return STATUS_OK;
}

static Status read_whole(const Option *option, const char *text, bool zero_allowed, long *value, Error *error)
{
    double number;
    TRY(read_number(option, text, zero_allowed, &number, error));
    if (number != floor(number) || number > UINT32_MAX)
        return FAIL(error, STATUS_BAD_INPUT, "--%s must be a whole number up to %u, not '%s'", option->name,
                    UINT32_MAX, text);
    *value = (long)number;
    return STATUS_OK;
}

static Status read_positive(const Option *option, const char *text, void *target, Error *error)
{
    return read_number(option, text, false, target, error);
}

static Status read_from_zero(const Option *option, const char *text, void *target, Error *error)
{
    return read_number(option, text, true, target, error);
}

static Status read_count(const Option *option, const char *text, void *target, Error *error)
{
    return read_whole(option, text, false, target, error);
}

static Status read_index(const Option *option, const char *text, void *target, Error *error)
{
    return read_whole(option, text, true, target, error);
}

static Status read_seed(const Option *option, const char *text, void *target, Error *error)
{
    Overrides *overrides = target;
    overrides->has_seed = true;
    return read_whole(option, text, true, &overrides->seed, error);
}

static Status add_text(const Option *option, const char *text, void *target, Error *error)
{
    Repeated *texts = target;
    return keep_text(option, text, &texts->items[texts->count++], error);
}

// Only `verify` takes more than the last.
static Status add_backend(const Option *option, const char *text, void *target, Error *error)
{
    Arguments *arguments = target;
    arguments->backends.backend = text;
    return add_text(option, text, &arguments->backend_names, error);
}

static Status add_solver(const Option *option, const char *text, void *target, Error *error)
{
    Arguments *arguments = target;
    arguments->backends.solver_command = text;
    return add_text(option, text, &arguments->solver_commands, error);
}

static Status read_precision(const Option *option, const char *text, void *target, Error *error)
{
    BackendChoice *choice = target;
    const int index = word_index(text, PRECISION_NAMES);
    if (index < 0) {
        describe_unknown(error, option->name, text, PRECISION_NAMES);
        return STATUS_BAD_INPUT;
    }
    choice->precision = text;
    choice->kernels.precision = (Precision)index;
    return STATUS_OK;
}

static Status read_width(const Option *option, const char *text, void *target, Error *error)
{
    (void)option;
    return figure_style_set_width(target, text, error);
}

static Status read_plots(const Option *option, const char *text, void *target, Error *error)
{
    TRY(plot_folder_check(text, error));
    return keep_text(option, text, target, error);
}

#define AT(member) offsetof(Arguments, member)
const Option OPTIONS[] = {
    {"out", "DIR", "where results go [results; for overlay, overlay; order draws only if given]", keep_text,
     AT(out)},
    {"output", "FILE", "for run .csv, .xyz, .vtu, .pvd or .vtk; for animate .gif, .mp4, .html or .pdf",
     keep_text, AT(out)},
    {"every", "K", "also write every Kth step", read_count, AT(every)},
    {"unwrapped", NULL, "write positions with their seam crossings added back", set_flag, AT(unwrapped)},
    {"cutoff", "R", "list the pairs nearer than this", read_positive, AT(cutoff)},
    {"box", "LX,LY[,LZ]", "the box, periodic unless --periodic says otherwise [the file's]", keep_text,
     AT(box)},
    {"periodic", "AXES", "the periodic axes, such as xy, or none", keep_text, AT(periodic)},
    {"open", "AXES", "the axes that have neither walls nor seams", keep_text, AT(open)},
    {"tilt", "XY[,XZ,YZ]", "the tilt of the box", keep_text, AT(tilt)},
    {"shear", "RATE", "the shear rate of the box", keep_text, AT(shear)},
    {"origin", "X,Y[,Z]", "the box's lower corner [the file's, or 0]", keep_text, AT(audit.origin)},
    {"require", "CHECKS", "checks that must be judged and must hold, such as momentum,seam", keep_text,
     AT(audit.require)},
    {"without", "CHECKS", "checks that the run need not pass, such as momentum under a thermostat", keep_text,
     AT(audit.without)},
    {"gravity", "GX,GY[,GZ]", "the run's uniform acceleration [0]", keep_text, AT(audit.gravity)},
    {"masses", "MASSES", "one for all, or by type or species, as in 1=16,2=1.008 [the file's]", keep_text,
     AT(audit.masses)},
    {"time-step", "H[,H...]", "of all runs, or of each [from the files' times]", keep_text,
     AT(audit.time_steps)},
    {"order", "P", "the order that the method promises [1]", read_positive, AT(audit.order)},
    {"digits", "N", "the significant digits to trust [those printed]", read_count, AT(audit.digits)},
    {"skin", "D", "how far a wrapped position may be outside the box [two spacings]", read_positive,
     AT(audit.skin)},
    {"tolerance", "D", "the largest distance that passes [0]", read_from_zero, AT(tolerance)},
    {"velocity-tolerance", "V", "the same for velocities [not judged]", read_from_zero,
     AT(velocity_tolerance)},
    {"backend", "NAME", "reference, opencl, or external with --solver; verify takes several", add_backend, 0},
    {"device", "WHICH", "gpu, cpu, an index or part of a name [a GPU if there is one]", keep_text,
     AT(backends.device)},
    {"precision", "KIND", "of the kernels: single, compensated for two-float sums, or double [single]",
     read_precision, AT(backends)},
    {"kernels", "DIR", "kernel files that replace the built-in ones", keep_text, AT(backends.kernels.folder)},
    {"solver", "'COMMAND'", "your own solver, in place of OpenCL; verify takes several, as 'NAME: COMMAND'",
     add_solver, 0},
    {"timeout", "SECONDS", "the limit on each call of your solver [300]", read_positive,
     AT(backends.timeout)},
    {"time", "SECONDS",
     "for hunt, how long to go on [600]; for verify, a solver's time for generated cases [50]", read_positive,
     AT(seconds)},
    {"solver-id", "TEXT", "names the state of your solver's code, so that its results may be cached",
     keep_text, AT(solver_id)},
    {"no-cache", NULL, "compute everything, and keep nothing for a rerun", set_flag, AT(no_cache)},
    {"shard", "K/N", "do the Kth of N parts, for `merge` to put together", keep_text, AT(shard)},
    {"set", "KEY=VALUE", "change an experiment, as in time.step=2^-12; may be repeated", add_text,
     AT(assignments)},
    {"seed", "N", "the seed of every random scene", read_seed, AT(overrides)},
    {"baseline", "FILE", "show what got worse since this report.json", keep_text, AT(baseline)},
    {"fail-fast", NULL, "stop after the first experiment with a failure or an error", set_flag,
     AT(fail_fast)},
    {"verbose", NULL, "print every result, also of the quick suite and of large sweeps", set_flag,
     AT(verbose)},
    {"first-catch", NULL, "leave each fault once it is caught as its file asks; writes no matrix", set_flag,
     AT(first_catch)},
    {"check", "NAME", "draw only this check's ladders", keep_text, AT(check)},
    {"curves", "KEY", "a key whose values get a curve each; may be repeated", add_text, AT(curves)},
    {"panels", "KEY", "a key whose values get a panel each, or none; may be repeated", add_text, AT(panels)},
    {"only", "KEY=VALUE", "draw only such ladders; may be repeated", add_text, AT(only)},
    {"label", "'NAME: TEXT'", "what to call a key, a value, h or error; may be repeated", add_text,
     AT(labels)},
    {"title", "TEXT", "of the figure, or none [the experiment's name]", keep_text, AT(title)},
    {"no-figures", NULL, "write tables and scripts, but draw nothing", set_flag, AT(no_figures)},
    {"latex", NULL, "also draw each figure with labels that LaTeX typesets", set_flag, AT(style.latex)},
    {"width", "WIDTH", "of a figure: single or double column, or inches [single]", read_width, AT(style)},
    {"plots", "DIR", "plot scripts that replace the built-in ones", read_plots, AT(style.plots)},
    {"sweep", "N", "show step N of a pbd run, one projection at a time", read_count, AT(sweep)},
    {"step", "N", "open paused at this step", read_index, AT(view.step)},
    {"mark", "ID", "mark the particle with this id", read_index, AT(view.mark)},
    {"fault", "FAULT", "switch on a planted fault; implies OpenCL", keep_text, AT(view.fault)},
    {"compare", "HOW", "show the reference too: step, from each state of the solver, or run", keep_text,
     AT(view.compare)},
    {"overlay", NULL, "draw the reference over the solver, not beside it", set_flag, AT(view.overlay)},
    {"no-panels", NULL, "hide the controls and the plots", set_flag, AT(view.no_panels)},
    {"color", "WHAT", "speed, density, id or error", keep_text, AT(view.color)},
    {"size", "WxH", "of the picture, in pixels [1280x720]", keep_text, AT(view.size)},
    {"frames", "N", "draw N frames, a step apart, and exit", read_count, AT(view.frames)},
    {"screenshot", "FILE", "save the last of those frames as .png", keep_text, AT(view.screenshot)},
    {"offscreen", NULL, "draw those frames with no display, and print the frame rate", set_flag,
     AT(view.offscreen)},
    {"side", "N", "N^3 particles, or N^2 for xpbd [64]; for study, N seeds [128]; for mac, N^2 cells",
     read_count, AT(side)},
    {"json", NULL, "print JSON", set_flag, AT(json)},
    {"profile", NULL, "also time each kernel", set_flag, AT(profile)},
    {"help", NULL, "show this text", set_flag, AT(help)},
};
const size_t OPTION_COUNT = COUNT_OF(OPTIONS);
_Static_assert(COUNT_OF(OPTIONS) < MOST_OPTIONS, "lists of options need room for an end mark");
