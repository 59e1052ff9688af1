// The order of xpbd's stages. Host and device both compile this file.
#pragma once

#include "rules.h"

DEVICE void model_step(Runner *run, const Rules *rules)
{
    const bool particles_collide = run->space->range > 0;
    RUN_STAGE(run, xpbd_predict);
    for (run->tick->pass = 0; run->tick->pass < rules->iterations; run->tick->pass++) {
        RUN_BATCHES(run, xpbd_project);
        if (PUSH_COUNT(*run->space) > 0)
            RUN_STAGE(run, xpbd_gather);
        if (particles_collide) {
            RUN_STAGE(run, xpbd_bin);
            run_sort(run);
            if (HAS_PARTS(*run->space))
                RUN_STAGE(run, xpbd_sum_overlaps_of_part);
            RUN_STAGE(run, xpbd_sum_overlaps);
            if (HAS_PARTS(*run->space))
                RUN_STAGE(run, xpbd_collide_part);
            RUN_STAGE(run, xpbd_collide);
        }
        if (particles_collide || run->space->boundary_count > 0)
            RUN_STAGE(run, xpbd_push_out);
    }
    RUN_STAGE(run, xpbd_finish);
}
