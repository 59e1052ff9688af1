// Whatever order the work-groups of a launch run in, each particle must meet its constraints in the sweep's
// order.
#include "core/random.h"
#include "opencl/models/clusters.h"
#include "support/testing.h"

static void add(Constraints *constraints, Constraint constraint)
{
    Error error;
    assert_ok(constraints_append(constraints, constraint, &error), &error);
}

// A grid with gaps, some hinges, a few far links and a hub.
static Constraints random_body(uint32_t side, Random *random)
{
    Constraints body = {0};
    const uint32_t count = side * side;
    for (uint32_t i = 0; i + side + 1 < count; i++) {
        const uint32_t partners[] = {i + 1, i + side, i + side + 1};
        for (size_t k = 0; k < COUNT_OF(partners); k++)
            if (random_bits(random) % 10 > 0)
                add(&body, (Constraint){.size = 2, .particle = {i, partners[k]}});
        if (random_bits(random) % 20 == 0)
            add(&body, (Constraint){.size = 4, .particle = {i, i + 1, i + side, i + side + 1}});
        if (random_bits(random) % 200 == 0)
            add(&body, (Constraint){.size = 2, .particle = {i, (i + count / 2) % count}});
        if (random_bits(random) % 30 == 0)
            add(&body, (Constraint){.size = 2, .particle = {count - 1, i}});
    }
    return body;
}

static unsigned start_of(const Partition *partition, size_t part)
{
    return part > 0 ? partition->ends[part - 1] : 0;
}

typedef struct {
    size_t launch, cluster, batch, place; // of the particle's last constraint, each counted from 1
} Visit;

static void assert_follows(Visit now, Visit before)
{
    assert_true(now.place > before.place);
    assert_true(now.launch > before.launch || (now.cluster == before.cluster && now.batch > before.batch));
}

// Returns how many constraints the first launch takes.
static size_t check_layout(const Constraints *body, size_t particle_count, Batching batching, size_t size)
{
    Pool pool = {0};
    const Batches sweep = batches_of(body, particle_count, batching, &pool);
    const SweepLayout l = sweep_layout(body, particle_count, batching, size, &pool);
    size_t *place = POOL_NEW(&pool, size_t, body->count), placed = 0;
    Visit *last = POOL_NEW(&pool, Visit, particle_count);
    assert_false(pool.failed);
    for (size_t k = 0; k < body->count; k++)
        place[sweep.order[k]] = k + 1;
    for (Visit now = {1, 1, 1, 0}; placed < body->count; placed++) {
        now.batch += placed == l.batches.ends[now.batch - 1];
        now.cluster += now.batch > l.clusters.ends[now.cluster - 1];
        now.launch += now.cluster > l.launches.ends[now.launch - 1];
        assert_true(now.launch <= l.launches.count);
        assert_true(placed - start_of(&l.batches, start_of(&l.clusters, now.cluster - 1)) < size);
        now.place = place[l.order[placed]];
        const Constraint *constraint = &body->items[l.order[placed]];
        if (batching == ONE_BATCH) {
            assert_int_equal(l.order[placed], placed);
            continue;
        }
        for (int k = 0; k < constraint->size; k++) {
            assert_follows(now, last[constraint->particle[k]]);
            last[constraint->particle[k]] = now;
        }
    }
    assert_int_equal(start_of(&l.batches, start_of(&l.clusters, start_of(&l.launches, l.launches.count))),
                     placed);
    const size_t first = start_of(&l.batches, start_of(&l.clusters, l.launches.ends[0]));
    pool_free(&pool);
    return first;
}

TEST(any_layout_keeps_the_order_of_the_sweep)
{
    for (uint64_t seed = 0; seed < 60; seed++) {
        Random random = {seed, 0};
        const uint32_t side = 4 + (uint32_t)(random_bits(&random) % 90);
        Constraints body = random_body(side, &random);
        check_layout(&body, (size_t)side * side, (Batching)(seed % 3), 6 + random_bits(&random) % 700);
        constraints_free(&body);
    }
}

TEST(the_first_launch_takes_most_of_a_large_colored_body)
{
    Constraints body = random_body(120, &(Random){1, 0});
    assert_true(check_layout(&body, (size_t)120 * 120, BATCHES_BY_COLOR, 2000) > body.count / 2);
    constraints_free(&body);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_layout_keeps_the_order_of_the_sweep),
        cmocka_unit_test(the_first_launch_takes_most_of_a_large_colored_body),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
