// The order of pbd's stages. Host and device both compile this file.
#pragma once

#include "rules.h"

// Gives the particles their radii at the step's start if `pass` is 0, and at its end if that is 1.
DEVICE void grow(Runner *run, const Rules *rules, unsigned pass)
{
    run->tick->pass = pass;
    RUN_EXTENSION_STAGE(run, pbd_grow);
}

// Sums the field, pair forces, springs and noise into `drive`, and then lets the radii grow.
DEVICE void sum_forces(Runner *run, const Rules *rules)
{
    if (rules->has_growth && run->tick->step == 1)
        grow(run, rules, 0);
    if (rules->has_pair_forces || rules->has_springs)
        RUN_EXTENSION_STAGE(run, pbd_share_position);
    if (rules->has_pair_forces)
        run_sort(run);
    RUN_EXTENSION_STAGE(run, pbd_drive);
    if (rules->has_pair_forces &&
        rules->order == ORDER_JACOBI) // the sort has changed the indices in the lists
        RUN_STAGE(run, pbd_list);
    if (rules->has_growth)
        grow(run, rules, 1);
}

DEVICE void sweep_rods(Runner *run, const Rules *rules)
{
    const unsigned sweep = run->tick->pass;
    RUN_EXTENSION_STAGE(run, pbd_start_rods);
    for (run->tick->pass = 0; run->tick->pass < rules->rod_rounds; run->tick->pass++)
        RUN_EXTENSION_STAGE(run, pbd_rod_round);
    run->tick->pass = sweep;
    RUN_EXTENSION_STAGE(run, pbd_finish_rods);
}

// Starts again with twice the skin if some particle moves too far for its queue.
DEVICE void sweep_pairs_in_order(Runner *run, const Rules *rules)
{
    run->tick->skin = fmax(SKIN_THINNING * run->tick->skin, THINNEST_SKIN * run->space->least_range);
    for (;;) {
        bool stale;
        RUN_LIST_STAGE(run, pbd_queue);
        if (HAS_LONG_LISTS(*run->space)) {
            RUN_STAGE(run, pbd_order_blocks);
            RUN_STAGE(run, pbd_merge_blocks);
        }
        if (rules->order == ORDER_LEXICOGRAPHIC && IS_SERIAL(run)) {
            RUN_STAGE(run, pbd_sweep_alone);
            stale = lists_are_stale(run);
        } else if (ITERATES(run)) {
            stale = RUN_ITERATIONS(run, pbd_push_by_item, pbd_iterate, pbd_has_strayed);
        } else {
            RUN_ROUNDS(run, pbd_look_ahead, pbd_round, pbd_has_strayed, stale);
        }
        if (!stale || !isnormal(run->tick->skin))
            break;
        run->tick->skin *= 2;
    }
    RUN_STAGE(run, pbd_commit);
}

DEVICE void sweep_by_jacobi(Runner *run, const Rules *rules)
{
    if (HAS_PARTS(*run->space))
        RUN_STAGE(run, pbd_sum_part);
    RUN_STAGE(run, pbd_jacobi);
}

DEVICE void sort_anew(Runner *run, const Rules *rules)
{
    RUN_STAGE(run, pbd_bin);
    run_sort(run);
    if (rules->order == ORDER_JACOBI)
        RUN_STAGE(run, pbd_list);
}

DEVICE void model_step(Runner *run, const Rules *rules)
{
    if (IS_EXTENDED(run))
        sum_forces(run, rules);
    for (run->tick->pass = 0; run->tick->pass < rules->sweeps; run->tick->pass++) {
        RUN_STAGE(run, pbd_advance);
        if (IS_EXTENDED(run) && rules->has_rods)
            sweep_rods(run, rules);
        if (!MAY_KEEP_LISTS(rules, run->tick) || lists_are_stale(run))
            sort_anew(run, rules);
        if (rules->order == ORDER_JACOBI)
            sweep_by_jacobi(run, rules);
        else
            sweep_pairs_in_order(run, rules);
    }
}
