#include "viewer/player/pick.h"

#include <stdlib.h>
#include <string.h>

// In a larger run the solver searches only the particles within two cutoffs of the picked one.
enum { MOST_SEARCHED_WHOLE = 2000 };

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

// The particles that the solver is asked about, wrapped, and the index that each one has in the run.
static Status choose_searched(const Search *whole, size_t picked, Particles *searched, size_t *index,
                              Error *error)
{
    const Particles *all = whole->particles;
    for (size_t j = 0; j < all->count; j++) {
        if (all->count > MOST_SEARCHED_WHOLE &&
            box_distance(whole->box, all->x[picked], all->x[j]) > 2 * whole->cutoff)
            continue;
        const size_t k = searched->count;
        TRY(particles_resize(searched, k + 1, error));
        searched->id[k] = all->id[j];
        searched->x[k] = box_wrap(whole->box, all->x[j], NULL);
        index[k] = j;
    }
    return STATUS_OK;
}

static Status ask_solver(Solver *solver, const Search *whole, size_t picked, PickedSide *side, Error *error)
{
    Particles searched = {0};
    size_t *index = calloc(whole->particles->count, sizeof *index);
    PairList pairs;
    Status status = index ? choose_searched(whole, picked, &searched, index, error) : OUT_OF_MEMORY(error);
    if (status == STATUS_OK)
        status = solver->neighbors(solver, &(Search){whole->box, &searched, .cutoff = whole->cutoff}, &pairs,
                                   error);
    side->has_neighbors = status == STATUS_OK;
    if (status == STATUS_OK) {
        const size_t i = particles_find(&searched, whole->particles->id[picked]);
        for (size_t k = pairs.first[i]; k < pairs.first[i + 1]; k++)
            if (pairs.neighbors[k].j < searched.count) // a wrong search may give any number
                add_neighbor(side, whole->particles, index[pairs.neighbors[k].j]);
        pairs_free(&pairs);
    }
    particles_free(&searched);
    free(index);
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
