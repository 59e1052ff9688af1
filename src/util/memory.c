#include "util/memory.h"

#include "util/files.h"

#include <malloc.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

// The lowest limit of our control group (version 2) and its ancestors. A group without one says "max".
static double group_limit(void)
{
    Text groups = {0};
    Error ignored;
    double limit = (double)INFINITY;
    const char *group = file_read("/proc/self/cgroup", 1 << 16, &groups, &ignored) == STATUS_OK
                            ? strstr(groups.data, "0::/")
                            : NULL;
    group = group ? group + strlen("0::") : "";
    for (size_t length = strcspn(group, "\n") + 1; *group && length-- > 0;) {
        if (group[length] != '/' && group[length] != '\n')
            continue;
        char path[4096];
        Text bytes = {0};
        FORMAT(path, "/sys/fs/cgroup%.*s/memory.max", (int)length, group);
        if (file_read(path, 64, &bytes, &ignored) == STATUS_OK && strtod(bytes.data, NULL) > 0)
            limit = fmin(limit, strtod(bytes.data, NULL));
        text_free(&bytes);
    }
    text_free(&groups);
    return limit;
}

double memory_limit(void)
{
    const double installed = (double)sysconf(_SC_PHYS_PAGES) * (double)sysconf(_SC_PAGESIZE);
    double limit = fmin(installed > 0 ? installed : (double)INFINITY, group_limit());
    struct rlimit set;
    if (getrlimit(RLIMIT_AS, &set) == 0)
        limit = fmin(limit, (double)set.rlim_cur);
    if (getrlimit(RLIMIT_DATA, &set) == 0)
        limit = fmin(limit, (double)set.rlim_cur);
    return limit;
}

void memory_keep_freed_blocks(void)
{
#ifdef M_TRIM_THRESHOLD
    mallopt(M_TRIM_THRESHOLD, 256 << 20);
    mallopt(M_MMAP_THRESHOLD, 8 << 20); // larger blocks are mapped afresh, in huge pages
#endif
}
