// Runs one experiment or recording on a thread of its own. Commands go in and snapshots come out, and no call
// but player_wait waits for the simulation. One thread makes all calls. C++ can include this file.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct Player Player;
struct PlayerRequest; // request.h
struct Shot;          // shot.h

typedef enum { COMPARE_OFF, COMPARE_STEP, COMPARE_RUN } CompareMode;
typedef enum { COLOR_SPEED, COLOR_DENSITY, COLOR_ID, COLOR_ERROR } ColorBy;

typedef enum {
    PLAYER_PLAY,
    PLAYER_PAUSE,
    PLAYER_STEP,    // pauses, and takes one step
    PLAYER_ADVANCE, // pauses, and takes one step as playing does, so a large run stays on its device
    PLAYER_PROJECT, // pauses, and shows the next projection of the coming pbd step
    PLAYER_RESET,   // back to the initial state, with the present settings
    PLAYER_SEEK, // pauses at the kept frame that is nearest to the step `number`; playing goes on from there
    PLAYER_PACE, // at most `number` steps a second, or with 0 as many as possible; 60 at first
    PLAYER_SET,  // gives the control `key` the value `text`, which is YAML as for --set; "" is the default
    PLAYER_COMPARE,          // `number` is a CompareMode
    PLAYER_COLOR,            // `number` is a ColorBy; COLOR_ERROR also starts comparing
    PLAYER_PICK,             // `number` is a particle's index, or -1 for none
    PLAYER_FAULT,            // plants the fault `text`, or none if that is ""
    PLAYER_SAVE,             // as the experiment `text`, or with "" as NAME-step-N.yaml; it replaces no file
    PLAYER_PAUSE_WHEN_WRONG, // with `number` 1, playing pauses at a wrong step and picks its worst particle
} PlayerAction;

typedef struct {
    PlayerAction action;
    long number;
    const char *key, *text; // they are copied, and may be NULL
} PlayerCommand;

typedef enum {
    CONTROL_NUMBER,
    CONTROL_INTEGER,
    CONTROL_FLAG,
    CONTROL_CHOICE,
    CONTROL_VECTOR,
    CONTROL_TEXT
} ControlKind;

// One widget. Send a number with "%.17g", a flag as "true" or "false", a choice as its word, and a vector as
// "[1, 2]".
typedef struct {
    const char *key;   // such as "parameters.range", "time.step", "boundary.x", "seam.x" or "target"
    const char *group; // the heading that it goes under; those of one group follow each other
    const char *label, *meaning;
    ControlKind kind;
    bool is_set;        // false for an optional parameter without a value
    int size;           // of a vector; else 1
    double value[3];    // a flag is 0 or 1, and a choice is its index or -1
    double least, most; // for a slider. They stay as the value changes, and a typed value may lie beyond
    bool logarithmic;   // then `least` is positive
    const char *const *choices; // NULL-terminated
    const char *text;           // the value of any kind, as PLAYER_SET takes it
} PlayerControl;

// Totals at one time. Index 0 is the solver, and 1 the reference, which is NaN while nothing is compared.
typedef struct {
    double time, momentum[2][3], energy[2]; // the kinetic energy
} PlayerSample;

enum { MOST_NEIGHBORS_SHOWN = 64 };

typedef struct {
    bool is_known;
    double x[3], v[3];
    bool has_neighbors;    // false if the solver has no search, or the particles have no range
    size_t neighbor_count; // of which the first MOST_NEIGHBORS_SHOWN are listed
    int64_t neighbor_id[MOST_NEIGHBORS_SHOWN];
    size_t neighbor_index[MOST_NEIGHBORS_SHOWN];
} PickedSide;

typedef struct {
    long index; // -1 if none is picked
    int64_t id;
    double radius, mass, error; // the error is in rounding bounds, or NaN
    // The reference's state is its step from the solver's last one. Both search the solver's positions.
    PickedSide solver, reference;
} PlayerPick;

typedef enum {
    PLAYER_LOADING,
    PLAYER_PAUSED,
    PLAYER_PLAYING,
    PLAYER_FAILED, // nothing could be opened; see `message` and `status`
} PlayerState;

// No text in it is NULL.
typedef struct {
    unsigned long serial; // rises with each new snapshot
    unsigned long done;   // the ticket of the last command that it reflects
    PlayerState state;
    int status;          // the Status (util/error.h) that goes with the message
    const char *message; // the last error or notice, or ""
    bool is_error;
    const char *activity;              // such as "compiling the kernels", while something is slow; else ""
    const char *name, *model, *solver; // the model is "" for a recording
    const char *caption;               // what the last projection did, within a sweep; else ""
    const char *saved;                 // the path of the last save, or ""
    int dimension;
    size_t count;
    long step, first_kept, last_kept; // the last two bound PLAYER_SEEK
    double time, steps_per_second;
    long pace;
    CompareMode compare;
    ColorBy color;
    bool pauses_when_wrong, can_compare, can_project, can_save;
    double worst_error; // of the last step, in rounding bounds, so above 1 is wrong; NaN if it was not judged
    long worst_index;   // the particle that has it, or -1
    const char *color_label;
    double color_least, color_most;
    const PlayerControl *controls;
    size_t control_count;
    const char *const *faults; // those that can be planted; NULL-terminated
    const char *fault;         // the one that is, or ""
    const PlayerSample *samples;
    size_t sample_count;
    PlayerPick pick;
    const struct Shot *shot; // what to draw; NULL until something is loaded
} PlayerSnapshot;

// Returns at once, and loads on the player's thread. All that the request points to must stay until
// player_close has returned true. NULL if no thread can be started.
Player *player_open(const struct PlayerRequest *request);

// Returns the command's ticket. Of PLAYER_SET for one key, or PLAYER_SEEK, only the last in a row may be
// done.
unsigned long player_send(Player *player, PlayerCommand command);

// The newest snapshot. It stays valid and unchanged until the next call of this or of player_close.
const PlayerSnapshot *player_snapshot(Player *player);

// Waits until the command with this ticket is done, or for ticket 0 until the request is. False if that takes
// more than `seconds`.
bool player_wait(Player *player, unsigned long ticket, double seconds);

// Ends a user's program, and waits a moment for the thread. False if it is still in a step or a compilation:
// then end the process with _exit, since exit would unload the OpenCL driver under it.
bool player_close(Player *player);

#ifdef __cplusplus
}
#endif
