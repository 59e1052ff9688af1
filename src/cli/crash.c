#include "cli/crash.h"

#include "base/leftovers.h"
#include "base/process.h"
#include "cli/cli.h"
#include "report/junit.h"
#include "report/path.h"

#include <signal.h>
#include <stdatomic.h>
#include <unistd.h>

static Path junit;

static void end_after_crash(int number)
{
    static const char MESSAGE[] =
        "\npbdcheck: crashed while running edited kernels. On a CPU device the usual cause is an "
        "index out of bounds, which `oclgrind pbdcheck ...` finds\n";
    static atomic_flag has_crashed = ATOMIC_FLAG_INIT;
    (void)number;
    while (atomic_flag_test_and_set(&has_crashed)) // several work-items may crash at once
        pause();
    const ssize_t unused = write(STDERR_FILENO, MESSAGE, sizeof MESSAGE - 1);
    (void)unused;
    unlink(junit.text);
    process_kill_all();
    leftovers_remove_all();
    _exit(EXIT_CANNOT_RUN);
}

void blame_crashes_on_kernels(const char *folder)
{
    if (folder)
        junit = path_in(folder, JUNIT_FILE, "");
    // A damaged heap ends in SIGABRT.
    const int signals[] = {SIGSEGV, SIGBUS, SIGILL, SIGABRT};
    struct sigaction action = {.sa_handler = end_after_crash};
    sigfillset(&action.sa_mask); // so that a second crash, within the handler, is fatal
    for (size_t k = 0; k < COUNT_OF(signals); k++)
        sigaction(signals[k], &action, NULL);
}
