// Drives a player as the window does, but waits for each command.
#pragma once

#include "support/program.h"
#include "viewer/player/request.h"
#include "viewer/player/shot.h"

#include <stdio.h>
#include <unistd.h>

// Only a bound for a test that has gone wrong.
#define PATIENCE 300

typedef struct {
    PlayerRequest request;
    Player *player;
    const PlayerSnapshot *seen;
} Driver;

// The request and the driver must outlive the player, so there is one of each for the whole test.
static Driver driver;
#define SEEN (driver.seen)

static inline void await(unsigned long ticket)
{
    assert_true(player_wait(driver.player, ticket, PATIENCE));
    SEEN = player_snapshot(driver.player);
    assert_true(SEEN->done >= ticket);
}

static inline void open_player(PlayerRequest request)
{
    driver.request = request;
    driver.request.paused = true;
    driver.player = player_open(&driver.request);
    assert_non_null(driver.player);
    await(0);
}

static inline void require_no_error(const char *file, int line)
{
    if (SEEN->is_error) {
        print_error("%s: %s\n", SEEN->name, SEEN->message);
        _fail(file, line);
    }
}
#define assert_no_error() require_no_error(__FILE__, __LINE__)

static inline long number_after(const char *command, const char *option)
{
    assert_contains(command, option);
    return strtol(strstr(command, option) + strlen(option), NULL, 10);
}

// With the step and the particle of a failure's `view` command.
static inline void open_failure(const char *command, PlayerRequest request)
{
    assert_contains(command, " --compare step");
    request.compare = COMPARE_STEP;
    request.step = number_after(command, " --step ");
    request.has_mark = true;
    request.mark = number_after(command, " --mark ");
    open_player(request);
    assert_no_error();
}

static inline void open_on_reference(const char *path)
{
    open_player((PlayerRequest){path, .backends.backend = "reference"});
    assert_no_error();
}

// On a busy machine the thread may need longer than player_close waits. It then frees itself.
static inline bool close_player(void)
{
    const bool has_ended = player_close(driver.player);
    if (!has_ended)
        sleep(2);
    return has_ended;
}

static inline void send(PlayerAction action, long number)
{
    await(player_send(driver.player, (PlayerCommand){action, .number = number}));
}

static inline void send_text(PlayerAction action, const char *text)
{
    await(player_send(driver.player, (PlayerCommand){action, .text = text}));
}

static inline void set(const char *key, const char *text)
{
    await(player_send(driver.player, (PlayerCommand){PLAYER_SET, .key = key, .text = text}));
}

static inline void take_steps(long steps)
{
    for (long k = 0; k < steps; k++) {
        send(PLAYER_STEP, 0);
        assert_no_error();
    }
}

#define AWAIT_UNTIL(condition)                                                          \
    for (int tries = 0; SEEN = player_snapshot(driver.player), !(condition); tries++) { \
        assert_true(tries < PATIENCE * 200);                                            \
        usleep(5000);                                                                   \
    }

static inline const PlayerControl *find_control(const char *key)
{
    for (size_t k = 0; k < SEEN->control_count; k++)
        if (strcmp(SEEN->controls[k].key, key) == 0)
            return &SEEN->controls[k];
    return NULL;
}

static inline const PlayerControl *control(const char *key)
{
    if (!find_control(key)) {
        fail_msg("%s has no control %s", SEEN->name, key);
        abort();
    }
    return find_control(key);
}

static inline Frame copy_of_shown(void)
{
    Frame copy;
    Error error;
    assert_ok(frame_copy(&copy, SEEN->shot->frame, &error), &error);
    return copy;
}

// By minimum images, so that a slid seam makes no difference.
static inline double distance_from_shown(const Frame *frame)
{
    assert_int_equal(frame->count, SEEN->count);
    double largest = 0;
    for (size_t i = 0; i < frame->count; i++) {
        const double distance = box_distance(&SEEN->shot->box, frame->x[i], SEEN->shot->frame->x[i]);
        largest = distance <= largest ? largest : distance;
    }
    return largest;
}
