#include "support/solvers.h"

#include "opencl/opencl.h"
#include "reference/reference.h"
#include "support/testing.h"
#include "util/number.h"

Solver *the_reference(void)
{
    static Solver reference;
    if (!reference.name)
        reference = reference_solver();
    return &reference;
}

static Solver *device;

void close_the_device(void)
{
    if (device)
        device->destroy(device);
    device = NULL;
}

Solver *the_device(void)
{
    static const KernelSource BUILT_IN = {0};
    if (!device) {
        Error error;
        assert_ok(opencl_solver_create(NULL, &BUILT_IN, &device, &error), &error);
        atexit(close_the_device);
    }
    return device;
}

static Vec rounded_to_float(Vec a)
{
    for (int axis = 0; axis < 3; axis++) {
        volatile float stored = (float)a.e[axis]; // GCC 12's vectorizer can drop a cast there and back
        a.e[axis] = (double)stored;
    }
    return a;
}

static void store(const Fake *fake, const Box *box, Frame *state)
{
    for (size_t i = 0; i < state->count && fake->solver.roundoff == ROUNDOFF_SINGLE; i++) {
        const Vec x = state->x[i], rounded = rounded_to_float(x);
        // Only its own rounding is wrapped again, so that a planted fault on a face stays.
        state->x[i] = rounded;
        if (!box_is_upright(box))
            box_wrap_particle(box, &state->x[i], &state->v[i], NULL);
        for (int axis = 0; axis < 3 && box_is_upright(box); axis++)
            if (rounded.e[axis] != x.e[axis])
                state->x[i].e[axis] = box_wrap(box, rounded, NULL).e[axis];
        state->v[i] = rounded_to_float(state->v[i]);
    }
}

static Status overwrite(void *state, const Frame *frame, Error *error)
{
    (void)error;
    frame_assign(state, frame);
    return STATUS_OK;
}

static Status take_steps(const Fake *fake, const Case *setup, const Run *run, Frame *before, Frame *state,
                         Error *error)
{
    const Frame first = case_first_frame(setup);
    frame_assign(state, &first);
    store(fake, &setup->box, state);
    TRY(run->sink.receive(run->sink.context, state, error));
    for (long step = 1; step <= setup->steps; step++) {
        frame_assign(before, state);
        const Run one = {case_from_frame(setup, before, 1), 0, {overwrite, state}, NULL};
        TRY(the_reference()->run(the_reference(), &one, error));
        state->step = step;
        if (fake->spoil_step)
            fake->spoil_step(&(FakeStep){setup, before, state, fake->amount});
        const Box box = box_at(&setup->box, case_time(setup, step));
        store(fake, &box, state);
        if (step == next_frame_step(step - 1, run->every, setup->steps))
            TRY(run->sink.receive(run->sink.context, state, error));
    }
    return STATUS_OK;
}

static Status run_fake(Solver *self, const Run *run, Error *error)
{
    const Fake *fake = (Fake *)self;
    Case setup;
    Frame before, state;
    assert_ok(case_copy(&setup, &run->setup, error), error);
    assert_ok(frame_create(&before, setup.particles.count, error), error);
    assert_ok(frame_create(&state, setup.particles.count, error), error);
    if (fake->misread)
        fake->misread(&setup, fake->amount);
    const Status status = take_steps(fake, &setup, run, &before, &state, error);
    frame_free(&before);
    frame_free(&state);
    case_free(&setup);
    return status;
}

static Status search_fake(Solver *self, const Search *search, PairList *pairs, Error *error)
{
    const Fake *fake = (Fake *)self;
    Particles stored;
    assert_ok(particles_copy(&stored, search->particles, error), error);
    store(fake, search->box, &(Frame){.count = stored.count, .x = stored.x, .v = stored.v});
    const Search own = {search->box, &stored, search->cutoff};
    assert_ok(the_reference()->neighbors(the_reference(), &own, pairs, error), error);
    if (fake->spoil_pairs)
        fake->spoil_pairs(&own, pairs);
    particles_free(&stored);
    return STATUS_OK;
}

Fake fake_solver(double roundoff)
{
    return (Fake){.solver = {.name = roundoff == ROUNDOFF_SINGLE ? "float fake" : "double fake",
                             .roundoff = roundoff,
                             .run = run_fake,
                             .neighbors = search_fake,
                             .can = CAN_STEP | CAN_SEARCH}};
}

Fake fake_spoiling(double roundoff, void (*spoil_step)(const FakeStep *step), double amount)
{
    return (Fake){fake_solver(roundoff).solver, .spoil_step = spoil_step, .amount = amount};
}

Fake fake_misreading(double roundoff, void (*misread)(Case *own_copy, double amount), double amount)
{
    return (Fake){fake_solver(roundoff).solver, .misread = misread, .amount = amount};
}

void freeze(const FakeStep *step)
{
    for (size_t i = 0; i < step->after->count; i++) {
        step->after->x[i] = step->before->x[i];
        step->after->v[i] = step->before->v[i];
    }
}

void turn_nan(const FakeStep *step)
{
    if ((double)step->after->step == step->amount)
        step->after->x[1].e[0] = (double)NAN;
}
