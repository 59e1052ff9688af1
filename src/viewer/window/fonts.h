// Finds the system's fonts.
#pragma once

#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

enum { MOST_FONTS = 6 };

typedef struct {
    int count; // 0 if the system has none
    struct {
        char path[1024];
        int face;
    } files[MOST_FONTS];
} FontFiles;

// A sans-serif font, then others for the characters that it lacks. `ranges` has the first and last character
// of each range, and ends with 0.
FontFiles fonts_covering(const uint16_t *ranges);

#ifdef __cplusplus
}
#endif
