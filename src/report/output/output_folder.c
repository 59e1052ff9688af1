#include "report/output/output_folder.h"

#include "report/error_table.h"
#include "report/junit.h"
#include "report/output/earlier.h"
#include "report/output/fault_matrix.h"
#include "report/page/html.h"
#include "report/plots/figure_files.h"
#include "report/report_json.h"
#include "util/files.h"
#include "util/path.h"

#include <dirent.h>
#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>

// A kind of file that pbdcheck writes. Every such file has the text `mark` near its start.
typedef struct {
    const char *folder, *pattern, *mark;
} KnownFile;

static const KnownFile ALONE[] = {
    {"", JUNIT_FILE, "<testsuites name=\"pbdcheck\""},
    {"", "index.html", HTML_GENERATOR},
    {"", "pbdcheck.html", HTML_GENERATOR},
    {"", FAULT_MATRIX_STEM ".csv", FAULT_MATRIX_MARK},
    {"shards/", "*-of-*.shard*", ""},
};

static const KnownFile WITH_REPORT[] = {
    {"", REPORT_FILE, ""},
    {"", BASELINE_FILE, ""},
    {"", "*.csv", "experiment,check,backend,"},
    {"", ERRORS_FILE, ERRORS_HEADER},
    {"", "*.tex", TABLE_MARK},
    {EARLIER_FOLDER "/", EARLIER_FILE, ""},
    {EARLIER_FOLDER "/", "*.csv", "experiment,check,backend,"},
    {EARLIER_FOLDER "/", ERRORS_FILE, ERRORS_HEADER},
    {EARLIER_FOLDER "/", "*.tex", TABLE_MARK},
    {"repeat/", "*.yaml", ""},
    {"replay/", "*-*-@(reference|opencl|external)*.@(yaml|csv)", ""},
};

static Status adopt(Manifest *manifest, const char *start, const char *end, const char *mark, Error *error)
{
    const Path path = path_in(manifest->folder, start, end);
    Digest digest = {0};
    if (!file_opens_with(path.text, mark) || !digest_add_file(&digest, path.text))
        return STATUS_OK;
    return manifest_add(manifest, path.text + strlen(manifest->folder) + 1, digest, OWNER_UNSURE, error);
}

static Status adopt_known(Manifest *manifest, const KnownFile *known, Error *error)
{
    struct dirent **files = NULL;
    const int count = scandir(path_in(manifest->folder, known->folder, "").text, &files, NULL, alphasort);
    Status status = STATUS_OK;
    for (int k = 0; k < count; k++) {
        if (status == STATUS_OK && fnmatch(known->pattern, files[k]->d_name, FNM_EXTMATCH) == 0)
            status = adopt(manifest, known->folder, files[k]->d_name, known->mark, error);
        free(files[k]);
    }
    free((void *)files);
    return status;
}

static Status adopt_figure(Manifest *manifest, const char *stem, Error *error)
{
    for (const FigureFile *file = FIGURE_FILES; file->ending; file++)
        TRY(adopt(manifest, stem, file->ending, file->mark, error));
    const Path pack = pack_path(manifest->folder, stem);
    return adopt(manifest, pack.text + strlen(manifest->folder) + 1, "", "", error);
}

static Status adopt_results(Manifest *manifest, const json_t *saved, json_t *stems, Error *error)
{
    for (size_t k = 0; k < COUNT_OF(WITH_REPORT); k++)
        TRY(adopt_known(manifest, &WITH_REPORT[k], error));
    TRY(report_json_figures(saved, stems, error));
    for (void *stem = json_object_iter(stems); stem; stem = json_object_iter_next(stems, stem))
        TRY(adopt_figure(manifest, json_object_iter_key(stem), error));
    return STATUS_OK;
}

// Without a manifest, the saved reports tell which files we wrote, but not whether they were edited.
static Status adopt_all(Manifest *manifest, Error *error)
{
    if (json_object_size(manifest->entries) > 0)
        return STATUS_OK;
    for (size_t k = 0; k < COUNT_OF(ALONE); k++)
        TRY(adopt_known(manifest, &ALONE[k], error));
    if (file_opens_with(path_in(manifest->folder, FAULT_MATRIX_STEM, ".csv").text, FAULT_MATRIX_MARK))
        TRY(adopt_figure(manifest, FAULT_MATRIX_STEM, error));
    json_t *report = NULL, *saved = NULL, *stems = json_object();
    Status status = STATUS_OK;
    if (report_json_read(path_in(manifest->folder, REPORT_FILE, "").text, &report, error) == STATUS_OK) {
        saved = saved_experiments(manifest->folder);
        status = saved ? adopt_results(manifest, saved, stems, error) : OUT_OF_MEMORY(error);
    }
    json_decref(report);
    json_decref(saved);
    json_decref(stems);
    return status;
}

Status output_folder_open(Destination **destination, const char *folder, DestinationKind kind,
                          void (*notice)(const char *message), Error *error)
{
    TRY(destination_open(destination, folder, kind, notice, error));
    Manifest *manifest = destination_manifest(*destination);
    if (json_object_size(manifest->entries) > 0)
        return STATUS_OK;
    Manifest found;
    Status status = manifest_read(&found, folder, error);
    if (status == STATUS_OK)
        status = adopt_all(&found, error);
    if (status == STATUS_OK)
        status = manifest_add_all(manifest, &found, error);
    manifest_close(&found);
    return status;
}

Status output_folder_read(Manifest *manifest, const char *folder, Error *error)
{
    TRY(manifest_read(manifest, folder, error));
    return file_exists(path_in(folder, REPORT_FILE, "").text) ? adopt_all(manifest, error) : STATUS_OK;
}
