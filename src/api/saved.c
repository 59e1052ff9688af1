// Results as JSON, and those of an output folder.
#include "api/handle.h"
#include "report/error_table.h"
#include "report/escape.h"
#include "report/report_json.h"
#include "report/verdict_table.h"
#include "study/conclusion.h"
#include "util/path.h"

#include <stdlib.h>
#include <string.h>

static json_t *saved_errors(const char *folder)
{
    json_t *report;
    Error ignored; // it was written or read a moment ago
    const Status status = report_json_read(path_in(folder, REPORT_FILE, "").text, &report, &ignored);
    json_t *table = status == STATUS_OK ? error_table_read(folder, report, NULL) : NULL;
    json_decref(report);
    return table;
}

static json_t *messages_of(const Pbdcheck *check)
{
    Text text = {0};
    text_printf(&text, "%.*s%s", (int)check->table_start, check->summary, check->summary + check->table_end);
    json_t *messages = text.failed ? NULL : json_text(text_string(&text));
    text_free(&text);
    return messages;
}

const char *pbdcheck_json(Pbdcheck *check)
{
    if (!check || !check->summary)
        return NULL;
    if (check->json)
        return check->json;
    HostState host;
    host_state_set_aside(&host);
    json_t *results = json_array();
    int failed = 0;
    for (size_t k = 0; k < check->report.result_count; k++)
        failed |= json_array_append_new(results, result_to_json(&check->report.results[k]));
    json_t *root = json_pack("{s:o, s:o, s:o?}", "results", results, "messages", messages_of(check), "errors",
                             check->saved_in ? saved_errors(check->saved_in) : NULL);
    check->json = failed ? NULL : json_dumps(root, 0);
    json_decref(root);
    host_state_restore(&host);
    return check->json;
}

static int load(Pbdcheck *check, const char *folder, FILE *summary)
{
    Error error;
    const Report *report = &check->report;
    Status status = folder && *folder
                        ? report_load(path_in(folder, REPORT_FILE, "").text, &check->report, &error)
                        : FAIL(&error, STATUS_BAD_INPUT, "pbdcheck_load needs a folder");
    if (status != STATUS_OK)
        return note_status(summary, status, &error);
    check->saved_in = pool_printf(&check->pool, "%s", folder);
    print_verdicts(check, summary);
    bool has_external = false;
    for (size_t k = 0; k < report->result_count; k++)
        has_external |= is_users_backend(report->results[k].backend);
    status = report_count(report, VERDICT_ERROR) > 0
                 ? FAIL(&error, STATUS_CANNOT_RUN, "some checks could not run")
                 : report_require_verdict(report, has_external, &error);
    return report_exit_status(report, 0, note_status(summary, status, &error));
}

int pbdcheck_load(Pbdcheck *check, const char *folder)
{
    FILE *summary = check ? results_begin(check) : NULL;
    if (!summary)
        return PBDCHECK_CANNOT_RUN;
    HostState host;
    host_state_set_aside(&host);
    const int code = load(check, folder, summary);
    host_state_restore(&host);
    fclose(summary);
    return code;
}
