// Allocations that are freed together. `failed` stays set, so one test covers a series of allocations.
#pragma once

#include "util/error.h"

#include <stdbool.h>
#include <stddef.h>

typedef struct {
    struct PoolBlock *blocks;
    bool failed;
} Pool;

// Zeroed memory, or NULL with pool->failed set. A count of 0 is fine.
void *pool_alloc(Pool *pool, size_t count, size_t size);
void *pool_copy(Pool *pool, const void *source, size_t count, size_t size);
char *pool_printf(Pool *pool, const char *format, ...) PRINTF_LIKE(2);
void pool_free(Pool *pool);

#define POOL_NEW(pool, type, count) ((type *)pool_alloc(pool, count, sizeof(type)))

// Makes room for `needed` items in a malloc'd array, given the address of its pointer. Grows geometrically.
bool array_reserve(void *pointer_address, size_t *capacity, size_t needed, size_t item_size);

// A hint to the system about a new block, which may be NULL. Pools and `array_reserve` give it themselves.
void prefer_huge_pages(void *block, size_t bytes);
