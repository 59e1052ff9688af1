// Stored lists of neighbors.
#pragma once

#include "system.cl"

// The larger classes of size have their lists after all others, each in one piece.
DEVICE bool has_long_list(const System *s, uint i)
{
    return SIZE_CLASSES && i < s->space.long_count;
}

DEVICE uint first_long_item(const System *s, uint i)
{
    MEMORY const DeviceClass *own = class_at(s, i);
    return own->first_item + (i - own->first_place) * own->list_capacity;
}

// Item k of the list of `owner`.
typedef struct {
    uint number, owner, k;
} LongItem;

DEVICE LongItem long_item(const System *s, uint number)
{
    uint found = 0;
    for (uint k = 1; k + 1 < s->space.class_count; k++)
        found += number >= s->classes[k].first_item;
    MEMORY const DeviceClass *own = s->classes + found;
    const uint within = number - own->first_item;
    const LongItem item = {number, own->first_place + within / own->list_capacity,
                           within % own->list_capacity};
    return item;
}

DEVICE uint list_room(const System *s, uint i)
{
    return has_long_list(s, i) ? class_at(s, i)->list_capacity : s->space.list_capacity;
}

// Other lists are interleaved four items at a time: one load brings four, and neighboring work-items read
// side by side.
DEVICE MEMORY uint *list_item(const System *s, uint i, uint k)
{
    if (has_long_list(s, i))
        return s->list + (size_t)s->space.list_capacity * s->space.count + first_long_item(s, i) + k;
    return s->list + 4 * ((size_t)(k / 4) * s->space.count + i) + k % 4;
}

// Asks the host for more room if the list did not fit; the host then repeats the stage.
DEVICE void require_list_room(const System *s, uint length)
{
    if (length > s->space.list_capacity)
        atomic_max(&s->signals->longest_list, length);
}

// The same for a list that may be long. The host finds its length in long_lengths.
DEVICE void require_room_of(const System *s, uint i, uint length)
{
    if (!has_long_list(s, i))
        require_list_room(s, length);
    else if (length > list_room(s, i))
        atomic_max(&s->signals->outgrown_items, s->space.long_item_count);
}
