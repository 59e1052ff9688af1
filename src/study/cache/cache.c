#include "study/cache/cache.h"

#include "study/cache/fingerprint.h"
#include "util/destination.h"
#include "util/files.h"
#include "util/path.h"

#include <dirent.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>

enum { LONGEST_UNUSED_SECONDS = 30 * 24 * 3600 };

enum { LARGEST_BUNDLED_ENTRY = 1 << 17, LARGEST_BUNDLE = 1 << 26 };

static Path entry_path(const Cache *cache, Digest key)
{
    return path_in(cache->folder, digest_text(key).text, "");
}

// Each build has one bundle.
static Digest bundle_key(const Cache *cache)
{
    Digest key = cache->reference;
    digest_add_text(&key, "bundle");
    return key;
}

void cache_open(Cache *cache, const char *folder)
{
    *cache = (Cache){.folder = folder};
    clock_gettime(CLOCK_REALTIME_COARSE, &cache->opened); // the clock that dates files
    cache->covers_reference = fingerprint_program(&cache->reference);
    fingerprint_environment(&cache->reference);
    const Path bundle = entry_path(cache, bundle_key(cache));
    bundle_load(&cache->bundle, bundle.text, bundle_key(cache));
    utimensat(AT_FDCWD, bundle.text, NULL, 0);
}

void cache_close(Cache *cache)
{
    bundle_free(&cache->bundle);
}

void cache_set_backends(Cache *cache, const Backends *backends, const BackendChoice *choice,
                        const char *solver_id)
{
    cache->backends = backends;
    cache->choice = choice;
    // We cannot see all that a user's program reads, so only its user can say that it is still the same.
    const bool known = choice->solver_command
                           ? solver_id != NULL
                           : backends->other && strcmp(backends->other->name, "opencl") == 0 &&
                                 kernels_are_self_contained(&choice->kernels);
    cache->covers_other = known && cache->covers_reference &&
                          fingerprint_other_solver(&cache->other_as_opened, backends, choice);
    cache->other = cache->reference;
    fingerprint_environment(&cache->other);
    digest_add(&cache->other, &cache->other_as_opened, sizeof cache->other_as_opened);
    digest_add_text(&cache->other, solver_id ? solver_id : "");
}

static bool is_reference(const Cache *cache, const Solver *solver)
{
    return solver == &cache->backends->reference;
}

bool cache_covers(const Cache *cache, const Solver *solver)
{
    return cache && (is_reference(cache, solver) ? cache->covers_reference
                                                 : solver == cache->backends->other && cache->covers_other);
}

static Digest key_of(const Cache *cache, const Solver *solver, Digest what)
{
    Digest key = is_reference(cache, solver) ? cache->reference : cache->other;
    digest_add(&key, &what, sizeof what);
    return key;
}

static double seconds_of(struct timespec time)
{
    return (double)time.tv_sec + 1e-9 * (double)time.tv_nsec;
}

bool cache_load(Cache *cache, const Solver *solver, Digest what, Archive *archive)
{
    *archive = (Archive){0};
    if (!cache_covers(cache, solver))
        return false;
    const Digest key = key_of(cache, solver, what);
    if (bundle_find(&cache->bundle, key, archive)) {
        cache->loaded_older = true;
        return true;
    }
    archive_free(archive);
    const Path path = entry_path(cache, key);
    Error error;
    if (archive_load(archive, path.text, key, &error) != STATUS_OK)
        return false;
    struct stat file;
    if (stat(path.text, &file) == 0 && seconds_of(file.st_mtim) < seconds_of(cache->opened))
        cache->loaded_older = true;
    utimensat(AT_FDCWD, path.text, NULL, 0);
    return true;
}

// Results from edited files must not be stored under the old fingerprint, since the user may undo the edit.
static void stop_caching_if_edited(Cache *cache)
{
    Digest now = {0};
    if (cache->choice->solver_command || cache->choice->kernels.folder)
        cache->covers_other = fingerprint_other_solver(&now, cache->backends, cache->choice) &&
                              digest_equal(now, cache->other_as_opened);
}

