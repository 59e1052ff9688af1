#include "checks/patch.h"

#include "util/threads.h"

static bool is_near_seeds(const Box *box, const Frame *frame, size_t i, const size_t *seeds,
                          size_t seed_count, double radius)
{
    for (size_t k = 0; k < seed_count; k++) {
        const Vec r = box_separation(box, frame->x[i], frame->x[seeds[k]]);
        if (i == seeds[k] || vec_dot(r, r) < radius * radius)
            return true;
    }
    return false;
}

static Vec *kept_of(Patch *patch, const Vec *whole, size_t count)
{
    Vec *part = whole ? POOL_NEW(&patch->pool, Vec, count) : NULL;
    for (size_t k = 0; k < count && part; k++)
        part[k] = whole[patch->source[k]];
    return part;
}

static Frame frame_of(Patch *patch, const Frame *whole, size_t count)
{
    return (Frame){whole->step,
                   whole->time,
                   count,
                   kept_of(patch, whole->x, count),
                   kept_of(patch, whole->v, count),
                   .past = {kept_of(patch, whole->past.x, count), kept_of(patch, whole->past.v, count)}};
}

// The whole's particles are never copied, since they may be a thousand times as many.
static Status cut_case(Patch *patch, const Case *setup, const uint32_t *new_index, size_t count, Error *error)
{
    Case empty = *setup;
    empty.particles.count = 0;
    TRY(case_copy(&patch->setup, &empty, error));
    TRY(particles_resize(&patch->setup.particles, count, error));
    for (size_t k = 0; k < count; k++)
        particles_assign(&patch->setup.particles, k, &setup->particles, patch->source[k]);
    constraints_renumber(&patch->setup.constraints, new_index);
    return STATUS_OK;
}

Status patch_cut(Patch *patch, const Case *setup, const Frame *before, const Frame *after,
                 const size_t *seeds, size_t seed_count, double radius, Error *error)
{
    *patch = (Patch){0};
    uint32_t *new_index = POOL_NEW(&patch->pool, uint32_t, before->count);
    if (!new_index)
        return OUT_OF_MEMORY(error);
    const Box start = box_at(&setup->box, before->time), end = box_at(&setup->box, after->time);
    FOR_EACH_PARTICLE(i, before->count,
                      new_index[i] = is_near_seeds(&start, before, i, seeds, seed_count, radius) ||
                                     is_near_seeds(&end, after, i, seeds, seed_count, radius));
    uint32_t count = 0;
    for (size_t i = 0; i < before->count; i++)
        new_index[i] = new_index[i] ? count++ : REMOVED_PARTICLE;
    patch->source = POOL_NEW(&patch->pool, size_t, count);
    patch->is_seed = POOL_NEW(&patch->pool, bool, count);
    if (patch->pool.failed)
        return OUT_OF_MEMORY(error);
    for (size_t i = 0; i < before->count; i++)
        if (new_index[i] != REMOVED_PARTICLE)
            patch->source[new_index[i]] = i;
    for (size_t k = 0; k < seed_count; k++)
        patch->is_seed[new_index[seeds[k]]] = true;
    patch->before = frame_of(patch, before, count);
    patch->after = frame_of(patch, after, count);
    return patch->pool.failed ? OUT_OF_MEMORY(error) : cut_case(patch, setup, new_index, count, error);
}

void patch_free(Patch *patch)
{
    case_free(&patch->setup);
    pool_free(&patch->pool);
}
