// The thread, and the queue and snapshots that it shares with the window. The mutex is held only to move
// pointers.
#include "viewer/player/player.h"

#include "util/number.h"
#include "util/process.h"
#include "viewer/player/snapshot.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>

// All in seconds.
#define SLOW_ACTIVITY 0.25
#define WATCH_INTERVAL 0.2
#define RATE_INTERVAL 0.5
#define CLOSING_TIME 0.5
#define POLL_INTERVAL 0.02

enum { STACK_BYTES = 16 << 20 }; // OpenCL compiles on the calling thread, and musl gives a thread 128 KiB

typedef struct Queued {
    PlayerCommand command;
    unsigned long ticket;
    struct Queued *next;
    char texts[];
} Queued;

struct Player {
    pthread_t thread;
    pthread_mutex_t mutex;
    pthread_cond_t changed;
    Queued *first;
    size_t waiting_resets;
    unsigned long tickets, done;
    bool has_begun, has_ended, is_abandoned;
    OwnedSnapshot *newest, *held, *retired; // `newest` is NULL once the window has taken it
    PlayerSnapshot shown;                   // the window's copy of `held`
    // The rest is the thread's own.
    Session session;
    unsigned long serial;
    double next_step, next_watch;
    double rate, rate_since, rate_steps;
};

// The mutex is locked.
static void wait_until(Player *player, double time)
{
    const double seconds = fmin(1, fmax(0, time - seconds_now()));
    struct timespec until;
    clock_gettime(CLOCK_MONOTONIC, &until);
    const long nanoseconds = until.tv_nsec + (long)(1e9 * seconds);
    until.tv_sec += nanoseconds / 1000000000;
    until.tv_nsec = nanoseconds % 1000000000;
    pthread_cond_timedwait(&player->changed, &player->mutex, &until);
}

// Likewise.
static void retire(Player *player, OwnedSnapshot *snapshot)
{
    if (!snapshot)
        return;
    snapshot->next = player->retired;
    player->retired = snapshot;
}

static void publish(Player *player, unsigned long ticket)
{
    Session *session = &player->session;
    OwnedSnapshot *snapshot = snapshot_take(session, ++player->serial);
    session_announce(session, NULL);
    pthread_mutex_lock(&player->mutex);
    player->done = ticket > 0 ? ticket : player->done;
    player->has_begun = session->state != PLAYER_LOADING;
    if (snapshot) {
        snapshot->shown.done = player->done;
        snapshot->shown.steps_per_second = session->state == PLAYER_PLAYING ? player->rate : 0;
        retire(player, player->newest);
        player->newest = snapshot;
    }
    OwnedSnapshot *retired = player->retired;
    player->retired = NULL;
    pthread_cond_broadcast(&player->changed);
    pthread_mutex_unlock(&player->mutex);
    snapshot_free(retired);
}

// Time that was lost is not made up for, beyond one step.
static void play(Player *player)
{
    Session *session = &player->session;
    const double interval = session->pace > 0 ? 1 / (double)session->pace : 0;
    player->next_step = fmax(player->next_step, seconds_now() - interval) + interval;
    session_play(session);
    player->rate_steps++;
    const double now = seconds_now();
    if (now - player->rate_since >= RATE_INTERVAL) {
        player->rate = player->rate_steps / (now - player->rate_since);
        player->rate_since = now;
        player->rate_steps = 0;
    }
    publish(player, 0);
}

// NULL if it is time for something else.
static Queued *await_command(Player *player)
{
    const Session *session = &player->session;
    const double until =
        session->state == PLAYER_PLAYING ? fmin(player->next_step, player->next_watch) : player->next_watch;
    pthread_mutex_lock(&player->mutex);
    while (!player->first && !session->activity.must_end && seconds_now() < until)
        wait_until(player, until);
    Queued *queued = player->first;
    if (queued) {
        player->first = queued->next;
        player->waiting_resets -= queued->command.action == PLAYER_RESET;
    }
    pthread_mutex_unlock(&player->mutex);
    return queued;
}

static bool has_commands(Player *player)
{
    pthread_mutex_lock(&player->mutex);
    const bool has = player->first != NULL;
    pthread_mutex_unlock(&player->mutex);
    return has;
}

// A slider that is dragged sends a change with every picture, and the run must go on meanwhile. So a step
// follows each change, even if more are waiting.
static void serve(Player *player)
{
    Session *session = &player->session;
    Queued *queued = await_command(player);
    const bool was_change = queued && queued->command.action == PLAYER_SET;
    if (queued && !session->activity.must_end) {
        if (queued->command.action == PLAYER_PLAY || queued->command.action == PLAYER_PACE) {
            player->next_step = player->rate_since = seconds_now();
            player->rate_steps = 0;
        }
        session_do(session, &queued->command);
        publish(player, queued->ticket);
    }
    free(queued);
    if (session->activity.must_end)
        return;
    if (seconds_now() >= player->next_watch) {
        if (session_watch(session))
            publish(player, 0);
        player->next_watch = seconds_now() + WATCH_INTERVAL;
    }
    if (session->state == PLAYER_PLAYING && seconds_now() >= player->next_step &&
        (was_change || !has_commands(player)))
        play(player);
}

static void destroy(Player *player)
{
    for (Queued *next; player->first; player->first = next) {
        next = player->first->next;
        free(player->first);
    }
    pthread_cond_destroy(&player->changed);
    pthread_mutex_destroy(&player->mutex);
    free(player);
}

