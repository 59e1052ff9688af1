#include "util/pool.h"

#include "util/threads.h"

#include <stdarg.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

enum { LEAST_FOR_HUGE_PAGES = 4 << 20 };

struct PoolBlock {
    struct PoolBlock *next;
    max_align_t data[];
};

// The first touch of each small page is a fault, and for arrays of a million particles those outweigh the
// work.
void prefer_huge_pages(void *block, size_t bytes)
{
#ifdef MADV_HUGEPAGE
    if (!block || bytes < LEAST_FOR_HUGE_PAGES)
        return;
    const size_t lead = (uintptr_t)block % (size_t)sysconf(_SC_PAGESIZE);
    (void)madvise((char *)block - lead, lead + bytes, MADV_HUGEPAGE); // only a hint
#endif
}

void *pool_alloc(Pool *pool, size_t count, size_t size)
{
    struct PoolBlock *block = NULL;
    if (size == 0 || count <= (PTRDIFF_MAX - sizeof *block) / size)
        block = calloc(1, sizeof *block + count * size);
    if (!block) {
        pool->failed = true;
        return NULL;
    }
    prefer_huge_pages(block, sizeof *block + count * size);
    block->next = pool->blocks;
    pool->blocks = block;
    return block->data;
}

void *pool_copy(Pool *pool, const void *source, size_t count, size_t size)
{
    void *copy = pool_alloc(pool, count, size);
    if (copy)
        copy_items(copy, source, count, size);
    return copy;
}

char *pool_printf(Pool *pool, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const size_t size = (size_t)vsnprintf(NULL, 0, format, arguments) + 1;
    va_end(arguments);
    char *text = pool_alloc(pool, size, 1);
    if (text) {
        va_start(arguments, format);
        vsnprintf(text, size, format, arguments);
        va_end(arguments);
    }
    return text;
}

void pool_free(Pool *pool)
{
    // The pool may live inside one of its own blocks.
    struct PoolBlock *block = pool->blocks;
    *pool = (Pool){0};
    while (block) {
        struct PoolBlock *next = block->next;
        free(block);
        block = next;
    }
}

bool array_reserve(void *pointer_address, size_t *capacity, size_t needed, size_t item_size)
{
    if (needed <= *capacity)
        return true;
    size_t grown = *capacity + *capacity / 2 + 8;
    if (grown < needed)
        grown = needed;
    if (item_size == 0 || grown > PTRDIFF_MAX / item_size)
        return false;
    void *items;
    memcpy(&items, pointer_address, sizeof items);
    items = realloc(items, grown * item_size);
    if (!items)
        return false;
    prefer_huge_pages(items, grown * item_size);
    memcpy(pointer_address, &items, sizeof items);
    *capacity = grown;
    return true;
}
