#include "checks/patch.h"

static bool is_within(const Box *box, const Frame *frame, size_t i, size_t j, double radius)
{
    const Box now = box_at(box, frame->time);
    const Vec r = box_separation(&now, frame->x[i], frame->x[j]);
    return vec_dot(r, r) < radius * radius;
}

static Vec *kept_of(Patch *patch, const Vec *whole, size_t count)
{
    Vec *part = whole ? POOL_NEW(&patch->pool, Vec, count) : NULL;
    for (size_t k = 0; k < count && part; k++)
        part[k] = whole[patch->source[k]];
    return part;
}

static Frame part_of(Patch *patch, const Frame *whole, size_t count)
{
    return (Frame){whole->step,
                   whole->time,
                   count,
                   kept_of(patch, whole->x, count),
                   kept_of(patch, whole->v, count),
                   .past = {kept_of(patch, whole->past.x, count), kept_of(patch, whole->past.v, count)}};
}

Status patch_cut(Patch *patch, const Case *setup, const Frame *before, const Frame *after,
                 const size_t *seeds, size_t seed_count, double radius, Error *error)
{
    *patch = (Patch){0};
    bool *keep = POOL_NEW(&patch->pool, bool, before->count);
    patch->source = POOL_NEW(&patch->pool, size_t, before->count);
    patch->is_seed = POOL_NEW(&patch->pool, bool, before->count);
    if (patch->pool.failed)
        return OUT_OF_MEMORY(error);
    size_t count = 0;
    for (size_t i = 0; i < before->count; i++) {
        for (size_t k = 0; k < seed_count; k++) {
            patch->is_seed[count] |= i == seeds[k];
            keep[i] = keep[i] || i == seeds[k] || is_within(&setup->box, before, i, seeds[k], radius) ||
                      is_within(&setup->box, after, i, seeds[k], radius);
        }
        if (keep[i])
            patch->source[count++] = i;
    }
    patch->before = part_of(patch, before, count);
    patch->after = part_of(patch, after, count);
    if (patch->pool.failed)
        return OUT_OF_MEMORY(error);
    TRY(case_copy(&patch->setup, setup, error));
    return case_keep_particles(&patch->setup, keep, error);
}

void patch_free(Patch *patch)
{
    case_free(&patch->setup);
    pool_free(&patch->pool);
}
