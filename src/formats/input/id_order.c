#include "formats/input/particle_rows.h"

#include "util/pool.h"

#include <inttypes.h>
#include <string.h>

enum { DIGIT_BITS = 8, DIGITS = 1 << DIGIT_BITS };

typedef struct {
    int64_t id;
    size_t row;
} Key;

// A stable radix sort, which goes back and forth between the two arrays. Returns the one with the result.
static Key *sort_keys(Key *keys, Key *spare, size_t count)
{
    int64_t used_bits = 0;
    for (size_t i = 0; i < count; i++)
        used_bits |= keys[i].id;
    for (int shift = 0; shift < 64 && used_bits >> shift != 0; shift += DIGIT_BITS) {
        size_t starts[DIGITS + 1] = {0};
        for (size_t i = 0; i < count; i++)
            starts[(keys[i].id >> shift) % DIGITS + 1]++;
        for (size_t digit = 1; digit < DIGITS; digit++)
            starts[digit] += starts[digit - 1];
        for (size_t i = 0; i < count; i++)
            spare[starts[(keys[i].id >> shift) % DIGITS]++] = keys[i];
        Key *sorted = spare;
        spare = keys;
        keys = sorted;
    }
    return keys;
}

static inline void gather(void *column, size_t item_size, const Key *keys, size_t count, void *spare)
{
    // Most columns hold one default throughout, and a gather misses the cache for every row.
    if (memcmp(column, (char *)column + item_size, (count - 1) * item_size) == 0)
        return;
    for (size_t i = 0; i < count; i++)
        memcpy((char *)spare + i * item_size, (char *)column + keys[i].row * item_size, item_size);
    memcpy(column, spare, count * item_size);
}

static Status note_repeat(const ParticleRows *rows, const Key pair[2], RunDetails *run, const char *path,
                          Error *error)
{
    const long first = rows->lines[pair[0].row], second = rows->lines[pair[1].row];
    if (!rows->may_be_broken)
        return FAIL_AT(error, path, second, "id %" PRId64 " is repeated; it is also on line %ld", pair[1].id,
                       first);
    run->repeated_id = pair[1].id;
    run->repeated_lines[0] = first;
    run->repeated_lines[1] = second;
    return STATUS_OK;
}

static Status sort_with(ParticleRows *rows, Snapshot *snapshot, Key *keys, void *spare, const char *path,
                        Error *error)
{
    Particles *p = &snapshot->particles;
    _Static_assert(sizeof(Vec) >= sizeof(Key), "the spare column also serves for keys");
    const size_t count = p->count;
    for (size_t i = 0; i < count; i++)
        keys[i] = (Key){p->id[i], i};
    memmove(keys, sort_keys(keys, spare, count), count * sizeof *keys);
    for (size_t i = 0; i < count; i++) {
        if (i > 0 && keys[i].id == keys[i - 1].id)
            TRY(note_repeat(rows, keys + i - 1, &snapshot->run, path, error));
        p->id[i] = keys[i].id;
    }
    gather(p->x, sizeof *p->x, keys, count, spare);
    gather(p->v, sizeof *p->v, keys, count, spare);
    gather(p->force, sizeof *p->force, keys, count, spare);
    gather(p->radius, sizeof *p->radius, keys, count, spare);
    gather(p->mass, sizeof *p->mass, keys, count, spare);
    gather(p->fixed, sizeof *p->fixed, keys, count, spare);
    if (p->columns)
        gather(p->columns, sizeof *p->columns, keys, count, spare);
    if (snapshot->run.images)
        gather(rows->images, sizeof *rows->images, keys, count, spare);
    return STATUS_OK;
}

Status sort_by_id(ParticleRows *rows, Snapshot *snapshot, const char *path, Error *error)
{
    const Particles *particles = &snapshot->particles;
    size_t rising = 1;
    while (rising < particles->count && particles->id[rising - 1] < particles->id[rising])
        rising++;
    if (rising >= particles->count)
        return STATUS_OK;
    Pool pool = {0};
    Key *keys = POOL_NEW(&pool, Key, particles->count);
    void *spare = pool_alloc(&pool, particles->count, particles->columns ? sizeof(Columns) : sizeof(Vec));
    const Status status =
        keys && spare ? sort_with(rows, snapshot, keys, spare, path, error) : OUT_OF_MEMORY(error);
    pool_free(&pool);
    return status;
}
