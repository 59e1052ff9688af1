#include "cli/terminal.h"

#include "cli/cli.h"
#include "report/escape.h"
#include "report/output/documents.h"
#include "report/page/index_page.h"
#include "util/number.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

void notice(const char *message)
{
    fflush(stdout);
    fputs("pbdcheck: ", stderr);
    write_terminal_text(stderr, message, "\n");
    fputc('\n', stderr);
}

int conclude(Status status, const Error *error)
{
    if (status == STATUS_OK)
        return EXIT_PASSED;
    notice(error->message);
    return status == STATUS_BLEW_UP     ? EXIT_CHECK_FAILED
           : status == STATUS_BAD_INPUT ? EXIT_BAD_INPUT
                                        : EXIT_CANNOT_RUN;
}

static bool is_terminal(FILE *stream)
{
    const char *kind = getenv("TERM");
    return isatty(fileno(stream)) && !(kind && strcmp(kind, "dumb") == 0);
}

void notice_over_progress(const char *message)
{
    fputs(is_terminal(stderr) ? "\r\033[K" : "", stderr);
    notice(message);
}

bool wants_color(FILE *stream)
{
    const char *refused = getenv("NO_COLOR");
    return is_terminal(stream) && !(refused && *refused);
}

static void append_duration(Text *text, double seconds)
{
    if (seconds < 100)
        text_printf(text, "%.0f s", seconds);
    else if (seconds < 6000)
        text_printf(text, "%.0f min", seconds / 60);
    else
        text_printf(text, "%.1f h", seconds / 3600);
}

// The rate is measured from the first finished work, so that compiling kernels does not count. PoCL also
// compiles at each kernel's first launch, so no estimate is shown from a small, early share.
static void append_time_left(Text *text, const ProgressLine *line, double now, double done, double total)
{
    const double seconds = now - line->first_work_time, work = done - line->first_work;
    if (line->first_work == 0 || seconds < 2 || work <= 0 || (work < total / 10 && seconds < 30))
        return;
    text_printf(text, ", about ");
    append_duration(text, ceil(seconds * fmax(total - done, 0) / work));
    text_printf(text, " left");
}

static void show_progress(void *context, const char *activity, double done, double total)
{
    ProgressLine *line = context;
    const double now = seconds_now();
    if (line->first_work == 0) {
        line->first_work = done;
        line->first_work_time = now;
    }
    // In a log the pauses double, so that a run of any usual length takes only a few lines.
    const double pause = line->on_terminal ? 0.1 : fmin(fmax(line->last_shown - line->started, 10), 300);
    if (now - line->last_shown < pause)
        return;
    line->last_shown = now;
    Text times = {0};
    append_duration(&times, now - line->started);
    append_time_left(&times, line, now, done, total);
    char text[256];
    format_into(text, line->on_terminal ? 80 : sizeof text, "[%3.0f%%] %s  %s", floor(100 * done / total),
                text_string(&times), activity);
    text_free(&times);
    fputs(line->on_terminal ? "\r\033[K" : "", stderr);
    write_terminal_text(stderr, text, " ");
    fputs(line->on_terminal ? "" : "\n", stderr);
    line->line_is_open = line->on_terminal;
}

Progress progress_line_start(ProgressLine *line)
{
    const double now = seconds_now();
    *line = (ProgressLine){now, now, .on_terminal = is_terminal(stderr)};
    return (Progress){show_progress, line};
}

void progress_line_clear(ProgressLine *line)
{
    if (line->line_is_open)
        fputs("\r\033[K", stderr);
    line->line_is_open = false;
}

Status draw_figures(const char *folder, const FigureStyle *style, bool is_brief, Error *error)
{
    size_t drawn = 0;
    fflush(stdout);
    TRY(figures_draw(folder, style, &drawn, error));
    printf("%zu figure%s in ", drawn, drawn == 1 ? " is" : "s are");
    write_terminal_text(stdout, folder, " ");
    printf("%s; open ", is_brief ? ", and `pbdcheck figures` draws the rest" : "");
    write_terminal_text(stdout, index_page_path(folder).text, " ");
    printf("\n");
    return STATUS_OK;
}
