// What the work-items of one group do together. With SOLO defined a group has one member, and needs no
// barriers.
#pragma once

#include "system.cl"

typedef struct {
    __local uint *sums;  // LARGEST_TEAM words
    __local uint *votes; // 2 words
    uint ballot;
} Team;

#define OPEN_TEAM(team)                     \
    __local uint team_sums[LARGEST_TEAM];   \
    __local uint team_votes[2];             \
    Team team = {team_sums, team_votes, 0}; \
    if (get_local_id(0) == 0)               \
    team_votes[0] = team_votes[1] = 0

DEVICE void team_wait(void)
{
#ifndef SOLO
    barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
#endif
}

// Waits, then tells every member whether any said yes. Two slots in turn spare a second barrier.
DEVICE bool team_any(Team *team, bool yes)
{
    team->ballot++;
    __local uint *slot = team->votes + team->ballot % 2;
    if (yes)
        atomic_xchg(slot, team->ballot);
    team_wait();
    return *slot == team->ballot;
}

// The sum of the values of the members before this one, and in `total` that of all.
DEVICE uint team_prefix_sum(const Team *team, uint value, uint *total)
{
    const uint member = (uint)get_local_id(0);
    const uint size = (uint)get_local_size(0);
    uint sum = value;
    for (uint stride = 1; stride < size; stride *= 2) {
        team->sums[member] = sum;
        team_wait();
        sum += member >= stride ? team->sums[member - stride] : 0;
        team_wait();
    }
    team->sums[member] = sum;
    team_wait();
    *total = team->sums[size - 1];
    team_wait();
    return sum - value;
}

#define FOR_EACH_MEMBER(i, s) \
    for (uint i = (uint)get_local_id(0); (i) < (s)->space.count; (i) += (uint)get_local_size(0))

// Runs a model's stage on all the particles of a resident system.
#define TEAM_STAGE(stage, s, rules) \
    do {                            \
        FOR_EACH_MEMBER (i, s)      \
            stage(s, rules, i);     \
        team_wait();                \
    } while (0)