static void *run_thread(void *argument)
{
    Player *player = argument;
    Session *session = &player->session;
    session_open(session);
    publish(player, 0);
    if (!session->activity.must_end)
        session_begin(session);
    player->rate_since = seconds_now();
    if (!session->activity.must_end)
        publish(player, 0);
    while (!session->activity.must_end)
        serve(player);
    // The window has called player_close, and reads no snapshot any more.
    snapshot_free(player->retired);
    snapshot_free(player->newest);
    snapshot_free(player->held);
    session_close(session);
    pthread_mutex_lock(&player->mutex);
    player->has_ended = true;
    const bool is_abandoned = player->is_abandoned;
    pthread_cond_broadcast(&player->changed);
    pthread_mutex_unlock(&player->mutex);
    if (is_abandoned)
        destroy(player);
    return NULL;
}

Player *player_open(const PlayerRequest *request)
{
    Player *player = calloc(1, sizeof *player);
    if (!player)
        return NULL;
    player->session.request = request;
    player->shown = EMPTY_SNAPSHOT;
    pthread_mutex_init(&player->mutex, NULL);
    pthread_condattr_t clock;
    pthread_condattr_init(&clock);
    pthread_condattr_setclock(&clock, CLOCK_MONOTONIC);
    pthread_cond_init(&player->changed, &clock);
    pthread_condattr_destroy(&clock);
    pthread_attr_t stack;
    pthread_attr_init(&stack);
    pthread_attr_setstacksize(&stack, STACK_BYTES);
    const bool started = pthread_create(&player->thread, &stack, run_thread, player) == 0;
    pthread_attr_destroy(&stack);
    if (started)
        return player;
    destroy(player);
    return NULL;
}

// The mutex is locked. A program may start just after it was to be ended, so each call of the window tries.
static void end_program_for_reset(const Player *player)
{
    const Activity *activity = &player->session.activity;
    if (player->waiting_resets > 0 && activity->what == WAITING_FOR_SOLVER &&
        seconds_now() - activity->since > SLOW_ACTIVITY)
        process_kill_all();
}

static bool supersedes(const PlayerCommand *later, const PlayerCommand *earlier)
{
    return later->action == earlier->action &&
           (later->action == PLAYER_SEEK ||
            (later->action == PLAYER_SET && strcmp(later->key, earlier->key) == 0));
}

unsigned long player_send(Player *player, PlayerCommand command)
{
    const char *key = command.key ? command.key : "", *text = command.text ? command.text : "";
    const size_t key_size = strlen(key) + 1, text_size = strlen(text) + 1;
    Queued *queued = malloc(sizeof *queued + key_size + text_size), *dropped = NULL;
    if (!queued)
        return player->tickets;
    *queued = (Queued){command, ++player->tickets, NULL};
    queued->command.key = memcpy(queued->texts, key, key_size);
    queued->command.text = memcpy(queued->texts + key_size, text, text_size);
    pthread_mutex_lock(&player->mutex);
    Queued **end = &player->first;
    while (*end && ((*end)->next || !supersedes(&queued->command, &(*end)->command)))
        end = &(*end)->next;
    dropped = *end;
    *end = queued;
    player->waiting_resets += command.action == PLAYER_RESET;
    end_program_for_reset(player);
    pthread_cond_broadcast(&player->changed);
    pthread_mutex_unlock(&player->mutex);
    free(dropped);
    return player->tickets;
}

const PlayerSnapshot *player_snapshot(Player *player)
{
    pthread_mutex_lock(&player->mutex);
    OwnedSnapshot *newest = player->newest;
    if (newest) {
        retire(player, player->held);
        player->held = newest;
        player->newest = NULL;
    }
    end_program_for_reset(player);
    pthread_mutex_unlock(&player->mutex);
    const Activity *activity = &player->session.activity;
    const char *what = activity->what;
    what = what && seconds_now() - activity->since > SLOW_ACTIVITY ? what : "";
    const unsigned long serial = player->shown.serial + (newest || strcmp(what, player->shown.activity) != 0);
    if (newest)
        player->shown = newest->shown;
    player->shown.activity = what;
    player->shown.serial = serial;
    return &player->shown;
}

bool player_wait(Player *player, unsigned long ticket, double seconds)
{
    const double until = seconds_now() + seconds;
    pthread_mutex_lock(&player->mutex);
    while (!(player->has_begun && player->done >= ticket) && seconds_now() < until) {
        end_program_for_reset(player);
        wait_until(player, fmin(until, seconds_now() + POLL_INTERVAL));
    }
    const bool is_done = player->has_begun && player->done >= ticket;
    pthread_mutex_unlock(&player->mutex);
    return is_done;
}

bool player_close(Player *player)
{
    const double started = seconds_now();
    const bool has_program = player->session.request->backends.solver_command != NULL;
    const pthread_t thread = player->thread;
    pthread_mutex_lock(&player->mutex);
    player->session.activity.must_end = true;
    pthread_cond_broadcast(&player->changed);
    while (!player->has_ended && seconds_now() < started + CLOSING_TIME) {
        wait_until(player, seconds_now() + POLL_INTERVAL);
        if (has_program && !player->has_ended && seconds_now() > started + CLOSING_TIME / 5)
            process_kill_all();
    }
    const bool has_ended = player->has_ended;
    player->is_abandoned = !has_ended;
    pthread_mutex_unlock(&player->mutex);
    if (!has_ended) {
        pthread_detach(thread);
        return false;
    }
    pthread_join(thread, NULL);
    destroy(player);
    return true;
}
