#include "checks/agreement/agreement.h"

#include "checks/laws/seam.h"
#include "models/boundaries.h"
#include "util/threads.h"

// Odd, so that frames meet both of two alternating buffers.
enum { STEPS_PER_FRAME = 3 };

typedef struct {
    const Case *setup;
    const Frame *recorded;
    Image *images; // crossed in the recording, up to `followed`
    long followed;
    bool is_countable; // so far, the frames tell how many seams each particle has crossed
    LimitTest *test;
    const char **what;
} Rerun;

// The limit is 0, but a ratio needs one to divide by.
static void require_zero(const Rerun *rerun, double value, const Frame *frame, size_t i, const char *what)
{
    if (value != 0 && limit_observe(rerun->test, (Reading){value, 0x1p-149, frame->step, i}))
        *rerun->what = what;
}

// The velocity at the end of a step tells how far a particle went only if it held during the step.
static bool tells_crossings(const Case *setup, const Frame *before, const Frame *frame)
{
    const Traits traits = setup->model->traits(setup);
    if (traits.first_order || (traits.obstacles && traits.obstacles->sphere_count > 0))
        return traits.first_order; // a sphere may push a ball out over half a period
    for (size_t i = 0; i < frame->count; i++) {
        const double speed = fmax(vec_norm(before->v[i]), vec_norm(frame->v[i]));
        if (2 * setup->step * speed > box_longest_range(&setup->box) &&
            vec_norm(vec_sub(before->v[i], frame->v[i])) > 0x1p-20 * speed)
            return false;
    }
    return true;
}

#define DIFFERENCE "its difference from the same run with fewer frames"

static double difference_of(const Frame *a, const Frame *b, size_t i)
{
    return vec_norm(vec_sub(a->x[i], b->x[i])) + vec_norm(vec_sub(a->v[i], b->v[i]));
}

static Status compare_frame(void *context, const Frame *frame, Error *error)
{
    (void)error;
    Rerun *rerun = context;
    const Frame *recorded = &rerun->recorded[frame->step];
    // A particle that starts on a seam may be rounded across it.
    for (size_t i = 0; i < frame->count && frame->step == 0; i++)
        rerun->images[i] =
            box_nearest_image(&rerun->setup->box, vec_sub(rerun->setup->particles.x[i], recorded->x[i]));
    for (; rerun->followed < frame->step; rerun->followed++) {
        const Frame *before = &rerun->recorded[rerun->followed];
        seam_follow_images(rerun->setup, before, before + 1, rerun->images);
        rerun->is_countable &= tells_crossings(rerun->setup, before, before + 1);
    }
    for (size_t i = 0; i < frame->count; i++) {
        require_zero(rerun, difference_of(frame, recorded, i), frame, i, DIFFERENCE);
        for (int axis = 0; axis < 3 && frame->image && rerun->is_countable; axis++)
            require_zero(rerun, fabs((double)frame->image[i].periods[axis] - rerun->images[i].periods[axis]),
                         frame, i, "the error in its count of seam crossings");
    }
    return STATUS_OK;
}

Status judge_rerun(const Trial *trial, long steps, LimitTest *test, const char **what, Error *error)
{
    const Trajectory *recording = &trial->recording->trajectory;
    if (recording->count <= (size_t)steps)
        return STATUS_OK; // the run was too large to record
    Pool pool = {0};
    Case shorter = *trial->setup;
    shorter.steps = steps;
    Rerun rerun = {
        &shorter, recording->frames, POOL_NEW(&pool, Image, shorter.particles.count), 0, true, test, what};
    const Status status =
        rerun.images ? trial_run(trial, &shorter, STEPS_PER_FRAME, (FrameSink){compare_frame, &rerun}, error)
                     : OUT_OF_MEMORY(error);
    pool_free(&pool);
    return status;
}

static Status compare_last_frame(void *context, const Frame *frame, Error *error)
{
    (void)error;
    const Rerun *rerun = context;
    if (frame->step != rerun->recorded->step)
        return STATUS_OK;
    size_t k;
    FIND_PARTICLE(k, i, frame->count, difference_of(frame, rerun->recorded, i) != 0);
    if (k < frame->count)
        require_zero(rerun, difference_of(frame, rerun->recorded, k), frame, k, DIFFERENCE);
    return STATUS_OK;
}

Status judge_last_frame(const Trial *trial, const Frame *last, LimitTest *test, const char **what,
                        Error *error)
{
    Rerun rerun = {trial->setup, last, .test = test, .what = what};
    return last->step > 1 ? trial_run(trial, trial->setup, 0, (FrameSink){compare_last_frame, &rerun}, error)
                          : STATUS_OK;
}
