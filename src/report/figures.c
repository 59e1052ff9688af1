#include "report/figures.h"

#include "base/files.h"
#include "report/fault_matrix.h"
#include "report/gnuplot.h"
#include "report/path.h"
#include "report/report_json.h"

#include <omp.h>

static Status list_figures(const char *folder, json_t **stems, Error *error)
{
    const Path report = path_in(folder, REPORT_FILE, "");
    const bool has_faults = file_exists(path_in(folder, FAULT_MATRIX_STEM, ".gp").text);
    if (file_exists(report.text))
        TRY(report_json_figures(report.text, stems, error));
    else if (has_faults)
        *stems = json_object();
    else
        return FAIL_AT(error, folder, 0, "no saved results here: neither %s nor %s.gp", REPORT_FILE,
                       FAULT_MATRIX_STEM);
    if (has_faults && json_object_set_new(*stems, FAULT_MATRIX_STEM, json_null()) != 0)
        return OUT_OF_MEMORY(error);
    return STATUS_OK;
}

// Starting gnuplot and loading its fonts costs about as much as one figure, so a process draws several.
// Batches stay small enough for the cores to share the work evenly.
static void draw_in_batches(const char *folder, Drawing *drawings, size_t count)
{
    const size_t cores = (size_t)omp_get_max_threads(), fair_share = (count + cores - 1) / cores;
    const size_t size = fair_share < GNUPLOT_LARGEST_BATCH ? fair_share : GNUPLOT_LARGEST_BATCH;
    const size_t batches = count ? (count + size - 1) / size : 0;
#pragma omp parallel for schedule(dynamic)
    for (size_t batch = 0; batch < batches; batch++) {
        const size_t first = batch * size;
        gnuplot_draw(folder, drawings + first, count - first < size ? count - first : size);
    }
}

static Status summarize(const Drawing *drawings, size_t count, size_t *drawn, Error *error)
{
    const Drawing *first_failure = NULL;
    for (size_t k = 0; k < count; k++) {
        if (drawings[k].status == STATUS_OK)
            ++*drawn;
        else if (!first_failure)
            first_failure = &drawings[k];
    }
    if (!first_failure)
        return STATUS_OK;
    return FAIL(error, STATUS_CANNOT_RUN, "%zu of %zu figures failed; the first: %s", count - *drawn, count,
                first_failure->error.message);
}

static Status draw_listed(const char *folder, json_t *stems, size_t *drawn, Error *error)
{
    Pool pool = {0};
    Drawing *drawings = POOL_NEW(&pool, Drawing, json_object_size(stems));
    if (!drawings)
        return OUT_OF_MEMORY(error);
    size_t count = 0;
    for (void *entry = json_object_iter(stems); entry; entry = json_object_iter_next(stems, entry)) {
        const char *stem = json_object_iter_key(entry);
        // Some tables have no plot.
        if (file_exists(path_in(folder, stem, ".gp").text))
            drawings[count++].stem = stem;
    }
    Status status = count ? gnuplot_probe(error) : STATUS_OK;
    if (status == STATUS_OK) {
        draw_in_batches(folder, drawings, count);
        status = summarize(drawings, count, drawn, error);
    }
    pool_free(&pool);
    return status;
}

Status figures_draw(const char *folder, size_t *drawn, Error *error)
{
    *drawn = 0;
    json_t *stems = NULL;
    Status status = list_figures(folder, &stems, error);
    if (status == STATUS_OK)
        status = draw_listed(folder, stems, drawn, error);
    json_decref(stems);
    return status;
}
