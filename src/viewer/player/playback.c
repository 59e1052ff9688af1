#include "viewer/player/playback.h"

#include "util/files.h"

#include <string.h>

bool names_recording(const char *path)
{
    if (ends_with(path, ".yaml") || ends_with(path, ".yml") || ends_with(path, ".json") || is_folder(path))
        return false;
    return file_exists(path) || strpbrk(path, "*?[") != NULL;
}

static void start_reading(Playback *playback)
{
    frame_stream_close(&playback->stream);
    playback->stream = (FrameStream){&playback->run, &playback->options, .warnings = &playback->warnings};
    instant_release(playback->last);
    playback->last = NULL;
}

Status playback_open(Playback *playback, const char *path, const BoxAmendment *box, Error *error)
{
    *playback = (Playback){.options.space = *box};
    RecordedRuns runs;
    TRY(recorded_runs_find(&path, 1, &playback->options, &playback->pool, &runs, error));
    if (runs.count != 1)
        return FAIL_AT(error, path, 0, "view takes one run, and these are %zu", runs.count);
    playback->run = runs.items[0];
    start_reading(playback);
    return STATUS_OK;
}

void playback_close(Playback *playback)
{
    frame_stream_close(&playback->stream);
    recorded_frame_free(&playback->recorded);
    instant_release(playback->last);
    pool_free(&playback->pool);
    *playback = (Playback){0};
}

Status playback_rewind(Playback *playback, Error *error)
{
    if (!recorded_run_can_be_reread(&playback->run))
        return FAIL(error, STATUS_BAD_INPUT, "a pipe cannot be read again");
    start_reading(playback);
    return STATUS_OK;
}

static bool has_same_ids(const Particles *a, const Particles *b)
{
    return a->count == b->count && (a->count == 0 || memcmp(a->id, b->id, a->count * sizeof *a->id) == 0);
}

static bool fits(const Case *setup, const Particles *particles, const Box *box)
{
    const Box now = box_at(&setup->box, box->time);
    bool same = has_same_ids(&setup->particles, particles) && box_equal(&now, box);
    for (size_t i = 0; i < particles->count && same; i++)
        same = particles->radius[i] == setup->particles.radius[i] &&
               particles->mass[i] == setup->particles.mass[i];
    return same;
}

// A file without velocities gets those of the moves since its last frame.
static void complete_particles(Snapshot *snapshot, const Box *box, const Instant *last)
{
    Particles *p = &snapshot->particles;
    const bool derives = !snapshot->has_velocity && last && box->time > last->frame.time &&
                         has_same_ids(&last->variant->setup.particles, p);
    for (size_t i = 0; i < p->count; i++) {
        box_wrap_particle(box, &p->x[i], &p->v[i], NULL);
        p->radius[i] = isnan(p->radius[i]) ? 0 : p->radius[i];
        if (derives)
            p->v[i] =
                vec_scale(1 / (box->time - last->frame.time), box_separation(box, p->x[i], last->frame.x[i]));
    }
}

Status playback_next(Playback *playback, Instant **next, Error *error)
{
    *next = NULL;
    bool found;
    TRY(frame_stream_next(&playback->stream, &playback->recorded, &found, error));
    if (!found)
        return STATUS_OK;
    Snapshot *snapshot = &playback->recorded.snapshot;
    const Particles *particles = &snapshot->particles;
    const Box box = box_at(&snapshot->box, playback->recorded.moment.clock);
    complete_particles(snapshot, &box, playback->last);
    Variant *variant = NULL;
    if (playback->last && fits(&playback->last->variant->setup, particles, &box))
        variant = variant_hold(playback->last->variant);
    else
        TRY(variant_of_particles(&variant, particles, &box, error));
    const Frame frame = {playback->stream.frames_read - 1, box.time, particles->count, .x = particles->x,
                         .v = particles->v};
    const Status status = instant_create(next, variant, &frame, NULL, error);
    variant_release(variant);
    TRY(status);
    instant_release(playback->last);
    playback->last = instant_hold(*next);
    return STATUS_OK;
}
