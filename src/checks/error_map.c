#include "checks/error_map.h"

enum { MOST_MAP_ROWS = 4000 };

void error_map_add(const Trial *trial, const Frame *frame, const double *ratios, Result *result)
{
    static const char *const COLUMNS[] = {"id", "x", "y", "z", "error", NULL};
    const bool first = !result->error_map.kind;
    if (first)
        table_start(&result->error_map, "error-map", COLUMNS);
    // The first frame also gives the backdrop of particles that were right.
    const size_t backdrop_stride = 2 * frame->count / MOST_MAP_ROWS + 1;
    for (size_t i = 0; i < frame->count; i++) {
        const double *x = frame->x[i].e;
        if (!(ratios[i] <= 1) ? result->error_map.rows < MOST_MAP_ROWS : first && i % backdrop_stride == 0)
            table_add_row(&result->error_map,
                          (double[]){(double)trial_id(trial, i), x[0], x[1], x[2], fmin(ratios[i], 1e30)});
    }
}
