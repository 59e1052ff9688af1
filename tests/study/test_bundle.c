// Compacting the cache keeps every small entry, and touches only those that the run used.
#include "study/cache/cache.h"
#include "support/program.h"

#include <stdlib.h>

enum { SMALL = 100, LARGE = 1 << 18 };

static Backends backends;
static unsigned char bytes[LARGE];

static void open_cache(Cache *cache, const char *name)
{
    cache_open(cache, scratch_path(name));
    cache->backends = &backends;
}

static Digest key_of(int number)
{
    Digest key = {0};
    digest_add(&key, &number, sizeof number);
    return key;
}

static void store(Cache *cache, int number, size_t size)
{
    Archive archive = {0};
    archive_bytes(&archive, &number, sizeof number);
    archive_bytes(&archive, bytes, size);
    cache_store(cache, &backends.reference, key_of(number), &archive);
    archive_free(&archive);
}

static bool has(Cache *cache, int number)
{
    Archive archive;
    int stored = -1;
    const bool found = cache_load(cache, &backends.reference, key_of(number), &archive);
    if (found) {
        archive_bytes(&archive, &stored, sizeof stored);
        assert_int_equal(stored, number);
    }
    archive_free(&archive);
    return found;
}

static long count_files(const char *name)
{
    return strtol(assert_exit(0, "ls -A %s | wc -l", name).out, NULL, 10);
}

TEST(entries_outlast_two_compactions_in_one_file)
{
    Cache cache;
    for (int run = 0; run < 2; run++) {
        open_cache(&cache, "joined");
        for (int k = 20 * run; k < 20 * (run + 1); k++)
            store(&cache, k, (size_t)k * SMALL);
        store(&cache, 100, LARGE);
        cache_compact(&cache, false);
        cache_close(&cache);
        assert_int_equal(count_files("joined"), 1);
    }
    open_cache(&cache, "joined");
    for (int k = 0; k <= 100; k++)
        assert_int_equal(has(&cache, k), k < 40);
    cache_close(&cache);

    assert_exit(0, "truncate -s -1 joined/*");
    open_cache(&cache, "joined");
    assert_false(has(&cache, 39));
    cache_close(&cache);
}

TEST(the_frames_of_another_study_stay)
{
    Cache cache;
    open_cache(&cache, "shared");
    store(&cache, 1, LARGE);
    assert_exit(0, "touch -d yesterday shared/*");
    store(&cache, 2, LARGE);
    cache_compact(&cache, true);
    assert_int_equal(count_files("shared"), 2);
    cache_compact(&cache, false);
    assert_true(has(&cache, 1));
    assert_false(has(&cache, 2));
    cache_close(&cache);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(entries_outlast_two_compactions_in_one_file),
        cmocka_unit_test(the_frames_of_another_study_stay),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
