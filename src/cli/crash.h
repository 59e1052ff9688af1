// On a CPU device, kernels run within this process, so a user's stray index can end it.
#pragma once

// From here on, a crash exits 3 with the likely cause. It also removes the earlier junit.xml of `folder`,
// which would stay green; `folder` may be NULL.
void blame_crashes_on_kernels(const char *folder);
