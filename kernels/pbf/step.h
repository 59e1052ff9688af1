// The order of pbf's stages. Host and device both compile this file.
#pragma once

#include "rules.h"

DEVICE void step_with_lists(Runner *run, const Rules *rules)
{
    for (run->tick->pass = 0; run->tick->pass < rules->iterations; run->tick->pass++) {
        RUN_STAGE(run, pbf_multiplier);
        RUN_STAGE(run, pbf_correct);
    }
    if (rules->vorticity != 0)
        RUN_STAGE(run, pbf_vorticity);
    RUN_STAGE(run, pbf_finish);
}

DEVICE void model_step(Runner *run, const Rules *rules)
{
    RUN_STAGE(run, pbf_predict);
    run_sort(run);
    RUN_LIST_STAGE(run, pbf_list);
    step_with_lists(run, rules);
}
