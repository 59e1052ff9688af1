#include "cli/cli.h"
#include "cli/terminal.h"
#include "util/memory.h"
#include "util/process.h"
#include "util/temp_files.h"

#include <errno.h>
#include <gsl/gsl_errno.h>
#include <pbdcheck.h>
#include <signal.h>
#include <string.h>

static const Command *const COMMANDS[] = {
    &verify_command,  &hunt_command,  &merge_command,   &audit_command, &run_command,     &neighbors_command,
    &compare_command, &order_command, &faults_command,  &bench_command, &figures_command, &overlay_command,
    &animate_command, &view_command,  &devices_command, &list_command,  &export_command};

static void print_help(FILE *stream)
{
    fputs("Usage: pbdcheck COMMAND [OPTION...]\n"
          "Verifies position-based particle solvers against exact answers, conservation laws and a "
          "reference.\n\n",
          stream);
    for (size_t k = 0; k < COUNT_OF(COMMANDS); k++)
        fprintf(stream, "  %-10s %s\n", COMMANDS[k]->name, COMMANDS[k]->summary);
    fputs("\n`pbdcheck COMMAND --help` gives a command's options, and `pbdcheck --version` the version.\n"
          "Exit status: 0 passed, 1 a check failed, 2 bad input, 3 could not run.\n",
          stream);
}

static void stop_on_signal(int number)
{
    process_kill_all();      // NOLINT(bugprone-signal-handler): it only reads atomics and calls kill
    temp_files_remove_all(); // NOLINT(bugprone-signal-handler): it allocates nothing
    signal(number, SIG_DFL);
    raise(number);
}

// A command that saves its results goes on when the reader of its output leaves, as `head` does.
static volatile sig_atomic_t reader_has_left;

static void note_broken_pipe(int number)
{
    reader_has_left = number == SIGPIPE;
}

static int dispatch(int argc, char **argv)
{
    if (argc == 3 && strcmp(argv[1], "help") == 0)
        return dispatch(3, (char *[]){argv[0], argv[2], (char[]){"--help"}, NULL});
    if (argc < 2 || word_index(argv[1], (const char *[]){"--help", "-h", "help", NULL}) >= 0) {
        print_help(argc < 2 ? stderr : stdout);
        return argc < 2 ? EXIT_BAD_INPUT : EXIT_PASSED;
    }
    if (strcmp(argv[1], "--version") == 0) {
        printf("pbdcheck %s\n", pbdcheck_version());
        return EXIT_PASSED;
    }
    const char *names[COUNT_OF(COMMANDS) + 1] = {0};
    for (size_t k = 0; k < COUNT_OF(COMMANDS); k++)
        names[k] = COMMANDS[k]->name;
    const int index = word_index(argv[1], names);
    Error error;
    if (index < 0) {
        describe_unknown(&error, "command", argv[1], names);
        return conclude(STATUS_BAD_INPUT, &error);
    }
    Pool pool = {0};
    Arguments arguments = {0};
    int exit_status =
        conclude(arguments_parse(COMMANDS[index], argc - 1, argv + 1, &pool, &arguments, &error), &error);
    arguments.program = argv[0];
    arguments.command_line = argv;
    Solver *program = NULL;
    arguments.backends.program = &program;
    arguments.overrides.solver = choice_claim_source(&arguments.backends);
    const bool verifies = COMMANDS[index] == &verify_command || COMMANDS[index] == &hunt_command;
    if (arguments.backends.kernels.folder || COMMANDS[index] == &faults_command)
        catch_kernel_crashes(verifies && !arguments.shard ? &arguments : NULL);
    if (verifies || COMMANDS[index] == &merge_command || COMMANDS[index] == &audit_command ||
        COMMANDS[index] == &faults_command)
        sigaction(SIGPIPE, &(struct sigaction){.sa_handler = note_broken_pipe}, NULL);
    if (exit_status == EXIT_PASSED && arguments.help)
        print_command_help(COMMANDS[index]);
    else if (exit_status == EXIT_PASSED)
        exit_status = COMMANDS[index]->run(&arguments);
    if (program)
        program->destroy(program);
    pool_free(&pool);
    return exit_status;
}

int main(int argc, char **argv)
{
    gsl_set_error_handler_off();
    memory_keep_freed_blocks();
    const int stopping[] = {SIGINT, SIGTERM, SIGHUP};
    for (size_t k = 0; k < COUNT_OF(stopping); k++)
        if (signal(stopping[k], stop_on_signal) == SIG_IGN)
            signal(stopping[k], SIG_IGN);
    signal(SIGXFSZ, SIG_IGN); // a write then fails, and is reported like a full disk
    const int exit_status = dispatch(argc, argv);
    if ((fflush(stdout) == 0 && !ferror(stdout)) || reader_has_left)
        return exit_status;
    fprintf(stderr, "pbdcheck: cannot write the output: %s\n", strerror(errno));
    return exit_status == EXIT_PASSED ? EXIT_CANNOT_RUN : exit_status;
}
