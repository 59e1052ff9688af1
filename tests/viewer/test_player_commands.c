// Random commands, in any order and with good and bad values, keep a player sound.
#include "study/study.h"
#include "viewer/driving.h"

static uint64_t seed;

static long below(long count)
{
    seed = seed * 6364136223846793005U + 1442695040888963407U;
    return (long)((seed >> 33) % (uint64_t)count);
}

static void random_value(const PlayerControl *c, char *text, size_t size)
{
    static const char *const ODD[] = {"", "0", "-1", "oops", "[", "[1]", "{a: 1}", "~", "1e999", "\xff", "'"};
    double v[3];
    for (int k = 0; k < 3; k++)
        v[k] = c->least + (c->most - c->least) * (double)below(33) / 32;
    long choices = 0;
    while (c->kind == CONTROL_CHOICE && c->choices[choices])
        choices++;
    if (below(4) == 0)
        format_into(text, size, "%s", ODD[below(COUNT_OF(ODD))]);
    else if (choices > 0)
        format_into(text, size, "%s", c->choices[below(choices)]);
    else if (c->kind == CONTROL_TEXT)
        format_into(text, size, "%s", c->text);
    else if (c->kind == CONTROL_VECTOR)
        format_into(text, size, c->size == 2 ? "[%g, %g]" : "[%g, %g, %g]", v[0], v[1], v[2]);
    else
        format_into(text, size, c->kind == CONTROL_NUMBER ? "%.17g" : "%.0f",
                    c->kind == CONTROL_FLAG ? (double)below(2) : v[0]);
}

static void require_sound(void)
{
    const Shot *shot = SEEN->shot;
    assert_true(SEEN->first_kept <= SEEN->step && SEEN->step <= SEEN->last_kept);
    assert_true(SEEN->color_least < SEEN->color_most);
    assert_true(!SEEN->is_error || *SEEN->message);
    for (size_t i = 0; i < SEEN->count; i++)
        assert_true(vec_is_finite(shot->frame->x[i]) && isfinite(shot->values[i]));
    for (size_t k = 1; k < SEEN->sample_count; k++)
        assert_true(SEEN->samples[k].time >= SEEN->samples[k - 1].time);
    assert_true(SEEN->pick.index < (long)SEEN->count);
}

static void describe(Text *text)
{
    text_printf(text, "%ld %ld\n", SEEN->step, SEEN->last_kept);
    for (size_t k = 0; k < SEEN->control_count; k++)
        text_printf(text, "%s=%s\n", SEEN->controls[k].key, SEEN->controls[k].text);
    for (size_t i = 0; i < SEEN->count; i++)
        text_printf(text, "%a %a\n", SEEN->shot->frame->x[i].e[0], SEEN->shot->frame->v[i].e[1]);
}

// Returns whether it was taken. One that is refused leaves all as it was.
static bool change_something(void)
{
    char key[80], value[8192];
    const PlayerControl *c = &SEEN->controls[below((long)SEEN->control_count)];
    FORMAT(key, "%s", c->key);
    random_value(c, value, sizeof value);
    const bool is_still = SEEN->state == PLAYER_PAUSED && !*SEEN->caption;
    Text before = {0}, after = {0};
    describe(&before);
    set(key, value);
    describe(&after);
    if (SEEN->is_error && is_still)
        assert_string_equal(text_string(&before), text_string(&after));
    text_free(&before);
    text_free(&after);
    return !SEEN->is_error;
}

// Returns whether it was saved. What is saved loads.
static bool save_and_load(void)
{
    send_text(PLAYER_SAVE, "");
    if (SEEN->is_error)
        return false;
    Study study;
    Error error;
    assert_ok(study_load(&study, SEEN->saved, NULL, &(Overrides){0}, &error), &error);
    assert_int_equal(study.experiment.setup.particles.count, SEEN->count);
    study_free(&study);
    return true;
}

TEST(random_commands_keep_the_player_sound)
{
    static const char *const NAMES[] = {"boids-target", "bounce-extensions-2d", "pbd-links",   "growing-pair",
                                        "sheared-pbd",  "tilted-links",         "pbf-drop-2d", "hinge-bdf2",
                                        "xpbd-ring",    "projection-2d"};
    static const PlayerAction PLAIN[] = {
        PLAYER_PLAY, PLAYER_PAUSE, PLAYER_STEP, PLAYER_STEP,    PLAYER_ADVANCE, PLAYER_PROJECT, PLAYER_RESET,
        PLAYER_SEEK, PLAYER_BACK,  PLAYER_PACE, PLAYER_COMPARE, PLAYER_COLOR,   PLAYER_PICK,    PLAYER_FAULT};
    assert_int_equal(chdir(scratch_path("")), 0);
    int taken = 0, refused = 0, saved = 0;
    for (size_t n = 0; n < COUNT_OF(NAMES); n++) {
        seed = n + 1;
        open_player((PlayerRequest){NAMES[n], .backends.backend = "reference", .memory = 1 << 15});
        for (int k = 0; k < 100; k++) {
            const long kind = below(20);
            if (kind == 0) {
                saved += save_and_load();
            } else if (kind < 9) {
                *(change_something() ? &taken : &refused) += 1;
            } else {
                const PlayerAction action = PLAIN[below(COUNT_OF(PLAIN))];
                const PlayerCommand command = {action, .number = below(8) - 1};
                player_send(driver.player, command); // not waited for, as by the window
                send(command.action, command.number);
            }
            require_sound();
        }
        player_send(driver.player, (PlayerCommand){.action = PLAYER_PLAY});
        close_player();
    }
    assert_true(taken > 100 && refused > 50 && saved > 20);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_commands_keep_the_player_sound),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
