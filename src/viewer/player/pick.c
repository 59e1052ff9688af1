#include "viewer/player/pick.h"

#include <string.h>

static void take_state(PickedSide *side, const Frame *frame, size_t i)
{
    side->is_known = true;
    memcpy(side->x, frame->x[i].e, sizeof side->x);
    memcpy(side->v, frame->v[i].e, sizeof side->v);
}

static void add_neighbor(PickedSide *side, const Particles *particles, size_t j)
{
    if (side->neighbor_count < MOST_NEIGHBORS_SHOWN) {
        side->neighbor_id[side->neighbor_count] = particles->id[j];
        side->neighbor_index[side->neighbor_count] = j;
    }
    side->neighbor_count++;
}

static Status ask_solver(Solver *solver, const Search *given, size_t i, PickedSide *side, Error *error)
{
    Pool pool = {0};
    Particles wrapped = *given->particles;
    wrapped.x = POOL_NEW(&pool, Vec, wrapped.count);
    if (!wrapped.x)
        return OUT_OF_MEMORY(error);
    for (size_t j = 0; j < wrapped.count; j++)
        wrapped.x[j] = box_wrap(given->box, given->particles->x[j], NULL);
    PairList pairs;
    const Status status =
        solver->neighbors(solver, &(Search){given->box, &wrapped, .cutoff = given->cutoff}, &pairs, error);
    side->has_neighbors = status == STATUS_OK;
    if (status == STATUS_OK) {
        for (size_t k = pairs.first[i]; k < pairs.first[i + 1]; k++)
            add_neighbor(side, &wrapped, pairs.neighbors[k].j);
        pairs_free(&pairs);
    }
    pool_free(&pool);
    return status == STATUS_NOT_OFFERED || status == STATUS_UNSUPPORTED ? STATUS_OK : status;
}

Status pick_describe(const Instant *instant, size_t index, Solver *searcher, PlayerPick *pick, Error *error)
{
    const Variant *variant = instant->variant;
    const Case *setup = &variant->setup;
    const Frame *frame = &instant->frame;
    Particles particles = setup->particles;
    particles.x = frame->x;
    const double radius = setup->model ? case_radius_at(setup, index, frame->time) : particles.radius[index];
    *pick =
        (PlayerPick){(long)index, particles.id[index], variant->traits.diameter > 0 ? radius : 0,
                     particles.mass[index], .error = instant->errors ? instant->errors[index] : (double)NAN};
    take_state(&pick->solver, frame, index);
    if (instant->expected.x)
        take_state(&pick->reference, &instant->expected, index);
    const Box box = box_at(&setup->box, frame->time);
    const double cutoff = fmin(variant->traits.range, box_longest_range(&box));
    if (!(cutoff > 0))
        return STATUS_OK;
    pick->reference.has_neighbors = true;
    for (size_t j = 0; j < frame->count; j++)
        if (j != index && box_distance(&box, frame->x[index], frame->x[j]) < cutoff)
            add_neighbor(&pick->reference, &particles, j);
    return solver_can(searcher, CAN_SEARCH)
               ? ask_solver(searcher, &(Search){&box, &particles, .cutoff = cutoff}, index, &pick->solver,
                            error)
               : STATUS_OK;
}
