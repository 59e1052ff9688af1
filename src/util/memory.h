#pragma once

// The most bytes that this process may have: the machine's, or less under ulimit, a container or a batch job.
double memory_limit(void);

// For a program's own `main`, since it changes the allocator for the whole process. Without it, each step of
// a large case hands its lists of neighbors back to the system, and the next one faults them in again.
void memory_keep_freed_blocks(void);
