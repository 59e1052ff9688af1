#include "study/cache/cached_results.h"

#include <sys/utsname.h>

_Static_assert(sizeof(Answer) - sizeof(Trajectory) <= 16, "add the new member of Answer to archive_answer");

static Digest about(Digest what, const char *subject)
{
    digest_add_text(&what, subject);
    return what;
}

static const Solver *reference_of(const Cache *cache)
{
    return cache ? &cache->backends->reference : NULL;
}

// Both free the archive. finish_reading also says whether all of it was read.
static bool finish_reading(Archive *archive, bool found)
{
    found = found && archive_at_end(archive);
    archive_free(archive);
    return found;
}

static void finish_writing(Archive *archive, Cache *cache, const Solver *solver, Digest what)
{
    cache_store(cache, solver, what, archive);
    archive_free(archive);
}

static bool has_times(const Result *result)
{
    return result->series.kind && word_index("seconds", result->series.columns) >= 0;
}

// Times also depend on the machine, and several machines may share a folder.
static Digest about_result(Digest what, bool with_times)
{
    struct utsname machine;
    what = about(what, "result");
    return with_times ? about(what, uname(&machine) == 0 ? machine.nodename : "") : what;
}

static bool load_result(Cache *cache, const Solver *solver, Digest what, Result *result)
{
    Archive archive;
    *result = (Result){0};
    const bool found = cache_load(cache, solver, what, &archive);
    if (found)
        archive_result(&archive, result);
    if (finish_reading(&archive, found))
        return true;
    result_free(result);
    return false;
}

bool recall_result(Cache *cache, const Solver *solver, Digest what, Result *result)
{
    if (load_result(cache, solver, about_result(what, false), result))
        return true;
    if (!load_result(cache, solver, about_result(what, true), result))
        return false;
    result_set_metric(result, "times_reused", 1);
    result_add_reason(result, ". The times are from an earlier run; --no-cache measures them anew");
    return true;
}

// An error is not kept, since it may be transient. Nor is a failure: judging it again, from the cached runs,
// writes its replay.
void keep_result(Cache *cache, const Solver *solver, Digest what, Result *result)
{
    if (!cache_covers(cache, solver) || result->verdict == VERDICT_ERROR || result->verdict == VERDICT_FAIL)
        return;
    Archive archive = {0};
    archive_result(&archive, result);
    finish_writing(&archive, cache, solver, about_result(what, has_times(result)));
}

static void archive_answer(Archive *archive, Answer *answer)
{
    archive_bytes(archive, &answer->uncertainty, sizeof answer->uncertainty);
    archive_bytes(archive, &answer->is_singular, sizeof answer->is_singular);
    archive_trajectory(archive, &answer->trajectory);
}

bool recall_answer(Cache *cache, Digest what, Answer *answer)
{
    if (answer->trajectory.count > 0)
        return true;
    Archive archive;
    Answer kept = {0};
    const bool found = cache_load(cache, reference_of(cache), about(what, "answer"), &archive);
    if (found)
        archive_answer(&archive, &kept);
    if (finish_reading(&archive, found))
        *answer = kept;
    else
        trajectory_free(&kept.trajectory);
    return answer->trajectory.count > 0;
}

void keep_answer(Cache *cache, Digest what, Answer *answer, double seconds)
{
    const size_t frames = answer->trajectory.count;
    if (!cache || frames == 0 ||
        !is_worth_keeping((double)frames * (double)(answer->trajectory.frames[0].count + 2), seconds))
        return;
    Archive archive = {0};
    archive_answer(&archive, answer);
    finish_writing(&archive, cache, reference_of(cache), about(what, "answer"));
}

bool recall_scene(Cache *cache, Digest what, ExperimentRecord *record)
{
    Archive archive;
    const bool found = cache_load(cache, reference_of(cache), about(what, "scene"), &archive);
    if (found)
        archive_scene(&archive, record);
    return finish_reading(&archive, found);
}

void keep_scene(Cache *cache, Digest what, ExperimentRecord *record)
{
    if (!cache)
        return;
    Archive archive = {0};
    archive_scene(&archive, record);
    finish_writing(&archive, cache, reference_of(cache), about(what, "scene"));
}
