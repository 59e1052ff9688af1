#include "report/output/earlier.h"

#include "report/plots/figure_files.h"
#include "report/report_json.h"
#include "util/destination.h"
#include "util/files.h"
#include "util/path.h"

#include <string.h>
#include <unistd.h>

const char *const SUMMARY_FILES[] = {"verdicts.csv", "verdicts.tex", "orders.csv", "orders.tex",
                                     "speedups.tex", "errors.csv",   NULL};

// The lists of a report, and the key by which their entries name an experiment.
static const struct {
    const char *list, *key;
} LISTS[] = {{"experiments", "name"}, {"results", "experiment"}, {"seed_results", "experiment"}};

static json_t *empty_report(void)
{
    return json_pack("{s:i, s:[], s:[], s:[]}", "format", REPORT_FORMAT, "experiments", "results",
                     "seed_results");
}

// Sorts the entries of `from` by whether `names` has their experiment. Either target may be NULL.
static bool divide(const json_t *from, const json_t *names, json_t *named, json_t *others)
{
    int failed = 0;
    for (size_t list = 0; list < COUNT_OF(LISTS); list++) {
        size_t k;
        json_t *entry;
        json_array_foreach (json_object_get(from, LISTS[list].list), k, entry) {
            json_t *to = json_object_get(names, string_at(entry, LISTS[list].key)) ? named : others;
            if (to && json_is_string(json_object_get(entry, LISTS[list].key)) &&
                strcmp(string_at(entry, "backend"), WHOLE_RUN) != 0)
                failed |= json_array_append(json_object_get(to, LISTS[list].list), entry);
        }
    }
    return !failed;
}

static json_t *read_or_null(const char *folder, const char *name)
{
    json_t *report;
    Error ignored;
    if (report_json_read(path_in(folder, name, "").text, &report, &ignored) == STATUS_OK)
        return report;
    json_decref(report);
    return NULL;
}

static bool describe_run(json_t *report)
{
    json_t *run = json_object(), *entry;
    const char *key;
    size_t k;
    int failed = !run;
    json_object_foreach (report, key, entry)
        if (json_is_string(entry))
            failed |= json_object_set(run, key, entry);
    json_array_foreach (json_object_get(report, "experiments"), k, entry)
        failed |= json_is_object(entry) && json_object_set(entry, "run", run);
    json_decref(run);
    return !failed;
}

// A run that was killed while it saved may have left an experiment in both files.
static json_t *gather(const char *folder, bool with_last)
{
    json_t *last = read_or_null(folder, REPORT_FILE),
           *earlier = read_or_null(folder, EARLIER_FOLDER "/" EARLIER_FILE);
    json_t *all = empty_report(), *names = json_object();
    const json_t *entry;
    size_t k;
    bool whole = all && names && describe_run(last) && divide(last, NULL, NULL, with_last ? all : NULL);
    for (size_t list = 0; list < COUNT_OF(LISTS); list++)
        json_array_foreach (json_object_get(last, LISTS[list].list), k, entry)
            whole = whole && json_object_set(names, string_at(entry, LISTS[list].key), json_null()) == 0;
    whole = whole && divide(earlier, names, NULL, all);
    json_decref(last);
    json_decref(earlier);
    json_decref(names);
    if (!whole)
        json_decref(all);
    return whole ? all : NULL;
}

json_t *saved_experiments(const char *folder)
{
    return gather(folder, true);
}

json_t *earlier_experiments(const char *folder)
{
    return gather(folder, false);
}

static bool add_name(json_t *names, const char *name)
{
    return json_object_set(names, saved_name(name).text, json_null()) == 0;
}

// An experiment is outdated if it has run again, or if the user has deleted its folder.
static bool name_outdated(const char *folder, const json_t *saved, const Report *report, json_t *names)
{
    Folders folders;
    Error ignored;
    bool whole = folders_open(&folders, saved, &ignored) == STATUS_OK;
    const char *name;
    const json_t *own;
    json_object_foreach (folders.by_experiment, name, own)
        if (!is_folder(path_in(folder, json_string_value(own), "").text))
            whole = whole && add_name(names, name);
    folders_close(&folders);
    for (size_t k = 0; k < report->experiment_count; k++)
        whole = whole && add_name(names, report->experiments[k].name);
    for (size_t k = 0; k < report->result_count; k++)
        whole = whole && add_name(names, report->results[k].experiment);
    return whole;
}

static Status write_earlier(const char *folder, const json_t *earlier, Error *error)
{
    const Path own = path_in(folder, EARLIER_FOLDER, ""), path = path_in(own.text, EARLIER_FILE, "");
    if (json_array_size(json_object_get(earlier, "results")) == 0) {
        for (const char *const *name = SUMMARY_FILES; *name; name++)
            output_remove(path_in(own.text, *name, "").text);
        if (output_remove(path.text))
            rmdir(own.text);
        return STATUS_OK;
    }
    return file_write_json(path.text, earlier, error);
}

Status earlier_save(const char *folder, const json_t *saved, const Report *report, json_t *outdated,
                    Error *error)
{
    json_t *names = json_object(), *going = empty_report(), *staying = empty_report();
    Status status = names && going && staying && name_outdated(folder, saved, report, names) &&
                            divide(saved, names, going, staying)
                        ? report_json_figures(going, outdated, error)
                        : OUT_OF_MEMORY(error);
    if (status == STATUS_OK)
        status = write_earlier(folder, staying, error);
    json_decref(names);
    json_decref(going);
    json_decref(staying);
    return status;
}

static Status keep_files(const char *folder, const json_t *kept, json_t *stems, Error *error)
{
    TRY(report_json_figures(kept, stems, error));
    for (void *stem = json_object_iter(stems); stem; stem = json_object_iter_next(stems, stem)) {
        TRY(output_keep(pack_path(folder, json_object_iter_key(stem)).text, error));
        TRY(figure_keep(folder, json_object_iter_key(stem), error));
    }
    if (json_array_size(json_object_get(kept, "results")) == 0)
        return STATUS_OK;
    return file_write_json(free_path(path_in(folder, KEPT_FOLDER "/" EARLIER_FILE, "").text).text, kept,
                           error);
}

Status earlier_keep(const char *folder, const char *study, Error *error)
{
    json_t *saved = saved_experiments(folder), *names = json_object(), *kept = empty_report(),
           *stems = json_object();
    const json_t *record;
    size_t k;
    bool whole = saved && kept;
    json_array_foreach (json_object_get(saved, "experiments"), k, record) {
        const char *name = string_at(record, "name");
        if (starts_with(name, study) && strchr("[", name[strlen(study)]))
            whole = whole && add_name(names, name);
    }
    const Status status = whole && divide(saved, names, kept, NULL) ? keep_files(folder, kept, stems, error)
                                                                    : OUT_OF_MEMORY(error);
    json_decref(saved);
    json_decref(names);
    json_decref(kept);
    json_decref(stems);
    return status;
}
