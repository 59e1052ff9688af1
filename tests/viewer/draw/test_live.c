// A run that stays on the device is the solver's run, and its points look as its frames do.
#include "opencl/live/live.h"
#include "support/solvers.h"
#include "viewer/draw/drawing.h"

#include <pthread.h>

// Both take pbd's general program, so that one is compiled.
static Study tilted_crowd(void)
{
    return study_of("model: pbd\nbox: {size: [5, 5, 5], tilt: [2, -1, 1.5], origin: [100, -7, 3]}\n"
                    "particles: {scene: lattice, fill: [4, 4, 4], jitter: 0.3, drive: 1}\n"
                    "parameters: {radius: 0.4, sweep: jacobi}\ntime: {step: 0.25, end: 2.25}\n");
}

TEST(it_takes_the_solvers_steps_even_past_the_end)
{
    Study study = study_of(
        "model: pbd\nbox: {size: [4, 3], periodic: none}\nparticles: {list: [{x: 0.5, y: 1}]}\n"
        "parameters: {radius: 0.25, sweep: jacobi, moving_walls: [{wall: lower-x, displacement: [t, 0]}]}\n"
        "time: {step: 0.125, end: 1}\n");
    Case setup = study.experiment.setup;
    Trajectory whole = run_of(the_device(), &setup, 0);
    setup.steps = 2;
    LiveRun *live;
    const Frame *frame;
    Error error;
    assert_ok(live_open(&live, the_device(), &setup, &error), &error);
    assert_ok(live_advance(live, 3, &error), &error);
    assert_ok(live_advance(live, 5, &error), &error);
    assert_ok(live_frame(live, &frame, &error), &error);
    assert_near(frame->time, 1, 0);
    assert_near(frame->x[0].e[0], 1.25, 1e-6);
    assert_memory_equal(frame->x, last_frame(&whole)->x, sizeof(Vec));
    live_close(live);
    trajectory_free(&whole);
    study_free(&study);
}

TEST(its_points_are_its_frame_and_look_the_same)
{
    Study study = tilted_crowd();
    const Case *setup = &study.experiment.setup;
    LiveRun *live;
    PointFeed *feed;
    const Frame *frame;
    Error error;
    assert_ok(feed_create(&feed, &error), &error);
    assert_ok(live_open(&live, the_device(), setup, &error), &error);
    assert_ok(live_advance(live, setup->steps, &error), &error);
    assert_ok(live_publish(live, feed, POINT_SPEED, &error), &error);
    assert_ok(live_frame(live, &frame, &error), &error);
    double speeds[64];
    assert_int_equal(frame->count, COUNT_OF(speeds));
    Shot shot = shot_of(setup, frame);
    shot.radius = setup->particles.radius;
    shot.values = speeds;
    shot.picked = 5;
    for (size_t i = 0; i < frame->count; i++)
        shot.most = fmax(shot.most, speeds[i] = vec_norm(frame->v[i]));
    Picture picture = {.shot = &shot,
                       .shows_images = true}; // which leaves out the ghosts that only a frame has
    picture.camera = picture_framing(&picture, SIZE);
    const Pixels of_frame = pixels_of(&picture);
    long picked[8], found = 0;
    for (int k = 0; k < 8; k++)
        found += (picked[k] = picked_at(&picture, 85 + 10 * k, 80)) >= 0;
    assert_true(found > 4);

    shot.is_live = true;
    shot.feed = feed;
    shot.frame = NULL;
    const Pixels of_points = pixels_of(&picture);
    assert_near(of_points.drawn.range.most, (double)shot.most, 1e-6);
    // Points are not sorted by depth, so their smooth edges may blend with another color.
    assert_in_range(differences(&of_frame, &of_points), 0, WIDTH * HEIGHT / 25);
    for (int k = 0; k < 8; k++)
        assert_int_equal(picked_at(&picture, 85 + 10 * k, 80), picked[k]);
    const Points *points = feed_take(feed);
    for (size_t i = 0; i < frame->count && points->is_on_host; i++) {
        const float *point = points->on_host + 4 * i;
        for (int axis = 0; axis < 3; axis++)
            assert_near(points->origin.e[axis] + points->unit * (double)point[axis], frame->x[i].e[axis],
                        1e-5);
        assert_near((double)point[3], (double)speeds[i], 1e-6);
    }
    const uint32_t *order = points->is_on_host ? (const void *)(points->on_host + 4 * frame->count) : NULL;
    uint64_t listed = 0;
    for (size_t k = 0; order && k < frame->count; k++)
        listed |= 1ULL << order[k] % 64;
    assert_true(!order || listed == UINT64_MAX);
    live_close(live);
    feed_destroy(feed);
    study_free(&study);
}

enum { PUBLICATIONS = 20000 };

static void *publish_times(void *feed)
{
    for (int k = 1; k <= PUBLICATIONS; k++) {
        feed_draft(feed)->time = k;
        feed_draft(feed)->most = k;
        feed_publish(feed);
    }
    return NULL;
}

TEST(a_feed_gives_whole_points_in_order_and_the_last_for_sure)
{
    PointFeed *feed;
    Error error;
    assert_ok(feed_create(&feed, &error), &error);
    assert_null(feed_take(feed));
    pthread_t thread;
    assert_int_equal(pthread_create(&thread, NULL, publish_times, feed), 0);
    double last = 0;
    while (pthread_tryjoin_np(thread, NULL) != 0) {
        const Points *points = feed_take(feed);
        assert_true(!points || (points->time >= last && points->most == points->time));
        last = points ? points->time : 0;
    }
    assert_near(feed_take(feed)->time, PUBLICATIONS, 0);
    assert_true(feed_is_empty(feed));
    feed_destroy(feed);
}

static int close_all(void **state)
{
    close_the_device(); // its context may depend on OpenGL's
    return close_renderer(state);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_takes_the_solvers_steps_even_past_the_end),
        cmocka_unit_test(its_points_are_its_frame_and_look_the_same),
        cmocka_unit_test(a_feed_gives_whole_points_in_order_and_the_last_for_sure),
    };
    return cmocka_run_group_tests(tests, open_renderer, close_all);
}