void cache_store(Cache *cache, const Solver *solver, Digest what, const Archive *archive)
{
    if (cache_covers(cache, solver) && !is_reference(cache, solver))
        stop_caching_if_edited(cache);
    if (!cache_covers(cache, solver))
        return;
    const Digest key = key_of(cache, solver, what);
    Error error;
    if (archive_save(archive, entry_path(cache, key).text, key, &error) != STATUS_OK &&
        !atomic_exchange(&cache->unwritable, true))
        cache->why_unwritable = error;
}

bool is_worth_keeping(double states, double seconds)
{
    // This assumes a slow disk: 20 ms for a file, and 100 MB a second. The size is limited because an entry
    // is copied twice in memory.
    const double bytes = 2 * sizeof(Vec) * states;
    return bytes <= 0x1p27 && seconds >= 0.02 + bytes / 1e8;
}

typedef struct {
    const char *name;
    double used, bytes;
} Entry;

static int newest_first(const void *a, const void *b)
{
    const double first = ((const Entry *)a)->used, second = ((const Entry *)b)->used;
    return (first < second) - (first > second);
}

// An entry of any build, whose names may be longer, or a temporary file that a killed run left.
static int is_ours(const struct dirent *file)
{
    const char *name = file->d_name;
    const size_t digits = strspn(name, "0123456789abcdef");
    return (digits >= sizeof(DigestText) - 1 && !name[digits]) ||
           (starts_with(name, ".pbdcheck-") && ends_with(name, ".part"));
}

static void remove_oldest(const char *folder, Entry *entries, size_t count, double most_bytes)
{
    qsort(entries, count, sizeof *entries, newest_first);
    const double oldest = (double)time(NULL) - LONGEST_UNUSED_SECONDS;
    double bytes = 0;
    for (size_t k = 0; k < count; k++) {
        bytes += entries[k].bytes;
        if (bytes > most_bytes || entries[k].used < oldest)
            output_remove(path_in(folder, entries[k].name, "").text);
    }
}

// The caller frees the pool. Returns the number of entries.
static size_t list_entries(const char *folder, Pool *pool, Entry **entries)
{
    // A link may lead to a folder in which other programs name their files as we do.
    struct stat file;
    struct dirent **files;
    *entries = NULL;
    const int found =
        lstat(folder, &file) == 0 && !S_ISLNK(file.st_mode) ? scandir(folder, &files, is_ours, NULL) : -1;
    if (found < 0)
        return 0;
    *entries = POOL_NEW(pool, Entry, (size_t)found);
    size_t count = 0;
    for (int k = 0; k < found; k++) {
        const char *name = pool_printf(pool, "%s", files[k]->d_name);
        if (*entries && name && stat(path_in(folder, name, "").text, &file) == 0)
            (*entries)[count++] = (Entry){name, seconds_of(file.st_mtim), (double)file.st_size};
        free(files[k]);
    }
    free((void *)files);
    return count;
}

void cache_compact(Cache *cache, bool keep_frames)
{
    Pool pool = {0};
    Entry *entries;
    const size_t count = list_entries(cache->folder, &pool, &entries);
    const Digest key = bundle_key(cache);
    // Other seeds and devices would let it grow without end.
    if (cache->bundle.bytes.length > LARGEST_BUNDLE)
        bundle_free(&cache->bundle);
    size_t leaving = 0;
    for (const Entry *entry = entries; entry && entry < entries + count; entry++) {
        if (entry->used < seconds_of(cache->opened) || strcmp(entry->name, digest_text(key).text) == 0)
            continue;
        if (entry->bytes > LARGEST_BUNDLED_ENTRY
                ? !keep_frames
                : bundle_add(&cache->bundle, path_in(cache->folder, entry->name, "").text,
                             LARGEST_BUNDLED_ENTRY))
            entries[leaving++] = *entry;
    }
    Error ignored; // the entries then stay as they are
    if (leaving > 0 && bundle_save(&cache->bundle, entry_path(cache, key).text, key, &ignored) == STATUS_OK)
        for (size_t k = 0; k < leaving; k++)
            output_remove(path_in(cache->folder, entries[k].name, "").text);
    pool_free(&pool);
}

void cache_prune(const char *folder, double most_bytes)
{
    Pool pool = {0};
    Entry *entries;
    const size_t count = list_entries(folder, &pool, &entries);
    if (count > 0)
        remove_oldest(folder, entries, count, most_bytes);
    pool_free(&pool);
}
